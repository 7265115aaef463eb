//! The database's folder: whose it is, and where each thing lies in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io};

use super::archive::inspection::{Inspection, Inspector, Item};
use super::archive::reader::Archive;
use super::disk::layout::sound_manifests;
use super::documents::envelope::{self, Envelope, Topic};
use super::encoding::{FORMAT, newer};
use super::files::{WithPath, file_name, files_below, is_folder, list, read_start, replace, sync_folder, table_key};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::quoted;

const MARKER: &str = "grundydb.format";
const MARKER_TEXT: &str = "grundydb format ";
const TABLES: &str = "tables";
const DOCUMENTS: &str = "documents";
const LOCKS: &str = "locks";
const LOST: &str = "lost";
const HISTORY: &str = "history";
/// A folder that holds only these is still empty.
const IGNORED: [&str; 3] = [".gitignore", ".DS_Store", "lost+found"];

/// A folder that holds a database, or may. An archive can stand in for one, and is then only read.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    archive: Option<Arc<Archive>>,
    inspection: Option<Arc<Inspection>>,
}

/// What a folder holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing yet.
    Empty,
    /// A database.
    Marked,
    /// A database whose marker is lost or garbled.
    Unmarked,
}

/// A folder among the tables.
#[derive(Clone, Debug)]
pub struct TableFolder {
    /// The name of the table that belongs there, or the folder's own if no manifest gives that.
    pub name: String,
    pub(super) path: PathBuf,
    pub(super) has_manifest: bool,
    /// The table that its manifests speak of, if that belongs elsewhere.
    pub(super) misplaced: Option<String>,
}

impl TableFolder {
    /// The table whose positions it holds, if it holds positions rather than a table.
    pub fn owner(&self) -> Option<&str> {
        self.name.strip_prefix("positions(")?.strip_suffix(')')
    }
}

/// From format 3 on the number stands twice, so that no flipped bit turns one format's marker into another's.
fn marker_of(format: u32) -> String {
    let again = if format < 3 { String::new() } else { format!("{format}\n") };
    format!("{MARKER_TEXT}{format}\n{again}")
}

/// Whether a marker is one flipped bit away from that of a known format.
fn is_garbled(marker: &[u8]) -> bool {
    (1..=FORMAT).map(marker_of).any(|known| {
        let flipped: u32 = known.bytes().zip(marker).map(|(known, byte)| (known ^ byte).count_ones()).sum();
        known.len() == marker.len() && flipped == 1
    })
}

/// Whether a path leads to one of the files that make up some database.
pub fn is_database_file(path: &Path) -> bool {
    let unwritten = || Some(fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?.join(path.file_name()?));
    let Some(path) = fs::canonicalize(path).ok().or_else(unwritten) else { return false };
    path.ancestors().any(|part| {
        let name = file_name(part);
        name == MARKER
            || [TABLES, DOCUMENTS, LOCKS, LOST, HISTORY].contains(&name.as_str())
                && part.with_file_name(MARKER).exists()
    })
}

impl Folder {
    /// Names a folder, without touching it.
    pub fn new(root: &Path) -> Result<Self> {
        let root = std::path::absolute(root)
            .map_err(|cause| Error::io(format_args!("use the folder {}", quoted(&root.to_string_lossy())), &cause))?;
        Ok(Self { root, archive: None, inspection: None })
    }

    /// Opens an archive, whose items are taken as they are. That is for those who check them.
    pub fn of_archive(path: &Path) -> Result<Self> {
        Ok(Self { archive: Some(Arc::new(Archive::open(path)?)), ..Self::new(path)? })
    }

    /// The same archive, in which no table or document is read before `inspector` has passed it.
    pub fn inspected_by(&self, inspector: Box<dyn Inspector>) -> Self {
        Self { inspection: Some(Arc::new(Inspection::new(inspector))), ..self.clone() }
    }

    /// The same folder or archive with no inspector, for what reads only lengths and checksums.
    pub(super) fn uninspected(&self) -> Self {
        Self { inspection: None, ..self.clone() }
    }

    /// The archive, if this is one.
    pub fn archive(&self) -> Option<&Archive> {
        self.archive.as_deref()
    }

    /// The archive, if this is one, once an item has passed its inspection.
    pub(super) fn admit(&self, item: impl FnOnce() -> Item, control: &Control) -> Result<Option<&Archive>> {
        if let Some(inspection) = &self.inspection {
            inspection.admit(item(), control)?;
        }
        Ok(self.archive())
    }

    /// Fails if this is an archive, which nothing may change.
    pub fn refuse_if_archive(&self) -> Result<()> {
        if self.archive.is_some() { Err(self.read_only()) } else { Ok(()) }
    }

    /// The refusal to change an archive.
    pub(super) fn read_only(&self) -> Error {
        let message = format!("cannot write to {}: an archive is read-only", self.root.display());
        Error::new(ErrorKind::Io, message).with_help("`import` it into a database, and work there")
    }

