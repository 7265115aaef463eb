//! A result on its way from the engine to a writer: its columns, and its rows in batches.

use std::sync::Arc;

use super::batch::Batch;
use super::error::Result;

/// What a b-file of a result is indexed by.
#[derive(Clone, Debug, Default)]
pub enum Index {
    /// The rows' places.
    #[default]
    Place,
    /// The first column, which is consecutive.
    Consecutive,
    /// The first column if it turns out to be consecutive, and otherwise the rows' places.
    PerhapsConsecutive,
    /// The first column, a field that was counted by. Groups with no rows count as 0 from `low` to `high`, or to the last row.
    Groups {
        /// The least that the filter allows.
        low: u64,
        /// The greatest, if that is known.
        high: Option<u64>,
    },
    /// The rows' places. They all have the value that was asked for, so the terms are their positions.
    Found {
        /// The column that alone tells the positions apart, if one does.
        position: Option<usize>,
    },
    /// The cells' places in a two-way table, whose first column names its rows.
    Grid {
        /// The field whose numbers name the other columns.
        across: String,
    },
}

/// The columns of a result.
#[derive(Clone, Debug)]
pub struct Schema {
    /// The name of each column of a batch.
    pub columns: Arc<[String]>,
    /// The places of those that `select` keeps. The others stay in the batches, as a b-file's index may be among them.
    pub selected: Option<Vec<usize>>,
    /// What a b-file is indexed by.
    pub index: Index,
}

impl Schema {
    /// All of these columns, indexed by place.
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), selected: None, index: Index::Place }
    }

    /// The places of the columns to show.
    pub fn shown(&self) -> Vec<usize> {
        self.selected.clone().unwrap_or_else(|| (0..self.columns.len()).collect())
    }

    /// The names of the columns to show.
    pub fn shown_names(&self) -> Arc<[String]> {
        match &self.selected {
            Some(places) => places.iter().map(|&place| self.columns[place].clone()).collect(),
            None => self.columns.clone(),
        }
    }
}

/// The rows of a result, made as they are asked for.
pub trait Listing {
    /// The columns.
    fn schema(&self) -> &Schema;

    /// From one to `most` more rows, with every column of the schema; `None` after the last.
    ///
    /// The rows before an error come first, and the error with the next call.
    fn advance(&mut self, most: usize) -> Result<Option<&Batch>>;

    /// Whether the next row will be a while, so that those so far should be shown.
    fn is_waiting(&self) -> bool {
        false
    }
}
