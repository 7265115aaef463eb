//! The language and its errors, as scripts in tests/golden. `UPDATE_GOLDENFILES=1` rewrites their outputs.

use std::error::Error;

use goldenscript::{Command, Runner};

use crate::common::{Ran, Scratch, files_below, project_file};

/// Runs each line in a new process, in the game and format last chosen.
struct Program {
    scratch: Scratch,
    settings: String,
}

impl Runner for Program {
    fn run(&mut self, Command { name: line, .. }: &Command) -> Result<String, Box<dyn Error>> {
        let mut program = self.scratch.shell("grundydb \"$0\" 2>&1");
        let ran = Ran::from(program.arg(format!("{}{line}", self.settings)).output()?);
        if ran.status == 0 && ran.out.is_empty() && (line.starts_with("use ") || line.starts_with("format ")) {
            self.settings += &format!("{line}\n");
        }
        Ok(if ran.status == 0 { ran.out } else { format!("{}[exit {}]", ran.out, ran.status) })
    }
}

#[test]
fn scripts() {
    let scripts = files_below(&project_file("tests/golden"));
    assert!(!scripts.is_empty());
    for script in scripts {
        goldenscript::run(&mut Program { scratch: Scratch::new(), settings: String::new() }, script).unwrap();
    }
}
