//! CSV, TSV, JSON and JSON Lines.

use super::{Columns, Encoder};
use crate::base::error::Result;
use crate::base::text::printable;
use crate::engine::rows::{Kind, Row};

pub struct Delimited<'a> {
    columns: &'a Columns,
    delimiter: u8,
}

impl<'a> Delimited<'a> {
    pub fn new(columns: &'a Columns, delimiter: u8) -> Self {
        Self { columns, delimiter }
    }

    fn text(&self, text: &str, out: &mut Vec<u8>) {
        // A spreadsheet would run a cell that starts like a formula.
        let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let text = format!("{guard}{}", printable(text));
        let mut writer = csv_core::WriterBuilder::new().delimiter(self.delimiter).build();
        let mut field = vec![0; 2 * text.len() + 2];
        let (_, _, length) = writer.field(text.as_bytes(), &mut field);
        let (_, closing) = writer.finish(&mut field[length..]);
        out.extend_from_slice(&field[..length + closing]);
    }
}

impl Encoder for Delimited<'_> {
    fn begin(&mut self, _: Option<&Row>, out: &mut Vec<u8>) {
        out.extend(self.columns.names.join(&char::from(self.delimiter).to_string()).bytes().chain([b'\n']));
    }

    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<()> {
        if let Some(line) = row.as_csv().filter(|_| self.delimiter == b',' && !self.columns.is_selected) {
            out.extend_from_slice(line);
            out.push(b'\n');
            return Ok(());
        }
        for &place in &self.columns.places {
            match row.bytes(place) {
                (Kind::Text, _) => self.text(row.cell(place).1, out),
                // A line with nothing on it would not count as a row.
                (Kind::Empty, _) if self.columns.places.len() == 1 => out.extend(b"\"\""),
                (_, bytes) => out.extend_from_slice(bytes),
            }
            out.push(self.delimiter);
        }
        out.pop();
        out.push(b'\n');
        Ok(())
    }
}

pub struct Json<'a> {
    columns: &'a Columns,
    is_array: bool,
    is_first: bool,
}

impl<'a> Json<'a> {
    pub fn new(columns: &'a Columns, is_array: bool) -> Self {
        Self { columns, is_array, is_first: true }
    }
}

impl Encoder for Json<'_> {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<()> {
        if self.is_array {
            out.extend(if std::mem::take(&mut self.is_first) { b"[\n" } else { b",\n" });
        }
        let mut opening = "{\"";
        for (name, (kind, text)) in self.columns.names.iter().zip(self.columns.cells(row)) {
            let value = match kind {
                Kind::Empty => ["null", "", ""],
                Kind::Number => [text, "", ""],
                Kind::Word => ["\"", text, "\""],
                Kind::Text => [&serde_json::Value::from(text).to_string(), "", ""],
            };
            [opening, name, "\":"].iter().chain(&value).for_each(|part| out.extend_from_slice(part.as_bytes()));
            opening = ",\"";
        }
        out.extend(if self.is_array { &b"}"[..] } else { b"}\n" });
        Ok(())
    }

    fn end(&mut self, is_whole: bool, out: &mut Vec<u8>) -> Result<()> {
        // An array that an error cut short stays open, so that no reader takes it for the whole.
        out.extend(match (self.is_array, self.is_first, is_whole) {
            (false, ..) => &b""[..],
            (_, true, _) => b"[]\n",
            (_, _, true) => b"\n]\n",
            _ => b"\n",
        });
        Ok(())
    }
}
