//! What a game must say about itself, and what it may.

use std::sync::Arc;

use num_bigint::BigUint;

use super::options::{Flow, Stop, Visit, completed};
use super::recipe::Recipe;
use super::shape::Structure;
use super::text::Text;
use super::theory::Theory;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Statistic;
use crate::expr::ruleset::Ruleset;
use crate::space::Space;
use crate::space::position::Position;
use crate::space::symmetry::Symmetry;

/// What a game's constructor returns.
pub type Built = Result<Arc<dyn Rules>>;

/// A game. Only the methods with no body are required.
pub trait Rules: Send + Sync {
    /// The name that the registry parses back into this game. It names the table for good.
    fn name(&self) -> String;

    /// The positions. The options of a built-in game rank below their position there.
    fn space(&self) -> Arc<dyn Space>;

    /// Visits the options, repeats allowed, with small takes first. A built-in game keeps each pile in its place.
    ///
    /// `position` is scratch space, and is as it was unless the listing stopped early. Rules that may
    /// work long between two options poll `control`.
    fn options(&self, position: &mut [u64], control: &Control, visit: &mut Visit) -> Flow;

    /// Whether a position has any option.
    fn has_move(&self, position: &mut [u64]) -> Result<bool> {
        Ok(!completed(self.options(position, &Control::default(), &mut |_| Err(Stop::Enough)))?)
    }

    /// Whether an option may be several positions side by side, or none, whose values add up as nimbers.
    fn splits(&self) -> bool {
        false
    }

    /// For `info`: the rules, and what is known, in a sentence or two each.
    fn about(&self) -> [String; 2];

    /// The shape of the moves, if a tuned solver fits it. Without one, every move is walked.
    fn structure(&self) -> Structure {
        Structure::General
    }

    /// The moves of a built-in game in the rule language, if that can state them.
    fn text(&self) -> Option<Text> {
        None
    }

    /// The checked rules, if the options come from them. Then the solvers may compile them.
    fn ruleset(&self) -> Option<Arc<Ruleset>> {
        None
    }

    /// What the game is made from, if it is defined in the rule language or built on such a game.
    fn recipe(&self) -> Option<&Recipe> {
        None
    }

    /// The rearrangements that keep the game the same.
    fn symmetry(&self) -> Result<Symmetry> {
        Ok(self.space().symmetry())
    }

    /// Whether the point is off the board. It has a rank, but no row and no move to it. Sorted piles have none.
    fn is_defeated(&self, _position: &[u64]) -> bool {
        false
    }

    /// The starting position for a total, in a game that has starts.
    fn start(&self, _total: &BigUint) -> Option<Position> {
        None
    }

    /// Whether adding the same to a huge pile and to what each move leaves of it gives the moves of the larger pile.
    ///
    /// Only then can the options of a pile be listed that is too large for a machine word.
    fn shifts_with_piles(&self) -> bool {
        true
    }

    /// A position of a lower level that has the same value under `statistic`, if there is one.
    fn simplified(&self, _position: &Position, _statistic: Statistic) -> Option<Position> {
        None
    }

    /// The published theorems about one statistic.
    fn theory(self: Arc<Self>, _statistic: Statistic) -> Option<Arc<dyn Theory>> {
        None
    }
}
