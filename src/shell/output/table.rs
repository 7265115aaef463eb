//! The aligned table.

use super::{Columns, Encoder};
use crate::base::error::Result;
use crate::engine::rows::{Kind, Row};

/// The rows, and their bytes, held back to measure the columns. A wider cell after them pushes its line out.
const MEASURED: (usize, usize) = (1_100, 1 << 20);
/// One very long cell does not widen its whole column.
const WIDEST: usize = 1_100;
/// Numbers in a wider column start at its left, and its rule is cut short if it is the last.
const LONG: usize = 80;
const BAR: usize = 40;

pub struct Table<'a> {
    columns: &'a Columns,
    bars: bool,
    held: Option<(Vec<Row>, usize)>,
    widths: Vec<usize>,
}

impl<'a> Table<'a> {
    pub fn new(columns: &'a Columns, bars: bool) -> Self {
        let bars = bars && columns.names.last().is_some_and(|name| name == "count");
        Self { columns, bars, held: Some((Vec::new(), 0)), widths: columns.names.iter().map(String::len).collect() }
    }

    fn line<'t>(&self, cells: impl Iterator<Item = (Kind, &'t str)>, bar: &str, out: &mut Vec<u8>) {
        let mut gap = 0;
        for ((kind, text), width) in cells.zip(&self.widths) {
            let padding = width.saturating_sub(text.chars().count());
            let (before, after) = if kind == Kind::Number && *width <= LONG { (padding, 0) } else { (0, padding) };
            if !text.is_empty() {
                out.resize(out.len() + std::mem::take(&mut gap) + before, b' ');
                out.extend_from_slice(text.as_bytes());
            }
            gap += after + 2;
        }
        out.extend(bar.bytes().chain([b'\n']));
    }

    /// Writes the header and the rows held back, if there are any.
    fn release(&mut self, out: &mut Vec<u8>) {
        let Some((rows, _)) = self.held.take().filter(|(rows, _)| !rows.is_empty()) else { return };
        for row in &rows {
            let lengths = self.columns.cells(row).map(|(_, text)| text.chars().take(WIDEST).count());
            self.widths.iter_mut().zip(lengths).for_each(|(width, length)| *width = length.max(*width));
        }
        self.line(
            self.columns.cells(&rows[0]).zip(&self.columns.names).map(|((kind, _), name)| (kind, &name[..])),
            "",
            out,
        );
        let mut rules: Vec<String> = self.widths.iter().map(|&width| "-".repeat(width)).collect();
        rules.last_mut().into_iter().for_each(|rule| rule.truncate(LONG));
        self.line(self.columns.cells(&rows[0]).zip(&rules).map(|((kind, _), rule)| (kind, &rule[..])), "", out);
        let size = |row: &Row| {
            self.columns.cells(row).last().and_then(|(_, count)| count.parse::<f64>().ok()).unwrap_or(0.0).min(f64::MAX)
        };
        let largest = if self.bars { rows.iter().map(size).fold(1.0, f64::max) } else { 0.0 };
        for row in &rows {
            self.line(self.columns.cells(row), &if self.bars { bar(size(row) / largest) } else { String::new() }, out);
        }
    }
}

fn bar(share: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * (8 * BAR) as f64).round() as usize).max(1);
    format!("  {}{}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8])
}

impl Encoder for Table<'_> {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<()> {
        let Some((rows, bytes)) = &mut self.held else {
            self.line(self.columns.cells(row), "", out);
            return Ok(());
        };
        rows.push(row.clone());
        *bytes += self.columns.cells(row).map(|(_, text)| text.len()).sum::<usize>();
        if rows.len() >= MEASURED.0 || *bytes >= MEASURED.1 {
            self.release(out);
        }
        Ok(())
    }

    fn end(&mut self, _: bool, out: &mut Vec<u8>) -> Result<()> {
        self.release(out);
        Ok(())
    }
}
