//! Rows whose cells have names, from a header, from labels or from the user.

use std::sync::Arc;

use super::sample::{Fit, Interpreter, Shape, is_fresh};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::nimber::Outcome;
use crate::base::text::{counted, joined, quoted};
use crate::formats::read::cell;
use crate::formats::read::entry::{Claim, Entry, Place};
use crate::formats::read::expect::{Expect, Positions};
use crate::formats::read::names::{Located, Names, Writing};
use crate::formats::read::record::Record;

pub const SHAPE: Shape = Shape {
    word: "columns",
    meaning: "columns with names",
    fit: |sample| Fit::Surely.when(sample.is_named()),
    start: |sample| Ok(Box::new(Named { expect: sample.expect.clone(), columns: None, note: None })),
};

/// What a spreadsheet's last row may start with.
const SUMMARIES: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];

/// Where the cells that matter lie in a row.
struct Columns {
    names: Arc<[String]>,
    /// It has no places if the values come in row order.
    position: Located,
    value: Option<usize>,
    outcome: Option<usize>,
    length: Option<usize>,
    popcount: Option<usize>,
    /// `kernel` writes P-positions, and no value.
    is_kernel: bool,
    /// Whether the first column has numbers, so that a word there marks a row that is not like the others.
    starts_with_number: bool,
}

/// The position's columns and the value's, as the user chose them.
fn chosen(names: &Names, expect: &Expect) -> Result<(Located, Option<usize>)> {
    let mut places = expect.columns.iter().map(|choice| names.chosen(choice)).collect::<Result<Vec<usize>>>()?;
    let value = if expect.values { places.pop() } else { None };
    let is_enough = match expect.positions {
        Positions::Piles(_) => [1, expect.piles().len(), expect.free_piles().len()].contains(&places.len()),
        Positions::Words => places.len() == 1,
        _ => true,
    };
    if !is_enough && !places.is_empty() {
        let needed = counted(expect.columns_needed(), "column");
        let what = if expect.values { "the position's, then the value's" } else { "the position's" };
        return Err(Error::input(format!("`columns` is to name {needed} here: {what}")));
    }
    let writing = if places.len() == 1 { Writing::Any } else { Writing::Piles };
    Ok((Located { places, writing }, value))
}

fn not_understood(names: &Names, width: usize, row: &Record, expect: &Expect) -> Error {
    if names.is_for_another_game() {
        return Error::input("the header has no column for a position of this game").with_help(expect.advice());
    }
    let numeric: Vec<usize> = (1..=width).filter(|number| cell::is_numeric(row.cell(number - 1))).collect();
    let example = match numeric.len().checked_sub(expect.columns_needed()) {
        Some(spare) => joined(&numeric[spare..], ","),
        None => joined(1..=expect.columns_needed(), ","),
    };
    let what = if expect.values { "the position and the value" } else { "the position" };
    Error::input(format!("it is not clear which of the columns {} give {what}", names.listed(0..width))).with_help(
        format!("pick them by name or number after the file's name, as in `columns {example}`; or {}", expect.advice()),
    )
}

impl Columns {
    /// Works out the columns from their names and from the first row under them. A guess comes with a note.
    fn new(own_names: Arc<[String]>, row: &Record, expect: &Expect) -> Result<(Self, Option<String>)> {
        let names = Names::new(own_names.iter());
        let mut note = None;
        let (position, value) = if expect.columns.is_empty() {
            names.check_piles(expect)?;
            // A faulty number counts, so that no other column takes its place.
            let is_filled = |place: usize| {
                let cell = row.cell(place);
                let is_unnamed_and_empty = cell.is_empty() && own_names[place].is_empty();
                cell.contains(|c: char| c.is_ascii_digit()) || cell::is_failed_number(cell) && !is_unnamed_and_empty
            };
            let has_values_alone = expect.values && own_names.iter().filter(|name| !name.is_empty()).count() == 1;
            let position = if let Some(position) = names.position(expect) {
                position
            } else if has_values_alone && names.value(&[]).is_some() {
                Located { places: Vec::new(), writing: Writing::Any }
            } else {
                let position = names.position_by_elimination(expect, is_filled);
                let position = position.ok_or_else(|| not_understood(&names, own_names.len(), row, expect))?;
                note = Some(format!("the position is taken from {}", names.listed(position.places.iter().copied())));
                position
            };
            let value = names.value(&position.places);
            position.places.iter().chain(&value).try_for_each(|&place| names.check_unique(place))?;
            (position, value)
        } else {
            chosen(&names, expect)?
        };
        let is_kernel = value.is_none()
            && position.places.len() == 2
            && ["n", "x", "y"].iter().all(|name| names.find(name).is_some());
        let starts_with_number = cell::is_numeric(row.cell(0));
        let [outcome, length, popcount] = ["outcome", "length", "popcount"].map(|name| names.find(name));
        let holds_outcome = |place: &usize| cell::outcome(row.cell(*place)).is_some();
        let outcome = outcome.or_else(|| (0..own_names.len()).find(holds_outcome).filter(|_| value.is_none()));
        Ok((Self { names: own_names, position, value, outcome, length, popcount, is_kernel, starts_with_number }, note))
    }

