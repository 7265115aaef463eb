//! The orders that go by a weighted sum first.

use super::Order;
use super::counts::Counts;
use super::sorted::with_sorted;

/// Coordinates in fixed places, by their weight and then lexicographically.
pub struct WeightedOrder(pub Counts);

impl Order for WeightedOrder {
    fn rank(&self, position: &[u64]) -> u64 {
        let level = position.iter().zip(self.0.weights()).map(|(x, weight)| x * weight).sum();
        self.0.rank(level, position.iter().copied())
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        self.0.unrank(rank, position);
    }
}

/// Interchangeable piles by their total. It ranks the steps between the sorted piles, where a step weighs the number of
/// piles that it raises.
pub struct TotalOrder(pub Counts);

impl Order for TotalOrder {
    fn rank(&self, position: &[u64]) -> u64 {
        with_sorted(position, |piles| {
            let below = [0].iter().chain(piles);
            let steps = piles.iter().zip(below).map(|(pile, below)| pile - below);
            self.0.rank(piles.iter().sum(), steps)
        })
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        self.0.unrank(rank, position);
        for i in 1..position.len() {
            position[i] += position[i - 1];
        }
    }

    fn advance(&self, rank: u64, position: &mut [u64]) {
        match position {
            [.., next, largest] if *largest >= *next + 2 => (*next, *largest) = (*next + 1, *largest - 1),
            _ => self.unrank_into(rank, position),
        }
    }
}

/// Counts of Fibonacci parts by their total.
pub struct FibonacciOrder {
    /// Ranks the counts from the largest part down, so that a higher level only adds leading zeros.
    pub counts: Counts,
    /// Whether positions with larger parts come first within a total.
    pub large_first: bool,
}

impl FibonacciOrder {
    /// A rank of `counts` as one of this order, or the reverse.
    fn turned(&self, level: u64, rank: u64) -> u64 {
        let ranks = self.counts.ranks(level);
        if self.large_first { ranks.end - 1 - (rank - ranks.start) } else { rank }
    }
}

impl Order for FibonacciOrder {
    fn rank(&self, position: &[u64]) -> u64 {
        let parts = self.counts.weights();
        let largest_first = || (0..parts.len()).rev().map(|i| position.get(i).copied().unwrap_or(0));
        let level = largest_first().zip(parts).map(|(count, part)| count * part).sum();
        self.turned(level, self.counts.rank(level, largest_first()))
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        self.counts.unrank(self.turned(self.counts.level(rank), rank), position);
        position.reverse();
    }
}
