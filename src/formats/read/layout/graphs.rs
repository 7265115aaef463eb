//! A graph on each line, as nauty and Sage write them, perhaps with its value after it.

use std::sync::Arc;

use super::source::{Layout, Opening, Recognised, next_row};
use super::table;
use crate::base::error::Result;
use crate::formats::read::cell;
use crate::formats::read::expect::Positions;
use crate::formats::read::record::Record;
use crate::formats::read::text::Text;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

struct Graphs {
    names: Arc<[String]>,
}

/// Where graphs are expected, any file with no header is of this layout. Their characters would mislead the other tests.
pub fn recognise(opening: &Opening) -> Option<Recognised> {
    matches!(opening.expect.positions, Positions::Graphs).then_some(())?;
    let first = opening.lines.first()?;
    let is_json =
        first.text.trim_start().trim_start_matches('[').trim_start().starts_with("{\"") || first.text.trim() == "[";
    let names = if cells(&first.text).len() > 1 { &["graph", "value"][..] } else { &["graph"] };
    let lines = || Recognised::at(first, Graphs { names: names.iter().map(|&name| name.into()).collect() });
    (!is_json).then(|| table::recognise_known_names(opening).unwrap_or_else(lines))
}

/// The graph, and then a last word that is a number or an outcome.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim().trim_end_matches(SEPARATORS);
    let is_value = |word: &str| cell::is_numeric(word) && !word.ends_with([')', '"']) || cell::outcome(word).is_some();
    match line.rsplit_once(SEPARATORS) {
        Some((graph, value)) if is_value(value) || is_value(value.trim_matches('"')) && !graph.ends_with("board") => {
            vec![graph.trim_end_matches(SEPARATORS), value]
        }
        _ => vec![line],
    }
}

impl Layout for Graphs {
    fn next(&mut self, text: &mut Text) -> Result<Option<Record>> {
        let Some(line) = next_row(text)? else { return Ok(None) };
        let mut cells = cells(&line.text);
        // A value where the first line has none stays a part of the graph, and is reported there.
        if cells.len() > self.names.len() {
            cells = vec![&line.text];
        }
        Ok(Some(Record::of(cells).named(&self.names).on_line(line.number)))
    }
}
