//! Logins that get pasted along with the command that fetched Prism's JSON.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::secrets::Secrets;

const HEADERS: [&str; 4] = ["authorization:", "cookie:", "x-ntnx-api-key:", "x-api-key:"];
const OPTIONS: [&str; 3] = [" -u", " --user ", " --user="];

pub(super) fn collect(line: &str, secrets: &mut Secrets) {
    if !line.contains(':') {
        return;
    }
    // The option may start a continued line.
    let line = format!(" {line}");
    for login in OPTIONS.iter().filter_map(|option| line.split_once(option)) {
        add_password(shell_word(login.1.trim_start()), secrets);
    }
    let lowercase = line.to_ascii_lowercase();
    for header in HEADERS {
        let Some(start) = lowercase.find(header) else { continue };
        let value = line[start + header.len()..].split(['"', '\'']).next().unwrap_or_default();
        if header == "cookie:" {
            let cookies = value.split(';').filter_map(|cookie| cookie.split_once('='));
            cookies.take(1).for_each(|(_, token)| secrets.add(token.trim()));
        } else if let Some(token) = value.split_whitespace().take(2).last() {
            secrets.add(token);
            if let Ok(login) = BASE64_STANDARD.decode(token) {
                add_password(&String::from_utf8_lossy(&login), secrets);
            }
        }
    }
}

fn add_password(login: &str, secrets: &mut Secrets) {
    if let Some((_, password)) = login.split_once(':') {
        secrets.add(password.trim_matches(['"', '\'']));
    }
}

/// The text up to the first space outside quotes.
fn shell_word(text: &str) -> &str {
    let mut quote = None;
    let end = text.find(|character: char| {
        match quote {
            None if matches!(character, '"' | '\'') => quote = Some(character),
            Some(open) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && character.is_whitespace()
    });
    &text[..end.unwrap_or(text.len())]
}
