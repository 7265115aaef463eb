//! What a table needs from the place where its blocks lie.

use super::codec::Packed;
use super::manifest::Manifest;
use crate::base::error::Result;

/// Waits until a commit is durable.
pub type Commit = Box<dyn FnOnce() -> Result<()> + Send>;

/// One table's manifest and blocks: on disk in a file or in sled, in an archive, or in memory.
pub trait Backend: Send + Sync {
    /// The manifest as it is now.
    fn manifest(&self) -> Result<Manifest>;

    /// A block with at least `count` values, with its checksums checked.
    fn block(&self, index: u64, count: usize) -> Result<Packed>;

    /// Whether it may never be written, as opposed to being unable to take a write now.
    fn is_read_only(&self) -> bool {
        false
    }

    /// Fails if no commit could succeed.
    fn require_writable(&self) -> Result<()>;

    /// Starts to store consecutive blocks, and the start and length of a proved period.
    fn commit(&self, blocks: Vec<Packed>, period: Option<(u64, u64)>) -> Result<Commit>;

    /// Deletes the table, and says whether there was one. After an error it is still there.
    fn delete(&self) -> Result<bool>;

    /// The bytes that the table takes where it lies.
    fn bytes(&self) -> u64;

    /// The bytes that it could grow by.
    fn room(&self) -> u64;

    /// The bytes of blocks that are held in memory.
    fn held_bytes(&self) -> usize {
        0
    }

    /// Closes its files and frees its lock, and if it `waits` returns only once that is done.
    fn release(&self, _waits: bool) {}

    /// Forgets the blocks that it has read.
    fn forget(&self) {}
}
