//! `plot`: choosing the axes, and gathering the numbers to draw.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::listing::Listing;
use crate::base::machine::{require_growth, require_memory};
use crate::base::nimber::Outcome;
use crate::base::text::{joined, quoted};
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::Rows;
use crate::formats::figure::plot::{Marks, Plot};
use crate::game::Game;
use crate::select::board::pile_count;
use crate::select::matches::limited_to;
use crate::select::selection::Selection;
use crate::space::field::{Field, NO_VALUE};
use crate::syntax::ast::Filter;
use crate::syntax::statement::Statement;

const PLOTTING: &str = "this plot";
/// What a cell and a point take until they are drawn.
const BYTES_A_CELL: f64 = 12.0;
const BYTES_A_POINT: usize = 32;

/// What a plot is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A cell for each pair of a field and a value, with the number of these things that have it.
    Counts(&'static str),
    /// A cell for each position, with its value.
    Values,
    /// A point for each row.
    Points,
}

/// A plot whose numbers are still to be found.
pub struct PlannedPlot<'a> {
    pub query: Query,
    filter: &'a Filter<'a>,
    kind: Kind,
    axes: [Field; 2],
    marks_losing: bool,
}

fn choose_axes(game: &Game, selection: &Selection) -> Result<(Kind, [Field; 2])> {
    let (space, value) = (&*game.space, selection.range(Field::Value));
    Ok(match (space.hints().census, &selection.free_piles(space)[..]) {
        (Some((things, across)), _) => (Kind::Counts(things), [across, Field::Value]),
        _ if pile_count(space) == 0 => (Kind::Points, [space.level_field(), Field::Value]),
        (_, &[x]) => (Kind::Points, [x, Field::Value]),
        (_, &[x, y]) => (if value.low == value.high { Kind::Points } else { Kind::Values }, [x, y]),
        (_, free) => {
            let message = format!("a plot needs one or two piles that vary, not {}", free.len());
            return Err(Error::input(message).with_help("fix the others, as in `plot max<=20 x3=2 x4=5`"));
        }
    })
}

fn bounds(points: impl Iterator<Item = [u64; 2]>) -> Result<[[u64; 2]; 2]> {
    let widen = |bounds: [[u64; 2]; 2], point: [u64; 2]| {
        [0, 1].map(|axis| [bounds[axis][0].min(point[axis]), bounds[axis][1].max(point[axis])])
    };
    let bounds = points.fold([[u64::MAX, 0]; 2], widen);
    if bounds[0][0] > bounds[0][1] {
        return Err(Error::input("no row matches, so there is nothing to plot"));
    }
    Ok(bounds)
}

/// The cells of a heat map, which are kept small by their distance from an origin.
struct Cells {
    origin: [u64; 2],
    cells: Vec<([u16; 2], f64)>,
}

impl Cells {
    /// How far along an axis a coordinate lies, if a heat map reaches so far.
    fn distance(&self, axis: usize, coordinate: u64) -> Result<u16> {
        let cells = coordinate.saturating_sub(self.origin[axis]).saturating_add(1);
        limits::PLOT_SIDE.check(cells).map(|cells| cells as u16 - 1)
    }

    fn push(&mut self, [x, y]: [u64; 2], number: f64) -> Result<()> {
        self.cells.push(([self.distance(0, x)?, self.distance(1, y)?], number));
        require_growth(self.cells.len(), size_of::<([u16; 2], f64)>(), PLOTTING)
    }

    fn into_marks(self, logarithmic: bool) -> Result<([[u64; 2]; 2], Marks)> {
        let [[left, right], [bottom, top]] = bounds(self.cells.iter().map(|(cell, _)| cell.map(u64::from)))?;
        let width = right - left + 1;
        require_memory((width * (top - bottom + 1)) as f64 * BYTES_A_CELL, || PLOTTING.into())?;
        let mut heat = vec![f64::NAN; (width * (top - bottom + 1)) as usize];
        for ([x, y], number) in self.cells {
            heat[((u64::from(y) - bottom) * width + u64::from(x) - left) as usize] = number;
        }
        let [x, y] = self.origin;
        Ok(([[x + left, x + right], [y + bottom, y + top]], Marks::Cells { heat, logarithmic }))
    }
}

