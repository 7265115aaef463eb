//! Reading and adding to a tree of positions, under its lock. Its manifest counts them, so that a loss shows.

use std::path::Path;

use super::checkpoint::LockedTable;
use super::layout::{self, Layout};
use super::tree::Tree;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::knowledge::Knowledge;
use crate::store::entry::{self, Entry};
use crate::store::errors::damaged;
use crate::store::manifest::Manifest;

/// The entries that are read at a time.
const PAGE: usize = 4_096;

fn sound(store: &str, place: &[u8], record: &[u8]) -> Result<Entry> {
    let entry = entry::decode(store, record).filter(|(key, _)| entry::place(key) == place);
    entry.ok_or_else(|| damaged(store, "a position fails its checksum"))
}

fn get(tree: &mut Tree, store: &str, key: &[u8]) -> Result<Option<Knowledge>> {
    let place = entry::place(key);
    Ok(tree.get(&place)?.map(|record| sound(store, &place, &record)).transpose()?.map(|(_, known)| known))
}

impl LockedTable {
    /// What is stored of a position.
    pub fn position(&mut self, key: &[u8]) -> Result<Option<Knowledge>> {
        Ok(self.with_tree(|tree, manifest| get(tree, &manifest.name, key))?.flatten())
    }

    /// The next entries in order, from the start or after a key. `None` if nothing is stored.
    pub fn positions_after(&mut self, key: Option<&[u8]>) -> Result<Option<Vec<Entry>>> {
        self.with_tree(|tree, manifest| {
            let page = tree.page(key.map(entry::place).as_deref(), PAGE)?;
            page.iter().map(|(place, record)| sound(&manifest.name, place, record)).collect()
        })
    }

    /// A checkpoint: adds to what is known of some positions, durably.
    pub fn commit_positions(&mut self, entries: &[Entry]) -> Result<()> {
        self.lock_for_writing()?;
        let (path, folder) = (&self.place.path, &self.place.folder);
        let (old, layout) = layout::read(path, &self.place.name)?;
        folder.upgrade()?;
        match layout {
            Layout::Absent => self.create(|draft| self.add_positions(draft, entries, old, true)),
            Layout::Small | Layout::Tree => self.add_positions(path, entries, old, false),
        }
    }

    /// Starts the tree again with these positions. The old one stays where `repair` finds it.
    pub fn restart_positions(&mut self, entries: &[Entry]) -> Result<()> {
        self.lock_for_writing()?;
        self.place.folder.upgrade()?;
        layout::retire_tree(&self.place.path)?;
        self.add_positions(&self.place.path, entries, Manifest::empty(&self.place.name), true)
    }

    fn add_positions(&self, path: &Path, entries: &[Entry], mut manifest: Manifest, is_new: bool) -> Result<()> {
        let store = &self.place.name;
        let write = |tree: &mut Tree| {
            for (key, more) in entries {
                let old = get(tree, store, key)?;
                let new = old.map_or(*more, |old| old.merged(*more));
                if old.is_some_and(|old| old.contradicts(*more)) {
                    let message =
                        format!("{store} holds another value for a position than the one that was just found");
                    return Err(Error::new(ErrorKind::Damaged, message).with_help("run `verify`"));
                } else if old != Some(new) {
                    tree.insert(&entry::place(key), entry::encode(store, key, new))?;
                }
                manifest.values += u64::from(old.is_none());
            }
            Ok(manifest)
        };
        let read_back = |tree: &mut Tree| {
            let lost = || damaged(store, "a position is lost");
            entries.iter().try_for_each(|(key, _)| get(tree, store, key)?.map(drop).ok_or_else(lost))
        };
        let payload = entries.iter().map(|(key, _)| 2 * (key.len() + entry::HEAD) as u64).sum();
        self.write_tree(path, payload, is_new, write, read_back).map(drop)
    }
}
