//! Everything that is done to a table under its lock.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::codec::Packed;
use super::files::{Writing, files_below, remove_folder, sync};
use super::folder::Folder;
use super::lock::Lock;
use super::manifest::Manifest;
use super::tree::{Tree, require_room};
use crate::base::block::BLOCK_LEN;
use crate::base::error::{Error, ErrorKind, Result};

const TREE: &str = "tree";
/// How long a busy process keeps a table before it lets a waiting one in.
const TURN: Duration = Duration::from_millis(200);

/// What passes between a vault and the thread that waits on it.
#[derive(Default)]
pub struct Signals {
    /// The vault is waiting for another process.
    pub waiting: AtomicBool,
    /// The caller no longer wants it to.
    pub give_up: AtomicBool,
    /// The vault's thread is caught in sled, and will take no more work.
    pub stuck: AtomicBool,
    /// The table's lock and when its turn began. It lies here so that it can be taken from a stuck thread.
    lock: Mutex<Option<(Lock, Instant)>>,
}

impl Signals {
    fn lock(&self) -> MutexGuard<'_, Option<(Lock, Instant)>> {
        self.lock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn unlock(&self) {
        *self.lock() = None;
    }
}

/// A table's files. It takes the lock when it needs it, and keeps it until [`Vault::release`].
pub struct Vault {
    folder: Folder,
    name: String,
    key: String,
    signals: Arc<Signals>,
    open: Option<(Tree, Manifest)>,
}

/// The error for a table that another process removed while this one used it.
pub fn dropped(name: &str) -> Error {
    Error::new(ErrorKind::NotStored, format!("another process dropped the table of {name} meanwhile"))
        .with_help("run the command again")
}

impl Vault {
    pub fn new(folder: Folder, name: String, key: String, signals: Arc<Signals>) -> Self {
        Self { folder, name, key, signals, open: None }
    }

    pub fn is_locked(&self) -> bool {
        self.signals.lock().is_some()
    }

    pub fn release(&mut self) {
        self.open = None;
        self.signals.unlock();
    }

    fn path(&self) -> PathBuf {
        self.folder.table(&self.key)
    }

    /// A hidden folder beside the table's, for what is not yet or no longer the table.
    fn beside(&self, purpose: &str) -> PathBuf {
        self.folder.table(&format!(".{purpose}-{}", self.key))
    }

    fn lock(&mut self) -> Result<()> {
        let turn_is_over = |(lock, since): &(Lock, Instant)| since.elapsed() > TURN && lock.is_wanted();
        if self.signals.lock().as_ref().is_some_and(turn_is_over) {
            self.release();
        }
        if !self.is_locked() {
            self.folder.create()?;
            let lock = Lock::acquire(&self.folder, &self.key, || {
                self.signals.waiting.store(true, Ordering::Relaxed);
                match self.signals.give_up.load(Ordering::Relaxed) {
                    true => Err(Error::new(ErrorKind::Cancelled, "interrupted")),
                    false => Ok(()),
                }
            });
            self.signals.waiting.store(false, Ordering::Relaxed);
            *self.signals.lock() = Some((lock?, Instant::now()));
        }
        Ok(())
    }

    /// The blocks at `indices` that exist, in order. The block `wanted` must be among them.
    pub fn read(&mut self, wanted: u64, indices: Range<u64>) -> Result<Vec<Packed>> {
        self.lock()?;
        self.open.take_if(|(tree, _)| tree.is_worn());
        let (tree, manifest) = match &mut self.open {
            Some(open) => open,
            None => {
                let manifest = Manifest::read(&self.path(), &self.name)?;
                if manifest.values == 0 {
                    return Err(dropped(&self.name));
                }
                self.open.insert((Tree::open(&self.path().join(TREE), &self.name, false)?, manifest))
            }
        };
        if wanted >= manifest.blocks() {
            return Err(dropped(&self.name));
        }
        let mut blocks = Vec::new();
        for index in indices.start..indices.end.min(manifest.blocks()) {
            match tree.read(index, manifest.count(index)) {
                Ok(packed) => blocks.push(packed),
                Err(error) if index == wanted => return Err(error),
                Err(_) => {}
            }
        }
        Ok(blocks)
    }

