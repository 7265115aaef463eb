//! The moves of a built-in game, written in the rule language.
//!
//! `info` prints this text, `moves of` borrows it, proofs start from it and the solvers compile it. Where a game's piles are
//! interchangeable, its text holds for the piles in any order, so that a game that keeps its piles in place can borrow it.

use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::expr::check::instantiate_built_in;
use crate::expr::ruleset::Ruleset;
use crate::syntax::parse_built_in;

/// Loops of at most so many turns have constant ends, so that solvers and the prover can write them out.
///
/// Longer ones end where the piles do, or nearly all their turns would give no move.
pub const SHORT_LOOPS: u64 = 4096;

/// What stands after `on` in a definition.
#[derive(Clone)]
pub struct Text {
    /// The position.
    pub position: String,
    /// The moves.
    pub moves: Vec<String>,
}

impl Text {
    /// Moves on the heap `n`.
    pub fn on_heap(moves: Vec<String>) -> Self {
        Self { position: "n".into(), moves }
    }

    /// Moves on the list `p` of piles that keep their places.
    pub fn on_piles(piles: usize, moves: Vec<String>) -> Self {
        Self { position: format!("piles({piles}) p"), moves }
    }

    /// Moves on the list `p` of interchangeable piles.
    pub fn on_sorted(piles: usize, moves: Vec<String>) -> Self {
        Self { position: format!("sorted piles({piles}) p"), moves }
    }

    /// A `define` command for the game with this table, under the name `my_…`.
    pub fn definition(&self, table: &str) -> String {
        let name = table.split('(').next().unwrap_or_default();
        format!("define my_{name} on {} {{ {} }}", self.position, self.moves.join("; "))
    }

    /// The checked rules of the game with this table.
    pub fn ruleset(&self, table: &str) -> Result<Ruleset> {
        let rules = parse_built_in(&self.definition(table)).and_then(|typed| instantiate_built_in(&typed));
        Ok(Ruleset { built_in: Some(table.into()), ..rules.map_err(|error| error.within(unwritten(table)))? })
    }
}

/// The error for a built-in game that has no text, or one that is past the limits of the language.
pub fn unwritten(table: &str) -> Error {
    Error::input(format!("the rule language cannot state {}", quoted(table)))
}
