//! What we know of each provider. A provider is one folder and one line in [`ALL`].

mod builtin;
pub(crate) mod nutanix;

use crate::tables::{Provider, Table};

pub(crate) static ALL: &[&Provider] = &[&builtin::PROVIDER, &nutanix::PROVIDER];

/// The table for a resource type, with its provider.
pub(crate) fn find(resource_type: &str) -> Option<(&'static Provider, &'static Table)> {
    ALL.iter().find_map(|&provider| {
        Some((provider, *provider.tables.iter().find(|table| table.covers(resource_type))?))
    })
}
