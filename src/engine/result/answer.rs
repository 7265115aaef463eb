//! What a command comes to, if that is not just rows.

use std::fmt;
use std::sync::Arc;

use super::rows::Rows;
use crate::base::error::Result;
use crate::base::report::{Report, Source};
use crate::engine::script::Script;
use crate::formats::figure::plot::Plot;
use crate::formats::figure::{self, Diagram, ImageFormat, Terminal};
use crate::formats::write::Format;
use crate::game::Game;

/// The result of a command.
#[derive(Debug)]
#[non_exhaustive]
pub enum Answer {
    /// Rows, which are made as they are read.
    Rows(Rows),
    /// What `plot` or `show` drew.
    Picture(Picture),
    /// Text for a person to read, as from `help`.
    Message(String),
    /// The result was written `into` a file.
    Saved(Saved),
    /// The command has no result, as `use` and `drop` have none.
    Done,
}

/// What was written `into` a file.
pub struct Saved {
    pub(crate) rows: Option<u64>,

    pub(crate) report: Arc<Report>,
}

impl Saved {
    /// The number of rows, unless the result was a picture or a message.
    pub fn rows(&self) -> Option<u64> {
        self.rows
    }

    /// Where the values came from.
    pub fn sources(&self) -> Vec<Source> {
        self.report.sources()
    }

    /// As [`Rows::finding`].
    pub fn finding(&self) -> Option<String> {
        self.report.finding()
    }
}

impl fmt::Debug for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saved").field("rows", &self.rows).finish_non_exhaustive()
    }
}

/// A command's answer, or what it asks its session to do.
pub enum Reply {
    /// The answer.
    Answer(Answer),
    /// Go on in this game.
    Use(Game),
    /// Write rows in this format.
    Format(Format),
    /// Run these commands.
    Read(Script),
    /// Take no more commands.
    Quit,
}

impl Reply {
    /// There is nothing to show or to do.
    pub const DONE: Self = Self::Answer(Answer::Done);
}

/// What a picture shows.
pub enum Depiction {
    /// The rows of a filter.
    Plot(Plot),
    /// A position.
    Diagram(Diagram),
}

/// A plot, or a picture of a position. It displays as text.
pub struct Picture {
    pub(crate) depiction: Depiction,
    pub(crate) report: Arc<Report>,
}

impl Picture {
    /// Where its values came from.
    pub fn sources(&self) -> Vec<Source> {
        self.report.sources()
    }

    /// The figure that `into FILE.svg` would write.
    pub fn svg(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.file(Some(ImageFormat::Svg))?).into_owned())
    }

    pub(crate) fn text(&self, terminal: &Terminal) -> String {
        match &self.depiction {
            Depiction::Plot(plot) => figure::text(plot, terminal),
            Depiction::Diagram(diagram) => figure::diagram_text(diagram, terminal.size.map(|[columns, _]| columns)),
        }
    }

    /// The bytes of a file that holds it.
    pub(crate) fn file(&self, format: Option<ImageFormat>) -> Result<Vec<u8>> {
        match (&self.depiction, format) {
            (Depiction::Plot(plot), Some(format)) => figure::image(plot, format),
            (Depiction::Diagram(diagram), Some(format)) => figure::diagram_image(diagram, format),
            (_, None) => Ok(self.text(&Terminal::default()).into_bytes()),
        }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&Terminal::default()))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").finish_non_exhaustive()
    }
}
