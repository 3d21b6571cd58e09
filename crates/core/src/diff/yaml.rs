//! YAML as a [`Value`], for the documents whose meaning is beyond doubt.

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::model::{Object, Value, quoted};

const DEEPEST: usize = 64;

/// Nothing for a one-line text or a bare scalar, which most prose would parse as, and for YAML with
/// tags, aliases or repeated keys. Those are compared as lines, so an alias is never expanded.
pub(super) fn parse(text: &str) -> Option<Value> {
    if !text.contains('\n') || !may_open_a_collection(text) {
        return None;
    }
    let mut open: Vec<Vec<Value>> = vec![Vec::new()];
    for event in Parser::new_from_str(text) {
        let value = match event.ok()?.0 {
            Event::SequenceStart(_, None) | Event::MappingStart(_, None)
                if open.len() < DEEPEST =>
            {
                open.push(Vec::new());
                continue;
            }
            Event::SequenceEnd => Value::list(open.pop()?),
            Event::MappingEnd => mapping(open.pop()?)?,
            Event::Scalar(text, ScalarStyle::Plain, _, None) => plain_scalar(&text),
            Event::Scalar(text, _, _, None) => Value::string(text),
            Event::StreamStart
            | Event::StreamEnd
            | Event::DocumentStart(_)
            | Event::DocumentEnd => continue,
            _ => return None,
        };
        open.last_mut()?.push(value);
    }
    let mut documents = open.pop()?;
    if documents.is_empty()
        || !documents.iter().all(|root| matches!(root, Value::List(_) | Value::Object(_)))
    {
        return None;
    }
    if documents.len() == 1 {
        documents.pop()
    } else {
        Some(Value::object([("---", Value::list(documents))]))
    }
}

/// Spares the parser a log or a script, all of which it would read as one scalar.
fn may_open_a_collection(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim_start);
    lines.find(|line| !line.is_empty() && !line.starts_with('#')).is_some_and(|first| {
        first.contains(':') || first.starts_with(['-', '[', '{', '?', '&', '!', '%'])
    })
}

fn mapping(keys_and_values: Vec<Value>) -> Option<Value> {
    let (mut parts, mut entries) = (keys_and_values.into_iter(), Vec::new());
    while let Some(key) = parts.next() {
        let name = key.scalar()?;
        // `on` and `"on"` are two keys.
        let needs_quotes = key.as_str().is_some() && plain_scalar(name) != key;
        entries.push((if needs_quotes { quoted(name).into() } else { name.into() }, parts.next()?));
    }
    let count = entries.len();
    let object = Object::new(entries, false);
    (object.entries().len() == count).then_some(Value::Object(object))
}

/// Whatever YAML 1.1 or 1.2 might read as other than a string is kept apart from its quoted form.
fn plain_scalar(text: &str) -> Value {
    let is_word =
        ["y", "n", "yes", "no", "on", "off", "true", "false", "null", ".inf", "-.inf", ".nan"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word));
    let is_numeric =
        text.trim_start_matches(['+', '-', '.']).starts_with(|first: char| first.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"+-._:xoTZ ".contains(&byte))
            && text.matches('.').count() < 2;
    match text {
        "" | "~" | "null" => Value::Null,
        "true" | "false" => Value::Bool(text == "true"),
        _ if is_word || is_numeric => Value::Number(text.into()),
        _ => Value::string(text),
    }
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let line = line.trim();
        line.strip_prefix('#').or_else(|| Some(line.split_once(" #")?.1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_collection_is_read_however_it_opens() {
        for text in
            ["\n# a\n  b: 1\n", "---\nb: 1\n", "- a\n", "[\na]\n", "{\nb: 1}\n", "? a\n: 1\n"]
        {
            assert!(parse(text).is_some(), "{text:?}");
        }
        assert_eq!(parse("two\nlines\n"), None);
    }

    #[test]
    fn aliases_and_deep_nesting_are_refused_without_being_built() {
        assert_eq!(parse("a: &a [x, x]\nb: [*a, *a]\n"), None);
        assert_eq!(parse(&format!("a: 1\nb: {}{}\n", "[".repeat(100), "]".repeat(100))), None);
    }
}
