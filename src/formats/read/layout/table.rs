//! Rows under a header: CSV and its relatives, and aligned, Markdown and LaTeX tables.

use std::sync::Arc;

use super::delimited::{DELIMITERS, Splitter, filled};
use super::source::{Layout, Opening, Preamble, Recognised, is_footer};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::counted;
use crate::formats::read::expect::Expect;
use crate::formats::read::names::Names;
use crate::formats::read::record::Record;
use crate::formats::read::text::{self, Line, Text};
use crate::formats::read::{cell, split};

const LONGEST_HEADER: usize = 1 << 16;
/// A line of words that has one of these is a title, however many words it has.
const PROSE: [&str; 14] = [
    "the",
    "of",
    "for",
    "in",
    "from",
    "by",
    "values",
    "numbers",
    "positions",
    "game",
    "table",
    "sequence",
    "results",
    "data",
];

/// What DuckDB and Polars print under the names of columns.
const TYPES: [&str; 18] = [
    "int8", "int16", "int32", "int64", "int128", "uint32", "uint64", "integer", "bigint", "varchar", "double",
    "boolean", "i32", "i64", "u32", "u64", "f64", "str",
];

struct AlignedTable {
    splitter: Splitter,
    names: Arc<[String]>,
    expect: Expect,
}

fn is_number_or_position(cell: &str) -> bool {
    cell::is_numeric(cell) || cell::is_notation(cell)
}

impl AlignedTable {
    /// The tables that this line could be the header of, one for each delimiter in it.
    fn candidates(line: &str, expect: &Expect) -> Vec<Self> {
        if line.len() > LONGEST_HEADER || !line.contains(char::is_alphabetic) || line.contains("=>") {
            return Vec::new();
        }
        let occurs = |&delimiter: &u8| match delimiter {
            // A header of one name has no delimiter.
            b',' => true,
            b' ' => line.trim().contains(' '),
            _ => line.contains(char::from(delimiter)),
        };
        let table = |delimiter: u8| {
            let mut splitter = Splitter::new(delimiter);
            let names = splitter.header(line)?;
            // A name and then numbers head a two-way table, or are a list of terms.
            let is_list = filled(&names) > 1 && names[1..filled(&names)].iter().all(|name| cell::is_numeric(name));
            (!is_list).then(|| Self { splitter, names: names.into(), expect: expect.clone() })
        };
        DELIMITERS.into_iter().filter(occurs).filter_map(table).collect()
    }

    /// The table that this line is the header of, going by its names alone.
    fn with_known_names(line: &str, expect: &Expect) -> Option<Self> {
        let is_known = |table: &Self| {
            let names = Names::new(table.names.iter());
            let has_values = names.find("value").is_some();
            // Where values are wanted, a lone name of a position heads no table: pandas puts one above a series.
            let is_lone = expect.values && filled(&table.names) == 1;
            let is_own = if is_lone { has_values } else { names.position(expect).is_some() };
            // A title has spaces too, so there every word must be the name of a column.
            (is_own || has_values && names.is_for_another_game())
                && (table.splitter.delimiter != b' ' || names.are_all_plain())
        };
        let known = Self::candidates(line, expect).into_iter().filter(is_known);
        known.rev().max_by_key(|table| (table.splitter.delimiter != b' ', table.names.len()))
    }

    /// Whether the names stand over the cells of this row, one each.
    fn heads(&mut self, row: &Line) -> bool {
        let width = filled(&self.names);
        let is_prose = self.splitter.delimiter == b' '
            && self.names.iter().any(|name| PROSE.contains(&name.to_lowercase().as_str()));
        let has_several_names = self.names.iter().filter(|name| !name.is_empty()).count() > 1
            || Names::new(self.names.iter()).are_index_and_term();
        if is_prose || !has_several_names || self.names.iter().any(|name| is_number_or_position(name)) {
            return false;
        }
        self.splitter.row(&row.text, width).is_some_and(|cells| {
            let is_as_wide = filled(&cells) == width || cells.len() == self.names.len();
            is_as_wide && cells.iter().any(|cell| is_number_or_position(cell))
        })
    }

