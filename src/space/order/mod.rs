//! The orders in which tables store positions.

pub(super) mod counts;
pub(super) mod sorted;
pub(super) mod tuples;
pub(super) mod weighted;

/// Turns a position into its place in a table and back, up to some level. The ranks do not depend on that level.
pub trait Order: Send + Sync {
    /// The rank of a position, whose piles may come in any order that the space allows.
    fn rank(&self, position: &[u64]) -> u64;

    /// Writes the position with this rank, with interchangeable piles in ascending order.
    fn unrank_into(&self, rank: u64, position: &mut [u64]);

    /// Turns the position just before `rank` into the one at `rank`.
    fn advance(&self, rank: u64, position: &mut [u64]) {
        self.unrank_into(rank, position);
    }

    /// Whether the rank is the first coordinate, which spares calling for it.
    fn is_identity(&self) -> bool {
        false
    }
}

/// The order in which a position's first coordinate is its rank.
pub struct Identity;

impl Order for Identity {
    fn rank(&self, position: &[u64]) -> u64 {
        position[0]
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        position[0] = rank;
    }

    fn is_identity(&self) -> bool {
        true
    }
}
