//! Counting positions of k heaps by value, with no visit to any of them.
//!
//! Values add by XOR, so the distribution of a sum is the XOR convolution of those of its heaps, which
//! the Walsh-Hadamard transform turns into a product.

use std::ops::{AddAssign, SubAssign};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::values::HeapValues;
use crate::base::bits::walsh_hadamard;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::select::interval::Spans;

/// The positions of so many heaps that pass a filter, by their largest heap and then lexicographically.
#[derive(Clone)]
pub struct Tuples {
    /// The values of the heaps up to the highest level.
    pub values: Arc<HeapValues>,
    /// The sizes that each heap may have.
    pub heaps: Vec<Spans>,
    /// The sizes that the largest may have: finitely many, and below 2⁶³.
    pub levels: Spans,
    /// The values that the position may have.
    pub wanted: Spans,
    /// Whether the heaps must ascend. Then they must all be allowed the same sizes.
    pub ascending: bool,
}

/// The last heaps of a position, to be filled in.
#[derive(Clone, Copy)]
struct Rest {
    /// The first of these heaps, and its least size.
    heap: usize,
    from: u64,
}

const WHOLE: Rest = Rest { heap: 0, from: 0 };

/// A type to count in: machine integers where they are sure to be wide enough.
trait Integer:
    Signed + Clone + From<u64> + Into<BigInt> + for<'a> AddAssign<&'a Self> + for<'a> SubAssign<&'a Self>
{
}

impl Integer for i128 {}
impl Integer for BigInt {}

impl Tuples {
    /// The number of positions.
    pub fn count(&self, control: &Control) -> Result<BigUint> {
        self.count_levels(&self.levels, WHOLE, 0, control)
    }

    /// The values that positions have, in order, each with their number.
    pub fn distribution(&self, control: &Control) -> Result<Vec<(u64, BigUint)>> {
        let counts: Vec<BigInt> = match self.is_small() {
            true => self.by_value::<i128>(&self.levels, WHOLE, control)?.into_iter().map(BigInt::from).collect(),
            false => self.by_value(&self.levels, WHOLE, control)?,
        };
        let occurs = |(value, count): &(u64, BigInt)| !count.is_zero() && self.wanted.contains(*value);
        Ok((0..).zip(counts).filter(occurs).map(|(value, count)| (value, count.into_parts().1)).collect())
    }

    /// The position with so many before it. There must be more than that many.
    pub fn position_at(&self, mut index: BigUint, control: &Control) -> Result<Vec<u64>> {
        let up_to = |level| self.count_levels(&self.levels.within(0, level), WHOLE, 0, control);
        let level = first_past(0, self.levels.last().unwrap_or(0), &mut index, up_to)?;
        let mut position: Vec<u64> = Vec::new();
        for heap in 0..self.heaps.len() {
            let least = if self.ascending { position.last().copied().unwrap_or(0) } else { 0 };
            // Unless an earlier heap is at the level, one of the rest must be.
            let levels = Spans::new(if position.contains(&level) { 0 } else { level }..=level, &[]);
            let sum = self.values.of_sum(&position);
            let from = |from| self.count_levels(&levels, Rest { heap, from }, sum, control);
            let all = from(least)?;
            position.push(first_past(least, level, &mut index, |size| Ok(&all - from(size + 1)?))?);
        }
        Ok(position)
    }

    /// Roughly the nanoseconds that [`Self::position_at`] takes.
    pub fn cost_of_position(&self) -> u64 {
        let (width, heaps) = (self.values.width() as u64, self.heaps.len() as u64);
        let probes = (heaps + 1) * u64::from(self.levels.last().unwrap_or(0).max(2).ilog2());
        probes * (500 + width * (100 + 10 * heaps)) * if self.is_small() { 1 } else { 20 }
    }

    /// Whether every number on the way fits in 127 bits.
    fn is_small(&self) -> bool {
        let (top, heaps) = (self.levels.last().unwrap_or(0) as f64, self.heaps.len() as f64);
        heaps * (top + heaps).log2() + (self.values.width() as f64 * heaps).log2() < 124.0
    }

