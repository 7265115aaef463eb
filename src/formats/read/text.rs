//! Bytes to tidy lines, whatever the encoding and the line ends.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::cell::THOUSANDS;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits;

/// The bytes asked for at a time.
const CHUNK: usize = 1 << 16;

/// A line, without its end.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

/// How far the reading has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The next byte of the buffer.
    byte: usize,
    line_ends: u64,
    after_return: bool,
}

pub struct Text {
    source: Box<dyn Read + Send>,
    /// Room for one read.
    chunk: Vec<u8>,
    buffer: Vec<u8>,
    progress: Progress,
    /// While set, bytes that were read stay in the buffer, to be read again.
    is_looking_ahead: bool,
    is_drained: bool,
    /// The line that messages are about.
    current: u64,
    control: Control,
}

fn unreadable(cause: io::Error) -> Error {
    Error::io("read it", &cause)
}

/// Decodes UTF-8 or else Windows text, and undoes what editors do to spaces and signs.
pub fn tidy(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|fault| WINDOWS_1252.decode_without_bom_handling(fault.as_bytes()).0.into_owned());
    if text.is_ascii() && !text.contains('\x1a') {
        return text;
    }
    let sets_off_thousands = |at: usize, space: char| {
        let digits_after = text[at + space.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
        digits_after == 3 && text[..at].ends_with(|c: char| c.is_ascii_digit())
    };
    let plain = |(at, c): (usize, char)| match c {
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{200e}' | '\u{200f}' | '\x1a' => None,
        '\u{2212}' => Some('-'),
        '│' | '┃' | '┆' | '║' => Some('|'),
        '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10),
        c if c.is_whitespace() && !c.is_ascii() => Some(if sets_off_thousands(at, c) { THOUSANDS } else { ' ' }),
        c => Some(c),
    };
    text.char_indices().filter_map(plain).collect()
}

/// The text of a line that is a comment; a spreadsheet may have quoted it.
pub fn comment(line: &str) -> Option<&str> {
    // These are what a spreadsheet leaves in a cell that failed, so they start a row and not a comment.
    const FAILED_CELLS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"];
    let start = line.trim_start_matches([' ', '\t', '"']);
    let text = ["#", "//", "% ", "%%"].iter().find_map(|mark| start.strip_prefix(mark))?;
    (!FAILED_CELLS.iter().any(|failure| start.starts_with(failure))).then_some(text)
}

/// Whether a line is blank, a comment, a rule, or the frame of a Markdown or LaTeX table.
pub fn is_filler(line: &str) -> bool {
    const FRAMES: [&str; 14] = [
        "```",
        "\\begin",
        "\\end",
        "\\toprule",
        "\\midrule",
        "\\bottomrule",
        "\\hline",
        "\\cline",
        "\\cmidrule",
        "\\centering",
        "\\caption",
        "\\label",
        "\\setlength",
        "\\par",
    ];
    // The graph6 of 29 or 33 vertices starts as a frame may.
    let is_graph6 =
        line.len() > 60 && line.starts_with(['\\', '`']) && line.bytes().all(|byte| (b'?'..=b'~').contains(&byte));
    if line.starts_with(|c: char| c.is_ascii_digit()) || is_graph6 {
        return false;
    }
    let is_frame = FRAMES.iter().any(|frame| line.trim_start().starts_with(frame)) && !line.contains('&');
    let is_blank = |c: char| " \t,;\"|".contains(c);
    let draws = |c: char| "-=+:*_".contains(c) || ('─'..='╿').contains(&c);
    let is_rule = ["--", "==", "**", "__", "──", ":-"].iter().any(|stroke| line.contains(stroke));
    is_frame || comment(line).is_some() || line.chars().all(|c| is_blank(c) || is_rule && draws(c))
}

