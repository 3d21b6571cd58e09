//! A block's `ignore_changes`: the entries that it has, and where new ones go.

use std::ops::Range;

use hcl_edit::expr::{Expression, TraversalOperator};
use hcl_edit::structure::Block;

use super::Expr;
use super::read::Source;
use crate::model::{Path, Step};
use crate::report::Location;

#[derive(Debug)]
pub(super) struct Entry {
    /// As it is written.
    pub(super) text: String,
    pub(super) location: Location,
    pub(super) path: Path,
    /// The steps of `path` that are written `.key`.
    pub(super) dotted: Vec<usize>,
    pub(super) flaw: Option<Flaw>,
}

/// What keeps an entry from working, whatever the plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    /// A splat, or anything else that is not a static path.
    Invalid,
    /// `block.attribute`, where the block needs an index.
    NoIndex,
    /// `block["1"]`.
    QuotedIndex,
    /// `"map.key"`.
    QuotedPath,
    /// `map.key`.
    DottedKey,
}

/// Where new entries go.
#[derive(Debug)]
pub(super) enum Site {
    /// There is no `lifecycle` block.
    Resource,
    /// The span of a `lifecycle` block that has no `ignore_changes`.
    Lifecycle(Range<usize>),
    List {
        span: Range<usize>,
        last_entry: Option<Range<usize>>,
        trailing_comma: bool,
    },
    /// `ignore_changes` is `all`, or is not a list.
    Closed,
}

pub(super) fn read(block: &Block, body: &Expr, source: &Source) -> (Vec<Entry>, Site) {
    let Some(lifecycle) = block.body.get_blocks("lifecycle").next() else {
        return (Vec::new(), Site::Resource);
    };
    let Some(attribute) = lifecycle.body.get_attribute("ignore_changes") else {
        return (Vec::new(), Site::Lifecycle(source.span(lifecycle)));
    };
    let Expression::Array(list) = &attribute.value else {
        let is_all = attribute.value.as_variable().is_some_and(|name| name.as_str() == "all");
        let whole = Entry {
            path: Path::default(),
            flaw: (!is_all).then_some(Flaw::Invalid),
            ..entry(&attribute.value, body, source)
        };
        return (vec![whole], Site::Closed);
    };
    let site = Site::List {
        span: source.span(&attribute.value),
        last_entry: list.iter().last().map(|last| source.span(last)),
        trailing_comma: list.trailing_comma(),
    };
    (list.iter().map(|written| entry(written, body, source)).collect(), site)
}

pub(super) fn working_paths(entries: &[Entry]) -> Vec<Path> {
    let working = entries.iter().filter(|entry| entry.flaw.is_none() && !entry.depends_on_type());
    working.map(|entry| entry.path.clone()).collect()
}

impl Entry {
    /// Whether it works on only one of a map and an object. Only a last `["key"]` hides the key in both.
    pub(super) fn depends_on_type(&self) -> bool {
        let steps = self.path.steps();
        (1..steps.len()).any(|at| {
            matches!(steps[at - 1..=at], [Step::Key(_), Step::Key(_)])
                && (at + 1 < steps.len() || self.dotted.contains(&at))
        })
    }
}

fn entry(written: &Expression, body: &Expr, source: &Source) -> Entry {
    let mut entry = Entry {
        text: source.text(written).to_owned(),
        location: source.location(written),
        path: Path::default(),
        dotted: Vec::new(),
        flaw: None,
    };
    entry.flaw = read_path(written, &mut entry).err().or_else(|| misfit(&entry, body));
    entry
}

fn read_path(written: &Expression, entry: &mut Entry) -> Result<(), Flaw> {
    let (root, operators) = match written {
        Expression::Traversal(traversal) => (&traversal.expr, traversal.operators.as_slice()),
        other => (other, [].as_slice()),
    };
    let steps = &mut entry.path.0;
    match root {
        Expression::Variable(name) if name.as_str() != "all" => {
            steps.push(Step::Key(name.as_str().into()));
        }
        Expression::String(name) if name.as_str() == "*" => {}
        Expression::String(name) => {
            steps.extend(name.split('.').map(|key| Step::Key(key.into())));
            if steps.len() > 1 {
                return Err(Flaw::QuotedPath);
            }
        }
        _ => return Err(Flaw::Invalid),
    }
    let index = |number: Option<u64>| {
        number.and_then(|it| usize::try_from(it).ok()).map(Step::Index).ok_or(Flaw::Invalid)
    };
    for operator in operators {
        let step = match operator.value() {
            TraversalOperator::GetAttr(name) => {
                entry.dotted.push(steps.len());
                Step::Key(name.as_str().into())
            }
            TraversalOperator::LegacyIndex(number) => index(Some(**number))?,
            TraversalOperator::Index(Expression::String(key)) => Step::Key(key.as_str().into()),
            TraversalOperator::Index(Expression::Number(number)) => index(number.as_u64())?,
            _ => return Err(Flaw::Invalid),
        };
        steps.push(step);
    }
    Ok(())
}

/// Attributes that are maps in every provider that has them. Any other `{ ... }` may be an object,
/// on which `.key` works, so only a plan can show that the entry failed.
pub(crate) const MAPS: [&str; 6] =
    ["tags", "tags_all", "labels", "annotations", "triggers", "keepers"];

fn misfit(entry: &Entry, body: &Expr) -> Option<Flaw> {
    let [Step::Key(root), Step::Key(key), ..] = entry.path.steps() else { return None };
    match body.get(root) {
        Some(Expr::List(_)) if key.parse::<usize>().is_ok() => Some(Flaw::QuotedIndex),
        Some(Expr::List(blocks)) if blocks.len() > 1 => Some(Flaw::NoIndex),
        _ => {
            (entry.dotted.contains(&1) && MAPS.contains(&root.as_str())).then_some(Flaw::DottedKey)
        }
    }
}
