//! The documents of one topic.
//!
//! A definition cannot be computed again, so each document is kept in two files. Either is
//! replaced whole, and the later sound one counts. So readers need no lock, and a crash between
//! the two writes loses nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use super::envelope::Topic;

use super::envelope::{self, Envelope};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{DOCUMENT, DOCUMENT_KEY};
use crate::base::text::{printable, quoted};
use crate::store::archive::inspection::Item;
use crate::store::encoding::{decode_document, encode};
use crate::store::errors::unless_damaged;
use crate::store::files::{
    WithPath, escaped, exists, file_name, list, parent, read_start, remove, replace, sync_folder,
};
use crate::store::folder::Folder;
use crate::store::lock::Lock;

const COPY: &str = ".copy";
/// Hidden, so that readers pass it over.
const DRAFT: &str = ".draft";

/// The documents of one topic, each under a key that may be any text.
#[derive(Clone)]
pub struct Collection {
    pub(in crate::store) folder: Folder,
    pub(in crate::store) topic: Topic,
    pub(in crate::store) control: Control,
}

/// What the two files of one name hold.
#[derive(Default)]
pub(in crate::store) struct Slot {
    /// The later sound copy.
    pub document: Option<Envelope>,
    /// How many of the files hold just that.
    pub copies: usize,
    /// The files that are unsound, or that hold the document of another key, with that document.
    pub faulty: Vec<(PathBuf, Option<Envelope>)>,
}

impl Slot {
    /// Whether there was a document, of which no sound copy is left.
    fn is_lost(&self) -> bool {
        self.document.is_none() && !self.faulty.is_empty()
    }
}

impl Collection {
    /// Touches nothing on disk.
    pub fn new(folder: &Folder, topic: Topic, control: &Control) -> Self {
        Self { folder: folder.clone(), topic, control: control.clone() }
    }

