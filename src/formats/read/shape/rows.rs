//! A position and then its value on each line: `0011 0`, `3 5 0`, `g(3, 5) = 0`.

use super::sample::{Fit, Interpreter, Sample, Shape, check_width};
use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::formats::read::cell;
use crate::formats::read::entry::{Entry, Place};
use crate::formats::read::expect::{Expect, Positions};
use crate::formats::read::record::{Ending, Record};

pub const SHAPE: Shape =
    Shape { word: "rows", meaning: "a position and its value on each line", fit, start: |sample| Ok(start(sample)) };

/// The most piles of a game that `identify` could find.
const MOST_PILES: usize = 6;

/// Whether the record is pairs of a position in brackets and a value, as in `g(0)=0, g(1)=1`.
fn is_pairs(record: &Record) -> bool {
    record.width().is_multiple_of(2)
        && record.cells().enumerate().take(8).all(|(place, cell)| cell::is_notation(cell) == place.is_multiple_of(2))
}

fn fit(sample: &Sample) -> Fit {
    let (expect, width) = (&sample.expect, sample.width());
    if width < 2 || 2 * sample.rows().filter(|record| record.has_label()).count() >= sample.height() {
        return Fit::No;
    }
    if is_pairs(sample.first()) {
        return Fit::Surely;
    }
    if !sample.is_uniform() || sample.first().cells().any(cell::is_notation) {
        return Fit::No;
    }
    let is_wrapped_list = sample.first().ending != Ending::Nothing && !sample.counts_up();
    let free = expect.free_piles().len();
    match &expect.positions {
        // Without a value to come, two numbers may be two heaps.
        Positions::Heaps if width == 2 && !expect.values => Fit::Surely.when(sample.counts_up() || sample.is_indexed()),
        _ if width == 2 && expect.is_single_number() => Fit::Surely.when(!is_wrapped_list || sample.height() > 1),
        Positions::Words if width == 2 && !sample.is_indexed() => {
            let is_two_words = sample.rows().all(|record| record.cells().all(cell::is_binary))
                && sample.rows().all(|record| (record.cell(0).len() == 1) == (record.cell(1).len() == 1));
            let is_index = sample.counts_up() && !sample.starts_with_words();
            Fit::Surely.when(!is_index && (expect.values || !is_two_words))
        }
        Positions::Piles(piles) if width == piles.len() + 1 => Fit::Perhaps,
        // With consecutive numbers for the one free pile, it is a b-file.
        Positions::Piles(_) if width == free + 1 && expect.values => {
            Fit::Perhaps.when(free > 1 || !sample.counts_up() && !sample.is_indexed())
        }
        Positions::Unknown => Fit::Perhaps.when(width <= MOST_PILES + 1 && sample.height() > 1),
        _ => Fit::No,
    }
}

fn start(sample: &Sample) -> Box<dyn Interpreter> {
    let expect = sample.expect.clone();
    let is_any_width = matches!(expect.positions, Positions::Partitions | Positions::Lists);
    // Numbers that count the rows would pass for a first pile.
    let may_be_numbered = !expect.values && sample.width() > 2 && sample.height() > 2 && sample.counts_up();
    let note = may_be_numbered.then(|| {
        "the last column is taken for a value; if the first only numbers the rows, name the piles' columns, as in \
         `columns 2,3`"
            .to_owned()
    });
    let of_indices = "the indices are taken for the positions; for the terms, add `as list`";
    let note = note.or((!expect.values && sample.is_indexed()).then(|| of_indices.into()));
    Box::new(Rows { width: (!is_any_width).then(|| sample.width()), is_indexed: sample.is_indexed(), expect, note })
}

struct Rows {
    width: Option<usize>,
    is_indexed: bool,
    expect: Expect,
    note: Option<String>,
}

impl Rows {
    fn place(&self, record: &Record, places: std::ops::Range<usize>) -> Result<Place> {
        // Where commas do not part the cells, one inside a number is a decimal point.
        let part = |place: usize| match record.cell(place) {
            cell if cell::is_notation(cell) => cell::position(cell),
            cell => self.expect.part(&cell.replace(',', ".")),
        };
        let text = self.expect.completed(places.map(part).collect::<Result<_>>()?);
        Ok(if self.is_indexed { Place::Heap(text) } else { Place::Position(text) })
    }
}

impl Interpreter for Rows {
    fn next(&mut self, record: &Record, cursor: &mut usize) -> Result<Option<Entry>> {
        let start = *cursor;
        if start >= record.width() {
            return Ok(None);
        }
        if is_pairs(record) {
            *cursor += 2;
        } else {
            *cursor = record.width();
            self.width.map_or(Ok(()), |width| check_width(record, width))?;
        }
        if *cursor - start < 2 {
            return Err(Error::input(format!("expected a position and a value, found {}", quoted(record.text()))));
        }
        Entry::valued(self.place(record, start..*cursor - 1)?, record.cell(*cursor - 1)).map(Some)
    }

    fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }
}
