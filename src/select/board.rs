//! What a filter needs to know of a game.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::nimber::Statistic;
use crate::base::text::{joined, quoted, suggestion};
use crate::space::Space;
use crate::space::field::Field;
use crate::space::symmetry::Symmetry;
use crate::syntax::ast::Name;
use crate::syntax::keywords::FILTER_WORDS;

/// A game's positions, without its moves.
pub trait Board {
    /// The positions.
    fn space(&self) -> &Arc<dyn Space>;

    /// The rearrangements that keep the game the same.
    fn symmetry(&self) -> Result<Symmetry>;

    /// What `value` stands for.
    fn statistic(&self) -> Statistic;

    /// Whether each level has a starting position.
    fn has_starts(&self) -> bool;
}

/// The name of each field that a filter may name, the declared ones last.
pub fn field_names(space: &dyn Space) -> Vec<(String, Field)> {
    let own = space.fields().into_iter().map(|field| (field.to_string(), field));
    own.chain(space.declared_fields()).collect()
}

/// The field with this name, and the name of its column.
pub fn resolve_field(space: &dyn Space, name: &Name) -> Result<(String, Field)> {
    let (fields, wanted) = (field_names(space), name.text.to_lowercase());
    let by_name = fields.iter().find(|(known, _)| *known == wanted).cloned();
    let as_n = || space.field_n().filter(|_| wanted == "n").map(|field| (field.to_string(), field));
    by_name.or_else(as_n).ok_or_else(|| {
        let names = || fields.iter().map(|(name, _)| name.as_str());
        // Any short name is one letter away from `x1`.
        let known = names().chain(FILTER_WORDS).filter(|known| known.len() > 3 || wanted.len() > 2);
        let help = suggestion(name.text, known, &format!("its fields are {}", joined(names(), ", ")));
        Error::input(format!("this game has no field {}", quoted(name.text))).at(&name.span).with_help(help)
    })
}

/// How many piles have fields of their own, `x1` and on.
pub fn pile_count(space: &dyn Space) -> usize {
    space.fields().iter().filter(|field| matches!(field, Field::Pile(_))).count()
}
