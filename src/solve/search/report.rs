//! The errors of a search, which show the line of play that led to them.

use std::ops::ControlFlow;

use crate::base::control::Control;
use crate::base::error::Error;
use crate::base::text::{clipped, counted, joined};
use crate::expr::plain;
use crate::expr::ruleset::Ruleset;
use crate::game::Game;
use crate::game::evaluated::as_rules_see;

/// The most positions of a line that a message shows.
pub const SHOWN: usize = 8;
/// The most characters of a position or a move.
const WIDEST: usize = 80;

fn written(game: &Game, line: &[Vec<u64>]) -> String {
    joined(line.iter().map(|position| clipped(&game.space.write(&game.space.position(position)), WIDEST)), " -> ")
}

/// The text of a move that leads from one position to the other, in a defined game.
fn move_between(game: &Game, from: &[u64], to: &[u64]) -> Option<String> {
    let rules = game.rules.ruleset()?;
    let (from, to) = (as_rules_see(&rules.board, from).ok()?, as_rules_see(&rules.board, to).ok()?);
    let leads_there = |only: Ruleset| {
        let flow = plain::options(&only, &from, &Control::default(), &mut |parts| {
            Ok(if parts.contains(&&to[..]) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        flow.is_ok_and(|flow| flow.is_break())
    };
    let found =
        rules.moves.iter().find(|&step| leads_there(Ruleset { moves: vec![step.clone()], ..(*rules).clone() }))?;
    Some(clipped(&found.text, WIDEST))
}

/// Names the move of a step that made the position no smaller, since that is the likely mistake.
fn with_culprit(error: Error, game: &Game, [from, to]: &[Vec<u64>; 2]) -> Error {
    let Some(text) = move_between(game, from, to) else { return error };
    let [from, to] = [from, to].map(|position| written(game, std::slice::from_ref(position)));
    Error::new(error.kind(), format!("{error}; the move `{text}` leads from {from} to {to}"))
}

/// For a cycle of so many moves, given its first positions and a step of it that rises.
pub fn cycle(game: &Game, start: &[Vec<u64>], moves: usize, rise: &[Vec<u64>; 2]) -> Error {
    let (line, first) = (written(game, start), written(game, &start[..1]));
    let skipped = if moves > start.len() { " -> ..." } else { "" };
    let message =
        format!("play returns to a position, in a cycle of {}: {line}{skipped} -> {first}", counted(moves, "move"));
    with_culprit(Error::input(message), game, rise).with_help(help(game))
}

/// For a line of play that has run past a limit, given its first positions and a step of it that rises, if it has one.
pub fn endless(game: &Game, start: &[Vec<u64>], limit: &Error, rise: Option<&[Vec<u64>; 2]>) -> Error {
    let line = written(game, start);
    let Some(rise) = rise else {
        return Error::limit(format!("the search of {line} -> ... is too large: {limit}"));
    };
    let error = Error::limit(format!("play may be endless, as in {line} -> ...: {limit}"));
    with_culprit(error, game, rise).with_help(help(game))
}

fn help(game: &Game) -> String {
    format!("add an `if` to that move so that play ends, or `use loopy({})`, where it need not", game.in_normal_play())
}
