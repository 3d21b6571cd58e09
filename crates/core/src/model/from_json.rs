//! Builds a [`Value`] straight from JSON text.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use smol_str::ToSmolStr;

use super::{Object, Text, Value};

/// How serde_json hands over a number that fits no machine integer: as a map with this one key.
const EXACT_NUMBER: &str = "$serde_json::private::Number";

impl Value {
    pub(crate) fn from_json(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.to_smolstr()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number.to_smolstr()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::string(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element()? {
            push(&mut items, item);
        }
        Ok(Value::list(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries: Vec<(Text, Value)> = Vec::new();
        while let Some(entry) = map.next_entry()? {
            push(&mut entries, entry);
        }
        // Every later stage walks the tree, and a dense one stays in the cache.
        entries.shrink_to_fit();
        Ok(match entries.as_slice() {
            [(key, Value::String(digits))] if key == EXACT_NUMBER => Value::Number(digits.clone()),
            _ => Value::Object(Object::new(entries, false)),
        })
    }
}

/// Most lists and objects in a plan hold one thing, for which `Vec::push` would reserve four.
fn push<T>(all: &mut Vec<T>, one: T) {
    if all.is_empty() { *all = vec![one] } else { all.push(one) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_every_digit() {
        let value =
            Value::from_json("[9007199254740993, 123456789012345678901234567890, 0.10]").unwrap();
        let digits: Vec<_> = value.items().iter().filter_map(Value::scalar).collect();
        assert_eq!(digits, ["9007199254740993", "123456789012345678901234567890", "0.10"]);
    }
}
