//! The positions of a filter in row order, with no bound needed: what a file of bare values is about.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::base::error::{Error, Result};
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::engine::values::access::Purpose;
use crate::engine::values::lookups::Lookups;
use crate::game::Game;
use crate::select::matches::Cursor;
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::syntax::ast::Filter;

/// Asks for one level after another, so that the table grows only as far as the positions are taken.
pub struct Endless {
    context: Context,
    game: Game,
    selection: Selection,
    /// For the expressions of the filter.
    pub lookups: Lookups,
    field: Field,
    levels: RangeInclusive<u64>,
    rows: Option<Box<dyn Cursor>>,
}

impl Endless {
    /// Computes nothing yet.
    pub fn new(context: &Context, game: &Game, filter: &Filter) -> Result<Self> {
        if let Some(span) = &filter.paging {
            return Err(Error::input("the rows of a file are named by bounds, not by `skip` or `limit`").at(span));
        }
        let selection = Selection::bind(game, filter)?;
        let (field, spread) = if selection.by_total {
            (Field::Total, game.space.dimension(0) as u64)
        } else {
            (game.space.level_field(), 1)
        };
        let levels = selection.range(field).low
            ..=selection.top_level(&*game.space)?.map_or(u64::MAX, |top| top.saturating_mul(spread));
        let lookups = Lookups::bind(context, game, selection.predicates().map(|predicate| &predicate.computed))?;
        Ok(Self { context: context.clone(), game: game.clone(), selection, lookups, field, levels, rows: None })
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The same positions from the first, while none of these has been taken.
    pub fn restarted(&self) -> Self {
        let Self { context, game, selection, field, levels, .. } = self;
        let (selection, levels) = (selection.clone(), levels.clone());
        Self {
            context: context.clone(),
            game: game.clone(),
            selection,
            lookups: self.lookups.clone(),
            field: *field,
            levels,
            rows: None,
        }
    }

    /// The next position, as it is written.
    pub fn next_position(&mut self) -> Result<Option<String>> {
        loop {
            if let Some(rows) = &mut self.rows
                && rows.advance()?
            {
                return Ok(Some(self.game.space.write(&rows.found().0)));
            }
            let Some(level) = self.levels.next() else { return Ok(None) };
            self.context.control().check()?;
            let mut selection = self.selection.clone();
            selection.restrict(self.field, level, level);
            let query = Query::plan_for(&self.context, &self.game, selection, Purpose::Lookup)?;
            self.rows = Some(query.open(&self.context)?.rows(BigUint::ZERO)?);
        }
    }
}
