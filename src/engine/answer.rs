//! What a command comes to.

use std::fmt;
use std::sync::Arc;

use super::picture::Picture;
use super::rows::Rows;
use super::script::Script;
use crate::base::report::{Report, Source};
use crate::formats::write::Format;
use crate::game::Game;

/// The result of a command.
#[derive(Debug)]
#[non_exhaustive]
pub enum Answer {
    /// Rows, which are made as they are read.
    Rows(Rows<'static>),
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
    pub(crate) is_message: bool,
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
