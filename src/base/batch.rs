//! Some rows of a result, as typed columns.

use num_bigint::{BigInt, BigUint};

use super::cell::Cell;
use super::column::Column;

/// Some consecutive rows of a result, held as typed columns. It owns its data, and can cross threads.
#[derive(Clone, Debug)]
pub struct Batch {
    columns: Vec<Column>,
    rows: usize,
    /// The column that takes the next cell.
    next: usize,
    /// The bytes of its strings and large integers.
    long_bytes: usize,
}

impl Batch {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// The cell in a row and a column, both counted from 0. `None` if there is no such cell.
    pub fn get(&self, row: usize, column: usize) -> Option<Cell<'_>> {
        (row < self.rows && column < self.columns.len()).then(|| self.row(row).cell(column))
    }

    /// A column as machine words, if every cell of it is one.
    pub fn integers(&self, column: usize) -> Option<&[i64]> {
        match self.columns.get(column)? {
            Column::Integers(numbers) => Some(&numbers[..self.rows]),
            Column::Words(..) | Column::Mixed(_) => None,
        }
    }

    pub(crate) fn new(columns: usize) -> Self {
        Self { columns: vec![Column::EMPTY; columns], rows: 0, next: 0, long_bytes: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.columns.iter_mut().for_each(Column::clear);
        (self.rows, self.next, self.long_bytes) = (0, 0, 0);
    }

    pub(crate) fn long_bytes(&self) -> usize {
        self.long_bytes
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> BatchRow<'_> {
        BatchRow { batch: self, row }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = BatchRow<'_>> {
        (0..self.rows).map(|row| self.row(row))
    }

    /// A copy with only the columns at these places.
    pub(crate) fn projected(&self, places: &[usize]) -> Self {
        Self { columns: places.iter().map(|&place| self.columns[place].clone()).collect(), next: 0, ..*self }
    }

    /// Adds the next cell, from left to right. The last column ends the row.
    #[inline(always)]
    pub(crate) fn push(&mut self, cell: Cell) -> &mut Self {
        self.long_bytes += match cell {
            Cell::Empty | Cell::Integer(_) => 0,
            Cell::Big(number) => number.bits() as usize / 8,
            Cell::Word(text) | Cell::Text(text) => text.len(),
        };
        self.columns[self.next].push(cell);
        self.next += 1;
        if self.next == self.columns.len() {
            (self.rows, self.next) = (self.rows + 1, 0);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, number: impl Copy + TryInto<i64> + Into<BigInt>) -> &mut Self {
        match number.try_into() {
            Ok(small) => self.push(Cell::Integer(small)),
            Err(_) => self.push(Cell::Big(&number.into())),
        }
    }

    pub(crate) fn signed(&mut self, number: &BigInt) -> &mut Self {
        self.push(i64::try_from(number).map_or(Cell::Big(number), Cell::Integer))
    }

    pub(crate) fn big(&mut self, number: &BigUint) -> &mut Self {
        match i64::try_from(number) {
            Ok(small) => self.push(Cell::Integer(small)),
            Err(_) => self.push(Cell::Big(&number.clone().into())),
        }
    }

    pub(crate) fn optional(&mut self, number: Option<impl Copy + TryInto<i64> + Into<BigInt>>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.push(Cell::Empty),
        }
    }

    /// A string of nothing but letters, digits and spaces.
    #[inline(always)]
    pub(crate) fn word(&mut self, word: &str) -> &mut Self {
        self.push(Cell::Word(word))
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.push(Cell::Text(text))
    }
}

/// One row of a [`Batch`].
#[derive(Clone, Copy)]
pub struct BatchRow<'a> {
    batch: &'a Batch,
    row: usize,
}

impl<'a> BatchRow<'a> {
    /// The cell in a column that exists.
    #[inline(always)]
    pub fn cell(self, column: usize) -> Cell<'a> {
        self.batch.columns[column].get(self.row)
    }

    /// Every cell, from left to right.
    pub fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        (0..self.batch.columns.len()).map(move |column| self.cell(column))
    }
}
