//! `use`, `format`, `read` and `quit`, which steer the session.

use crate::base::error::Result;
use crate::base::limits;
use crate::engine::answer::Reply;
use crate::engine::files::open::{open, path_of};
use crate::engine::games;
use crate::engine::plan::{Plan, Setting, Work};
use crate::engine::script::Script;
use crate::formats::write::Format;
use crate::syntax::ast::Name;
use crate::syntax::term::Term;

/// Chooses a game, or names the one in use.
pub fn use_game<'a>(setting: Setting, term: Option<&Term>) -> Result<Plan<'a>> {
    let Some(term) = term else { return Ok(Plan::new("answering", Work::Message(format!("{}\n", setting.game)))) };
    let game = games::resolve(setting.context, term)?;
    Ok(Plan::effect("choosing a game", |_| Ok(Reply::Use(game))))
}

/// Chooses a format, or names the one in use.
pub fn format<'a>(setting: Setting, name: Option<&Name>) -> Result<Plan<'a>> {
    let Some(name) = name else { return Ok(Plan::new("answering", Work::Message(format!("{}\n", setting.format)))) };
    let format = Format::named(name)?;
    Ok(Plan::effect("choosing a format", move |_| Ok(Reply::Format(format))))
}

pub fn read<'a>(setting: Setting, file: &Name) -> Result<Plan<'a>> {
    limits::NESTING.check(setting.scripts.len() + 1)?;
    let input = open(setting, file)?;
    let script = Script::new(Some(input.name), path_of(file), input.bytes, false);
    Ok(Plan::effect("reading commands", |_| Ok(Reply::Read(script))).detailed(file.text))
}

pub fn quit<'a>() -> Plan<'a> {
    Plan::effect("leaving", |_| Ok(Reply::Quit))
}
