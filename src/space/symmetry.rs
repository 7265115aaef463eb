//! The ways to rearrange piles that leave a game the same.

use std::ops::Div;

use num_traits::CheckedMul;

use crate::base::error::Result;
use crate::base::limits;

/// A group of permutations of the piles.
#[derive(Clone, Debug)]
pub enum Symmetry {
    /// Every permutation.
    All,
    /// The identity and these, each given as the pile that goes to each place.
    Listed(Vec<Vec<usize>>),
    /// A word and its reverse complement. It leaves piles as they are.
    ReverseComplement,
}

impl Symmetry {
    /// The identity alone.
    pub const NONE: Self = Self::Listed(Vec::new());

    /// The rotations and reflections of a circle.
    pub fn dihedral(piles: usize) -> Self {
        let rotation = |start| (0..piles).map(|i| (start + i) % piles).collect::<Vec<_>>();
        let reflection = |start| rotation(start).into_iter().rev().collect();
        Self::Listed((1..piles).map(rotation).chain((0..piles).map(reflection)).collect())
    }

    /// The permutations that pass a test.
    pub fn preserving(piles: usize, keeps: impl Fn(&[usize]) -> bool) -> Result<Self> {
        limits::PERMUTED_PILES.check(piles)?;
        let mut order: Vec<usize> = (0..piles).collect();
        let mut kept = Vec::new();
        while next_permutation(&mut order) {
            kept.extend(keeps(&order).then(|| order.clone()));
        }
        Ok(Self::Listed(kept))
    }

    /// Whether some image of `position`, which may be itself, passes `test`.
    pub fn any_image<T: Copy + Ord>(&self, position: &[T], mut test: impl FnMut(&[T]) -> bool) -> bool {
        let mut image = position.to_vec();
        match self {
            Self::All => {
                image.sort_unstable();
                while !test(&image) {
                    if !next_permutation(&mut image) {
                        return false;
                    }
                }
                true
            }
            Self::ReverseComplement => test(position),
            Self::Listed(orders) => {
                test(position)
                    || orders.iter().any(|order| {
                        image.iter_mut().zip(order).for_each(|(pile, &from)| *pile = position[from]);
                        test(&image)
                    })
            }
        }
    }
}

/// Steps to the next distinct arrangement in lexicographic order, if there is one.
pub fn next_permutation<T: Ord>(items: &mut [T]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    let larger = pivot + items[pivot + 1..].partition_point(|item| *item > items[pivot]);
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    true
}

/// How many distinct arrangements these sorted piles have, unless that overflows `N`.
pub fn arrangements<N: From<u64> + CheckedMul + Div<Output = N>>(sorted: &[u64]) -> Option<N> {
    let (mut count, mut run) = (N::from(1), 0);
    for (i, pile) in sorted.iter().enumerate() {
        run = if i > 0 && sorted[i - 1] == *pile { run + 1 } else { 1 };
        count = count.checked_mul(&N::from(i as u64 + 1))? / N::from(run);
    }
    Some(count)
}
