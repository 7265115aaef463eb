//! FindStat's `object => value`.

use super::{Columns, Encoder};
use crate::base::error::{Error, Result};
use crate::engine::rows::{Kind, Row};

pub struct Findstat<'a>(pub &'a Columns);

impl Encoder for Findstat<'_> {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<()> {
        let (columns, last) = (self.0, self.0.last());
        let (kind, value) = row.cell(columns.places[last]);
        if kind == Kind::Empty {
            return Err(Error::input(format!(
                "the FindStat format needs a {} in every row, and one has none",
                columns.names[last]
            ))
            .with_help("use `format csv`"));
        }
        // A word or a position is the whole object; its length and such are not part of it.
        let is_whole = matches!(columns.names[0].as_str(), "word" | "position" | "to");
        for (_, text) in columns.cells(row).take(if is_whole { last.min(1) } else { last }) {
            out.extend_from_slice(text.as_bytes());
            out.push(b' ');
        }
        out.extend(if last > 0 { &b"=> "[..] } else { b"" });
        out.extend_from_slice(value.as_bytes());
        out.push(b'\n');
        Ok(())
    }
}
