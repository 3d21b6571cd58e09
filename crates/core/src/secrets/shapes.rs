//! Secrets that give themselves away inside a text, whatever the text is called.

use std::ops::Range;

use super::is_secret_name;

/// No name or URL user is longer; the bound keeps a search linear.
const LONGEST_NAME: usize = 200;

/// The first characters of user data, which is masked whole.
pub(super) fn is_user_data(text: &str) -> bool {
    let text = text.trim_start();
    ["#cloud-config", "<powershell>", "Content-Type: multipart/mixed"]
        .iter()
        .any(|start| text.starts_with(start))
        || (text.starts_with('<') && text.contains("<unattend"))
}

/// Where `text` holds a password in a URL, a credential beside its name, or a private key.
pub(super) fn credentials(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for at in memchr::memchr3_iter(b':', b'=', b'>', text.as_bytes()) {
        if found.last().is_none_or(|last| last.end <= at) {
            let range = match text.as_bytes()[at] {
                b':' if text[at..].starts_with("://") => url_password(text, at + 3),
                b'>' => element_content(text, at),
                _ => assigned_value(text, at),
            };
            found.extend(range.filter(|range| !range.is_empty()));
        }
    }
    found.extend(private_key(text));
    let flags =
        memchr::memchr_iter(b' ', text.as_bytes()).filter(|&at| text[at..].starts_with(" --"));
    found.extend(flags.filter_map(|at| flag_value(text, at + " --".len())));
    found
}

fn url_password(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = &text.as_bytes()[start..];
    let length = rest.iter().position(|byte| b"/\"' \n\r\t".contains(byte)).unwrap_or(rest.len());
    let host = rest[..length].iter().rposition(|&byte| byte == b'@')?;
    let password = rest[..host].iter().position(|&byte| byte == b':')? + 1;
    Some(start + password..start + host)
}

/// The name that ends just before `at`, less any quote and spaces.
fn name_before(text: &str, at: usize) -> &str {
    let gap =
        text[..at].bytes().rev().take_while(|byte| matches!(byte, b' ' | b'"' | b'\'' | b'\\'));
    let head = &text[..at - gap.count()];
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    &head[head.len() - head.bytes().rev().take(LONGEST_NAME).take_while(in_name).count()..]
}

/// `password: x`, `"token": "x"`, `Pwd=x;` and the like.
fn assigned_value(text: &str, at: usize) -> Option<Range<usize>> {
    let name = name_before(text, at);
    // In `arn:aws:secretsmanager:…:secret:name` the word is no key.
    if text[..at - name.len()].ends_with(':')
        || !(is_secret_name(name)
            || name.eq_ignore_ascii_case("value") && is_labelled_secret(text, at))
    {
        return None;
    }
    let rest = text[at + 1..].trim_start_matches([' ', '\t', '\\']);
    let mut start = text.len() - rest.len();
    let length = match *rest.as_bytes().first()? {
        quote @ (b'"' | b'\'') => {
            start += 1;
            quoted_length(&rest[1..], quote)
        }
        b'{' | b'[' | b'(' | b'$' => return None,
        b'|' | b'>' => return indented_block(text, at),
        _ if text.as_bytes()[at] == b'=' => {
            rest.find([' ', ';', '&', '"', '\'', '\r', '\n']).unwrap_or(rest.len())
        }
        _ => rest.find(['\r', '\n']).unwrap_or(rest.len()),
    };
    Some(start..start + length)
}

/// The word after a flag such as `--password`, whose name begins at `start`.
fn flag_value(text: &str, start: usize) -> Option<Range<usize>> {
    let (name, rest) = text[start..].split_once(' ')?;
    let value = rest.split(char::is_whitespace).next().filter(|_| {
        name.len() <= LONGEST_NAME && !name.contains(['=', '\n']) && is_secret_name(name)
    })?;
    let start = text.len() - rest.len();
    (!value.is_empty() && !value.starts_with(['-', '$', '<', '\\']))
        .then_some(start..start + value.len())
}

/// Whether `at` follows the `value` of `name: DB_PASSWORD, value: x`.
fn is_labelled_secret(text: &str, at: usize) -> bool {
    let near = &text[text.ceil_char_boundary(at.saturating_sub(LONGEST_NAME))..at];
    let in_word = |character: char| character.is_ascii_alphanumeric() || "_-.".contains(character);
    let mut words =
        near.rsplit(|character| !in_word(character)).filter(|word| !word.is_empty()).skip(1);
    words.next().is_some_and(is_secret_name)
        && words.next().is_some_and(|key| key.eq_ignore_ascii_case("name") || key == "key")
}

fn quoted_length(text: &str, quote: u8) -> usize {
    let mut escaped = false;
    let is_end = |byte: u8| {
        let ends = byte == b'\n' || (byte == quote && !escaped);
        escaped = byte == b'\\' && !escaped;
        ends
    };
    text.bytes().position(is_end).unwrap_or(text.len())
}

/// The lines of a YAML block scalar whose key ends at `at`.
fn indented_block(text: &str, at: usize) -> Option<Range<usize>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let start = at + text[at..].find('\n').unwrap_or(text.len() - at);
    let block = text[start..].strip_prefix('\n').unwrap_or_default();
    let depth = indent(block.lines().next().unwrap_or_default()).max(1);
    let inside = block
        .split_inclusive('\n')
        .take_while(|line| line.trim().is_empty() || indent(line) >= depth);
    let length = block[..inside.map(str::len).sum()].trim_end().len();
    Some(at + 1..(start + 1 + length).min(text.len()))
}

/// `<Password>x</Password>`, or Windows' `<Password><Value>x</Value>`.
fn element_content(text: &str, at: usize) -> Option<Range<usize>> {
    let name = name_before(text, at);
    if !text[..at].strip_suffix(name)?.ends_with('<') || !is_secret_name(name) {
        return None;
    }
    let rest = text[at + 1..].trim_start();
    let rest = rest.strip_prefix("<Value>").unwrap_or(rest);
    let start = text.len() - rest.len();
    Some(start..start + rest.find('<').unwrap_or(rest.len()))
}

fn private_key(text: &str) -> Option<Range<usize>> {
    const LABEL: &str = "PRIVATE KEY-----";
    if text.len() < 64 || !text.contains(' ') {
        return None;
    }
    let start = text.find(LABEL)? + LABEL.len();
    let last_end =
        text[start..].rfind("-----END").filter(|end| !text[start + end..].contains("-----BEGIN"));
    Some(start..last_end.map_or(text.len(), |end| start + end))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<&str> {
        credentials(text).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn credentials_are_found_beside_their_names() {
        assert_eq!(found("postgres://app:p@ss@db:5432/x"), ["p@ss"]);
        assert_eq!(found("login --user a --password x1 --token=y2 --secret $S"), ["y2", "x1"]);
        assert_eq!(found("Server=db;Pwd=hunter2;Timeout=5"), ["hunter2"]);
        assert_eq!(found(r#"{"apiKey": "a\"b", "name": "c"}"#), [r#"a\"b"#]);
        assert_eq!(found("user: a\npassword: two words\nport: 1"), ["two words"]);
        assert_eq!(found("token: |\n  one\n  two\nport: 1"), [" |\n  one\n  two"]);
        assert_eq!(found("<Password>\n <Value>x1</Value></Password>"), ["x1"]);
    }

    #[test]
    fn hosts_ports_and_arns_are_left_alone() {
        assert!(
            found("https://example.com:8443/a@b arn:aws:secretsmanager:eu:1:secret:db").is_empty()
        );
    }
}
