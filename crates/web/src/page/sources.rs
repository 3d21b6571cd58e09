//! The inputs that the reader has given.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Blob;

/// A textarea with more than this makes typing slow.
pub(super) const EDITABLE_BYTES: u32 = 1_000_000;

pub(super) struct Source {
    /// Unique, so that the report's inputs can be matched to their chips.
    pub(super) name: String,
    pub(super) blob: Blob,
    pub(super) is_example: bool,
}

impl Source {
    pub(super) fn bytes(&self) -> u64 {
        self.blob.size() as u64
    }

    pub(super) fn is_editable(&self) -> bool {
        self.bytes() <= u64::from(EDITABLE_BYTES)
    }
}

#[derive(Default)]
pub(super) struct Sources {
    pub(super) all: Vec<Source>,
}

impl Sources {
    /// Adds an input of the reader's own, in place of any example, and gives its name.
    pub(super) fn add(&mut self, name: &str, blob: Blob) -> String {
        self.all.retain(|source| !source.is_example);
        let name = unused_name(name, &|candidate| self.get(candidate).is_some());
        self.all.push(Source { name: name.clone(), blob, is_example: false });
        name
    }

    pub(super) fn get(&self, name: &str) -> Option<&Source> {
        self.all.iter().find(|source| source.name == name)
    }

    pub(super) fn replace(&mut self, name: &str, blob: Blob) {
        if let Some(source) = self.all.iter_mut().find(|source| source.name == name) {
            source.blob = blob;
        }
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.all.retain(|source| source.name != name);
    }

    /// The inputs as the session takes them.
    pub(super) fn to_js(&self) -> Array {
        let inputs = Array::new();
        for source in &self.all {
            let input = Object::new();
            Reflect::set(&input, &"name".into(), &source.name.as_str().into()).unwrap_throw();
            Reflect::set(&input, &"blob".into(), &source.blob).unwrap_throw();
            inputs.push(&input);
        }
        inputs
    }
}

/// Two stacks may each have a `plan.json`, so a second one is numbered and never replaces the first.
fn unused_name(name: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1_usize;
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name} ({number})");
    }
    candidate
}

#[cfg(test)]
mod tests {
    use super::unused_name;

    #[test]
    fn a_repeated_name_is_numbered() {
        let taken = |name: &str| ["plan.json", "plan.json (2)"].contains(&name);
        assert_eq!(unused_name("plan.json", &taken), "plan.json (3)");
        assert_eq!(unused_name("main.tf", &taken), "main.tf");
    }
}
