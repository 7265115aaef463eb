//! Which game a name means: a built-in one, the user's own, or else a shipped one.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use super::definition::{Definition, TABLE_PREFIX, game_name, is_reserved, table_name};
use super::rules::Defined;

use crate::base::error::{Error, Result};
use crate::expr::argument::Argument;
use crate::game::recipe::Recipe;
use crate::game::{Game, registry, shipped};
use crate::syntax::parse_term;
use crate::syntax::term::Term;
use crate::syntax::tree::{self as typed, Name};

/// The user's definitions, wherever they are kept, over the shipped ones.
pub trait Directory {
    /// The user's definition of a name in lower case.
    fn own(&self, name: &str) -> Result<Option<Arc<Definition>>>;

    /// The names that the user has defined, in order.
    fn own_names(&self) -> Result<Vec<String>>;

    /// The definition that a name in lower case has. A built-in game has none.
    fn find(&self, name: &str) -> Result<Option<Arc<Definition>>> {
        if is_reserved(name) && !name.starts_with(TABLE_PREFIX) {
            return Ok(None);
        }
        match self.own(name)? {
            None => shipped::find(name).map(|game| Definition::from_text(game.text, &[]).map(Arc::new)).transpose(),
            own => Ok(own),
        }
    }

    /// What the table with this name was computed from, if that is on record.
    fn recipe(&self, _table: &str) -> Result<Option<Recipe>> {
        Ok(None)
    }

    /// The game that `term` names. The name of a defined game's table serves too.
    fn resolve(&self, term: &Term) -> Result<Game> {
        registry::resolve_with(term, &|name, parameters| {
            let defined = match self.find(name)? {
                Some(definition) => Defined::new(&definition, definition.arguments(parameters)?)?,
                None => match self.recipe(name)?.filter(|_| parameters.is_empty()) {
                    Some(recipe) => Defined::of_table(name, recipe)?,
                    None => return Err(self.unknown(name)),
                },
            };
            Ok(Arc::new(defined))
        })
    }

    /// The table that each name gives with these arguments, with that call. The user's names come before the shipped ones.
    fn tables_with(&self, arguments: &[Argument]) -> BTreeMap<String, String> {
        let names =
            self.own_names().unwrap_or_default().into_iter().chain(shipped::all().map(|game| game.name.to_owned()));
        let definitions: Vec<_> = names.filter_map(|name| self.find(&name).ok().flatten()).collect();
        let table = |definition: &Arc<Definition>| {
            Some((table_name(&definition.ruleset(arguments).ok()?), definition.call(arguments)))
        };
        definitions.iter().rev().filter_map(table).collect()
    }

    /// The error for a name that no game has.
    fn unknown(&self, name: &str) -> Error {
        let own_names = self.own_names().unwrap_or_default();
        let shipped_names: Vec<&str> = shipped::all().map(|game| game.name).collect();
        registry::unknown(name, own_names.iter().map(String::as_str).chain(shipped_names))
    }

    /// Checks a new definition, whose `moves of` take the meanings that their names have now.
    fn check(&self, typed: &typed::Definition) -> Result<Definition> {
        Definition::new(typed, &|typed_name: &Name| {
            let name = game_name(typed_name.text);
            match self.find(&name)?.filter(|_| !is_reserved(&name)) {
                None if name == game_name(typed.name.text) => {
                    Err(Error::input("a game cannot borrow its own moves").at(&typed_name.span))
                }
                None if !is_reserved(&name) => Err(self.unknown(&name).at(&typed_name.span)),
                found => Ok(found),
            }
        })
    }
}

/// The directory of a user who has defined nothing.
pub struct Shipped;

impl Directory for Shipped {
    fn own(&self, _: &str) -> Result<Option<Arc<Definition>>> {
        Ok(None)
    }

    fn own_names(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// A built-in or a shipped game.
impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Shipped.resolve(&parse_term(name)?)
    }
}
