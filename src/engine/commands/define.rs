//! `define` and `undefine`.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::text::{quoted, suggestion};
use crate::engine::catalog::definitions::StoredDefinitions;
use crate::engine::catalog::games::is_named;
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::answer::Reply;
use crate::game::defined::{Definition, Directory, game_name, is_reserved};
use crate::game::{Game, shipped};
use crate::syntax::parse_term;
use crate::syntax::tree::{self as typed, Name};

/// A checked definition.
pub struct Define {
    pub definition: Arc<Definition>,
    /// The game in use under the new rules, if they are its own.
    in_use: Option<Game>,
}

impl Define {
    pub fn bind(setting: Setting, typed: &typed::Definition) -> Result<Self> {
        let stored = StoredDefinitions::of(setting.context);
        let definition = Arc::new(stored.check(typed)?);
        let in_use = is_named(setting.game, &definition.name)
            .then(|| redefined(setting.game, &Proposed { definition: &definition, stored: &stored }))
            .transpose()
            .map_err(|error| error.at(&typed.name.span))?;
        Ok(Self { definition, in_use })
    }

    pub fn run(self, setting: Setting) -> Result<Reply> {
        let (Self { definition, in_use }, context) = (self, setting.context);
        let (name, stored) = (&definition.name, StoredDefinitions::of(context));
        let hides = shipped::find(name).is_some() && !stored.has(name)?;
        note_former(context, name, stored.keep(&definition)?);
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
    }
}

/// The name that `undefine` is to free.
pub fn bind_undefine(setting: Setting, typed: &Name) -> Result<String> {
    let (stored, name) = (StoredDefinitions::of(setting.context), game_name(typed.text));
    let refusal = |reason: &str| Error::input(format!("{} {reason}", quoted(&name))).at(&typed.span);
    if !stored.has(&name)? {
        if is_reserved(&name) || shipped::find(&name).is_some() {
            return Err(refusal("is not a definition of yours").with_help("`drop` deletes a game's table"));
        }
        return Err(refusal("is not defined").with_help(suggestion(
            &name,
            stored.own_names()?,
            "`games` lists the games",
        )));
    }
    if is_named(setting.game, &name) {
        return Err(refusal("is in use").with_help("choose another game first, as with `use welter`"));
    }
    Ok(name)
}

pub fn undefine(context: &Context, name: &str) -> Result<()> {
    note_former(context, name, StoredDefinitions::of(context).forget(name)?);
    Ok(())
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
    stored: &'a StoredDefinitions,
}

impl Directory for Proposed<'_> {
    fn own(&self, name: &str) -> Result<Option<Arc<Definition>>> {
        if name == self.definition.name { Ok(Some(self.definition.clone())) } else { self.stored.own(name) }
    }

    fn own_names(&self) -> Result<Vec<String>> {
        self.stored.own_names()
    }
}
