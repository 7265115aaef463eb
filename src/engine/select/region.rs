//! The region of tuples that a selection's conditions on fields leave to walk.

use super::selection::Selection;
use crate::space::Space;
use crate::space::field::Field;
use crate::space::walk::Region;

fn pile_field(space: &Space, pile: usize) -> Field {
    if *space == Space::Heap { Field::Heap } else { Field::Pile(pile) }
}

/// The least and greatest size of each pile, where `u64::MAX` is no bound.
fn pile_bounds(space: &Space, selection: &Selection) -> (Vec<u64>, Vec<u64>) {
    let ranges: Vec<_> = (0..space.dimension(0)).map(|pile| selection.range(pile_field(space, pile))).collect();
    let low: Vec<u64> = ranges.iter().map(|range| range.low).collect();
    let least_total = low.iter().fold(0, |sum: u64, &pile| sum.saturating_add(pile));
    let high = ranges.iter().enumerate().map(|(pile, range)| {
        let by_total = selection.upper(Field::Total).map(|total| total.saturating_sub(least_total - range.low));
        let by_weight =
            selection.upper(Field::Weight).zip(space.weights(0)).map(|(weight, weights)| weight / weights[pile]);
        [selection.upper(pile_field(space, pile)), selection.upper(Field::Max), by_total, by_weight]
            .into_iter()
            .flatten()
            .min()
            .map_or(u64::MAX, |high| high.min(u64::MAX - 1))
    });
    (low, high.collect())
}

/// The highest level that can have rows, if the conditions leave finitely many.
pub fn top_level(space: &Space, selection: &Selection) -> Option<u64> {
    if let Space::Fibonacci { .. } = space {
        return selection.upper(Field::Total);
    }
    let (_, high) = pile_bounds(space, selection);
    let heaviest = space.weights(0).and_then(|weights| weights.into_iter().max()).unwrap_or(1);
    let by_total = selection.upper(Field::Total).map_or(u64::MAX, |total| total.saturating_mul(heaviest));
    (!high.contains(&u64::MAX)).then(|| space.level(&high).min(by_total).min(selection.range(space.level_field()).high))
}

/// The tuples to walk, none above the level `top`. Rows must still be tested against the conditions.
pub fn region(space: &Space, selection: &Selection, top: u64) -> Region {
    let (low, mut high) = match space {
        Space::Fibonacci { .. } => (vec![0; space.dimension(top)], vec![top; space.dimension(top)]),
        _ => pile_bounds(space, selection),
    };
    high.iter_mut().for_each(|high| *high = top.min(*high));
    let sum = |piles: &[u64]| piles.iter().fold(0, |sum: u64, &pile| sum.saturating_add(pile));
    let total = selection.range(Field::Total);
    let total = total.low.max(sum(&low))..=total.high.min(sum(&high));
    let piles = low.len() as u64;
    let (weights, levels) = if selection.by_total {
        (Some(vec![1; low.len()]), (*total.start()).max(selection.range(Field::Max).low)..=*total.end())
    } else {
        let weights = space.weights(top);
        let by_others = if weights.is_some() {
            (*total.start()).max(selection.range(Field::Max).low)
        } else {
            total.start().div_ceil(piles)
        };
        let first = [selection.range(space.level_field()).low, space.level(&low), space.first_level(), by_others]
            .into_iter()
            .fold(0, u64::max);
        (weights, first..=top.min(space.level(&high)))
    };
    let is_empty = total.is_empty()
        || low.iter().zip(&high).any(|(low, high)| low > high)
        || selection.intervals.iter().any(|(_, interval)| interval.small().low > interval.small().high);
    Region {
        levels: if is_empty { std::ops::RangeInclusive::new(1, 0) } else { levels },
        low,
        high,
        weights,
        total,
        ascending: false,
    }
}