    /// pandas and R number their rows in a column that has no name.
    fn allow_for_row_numbers(&mut self, rows: &[Line]) {
        let width = self.names.len();
        let is_numbered = |row: &Line| {
            let cells = self.splitter.row(&row.text, width + 1).unwrap_or_default();
            filled(&cells) == width + 1 && cell::is_digits(cell::bare(&cells[0]))
        };
        if !rows.is_empty() && rows.iter().take(3).all(is_numbered) {
            self.names = [String::new()].into_iter().chain(self.names.iter().cloned()).collect();
        }
    }

    /// The table under a header, which is the line at `place` of the opening.
    fn numbered_if_indented(mut self, opening: &Opening, place: usize) -> Self {
        let header = &opening.lines[place].text;
        if self.splitter.delimiter == b' ' && header.starts_with(['"', ' ']) {
            let rows = &opening.lines[place + 1..];
            let fits = |row: &Line| self.splitter.row(&row.text, self.names.len()).map(|cells| cells.len());
            if rows.first().and_then(fits) != Some(self.names.len()) {
                self.allow_for_row_numbers(rows);
            }
        }
        self
    }

    fn after(self, header: &Line) -> Recognised {
        Recognised { layout: Box::new(self), start: header.number + 1, preamble: Preamble::AboveHeader }
    }

    /// Whether a line that starts as a comment does is a full row, whose first cell is the user's own text.
    fn is_marked_row(&mut self, line: &str) -> bool {
        let names = Names::new(self.names.iter());
        let position = names.position(&self.expect).map(|located| located.places).unwrap_or_default();
        let starts_with_text = !position.contains(&0) && names.value(&position) != Some(0);
        // Between spaces, `# 3 5 0` is a comment on a row and `#1 3 5 0` is a row.
        if self.splitter.delimiter == b' ' && text::comment(line).is_some_and(|rest| rest.starts_with(' ')) {
            return false;
        }
        let is_full = |cells: Vec<String>| {
            cells.len() == self.names.len()
                && cells[1..].iter().any(|cell| is_number_or_position(cell))
                && position.iter().all(|&place| is_number_or_position(&cells[place]))
        };
        starts_with_text && self.splitter.row(line, self.names.len()).is_some_and(is_full)
    }

