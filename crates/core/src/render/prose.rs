//! The report's prose, in which backticks mark code, and characters that must not act.

use std::borrow::Cow;

pub(super) enum Span<'a> {
    Words(&'a str),
    Code(&'a str),
}

/// Splits prose at its pairs of backticks. One without a partner is an ordinary character.
pub(super) fn spans(prose: &str) -> Vec<Span<'_>> {
    let mut spans = Vec::new();
    let mut rest = prose;
    while let Some((words, tail)) = rest.split_once('`')
        && let Some((code, after)) = tail.split_once('`')
    {
        spans.extend([Span::Words(words), Span::Code(code)]);
        rest = after;
    }
    spans.push(Span::Words(rest));
    spans
}

/// `text` marked as code for use in prose. A backtick would end the mark, so it is spelled as HCL
/// can spell it.
pub(crate) fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "\\u0060"))
}

/// One line in which control characters, and those that reorder or hide text, are spelled out.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut line = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        match character {
            '\n' => line.push_str("\\n"),
            '\r' => line.push_str("\\r"),
            _ if acts(character) => line.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => line.push(character),
        }
    }
    Cow::Owned(line)
}

fn acts(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(
            character,
            '\u{61c}'
                | '\u{200b}'
                | '\u{200e}'
                | '\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}'
        )
}

/// Whether a report's URL can be a link as it is. A saved report may hold any text there.
pub(super) fn is_link(url: &str) -> bool {
    url.starts_with("https://")
        && url.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":/.-_#?=%+~".contains(&byte))
}
