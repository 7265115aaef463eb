//! Games that are written in the rule language.
//!
//! A [`Definition`] is a checked text. With values for its parameters it is a game, whose table is named after a hash of its
//! rules. A [`Directory`] says which definition a name has.

pub mod built_in;
mod definition;
mod directory;
mod rules;
pub mod shape;

use std::sync::Arc;

pub use definition::{Definition, TABLE_PREFIX, game_name, is_reserved, plain_table, table_name};

pub use directory::Directory;
pub use rules::as_rules_see;

use super::rules::Rules;
use crate::expr::ruleset::Ruleset;

/// The rules of a defined or a built-in game, if the language can state them.
pub fn ruleset_of(rules: &dyn Rules) -> Option<Arc<Ruleset>> {
    rules.ruleset().or_else(|| definition::built_in_ruleset(&rules.name()).ok().map(Arc::new))
}

/// A `define` command for a defined or a built-in game, if the language can state it.
pub fn text_of(rules: &dyn Rules) -> Option<String> {
    match rules.recipe() {
        Some(recipe) => recipe.bundle.texts.last().map(|(text, _)| text.clone()),
        None => built_in::definition(&rules.name()),
    }
}
