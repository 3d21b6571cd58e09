//! Secrets in the parts of a plan that no report shows. A changed resource may hold an unmarked
//! copy of one.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::change::{marks, unreadable};
use super::wire::Raw;
use crate::Error;
use crate::model::{Text, Value};
use crate::secrets::{LABELS, Secrecy, Secrets, is_secret_name};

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
        outer: Secrecy::of_resource(resource_type),
        key: None,
        marks: &marks(sensitive)?,
        secrets,
        id: Some(&mut id),
        is_labelled: None,
    };
    scanner
        .deserialize(&mut serde_json::Deserializer::from_str(values.0))
        .map_err(|error| unreadable(&error))?;
    Ok(id)
}

struct Scanner<'a> {
    outer: Secrecy,
    /// Judged only when a string turns up under it, since most values are empty or numbers.
    key: Option<&'a str>,
    marks: &'a Value,
    secrets: &'a mut Secrets,
    /// Set at the top level only.
    id: Option<&'a mut Option<Text>>,
    /// Set for the `name` of `{ name = "DB_PASSWORD", value = … }`.
    is_labelled: Option<&'a mut bool>,
}

impl Scanner<'_> {
    fn secrecy(&self) -> Secrecy {
        self.key.map_or(self.outer, |key| self.outer.under(key))
    }
}

impl<'de> DeserializeSeed<'de> for Scanner<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<(), D::Error> {
        if matches!(self.marks, Value::Bool(true)) {
            self.outer = Secrecy::Marked;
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
        if !text.is_empty() {
            self.secrets.collect_string(self.secrecy(), text);
        }
        if let Some(is_labelled) = self.is_labelled {
            *is_labelled |= is_secret_name(text);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for index in 0.. {
            let item = Scanner {
                outer: self.outer,
                key: self.key,
                marks: self.marks.item(index),
                secrets: self.secrets,
                id: None,
                is_labelled: None,
            };
            if items.next_element_seed(item)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let mut secrecy = None;
        // Terraform sorts keys, so a label comes before its `value`.
        let mut is_labelled = false;
        while let Some(key) = entries.next_key::<Key>()? {
            let key = key.0.as_ref();
            let outer = secrecy.get_or_insert_with(|| self.secrecy()).labelled(key, || is_labelled);
            match &mut self.id {
                Some(id) if key == "id" => {
                    **id = entries.next_value::<Value>()?.as_str().map(Text::from)
                }
                _ => entries.next_value_seed(Scanner {
                    outer,
                    key: Some(key),
                    marks: self.marks.get(key),
                    secrets: self.secrets,
                    id: None,
                    is_labelled: LABELS.contains(&key).then_some(&mut is_labelled),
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
