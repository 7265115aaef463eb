//! Bundles: a run of very short blocks stored as one, since a record costs sled far more than its bytes.

use super::codec::Packed;
use crate::base::block::BLOCK_LEN;

/// The blocks in a bundle. The index of its first is a multiple of this.
pub const BLOCKS: u64 = 256;
/// The values in a bundle, which is how its records are told from a block's.
pub const COUNT: usize = BLOCKS as usize * BLOCK_LEN;

/// Whether a block is whole, and short enough.
pub fn suits(block: &Packed) -> bool {
    block.count == BLOCK_LEN && block.bytes.len() <= 64
}

/// The index of the bundle that would hold a block.
pub fn index_of(block: u64) -> u64 {
    block - block % BLOCKS
}

/// Divides consecutive blocks into runs, each with its bundle if it makes one.
pub fn runs(blocks: &[Packed]) -> impl Iterator<Item = (&[Packed], Option<Packed>)> {
    blocks.chunk_by(|_, next| !next.index.is_multiple_of(BLOCKS)).map(|run| {
        let bytes =
            || run.iter().flat_map(|block| [block.bytes.len() as u8].into_iter().chain(block.bytes.iter().copied()));
        let is_bundle = run.len() as u64 == BLOCKS && run.iter().all(suits);
        (run, is_bundle.then(|| Packed { index: run[0].index, count: COUNT, bytes: bytes().collect() }))
    })
}

/// A bundle that has been read, with where each of its blocks starts.
pub struct Bundle {
    packed: Packed,
    starts: Vec<usize>,
}

impl Bundle {
    pub fn new(packed: Packed) -> Self {
        let next = |&start: &usize| Some(start + 1 + usize::from(*packed.bytes.get(start)?));
        Self { starts: std::iter::successors(Some(0), next).collect(), packed }
    }

    /// One of its blocks.
    pub fn block(&self, index: u64) -> Option<Packed> {
        let place = index.checked_sub(self.packed.index).filter(|&place| place < BLOCKS)? as usize;
        let bytes = self.packed.bytes.get(self.starts.get(place)? + 1..*self.starts.get(place + 1)?)?;
        Some(Packed { index, count: BLOCK_LEN, bytes: bytes.to_vec() })
    }
}