    /// A checkpoint: stores consecutive blocks and a proved period, durably, and gives the new manifest.
    pub fn commit(&mut self, mut blocks: Vec<Packed>, period: Option<(u64, u64)>) -> Result<Manifest> {
        self.lock()?;
        self.open = None;
        let old = Manifest::read(&self.path(), &self.name)?;
        // Another process may have stored some of them meanwhile.
        blocks.retain(|block| block.end() > old.values);
        let values = blocks.last().map_or(old.values, Packed::end);
        let new = Manifest { values, period: period.or(old.period), ..old.clone() };
        let gap = blocks.first().is_some_and(|first| first.index > old.values / BLOCK_LEN as u64);
        if gap || new.period.is_some_and(|(start, length)| start + length > values) {
            return Err(dropped(&self.name));
        }
        if new == old {
            return Ok(new);
        }
        if old.values > 0 {
            self.store(&self.path(), &blocks, &new, false)?;
            return Ok(new);
        }
        // A new table appears whole or not at all, so a folder without a manifest is always a loss.
        let draft = self.beside("new");
        remove_folder(&draft)?;
        fs::create_dir(&draft).writing(&draft)?;
        self.store(&draft, &blocks, &new, true).inspect_err(|_| drop(remove_folder(&draft)))?;
        fs::rename(&draft, self.path()).writing(&draft)?;
        sync(&self.folder.table(""))?;
        Ok(new)
    }

    fn store(&self, path: &Path, blocks: &[Packed], manifest: &Manifest, new: bool) -> Result<()> {
        let Some(first) = blocks.first() else {
            return manifest.write(path);
        };
        let tree_path = path.join(TREE);
        require_room(&tree_path, blocks.iter().map(|block| block.bytes.len() as u64).sum())?;
        let mut tree = Tree::open(&tree_path, &self.name, new)?;
        blocks.iter().try_for_each(|block| tree.write(block))?;
        tree.close()?;
        // Reopening makes sled replay its log and write a snapshot, and shows what really arrived.
        let mut tree = Tree::open(&tree_path, &self.name, false)?;
        blocks.iter().try_for_each(|block| tree.read(block.index, block.count).map(drop))?;
        sync(&tree_path)?;
        manifest.write(path)?;
        tree.remove_shorter(first.index, first.count)
    }

    /// Deletes the table, and says whether there was one.
    pub fn delete(&mut self) -> Result<bool> {
        self.lock()?;
        self.open = None;
        let (existed, grave) = (self.path().exists(), self.beside("old"));
        remove_folder(&grave)?;
        if existed {
            fs::rename(self.path(), &grave).writing(&grave)?;
            sync(&self.folder.table(""))?;
        }
        [grave, self.beside("new")].iter().try_for_each(|folder| remove_folder(folder))?;
        Ok(existed)
    }

    /// Takes over the data of the table kept under `key`.
    ///
    /// The old files stay in the folder until the end, so that after a crash they can be salvaged again.
    pub fn adopt(&mut self, key: &str) -> Result<()> {
        self.lock()?;
        self.open = None;
        let _theirs = Lock::acquire(&self.folder, key, || Ok(()))?;
        let (path, source) = (self.path(), self.folder.table(key));
        let manifest = Manifest::read(&source, &self.name)?;
        if manifest.values == 0 || !path.exists() {
            return Err(dropped(&self.name));
        }
        let old = path.join("old");
        if path.join(TREE).exists() {
            remove_folder(&old)?;
            fs::rename(path.join(TREE), &old).writing(&path)?;
        }
        fs::rename(source.join(TREE), path.join(TREE)).writing(&path)?;
        manifest.write(&path)?;
        [old, source].iter().try_for_each(|folder| remove_folder(folder))
    }
}

/// The bytes of the files in a table's folder.
pub fn size(path: &Path) -> u64 {
    files_below(path).iter().map(|(_, size)| size).sum()
}
