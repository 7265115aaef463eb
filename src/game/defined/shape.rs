//! Rules whose moves, taken all together, have a shape with a solver of its own.
//!
//! Such rules get that shape's solver and its theorem on periods, so the shape is proved for every position.

use std::collections::BTreeSet;

use crate::base::limits;
use crate::expr::native::flat::{FlatMove, Unrolling, flatten};
use crate::expr::native::shapes::lowering::{by_any_amounts, by_one_token};
use crate::expr::native::shapes::taking::{Leaves, takes};
use crate::expr::native::shapes::whole_ray::{WholeRay, whole_rays};
use crate::expr::ruleset::{ANY_SIZE, Board, Ruleset};
use crate::game::code::{CLEARS, Code, SHRINKS, SPLITS};
use crate::game::shape::{Nimab, Structure};

/// Every move is examined by itself, so even long loops are written out.
const UNROLLING: Unrolling = Unrolling { items: 4096, moves: 4096 };
/// Each move that lowers piles by any amounts takes many cases to examine.
const MOST_LOWERINGS: usize = 256;

/// The shape of the whole game, or [`Structure::General`].
pub fn structure(rules: &Ruleset) -> Structure {
    let moves = || flatten(rules, UNROLLING).filter(|moves| !moves.is_empty());
    let structure = match &rules.board {
        Board::Heap => moves().and_then(|moves| of_one_heap(&moves)),
        Board::Piles { bounds, sorted, .. } if bounds.len() > 1 && bounds.iter().all(|sizes| *sizes == ANY_SIZE) => {
            let of_piles = if *sorted { of_sorted_piles } else { of_a_circle };
            let of_rays = |moves: &[FlatMove]| (bounds.len() == 2).then(|| of_rays(moves, *sorted)).flatten();
            moves().and_then(|moves| of_piles(&moves, bounds.len()).or_else(|| of_rays(&moves)))
        }
        Board::Piles { .. } | Board::Partition | Board::Word | Board::Graph { .. } => None,
    };
    structure.unwrap_or(Structure::General)
}

fn of_one_heap(moves: &[FlatMove]) -> Option<Structure> {
    let takes = takes(moves)?;
    let largest = *takes.keys().next_back()?;
    if takes.values().all(|leaves| *leaves == Leaves { nothing: true, one_heap: true, ..Leaves::default() }) {
        return Some(Structure::Subtraction(takes.into_keys().collect()));
    }
    limits::OCTAL_DIGITS.check(largest).ok()?;
    let unequal = takes.values().any(|leaves| leaves.unequal_heaps && !leaves.equal_heaps);
    let mut digits = vec![0; largest as usize + 1];
    for (&amount, leaves) in &takes {
        (leaves.equal_heaps == (leaves.unequal_heaps && !unequal)).then_some(())?;
        let bits = [(leaves.nothing, CLEARS), (leaves.one_heap, SHRINKS), (leaves.unequal_heaps, SPLITS)];
        digits[amount as usize] = bits.iter().filter(|(is_set, _)| *is_set).map(|(_, bit)| bit).sum();
    }
    Some(Structure::Octal(Code { digits, unequal }))
}

/// The sets of piles that can be lowered by any amounts, if there is no other move.
fn lowered_sets(moves: &[FlatMove], piles: usize) -> Option<BTreeSet<u64>> {
    (moves.len() <= MOST_LOWERINGS).then_some(())?;
    let sets: Vec<Vec<u64>> = moves.iter().map(|step| by_any_amounts(step, piles)).collect::<Option<_>>()?;
    Some(sets.concat().into_iter().collect())
}

/// The least and greatest size of the sets, if they are all the sets of those sizes and the sizes between.
fn sizes(sets: &BTreeSet<u64>, piles: usize) -> Option<(usize, usize)> {
    let sizes = || sets.iter().map(|set| set.count_ones() as usize);
    let (least, most) = (sizes().min()?, sizes().max()?);
    (sets.len() == (least..=most).map(|size| num_integer::binomial(piles, size)).sum::<usize>())
        .then_some((least, most))
}

fn of_sorted_piles(moves: &[FlatMove], piles: usize) -> Option<Structure> {
    if let Some(sets) = moves.iter().map(|step| by_one_token(step, piles)).collect() {
        return sizes(&sets, piles).map(|(least, most)| Structure::Tokens(least..=most));
    }
    let (least, most) = sizes(&lowered_sets(moves, piles)?, piles)?;
    Some(if least == 1 { Structure::AnyPiles(most) } else { Structure::SeveralPiles(least..=most) })
}

fn of_rays(moves: &[FlatMove], sorted: bool) -> Option<Structure> {
    (moves.len() <= MOST_LOWERINGS).then_some(())?;
    let rays = BTreeSet::from_iter(moves.iter().map(whole_rays).collect::<Option<Vec<_>>>()?.concat());
    // Sorting an option swaps its piles, which changes nothing only if the rules treat both alike.
    (!sorted || rays.iter().all(|ray| rays.contains(&ray.mirrored()))).then_some(())?;
    let rays = Vec::from_iter(rays);
    Some(as_nimab(&rays).map_or(Structure::Rays(rays), Structure::Nimab))
}

/// The game NIM(a,b) that has just these moves, if there is one.
fn as_nimab(rays: &[WholeRay]) -> Option<Nimab> {
    rays.iter().all(|ray| ray.step.iter().all(|&amount| amount <= 1)).then_some(())?;
    let along = |step: [u64; 2]| rays.iter().filter(move |ray| ray.step == step).map(|ray| ray.first);
    let (gap, take) = (along([1, 1]).map(|[i, j]| i.abs_diff(j)).max()?, along([1, 0]).map(|[_, j]| j).max()?);
    let game = Nimab { a: gap + 1, b: take + 1 };
    let own = game.rays()?;
    // At twice the farthest start no two lines meet any more, so what agrees up to there agrees for ever.
    let side = 2 * rays.iter().chain(&own).flat_map(|ray| ray.first).max()? + 2;
    let allows = |rays: &[WholeRay], amounts| rays.iter().any(|ray| ray.takes(amounts));
    (0..=side).all(|i| (0..=side).all(|j| allows(rays, [i, j]) == allows(&own, [i, j]))).then_some(game)
}

fn of_a_circle(moves: &[FlatMove], piles: usize) -> Option<Structure> {
    let sets = lowered_sets(moves, piles)?;
    let length = sets.iter().map(|set| set.count_ones() as usize).max()?;
    // One arc has this many sets in it, so there are not more to list than were found.
    (1 << length <= sets.len() + 1).then_some(())?;
    let turned = |set: u64, turn: usize| (set << turn | set >> (piles - turn)) & ((1 << piles) - 1);
    let within_arcs = (1..1 << length).flat_map(|set| (0..piles).map(move |turn| turned(set, turn)));
    (sets == within_arcs.collect()).then_some(Structure::Arcs(length))
}
