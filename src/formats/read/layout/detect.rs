//! Telling a file's layout from its first lines.

use super::source::{Layout, Opening, Preamble, Recognised};
use super::{findstat, graphs, json, labelled, lines, list, oeis, table};
use crate::base::error::{Error, Result};
use crate::base::text::{counted, quoted};
use crate::formats::read::expect::Expect;
use crate::formats::read::split;
use crate::formats::read::text::Text;

/// Each layout's test, those with the most telling marks first.
const LAYOUTS: [fn(&Opening) -> Option<Recognised>; 11] = [
    graphs::recognise,
    oeis::recognise,
    findstat::recognise_export,
    json::recognise,
    list::recognise,
    table::recognise_known_names,
    findstat::recognise,
    oeis::recognise_run,
    labelled::recognise,
    table::recognise_any_names,
    lines::recognise,
];

/// The file's layout, with the text at its first record. Titles are passed over with a note.
pub fn detect(text: &mut Text, expect: &Expect, note: &dyn Fn(String)) -> Result<Box<dyn Layout>> {
    #[cfg(feature = "parquet")]
    if text.peek(4)?.starts_with(b"PAR1") {
        return table::of_parquet(text);
    }
    let opening = Opening::new(text, expect)?;
    let Some(first) = opening.lines.first() else { return Ok(Box::new(lines::Lines::new(expect))) };
    let Some(Recognised { layout, start, preamble }) = LAYOUTS.iter().find_map(|recognise| recognise(&opening)) else {
        text.next_content()?;
        let message = format!(
            "found no header that this game knows, and no position: the file starts with {}",
            quoted(&first.text)
        );
        return Err(Error::input(message).with_help(expect.advice()));
    };
    for title in opening.lines.iter().take_while(|line| line.number < start) {
        let is_worth_a_note = match preamble {
            Preamble::Titles => true,
            Preamble::AboveHeader => split::is_data(&title.text),
            Preamble::Own | Preamble::Prose { .. } => false,
        };
        if is_worth_a_note {
            note(format!("line {}: {} is taken for a title", title.number, quoted(&title.text)));
        }
    }
    if let Preamble::Prose { last } = preamble {
        let others =
            counted(opening.lines.iter().filter(|line| !(start..=last).contains(&line.number)).count(), "other line");
        note(format!("line {start}: this run of terms is taken for the data, and {others} passed over"));
    }
    text.skip_to(start)?;
    Ok(layout)
}
