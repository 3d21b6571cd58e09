//! The JSON as Terraform writes it. Values stay as text until something needs them.

use std::borrow::Cow;

use crate::json::{Read, Reader};
use crate::model::Text;

pub(super) type Raw<'a> = Option<&'a str>;

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) format: Option<String>,
    pub(super) terraform_version: Option<String>,
    pub(super) timestamp: Option<String>,
    pub(super) errored: Option<bool>,
    pub(super) complete: Option<bool>,
    pub(super) resource_changes: Option<Vec<ResourceChange<'a>>>,
    pub(super) resource_drift: Vec<ResourceChange<'a>>,
    pub(super) output_changes: Vec<(String, Change<'a>)>,
    pub(super) prior_root: Module<'a>,
    pub(super) variables: Raw<'a>,
    pub(super) configuration: Raw<'a>,
    pub(super) relevant_attributes: Raw<'a>,
    pub(super) deferred_changes: Raw<'a>,
    pub(super) action_invocations: Raw<'a>,
    pub(super) checks: Raw<'a>,
    has_plan_parts: bool,
    /// Only in a state that `terraform show -json` prints.
    has_values: bool,
    /// Only in `terraform.tfstate`.
    has_lineage: bool,
}

/// Reads an object's fields. One that is null counts as missing.
fn fields<'a>(
    reader: &mut Reader<'a>,
    read: &mut dyn FnMut(&mut Reader<'a>, &str) -> Read,
) -> Read {
    reader.entries(&mut |reader, key| if reader.null() { Ok(()) } else { read(reader, key) })
}

/// Reads the one field called `name`.
fn field<'a>(
    reader: &mut Reader<'a>,
    name: &str,
    read: &mut dyn FnMut(&mut Reader<'a>) -> Read,
) -> Read {
    fields(reader, &mut |reader, key| if key == name { read(reader) } else { reader.skip() })
}

fn list<'a, T>(reader: &mut Reader<'a>, read: fn(&mut Reader<'a>) -> Read<T>) -> Read<Vec<T>> {
    let mut items = Vec::new();
    reader.items(&mut |reader| read(reader).map(|item| items.push(item)))?;
    Ok(items)
}

fn owned(reader: &mut Reader) -> Read<String> {
    reader.string().map(Cow::into_owned)
}

impl<'a> Plan<'a> {
    /// After a fault, `self` still holds what came before it.
    pub(super) fn read(&mut self, reader: &mut Reader<'a>) -> Read {
        fields(reader, &mut |reader, key| self.read_field(reader, key))
    }

    fn read_field(&mut self, reader: &mut Reader<'a>, key: &str) -> Read {
        self.has_plan_parts |= matches!(
            key,
            "planned_values" | "configuration" | "output_changes" | "resource_drift" | "errored"
        );
        self.has_values |= key == "values";
        self.has_lineage |= key == "lineage";
        match key {
            // The second is HCP Terraform's name for the first.
            "format_version" | "plan_format_version" => self.format = Some(owned(reader)?),
            "terraform_version" => self.terraform_version = Some(owned(reader)?),
            "timestamp" => self.timestamp = Some(owned(reader)?),
            "errored" => self.errored = Some(reader.bool()?),
            "complete" => self.complete = Some(reader.bool()?),
            "resource_changes" if self.resource_changes.is_some() => return Err(reader.fault()),
            "resource_changes" => self.resource_changes = Some(list(reader, ResourceChange::read)?),
            "resource_drift" => self.resource_drift = list(reader, ResourceChange::read)?,
            "output_changes" => fields(reader, &mut |reader, name| {
                Change::read(reader).map(|change| self.output_changes.push((name.into(), change)))
            })?,
            "prior_state" => field(reader, "values", &mut |reader| {
                field(reader, "root_module", &mut |reader| {
                    Module::read(reader).map(|root| self.prior_root = root)
                })
            })?,
            "variables" => self.variables = Some(reader.raw()?),
            "configuration" => self.configuration = Some(reader.raw()?),
            "relevant_attributes" => self.relevant_attributes = Some(reader.raw()?),
            "deferred_changes" => self.deferred_changes = Some(reader.raw()?),
            "action_invocations" => self.action_invocations = Some(reader.raw()?),
            "checks" => self.checks = Some(reader.raw()?),
            _ => reader.skip()?,
        }
        Ok(())
    }

    pub(super) fn is_plan(&self) -> bool {
        self.resource_changes.is_some() || (self.format.is_some() && self.has_plan_parts)
    }

    /// An empty state is printed as nothing but its `format_version`.
    pub(super) fn is_state(&self) -> bool {
        let is_shown_state = self
            .format
            .as_ref()
            .is_some_and(|format| self.has_values || format.starts_with(['0', '1']));
        !self.is_plan() && (is_shown_state || self.has_lineage)
    }
}

