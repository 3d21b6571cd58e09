//! Chooses the `from` and `to` of each `moved` block: the shortest that no other move contradicts.

use std::collections::{HashMap, HashSet};

use super::moves::addresses;
use super::pairing::Pair;
use super::scope::Scopes;
use crate::model::{Address, Reason};
use crate::report::Action;

/// Deeper modules are not moved whole, so that one absurd address cannot cost its square.
const DEEPEST: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub(super) from: &'a str,
    pub(super) to: &'a str,
    pub(super) is_whole_module: bool,
}

/// An old and a new address.
type Ends<'a> = [&'a str; 2];

/// One route for each pair.
pub(super) fn find<'a>(scopes: &mut Scopes<'a>, pairs: &[Pair]) -> Vec<Route<'a>> {
    let plan = scopes.plan;
    let wholes = module_moves(scopes, pairs);
    let route = |at: usize, depth: usize| {
        let (old, new) = addresses(plan, pairs[at]);
        let [from, to] = wholes[at].unwrap_or([&old.text, &new.text]);
        let caller = old.text.len() - old.split_at_depth(depth).1.len();
        let inside = |end: &'a str| end.get(caller..).unwrap_or(end);
        Route { from: inside(from), to: inside(to), is_whole_module: wholes[at].is_some() }
    };
    let short: Vec<_> =
        (0..pairs.len()).map(|at| route(at, shared_depth(addresses(plan, pairs[at])))).collect();
    // A block inside a module covers all its callers, which may each need another.
    let starts = agreed(short.iter().map(|it| (it.from, Some([it.from, it.to]))));
    let ends = agreed(short.iter().map(|it| (it.to, Some([it.from, it.to]))));
    // The instances of a block share one fix, which goes in one place.
    let block = |at: usize| addresses(plan, pairs[at]).1.local_block();
    let is_contested = |&at: &usize| starts[short[at].from].and(ends[short[at].to]).is_none();
    let contested: HashSet<_> = (0..pairs.len()).filter(is_contested).map(block).collect();
    let chosen = |at| if contested.contains(&block(at)) { route(at, 0) } else { short[at] };
    (0..pairs.len()).map(chosen).collect()
}

/// For each pair, the module instances whose move would take it along. Terraform refuses to split
/// or merge modules that way, and skips a move into one that holds objects.
fn module_moves<'a>(scopes: &mut Scopes<'a>, pairs: &[Pair]) -> Vec<Option<Ends<'a>>> {
    let plan = scopes.plan;
    let wishes: Vec<_> = pairs.iter().map(|&pair| module_move(scopes, pair)).collect();
    let agreed = agreed(pairs.iter().zip(&wishes).flat_map(|(&pair, &wish)| {
        let (old, new) = addresses(plan, pair);
        modules(old).chain(modules(new)).map(move |module| (module, wish))
    }));
    let untouched: Vec<_> = plan.untouched_modules.iter().map(|it| Address::parse(it)).collect();
    let existing =
        plan.changes.iter().filter(|it| !matches!(it.action, Action::Create | Action::Read));
    let occupied: HashSet<_> =
        existing.map(|it| &it.address).chain(&untouched).flat_map(modules).collect();
    let works = |ends: &Ends| {
        !occupied.contains(ends[1]) && ends.iter().all(|end| agreed.get(end) == Some(&Some(*ends)))
    };
    wishes.into_iter().map(|wish| wish.filter(works)).collect()
}

/// The two module instances, if the object keeps its address inside them and the old one is gone.
fn module_move<'a>(scopes: &mut Scopes<'a>, pair: Pair) -> Option<Ends<'a>> {
    let (old, new) = addresses(scopes.plan, pair);
    let depth = shared_depth((old, new));
    let (call, _) = old.calls.get(depth).zip(new.calls.get(depth))?;
    let caller = scopes.at(&old.calls[..depth]);
    let is_gone = scopes.plan.changes[pair.destroyed].reason == Some(Reason::NoModule)
        || scopes.get(caller).lacks(&format!("module.{call}"));
    let [(from, inside), (to, new_inside)] = [old, new].map(|it| it.split_at_depth(depth + 1));
    (is_gone && inside == new_inside).then_some([from, to])
}

/// How many module calls lead to the innermost module instance that holds both.
fn shared_depth((old, new): (&Address, &Address)) -> usize {
    let is_shared = |depth: &usize| old.split_at_depth(*depth).0 == new.split_at_depth(*depth).0;
    (1..=old.calls.len().min(new.calls.len())).take_while(is_shared).count()
}

/// Each module instance round an address.
fn modules(address: &Address) -> impl Iterator<Item = &str> {
    (1..=address.calls.len().min(DEEPEST)).map(|depth| address.split_at_depth(depth).0)
}

/// For each place, the move that all claims on it name; none where they differ.
fn agreed<'a>(
    claims: impl Iterator<Item = (&'a str, Option<Ends<'a>>)>,
) -> HashMap<&'a str, Option<Ends<'a>>> {
    let mut all = HashMap::new();
    for (place, claim) in claims {
        let known = all.entry(place).or_insert(claim);
        *known = known.filter(|&known| Some(known) == claim);
    }
    all
}
