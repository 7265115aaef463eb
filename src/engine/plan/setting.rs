//! What a command is bound and run in.

use std::path::PathBuf;

use crate::engine::context::Context;
use crate::engine::frontend::Frontend;
use crate::formats::write::Format;
use crate::game::Game;
use crate::syntax::ast::Name;

/// What a command is bound and run in. Binding may read, but changes nothing.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub context: &'a Context,
    /// The game in use.
    pub game: &'a Game,
    pub format: Format,
    pub frontend: &'a dyn Frontend,
    /// The file after `into`.
    pub into: Option<&'a Name<'a>>,
    /// The files whose commands are being run, the outermost first.
    pub scripts: &'a [PathBuf],
}
