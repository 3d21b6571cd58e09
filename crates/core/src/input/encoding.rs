//! Bytes to text. `encoding_rs` does this in one call, but links 140 KB of gzipped tables for
//! other encodings into the page.

use std::borrow::Cow;

/// UTF-8, or UTF-16 after a byte-order mark. What is neither becomes U+FFFD.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => simdutf8::basic::from_utf8(rest)
            .map_or_else(|_| String::from_utf8_lossy(rest), Cow::Borrowed),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    Cow::Owned(String::from_utf16_lossy(&units))
}
