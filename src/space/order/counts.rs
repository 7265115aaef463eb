//! Ranks of vectors ordered by a weighted sum and then lexicographically.

use crate::base::error::Result;
use crate::base::{limits, machine};
use crate::space::numbers::last_true;

/// Counts of vectors by weight, from which a rank takes two look-ups a coordinate.
pub struct Counts {
    weights: Vec<u64>,
    /// `ways[i][t]`: how many choices of the coordinates from `i` on weigh `t`.
    ways: Vec<Vec<u64>>,
    /// `before[t]`: how many vectors weigh less than `t`.
    before: Vec<u64>,
}

impl Counts {
    pub fn new(weights: Vec<u64>, level: u64) -> Result<Self> {
        // The lightest few coordinates alone fill a simplex, which spares counting a hopeless table.
        let mut lightest = weights.clone();
        lightest.sort_unstable();
        let mut simplex = 1.0;
        for (weight, dimension) in lightest.iter().zip(1..) {
            simplex *= (level / weight) as f64 / f64::from(dimension);
            limits::TABLE.check(simplex as u64)?;
        }
        let need = (level as f64 + 2.0) * 8.0 * (weights.len() + 2) as f64;
        machine::require_memory(need, || "ranking these positions".into())?;

        let mut row = vec![0u64; level as usize + 1];
        row[0] = 1;
        let mut ways = vec![row.clone()];
        for &weight in weights.iter().rev() {
            for total in weight as usize..row.len() {
                row[total] = row[total].saturating_add(row[total - weight as usize]);
            }
            ways.push(row.clone());
        }
        ways.reverse();
        let mut before = vec![0u64];
        for count in row {
            before.push(count.saturating_add(before[before.len() - 1]));
        }
        limits::TABLE.check(before[before.len() - 1])?;
        Ok(Self { weights, ways, before })
    }

    /// The number of vectors up to the level.
    pub fn size(&self) -> u64 {
        self.before[self.before.len() - 1]
    }

    pub fn weights(&self) -> &[u64] {
        &self.weights
    }

    /// The ranks of the vectors that weigh `level`.
    #[inline]
    pub fn ranks(&self, level: u64) -> std::ops::Range<u64> {
        self.before[level as usize]..self.before[level as usize + 1]
    }

    /// The rank of a vector that weighs `level`.
    #[inline]
    pub fn rank(&self, level: u64, vector: impl Iterator<Item = u64>) -> u64 {
        let mut left = level as usize;
        let mut rank = self.before[left];
        for ((coordinate, weight), ways) in vector.zip(&self.weights).zip(&self.ways) {
            let rest = left - (coordinate * weight) as usize;
            rank += ways[left] - ways[rest];
            left = rest;
        }
        rank
    }

    /// The weight of the vector with this rank.
    #[inline]
    pub fn level(&self, rank: u64) -> u64 {
        self.before.partition_point(|&before| before <= rank) as u64 - 1
    }

    #[inline]
    pub fn unrank(&self, rank: u64, vector: &mut [u64]) {
        let mut left = self.level(rank);
        let mut index = rank - self.before[left as usize];
        for ((coordinate, &weight), ways) in vector.iter_mut().zip(&self.weights).zip(&self.ways) {
            let smaller = |count: u64| ways[left as usize] - ways[(left - count * weight) as usize];
            let count = last_true(0, left / weight, |count| smaller(count) <= index);
            index -= smaller(count);
            left -= count * weight;
            *coordinate = count;
        }
    }
}
