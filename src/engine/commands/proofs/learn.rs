//! `learn`: a solution guessed from the table, and proved.

use super::claim::document;
use super::evidence::hold_against_tables;
use super::formula::{FindFormula, Finding, bound};
use super::prove::{report_unknown, row};
use crate::automata::allowance::Allowance;
use crate::automata::game::{allowance, asked_base, play};
use crate::automata::learn::search::{self, Examples, Lesson};
use crate::automata::proof::claims::Verdict;
use crate::automata::solution::Subject;
use crate::base::error::{ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::base::report::Source;
use crate::engine::catalog::proofs::{keep, solution_key, statement_key};
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::Stream;
use crate::engine::values::access::{AccessPath, Purpose, not_stored};
use crate::game::Game;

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

/// A formula is guessed from at most so many rows, which takes a moment.
const FORMULA_ROWS: f64 = 800.0;
/// What their table may cost, unless the user has bounded it.
const FORMULA_SECONDS: f64 = 0.1;

/// What is to be learned, and how hard to try.
pub struct Learn {
    of_values: bool,
    bound: Option<Selection>,
    effort: Effort,
}

impl Learn {
    pub fn bind(game: &Game, of_values: bool, filter: &Filter, effort: Effort) -> Result<Self> {
        Ok(Self { of_values, bound: bound(game, filter, "learn")?, effort })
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
        let seconds = if bound.is_some() { 0.0 } else { FORMULA_SECONDS };
        name_formula(&context.unreported().with_part_of_budget(seconds), game, of_values, &allowance)?;
        context.report.used(Source::Proof);
        Ok(row("proved", Some(base), Some(states), learned_from))
    }
}

/// Looks for a formula in small tables. It is stored as a statement, so the automaton stays as it is.
fn name_formula(context: &Context, game: &Game, of_values: bool, allowance: &Allowance) -> Result<()> {
    let search = FindFormula { most_rows: FORMULA_ROWS, ..FindFormula::new(game, of_values) };
    let Finding::Proved(proof) = search.search(context, game, allowance)?.0 else {
        return Ok(());
    };
    let (stated, verdict) = *proof;
    context.control().note(format!("as a formula: {}", stated.text()));
    keep(context, &[game], &statement_key(Some(game), stated.text()), &stated.document(&verdict, allowance))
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
