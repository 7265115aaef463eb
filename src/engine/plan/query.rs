//! Planning how the rows of a selection are found: how far the table must reach, and whether a theory lists them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::setting::Setting;
use crate::base::block::Block;
use crate::base::error::{Error, Result};
use crate::base::knowledge::Knowledge;
use crate::base::limits;
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::engine::exec::empty_row::with_empty_row;
use crate::engine::exec::scan::{self, Scan};
use crate::engine::values::access::{AccessPath, Purpose, Way, not_stored};
use crate::engine::values::lookups::Lookups;
use crate::engine::values::{period_search, theories};
use crate::game::Game;
use crate::game::theory::{Lists, Theory};
use crate::select::board::pile_count;
use crate::select::matches::{Matches, Request, StoredBlocks};
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::syntax::ast::Filter;

/// A selection, with a plan for its values. Nothing has been computed.
#[derive(Clone)]
pub struct Query {
    pub game: Game,
    pub selection: Arc<Selection>,
    /// It may be for the game's outcomes alone.
    pub access_path: AccessPath,
    pub lookups: Lookups,
    /// Why no scan can serve, where the bound is one that only a theory takes.
    unscannable: Option<Error>,
}

/// The first of a game's theories that lists this selection, and when it does.
fn lister(context: &Context, game: &Game, selection: &Selection) -> Result<Option<(Arc<dyn Theory>, Lists)>> {
    if selection.looks_up() || selection.stored.is_some() {
        return Ok(None);
    }
    let when = |theory: Arc<dyn Theory>| (theory.clone(), theory.lists(selection));
    Ok(theories::of(context, game)?.into_iter().map(when).find(|(_, lists)| *lists != Lists::Never))
}

/// The positions whose values are stored by themselves, in the order of rows.
fn stored_rows(context: &Context, game: &Game) -> Result<Arc<[Vec<u64>]>> {
    let stored = StoredPositions::open(&context.catalog, game, context.control())?.list()?;
    let has_value =
        |known: &Knowledge| if game.statistic.is_outcome() { known.is(0).is_some() } else { known.value().is_some() };
    Ok(stored.into_iter().filter(|(_, known)| has_value(known)).map(|(position, _)| position).collect())
}

impl Query {
    /// A selection with no bound covers what is stored.
    pub fn plan(context: &Context, game: &Game, selection: Selection) -> Result<Self> {
        Self::plan_for(context, game, selection, Purpose::Scan)
    }

    /// The same for one of many small queries, if `purpose` says so.
    pub fn plan_for(context: &Context, game: &Game, mut selection: Selection, purpose: Purpose) -> Result<Self> {
        let space = &*game.space;
        let purpose = if selection.claim.is_some() && purpose == Purpose::Scan { Purpose::Check } else { purpose };
        let lookups = Lookups::bind(context, game, selection.predicates().map(|predicate| &predicate.computed))?;
        let is_bounded = space.top_level(&selection.implied_bounds()).is_some();
        if game.is_on_graphs() && !is_bounded && selection.stored.is_none() {
            selection.stored = Some(stored_rows(context, game)?).filter(|rows| !rows.is_empty());
            if selection.stored.is_some() {
                context.control().note("the filter has no bound, so it covers the stored positions");
            }
        } else if selection.stored.is_some() {
            selection.stored = Some(stored_rows(context, game)?);
        }
        if let Some(rows) = &selection.stored {
            let access_path = AccessPath::without_table(game, rows.last().map_or(0, |last| space.level(last)));
            return Ok(Self {
                game: game.clone(),
                selection: Arc::new(selection),
                access_path,
                lookups,
                unscannable: None,
            });
        }
        let lists = lister(context, game, &selection)?.map_or(Lists::Never, |(_, lists)| lists);
        let may_be_listed = lists == Lists::PastTable || is_bounded && period_search::is_provable(game);

        let (mut top, mut unscannable) = (None, None);
        match selection.top_level(space) {
            Ok(Some(level)) => top = Some(level),
            Ok(None) if may_be_listed => (top, unscannable) = (Some(u64::MAX), Some(not_stored(game, u64::MAX))),
            Err(error) if may_be_listed => (top, unscannable) = (Some(u64::MAX), Some(error)),
            Err(error) => return Err(error),
            Ok(None) => {}
        }
        let outcomes = game
            .outcomes()
            .filter(|_| lists == Lists::Never && game.single_heap().is_none() && selection.wants_only_zero());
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
        let mut access_path = AccessPath::plan(context, game, if is_empty { 0 } else { top }, purpose)?;
        if let Some(outcomes) = outcomes {
            access_path = access_path.or_outcomes(context, &outcomes)?;
        }
        Ok(Self { game: game.clone(), selection: Arc::new(selection), access_path, lookups, unscannable })
    }

