//! The named numbers that describe a row.

use std::fmt;

/// A number that filters, expressions and groupings can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// The slot of the first pile; the others follow.
pub const PILE_SLOTS: usize = 4;

impl Field {
    /// Where a row keeps this field. Fields that no space has together share a slot.
    pub const fn slot(self) -> usize {
        match self {
            Self::Value => 0,
            Self::Length | Self::Max => 1,
            Self::Popcount | Self::Total => 2,
            Self::Weight => 3,
            Self::Heap => PILE_SLOTS,
            Self::Pile(index) => PILE_SLOTS + index,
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
            Self::Pile(index) => return write!(f, "x{}", index + 1),
        })
    }
}
