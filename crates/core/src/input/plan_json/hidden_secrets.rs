//! Secrets in the parts of a plan that no report shows. A changed resource may hold an unmarked
//! copy of one.

use super::change::{marks, unreadable};
use super::wire::Raw;
use crate::Error;
use crate::json::{Read, Reader};
use crate::model::{Text, Value};
use crate::secrets::{Secrecy, Secrets};

const REMEMBERED_KEYS: usize = 1024;

/// Collects the secrets of resources' values without building them into a tree.
pub(super) struct Scanner<'a> {
    pub(super) secrets: &'a mut Secrets,
    /// Keys that name no secret, by a rough hash. A plan repeats the same few thousands of times.
    open_keys: Vec<String>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(secrets: &'a mut Secrets) -> Self {
        Self { secrets, open_keys: vec![String::new(); REMEMBERED_KEYS] }
    }

    /// Answers the resource's `id`.
    pub(super) fn scan(
        &mut self,
        resource_type: &str,
        values: Raw,
        sensitive: Raw,
    ) -> Result<Option<Text>, Error> {
        let Some(values) = values.filter(|values| values.starts_with('{')) else { return Ok(None) };
        let (marks, mut id) = (marks(sensitive)?, None);
        let secrecy = marked(Secrecy::of_resource(resource_type), &marks);
        let scanned = Reader::new(values).entries(&mut |reader, key| {
            if key == "id" && reader.peek() == Some(b'"') {
                return reader.string().map(|text| id = Some(Text::new(text)));
            }
            self.entry(reader, key, secrecy, &marks)
        });
        scanned.map(|()| id).map_err(unreadable)
    }

    fn entry(&mut self, reader: &mut Reader, key: &str, outer: Secrecy, marks: &Value) -> Read {
        if !reader.holds_text() {
            return reader.skip();
        }
        let secrecy = self.under(outer, key);
        self.value(reader, secrecy, if marks.is_null() { marks } else { marks.get(key) })
    }

    fn value(&mut self, reader: &mut Reader, secrecy: Secrecy, marks: &Value) -> Read {
        let secrecy = marked(secrecy, marks);
        match reader.peek() {
            Some(b'"') => reader.string().map(|text| self.secrets.collect_string(secrecy, &text)),
            Some(b'{') => {
                reader.entries(&mut |reader, key| self.entry(reader, key, secrecy, marks))
            }
            Some(b'[') => {
                let mut index = 0;
                reader.items(&mut |reader| {
                    index += 1;
                    self.value(reader, secrecy, marks.item(index - 1))
                })
            }
            _ => reader.skip(),
        }
    }

    fn under(&mut self, outer: Secrecy, key: &str) -> Secrecy {
        let (Secrecy::Open, [first, .., last]) = (outer, key.as_bytes()) else {
            return outer.under(key);
        };
        let hash = key.len() % 64 * 131 + usize::from(*first) * 23 + usize::from(*last);
        let slot = &mut self.open_keys[hash % REMEMBERED_KEYS];
        if slot == key {
            return Secrecy::Open;
        }
        let secrecy = outer.under(key);
        if secrecy == Secrecy::Open {
            key.clone_into(slot);
        }
        secrecy
    }
}

fn marked(secrecy: Secrecy, marks: &Value) -> Secrecy {
    if matches!(marks, Value::Bool(true)) { Secrecy::Marked } else { secrecy }
}

/// Variables and constants carry no mark; whether one is sensitive stands in its declaration.
pub(super) fn collect_from_configuration(
    configuration: &Value,
    variables: &Value,
    secrets: &mut Secrets,
) {
    for (_, provider) in configuration.get("provider_config").entries() {
        collect_constants(Secrecy::Open, provider.get("expressions"), secrets);
    }
    collect_from_module(configuration.get("root_module"), variables, "value", secrets);
}

fn collect_from_module(module: &Value, arguments: &Value, value_key: &str, secrets: &mut Secrets) {
    let declarations = module.get("variables");
    let secrecy = |name: &str| match declarations.get(name).get("sensitive") {
        Value::Bool(true) => Secrecy::Marked,
        _ => Secrecy::Open.under(name),
    };
    for (name, argument) in arguments.entries() {
        secrets.collect_value(secrecy(name), argument.get(value_key));
    }
    for (name, declaration) in declarations.entries() {
        secrets.collect_value(secrecy(name), declaration.get("default"));
    }
    for resource in module.get("resources").items() {
        let secrecy = Secrecy::of_resource(resource.get("type").as_str().unwrap_or_default());
        collect_constants(secrecy, resource.get("expressions"), secrets);
    }
    for (_, call) in module.get("module_calls").entries() {
        collect_from_module(call.get("module"), call.get("expressions"), "constant_value", secrets);
    }
}

fn collect_constants(secrecy: Secrecy, expressions: &Value, secrets: &mut Secrets) {
    for block in expressions.items() {
        collect_constants(secrecy, block, secrets);
    }
    for (key, expression) in expressions.entries() {
        match key.as_str() {
            "constant_value" => secrets.collect_value(secrecy, expression),
            "references" => {}
            _ => collect_constants(secrecy.under(key), expression, secrets),
        }
    }
}
