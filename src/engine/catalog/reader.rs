//! Reading a table's values: by position, or in rank order.

use std::sync::Arc;

use super::tables::{Extent, GameTable};
use crate::base::block::{BLOCK_LEN, Block};
use crate::base::error::{ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::solve::solver::Prior;
use crate::space::position::{Position, saturated};
use crate::space::rank::Ranker;
use crate::store::manifest::Manifest;
use crate::store::table::Table;

/// After this many reads in a row from one block, unpacking it is cheaper than picking at its planes.
const UNPACK_AFTER: u32 = 2_000;

/// Looks up positions in the levels that a table holds whole.
#[derive(Clone)]
pub struct Reader {
    table: Arc<GameTable>,
    manifest: Arc<Manifest>,
    ranker: Arc<Ranker>,
    current: Option<(u64, Arc<Block>)>,
    reads: u32,
    unpacked: (u64, Vec<Nimber>),
}

impl Reader {
    /// `None` if no level is stored.
    pub fn new(table: &Arc<GameTable>, extent: &Extent) -> Option<Self> {
        let (manifest, ranker) = (extent.manifest.clone(), extent.ranker.clone()?);
        Some(Self { table: table.clone(), manifest, ranker, current: None, reads: 0, unpacked: (0, Vec::new()) })
    }

    /// The same for the table as it was when last read.
    pub fn recent(table: &Arc<GameTable>) -> Result<Option<Self>> {
        Ok(Self::new(table, &*table.recent_extent()?))
    }

    /// The same for a search, which can do without a table that cannot be read.
    pub fn if_readable(table: &Arc<GameTable>) -> Result<Option<Self>> {
        Self::recent(table).or_else(|error| if error.kind() == ErrorKind::Io { Ok(None) } else { Err(error) })
    }

    pub fn level(&self) -> u64 {
        self.ranker.level()
    }

    pub fn block(&self, index: u64) -> Result<Arc<Block>> {
        self.table.table.block(index, self.manifest.count(index))
    }

    pub fn uncached_block(&self, index: u64) -> Result<Block> {
        self.table.table.read(index, self.manifest.count(index))
    }

    #[inline]
    pub fn value(&mut self, position: &[u64]) -> Result<Nimber> {
        let rank = self.ranker.rank(position);
        match self.unpacked.1.get(rank.wrapping_sub(self.unpacked.0) as usize) {
            Some(&value) => Ok(value),
            None => self.fetch(rank),
        }
    }

    /// The value of a position as it was typed, which may be several heaps. `None` if it lies past the table.
    pub fn value_as_typed(&mut self, position: &Position) -> Result<Option<Nimber>> {
        let game = &self.table.game;
        let simplified = game.rules.simplified(position, game.statistic);
        let position = simplified.as_ref().unwrap_or(position);
        if game.space.level_of(position) > self.level() {
            return Ok(None);
        }
        if !game.is_one_heap() {
            return self.value(&game.space.coordinates(position)).map(Some);
        }
        saturated(position.piles()).into_iter().try_fold(0, |sum, heap| Ok(sum ^ self.value(&[heap])?)).map(Some)
    }

    fn fetch(&mut self, rank: u64) -> Result<Nimber> {
        let index = rank / BLOCK_LEN as u64;
        if self.current.as_ref().is_none_or(|(current, _)| *current != index) {
            (self.current, self.reads) = (Some((index, self.block(index)?)), 0);
        }
        let (_, block) = self.current.as_ref().expect("just set");
        self.reads += 1;
        if self.reads == UNPACK_AFTER {
            self.unpacked = (index * BLOCK_LEN as u64, block.values());
        }
        Ok(block.get(rank as usize % BLOCK_LEN))
    }
}

/// Values in rank order from a source of blocks, of which one is kept at a time.
pub struct Sequential<F> {
    fetch: F,
    current: Option<u64>,
    values: Vec<Nimber>,
}

impl<F: FnMut(u64) -> Result<Option<Block>>> Sequential<F> {
    pub fn new(fetch: F) -> Self {
        Self { fetch, current: None, values: Vec::new() }
    }
}

/// The values of `manifest`, read past the cache.
pub fn stored<'a>(table: &'a Table, manifest: &'a Manifest) -> impl Prior + 'a {
    Sequential::new(|index| (index < manifest.blocks()).then(|| table.read(index, manifest.count(index))).transpose())
}

/// The first `count` values of `manifest`, which has that many.
pub fn first_values(table: &Table, manifest: &Manifest, count: u64) -> Result<Vec<Nimber>> {
    let (mut blocks, mut values) = (stored(table, manifest), Vec::new());
    while (values.len() as u64) < count {
        values.extend_from_slice(blocks.known_from(values.len() as u64)?);
    }
    values.truncate(count as usize);
    Ok(values)
}

impl<F: FnMut(u64) -> Result<Option<Block>>> Prior for Sequential<F> {
    fn known_from(&mut self, rank: u64) -> Result<&[Nimber]> {
        let index = rank / BLOCK_LEN as u64;
        if self.current != Some(index) {
            self.values = (self.fetch)(index)?.map_or(Vec::new(), |block| block.values());
            self.current = Some(index);
        }
        Ok(self.values.get(rank as usize % BLOCK_LEN..).unwrap_or_default())
    }
}
