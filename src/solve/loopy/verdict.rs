//! What is known of a position of a loopy game, and how that is stored.

use crate::base::knowledge::Knowledge;
use crate::base::nimber::{Nimber, Outcome, Statistic};

/// What a search has proved of a position, under one statistic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has this value.
    Value(Nimber),
    /// It is a draw.
    Draw,
    /// The mover wins, and it has no finite value.
    Win,
    /// A wider search may tell more than this outcome.
    Open(Outcome),
}

const DRAW: Nimber = 1;
const WIN: Nimber = 2;

impl Verdict {
    /// Nothing is proved.
    pub const UNKNOWN: Self = Self::Open(Outcome::Unknown);

    /// Who wins.
    pub fn outcome(self, statistic: Statistic) -> Outcome {
        match self {
            Self::Value(value) => statistic.outcome(value.into()),
            Self::Draw => Outcome::D,
            Self::Win => Outcome::N,
            Self::Open(outcome) => outcome,
        }
    }

    /// The number that a table holds, unless more may be found.
    #[inline]
    pub fn code(self) -> Option<Nimber> {
        match self {
            Self::Value(0) => Some(0),
            Self::Value(value) => Some(value + WIN),
            Self::Draw => Some(DRAW),
            Self::Win => Some(WIN),
            Self::Open(_) => None,
        }
    }

    /// What that number means.
    pub fn of_code(code: Nimber) -> Self {
        match code {
            0 => Self::Value(0),
            DRAW => Self::Draw,
            WIN => Self::Win,
            _ => Self::Value(code - WIN),
        }
    }

    /// The same for the store of positions. An outcome alone rules out some codes.
    pub fn knowledge(self) -> Knowledge {
        match self {
            Self::Open(Outcome::N) => Knowledge::NONE.excluding(0).excluding(DRAW),
            Self::Open(Outcome::P) => Knowledge::NONE.excluding(DRAW).excluding(WIN),
            _ => self.code().map_or(Knowledge::NONE, Knowledge::solved),
        }
    }

    /// What that means.
    pub fn of_knowledge(known: Knowledge) -> Self {
        match known.value() {
            Some(code) => Self::of_code(code),
            None if known.is(0) == Some(false) => Self::Open(Outcome::N),
            None if known.is(WIN) == Some(false) => Self::Open(Outcome::P),
            None => Self::UNKNOWN,
        }
    }

    /// Whether this says all that the other does.
    pub fn confirms(self, other: Self, statistic: Statistic) -> bool {
        match other {
            Self::Open(outcome) => outcome == Outcome::Unknown || self.outcome(statistic) == outcome,
            _ => self == other,
        }
    }
}
