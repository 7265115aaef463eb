//! The tables that a database has open, and how far each reaches.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use lru::LruCache;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::machine::roughly_free_memory;
use crate::base::threads::locked;
use crate::game::Game;
use crate::game::defined::plain_table;
use crate::game::recipe::Recipe;
use crate::game::theory::Theory;
use crate::space::rank::Ranker;
use crate::store::append::Appender;
use crate::store::documents::collection::{Collection, Topic};
use crate::store::folder::{Folder, State};
use crate::store::manifest::Manifest;
use crate::store::positions::PositionStore;
use crate::store::table::Table;
use crate::store::transfer;

/// Only the tables that were opened last keep their threads and files. The others keep their caches.
const KEPT_BUSY: usize = 8;
/// The least that a table is taken to weigh, which bounds how many are kept.
const HANDLE_BYTES: usize = 32 << 10;

pub struct Catalog {
    pub folder: Folder,
    pub control: Control,
    /// The open tables by their names.
    open: Mutex<LruCache<String, Open>>,
    /// Whether what queries add to a table stays in memory, until [`Self::store_added`].
    pub is_passing: bool,
    /// In a passing catalog, the tables whose games were found to have no proof. That spares looking again.
    pub unproved: Mutex<Vec<String>>,
    warned: AtomicBool,
    pauses: AtomicU64,
}

struct Open {
    stored: Arc<GameTable>,
    /// The same with the values that queries have added, where they are not stored.
    in_memory: Option<Arc<GameTable>>,
}

impl Open {
    fn tables(&self) -> impl Iterator<Item = &Arc<GameTable>> {
        [&self.stored].into_iter().chain(&self.in_memory)
    }
}

/// Forgets the tables that were used longest ago, until the caches of the rest fit in so many bytes.
fn make_room(open: &mut LruCache<String, Open>, bytes: usize) {
    let idle = open.iter().filter(|(_, entry)| entry.tables().all(|table| Arc::strong_count(table) == 1));
    let (mut weight, mut forgotten) = (0, Vec::new());
    for (place, (key, entry)) in idle.enumerate() {
        weight += HANDLE_BYTES + entry.tables().map(|table| table.table.cached_bytes()).sum::<usize>();
        if weight > bytes {
            forgotten.push(key.clone());
        } else if place >= KEPT_BUSY {
            entry.tables().for_each(|table| table.release());
        }
    }
    forgotten.iter().for_each(|key| drop(open.pop(key)));
}

/// The most that a table's cache may hold.
fn cache_bytes(game: &Game) -> usize {
    // With one coordinate, rows are read in rank order, but a listing of piles may cut across many blocks.
    // The zeros of two piles are read in rank order too.
    if game.space.dimension(9) <= 1 + usize::from(game.statistic.is_outcome()) { 48 << 20 } else { roomy_cache() }
}

fn roomy_cache() -> usize {
    (roughly_free_memory() / 16).min(1 << 30) as usize
}

/// A table together with the game that gives its ranks meaning.
pub struct GameTable {
    pub game: Game,
    pub table: Table,
    /// The single positions that are stored beside it.
    pub positions: PositionStore,
    /// Where the text of a defined game goes, unless the table is in memory.
    recipes: Option<Collection>,
    extent: Mutex<Option<Arc<Extent>>>,
}

/// A table's manifest, in terms of its game.
pub struct Extent {
    pub manifest: Arc<Manifest>,
    /// Ranks the levels that are wholly stored, if any is.
    pub ranker: Option<Arc<Ranker>>,
    /// Some seconds of work, and the lowest level found to take more from here, so that it is estimated once.
    pub too_far: Mutex<(f64, u64)>,
    /// The proved period as a theory, once it has been read.
    pub periodic: OnceLock<Arc<dyn Theory>>,
}

impl Extent {
    /// The highest level that is wholly stored.
    pub fn level(&self) -> Option<u64> {
        self.ranker.as_ref().map(|ranker| ranker.level())
    }

    pub fn covers(&self, level: u64) -> bool {
        self.level() >= Some(level)
    }
}

impl Catalog {
    pub fn open(folder: Folder, control: Control) -> Result<Self> {
        if folder.state()? == State::Unmarked {
            control.note(format!(
                "the marker file in {} is lost or damaged; run `repair` to restore it",
                folder.root().display()
            ));
        }
        Ok(Self::over(folder, control, false))
    }

    fn over(folder: Folder, control: Control, is_passing: bool) -> Self {
        let (open, warned, pauses) = (Mutex::new(LruCache::unbounded()), AtomicBool::new(false), AtomicU64::new(0));
        Self { folder, control, open, is_passing, unproved: Mutex::default(), warned, pauses }
    }

    /// The same database for one of a great many games, whose tables are seldom worth keeping.
    pub fn passing(&self, control: &Control) -> Self {
        Self::over(self.folder.clone(), control.clone(), true)
    }

    /// Stores what queries have added in memory, wherever that can be done.
    pub fn store_added(&self) -> Result<()> {
        let both = |(_, entry): (_, &Open)| Some((entry.stored.clone(), entry.in_memory.clone()?));
        let tables: Vec<_> = locked(&self.open).iter().filter_map(both).collect();
        for (stored, in_memory) in tables.iter().filter(|(stored, _)| !stored.table.is_read_only()) {
            stored.keep_recipe()?;
            transfer::merge(&stored.table, &in_memory.table)?;
        }
        Ok(())
    }

