//! The differences between two values, by attribute path.

use crate::model::{Path, Value};

/// One difference. Its values are a leaf, or a whole item that is added or removed.
#[derive(Debug, Clone)]
pub(crate) struct Edit<'a> {
    /// An index is the planned one, or the old one for an item that is removed.
    pub(crate) path: Path,
    pub(crate) kind: EditKind,
    pub(crate) before: &'a Value,
    pub(crate) after: &'a Value,
    /// It is at or under a value that Terraform marks sensitive.
    pub(crate) sensitive: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EditKind {
    Added,
    Removed,
    Changed,
    /// A list has the same items in another order.
    Reordered,
    /// Only the sensitive mark differs.
    Sensitivity,
}
