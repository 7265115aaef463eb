//! The named numbers that describe a row.

use std::fmt;

use crate::base::limits;

/// A number that filters, expressions and groupings can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    /// The Grundy value, or the statistic in use.
    Value,
    /// The letters in a word.
    Length,
    /// The 1s in a word.
    Popcount,
    /// The largest pile.
    Max,
    /// All the tokens.
    Total,
    /// A lattice game's weighted total.
    Weight,
    /// The heap of a one-heap game.
    Heap,
    /// One pile, counted from 0 but named from `x1`.
    Pile(usize),
    /// One of some interchangeable piles, counted from the smallest.
    Ascending(usize),
    /// The sum of a partition's parts.
    Size,
    /// The number of a partition's parts.
    Parts,
    /// A partition's largest part.
    Largest,
    /// The number of a graph's vertices.
    Vertices,
    /// The number of pairs of them that are adjacent.
    Edges,
}

/// The slot of the first pile; the others follow.
pub const PILE_SLOTS: usize = 4;
/// The most piles that a game has.
pub const MOST_PILES: usize = limits::PILES.most as usize;

/// The most that a sum of heaps has. Its piles have no names of their own, so they may fill the slots of those too.
pub const MOST_HEAPS: usize = limits::HEAPS.most as usize;
const _: () = assert!(MOST_HEAPS <= 2 * MOST_PILES);
/// A row's fields, each in its slot.
pub type Fields = [i64; PILE_SLOTS + 2 * MOST_PILES];
/// The fields of no row in particular.
pub const NO_FIELDS: Fields = [0; PILE_SLOTS + 2 * MOST_PILES];

/// A number as a field holds it, where any that is too large becomes the largest.
#[inline(always)]
pub fn clamped(number: u64) -> i64 {
    number.min(i64::MAX as u64) as i64
}

impl Field {
    /// Where a row keeps this field. Fields that no space has together share a slot.
    pub const fn slot(self) -> usize {
        match self {
            Self::Value => 0,
            Self::Length | Self::Max | Self::Largest | Self::Vertices => 1,
            Self::Popcount | Self::Total | Self::Size | Self::Edges => 2,
            Self::Weight | Self::Parts => 3,
            Self::Heap => PILE_SLOTS,
            Self::Pile(index) => PILE_SLOTS + index,
            Self::Ascending(index) => PILE_SLOTS + MOST_PILES + index,
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Value => "value",
            Self::Length => "length",
            Self::Popcount => "popcount",
            Self::Max => "max",
            Self::Total => "total",
            Self::Weight => "weight",
            Self::Heap => "heap",
            Self::Size => "size",
            Self::Parts => "parts",
            Self::Largest => "largest",
            Self::Vertices => "vertices",
            Self::Edges => "edges",
            Self::Ascending(index) => return write!(f, "sorted_x{}", index + 1),
            Self::Pile(index) => return write!(f, "x{}", index + 1),
        })
    }
}

/// The field `value` of a row that has none, as a draw has not.
pub const NO_VALUE: i64 = -1;
