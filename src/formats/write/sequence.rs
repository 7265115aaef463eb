//! A result as an integer sequence: which cells are its terms, and what their indices are.

use std::io::Write;

use num_bigint::{BigInt, BigUint};

use super::encoder::{Columns, Encoder};
use super::format::Format;
use crate::base::batch::{Batch, BatchRow};
use crate::base::cell::Cell;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::listing::{Index, Schema};
use crate::base::text::{grouped, printable};

/// So many rows with consecutive heaps are taken to go on that way. A later gap is an error.
const CONVINCING: usize = 1 << 20;

/// The place in a row of the terms, where every row has the value that was asked for.
fn found_column(schema: &Schema, columns: &Columns, position: Option<usize>) -> Result<usize> {
    let chosen = columns.places.iter().rev().copied().find(|&place| schema.columns[place] != "value");
    let column = if columns.is_selected { chosen } else { position };
    column.ok_or_else(|| {
        let cause = if columns.is_selected { "" } else { ", and its position is not a single number" };
        let example = &schema.columns[position.unwrap_or(usize::from(schema.columns[0] == "word"))];
        Error::input(format!("every row has the same value{cause}, so there is no sequence to write"))
            .with_help(format!("choose a column of the positions, as in `select {example}`"))
    })
}

/// The encoder of a b-file or of a line of terms.
pub fn encoder<'a>(
    schema: &Schema,
    columns: &'a Columns,
    format: Format,
    first_index: Option<i64>,
    control: &'a Control,
) -> Result<Box<dyn Encoder + 'a>> {
    let mut terms = Terms::new(format == Format::Bfile, control);
    if columns.across.is_some() {
        terms.next = first_index.map(BigInt::from);
        return Ok(Box::new(Flattened { columns, held: columns.batch(), terms, control }));
    }
    let last = columns.places[columns.last()];
    let (place, index) = match &schema.index {
        &Index::Found { position } => {
            if terms.is_bfile() && first_index.is_none() && !columns.is_selected && position.is_some() {
                control.note("the terms are the positions found, from index 0; for the OEIS's usual 1, add `index 1`");
            }
            (found_column(schema, columns, position)?, Index::Place)
        }
        // A column does not index itself.
        _ if last == 0 => (last, Index::Place),
        Index::Grid { .. } => (last, Index::PerhapsConsecutive),
        index => (last, index.clone()),
    };
    terms.next = match index {
        Index::Place => Some(first_index.unwrap_or(0).into()),
        Index::Groups { low, .. } => Some(low.into()),
        _ => None,
    };
    let name = schema.columns[place].clone();
    Ok(Box::new(Column { place, name, index, first_index, terms, control, held: Vec::new() }))
}

/// The sequence in one column.
struct Column<'a> {
    place: usize,
    name: String,
    index: Index,
    first_index: Option<i64>,
    terms: Terms<'a>,
    control: &'a Control,
    /// The terms held back while it is open whether their heaps are consecutive.
    held: Vec<String>,
}

impl Column<'_> {
    fn settle(&mut self, index: Index, out: &mut Vec<u8>) {
        if let Index::Place = index {
            self.terms.next = Some(self.first_index.unwrap_or(0).into());
        }
        self.index = index;
        std::mem::take(&mut self.held).iter().for_each(|term| self.terms.push(term, out));
    }

    /// Writes 0 for the empty groups before `end`.
    fn fill_to(&mut self, end: &BigInt, out: &mut Vec<u8>) -> Result<()> {
        let gap = BigUint::try_from(end - self.terms.next.clone().unwrap_or_default()).unwrap_or_default();
        (0..limits::GROUPS.check(gap)?).for_each(|_| self.terms.push("0", out));
        Ok(())
    }

    /// Whether a row's own index follows those so far.
    fn follows(&mut self, own: BigInt) -> bool {
        &*self.terms.next.get_or_insert_with(|| own.clone()) + self.held.len() == own
    }
}

