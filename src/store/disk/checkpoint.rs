//! Reading a tree and growing a table, under the table's lock.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::file::{self, SmallTable};
use super::layout::{self, Layout, TREE};
use super::place::Place;
use super::tree::{Tree, require_memory, require_room};
use super::watchdog::Watchdog;
use crate::base::block::BLOCK_LEN;
use crate::base::error::Result;
use crate::store::bundle;
use crate::store::codec::Packed;
use crate::store::errors::{dropped, interrupted, not_written, unless_damaged};
use crate::store::files::{WithPath, parent, remove, rename, sync_folder};
use crate::store::lock::Lock;
use crate::store::manifest::Manifest;

/// How long a busy process keeps a table before it lets a waiting one in.
const TURN: Duration = Duration::from_millis(200);

/// A table's files. It takes the lock when it needs it, and keeps it until [`LockedTable::release`].
pub struct LockedTable {
    pub(super) place: Place,
    /// Holds the lock, and watches each call of sled.
    pub watchdog: Arc<Watchdog>,
    open: Option<(Tree, Manifest)>,
    /// Set once the caller of the present task would rather not wait for the lock.
    pub is_unwanted: Arc<AtomicBool>,
}

impl LockedTable {
    pub fn new(place: Place, watchdog: Arc<Watchdog>) -> Self {
        Self { place, watchdog, open: None, is_unwanted: Arc::default() }
    }

    pub fn is_locked(&self) -> bool {
        self.watchdog.turn().is_some()
    }

    /// Closes the tree, which writes, and only then gives up the lock.
    pub fn release(&mut self) {
        self.open = None;
        self.watchdog.end_turn();
    }

    fn lock(&mut self) -> Result<()> {
        let is_over = |(lock, held): (Arc<Lock>, Duration)| held > TURN && lock.is_wanted();
        if self.place.lent.is_none() && self.watchdog.turn().is_some_and(is_over) {
            self.release();
        }
        if self.is_locked() {
            return Ok(());
        }
        let lock = match &self.place.lent {
            Some(lent) => lent.upgrade().ok_or_else(interrupted),
            None => {
                let waiting = || {
                    self.watchdog.set_queuing(true);
                    if self.is_unwanted.load(Ordering::Relaxed) { Err(interrupted()) } else { Ok(()) }
                };
                Lock::acquire(&self.place.folder, &self.place.key(), waiting).map(Arc::new)
            }
        };
        self.watchdog.set_queuing(false);
        self.watchdog.begin_turn(lock?);
        Ok(())
    }

    /// The block `wanted`, then those others at `indices` that can be read. `None` if the table has no tree.
    pub fn read(&mut self, wanted: u64, indices: Range<u64>) -> Result<Option<Vec<Packed>>> {
        self.with_tree(|tree, manifest| {
            if wanted >= manifest.blocks() {
                return Err(dropped(&manifest.name));
            }
            let mut blocks = vec![tree.read(wanted, manifest.count(wanted))?];
            // A scan of short blocks takes many more at a time.
            let is_short_scan = indices.end > wanted + 1 && bundle::suits(&blocks[0]);
            let end = if is_short_scan { bundle::index_of(wanted) + bundle::BLOCKS } else { indices.end };
            let others = (indices.start..end.min(manifest.blocks())).filter(|&index| index != wanted);
            // A fault in a block that nobody has asked for yet is no error.
            blocks.extend(others.map_while(|index| tree.read(index, manifest.count(index)).ok()));
            Ok(blocks)
        })
    }

    /// Reads from the tree. `None` if the table has none.
    pub(super) fn with_tree<R>(&mut self, read: impl Fn(&mut Tree, &Manifest) -> Result<R>) -> Result<Option<R>> {
        self.lock()?;
        self.open.take_if(|(tree, _)| tree.is_worn());
        if let Some(result) = unless_damaged(self.read_tree(&read))? {
            return Ok(result);
        }
        // sled passes some failed reads off as missing data, so damage must show in a fresh tree too.
        self.open = None;
        self.read_tree(read)
    }

    fn read_tree<R>(&mut self, read: impl Fn(&mut Tree, &Manifest) -> Result<R>) -> Result<Option<R>> {
        let Place { path, name, .. } = &self.place;
        let (tree, manifest) = match &mut self.open {
            Some(open) => open,
            None => match layout::read(path, name)? {
                (manifest, Layout::Tree) => {
                    require_memory(path, name, 0)?;
                    self.open.insert((Tree::open(path, name, false, &self.watchdog)?, manifest))
                }
                _ => return Ok(None),
            },
        };
        read(tree, manifest).map(Some)
    }

