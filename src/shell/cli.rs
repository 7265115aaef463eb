//! The command line.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use super::console::Console;
use super::diagnostic::Location;
use super::interpreter::Interpreter;
use super::presenter::{Flags, Origin};
use super::prompt;
use super::streams::Stdin;
use crate::base::error::{Error, Result};
use crate::base::machine;
use crate::engine::database::Database;
use crate::engine::script::Script;
use crate::engine::session::Session;
use crate::formats::write::Format;
use crate::syntax::keywords::is_among;
use crate::syntax::lexer::BEFORE_PATH;

/// The exit status that clap gives too.
const BAD_FLAG: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  grundydb                                        open the prompt; `help` lists the commands
  grundydb get 001101                             one value of Welter's game
  grundydb --format csv find 0 length=8           a reverse search
  grundydb 'compute length<=28; status'           several commands; quote < > ; ( ) * from the shell
  grundydb --game 'nimab(2,3)' kernel n=0..20     another game
  grundydb < script.txt                           one command a line

Commands stop at the first that fails.
Exit status: 0; 1 if a command failed or found a difference; 2 for bad flags; 130 after Ctrl-C.";

/// A persistent database of Sprague-Grundy values, with a query prompt
#[derive(Parser)]
#[command(name = "grundydb", version, after_help = EXAMPLES)]
struct Arguments {
    /// The database's folder [default: your data folder]
    #[arg(long, value_name = "DIR", env = "GRUNDYDB_DIR", hide_env_values = true, value_hint = clap::ValueHint::DirPath)]
    db: Option<PathBuf>,

    /// The game to start in; the command `games` lists them
    #[arg(long, default_value = "welter")]
    game: String,

    /// How results are written
    #[arg(long, value_parser = format_parser(), ignore_case = true, default_value = "table")]
    format: Format,

    /// Give the rows, time and source of each result on stderr, as a terminal does
    #[arg(long, short)]
    verbose: bool,

    /// The work that a command may do on tables and searches that it was not asked for
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    budget: Duration,
    /// Go on after a command that fails, instead of stopping there
    #[arg(long)]
    keep_going: bool,
    /// Write TEXT on a line after each command's result or error, for a program that drives the prompt through a pipe
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    end: Option<String>,

    /// Print a completion script for your shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,

    /// Commands to run, with `;` between them. Without any, they come from stdin
    #[arg(allow_negative_numbers = true)]
    command: Vec<OsString>,
}

/// Runs the program, and gives its exit status.
pub fn run() -> ExitCode {
    machine::prepare_process();
    ExitCode::from(run_with(std::env::args_os().collect()))
}

/// The same in a process that another program began, as Python does. The first word is the program's name.
pub fn run_with(words: Vec<OsString>) -> u8 {
    let arguments = Arguments::parse_from(words);
    if let Some(shell) = arguments.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "grundydb", &mut script);
        return u8::from(io::stdout().write_all(&script).is_err());
    }
    let at_prompt = arguments.command.is_empty() && io::stdin().is_terminal() && io::stdout().is_terminal();
    let console = Console::new(at_prompt);
    let origin = match arguments.command.is_empty() {
        true if at_prompt => Origin::Prompt,
        true => Origin::Stdin,
        false => Origin::Arguments,
    };
    run_commands(arguments, origin, &console).unwrap_or_else(|error| {
        console.error(&error, "", Location::default());
        1
    })
}

fn run_commands(arguments: Arguments, origin: Origin, console: &Arc<Console>) -> Result<u8> {
    let database = Database::open_with(folder(arguments.db)?, console.clone())?.with_budget(arguments.budget);
    let mut session = Session::new(&database);
    session.format = arguments.format;
    match session.game_named(&arguments.game) {
        Ok(game) => session.set_game(game),
        Err(error) => {
            console.error(&error, &arguments.game, Location::default());
            return Ok(BAD_FLAG);
        }
    }
    let input = Stdin { console: console.clone(), database: Some(session.database.share()) };
    let is_dialogue = arguments.end.is_some() || io::stdin().is_terminal() || origin != Origin::Stdin;
    let mut stdin = Script::new(None, "/dev/stdin".into(), Box::new(input), is_dialogue);
    let flags = Flags { origin, verbose: arguments.verbose, keeps_going: arguments.keep_going, end: arguments.end };
    let mut interpreter = Interpreter::new(session, console.clone(), flags);
    match origin {
        Origin::Prompt => prompt::run(&mut interpreter)?,
        Origin::Stdin => drop(interpreter.run_script(stdin, None)),
        Origin::Arguments => {
            let _ =
                interpreter.run_bytes(&joined_words(&arguments.command), Location::default(), &mut |_| stdin.answer());
        }
    }
    Ok(interpreter.finish())
}

/// The words of the command line as one text. A file's name that the shell kept in one word stays in one.
fn joined_words(words: &[OsString]) -> Vec<u8> {
    let mut text = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let follows_keyword =
            place > 0 && words[place - 1].to_str().is_some_and(|before| is_among(before, &BEFORE_PATH));
        let is_file = follows_keyword && word.to_str().is_some_and(is_spaced_file_name);
        let quote = if is_file { &b"\""[..] } else { b"" };
        text.extend([if place > 0 { &b" "[..] } else { b"" }, quote, word.as_encoded_bytes(), quote].concat());
    }
    text
}

/// Whether a word with spaces in it names one file: one that exists, or one that only its last part gives an extension.
fn is_spaced_file_name(word: &str) -> bool {
    let Some((start, last)) = word.rsplit_once(' ') else { return false };
    let has_extension = |part: &str| {
        Path::new(part).extension().is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic))
    };
    let looks_like_one = has_extension(last) && !start.split(' ').any(has_extension) && !word.contains(';');
    !word.contains(['"', '\n']) && (Path::new(word).is_file() || looks_like_one)
}

/// The database's folder: the one that is named, or else the user's own.
pub fn folder(named: Option<PathBuf>) -> Result<PathBuf> {
    // The shell leaves the `~` of `--db=~/x` as it is.
    let expanded =
        |path: PathBuf| path.to_str().map_or_else(|| path.clone(), |text| PathBuf::from(&*shellexpand::tilde(text)));
    let own = || directories::ProjectDirs::from("", "", "grundydb").map(|folders| folders.data_dir().to_owned());
    named.map(expanded).or_else(own).ok_or_else(|| {
        Error::input("there is no home folder to keep the database in")
            .with_help("name a folder with --db or GRUNDYDB_DIR")
    })
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("expected seconds, 0 or more")
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMES).try_map(|name| Format::from_name(&name))
}
