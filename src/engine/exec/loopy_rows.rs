//! The rows of a loopy game, some of which have no value: which of those a filter takes, and their last columns.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use num_bigint::BigUint;

use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::nimber::{Outcome, Statistic};
use crate::base::threads::locked;
use crate::engine::context::Context;
use crate::engine::plan::target::push_known;
use crate::engine::values::access::{AccessPath, Way, not_stored};
use crate::engine::values::resolver::Values;
use crate::game::Game;
use crate::game::theory::Known;
use crate::select::matches::{Cursor, value_field};
use crate::select::selection::Selection;
use crate::solve::loopy::verdict::Verdict;
use crate::space::field::{Field, Fields, NO_VALUE};
use crate::space::position::Position;
use crate::space::walk::Region;

/// What a selection asks of outcomes and values.
#[derive(Clone)]
pub struct LoopyFilter {
    game: Game,
    outcomes: Vec<Outcome>,
    /// Whether its conditions need a value, and whether its claim does.
    needs_value: bool,
    tests_value: bool,
    /// Whether a win matches no value that it allows.
    wants_zeros: bool,
    has_reported: Arc<AtomicBool>,
}

impl LoopyFilter {
    /// `None` unless the game is loopy.
    pub fn of(game: &Game, selection: &Selection) -> Option<Self> {
        let [selects, tests_value] = [&selection.predicate, &selection.claim]
            .map(|own| own.iter().any(|own| own.computed.mentions.fields.contains(&Field::Value)));
        game.is_loopy().then(|| Self {
            game: game.clone(),
            outcomes: selection.outcomes.clone(),
            needs_value: selects || selection.interval(Field::Value).is_some(),
            tests_value,
            wants_zeros: selection.wants_only_zero() && game.statistic.without_loops() != Statistic::Remoteness,
            has_reported: Arc::default(),
        })
    }

    /// Searches the rows of a region together, unless its table is there or has just been searched.
    pub fn prepare(&self, context: &Context, path: &AccessPath, region: &dyn Region) -> Result<()> {
        const MOST_ROWS: f64 = 1e6;
        let source = context.loopy_source(&self.game)?.expect("the game is loopy");
        if matches!(path.way, Way::Stored) || locked(&source).has_rows() {
            return Ok(());
        } else if region.volume() > MOST_ROWS || context.budget.is_spent() {
            return Err(not_stored(&self.game, path.level));
        }
        locked(&source).solve_region(region, false, &context.budgeted_share()).map(drop)
    }

    /// The field `value` of the row at some coordinates, unless it is left out. One that may belong is a finding.
    pub fn value_at(&self, context: &Context, position: &[u64]) -> Result<Option<i64>> {
        let (mut position, source) =
            ([position.to_vec()], context.loopy_source(&self.game)?.expect("the game is loopy"));
        self.game.space.canonical(&mut position[0]);
        let verdict = locked(&source).verdict(context, &position)?;
        let (outcome, is_open) = (verdict.outcome(self.game.statistic), matches!(verdict, Verdict::Open(_)));
        let doubt = match verdict {
            _ if !self.outcomes.contains(&outcome) => {
                (outcome == Outcome::Unknown).then_some("rows may have been missed, as the outcome of")
            }
            Verdict::Value(value) => return Ok(Some(value.into())),
            _ if self.needs_value => (is_open && !(self.wants_zeros && outcome == Outcome::N))
                .then_some("rows may have been missed, as the value of"),
            _ if self.tests_value => Some("the claim was not tested at every row, as the value of"),
            _ => return Ok(Some(NO_VALUE)),
        };
        if let Some(doubt) = doubt.filter(|_| !self.has_reported.swap(true, Ordering::Relaxed)) {
            let position = self.game.space.write(&self.game.space.position(&position[0]));
            context.report.found(format!("{doubt} {position} is {}", if is_open { "not known" } else { "no number" }));
        }
        Ok(None)
    }
}

/// Gives the rows of a loopy game their columns `value`, `exits` and `outcome`. Any others stay as they are.
pub fn described(context: &Context, game: &Game, rows: Box<dyn Cursor>) -> Box<dyn Cursor> {
    if !game.is_loopy() {
        return rows;
    }
    let (values, known) = (Values::of_loopy(context, game), Known::Outcome(Outcome::Unknown));
    Box::new(Described { game: game.clone(), values, rows, known })
}

struct Described {
    game: Game,
    values: Values,
    rows: Box<dyn Cursor>,
    known: Known,
}

impl Cursor for Described {
    fn advance(&mut self) -> Result<bool> {
        let has_row = self.rows.advance()?;
        if has_row {
            self.known = self.values.known(&self.rows.found().0)?;
        }
        Ok(has_row)
    }

    fn push_row(&self, batch: &mut Batch) {
        self.game.space.push_row(&self.rows.found().0, batch);
        push_known(batch, &self.known, self.game.statistic);
    }

    fn fields(&self) -> Result<Fields> {
        let mut fields = self.game.space.fields_of(&self.rows.found().0)?;
        fields[Field::Value.slot()] =
            if let Known::Value(value) = &self.known { value_field(value)? } else { NO_VALUE };
        Ok(fields)
    }

    fn found(&self) -> (Position, BigUint) {
        self.rows.found()
    }
}
