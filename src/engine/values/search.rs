//! Single positions past the table: their stored values, or a search of what play can reach from them.

use std::sync::{Arc, Mutex};

use super::coordinates::coordinates;
use super::graph_search::{Asker, GraphSearcher, Occasion};
use super::plain_search::PlainSearcher;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::knowledge::Knowledge;
use crate::base::nimber::{Nimber, Outcome};
use crate::base::report::Source;
use crate::base::threads::locked;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::options::{GO_ON, Stop, completed};
use crate::game::shape::Structure;
use crate::space::graphs::graph::Graph;
use crate::space::position::Position;

/// A search that probably cannot end within its budget still gets so many seconds, since play may reach less than it seems.
const A_GLANCE: f64 = 0.02;
/// About how many positions of a built-in game are searched in a second.
const POSITIONS_A_SECOND: f64 = 100_000.0;
/// Values are kept for so many of a position's options, so that `moves` and `best` need no search of their own.
const KEPT_OPTIONS: usize = 10_000;

/// A search in one game, which stops at the values that are stored.
pub struct Searcher {
    context: Context,
    game: Game,
    method: Method,
    occasion: Occasion,
    /// What it may still spend.
    pub control: Control,
}

enum Method {
    Plain(Box<PlainSearcher>),
    OnGraphs(Arc<Mutex<GraphSearcher>>),
}

/// Whether the value of a position follows from those of its options' parts.
pub fn can_search(game: &Game) -> bool {
    game.statistic.is_additive() || !game.rules.splits() || game.is_loopy()
}

/// Whether a search of a position could end within so many seconds.
pub fn may_end_within(game: &Game, position: &Position, seconds: f64) -> bool {
    // The table of one heap is never more work than a search. Of other defined games nothing is known beforehand,
    // nor of a lattice game, whose rules are the user's too.
    let is_unknown = game.is_defined() && !game.is_one_heap() || matches!(game.structure, Structure::Vectors(_));
    let reach =
        |position: Vec<u64>| game.space.ranked().filter(|_| !is_unknown).map_or(0.0, |space| space.reach(&position));
    can_search(game)
        && coordinates(game, position).is_some_and(|position| reach(position) < seconds * POSITIONS_A_SECOND)
}

/// What a query allows the search of a position that no table will reach.
pub fn allowance(context: &Context, game: &Game, position: &Position) -> Control {
    let is_hopeful = game.is_defined() || may_end_within(game, position, context.budget.share());
    if is_hopeful { context.budgeted_share() } else { context.control().within(context.budget.part(A_GLANCE)) }
}

impl Searcher {
    pub fn new(context: &Context, game: &Game, control: Control, occasion: Occasion) -> Result<Self> {
        let method = match context.graph_searcher(game)? {
            Some(searcher) => Method::OnGraphs(searcher),
            None => Method::Plain(Box::new(PlainSearcher::new(context, game, occasion)?)),
        };
        Ok(Self { context: context.clone(), game: game.clone(), method, occasion, control })
    }

    /// The nim-sum over the parts of a position as typed, if each has a value.
    fn over_parts(
        &mut self,
        position: &Position,
        value: impl Fn(&mut Self, &[u64]) -> Result<Option<Nimber>>,
    ) -> Result<Option<Nimber>> {
        let (parts, mut sum) = (self.game.space.parts(position), 0);
        if parts.len() != 1 && !self.game.statistic.is_additive() {
            return Ok(None);
        }
        for part in parts {
            let Some(part) = coordinates(&self.game, &part) else { return Ok(None) };
            let Some(value) = value(self, &part)? else { return Ok(None) };
            sum ^= value;
        }
        Ok(Some(sum))
    }

    /// The value of a position, if it is stored by itself.
    pub fn stored(&mut self, position: &Position) -> Result<Option<Nimber>> {
        let stored = self.over_parts(position, |searcher, part| match &mut searcher.method {
            Method::Plain(plain) => plain.known(&searcher.game, part),
            Method::OnGraphs(_) => Ok(None),
        })?;
        Ok(stored.inspect(|_| self.context.report.used(Source::Stored)))
    }

