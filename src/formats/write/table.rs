//! The aligned table. At a terminal it fits the width: long cells wrap, and many columns go into panels.

use std::borrow::Cow;

use super::encoder::{Columns, Encoder, panels};
use crate::base::batch::{Batch, BatchRow};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::text::{joined, printable};

/// The rows, and their bytes, held back to measure the columns. A wider cell after them pushes its line out.
const MEASURED: (usize, usize) = (1_100, 1 << 20);
/// One very long cell does not widen its whole column.
const WIDEST: usize = 1_100;
/// Numbers in a wider column start at its left, and its rule is cut short if it is the last.
const LONG: usize = 80;
/// No column is wrapped to less than this.
const NARROWEST: usize = 16;
const GAP: usize = 2;
const BAR: usize = 40;

/// A cell's text, and whether it is aligned as a number.
type Aligned<'a> = (bool, Cow<'a, str>);

fn aligned(cell: Cell<'_>) -> Aligned<'_> {
    match cell {
        Cell::Text(text) => (false, joined(text.split('\n').map(printable), "\n").into()),
        _ => (cell.is_number(), cell.to_text()),
    }
}

/// The start of a text that fits a width, up to a line end or a space where there is one, and the rest.
fn wrapped(text: &str, width: usize) -> (&str, &str) {
    if let Some(lines) = text.split_once('\n').filter(|(line, _)| line.chars().count() <= width) {
        return lines;
    }
    let Some((end, next)) = text.char_indices().nth(width) else { return (text, "") };
    let space = if next == ' ' { Some(end) } else { text[..end].rfind(' ').filter(|&space| space > 0) };
    space.map_or(text.split_at(end), |space| (&text[..space], &text[space + 1..]))
}

fn line<T: AsRef<str>>(cells: impl Iterator<Item = ((bool, T), usize)>, bar: &str, out: &mut Vec<u8>) {
    // Spaces are owed rather than written, so that no line ends in them.
    let mut owed = 0;
    for ((is_number, text), width) in cells {
        let text = text.as_ref();
        let padding = width.saturating_sub(text.chars().count());
        let (before, after) = if is_number && width <= LONG { (padding, 0) } else { (0, padding) };
        owed += before;
        if !text.is_empty() {
            out.resize(out.len() + std::mem::take(&mut owed), b' ');
            out.extend_from_slice(text.as_bytes());
        }
        owed += after + GAP;
    }
    out.extend(bar.bytes().chain([b'\n']));
}

/// Narrows the widest columns until all fit `room`, if wrapping can do that. Otherwise each fits by itself.
fn narrowed(widths: &[usize], room: usize) -> Vec<usize> {
    let total = |most: usize| widths.iter().map(|&width| width.min(most) + GAP).sum::<usize>() - GAP;
    let most = (NARROWEST..=room).rev().find(|&most| total(most) <= room).unwrap_or((room / 2).max(1));
    widths.iter().map(|&width| width.min(most)).collect()
}

fn bar(share: f64, room: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * (8 * room) as f64).round() as usize).max(1);
    format!("  {}{}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8])
}

pub struct AlignedRows<'a> {
    columns: &'a Columns,
    bars: bool,
    /// The terminal's width. With one, rows are held and measured all along; without, only at first.
    room: Option<usize>,
    held: Option<Batch>,
    widths: Vec<usize>,
    /// Whether the header stands above rows that can go on under it.
    is_headed: bool,
}

impl<'a> AlignedRows<'a> {
    pub fn new(columns: &'a Columns, bars: bool, room: Option<usize>) -> Self {
        let bars = bars && columns.names.last().is_some_and(|name| name == "count");
        let widths = columns.names.iter().map(|name| printable(name).chars().count()).collect();
        Self { columns, bars, room, held: Some(columns.batch()), widths, is_headed: false }
    }

    /// Writes one row, on as many lines as its cells take.
    fn write_row(&self, cells: &[Aligned], widths: &[usize], mut bar: &str, out: &mut Vec<u8>) {
        let mut rests: Vec<&str> = cells.iter().map(|(_, text)| text.as_ref()).collect();
        let mut is_first = true;
        while is_first || rests.iter().any(|rest| !rest.is_empty()) {
            let pieces = rests.iter_mut().zip(cells).zip(widths).map(|((rest, (is_number, _)), &width)| {
                let piece;
                (piece, *rest) = wrapped(rest, if self.room.is_some() { width } else { usize::MAX });
                ((*is_number && is_first, piece), width)
            });
            line(pieces, std::mem::take(&mut bar), out);
            is_first = false;
        }
    }

