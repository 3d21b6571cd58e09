//! Remembers keys that name no secret, since a plan repeats the same few thousands of times.

use super::Secrecy;

const SLOTS: usize = 1024;

/// One key for each value of a rough hash.
#[derive(Debug)]
pub(crate) struct OpenKeys(Vec<String>);

impl Default for OpenKeys {
    fn default() -> Self {
        Self(vec![String::new(); SLOTS])
    }
}

impl OpenKeys {
    /// The same as `outer.under(key)`.
    pub(crate) fn under(&mut self, outer: Secrecy, key: &str) -> Secrecy {
        let (Secrecy::Open, bytes @ [first, .., last]) = (outer, key.as_bytes()) else {
            return outer.under(key);
        };
        let (first, middle, last) =
            (usize::from(*first), usize::from(bytes[bytes.len() / 2]), usize::from(*last));
        let slot = &mut self.0[(bytes.len() % 64 * 131 + first * 23 + middle * 7 + last) % SLOTS];
        if slot == key {
            return Secrecy::Open;
        }
        let secrecy = outer.under(key);
        if secrecy == Secrecy::Open {
            key.clone_into(slot);
        }
        secrecy
    }
}
