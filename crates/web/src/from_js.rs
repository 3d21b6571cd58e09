//! Reads a report from JavaScript objects.
//!
//! serde-wasm-bindgen does this in general. Here errors need no wording and fields can go by
//! position, which leaves float formatting and a string match for each struct out of the page.

use std::cell::RefCell;
use std::fmt;

use js_sys::{Array, Reflect};
use serde::de::value::{SeqDeserializer, StringDeserializer, UsizeDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use wasm_bindgen::{JsCast, JsValue};

pub(crate) fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    T::deserialize(Value(value)).ok()
}

#[derive(Debug)]
struct Mismatch;

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the value does not have the report's shape")
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

struct Value(JsValue);

impl IntoDeserializer<'_, Mismatch> for Value {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Value {
    type Error = Mismatch;

    /// Only for types that no report holds.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Mismatch> {
        Err(Mismatch)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_bool(self.0.as_bool().ok_or(Mismatch)?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_u32(self.0.as_f64().ok_or(Mismatch)? as u32)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_string(self.0.as_string().ok_or(Mismatch)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let items = self.0.dyn_ref::<Array>().ok_or(Mismatch)?;
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(Value)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if !self.0.is_object() {
            return Err(Mismatch);
        }
        visitor.visit_map(Fields {
            object: self.0,
            keys: keys_of(names),
            next: 0,
            value: JsValue::UNDEFINED,
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_enum(StringDeserializer::new(self.0.as_string().ok_or(Mismatch)?))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct map identifier ignored_any
    }
}

/// A struct's field names as JavaScript strings, which are made once.
fn keys_of(names: &'static [&'static str]) -> &'static [JsValue] {
    thread_local! {
        static MADE: RefCell<Vec<(&[&str], &[JsValue])>> = const { RefCell::new(Vec::new()) };
    }
    MADE.with_borrow_mut(|made| {
        if let Some((_, keys)) = made.iter().find(|(known, _)| std::ptr::eq(*known, names)) {
            return *keys;
        }
        let keys = &*Vec::leak(names.iter().map(|&name| name.into()).collect());
        made.push((names, keys));
        keys
    })
}

/// The fields that an object has, each by its position in the struct. Serde's `alias` would upset
/// the positions.
struct Fields {
    object: JsValue,
    keys: &'static [JsValue],
    next: usize,
    value: JsValue,
}

impl Fields {
    fn advance(&mut self) -> Option<usize> {
        while let Some(key) = self.keys.get(self.next) {
            self.next += 1;
            self.value = Reflect::get(&self.object, key).ok()?;
            if !self.value.is_undefined() {
                return Some(self.next - 1);
            }
        }
        None
    }
}

impl<'de> MapAccess<'de> for Fields {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Mismatch> {
        self.advance()
            .map(|position| seed.deserialize(UsizeDeserializer::new(position)))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mismatch> {
        seed.deserialize(Value(std::mem::take(&mut self.value)))
    }
}