fn logarithm(count: &BigUint) -> f64 {
    let shift = count.bits().saturating_sub(64);
    (count >> shift).to_f64().unwrap_or(1.0).log10() + shift as f64 * std::f64::consts::LOG10_2
}

impl PlannedPlot<'_> {
    fn no_cells(&self) -> Cells {
        Cells { origin: self.axes.map(|axis| self.query.selection.range(axis).low), cells: Vec::new() }
    }

    /// What the game's definition calls a pile, or else the field's own name.
    fn name_of(&self, field: Field) -> String {
        let declared = self.query.game.space.declared_fields().into_iter().find(|(_, own)| *own == field);
        declared.map_or_else(|| field.to_string(), |(name, _)| name)
    }

    /// The game, and what the filter fixes that no axis shows.
    fn title(&self) -> String {
        let Query { game, selection, .. } = &self.query;
        let fixed = (0..pile_count(&*game.space)).map(Field::Pile).filter(|pile| !self.axes.contains(pile));
        let mut title = fixed.fold(game.to_string(), |title, pile| {
            format!("{title}, {}={}", self.name_of(pile), selection.range(pile).low)
        });
        if game.space.has_letters() {
            title += &match self.query.span_of(Field::Length) {
                (first, Some(last)) if last > first => format!(", lengths {first} to {last}"),
                (first, _) => format!(", length {first}"),
            };
        }
        title
    }

    fn legend(&self) -> String {
        match (self.kind, self.axes) {
            (Kind::Counts(things), _) => things.into(),
            (Kind::Values, _) => "value".into(),
            (Kind::Points, [across, Field::Value]) => format!("value at each {}", self.name_of(across)),
            (Kind::Points, _) => format!("positions of value {}", self.query.selection.range(Field::Value).low),
        }
    }

    pub fn draw(self, context: &Context) -> Result<Plot> {
        let (matches, statistic) = (self.query.open(context)?, self.query.game.statistic);
        let (mut cells, mut points, mut losing) = (self.no_cells(), Vec::new(), Vec::new());
        let mut add = |point: [u64; 2], value: u64, number: f64| {
            if self.marks_losing && statistic.outcome(value) == Outcome::P {
                losing.push(point);
                require_growth(losing.len(), BYTES_A_POINT, PLOTTING)?;
            }
            if self.kind != Kind::Points {
                return cells.push(point, number);
            }
            points.push(point);
            limits::POINTS.check(points.len())?;
            require_growth(points.len(), BYTES_A_POINT, PLOTTING)
        };
        if let Kind::Counts(_) = self.kind {
            for (key, count) in matches.tally(&self.axes)?.into_iter().filter(|(key, _)| key[1] != NO_VALUE) {
                add([key[0] as u64, key[1] as u64], key[1] as u64, logarithm(&count))?;
            }
        } else {
            let mut rows = limited_to(matches.rows(self.filter.skip.clone())?, self.filter.limit);
            while rows.advance()? {
                let fields = rows.fields()?;
                let Ok(value) = u64::try_from(fields[Field::Value.slot()]) else { continue };
                add(self.axes.map(|axis| fields[axis.slot()] as u64), value, value as f64)?;
            }
        }
        let (bounds, marks) = match self.kind {
            Kind::Points => (bounds(points.iter().copied())?, Marks::Points(points)),
            kind => cells.into_marks(kind != Kind::Values)?,
        };
        if self.marks_losing && losing.is_empty() {
            context.control().note("the plot has no P-position to mark");
        }
        let axes = self.axes.map(|axis| self.name_of(axis));
        Ok(Plot { title: self.title(), axes, bounds, legend: self.legend(), marks, losing })
    }
}

