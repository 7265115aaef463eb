//! Holding a proved solution against values that were found without automata.
//!
//! This proves nothing more. It is a guard against a fault in the prover, or in a game's text in the rule language.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::automata::solution::{Solution, Subject};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::base::text::joined;
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::game::Game;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::space::rank::Ranker;

/// About so many positions are solved afresh.
const FRESH_VALUES: u64 = 1 << 10;
/// A position of this level may have many moves already.
const FRESH_LEVEL: u64 = 200;
/// At most so many stored values are read.
const STORED_VALUES: u64 = 1 << 18;

/// Fails if the rules or the stored table contradict `solution` at a small position.
pub fn hold_against_tables(context: &Context, game: &Game, solution: &Solution) -> Result<()> {
    let (space, control) = (&game.space, context.control());
    let level = space.complete_level(FRESH_VALUES).unwrap_or(0).min(FRESH_LEVEL);
    // The kernel of a built-in game knows nothing of the text that the proof started from.
    let trust = if game.is_defined() { Trust::RulesOnly } else { Trust::Tuned };
    match Job::new(game, level, trust).and_then(|job| job.values(control)) {
        Ok(values) => compare(context, game, solution, level, "the rules give", |rank, _| Ok(values[rank as usize]))?,
        Err(error) if error.kind() == ErrorKind::Limit => {
            control.note(format!("no table can confirm the proof: {error}"))
        }
        Err(error) => return Err(error),
    }
    let table = context.catalog.table(game);
    let stored = context.unless_unusable(table.extent().map(|extent| Reader::new(&table, &extent)), || true)?;
    let Some(mut reader) = stored else { return Ok(()) };
    let level = reader.level().min(space.complete_level(STORED_VALUES).unwrap_or(0));
    compare(context, game, solution, level, "the stored table has", |_, position| reader.value(position))
}

fn compare(
    context: &Context,
    game: &Game,
    solution: &Solution,
    level: u64,
    source: &str,
    mut value_at: impl FnMut(u64, &[u64]) -> Result<Nimber>,
) -> Result<()> {
    let ranker = Ranker::new(&game.space, level)?;
    // The same few numbers come again and again.
    let mut written: FxHashMap<u64, Rc<[u8]>> = FxHashMap::default();
    let mut digits_of = |number: u64| {
        written.entry(number).or_insert_with(|| solution.automaton.base().digits(&number.into()).into()).clone()
    };
    let mut position = ranker.unrank(0);
    for rank in 0..ranker.size() {
        if rank > 0 {
            ranker.advance(rank, &mut position);
        }
        if rank.is_multiple_of(1 << 12) {
            context.control().tick("holding the proof against the table", rank, ranker.size())?;
        }
        if game.rules.is_defeated(&position) {
            continue;
        }
        let value = value_at(rank, &position)?;
        let numbers = position.iter().copied().chain((solution.subject == Subject::Values).then_some(value.into()));
        let is_accepted = solution.automaton.accepts_digits(&Vec::from_iter(numbers.map(&mut digits_of)));
        if is_accepted != (solution.subject == Subject::Values || value == 0) {
            let position = joined(position, " ");
            let message = format!("{source} the value {value} at {position}, against the proof, which is not stored");
            let help = "run `verify`; if it finds no wrong value, grundydb itself has a fault";
            return Err(Error::new(ErrorKind::Damaged, message).with_help(help));
        }
    }
    Ok(())
}