    /// The path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Looks, and changes nothing. Refuses what belongs to someone else or to a newer version.
    pub fn state(&self) -> Result<State> {
        if self.archive.is_some() || self.format()?.is_some() {
            return Ok(State::Marked);
        }
        let names: Vec<String> = match fs::read_dir(&self.root) {
            Err(cause) if cause.kind() == io::ErrorKind::NotADirectory => {
                return Err(self.refusal("it is a file that is no archive, or lies below a file"));
            }
            _ => list(&self.root)?.iter().map(|path| file_name(path)).collect(),
        };
        // A database that has appeared meanwhile got its marker before anything else.
        if self.format()?.is_some() {
            return Ok(State::Marked);
        }
        let mut others = names.iter().filter(|name| !IGNORED.contains(&name.as_str()) && !name.starts_with(MARKER));
        let is_ours = |name: &String| [TABLES, DOCUMENTS, LOCKS, LOST, HISTORY].contains(&name.as_str());
        let has_marker = names.iter().any(|name| name == MARKER);
        if has_marker && others.clone().all(is_ours) || self.holds_our_data()? {
            return Ok(State::Unmarked);
        }
        match others.next() {
            Some(name) => Err(self.refusal(&format!("it holds other files, such as {}", quoted(name)))),
            None => Ok(State::Empty),
        }
    }

    fn holds_our_data(&self) -> Result<bool> {
        if self.tables()?.iter().any(|table| table.has_manifest) {
            return Ok(true);
        }
        for topic in Topic::ALL {
            for (file, _) in files_below(&self.documents().join(topic.name()))? {
                if Envelope::parse(&read_start(&file, envelope::LONGEST)?.unwrap_or_default(), topic)?.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn refusal(&self, cause: &str) -> Error {
        let message = format!("{} is not a grundydb database: {cause}", self.root.display());
        Error::new(ErrorKind::NotADatabase, message).with_help("name a new or empty folder with --db")
    }

    /// The format that the marker gives, if it is sound. A newer one is an error.
    fn format(&self) -> Result<Option<u64>> {
        let marker = read_start(&self.root.join(MARKER), 256)?.unwrap_or_default();
        let text = String::from_utf8_lossy(&marker);
        match text.lines().next().and_then(|line| line.strip_prefix(MARKER_TEXT)?.parse::<u64>().ok()) {
            Some(format) if format > FORMAT.into() && is_garbled(&marker) && self.holds_our_data()? => Ok(None),
            Some(format) if format > FORMAT.into() => {
                Err(newer(format_args!("the database in {}", self.root.display()), format, FORMAT))
            }
            format => Ok(format.filter(|&format| format > 0)),
        }
    }

    /// Makes the folder a database, unless it is one.
    pub fn create(&self) -> Result<()> {
        self.refuse_if_archive()?;
        let is_new = self.state()? == State::Empty;
        if is_new {
            fs::create_dir_all(&self.root).writing(&self.root)?;
            self.write_marker()?;
        }
        for folder in [TABLES, LOCKS] {
            match fs::create_dir(self.root.join(folder)) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                made => made.writing(&self.root)?,
            }
        }
        if is_new { sync_folder(&self.root) } else { Ok(()) }
    }

    /// Comes before every write, so that an earlier release refuses what it would misread.
    pub(super) fn upgrade(&self) -> Result<()> {
        if self.format()?.is_some_and(|format| format < FORMAT.into()) { self.mark() } else { Ok(()) }
    }

    /// Writes the marker, durably.
    pub(super) fn mark(&self) -> Result<()> {
        self.write_marker()?;
        sync_folder(&self.root)
    }

    fn write_marker(&self) -> Result<()> {
        // No lock covers the marker, so each writer has a draft of its own.
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        let draft = format!("{MARKER}.{}.{}", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed));
        replace(&self.root.join(MARKER), &self.root.join(draft), marker_of(FORMAT).as_bytes())
    }

    /// The prompt's history file.
    #[cfg(feature = "shell")]
    pub fn history(&self) -> PathBuf {
        self.root.join(HISTORY)
    }

    /// Every table's folder, by name.
    pub fn tables(&self) -> Result<Vec<TableFolder>> {
        if let Some(archive) = self.archive() {
            let listed = |name: String| TableFolder {
                path: self.table(&table_key(&name)),
                name,
                has_manifest: true,
                misplaced: None,
            };
            return Ok(archive.manifests().map(|manifest| listed(manifest.name.clone())).collect());
        }
        let mut tables = Vec::new();
        for path in list(&self.tables_path())? {
            let key = file_name(&path);
            if key.starts_with('.') || !is_folder(&path)? {
                continue;
            }
            let names: Vec<String> = sound_manifests(&path)?.into_iter().map(|manifest| manifest.name).collect();
            let own = names.iter().find(|name| table_key(name) == key).cloned();
            let misplaced = names.first().filter(|_| own.is_none()).cloned();
            tables.push(TableFolder { name: own.unwrap_or(key), path, has_manifest: !names.is_empty(), misplaced });
        }
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(tables)
    }

    /// The names of the tables that have positions stored beside them, in order.
    pub fn position_owners(&self) -> Result<Vec<String>> {
        let mut owners: Vec<String> = match self.archive() {
            Some(archive) => archive
                .keys(Topic::Positions)
                .iter()
                .filter_map(|key| key.split(' ').next().map(String::from))
                .collect(),
            None => self.tables()?.iter().filter_map(|listed| listed.owner().map(String::from)).collect(),
        };
        owners.dedup();
        Ok(owners)
    }

    pub(super) fn tables_path(&self) -> PathBuf {
        self.root.join(TABLES)
    }

    pub(super) fn table(&self, key: &str) -> PathBuf {
        self.tables_path().join(key)
    }

    pub(super) fn documents(&self) -> PathBuf {
        self.root.join(DOCUMENTS)
    }

    pub(super) fn locks(&self) -> PathBuf {
        self.root.join(LOCKS)
    }

    /// Where `repair` puts the files of documents that it cannot mend.
    pub(super) fn lost(&self) -> PathBuf {
        self.root.join(LOST)
    }
}
