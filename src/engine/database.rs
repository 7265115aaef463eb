//! The library's front door.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::answer::{Answer, Reply};
use super::catalogue::Catalogue;
use super::context::Context;
use super::execute::execute;
use super::frontend::Unattended;
use super::plan::Setting;
use super::rows::{Row, Rows};
use crate::base::control::{Control, Observer};
use crate::base::error::{Error, Result};
use crate::formats::write::Format;
use crate::game::Game;
use crate::select::matches::Route;
use crate::syntax;
use crate::syntax::command::Command;
use crate::syntax::statement::Statement;

/// A folder of tables, one for each game that has been asked about.
///
/// Any number of threads and processes may use the same folder. A table is locked only while it
/// is being read or written, and is let go after a moment of idleness.
pub struct Database {
    pub(crate) catalogue: Arc<Catalogue>,
    route: Route,
}

impl Database {
    /// Opens the database in `folder`, which is made when something is first stored.
    ///
    /// A file, a folder of other files and a newer format are refused, and left unchanged.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(folder, Control::default().0)
    }

    /// The same, with an observer that hears of progress and may stop long work.
    pub fn open_with(folder: impl AsRef<Path>, observer: Arc<dyn Observer>) -> Result<Self> {
        let control = Control(observer);
        let folder = super::stored::open(folder.as_ref(), &control)?;
        Ok(Self { catalogue: Arc::new(Catalogue::open(folder, control)?), route: Route::Best })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.catalogue.folder.root()
    }

    /// The row that `get` gives for a position, such as `001101`, `3 5` or `kayles: 7 + nim(1): 2`.
    pub fn get(&self, game: &Game, position: &str) -> Result<Row> {
        let statement = Statement::of(Command::Get(syntax::parse_target(position)?));
        self.rows(game, &statement)?.next().expect("`get` gives one row")
    }

    /// Runs one command of the query language in `game`.
    ///
    /// The commands that read or write files, draw, or keep settings fail here. A [`Session`](crate::Session) runs those too.
    pub fn query(&self, game: &Game, command: &str) -> Result<Rows<'_>> {
        let mut statements = syntax::parse(command)?;
        let (Some(statement), None) = (statements.next().transpose()?, statements.next()) else {
            return Err(Error::input("a query is exactly one command"));
        };
        if statement.into.is_some() || statement.command.needs_a_session() {
            return Err(Error::input("only a session reads and writes files, draws, and keeps settings"));
        }
        self.rows(game, &statement)
    }

    /// The rows of a statement. One that has no result has no columns.
    fn rows(&self, game: &Game, statement: &Statement) -> Result<Rows<'_>> {
        let context = &self.context();
        match execute(
            Setting { context, game, format: Format::Table, frontend: &Unattended, into: None, scripts: &[] },
            statement,
        )? {
            Reply::Answer(Answer::Rows(rows)) => Ok(rows),
            _ => Ok(context.rows([""; 0], Box::new(|_| Ok(false)))),
        }
    }

    /// Closes every table's files and frees its lock now. The next query opens them again.
    pub fn release(&self) {
        self.catalogue.release();
    }

    /// Forces one way of answering, so that tests can hold the ways against each other.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn with_route(self, route: Route) -> Self {
        Self { route, ..self }
    }

    /// Another handle on the same open tables.
    pub(crate) fn share(&self) -> Self {
        Self { catalogue: self.catalogue.clone(), route: self.route }
    }

    pub(crate) fn context(&self) -> Context {
        Context::new(&self.catalogue, self.route)
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Database").field(&self.path()).finish()
    }
}
