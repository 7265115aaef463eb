//! The cells of one column, held by type.

use super::cell::{Cell, OwnedCell};

/// A column takes the type of its first cell, and becomes mixed only if a later one differs.
#[derive(Clone, Debug)]
pub(super) enum Column {
    Integers(Vec<i64>),
    /// Words laid end to end, and where each ends.
    Words(String, Vec<usize>),
    Mixed(Vec<OwnedCell>),
}

impl Column {
    pub const EMPTY: Self = Self::Integers(Vec::new());

    fn len(&self) -> usize {
        match self {
            Self::Integers(numbers) => numbers.len(),
            Self::Words(_, ends) => ends.len(),
            Self::Mixed(cells) => cells.len(),
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Integers(numbers) => Cell::Integer(numbers[row]),
            Self::Words(letters, ends) => {
                let start = row.checked_sub(1).map_or(0, |before| ends[before]);
                Cell::Word(&letters[start..ends[row]])
            }
            Self::Mixed(cells) => cells[row].cell(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        match (&mut *self, cell) {
            (Self::Integers(numbers), Cell::Integer(number)) => numbers.push(number),
            (Self::Words(letters, ends), Cell::Word(word)) => {
                letters.push_str(word);
                ends.push(letters.len());
            }
            _ => self.push_other(cell),
        }
    }

    #[cold]
    fn push_other(&mut self, cell: Cell) {
        match (&mut *self, cell) {
            (Self::Mixed(cells), _) => cells.push(cell.into()),
            (Self::Integers(numbers), Cell::Word(word)) if numbers.is_empty() => {
                *self = Self::Words(word.into(), vec![word.len()]);
            }
            _ => {
                let earlier = (0..self.len()).map(|row| self.get(row));
                *self = Self::Mixed(earlier.chain([cell]).map(OwnedCell::from).collect());
            }
        }
    }

    /// Empties it, and keeps the room of a column that has one type.
    pub fn clear(&mut self) {
        match self {
            Self::Integers(numbers) => numbers.clear(),
            Self::Words(letters, ends) => {
                letters.clear();
                ends.clear();
            }
            Self::Mixed(_) => *self = Self::EMPTY,
        }
    }
}
