//! The page: the input box and its chips, above the review or the welcome.

mod examples;
mod inputs_view;
mod sources;
mod welcome;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use crate::browser::{self, Given};
use crate::review::{Outcome, Review};
use crate::session::Session;
use examples::EXAMPLES;
use sources::{EDITABLE_BYTES, Source, Sources};

const TYPING_PAUSE_MS: u32 = 350;

#[derive(Properties, PartialEq)]
pub(crate) struct PageProps {
    pub(crate) session: Session,
}

#[derive(Default)]
pub(crate) struct Page {
    sources: Sources,
    /// Counts the changes to `sources`.
    revision: u32,
    outcome: Option<Outcome>,
    /// The source whose text is in the box.
    editing: Option<String>,
    /// The latest paste, which goes back into the box if the engine refuses it.
    pasted: Option<String>,
    /// Why the latest drop or choice added nothing.
    trouble: Option<&'static str>,
    dragging: bool,
    all_chips_shown: bool,
    /// The box is not controlled, so that its text is not copied on each draw.
    text_box: NodeRef,
    /// Takes the focus from a control that goes away; the box would bring up a phone's keyboard.
    inputs_region: NodeRef,
    typing: Option<Timeout>,
    _listeners: Vec<EventListener>,
}

#[derive(Clone)]
pub(crate) enum Msg {
    Dragging(bool),
    /// A paste, a drop or a choice of files is being read.
    Reading {
        given: Promise,
        replaces_box: bool,
    },
    Read {
        given: Option<JsValue>,
        replaces_box: bool,
    },
    Typed,
    TypingPaused,
    Edit(String),
    Opened(String, Option<JsValue>),
    Done,
    Remove(String),
    Clear,
    ShowAllChips,
    Example(usize),
    Answered(Outcome),
}

impl Component for Page {
    type Message = Msg;
    type Properties = PageProps;

    fn create(ctx: &Context<Self>) -> Self {
        let listen = |name: &'static str, handle: fn(&Event) -> Option<Msg>| {
            let link = ctx.link().clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
                if let Some(message) = handle(event) {
                    link.send_message(message);
                }
            })
        };
        let listeners = vec![
            listen("paste", on_paste),
            listen("dragover", |event| claim(event, Msg::Dragging(true))),
            listen("dragleave", |_| Some(Msg::Dragging(false))),
            listen("drop", |event| {
                claim(
                    event,
                    Msg::Reading { given: browser::transferred(event), replaces_box: false },
                )
            }),
        ];
        Self { _listeners: listeners, ..Self::default() }
    }

    fn update(&mut self, ctx: &Context<Self>, message: Msg) -> bool {
        match message {
            Msg::Dragging(dragging) => {
                return std::mem::replace(&mut self.dragging, dragging) != dragging;
            }
            Msg::Reading { given, replaces_box } => {
                self.dragging = false;
                let then = ctx.link().callback(move |given| Msg::Read { given, replaces_box });
                browser::when_settled(given, then);
            }
            Msg::Read { given, replaces_box } => self.receive(ctx, given, replaces_box),
            Msg::Typed => {
                let link = ctx.link().clone();
                let pause = move || link.send_message(Msg::TypingPaused);
                self.typing = Some(Timeout::new(TYPING_PAUSE_MS, pause));
                return false;
            }
            Msg::TypingPaused => self.keep_typed_text(ctx),
            Msg::Edit(name) => self.open(ctx, name),
            Msg::Opened(name, text) => {
                self.close_box(ctx);
                if let Some(text) = text.filter(|_| self.sources.get(&name).is_some()) {
                    self.set_box(&text);
                    self.editing = Some(name);
                    browser::focus(&self.text_box);
                }
            }
            Msg::Done => {
                self.close_box(ctx);
                browser::focus(&self.text_box);
            }
            Msg::Remove(name) => {
                if self.editing.as_ref() == Some(&name) {
                    self.empty_box();
                }
                self.sources.remove(&name);
                self.explain(ctx);
                browser::focus(&self.inputs_region);
            }
            Msg::Clear => self.start_with(ctx, Vec::new()),
            Msg::Example(index) => self.start_with(ctx, EXAMPLES[index].sources()),
            Msg::ShowAllChips => self.all_chips_shown = true,
            Msg::Answered(outcome) => {
                let refused = matches!(outcome, Outcome::Unanswered(_));
                if let Some(name) = self.pasted.take().filter(|_| refused && self.box_is_free()) {
                    self.open(ctx, name);
                }
                self.outcome = Some(outcome);
            }
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let send = ctx.link().callback(|message| message);
        let empty = self.sources.all.is_empty();
        html! {
            <div class={if empty { "page is-empty" } else { "page" }}>
                <div class="hero-slot">{ empty.then(welcome::headline) }</div>
                { self.inputs_view(&send) }
                if empty {
                    { welcome::guide(&send) }
                } else {
                    <Review
                        session={ctx.props().session.clone()}
                        revision={self.revision}
                        has_inputs=true
                        allow_reveal=true
                        on_outcome={send.reform(Msg::Answered)}
                    />
                }
            </div>
        }
    }
}

