//! Every command of the prompt, for programs.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::catalog::games;
use super::context::Context;
use super::database::Database;
use super::exec::execute::execute;
use super::frontend::{Frontend, Unattended};
use super::game_in_use::GameInUse;
use super::plan::setting::Setting;
use super::result::answer::{Answer, Reply};
use super::result::rows::{Row, Rows};
use super::script::{Passage, Script, decoded};
use crate::base::error::{Error, Result};
use crate::base::listing::Listing;
use crate::formats::write::Format;
use crate::game::Game;
use crate::syntax::command::Command;
use crate::syntax::statement::Statement;
use crate::syntax::{self, line_of};

/// A database with a game in use, which runs every command that the prompt does.
///
/// ```
/// use grundydb::{Answer, Cell, Database, Session};
///
/// # let folder = tempfile::tempdir()?;
/// let mut session = Session::new(&Database::open(folder.path())?);
/// let Answer::Rows(mut rows) = session.execute("use wythoff; find 0 max<=5 classes")? else { panic!() };
/// let batch = rows.next_batch(100)?.unwrap();
/// assert_eq!(batch.integers(1), Some(&[0, 2, 5][..]));
/// assert_eq!(batch.get(2, 0), Some(Cell::Integer(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    pub(crate) database: Database,
    pub(crate) in_use: GameInUse,
    pub(crate) format: Format,
    /// The files whose commands are being run, the outermost first.
    pub(crate) scripts: Vec<PathBuf>,
}

impl Session {
    /// Starts in Welter's game. It keeps the database open for as long as it lives.
    pub fn new(database: &Database) -> Self {
        Self::in_game(database, GameInUse::new(Game::default()))
    }

    fn in_game(database: &Database, in_use: GameInUse) -> Self {
        Self { database: database.share(), in_use, format: Format::Table, scripts: Vec::new() }
    }

    /// The game in use.
    pub fn game(&self) -> &Game {
        &self.in_use.game
    }

    /// Chooses the game, as `use` does.
    pub fn set_game(&mut self, game: Game) {
        self.in_use.choose(game);
    }

    /// The game with this name. Unlike parsing a [`Game`], this knows the games that are defined in the database.
    pub fn game_named(&self, name: &str) -> Result<Game> {
        games::named(&self.database.context(), name)
    }

    /// Runs commands with `;` or line ends between them, and gives the answer of the last.
    ///
    /// It stops at the first that fails. Before the last command, a finding such as a counterexample is a failure too.
    pub fn execute(&mut self, commands: &str) -> Result<Answer> {
        self.in_use.read_at = None;
        let mut answer = Answer::Done;
        let _ = self.execute_text(commands, None, &mut answer)?;
        Ok(answer)
    }

    /// Runs a text, which may start on some line of a file, up to a `quit`. `answer` is that of the last command.
    fn execute_text(&mut self, text: &str, start: Option<(&str, u64)>, answer: &mut Answer) -> Result<ControlFlow<()>> {
        for (byte, statement) in syntax::parse_located(text)? {
            finish(std::mem::replace(answer, Answer::Done))?;
            let located = |error: Error| match start {
                Some((file, line)) => error.within(format_args!("{file}, line {}", line + line_of(text, byte) - 1)),
                None => error,
            };
            match statement.and_then(|statement| self.run(&statement, &Unattended)).map_err(located)? {
                Reply::Answer(last) => *answer = last,
                Reply::Read(script) => {
                    self.scripts.push(script.path.clone());
                    let outcome = self.execute_script(script, answer);
                    self.scripts.pop();
                    outcome?;
                }
                Reply::Use(_) | Reply::Format(_) => {}
                Reply::Quit => return Ok(ControlFlow::Break(())),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn execute_script(&mut self, mut script: Script, answer: &mut Answer) -> Result<()> {
        let name = script.name.clone().unwrap_or_default();
        while let Some(Passage { line, bytes }) = script.next_passage()? {
            let text = decoded(&bytes).map_err(|(error, _)| error.within(format_args!("{name}, line {line}")))?;
            if self.execute_text(text, Some((&name, line)), answer)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn context(&self) -> Context {
        let mut context = self.database.context();
        context.barred = self.in_use.barred.clone();
        context
    }

    /// Runs one statement, and takes on the game or the format that it chooses.
    pub(crate) fn run(&mut self, statement: &Statement, frontend: &dyn Frontend) -> Result<Reply> {
        let (context, into) = (&self.context(), statement.into.as_ref());
        self.in_use.prepare(context, &statement.command)?;
        let (game, format, scripts) = (&self.in_use.game, self.format, &self.scripts[..]);
        let reply = execute(Setting { context, game, format, frontend, into, scripts }, statement)?;
        match &statement.command {
            _ if statement.explain => {}
            Command::Define(definition) => self.in_use.trust(definition.name.text),
            Command::Undefine(name) => self.in_use.trust(name.text),
            _ => {}
        }
        match &reply {
            Reply::Use(game) if matches!(statement.command, Command::Use(_)) => self.in_use.choose(game.clone()),
            Reply::Use(game) => self.in_use.game = game.clone(),
            Reply::Format(format) => self.format = *format,
            _ => {}
        }
        Ok(reply)
    }
}

/// One command in one game, with no session to keep.
impl Database {
    /// The row that `get` gives for a position, such as `001101`, `3 5` or `kayles: 7 + nim(1): 2`.
    pub fn get(&self, game: &Game, position: &str) -> Result<Row> {
        let statement = Statement::of(Command::Get(syntax::parse_target(position)?));
        self.rows(game, &statement)?.next().expect("`get` gives one row")
    }

    /// Runs one command of the query language in `game`. One that has no rows gives no columns.
    ///
    /// The commands that read or write files, draw, or keep settings fail here. A [`Session`] runs those too.
    pub fn query(&self, game: &Game, command: &str) -> Result<Rows> {
        let mut statements = syntax::parse(command)?;
        let (Some(statement), None) = (statements.next().transpose()?, statements.next()) else {
            return Err(Error::input("a query is exactly one command"));
        };
        if statement.into.is_some() || statement.command.needs_a_session() {
            return Err(Error::input("only a session reads and writes files, draws, and keeps settings"));
        }
        self.rows(game, &statement)
    }

    fn rows(&self, game: &Game, statement: &Statement) -> Result<Rows> {
        match Session::in_game(self, GameInUse::fixed(game)).run(statement, &Unattended)? {
            Reply::Answer(Answer::Rows(rows)) => Ok(rows),
            _ => Ok(self.context().rows([""; 0], Box::new(|_| Ok(false)))),
        }
    }
}

/// Reads an answer that nobody will see to its end, as it may yet fail or find something.
fn finish(answer: Answer) -> Result<()> {
    const BATCH_ROWS: usize = 512;
    let finding = match answer {
        Answer::Rows(mut rows) => {
            while rows.advance(BATCH_ROWS)?.is_some() {}
            rows.finding()
        }
        Answer::Saved(saved) => saved.finding(),
        _ => None,
    };
    finding.map_or(Ok(()), |finding| Err(Error::input(finding)))
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("database", &self.database).field("game", self.game()).finish()
    }
}
