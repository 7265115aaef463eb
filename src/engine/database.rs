//! The library's front door.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::catalog::tables::Catalog;
use super::commands::archives::inspector;
use super::context::Context;
use crate::base::budget::USUAL_SECONDS;
use crate::base::control::{Control, Observer};
use crate::base::error::Result;

/// A folder of tables, one for each game that has been asked about.
///
/// Any number of threads and processes may use the same folder. A table is locked only while it
/// is being read or written, and is let go after a moment of idleness.
pub struct Database {
    pub(crate) catalog: Arc<Catalog>,
    budget_seconds: f64,
}

impl Database {
    /// Opens the database in `folder`, which is made when something is first stored.
    ///
    /// A file, a folder of other files and a newer format are refused, and left unchanged.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(folder, Control::default().observer().clone())
    }

    /// The same, with an observer that hears of progress and may stop long work.
    pub fn open_with(folder: impl AsRef<Path>, observer: Arc<dyn Observer>) -> Result<Self> {
        let control = Control::new(observer);
        let folder = inspector::open(folder.as_ref(), &control)?;
        Ok(Self { catalog: Arc::new(Catalog::open(folder, control)?), budget_seconds: USUAL_SECONDS })
    }

    /// Sets the work that a command may do on tables and searches that it was not asked for. It is usually 3 seconds.
    ///
    /// Work is counted, not timed: a second is about what a typical core does in one. With none, only what is stored
    /// and the theorems answer.
    pub fn with_budget(self, work: Duration) -> Self {
        Self { budget_seconds: work.as_secs_f64(), ..self }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.catalog.folder.root()
    }

    /// Closes every table's files and frees its lock now. The next query opens them again.
    pub fn release(&self) {
        self.catalog.release();
    }

    /// Another handle on the same open tables.
    pub(crate) fn share(&self) -> Self {
        Self { catalog: self.catalog.clone(), budget_seconds: self.budget_seconds }
    }

    pub(crate) fn context(&self) -> Context {
        Context::new(&self.catalog, self.budget_seconds)
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Database").field(&self.path()).finish()
    }
}
