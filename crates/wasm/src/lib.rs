//! The WebAssembly face of the engine. `js/engine.js` is its only caller, and checks the arguments.

use js_sys::{Reflect, Uint8Array};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use whyplan_core::{ErrorKind, Input, Options, Report, render};

/// A plan is millions of small values, which the standard allocator is slow to make and to free.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    /// Bytes, or a text that writes itself into our memory. The generated glue would copy a string in
    /// a JavaScript loop, and reserve three times its length at the first character outside ASCII.
    pub type Source;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Source) -> String;

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Source) -> Option<Uint8Array>;

    /// How many bytes the next `write` wants, or 0 when everything is written.
    #[wasm_bindgen(method)]
    fn room(this: &Source) -> usize;

    /// Returns how many bytes it wrote.
    #[wasm_bindgen(method)]
    fn write(this: &Source, into: &mut [u8]) -> usize;
}

impl Source {
    fn read(&self) -> Vec<u8> {
        self.bytes().map_or_else(|| self.encode(), |bytes| bytes.to_vec())
    }

    fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let room @ 1.. = self.room() {
            let mut piece = vec![0; room];
            let written = self.write(&mut piece);
            piece.truncate(written);
            if bytes.is_empty() {
                bytes = piece;
            } else {
                bytes.reserve_exact(written);
                bytes.extend_from_slice(&piece);
            }
        }
        bytes
    }
}

/// Explains the inputs, and returns the report as plain objects.
#[wasm_bindgen]
pub fn explain(sources: Vec<Source>, options: JsValue) -> Result<JsValue, JsValue> {
    let options: Options = serde_wasm_bindgen::from_value(options)?;
    let files: Vec<_> = sources.iter().map(|source| (source.name(), source.read())).collect();
    let inputs: Vec<_> = files.iter().map(|(name, bytes)| Input::bytes(name, bytes)).collect();
    let report = whyplan_core::explain(&inputs, &options).map_err(|error| {
        let kind = match error.kind() {
            ErrorKind::Limit => "limit",
            ErrorKind::Options => "options",
            _ => "input",
        };
        refusal(kind, &error.to_string())
    })?;
    Ok(report.serialize(&Serializer::json_compatible())?)
}

/// Renders a report, given as JSON, which the engine reads already when it opens a saved one.
#[wasm_bindgen]
pub fn render(report: &str, format: &str, max_chars: usize) -> Result<String, JsValue> {
    let report: Report = serde_json::from_str(report)
        .map_err(|_| refusal("input", "`report` is not a whyplan report"))?;
    match format {
        "text" => Ok(render::text(&report, false)),
        "markdown" => Ok(render::markdown(&report, max_chars)),
        "html" => Ok(render::html(&report)),
        _ => Err(refusal("options", r#"`format` must be "text", "markdown" or "html""#)),
    }
}

/// Every option with its default, from which the caller learns their names and types.
#[wasm_bindgen(js_name = defaultOptions)]
pub fn default_options() -> Result<JsValue, JsValue> {
    Ok(Options::default().serialize(&Serializer::json_compatible())?)
}

/// An `Error` with a `kind`, which tells it from a trap.
fn refusal(kind: &str, message: &str) -> JsValue {
    let error = js_sys::Error::new(message);
    Reflect::set(&error, &"kind".into(), &kind.into())
        .map_or_else(|thrown| thrown, |_| error.into())
}
