//! How well one game fits the values.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

/// What is compared. Of candidates that match as much, the earlier kind says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Values,
    Distribution,
    /// The given values are 0 for a P-position, and 1 for any other.
    Outcomes,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Distribution => "distribution",
            Self::Outcomes => "outcomes",
        }
    }

    /// Whether so many matches make a near miss. Most positions are N, so outcomes agree far more often by chance.
    pub fn is_near(self, matched: usize, total: usize) -> bool {
        if self == Self::Outcomes { 20 * matched >= 19 * total } else { 4 * matched >= 3 * total }
    }
}

#[derive(Clone)]
pub struct Candidate {
    pub game: String,
    /// How the given positions become the game's.
    pub map: String,
    /// How far the map is from the identity, which orders ties.
    pub distance: usize,
    /// What is added to the game's values.
    pub offset: i64,
    pub kind: Kind,
    pub matched: usize,
    pub total: usize,
}

impl Candidate {
    pub fn is_exact(&self) -> bool {
        self.matched == self.total
    }

    pub fn is_near(&self) -> bool {
        self.kind.is_near(self.matched, self.total)
    }
}

/// The offsets with how often they occur, the commonest first and then the smallest.
pub fn common_offsets(offsets: impl Iterator<Item = i64>) -> Vec<(i64, usize)> {
    let mut counts: FxHashMap<i64, usize> = FxHashMap::default();
    offsets.for_each(|offset| *counts.entry(offset).or_default() += 1);
    let mut counts: Vec<(i64, usize)> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(offset, count)| (Reverse(count), offset.unsigned_abs(), offset));
    counts
}
