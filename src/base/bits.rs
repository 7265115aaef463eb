//! Sets of small numbers held as bits, and the Walsh-Hadamard transform.

use std::ops::{AddAssign, SubAssign};

/// The places of the set bits, lowest first.
#[inline]
pub fn bits(mask: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some(mask), |mask| Some(mask & mask.wrapping_sub(1)))
        .take_while(|&mask| mask != 0)
        .map(u64::trailing_zeros)
}

/// Replaces term u by the sum over v of (-1)^popcount(u & v) times term v. The length is a power of two.
pub fn walsh_hadamard<T>(terms: &mut [T])
where
    T: Clone + for<'a> AddAssign<&'a T> + for<'a> SubAssign<&'a T>,
{
    for half in (0..terms.len().ilog2()).map(|level| 1 << level) {
        for chunk in terms.chunks_mut(2 * half) {
            let (low, high) = chunk.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                let mut difference = low.clone();
                difference -= high;
                *low += high;
                *high = difference;
            }
        }
    }
}

/// Adds a member.
#[inline(always)]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

/// Unites each word of `into` with that of `from`, which may be longer.
#[inline(always)]
pub fn unite(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
}
