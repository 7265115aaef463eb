//! A file that is open, and the reader of its entries.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::entry::Entry;
use super::expect::{Expect, Positions};
use super::layout::{self, Layout, Promise};
use super::record::Record;
use super::shape::{Fit, Interpreter, SHAPES, Sample, Shape};
use super::text::Text;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;

/// The records by which a shape is judged, and the most bytes that they take.
const SAMPLE: (usize, usize) = (256, 1 << 20);
/// `identify` tries every shape that fits on the whole file.
const WHOLE: (usize, usize) = (limits::IDENTIFY_VALUES.most as usize + 2, 16 << 20);

/// A file that is open but not yet read.
pub struct Input {
    /// How messages name it.
    pub name: String,
    /// Its bytes.
    pub bytes: Box<dyn Read + Send>,
}

/// Whether a file is named as the OEIS names its b-files, or has their extension.
fn has_bfile_name(name: &str) -> bool {
    let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let number = name.strip_prefix('b').and_then(|name| name.strip_suffix(".txt"));
    name.ends_with(".bfile")
        || name.ends_with(".b")
        || number.is_some_and(|number| number.len() == 6 && number.parse::<u32>().is_ok())
}

/// What follows the sample.
enum Rest {
    Nothing,
    /// A fault that ended the sample early. It is reported in its turn.
    Fault(Error),
    Unread(Text, Box<dyn Layout>),
}

/// A file whose first records are read, and whose shape is still to be chosen.
pub struct Opened {
    name: String,
    sample: Arc<Sample>,
    rest: Rest,
    control: Control,
}

fn on_line(error: Error, name: &str, line: u64) -> Error {
    if error.kind() == ErrorKind::Cancelled { error } else { error.within(format_args!("{name}, line {line}")) }
}

impl Opened {
    /// Looks at the start of the file.
    pub fn new(Input { name, bytes }: Input, expect: Expect, control: &Control) -> Result<Self> {
        let mut text = Text::new(bytes, control).map_err(|error| error.within(&name))?;
        let layout = layout::detect(&mut text, &expect, &|note| control.note(format!("{name}, {note}")));
        let mut layout = layout.map_err(|error| on_line(error, &name, text.line()))?;

        let (most_records, most_bytes) = if matches!(expect.positions, Positions::Unknown) { WHOLE } else { SAMPLE };
        let (mut records, mut bytes) = (Vec::<Record>::new(), 0);
        let end = loop {
            if records.len() == most_records || bytes > most_bytes {
                break None;
            }
            match layout.next(&mut text) {
                Ok(Some(record)) if records.is_empty() && record.width() == 0 => {}
                Ok(Some(record)) => {
                    bytes += record.text().len();
                    records.push(record);
                }
                Ok(None) => break Some(Rest::Nothing),
                Err(error) => break Some(Rest::Fault(on_line(error, &name, text.line()))),
            }
        };
        let promise = match layout.promise() {
            Promise::Nothing if has_bfile_name(&name) => Promise::Indexed,
            promise => promise,
        };
        let rest = end.unwrap_or(Rest::Unread(text, layout));
        let sample = Arc::new(Sample { records, expect, promise });
        Ok(Self { name, sample, rest, control: control.clone() })
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn sample(&self) -> &Sample {
        &self.sample
    }

    /// Fails unless the sample is the whole file.
    pub fn require_whole(&self) -> Result<()> {
        match &self.rest {
            Rest::Nothing => Ok(()),
            Rest::Fault(error) => Err(error.clone()),
            Rest::Unread(..) => Err(limits::IDENTIFY_VALUES.exceeded().within(&self.name)),
        }
    }

    /// The shapes that the file may have, the likeliest first. One that is sure stands alone.
    pub(super) fn fits(&self) -> Vec<(&'static Shape, Fit)> {
        if self.sample.records.is_empty() {
            return vec![(SHAPES[0], Fit::Surely)];
        }
        let mut fits: Vec<_> = SHAPES.into_iter().map(|shape| (shape, (shape.fit)(&self.sample))).collect();
        fits.retain(|&(_, fit)| fit != Fit::No);
        fits.sort_by_key(|&(_, fit)| std::cmp::Reverse(fit));
        if matches!(fits.first(), Some((_, Fit::Surely))) {
            // Rising terms may be positions however the file is laid out, and `identify` tries every reading.
            let is_open = matches!(self.sample.expect.positions, Positions::Unknown);
            let sure = fits[0].0.word;
            fits.retain(|(shape, _)| shape.word == sure || is_open && shape.word == "list");
        }
        fits
    }

    /// The shapes that the file may have, the likeliest first.
    pub fn shapes(&self) -> Vec<&'static Shape> {
        self.fits().into_iter().map(|(shape, _)| shape).collect()
    }

    /// A reader of the sample alone, which passes no notes on.
    pub fn preview(&self, shape: &Shape) -> Result<Reader> {
        let (name, sample) = (self.name.clone(), self.sample.clone());
        let mut reader = Self { name, sample, rest: Rest::Nothing, control: self.control.clone() }.read_as(shape)?;
        reader.is_quiet = true;
        Ok(reader)
    }

    /// The reader of the whole file.
    pub fn read_as(self, shape: &Shape) -> Result<Reader> {
        // A shape starts from the first record, and without one any will do that does not look.
        let shape = if self.sample.records.is_empty() { SHAPES[0] } else { shape };
        let interpreter = (shape.start)(&self.sample).map_err(|error| error.within(&self.name))?;
        Ok(Reader { file: self, interpreter, sampled: 0, record: None, line: 1, cursor: 0, is_quiet: false })
    }
}

/// The entries of a file, read as they are asked for.
pub struct Reader {
    file: Opened,
    interpreter: Box<dyn Interpreter>,
    /// How many records of the sample were taken.
    sampled: usize,
    /// The record now being read, its line, and the interpreter's place in it.
    record: Option<Record>,
    line: u64,
    cursor: usize,
    is_quiet: bool,
}

impl Reader {
    /// The file's name.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The line of the last entry.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the file has a `length` column, by which lost zeros were restored.
    pub fn has_lengths(&self) -> bool {
        self.interpreter.has_lengths()
    }

    /// What the file calls the columns of the position, if it names them.
    pub fn position_names(&self) -> Vec<String> {
        self.interpreter.position_names()
    }

    /// Says that an error lies on the line of the last entry.
    pub fn locate(&self, error: Error) -> Error {
        on_line(error, self.name(), self.line)
    }

    fn next_record(&mut self) -> Result<Option<Record>> {
        if let Some(record) = self.file.sample.records.get(self.sampled) {
            self.sampled += 1;
            return Ok(Some(record.clone()));
        }
        match &mut self.file.rest {
            Rest::Nothing => Ok(None),
            Rest::Fault(error) => Err(error.clone()),
            Rest::Unread(text, layout) => {
                layout.next(text).map_err(|error| on_line(error, &self.file.name, text.line()))
            }
        }
    }

    /// The next entry.
    pub fn read(&mut self) -> Result<Option<Entry>> {
        loop {
            self.file.control.tick("reading line", self.line, 0)?;
            if let Some(record) = &self.record {
                let entry = self.interpreter.next(record, &mut self.cursor).map_err(|error| self.locate(error))?;
                if let Some(note) = self.interpreter.take_note().filter(|_| !self.is_quiet) {
                    self.file.control.note(format!("{}: {note}", self.name()));
                }
                if entry.is_some() {
                    return Ok(entry);
                }
            }
            (self.record, self.cursor) = (self.next_record()?, 0);
            let Some(record) = &self.record else { return Ok(None) };
            self.line = record.line;
        }
    }
}