    /// Takes the lock, and closes the tree if it was open for reading.
    pub(super) fn lock_for_writing(&mut self) -> Result<()> {
        self.lock()?;
        self.open = None;
        Ok(())
    }

    /// A checkpoint: stores consecutive blocks and a proved period, durably.
    pub fn commit(&mut self, mut blocks: Vec<Packed>, period: Option<(u64, u64)>) -> Result<()> {
        self.lock_for_writing()?;
        let Place { folder, path, name, .. } = &self.place;
        let (old, layout) = layout::read(path, name)?;
        // Another process may have stored some of them meanwhile.
        blocks.retain(|block| block.end() > old.values);
        let values = blocks.last().map_or(old.values, Packed::end);
        let new = Manifest { name: name.clone(), values, period: period.or(old.period) };
        let leaves_gap = blocks.first().is_some_and(|first| first.index > old.values / BLOCK_LEN as u64);
        if leaves_gap || !new.is_plausible() {
            return Err(dropped(name));
        }
        if new == old {
            return Ok(());
        }
        folder.upgrade()?;
        match layout {
            Layout::Absent => self.create(|draft| self.store_whole(draft, &blocks, &new)),
            Layout::Small => {
                let first_new = blocks.first().map_or(old.blocks(), |first| first.index);
                let mut all = SmallTable::read(path, name)?.blocks_before(first_new)?;
                all.extend(blocks);
                self.store_whole(path, &all, &new)
            }
            Layout::Tree => self.add_to_tree(path, &blocks, &new, false),
        }
    }

    /// A new table appears whole or not at all, so a folder without a manifest is always a loss.
    pub(super) fn create(&self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let (path, draft) = (&self.place.path, self.place.beside("new"));
        remove(&draft)?;
        fs::create_dir(&draft).writing(&draft)?;
        let stored = fill(&draft).and_then(|()| rename(&draft, path));
        stored.inspect_err(|_| drop(remove(&draft)))?;
        sync_folder(parent(path))
    }

    /// Stores every block of a table that has no tree yet.
    fn store_whole(&self, path: &Path, blocks: &[Packed], manifest: &Manifest) -> Result<()> {
        if file::fits(blocks) {
            file::write(path, manifest, blocks)?;
            return layout::declare(path, manifest, Layout::Small);
        }
        // An earlier try may have left half a tree.
        layout::retire_tree(path)?;
        self.add_to_tree(path, blocks, manifest, true)
    }

    fn add_to_tree(&self, path: &Path, blocks: &[Packed], manifest: &Manifest, is_new: bool) -> Result<()> {
        let Some(first) = blocks.first() else {
            return layout::declare(path, manifest, Layout::Tree);
        };
        let payload = blocks.iter().map(|block| block.bytes.len() as u64).sum();
        let write = |tree: &mut Tree| tree.write(blocks).map(|()| manifest.clone());
        let read_back =
            |tree: &mut Tree| blocks.iter().try_for_each(|block| tree.read(block.index, block.count).map(drop));
        self.write_tree(path, payload, is_new, write, read_back)?.remove_shorter(first.index, first.count)
    }

    /// Writes so many bytes to the tree, and declares the manifest that `write` gives once they are durable.
    pub(super) fn write_tree(
        &self,
        path: &Path,
        payload: u64,
        is_new: bool,
        write: impl FnOnce(&mut Tree) -> Result<Manifest>,
        read_back: impl FnOnce(&mut Tree) -> Result<()>,
    ) -> Result<Tree> {
        let name = &self.place.name;
        require_room(path, payload)?;
        require_memory(path, name, payload)?;
        let mut tree = Tree::open(path, name, is_new, &self.watchdog)?;
        let manifest = write(&mut tree)?;
        tree.close()?;
        // Reopening makes sled replay its log and write a snapshot, and shows what really arrived.
        let reopened =
            Tree::open(path, name, false, &self.watchdog).and_then(|mut tree| read_back(&mut tree).map(|()| tree));
        let tree = unless_damaged(reopened)?.ok_or_else(|| not_written(name))?;
        sync_folder(&path.join(TREE))?;
        layout::declare(path, &manifest, Layout::Tree)?;
        Ok(tree)
    }
}

impl Drop for LockedTable {
    fn drop(&mut self) {
        self.release();
    }
}
