//! Deciding a period that has been observed along a row: by a stored proof, or from the rules by Guy and Smith's argument.

use num_integer::Integer;

use super::claim::Stated;
use crate::automata::allowance::Allowance;
use crate::automata::game::allowance;
use crate::automata::logic::compile::Compiler;
use crate::automata::lower::rules::Relations;
use crate::automata::proof::periodic::holds_for_ever;
use crate::automata::solution::Subject;
use crate::base::error::{ErrorKind, Result};
use crate::base::nimber::Statistic;
use crate::base::report::Source;
use crate::base::text::joined;
use crate::engine::catalog::proofs::{collection, find};
use crate::engine::context::Context;
use crate::engine::values::access::{AccessPath, Purpose};
use crate::game::Game;
use crate::solve::period::{Period, observe};
use crate::syntax::proof::Effort;

/// The most rows that the tags of a game may make.
const MOST_ROWS: i64 = 256;

/// A period that holds as far as a row has been read.
pub struct ObservedRow {
    /// A position of the row, and the place of the pile that varies.
    pub position: Vec<u64>,
    pub pile: usize,
    pub period: Period,
    /// The largest size that was read.
    pub last: u64,
}

impl ObservedRow {
    /// Whether the period holds for ever, if that can be decided.
    pub fn decide(&self, context: &Context, game: &Game) -> Result<Option<bool>> {
        let allowance = allowance(Effort::default(), context.control());
        let unless_outside = |verdict: Result<Option<bool>>| match verdict {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            verdict => verdict,
        };
        let stored = unless_outside(self.by_stored_proof(context, game, &allowance))?;
        let verdict = if stored.is_some() { stored } else { unless_outside(self.by_rules(context, game, &allowance))? };
        Ok(verdict.inspect(|_| context.report.used(Source::Proof)))
    }

    fn by_stored_proof(&self, context: &Context, game: &Game, allowance: &Allowance) -> Result<Option<bool>> {
        let subjects = [Subject::Values, Subject::Outcomes];
        if find(&collection(context), game, &subjects[..1 + usize::from(game.statistic.is_outcome())])?.is_none() {
            return Ok(None);
        }
        let Period { start, length, saltus } = self.period;
        let value = |shift: u64| {
            let pile = |(place, size): (usize, &u64)| {
                if place == self.pile { format!("step+{shift}") } else { size.to_string() }
            };
            format!("value({})", joined(self.position.iter().enumerate().map(pile), ", "))
        };
        let claim = format!("forall step: {} = {} + {saltus}", value(start + length), value(start));
        let (verdict, _) =
            Stated::about(game, &claim)?.decide(&collection(context), |needs| needs.choose_base(None), allowance)?;
        if let Some([step]) = verdict.counterexample.as_deref() {
            let size = step + start + length;
            context
                .control()
                .note(format!("the table shows the period {length}, but by the stored proof it breaks at {size}"));
        }
        Ok(Some(verdict.counterexample.is_none()))
    }

    fn by_rules(&self, context: &Context, game: &Game, allowance: &Allowance) -> Result<Option<bool>> {
        let applies = game.statistic == Statistic::Grundy && self.period.saltus == 0 && game.single_heap().is_none();
        let Some(rules) = game.rules.ruleset().filter(|_| applies && game.is_defined()) else { return Ok(None) };
        let relations = Relations::with_splits(&rules, context.control())?;
        let Some(period) = self.common_period(context, game, &relations)? else { return Ok(None) };
        // Two periods that a row has for long enough are one.
        let is_own = period.length.is_multiple_of(self.period.length)
            && period.start.max(self.period.start) + 2 * period.length <= self.last;
        let compiler = Compiler::new(relations.needs.choose_base(None)?, allowance);
        Ok((is_own && holds_for_ever(&relations, self.pile, period, self.last, &compiler)?).then_some(true))
    }

    /// The period that the rows of all the tags have in the table, if the other piles are tags.
    fn common_period(&self, context: &Context, game: &Game, relations: &Relations) -> Result<Option<Period>> {
        let mut starts = vec![Vec::new()];
        for (place, sizes) in relations.domain.bounds.iter().enumerate() {
            let sizes = if place == self.pile { *sizes.start()..=*sizes.start() } else { sizes.clone() };
            if relations.is_sorted || (sizes.end() - sizes.start()).saturating_mul(starts.len() as i64) >= MOST_ROWS {
                return Ok(None);
            }
            starts = starts
                .iter()
                .flat_map(|start| sizes.clone().map(move |size| [&start[..], &[size as u64]].concat()))
                .collect();
        }
        let level = starts.iter().flatten().fold(self.last, |level, &size| level.max(size));
        let reader = AccessPath::plan(context, game, level, Purpose::Check)?.open(context)?;
        let Some(mut reader) = reader.filter(|reader| reader.level() >= level) else { return Ok(None) };
        let mut common = Period { start: 0, length: 1, saltus: 0 };
        for mut position in starts {
            let first = position[self.pile];
            let value = |size: u64| {
                position[self.pile] = size;
                reader.value(&position)
            };
            let row = (first..=self.last).map(value).collect::<Result<Vec<_>>>()?;
            let Some(own) = observe(&row).filter(|own| own.saltus == 0 && common.length <= self.last) else {
                return Ok(None);
            };
            common = Period {
                start: common.start.max(first + own.start),
                length: common.length.lcm(&own.length),
                saltus: 0,
            };
        }
        Ok(Some(common))
    }
}
