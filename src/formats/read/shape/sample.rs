//! What a shape is, and the first records by which it judges a file.

use crate::base::error::{Error, Result};
use crate::base::text::{counted, quoted};
use crate::formats::read::cell;
use crate::formats::read::entry::Entry;
use crate::formats::read::expect::Expect;
use crate::formats::read::layout::Promise;
use crate::formats::read::names::Names;
use crate::formats::read::record::{Ending, Record};

/// Whether a file has a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// Only if the values turn out right when it is read so.
    Barely,
    Perhaps,
    Surely,
}

impl Fit {
    /// This fit if the condition holds, and otherwise none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::No }
    }
}

/// One way to read a file.
pub struct Shape {
    /// What picks it after `as`.
    pub word: &'static str,
    /// How a message describes it.
    pub meaning: &'static str,
    /// Asked only of a sample that has a record.
    pub(in crate::formats::read) fit: fn(&Sample) -> Fit,
    pub(in crate::formats::read) start: fn(&Sample) -> Result<Box<dyn Interpreter>>,
}

/// Makes entries of the records of one file.
pub trait Interpreter: Send {
    /// The record's next entry. `cursor` is 0 for each new record, and is the interpreter's to move.
    fn next(&mut self, record: &Record, cursor: &mut usize) -> Result<Option<Entry>>;

    /// What the user should hear of a choice that was made since the last call.
    fn take_note(&mut self) -> Option<String> {
        None
    }

    /// What the file calls the columns of the position, if it names them.
    fn position_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a `length` column gives words back their leading zeros.
    fn has_lengths(&self) -> bool {
        false
    }
}

/// For a shape with one entry in each record: whether that is still to come.
pub fn is_fresh(cursor: &mut usize) -> bool {
    std::mem::replace(cursor, 1) == 0
}

/// Refuses a record that has another width than most.
pub fn check_width(record: &Record, width: usize) -> Result<()> {
    if record.width() == width {
        return Ok(());
    }
    let found = quoted(record.text().trim());
    Err(Error::input(format!("expected {} as on the other lines, found {found}", counted(width, "item"))))
}

/// The refusal of what follows three dots, where only its place says what it is.
pub fn left_out() -> Error {
    Error::input("terms are left out at `...`, so the places of those after it are unknown")
        .with_help("print the list in full, or remove what follows the dots")
}

/// Whether there are two numbers or more, each `step` past the one before.
pub fn rises_by(step: i64, numbers: impl Iterator<Item = Option<i64>>) -> bool {
    let numbers: Option<Vec<i64>> = numbers.collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0].checked_add(step) == Some(pair[1]))
    })
}

/// The first records of a file.
pub struct Sample {
    pub records: Vec<Record>,
    pub expect: Expect,
    pub promise: Promise,
}

impl Sample {
    pub fn first(&self) -> &Record {
        &self.records[0]
    }

    /// The records that have cells, which a line of dots has not.
    pub fn rows(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.iter().filter(|record| record.width() > 0)
    }

    pub fn height(&self) -> usize {
        self.rows().count()
    }

    /// The width that most of the first records have.
    pub fn width(&self) -> usize {
        const LOOKED_AT: usize = 5;
        let widths: Vec<usize> = self.rows().take(LOOKED_AT).map(Record::width).collect();
        let count = |width: &&usize| widths.iter().filter(|other| other == width).count();
        widths.iter().rev().max_by_key(count).copied().unwrap_or(0)
    }

    /// Whether the lines are one list, of which the first ends in a comma. A spreadsheet may end all its rows so.
    pub fn is_wrapped(&self) -> bool {
        let width = self.width();
        let is_full_row = |record: &Record| record.ending == Ending::Comma && record.width() == width;
        self.first().ending == Ending::Comma && !self.rows().all(is_full_row)
    }

    /// Whether most records have one width. The others are then faulty rows, and are reported as such.
    pub fn is_uniform(&self) -> bool {
        let width = self.width();
        let alike = self.rows().filter(|record| record.width() == width).count();
        2 * alike >= self.height() && !self.is_staircase()
    }

    /// Whether each of three records or more is one cell wider than the one before, or each is narrower.
    pub fn is_staircase(&self) -> bool {
        let widths = || self.rows().map(|record| Some(record.width() as i64));
        self.height() > 2 && (rises_by(1, widths()) || rises_by(-1, widths()))
    }

    /// Whether the first few records start with consecutive numbers.
    pub fn counts_up(&self) -> bool {
        rises_by(1, self.rows().take(3).map(|record| record.number(0)))
    }

    /// Whether every record starts with a word.
    pub fn starts_with_words(&self) -> bool {
        self.rows().all(|record| cell::position(record.cell(0)).is_ok_and(|word| cell::is_binary(&word)))
    }

    /// Whether the file's layout, name or header says that each record is an index and a term.
    pub fn is_indexed(&self) -> bool {
        let Some(names) = &self.first().names else { return self.promise == Promise::Indexed && self.width() == 2 };
        let names = Names::new(names.iter());
        names.are_index_and_term() && names.position(&self.expect).is_none()
    }

    /// Whether names say what the cells are, so that no shape need guess.
    pub fn is_named(&self) -> bool {
        !self.expect.columns.is_empty() || self.first().names.is_some() && !self.is_indexed()
    }
}
