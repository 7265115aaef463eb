//! What every format does with rows.

use crate::base::batch::{Batch, BatchRow};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::listing::{Index, Schema};

/// The columns to write, with their places in a row.
pub struct Columns {
    pub names: Vec<String>,
    pub places: Vec<usize>,
    pub is_selected: bool,
    /// For a whole two-way table, the field that goes across.
    pub across: Option<String>,
}

impl Columns {
    pub fn of(schema: &Schema) -> Self {
        let is_selected = schema.selected.is_some();
        let across = match &schema.index {
            Index::Grid { across } if !is_selected => Some(across.clone()),
            _ => None,
        };
        Self { names: schema.shown_names().to_vec(), places: schema.shown(), is_selected, across }
    }

    #[inline]
    pub fn cells<'a>(&'a self, row: BatchRow<'a>) -> impl Iterator<Item = Cell<'a>> {
        self.places.iter().map(
            #[inline(always)]
            move |&place| row.cell(place),
        )
    }

    /// The one column that a format of pairs writes: the last, leaving aside an outcome that was not asked for.
    pub fn last(&self) -> usize {
        let ends_in_outcome = self.names.len() > 1 && self.names.last().is_some_and(|name| name == "outcome");
        self.places.len() - 1 - usize::from(ends_in_outcome && !self.is_selected)
    }

    /// An empty batch of these columns, for a format that holds rows back.
    pub fn batch(&self) -> Batch {
        Batch::new(self.places.len())
    }

    /// Adds a row to such a batch.
    pub fn hold(&self, row: BatchRow, held: &mut Batch) {
        self.cells(row).fold(held, Batch::push);
    }
}

/// One format. It appends to a buffer, which the caller writes out.
pub trait Encoder {
    /// Called once, with the first row if there is any.
    fn begin(&mut self, _first: Option<BatchRow>, _out: &mut Vec<u8>) {}

    fn row(&mut self, row: BatchRow, out: &mut Vec<u8>) -> Result<()>;

    /// Called when the next row will be a while.
    fn pause(&mut self, _out: &mut Vec<u8>) {}

    /// Called after the last row, or with `false` after an error.
    fn end(&mut self, _is_whole: bool, _out: &mut Vec<u8>) -> Result<()> {
        Ok(())
    }
}

/// Divides columns of these widths into panels that fit `room`. With `repeats_first`, each starts with column 0.
pub fn panels(widths: &[usize], room: usize, repeats_first: bool) -> Vec<Vec<usize>> {
    let fixed = usize::from(repeats_first).min(widths.len());
    let mut panels: Vec<Vec<usize>> = vec![(0..fixed).collect()];
    let mut used: usize = widths[..fixed].iter().sum();
    for (column, &width) in widths.iter().enumerate().skip(fixed) {
        if used + width > room && panels.last().is_some_and(|panel| panel.len() > fixed) {
            panels.push((0..fixed).collect());
            used = widths[..fixed].iter().sum();
        }
        panels.last_mut().into_iter().for_each(|panel| panel.push(column));
        used += width;
    }
    panels
}
