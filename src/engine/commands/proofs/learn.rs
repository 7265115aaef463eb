//! `learn`: a solution guessed from the table, and proved.

use super::claim::document;
use super::evidence::hold_against_tables;
use super::prove::{report_unknown, row};
use crate::automata::game::{allowance, asked_base, play};
use crate::automata::learn::search::{self, Examples, Lesson};
use crate::automata::proof::claims::Verdict;
use crate::automata::solution::Subject;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::base::report::Source;
use crate::engine::catalog::proofs::{keep, solution_key};
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::Stream;
use crate::engine::values::access::{AccessPath, Purpose, not_stored};
use crate::game::Game;
use crate::select::interval::Interval;
use crate::select::selection::Selection;
use crate::space::field::{Field, NO_FIELDS};
use crate::syntax::ast::Filter;
use crate::syntax::proof::Effort;

/// With no filter, the table is read at no more than so many tuples of piles.
const USUAL_TUPLES: f64 = (1 << 24) as f64;
/// Nor at larger piles than this.
const USUAL_PILE: u64 = (1 << 14) - 1;
/// Nor does it grow by a step that is estimated to take longer.
const USUAL_SECONDS: f64 = 5.0;

/// What is to be learned, and how hard to try.
pub struct Learn {
    of_values: bool,
    bound: Option<Selection>,
    effort: Effort,
}

impl Learn {
    pub fn bind(game: &Game, of_values: bool, filter: &Filter, effort: Effort) -> Result<Self> {
        Ok(Self { of_values, bound: bound(game, filter)?, effort })
    }

    pub fn run(self, Setting { context, game, .. }: Setting) -> Result<Stream> {
        let Self { of_values, bound, effort } = self;
        let subject = if of_values && !game.statistic.is_outcome() { Subject::Values } else { Subject::Outcomes };
        let field = if game.space.fields().contains(&Field::Heap) { Field::Heap } else { Field::Max };

        let (allowance, base) = (allowance(effort, context.control()), asked_base(effort));
        let mut table = GrowingTable { context, game, bound: bound.as_ref(), reader: None, refused: None };
        let lesson =
            play(game, context.control()).and_then(|play| search::learn(&play, subject, base, &mut table, &allowance));
        let Lesson { largest, outcome } =
            lesson.unwrap_or_else(|reason| Lesson { largest: None, outcome: Err(reason) });
        let learned_from = largest.map(|largest| format!("{field}<={largest}"));
        let solution = match (outcome, table.refused) {
            (Ok(solution), _) => solution,
            (Err(reason), refused) => {
                let command = if of_values { "learn value" } else { "learn" };
                let reason = match refused.filter(|_| reason.help().is_none()) {
                    Some(pile) => {
                        reason.with_help(format!("allow a larger table, as with `{command} {field}<={pile}`"))
                    }
                    None => reason,
                };
                return report_unknown(context, reason, None).map(|()| row("unknown", base, None, learned_from));
            }
        };
        hold_against_tables(context, game, &solution)?;
        let (base, states) = (solution.automaton.base(), solution.automaton.states());
        let verdict = Verdict { base, states, solution: Some(solution), counterexample: None };
        keep(context, &[game], &solution_key(game, subject), &document(Some(game), &verdict, &allowance))?;
        context.report.used(Source::Proof);
        Ok(row("proved", Some(base), Some(states), learned_from))
    }
}

/// The user's bound on the table, if there is one.
fn bound(game: &Game, filter: &Filter) -> Result<Option<Selection>> {
    let selection = Selection::bind(game, filter)?;
    let Some(first) = filter.conditions.first() else { return Ok(None) };
    let is_upper_bound = |(field, interval): &(Field, Interval)| {
        *field != Field::Value && interval.high.is_some() && interval.low.bits() == 0 && interval.holes.is_empty()
    };
    if selection.top_level(&*game.space)?.is_none() || !selection.intervals.iter().all(is_upper_bound) {
        let error = Error::input("the filter of `learn` must be an upper bound on all the piles");
        return Err(error.at(&first.field.span).with_help(format!("write `learn {}<=500`", game.space.level_field())));
    }
    Ok(Some(selection))
}

/// The game's table, which grows as far as the bound allows.
struct GrowingTable<'a> {
    context: &'a Context,
    game: &'a Game,
    bound: Option<&'a Selection>,
    reader: Option<Reader>,
    /// The largest pile of the table that was past the bound.
    refused: Option<u64>,
}

impl GrowingTable<'_> {
    /// The plan for the positions with piles up to `highs`, if they are within the bound.
    fn access_path(&self, highs: &[u64]) -> Result<Option<AccessPath>> {
        let space = &self.game.space;
        let plan = || AccessPath::plan(self.context, self.game, space.level(highs), Purpose::Compute);
        if let Some(selection) = self.bound {
            let mut fields = NO_FIELDS;
            space.measure(highs, &mut fields);
            let fits = |(field, _): &(Field, _)| selection.range(*field).contains(fields[field.slot()] as u64);
            return selection.intervals.iter().all(fits).then(plan).transpose();
        }
        let tuples: f64 = highs.iter().map(|&high| high as f64 + 1.0).product();
        if tuples > USUAL_TUPLES || highs.iter().any(|&high| high > USUAL_PILE) {
            return Ok(None);
        }
        let access_path = plan()?;
        let is_quick = access_path.job()?.is_none() || access_path.seconds()? <= USUAL_SECONDS;
        Ok(is_quick.then_some(access_path))
    }
}

impl Examples for GrowingTable<'_> {
    fn prepare(&mut self, highs: &[u64]) -> Result<bool> {
        let access_path = match self.access_path(highs) {
            Err(error) if error.kind() == ErrorKind::Limit && self.bound.is_none() => None,
            access_path => access_path?,
        };
        let Some(access_path) = access_path else {
            self.refused = highs.iter().copied().max();
            return Ok(false);
        };
        self.reader = access_path.open(self.context)?.filter(|reader| reader.level() >= access_path.level);
        self.reader.as_ref().map(|_| true).ok_or_else(|| not_stored(self.game, access_path.level))
    }

    fn value(&mut self, position: &[u64]) -> Result<Nimber> {
        self.reader.as_mut().expect("a table is prepared before it is read").value(position)
    }
}