    /// The next line that is a row or a header.
    fn next_line(&mut self, text: &mut Text) -> Result<Option<Line>> {
        while let Some(line) = text.next_line()? {
            let is_row = match text::comment(&line.text) {
                Some(_) => self.is_marked_row(&line.text),
                None => !text::is_filler(&line.text) && !is_footer(&line.text),
            };
            if is_row {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The cells of the row that starts with this line. A quoted cell may go on over several.
    fn cells(&mut self, mut line: String, text: &mut Text) -> Result<Vec<String>> {
        loop {
            if let Some(cells) = self.splitter.row(&line, self.names.len()) {
                return Ok(cells);
            }
            loop {
                let more = text.next_line()?.ok_or_else(|| Error::input("a quote is opened and never closed"))?.text;
                line.extend(["\n", &more]);
                limits::LINE.check(line.len())?;
                if more.matches('"').count() % 2 == 1 {
                    break;
                }
            }
        }
    }
}

/// A header that names a position's columns.
pub fn recognise_known_names(opening: &Opening) -> Option<Recognised> {
    let mut rows_above = 0;
    for (place, line) in opening.lines.iter().enumerate() {
        if let Some(table) = AlignedTable::with_known_names(&line.text, opening.expect) {
            return Some(table.numbered_if_indented(opening, place).after(line));
        }
        // One line of numbers above a header may be a date or a count; more are rows.
        rows_above += usize::from(split::is_data(&line.text));
        if rows_above > 1 {
            break;
        }
    }
    None
}

/// The table whose header is the title at a place, going by the line under it.
fn over_next_line(opening: &Opening, place: usize) -> Option<AlignedTable> {
    let (line, row) = (&opening.lines[place], opening.lines.get(place + 1)?);
    // A title may have as many words by chance, but a blank line follows it.
    let is_apart = |table: &AlignedTable| {
        let is_plain = Names::new(table.names.iter()).are_all_plain();
        table.splitter.delimiter == b' ' && row.number > line.number + 1 && !is_plain
    };
    let tables = AlignedTable::candidates(&line.text, opening.expect).into_iter();
    let mut tables = tables.map(|table| table.numbered_if_indented(opening, place));
    tables.find_map(|mut table| (table.heads(row) && !is_apart(&table)).then_some(table))
}

/// The table whose header is a text of plain names somewhere above the first row.
fn over_first_row(opening: &Opening, text: &str) -> Option<AlignedTable> {
    let row = opening.lines.get(opening.titles)?;
    let mut tables = AlignedTable::candidates(text, opening.expect).into_iter();
    tables.find_map(|mut table| (table.heads(row) && Names::new(table.names.iter()).are_all_plain()).then_some(table))
}

/// A line of as many names as a row has cells. It is no title, whether or not the names mean anything.
pub fn recognise_any_names(opening: &Opening) -> Option<Recognised> {
    let titles = &opening.lines[..opening.titles];
    let plain = (0..titles.len()).find_map(|place| Some(over_next_line(opening, place)?.after(&titles[place])));
    // A line of units or of types may stand between.
    let higher = || titles.iter().find_map(|line| Some(over_first_row(opening, &line.text)?.after(line)));
    // NumPy and gnuplot write their header as a comment.
    let commented = || {
        let row = opening.lines.get(opening.titles)?;
        let line = opening.comments.iter().find(|line| line.number + 1 == row.number)?;
        Some(over_first_row(opening, text::comment(&line.text)?)?.after(line))
    };
    plain.or_else(higher).or_else(commented)
}

impl Layout for AlignedTable {
    fn next(&mut self, text: &mut Text) -> Result<Option<Record>> {
        while let Some(line) = self.next_line(text)? {
            let cells = self.cells(line.text.clone(), text)?;
            if !cells.iter().any(|cell| is_number_or_position(cell)) {
                // The results of several commands follow each other, each under its own header.
                if let Some(table) = Self::with_known_names(&line.text, &self.expect) {
                    *self = table;
                    continue;
                }
                let is_type = |cell: &String| TYPES.contains(&cell.to_lowercase().as_str());
                if cells[..] == self.names[..] || cells.iter().all(|cell| cell::is_ellipsis(cell) || is_type(cell)) {
                    continue;
                }
            }
            let (filled, width) = (filled(&cells), self.names.len());
            if filled > width || self.splitter.delimiter == b' ' && filled < width {
                let message = format!("this row has {}, but the header has {width}", counted(filled, "cell"));
                return Err(Error::input(message).with_help("put quotes round a cell that holds the separator"));
            }
            return Ok(Some(Record::of(&cells).named(&self.names).on_line(line.number)));
        }
        Ok(None)
    }
}

/// The rows of a Parquet file. A message counts them as lines, after one for the names.
#[cfg(feature = "parquet")]
pub fn of_parquet(text: &mut Text) -> Result<Box<dyn Layout>> {
    struct Stored {
        file: crate::formats::parquet::Reader,
        names: Arc<[String]>,
        line: u64,
    }

    impl Layout for Stored {
        fn next(&mut self, _: &mut Text) -> Result<Option<Record>> {
            self.line += 1;
            Ok(self.file.next_row()?.map(|cells| Record::of(cells).named(&self.names).on_line(self.line)))
        }
    }

    // Its footer is read first, which a pipe would not allow.
    let mut copy = tempfile::tempfile().map_err(|cause| Error::io("read it", &cause))?;
    text.copy_to(&mut copy)?;
    let file = crate::formats::parquet::Reader::new(copy)?;
    Ok(Box::new(Stored { names: file.names.clone().into(), file, line: 1 }))
}