    /// The document under `key`, if there is one.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let decode =
            |body: Vec<u8>| decode_document(&body).ok_or_else(|| self.damaged(&quoted(key), "does not decode"));
        self.body(key)?.map(decode).transpose()
    }

    /// Stores a document durably, in place of any other under `key`. A reader sees the old one or the new.
    pub fn put<T: Serialize + ?Sized>(&self, key: &str, document: &T) -> Result<()> {
        self.put_body(key, encode(&document))
    }

    /// Stores what `change` makes of the document, which nobody else can change meanwhile. `None` leaves it as it is.
    pub fn update<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        change: impl FnOnce(Option<T>) -> Result<Option<T>>,
    ) -> Result<()> {
        let _lock = self.lock()?;
        change(self.get(key)?)?.map_or(Ok(()), |document| self.write(key, encode(&document)))
    }

    /// The same, where a damaged document counts as none. Storing what is there already writes nothing.
    pub fn update_or_replace<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        mut change: impl FnMut(Option<T>) -> Option<T>,
    ) -> Result<()> {
        let mut changed = || -> Result<Option<Vec<u8>>> {
            let old = unless_damaged(self.body(key))?.flatten();
            let new = change(old.as_deref().and_then(decode_document)).map(|document| encode(&document));
            Ok(new.filter(|new| old.as_ref() != Some(new)))
        };
        if changed()?.is_none() {
            return Ok(());
        }
        let _lock = self.lock()?;
        changed()?.map_or(Ok(()), |body| self.write(key, body))
    }

    /// Removes a document, sound or not, and says whether there was one.
    pub fn remove(&self, key: &str) -> Result<bool> {
        self.folder.refuse_if_archive()?;
        let files = self.files(&escaped(key));
        let is_there = || Ok::<_, Error>(exists(&files[0])? || exists(&files[1])?);
        if !is_there()? {
            return Ok(false);
        }
        let _lock = self.lock()?;
        let was_there = is_there()?;
        // The file that may be behind goes first, so that a crash brings no older edition back.
        files.iter().rev().try_for_each(|file| remove(file))?;
        sync_folder(&self.path())?;
        Ok(was_there)
    }

    /// The keys of the sound documents, in order.
    pub fn keys(&self) -> Result<Vec<String>> {
        if let Some(archive) = self.folder.archive() {
            return Ok(archive.keys(self.topic));
        }
        let mut keys = Vec::new();
        for name in self.names()? {
            keys.extend(self.read(&name)?.document.map(|document| document.key));
        }
        keys.sort();
        Ok(keys)
    }

    /// The keys that are the name of `table`, alone or before a space.
    pub fn keys_of(&self, table: &str) -> Result<Vec<String>> {
        let mut keys = self.keys()?;
        keys.retain(|key| key.split(' ').next() == Some(table));
        Ok(keys)
    }

    /// The bytes of the document under `key`.
    pub fn body(&self, key: &str) -> Result<Option<Vec<u8>>> {
        if let Some(archive) = self.folder.admit(|| Item::Document(self.topic, key.into()), &self.control)? {
            return archive.body(self.topic, key);
        }
        let slot = self.read(&escaped(key))?;
        if slot.is_lost() {
            return Err(self.damaged(&quoted(key), "has no sound copy"));
        }
        Ok(slot.document.map(|document| document.body))
    }

    /// Stores bytes that [`Collection::body`] gave.
    pub fn put_body(&self, key: &str, body: Vec<u8>) -> Result<()> {
        // Storing what is there already needs no lock, and so works where nothing can be written.
        if unless_damaged(self.body(key))?.flatten().is_some_and(|old| old == body) {
            return Ok(());
        }
        let _lock = self.lock()?;
        self.write(key, body)
    }

    /// An error for each document that has no sound copy, and so is missing from [`Collection::keys`].
    pub fn losses(&self) -> Result<Vec<Error>> {
        let mut losses = Vec::new();
        for name in self.names()? {
            if self.read(&name)?.is_lost() {
                losses.push(self.damaged(&format!("in {}", printable(&name)), "has no sound copy"));
            }
        }
        Ok(losses)
    }

    fn path(&self) -> PathBuf {
        self.folder.documents().join(self.topic.name())
    }

    /// The two files of a name, in the order in which they are written.
    fn files(&self, name: &str) -> [PathBuf; 2] {
        [self.path().join(format!("{name}{COPY}")), self.path().join(name)]
    }

    pub(in crate::store) fn names(&self) -> Result<BTreeSet<String>> {
        let files = list(&self.path())?.into_iter().map(|file| file_name(&file)).filter(|file| !file.starts_with('.'));
        Ok(files.map(|file| file.strip_suffix(COPY).unwrap_or(&file).to_owned()).collect())
    }

    pub(in crate::store) fn read(&self, name: &str) -> Result<Slot> {
        let (mut slot, mut sound) = (Slot::default(), Vec::new());
        for file in self.files(name) {
            let Some(bytes) = read_start(&file, envelope::LONGEST)? else { continue };
            match Envelope::parse(&bytes, self.topic)? {
                Some(document) if escaped(&document.key) == name => sound.push(document),
                other => slot.faulty.push((file, other)),
            }
        }
        sound.sort_by_key(|document| document.edition);
        slot.copies = sound.iter().filter(|&document| Some(document) == sound.last()).count();
        slot.document = sound.pop();
        Ok(slot)
    }

    pub(in crate::store) fn lock(&self) -> Result<Lock> {
        let name = self.topic.name();
        Lock::acquire_for(&format!("the {name}"), &self.folder, &format!(".{name}"), &self.control)
    }

    /// The caller holds the lock.
    fn write(&self, key: &str, body: Vec<u8>) -> Result<()> {
        DOCUMENT_KEY.check(key.len())?;
        DOCUMENT.check(body.len())?;
        let edition = self.read(&escaped(key))?.document.map_or(1, |old| old.edition.saturating_add(1));
        self.write_twice(&Envelope { edition, key: key.into(), body })
    }

    pub(in crate::store) fn write_twice(&self, document: &Envelope) -> Result<()> {
        self.folder.upgrade()?;
        let path = self.path();
        let mut changed_folders = vec![path.as_path()];
        if !exists(&path)? {
            fs::create_dir_all(&path).writing(&path)?;
            changed_folders.extend([parent(&path), self.folder.root()]);
        }
        let (bytes, [first, second]) = (document.to_bytes(self.topic), self.files(&escaped(&document.key)));
        replace(&first, &path.join(DRAFT), &bytes)?;
        // From here on readers see the new document, so a failure would be untrue.
        let synced = |()| changed_folders.into_iter().try_for_each(sync_folder);
        if let Err(error) = replace(&second, &path.join(DRAFT), &bytes).and_then(synced) {
            let what = format!("the {} {}", self.topic.noun(), quoted(&document.key));
            self.control.note(format!("{what} is stored, but not safely; run `repair`: {error}"));
        }
        Ok(())
    }

    pub(in crate::store) fn damaged(&self, which: &str, cause: &str) -> Error {
        Error::new(ErrorKind::Damaged, format!("the {} {which} is damaged: it {cause}", self.topic.noun()))
            .with_help("run `repair`")
    }
}
