//! Reading an archive, any part at a time.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::contents::{
    Contents, HEAD, INDEX_LINE, LONGEST_BLOCK, ListedDocument, ListedTable, MAGIC, TAIL, VERSION, block_checksum,
};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{ARCHIVE_CONTENTS, DOCUMENT, DOCUMENT_KEY};
use crate::base::text::{is_unprintable, printable, quoted};
use crate::base::threads::locked;
use crate::store::codec::Packed;
use crate::store::documents::envelope::Topic;
use crate::store::encoding::{checksum, decode_document, newer};
use crate::store::files::{WithPath, read_start};
use crate::store::manifest::Manifest;

/// Bytes that can be read from any place.
pub trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// An archive whose list of contents is sound. The rest is checked as it is read.
pub struct Archive {
    path: PathBuf,
    source: Mutex<Box<dyn Seekable>>,
    /// Each table, with where its packed blocks lie.
    tables: BTreeMap<String, (Manifest, Range<u64>)>,
    /// Where each document lies, and its checksum.
    documents: BTreeMap<(Topic, String), (Range<u64>, u32)>,
}

/// Whether `path` is a file that starts as an archive does.
pub fn is_archive(path: &Path) -> Result<bool> {
    Ok(path.is_file() && read_start(path, MAGIC.len())?.is_some_and(|start| start == MAGIC))
}

fn number<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes[at..at + N].try_into().expect("the slice has that length")
}

impl Archive {
    /// Opens a file.
    pub fn open(path: &Path) -> Result<Self> {
        // Opening a pipe could wait for ever.
        if !std::fs::metadata(path).reading(path)?.is_file() {
            return Err(not_an_archive(path));
        }
        Self::from_source(path, Box::new(File::open(path).reading(path)?))
    }

    /// Opens any bytes; `path` names them in errors.
    pub fn from_source(path: &Path, mut source: Box<dyn Seekable>) -> Result<Self> {
        let size = source.seek(SeekFrom::End(0)).reading(path)?;
        let mut archive =
            Self { path: path.into(), source: Mutex::new(source), tables: BTreeMap::new(), documents: BTreeMap::new() };
        let (contents, end) = archive.read_contents(size)?;
        let mut rest = HEAD..end;
        let is_sound = contents.tables.into_iter().all(|table| archive.place_table(table, &mut rest).is_some());
        if !is_sound {
            return Err(archive.damaged("its list of tables is wrong"));
        }
        for document in contents.documents {
            archive.place_document(document, &mut rest)?;
        }
        if !rest.is_empty() {
            return Err(archive.damaged("it holds more than it lists"));
        }
        Ok(archive)
    }

    /// The contents, and where they start.
    fn read_contents(&self, size: u64) -> Result<(Contents, u64)> {
        let head = self.read(0..HEAD.min(size))?;
        if !head.starts_with(MAGIC) {
            return Err(not_an_archive(&self.path));
        }
        let unsound = || self.damaged("it is cut short, or its list of contents fails its checksum");
        let room = size.checked_sub(HEAD + TAIL).ok_or_else(unsound)?;
        let version = u32::from_le_bytes(number(&head, MAGIC.len()));
        if version > VERSION {
            return Err(newer(format_args!("the archive {}", shown(&self.path)), version.into(), VERSION));
        }
        let tail = self.read(size - TAIL..size)?;
        let length = u64::from(u32::from_le_bytes(number(&tail, 0)));
        if length > room.min(ARCHIVE_CONTENTS.most) {
            return Err(unsound());
        }
        let start = size - TAIL - length;
        let bytes = self.read(start..size - TAIL)?;
        if checksum(&[&head, &bytes, &tail[..4]]).to_le_bytes() != tail[4..] {
            return Err(unsound());
        }
        Ok((decode_document(&bytes).ok_or_else(unsound)?, start))
    }

    /// Finds the table at the start of `rest`, and moves that past it.
    fn place_table(&mut self, ListedTable { manifest, length }: ListedTable, rest: &mut Range<u64>) -> Option<()> {
        let name = &manifest.name;
        let is_name = DOCUMENT_KEY.check(name.len()).is_ok() && !name.contains(|c| c == ' ' || is_unprintable(c));
        if !is_name || !manifest.is_plausible() || manifest.values == 0 {
            return None;
        }
        let blocks = take(rest, length)?;
        take(rest, manifest.blocks() * INDEX_LINE)?;
        self.tables.insert(name.clone(), (manifest, blocks)).is_none().then_some(())
    }

    fn place_document(&mut self, listed: ListedDocument, rest: &mut Range<u64>) -> Result<()> {
        let Some(topic) = Topic::ARCHIVED.into_iter().find(|topic| topic.name() == listed.topic) else {
            return Err(self.damaged(format_args!("no archive holds {}", quoted(&listed.topic))));
        };
        if listed.version > topic.version() {
            return Err(newer(
                format_args!("a {} in the archive", topic.noun()),
                listed.version.into(),
                topic.version(),
            ));
        }
        let is_bounded = DOCUMENT.check(listed.length).is_ok() && DOCUMENT_KEY.check(listed.key.len()).is_ok();
        let place = take(rest, listed.length).filter(|_| is_bounded && !listed.key.contains(is_unprintable));
        match place.map(|place| self.documents.insert((topic, listed.key), (place, listed.checksum))) {
            Some(None) => Ok(()),
            _ => Err(self.damaged("its list of documents is wrong")),
        }
    }

