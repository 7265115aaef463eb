//! The file after `into`. A plain file is replaced only once the new one is whole; anything else is written in place.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::format::{FileKind, Format};
use crate::base::error::{Error, Result};
use crate::base::machine::output;
use crate::base::text::{printable, quoted};
use crate::syntax::ast::Name;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

enum Sink {
    InPlace(File),
    Draft(Draft),
}

impl Sink {
    fn open(name: &str) -> io::Result<Self> {
        // Links are followed by hand, as the last may lead to a descriptor, or to a file that is not there yet.
        let mut path = PathBuf::from(name);
        for _ in 0..MOST_LINKS {
            if let Some(descriptor) = output::descriptor_at(&path) {
                return descriptor.map(Self::InPlace);
            }
            let Ok(next) = fs::read_link(&path) else { break };
            path = path.parent().unwrap_or(Path::new("")).join(next);
        }
        let stream = match fs::metadata(name) {
            Ok(about) if !about.is_file() => Some(File::options().append(true).open(name)?),
            // Replacing the file of stdout would lose all else that is written there.
            Ok(about) => output::standard_stream(&about),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound || name.ends_with('/') => return Err(cause),
            Err(_) => None,
        };
        stream.map_or_else(|| Draft::new(path).map(Self::Draft), |stream| Ok(Self::InPlace(stream)))
    }
}

/// The file after `into`. Unless it is committed, an old one stays as it was.
pub struct Destination {
    name: String,
    sink: Sink,
}

fn unwritable(name: &str, cause: &io::Error) -> Error {
    Error::io(format_args!("write {}", quoted(name)), cause)
}

impl Destination {
    /// `None` for `-`, which is stdout. As the file may be stdout too, the caller first flushes what it holds for that.
    pub fn create(into: &Name) -> Result<Option<Self>> {
        if into.text == "-" {
            return Ok(None);
        }
        let sink =
            Sink::open(&shellexpand::tilde(into.text)).map_err(|cause| unwritable(into.text, &cause).at(&into.span))?;
        Ok(Some(Self { name: into.text.into(), sink }))
    }

    /// Fails unless what was written holds every cell of the file at `old`, which it is to replace.
    pub fn require_cells_of(&mut self, old: &Path) -> Result<()> {
        let Sink::Draft(draft) = &mut self.sink else { return Ok(()) };
        let is_json = matches!(FileKind::of(&self.name), FileKind::Rows(Format::Json | Format::Jsonl));
        let lost = File::open(old).and_then(|old| first_lost_cell(old, draft.contents()?, is_json));
        let Some((line, cell)) = lost.map_err(|cause| unwritable(&self.name, &cause))? else { return Ok(()) };
        let message = format!("{}, line {line}: {} would be lost or changed", printable(&self.name), quoted(&cell));
        Err(Error::input(message).with_help("the file is as it was; write into another"))
    }

    /// Puts the file in place if the writing succeeded.
    pub fn commit_after<T>(self, written: Result<T>) -> Result<T> {
        let written = written?;
        if let Sink::Draft(draft) = self.sink {
            draft.commit().map_err(|cause| unwritable(&self.name, &cause))?;
        }
        Ok(written)
    }

    /// The folder that it is named in.
    #[cfg(feature = "parquet")]
    pub fn folder(&self) -> PathBuf {
        Path::new(".").join(&*shellexpand::tilde(&self.name)).with_file_name("")
    }

    fn file(&mut self) -> &mut File {
        match &mut self.sink {
            Sink::InPlace(file) => file,
            Sink::Draft(draft) => &mut draft.file,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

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
