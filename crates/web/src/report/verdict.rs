//! The answer at a glance, what limits it, and the tools that act on the whole report.

use whyplan_core::report::{NoticeKind, Report};
use yew::prelude::*;

use super::{Intent, View};
use crate::draw::{Icon, Tone, callout, on_click, prose};
use crate::session::Choice;

const EXPORTS: [(&str, &str); 3] = [("markdown", "Markdown"), ("json", "JSON"), ("html", "HTML")];
const NOTICES_AT_FIRST: usize = 6;

impl View<'_> {
    pub(crate) fn verdict(&self) -> Html {
        let (tone, headline) = headline(self.report);
        let forecast = self.report.forecast;
        html! {
            <section class={tone.on(if forecast { "verdict is-forecast" } else { "verdict" })} aria-label="Verdict">
                <span class="verdict-mark">{ tone.icon().draw() }</span>
                <div>
                    <p class="headline">{ forecast.then_some("Forecast: ") }{ headline }</p>
                    <h2>{ prose(&self.report.summary.verdict) }</h2>
                </div>
                { self.suppositions() }
            </section>
        }
    }

    pub(super) fn notices(&self) -> Option<Html> {
        // The verdict's own panel says that it is a forecast.
        let said_above = |kind| kind == NoticeKind::Forecast && self.choices.supposes_something();
        let mut notices: Vec<_> =
            self.report.notices.iter().filter(|notice| notice.limits).collect();
        notices.extend(self.report.notices.iter().filter(|notice| !notice.limits));
        notices.retain(|notice| !said_above(notice.kind));
        let items = self.paged("notices", NOTICES_AT_FIRST, notices.len(), "notice", &|index| {
            let notice = notices[index];
            callout(if notice.limits { Tone::Caution } else { Tone::Plain }, prose(&notice.message))
        });
        (!items.is_empty())
            .then(|| html! { <section class="notices" aria-label="Notices">{ items }</section> })
    }

    pub(super) fn tools(&self) -> Html {
        let exports = EXPORTS.iter().map(|&(format, label)| {
            let onclick = on_click(self.send, Intent::Export(format));
            html! { <button class="button" aria-label={format!("Export as {label}")} {onclick}>{ label }</button> }
        });
        let shown = self.report.secrets_shown;
        html! {
            <div class="tools">
                { self.version_choices() }
                { self.audit_switch() }
                <div class="exports">
                    <span class="label">{ Icon::Download.draw() }{ "Export" }</span>
                    <div class="segments">{ for exports }</div>
                </div>
                { shown.then(|| callout(Tone::Caution, html! {
                    <>{ "Secrets are shown on this screen. Exports stay masked. " }{ self.reveal_button("link") }</>
                })) }
                { self.export_trouble.map(|why| html! {
                    <div class="export-trouble" role="alert">{ callout(Tone::Danger, prose(why)) }</div>
                }) }
            </div>
        }
    }

    pub(super) fn reveal_button(&self, class: &'static str) -> Option<Html> {
        let shown = self.report.secrets_shown;
        (self.allow_reveal && self.can_recompute).then(|| {
            html! {
                <button {class} onclick={self.choose(Choice::ShowSecrets(!shown))}>
                    { Icon::Eye.draw() }{ if shown { "Hide secrets" } else { "Reveal" } }
                </button>
            }
        })
    }
}

/// Green is for `safe` alone: a report with no harm in it may still be limited by a notice.
fn headline(report: &Report) -> (Tone, &'static str) {
    let no_plan = report.notices.iter().any(|notice| notice.kind == NoticeKind::NoPlan);
    match Tone::of(report.summary.harm) {
        _ if report.summary.safe => (Tone::Safe, "Safe to apply"),
        Tone::Danger => (Tone::Danger, "Destructive"),
        Tone::Warning => (Tone::Warning, "Disruptive"),
        _ if !report.crashes.is_empty() => (Tone::Warning, "Crashed"),
        Tone::Caution => (Tone::Caution, "May be disruptive"),
        _ if no_plan => (Tone::Unknown, "No plan to judge"),
        _ => (Tone::Unknown, "No all-clear"),
    }
}
