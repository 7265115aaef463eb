//! `define` and `undefine`.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::text::{quoted, suggestion};
use crate::engine::answer::Reply;
use crate::engine::context::Context;
use crate::engine::games::is_named;
use crate::engine::plan::{Plan, Setting};
use crate::engine::shelved::Shelved;
use crate::game::defined::{Definition, Directory, game_name, is_reserved};
use crate::game::{Game, shipped};
use crate::syntax::parse_term;
use crate::syntax::tree::{self as typed, Name};

pub fn define<'a>(setting: Setting<'a>, typed: &typed::Definition) -> Result<Plan<'a>> {
    let shelved = Shelved::of(setting.context);
    let definition = Arc::new(shelved.check(typed)?);
    let name = definition.name.clone();
    let in_use = is_named(setting.game, &name)
        .then(|| redefined(setting.game, &Proposed { definition: &definition, shelved: &shelved }))
        .transpose()
        .map_err(|error| error.at(&typed.name.span))?;
    let detail = format!("the definition of {}", definition.usage());
    let plan = Plan::effect("defining", move |context| {
        let hides = shipped::find(&name).is_some() && !shelved.has(&name)?;
        note_former(context, &name, shelved.keep(&definition)?);
        if in_use.is_none() && setting.frontend.is_prompt() {
            context.control().note(format!(
                "{} is still in use; `use {}` chooses the new game",
                setting.game,
                definition.usage()
            ));
        }
        if hides {
            context.control().note(format!("this hides the shipped game `{name}`; `undefine {name}` brings it back"));
        }
        Ok(in_use.map_or(Reply::DONE, Reply::Use))
    });
    Ok(plan.detailed(detail))
}

pub fn undefine<'a>(setting: Setting<'a>, typed: &Name) -> Result<Plan<'a>> {
    let (shelved, name) = (Shelved::of(setting.context), game_name(typed.text));
    let refusal = |reason: &str| Error::input(format!("{} {reason}", quoted(&name))).at(&typed.span);
    if !shelved.has(&name)? {
        if is_reserved(&name) || shipped::find(&name).is_some() {
            return Err(refusal("is not a definition of yours").with_help("`drop` deletes a game's table"));
        }
        return Err(refusal("is not defined").with_help(suggestion(
            &name,
            shelved.own_names()?,
            "`games` lists the games",
        )));
    }
    if is_named(setting.game, &name) {
        return Err(refusal("is in use").with_help("choose another game first, as with `use welter`"));
    }
    let detail = format!("the definition of {name}");
    let run = move |context: &Context| {
        note_former(context, &name, shelved.forget(&name)?);
        Ok(Reply::DONE)
    };
    Ok(Plan::effect("forgetting", run).detailed(detail))
}

fn note_former(context: &Context, name: &str, hash: Option<String>) {
    if let Some(hash) = hash {
        context.control().note(format!("the earlier definition of `{name}` stays as {hash}"));
    }
}

/// The game in use under the new rules. If they do not fit its name, neither the old nor another game may stand in.
fn redefined(game: &Game, proposed: &Proposed) -> Result<Game> {
    proposed.resolve(&parse_term(&game.to_string())?).map_err(|error| {
        error
            .within(format_args!("`{game}` is in use, and would no longer be a game"))
            .with_help("choose another game first, as with `use welter`")
    })
}

/// The stored definitions, as they will be with one more.
struct Proposed<'a> {
    definition: &'a Arc<Definition>,
    shelved: &'a Shelved,
}

impl Directory for Proposed<'_> {
    fn own(&self, name: &str) -> Result<Option<Arc<Definition>>> {
        if name == self.definition.name { Ok(Some(self.definition.clone())) } else { self.shelved.own(name) }
    }

    fn own_names(&self) -> Result<Vec<String>> {
        self.shelved.own_names()
    }
}
