//! Words and numbers. Everything becomes a text node, so markup in a plan stays text.

use yew::prelude::*;

pub(crate) fn code(text: &str) -> Html {
    html! { <code>{ text }</code> }
}

/// A sentence of the report, in which backticks mark code.
pub(crate) fn prose(text: &str) -> Html {
    let piece = |(is_code, text)| if is_code { code(text) } else { Html::from(text) };
    spans(text).into_iter().map(piece).collect()
}

/// Each run of text, and whether it is code. A backtick without a partner is kept.
fn spans(mut text: &str) -> Vec<(bool, &str)> {
    let mut spans = Vec::new();
    while let Some((before, opened)) = text.split_once('`')
        && let Some((inside, after)) = opened.split_once('`')
    {
        spans.push((false, before));
        spans.push((true, inside));
        text = after;
    }
    spans.push((false, text));
    spans
}

/// With commas between the thousands.
pub(crate) fn number(count: usize) -> String {
    match count {
        0..1_000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1_000), count % 1_000),
    }
}

pub(crate) fn count_of(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_mark_code_only_in_pairs() {
        assert_eq!(spans("Set `a` to ` it"), [(false, "Set "), (true, "a"), (false, " to ` it")]);
    }

    #[test]
    fn counts_have_separators_and_plurals() {
        assert_eq!(count_of(1, "disk"), "1 disk");
        assert_eq!(count_of(1_010_005, "disk"), "1,010,005 disks");
    }
}
