//! Forms of a value in which gathering options is one vector instruction.

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingSub};

use crate::base::block::Block;
use crate::base::error::Result;
use crate::base::limits::RUN_VALUE;
use crate::base::nimber::{Nimber, Statistic};
use crate::base::simd::vectorised;

/// An unsigned number that holds one position, or what is known of its options. 0 stands for no option.
pub trait Cell: PrimInt + WrappingAdd + WrappingSub + Send + Sync + 'static {
    fn from_byte(byte: u8) -> Self;
}

impl<T: PrimInt + WrappingAdd + WrappingSub + Send + Sync + 'static> Cell for T
where
    u8: AsPrimitive<T>,
{
    #[inline(always)]
    fn from_byte(byte: u8) -> Self {
        byte.as_()
    }
}

/// How a statistic is held in cells.
pub trait Coding: Copy + Send + Sync + 'static {
    type Cell: Cell;

    /// Takes two groups of options together. A position's cell is a group of one.
    fn join(first: Self::Cell, second: Self::Cell) -> Self::Cell;

    /// The cell of a position with these options, or 0 if its value does not fit.
    fn settle(self, options: Self::Cell) -> Self::Cell;

    /// The cell of a value, or 0 if it does not fit.
    fn encode(value: Nimber) -> Self::Cell;

    fn decode(cells: &[Self::Cell]) -> Block;
}

/// Fails if a value did not fit its cell.
pub fn require_fit<T: Cell>(cells: &[T]) -> Result<()> {
    let overflowed = cells.iter().fold(false, |overflowed, cell| overflowed | cell.is_zero());
    if overflowed { Err(RUN_VALUE.exceeded()) } else { Ok(()) }
}

/// A mex: value v is bit v, so a group of options is the set of their values.
#[derive(Clone, Copy)]
pub struct OneBit<T> {
    terminal: T,
    greatest: T,
}

impl<T: Cell> OneBit<T> {
    pub fn new(statistic: Statistic) -> Self {
        let greatest = if statistic.is_outcome() { Self::encode(1) } else { T::max_value() };
        Self { terminal: Self::encode(statistic.terminal()), greatest }
    }
}

impl<T: Cell> Coding for OneBit<T> {
    type Cell = T;

    #[inline(always)]
    fn join(first: T, second: T) -> T {
        first | second
    }

    #[inline(always)]
    fn settle(self, options: T) -> T {
        let first_gap = options.wrapping_add(&T::one()) & !options;
        if options.is_zero() { self.terminal } else { first_gap.min(self.greatest) }
    }

    fn encode(value: Nimber) -> T {
        if (value as usize) < 8 * size_of::<T>() { T::one() << value as usize } else { T::zero() }
    }

    fn decode(cells: &[T]) -> Block {
        let mut values = vec![0u8; cells.len()];
        vectorised(
            #[inline(always)]
            || {
                for (value, cell) in values.iter_mut().zip(cells) {
                    *value = cell.wrapping_sub(&T::one()).count_ones() as u8;
                }
            },
        );
        Block::from_numbers(&values)
    }
}

/// Remoteness: an odd one stands as it is and an even one inverted, so the greatest cell is the best option.
#[derive(Clone, Copy)]
pub struct Preference;

impl Preference {
    #[inline(always)]
    fn value(cell: u32) -> Nimber {
        cell.min(!cell)
    }
}

impl Coding for Preference {
    type Cell = u32;

    #[inline(always)]
    fn join(first: u32, second: u32) -> u32 {
        first.max(second)
    }

    #[inline(always)]
    fn settle(self, options: u32) -> u32 {
        Self::encode(if options == 0 { 0 } else { Self::value(options) + 1 })
    }

    #[inline(always)]
    fn encode(value: Nimber) -> u32 {
        if value.is_multiple_of(2) { !value } else { value }
    }

    fn decode(cells: &[u32]) -> Block {
        Block::from_values(&cells.iter().map(|&cell| Self::value(cell)).collect::<Vec<_>>())
    }
}
