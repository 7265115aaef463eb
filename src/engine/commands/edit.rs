//! `edit`: changing a definition in the user's own editor.

use std::io::Write;
use std::sync::Arc;

use super::define::Define;
use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::engine::catalog::definitions::StoredDefinitions;
use crate::engine::plan::setting::Setting;
use crate::engine::result::answer::Reply;
use crate::engine::script::{Script, decoded};
use crate::game::defined::{Definition, Directory, game_name, is_reserved};
use crate::syntax::ast::Name;
use crate::syntax::command::Command;
use crate::syntax::{self, line_of};

pub fn bind(setting: Setting, typed: &Name) -> Result<Arc<Definition>> {
    let (stored, name) = (StoredDefinitions::of(setting.context), game_name(typed.text));
    let refusal = || match is_reserved(&name) {
        true => {
            Error::input(format!("{} is built in", quoted(&name))).with_help("`info` prints its rules to copy from")
        }
        false => stored.unknown(&name),
    };
    stored.find(&name)?.ok_or_else(|| refusal().at(&typed.span))
}

/// Defines what the editor leaves in the file. If that has a mistake, the file stays.
pub fn edit(setting: Setting, definition: &Definition) -> Result<Reply> {
    let failure = |cause| Error::io("write a file for the editor", &cause);
    let mut file =
        tempfile::Builder::new().prefix(&format!("{}-", definition.name)).suffix(".txt").tempfile().map_err(failure)?;
    writeln!(file, "{}", definition.text).map_err(failure)?;
    let mut path = file.into_temp_path();
    setting.frontend.edit(&path)?;
    let outcome = std::fs::File::open(&path)
        .map_err(|cause| Error::io("read the edited file", &cause))
        .and_then(|file| define(setting, Script::new(None, path.to_path_buf(), Box::new(file), false)));
    path.disable_cleanup(outcome.is_err());
    outcome
        .map_err(|error| error.with_help(format!("your text is in {0}; mend it there, and `read {0}`", path.display())))
}

fn define(setting: Setting, mut script: Script) -> Result<Reply> {
    let mut defines = Vec::new();
    while let Some(passage) = script.next_passage()? {
        let text = decoded(&passage.bytes).map_err(|(error, _)| error.within(format_args!("line {}", passage.line)))?;
        let located = |error: Error| {
            let line = passage.line + line_of(text, error.span().map_or(0, |span| span.start)) - 1;
            error.within(format_args!("line {line}"))
        };
        for statement in syntax::parse(text).map_err(located)? {
            let Command::Define(typed) = statement.map_err(located)?.command else {
                return Err(located(Error::input("this is no definition")));
            };
            defines.push(Define::bind(setting, &typed).map_err(located)?);
        }
    }
    match <[Define; 1]>::try_from(defines) {
        Ok([only]) => only.run(setting),
        Err(_) => Err(Error::input("the file must hold one definition")),
    }
}
