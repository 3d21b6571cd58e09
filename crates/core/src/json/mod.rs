//! A JSON reader that can pass over a value without parsing it.
//!
//! Most of a plan is values that nothing needs. Matching their brackets 64 bytes at a time is
//! several times faster than serde_json's check of every token, which callers still use to say
//! where broken JSON goes wrong.

mod scan;

use std::borrow::Cow;

/// Readers and the later stages recurse, and the stack is small in WebAssembly.
pub(crate) const NESTING: usize = 100;

/// Why reading stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Not JSON, or not the sort of value asked for, at this byte.
    At(usize),
    /// A string is no Unicode text.
    Escape,
    TooDeep,
}

pub(crate) type Read<T = ()> = Result<T, Fault>;

/// A place in a JSON text. Each method reads the next value and leaves the reader after it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0 }
    }

    pub(crate) fn position(&self) -> usize {
        self.at
    }

    pub(crate) fn fault(&self) -> Fault {
        Fault::At(self.at)
    }

    /// The first byte after any white space.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                byte => return byte.copied(),
            }
        }
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Read {
        if self.eat(byte) { Ok(()) } else { Err(self.fault()) }
    }

    /// Whether the next value is a string, a list or an object, and is not plainly empty.
    #[inline(always)]
    pub(crate) fn holds_text(&mut self) -> bool {
        match self.peek() {
            Some(b'"' | b'[' | b'{') => !self.is_at_empty(),
            _ => false,
        }
    }

    #[inline(always)]
    fn is_at_empty(&self) -> bool {
        matches!(self.text.as_bytes().get(self.at..self.at + 2), Some(b"\"\"" | b"[]" | b"{}"))
    }

    /// Reads `null` if that is next.
    pub(crate) fn null(&mut self) -> bool {
        self.peek() == Some(b'n') && self.keyword("null")
    }

    pub(crate) fn bool(&mut self) -> Read<bool> {
        match self.peek() {
            Some(b't') if self.keyword("true") => Ok(true),
            Some(b'f') if self.keyword("false") => Ok(false),
            _ => Err(self.fault()),
        }
    }

    fn keyword(&mut self, word: &str) -> bool {
        let is_next = self.text[self.at..].starts_with(word);
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    /// The number as it is written.
    pub(crate) fn number(&mut self) -> Read<&'a str> {
        self.peek();
        let start = self.at;
        self.one_of(b"-");
        if !self.one_of(b"0") {
            self.digits()?;
        }
        if self.one_of(b".") {
            self.digits()?;
        }
        if self.one_of(b"eE") {
            self.one_of(b"+-");
            self.digits()?;
        }
        Ok(&self.text[start..self.at])
    }

    #[inline(always)]
    fn one_of(&mut self, bytes: &[u8]) -> bool {
        let next = self.text.as_bytes().get(self.at);
        let is_next = bytes.iter().any(|byte| Some(byte) == next);
        self.at += usize::from(is_next);
        is_next
    }

    fn digits(&mut self) -> Read {
        let start = self.at;
        while let Some(b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            self.at += 1;
        }
        if self.at > start { Ok(()) } else { Err(self.fault()) }
    }

    #[inline(always)]
    pub(crate) fn string(&mut self) -> Read<Cow<'a, str>> {
        self.expect(b'"')?;
        let start = self.at;
        self.at = scan::plain_text_end(self.text.as_bytes(), start);
        if self.text.as_bytes().get(self.at) != Some(&b'"') {
            return self.escaped_string(start).map(Cow::Owned);
        }
        self.at += 1;
        Ok(Cow::Borrowed(&self.text[start..self.at - 1]))
    }

    fn escaped_string(&mut self, start: usize) -> Read<String> {
        let bytes = self.text.as_bytes();
        while bytes.get(self.at) == Some(&b'\\') {
            self.at = scan::plain_text_end(bytes, self.at + 2);
        }
        if bytes.get(self.at) != Some(&b'"') {
            return Err(self.fault());
        }
        self.at += 1;
        serde_json::from_str(&self.text[start - 1..self.at]).map_err(|_| Fault::Escape)
    }

    /// Calls `read` at each item, which it must read.
    pub(crate) fn items(&mut self, read: &mut dyn FnMut(&mut Self) -> Read) -> Read {
        let mut has_more = self.open(b'[', b']')?;
        while has_more {
            read(self)?;
            has_more = self.next_or_close(b']')?;
        }
        Ok(())
    }

    /// Calls `read` with each key, at its value, which it must read.
    pub(crate) fn entries(&mut self, read: &mut dyn FnMut(&mut Self, &str) -> Read) -> Read {
        let mut has_more = self.open(b'{', b'}')?;
        while has_more {
            let key = self.string()?;
            self.expect(b':')?;
            read(self, &key)?;
            has_more = self.next_or_close(b'}')?;
        }
        Ok(())
    }

    /// Answers whether there is anything inside.
    #[inline(always)]
    fn open(&mut self, opener: u8, closer: u8) -> Read<bool> {
        self.expect(opener)?;
        if self.eat(closer) {
            return Ok(false);
        }
        self.depth += 1;
        if self.depth <= NESTING { Ok(true) } else { Err(Fault::TooDeep) }
    }

    #[inline(always)]
    fn next_or_close(&mut self, closer: u8) -> Read<bool> {
        if self.eat(b',') {
            return Ok(true);
        }
        self.depth -= 1;
        self.expect(closer).map(|()| false)
    }

    /// Passes over a value. In a list or an object, only the strings and brackets are checked.
    pub(crate) fn skip(&mut self) -> Read {
        match self.peek() {
            _ if self.is_at_empty() => {
                self.at += 2;
                Ok(())
            }
            Some(b'[' | b'{') => {
                self.at = scan::container_end(self.text.as_bytes(), self.at).ok_or(self.fault())?;
                Ok(())
            }
            Some(b'"') => self.string().map(drop),
            Some(b't' | b'f') => self.bool().map(drop),
            _ if self.null() => Ok(()),
            _ => self.number().map(drop),
        }
    }

    /// Passes over a value as `skip` does, and returns its text.
    pub(crate) fn raw(&mut self) -> Read<&'a str> {
        self.peek();
        let start = self.at;
        self.skip()?;
        Ok(&self.text[start..self.at])
    }
}

#[cfg(test)]
mod tests;
