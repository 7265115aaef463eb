//! Interchangeable piles, by the largest, then the next largest, and so on.

use smallvec::SmallVec;

use super::Order;
use crate::space::field::MOST_PILES;

/// `[i][h]` is C(h + i, i + 1): what the `i`-th smallest pile adds when it holds `h`.
pub struct SortedOrder(Vec<Vec<u64>>);

impl SortedOrder {
    /// The caller has checked that a table can reach `level`.
    pub fn new(piles: usize, level: u64) -> Self {
        let mut row: Vec<u64> = (0..=level + 1).collect();
        let mut terms = vec![row.clone()];
        while terms.len() < piles {
            for size in 1..row.len() {
                row[size] += row[size - 1];
            }
            terms.push(row.clone());
        }
        Self(terms)
    }
}

impl Order for SortedOrder {
    fn rank(&self, position: &[u64]) -> u64 {
        match *position {
            [x, y] => x.min(y) + self.0[1][x.max(y) as usize],
            _ => with_sorted(position, |piles| piles.iter().zip(&self.0).map(|(&pile, row)| row[pile as usize]).sum()),
        }
    }

    fn unrank_into(&self, mut rank: u64, position: &mut [u64]) {
        for (pile, row) in position.iter_mut().zip(&self.0).rev() {
            *pile = row.partition_point(|&term| term <= rank) as u64 - 1;
            rank -= row[*pile as usize];
        }
    }

    fn advance(&self, _: u64, position: &mut [u64]) {
        let raised = position.windows(2).take_while(|pair| pair[0] == pair[1]).count();
        position[raised] += 1;
        position[..raised].fill(0);
    }
}

/// Calls `use_sorted` with the piles in ascending order, without allocating.
#[inline(always)]
pub fn with_sorted<R>(position: &[u64], use_sorted: impl FnOnce(&[u64]) -> R) -> R {
    if position.is_sorted() {
        return use_sorted(position);
    }
    let mut piles = SmallVec::<[u64; MOST_PILES]>::from_slice(position);
    piles.sort_unstable();
    use_sorted(&piles)
}
