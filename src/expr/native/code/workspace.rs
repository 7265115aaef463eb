//! The memory that generated code works in.
//!
//! The arena is an array of words: a header, the position, and then a region for each place in the rules that builds a
//! list. The language has no recursion, so one region for each is enough, and nothing is ever allocated or freed.
//! A list is a start and a length in the arena. An item of a list of lists takes two words, its start and its length.

use crate::expr::native::numbering::Numbering;

/// The words of the arena's header.
pub mod header {
    /// The steps that the position may still take.
    pub const FUEL: usize = 0;
    /// 1 if the code gave up because a region was too small.
    pub const IS_FULL: usize = 1;
    /// 1 if there was an option.
    pub const ANY: usize = 2;
    /// The least even value among the options.
    pub const LEAST_EVEN: usize = 3;
    /// The greatest value among the options.
    pub const GREATEST: usize = 4;
    /// The number of words listed.
    pub const LISTED: usize = 5;
    /// The number of piles or parts.
    pub const LENGTH: usize = 6;
    /// The number of positions in a run, and how many of them the code has got through.
    pub const RUN: usize = 7;
    pub const DONE: usize = 8;
    /// Where the position starts. A word is its letters under a leading 1.
    pub const POSITION: usize = 12;
}

/// What the routines that generated code calls can reach.
pub struct Workspace {
    /// The arena. Its length is fixed while code runs.
    pub arena: Vec<i64>,
    /// The words of one region.
    pub capacity: usize,
    /// How options are numbered.
    pub numbering: Option<Numbering>,
    /// Whether each number is prime, as far as has been asked.
    pub sieve: Vec<bool>,
    /// The primes in the sieve.
    pub primes: Vec<i64>,
    /// The work of number theory in the present call.
    pub arithmetic: u64,
}

impl Workspace {
    /// So many words from a start.
    #[inline]
    pub fn words(&self, start: i64, count: i64) -> &[i64] {
        &self.arena[start as usize..][..count as usize]
    }

    /// Takes so many steps from the fuel, if there are that many.
    #[inline]
    pub fn spend(&mut self, steps: i64) -> Option<()> {
        self.arena[header::FUEL] = self.arena[header::FUEL].checked_sub(steps).filter(|&left| left >= 0)?;
        Some(())
    }

    /// The first words of a region, if it has so many.
    #[inline]
    pub fn room(&mut self, region: i64, count: i64) -> Option<&mut [i64]> {
        if count as usize > self.capacity {
            self.arena[header::IS_FULL] = 1;
            return None;
        }
        Some(&mut self.arena[region as usize..][..count as usize])
    }

    /// Puts numbers in a region, and gives their count.
    pub fn write(&mut self, region: i64, numbers: &[i64]) -> Option<i64> {
        self.spend(numbers.len() as i64)?;
        self.room(region, numbers.len() as i64)?.copy_from_slice(numbers);
        Some(numbers.len() as i64)
    }
}

/// The words that an item of a list of this depth takes.
pub fn width(depth: usize) -> i64 {
    if depth > 1 { 2 } else { 1 }
}
