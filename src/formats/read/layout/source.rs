//! What every layout does, and what it has to go by.

use crate::base::error::Result;
use crate::formats::read::expect::Expect;
use crate::formats::read::record::Record;
use crate::formats::read::text::{self, Line, Text};
use crate::formats::read::{cell, split};

/// What a layout, or a file's name, tells of the meaning of the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    /// Each is an index and a term.
    Indexed,
    /// Each is a position, with its value if it has one.
    Paired,
}

/// Cuts a file into records.
pub trait Layout: Send {
    /// The next record, or `None` at the end.
    fn next(&mut self, text: &mut Text) -> Result<Option<Record>>;

    /// Asked once the first records are read.
    fn promise(&self) -> Promise {
        Promise::Nothing
    }
}

/// What the lines before a layout's first are.
#[derive(Clone, Copy)]
pub enum Preamble {
    /// Titles, or perhaps faulty rows, so the user should hear of them.
    Titles,
    /// Titles surely, as a header follows them.
    AboveHeader,
    /// A part of the format.
    Own,
    /// Prose, as are the lines after the `last` that has terms.
    Prose { last: u64 },
}

/// A layout that knows a file for its own.
pub struct Recognised {
    pub layout: Box<dyn Layout>,
    /// The line at which it starts to read.
    pub start: u64,
    pub preamble: Preamble,
}

impl Recognised {
    pub fn at(line: &Line, layout: impl Layout + 'static) -> Self {
        Self { layout: Box::new(layout), start: line.number, preamble: Preamble::Titles }
    }

    pub fn after(self, preamble: Preamble) -> Self {
        Self { preamble, ..self }
    }
}

/// The first lines of a file.
pub struct Opening<'a> {
    /// Those that have something on them.
    pub lines: Vec<Line>,
    pub comments: Vec<Line>,
    /// How many of the lines come before the first that looks like data.
    pub titles: usize,
    pub expect: &'a Expect,
}

/// Whether a line that is no row in itself is too like the row under it to be a title, as `NaN,0` over `1,1` is.
fn is_faulty_row(line: &str, row: &str) -> bool {
    let delimiters = |line: &str| line.trim_end_matches([' ', ',', ';', '\t']).matches([',', ';', '\t']).count();
    let is_as_wide = delimiters(line) > 0 && delimiters(line) == delimiters(row);
    let last = line.split([',', ';', '\t', ' ']).rfind(|cell| !cell.is_empty()).unwrap_or_default();
    let starts_failed = line.split_whitespace().next().is_some_and(cell::is_failed_number);
    cell::integer(last).is_ok() && (is_as_wide || starts_failed)
}

impl<'a> Opening<'a> {
    pub fn new(text: &mut Text, expect: &'a Expect) -> Result<Self> {
        const LINES: usize = 64;
        let (comments, lines): (Vec<Line>, Vec<Line>) =
            text.look_ahead(LINES)?.into_iter().partition(|line| text::is_filler(&line.text));
        let mut titles = lines.iter().take_while(|line| !split::is_data(&line.text)).count();
        if titles > 0 && lines.get(titles).is_some_and(|row| is_faulty_row(&lines[titles - 1].text, &row.text)) {
            titles -= 1;
        }
        Ok(Self { lines, comments, titles, expect })
    }

    /// The lines at which the file proper may start: the titles, and the first that looks like data.
    pub fn starts(&self) -> &[Line] {
        &self.lines[..self.lines.len().min(self.titles + 1)]
    }
}

/// Whether a line is what pandas, a database or this program prints under a table.
pub fn is_footer(line: &str) -> bool {
    let line = line.trim().trim_start_matches(['|', ' ']);
    let counts_rows = line.trim_start_matches(['[', '(']).split_once(" row").is_some_and(|(count, rest)| {
        let rest = rest.trim_start_matches('s');
        count.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
            && (rest.is_empty() || [")", " x ", ", ", "  ", " ("].iter().any(|next| rest.starts_with(next)))
    });
    let is_series = ["dtype: ", "Name: ", "Length: "].iter().any(|start| line.starts_with(start));
    counts_rows || is_series && line.contains("dtype: ")
}

/// The next line that is neither filler nor a footer.
pub fn next_row(text: &mut Text) -> Result<Option<Line>> {
    while let Some(line) = text.next_content()? {
        if !is_footer(&line.text) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}
