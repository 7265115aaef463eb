//! Handing statements to the session, drawing their answers, and keeping the exit status.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::console::{Console, INTERRUPTED};
use super::diagnostic::Location;
use super::presenter::{Flags, Origin, Presenter};
use super::streams::{Screen, Stdin};
use crate::base::control::Observer;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::report::Source;
use crate::engine::frontend::Frontend;
use crate::engine::result::answer::{Answer, Reply};
use crate::engine::script::{Passage, Script, decoded};
use crate::engine::session::Session;
use crate::formats::write::write_error;
use crate::syntax::command::Command;
use crate::syntax::statement::Statement;
use crate::syntax::{self, line_of};

/// Shows a prompt and reads the user's line, unless the input has ended.
pub type Ask<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// Why the commands that follow are not run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// A command has failed.
    Failure,
    /// `quit`, Ctrl-C or a closed stdout.
    Exit,
}

type Flow = ControlFlow<Stop>;

pub struct Interpreter {
    pub session: Session,
    pub console: Arc<Console>,
    flags: Flags,
    screen: Screen,
    status: u8,
    /// How many files `read` has open, one within another.
    depth: u64,
    /// Whether the last command was a `get` that the table answered.
    has_looked_up: bool,
    /// Whether `quit` was given.
    pub is_done: bool,
}

impl Interpreter {
    pub fn new(session: Session, console: Arc<Console>, flags: Flags) -> Self {
        Self {
            session,
            screen: Screen::new(console.clone()),
            console,
            flags,
            status: 0,
            depth: 0,
            has_looked_up: false,
            is_done: false,
        }
    }

    /// Writes out what is buffered. Breaks if stdout is gone.
    fn flush(&mut self) -> Flow {
        match self.screen.flush() {
            Ok(()) => ControlFlow::Continue(()),
            Err(cause) => self.fail(&write_error(cause), "", Location::default()),
        }
    }

    /// The exit status. Mistakes at the prompt were seen there, and do not count.
    pub fn finish(mut self) -> u8 {
        let _ = self.flush();
        match self.flags.origin {
            Origin::Prompt if !self.console.is_terminated() => 0,
            // Ctrl-C may have come after the last command looked for it.
            _ if self.console.is_cancelled() => INTERRUPTED,
            _ => self.status,
        }
    }

    /// Runs a file of commands. With no other way to `ask`, its own lines answer the questions.
    pub fn run_script(&mut self, mut script: Script, mut ask: Option<Ask>) -> Flow {
        self.session.scripts.push(script.path.clone());
        let name = script.name.clone();
        let flow = loop {
            let Passage { line, bytes } = match script.next_passage() {
                Ok(Some(passage)) => passage,
                Ok(None) => break Flow::Continue(()),
                Err(error) => break self.fail(&error, "", Location::default()),
            };
            let location = Location { file: name.as_deref(), line: Some(line) };
            let flow = match &mut ask {
                Some(ask) => self.run_bytes(&bytes, location, ask),
                None => self.run_bytes(&bytes, location, &mut |_| script.answer()),
            };
            if flow.is_break() {
                break flow;
            }
            if std::mem::take(&mut self.has_looked_up) && self.run_gets(&mut script).is_break() {
                break Flow::Break(Stop::Exit);
            }
        };
        self.session.scripts.pop();
        flow
    }

    /// Answers together the `get` lines that come next, as far as their values are stored.
    fn run_gets(&mut self, script: &mut Script) -> Flow {
        // Each of them would need a footer, or an end.
        if self.screen.is_terminal() || self.flags.verbose || self.flags.end.is_some() {
            return Flow::Continue(());
        }
        // The runs grow, so that little is read in vain where other commands come between.
        for most in [8, 128, usize::MAX] {
            let (output, count) = self.session.get_run(&Vec::from_iter(script.lines_at_hand().take(most)));
            script.pass(count);
            if let Err(cause) = self.screen.write_all(&output) {
                return self.fail(&write_error(cause), "", Location::default());
            } else if count < most {
                break;
            }
        }
        self.flush()
    }

