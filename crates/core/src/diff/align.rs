//! Decides which old item of a list became which new one.

use std::collections::{HashMap, HashSet};

use super::sequence::{hunks, is_permutation};
use crate::model::Value;

/// An old and a new index; one is missing for an item that is added or removed.
pub(super) type Pair = (Option<usize>, Option<usize>);

pub(super) struct Alignment {
    pub(super) pairs: Vec<Pair>,
    /// Items that stay have changed their order.
    pub(super) reordered: bool,
}

/// What identifies an item, most telling first. The platform's id comes before the bus address
/// because providers act on the id: that is the disk which grows or goes.
const IDENTITIES: &[&[&str]] = &[
    &["uuid"],
    &["ext_id"],
    &["device_properties.disk_address.adapter_type", "device_properties.disk_address.device_index"],
    &["disk_address.bus_type", "disk_address.index"],
    &["device_name"],
    &["name"],
    &["Sid"],
    &["label"],
    &["interface"],
    &["key"],
    &["path"],
    &["id"],
];

pub(super) fn align(old: &[Value], new: &[Value]) -> Alignment {
    if let ([_], [_]) = (old, new) {
        return Alignment { pairs: vec![(Some(0), Some(0))], reordered: false };
    }
    // A text plan prints a changed block against the one at its position, and hides what they share.
    let is_by_position = old
        .iter()
        .zip(new)
        .any(|(old, new)| old.get("ext_id") != new.get("ext_id") && old.any(&Value::is_partial));
    IDENTITIES
        .iter()
        .filter(|_| !is_by_position)
        .find_map(|keys| by_identity(old, new, keys))
        .unwrap_or_else(|| by_content(old, new))
}

fn identity<'a>(item: &'a Value, keys: &[&str]) -> Option<Vec<&'a str>> {
    keys.iter().map(|key| item.dig(key).scalar().filter(|part| !part.is_empty())).collect()
}

/// Nothing, unless these keys tell the items apart and find at least one old item again.
fn by_identity(old: &[Value], new: &[Value], keys: &[&str]) -> Option<Alignment> {
    let mut unclaimed = HashMap::new();
    for (index, item) in old.iter().enumerate() {
        if unclaimed.insert(identity(item, keys)?, index).is_some() {
            return None;
        }
    }
    let mut seen = HashSet::new();
    if !new.iter().filter_map(|item| identity(item, keys)).all(|identity| seen.insert(identity)) {
        return None;
    }
    let sources: Vec<_> = new.iter().map(|item| unclaimed.remove(&identity(item, keys)?)).collect();
    if unclaimed.len() == old.len() {
        return None;
    }
    let reordered = !sources.iter().flatten().is_sorted();
    let mut pairs: Vec<Pair> =
        sources.into_iter().enumerate().map(|(to, from)| (from, Some(to))).collect();
    pairs.extend(unclaimed.into_values().map(|from| (Some(from), None)));
    pairs.sort_unstable_by_key(|&(from, to)| (to.or(from), to));
    Some(Alignment { pairs, reordered })
}

/// Equal items anchor the alignment; the items between anchors pair up by position.
fn by_content(old: &[Value], new: &[Value]) -> Alignment {
    if is_permutation(old, new) {
        return Alignment { pairs: Vec::new(), reordered: old != new };
    }
    let mut pairs = Vec::new();
    for [mut from, mut to] in hunks(old, new) {
        pairs.extend(std::iter::from_fn(|| {
            Some((from.next(), to.next())).filter(|pair| pair != &(None, None))
        }));
    }
    Alignment { pairs, reordered: false }
}
