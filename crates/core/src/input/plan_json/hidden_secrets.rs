//! Secrets in the parts of a plan that no report shows. A changed resource may hold an unmarked
//! copy of one.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::change::{marks, unreadable};
use super::wire::Raw;
use crate::Error;
use crate::model::{Text, Value};
use crate::secrets::{Secrecy, Secrets};

/// Collects the secrets of one resource's values without building them into a tree. Answers its `id`.
pub(super) fn scan(
    resource_type: &str,
    values: Raw,
    sensitive: Raw,
    secrets: &mut Secrets,
) -> Result<Option<Text>, Error> {
    let Some(values) = values else { return Ok(None) };
    let mut id = None;
    let scanner = Scanner {
        secrecy: Secrecy::of_resource(resource_type),
        marks: &marks(sensitive)?,
        secrets,
        id: Some(&mut id),
    };
    scanner
        .deserialize(&mut serde_json::Deserializer::from_str(values.get()))
        .map_err(|error| unreadable(&error))?;
    Ok(id)
}

struct Scanner<'a> {
    secrecy: Secrecy,
    marks: &'a Value,
    secrets: &'a mut Secrets,
    /// Set at the top level only.
    id: Option<&'a mut Option<Text>>,
}

impl<'de> DeserializeSeed<'de> for Scanner<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<(), D::Error> {
        if matches!(self.marks, Value::Bool(true)) {
            self.secrecy = Secrecy::Marked;
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Scanner<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.secrets.collect_string(self.secrecy, text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for index in 0.. {
            let item = Scanner {
                secrecy: self.secrecy,
                marks: self.marks.item(index),
                secrets: self.secrets,
                id: None,
            };
            if items.next_element_seed(item)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<Key>()? {
            let key = key.0.as_ref();
            match &mut self.id {
                Some(id) if key == "id" => {
                    **id = entries.next_value::<Value>()?.as_str().map(Text::from)
                }
                _ => entries.next_value_seed(Scanner {
                    secrecy: self.secrets.open_keys.under(self.secrecy, key),
                    marks: self.marks.get(key),
                    secrets: self.secrets,
                    id: None,
                })?,
            }
        }
        Ok(())
    }
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);

/// Variables and constants carry no mark; whether one is sensitive stands in its declaration.
pub(super) fn collect_from_configuration(
    configuration: &Value,
    variables: &Value,
    secrets: &mut Secrets,
) {
    for (_, provider) in configuration.get("provider_config").entries() {
        collect_constants(Secrecy::Open, provider.get("expressions"), secrets);
    }
    collect_from_module(configuration.get("root_module"), variables, "value", secrets);
}

fn collect_from_module(module: &Value, arguments: &Value, value_key: &str, secrets: &mut Secrets) {
    let declarations = module.get("variables");
    let secrecy = |name: &str| match declarations.get(name).get("sensitive") {
        Value::Bool(true) => Secrecy::Marked,
        _ => Secrecy::Open.under(name),
    };
    for (name, argument) in arguments.entries() {
        secrets.collect_value(secrecy(name), argument.get(value_key));
    }
    for (name, declaration) in declarations.entries() {
        secrets.collect_value(secrecy(name), declaration.get("default"));
    }
    for resource in module.get("resources").items() {
        let secrecy = Secrecy::of_resource(resource.get("type").as_str().unwrap_or_default());
        collect_constants(secrecy, resource.get("expressions"), secrets);
    }
    for (_, call) in module.get("module_calls").entries() {
        collect_from_module(call.get("module"), call.get("expressions"), "constant_value", secrets);
    }
}

fn collect_constants(secrecy: Secrecy, expressions: &Value, secrets: &mut Secrets) {
    for block in expressions.items() {
        collect_constants(secrecy, block, secrets);
    }
    for (key, expression) in expressions.entries() {
        match key.as_str() {
            "constant_value" => secrets.collect_value(secrecy, expression),
            "references" => {}
            _ => collect_constants(secrecy.under(key), expression, secrets),
        }
    }
}
