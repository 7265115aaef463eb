//! Cutting a line that has no header into cells. What stands in brackets or in quotes stays together.

use std::borrow::Cow;

use super::cell::{self, CLOSERS, OPENERS, QUOTES};
use super::record::{Ending, Record};

/// Signs that part a position from its value. Like spaces, several in a row are one gap.
const JOINERS: [&str; 6] = ["->", "=>", ":", "=", "→", "↦"];

/// A row of a LaTeX or Markdown table without its markup; any other line as it is.
pub fn unmarked(line: &str) -> Cow<'_, str> {
    let row = line.trim();
    if let Some(row) = row.strip_prefix('|') {
        let row = row.strip_suffix('|').unwrap_or(row);
        return row.replace("**", "").replace(['`', '$'], "").replace("\\[", "[").replace("\\]", "]").into();
    }
    let latex = row.trim_end_matches("\\hline").trim_end().strip_suffix("\\\\");
    let Some(row) = latex.or(row.contains(" & ").then_some(row).filter(|row| !row.contains([',', ';', '\t']))) else {
        return line.into();
    };
    let plain = ["\\hline", "\\textbf", "\\mathbf", "\\mbox", "\\text"].iter().fold(
        row.replace("\\textbackslash{}", "\\").replace(" \\backslash ", "\\").replace("\\backslash", "\\"),
        |row, word| row.replace(word, ""),
    );
    plain.replace(['$', '{', '}'], "").replace("\\_", "_").into()
}

/// A line without a comment after it.
pub fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim_end()
}

/// The length of the cell that starts the text. It ends where `is_gap` holds of the rest, outside any brackets.
pub fn cell_length(text: &str, is_gap: impl Fn(&str) -> bool) -> usize {
    if let Some(inside) = text.strip_prefix('"')
        && let Some(length) = inside.find('"')
    {
        return length + 2;
    }
    let mut depth = 0usize;
    for (at, c) in text.char_indices() {
        if OPENERS.contains(&c) {
            depth += 1;
        } else if CLOSERS.contains(&c) {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && !c.is_ascii_alphanumeric() && is_gap(&text[at..]) {
            return at;
        }
    }
    text.len()
}

/// The length of words that belong together at the start of a line: a label before a colon, or a partition.
fn phrase_length(line: &str) -> Option<usize> {
    if line.starts_with("partition [") {
        return line.find(']').map(|end| end + 1);
    }
    let (label, _) = line.split_once(':')?;
    (label.starts_with(char::is_alphabetic) && !label.contains([',', ';', '\t', '='])).then_some(label.len())
}

/// The part of a cell that counts: not its quotes, nor the type that NumPy prints round a number.
fn core(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c == ',' || c == ' ' || QUOTES.contains(&c));
    cell::bracketed(cell).filter(|(name, _)| name.starts_with("np.int")).map_or(cell, |(_, number)| number)
}

/// The cells of a line.
pub fn cells(line: &str) -> Record {
    let line = content(line);
    let trimmed = line.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    // A spreadsheet quotes a whole line that it took for one cell.
    if trimmed.starts_with('"') && cell_length(trimmed, |_| true) == trimmed.len() && trimmed[1..].ends_with('"') {
        return cells(&trimmed[1..trimmed.len() - 1]);
    }
    let is_phrase = trimmed.starts_with(char::is_alphabetic) && !trimmed.starts_with("partition [");
    if is_phrase && cell::is_notation(trimmed) && cell::bracketed(trimmed).is_none() {
        return Record::of([trimmed]);
    }
    // Between semicolons or tabs, a comma is a decimal point.
    let delimiters: &[char] = if trimmed.contains([';', '\t']) { &[';', '\t', '|', '&'] } else { &[',', '|', '&'] };
    let joiner = |rest: &str| JOINERS.iter().find(|joiner| rest.starts_with(**joiner)).map(|joiner| joiner.len());
    let is_gap = |rest: &str| {
        rest.starts_with(|c: char| c.is_whitespace() || c == ';' || delimiters.contains(&c)) || joiner(rest).is_some()
    };

    let mut record = Record::over(line);
    let (mut at, mut column, mut is_taken) = (0, 0, false);
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        if is_gap(rest) {
            if delimiters.contains(&first) {
                (column, is_taken) = (column + 1, false);
            }
            at += joiner(rest).unwrap_or(first.len_utf8());
            continue;
        }
        let phrase = if record.width() == 0 && first.is_alphabetic() { phrase_length(rest) } else { None };
        let whole = &rest[..phrase.unwrap_or_else(|| cell_length(rest, is_gap))];
        let cell = core(whole);
        if !cell.is_empty() {
            column += usize::from(std::mem::replace(&mut is_taken, true));
            let start = at + whole.find(cell).unwrap_or(0);
            record.cut(start..start + cell.len(), column);
        }
        at += whole.len();
    }
    if line.ends_with(',') {
        record.ending = Ending::Comma;
    }
    while record.cells().next_back().is_some_and(cell::is_ellipsis) {
        record.pop();
        record.ending = Ending::Ellipsis;
    }
    record
}

/// The cells inside the brackets, if the record is one list in brackets; otherwise the record.
pub fn opened(record: Record) -> Record {
    match cell::bracketed(record.cell(0)) {
        Some(("", inside)) if record.width() == 1 => cells(inside.trim_end().trim_end_matches(',')),
        _ => record,
    }
}

/// Whether a line is meant as data, rather than as a title or a header. A faulty row counts, so that it is reported.
pub fn is_data(line: &str) -> bool {
    /// The start of a long line tells as much as the whole.
    const LOOKED_AT: usize = 4_096;
    let line = unmarked(&line[..line.floor_char_boundary(LOOKED_AT)]);
    let record = cells(&line);
    let first = record.cell(0);
    let has_prose = content(&line).split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
    let is_date = cell::is_numeric(first) && ['-', '/', '.'].iter().any(|&mark| first.matches(mark).count() == 2);
    let starts_with_number = cell::is_numeric(first.trim_start_matches(OPENERS)) && !is_date;
    let is_integer = |place: usize| cell::integer(record.cell(place)).is_ok();
    let is_outcome = |cell: &str| cell::outcome(cell).is_some();
    let is_run = first.len() > 3 && first.chars().all(|letter| "PNLW".contains(letter));
    if is_run
        || record.width() > 1 && record.cells().skip(1).all(is_outcome) && (starts_with_number || record.width() > 2)
    {
        return true;
    }
    let is_labelled_list = record.width() > 2 && (1..record.width()).all(is_integer);
    // Words after several numbers are a remark on a row.
    let has_numbers = starts_with_number && record.width() > 1 && is_integer(0) && is_integer(1);
    cell::is_notation(first) || starts_with_number && !has_prose || has_numbers || is_labelled_list
}
