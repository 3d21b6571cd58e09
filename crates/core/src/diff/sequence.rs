//! The difference between two sequences: the lines of a text, or the items of a list.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

/// How many items are compared at a time, so that their hash table stays in the processor's cache.
const WINDOW: usize = 16_384;

/// The old items that give way, and the new ones that take their place.
type Hunk = [Range<usize>; 2];

pub(super) fn hunks<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<Hunk> {
    let (mut all, mut starts, mut window) = (Vec::new(), [0, 0], WINDOW);
    loop {
        let ends = [old.len().min(starts[0] + window), new.len().min(starts[1] + window)];
        let mut found = hunks_within(old, new, [starts[0]..ends[0], starts[1]..ends[1]]);
        if ends == [old.len(), new.len()] {
            all.extend(found);
            return all;
        }
        // A hunk at the window's edge may be only where the window cuts them.
        let unsure = found.pop_if(|[removed, _]| removed.end == ends[0]);
        let settled = unsure.map_or(ends, |hunk| hunk.map(|range| range.start));
        let changed: usize = found.iter().map(|[removed, _]| removed.len()).sum();
        if settled[0] - starts[0] - changed < window / 2 {
            // With so little in common, a long run of items may have come or gone.
            window *= 2;
        } else {
            all.extend(found);
            starts = settled;
        }
    }
}

fn hunks_within<T: Eq + Hash>(old: &[T], new: &[T], [from, to]: Hunk) -> Vec<Hunk> {
    let input = interned(&old[from.clone()], &new[to.clone()]);
    let shift = |range: Range<u32>, by| by + range.start as usize..by + range.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| [shift(hunk.before, from.start), shift(hunk.after, to.start)]).collect()
}

pub(super) fn is_permutation<T: Eq + Hash>(old: &[T], new: &[T]) -> bool {
    old.len() == new.len() && {
        let mut input = interned(old, new);
        for tokens in [&mut input.before, &mut input.after] {
            tokens.sort_unstable_by_key(|token| token.0);
        }
        input.before == input.after
    }
}

fn interned<'a, T: Eq + Hash>(old: &'a [T], new: &'a [T]) -> InternedInput<&'a T> {
    let mut input =
        InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(old.len()) };
    input.update_before(old.iter());
    input.update_after(new.iter());
    input
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequence_longer_than_the_window_gives_the_hunks_of_one_comparison() {
        let all: Vec<_> = (0..WINDOW * 4).collect();
        let without = |gone: &dyn Fn(usize) -> bool| {
            (0..all.len()).filter(|&at| !gone(at)).collect::<Vec<_>>()
        };
        for some in [
            without(&|at| at % 100 == 7),
            without(&|at| (WINDOW - 3..WINDOW + 3).contains(&at)),
            without(&|at| (10..WINDOW * 2).contains(&at)),
            without(&|at| at > WINDOW),
            Vec::new(),
        ] {
            for (old, new) in [(&all, &some), (&some, &all)] {
                assert_eq!(hunks(old, new), hunks_within(old, new, [0..old.len(), 0..new.len()]));
            }
        }
    }
}
