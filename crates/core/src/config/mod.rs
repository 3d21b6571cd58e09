//! Terraform configuration: where a resource is declared, and how to edit it there.

use crate::input::{ConfigText, VersionHint};
use crate::model::{Address, Path, Plan, Value};
use crate::report::{Finding, Fix, Location, Notice};
use crate::secrets::{Masker, Secrets};

/// Every `.tf` file that was given, parsed.
#[derive(Debug, Default)]
pub(crate) struct Config {}

/// One `resource` block.
#[derive(Debug)]
pub(crate) struct ResourceBlock {
    /// Its type and name; the module is not known from the file alone.
    pub(crate) address: Address,
    pub(crate) location: Location,
    /// Its arguments and nested blocks, shaped as in a plan. What is not a literal is `Unknown`.
    pub(crate) arguments: Value,
    /// The entries of its `ignore_changes` that work; `all` is the empty path.
    pub(crate) ignored: Vec<Path>,
}

impl Config {
    pub(crate) fn parse(
        _texts: &[ConfigText],
        _secrets: &mut Secrets,
        _notices: &mut Vec<Notice>,
    ) -> Self {
        Self {}
    }

    /// The constraints in `required_providers`.
    pub(crate) fn version_hints(&self) -> Vec<VersionHint> {
        Vec::new()
    }

    pub(crate) fn resource_blocks(&self) -> impl Iterator<Item = &ResourceBlock> {
        [].iter()
    }

    /// The block that declares an instance of `plan`.
    pub(crate) fn block_of(&self, _plan: &Plan, _address: &Address) -> Option<&ResourceBlock> {
        None
    }
}

/// Says which of the block's `ignore_changes` entries do nothing against `edits`, and why.
pub(crate) fn review_ignore_changes(
    _block: &ResourceBlock,
    _change: &crate::model::PlannedChange,
    _edits: &[crate::diff::Edit],
) -> Vec<Finding> {
    Vec::new()
}

/// Fills in where an `ignore_changes` or `moved` fix goes, and its patch.
pub(crate) fn place_fix(
    _config: &Config,
    _plan: &Plan,
    _address: &Address,
    _masker: &Masker,
    _fix: &mut Fix,
) {
}
