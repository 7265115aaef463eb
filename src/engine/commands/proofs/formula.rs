//! `formula`: a short claim guessed from the table, and proved where the prover can speak.

use super::claim::Stated;
use super::prove::{record, report_unknown};
use super::tables::{Extent, Tables, names};
use crate::automata::allowance::Allowance;
use crate::automata::game::{allowance, asked_base, play};
use crate::automata::proof::claims::Verdict;
use crate::base::cell::Cell;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Statistic;
use crate::base::report::Source;
use crate::engine::catalog::proofs::collection;
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, stream};
use crate::formula::{self, Shapes};
use crate::game::Game;
use crate::select::interval::Interval;
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::syntax::ast::Filter;
use crate::syntax::proof::Effort;

pub const COLUMNS: [&str; 3] = ["status", "formula", "checked_to"];

/// The most guesses from one table that the prover is given.
const MOST_ATTEMPTS: usize = 3;
/// Once a formula that the prover cannot read has been observed, one that it can is sought in so many tables.
const SECOND_TRIES: usize = 3;

/// The user's bound on the table of a command that guesses, if there is one.
pub fn bound(game: &Game, filter: &Filter, command: &str) -> Result<Option<Selection>> {
    let selection = Selection::bind(game, filter)?;
    let Some(first) = filter.conditions.first() else { return Ok(None) };
    let is_upper_bound = |(field, interval): &(Field, Interval)| {
        *field != Field::Value && interval.high.is_some() && interval.low.bits() == 0 && interval.holes.is_empty()
    };
    if selection.top_level(&*game.space)?.is_none() || !selection.intervals.iter().all(is_upper_bound) {
        let error = Error::input(format!("the filter of `{command}` must be an upper bound on all the piles"));
        return Err(error
            .at(&first.field.span)
            .with_help(format!("write `{command} {}<=500`", game.space.level_field())));
    }
    Ok(Some(selection))
}

/// What a search for a formula comes to.
pub enum Finding {
    Proved(Box<(Stated, Verdict)>),
    /// A claim, and why the prover cannot decide it.
    Observed(String, Error),
    /// With why there is none.
    Unknown(Error),
}

/// What formula is sought, and how hard.
pub struct FindFormula {
    pub of_values: bool,
    /// The level of the largest table, unless the budget is to decide.
    pub bound: Option<u64>,
    /// The most rows to guess from.
    pub most_rows: f64,
    pub effort: Effort,
}

impl FindFormula {
    /// With no bound and the usual allowance.
    pub fn new(game: &Game, of_values: bool) -> Self {
        let of_values = of_values && !game.statistic.is_outcome() || game.statistic == Statistic::Remoteness;
        Self { of_values, bound: None, most_rows: f64::INFINITY, effort: Effort::default() }
    }

    pub fn bind(game: &Game, of_values: bool, filter: &Filter, effort: Effort) -> Result<Self> {
        let bound = bound(game, filter, "formula")?.map(|bound| bound.top_level(&*game.space)).transpose()?.flatten();
        Ok(Self { bound, effort, ..Self::new(game, of_values) })
    }

    pub fn run(self, Setting { context, game, .. }: Setting) -> Result<Stream> {
        let allowance = allowance(self.effort, context.control());
        let (finding, checked_to) = self.search(context, game, &allowance)?;
        let (status, claim) = match finding {
            Finding::Proved(proof) => {
                record(context, &proof.0, &proof.1, &allowance)?;
                context.report.used(Source::Proof);
                ("proved", Some(proof.0.text().to_owned()))
            }
            Finding::Observed(claim, reason) => {
                context.control().note(format!("observed, and not proved: {reason}"));
                ("observed", Some(claim))
            }
            Finding::Unknown(reason) => report_unknown(context, reason, None).map(|()| ("unknown", None))?,
        };
        Ok(stream([claim], move |claim, batch| {
            batch.text(status).push(claim.as_deref().map_or(Cell::Empty, Cell::Text)).optional(checked_to);
        }))
    }

