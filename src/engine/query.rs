//! Planning how the rows of a selection are found: how far the table must reach, and whether a theory lists them.

use std::sync::Arc;

use super::context::Context;
use super::empty_row::with_empty_row;
use super::lookups::Lookups;
use super::reader::Reader;
use super::scan::{self, Scan};
use super::supply::{Access, Supply, Way, not_stored};
use super::{pursuit, theories};
use crate::base::block::Block;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::game::Game;
use crate::game::theory::{Lists, Theory};
use crate::select::board::pile_count;
use crate::select::matches::{Matches, Request, Route, StoredBlocks};
use crate::select::selection::Selection;
use crate::space::field::Field;

/// A selection, with a plan for its values. Nothing has been computed.
#[derive(Clone)]
pub struct Query {
    pub game: Game,
    pub selection: Arc<Selection>,
    /// It may be for the game's outcomes alone.
    pub supply: Supply,
    lookups: Lookups,
    /// Why no scan can serve, where the bound is one that only a theory takes.
    unscannable: Option<Error>,
}

/// The first of a game's theories that lists this selection, and when it does.
fn lister(context: &Context, game: &Game, selection: &Selection) -> Result<Option<(Arc<dyn Theory>, Lists)>> {
    if selection.looks_up() {
        return Ok(None);
    }
    let when = |theory: Arc<dyn Theory>| (theory.clone(), theory.lists(selection));
    Ok(theories::of(context, game)?.into_iter().map(when).find(|(_, lists)| *lists != Lists::Never))
}

impl Query {
    /// A selection with no bound covers what is stored.
    pub fn plan(context: &Context, game: &Game, selection: Selection) -> Result<Self> {
        Self::plan_for(context, game, selection, Access::Scan)
    }

    /// The same for one of many small queries, if `access` says so.
    pub fn plan_for(context: &Context, game: &Game, mut selection: Selection, access: Access) -> Result<Self> {
        let space = &*game.space;
        let access = if selection.claim.is_some() && access == Access::Scan { Access::Check } else { access };
        let lookups = Lookups::bind(context, game, selection.predicates().map(|predicate| &predicate.computed))?;
        let is_bounded = space.top_level(&selection.implied_bounds()).is_some();
        let lists = lister(context, game, &selection)?.map_or(Lists::Never, |(_, lists)| lists);
        let may_be_listed = lists == Lists::PastTable || is_bounded && pursuit::is_provable(game);

        let (mut top, mut unscannable) = (None, None);
        match selection.top_level(space) {
            Ok(Some(level)) => top = Some(level),
            Ok(None) if may_be_listed => (top, unscannable) = (Some(u64::MAX), Some(not_stored(game, u64::MAX))),
            Err(error) if may_be_listed => (top, unscannable) = (Some(u64::MAX), Some(error)),
            Err(error) => return Err(error),
            Ok(None) => {}
        }
        let outcomes = game.outcomes().filter(|_| {
            lists == Lists::Never && game.single_heap().is_none() && needs_only_outcomes(context, &selection)
        });
        let top = match top {
            Some(top) => top,
            None => {
                let stored_outcomes = outcomes.as_ref().map(|outcomes| context.stored_level(outcomes)).transpose()?;
                let level = context.open_bound(game, context.stored_level(game)?.max(stored_outcomes.flatten()))?;
                selection.restrict(space.level_field(), 0, level);
                selection.top_level(space)?.unwrap_or(level)
            }
        };
        let is_empty = lists == Lists::Never
            && unscannable.is_none()
            && scan::region(game, &selection, &selection.implied_bounds(), top)?.is_empty();
        let mut supply = Supply::plan(context, game, if is_empty { 0 } else { top }, access)?;
        if let Some(outcomes) = outcomes {
            supply = cheaper(context, supply, &outcomes, access)?;
        }
        Ok(Self { game: game.clone(), selection: Arc::new(selection), supply, lookups, unscannable })
    }

    /// Extends the table as planned, and gives the way to the rows.
    pub fn open(&self, context: &Context) -> Result<Box<dyn Matches>> {
        let rest = self.open_from_first_level(context)?;
        with_empty_row(context, &self.game, &self.selection, &self.lookups, rest)
    }

    fn open_from_first_level(&self, context: &Context) -> Result<Box<dyn Matches>> {
        let Self { game, selection, supply, .. } = self;
        let mut supply = supply.clone();
        if let Way::SeekPeriod = supply.way {
            supply.open(context)?;
            supply.way = Way::PastTable;
        }
        if let Some((theory, lists)) = lister(context, game, selection)?
            && let Some(matches) = self.by_theory(context, &supply, &*theory, lists)?
        {
            return Ok(matches);
        }
        match &self.unscannable {
            Some(error) => Err(error.clone()),
            None => Ok(Box::new(Scan::open(context, game, selection.clone(), &supply, self.lookups.clone())?)),
        }
    }

