//! Taking a result's rows through a format to a stream.

use std::io::{self, Write};

use super::encoder::{Columns, Encoder};
use super::format::Format;
use super::{data, findstat, latex, markdown, sequence, table};
#[cfg(feature = "shell")]
use crate::base::batch::Batch;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::listing::{Listing, Schema};

/// How to write a result.
pub struct Options {
    /// The format.
    pub format: Format,
    /// The number after `index`.
    pub first_index: Option<i64>,
    /// The most rows to show.
    pub page: Option<u64>,
    /// Whether a table draws its last column as bars.
    pub bars: bool,
    /// The width of the terminal that a table must fit, if it goes to one.
    pub width: Option<usize>,
}

/// What was written.
pub struct Written {
    /// The number of rows.
    pub rows: u64,
    /// Whether rows were left out.
    pub is_cut: bool,
}

/// The failure to write a result.
pub fn write_error(cause: io::Error) -> Error {
    Error::io("write the result", &cause)
}

fn encoder<'a>(
    schema: &Schema,
    columns: &'a Columns,
    options: &Options,
    control: &'a Control,
) -> Result<Box<dyn Encoder + 'a>> {
    Ok(match options.format {
        Format::Table => Box::new(table::AlignedRows::new(columns, options.bars, options.width)),
        Format::Csv => Box::new(data::Delimited::new(columns, b',')),
        Format::Tsv => Box::new(data::Delimited::new(columns, b'\t')),
        Format::Json | Format::Jsonl => Box::new(data::Json::new(columns, options.format == Format::Json)),
        Format::Findstat => Box::new(findstat::Findstat::new(columns, control)),
        Format::Bfile | Format::Oeis => {
            sequence::encoder(schema, columns, options.format, options.first_index, control)?
        }
        Format::Markdown => Box::new(markdown::Markdown(columns)),
        Format::Latex => Box::new(latex::Latex::new(columns, control)),
    })
}

/// Writes the rows. Nothing is written if the first one fails.
pub fn write(rows: &mut dyn Listing, options: &Options, out: &mut dyn Write, control: &Control) -> Result<Written> {
    const CHUNK: usize = 1 << 15;
    const BATCH_ROWS: u64 = 512;
    let columns = Columns::of(rows.schema());
    let mut encoder = encoder(rows.schema(), &columns, options, control)?;
    let (mut buffer, mut written) = (Vec::with_capacity(256), Written { rows: 0, is_cut: false });
    let page = options.page.unwrap_or(u64::MAX);
    // After a full page, one more row shows whether any is left out.
    let wanted = |written: u64| (page - written).clamp(1, BATCH_ROWS) as usize;
    let mut next = rows.advance(1)?;
    encoder.begin(next.map(|batch| batch.row(0)), &mut buffer);
    let outcome = loop {
        written.is_cut = next.is_some() && written.rows == page;
        let Some(batch) = next.filter(|_| !written.is_cut) else { break Ok(()) };
        written.rows += batch.len() as u64;
        let encoded = batch.rows().try_for_each(|row| encoder.row(row, &mut buffer));
        let is_waiting = rows.is_waiting();
        if is_waiting {
            encoder.pause(&mut buffer);
        }
        if is_waiting || buffer.len() >= CHUNK {
            out.write_all(&buffer).and_then(|()| if is_waiting { out.flush() } else { Ok(()) }).map_err(write_error)?;
            buffer.clear();
        }
        match encoded.and_then(|()| control.check()).and_then(|()| rows.advance(wanted(written.rows))) {
            Ok(batch) => next = batch,
            Err(error) => break Err(error),
        }
    };
    let ended = encoder.end(outcome.is_ok() && !written.is_cut, &mut buffer);
    out.write_all(&buffer).map_err(write_error)?;
    outcome.and(ended).map(|()| written)
}

/// The text of some rows, each as a result by itself, and how many they are. It ends before any that the format refuses.
#[cfg(feature = "shell")]
pub fn each_by_itself(schema: &Schema, rows: &Batch, format: Format, control: &Control) -> (Vec<u8>, usize) {
    let (columns, options) =
        (Columns::of(schema), Options { format, first_index: None, page: None, bars: false, width: None });
    let mut text = Vec::new();
    for (place, row) in rows.rows().enumerate() {
        let start = text.len();
        let encoded = encoder(schema, &columns, &options, control).and_then(|mut encoder| {
            encoder.begin(Some(row), &mut text);
            encoder.row(row, &mut text).and_then(|()| encoder.end(true, &mut text))
        });
        if encoded.is_err() {
            text.truncate(start);
            return (text, place);
        }
    }
    (text, rows.len())
}
