//! The tables that a database has open, and how far each reaches.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::machine::free_memory;
use crate::game::Game;
use crate::game::defined::plain_table;
use crate::game::recipe::Recipe;
use crate::game::theory::Theory;
use crate::space::rank::Ranker;
use crate::store::append::Appender;
use crate::store::documents::{Shelf, Topic};
use crate::store::folder::{Folder, State};
use crate::store::manifest::Manifest;
use crate::store::table::Table;

/// Only the tables that were opened last keep their threads and files. The others keep their caches.
const KEPT_BUSY: usize = 8;
/// The least that a table is taken to weigh, which bounds how many are kept.
const HANDLE_BYTES: usize = 32 << 10;

pub struct Catalogue {
    pub folder: Folder,
    pub control: Control,
    open: Mutex<Open>,
    warned: AtomicBool,
    pauses: AtomicU64,
}

#[derive(Default)]
struct Open {
    /// Each table by its name, with the turn at which it was last asked for.
    tables: FxHashMap<String, (Arc<GameTable>, u64)>,
    turn: u64,
}

impl Open {
    /// Forgets the tables that were used longest ago, until the caches of the rest fit `budget`.
    fn make_room(&mut self, budget: usize) {
        let mut idle: Vec<_> = self.tables.iter().filter(|(_, (table, _))| Arc::strong_count(table) == 1).collect();
        idle.sort_unstable_by_key(|(_, (_, turn))| std::cmp::Reverse(*turn));
        let (mut weight, mut forgotten) = (0, Vec::new());
        for (place, (name, (table, _))) in idle.into_iter().enumerate() {
            weight += HANDLE_BYTES + table.table.cached_bytes();
            if weight > budget {
                forgotten.push(name.clone());
            } else if place >= KEPT_BUSY {
                table.table.release();
            }
        }
        forgotten.iter().for_each(|name| drop(self.tables.remove(name)));
    }
}

/// A table together with the game that gives its ranks meaning.
pub struct GameTable {
    pub game: Game,
    pub table: Table,
    recipes: Shelf,
    extent: Mutex<Option<Arc<Extent>>>,
}

/// A table's manifest, in terms of its game.
pub struct Extent {
    pub manifest: Arc<Manifest>,
    /// Ranks the levels that are wholly stored, if any is.
    pub ranker: Option<Arc<Ranker>>,
    /// The lowest level found to be past the budget from here, so that it is estimated once.
    pub too_far: AtomicU64,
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

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Catalogue {
    pub fn open(folder: Folder, control: Control) -> Result<Self> {
        if folder.state()? == State::Unmarked {
            control.note(format!(
                "the marker file in {} is lost or damaged; run `repair` to restore it",
                folder.root().display()
            ));
        }
        Ok(Self { folder, control, open: Mutex::default(), warned: AtomicBool::new(false), pauses: AtomicU64::new(0) })
    }

    pub fn table(&self, game: &Game) -> Arc<GameTable> {
        let mut open = locked(&self.open);
        open.turn += 1;
        let turn = open.turn;
        if let Some((table, used)) = open.tables.get_mut(game.table_name()) {
            *used = turn;
            return table.clone();
        }
        let roomy = (free_memory() / 16).min(1 << 30) as usize;
        open.make_room(2 * roomy);
        // With one coordinate, rows are read in rank order, but a listing of piles may cut across many blocks.
        let cache = if game.space.dimension(9) == 1 { 48 << 20 } else { roomy };
        let table = Table::new(&self.folder, game.table_name(), cache, &self.control);
        let recipes = Shelf::new(&self.folder, Topic::Rules, &self.control);
        let table = Arc::new(GameTable { game: game.clone(), table, recipes, extent: Mutex::default() });
        open.tables.insert(game.table_name().into(), (table.clone(), turn));
        table
    }

    /// How often the tables have been let go. What was read before the last time may be out of date.
    pub fn pauses(&self) -> u64 {
        self.pauses.load(Ordering::Relaxed)
    }

    pub fn release(&self) {
        self.pauses.fetch_add(1, Ordering::Relaxed);
        locked(&self.open).tables.values().for_each(|(table, _)| table.table.release());
    }

    /// Says, once, that the store cannot be used and a formula stands in.
    pub fn warn_of(&self, error: &Error) {
        if !self.warned.swap(true, Ordering::Relaxed) {
            self.control.note(format!("{error}; answering by formula, and storing nothing"));
        }
    }
}

impl GameTable {
    /// Prepares to add values after those in `manifest`.
    pub fn appender(&self, manifest: &Manifest) -> Result<Appender<'_>> {
        self.keep_recipe()?;
        Appender::new(&self.table, manifest)
    }

    /// Stores the text of a defined game, which must outlast its name for as long as anything is stored about it.
    pub fn keep_recipe(&self) -> Result<()> {
        let Some((recipe, table)) = self.game.rules.recipe().zip(plain_table(self.game.table_name())) else {
            return Ok(());
        };
        match self.recipes.get::<Recipe>(table) {
            Ok(Some(_)) => Ok(()),
            _ => self.recipes.put(table, recipe),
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
            .insert(Arc::new(Extent { manifest, ranker, too_far: u64::MAX.into(), periodic: OnceLock::new() }))
            .clone())
    }
}
