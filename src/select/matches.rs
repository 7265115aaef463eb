//! The rows of a selection, however they are found: by a scan, or by a theory.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use rand_chacha::ChaCha12Rng;

use super::board::Board;
use super::selection::Selection;
use crate::base::batch::Batch;
use crate::base::block::Block;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::report::Report;
use crate::space::Space;
use crate::space::field::{Field, Fields};
use crate::space::position::Position;

/// The number of rows for each combination of some fields, in order.
pub type Groups = BTreeMap<Vec<i64>, BigUint>;

/// A way to get at the rows of a selection.
pub trait Matches: Send {
    /// The rows in order, after the first `skip`.
    fn rows(&self, skip: BigUint) -> Result<Box<dyn Cursor>>;

    /// All the rows, for a caller that visits every one. Fails if they are too many for that.
    fn all_rows(&self) -> Result<Box<dyn Cursor>> {
        let total: BigUint = self.tally(&[])?.into_values().sum();
        limits::SCAN.check(total).map_err(|error| error.with_help("narrow the filter"))?;
        self.rows(BigUint::ZERO)
    }

    /// The groups that have rows.
    fn tally(&self, by: &[Field]) -> Result<Groups>;

    /// So many rows, each drawn uniformly; none if nothing matches.
    fn sample(&self, size: u64, random: ChaCha12Rng) -> Result<Box<dyn Cursor>>;
}

/// Stands on one row after another. The other methods are for after [`Cursor::advance`] has found one.
pub trait Cursor: Send {
    /// Steps to the next row, if there is one.
    fn advance(&mut self) -> Result<bool>;

    /// Adds the row's cells: those of its position, and its value.
    fn push_row(&self, batch: &mut Batch);

    /// The row's fields. Fails if one is too large for an expression.
    fn fields(&self) -> Result<Fields>;

    /// The row's position and value.
    fn found(&self) -> (Position, BigUint);

    /// How many rows have been held against the selection's claim, if the cursor counts them.
    fn tested(&self) -> Option<u64> {
        None
    }
}

/// The rows of positions of any size that an iterator gives, each with its value.
pub struct Listed<I> {
    space: Arc<dyn Space>,
    rows: I,
    current: (Position, BigUint),
}

impl<I: Iterator<Item = Result<(Position, BigUint)>> + Send + 'static> Listed<I> {
    /// Stands before the first.
    pub fn boxed(space: Arc<dyn Space>, rows: I) -> Box<dyn Cursor> {
        Box::new(Self { space, rows, current: (Position::Piles(Vec::new()), BigUint::ZERO) })
    }
}

impl<I: Iterator<Item = Result<(Position, BigUint)>> + Send> Cursor for Listed<I> {
    fn advance(&mut self) -> Result<bool> {
        let Some(next) = self.rows.next() else { return Ok(false) };
        self.current = next?;
        Ok(true)
    }

    fn push_row(&self, batch: &mut Batch) {
        self.space.push_row(&self.current.0, batch);
        batch.big(&self.current.1);
    }

    fn fields(&self) -> Result<Fields> {
        let mut fields = self.space.fields_of(&self.current.0)?;
        fields[Field::Value.slot()] = value_field(&self.current.1)?;
        Ok(fields)
    }

    fn found(&self) -> (Position, BigUint) {
        self.current.clone()
    }
}

/// The first rows of a cursor.
pub fn limited_to(rows: Box<dyn Cursor>, limit: Option<u64>) -> Box<dyn Cursor> {
    match limit {
        Some(left) => Box::new(Limited { rows, left }),
        None => rows,
    }
}

struct Limited {
    rows: Box<dyn Cursor>,
    left: u64,
}

impl Cursor for Limited {
    fn advance(&mut self) -> Result<bool> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(false) };
        self.left = left;
        self.rows.advance()
    }

    fn push_row(&self, batch: &mut Batch) {
        self.rows.push_row(batch);
    }

    fn fields(&self) -> Result<Fields> {
        self.rows.fields()
    }

    fn found(&self) -> (Position, BigUint) {
        self.rows.found()
    }
}

/// A value as its field holds it.
#[inline]
pub fn value_field(value: impl TryInto<i64>) -> Result<i64> {
    value.try_into().map_err(|_| Error::limit("a value is past the limit of a 64-bit integer"))
}

/// The blocks of a game's table, for a theory that reads them in a way of its own.
pub trait StoredBlocks: Send + Sync {
    /// The highest level that is wholly stored.
    fn level(&self) -> u64;

    /// Whether the store can be read. Where it cannot and the theory can do without, this warns rather than fails.
    fn is_usable(&self) -> Result<bool>;

    /// One block.
    fn block(&self, index: u64) -> Result<Arc<Block>>;
}

/// What a theory is given to find the rows of a selection.
pub struct Request<'a> {
    /// The game.
    pub board: &'a dyn Board,
    /// The rows wanted. Its expressions look nothing up.
    pub selection: Arc<Selection>,
    /// The game's table, if anything is stored.
    pub table: Option<Arc<dyn StoredBlocks>>,

    /// Progress and cancellation.
    pub control: &'a Control,
    /// Takes the sources of the values.
    pub report: &'a Arc<Report>,
}
