//! Defined games with no database, and their values by plain recursion.

use std::collections::HashMap;

use grundydb::Game;
use grundydb::internals::Definitions;
use grundydb::internals::control::Control;
use grundydb::internals::game::defined::Directory;
use grundydb::internals::nimber::{Nimber, Statistic};
use grundydb::internals::parts;
use grundydb::internals::syntax::parse_term;

/// A game by its name, after a definition if there is one.
pub fn try_defined(definition: &str, name: &str) -> grundydb::Result<Game> {
    let mut definitions = Definitions::shipped();
    if !definition.is_empty() {
        definitions.define(definition)?;
    }
    definitions.resolve(&parse_term(name)?)
}

#[track_caller]
pub fn defined(definition: &str, name: &str) -> Game {
    try_defined(definition, name).unwrap_or_else(|error| panic!("{name} of {definition}: {error}"))
}

/// The value of a position straight from the definitions, or `None` if play from it meets a cycle or a fault.
pub fn naive(game: &Game, position: &[u64], known: &mut HashMap<Vec<u64>, Option<Nimber>>) -> Option<Nimber> {
    if let Some(&value) = known.get(position) {
        return value;
    }
    known.insert(position.to_vec(), None);
    let ((rules, statistic), mut options) = (parts(game), Vec::new());
    let listed = rules.options(&mut position.to_vec(), &Control::default(), &mut |parts| {
        options.push(parts.iter().map(|part| part.to_vec()).collect::<Vec<_>>());
        Ok(())
    });
    listed.ok()?;
    let sum = |parts: &Vec<Vec<u64>>| parts.iter().try_fold(0, |sum, part| Some(sum ^ naive(game, part, known)?));
    let values: Vec<Nimber> = options.iter().map(sum).collect::<Option<_>>()?;
    let mex = (0..).find(|value| !values.contains(value))?;
    let value = match statistic {
        Statistic::Loopy(_) => unreachable!("these games end"),
        Statistic::Misere | Statistic::MisereOutcome if values.is_empty() => 1,
        Statistic::Grundy | Statistic::Misere => mex,
        Statistic::Outcome | Statistic::MisereOutcome => mex.min(1),
        Statistic::Remoteness => {
            values.iter().filter(|&value| value % 2 == 0).min().or(values.iter().max()).map_or(0, |value| value + 1)
        }
    };
    known.insert(position.to_vec(), Some(value));
    Some(value)
}
