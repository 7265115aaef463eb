//! Turning a position into its place in a table, and back.

use super::weighted::Counts;
use super::{Space, last_true};
use crate::base::error::Result;
use crate::base::limits;

/// The most coordinates that a position in a table has.
pub const MOST_PILES: usize = limits::PILES.most as usize;

/// Ranks the positions of a space up to one level. The ranks do not depend on that level.
pub struct Ranker {
    order: Order,
    dimension: usize,
    level: u64,
    size: u64,
}

enum Order {
    Identity,
    /// `[i][h]` is C(h + i, i + 1): what the `i`-th smallest pile adds when it holds `h`.
    Sorted(Vec<Vec<u64>>),
    /// `[m][i]` is m to the power `i`.
    Tuples(Vec<Vec<u64>>),
    /// The steps between sorted piles, where a step weighs the number of piles that it raises.
    Partitions(Counts),
    Weighted(Counts),
    /// The counts from the largest part down, so that a higher level only adds leading zeros.
    Fibonacci {
        counts: Counts,
        large_first: bool,
    },
}

impl Ranker {
    /// Prepares for the positions up to and including `level`.
    pub fn new(space: &Space, level: u64) -> Result<Self> {
        let dimension = space.dimension(level);
        let weights = || space.weights(level).unwrap_or_default();
        let order = match *space {
            Space::Subsets | Space::Heap => Order::Identity,
            _ if dimension == 1 && !matches!(space, Space::Fibonacci { .. }) => Order::Identity,
            Space::Sorted(piles) => {
                space.size(level)?;
                let running_sum = |row: &Vec<u64>| {
                    let mut sum = 0;
                    Some(
                        row.iter()
                            .map(|term| {
                                sum += term;
                                sum
                            })
                            .collect(),
                    )
                };
                let first = Some((0..=level + 1).collect());
                Order::Sorted(std::iter::successors(first, running_sum).take(piles).collect())
            }
            Space::Tuples(piles) => {
                space.size(level)?;
                let powers = |base: u64| (0..=piles as u32).map(|power| base.pow(power)).collect();
                Order::Tuples((0..=level + 1).map(powers).collect())
            }
            Space::Partitions(piles) => Order::Partitions(Counts::new((1..=piles as u64).rev().collect(), level)?),
            Space::Weighted(_) => Order::Weighted(Counts::new(weights(), level)?),
            Space::Fibonacci { large_first } => {
                let counts = Counts::new(weights().into_iter().rev().collect(), level)?;
                Order::Fibonacci { counts, large_first }
            }
        };
        let size = match &order {
            Order::Partitions(counts) | Order::Weighted(counts) | Order::Fibonacci { counts, .. } => {
                counts.ranks(level).end
            }
            Order::Identity if *space != Space::Subsets => Space::Heap.size(level)?,
            _ => space.size(level)?,
        };
        Ok(Self { order, dimension, level, size })
    }

    /// The number of ranks.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The highest level that it ranks.
    pub fn level(&self) -> u64 {
        self.level
    }

    /// For two sorted piles or more: what the `i`-th smallest adds to the rank, by its size.
    pub fn sorted_terms(&self) -> &[Vec<u64>] {
        match &self.order {
            Order::Sorted(terms) => terms,
            _ => &[],
        }
    }

    /// The rank of a position, whose piles may come in any order that the space allows.
    #[inline]
    pub fn rank(&self, position: &[u64]) -> u64 {
        match &self.order {
            Order::Identity => position[0],
            Order::Sorted(terms) => match *position {
                [x, y] => x.min(y) + terms[1][x.max(y) as usize],
                _ => {
                    with_sorted(position, |piles| piles.iter().zip(terms).map(|(&pile, row)| row[pile as usize]).sum())
                }
            },
            Order::Tuples(powers) => rank_tuple(powers, position),
            Order::Partitions(counts) => with_sorted(position, |piles| {
                let below = [0].iter().chain(piles);
                counts.rank(piles.iter().sum(), piles.iter().zip(below).map(|(pile, below)| pile - below))
            }),
            Order::Weighted(counts) => {
                let level = position.iter().zip(counts.weights()).map(|(x, weight)| x * weight).sum();
                counts.rank(level, position.iter().copied())
            }
            Order::Fibonacci { counts, large_first } => {
                let parts = || (0..self.dimension).rev().map(|i| position.get(i).copied().unwrap_or(0));
                let level = parts().zip(counts.weights()).map(|(count, part)| count * part).sum();
                let rank = counts.rank(level, parts());
                if *large_first { mirror(counts, level, rank) } else { rank }
            }
        }
    }

    /// The position with this rank, with interchangeable piles in ascending order.
    pub fn unrank(&self, rank: u64) -> Vec<u64> {
        let mut position = vec![0; self.dimension];
        self.unrank_into(rank, &mut position);
        position
    }

    /// Turns the position just before `rank` into the one at `rank`, if there is one.
    #[inline]
    pub fn advance(&self, rank: u64, position: &mut [u64]) {
        match &self.order {
            _ if rank >= self.size => {}
            Order::Sorted(_) => {
                let raised = position.windows(2).take_while(|pair| pair[0] == pair[1]).count();
                position[raised] += 1;
                position[..raised].fill(0);
            }
            Order::Tuples(_) => next_tuple(position),
            _ => self.unrank_into(rank, position),
        }
    }

    fn unrank_into(&self, mut rank: u64, position: &mut [u64]) {
        match &self.order {
            Order::Identity => position[0] = rank,
            Order::Sorted(terms) => {
                for (pile, row) in position.iter_mut().zip(terms).rev() {
                    *pile = row.partition_point(|&term| term <= rank) as u64 - 1;
                    rank -= row[*pile as usize];
                }
            }
            Order::Tuples(powers) => unrank_tuple(powers, rank, position),
            Order::Partitions(counts) => {
                counts.unrank(rank, position);
                for i in 1..position.len() {
                    position[i] += position[i - 1];
                }
            }
            Order::Weighted(counts) => counts.unrank(rank, position),
            Order::Fibonacci { counts, large_first } => {
                counts.unrank(if *large_first { mirror(counts, counts.level(rank), rank) } else { rank }, position);
                position.reverse();
            }
        }
    }
}

#[inline(always)]
fn with_sorted<R>(position: &[u64], use_sorted: impl FnOnce(&[u64]) -> R) -> R {
    if position.is_sorted() {
        return use_sorted(position);
    }
    let piles = &mut [0; MOST_PILES][..position.len()];
    piles.copy_from_slice(position);
    piles.sort_unstable();
    use_sorted(piles)
}

/// The same place counted from the other end of its level.
fn mirror(counts: &Counts, level: u64, rank: u64) -> u64 {
    let ranks = counts.ranks(level);
    ranks.end - 1 - (rank - ranks.start)
}

/// How many ways `rest` more piles complete a tuple whose largest pile is to be `max`.
#[inline(always)]
fn completions(powers: &[Vec<u64>], max: u64, rest: usize, reached: bool) -> u64 {
    powers[max as usize + 1][rest] - if reached { 0 } else { powers[max as usize][rest] }
}

#[inline]
fn rank_tuple(powers: &[Vec<u64>], position: &[u64]) -> u64 {
    let max = position.iter().copied().max().unwrap_or(0);
    let mut rank = powers[max as usize][position.len()];
    let mut reached = false;
    for (&pile, rest) in position.iter().zip((0..position.len()).rev()) {
        rank += pile * completions(powers, max, rest, reached);
        reached |= pile == max;
    }
    rank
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
