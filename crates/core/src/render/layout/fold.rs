//! Folds like instances together, and a cascade under its root.

use std::collections::BTreeMap;

use crate::report::{Harm, Impact, Resource};

/// Resources that are told as one.
pub(super) struct Fold<'a> {
    /// Never empty; the first speaks for the rest.
    pub(super) members: Vec<&'a Resource>,
    pub(super) nested: bool,
    /// What follows from these and is worse than they are, and so is told before them.
    pub(super) leads_to: Vec<&'a Resource>,
}

/// The engine's group, and all that a heading says of its members, so that a fold hides none of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness<'a> {
    group: u32,
    parent: Option<usize>,
    fate: (Impact, Harm),
    flags: [bool; 8],
    disks_lost: &'a [String],
}

impl<'a> Likeness<'a> {
    fn of(resource: &'a Resource, parent: Option<usize>) -> Self {
        let &Resource { spurious, ignored, fails, left_off, starts, exempt, imported, .. } =
            resource;
        let deposed = resource.deposed.is_some();
        Self {
            group: resource.group,
            parent,
            fate: (resource.impact, resource.harm),
            flags: [spurious, ignored, fails, left_off, starts, exempt, imported, deposed],
            disks_lost: &resource.disks_lost,
        }
    }
}

/// One fold while they are being gathered.
struct Gathered<'a> {
    fold: Fold<'a>,
    /// Where its first member is in the report.
    position: usize,
    parent: Option<usize>,
}

#[derive(Default)]
struct Gathering<'a> {
    folds: Vec<Gathered<'a>>,
    by_likeness: BTreeMap<Likeness<'a>, usize>,
}

impl<'a> Gathering<'a> {
    /// Returns the index of the fold that it joins.
    fn add(&mut self, resource: &'a Resource, position: usize, parent: Option<usize>) -> usize {
        let index = *self.by_likeness.entry(Likeness::of(resource, parent)).or_insert_with(|| {
            let fold = Fold { members: Vec::new(), nested: parent.is_some(), leads_to: Vec::new() };
            self.folds.push(Gathered { fold, position, parent });
            self.folds.len() - 1
        });
        self.folds[index].fold.members.push(resource);
        index
    }
}

/// Keeps the report's order. A change goes under its root cause unless it is the more harmful of
/// the two: a destroyed VM must not sit below the data source that dooms it.
pub(super) fn folds(resources: &[Resource]) -> Vec<Fold<'_>> {
    let mut gathering = Gathering::default();
    let mut roots = BTreeMap::new();
    for (position, root) in resources.iter().enumerate() {
        if root.caused_by.is_empty() {
            let index = gathering.add(root, position, None);
            roots.entry((&root.stack, &root.address)).or_insert((index, root.harm));
        }
    }
    for (position, follower) in resources.iter().enumerate() {
        let Some(cause) = follower.caused_by.first() else { continue };
        let mut parent = None;
        match roots.get(&(&follower.stack, cause)) {
            Some(&(index, harm)) if follower.harm <= harm => parent = Some(index),
            Some(&(index, _)) => gathering.folds[index].fold.leads_to.push(follower),
            None => {}
        }
        gathering.add(follower, position, parent);
    }

    let positions: Vec<_> = gathering.folds.iter().map(|fold| fold.position).collect();
    let in_order: BTreeMap<_, _> = (gathering.folds.into_iter())
        .map(|Gathered { fold, position, parent }| {
            let family = parent.map_or(position, |parent| positions[parent]);
            ((family, fold.nested, position), fold)
        })
        .collect();
    in_order.into_values().collect()
}
