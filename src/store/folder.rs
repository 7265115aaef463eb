//! The database's folder: whose it is, and where each table lies in it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::files::{Writing, read_start, replace, sync};
use super::manifest::Manifest;
use super::{FORMAT, newer};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::quoted;

const MARKER: &str = "grundydb.format";
const MARKER_TEXT: &str = "grundydb format ";
const TABLES: &str = "tables";
const LOCKS: &str = "locks";
/// A folder that holds only these is still empty.
const IGNORED: [&str; 3] = [".gitignore", ".DS_Store", "lost+found"];

/// A folder that holds a database, or may.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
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

/// A table's folder.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The table's name, or the folder's if no manifest is sound.
    pub name: String,
    /// The manifest, if either copy of it is sound.
    pub manifest: Option<Manifest>,
}

impl Folder {
    /// Names a folder, without touching it.
    pub fn new(root: &Path) -> Result<Self> {
        let root = std::path::absolute(root)
            .map_err(|cause| Error::io(format_args!("use the folder {}", quoted(&root.to_string_lossy())), &cause))?;
        Ok(Self { root })
    }

    /// The path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Looks, and changes nothing. Refuses what belongs to someone else or to a newer version.
    pub fn state(&self) -> Result<State> {
        let refusal = |cause: String| {
            let message = format!("{} is not a grundydb database: {cause}", self.root.display());
            Error::new(ErrorKind::NotADatabase, message).with_help("name a new or empty folder with --db")
        };
        // Listed first: a database that appears meanwhile gets its marker before anything else.
        let names: Vec<String> = match fs::read_dir(&self.root) {
            Ok(entries) => entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect(),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(State::Empty),
            Err(cause) if cause.kind() == io::ErrorKind::NotADirectory => {
                return Err(refusal("it is a file, or lies below one".into()));
            }
            Err(cause) => return Err(Error::io(format_args!("read {}", self.root.display()), &cause)),
        };
        let marker = read_start(&self.root.join(MARKER), 256)?;
        let text = String::from_utf8_lossy(marker.as_deref().unwrap_or_default());
        match text.lines().next().and_then(|line| line.strip_prefix(MARKER_TEXT)?.parse::<u64>().ok()) {
            Some(format) if format == u64::from(FORMAT) => return Ok(State::Marked),
            Some(format) if format > u64::from(FORMAT) => {
                return Err(newer(format_args!("the database in {}", self.root.display()), format));
            }
            _ => {}
        }
        let mut others = names.iter().filter(|name| !IGNORED.contains(&name.as_str()) && !name.starts_with(MARKER));
        let own = |name: &String| [TABLES, LOCKS, "history"].contains(&name.as_str());
        if marker.is_some() && others.clone().all(own) || self.tables()?.iter().any(|table| table.manifest.is_some()) {
            return Ok(State::Unmarked);
        }
        others
            .next()
            .map_or(Ok(State::Empty), |name| Err(refusal(format!("it holds other files, such as {}", quoted(name)))))
    }

    /// Makes the folder a database, unless it is one.
    pub fn create(&self) -> Result<()> {
        if self.state()? == State::Empty {
            fs::create_dir_all(&self.root).writing(&self.root)?;
            self.mark()?;
        }
        [TABLES, LOCKS].iter().try_for_each(|folder| fs::create_dir_all(self.root.join(folder)).writing(&self.root))
    }

    /// Writes the marker.
    pub fn mark(&self) -> Result<()> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        let draft =
            self.root.join(format!("{MARKER}.{}.{}", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)));
        replace(&self.root.join(MARKER), &draft, format!("{MARKER_TEXT}{FORMAT}\n").as_bytes())?;
        sync(&self.root)
    }

    /// The prompt's history file.
    pub fn history(&self) -> PathBuf {
        self.root.join("history")
    }

    /// Every table, by name.
    pub fn tables(&self) -> Result<Vec<Entry>> {
        let mut tables = Vec::new();
        for entry in fs::read_dir(self.root.join(TABLES)).into_iter().flatten().flatten() {
            let key = entry.file_name().to_string_lossy().into_owned();
            if !key.starts_with('.') && entry.path().is_dir() {
                let manifest =
                    Manifest::read_either(&entry.path(), &key)?.filter(|manifest| table_key(&manifest.name) == key);
                tables.push(Entry { name: manifest.as_ref().map_or(key, |manifest| manifest.name.clone()), manifest });
            }
        }
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(tables)
    }

    pub(super) fn table(&self, key: &str) -> PathBuf {
        self.root.join(TABLES).join(key)
    }

    pub(super) fn lock(&self, key: &str, kind: &str) -> PathBuf {
        self.root.join(LOCKS).join(format!("{key}.{kind}"))
    }
}

/// The name of a table's folder: the table's own, cut short with a checksum if it is long.
pub(super) fn table_key(name: &str) -> String {
    const LONGEST: usize = 120;
    match name.get(..LONGEST - 9).filter(|_| name.len() > LONGEST) {
        Some(start) => format!("{start}~{:08x}", crc32fast::hash(name.as_bytes())),
        None => name.into(),
    }
}
