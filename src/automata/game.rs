//! A game as the prover takes it.

use std::sync::Arc;

use super::allowance::{Allowance, DEFAULT_STATES};
use super::base::Base;
use super::domain::Domain;
use super::lower::rules::Relations;
use super::proof::claims::Play;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::nimber::Statistic;
use crate::expr::ruleset::Ruleset;
use crate::game::Game;
use crate::syntax::parse_term;
use crate::syntax::proof::{BaseName, Effort};
use crate::syntax::term::Term;

/// The rules of a game in the language, if proofs can be about it.
fn ruleset(game: &Game) -> Result<Arc<Ruleset>> {
    if game.is_loopy() {
        return Err(Error::limit("play that need not end is outside the method"));
    }
    if game.statistic == Statistic::Remoteness {
        let error = Error::limit("remoteness is outside the method");
        return Err(error.with_help("prove the P-positions or the values of the plain game"));
    }
    if game.single_heap().is_some() {
        return Err(
            Error::limit("a game of several heaps is outside the method").with_help("prove the values of one heap")
        );
    }
    game.ruleset().map_err(|_| Domain::not_piles())
}

/// The points that are off the board. Only a lattice game has any, and its name lists them.
fn defeated(game: &Game) -> Result<Vec<Vec<u64>>> {
    let name = game.rules.name();
    let term = parse_term(&name)?;
    let Some([_, points]) = term.call("lattice") else { return Ok(Vec::new()) };
    let point = |point: &Term| point.list("a point")?.iter().map(|entry| Ok(entry.integer("a pile")? as u64)).collect();
    points.list("the defeated positions")?.iter().map(point).collect()
}

/// The positions of a game.
pub fn domain(game: &Game) -> Result<Domain> {
    Domain::new(&ruleset(game)?.board, defeated(game)?)
}

/// The moves of a game, and who wins at the end.
pub fn play(game: &Game, control: &Control) -> Result<Play> {
    let relations = Relations::new(&*ruleset(game)?, defeated(game)?, control)?;
    Ok(Play { relations, is_misere: game.statistic.is_misere() })
}

/// The base that the user asked for.
pub fn asked_base(effort: Effort) -> Option<Base> {
    effort.base.map(|name| match name {
        BaseName::Radix(radix) => Base::Radix(radix),
        BaseName::Fibonacci => Base::Fibonacci,
    })
}

/// The allowance that the user allows.
pub fn allowance(effort: Effort, control: &Control) -> Allowance {
    Allowance::new(control, effort.states.unwrap_or(DEFAULT_STATES))
}