#[derive(Default)]
pub(super) struct ResourceChange<'a> {
    pub(super) address: Cow<'a, str>,
    pub(super) kind: Cow<'a, str>,
    pub(super) provider_name: Cow<'a, str>,
    pub(super) previous_address: Option<String>,
    pub(super) deposed: Option<String>,
    pub(super) action_reason: Option<String>,
    pub(super) change: Change<'a>,
}

impl<'a> ResourceChange<'a> {
    fn read(reader: &mut Reader<'a>) -> Read<Self> {
        let (mut entry, mut addresses, mut changes) = (Self::default(), 0, 0);
        fields(reader, &mut |reader, key| {
            match key {
                "address" => (entry.address, addresses) = (reader.string()?, addresses + 1),
                "change" => (entry.change, changes) = (Change::read(reader)?, changes + 1),
                "type" => entry.kind = reader.string()?,
                "provider_name" => entry.provider_name = reader.string()?,
                "previous_address" => entry.previous_address = Some(owned(reader)?),
                "deposed" => entry.deposed = Some(owned(reader)?),
                "action_reason" => entry.action_reason = Some(owned(reader)?),
                _ => reader.skip()?,
            }
            Ok(())
        })?;
        // With more, two entries have run together, and one would hide the other.
        if (addresses, changes) == (1, 1) { Ok(entry) } else { Err(reader.fault()) }
    }

    pub(super) fn moved_from(&self) -> Option<&String> {
        self.previous_address.as_ref().filter(|previous| **previous != self.address)
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.change.actions == ["no-op"]
            && self.moved_from().is_none()
            && self.change.importing.is_none()
    }
}

#[derive(Default)]
pub(super) struct Change<'a> {
    pub(super) actions: Vec<Text>,
    pub(super) before: Raw<'a>,
    pub(super) after: Raw<'a>,
    pub(super) after_unknown: Raw<'a>,
    pub(super) before_sensitive: Raw<'a>,
    pub(super) after_sensitive: Raw<'a>,
    pub(super) replace_paths: Raw<'a>,
    pub(super) importing: Raw<'a>,
}

impl<'a> Change<'a> {
    fn read(reader: &mut Reader<'a>) -> Read<Self> {
        let mut change = Self::default();
        fields(reader, &mut |reader, key| {
            let slot = match key {
                "actions" => {
                    return reader.items(&mut |reader| {
                        reader.string().map(|action| change.actions.push(Text::new(action)))
                    });
                }
                "before" => &mut change.before,
                "after" => &mut change.after,
                "after_unknown" => &mut change.after_unknown,
                "before_sensitive" => &mut change.before_sensitive,
                "after_sensitive" => &mut change.after_sensitive,
                "replace_paths" => &mut change.replace_paths,
                "importing" => &mut change.importing,
                _ => return reader.skip(),
            };
            slot.replace(reader.raw()?).map_or(Ok(()), |_| Err(reader.fault()))
        })?;
        Ok(change)
    }
}

#[derive(Default)]
pub(super) struct Module<'a> {
    pub(super) address: Cow<'a, str>,
    pub(super) resources: Vec<StateResource<'a>>,
    pub(super) child_modules: Vec<Module<'a>>,
}

impl<'a> Module<'a> {
    fn read(reader: &mut Reader<'a>) -> Read<Self> {
        let mut module = Self::default();
        fields(reader, &mut |reader, key| {
            match key {
                "address" => module.address = reader.string()?,
                "resources" => module.resources = list(reader, StateResource::read)?,
                "child_modules" => module.child_modules = list(reader, Self::read)?,
                _ => reader.skip()?,
            }
            Ok(())
        })?;
        Ok(module)
    }
}

#[derive(Default)]
pub(super) struct StateResource<'a> {
    pub(super) address: Cow<'a, str>,
    pub(super) mode: Cow<'a, str>,
    pub(super) kind: Cow<'a, str>,
    pub(super) index: Raw<'a>,
    pub(super) values: Raw<'a>,
    pub(super) sensitive_values: Raw<'a>,
    pub(super) depends_on: Option<Vec<String>>,
    pub(super) tainted: bool,
}

impl<'a> StateResource<'a> {
    fn read(reader: &mut Reader<'a>) -> Read<Self> {
        let mut resource = Self::default();
        fields(reader, &mut |reader, key| {
            match key {
                "address" => resource.address = reader.string()?,
                "mode" => resource.mode = reader.string()?,
                "type" => resource.kind = reader.string()?,
                "index" => resource.index = Some(reader.raw()?),
                "values" => resource.values = Some(reader.raw()?),
                "sensitive_values" => resource.sensitive_values = Some(reader.raw()?),
                "depends_on" => resource.depends_on = Some(list(reader, owned)?),
                "tainted" => resource.tainted = reader.bool()?,
                _ => reader.skip()?,
            }
            Ok(())
        })?;
        Ok(resource)
    }
}
