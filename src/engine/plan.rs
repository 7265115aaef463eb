//! A command that has been checked whole and planned, but not yet run.

use std::path::PathBuf;

use super::answer::Reply;
use super::context::Context;
use super::frontend::Frontend;
use super::picture::Drawing;
use super::query::Query;
use super::rows::{Rows, Stream};
use super::supply::Supply;
use crate::base::error::Result;
use crate::base::listing::Index;
use crate::formats::write::Format;
use crate::game::Game;
use crate::select::matches::Cursor;
use crate::syntax::ast::Name;

/// What a command is bound in. Binding may read, but changes nothing.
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

/// What `explain` prints, and the work that it describes.
pub struct Plan<'a> {
    /// The work in a word or two, as a progress bar shows it.
    pub task: &'static str,
    /// Where the values come from.
    pub supplies: Vec<Supply>,
    /// The rows that it goes through.
    pub query: Option<Query>,
    /// Anything else that `explain` should say.
    pub detail: Option<String>,
    /// The file that the result replaces, none of whose cells may be lost.
    pub rewrites: Option<PathBuf>,
    pub work: Work<'a>,
}

/// Work that is still to be done.
pub type Run<'a, T> = Box<dyn FnOnce(&Context) -> Result<T> + 'a>;

/// The work of a command, by what it gives. That decides which clauses it takes.
pub enum Work<'a> {
    /// Rows of positions in a game, whose fields the clauses may use.
    Positions(Game, Index, Run<'a, Box<dyn Cursor>>),
    /// Other rows, with their columns if those are known beforehand.
    Rows(Option<Vec<String>>, Run<'a, Rows<'static>>),
    /// A plot.
    Plot(Run<'a, Drawing>),
    /// A picture of a position.
    Diagram(Run<'a, Drawing>),
    /// Text for a person.
    Message(String),
    /// Text in the format that the name of the file after `into` asks for.
    Document(Run<'a, String>),
    /// A change, with no result.
    Effect(Run<'a, Reply>),
}

impl<'a> Plan<'a> {
    pub fn new(task: &'static str, work: Work<'a>) -> Self {
        Self { task, supplies: Vec::new(), query: None, detail: None, rewrites: None, work }
    }

    /// A command that gives rows with these columns.
    pub fn rows(
        task: &'static str,
        columns: impl IntoIterator<Item = impl Into<String>>,
        run: impl FnOnce(&Context) -> Result<Stream> + 'a,
    ) -> Self {
        Self::indexed_rows(task, columns, |context| Ok((run(context)?, Index::Place)))
    }

    /// The same, where the rows say what a b-file of them is indexed by.
    pub fn indexed_rows(
        task: &'static str,
        columns: impl IntoIterator<Item = impl Into<String>>,
        run: impl FnOnce(&Context) -> Result<(Stream, Index)> + 'a,
    ) -> Self {
        let columns: Vec<String> = columns.into_iter().map(Into::into).collect();
        let known = Some(columns.clone());
        let run = |context: &Context| run(context).map(|(stream, index)| context.rows(columns, stream).indexed(index));
        Self::new(task, Work::Rows(known, Box::new(run)))
    }

    /// A command that changes something, and has no result.
    pub fn effect(task: &'static str, run: impl FnOnce(&Context) -> Result<Reply> + 'a) -> Self {
        Self::new(task, Work::Effect(Box::new(run)))
    }

    /// Says where its values come from.
    pub fn supplied_by(self, supplies: Vec<Supply>) -> Self {
        Self { supplies, ..self }
    }

    /// Says which rows it goes through, and where their values come from.
    pub fn over(self, query: Query) -> Self {
        Self { supplies: vec![query.supply.clone()], query: Some(query), ..self }
    }

    /// Adds to what `explain` says.
    pub fn detailed(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }
}
