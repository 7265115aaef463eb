//! Extending a one-heap game's table until its period is proved.

use crate::base::error::Result;
use crate::base::limits;
use crate::base::machine::require_memory;
use crate::base::nimber::Nimber;
use crate::base::report::Source;
use crate::engine::catalog::reader;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::shape::Structure;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::solve::period::{Attempt, Period, Theorem};
use crate::solve::solver::Sink;
use crate::store::append::Appender;
use crate::store::manifest::Manifest;

/// The values, the solver's copies and the search for a period.
const BYTES_A_HEAP: f64 = 32.0;
/// No solver gets further within the budget.
const BUDGET_HEAPS: u64 = 20_000_000;

pub fn is_provable(game: &Game) -> bool {
    Theorem::covering(game).is_some()
}

/// Whether the budget might yet take a table to `heap`, or to the proof of a period.
pub fn is_hopeful(game: &Game, manifest: &Manifest, heap: u64) -> bool {
    let is_searched = game.statistic.is_misere() && game.rules.splits();
    let may_be_sparse = matches!(game.structure, Structure::Octal(_)) && !is_searched && heap <= BUDGET_HEAPS;
    (is_provable(game) || may_be_sparse) && manifest.period.is_none() && manifest.values < BUDGET_HEAPS
}

/// Spends the budget on reaching `heap` or on proving a period, whichever comes first.
///
/// It just starts, as no estimate can tell whether a game is sparse or soon periodic.
pub fn reach_or_prove(context: &Context, game: &Game, heap: u64) -> Result<()> {
    // An earlier part of the same command may have done it.
    let extent = context.catalog.table(game).extent()?;
    if !extent.covers(heap) && is_hopeful(game, &extent.manifest, heap) {
        search(context, game, heap.min(BUDGET_HEAPS), true)?;
    }
    Ok(())
}

/// Stores new heaps' values and keeps them in memory.
struct Heaps<'a> {
    values: Vec<Nimber>,
    appender: Appender<'a>,
}

impl Sink for Heaps<'_> {
    fn end(&self) -> u64 {
        self.values.len() as u64
    }

    fn push(&mut self, values: &[Nimber]) -> Result<()> {
        self.values.extend_from_slice(values);
        self.appender.push(values)
    }

    fn task(&self) -> &'static str {
        "looking for a period"
    }
}

/// The values up to heap `last`, or as far as a proof, or if it `is_budgeted` as far as that goes; and any proved period.
pub fn search(context: &Context, game: &Game, last: u64, is_budgeted: bool) -> Result<(Vec<Nimber>, Option<Period>)> {
    let game_table = context.catalog.growing_table(game)?;
    let (table, control) =
        (&game_table.table, if is_budgeted { context.budgeted_share() } else { context.control().clone() });
    let (manifest, theorem) = (table.manifest()?, Theorem::covering(game));
    let last = last.min(limits::TABLE.most - 1);
    let room_for = |heaps: u64| {
        let work = || format!("looking for a period of {game} up to heap {}", heaps - 1);
        require_memory(heaps as f64 * BYTES_A_HEAP, work)
    };
    let stored = manifest.values.min(last + 1);
    room_for(stored)?;
    let values = reader::first_values(table, &manifest, stored)?;
    let mut prior = reader::stored(table, &manifest);
    context.report.used(Source::Stored);

    let mut heaps = Heaps { values, appender: game_table.appender(&manifest)? };
    let mut run = Job::new(game, last, Trust::Tuned)?.start_open_ended(stored)?;
    let mut prove = || loop {
        let count = heaps.end();
        let goal = match theorem.map(|theorem| (theorem, theorem.attempt(&heaps.values))) {
            Some((_, Attempt::Proved(period))) => return Ok(Some(period)),
            _ if count > last || control.budget().is_spent() => return Ok(None),
            // This theorem's need creeps up by a few values at a time.
            Some((Theorem::Subtraction(_), Attempt::Needs(needed))) => needed.max(count + count / 4).min(last + 1),
            Some((_, Attempt::Needs(needed))) => needed.min(last + 1),
            None if is_budgeted => (2 * count + 1).min(last + 1),
            None => last + 1,
        };
        if !control.budget().has_room_for(goal as f64 * size_of::<Nimber>() as f64) {
            return Ok(None);
        }
        room_for(goal)?;
        context.report.used(Source::Computed);
        control.unless_spent(run.fill(goal, &mut prior, &mut heaps, &control))?;
    };
    let outcome = prove();
    let proof = outcome.clone().ok().flatten().map(|period| (period.start, period.length));
    let period = heaps.appender.finish_after(outcome, proof)?;
    Ok((heaps.values, period))
}
