//! What a command may ask of whoever gave it.

use std::io::{self, Read};
use std::path::Path;

use crate::base::error::{Error, Result};

/// The user's side of a session. The engine itself never prints.
pub trait Frontend {
    /// The stream that the file name `-` stands for.
    fn stdin(&self) -> Result<Box<dyn Read + Send>>;

    /// Asks a question that takes yes or no. Where nobody can be asked, the answer is yes.
    fn confirm(&self, question: &str) -> bool;

    /// Shows a prompt and reads the user's line. `None` if the input has ended, or nobody can be asked.
    fn ask(&self, _prompt: &str) -> Option<String> {
        None
    }

    /// Lets the user change a file, and waits until that is done.
    fn edit(&self, _file: &Path) -> Result<()> {
        Err(Error::input("only the program can open an editor")
            .with_help("`info` gives the text, and `define` takes it back"))
    }

    /// Whether a person is typing the commands.
    fn is_prompt(&self) -> bool {
        false
    }

    /// Shows text between two such lines.
    fn say(&self, _text: &str) {}

    /// Writes out what is buffered for stdout, as a file that is about to be written may be stdout too.
    fn flush(&self) {}
}

/// A program that calls the library.
pub struct Unattended;

impl Frontend for Unattended {
    fn stdin(&self) -> Result<Box<dyn Read + Send>> {
        Ok(Box::new(io::stdin()))
    }

    fn confirm(&self, _: &str) -> bool {
        true
    }
}
