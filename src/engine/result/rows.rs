//! Results: rows of named columns, produced one at a time.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::base::batch::Batch;
use crate::base::cell::Cell;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::listing::{Index, Listing, Schema};
use crate::base::report::{Report, Source};

/// One row of a result. Cells are text, so that words keep their zeros and integers their size.
#[derive(Clone)]
pub struct Row {
    columns: Arc<[String]>,
    cells: Vec<Option<String>>,
}

impl Row {
    /// The cell in the column with this name. `None` if there is no such column, or the cell is empty.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.cells[self.columns.iter().position(|name| name == column)?].as_deref()
    }

    /// The same cell parsed, as a `u64` or any big integer type. `None` also if it does not parse.
    pub fn parse<T: FromStr>(&self, column: &str) -> Option<T> {
        self.get(column)?.parse().ok()
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.cells.iter().map(|cell| cell.as_deref().unwrap_or_default());
        f.debug_map().entries(self.columns.iter().zip(cells)).finish()
    }
}

/// Adds the next row to a batch, or says that there is none.
pub type Stream = Box<dyn FnMut(&mut Batch) -> Result<bool> + Send>;

/// A stream with a row for each item.
pub fn stream<T>(
    items: impl IntoIterator<Item = T, IntoIter: Send + 'static>,
    mut fill: impl FnMut(T, &mut Batch) + Send + 'static,
) -> Stream {
    let mut items = items.into_iter();
    Box::new(move |batch| Ok(items.next().map(|item| fill(item, batch)).is_some()))
}

/// The same, where making a row can fail.
pub fn try_stream<T>(
    items: impl IntoIterator<Item = T, IntoIter: Send + 'static>,
    mut fill: impl FnMut(T, &mut Batch) -> Result<()> + Send + 'static,
) -> Stream {
    let mut items = items.into_iter();
    Box::new(move |batch| items.next().map_or(Ok(false), |item| fill(item, batch).map(|()| true)))
}

/// The first rows of a stream.
pub fn limited(mut rows: Stream, limit: Option<u64>) -> Stream {
    let Some(limit) = limit else { return rows };
    let mut left = 0..limit;
    Box::new(move |batch| Ok(left.next().is_some() && rows(batch)?))
}

/// A batch ends once its strings and large integers fill this many bytes.
const BATCH_BYTES: usize = 1 << 20;
/// The rows between two polls for Ctrl-C.
const POLLED_ROWS: usize = 256;

/// The result of a query: an iterator that makes each row when asked, and ends after an error.
///
/// [`Rows::next_batch`] gives the same rows as typed columns, and is much the quicker way to read many.
pub struct Rows {
    stream: Option<Stream>,
    schema: Schema,
    /// The names of the columns that are shown.
    names: Arc<[String]>,
    batch: Batch,
    /// An error that comes after the rows in the batch.
    failure: Option<Error>,
    report: Arc<Report>,
    control: Control,
}

impl Rows {
    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.names
    }

    /// Where the values of the rows so far came from.
    pub fn sources(&self) -> Vec<Source> {
        self.report.sources()
    }

    /// After the last row: the difference or damage that `test`, `verify`, `status` or `repair` found, if any.
    pub fn finding(&self) -> Option<String> {
        self.report.finding()
    }

    /// The next rows as typed columns: at least one and at most `most`, or `None` after the last.
    pub fn next_batch(&mut self, most: usize) -> Result<Option<Batch>> {
        let shown = self.schema.shown();
        Ok(self.advance(most)?.map(|batch| batch.projected(&shown)))
    }

    pub(crate) fn new(schema: Schema, stream: Stream, report: &Arc<Report>, control: &Control) -> Self {
        Self {
            stream: Some(stream),
            names: schema.shown_names(),
            batch: Batch::new(schema.columns.len()),
            schema,
            failure: None,
            report: report.clone(),
            control: control.clone(),
        }
    }

    pub(crate) fn indexed(mut self, index: Index) -> Self {
        self.schema.index = index;
        self
    }

    /// The rows that are not yet made, and what a b-file of them is indexed by.
    pub(crate) fn into_parts(self) -> (Stream, Index) {
        (self.stream.unwrap_or_else(|| Box::new(|_| Ok(false))), self.schema.index)
    }

    /// The same with only the columns that are shown.
    pub(crate) fn into_shown(self) -> (Stream, Index) {
        let (selected, mut next) = (self.schema.selected.clone(), Batch::new(self.schema.columns.len()));
        let (mut all, index) = self.into_parts();
        let Some(selected) = selected else { return (all, index) };
        let shown = move |batch: &mut Batch| {
            next.clear();
            let has_row = all(&mut next)?;
            if has_row {
                selected.iter().map(|&place| next.row(0).cell(place)).fold(batch, Batch::push);
            }
            Ok(has_row)
        };
        (Box::new(shown), Index::Place)
    }
}

impl Listing for Rows {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn is_waiting(&self) -> bool {
        self.report.is_waiting()
    }

    fn advance(&mut self, most: usize) -> Result<Option<&Batch>> {
        self.batch.clear();
        while let Some(stream) = &mut self.stream
            && self.batch.len() < most.max(1)
            && self.batch.long_bytes() < BATCH_BYTES
        {
            // A stream whose rows come easily need not poll by itself.
            let polled = if self.batch.len() % POLLED_ROWS == POLLED_ROWS - 1 { self.control.check() } else { Ok(()) };
            match polled.and_then(|()| stream(&mut self.batch)) {
                Ok(true) if self.report.is_waiting() => break,
                Ok(true) => {}
                ended => (self.stream, self.failure) = (None, ended.err()),
            }
        }
        if self.batch.is_empty() {
            return self.failure.take().map_or(Ok(None), Err);
        }
        Ok(Some(&self.batch))
    }
}

impl Iterator for Rows {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        if let Err(error) = self.advance(1).transpose()? {
            return Some(Err(error));
        }
        let text = |place: usize| match self.batch.row(0).cell(place) {
            Cell::Empty => None,
            cell => Some(cell.to_text().into_owned()),
        };
        Some(Ok(Row { columns: self.names.clone(), cells: self.schema.shown().into_iter().map(text).collect() }))
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("columns", &self.columns()).finish_non_exhaustive()
    }
}
