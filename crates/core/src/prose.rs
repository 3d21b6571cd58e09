//! Small pieces of English.

use std::collections::HashSet;
use std::fmt::Display;

/// How many names a sentence holds before it says "and 3 more".
const MOST_NAMES: usize = 4;

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// A short list of names in backticks, each once.
pub(crate) fn names<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut seen = HashSet::new();
    let names = items.into_iter().map(|item| format!("`{item}`"));
    let mut shown: Vec<_> = names.filter(|name| seen.insert(name.clone())).collect();
    let more = shown.len().saturating_sub(MOST_NAMES);
    shown.truncate(MOST_NAMES);
    shown.extend((more > 0).then(|| format!("{more} more")));
    list(shown)
}

/// In a list of lost disks, stands for those that the inputs do not name.
pub(crate) const EVERY_DISK: &str = "every disk";

pub(crate) fn disks(lost: &[String]) -> String {
    if lost == [EVERY_DISK] { EVERY_DISK.to_owned() } else { names(lost) }
}

/// `1 disk`, `2 disks`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `clientSecret` as `client_secret`.
pub(crate) fn snake_case(name: &str) -> String {
    let mut snake = String::with_capacity(name.len() + 4);
    let mut after_lower_case = false;
    for character in name.chars() {
        if after_lower_case && character.is_ascii_uppercase() {
            snake.push('_');
        }
        after_lower_case = character.is_ascii_lowercase();
        snake.push(character.to_ascii_lowercase());
    }
    snake
}