    fn place(&self, row: &Record, expect: &Expect) -> Result<Place> {
        let pile = |&place: &usize| match cell::bare(row.cell(place)) {
            "" => Err(Error::input("a pile is missing")),
            pile => cell::integer(pile).map(|pile| pile.to_string()),
        };
        let places = &self.position.places;
        let Some(first) = places.first().map(|&place| cell::bare(row.cell(place))) else { return Ok(Place::Next) };
        Ok(match self.position.writing {
            Writing::Piles => Place::Position(expect.completed(places.iter().map(pile).collect::<Result<_>>()?)),
            Writing::Heap if !first.contains(char::is_whitespace) => Place::Heap(pile(&places[0])?),
            Writing::Heap => Place::Heap(cell::heaps(first)?),
            Writing::Word => Place::Word(self.restored(cell::position(first)?, row)?),
            Writing::Board if !first.starts_with("board") => Place::Position(format!("board \"{first}\"")),
            _ if matches!(expect.positions, Positions::Graphs) => Place::Position(cell::graph(row.cell(places[0]))),
            Writing::Graph | Writing::Board => Place::Position(cell::graph(first)),
            Writing::Partition => {
                let parts = cell::position(first)?;
                let parts = parts.trim_start_matches("partition").trim_matches(['[', ']', '(', ')', ' ']);
                Place::Position(format!("partition [{parts}]"))
            }
            Writing::Any if matches!(expect.positions, Positions::Words | Positions::Unknown) => {
                Place::Position(self.restored(cell::position(first)?, row)?)
            }
            Writing::Any if cell::is_digits(first) => Place::Position(expect.completed(vec![first.into()])),
            Writing::Any if expect.is_single_number() => Place::Position(cell::heaps(first)?),
            Writing::Any => Place::Position(cell::position(first)?),
        })
    }

    /// Gives a word back the leading zeros that a spreadsheet took, and sees that it lost nothing else.
    fn restored(&self, word: String, row: &Record) -> Result<String> {
        let given = |place: Option<usize>| {
            place.map(|place| cell::bare(row.cell(place))).filter(|cell| !cell::is_missing(cell))
        };
        if !cell::is_binary(&word) {
            return Ok(word);
        }
        if let Some(popcount) = given(self.popcount)
            && cell::integer(popcount)? != word.matches('1').count().into()
        {
            let message =
                format!("the word {} does not have the popcount {} beside it", quoted(&word), quoted(popcount));
            let help = "a spreadsheet rounds words of more than 15 digits; format the column as text";
            return Err(Error::input(message).with_help(help));
        }
        let Some(length) = given(self.length) else { return Ok(word) };
        let missing = cell::integer(length)? - word.len();
        if missing < 0.into() {
            let message = format!("the word {} is longer than the length {} beside it", quoted(&word), quoted(length));
            return Err(Error::input(message));
        }
        Ok("0".repeat(limits::LETTERS.check(missing)? as usize) + &word)
    }

    fn claim(&self, row: &Record, expect: &Expect) -> Result<Claim> {
        let given =
            |place: Option<usize>| place.map(|place| cell::bare(row.cell(place))).filter(|cell| !cell.is_empty());
        if self.value.is_none() && self.outcome.is_none() && !self.is_kernel && !expect.may_be_list {
            let help = format!("pick the columns with `columns`; or {}", expect.advice());
            return Err(Error::input("the header has no `value` column").with_help(help));
        }
        let mut claim = given(self.value).map(Claim::in_cell).transpose()?.unwrap_or_default();
        if let Some(outcome) = given(self.outcome) {
            let refusal = || Error::input(format!("an outcome is P or N, or L or W, not {}", quoted(outcome)));
            claim.outcome = Some(cell::outcome(outcome).ok_or_else(refusal)?);
        } else if self.is_kernel {
            claim.outcome = Some(Outcome::P);
        }
        Ok(claim)
    }

    fn others(&self, row: &Record) -> Vec<(String, String)> {
        let places = (0..self.names.len()).filter(|place| !self.position.places.contains(place));
        places.map(|place| (self.names[place].clone(), row.cell(place).to_owned())).collect()
    }
}

struct Named {
    expect: Expect,
    columns: Option<Columns>,
    note: Option<String>,
}

impl Interpreter for Named {
    fn next(&mut self, record: &Record, cursor: &mut usize) -> Result<Option<Entry>> {
        if record.width() == 0 || !is_fresh(cursor) {
            return Ok(None);
        }
        let numbered = || (1..=record.width()).map(|number| format!("column{number}")).collect();
        let names = record.names.clone().unwrap_or_else(numbered);
        let columns = match self.columns.take().filter(|columns| columns.names == names) {
            Some(columns) => columns,
            None => {
                let (columns, note) = Columns::new(names, record, &self.expect)?;
                self.note = note;
                columns
            }
        };
        let columns = self.columns.insert(columns);
        let first = cell::bare(record.cell(0));
        if columns.starts_with_number && SUMMARIES.iter().any(|summary| first.eq_ignore_ascii_case(summary)) {
            let message = format!("the row {} sums up the others, and is no position", quoted(first));
            return Err(Error::input(message).with_help("remove it"));
        }
        Ok(Some(Entry::Row {
            place: columns.place(record, &self.expect)?,
            claim: if self.expect.values { columns.claim(record, &self.expect)? } else { Claim::default() },
            others: if self.expect.others { columns.others(record) } else { Vec::new() },
        }))
    }

    fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }

    fn position_names(&self) -> Vec<String> {
        let names =
            |columns: &Columns| columns.position.places.iter().map(|&place| columns.names[place].clone()).collect();
        self.columns.as_ref().map(names).unwrap_or_default()
    }

    fn has_lengths(&self) -> bool {
        self.columns.as_ref().is_some_and(|columns| columns.length.is_some())
    }
}
