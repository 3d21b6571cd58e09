//! The whyplan page and the view inside its custom element.
//!
//! This crate draws a report and judges nothing. It uses the core's report types but does not link
//! the engine, which runs in a worker behind [`session::Session`].

mod browser;
mod draw;

mod page;
mod report;
mod review;
mod session;

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;
use yew::{AppHandle, Callback, Renderer};

use page::{Page, PageProps};
use review::{Review, ReviewProps};
use session::Session;

/// Draws the whole page in `root`.
#[wasm_bindgen(js_name = mountPage)]
pub fn mount_page(root: Element, session: Session) {
    Renderer::<Page>::with_root_and_props(root, PageProps { session }).render();
}

/// A report without the page's input box, for the custom element.
#[wasm_bindgen]
pub struct EmbeddedView {
    root: Element,
    session: Session,
    revision: u32,
    app: Option<AppHandle<Review>>,
}

#[wasm_bindgen]
impl EmbeddedView {
    #[wasm_bindgen(constructor)]
    pub fn new(root: Element, session: Session) -> Self {
        Self { root, session, revision: 0, app: None }
    }

    /// Draws what the session holds now.
    pub fn show(&mut self, has_inputs: bool, allow_reveal: bool) {
        self.revision += 1;
        let props = ReviewProps {
            session: self.session.clone(),
            revision: self.revision,
            has_inputs,
            allow_reveal,
            on_outcome: Callback::noop(),
        };
        match &mut self.app {
            Some(app) => app.update(props),
            None => {
                self.app = Some(Renderer::with_root_and_props(self.root.clone(), props).render())
            }
        }
    }

    pub fn destroy(self) {
        if let Some(app) = self.app {
            app.destroy();
        }
    }
}