impl Text {
    pub fn new(mut source: Box<dyn Read + Send>, control: &Control) -> Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start).map_err(unreadable)?;
        let refusal = |what: &str, help: &str| Err(Error::input(format!("this is {what}")).with_help(help));
        let encoding = match start[..] {
            [b'P', b'K', 3, 4] | [0xd0, 0xcf, 0x11, 0xe0] => {
                return refusal("a workbook or an archive, not text", "save it as CSV");
            }
            #[cfg(not(feature = "parquet"))]
            [b'P', b'A', b'R', b'1'] => return refusal("a Parquet file, not text", "save it as CSV"),
            [b'%', b'P', b'D', b'F'] => return refusal("a PDF, not text", "copy its table into a text file"),
            [0x1f, 0x8b, ..] => return refusal("compressed, not text", "unpack it first"),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => return refusal("UTF-32", "save it as UTF-8"),
            // UTF-16 without its mark: the first character is surely ASCII.
            [1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(source));
        Ok(Self {
            source: Box::new(decoder),
            chunk: vec![0; CHUNK],
            buffer: Vec::new(),
            progress: Progress::default(),
            is_looking_ahead: false,
            is_drained: false,
            current: 1,
            control: control.clone(),
        })
    }

    /// The number of the line that messages are about.
    pub fn line(&self) -> u64 {
        self.current
    }

    /// Makes the line now being read the one that messages are about.
    pub fn mark(&mut self) {
        self.current = self.progress.line_ends + 1;
    }

    /// The bytes to come: at least `wanted` of them, unless the file ends first.
    pub fn peek(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.progress.byte < wanted && !self.is_drained {
            self.control.check()?;
            if !self.is_looking_ahead {
                self.buffer.drain(..std::mem::take(&mut self.progress.byte));
            }
            let count = self.source.read(&mut self.chunk).map_err(unreadable)?;
            self.buffer.extend_from_slice(&self.chunk[..count]);
            self.is_drained = count == 0;
        }
        Ok(&self.buffer[self.progress.byte..])
    }

    pub fn peek_byte(&mut self) -> Result<Option<u8>> {
        Ok(self.peek(1)?.first().copied())
    }

    pub fn next_byte(&mut self) -> Result<Option<u8>> {
        let Some(byte) = self.peek_byte()? else { return Ok(None) };
        let progress = &mut self.progress;
        progress.byte += 1;
        progress.line_ends += u64::from(byte == b'\r' || byte == b'\n' && !progress.after_return);
        progress.after_return = byte == b'\r';
        Ok(Some(byte))
    }

    /// The bytes of the next line, which may end in LF, CRLF or CR. It stops early once past the limit.
    fn line_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        if self.progress.after_return && self.peek_byte()? == Some(b'\n') {
            self.next_byte()?;
        }
        if self.peek_byte()?.is_none() {
            return Ok(None);
        }
        self.mark();
        let mut line = Vec::new();
        while limits::LINE.check(line.len()).is_ok() {
            let bytes = self.peek(1)?;
            let end = memchr::memchr2(b'\r', b'\n', bytes).or(bytes.is_empty().then_some(0));
            let length = end.unwrap_or(bytes.len());
            line.extend_from_slice(&bytes[..length]);
            self.progress.byte += length;
            self.progress.after_return &= length == 0;
            if end.is_some() {
                self.next_byte()?;
                break;
            }
        }
        Ok(Some(line))
    }

    /// The next line, blank or not.
    pub fn next_line(&mut self) -> Result<Option<Line>> {
        let Some(bytes) = self.line_bytes()? else { return Ok(None) };
        limits::LINE.check(bytes.len())?;
        Ok(Some(Line { number: self.current, text: tidy(bytes) }))
    }

    /// The next line that has something on it.
    pub fn next_content(&mut self) -> Result<Option<Line>> {
        while let Some(line) = self.next_line()? {
            if !is_filler(&line.text) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The lines to come, which stay unread: so many that have something on them, and the comments among those.
    /// A line past the limit is cut short.
    pub fn look_ahead(&mut self, wanted: usize) -> Result<Vec<Line>> {
        let (mut start, mut lines, mut filled) = (self.progress, Vec::<Line>::new(), 0);
        self.is_looking_ahead = true;
        while filled < wanted && limits::LINE.check(self.progress.byte - start.byte).is_ok() {
            let Some(bytes) = self.line_bytes()? else { break };
            let line = Line { number: self.current, text: tidy(bytes) };
            filled += usize::from(!is_filler(&line.text));
            if filled == 0 {
                // However long the opening comments are, only the last can be a header.
                lines.clear();
                if self.progress.byte > CHUNK {
                    self.buffer.drain(..std::mem::take(&mut self.progress.byte));
                }
                start = self.progress;
            }
            if !is_filler(&line.text) || comment(&line.text).is_some() {
                lines.push(line);
            }
        }
        (self.progress, self.is_looking_ahead) = (start, false);
        self.mark();
        Ok(lines)
    }

    /// Copies out all the bytes to come, for a format that is no text.
    #[cfg(feature = "parquet")]
    pub fn copy_to(&mut self, file: &mut std::fs::File) -> Result<()> {
        let mut rest = self.buffer[self.progress.byte..].chain(&mut self.source);
        io::copy(&mut rest, file).map(drop).map_err(unreadable)
    }

    /// Passes over the lines before this one.
    pub fn skip_to(&mut self, number: u64) -> Result<()> {
        while self.progress.line_ends + 1 < number && self.next_line()?.is_some() {}
        Ok(())
    }
}
