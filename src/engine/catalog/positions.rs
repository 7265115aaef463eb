//! The values of single positions beyond a game's table, which `compute POSITION` stores.

use std::collections::BTreeMap;

use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::engine::context::Context;
use crate::game::Game;
use crate::store::documents::collection::Topic;

/// Values by the canonical coordinates of their positions, less any zeros at the end. Each table has one such document.
#[derive(Default)]
pub struct StoredPositions(BTreeMap<Vec<u64>, Nimber>);

fn trimmed(position: &[u64]) -> &[u64] {
    &position[..position.iter().rposition(|&coordinate| coordinate != 0).map_or(0, |last| last + 1)]
}

impl StoredPositions {
    pub fn read(context: &Context, game: &Game) -> Result<Self> {
        Ok(Self(context.collection(Topic::Values).get(game.table_name())?.unwrap_or_default()))
    }

    #[inline]
    pub fn get(&self, position: &[u64]) -> Option<Nimber> {
        self.0.get(trimmed(position)).copied()
    }

    pub fn insert(&mut self, position: &[u64], value: Nimber) {
        self.0.insert(trimmed(position).to_vec(), value);
    }

    /// Each position, with all its coordinates, and its value.
    pub fn entries(&self, game: &Game) -> impl Iterator<Item = (Vec<u64>, Nimber)> {
        self.0.iter().map(|(position, &value)| {
            let mut position = position.clone();
            game.space.pad(&mut position);
            (position, value)
        })
    }

    /// Removes a game's values, and says whether it had any.
    pub fn forget(context: &Context, game: &Game) -> Result<bool> {
        context.collection(Topic::Values).remove(game.table_name())
    }

    /// Adds these values to those that are stored.
    pub fn store(self, context: &Context, game: &Game) -> Result<()> {
        context.catalog.stored_table(game).keep_recipe()?;
        context.collection(Topic::Values).update(game.table_name(), |stored: Option<BTreeMap<Vec<u64>, Nimber>>| {
            let mut stored = stored.unwrap_or_default();
            stored.extend(self.0);
            Ok(Some(stored))
        })
    }
}
