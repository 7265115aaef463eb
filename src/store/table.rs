//! A table as its readers see it: a manifest and a cache of blocks.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::codec::Packed;
use super::damaged;
use super::folder::{Folder, table_key};
use super::keeper::{Keeper, Pending, READ_PATIENCE, WRITE_PATIENCE};
use super::manifest::Manifest;
use super::vault::{self, Vault};
use crate::base::block::Block;
use crate::base::control::Control;
use crate::base::error::Result;

/// The blocks fetched together once reading looks like a scan.
const READ_AHEAD: u64 = 32;

/// A handle on one table, which need not exist yet. It holds no lock while idle.
pub struct Table {
    folder: Folder,
    name: String,
    key: String,
    cache_bytes: usize,
    pub(super) control: Control,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    keeper: Option<Keeper>,
    /// The manifest as last read; another process may have changed it since.
    manifest: Option<Arc<Manifest>>,
    ahead: Vec<Packed>,
    last_read: Option<u64>,
    cache: FxHashMap<u64, Arc<Block>>,
    /// The cached blocks from oldest to newest, with their sizes, and the sum of those.
    arrivals: VecDeque<(u64, usize)>,
    cached_bytes: usize,
}

impl Table {
    /// Touches nothing on disk.
    pub fn new(folder: &Folder, name: &str, cache_bytes: usize, control: &Control) -> Self {
        Self {
            folder: folder.clone(),
            name: name.into(),
            key: table_key(name),
            cache_bytes,
            control: control.clone(),
            state: Mutex::default(),
        }
    }

    /// The hidden table in which `repair` rebuilds this one.
    pub fn understudy(&self) -> Self {
        let mut table = Self::new(&self.folder, &self.name, 0, &self.control);
        table.key = format!(".repair-{}", self.key);
        table
    }

    /// The table's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn folder(&self) -> &Folder {
        &self.folder
    }

    /// The table's folder.
    pub fn path(&self) -> PathBuf {
        self.folder.table(&self.key)
    }

    /// The size of its files.
    pub fn bytes(&self) -> u64 {
        vault::size(&self.path())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The manifest as it is now.
    pub fn manifest(&self) -> Result<Arc<Manifest>> {
        let manifest = Manifest::read(&self.path(), &self.name).map(Arc::new);
        self.state().manifest = manifest.as_ref().ok().cloned();
        manifest
    }

    /// The manifest as it was when last read, if that was since the last [`Table::release`].
    pub fn recent_manifest(&self) -> Result<Arc<Manifest>> {
        let recent = self.state().manifest.clone();
        recent.map_or_else(|| self.manifest(), Ok)
    }

    pub(super) fn submit<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Vault) -> Result<R> + Send + 'static,
    ) -> Result<Pending<R>> {
        let mut state = self.state();
        let keeper = match state.keeper.take() {
            Some(keeper) => keeper,
            None => Keeper::start(&self.folder, &self.name, &self.key)?,
        };
        let pending = keeper.submit(work);
        state.keeper = Some(keeper);
        pending
    }

    /// A block with at least `count` values, from the cache if it is there.
    pub fn block(&self, index: u64, count: usize) -> Result<Arc<Block>> {
        if let Some(block) = self.state().cache.get(&index).filter(|block| block.count() >= count) {
            return Ok(block.clone());
        }
        let block = Arc::new(self.read(index, count)?);
        let size = 64 + block.count() * block.planes() / 8;
        let mut state = self.state();
        while state.cached_bytes + size > self.cache_bytes
            && let Some((oldest, size)) = state.arrivals.pop_front()
        {
            state.cache.remove(&oldest);
            state.cached_bytes -= size;
        }
        state.cache.insert(index, block.clone());
        state.arrivals.push_back((index, size));
        state.cached_bytes += size;
        Ok(block)
    }

    /// A block with at least `count` values, past the cache.
    pub fn read(&self, index: u64, count: usize) -> Result<Block> {
        self.packed(index, count)?
            .unpack()
            .ok_or_else(|| damaged(&self.name, format_args!("block {index} does not decode")))
    }

    /// A block as it is stored, with its checksums checked.
    pub fn packed(&self, index: u64, count: usize) -> Result<Packed> {
        let take = |blocks: &mut Vec<Packed>| {
            let place = blocks.iter().position(|block| block.index == index && block.count >= count)?;
            Some(blocks.swap_remove(place))
        };
        let mut state = self.state();
        let last = state.last_read.replace(index);
        if let Some(packed) = take(&mut state.ahead) {
            return Ok(packed);
        }
        drop(state);
        let indices = match last {
            Some(last) if last + 1 == index => index..index + READ_AHEAD,
            Some(last) if last == index + 1 => (index + 1).saturating_sub(READ_AHEAD)..index + 1,
            _ => index..index + 1,
        };
        let mut blocks = self.submit(move |vault| vault.read(index, indices))?.wait(READ_PATIENCE, &self.control)?;
        let packed = take(&mut blocks).ok_or_else(|| vault::dropped(&self.name));
        self.state().ahead = blocks;
        packed
    }

    /// Deletes the table, and says whether there was one.
    pub fn delete(&self) -> Result<bool> {
        self.forget();
        Ok(self.path().exists() && self.submit(Vault::delete)?.wait(WRITE_PATIENCE, &self.control)?)
    }

    /// Replaces the table's data by that of its finished understudy.
    pub fn adopt(&self, understudy: Self) -> Result<()> {
        let key = understudy.key.clone();
        drop(understudy);
        self.forget();
        self.submit(move |vault| vault.adopt(&key))?.wait(WRITE_PATIENCE, &self.control)
    }

    /// Closes the table's files and frees its lock at once, rather than after a moment of idleness.
    pub fn release(&self) {
        let mut state = self.state();
        state.manifest = None;
        let Some(keeper) = state.keeper.take() else { return };
        drop(state);
        let closed = keeper.submit(|vault| {
            vault.release();
            Ok(())
        });
        // Nothing unwritten is at stake, and the next use reports any fault.
        let _ = closed.and_then(|closed| closed.wait(READ_PATIENCE, &self.control));
    }

    /// Releases the table and empties the cache, so that the next read sees what is on disk.
    pub fn forget(&self) {
        self.release();
        *self.state() = State::default();
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.release();
    }
}
