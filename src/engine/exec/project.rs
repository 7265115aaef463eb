//! What `select` and `order by` do to the rows of a command.

use super::sort::Sort;
use crate::base::batch::Batch;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::listing::{Index, Schema};
use crate::base::text::quoted;
use crate::engine::context::Context;
use crate::engine::result::rows::{Rows, Stream};
use crate::engine::values::lookups::Lookups;
use crate::game::Game;
use crate::select::board::resolve_field;
use crate::select::columns::{OfColumns, column_named};
use crate::select::computed::Computed;
use crate::select::matches::Cursor;
use crate::syntax::ast::{Column, Name, Sorting};
use crate::syntax::statement::Statement;

/// The columns to add to each row, to sort by, and to show.
pub struct Projection<'a> {
    /// The command's own columns, and then the added ones.
    columns: Vec<String>,
    own: usize,
    /// The game, where the rows are its positions. Then expressions are over its fields, and otherwise over the columns.
    game: Option<Game>,
    lookups: Option<Lookups>,
    of_fields: Vec<Computed>,
    of_columns: Vec<OfColumns>,
    selected: Vec<usize>,
    pub sort: Option<Sort<'a>>,
}

impl<'a> Projection<'a> {
    /// Checks the clauses against the columns of a game's positions.
    pub fn of_positions(context: &Context, columns: Vec<String>, game: Game, statement: &'a Statement) -> Result<Self> {
        let projection = Self::bind(columns, Some(game.clone()), &statement.select, statement.sorting.as_ref())?;
        Ok(Self { lookups: Some(Lookups::bind(context, &game, projection.of_fields.iter())?), ..projection })
    }

    /// Checks them against the columns of any other rows.
    pub fn of_rows(columns: Vec<String>, select: &[Column], sorting: Option<&'a Sorting>) -> Result<Self> {
        Self::bind(columns, None, select, sorting)
    }

    fn bind(columns: Vec<String>, game: Option<Game>, select: &[Column], sorting: Option<&'a Sorting>) -> Result<Self> {
        let (lookups, of_fields, of_columns, selected, sort) = Default::default();
        let mut projection = Self { own: columns.len(), columns, game, lookups, of_fields, of_columns, selected, sort };
        for column in select {
            let place = projection.place_of(column)?;
            if projection.selected.iter().any(|&other| projection.columns[other] == projection.columns[place]) {
                let name = column.alias.as_ref().unwrap_or(&column.typed);
                return Err(Error::input(format!("{} is selected twice", quoted(name.text))).at(&name.span));
            }
            projection.selected.push(place);
        }
        if let Some(typed) = sorting {
            let keys = typed.keys.iter().map(|key| Ok((projection.place_of(&key.column)?, key.descending)));
            projection.sort = Some(Sort { keys: keys.collect::<Result<_>>()?, typed });
        }
        Ok(projection)
    }

    /// The place of a column, which is added if it must be computed or renamed.
    fn place_of(&mut self, column: &Column) -> Result<usize> {
        let is_field = |name: &Name| self.game.as_ref().is_some_and(|game| resolve_field(&*game.space, name).is_ok());
        if let Some(name) = column.bare_name() {
            match column_named(&self.columns, name) {
                Ok(place) if column.alias.is_none() => return Ok(place),
                Ok(place) if self.game.is_some() && !is_field(name) => {
                    self.columns[place] = column.name();
                    return Ok(place);
                }
                Err(error) if !is_field(name) => return Err(error),
                _ => {}
            }
        }
        let expression = column.as_expression();
        match &self.game {
            Some(game) => self.of_fields.push(Computed::number(game, &expression)?),
            None => self.of_columns.push(OfColumns::compile(&self.columns[..self.own], &expression)?),
        }
        self.columns.push(column.name());
        Ok(self.columns.len() - 1)
    }

    /// The names of the columns that it gives.
    pub fn shown(&self) -> Vec<String> {
        match &self.selected[..] {
            [] => self.columns[..self.own].to_vec(),
            selected => selected.iter().map(|&place| self.columns[place].clone()).collect(),
        }
    }

    /// The games whose values the added columns may look up.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.lookups.iter().flat_map(Lookups::games)
    }

    /// The result for some positions.
    pub fn apply_to_positions(mut self, context: &Context, mut cursor: Box<dyn Cursor>, index: Index) -> Result<Rows> {
        let (added, own_context) = (std::mem::take(&mut self.of_fields), context.clone());
        let lookups = self.lookups.take().expect("it was bound to positions");
        let stream = move |batch: &mut Batch| {
            if !cursor.advance()? {
                return Ok(false);
            }
            cursor.push_row(batch);
            for computed in &added {
                let fields = cursor.fields()?;
                if computed.lacks_value(&fields) {
                    batch.push(Cell::Empty);
                    continue;
                }
                batch.number(
                    lookups.at(&own_context, &|| cursor.found().0, |outside| computed.value(&fields, outside))?,
                );
            }
            Ok(true)
        };
        self.finish(context, Box::new(stream), index)
    }

    /// The result for any other rows.
    pub fn apply(mut self, context: &Context, mut rows: Stream, index: Index) -> Result<Rows> {
        let (mut added, control) = (std::mem::take(&mut self.of_columns), context.control().clone());
        if added.is_empty() {
            return self.finish(context, rows, index);
        }
        let mut next = Batch::new(self.own);
        let stream = move |batch: &mut Batch| {
            next.clear();
            if !rows(&mut next)? {
                return Ok(false);
            }
            next.row(0).cells().fold(&mut *batch, Batch::push);
            for computed in &mut added {
                batch.push(computed.next(next.row(0), &control)?.cell());
            }
            Ok(true)
        };
        self.finish(context, Box::new(stream), index)
    }

    fn finish(self, context: &Context, mut stream: Stream, mut index: Index) -> Result<Rows> {
        if let Some(sort) = &self.sort {
            stream = sort.apply(stream, self.columns.len(), context.control())?;
            if !matches!(index, Index::Found { .. }) {
                index = Index::Place;
            }
        }
        let selected = match self.selected {
            selected if !selected.is_empty() => Some(selected),
            _ => (self.columns.len() > self.own).then(|| (0..self.own).collect()),
        };
        let schema = Schema { selected, index, ..Schema::new(self.columns) };
        Ok(Rows::new(schema, stream, &context.report, context.control()))
    }
}