    /// The stored table, for `compute` to extend. Queries then read that, and no longer what they had added in memory.
    pub fn table_to_store(&self, game: &Game) -> Arc<GameTable> {
        self.with_entry(game, |entry| {
            entry.in_memory.take_if(|_| self.is_passing);
            entry.stored.clone()
        })
    }

    fn with_entry<T>(&self, game: &Game, read: impl FnOnce(&mut Open) -> T) -> T {
        let mut open = locked(&self.open);
        if let Some(entry) = open.get_mut(game.table_name()) {
            return read(entry);
        }
        if !open.is_empty() {
            make_room(&mut open, 2 * roomy_cache());
        }
        let table = Table::new(&self.folder, game.table_name(), cache_bytes(game), &self.control);
        let recipes = Some(Collection::new(&self.folder, Topic::Rules, &self.control));
        let stored = Arc::new(self.game_table(game, table, recipes));
        read(open.get_or_insert_mut(game.table_name().into(), || Open { stored, in_memory: None }))
    }

    fn game_table(&self, game: &Game, table: Table, recipes: Option<Collection>) -> GameTable {
        let positions = PositionStore::new(&self.folder, game.table_name(), &self.control);
        GameTable { game: game.clone(), table, positions, recipes, extent: Mutex::default() }
    }

    /// A game's table as it is stored.
    pub fn stored_table(&self, game: &Game) -> Arc<GameTable> {
        self.with_entry(game, |entry| entry.stored.clone())
    }

    /// The table that queries read, which may go on in memory.
    pub fn table(&self, game: &Game) -> Arc<GameTable> {
        self.with_entry(game, |entry| entry.in_memory.as_ref().unwrap_or(&entry.stored).clone())
    }

    /// The same, for a query that is about to extend it. If that is not to be stored, it goes on in memory from here.
    pub fn growing_table(&self, game: &Game) -> Result<Arc<GameTable>> {
        let (stored, in_memory) = self.with_entry(game, |entry| (entry.stored.clone(), entry.in_memory.clone()));
        match in_memory {
            Some(table) => return Ok(table),
            None if !self.is_passing && !stored.table.is_read_only() => return Ok(stored),
            None => {}
        }
        // Only a read-only database calls for a note.
        let control = if self.is_passing { self.control.without_progress() } else { self.control.clone() };
        let table = Table::in_memory(&self.folder, game.table_name(), cache_bytes(game), &control)?;
        let table = Arc::new(self.game_table(game, table, None));
        Ok(self.with_entry(game, |entry| entry.in_memory.get_or_insert(table).clone()))
    }

    /// How often the tables have been let go. What was read before the last time may be out of date.
    pub fn pauses(&self) -> u64 {
        self.pauses.load(Ordering::Relaxed)
    }

    pub fn release(&self) {
        self.pauses.fetch_add(1, Ordering::Relaxed);
        locked(&self.open).iter().flat_map(|(_, entry)| entry.tables()).for_each(|table| table.release());
    }

    /// Writes the positions that wait in memory, for a command that looks at the whole database.
    pub fn flush_positions(&self) -> Result<()> {
        let tables: Vec<_> = locked(&self.open).iter().map(|(_, entry)| entry.stored.clone()).collect();
        tables.iter().filter(|stored| !stored.table.is_read_only()).try_for_each(|stored| stored.positions.flush())
    }

    /// Says, once, that the store cannot be used and a formula stands in.
    pub fn warn_of(&self, error: &Error) {
        if !self.warned.swap(true, Ordering::Relaxed) {
            self.control.note(format!("{error}; answering by formula, and storing nothing"));
        }
    }
}

impl GameTable {
    fn release(&self) {
        self.table.release();
        self.positions.release();
    }
    /// Prepares to add values after those in `manifest`.
    pub fn appender(&self, manifest: &Manifest) -> Result<Appender<'_>> {
        self.keep_recipe()?;
        Appender::new(&self.table, manifest)
    }

    /// Stores the text of a defined game, which must outlast its name for as long as anything is stored about it.
    pub fn keep_recipe(&self) -> Result<()> {
        let plain = plain_table(self.game.table_name());
        let (Some(recipes), Some(recipe), Some(table)) = (&self.recipes, self.game.rules.recipe(), plain) else {
            return Ok(());
        };
        match recipes.get::<Recipe>(table) {
            Ok(Some(_)) => Ok(()),
            _ => recipes.put(table, recipe),
        }
    }

    /// The extent as it is now.
    pub fn extent(&self) -> Result<Arc<Extent>> {
        self.extent_of(self.table.manifest()?)
    }

    /// The extent as last read, which is cheaper and may be short.
    pub fn recent_extent(&self) -> Result<Arc<Extent>> {
        self.extent_of(self.table.recent_manifest()?)
    }

    fn extent_of(&self, manifest: Arc<Manifest>) -> Result<Arc<Extent>> {
        let mut known = locked(&self.extent);
        let same = |extent: &&Arc<Extent>| {
            (extent.manifest.values, extent.manifest.period) == (manifest.values, manifest.period)
        };
        if let Some(extent) = known.as_ref().filter(same) {
            return Ok(extent.clone());
        }
        let space = &self.game.space;
        let ranker =
            space.complete_level(manifest.values).map(|level| Ranker::new(space, level).map(Arc::new)).transpose()?;
        Ok(known
            .insert(Arc::new(Extent {
                manifest,
                ranker,
                too_far: Mutex::new((0.0, u64::MAX)),
                periodic: OnceLock::new(),
            }))
            .clone())
    }
}
