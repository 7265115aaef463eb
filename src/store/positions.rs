//! The keyed store: what is known of single positions of one game, each under its canonical key in a sled tree.
//!
//! It lies among the tables as `positions(TABLE)`, with their lock, manifest and checkpoints. Entries are only added to.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::archive::writer::ArchiveWriter;
use super::disk::checkpoint::LockedTable;
use super::disk::layout::{self, Layout};
use super::disk::place::Place;
use super::disk::worker::{self, READ_GRACE, WRITE_GRACE, Worker};
use super::disk::{removal, salvage};
use super::documents::collection::{Collection, Topic};
use super::encoding::encode;
pub use super::entry::Entry;
use super::errors::{damaged, dropped, unless_damaged};
use super::files::files_below;
use super::folder::Folder;
use super::lock::Lock;
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::knowledge::Knowledge;
use crate::base::text::counted;
use crate::base::threads::locked;

/// The most bytes of entries in one checkpoint, or in one document of an archive.
const BATCH_BYTES: usize = 8 << 20;
/// The most entries that wait in memory.
const MOST_WAITING: usize = 50_000;

/// The positions of one game. It holds no lock while idle.
pub struct PositionStore {
    table: String,
    place: Place,
    control: Control,
    worker: Mutex<Option<Worker>>,
    /// Entries that were too cheap for a checkpoint of their own. They go with the next, at the latest when this is dropped.
    waiting: Mutex<BTreeMap<Vec<u8>, Knowledge>>,
}

fn batches(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    let longest = entries.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    entries.chunks((BATCH_BYTES / (longest + 32)).max(1))
}

impl PositionStore {
    /// Touches nothing on disk.
    pub fn new(folder: &Folder, table: &str, control: &Control) -> Self {
        let place = Place::of(folder, &format!("positions({table})"));
        Self {
            table: table.into(),
            place,
            control: control.clone(),
            worker: Mutex::default(),
            waiting: Mutex::default(),
        }
    }

