//! Drawing an answer on stdout, with its rows, time and sources on stderr.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use super::console::{Console, allows_colour};
use super::streams::Screen;
use crate::base::error::Result;
use crate::base::report::Source;
use crate::base::text::{counted, joined};
use crate::engine::result::answer::Answer;
use crate::engine::result::rows::Rows;
use crate::engine::session::Session;
use crate::formats::figure::{Colours, Terminal};
use crate::formats::write::{self, Options, write_error};
use crate::syntax::command::Command;
use crate::syntax::statement::Statement;

/// The rows that the prompt shows of a listing that has no `limit`.
const PAGE: u64 = 40;

/// The size and the colours of stdout.
fn terminal() -> Terminal {
    let colours = match allows_colour(&io::stdout()) {
        false => Colours::None,
        true if std::env::var_os("COLORTERM").is_some() => Colours::Full,
        true => Colours::Palette,
    };
    let size = terminal_size::terminal_size_of(io::stdout()).map(|(width, height)| [width.0.into(), height.0.into()]);
    Terminal { size, colours }
}

/// Presents the answer of one command, which starts when this is made.
pub struct Presenter<'a> {
    flags: &'a Flags,
    console: &'a Arc<Console>,
    start: Instant,
}

impl<'a> Presenter<'a> {
    pub fn new(flags: &'a Flags, console: &'a Arc<Console>) -> Self {
        Self { flags, console, start: Instant::now() }
    }

    /// Gives the command's finding, such as a counterexample, if it has one.
    pub fn present(
        &self,
        answer: Answer,
        statement: &Statement,
        session: &Session,
        screen: &mut Screen,
    ) -> Result<Option<String>> {
        let finding = match answer {
            Answer::Rows(mut rows) => {
                self.rows(&mut rows, statement, session, screen)?;
                rows.finding()
            }
            Answer::Picture(picture) => {
                screen.write_all(picture.text(&terminal()).as_bytes()).map_err(write_error)?;
                self.footer("1 picture", picture.sources(), screen)?;
                None
            }
            Answer::Message(text) => {
                screen.write_all(text.as_bytes()).and_then(|()| screen.flush()).map_err(write_error)?;
                None
            }
            Answer::Saved(saved) => {
                let is_picture =
                    matches!(statement.command, Command::Plot { .. } | Command::Show(_)) || statement.plot.is_some();
                let what = saved.rows().map(|rows| counted(rows, "row")).or(is_picture.then(|| "1 picture".into()));
                if let Some((what, file)) = what.zip(statement.into.as_ref()) {
                    self.footer(&format!("{what} into {}", file.text), saved.sources(), screen)?;
                }
                saved.finding()
            }
            Answer::Done => None,
        };
        screen.flush().map_err(write_error)?;
        Ok(finding)
    }

    fn rows(&self, rows: &mut Rows, statement: &Statement, session: &Session, screen: &mut Screen) -> Result<()> {
        let is_paged = self.flags.origin == Origin::Prompt && statement.limit().flatten().is_none();
        let options = Options {
            format: session.format,
            first_index: statement.index.as_ref().map(|(index, _)| *index),
            page: is_paged.then_some(PAGE),
            bars: screen.is_terminal() && matches!(statement.command, Command::Dist(_)) && statement.stages.is_empty(),
            width: screen.is_terminal().then(terminal).and_then(|terminal| Some(terminal.size?[0])),
        };
        let written = write::write(rows, &options, screen, &session.database.catalog.control)?;
        if self.has_footers(screen) {
            self.footer(&counted(written.rows, "row"), rows.sources(), screen)?;
        }
        if written.is_cut {
            let paging = if statement.limit().is_some() { "`limit N` to see N rows, or " } else { "" };
            self.console.aside(&format!("there are more rows: add {paging}`into FILE` to save them all"));
        }
        Ok(())
    }

    fn has_footers(&self, screen: &Screen) -> bool {
        screen.is_terminal() || self.flags.verbose
    }

    fn footer(&self, what: &str, sources: Vec<Source>, screen: &mut Screen) -> Result<()> {
        if !self.has_footers(screen) {
            return Ok(());
        }
        screen.flush().map_err(write_error)?;
        let elapsed = self.start.elapsed().as_secs_f64();
        let time = if elapsed < 1.0 { format!("{:.1} ms", 1e3 * elapsed) } else { format!("{elapsed:.2} s") };
        let comma = if sources.is_empty() { "" } else { ", " };
        self.console.aside(&format!("{what}, {time}{comma}{}", joined(sources, " and ")));
        Ok(())
    }
}

/// Where the commands come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Arguments,
    Stdin,
    Prompt,
}

/// The flags that bear on every command.
pub struct Flags {
    pub origin: Origin,
    pub verbose: bool,
    /// Whether a script goes on after a command that fails.
    pub keeps_going: bool,
    /// The line to write after each command.
    pub end: Option<String>,
}
