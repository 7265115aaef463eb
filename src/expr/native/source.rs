//! What a program is made from, and what it does with the options that it finds.

use super::flat::FlatMove;
use super::numbering::{NUMBER_BITS, Numbering};
use crate::expr::ruleset::Board;

/// Moves, and what to do with their options.
#[derive(Clone, Debug)]
pub struct Source {
    /// The kind of position.
    pub board: Board,
    /// The moves.
    pub moves: Vec<FlatMove>,
    /// What to do with the options.
    pub output: Output,
    /// The largest pile or part that the code serves. The smaller it is, the fewer checks for overflow are needed.
    pub largest: i64,
}

/// Set on the key of each part of a sum. The parts are followed by [`END_OF_SUM`].
pub const PART: u64 = 1 << 63;
/// Ends the parts of a sum. No position has this key.
pub const END_OF_SUM: u64 = 1 << NUMBER_BITS;

/// The job of a program.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "jit"), expect(dead_code, reason = "only the code generator reads it"))]
pub enum Output {
    /// Looks up each option's value in a tally, and marks it there.
    Marks(Numbering),
    /// Looks up each option's value, and keeps the two that decide the remoteness.
    Extremes(Numbering),
    /// Lists the key of each option.
    Keys(Numbering),
    /// The same for a run of positions, along which the pile at this place grows.
    Runs(Numbering, usize),
    /// Lists the numbers of each "option" as they are. Shapes evaluate their bounds in this way.
    Numbers,
}

impl Output {
    /// How it numbers positions, if it does.
    #[cfg(feature = "jit")]
    pub fn numbering(&self) -> Option<&Numbering> {
        match self {
            Self::Marks(numbering) | Self::Extremes(numbering) | Self::Keys(numbering) | Self::Runs(numbering, _) => {
                Some(numbering)
            }
            Self::Numbers => None,
        }
    }
}
