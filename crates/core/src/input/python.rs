//! What `print` makes of a dictionary from Nutanix's Python SDK.

use super::limits;
use super::lines::{is_number, split_while};
use crate::model::Value;

/// Reads the literal at the start of `text`. Answers it, if it is whole, and how far it read.
pub(super) fn read(text: &str) -> (Option<Value>, usize) {
    let mut parser = Parser { rest: text };
    let value = parser.value(0);
    (value, text.len() - parser.rest.len())
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, symbol: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        self.rest = self.rest.trim_start();
        if depth > limits::NESTING {
            None
        } else if self.take('{') {
            let mut entries = Vec::new();
            while !self.take('}') {
                let key = self.value(depth + 1)?.scalar()?.to_owned();
                self.take(':').then_some(())?;
                entries.push((key, self.value(depth + 1)?));
                self.take(',');
            }
            Some(Value::object(entries))
        } else if self.take('[') {
            self.items(']', depth).map(Value::list)
        } else if self.take('(') {
            // `pprint` wraps a long string in brackets.
            let mut items = self.items(')', depth)?;
            if items.len() == 1 { items.pop() } else { Some(Value::list(items)) }
        } else if self.rest.starts_with(['\'', '"']) {
            self.string()
        } else if self.take('<') {
            // An enum's member, `<PowerState.ON: 'ON'>`, or an object with no value to show.
            let (inside, rest) = split_while(self.rest, |next| next != '>' && next != '\n');
            self.rest = rest;
            self.take('>').then(|| inside.split('\'').nth(1).map_or(Value::Null, Value::string))
        } else {
            self.word(depth)
        }
    }

    fn items(&mut self, closer: char, depth: usize) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        while !self.take(closer) {
            items.push(self.value(depth + 1)?);
            // An `=` follows the name of a keyword argument.
            let _ = self.take(',') || self.take('=');
        }
        Some(items)
    }

    /// Strings side by side are one.
    fn string(&mut self) -> Option<Value> {
        let mut text = String::new();
        while let Some(quote) = ['\'', '"'].into_iter().find(|quote| self.take(*quote)) {
            let mut characters = self.rest.chars();
            loop {
                match characters.next().filter(|next| *next != '\n')? {
                    '\\' => text.push(match characters.next()? {
                        'n' => '\n',
                        'r' => '\r',
                        't' => '\t',
                        other => other,
                    }),
                    end if end == quote => break,
                    other => text.push(other),
                }
            }
            self.rest = characters.as_str();
        }
        Some(Value::string(text))
    }

    fn word(&mut self, depth: usize) -> Option<Value> {
        let (word, rest) =
            split_while(self.rest, |next| next.is_alphanumeric() || "._-+".contains(next));
        self.rest = rest;
        Some(match word {
            "" => return None,
            "True" | "False" => Value::Bool(word == "True"),
            _ if is_number(word) => Value::Number(word.into()),
            // No rule needs what a call such as `datetime.datetime(2024, 1, 31)` makes.
            _ if self.take('(') => self.items(')', depth).map(|_| Value::Null)?,
            _ => Value::Null,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_dictionary_reads_as_its_json() {
        let printed = "{'name': ('it\\'s '\n \"long\"), 'on': True, 'host': None, 'disks': [{'size': 10}],
            'made': datetime.datetime(2024, 1, 31, tzinfo=tzutc()), 'power': <PowerState.ON: 'ON'>}";
        let json = r#"{"name": "it's long", "on": true, "host": null, "disks": [{"size": 10}],
            "made": null, "power": "ON"}"#;
        assert_eq!(read(printed), (Value::from_json(json).ok(), printed.len()));
    }
}