    /// The same for a filter as it was typed.
    pub fn of_filter(Setting { context, game, .. }: Setting, filter: &Filter) -> Result<Self> {
        Self::plan(context, game, Selection::bind(game, filter)?)
    }

    /// Extends the table as planned, and gives the way to the rows.
    pub fn open(&self, context: &Context) -> Result<Box<dyn Matches>> {
        let rest = self.open_from_first_level(context)?;
        with_empty_row(context, &self.game, &self.selection, &self.lookups, rest)
    }

    fn open_from_first_level(&self, context: &Context) -> Result<Box<dyn Matches>> {
        let Self { game, selection, access_path, .. } = self;
        let mut access_path = access_path.clone();
        if let Way::SeekPeriod = access_path.way {
            access_path.open(context)?;
            access_path.way = Way::PastTable;
        }
        if let Some((theory, lists)) = lister(context, game, selection)?
            && let Some(matches) = self.by_theory(context, &access_path, &*theory, lists)?
        {
            return Ok(matches);
        }
        match &self.unscannable {
            Some(error) => Err(error.clone()),
            None => Ok(Box::new(Scan::open(context, game, selection.clone(), &access_path, self.lookups.clone())?)),
        }
    }

    fn by_theory(
        &self,
        context: &Context,
        access_path: &AccessPath,
        theory: &dyn Theory,
        lists: Lists,
    ) -> Result<Option<Box<dyn Matches>>> {
        let is_needed = lists == Lists::FromTable;
        let reader = context.unless_unusable(access_path.open(context), || !is_needed)?;
        let table =
            reader.map(|reader| Blocks { count: AtomicU64::new(0), context: context.clone(), reader, is_needed });
        let reaching = table.as_ref().filter(|table| table.level() >= access_path.level);
        match (lists, reaching) {
            (Lists::FromTable, None) if access_path.level > 0 => return Err(not_stored(&self.game, access_path.level)),
            (Lists::PastTable, Some(table)) if table.is_usable()? => return Ok(None),
            _ => {}
        }
        theory.matches(Request {
            board: &self.game,
            selection: self.selection.clone(),
            table: table.map(|table| Arc::new(table) as Arc<dyn StoredBlocks>),

            control: context.control(),
            report: &context.report,
        })
    }

    /// Roughly how many positions are visited, unless a theory may list them.
    pub fn volume(&self, context: &Context) -> Result<Option<f64>> {
        let is_scanned = match lister(context, &self.game, &self.selection)? {
            None => self.unscannable.is_none() && !matches!(self.access_path.way, Way::SeekPeriod),
            Some((_, lists)) => lists == Lists::PastTable && self.access_path.reaches(),
        };
        let region = is_scanned.then(|| {
            scan::region(&self.game, &self.selection, &self.selection.implied_bounds(), self.access_path.level)
        });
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
            .or(Some(self.access_path.level))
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

struct Blocks {
    /// How many have been asked for.
    count: AtomicU64,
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
        /// A longer scan would only fill the cache with blocks that it never reads again.
        const MOST_CACHED: u64 = 64;
        if self.count.fetch_add(1, Ordering::Relaxed) < MOST_CACHED {
            self.reader.block(index)
        } else {
            self.reader.uncached_block(index).map(Arc::new)
        }
    }
}