    /// Runs text that may not be UTF-8.
    pub fn run_bytes(&mut self, bytes: &[u8], location: Location, ask: Ask) -> Flow {
        match decoded(bytes) {
            Ok(text) => self.run(text, location, ask),
            Err((error, text)) => self.refuse(&error, &text, location),
        }
    }

    /// Runs each statement. After one that fails, the flags say which of the others still run.
    pub fn run(&mut self, text: &str, location: Location, ask: Ask) -> Flow {
        let statements = match syntax::parse_located(text) {
            Ok(statements) => statements,
            Err(error) => return self.refuse(&error, text, location),
        };
        let mut failed_line = None;
        for (start, statement) in statements {
            if failed_line.is_none_or(|line| line < line_of(text, start)) {
                let flow = self.run_statement(statement, text, start, location, ask);
                if flow == Flow::Break(Stop::Failure) && self.is_driven() {
                    failed_line = Some(line_of(text, start));
                } else {
                    flow?;
                }
            }
            self.mark_end()?;
        }
        Flow::Continue(())
    }

    /// Whether a program gives the commands and reads each result, so that a failure ends only its line.
    fn is_driven(&self) -> bool {
        self.flags.end.is_some() && self.depth == 0
    }

    /// Runs the statement that starts at a byte of `text`.
    fn run_statement(
        &mut self,
        statement: Result<Statement>,
        text: &str,
        start: usize,
        location: Location,
        ask: Ask,
    ) -> Flow {
        self.console.clear_progress();
        self.has_looked_up = false;
        let locate =
            |byte: usize| Location { line: location.line.map(|line| line + line_of(text, byte) - 1), ..location };
        let outcome = statement.and_then(|statement| self.execute(&statement, ask));
        match outcome.and_then(|sequel| self.session.database.catalog.control.check().map(|()| sequel)) {
            Ok(Sequel::Nothing) => Flow::Continue(()),
            Ok(Sequel::Finding(finding)) => {
                self.console.error(&Error::input(finding), text, locate(start));
                self.status = 1;
                Flow::Continue(())
            }
            Ok(Sequel::Script(script)) => {
                self.depth += 1;
                let flow = self.run_script(script, Some(ask));
                self.depth -= 1;
                flow
            }
            Ok(Sequel::Quit) => {
                self.is_done = true;
                Flow::Break(Stop::Exit)
            }
            Err(error) => {
                self.distrust(&text[start..]);
                self.fail(&error, text, locate(error.span().map_or(start, |span| span.start)))
            }
        }
    }

    /// Runs a statement and draws its answer.
    fn execute(&mut self, statement: &Statement, ask: Ask) -> Result<Sequel> {
        let presenter = Presenter::new(&self.flags, &self.console);
        let user = User {
            origin: self.flags.origin,
            console: &self.console,
            screen: RefCell::new(&mut self.screen),
            ask: RefCell::new(ask),
        };
        Ok(match self.session.run(statement, &user)? {
            Reply::Answer(answer) => {
                let is_stored = matches!((&statement.command, &answer), (Command::Get(_), Answer::Rows(rows)) if rows.sources() == [Source::Stored]);
                let finding = presenter.present(answer, statement, &self.session, &mut self.screen)?;
                self.has_looked_up = is_stored;
                finding.map_or(Sequel::Nothing, Sequel::Finding)
            }
            Reply::Read(script) => Sequel::Script(script),
            Reply::Use(_) | Reply::Format(_) => Sequel::Nothing,
            Reply::Quit => Sequel::Quit,
        })
    }

    /// At the prompt the user sees a command fail, and sees which game is in use.
    fn distrust(&mut self, command: &str) {
        if self.flags.origin != Origin::Prompt {
            self.session.in_use.distrust(command);
        }
    }