impl<'a> PlannedPlot<'a> {
    pub fn bind(Setting { context, game, .. }: Setting, filter: &'a Filter, marks_losing: bool) -> Result<Self> {
        let selection = Selection::bind(game, filter)?;
        let (kind, axes) = choose_axes(game, &selection)?;
        if matches!(kind, Kind::Counts(_)) || !filter.order.is_empty() {
            filter.require_unpaged("plot")?;
        }
        if kind == Kind::Values
            && let Some(top) = selection.top_level(&*game.space)?
        {
            for range in axes.map(|axis| selection.range(axis)) {
                limits::PLOT_SIDE.check(range.high.min(top).saturating_sub(range.low).saturating_add(1))?;
            }
        }
        Ok(Self { query: Query::plan(context, game, selection)?, filter, kind, axes, marks_losing })
    }
}

/// The plot with the title and the labels that the statement gives it.
pub fn captioned(plot: Plot, statement: &Statement) -> Plot {
    let title = statement.title.as_ref().map_or(plot.title, |title| title.text.into());
    let axes = statement.labels.as_ref().map_or(plot.axes, |labels| labels.each_ref().map(|label| label.text.into()));
    Plot { title, axes, ..plot }
}

/// `|> plot` draws two columns as points, and three as a heat map.
pub fn require_columns(columns: &[String]) -> Result<()> {
    if matches!(columns.len(), 2 | 3) {
        return Ok(());
    }
    let help =
        format!("name them, as in `|> plot X, Y` or `|> plot X, Y, COLOUR`; the columns are {}", joined(columns, ", "));
    Err(Error::input(format!("a plot needs two or three columns, not {}", columns.len())).with_help(help))
}

/// Draws any rows. One with an empty cell is left out.
pub fn of_rows(rows: Rows) -> Result<Plot> {
    let (names, shown) = (rows.columns().to_vec(), rows.schema().shown());
    let (mut rows, mut points) = (rows, Vec::new());
    while let Some(batch) = rows.advance(512)? {
        for row in batch.rows().filter(|row| shown.iter().all(|&place| row.cell(place) != Cell::Empty)) {
            let mut numbers = [0; 3];
            for ((number, &place), name) in numbers.iter_mut().zip(&shown).zip(&names) {
                let Cell::Integer(natural @ 0..) = row.cell(place) else {
                    let cell = quoted(&row.cell(place).to_text());
                    return Err(Error::input(format!(
                        "a plot needs numbers from 0 to 2^63 - 1, and `{name}` has {cell}"
                    )));
                };
                *number = natural as u64;
            }
            points.push(([numbers[0], numbers[1]], numbers[2]));
            limits::POINTS.check(points.len())?;
            require_growth(points.len(), BYTES_A_POINT, PLOTTING)?;
        }
    }
    let (legend, extent) = (names[names.len() - 1].clone(), bounds(points.iter().map(|&(point, _)| point))?);
    let (bounds, marks) = if names.len() == 2 {
        (extent, Marks::Points(points.into_iter().map(|(point, _)| point).collect()))
    } else {
        points.sort_unstable();
        if let Some([([x, y], _), _]) = points.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0] != pair[1]) {
            let message = format!("`{legend}` has several values at {}={x}, {}={y}", names[0], names[1]);
            return Err(Error::input(message).with_help("make them one with `|> summarize`"));
        }
        let mut cells = Cells { origin: extent.map(|[least, _]| least), cells: Vec::new() };
        points.into_iter().try_for_each(|(point, number)| cells.push(point, number as f64))?;
        cells.into_marks(false)?
    };
    let title = format!("{legend} by {}", joined(&names[..names.len() - 1], " and "));
    Ok(Plot { title, axes: [names[0].clone(), names[1].clone()], bounds, legend, marks, losing: Vec::new() })
}
