//! The Walsh-Hadamard transform.

use std::ops::{AddAssign, SubAssign};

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
