//! The strings, numbers and nesting of JSON whose syntax is already checked. Passing over the rest
//! unread takes a third of the time of a second parse.

use std::borrow::Cow;

use super::change::{DEEPEST, too_deep, unreadable};
use super::raw::JsonText;
use crate::Error;

pub(super) enum Token<'a> {
    /// An object or a list begins, unless it is empty.
    Open,
    Close,
    Comma,
    Key(Cow<'a, str>),
    String(Cow<'a, str>),
    Number(&'a str),
}

/// Fails on a `\u` escape that is no character, and on nesting past the limit.
pub(super) fn each<'a>(
    JsonText(text): JsonText<'a>,
    mut visit: impl FnMut(Token<'a>),
) -> Result<(), Error> {
    let (mut rest, mut depth) = (text.as_bytes(), 0_usize);
    loop {
        let token;
        (token, rest) = match rest {
            [] => return Ok(()),
            [b'"', ..] => {
                let (string, after) =
                    string(&text[text.len() - rest.len()..]).map_err(|error| unreadable(&error))?;
                match after.trim_ascii_start().as_bytes() {
                    [b':', after @ ..] => (Token::Key(string), after),
                    after => (Token::String(string), after),
                }
            }
            [b'-' | b'0'..=b'9', ..] => {
                let number = &text[text.len() - rest.len()..];
                let is_in_number =
                    |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
                let (number, after) =
                    number.split_at(number.bytes().take_while(is_in_number).count());
                (Token::Number(number), after.as_bytes())
            }
            [b',', after @ ..] => (Token::Comma, after),
            [b']' | b'}', after @ ..] => {
                depth -= 1;
                (Token::Close, after)
            }
            [b'[', b']', after @ ..] | [b'{', b'}', after @ ..] => {
                rest = after;
                continue;
            }
            [b'[' | b'{', ..] if depth == DEEPEST => return Err(too_deep()),
            [b'[' | b'{', after @ ..] => {
                depth += 1;
                (Token::Open, after)
            }
            [_, after @ ..] => {
                rest = after;
                continue;
            }
        };
        visit(token);
    }
}

/// The string whose quote `text` starts with, and what follows it.
fn string(text: &str) -> serde_json::Result<(Cow<'_, str>, &str)> {
    let content = &text[1..];
    let end = memchr::memchr2(b'"', b'\\', content.as_bytes()).unwrap_or_default();
    if let Some(after) = content[end..].strip_prefix('"') {
        return Ok((content[..end].into(), after));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let unescaped = strings.next().transpose()?.unwrap_or_default();
    Ok((unescaped.into(), &text[strings.byte_offset()..]))
}
