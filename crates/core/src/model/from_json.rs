//! Builds a [`Value`] straight from JSON text.

use super::{Object, Value};
use crate::json::{Read, Reader};

impl Value {
    pub(crate) fn from_json(text: &str) -> Read<Self> {
        let mut reader = Reader::new(text);
        let value = Self::read(&mut reader)?;
        if reader.peek().is_some() { Err(reader.fault()) } else { Ok(value) }
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        Ok(match reader.peek() {
            Some(b'"') => Self::string(&*reader.string()?),
            Some(b'[') => {
                let mut items = Vec::new();
                reader.items(&mut |reader| Self::read(reader).map(|item| items.push(item)))?;
                Self::list(items)
            }
            Some(b'{') => {
                let mut entries = Vec::new();
                reader.entries(&mut |reader, key| {
                    Self::read(reader).map(|value| entries.push((key.into(), value)))
                })?;
                Self::Object(Object::new(entries, false))
            }
            Some(b't' | b'f') => Self::Bool(reader.bool()?),
            _ if reader.null() => Self::Null,
            _ => Self::Number(reader.number()?.into()),
        })
    }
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
