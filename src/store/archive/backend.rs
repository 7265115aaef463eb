//! A table in an archive, which answers only once it has passed its inspection.

use super::inspection::Item;
use super::reader::Archive;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::store::backend::{Backend, Commit};
use crate::store::codec::Packed;
use crate::store::folder::Folder;
use crate::store::manifest::Manifest;

pub struct Archived {
    /// The archive, as a database.
    pub folder: Folder,
    pub name: String,
    pub control: Control,
}

impl Archived {
    fn admitted(&self) -> Result<&Archive> {
        Ok(self.folder.admit(|| Item::Table(self.name.clone()), &self.control)?.expect("the folder is an archive"))
    }
}

impl Backend for Archived {
    fn manifest(&self) -> Result<Manifest> {
        Ok(self.admitted()?.manifest(&self.name))
    }

    fn block(&self, index: u64, _: usize) -> Result<Packed> {
        self.admitted()?.block(&self.name, index)
    }

    fn is_read_only(&self) -> bool {
        true
    }

    fn require_writable(&self) -> Result<()> {
        Err(self.folder.read_only())
    }

    fn commit(&self, _: Vec<Packed>, _: Option<(u64, u64)>) -> Result<Commit> {
        Err(self.folder.read_only())
    }

    fn delete(&self) -> Result<bool> {
        Err(self.folder.read_only())
    }

    fn bytes(&self) -> u64 {
        self.folder.archive().map_or(0, |archive| archive.table_bytes(&self.name))
    }

    /// What refuses more values is that it is read-only.
    fn room(&self) -> u64 {
        u64::MAX
    }
}
