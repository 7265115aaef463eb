//! The options of 16 neighbouring positions, side by side.

use std::ops::Range;

use num_traits::{WrappingSub, Zero};

use super::coding::{Cell, Coding};

/// The positions handled at once. An array of cells has this much room before its first and after its last.
pub const LANES: usize = 16;

pub struct Lanes<C: Coding>([C::Cell; LANES]);

impl<C: Coding> Lanes<C> {
    #[inline(always)]
    pub fn no_options() -> Self {
        Self([C::Cell::zero(); LANES])
    }

    /// The cells from `at` on.
    #[inline(always)]
    pub fn load(cells: &[C::Cell], at: usize) -> Self {
        let mut lanes = Self::no_options();
        lanes.0.copy_from_slice(&cells[at..at + LANES]);
        lanes
    }

    /// The options that lie at these distances below the positions from `at` on.
    #[inline(always)]
    pub fn gather(cells: &[C::Cell], at: usize, distances: &[usize]) -> Self {
        let mut options = Self::no_options();
        for distance in distances {
            options = options.join(Self::load(cells, at - distance));
        }
        options
    }

    #[inline(always)]
    pub fn join(mut self, other: Self) -> Self {
        for (lane, other) in self.0.iter_mut().zip(other.0) {
            *lane = C::join(*lane, other);
        }
        self
    }

    /// Keeps the options of some positions of a run, in which the first lane is position `first`.
    #[inline(always)]
    pub fn only(mut self, positions: Range<usize>, first: usize) -> Self {
        let [start, end] = [positions.start, positions.end].map(|bound| bound.saturating_sub(first).min(LANES) as u8);
        let (len, start) = (C::Cell::from_byte(end.saturating_sub(start)), C::Cell::from_byte(start));
        for (index, lane) in self.0.iter_mut().enumerate() {
            let is_kept = C::Cell::from_byte(index as u8).wrapping_sub(&start) < len;
            *lane = if is_kept { *lane } else { C::Cell::zero() };
        }
        self
    }

    /// Writes the positions' cells from `at` on. Those past the run's end are nonsense, which the next run overwrites.
    #[inline(always)]
    pub fn settle(mut self, coding: C, cells: &mut [C::Cell], at: usize) {
        for lane in &mut self.0 {
            *lane = coding.settle(*lane);
        }
        cells[at..at + LANES].copy_from_slice(&self.0);
    }

    /// The same where each position of the run can also move to the one before it, and `left` positions remain.
    #[inline(always)]
    pub fn settle_in_turn(self, coding: C, cells: &mut [C::Cell], at: usize, left: usize, previous: &mut C::Cell) {
        for (cell, options) in cells[at..at + left.min(LANES)].iter_mut().zip(&self.0) {
            *previous = coding.settle(C::join(*options, *previous));
            *cell = *previous;
        }
    }
}
