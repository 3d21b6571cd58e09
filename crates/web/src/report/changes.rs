//! Changed attributes as diffs.

use whyplan_core::report::{Change, ChangeKind, LineKind};
use yew::prelude::*;

use super::View;
use crate::draw::{Tone, code, prose, tag};

const CHANGES_AT_FIRST: usize = 12;
const LINES_AT_FIRST: usize = 24;

impl View<'_> {
    /// The changes that force the outcome come first, marked with the words in `forces`.
    pub(super) fn changes(&self, key: &str, changes: &[Change], forces: &str) -> Vec<Html> {
        let mut ordered: Vec<_> = changes.iter().filter(|change| change.forces).collect();
        ordered.extend(changes.iter().filter(|change| !change.forces));
        self.paged(&format!("changes {key}"), CHANGES_AT_FIRST, ordered.len(), "change", &|index| {
            self.change(&format!("lines {index} {key}"), ordered[index], forces)
        })
    }

    fn change(&self, key: &str, change: &Change, forces: &str) -> Html {
        let kind = match change.kind {
            ChangeKind::Added => "added",
            ChangeKind::Removed => "removed",
            _ => "changed",
        };
        let facts = [
            (change.spurious, "noise"),
            (change.drift, "undoes drift"),
            (change.computed, "computed"),
            (change.masked, "secret"),
        ];
        let tags = facts.iter().filter(|(holds, _)| *holds).map(|(_, fact)| tag(Tone::Plain, fact));
        let lines = lines_of(change);
        let diff =
            self.paged(key, LINES_AT_FIRST, lines.len(), "line", &|index| line(lines[index]));
        html! {
            <div class={if change.forces { "change is-forcing" } else { "change" }}>
                <div class="change-head">
                    { code(&change.path) }
                    <span class="muted">{ kind }</span>
                    if change.forces { <span class="tag forces">{ forces }</span> }
                    { for tags }
                    { change.masked.then(|| self.reveal_button("link reveal")).flatten() }
                </div>
                { change.note.as_deref().map(|note| html! { <p class="change-note">{ prose(note) }</p> }) }
                if !diff.is_empty() { <div class="diff">{ diff }</div> }
            </div>
        }
    }
}

fn lines_of(change: &Change) -> Vec<(LineKind, &str)> {
    let mut lines = Vec::new();
    for (kind, value) in [(LineKind::Removed, &change.before), (LineKind::Added, &change.after)] {
        lines.extend(value.iter().flat_map(|value| value.split('\n')).map(|text| (kind, text)));
    }
    lines.extend(change.lines.iter().map(|line| (line.kind, line.text.as_str())));
    lines
}

fn line((kind, text): (LineKind, &str)) -> Html {
    match kind {
        LineKind::Added => html! { <ins>{ text }</ins> },
        LineKind::Removed => html! { <del>{ text }</del> },
        LineKind::Gap => html! { <span class="gap">{ text }</span> },
        _ => html! { <span>{ text }</span> },
    }
}
