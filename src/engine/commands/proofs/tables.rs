//! Ever larger tables of a game, to guess a formula from and to test it on.

use num_bigint::BigUint;

use crate::base::error::{Error, ErrorKind, Result};
use crate::engine::context::Context;
use crate::engine::exec::scan;
use crate::engine::plan::query::Query;
use crate::engine::values::access::{AccessPath, Purpose};
use crate::expr::ruleset::{Board, Ruleset};
use crate::expr::tree::{Clause, Expr};
use crate::formula::sample::{self, Coordinate, Number, Sample, Vocabulary};
use crate::game::Game;
use crate::select::matches::Cursor;
use crate::select::selection::Selection;
use crate::space::field::Field;
use crate::space::symmetry::Symmetry;
use crate::syntax::ast::Filter;
use crate::syntax::parse_expression;

/// The rows of the first table, and how many times as many each next one has. Two steps make ten times.
const FIRST_ROWS: f64 = 48.0;
const GROWTH: f64 = 3.2;
/// No larger table is read into a sample, or built only to test a formula that has held so far.
const SAMPLE_ROWS: f64 = 150_000.0;
/// No larger one is used at all.
const MOST_ROWS: f64 = 2e7;
/// The same where each row takes a search.
const SEARCHED_ROWS: f64 = 15_000.0;
/// A pile that may be no larger than this is a kind of tag.
const CONFINED: i64 = 32;

/// A table up to some level.
#[derive(Clone, Copy)]
pub struct Extent {
    pub level: u64,
    pub rows: f64,
}

pub struct Tables<'a> {
    context: &'a Context,
    game: &'a Game,
    of_values: bool,
    /// The level that the user allows, whatever it costs.
    bound: Option<u64>,
    every_row: Selection,
}

/// `None` where a limit is in the way.
fn within_limits<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The fields that a formula is about: the piles, or where there are none, all but the value.
fn coordinates(game: &Game) -> Vec<Field> {
    let fields = game.space.fields().into_iter().filter(|&field| field != Field::Value);
    let (piles, others): (Vec<_>, Vec<_>) = fields.partition(|field| matches!(field, Field::Pile(_) | Field::Heap));
    if piles.is_empty() { others } else { piles }
}

/// The names of the coordinates, and of the piles in ascending order if the definition gives them such.
pub fn names(game: &Game) -> [Vec<String>; 2] {
    let declared = game.space.declared_fields();
    let name = |field: Field| {
        declared.iter().find(|(_, own)| *own == field).map_or_else(|| field.to_string(), |(name, _)| name.clone())
    };
    let ascending = declared.iter().filter(|(_, field)| matches!(field, Field::Ascending(_)));
    [coordinates(game).into_iter().map(name).collect(), ascending.map(|(name, _)| name.clone()).collect()]
}

fn constants(rules: &Ruleset) -> Vec<Number> {
    let mut open: Vec<&Expr> = rules.moves.iter().flat_map(|step| &step.clauses).map(Clause::expr).collect();
    let mut found: Vec<Number> = rules.borrowed.iter().flat_map(|lender| constants(lender)).collect();
    while let Some(expr) = open.pop() {
        found.extend(
            expr.constant()
                .filter(|&number| (0..sample::LARGEST as i64).contains(&number))
                .map(|number| number as Number),
        );
        open.extend(expr.children());
    }
    found
}

fn vocabulary(game: &Game) -> Vocabulary {
    let ([names, ascending], rules) = (names(game), game.ruleset().ok());
    let is_confined = |place: usize| match rules.as_ref().map(|rules| &rules.board) {
        Some(Board::Piles { bounds, .. }) => bounds.get(place).is_some_and(|sizes| *sizes.end() <= CONFINED),
        _ => false,
    };
    let fields = game.space.fields();
    Vocabulary {
        coordinates: names
            .into_iter()
            .enumerate()
            .map(|(place, name)| Coordinate { name, is_confined: is_confined(place) })
            .collect(),
        are_piles: [Field::Pile(1), Field::Max, Field::Total].iter().all(|field| fields.contains(field)),
        ascending,
        constants: rules.as_deref().map_or_else(Vec::new, constants),
        symmetries: if let Ok(Symmetry::Listed(orders)) = game.rules.symmetry() { orders } else { Vec::new() },
    }
}

impl<'a> Tables<'a> {
    pub fn new(context: &'a Context, game: &'a Game, of_values: bool, bound: Option<u64>) -> Result<Self> {
        Ok(Self { context, game, of_values, bound, every_row: Selection::bind(game, &Filter::default())? })
    }

    fn up_to(&self, level: u64) -> Selection {
        let mut selection = self.every_row.clone();
        selection.restrict(self.game.space.level_field(), 0, level);
        selection
    }

