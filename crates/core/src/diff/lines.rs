//! The difference between two texts, line by line.

use super::sequence::hunks;
use crate::report::{Line, LineKind};

const CONTEXT: usize = 2;

/// The first line of each run of changed lines, counted from 1 in the new text.
pub(crate) fn changed_line_numbers(old: &str, new: &str) -> Vec<usize> {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    hunks(&old, &new).iter().map(|[_, added]| added.start + 1).collect()
}

/// The changed lines with a little context; none if no line differs.
pub(crate) fn line_diff(old: &str, new: &str) -> Vec<Line> {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let (mut lines, mut done) = (Vec::new(), 0);
    for [removed, added] in hunks(&old, &new) {
        let leading = if lines.is_empty() { 0 } else { CONTEXT };
        push_unchanged(&mut lines, &new[done..added.start], leading, CONTEXT);
        done = added.end;
        push(&mut lines, LineKind::Removed, &old[removed]);
        push(&mut lines, LineKind::Added, &new[added]);
    }
    if !lines.is_empty() {
        push_unchanged(&mut lines, &new[done..], CONTEXT, 0);
    }
    lines
}

fn push_unchanged(lines: &mut Vec<Line>, texts: &[&str], leading: usize, trailing: usize) {
    let hidden = texts.len().saturating_sub(leading + trailing);
    if hidden < 2 {
        return push(lines, LineKind::Context, texts);
    }
    push(lines, LineKind::Context, &texts[..leading]);
    lines.push(Line { kind: LineKind::Gap, text: format!("{hidden} unchanged lines") });
    push(lines, LineKind::Context, &texts[leading + hidden..]);
}

fn push(lines: &mut Vec<Line>, kind: LineKind, texts: &[&str]) {
    lines.extend(texts.iter().map(|&text| Line { kind, text: text.to_owned() }));
}