    /// The value of a position, unless the search gives up.
    pub fn value(&mut self, position: &Position) -> Result<Option<Nimber>> {
        self.over_parts(position, Self::value_at)
    }

    /// Whether a position has a Grundy value, where that is quicker to tell than which it has, unless the search gives up.
    pub fn has_value(&mut self, position: &Position, value: Nimber) -> Result<Option<bool>> {
        let (Method::OnGraphs(searcher), Some(position)) = (&self.method, position.graph()) else { return Ok(None) };
        self.control.unless_spent(locked(searcher).has_value(&position.graph, value, self.asker()))
    }

    fn asker(&self) -> Asker<'_> {
        Asker { occasion: self.occasion, control: &self.control, report: &self.context.report }
    }

    /// The value at some coordinates, unless the search gives up.
    pub fn value_at(&mut self, position: &[u64]) -> Result<Option<Nimber>> {
        match &mut self.method {
            Method::Plain(plain) => plain.value(&self.game, position, &self.control, &self.context.report),
            Method::OnGraphs(searcher) => {
                let (searcher, graph) = (searcher.clone(), Graph::at(position));
                let value = match self.game.statistic.is_outcome() {
                    true => locked(&searcher)
                        .has_value(&graph, 0, self.asker())
                        .map(|is_zero| Outcome::by_criterion(is_zero).value()),
                    false => locked(&searcher).value(&graph, self.asker()),
                };
                self.control.unless_spent(value)
            }
        }
    }

    /// Finds the value of a position and stores it, unless the search gives up. The plain search stores its options' too.
    pub fn find_and_store(&mut self, position: &Position) -> Result<Option<Nimber>> {
        let Some(whole) = self.value(position)? else { return Ok(None) };
        for part in self.game.space.parts(position) {
            coordinates(&self.game, &part).map_or(Ok(()), |part| self.keep(part, true))?;
        }
        self.finish().map(|()| Some(whole))
    }

    /// Has the value at some coordinates stored, by [`Searcher::finish`] at the latest.
    pub fn keep(&mut self, mut position: Vec<u64>, with_options: bool) -> Result<()> {
        let Method::Plain(plain) = &self.method else { return self.value_at(&position).map(drop) };
        let (stored, mut found) = (plain.stored.clone(), Vec::new());
        let options = if with_options { self.first_options(&mut position)? } else { Vec::new() };
        for position in options.into_iter().chain([position]) {
            found.extend(self.value_at(&position)?.map(|value| (position, Knowledge::solved(value))));
        }
        stored.add(found, false)
    }

    /// Makes all that is to be stored durable.
    pub fn finish(&self) -> Result<()> {
        match &self.method {
            Method::Plain(plain) => plain.stored.flush(),
            Method::OnGraphs(searcher) => locked(searcher).finish(),
        }
    }

    fn first_options(&self, position: &mut [u64]) -> Result<Vec<Vec<u64>>> {
        let mut options = Vec::new();
        completed(self.game.rules.options(position, self.context.control(), &mut |parts| {
            options.extend(parts.iter().map(|part| part.to_vec()));
            if options.len() < KEPT_OPTIONS { GO_ON } else { Err(Stop::Enough) }
        }))?;
        options.iter_mut().for_each(|option| self.game.space.canonical(option));
        Ok(options)
    }
}

/// The refusal of a position of a defined game whose search gave up. Other games are better served by their tables.
pub fn refusal(game: &Game, position: &Position) -> Option<Error> {
    let written = Some(game.space.write(position)).filter(|written| written.len() <= 200);
    let written = written.unwrap_or_else(|| "POSITION".into());
    let message = format!("this position of {game} needs a longer search than a query makes by itself");
    let help = format!("run `compute {written}` first, which goes on and keeps the value");
    game.is_defined().then(|| Error::new(ErrorKind::NotStored, message).with_help(help))
}
