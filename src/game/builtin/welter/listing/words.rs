//! A selection of words, one length at a time.

use std::sync::Arc;

use num_traits::Zero;

use super::sieve::{Sieve, Sift};
use super::word_cells::{pattern, verdicts};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::report::Report;
use crate::game::builtin::welter::cells::Cells;
use crate::game::builtin::welter::counting::{Counter, FREE, letters};
use crate::game::builtin::welter::formula::value_bound;
use crate::select::matches::{Request, StoredBlocks};
use crate::select::selection::Selection;
use crate::space::field::Field;

/// The selection at one length.
#[derive(Clone)]
pub struct Level {
    pub pattern: Vec<u8>,
    pub cells: Cells,
}

impl Level {
    /// Whether a matching word is the first in its class that matches. Its one image is its reverse complement.
    pub fn leads_its_class(&self, word: &[u8], value: u64) -> bool {
        let image = || word.iter().rev().map(|letter| letter ^ 1);
        image().ge(word.iter().copied())
            || !self.cells.accepts(letters(word, b'0'), value)
            || image().zip(&self.pattern).any(|(letter, &wanted)| wanted != FREE && wanted != letter)
    }
}

#[derive(Clone)]
pub struct Words {
    /// Whether Welter's function may be relied on: not for another statistic, nor to test a claim.
    pub has_formula: bool,
    pub selection: Arc<Selection>,
    pub lengths: Vec<usize>,

    pub report: Arc<Report>,
    table: Option<Arc<dyn StoredBlocks>>,
    control: Control,
}

impl Words {
    /// Without the formula, the request's table reaches every length.
    pub fn new(request: Request, has_formula: bool) -> Result<Self> {
        let Request { board, selection, table, control, report } = request;
        let top = selection.top_level(&**board.space())?.unwrap_or(0);
        let wanted = selection.narrowed().range(Field::Length);
        let lengths = (1..=top).filter(|&length| wanted.contains(length)).map(|length| length as usize).collect();
        Ok(Self { has_formula, selection, lengths, report: report.clone(), table, control: control.clone() })
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    pub fn is_stored(&self, length: usize) -> bool {
        self.table.as_ref().is_some_and(|table| length as u64 <= table.level())
    }

    /// The table, if it reaches this length and can be read.
    pub fn reader_for(&self, length: usize) -> Result<Option<Arc<dyn StoredBlocks>>> {
        match &self.table {
            Some(table) if self.is_stored(length) && table.is_usable()? => Ok(Some(table.clone())),
            _ => Ok(None),
        }
    }

    /// Every value at this length is below this. No game outlasts the cells of its Young diagram.
    fn values(&self, length: usize) -> usize {
        if self.has_formula { value_bound(length as u64) as usize } else { length * length / 4 + 2 }
    }

    /// The selection at `length`, or `None` if it is plainly empty. Fails if the expression does at some word.
    pub fn level(&self, length: usize, counter: &mut Counter) -> Result<Option<Level>> {
        let Some(pattern) = pattern(&self.selection, length) else { return Ok(None) };
        let verdicts = verdicts(&self.selection, length, self.values(length), &self.control)?;
        for (error, cells) in verdicts.faults {
            if self.occurs(&pattern, cells, counter)? {
                return Err(error);
            }
        }
        Ok((!verdicts.accepted.groups().is_empty()).then_some(Level { pattern, cells: verdicts.accepted }))
    }

    fn occurs(&self, pattern: &[u8], cells: Cells, counter: &mut Counter) -> Result<bool> {
        if self.has_formula {
            return Ok(!counter.count(pattern, &cells)?.is_zero());
        }
        let mut sieve = Sieve::new(self.table.clone(), pattern, cells);
        loop {
            match sieve.next(&self.control)? {
                Sift::Barren => {}
                found => return Ok(matches!(found, Sift::Word(..))),
            }
        }
    }

    /// What an image must match to stand for its class, if one word of each class is wanted. A claim plays no part in that.
    pub fn classes(&self, length: usize, level: &Level) -> Result<Option<Level>> {
        if !self.selection.classes {
            return Ok(None);
        }
        let mut filter = (*self.selection).clone();
        filter.claim = None;
        let cells = verdicts(&filter, length, self.values(length), &self.control)?.accepted;
        Ok(Some(Level { pattern: level.pattern.clone(), cells }))
    }
}