    fn write_header(&self, first: BatchRow, panel: &[usize], widths: &[usize], out: &mut Vec<u8>) {
        let is_numeric = |column: usize| self.columns.across.is_some() || first.cell(column).is_number();
        let name = |&column: &usize| (is_numeric(column), printable(&self.columns.names[column]).into());
        self.write_row(&panel.iter().map(name).collect::<Vec<_>>(), widths, "", out);
        let mut rules: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        rules.last_mut().into_iter().for_each(|rule| rule.truncate(LONG));
        line(rules.iter().zip(widths).map(|(rule, &width)| ((false, rule), width)), "", out);
    }

    fn write_rows(&self, held: &Batch, panel: &[usize], widths: &[usize], out: &mut Vec<u8>) {
        let used: usize = widths.iter().map(|width| width + GAP).sum();
        let bar_room = self.room.map_or(BAR, |room| room.saturating_sub(used).min(BAR));
        let has_bars = self.bars && bar_room > 0 && panel.last() == Some(&(self.widths.len() - 1));
        let size = |row: BatchRow| row.cells().last().and_then(Cell::to_float).unwrap_or(0.0).min(f64::MAX);
        let largest = if has_bars { held.rows().map(size).fold(1.0, f64::max) } else { 0.0 };
        for row in held.rows() {
            let bar = if has_bars { bar(size(row) / largest, bar_room) } else { String::new() };
            let cells: Vec<Aligned> = panel.iter().map(|&column| aligned(row.cell(column))).collect();
            self.write_row(&cells, widths, &bar, out);
        }
    }

    /// Writes the rows held back, if there are any.
    fn release(&mut self, out: &mut Vec<u8>) {
        let next = self.room.map(|_| self.columns.batch());
        let Some(held) = std::mem::replace(&mut self.held, next).filter(|held| !held.is_empty()) else { return };
        for row in held.rows() {
            let longest_line = |cell| aligned(cell).1.lines().map(|line| line.chars().take(WIDEST).count()).max();
            let lengths = row.cells().map(|cell| longest_line(cell).unwrap_or(0));
            self.widths.iter_mut().zip(lengths).for_each(|(width, length)| *width = length.max(*width));
        }
        let widths = self.room.map_or_else(|| self.widths.clone(), |room| narrowed(&self.widths, room));
        let spans: Vec<usize> = widths.iter().map(|width| width + GAP).collect();
        let panels = panels(&spans, self.room.map_or(usize::MAX, |room| room + GAP), self.columns.across.is_some());
        for panel in &panels {
            let widths: Vec<usize> = panel.iter().map(|&column| widths[column]).collect();
            if self.is_headed && panels.len() > 1 {
                out.push(b'\n');
            }
            if !std::mem::replace(&mut self.is_headed, true) || panels.len() > 1 {
                self.write_header(held.row(0), panel, &widths, out);
            }
            self.write_rows(&held, panel, &widths, out);
        }
    }
}

impl Encoder for AlignedRows<'_> {
    fn row(&mut self, row: BatchRow, out: &mut Vec<u8>) -> Result<()> {
        let Some(held) = &mut self.held else {
            line(self.columns.cells(row).map(aligned).zip(self.widths.iter().copied()), "", out);
            return Ok(());
        };
        self.columns.hold(row, held);
        // The cells of a two-way table are told by their columns, so all must line up.
        if (held.len() >= MEASURED.0 || held.long_bytes() >= MEASURED.1) && self.columns.across.is_none() {
            self.release(out);
        }
        Ok(())
    }

    fn pause(&mut self, out: &mut Vec<u8>) {
        // Only a terminal's layout may depend on when the rows come.
        if self.room.is_some() {
            self.release(out);
        }
    }

    fn end(&mut self, _: bool, out: &mut Vec<u8>) -> Result<()> {
        self.release(out);
        Ok(())
    }
}
