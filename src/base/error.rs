//! The one error type.

use std::fmt::Display;
use std::io;
use std::ops::Range;

/// A range of bytes in the text of a command.
pub type Span = Range<usize>;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, as far as a program needs to know to decide what to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The command, game, position or file is not valid.
    Input,
    /// The input is valid, but past a stated limit or too large for this machine.
    Limit,
    /// The answer needs values that only an explicit `compute` will store.
    NotStored,
    /// Stored data is lost or fails its checksum; `repair` rebuilds it.
    Damaged,
    /// A file cannot be read or written, as on a full disk or in a read-only folder.
    Io,
    /// The folder holds something other than a database.
    NotADatabase,
    /// A newer version of grundydb wrote the database.
    NewerFormat,
    /// The [`Observer`](crate::Observer) asked to stop.
    Cancelled,
}

/// A failure, with its cause, its place in the command and a suggested mend.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    help: Option<String>,
}

impl Error {
    /// The class of the failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The bytes of the command that are at fault, if any are.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, span: None, help: None }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn io(action: impl Display, cause: &io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action}: {cause}"))
    }

    /// Points at `span`, unless the error already points at something more exact.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Points at `span`, in place of a spot in some other text.
    pub(crate) fn moved_to(mut self, span: &Span) -> Self {
        self.0.span = Some(span.clone());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Says in which case the command failed, and still points into it.
    pub(crate) fn in_case(mut self, case: impl Display) -> Self {
        self.0.message = format!("{case}: {}", self.0.message);
        self
    }

    /// Names a place outside the command, such as a line of a file.
    pub(crate) fn within(mut self, place: impl Display) -> Self {
        self.0.message = format!("{place}: {}", self.0.message);
        self.0.span = None;
        self
    }
}
