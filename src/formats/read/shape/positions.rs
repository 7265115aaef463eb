//! Positions alone: one on each line, or several where each is one cell.

use super::sample::{Fit, Interpreter, Sample, Shape};
use crate::base::error::Result;
use crate::formats::read::cell;
use crate::formats::read::entry::{Entry, Place};
use crate::formats::read::expect::{Expect, Positions};
use crate::formats::read::record::Record;

pub const SHAPE: Shape = Shape {
    word: "positions",
    meaning: "positions alone",
    fit,
    start: |sample| {
        let is_one_in_each_cell = is_one_in_each_cell(sample);
        Ok(Box::new(Listed { is_one_in_each_cell, expect: sample.expect.clone() }))
    },
};

pub const LIST: Shape = Shape {
    word: "list",
    meaning: "a sequence whose terms are positions",
    fit: fit_list,
    start: |sample| Ok(Box::new(Terms { is_indexed: is_indexed(sample), has_noted: sample.expect.values })),
};

fn is_indexed(sample: &Sample) -> bool {
    sample.is_indexed() || sample.width() == 2 && sample.height() > 2 && sample.counts_up()
}

/// Heaps are listed in rising order, as values hardly ever are.
fn fit_list(sample: &Sample) -> Fit {
    let expect = &sample.expect;
    let first_term = |record: &Record| usize::from(is_indexed(sample) || record.has_label());
    let terms = sample.rows().flat_map(|record| (first_term(record)..record.width()).map(|place| record.number(place)));
    let terms: Vec<i64> = terms.take(1_000).collect::<Option<_>>().unwrap_or_default();
    let rises = terms.len() > 2 && terms.is_sorted_by(|earlier, later| earlier < later);
    let is_wanted = expect.may_be_list || !expect.values && sample.is_indexed();
    let fit = if matches!(expect.positions, Positions::Unknown) { Fit::Barely } else { Fit::Surely };
    fit.when(is_wanted && rises && expect.is_single_number() && !sample.is_named())
}

struct Terms {
    is_indexed: bool,
    has_noted: bool,
}

impl Interpreter for Terms {
    fn next(&mut self, record: &Record, cursor: &mut usize) -> Result<Option<Entry>> {
        let place = (*cursor).max(usize::from(self.is_indexed || record.has_label()));
        *cursor = place + 1;
        let heap = (place < record.width()).then(|| cell::integer(record.cell(place))).transpose()?;
        Ok(heap.map(|heap| Entry::bare(Place::Heap(heap.to_string()))))
    }

    fn take_note(&mut self) -> Option<String> {
        let note = "the terms are taken for the positions; for the indices, add `as rows`";
        (self.is_indexed && !std::mem::replace(&mut self.has_noted, true)).then(|| note.into())
    }
}

/// Whether a line of several cells is several positions.
fn is_one_in_each_cell(sample: &Sample) -> bool {
    let mut cells = sample.rows().flat_map(Record::cells);
    let is_list = sample.first().text().contains(',') && sample.width() > 2;
    match sample.expect.positions {
        Positions::Words => cells.all(|word| word.len() > 1 && cell::is_binary(word)),
        Positions::Heaps => is_list,
        _ => sample.expect.piles().len() == 1 && is_list,
    }
}

fn fit(sample: &Sample) -> Fit {
    let (expect, width) = (&sample.expect, sample.width());
    if sample.first().cells().take(8).all(cell::is_notation) {
        return Fit::Surely;
    }
    if sample.is_indexed() || sample.first().has_label() && !is_one_in_each_cell(sample) {
        return Fit::No;
    }
    // Where values are wanted, this reading serves to say that they are missing.
    let is_whole_position = match &expect.positions {
        Positions::Unknown | Positions::Graphs => false,
        _ if expect.is_single_number() && expect.values => false,
        Positions::Words if expect.values => width == 1 && sample.starts_with_words(),
        Positions::Words => {
            let is_spaced_word = sample.rows().flat_map(Record::cells).all(|letter| matches!(letter, "0" | "1"));
            width == 1 || is_spaced_word || is_one_in_each_cell(sample)
        }
        Positions::Piles(piles) if expect.may_be_list && width == piles.len() && sample.is_uniform() => {
            return Fit::Surely;
        }
        Positions::Piles(piles) if expect.values => {
            width == piles.len() && sample.is_uniform() && !sample.counts_up() && width != expect.free_piles().len() + 1
        }
        Positions::Piles(piles) => {
            width == piles.len() || width == 1 && expect.free_piles().len() == 1 || is_one_in_each_cell(sample)
        }
        Positions::Heaps | Positions::Partitions | Positions::Lists => !expect.values,
    };
    Fit::Perhaps.when(is_whole_position)
}

struct Listed {
    is_one_in_each_cell: bool,
    expect: Expect,
}

impl Interpreter for Listed {
    fn next(&mut self, record: &Record, cursor: &mut usize) -> Result<Option<Entry>> {
        let start = (*cursor).max(usize::from(self.is_one_in_each_cell && record.has_label()));
        if start >= record.width() {
            return Ok(None);
        }
        if let Some(heap) = cell::grouped(record.text().trim()).filter(|_| self.expect.is_single_number()) {
            *cursor = record.width();
            return Ok(Some(Entry::bare(Place::Position(heap))));
        }
        let is_alone = self.is_one_in_each_cell || cell::is_notation(record.cell(start));
        *cursor = if is_alone { start + 1 } else { record.width() };
        let parts =
            (start..*cursor).map(|place| self.expect.part(record.cell(place))).collect::<Result<Vec<String>>>()?;
        let is_one_number = parts.len() > 1 || cell::is_digits(&parts[0]);
        let text = if is_one_number { self.expect.completed(parts) } else { parts.concat() };
        Ok(Some(Entry::bare(Place::Position(text))))
    }
}
