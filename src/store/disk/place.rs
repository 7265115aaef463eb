//! Where a table lies, and which lock guards it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use crate::store::files::{file_name, parent, table_key};
use crate::store::folder::Folder;
use crate::store::lock::Lock;

/// Where a table's files are, and whose lock covers them.
#[derive(Clone)]
pub struct Place {
    /// The database.
    pub folder: Folder,
    /// The table's name.
    pub name: String,
    /// The table's own folder.
    pub path: PathBuf,
    /// The lock, where `repair` holds it throughout and lends it. Otherwise each use takes it.
    pub lent: Option<Weak<Lock>>,
}

impl Place {
    /// The usual place of a table.
    pub fn of(folder: &Folder, name: &str) -> Self {
        Self { folder: folder.clone(), name: name.into(), path: folder.table(&table_key(name)), lent: None }
    }

    /// A table of the same name at `path`, which can be used for as long as the caller holds `lock`.
    pub fn under(&self, lock: &Arc<Lock>, path: &Path) -> Self {
        Self { path: path.into(), lent: Some(Arc::downgrade(lock)), ..self.clone() }
    }

    /// The name of the table's lock.
    pub fn key(&self) -> String {
        table_key(&self.name)
    }

    /// A hidden folder beside the table's, for what is not yet or no longer the table.
    pub fn beside(&self, purpose: &str) -> PathBuf {
        parent(&self.path).join(format!(".{purpose}-{}", file_name(&self.path)))
    }
}