impl Page {
    fn receive(&mut self, ctx: &Context<Self>, given: Option<JsValue>, replaces_box: bool) {
        let Some(given) = given.map(Array::unchecked_from_js) else {
            self.trouble = Some("The browser could not read those files.");
            return;
        };
        if given.length() == 0 {
            self.trouble =
                Some("That holds no text, and no `.tf`, `.json`, `.txt` or `.log` file.");
            return;
        }
        if replaces_box {
            if let Some(name) = &self.editing {
                self.sources.remove(name);
            }
            self.empty_box();
        }
        self.close_box(ctx);
        for item in given.iter().map(Given::unchecked_from_js) {
            let file_name = item.name();
            let name = self.sources.add(file_name.as_deref().unwrap_or("Pasted text"), item.blob());
            self.pasted = file_name.is_none().then_some(name);
        }
        self.explain(ctx);
    }

    fn keep_typed_text(&mut self, ctx: &Context<Self>) {
        self.typing = None;
        let text = self.text_box.cast::<HtmlTextAreaElement>().map(|area| area.value());
        let blob = text.filter(|text| !text.trim().is_empty()).map(|text| browser::blob_of(&text));
        match (self.editing.take(), blob) {
            (Some(name), Some(blob)) => {
                self.sources.replace(&name, blob);
                self.editing = Some(name);
            }
            (None, Some(blob)) => self.editing = Some(self.sources.add("Typed text", blob)),
            (Some(name), None) => self.sources.remove(&name),
            (None, None) => return,
        }
        self.explain(ctx);
    }

    fn open(&self, ctx: &Context<Self>, name: String) {
        if let Some(source) = self.sources.get(&name).filter(|source| source.is_editable()) {
            let then = ctx.link().callback(move |text| Msg::Opened(name.clone(), text));
            browser::when_settled(browser::text_of(&source.blob), then);
        }
    }

    /// Empties the box; what it held lives on in its chip.
    fn close_box(&mut self, ctx: &Context<Self>) {
        if self.typing.is_some() {
            self.keep_typed_text(ctx);
        }
        self.empty_box();
    }

    fn empty_box(&mut self) {
        self.typing = None;
        self.editing = None;
        self.set_box(&"".into());
    }

    fn box_is_free(&self) -> bool {
        self.editing.is_none() && self.typing.is_none()
    }

    fn set_box(&self, text: &JsValue) {
        if let Some(area) = self.text_box.cast::<HtmlTextAreaElement>() {
            area.set_value(&text.as_string().unwrap_or_default());
        }
    }

    fn start_with(&mut self, ctx: &Context<Self>, sources: Vec<Source>) {
        self.empty_box();
        self.all_chips_shown = false;
        self.sources.all = sources;
        self.explain(ctx);
        browser::focus(&self.inputs_region);
    }

    fn explain(&mut self, ctx: &Context<Self>) {
        ctx.props().session.set_inputs(&self.sources.to_js());
        self.revision += 1;
        self.outcome = None;
        self.trouble = None;
    }
}

/// A paste anywhere on the page is a new input, unless it is an edit of the box or a search.
fn on_paste(event: &Event) -> Option<Msg> {
    let target = event.target()?;
    if target.dyn_ref::<Element>().is_some_and(|element| element.tag_name() == "INPUT") {
        return None;
    }
    let mut replaces_box = false;
    if let Some(area) = target.dyn_ref::<HtmlTextAreaElement>() {
        replaces_box = area.selection_start() == Ok(Some(0))
            && area.selection_end() == Ok(Some(area.text_length()));
        if !replaces_box && browser::fits_in_box(event, EDITABLE_BYTES) {
            return None;
        }
    }
    claim(event, Msg::Reading { given: browser::transferred(event), replaces_box })
}

fn claim(event: &Event, message: Msg) -> Option<Msg> {
    event.prevent_default();
    Some(message)
}
