//! Piles in fixed places, by the largest and then lexicographically.

use super::Order;
use crate::space::numbers::last_true;

/// `[m][i]` is m to the power `i`.
pub struct TupleOrder(Vec<Vec<u64>>);

impl TupleOrder {
    /// The caller has checked that a table can reach `level`.
    pub fn new(piles: usize, level: u64) -> Self {
        let powers = |base: u64| (0..=piles as u32).map(|power| base.pow(power)).collect();
        Self((0..=level + 1).map(powers).collect())
    }
}

impl Order for TupleOrder {
    fn rank(&self, position: &[u64]) -> u64 {
        rank_tuple(&self.0, position)
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        unrank_tuple(&self.0, rank, position);
    }

    fn advance(&self, _: u64, position: &mut [u64]) {
        next_tuple(position);
    }
}

/// How many ways `rest` more piles complete a tuple whose largest pile is to be `max`.
#[inline(always)]
fn completions(powers: &[Vec<u64>], max: u64, rest: usize, reached: bool) -> u64 {
    powers[max as usize + 1][rest] - if reached { 0 } else { powers[max as usize][rest] }
}

#[inline]
fn rank_tuple(powers: &[Vec<u64>], position: &[u64]) -> u64 {
    let max = position.iter().copied().max().unwrap_or(0);
    // Of the tuples up to `max` that come first in lexicographic order, those that stay below `max` have earlier ranks.
    let (mut up_to_max, mut below_max, mut reached) = (0, 0, false);
    for &pile in position {
        up_to_max = up_to_max * (max + 1) + pile;
        below_max = below_max * max + if reached { 0 } else { pile };
        reached |= pile == max;
    }
    powers[max as usize][position.len()] + up_to_max - below_max
}

fn unrank_tuple(powers: &[Vec<u64>], rank: u64, position: &mut [u64]) {
    let piles = position.len();
    let max = last_true(0, powers.len() as u64 - 2, |max| powers[max as usize][piles] <= rank);
    let mut index = rank - powers[max as usize][piles];
    let mut reached = false;
    for (pile, rest) in position.iter_mut().zip((0..piles).rev()) {
        let each = completions(powers, max, rest, reached);
        *pile = index.checked_div(each).map_or(max, |pile| pile.min(max));
        index -= *pile * each;
        reached |= *pile == max;
    }
}

#[inline]
fn next_tuple(position: &mut [u64]) {
    let max = position.iter().copied().max().unwrap_or(0);
    let last = position.len() - 1;
    let Some(raised) = position.iter().rposition(|&pile| pile < max) else {
        position.fill(0);
        position[last] = max + 1;
        return;
    };
    position[raised] += 1;
    position[raised + 1..].fill(0);
    if !position.contains(&max) {
        position[last] = max;
    }
}
