//! Cutting the lines of a table that has a header, at one delimiter.

use csv_core::ReadFieldResult;

use crate::formats::read::cell::{self, CLOSERS, OPENERS};
use crate::formats::read::split;

/// In the order tried. The space stands for any run of white space.
pub const DELIMITERS: [u8; 6] = *b"\t;,|& ";

pub struct Splitter {
    pub delimiter: u8,
    csv: csv_core::Reader,
}

fn words(line: &str) -> Vec<String> {
    // A mark within the first word is the user's own, as in `#1`.
    let first = line.len() - line.trim_start().trim_start_matches(|c: char| !c.is_whitespace()).len();
    let (mut rest, mut words) = (line[..first + split::content(&line[first..]).len()].trim_start(), Vec::new());
    while !rest.is_empty() {
        let (word, after) = rest.split_at(split::cell_length(rest, |rest| rest.starts_with(char::is_whitespace)));
        words.push(word.to_owned());
        rest = after.trim_start();
    }
    words
}

/// An aligned table has two spaces between its columns, and one between the words or piles of a cell.
fn aligned(line: &str) -> Vec<String> {
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(String::from).collect()
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, csv: csv_core::ReaderBuilder::new().delimiter(delimiter).build() }
    }

    /// The cells of a line, or `None` if it ends inside quotes.
    fn fields(&mut self, line: &str) -> Option<Vec<String>> {
        self.csv.reset();
        let text = format!("{line}\n");
        let (mut rest, mut cells, mut buffer) = (text.as_bytes(), Vec::new(), vec![0; text.len()]);
        loop {
            // Spaces before an opening quote would make it an ordinary character.
            let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
            rest = &rest[spaces..];
            let is_quoted = rest.starts_with(b"\"");
            let (ReadFieldResult::Field { record_end }, read, length) = self.csv.read_field(rest, &mut buffer) else {
                return None;
            };
            let cell = String::from_utf8_lossy(&buffer[..length]);
            cells.push(if is_quoted { &cell } else { cell.trim_end() }.to_owned());
            rest = &rest[read..];
            if record_end {
                return Some(cells);
            }
        }
    }

    /// Joins the cells that were cut inside brackets, as `[3,2,2]` is where nobody quoted it.
    fn rejoined(&self, cells: Vec<String>) -> Vec<String> {
        let (mut whole, mut depth) = (Vec::<String>::new(), 0usize);
        for cell in &cells {
            match whole.last_mut().filter(|_| depth > 0) {
                Some(open) => open.extend([char::from(self.delimiter)].into_iter().chain(cell.chars())),
                None => whole.push(cell.clone()),
            }
            depth = (depth + cell.matches(OPENERS).count()).saturating_sub(cell.matches(CLOSERS).count());
        }
        if depth == 0 { whole } else { cells }
    }

    fn unmarked<'a>(&self, line: &'a str) -> std::borrow::Cow<'a, str> {
        if b"|& ".contains(&self.delimiter) { split::unmarked(line) } else { line.into() }
    }

    /// The names in a line, if it is a header.
    pub fn header(&mut self, line: &str) -> Option<Vec<String>> {
        let line = self.unmarked(line);
        if self.delimiter == b' ' {
            let columns = aligned(split::content(&line));
            return Some(if columns.len() > 1 { columns } else { words(&line) });
        }
        let cells = self.fields(&line)?;
        Some(self.rejoined(cells))
    }

    /// The cells of a row under so many names, or `None` if the line ends inside quotes.
    pub fn row(&mut self, line: &str, width: usize) -> Option<Vec<String>> {
        let line = self.unmarked(line);
        if self.delimiter == b' ' {
            let words = words(&line);
            let columns = (words.len() > width).then(|| aligned(&line)).filter(|columns| columns.len() == width);
            return Some(columns.unwrap_or(words));
        }
        let cells = self.fields(&line)?;
        Some(if filled(&cells) > width { self.rejoined(cells) } else { cells })
    }
}

/// The number of cells up to the last that is not empty.
pub fn filled(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell::bare(cell).is_empty()).map_or(0, |last| last + 1)
}
