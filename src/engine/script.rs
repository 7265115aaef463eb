//! Commands from a file or from stdin, a line at a time. An open brace or a last `|>` carries a command on.

use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::syntax::lexer::{Lacking, awaits_brace, lacking};

/// A stream of commands. Lines may end in LF, CRLF or CR.
pub struct Script {
    /// How messages name it, unless it is stdin.
    pub name: Option<String>,
    /// Where it lies, so that no command writes over it.
    pub path: PathBuf,
    input: BufReader<Box<dyn Read + Send>>,
    /// Whether its writer may be waiting for an answer, so that nothing must be read ahead.
    is_dialogue: bool,
    lines_read: u64,
    after_return: bool,
}

/// The commands that start on one line.
pub struct Passage {
    /// The number of that line, from 1.
    pub line: u64,
    pub bytes: Vec<u8>,
}

/// Commands as text, or the error and the text that it points into.
pub fn decoded(bytes: &[u8]) -> std::result::Result<&str, (Error, String)> {
    limits::LINE.check(bytes.len()).map_err(|error| (error, String::new()))?;
    std::str::from_utf8(bytes).map_err(|fault| {
        let at = fault.valid_up_to();
        let error = Error::input(format!("the byte 0x{:02x} is not valid UTF-8", bytes[at]))
            .at(&(at..at + char::REPLACEMENT_CHARACTER.len_utf8()))
            .with_help("save the commands as UTF-8");
        (error, String::from_utf8_lossy(bytes).into_owned())
    })
}

impl Script {
    /// Reads nothing yet.
    pub fn new(name: Option<String>, path: PathBuf, bytes: Box<dyn Read + Send>, is_dialogue: bool) -> Self {
        const BUFFER: usize = 1 << 16;
        // The decoder reads ahead for a byte-order mark, which only a saved file has.
        let bytes = match is_dialogue {
            true => bytes,
            false => Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)),
        };
        let input = BufReader::with_capacity(BUFFER, bytes);
        Self { name, path, input, is_dialogue, lines_read: 0, after_return: false }
    }

    /// The bytes to come, past the LF of a CRLF. It is empty at the end.
    fn ahead(&mut self) -> io::Result<&[u8]> {
        if std::mem::take(&mut self.after_return) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        self.input.fill_buf()
    }

    /// Appends the next line, and says whether there was one. What lies past the limit of a line is passed over.
    fn read_line(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        if self.ahead()?.is_empty() {
            return Ok(false);
        }
        self.lines_read += 1;
        loop {
            let bytes = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\r', b'\n', bytes);
            let (length, room) =
                (end.unwrap_or(bytes.len()), (limits::LINE.most as usize + 1).saturating_sub(text.len()));
            text.extend_from_slice(&bytes[..length.min(room)]);
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 {
                return Ok(true);
            }
        }
    }

    fn read_passage(&mut self) -> io::Result<Option<Passage>> {
        let mut bytes = Vec::new();
        if !self.read_line(&mut bytes)? {
            return Ok(None);
        }
        let (line, mut lacks) = (self.lines_read, self.lacking(&bytes)?);
        while let Some(lack) = lacks.filter(|_| limits::LINE.check(bytes.len()).is_ok()) {
            bytes.push(b'\n');
            let earlier = bytes.len();
            if !self.read_line(&mut bytes)? {
                break;
            }
            // The text is split into tokens again only after a line that could end it.
            let may_end = match lack {
                Lacking::ClosingBrace => bytes[earlier..].contains(&b'}'),
                Lacking::Stage => !bytes[earlier..].trim_ascii().is_empty(),
            };
            if may_end {
                lacks = self.lacking(&bytes)?;
            }
        }
        Ok(Some(Passage { line, bytes }))
    }

    fn lacking(&mut self, bytes: &[u8]) -> io::Result<Option<Lacking>> {
        // Most lines cannot go on, and need not be split into tokens for this.
        let has = |keyword: &[u8]| bytes.windows(keyword.len()).any(|word| word.eq_ignore_ascii_case(keyword));
        if !(has(b"define") || has(b"for") || has(b"|>")) {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(bytes);
        let lacks = lacking(&text);
        let may_open = lacks.is_none() && !self.is_dialogue && awaits_brace(&text);
        let brace_follows = may_open && self.ahead()?.trim_ascii_start().starts_with(b"{");
        Ok(if brace_follows { Some(Lacking::ClosingBrace) } else { lacks })
    }

    /// The next commands, or `None` at the end.
    pub fn next_passage(&mut self) -> Result<Option<Passage>> {
        let passage = self.read_passage().map_err(|cause| Error::io("read the commands", &cause));
        passage.map_err(|error| self.name.iter().fold(error, Error::within))
    }

    /// The next lines, as far as they have been read ahead whole, so that none is waited for.
    #[cfg(feature = "shell")]
    pub fn lines_at_hand(&self) -> impl Iterator<Item = &str> {
        let bytes = &self.input.buffer()[self.rest_of_line_end()..];
        let mut start = 0;
        memchr::memchr_iter(b'\n', bytes).map_while(move |end| {
            let line = &bytes[std::mem::replace(&mut start, end + 1)..end];
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            // A lone CR ends a line too.
            std::str::from_utf8(line).ok().filter(|_| !line.contains(&b'\r'))
        })
    }

    /// Goes past so many of those.
    #[cfg(feature = "shell")]
    pub fn pass(&mut self, lines: usize) {
        let start = self.rest_of_line_end();
        let ends = memchr::memchr_iter(b'\n', &self.input.buffer()[start..]);
        if let Some(end) = ends.take(lines).last() {
            self.input.consume(start + end + 1);
            (self.lines_read, self.after_return) = (self.lines_read + lines as u64, false);
        }
    }

    /// The length of the LF that is left of a CRLF, if one is.
    #[cfg(feature = "shell")]
    fn rest_of_line_end(&self) -> usize {
        usize::from(self.after_return && self.input.buffer().starts_with(b"\n"))
    }

    /// The next line, as the answer to a question.
    #[cfg(feature = "shell")]
    pub fn answer(&mut self) -> Option<String> {
        let mut line = Vec::new();
        self.read_line(&mut line).ok()?.then(|| String::from_utf8_lossy(&line).trim_end().into())
    }
}
