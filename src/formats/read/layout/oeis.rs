//! One sequence among lines of prose: an entry of the OEIS, or a solver's log.
//!
//! In the OEIS's internal format, lines `%S`, `%T` and `%U` have the terms, and `%O` the first index.

use std::ops::RangeInclusive;

use super::source::{Layout, Opening, Preamble, Promise, Recognised, is_footer};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::quoted;
use crate::formats::read::record::Record;
use crate::formats::read::text::{Line, Text};
use crate::formats::read::{cell, split};

/// The letter of a line such as `%S A002186 0,1,2`, its A-number if it has one, and the rest.
fn field(line: &str) -> Option<(char, Option<&str>, &str)> {
    let mut rest = line.trim_start_matches([' ', '"']).strip_prefix('%')?.chars();
    let letter = rest.next().filter(char::is_ascii_alphabetic)?;
    let rest = rest.as_str();
    if rest.starts_with(|c: char| !c.is_whitespace()) {
        return None;
    }
    let rest = rest.trim();
    let (first, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let is_a_number = first.strip_prefix('A').is_some_and(cell::is_digits);
    Some(if is_a_number { (letter, Some(first), after) } else { (letter, None, rest) })
}

pub fn recognise(opening: &Opening) -> Option<Recognised> {
    let line = opening.lines.iter().find(|line| matches!(field(&line.text), Some(('I' | 'S', ..))))?;
    Some(Recognised::at(line, Entry::default()).after(Preamble::Own))
}

/// The terms of a line that has nothing else, but perhaps a label.
fn terms_of(line: &str) -> Option<Record> {
    let record = split::cells(line);
    let terms = Record::of(record.cells().skip(usize::from(record.has_label())));
    Some(terms).filter(|terms| terms.cells().all(|term| cell::integer(term).is_ok()))
}

/// Whether a line has too many numbers to be passed over as prose.
fn has_many_numbers(line: &str) -> bool {
    let record = split::cells(line);
    let numbers = record.cells().filter(|cell| cell::is_numeric(cell)).count();
    numbers > 2 && (cell::is_numeric(record.cell(0)) || 2 * numbers > record.width())
}

/// One long run of terms with prose after it, as on an entry's page.
pub fn recognise_run(opening: &Opening) -> Option<Recognised> {
    const LONG: usize = 10;
    let lines = &opening.lines;
    let first = lines.iter().position(|line| terms_of(&line.text).is_some_and(|terms| terms.width() >= LONG))?;
    let goes_on = |pair: &&[Line]| pair[0].text.trim_end().ends_with(',') && terms_of(&pair[1].text).is_some();
    let last = first + lines[first..].windows(2).take_while(goes_on).count();
    let is_prose = |line: &Line| !has_many_numbers(&line.text);
    let next = lines.get(last + 1).filter(|next| !split::is_data(&next.text) && !is_footer(&next.text))?;
    let is_alone = lines[..first].iter().chain(&lines[last + 1..]).all(is_prose) && !cell::is_numeric(&next.text);
    let entry = Entry { run: Some(lines[first].number..=lines[last].number), ..Entry::default() };
    is_alone.then(|| Recognised::at(&lines[first], entry).after(Preamble::Prose { last: lines[last].number }))
}

/// The first index comes after the terms, so the entry is read whole.
#[derive(Default)]
struct Entry {
    /// The lines that have the terms, unless each line has its letter.
    run: Option<RangeInclusive<u64>>,
    records: Option<std::vec::IntoIter<Record>>,
    has_offset: bool,
}

impl Entry {
    fn read(&mut self, text: &mut Text) -> Result<Vec<Record>> {
        let (mut lines, mut offset, mut entry, mut bytes) = (Vec::new(), None, None::<String>, 0);
        let mut is_at_offset = false;
        while let Some(line) = text.next_content()? {
            let follows_heading = std::mem::replace(&mut is_at_offset, line.text.trim() == "OFFSET");
            let lettered = match &self.run {
                None => field(&line.text),
                Some(run) if run.contains(&line.number) => Some(('S', None, &line.text[..])),
                Some(_) if has_many_numbers(&line.text) => {
                    return Err(Error::input("a second run of terms starts here").with_help("keep one in a file"));
                }
                Some(_) => Some(&line.text[..])
                    .filter(|_| follows_heading)
                    .or(line.text.strip_prefix("OFFSET").filter(|_| !is_at_offset))
                    .map(|rest| ('O', None, rest)),
            };
            let Some((letter, number, rest)) = lettered else { continue };
            if let Some(number) = number
                && entry.get_or_insert_with(|| number.into()) != number
            {
                let message = format!("a second entry, {}, starts here", quoted(number));
                return Err(Error::input(message).with_help("keep one entry in a file"));
            }
            match letter {
                'S' | 'T' | 'U' => {
                    bytes = limits::LINE.check(bytes + rest.len() as u64 + 1)?;
                    lines.push(
                        terms_of(rest)
                            .filter(|_| self.run.is_some())
                            .unwrap_or_else(|| split::cells(rest))
                            .on_line(line.number),
                    );
                }
                'O' => offset = Some(cell::integer(split::cells(rest).cell(0))?),
                _ => {}
            }
        }
        self.has_offset = offset.is_some();
        if self.run.is_some() && offset.is_none() {
            return Ok(lines);
        }
        let terms = lines.iter().flat_map(|line| line.cells().map(|term| (line.line, term)));
        let record = |(place, (line, term)): (usize, (u64, &str))| match &offset {
            Some(offset) => Record::of([&(offset + place).to_string(), term]).on_line(line),
            None => Record::of([term]).on_line(line),
        };
        Ok(terms.enumerate().map(record).collect())
    }
}

impl Layout for Entry {
    fn next(&mut self, text: &mut Text) -> Result<Option<Record>> {
        if self.records.is_none() {
            self.records = Some(self.read(text)?.into_iter());
        }
        Ok(self.records.as_mut().and_then(Iterator::next))
    }

    fn promise(&self) -> Promise {
        if self.has_offset { Promise::Indexed } else { Promise::Nothing }
    }
}