    /// The caller has bounded the range.
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let mut source = locked(&self.source);
        source.seek(SeekFrom::Start(range.start)).and_then(|_| source.read_exact(&mut bytes)).reading(&self.path)?;
        Ok(bytes)
    }

    /// The error for a fault in this archive.
    pub fn damaged(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::Damaged, format!("the archive {} is damaged: {cause}", shown(&self.path)))
            .with_help("nothing was changed; ask for a new copy")
    }

    /// Every table's manifest, by name.
    pub fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.tables.values().map(|(manifest, _)| manifest)
    }

    /// A table's manifest, which is empty if the archive lacks the table.
    pub fn manifest(&self, table: &str) -> Manifest {
        self.tables.get(table).map_or_else(|| Manifest::empty(table), |(manifest, _)| manifest.clone())
    }

    /// The bytes that a table takes in the file.
    pub fn table_bytes(&self, table: &str) -> u64 {
        self.tables
            .get(table)
            .map_or(0, |(manifest, blocks)| blocks.end - blocks.start + manifest.blocks() * INDEX_LINE)
    }

    /// The bytes of the documents of a topic whose keys start with the name of a table.
    pub fn document_bytes(&self, topic: Topic, table: &str) -> u64 {
        let own =
            self.documents.iter().filter(|((other, key), _)| *other == topic && key.split(' ').next() == Some(table));
        own.map(|(_, (place, _))| place.end - place.start).sum()
    }

    /// A block, with its checksum checked.
    pub fn block(&self, table: &str, index: u64) -> Result<Packed> {
        let unsound = || self.damaged(format_args!("block {index} of {} fails its checksum", quoted(table)));
        let (manifest, blocks) =
            self.tables.get(table).filter(|(manifest, _)| index < manifest.blocks()).ok_or_else(unsound)?;
        // A block starts where the line before its own says that the previous one ends.
        let lines =
            self.read(blocks.end + index.saturating_sub(1) * INDEX_LINE..blocks.end + (index + 1) * INDEX_LINE)?;
        let own = lines.len() - INDEX_LINE as usize;
        let start = if index == 0 { 0 } else { u64::from_le_bytes(number(&lines, 0)) };
        let (end, total) = (u64::from_le_bytes(number(&lines, own)), blocks.end - blocks.start);
        let ends_rightly = if index + 1 == manifest.blocks() { end == total } else { end < total };
        if !ends_rightly || end.checked_sub(start).is_none_or(|length| length > LONGEST_BLOCK) {
            return Err(unsound());
        }
        let bytes = self.read(blocks.start + start..blocks.start + end)?;
        if block_checksum(table, index, &bytes) != u32::from_le_bytes(number(&lines, own + 8)) {
            return Err(unsound());
        }
        Ok(Packed { index, count: manifest.count(index), bytes })
    }

    /// The keys of a topic's documents, in order.
    pub fn keys(&self, topic: Topic) -> Vec<String> {
        self.documents.keys().filter(|(other, _)| *other == topic).map(|(_, key)| key.clone()).collect()
    }

    /// A document's body, with its checksum checked.
    pub fn body(&self, topic: Topic, key: &str) -> Result<Option<Vec<u8>>> {
        let Some((place, stated)) = self.documents.get(&(topic, key.into())) else { return Ok(None) };
        let body = self.read(place.clone())?;
        if checksum(&[&body]) != *stated {
            return Err(self.damaged(format_args!("the {} {} fails its checksum", topic.noun(), quoted(key))));
        }
        Ok(Some(body))
    }

    /// Checks every byte of the file, and that every block decodes.
    pub fn check_whole(&self, control: &Control) -> Result<()> {
        for manifest in self.manifests() {
            for index in 0..manifest.blocks() {
                control.tick("checking", index, manifest.blocks())?;
                if self.block(&manifest.name, index)?.unpack().is_none() {
                    return Err(
                        self.damaged(format_args!("block {index} of {} does not decode", quoted(&manifest.name)))
                    );
                }
            }
        }
        self.documents.keys().try_for_each(|(topic, key)| control.check().and(self.body(*topic, key).map(drop)))
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Archive").field(&self.path).finish()
    }
}

/// The first `length` bytes of `rest`, which then starts after them.
fn take(rest: &mut Range<u64>, length: u64) -> Option<Range<u64>> {
    let end = rest.start.checked_add(length).filter(|&end| end <= rest.end)?;
    Some(std::mem::replace(&mut rest.start, end)..end)
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn not_an_archive(path: &Path) -> Error {
    Error::input(format!("{} is not a grundydb archive", shown(path)))
        .with_help("`export GAME into FILE.gdb` makes one")
}
