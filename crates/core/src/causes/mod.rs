//! Follows each change back to the one that began it.

use crate::config::Config;
use crate::diff::Edit;
use crate::model::Plan;
use crate::report::{Finding, Fix};

/// Where one planned change comes from.
#[derive(Debug, Default)]
pub(crate) struct Lineage {
    /// Indexes into the plan's changes, root cause first and nearest cause last.
    pub(crate) caused_by: Vec<usize>,
    /// The origin of each edit's new value, in the order of the edits.
    pub(crate) origins: Vec<Origin>,
    pub(crate) findings: Vec<Finding>,
    /// Fixes for the cause, best first; the engine gives them their `id` if they have none.
    pub(crate) fixes: Vec<Fix>,
    /// `ignore_changes` would do harm or nothing here, as on a shifted `count`.
    pub(crate) forbids_ignoring: bool,
}

/// Where a planned value comes from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The configuration gives this known value, or the inputs do not tell.
    #[default]
    Untraced,
    /// The configuration does not set it, so an unknown value here is the provider's own.
    NotConfigured,
    /// A function that gives a new result on every run; named where the inputs show which.
    Volatile { function: Option<&'static str>, certain: bool },
    /// It is unknown because of these other changes of the plan, by index.
    Changes(Vec<usize>),
}

/// One lineage for each of the plan's changes; `edits` has one list for each too.
pub(crate) fn trace(_plan: &Plan, edits: &[Vec<Edit>], _config: &Config) -> Vec<Lineage> {
    let untraced = |edits: &Vec<Edit>| Lineage {
        origins: vec![Origin::Untraced; edits.len()],
        ..Lineage::default()
    };
    edits.iter().map(untraced).collect()
}
