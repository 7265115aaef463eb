//! Moves that take a fixed amount from a heap and leave nothing, one heap or two: those of octal and subtraction games.

use std::collections::BTreeMap;

use super::cases::LinearMove;
use super::linear::Linear;
use crate::expr::native::flat::FlatMove;

/// A move that clears a heap, as `0 if n=3` does, is looked for up to this heap.
const LARGEST_CLEARED: i64 = 64;

/// What may be left after taking some amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leaves {
    /// Nothing.
    pub nothing: bool,
    /// Any one heap.
    pub one_heap: bool,
    /// Any two equal heaps.
    pub equal_heaps: bool,
    /// Any two unequal heaps.
    pub unequal_heaps: bool,
}

/// What moves on one heap may leave, by the amount taken, if they are all of this shape.
///
/// A heap of 0 counts as nothing. So that it has no move itself, taking 0 may only leave two heaps.
pub fn takes(moves: &[FlatMove]) -> Option<BTreeMap<u64, Leaves>> {
    let mut takes: BTreeMap<u64, Leaves> = BTreeMap::new();
    for step in moves {
        for (amount, leaves) in takes_of(&LinearMove::new(step, 1)?)? {
            if leaves == Leaves::default() {
                continue;
            }
            (amount > 0 || !leaves.nothing && !leaves.one_heap).then_some(())?;
            let known = takes.entry(amount.try_into().ok()?).or_default();
            known.nothing |= leaves.nothing;
            known.one_heap |= leaves.one_heap;
            known.equal_heaps |= leaves.equal_heaps;
            known.unequal_heaps |= leaves.unequal_heaps;
        }
    }
    Some(takes)
}

fn takes_of(step: &LinearMove) -> Option<Vec<(i64, Leaves)>> {
    let left = step.option.iter().fold(Linear::default(), |sum, part| sum + part.clone());
    if step.loops.is_empty() && step.option.iter().all(|part| part.as_small_number() == Some(0)) {
        return clearings(step);
    }
    let amount = (Linear::from(0) - left).as_small_number()?;
    let [none, some, more] = [Linear::number(0), Linear::sum(1, &[0]), Linear::sum(2, &[0, 1])];
    let heap = |left: &Linear| left.clone().plus(amount);
    let leaves = match (step.option.len(), step.loops.len()) {
        (1, 0) => Leaves {
            nothing: step.allows(&[heap(&none)], &[])?,
            one_heap: step.allows(&[heap(&some)], &[])?,
            ..Leaves::default()
        },
        (2, 1) => {
            let in_order = |first: &Linear, second: &Linear| {
                step.allows(&[heap(&(first.clone() + second.clone()))], &[(0, first.clone())])
            };
            let allows = |first, second| match (in_order(first, second), in_order(second, first)) {
                (Some(true), _) | (_, Some(true)) => Some(true),
                (one, other) => one.and(other),
            };
            Leaves {
                nothing: allows(&none, &none)?,
                one_heap: allows(&none, &some)?,
                equal_heaps: allows(&some, &some)?,
                unequal_heaps: allows(&some, &more)?,
            }
        }
        _ => return None,
    };
    Some(vec![(amount, leaves)])
}

/// The heaps that a move to nothing is allowed from, if they are few.
fn clearings(step: &LinearMove) -> Option<Vec<(i64, Leaves)>> {
    (!step.allows(&[Linear::sum(LARGEST_CLEARED + 1, &[0])], &[])?).then_some(())?;
    let clears =
        |heap| Some((heap, Leaves { nothing: step.allows(&[Linear::number(heap)], &[])?, ..Leaves::default() }));
    (0..=LARGEST_CLEARED).map(clears).collect()
}
