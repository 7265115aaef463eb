//! The Fibonacci numbers, and a search for the place where a condition stops holding.

use num_bigint::BigUint;
use num_traits::One;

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
