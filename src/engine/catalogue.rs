//! The tables that a database has open, and how far each reaches.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::machine::free_memory;
use crate::game::Game;
use crate::space::Space;
use crate::space::rank::Ranker;
use crate::store::folder::{Folder, State};
use crate::store::manifest::Manifest;
use crate::store::table::Table;

/// More tables than this are not kept open, with their caches, once no query uses them.
const KEPT_OPEN: usize = 4;

pub struct Catalogue {
    pub folder: Folder,
    pub control: Control,
    open: Mutex<Vec<Arc<GameTable>>>,
    warned: AtomicBool,
}

/// A table together with the game that gives its ranks meaning.
pub struct GameTable {
    pub game: Game,
    pub table: Table,
    extent: Mutex<Option<Arc<Extent>>>,
}

/// A table's manifest, in terms of its game.
pub struct Extent {
    pub manifest: Arc<Manifest>,
    /// Ranks the levels that are wholly stored, if any is.
    pub ranker: Option<Arc<Ranker>>,
    /// The lowest level found to be past the budget from here, so that it is estimated once.
    pub too_far: AtomicU64,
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
    pub fn open(path: &Path, control: Control) -> Result<Self> {
        let folder = Folder::new(path)?;
        if folder.state()? == State::Unmarked {
            control.note(format!(
                "the marker file in {} is lost or damaged; run `repair` to restore it",
                folder.root().display()
            ));
        }
        Ok(Self { folder, control, open: Mutex::default(), warned: AtomicBool::new(false) })
    }

    pub fn table(&self, game: &Game) -> Arc<GameTable> {
        let mut open = locked(&self.open);
        if let Some(table) = open.iter().find(|table| table.table.name() == game.table_name()) {
            return table.clone();
        }
        // Words are read in rank order, but a listing of piles may cut across many blocks.
        let cache = match game.space {
            Space::Subsets | Space::Heap => 48 << 20,
            _ => (free_memory() / 16).min(1 << 30) as usize,
        };
        let table = Table::new(&self.folder, game.table_name(), cache, &self.control);
        let table = Arc::new(GameTable { game: game.clone(), table, extent: Mutex::default() });
        if open.len() >= KEPT_OPEN
            && let Some(unused) = open.iter().position(|table| Arc::strong_count(table) == 1)
        {
            open.remove(unused);
        }
        open.push(table.clone());
        table
    }

    pub fn release(&self) {
        locked(&self.open).iter().for_each(|table| table.table.release());
    }

    /// Says, once, that the store cannot be used and a formula stands in.
    pub fn warn_of(&self, error: &Error) {
        if !self.warned.swap(true, Ordering::Relaxed) {
            self.control.note(format!("{error}; answering by formula, and storing nothing"));
        }
    }
}

impl GameTable {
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
        Ok(known.insert(Arc::new(Extent { manifest, ranker, too_far: u64::MAX.into() })).clone())
    }
}
