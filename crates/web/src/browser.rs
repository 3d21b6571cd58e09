//! The browser's files, clipboard and promises.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, Event, HtmlElement};
use yew::{Callback, NodeRef};

#[wasm_bindgen(module = "/js/intake.js")]
extern "C" {
    /// Resolves to an array of [`Given`].
    pub(crate) fn transferred(event: &Event) -> Promise;

    #[wasm_bindgen(js_name = fitsInBox)]
    pub(crate) fn fits_in_box(event: &Event, limit: u32) -> bool;

    /// Resolves to an array of [`Given`].
    pub(crate) fn chosen(event: &Event) -> Promise;

    #[wasm_bindgen(js_name = blobOf)]
    pub(crate) fn blob_of(text: &str) -> Blob;

    #[wasm_bindgen(js_name = textOf)]
    pub(crate) fn text_of(blob: &Blob) -> Promise;
}

#[wasm_bindgen(module = "/js/clipboard.js")]
extern "C" {
    /// Resolves to whether the text was copied.
    #[wasm_bindgen(js_name = copyTextOf)]
    pub(crate) fn copy_text_of(element: &Element) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    /// A file, or a paste, which has no name.
    pub(crate) type Given;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn name(this: &Given) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn blob(this: &Given) -> Blob;
}

/// Calls `then` with a promise's value, or with `None` if it is rejected.
pub(crate) fn when_settled(promise: Promise, then: Callback<Option<JsValue>>) {
    yew::platform::spawn_local(async move { then.emit(promise.await.ok()) });
}

pub(crate) fn focus(node: &NodeRef) {
    if let Some(element) = node.cast::<HtmlElement>() {
        // It fails only for an element that cannot take the focus, which leaves things as they are.
        let _ = element.focus();
    }
}

pub(crate) fn on_windows() -> bool {
    gloo::utils::window().navigator().user_agent().is_ok_and(|agent| agent.contains("Windows"))
}
