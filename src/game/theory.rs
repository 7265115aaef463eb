//! What answers where no table reaches: published formulas, proved periods and proofs.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::{Nimber, Outcome, Statistic};
use crate::base::report::Source;
use crate::select::matches::{Matches, Request};
use crate::select::selection::Selection;
use crate::space::position::Position;

/// A theorem, never a conjecture, about one statistic of one game, for positions of any size.
pub trait Theory: Send + Sync {
    /// What a result names as the source of these answers.
    fn source(&self) -> Source {
        Source::Formula
    }

    /// The value or the outcome of a position, if the theorem covers it.
    fn known(&self, position: &Position, control: &Control) -> Result<Option<Known>>;

    /// The value at some coordinates, where that is much quicker than [`Theory::known`].
    fn quick_value(&self, _position: &[u64]) -> Option<u64> {
        None
    }

    /// Whether [`Theory::known`] gives the value of every position, unless it fails.
    fn gives_every_value(&self) -> bool {
        false
    }

    /// Whether [`Theory::known`] is a search, too slow to put to every option.
    fn is_costly(&self) -> bool {
        false
    }

    /// Legal options that may have the Grundy value `target`, or for 0 may lose.
    ///
    /// This serves positions with too many options to try. The caller keeps those that are confirmed, and
    /// wants only the first `limit` of them.
    fn shortlist(
        &self,
        _: &Position,
        _target: &BigUint,
        _limit: Option<u64>,
        _: &Control,
    ) -> Result<Option<Shortlist>> {
        Ok(None)
    }

    /// The options in order and one at a time, for positions that are too long to hold many of.
    ///
    /// With a `target` it may leave out those that a shortlist could.
    fn options(&self, _position: &Position, _target: Option<&BigUint>) -> Option<KnownOptions> {
        None
    }

    /// When the theory lists, counts and samples the rows of a selection by itself.
    fn lists(&self, _selection: &Selection) -> Lists {
        Lists::Never
    }

    /// The rows of a selection for which [`Theory::lists`] said so.
    fn matches(&self, _request: Request) -> Result<Option<Box<dyn Matches>>> {
        Ok(None)
    }

    /// For `kernel`: the P-position with each index, where they are numbered pairs.
    fn kernel(&self, _control: &Control) -> Option<PairAt> {
        None
    }

    /// More keys and values for `info`.
    fn facts(&self, _control: &Control) -> Result<Vec<(&'static str, String)>> {
        Ok(Vec::new())
    }
}

/// Options, each with what is known of it.
pub type KnownOptions = Box<dyn Iterator<Item = (Position, Known)> + Send>;
/// Gives the pair of piles with an index.
pub type PairAt = Box<dyn Fn(&BigUint) -> Result<[BigUint; 2]> + Send>;

/// When a theory finds the rows of a selection, rather than a scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lists {
    /// It does not.
    Never,
    /// Where the table does not reach. The selection's level may then be open, or past the limit of a filter.
    PastTable,
    /// From the table, which must reach.
    FromTable,
    /// Whether or not the table reaches.
    Always,
}

/// Legal options among which to look for winning moves.
pub struct Shortlist {
    /// The piles of each option.
    pub options: Vec<Vec<BigUint>>,
    /// Whether they hold every winning move, rather than at least one.
    pub complete: bool,
}

/// What is known of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Known {
    /// Its value.
    Value(BigUint),
    /// Only its outcome.
    Outcome(Outcome),
    /// Its value is infinite, and these are the finite values of its options, ascending.
    Infinite(Vec<Nimber>),
}

impl Known {
    /// From a criterion for the P-positions, in a statistic that is 0 exactly there.
    pub fn by_criterion(mover_loses: bool) -> Self {
        Self::of_outcome(Statistic::Grundy, Outcome::by_criterion(mover_loses))
    }

    /// What an outcome says under any statistic.
    pub fn of_outcome(statistic: Statistic, outcome: Outcome) -> Self {
        statistic.value_of(outcome).map_or(Self::Outcome(outcome), |value| Self::Value(value.into()))
    }

    /// Who wins.
    pub fn outcome(&self, statistic: Statistic) -> Outcome {
        match self {
            Self::Value(value) => statistic.outcome(value.to_u64().unwrap_or(u64::MAX)),
            Self::Outcome(outcome) => *outcome,
            Self::Infinite(exits) if exits.contains(&0) => Outcome::N,
            Self::Infinite(_) => Outcome::D,
        }
    }

    /// What is known of two positions side by side, whose values are Grundy values, perhaps generalised.
    pub fn plus(self, other: Self) -> Self {
        let is_infinite = |known: &Self| matches!(known, Self::Infinite(_) | Self::Outcome(Outcome::D));
        match (self, other) {
            (Self::Value(one), Self::Value(other)) => Self::Value(one ^ other),
            (Self::Value(zero), known) | (known, Self::Value(zero)) if zero.is_zero() => known,
            (Self::Value(value), Self::Infinite(exits)) | (Self::Infinite(exits), Self::Value(value)) => {
                // A value too large for an exit differs from them all.
                let Some(value) = value.to_u32() else { return Self::Outcome(Outcome::D) };
                let mut exits = Vec::from_iter(exits.into_iter().map(|exit| exit ^ value));
                exits.sort_unstable();
                Self::Infinite(exits)
            }
            (one, other) if is_infinite(&one) && is_infinite(&other) => Self::Infinite(Vec::new()),
            _ => Self::Outcome(Outcome::Unknown),
        }
    }

    /// Whether the value is `target`, if that can be told.
    pub fn equals(&self, target: &BigUint) -> Option<bool> {
        match self {
            Self::Value(value) => Some(value == target),
            Self::Outcome(outcome) => {
                (target.is_zero() && *outcome != Outcome::Unknown).then_some(*outcome == Outcome::P)
            }
            Self::Infinite(_) => Some(false),
        }
    }
}

/// What is published about a game, under every statistic.
pub trait Theorems: Send + Sync {
    /// What they say of one statistic.
    fn under(self: Arc<Self>, statistic: Statistic) -> Arc<dyn Theory>;
}