    /// The ways to fill in the rest, with their largest in `levels`, beside heaps whose values add up to `sum`.
    fn count_levels(&self, levels: &Spans, rest: Rest, sum: usize, control: &Control) -> Result<BigUint> {
        fn total<N: Integer>(tuples: &Tuples, counts: Vec<N>, sum: usize) -> BigUint {
            let mut total = N::zero();
            let wanted = tuples.wanted.runs_within(0, counts.len() as u64 - 1).flatten();
            wanted.for_each(|value| total += &counts[value as usize ^ sum]);
            total.into().into_parts().1
        }
        Ok(match self.is_small() {
            true => total(self, self.by_value::<i128>(levels, rest, control)?, sum),
            false => total(self, self.by_value::<BigInt>(levels, rest, control)?, sum),
        })
    }

    /// For each value, the ways to fill in the rest with their largest in `levels`.
    fn by_value<N: Integer>(&self, levels: &Spans, rest: Rest, control: &Control) -> Result<Vec<N>> {
        let width = self.values.width();
        let mut counts = vec![N::zero(); width];
        for run in levels.runs() {
            let up_to_end = self.spectrum::<N>(rest, *run.end(), control)?;
            counts.iter_mut().zip(&up_to_end).for_each(|(count, more)| *count += more);
            if let Some(below) = run.start().checked_sub(1) {
                let too_low = self.spectrum::<N>(rest, below, control)?;
                counts.iter_mut().zip(&too_low).for_each(|(count, fewer)| *count -= fewer);
            }
        }
        walsh_hadamard(&mut counts);
        Ok(counts.into_iter().map(|count| count / N::from(width as u64)).collect())
    }

    /// The transform of the distribution of the rest, with no heap above `top`.
    fn spectrum<N: Integer>(&self, rest: Rest, top: u64, control: &Control) -> Result<Vec<N>> {
        control.check()?;
        let mut sizes = self.heaps[rest.heap].within(rest.from, top);
        let mut factor = self.heap_spectrum(&sizes);
        if self.ascending {
            let heaps = (self.heaps.len() - rest.heap) as u64;
            return Ok(factor.iter().map(|&signed| multisets(heaps, factor[0] as u64, signed)).collect());
        }
        let mut product: Vec<N> = factor.iter().map(|&signed| from_signed(signed)).collect();
        for next in self.heaps[rest.heap + 1..].iter().map(|next| next.within(0, top)) {
            control.check()?;
            if next != sizes {
                (factor, sizes) = (self.heap_spectrum(&next), next);
            }
            product = product.into_iter().zip(&factor).map(|(term, &signed)| term * from_signed(signed)).collect();
        }
        Ok(product)
    }

    fn heap_spectrum(&self, sizes: &Spans) -> Vec<i64> {
        let count = |value| {
            let below = |end| self.values.count_below(end, value) as i64;
            sizes.runs().iter().map(|run| below(run.end() + 1) - below(*run.start())).sum()
        };
        let mut counts: Vec<i64> = (0..self.values.width()).map(count).collect();
        walsh_hadamard(&mut counts);
        counts
    }
}

fn from_signed<N: Integer>(number: i64) -> N {
    let size = N::from(number.unsigned_abs());
    if number < 0 { -size } else { size }
}

/// Gives each of `sizes` things a sign, so that these add up to `signed`. Returns the sum over all
/// multisets of `heaps` things of the product of their signs.
///
/// That is Burnside's sum over cycle types, in which a cycle of even length has sign +1. The generating
/// function H obeys (1 - t²)H' = (signed + sizes·t)H, which gives the recurrence.
fn multisets<N: Integer>(heaps: u64, sizes: u64, signed: i64) -> N {
    let (mut before, mut current) = (N::one(), from_signed::<N>(signed));
    for taken in 1..heaps {
        let next =
            (from_signed::<N>(signed) * current.clone() + N::from(sizes + taken - 1) * before) / N::from(taken + 1);
        (before, current) = (current, next);
    }
    current
}

/// The least number in `low..=high` up to which there are more than `index` things. Those before it come off the index.
fn first_past(mut low: u64, mut high: u64, index: &mut BigUint, up_to: impl Fn(u64) -> Result<BigUint>) -> Result<u64> {
    let mut before = BigUint::ZERO;
    while low < high {
        let middle = low.midpoint(high);
        let count = up_to(middle)?;
        if count > *index {
            high = middle;
        } else {
            (low, before) = (middle + 1, count);
        }
    }
    *index -= before;
    Ok(low)
}
