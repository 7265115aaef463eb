//! Extending a table. Values gather in memory, with no lock held, and go to disk in checkpoints.

use std::time::{Duration, Instant};

use super::backend::Commit;
use super::bundle;
use super::codec::Packed;
use super::manifest::Manifest;
use super::table::Table;
use crate::base::block::{BLOCK_LEN, Block};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::machine::require_reserve;
use crate::base::nimber::Nimber;

/// A crash loses about this much work, and the checkpoint under way.
const INTERVAL: Duration = Duration::from_secs(2);
/// A checkpoint also comes after this many bytes, which bounds sled's memory and the time that it holds the lock.
const BATCH: usize = 12 << 20;
/// A new table's batches start small and double, so that a short build too is written while it is being solved.
const FIRST_BATCH: usize = 1 << 20;
/// However short a block is, it costs sled about as much memory as one of this many bytes.
const LEAST_COST: usize = 256;
/// One that goes into a bundle costs only its room while it waits.
const BUNDLED_COST: usize = 64;
/// The first batch, the block being filled, and packing it.
const MEMORY: u64 = 6 << 20;

/// Appends to a table. Only [`Appender::finish`] makes the last values durable.
pub struct Appender<'a> {
    table: &'a Table,
    /// The whole blocks since the last checkpoint.
    blocks: Vec<Packed>,
    bytes: usize,
    batch: usize,
    /// The block being filled, and its values.
    index: u64,
    values: Vec<Nimber>,
    last_checkpoint: (Instant, u64),
    /// Checkpoints run beside the solver, one at a time.
    pending: Option<Commit>,
    is_known_writable: bool,
}

impl<'a> Appender<'a> {
    /// Goes on after the values of `manifest`. If the table cannot be written, the first value fails.
    pub fn new(table: &'a Table, manifest: &Manifest) -> Result<Self> {
        require_reserve(MEMORY, || format!("storing values of {}", table.name()))?;
        let index = manifest.values / BLOCK_LEN as u64;
        let mut values = Vec::new();
        // Reading the last block also shows a loss now, rather than after the work.
        if let Some(last) = manifest.blocks().checked_sub(1) {
            values = table.read(last, manifest.count(last))?.values();
            values.truncate(manifest.count(index));
        }
        Ok(Self {
            table,
            blocks: Vec::new(),
            bytes: 0,
            batch: if manifest.values == 0 { FIRST_BATCH } else { BATCH },
            index,
            values,
            last_checkpoint: (Instant::now(), manifest.values),
            pending: None,
            is_known_writable: false,
        })
    }

    /// The rank of the next value.
    pub fn end(&self) -> u64 {
        self.index * BLOCK_LEN as u64 + self.values.len() as u64
    }

    /// Appends values.
    pub fn push(&mut self, mut values: &[Nimber]) -> Result<()> {
        while let Some((filling, rest)) = values.split_at_checked(BLOCK_LEN - self.values.len()) {
            self.values.extend_from_slice(filling);
            self.push_block(Packed::new(self.index, Block::from_values(&self.values)))?;
            values = rest;
        }
        self.values.extend_from_slice(values);
        self.checkpoint_if_due()
    }

    /// Appends the block being filled, made elsewhere. Only the last may be short.
    pub fn push_block(&mut self, block: Packed) -> Result<()> {
        let cost = if bundle::suits(&block) { BUNDLED_COST } else { LEAST_COST };
        (self.index, self.bytes) = (self.index + 1, self.bytes + block.bytes.len().max(cost));
        self.values.clear();
        self.blocks.push(block);
        self.checkpoint_if_due()
    }

    fn checkpoint_if_due(&mut self) -> Result<()> {
        if !self.is_known_writable && self.end() > self.last_checkpoint.1 {
            self.table.backend.require_writable()?;
            self.is_known_writable = true;
        }
        if self.bytes < self.batch && self.last_checkpoint.0.elapsed() < INTERVAL {
            return Ok(());
        }
        self.batch = BATCH.min(2 * self.batch);
        self.checkpoint(None)
    }

    fn settle(&mut self) -> Result<()> {
        if let Some(await_commit) = self.pending.take() {
            await_commit()?;
            self.table.manifest()?;
        }
        Ok(())
    }

    fn checkpoint(&mut self, period: Option<(u64, u64)>) -> Result<()> {
        self.settle()?;
        let mut blocks = std::mem::take(&mut self.blocks);
        if !self.values.is_empty() && self.end() > self.last_checkpoint.1 {
            blocks.push(Packed::new(self.index, Block::from_values(&self.values)));
        }
        let is_new_period = period.is_some() && period != self.table.manifest()?.period;
        if !blocks.is_empty() || is_new_period {
            self.pending = Some(self.table.backend.commit(blocks, period)?);
        }
        (self.bytes, self.last_checkpoint) = (0, (Instant::now(), self.end()));
        Ok(())
    }

    /// Keeps what was appended by work that has come to this `outcome`, unless that casts doubt on it.
    pub fn finish_after<T>(self, outcome: Result<T>, period: Option<(u64, u64)>) -> Result<T> {
        match outcome.as_ref().map_err(Error::kind) {
            Ok(_) => self.finish(period)?,
            Err(ErrorKind::Cancelled | ErrorKind::Limit) => self.finish(None)?,
            Err(_) => {}
        }
        outcome
    }

    /// Makes everything durable, with the start and length of a period if one was proved.
    pub fn finish(mut self, period: Option<(u64, u64)>) -> Result<()> {
        self.checkpoint(period)?;
        self.settle()
    }
}
