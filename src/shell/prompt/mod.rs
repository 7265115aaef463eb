//! The interactive prompt.

mod assistant;
pub mod completion;

use std::io;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use crate::base::control::Observer;
use crate::base::error::{Error, Result};
use crate::engine::catalog::games::openings;
use crate::shell::console::allows_colour;
use crate::shell::diagnostic::Location;
use crate::shell::interpreter::Interpreter;
use assistant::Assistant;

const HISTORY: usize = 5_000;
/// A longer entry would slow every start, and nobody edits one.
const LONGEST_REMEMBERED: usize = 10_000;

fn terminal_error(cause: ReadlineError) -> Error {
    Error::io("use the terminal", &io::Error::other(cause))
}

pub fn run(interpreter: &mut Interpreter) -> Result<()> {
    let colour = allows_colour(&io::stdout());
    let config =
        Config::builder().max_history_size(HISTORY).map_err(terminal_error)?.completion_type(CompletionType::List);
    let config = config.color_mode(if colour { ColorMode::Enabled } else { ColorMode::Disabled }).build();
    let mut editor: Editor<Assistant, FileHistory> = Editor::with_config(config).map_err(terminal_error)?;
    let (console, database) = (interpreter.console.clone(), interpreter.session.database.share());
    let folder = &database.catalog.folder;
    // There is none on the first run.
    let _ = editor.load_history(&folder.history());
    let mut keeps_history = true;

    console.aside(&format!("grundydb {}, database in {}", env!("CARGO_PKG_VERSION"), database.path().display()));
    console.aside("Try `get 001101`. `help` lists the commands, Tab completes, Ctrl-D leaves.");
    while !interpreter.is_done {
        database.release();
        editor.set_helper(Some(Assistant::new(
            interpreter.session.game().clone(),
            openings(&interpreter.session.context()),
            colour,
        )));
        let text = match console.while_idle(|| editor.readline(&prompt(&interpreter.session.game().to_string()))) {
            Ok(text) => text,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                console.error(
                    &Error::input("the input is not valid UTF-8").with_help("set the terminal to UTF-8"),
                    "",
                    Location::default(),
                );
                continue;
            }
            Err(cause) => return Err(terminal_error(cause)),
        };
        if text.len() <= LONGEST_REMEMBERED && editor.add_history_entry(text.trim()).unwrap_or(false) && keeps_history {
            // Appending keeps what another prompt has added meanwhile.
            keeps_history = folder.create().is_ok() && editor.append_history(&folder.history()).is_ok();
            if !keeps_history {
                console.note("the history cannot be saved in the database's folder");
            }
        }
        console.clear_interrupt();
        editor.set_helper(None);
        let mut ask = |question: &str| {
            database.release();
            console.while_idle(|| editor.readline(question).ok())
        };
        // A pasted block arrives as one text of many lines.
        let _ = interpreter.run(&text.replace('\r', "\n"), Location::default(), &mut ask);
        console.clear_interrupt();
    }
    Ok(())
}

/// The game in use, cut short if it would crowd the line.
fn prompt(game: &str) -> String {
    game.char_indices().nth(36).map_or(format!("{game}> "), |(end, _)| format!("{}...> ", &game[..end]))
}
