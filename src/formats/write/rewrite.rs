//! Whether a file that is written over itself loses anything. It goes by the bytes, so that no reader's tidying hides a loss.

use std::io::{self, BufRead, BufReader, Read};

/// The cells of a line, less what only parts or frames them. In JSON the quotes count, as they give the type.
fn cells(line: &[u8], is_json: bool) -> impl Iterator<Item = &[u8]> {
    let is_gap = move |byte: &u8| b" \t\r,;|&:()[]{}".contains(byte) || *byte == b'"' && !is_json;
    let is_rule = line.windows(2).any(|pair| pair == b"--") && line.iter().all(|byte| *byte == b'-' || is_gap(byte));
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    line.split(is_gap).filter(move |cell| !cell.is_empty() && !is_rule)
}

/// The first cell of `old` that `new` does not have in its turn, with its line. Within a line they may change places.
pub fn first_lost_cell(old: impl Read, new: impl Read, is_json: bool) -> io::Result<Option<(u64, String)>> {
    let mut new_lines = BufReader::new(new).split(b'\n');
    let mut unmatched: Vec<Vec<u8>> = Vec::new();
    for (line, number) in BufReader::new(old).split(b'\n').zip(1..) {
        for cell in cells(&line?, is_json) {
            loop {
                if let Some(place) = unmatched.iter().position(|other| other == cell) {
                    unmatched.swap_remove(place);
                    break;
                }
                let Some(next) = new_lines.next().transpose()? else {
                    return Ok(Some((number, String::from_utf8_lossy(cell).into_owned())));
                };
                unmatched = cells(&next, is_json).map(Vec::from).collect();
            }
        }
    }
    Ok(None)
}