impl Encoder for Column<'_> {
    fn row(&mut self, row: BatchRow, out: &mut Vec<u8>) -> Result<()> {
        let term = row.cell(self.place);
        if !term.is_number() {
            let (format, name) = (self.terms.name(), printable(&self.name));
            let message = format!("{format} holds integers, and `{name}` is not one in every row");
            return Err(Error::input(message).with_help("choose the column with `select`"));
        }
        let term = &*term.to_text();
        let own = || row.cell(0).to_big().unwrap_or_default();
        let has_own_index =
            self.terms.is_bfile() && matches!(self.index, Index::Consecutive | Index::PerhapsConsecutive);
        let has_gap = has_own_index && !self.follows(own());
        match self.index {
            Index::Groups { .. } => self.fill_to(&own(), out)?,
            _ if !has_own_index => {}
            Index::Consecutive if has_gap => {
                let message = format!("the heaps have a gap before {}, and a b-file's indices cannot", own());
                return Err(Error::input(message));
            }
            Index::PerhapsConsecutive if has_gap => self.settle(Index::Place, out),
            Index::PerhapsConsecutive if self.held.len() == CONVINCING => self.settle(Index::Consecutive, out),
            Index::PerhapsConsecutive => {
                self.held.push(term.into());
                return Ok(());
            }
            _ => {}
        }
        self.terms.push(term, out);
        Ok(())
    }

    fn end(&mut self, is_whole: bool, out: &mut Vec<u8>) -> Result<()> {
        if self.first_index.is_some() && !matches!(self.index, Index::Place) {
            self.control.note("`index` has no effect here, as the rows have an index of their own");
        }
        match self.index {
            Index::Groups { high: Some(high), .. } if is_whole => self.fill_to(&(BigInt::from(high) + 1), out)?,
            _ => self.settle(Index::Consecutive, out),
        }
        self.terms.finish(out);
        Ok(())
    }
}

/// A two-way table as one sequence, in the ways of the OEIS: a triangle by rows, and an array by antidiagonals.
struct Flattened<'a> {
    columns: &'a Columns,
    held: Batch,
    terms: Terms<'a>,
    control: &'a Control,
}

impl Encoder for Flattened<'_> {
    fn row(&mut self, row: BatchRow, _: &mut Vec<u8>) -> Result<()> {
        self.columns.hold(row, &mut self.held);
        Ok(())
    }

    fn end(&mut self, _: bool, out: &mut Vec<u8>) -> Result<()> {
        let (height, width) = (self.held.len(), self.columns.places.len() - 1);
        let cell = |row: usize, column: usize| self.held.get(row, column + 1).filter(|cell| cell.is_number());
        let is_array = height > 1 && width > 1 && cell(0, 1).is_some() && cell(1, 0).is_some();
        let cells: Vec<Cell> = if is_array {
            let antidiagonal = |total: usize| (0..=total).map(|row| cell(row, total - row)).collect::<Option<Vec<_>>>();
            (0..).map_while(antidiagonal).flatten().collect()
        } else {
            (0..height).flat_map(|row| (0..width).filter_map(move |column| cell(row, column))).collect()
        };
        cells.iter().for_each(|cell| self.terms.push(&cell.to_text(), out));
        self.terms.finish(out);
        let order = if is_array { "antidiagonals, as far as they are whole" } else { "rows" };
        self.control.note(format!("the table is read by {order}"));
        Ok(())
    }
}

/// The OEIS asks that a term have no more than about so many digits.
const TERM_DIGITS: usize = 1_000;
/// An entry's Data field takes about so many characters.
const DATA_CHARACTERS: usize = 260;

/// Writes terms one after another, and watches the limits of the OEIS.
pub struct Terms<'a> {
    /// Whether each term has a line and an index.
    is_bfile: bool,
    /// The index of the next term, once that is known.
    pub next: Option<BigInt>,
    control: &'a Control,
    count: u64,
    characters: usize,
    /// How many terms fit the Data field.
    fitting: u64,
    has_long_term: bool,
}

impl<'a> Terms<'a> {
    pub fn new(is_bfile: bool, control: &'a Control) -> Self {
        Self { is_bfile, next: None, control, count: 0, characters: 0, fitting: 0, has_long_term: false }
    }

    /// How a message names the format.
    pub fn name(&self) -> &'static str {
        if self.is_bfile { "a b-file" } else { "a line of terms" }
    }

    pub fn is_bfile(&self) -> bool {
        self.is_bfile
    }

    pub fn push(&mut self, term: &str, out: &mut Vec<u8>) {
        let index = self.next.get_or_insert_default();
        if term.trim_start_matches('-').len() > TERM_DIGITS && !std::mem::replace(&mut self.has_long_term, true) {
            let most = grouped(TERM_DIGITS);
            self.control.note(format!("term {index} has more than the {most} digits that the OEIS allows"));
        }
        let separator = if self.count == 0 { "" } else { ", " };
        let _ = match i64::try_from(&*index) {
            _ if !self.is_bfile => write!(out, "{separator}{term}"),
            Ok(small) => writeln!(out, "{small} {term}"),
            Err(_) => writeln!(out, "{index} {term}"),
        };
        *index += 1;
        self.count += 1;
        self.characters += separator.len() + term.len();
        self.fitting += u64::from(self.characters <= DATA_CHARACTERS);
    }

    pub fn finish(&self, out: &mut Vec<u8>) {
        if self.is_bfile || self.count == 0 {
            return;
        }
        out.push(b'\n');
        if self.fitting < self.count {
            self.control.note(format!(
                "the Data field of an OEIS entry takes about {DATA_CHARACTERS} characters, which is the first {} of \
                 these {} terms; more belong in a b-file",
                self.fitting,
                grouped(self.count)
            ));
        }
    }
}
