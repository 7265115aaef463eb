//! Sets of positions: their order, their symmetries and how they are written.
//!
//! One invariant carries the whole design: a position's rank does not depend on any bound, and
//! every option has a smaller rank. A table is then a prefix of one endless array.

pub mod coins;
pub mod field;
pub mod notation;
pub mod rank;
pub mod symmetry;
pub mod walk;
mod weighted;

use num_bigint::BigUint;
use num_traits::One;

use crate::base::error::Result;
use crate::base::limits;
use field::Field;

/// The positions of a game and the order in which a table stores them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Space {
    /// Sets of squares, ranked by their bit mask, which is also their one coordinate.
    Subsets,
    /// One heap. An option may hold several, whose values add up as nimbers.
    Heap,
    /// So many interchangeable piles, by the largest, then the next largest, and so on.
    Sorted(usize),
    /// So many piles in fixed places, by the largest and then lexicographically.
    Tuples(usize),
    /// So many interchangeable piles, by their total and then with fewer non-empty piles first.
    Partitions(usize),
    /// Coordinates in fixed places, by these weights and then lexicographically.
    Weighted(Vec<u64>),
    /// Counts of the parts 1, 2, 3, 5, ..., by their total. No move changes the total.
    Fibonacci {
        /// Whether positions with larger parts come first within a total.
        large_first: bool,
    },
}

impl Space {
    /// The field that a table grows along.
    pub fn level_field(&self) -> Field {
        match self {
            Self::Subsets => Field::Length,
            Self::Heap => Field::Heap,
            Self::Sorted(_) | Self::Tuples(_) => Field::Max,
            Self::Partitions(_) | Self::Fibonacci { .. } => Field::Total,
            Self::Weighted(_) => Field::Weight,
        }
    }

    /// The fields that a filter may name.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields: Vec<Field> = match self {
            Self::Subsets => vec![Field::Length, Field::Popcount],
            Self::Heap => vec![Field::Heap],
            Self::Fibonacci { .. } => vec![Field::Total],
            _ => (0..self.dimension(0)).map(Field::Pile).chain([Field::Max, Field::Total]).collect(),
        };
        fields.extend(matches!(self, Self::Weighted(_)).then_some(Field::Weight));
        fields.push(Field::Value);
        fields
    }

    /// The first level that has rows. The empty word and the partition of 0 have none.
    pub fn first_level(&self) -> u64 {
        u64::from(matches!(self, Self::Subsets | Self::Fibonacci { .. }))
    }

    /// Whether every move stays within its level.
    pub fn has_closed_levels(&self) -> bool {
        matches!(self, Self::Fibonacci { .. })
    }

    /// How many coordinates the positions up to `level` need.
    pub fn dimension(&self, level: u64) -> usize {
        match self {
            Self::Subsets | Self::Heap => 1,
            Self::Sorted(piles) | Self::Tuples(piles) | Self::Partitions(piles) => *piles,
            Self::Weighted(weights) => weights.len(),
            Self::Fibonacci { .. } => fibonacci().take_while(|&part| part <= level.max(1)).count(),
        }
    }

    /// What a token weighs in each coordinate, where the level is a weighted sum.
    pub fn weights(&self, level: u64) -> Option<Vec<u64>> {
        match self {
            Self::Subsets | Self::Sorted(_) | Self::Tuples(_) => None,
            Self::Heap | Self::Partitions(_) => Some(vec![1; self.dimension(level)]),
            Self::Weighted(weights) => Some(weights.clone()),
            Self::Fibonacci { .. } => Some(fibonacci().take(self.dimension(level)).collect()),
        }
    }

    /// The level of a position, or `u64::MAX` if it is beyond that.
    pub fn level(&self, position: &[u64]) -> u64 {
        fn weigh(position: &[u64], weights: impl Iterator<Item = u64>) -> u64 {
            let terms = position.iter().zip(weights).map(|(pile, weight)| pile.saturating_mul(weight));
            terms.fold(0, u64::saturating_add)
        }
        match self {
            Self::Subsets => u64::from(u64::BITS - position[0].leading_zeros()),
            Self::Heap | Self::Sorted(_) | Self::Tuples(_) => position.iter().copied().max().unwrap_or(0),
            Self::Partitions(_) => weigh(position, std::iter::repeat(1)),
            Self::Weighted(weights) => weigh(position, weights.iter().copied()),
            Self::Fibonacci { .. } => weigh(position, fibonacci().chain(std::iter::repeat(u64::MAX))),
        }
    }

    /// The number of ranks up to and including `level`, if a table can have that many.
    pub fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(level)?;
        let size = match self {
            Self::Subsets => 1u64.checked_shl(level.min(64) as u32),
            Self::Heap => Some(level + 1),
            Self::Sorted(piles) => (1..=*piles as u64).try_fold(1u64, |size, i| Some(size.checked_mul(level + i)? / i)),
            Self::Tuples(piles) => (level + 1).checked_pow(*piles as u32),
            _ => Some(rank::Ranker::new(self, level)?.size()),
        };
        limits::TABLE.check(size.unwrap_or(u64::MAX))
    }

    /// The highest level that lies wholly within the first `size` ranks.
    pub fn complete_level(&self, size: u64) -> Option<u64> {
        let fits = |level| self.size(level).is_ok_and(|needed| needed <= size);
        fits(0).then(|| last_true(0, limits::TABLE.most, fits))
    }
}

/// The last number in `low..=high` for which `holds` does, given that it holds for `low` and
/// never again once it has failed. The cost follows the distance from `low`.
pub fn last_true(mut low: u64, mut high: u64, mut holds: impl FnMut(u64) -> bool) -> u64 {
    let mut stride = 1u64;
    while low < high {
        let probe = low + stride.min((high - low).div_ceil(2));
        if holds(probe) {
            (low, stride) = (probe, stride.saturating_mul(2));
        } else {
            high = probe - 1;
        }
    }
    low
}

/// The parts 1, 2, 3, 5, 8, ..., as far as they fit.
pub fn fibonacci() -> impl Iterator<Item = u64> {
    std::iter::successors(Some((1u64, 1u64)), |&(a, b)| Some((b, a.checked_add(b)?))).map(|(_, part)| part)
}

/// The same parts, without end.
pub fn fibonacci_parts() -> impl Iterator<Item = BigUint> {
    std::iter::successors(Some((BigUint::one(), BigUint::one())), |(a, b)| Some((b.clone(), a + b)))
        .map(|(_, part)| part)
}
