//! A table as its readers see it: a manifest and a cache of blocks, over some backend.

use std::sync::{Arc, Mutex};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::archive::backend::Archived;
use super::backend::Backend;
use super::codec::Packed;
use super::disk::backend::Disk;
use super::disk::place::Place;
use super::errors::damaged;
use super::folder::Folder;
use super::manifest::Manifest;
use super::memory::Memory;
use crate::base::block::Block;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::threads::locked;

/// A handle on one table, which need not exist yet.
pub struct Table {
    name: String,
    pub(super) backend: Box<dyn Backend>,
    pub(super) control: Control,
    most_cached_bytes: usize,
    cache: Mutex<Cache>,
}

struct Cache {
    manifest: Option<Arc<Manifest>>,
    blocks: LruCache<u64, Arc<Block>, FxBuildHasher>,
    bytes: usize,
}

impl Default for Cache {
    fn default() -> Self {
        Self { manifest: None, blocks: LruCache::unbounded_with_hasher(FxBuildHasher), bytes: 0 }
    }
}

/// How much of a table a check reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thoroughness {
    /// Every block of a small table, and an even spread of a large one's. That shows a lost or shortened file.
    Spot,
    /// Every block.
    Full,
}

fn backend_in(folder: &Folder, name: &str, control: &Control) -> Box<dyn Backend> {
    match folder.archive() {
        Some(_) => Box::new(Archived { folder: folder.clone(), name: name.into(), control: control.clone() }),
        None => Box::new(Disk::new(Place::of(folder, name), control)),
    }
}

fn cached_size(block: &Block) -> usize {
    const OVERHEAD: usize = 64;
    OVERHEAD + block.count() * block.planes() / 8
}

impl Table {
    fn over(backend: Box<dyn Backend>, name: &str, most_cached_bytes: usize, control: &Control) -> Self {
        Self { name: name.into(), backend, control: control.clone(), most_cached_bytes, cache: Mutex::default() }
    }

    /// The table of a database. It touches nothing on disk.
    pub fn new(folder: &Folder, name: &str, most_cached_bytes: usize, control: &Control) -> Self {
        Self::over(backend_in(folder, name, control), name, most_cached_bytes, control)
    }

    /// The same, except that it keeps any new values in memory.
    pub fn in_memory(folder: &Folder, name: &str, most_cached_bytes: usize, control: &Control) -> Result<Self> {
        Ok(Self::over(
            Box::new(Memory::over(backend_in(folder, name, control), control)?),
            name,
            most_cached_bytes,
            control,
        ))
    }

    /// A table that may lie elsewhere than in its own folder, with no cache.
    pub(super) fn at(place: Place, control: &Control) -> Self {
        let name = place.name.clone();
        Self::over(Box::new(Disk::new(place, control)), &name, 0, control)
    }

    /// The table's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes that it takes where it lies.
    pub fn bytes(&self) -> u64 {
        self.backend.bytes()
    }

    /// The bytes that it could grow by.
    pub fn room(&self) -> u64 {
        self.backend.room()
    }

    /// Whether it lies in an archive or in a read-only folder.
    pub fn is_read_only(&self) -> bool {
        self.backend.is_read_only()
    }

    /// The bytes of the blocks that it holds in memory.
    pub fn cached_bytes(&self) -> usize {
        self.backend.held_bytes() + locked(&self.cache).bytes
    }

    /// The manifest as it is now.
    pub fn manifest(&self) -> Result<Arc<Manifest>> {
        let manifest = self.backend.manifest().map(Arc::new);
        locked(&self.cache).manifest = manifest.as_ref().ok().cloned();
        manifest
    }

    /// The manifest as it was when last read, if that was since the last [`Table::release`].
    pub fn recent_manifest(&self) -> Result<Arc<Manifest>> {
        let recent = locked(&self.cache).manifest.clone();
        recent.map_or_else(|| self.manifest(), Ok)
    }

    /// A block with at least `count` values, from the cache if it is there.
    pub fn block(&self, index: u64, count: usize) -> Result<Arc<Block>> {
        if let Some(block) = locked(&self.cache).blocks.get(&index).filter(|block| block.count() >= count) {
            return Ok(block.clone());
        }
        let block = Arc::new(self.read(index, count)?);
        let Cache { blocks, bytes, .. } = &mut *locked(&self.cache);
        *bytes += cached_size(&block);
        *bytes -= blocks.put(index, block.clone()).map_or(0, |shorter| cached_size(&shorter));
        while *bytes > self.most_cached_bytes && blocks.len() > 1 {
            *bytes -= blocks.pop_lru().map_or(0, |(_, unused)| cached_size(&unused));
        }
        Ok(block)
    }

    /// A block with at least `count` values, past the cache.
    pub fn read(&self, index: u64, count: usize) -> Result<Block> {
        self.unpack(&self.packed(index, count)?)
    }

    /// The values of one of its blocks.
    pub fn unpack(&self, packed: &Packed) -> Result<Block> {
        packed.unpack().ok_or_else(|| damaged(self.name(), format_args!("block {} does not decode", packed.index)))
    }

    /// A block with at least `count` values as it is stored, with its checksums checked.
    pub fn packed(&self, index: u64, count: usize) -> Result<Packed> {
        self.backend.block(index, count)
    }

    /// Reads blocks from the disk, and fails if one is lost or fails its checksum. It gives what it checked.
    pub fn check(&self, thoroughness: Thoroughness) -> Result<Arc<Manifest>> {
        const SPOTS: u64 = 256;
        const READ_WHOLE: u64 = 8 << 20;
        self.forget();
        let manifest = self.manifest()?;
        let blocks = manifest.blocks();
        let reads_all = thoroughness == Thoroughness::Full || blocks <= SPOTS || self.bytes() <= READ_WHOLE;
        let stride = if reads_all { 1 } else { blocks.div_ceil(SPOTS) };
        for index in (0..blocks).rev().step_by(stride as usize) {
            self.control.tick("checking", blocks - index, blocks)?;
            self.packed(index, manifest.count(index))?;
        }
        Ok(manifest)
    }

    /// Deletes the table, and says whether there was one. After an error it is still there.
    pub fn delete(&self) -> Result<bool> {
        self.forget();
        self.backend.delete()
    }

    /// Closes the table's files and frees its lock at once, rather than after a moment of idleness.
    pub fn release(&self) {
        locked(&self.cache).manifest = None;
        self.backend.release(true);
    }

    /// Starts to release the table, and does not wait for that.
    #[cfg(feature = "python")]
    pub fn release_soon(&self) {
        self.backend.release(false);
    }

    /// Releases the table and empties the cache, so that the next read sees what is on disk.
    pub fn forget(&self) {
        self.release();
        self.backend.forget();
        *locked(&self.cache) = Cache::default();
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.release();
    }
}
