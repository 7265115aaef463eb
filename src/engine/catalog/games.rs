//! Finding a game by its name, in this database.

use std::collections::BTreeMap;

use super::definitions::StoredDefinitions;
use crate::base::error::Result;
use crate::engine::context::Context;
use crate::expr::argument::Argument;
use crate::game::defined::{Directory, plain_table};
use crate::game::shipped::Shipped;
use crate::game::{Game, shipped};
use crate::syntax::parse_term;
use crate::syntax::term::{Term, TermKind};

/// The game that a term names.
pub fn resolve(context: &Context, term: &Term) -> Result<Game> {
    StoredDefinitions::of(context).resolve(term)
}

/// The game that a text names.
pub fn named(context: &Context, name: &str) -> Result<Game> {
    resolve(context, &parse_term(name)?)
}

/// The names of the user's games, and then of the wanted shipped ones that they do not hide.
pub fn defined_names(context: &Context, is_wanted: fn(&Shipped) -> bool) -> Result<Vec<String>> {
    let mut names = StoredDefinitions::of(context).own_names()?;
    let shipped: Vec<String> =
        shipped::all().filter(is_wanted).map(|game| game.name.into()).filter(|name| !names.contains(name)).collect();
    names.extend(shipped);
    Ok(names)
}

/// Whether the game was chosen by this name, perhaps inside another such as `misere(…)`.
pub fn is_named(game: &Game, name: &str) -> bool {
    fn mentions(term: &Term, name: &str) -> bool {
        matches!(&term.kind, TermKind::Call(own, inner) if own == name || inner.iter().any(|term| mentions(term, name)))
    }
    // A built-in game may have a word among its parameters, as `subtraction(squares)` does.
    game.rules.recipe().is_some() && parse_term(&game.to_string()).is_ok_and(|term| mentions(&term, name))
}

/// What to call tables. That of a defined game goes by a name that now leads to it, or else by its own.
pub struct Labels<'a> {
    context: &'a Context,
    stored: StoredDefinitions,
    /// For each list of arguments so far, the tables that the present definitions give with it.
    names: BTreeMap<Vec<Argument>, BTreeMap<String, String>>,
}

impl<'a> Labels<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, stored: StoredDefinitions::of(context), names: BTreeMap::new() }
    }

    /// A name that leads to the table of a plain defined game, or else what it was called when it was made.
    fn name_of(&mut self, table: &str) -> std::result::Result<String, Option<String>> {
        let recipe = self.stored.recipe(table).ok().flatten().ok_or(None)?;
        let former = recipe.texts.open().map_err(|_| None)?.call(&recipe.arguments);
        if named(self.context, &former).is_ok_and(|game| game.table_name() == table) {
            return Ok(former);
        }
        let mut name_with = |arguments: &[Argument]| {
            let names = self.names.entry(arguments.into()).or_insert_with(|| self.stored.tables_with(arguments));
            names.get(table).cloned()
        };
        name_with(&recipe.arguments).or_else(|| name_with(&[])).ok_or(Some(former))
    }

    pub fn of(&mut self, table: &str) -> String {
        let renamed = plain_table(table).and_then(|plain| Some(table.replace(plain, &self.name_of(plain).ok()?)));
        renamed.unwrap_or_else(|| table.into())
    }

    /// The same, with a note if no name leads to it.
    pub fn noted(&mut self, table: &str) -> String {
        if let Some(plain) = plain_table(table)
            && let Err(Some(former)) = self.name_of(plain)
        {
            let former = table.replace(plain, &former);
            self.context.control().note(format!("no name leads to what was `{former}`; `drop {table}` deletes it"));
        }
        self.of(table)
    }
}

/// How the name of each game starts, for completion. A bracket follows where the game cannot do without parameters.
#[cfg(feature = "shell")]
pub fn openings(context: &Context) -> Vec<String> {
    let opening = |usage: String| match usage.split_once('(') {
        Some((name, parameters)) if !parameters.starts_with('[') => format!("{name}("),
        Some((name, _)) => name.into(),
        None => usage,
    };
    let stored = StoredDefinitions::of(context);
    let own_names = stored.own_names().unwrap_or_default();
    let own = own_names.iter().filter_map(|name| Some(stored.own(name).ok()??.usage()));
    let shipped = shipped::all().filter(|game| own_names.iter().all(|own| own != game.name)).map(|game| game.usage());
    crate::game::registry::GAMES.iter().map(|entry| entry.usage.into()).chain(shipped).chain(own).map(opening).collect()
}