    fn by_theory(
        &self,
        context: &Context,
        supply: &Supply,
        theory: &dyn Theory,
        lists: Lists,
    ) -> Result<Option<Box<dyn Matches>>> {
        let is_needed = lists == Lists::FromTable;
        let reader = context.unless_unusable(supply.open(context), || !is_needed)?;
        let table = reader.map(|reader| Blocks { context: context.clone(), reader, is_needed });
        let reaching = table.as_ref().filter(|table| table.level() >= supply.level);
        match (lists, reaching) {
            (Lists::FromTable, None) if supply.level > 0 => return Err(not_stored(&self.game, supply.level)),
            (Lists::PastTable, Some(table)) if table.is_usable()? => return Ok(None),
            _ => {}
        }
        theory.matches(Request {
            board: &self.game,
            selection: self.selection.clone(),
            table: table.map(|table| Arc::new(table) as Arc<dyn StoredBlocks>),
            route: context.route,
            control: context.control(),
            report: &context.report,
        })
    }

    /// Roughly how many positions are visited, unless a theory may list them.
    pub fn volume(&self, context: &Context) -> Result<Option<f64>> {
        let is_scanned = match lister(context, &self.game, &self.selection)? {
            None => self.unscannable.is_none() && !matches!(self.supply.way, Way::SeekPeriod),
            Some((_, lists)) => lists == Lists::PastTable && self.supply.reaches(),
        };
        let region = is_scanned
            .then(|| scan::region(&self.game, &self.selection, &self.selection.implied_bounds(), self.supply.level));
        Ok(region.transpose()?.map(|region| region.volume()))
    }

    /// The least that the filter lets a field be, and the greatest if the field has a natural end.
    pub fn span_of(&self, field: Field) -> (u64, Option<u64>) {
        let (space, selection) = (&*self.game.space, &self.selection);
        let is_level = field == space.level_field();
        let first_level = if selection.takes_empty_position(space) { 0 } else { space.first_level() };
        let low = selection.range(field).low.max(if is_level { first_level } else { 0 });
        let top = space
            .top_level(&selection.implied_bounds())
            .or(Some(self.supply.level))
            .filter(|&top| top <= space.level_limit().most);
        let high = match field {
            Field::Value => selection.upper(field).filter(|&high| high <= low.saturating_add(limits::GROUPS.most)),
            Field::Total if !is_level => {
                let all_at_the_top = top.unwrap_or(0).saturating_mul(pile_count(space) as u64);
                selection.upper(field).map(|high| high.min(all_at_the_top))
            }
            _ => top.map(|top| top.min(selection.range(field).high)),
        };
        (low, high)
    }
}

/// Whether a table of outcomes can stand in for the game's own.
fn needs_only_outcomes(context: &Context, selection: &Selection) -> bool {
    context.route == Route::Best && selection.wants_only_zero()
}

/// The supply of the game's outcomes, if that is clearly cheaper than `values`.
fn cheaper(context: &Context, values: Supply, outcomes: &Game, access: Access) -> Result<Supply> {
    /// A table of values that takes less than this is built anyway, as it serves later queries too.
    const QUICK_SECONDS: f64 = 0.25;
    let seconds = |supply: &Supply| -> Result<f64> {
        let without_job = if supply.reaches() { 0.0 } else { f64::INFINITY };
        Ok(supply.job()?.map_or(without_job, |job| job.seconds(supply.stored)))
    };
    if !matches!(values.way, Way::Build(_) | Way::PastTable) {
        return Ok(values);
    }
    let alternative = Supply::plan(context, outcomes, values.level, access)?;
    let (own, other) = (seconds(&values)?, seconds(&alternative)?);
    let is_cheaper = matches!(alternative.way, Way::Stored) || own > QUICK_SECONDS && 2.0 * other < own;
    Ok(if is_cheaper { alternative } else { values })
}

struct Blocks {
    context: Context,
    reader: Reader,
    /// Whether the theory cannot do without them.
    is_needed: bool,
}

impl StoredBlocks for Blocks {
    fn level(&self) -> u64 {
        self.reader.level()
    }

    fn is_usable(&self) -> Result<bool> {
        Ok(self.context.unless_unusable(self.reader.block(0).map(Some), || !self.is_needed)?.is_some())
    }

    fn block(&self, index: u64) -> Result<Arc<Block>> {
        self.reader.block(index)
    }
}
