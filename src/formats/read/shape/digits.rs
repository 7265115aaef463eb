//! Values of one character each, with nothing between them: `0123143214`. Capitals go on from A = 10.

use super::sample::{Fit, Interpreter, Sample, Shape};
use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::formats::read::entry::{Claim, Entry, Place};
use crate::formats::read::expect::Positions;
use crate::formats::read::record::Record;

pub const SHAPE: Shape =
    Shape { word: "digits", meaning: "one value in each digit", fit, start: |_| Ok(Box::new(Digits)) };

/// No table in row order starts with a value of so many digits.
const CONVINCING: usize = 10;
/// Digits are printed in groups of so many at least.
const GROUP: usize = 4;

fn fit(sample: &Sample) -> Fit {
    let cells = || sample.rows().flat_map(Record::cells).take(64);
    let is_run = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
    let first = sample.first().cell(0);
    if !sample.expect.values || !cells().all(is_run) || first.len() < GROUP || sample.first().has_label() {
        return Fit::No;
    }
    let is_alone = cells().count() == 1;
    // All groups but the last are of one length.
    let is_grouped = cells().zip(cells().skip(1)).all(|(group, _)| group.len() == first.len());
    let could_be_words = matches!(sample.expect.positions, Positions::Words | Positions::Unknown)
        && sample.starts_with_words()
        && !(is_alone && matches!(sample.expect.positions, Positions::Unknown));
    let is_one_row = sample.width() > 1 && sample.width() <= sample.expect.piles().len().max(1) + 1;
    let has_leading_zero = cells().any(|cell| cell.len() > 1 && cell.starts_with('0'));
    let is_sure = is_alone || has_leading_zero || sample.width() == 1 && first.len() >= CONVINCING;
    let fit = if is_sure { Fit::Surely } else { Fit::Barely };
    fit.when(is_grouped && !could_be_words && !is_one_row)
}

struct Digits;

impl Interpreter for Digits {
    fn next(&mut self, record: &Record, cursor: &mut usize) -> Result<Option<Entry>> {
        let mut characters = record.text()[*cursor..].char_indices();
        let Some((at, digit)) = characters.find(|&(_, c)| !c.is_whitespace() && !",;.…\"'".contains(c)) else {
            return Ok(None);
        };
        *cursor += at + digit.len_utf8();
        if record.text().chars().filter(|c| c.is_alphanumeric()).take(64).all(|c| "PNLW".contains(c)) {
            return Entry::valued(Place::Next, &digit.to_string()).map(Some);
        }
        let value = digit.to_digit(36).filter(|_| !digit.is_lowercase());
        let value = value.ok_or_else(|| Error::input(format!("{} is not a digit", quoted(&digit.to_string()))))?;
        let claim = Claim { value: Some(value.into()), ..Claim::default() };
        Ok(Some(Entry::Row { place: Place::Next, claim, others: Vec::new() }))
    }
}
