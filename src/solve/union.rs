//! The union of some sets of values, each held as bits.

use crate::base::bits::insert;
use crate::base::nimber::{Extremes, Nimber, Statistic};

/// The values that one position's shapes exclude.
#[derive(Default)]
pub struct Union {
    words: Vec<u64>,
    /// The words before this count as full, whatever they hold.
    full: usize,
    /// The words that may not be 0.
    used: std::ops::Range<usize>,
    /// The work on the words of sets since it was emptied.
    pub work: usize,
}

/// The bits of a word at its even places.
const EVEN: u64 = 0x5555_5555_5555_5555;

impl Union {
    /// Empties it, and makes room for sets of so many words.
    #[inline]
    pub fn reset(&mut self, words: usize) {
        if !self.used.is_empty() {
            self.words[self.used.clone()].fill(0);
        }
        self.words.resize(words, 0);
        (self.full, self.used, self.work) = (0, words..0, 0);
    }

    /// Adds a set, of which so many first words are known to be full.
    #[inline]
    pub fn add(&mut self, set: &[u64], full: usize) {
        self.full = self.full.max(full);
        if let Some(rest) = set.get(self.full..) {
            self.words[self.full..].iter_mut().zip(rest).for_each(|(word, more)| *word |= more);
            self.used = self.used.start.min(self.full)..self.used.end.max(set.len());
            self.work += rest.len();
        }
    }

    /// Adds one value, for which there is room.
    #[inline]
    pub fn insert(&mut self, value: Nimber) {
        let word = value as usize / 64;
        insert(&mut self.words, value as usize);
        self.used = self.used.start.min(word)..self.used.end.max(word + 1);
    }

    /// The value of a position that has these options, and others that were `found` and are marked.
    #[inline]
    pub fn value(&self, statistic: Statistic, found: Extremes, is_marked: impl Fn(usize) -> bool) -> Nimber {
        match statistic {
            Statistic::Remoteness => self.extremes(found).remoteness(),
            _ => statistic.value_of_mex(self.mex(is_marked), || found.any || !self.is_empty()),
        }
    }

    /// The least value that is neither here nor excluded in another way.
    #[inline]
    fn mex(&self, is_excluded: impl Fn(usize) -> bool) -> Nimber {
        for (index, word) in self.words.iter().enumerate().skip(self.full) {
            let mut gaps = !word;
            while gaps != 0 {
                let value = 64 * index + gaps.trailing_zeros() as usize;
                if !is_excluded(value) {
                    return value as Nimber;
                }
                gaps &= gaps - 1;
            }
        }
        64 * self.words.len() as Nimber
    }

    /// Whether it has no value.
    fn is_empty(&self) -> bool {
        self.full == 0 && self.used.clone().all(|index| self.words[index] == 0)
    }

    /// Adds its least even value and its greatest to what was found in other ways.
    fn extremes(&self, mut found: Extremes) -> Extremes {
        let word = |index: usize| if index < self.full { u64::MAX } else { self.words[index] };
        let indices = || 0..self.used.end.max(self.full);
        if let Some(index) = indices().find(|&index| word(index) & EVEN != 0) {
            found.least_even = found.least_even.min(64 * index as Nimber + (word(index) & EVEN).trailing_zeros());
        }
        if let Some(index) = indices().rfind(|&index| word(index) != 0) {
            (found.any, found.greatest) = (true, found.greatest.max(64 * index as Nimber + word(index).ilog2()));
        }
        found
    }
}
