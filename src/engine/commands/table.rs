//! `table`: the values as a two-way table.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::listing::Index;
use crate::base::machine::require_growth;
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Rows, stream};
use crate::engine::values::lookups::Lookups;
use crate::game::Game;
use crate::select::board::{pile_count, resolve_field};
use crate::select::computed::{Computed, Outside};
use crate::select::matches::Cursor;
use crate::select::selection::Selection;
use crate::space::field::{Field, Fields, NO_VALUE};
use crate::syntax::ast::{Column, Filter};

/// What places a position down the table, or across it.
enum Key {
    Field(Field),
    Computed(Computed),
}

struct Axis {
    name: String,
    key: Key,
}

impl Axis {
    fn of_field(field: Field) -> Self {
        Self { name: field.to_string(), key: Key::Field(field) }
    }

    fn bind(game: &Game, column: &Column) -> Result<Self> {
        let Some(name) = column.bare_name() else {
            return Ok(Self {
                name: column.name(),
                key: Key::Computed(Computed::number(game, &column.as_expression())?),
            });
        };
        let (name, field) = resolve_field(&*game.space, name)?;
        Ok(Self { name: if column.alias.is_some() { column.name() } else { name }, key: Key::Field(field) })
    }

    fn computed(&self) -> Option<&Computed> {
        match &self.key {
            Key::Computed(computed) => Some(computed),
            Key::Field(_) => None,
        }
    }

    fn of(&self, fields: &Fields, outside: &Outside) -> Result<i64> {
        match &self.key {
            Key::Field(field) => Ok(fields[field.slot()]),
            Key::Computed(computed) => computed.value(fields, outside),
        }
    }
}

/// The two piles that vary, or else the first two if one of them is all that does.
fn usual_axes(game: &Game, selection: &Selection) -> Result<[Axis; 2]> {
    let (piles, free) = (pile_count(&*game.space), selection.free_piles(&*game.space));
    let partner = |pile: Field| if pile == Field::Pile(0) { Field::Pile(1) } else { Field::Pile(0) };
    let mut fields = match free[..] {
        [down, across] => [down, across],
        [only] if piles > 1 => [only, partner(only)],
        [] if piles > 1 => [Field::Pile(0), Field::Pile(1)],
        [_, _, _, ..] => {
            let message = format!("a two-way table needs two piles that vary, not {}", free.len());
            return Err(Error::input(message).with_help("fix the others, as in `table max<=20 x3=2`"));
        }
        _ => {
            let example = game.space.hints().two_way_table;
            return Err(Error::input("the positions of this game are not two piles, so a two-way table needs `by`")
                .with_help(format!("say what goes down and what goes across, as in `table {example}`")));
        }
    };
    fields.sort_by_key(|field| field.slot());
    Ok(fields.map(Axis::of_field))
}

fn check_size(rows: u64, columns: u64) -> Result<()> {
    limits::TABLE_CELLS.check(rows.saturating_mul(columns)).map(drop)
}

/// Refuses a box that is too large before its values are computed.
fn check_box(query: &Query, axes: &[Axis; 2]) -> Result<()> {
    let side = |axis: &Axis| match axis.key {
        Key::Field(pile @ Field::Pile(_)) if query.selection.is_box() => {
            let (low, high) = query.span_of(pile);
            high.map_or(1, |high| high.saturating_sub(low).saturating_add(1))
        }
        _ => 1,
    };
    check_size(side(&axes[0]), side(&axes[1]))
}

#[derive(Default)]
struct Grid {
    /// For each row, the value in each of its columns. A position of a loopy game may have none.
    rows: BTreeMap<i64, BTreeMap<i64, Option<BigUint>>>,
    columns: BTreeSet<i64>,
}

fn gather(context: &Context, mut positions: Box<dyn Cursor>, axes: &[Axis; 2], lookups: &Lookups) -> Result<Grid> {
    let (mut grid, mut seen) = (Grid::default(), 0);
    while positions.advance()? {
        context.control().check()?;
        let (fields, (position, value)) = (positions.fields()?, positions.found());
        let place = |outside: &Outside| axes.each_ref().map(|axis| axis.of(&fields, outside));
        let [row, column] = lookups.at(context, &|| position.clone(), place);
        let (row, column) = (row?, column?);
        grid.columns.insert(column);
        let value = (fields[Field::Value.slot()] != NO_VALUE).then_some(value);
        if *grid.rows.entry(row).or_default().entry(column).or_insert_with(|| value.clone()) != value {
            let [down, across] = axes.each_ref().map(|axis| &axis.name);
            let message = format!("the positions with {down}={row} and {across}={column} have different values");
            return Err(Error::input(message).with_help("narrow the filter until each cell has one position"));
        }
        check_size(grid.rows.len() as u64, grid.columns.len() as u64)?;
        seen += 1;
        if seen <= grid.rows.len() * grid.columns.len() {
            // A cell is held here, and again by the format that lines it up.
            require_growth(seen, 200, "this two-way table")?;
        }
    }
    Ok(grid)
}

fn rows(context: &Context, Grid { rows, columns }: Grid, [down, across]: [Axis; 2]) -> Rows {
    let names: Vec<String> = [down.name].into_iter().chain(columns.iter().map(i64::to_string)).collect();
    let rows = stream(rows, move |(row, cells), batch| {
        batch.number(row);
        for column in &columns {
            match cells.get(column).and_then(Option::as_ref) {
                Some(value) => batch.big(value),
                None => batch.push(Cell::Empty),
            };
        }
    });
    context.rows(names, rows).indexed(Index::Grid { across: across.name })
}

/// The rows of a query, and what places each in the table.
pub struct TwoWayTable {
    pub query: Query,
    pub lookups: Lookups,
    axes: [Axis; 2],
}

impl TwoWayTable {
    pub fn bind(Setting { context, game, .. }: Setting, filter: &Filter, by: &[Column]) -> Result<Self> {
        filter.require_unpaged("table")?;
        let selection = Selection::bind(game, filter)?;
        let axes = match by {
            [] => usual_axes(game, &selection)?,
            [down, across] if down.name() != across.name() => [Axis::bind(game, down)?, Axis::bind(game, across)?],
            [.., last] => {
                let error =
                    Error::input("`by` takes two fields here: the one that goes down, then the one that goes across");
                return Err(error.at(&last.typed.span).with_help("write `by x2, x1`"));
            }
        };
        let lookups = Lookups::bind(context, game, axes.iter().filter_map(Axis::computed))?;
        let query = Query::plan(context, game, selection)?;
        check_box(&query, &axes)?;
        Ok(Self { query, lookups, axes })
    }

    pub fn run(self, context: &Context) -> Result<Rows> {
        let grid = gather(context, self.query.open(context)?.all_rows()?, &self.axes, &self.lookups)?;
        Ok(rows(context, grid, self.axes))
    }
}
