//! Writes `moved` blocks for objects whose address has changed.

use std::collections::HashMap;

use super::pairing::{Pair, pairs};
use super::scope::Scopes;
use super::{Lineage, changed_instance_key, renamed_without_moved, shared};
use crate::config::Config;
use crate::model::{Address, Plan, Reason};
use crate::report::{Certainty, Fix, FixKind};

/// Up to this many objects of one block each carry the fix for all of them. Beyond it only the first
/// does, or the report would grow with the square of their number.
pub(super) const MOST_SHARED: usize = 24;

pub(super) fn moved_block(from: &str, to: &str) -> String {
    format!("moved {{\n  from = {from}\n  to   = {to}\n}}")
}

/// One object's share of a fix, saying where all of it is.
pub(super) fn part_of_fix(first: &Address, hcl: &str) -> String {
    format!(
        "# The fix for `{}` covers every instance.\n{hcl}",
        first.text.replace(['\r', '\n'], " ")
    )
}

pub(super) fn check(plan: &Plan, config: &Config, lineages: &mut [Lineage]) {
    let mut by_blocks: HashMap<_, Vec<Pair>> = HashMap::new();
    for pair in pairs(plan) {
        let (old, new) = addresses(plan, pair);
        by_blocks
            .entry((&old.module, old.block(), &new.module, new.block()))
            .or_default()
            .push(pair);
    }
    if by_blocks.is_empty() {
        return;
    }
    let mut scopes = Scopes::new(plan, config);
    for group in by_blocks.values() {
        let mut blocks: Vec<_> = group.iter().map(|&pair| block_for(&mut scopes, pair)).collect();
        let own_blocks = blocks.clone();
        blocks.dedup();
        let all = blocks.join("\n\n");
        for (at, (&pair, own)) in group.iter().zip(own_blocks).enumerate() {
            let (old, new) = addresses(plan, pair);
            let certainty = if pair.is_exact { Certainty::Likely } else { Certainty::Possible };
            let finding = if old.block() == new.block() {
                changed_instance_key::explain(old, new, certainty)
            } else {
                renamed_without_moved::explain(old, new, certainty)
            };
            let is_whole = at == 0 || blocks.len() <= MOST_SHARED;
            let hcl =
                if is_whole { all.clone() } else { part_of_fix(addresses(plan, group[0]).0, &own) };
            let fix = shared(plan, new, fix(hcl));
            for index in [pair.destroyed, pair.created] {
                lineages[index].findings.push(finding.clone());
                lineages[index].fixes.push(fix.clone());
            }
        }
    }
}

fn addresses(plan: &Plan, pair: Pair) -> (&Address, &Address) {
    (&plan.changes[pair.destroyed].address, &plan.changes[pair.created].address)
}

/// Written for the innermost module that holds both addresses.
fn block_for(scopes: &mut Scopes, pair: Pair) -> String {
    let (old, new) = addresses(scopes.plan, pair);
    let is_shared = |depth: &usize| old.split_at_depth(*depth).0 == new.split_at_depth(*depth).0;
    let depth = (1..=old.calls.len().min(new.calls.len())).take_while(is_shared).count();
    let (from, to) = (old.split_at_depth(depth).1, new.split_at_depth(depth).1);
    if let (Some(call), Some(_)) = (old.calls.get(depth), new.calls.get(depth)) {
        let caller = scopes.at(&old.calls[..depth]);
        let is_gone = scopes.plan.changes[pair.destroyed].reason == Some(Reason::NoModule)
            || scopes.get(caller).lacks(&format!("module.{call}"));
        let inside = old.split_at_depth(depth + 1).1;
        if is_gone && inside == new.split_at_depth(depth + 1).1 {
            let call_in = |address: &str| {
                address[..address.len().saturating_sub(inside.len() + 1)].to_owned()
            };
            return moved_block(&call_in(from), &call_in(to));
        }
    }
    moved_block(from, to)
}

fn fix(hcl: String) -> Fix {
    Fix {
        kind: FixKind::Moved,
        title: "Tell Terraform that it is the same object, with a `moved` block.".to_owned(),
        hcl,
        hides: "Nothing is hidden: the object is kept, and any difference in its arguments is planned as usual. It needs Terraform 1.1 or later; before that, use `terraform state mv`.".to_owned(),
        ..Fix::default()
    }
}