    fn extent(&self, level: u64) -> Result<Option<Extent>> {
        let selection = self.up_to(level);
        let region = within_limits(scan::region(self.game, &selection, &selection.implied_bounds(), level))?;
        let most = if self.game.space.ranked().is_some() { MOST_ROWS } else { SEARCHED_ROWS };
        Ok(region.map(|region| Extent { level, rows: region.volume() }).filter(|extent| extent.rows <= most))
    }

    /// The first table, or the one after another. The last is the whole of what the bound or the game allows.
    pub fn next(&self, earlier: Option<Extent>) -> Result<Option<Extent>> {
        let last =
            self.bound.into_iter().chain(self.game.space.top_level(&self.every_row.bounds())).min().unwrap_or(u64::MAX);
        let mut level = match earlier {
            Some(earlier) if earlier.level >= last => return Ok(None),
            Some(earlier) => earlier.level,
            None => 0,
        };
        loop {
            level = (level + 1 + level / 32).min(last);
            match self.extent(level)? {
                Some(extent)
                    if level < last && extent.rows < earlier.map_or(FIRST_ROWS, |earlier| GROWTH * earlier.rows) => {}
                extent => return Ok(extent),
            }
        }
    }

    /// Extends a table to a level, if that is allowed, and gives the game that it is of.
    fn prepare(&self, level: u64) -> Result<Option<Game>> {
        if self.game.space.ranked().is_none() {
            return Ok(Some(self.game.clone()));
        }
        let purpose = if self.bound.is_some() { Purpose::Compute } else { Purpose::Check };
        let Some(mut path) = within_limits(AccessPath::plan(self.context, self.game, level, purpose))? else {
            return Ok(None);
        };
        if let Some(outcomes) = self.game.outcomes().filter(|_| !self.of_values && self.game.single_heap().is_none()) {
            path = path.or_outcomes(self.context, &outcomes)?;
        }
        let reader = if path.reaches() { path.open(self.context)? } else { None };
        Ok(reader.is_some_and(|reader| reader.level() >= level).then_some(path.game))
    }

    fn rows(&self, game: &Game, selection: Selection) -> Result<Box<dyn Cursor>> {
        Query::plan_for(self.context, game, selection, Purpose::Check)?.open(self.context)?.rows(BigUint::ZERO)
    }

    /// The rows of a table, if it can be had and its numbers are small.
    pub fn sample(&self, extent: Extent) -> Result<Option<Sample>> {
        let is_small = extent.level <= sample::LARGEST && extent.rows <= SAMPLE_ROWS;
        let Some(game) = is_small.then(|| self.prepare(extent.level)).transpose()?.flatten() else { return Ok(None) };
        let (mut cursor, coordinates, mut rows) =
            (self.rows(&game, self.up_to(extent.level))?, coordinates(&game), Vec::new());
        while cursor.advance()? {
            let fields = cursor.fields()?;
            let value = fields[Field::Value.slot()].min(if self.of_values { i64::MAX } else { 1 });
            let Ok(value) = Number::try_from(value) else { return Ok(None) };
            rows.push((coordinates.iter().map(|field| fields[field.slot()] as Number).collect(), value));
        }
        Ok((!rows.is_empty()).then(|| Sample::new(vocabulary(self.game), rows)))
    }

    /// Whether a claim holds throughout a table, if that can be had. One that cannot be evaluated does not.
    pub fn holds(&self, claim: &str, extent: Extent) -> Result<Option<bool>> {
        let Some(game) = self.prepare(extent.level)? else { return Ok(None) };
        let has_counterexample =
            || self.rows(&game, self.up_to(extent.level).against(&game, &parse_expression(claim)?)?)?.advance();
        has_counterexample().map(|has| Some(!has)).or_else(|error: Error| match error.kind() {
            ErrorKind::Input | ErrorKind::Limit => Ok(Some(false)),
            _ => Err(error),
        })
    }

    /// The level to which a claim has been tested, if it has held throughout, and on ten times the rows that it was guessed from.
    ///
    /// It is tested on all that is stored or allowed, and on what more is cheap.
    pub fn confirm(&self, claim: &str, guessed_from: Extent) -> Result<Option<u64>> {
        let (mut tested, is_enough) = (guessed_from, |tested: Extent| tested.rows >= 10.0 * guessed_from.rows);
        while let Some(next) = self
            .next(Some(tested))?
            .filter(|next| self.bound.is_some() || next.rows <= SAMPLE_ROWS || !is_enough(tested))
        {
            match self.holds(claim, next)? {
                Some(true) => tested = next,
                Some(false) => return Ok(None),
                None => break,
            }
        }
        let stored =
            self.context.stored_level(self.game)?.filter(|&level| level > tested.level && self.bound.is_none());
        if let Some(stored) = stored {
            let readable = crate::space::last_true(tested.level, stored, |level| {
                self.extent(level).is_ok_and(|extent| extent.is_some())
            });
            tested = self.extent(readable)?.unwrap_or(tested);
            if self.holds(claim, tested)? != Some(true) {
                return Ok(None);
            }
        }
        Ok(is_enough(tested).then_some(tested.level))
    }
}
