//! The files that a command names.

use std::fs::File;
use std::path::PathBuf;

use super::plan::setting::Setting;
use crate::base::error::{Error, Result};
use crate::base::machine::output::is_same_file;
use crate::base::text::{printable, quoted};
use crate::formats::read::Input;
use crate::store::folder::is_database_file;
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

/// Refuses to write over what the session lives on.
pub fn require_spare(setting: Setting, file: &Name) -> Result<()> {
    let path = path_of(file);
    let what = if file.text == "-" {
        return Ok(());
    } else if is_same_file(&path, setting.context.catalog.folder.root()) {
        "the archive that is in use"
    } else if is_database_file(&path) {
        "part of a database"
    } else if setting.scripts.iter().any(|script| is_same_file(&path, script)) {
        "the script that is running"
    } else {
        return Ok(());
    };
    Err(Error::input(format!("{} is {what}", quoted(file.text))).at(&file.span).with_help("write into another file"))
}
