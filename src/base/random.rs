//! Exactly uniform draws from sets of any size.

use num_bigint::BigUint;
use rand::Rng;

/// A number below `bound`, which is not 0.
pub fn below(bound: &BigUint, random: &mut impl Rng) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| random.next_u32()).collect()) >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// Lays parts of these sizes end to end, and gives the part that holds `index` and the place in it.
pub fn pick<'a>(sizes: impl IntoIterator<Item = &'a BigUint>, mut index: BigUint) -> (usize, BigUint) {
    let mut part = 0;
    for size in sizes {
        if index < *size {
            break;
        }
        index -= size;
        part += 1;
    }
    (part, index)
}
