//! Writing an archive in one pass.

use std::io::Write;

use super::contents::{Contents, ListedDocument, ListedTable, MAGIC, VERSION, block_checksum};
use crate::base::error::{Error, Result};
use crate::base::limits::ARCHIVE_CONTENTS;
use crate::store::codec::Packed;
use crate::store::documents::envelope::Topic;
use crate::store::encoding::{checksum, encode};
use crate::store::manifest::Manifest;

/// Takes tables, then documents. Only [`ArchiveWriter::finish`] makes what it has written an archive.
pub struct ArchiveWriter<'a> {
    out: &'a mut dyn Write,
    contents: Contents,
}

fn head() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

impl<'a> ArchiveWriter<'a> {
    /// Starts an archive.
    pub fn new(out: &'a mut dyn Write) -> Result<Self> {
        let mut writer = Self { out, contents: Contents::default() };
        writer.write(&head())?;
        Ok(writer)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.out.write_all(bytes).map_err(|cause| Error::io("write the archive", &cause))
    }

    /// Adds a table, each of whose blocks `block` gives with just the values that `manifest` calls for.
    pub fn table(&mut self, manifest: &Manifest, mut block: impl FnMut(u64) -> Result<Packed>) -> Result<()> {
        assert!(self.contents.documents.is_empty(), "tables come before documents");
        let (mut lines, mut length) = (Vec::new(), 0u64);
        for index in 0..manifest.blocks() {
            let packed = block(index)?;
            self.write(&packed.bytes)?;
            length += packed.bytes.len() as u64;
            lines.extend(length.to_le_bytes());
            lines.extend(block_checksum(&manifest.name, index, &packed.bytes).to_le_bytes());
        }
        self.write(&lines)?;
        self.contents.tables.push(ListedTable { manifest: manifest.clone(), length });
        Ok(())
    }

    /// Adds a document.
    pub fn document(&mut self, topic: Topic, key: &str, body: &[u8]) -> Result<()> {
        self.write(body)?;
        self.contents.documents.push(ListedDocument {
            topic: topic.name().into(),
            version: topic.version(),
            key: key.into(),
            length: body.len() as u64,
            checksum: checksum(&[body]),
        });
        Ok(())
    }

    /// Ends the archive with the list of its contents.
    pub fn finish(mut self) -> Result<()> {
        let contents = encode(&self.contents);
        let length = (ARCHIVE_CONTENTS.check(contents.len())? as u32).to_le_bytes();
        let checksum = checksum(&[&head(), &contents, &length]).to_le_bytes();
        self.write(&[&contents[..], &length, &checksum].concat())
    }
}
