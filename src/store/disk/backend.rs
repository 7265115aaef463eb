//! A table in a database's folder. It is read from its one file or from sled, whichever holds it at that moment.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::checkpoint::LockedTable;
use super::file::SmallTable;
use super::layout::{self, Layout};
use super::place::Place;
use super::removal;
use super::salvage::Salvage;
use super::worker::{self, Pending, READ_GRACE, WRITE_GRACE, Worker};
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::machine::free_disk;
use crate::base::threads::locked;
use crate::store::backend::{Backend, Commit};
use crate::store::codec::Packed;
use crate::store::errors::{confirmed, dropped, lost_block};
use crate::store::files::files_below;
use crate::store::lock::Lock;
use crate::store::manifest::Manifest;

/// The blocks fetched together once reading looks like a scan.
const READ_AHEAD: u64 = 32;

/// It holds no lock while idle.
pub struct Disk {
    place: Place,
    control: Control,
    state: Mutex<State>,
}

/// What has been read. Another process may have changed the table since, but never a value in it.
#[derive(Default)]
struct State {
    worker: Option<Worker>,
    has_tree: bool,
    /// The whole of a small table.
    small: Option<SmallTable>,
    /// Blocks read from a tree before they were asked for.
    ahead: Vec<Packed>,
    last_read: Option<u64>,
    /// Where the records lie in a tree that sled cannot open, as in a read-only folder.
    scanned: Option<Arc<Salvage>>,
}

impl Disk {
    pub fn new(place: Place, control: &Control) -> Self {
        Self { place, control: control.clone(), state: Mutex::default() }
    }

    fn survey(&self) -> Result<(Manifest, Layout)> {
        let (manifest, layout) = layout::read(&self.place.path, &self.place.name)?;
        locked(&self.state).has_tree = layout == Layout::Tree;
        Ok((manifest, layout))
    }

    fn submit<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut LockedTable) -> Result<R> + Send + 'static,
    ) -> Result<Pending<R>> {
        worker::submit(&mut locked(&self.state).worker, &self.place, work)
    }

    fn remembered(&self, index: u64, count: usize) -> Option<Packed> {
        let suits = |block: &Packed| block.index == index && block.count >= count;
        let mut state = locked(&self.state);
        if let Some(place) = state.ahead.iter().position(suits) {
            return Some(state.ahead.swap_remove(place));
        }
        let in_small = state.small.as_ref().and_then(|small| small.block(index)).cloned();
        let scanned = state.scanned.clone();
        drop(state);
        in_small.filter(suits).or_else(|| scanned?.block(index).filter(suits))
    }

    /// `None` if the table has a tree.
    fn read_file(&self, index: u64, count: usize) -> Result<Option<Packed>> {
        let Place { path, name, .. } = &self.place;
        match self.survey()?.1 {
            Layout::Absent => Err(dropped(name)),
            Layout::Tree => Ok(None),
            Layout::Small => {
                let small = SmallTable::read(path, name)?;
                if small.manifest.count(index) < count {
                    return Err(dropped(name));
                }
                let packed = small.block(index).cloned().ok_or_else(|| lost_block(name, index))?;
                locked(&self.state).small = Some(small);
                Ok(Some(packed))
            }
        }
    }

    /// `None` if the table has no tree.
    fn read_tree(&self, index: u64, count: usize, indices: Range<u64>) -> Result<Option<Packed>> {
        let pending = self.submit(move |table| table.read(index, indices));
        match pending.and_then(|pending| pending.wait(READ_GRACE, &self.control)) {
            Ok(None) => Ok(None),
            Ok(Some(mut blocks)) => {
                let packed = blocks.swap_remove(0);
                locked(&self.state).ahead = blocks;
                if packed.count < count { Err(dropped(&self.place.name)) } else { Ok(Some(packed)) }
            }
            // sled needs memory, and writes even to read. Only `repair` must know that it cannot be opened.
            Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::Limit) && self.place.lent.is_none() => {
                confirmed(|| self.read_without_sled(index, count)).map(Some)
            }
            Err(error) => Err(error),
        }
    }

    /// Searches the table's files for its records. It takes no lock and writes nothing.
    fn read_without_sled(&self, index: u64, count: usize) -> Result<Packed> {
        let Place { path, name, .. } = &self.place;
        let scanned = Arc::new(Salvage::scan(path, name, &self.control)?);
        let packed = scanned.try_block(index)?.filter(|packed| packed.count >= count);
        if packed.is_none() {
            scanned.require_complete()?;
            if self.manifest()?.count(index) < count {
                return Err(dropped(name));
            }
        }
        locked(&self.state).scanned = Some(scanned);
        packed.ok_or_else(|| lost_block(name, index))
    }
}

impl Backend for Disk {
    fn manifest(&self) -> Result<Manifest> {
        self.survey().map(|(manifest, _)| manifest)
    }

    fn block(&self, index: u64, count: usize) -> Result<Packed> {
        let previous = locked(&self.state).last_read.replace(index);
        if let Some(packed) = self.remembered(index, count) {
            return Ok(packed);
        }
        let has_tree = locked(&self.state).has_tree;
        if has_tree && let Some(packed) = self.read_tree(index, count, neighbours(index, previous))? {
            return Ok(packed);
        }
        // The layout can change between any two steps, when another process grows or drops the table.
        loop {
            let packed = match confirmed(|| self.read_file(index, count))? {
                Some(packed) => Some(packed),
                None => self.read_tree(index, count, neighbours(index, previous))?,
            };
            if let Some(packed) = packed {
                return Ok(packed);
            }
        }
    }

    fn is_read_only(&self) -> bool {
        Lock::is_forbidden(&self.place.folder, &self.place.key())
    }

    fn require_writable(&self) -> Result<()> {
        Lock::require_possible(&self.place.folder, &self.place.key())
    }

    fn commit(&self, blocks: Vec<Packed>, period: Option<(u64, u64)>) -> Result<Commit> {
        let (pending, control) = (self.submit(move |table| table.commit(blocks, period))?, self.control.clone());
        Ok(Box::new(move || pending.wait(WRITE_GRACE, &control)))
    }

    fn delete(&self) -> Result<bool> {
        removal::delete(&self.place, &self.control)
    }

    /// 0 if its files cannot be listed.
    fn bytes(&self) -> u64 {
        files_below(&self.place.path).unwrap_or_default().iter().map(|(_, size)| size).sum()
    }

    fn room(&self) -> u64 {
        free_disk(&self.place.path)
    }

    fn held_bytes(&self) -> usize {
        let state = locked(&self.state);
        let small = state.small.iter().flat_map(SmallTable::sound_blocks);
        small.chain(&state.ahead).map(|packed| packed.bytes.len()).sum()
    }

    fn release(&self, waits: bool) {
        let mut state = locked(&self.state);
        let Some(worker) = state.worker.take().filter(|worker| !worker.is_lost()) else { return };
        let closed = worker.release();
        if waits {
            drop(state);
            // Nothing unwritten is at stake, and the next use reports any fault.
            let _ = closed.wait(READ_GRACE, &self.control);
        } else {
            state.worker = Some(worker);
        }
    }

    fn forget(&self) {
        *locked(&self.state) = State::default();
    }
}

/// The blocks worth fetching with `index`, judging by the block read before it.
fn neighbours(index: u64, previous: Option<u64>) -> Range<u64> {
    match previous {
        Some(previous) if previous + 1 == index => index..index + READ_AHEAD,
        Some(previous) if previous == index + 1 => (index + 1).saturating_sub(READ_AHEAD)..index + 1,
        _ => index..index + 1,
    }
}