    /// Writes the line of `--end`, after a command that the user gave.
    fn mark_end(&mut self) -> Flow {
        let Some(end) = self.flags.end.as_ref().filter(|_| self.depth == 0) else { return ControlFlow::Continue(()) };
        // The screen remembers a failure, and the flush reports it.
        let _ = writeln!(self.screen, "{end}");
        self.flush()
    }

    /// Reports a text that could not be split into commands, which counts as one.
    fn refuse(&mut self, error: &Error, text: &str, location: Location) -> Flow {
        self.distrust(text);
        let flow = self.fail(error, text, location);
        if flow != Flow::Break(Stop::Failure) || !self.is_driven() {
            flow?;
        }
        self.mark_end()
    }

    fn fail(&mut self, error: &Error, text: &str, location: Location) -> Flow {
        let _ = self.screen.flush();
        let is_cancelled = error.kind() == ErrorKind::Cancelled;
        match self.screen.failure() {
            Some(io::ErrorKind::BrokenPipe) => {}
            _ if is_cancelled => {
                self.console.aside("interrupted; finished work is kept");
                self.status = INTERRUPTED;
            }
            _ if self.is_done => {}
            _ => {
                self.console.error(error, text, location);
                self.status = 1;
            }
        }
        self.is_done |= self.screen.failure().is_some();
        // Files that read each other in a circle would otherwise fail at every turn of it.
        let is_too_deep = self.session.scripts.len() as u64 >= limits::NESTING.most;
        match self.flags.keeps_going {
            _ if self.is_done || is_cancelled || is_too_deep && self.flags.keeps_going => Flow::Break(Stop::Exit),
            true => Flow::Continue(()),
            false => Flow::Break(Stop::Failure),
        }
    }
}

/// What is left to do once a command's answer is drawn.
enum Sequel {
    Nothing,
    /// To report a difference, such as a counterexample.
    Finding(String),
    Script(Script),
    Quit,
}

/// The user, as a running command meets them.
struct User<'a> {
    origin: Origin,
    console: &'a Arc<Console>,
    screen: RefCell<&'a mut Screen>,
    ask: RefCell<Ask<'a>>,
}

impl Frontend for User<'_> {
    fn stdin(&self) -> Result<Box<dyn Read + Send>> {
        if self.origin != Origin::Arguments {
            return Err(Error::input("`-` cannot be read, as the commands come from stdin"));
        }
        Ok(Box::new(Stdin { console: self.console.clone(), database: None }))
    }

    fn confirm(&self, question: &str) -> bool {
        let is_yes = |answer: String| ["y", "yes"].iter().any(|yes| answer.trim().eq_ignore_ascii_case(yes));
        self.origin != Origin::Prompt || self.ask(question).is_some_and(is_yes)
    }

    fn ask(&self, prompt: &str) -> Option<String> {
        self.flush();
        self.ask.borrow_mut()(prompt)
    }

    fn edit(&self, file: &std::path::Path) -> Result<()> {
        let named = |variable| std::env::var(variable).ok().filter(|editor| !editor.trim().is_empty());
        let missing = || Error::input("no editor is set").with_help("name one in the variable EDITOR, such as `nano`");
        let editor = named("EDITOR").or_else(|| named("VISUAL")).ok_or_else(missing)?;
        let words: Vec<&str> = editor.split_whitespace().collect();
        self.flush();
        match std::process::Command::new(words[0]).args(&words[1..]).arg(file).status() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(Error::input(format!("`{editor}` ended with {status}, so nothing is changed"))),
            Err(cause) => Err(Error::io(format_args!("run `{editor}`"), &cause)),
        }
    }

    fn is_prompt(&self) -> bool {
        self.origin == Origin::Prompt
    }

    fn say(&self, text: &str) {
        // The screen remembers a failure, and the next result reports it.
        let _ = self.screen.borrow_mut().write_all(text.as_bytes());
    }

    fn flush(&self) {
        let _ = self.screen.borrow_mut().flush();
    }
}
