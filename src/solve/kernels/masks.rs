//! Welter's game from its rules alone, a few vector steps a position.
//!
//! Moving a coin gives the earlier positions that share the other coins. So each set T keeps a
//! mask of the values seen among "T and one more coin", and the value of a position is the lowest
//! clear bit in the masks of the position less each of its coins.

use num_traits::PrimInt;

use crate::base::bits::bits;
use crate::base::error::{Error, Result};
use crate::base::nimber::{Nimber, Statistic};
use crate::base::simd::vectorised;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// The positions solved together, which share their higher coins.
const CHUNK: usize = 1 << 11;
/// The positions whose lower coins are followed one by one.
const LEAF: usize = 8;

/// Moving coins, under a statistic that is a mex.
pub struct ByMasks;

/// Whether every value is below 32.
fn is_narrow(scope: &Scope) -> bool {
    scope.game.statistic == Statistic::Grundy && scope.level() <= 32
}

impl Method for ByMasks {
    fn name(&self) -> &'static str {
        "masks of the values seen beside each set of coins"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        scope.size() as f64 * if is_narrow(scope) { 4.0 } else { 8.0 }
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        scope.seconds(stored, 10.0, 10.0)
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        let (level, statistic) = (scope.level(), scope.game.statistic);
        Ok(Solver::Values(if is_narrow(&scope) {
            Box::new(Masks::<u32>::new(level, statistic))
        } else {
            Box::new(Masks::<u64>::new(level, statistic))
        }))
    }
}

struct Masks<T> {
    masks: Vec<T>,
    terminal: Nimber,
    rank: usize,
}

impl<T: PrimInt> Masks<T> {
    fn new(level: u64, statistic: Statistic) -> Self {
        Self { masks: vec![T::zero(); (1 << level).max(CHUNK)], terminal: statistic.terminal(), rank: 0 }
    }

    #[inline(always)]
    fn solve_chunk(&mut self, values: &mut [Nimber], known: usize) {
        let start = self.rank;
        // Before a leaf is solved, this gathers its options' values; afterwards, its own.
        let mut seen = [T::zero(); CHUNK];
        let without = |coin: u32| start ^ 1 << coin;
        bits(start as u64).for_each(|coin| unite(&mut seen, &self.masks[without(coin)..]));
        let masks = &mut self.masks[start..][..CHUNK];
        for leaf in (0..CHUNK).step_by(LEAF) {
            if leaf > 0 {
                let run = 1 << leaf.trailing_zeros();
                unite(&mut seen[leaf..][..run], &masks[leaf - run..]);
            }
            let (seen_here, masks_here) = (&mut seen[leaf..][..LEAF], &mut masks[leaf..][..LEAF]);
            for i in 0..LEAF {
                let less = [1, 2, 4].into_iter().filter(|coin| i & coin != 0).map(|coin| i ^ coin);
                let options = less.clone().fold(seen_here[i], |options, rest| options | masks_here[rest]);
                let value = &mut values[leaf + i];
                if leaf + i >= known {
                    *value = if options.is_zero() { self.terminal } else { options.trailing_ones() };
                }
                seen_here[i] = T::one() << (*value as usize % (8 * size_of::<T>()));
                less.for_each(|rest| masks_here[rest] = masks_here[rest] | seen_here[i]);
            }
            // Each run that ends here shares a coin, and reports to the run without it.
            let end = leaf + LEAF;
            for run in (LEAF.ilog2()..end.trailing_zeros()).map(|coin| 1 << coin) {
                unite(&mut masks[end - 2 * run..][..run], &seen[end - run..]);
            }
        }
        bits(start as u64).for_each(|coin| unite(&mut self.masks[without(coin)..][..CHUNK], &seen));
        self.rank += CHUNK;
    }
}

#[inline(always)]
fn unite<T: PrimInt>(into: &mut [T], from: &[T]) {
    for (into, from) in into.as_chunks_mut::<LEAF>().0.iter_mut().zip(from.as_chunks::<LEAF>().0) {
        *into = std::array::from_fn(|i| into[i] | from[i]);
    }
}

impl<T: PrimInt> ValueSolver for Masks<T> {
    fn batch(&self) -> Option<usize> {
        Some(CHUNK)
    }

    fn solve(&mut self, values: &mut [Nimber], known: usize, _progress: &Progress) -> Result<()> {
        vectorised(
            #[inline(always)]
            || self.solve_chunk(values, known),
        );
        let width = 8 * size_of::<T>() as Nimber;
        if values.iter().fold(0, |all, value| all | value) >= width {
            return Err(Error::limit(format!("a value is past the limit of {} that this solver holds", width - 1)));
        }
        Ok(())
    }
}
