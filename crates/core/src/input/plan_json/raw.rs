//! A JSON value that stays text, borrowed from the plan.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The name by which `RawValue` asks serde_json for a value's text.
const AS_TEXT: &str = "$serde_json::private::RawValue";

/// serde_json checks the syntax as it passes the value. `RawValue` would check it a second time,
/// which takes a quarter of a large plan's time.
#[derive(Clone, Copy)]
pub(super) struct JsonText<'a>(pub(super) &'a str);

impl<'de: 'a, 'a> Deserialize<'de> for JsonText<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(AS_TEXT, TextVisitor).map(Self)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = &'de str;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<&'de str, A::Error> {
        let entry = map.next_entry::<IgnoredAny, &str>()?;
        entry.map(|(_, text)| text).ok_or_else(|| de::Error::missing_field(AS_TEXT))
    }

    /// The name is not serde_json's public API. A release that drops it only costs us the speed.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<&'de str, D::Error> {
        <&RawValue>::deserialize(value).map(RawValue::get)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALUE: &str = r#"{"a": [1.50, "\u00e9"]}"#;

    #[test]
    fn the_text_is_kept_as_written_and_its_syntax_is_checked() {
        assert_eq!(serde_json::from_str::<JsonText>(VALUE).unwrap().0, VALUE);
        assert!(serde_json::from_str::<JsonText>(r#"{"a": [1,]}"#).is_err());
    }

    #[test]
    fn the_text_is_the_same_if_serde_json_no_longer_knows_the_name() {
        let mut json = serde_json::Deserializer::from_str(VALUE);
        assert_eq!(json.deserialize_newtype_struct("other", TextVisitor).unwrap(), VALUE);
    }
}
