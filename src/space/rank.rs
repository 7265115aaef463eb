//! Turning a position into its place in a table, and back.

use std::sync::Arc;

use super::Space;
use super::order::Order;
use crate::base::error::Result;

/// Ranks the positions of a space up to one level. The ranks do not depend on that level.
pub struct Ranker {
    order: Box<dyn Order>,
    is_identity: bool,
    dimension: usize,
    level: u64,
    size: u64,
}

impl Ranker {
    /// Prepares for the positions up to and including `level`. Fails if no table can hold them.
    pub fn new(space: &Arc<dyn Space>, level: u64) -> Result<Self> {
        let size = space.size(level)?;
        let order = space.order(level)?;
        Ok(Self { is_identity: order.is_identity(), order, dimension: space.dimension(level), level, size })
    }

    /// The number of ranks.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The highest level that it ranks.
    pub fn level(&self) -> u64 {
        self.level
    }

    /// The rank of a position, whose piles may come in any order that the space allows.
    #[inline]
    pub fn rank(&self, position: &[u64]) -> u64 {
        if self.is_identity { position[0] } else { self.order.rank(position) }
    }

    /// The position with this rank, with interchangeable piles in ascending order.
    pub fn unrank(&self, rank: u64) -> Vec<u64> {
        let mut position = vec![0; self.dimension];
        self.order.unrank_into(rank, &mut position);
        position
    }

    /// Turns the position just before `rank` into the one at `rank`, if there is one.
    #[inline]
    pub fn advance(&self, rank: u64, position: &mut [u64]) {
        if rank < self.size {
            self.order.advance(rank, position);
        }
    }
}