    fn read<R: Send + 'static>(&self, work: impl FnOnce(&mut LockedTable) -> Result<R> + Send + 'static) -> Result<R> {
        let pending = worker::submit(&mut locked(&self.worker), &self.place, work)?;
        pending.wait(READ_GRACE, &self.control)
    }

    fn write(&self, work: impl FnOnce(&mut LockedTable) -> Result<()> + Send + 'static) -> Result<()> {
        self.place.folder.refuse_if_archive()?;
        let pending = worker::submit(&mut locked(&self.worker), &self.place, work)?;
        pending.wait(WRITE_GRACE, &self.control)
    }

    fn archived(&self) -> Option<Collection> {
        self.place.folder.archive().map(|_| Collection::new(&self.place.folder, Topic::Positions, &self.control))
    }

    /// How many entries it surely has on the disk. In an archive that is not known, so it is 1 for each document of them.
    pub fn count(&self) -> Result<u64> {
        match self.archived() {
            Some(documents) => Ok(documents.keys_of(&self.table)?.len() as u64),
            None => Ok(layout::read(&self.place.path, &self.place.name)?.0.values),
        }
    }

    /// What it knows of a position and has yet to write.
    pub fn waiting(&self, key: &[u8]) -> Knowledge {
        locked(&self.waiting).get(key).copied().unwrap_or_default()
    }

    /// Whether it has anything yet to write.
    pub fn has_waiting(&self) -> bool {
        !locked(&self.waiting).is_empty()
    }

    /// What it has written of a position. `None` where it can only be read whole, as in an archive or a read-only folder.
    pub fn get(&self, key: &[u8]) -> Result<Option<Knowledge>> {
        let key = key.to_vec();
        match self.archived().is_none().then(|| self.read(move |tree| tree.position(&key))).transpose() {
            Err(error) if error.kind() == ErrorKind::Io => Ok(None),
            known => Ok(known?.map(Option::unwrap_or_default)),
        }
    }

    /// Visits every entry, and fails if any is lost. One that is still waiting may come twice.
    pub fn each(&self, visit: &mut dyn FnMut(Entry) -> Result<()>) -> Result<()> {
        let waiting = locked(&self.waiting).clone();
        waiting.into_iter().try_for_each(&mut *visit)?;
        if let Some(documents) = self.archived() {
            return documents
                .keys_of(&self.table)?
                .iter()
                .try_for_each(|key| in_document(&documents, key)?.into_iter().try_for_each(&mut *visit));
        }
        let (declared, mut seen, mut last) = (self.count()?, 0, None::<Vec<u8>>);
        if declared == 0 {
            return Ok(());
        }
        loop {
            self.control.tick("reading positions", seen, declared.max(seen))?;
            let after = last.clone();
            let (page, is_last) = match self.read(move |tree| tree.positions_after(after.as_deref())) {
                // sled writes even to read.
                Err(error) if error.kind() == ErrorKind::Io && seen == 0 => (self.salvaged()?, true),
                page => (page?.ok_or_else(|| dropped(&self.place.name))?, false),
            };
            (seen, last) = (seen + page.len() as u64, page.last().map(|(key, _)| key.clone()));
            page.into_iter().try_for_each(&mut *visit)?;
            if is_last || last.is_none() {
                break;
            }
        }
        if seen < declared {
            Err(damaged(&self.place.name, format_args!("it has lost {}", counted(declared - seen, "position"))))
        } else {
            Ok(())
        }
    }

    fn salvaged(&self) -> Result<Vec<Entry>> {
        let (entries, unreadable) = salvage::positions(&self.place.path, &self.place.name, &self.control)?;
        unreadable.map_or(Ok(entries), Err)
    }

    /// Checks every entry, and gives how many have their value.
    pub fn check(&self) -> Result<u64> {
        let mut solved = 0;
        self.each(&mut |(_, known)| {
            solved += u64::from(known.value().is_some());
            Ok(())
        })?;
        Ok(solved)
    }

    /// Adds to what is known of some positions. They may wait in memory until [`PositionStore::flush`].
    pub fn add(&self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        let mut waiting = locked(&self.waiting);
        for (key, known) in entries {
            waiting.entry(key).and_modify(|old| *old = old.merged(known)).or_insert(known);
        }
        let is_full = waiting.len() >= MOST_WAITING;
        drop(waiting);
        if is_full { self.flush() } else { Ok(()) }
    }

    /// Makes all that was added durable. After an error it is not tried again.
    pub fn flush(&self) -> Result<()> {
        let entries: Vec<Entry> = std::mem::take(&mut *locked(&self.waiting)).into_iter().collect();
        batches(&entries)
            .map(<[Entry]>::to_vec)
            .try_for_each(|batch| self.write(move |tree| tree.commit_positions(&batch)))
    }

    /// Closes its files and frees its lock now.
    pub fn release(&self) {
        let worker = locked(&self.worker).take().filter(|worker| !worker.is_lost());
        // Nothing unwritten is at stake, and the next use reports any fault.
        let _ = worker.map(|worker| worker.release().wait(READ_GRACE, &self.control));
    }

    /// Deletes every entry, and says whether there was any.
    pub fn delete(&self) -> Result<bool> {
        let had_waiting = !std::mem::take(&mut *locked(&self.waiting)).is_empty();
        self.release();
        Ok(removal::delete(&self.place, &self.control)? || had_waiting)
    }

    /// The size of its files.
    pub fn bytes(&self) -> u64 {
        match self.place.folder.archive() {
            Some(archive) => archive.document_bytes(Topic::Positions, &self.table),
            None => files_below(&self.place.path).unwrap_or_default().iter().map(|(_, size)| size).sum(),
        }
    }

    /// Writes every entry to an archive, as documents whose keys are the table's name and a number.
    pub fn export(&self, writer: &mut ArchiveWriter) -> Result<()> {
        let (mut batch, mut bytes, mut numbers) = (Vec::new(), 0, 1..);
        let mut write = |batch: &mut Vec<(Vec<u8>, u64)>| {
            let key = format!("{} {}", self.table, numbers.next().unwrap_or(0));
            writer.document(Topic::Positions, &key, &encode(&std::mem::take(batch)))
        };
        self.each(&mut |(key, known)| {
            bytes += key.len() + 16;
            batch.push((key, known.bits()));
            if bytes >= BATCH_BYTES { write(&mut batch).map(|()| bytes = 0) } else { Ok(()) }
        })?;
        if batch.is_empty() { Ok(()) } else { write(&mut batch) }
    }

    /// Builds the tree again from its sound records, if it is damaged. Gives how many entries have their value.
    pub fn repair(&self) -> Result<u64> {
        if let Some(solved) = unless_damaged(self.check())? {
            return Ok(solved);
        }
        self.release();
        let Place { folder, name, path, .. } = &self.place;
        let lock =
            Arc::new(Lock::acquire_for(&format!("the table of {name}"), folder, &self.place.key(), &self.control)?);
        let declared = layout::sound_manifests(path)?.iter().map(|manifest| manifest.values).max().unwrap_or(0);
        let (entries, mut lent) = (self.salvaged()?, Self::new(folder, &self.table, &self.control));
        lent.place = self.place.under(&lock, path);
        let mut parts = batches(&entries).map(<[Entry]>::to_vec);
        let first = parts.next().unwrap_or_default();
        lent.write(move |tree| tree.restart_positions(&first))?;
        parts.try_for_each(|batch| lent.write(move |tree| tree.commit_positions(&batch)))?;
        lent.release();
        layout::tidy(path, Layout::Tree)?;
        if let Some(lost @ 1..) = declared.checked_sub(entries.len() as u64) {
            self.control.note(format!(
                "{name} has lost {}; a search finds them again when they are needed",
                counted(lost, "position")
            ));
        }
        Ok(entries.iter().filter(|(_, known)| known.value().is_some()).count() as u64)
    }
}

/// The entries in one document of an archive.
pub fn in_document(documents: &Collection, key: &str) -> Result<Vec<Entry>> {
    let entries: Vec<(Vec<u8>, u64)> = documents.get(key)?.unwrap_or_default();
    Ok(entries.into_iter().map(|(key, bits)| (key, Knowledge::from_bits(bits))).collect())
}

impl Drop for PositionStore {
    fn drop(&mut self) {
        // What waits is cheap to find again, so a failure loses nothing that matters.
        let _ = self.flush();
        self.release();
    }
}
