//! Code to copy, in one or more forms.

use gloo::timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use super::{Icon, on_click};
use crate::browser;

const CONFIRMATION_MS: u32 = 2_000;

pub(crate) fn code_block(label: &'static str, text: &str) -> Html {
    html! { <Snippet forms={vec![(label, text.to_owned())]} /> }
}

/// A command for a POSIX shell and, where it differs, for PowerShell.
pub(crate) fn shell_command(posix: &str, powershell: Option<&str>) -> Html {
    let Some(powershell) = powershell.filter(|powershell| *powershell != posix) else {
        return code_block("Command", posix);
    };
    let mut forms = vec![("POSIX shell", posix.to_owned()), ("PowerShell", powershell.to_owned())];
    if browser::on_windows() {
        forms.reverse();
    }
    html! { <Snippet {forms} /> }
}

#[derive(Properties, PartialEq)]
struct SnippetProps {
    /// Each form's label and text.
    forms: Vec<(&'static str, String)>,
}

#[derive(Default)]
struct Snippet {
    chosen: usize,
    text: NodeRef,
    /// What came of the latest copy, until the timer clears it.
    result: Option<(bool, Timeout)>,
}

#[derive(Clone)]
enum Msg {
    Choose(usize),
    Copy,
    Copied(bool),
    Settle,
}

impl Component for Snippet {
    type Message = Msg;
    type Properties = SnippetProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, _: &Context<Self>, _: &SnippetProps) -> bool {
        self.chosen = 0;
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Msg) -> bool {
        let link = ctx.link().clone();
        match message {
            Msg::Choose(index) => self.chosen = index,
            Msg::Copy => {
                if let Some(text) = self.text.cast::<Element>() {
                    let then = link.callback(|copied| Msg::Copied(copied == Some(true.into())));
                    browser::when_settled(browser::copy_text_of(&text), then);
                }
            }
            Msg::Copied(copied) => {
                let timer = Timeout::new(CONFIRMATION_MS, move || link.send_message(Msg::Settle));
                self.result = Some((copied, timer));
            }
            Msg::Settle => self.result = None,
        }
        true
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let send = ctx.link().callback(|message| message);
        let forms = &ctx.props().forms;
        let tabs = forms.iter().enumerate().map(|(index, (label, _))| {
            if forms.len() == 1 {
                return html! { <span class="snippet-label">{ *label }</span> };
            }
            let onclick = on_click(&send, Msg::Choose(index));
            let pressed = (index == self.chosen).to_string();
            html! { <button class="snippet-tab" aria-pressed={pressed} {onclick}>{ *label }</button> }
        });
        let copy = on_click(&send, Msg::Copy);
        let (icon, label) = match self.result {
            None => (Icon::Copy, "Copy"),
            Some((true, _)) => (Icon::Check, "Copied"),
            Some((false, _)) => (Icon::Copy, "Selected: press Ctrl+C"),
        };
        html! {
            <div class="snippet">
                <div class="snippet-bar">
                    { for tabs }
                    <button class="snippet-copy" aria-live="polite" onclick={copy}>
                        { icon.draw() }{ label }
                    </button>
                </div>
                <pre ref={self.text.clone()} tabindex="0">{ &forms[self.chosen].1 }</pre>
            </div>
        }
    }
}