    /// The finding, which is not yet stored, and the level of the largest table that it was held against.
    pub fn search(&self, context: &Context, game: &Game, allowance: &Allowance) -> Result<(Finding, Option<u64>)> {
        if game.is_loopy() {
            return Ok((Finding::Unknown(Error::limit("no formula is sought where play need not end")), None));
        }
        let (tables, control) = (Tables::new(context, game, self.of_values, self.bound)?, context.control());
        let beyond_prover = match play(game, control) {
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            played => played.err(),
        };

        let (mut next, mut largest, mut tried, mut observed) = (tables.next(None)?, None, Vec::new(), None);
        let (mut shapes, mut tables_since) = (Shapes::All, 0);
        while let Some(extent) = next.filter(|extent| extent.rows <= self.most_rows) {
            let Some(sample) = tables.sample(extent)?.filter(formula::can_guess_from) else { break };
            (next, largest) = (tables.next(Some(extent))?, Some(extent.level));
            if !sample.is_consistent(self.of_values) {
                let [fields, _] = names(game);
                let reason = format!("a formula is made of {}, and those do not decide the value", fields.join(", "));
                return Ok((Finding::Unknown(Error::limit(reason)), largest));
            }
            control.tick(&format!("guessing from {}<={}", game.space.level_field(), extent.level), 0, 0)?;
            let mut attempts = 0;
            for claim in formula::guesses(&sample, self.of_values, shapes, control)? {
                if attempts == MOST_ATTEMPTS || tried.contains(&claim) {
                    continue;
                }
                let tested = match next.map(|next| tables.holds(&claim, next)).transpose()?.flatten() {
                    Some(false) => continue,
                    Some(true) => next.unwrap_or(extent),
                    None => extent,
                };
                tried.push(claim.clone());
                attempts += 1;
                match beyond_prover.clone().map_or_else(|| self.prove(context, game, &claim, allowance), Err) {
                    Ok(Some(proof)) => return Ok((Finding::Proved(proof), Some(tested.level))),
                    Ok(None) => {}
                    Err(reason) if reason.kind() != ErrorKind::Limit => return Err(reason),
                    Err(reason) if observed.is_none() => observed = observe(&tables, claim, extent, reason)?,
                    Err(_) => {}
                }
            }
            // Where the prover takes the rules, it may take another formula for the same thing.
            tables_since += usize::from(shapes == Shapes::Automatic);
            if observed.is_some() && (beyond_prover.is_some() || tables_since == SECOND_TRIES) {
                break;
            } else if observed.is_some() && shapes == Shapes::All {
                (shapes, next) = (Shapes::Automatic, Some(extent));
            }
        }
        let command = if self.of_values { "formula value" } else { "formula" };
        let larger = format!("{command} {}<={}", game.space.level_field(), 4 * largest.unwrap_or(0).max(2));
        let advice = if beyond_prover.is_none() { ", and `learn` may find an automaton" } else { "" };
        let reason = Error::limit("no short formula fits the table")
            .with_help(format!("`{larger}` allows a larger one{advice}"));
        Ok(observed.unwrap_or((Finding::Unknown(reason), largest)))
    }

    /// The proof of a claim, unless it is refuted.
    fn prove(
        &self,
        context: &Context,
        game: &Game,
        claim: &str,
        allowance: &Allowance,
    ) -> Result<Option<Box<(Stated, Verdict)>>> {
        let stated = Stated::about(game, claim)?;
        let (verdict, _) =
            stated.decide(&collection(context), |needs| needs.choose_base(asked_base(self.effort)), allowance)?;
        Ok(verdict.counterexample.is_none().then(|| Box::new((stated, verdict))))
    }
}

fn observe(
    tables: &Tables,
    claim: String,
    guessed_from: Extent,
    reason: Error,
) -> Result<Option<(Finding, Option<u64>)>> {
    let level = (!formula::is_a_listing(&claim)).then(|| tables.confirm(&claim, guessed_from)).transpose()?.flatten();
    Ok(level.map(|level| (Finding::Observed(claim, reason), Some(level))))
}
