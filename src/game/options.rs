//! Handing the options of a position to a visitor.

use crate::base::error::{Error, Result};

/// Why a listing of options ended early.
#[derive(Debug)]
pub enum Stop {
    /// The visitor has seen enough.
    Enough,
    /// The rules or the visitor failed.
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether to go on listing options.
pub type Flow = std::result::Result<(), Stop>;
/// Goes on.
pub const GO_ON: Flow = Ok(());
/// Receives each option in turn, as the positions that stand side by side in it. Unless the game splits, that is one.
pub type Visit<'a> = dyn FnMut(&[&[u64]]) -> Flow + 'a;

/// Whether a listing ran to its end.
pub fn completed(flow: Flow) -> Result<bool> {
    match flow {
        Ok(()) => Ok(true),
        Err(Stop::Enough) => Ok(false),
        Err(Stop::Failed(error)) => Err(error),
    }
}
