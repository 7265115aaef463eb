//! Opening the file that a command names.

use std::fs::File;
use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::base::text::{printable, quoted};
use crate::engine::plan::Setting;
use crate::formats::read::Input;
use crate::syntax::ast::Name;

/// The path that a name stands for.
pub fn path_of(file: &Name) -> PathBuf {
    PathBuf::from(&*shellexpand::tilde(if file.text == "-" { "/dev/stdin" } else { file.text }))
}

/// Opens a file, or stdin for `-`. Nothing is read yet.
pub fn open(setting: Setting, file: &Name) -> Result<Input> {
    if file.text == "-" {
        return Ok(Input {
            name: "stdin".into(),
            bytes: setting.frontend.stdin().map_err(|error| error.at(&file.span))?,
        });
    }
    match File::open(path_of(file)) {
        Ok(opened) => Ok(Input { name: printable(file.text), bytes: Box::new(opened) }),
        Err(cause) => Err(Error::io(format_args!("read {}", quoted(file.text)), &cause).at(&file.span)),
    }
}
