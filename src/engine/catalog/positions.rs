//! The single positions that are stored for a game, in its own terms.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::tables::{Catalog, GameTable};
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::knowledge::Knowledge;
use crate::base::nimber::Nimber;
use crate::base::threads::parallel_map;
use crate::game::Game;
use crate::space::key;
use crate::store::documents::collection::{Collection, Topic};
use crate::store::positions::Entry;

/// The work of reading an entry along with all the others, and of looking one up by itself.
const TO_READ: u64 = 3_000;
const TO_LOOK_UP: u64 = 40_000;
/// A position is padded for the rules only as far as this.
const MOST_PADDED: usize = 1 << 16;

/// Is given the coordinates of a position, and what is known of it.
pub type Visit<'a> = dyn FnMut(Vec<u64>, Knowledge) -> Result<()> + 'a;

/// A game's keyed store, as one search uses it.
///
/// Positions are looked up one by one until that and the search have cost as much as reading them all, which is then done.
#[derive(Clone)]
pub struct StoredPositions {
    table: Arc<GameTable>,
    control: Control,
    /// The entries on the disk that have not been read.
    unread: u64,
    lookups: u64,
}

impl StoredPositions {
    /// Where the store cannot be used, it counts as empty: a search needs none.
    pub fn open(catalog: &Catalog, game: &Game, control: &Control) -> Result<Self> {
        let table = catalog.stored_table(&game.for_positions());
        let mut stored = Self { table, control: control.clone(), unread: 0, lookups: 0 };
        match stored.migrate(catalog).and_then(|()| stored.table.positions.count()) {
            Err(error) if error.kind() == ErrorKind::Io => {}
            count => stored.unread = count?,
        }
        Ok(stored)
    }

    /// Moves the one document in which format 2 kept a game's positions to the keyed store.
    fn migrate(&self, catalog: &Catalog) -> Result<()> {
        let (documents, name) =
            (Collection::new(&catalog.folder, Topic::Values, &self.control), self.table.game.table_name());
        let Some(values) = documents.get::<BTreeMap<Vec<u64>, Nimber>>(name)? else { return Ok(()) };
        let entries = || {
            values.iter().map(|(position, &value)| (key::encode(position.iter().copied()), Knowledge::solved(value)))
        };
        let store = &self.table.positions;
        match store.add(entries()).and_then(|()| store.flush()).and_then(|()| documents.remove(name)) {
            // In a read-only folder they answer from memory.
            Err(error) if error.kind() == ErrorKind::Io => store.add(entries()),
            moved => moved.map(drop),
        }
    }

    /// How many positions are on the disk now.
    pub fn count(&self) -> Result<u64> {
        self.table.positions.count()
    }

    /// Whether it is time for [`StoredPositions::read_all`], after so much work on the search.
    pub fn is_due(&self, work: u64) -> bool {
        self.unread > 0 && work.saturating_add(TO_LOOK_UP.saturating_mul(self.lookups)) >= TO_READ * self.unread
    }

    /// What is stored of a position, given by its canonical coordinates, and has not been read.
    pub fn look_up(&mut self, position: &[u64]) -> Result<Knowledge> {
        let store = &self.table.positions;
        if self.unread == 0 && !store.has_waiting() {
            return Ok(Knowledge::NONE);
        }
        let key = self.table.game.space.key(position);
        let written = if self.unread == 0 { Some(Knowledge::NONE) } else { store.get(&key)? };
        self.lookups = if written.is_some() { self.lookups.saturating_add(1) } else { u64::MAX };
        Ok(store.waiting(&key).merged(written.unwrap_or_default()))
    }

    /// Visits every stored position.
    pub fn read_all(&mut self, visit: &mut Visit) -> Result<()> {
        let game = &self.table.game;
        self.table
            .positions
            .each(&mut |(key, known)| coordinates_at(game, &key).map_or(Ok(()), |position| visit(position, known)))?;
        self.unread = 0;
        Ok(())
    }

    /// Adds positions by their canonical coordinates. Unless they are `costly`, they may wait in memory.
    pub fn add(&self, found: Vec<(Vec<u64>, Knowledge)>, is_costly: bool) -> Result<()> {
        if found.is_empty() {
            return Ok(());
        }
        let (space, store) = (&self.table.game.space, &self.table.positions);
        let entry = |(position, known): (Vec<u64>, Knowledge)| (space.key(&position), known);
        let entries: Vec<Entry> =
            if is_costly { parallel_map(found, entry) } else { found.into_iter().map(entry).collect() };
        let ready = if store.has_waiting() { Ok(()) } else { self.table.keep_recipe() };
        match ready.and_then(|()| store.add(entries)) {
            Err(error) if error.kind() == ErrorKind::Io && !is_costly => Ok(()),
            Ok(()) if is_costly => self.flush(),
            added => self.or_warn(added),
        }
    }

    /// Makes all that was added durable.
    pub fn flush(&self) -> Result<()> {
        self.or_warn(self.table.positions.flush())
    }

    /// The search may have taken hours, so its answer is given even if it cannot be kept.
    fn or_warn(&self, stored: Result<()>) -> Result<()> {
        match stored {
            Err(error) if error.kind() == ErrorKind::Io => self.control.warn(format!("{error}; the value is not kept")),
            stored => stored?,
        }
        Ok(())
    }

    /// Every stored position once, by level and then by its coordinates.
    pub fn list(&mut self) -> Result<Vec<(Vec<u64>, Knowledge)>> {
        let (space, mut all) = (self.table.game.space.clone(), BTreeMap::<_, Knowledge>::new());
        self.read_all(&mut |position, known| {
            all.entry((space.level(&position), position)).and_modify(|old| *old = old.merged(known)).or_insert(known);
            Ok(())
        })?;
        Ok(all.into_iter().map(|((_, position), known)| (position, known)).collect())
    }

    /// Removes a game's positions, and says whether it had any.
    pub fn forget(catalog: &Catalog, game: &Game, control: &Control) -> Result<bool> {
        let had_document = Collection::new(&catalog.folder, Topic::Values, control).remove(game.table_name())?;
        Ok(catalog.stored_table(&game.for_positions()).positions.delete()? || had_document)
    }
}

/// The coordinates that the rules take for the position with a key, if it is one of the game's.
pub fn coordinates_at(game: &Game, key: &[u8]) -> Option<Vec<u64>> {
    let mut position = game.space.at_key(key)?;
    if game.space.dimension(game.space.level(&position)) <= MOST_PADDED {
        game.space.pad(&mut position);
    }
    Some(position)
}
