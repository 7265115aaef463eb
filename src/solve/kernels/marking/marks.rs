//! A set of marks, in which long marked runs are passed quickly.

use crate::base::bits::insert;

/// The words that are read at a time.
pub const CHUNK: usize = 16;

#[derive(Clone)]
pub struct Marks {
    words: Vec<u64>,
    /// A bit for each word that is full.
    full: Vec<u64>,
}

impl Marks {
    /// Has room for so many places, and a chunk may be read from any of them.
    pub fn new(places: usize) -> Self {
        let words = places / 64 + CHUNK + 2;
        Self { words: vec![0; words], full: vec![0; words / 64 + 1] }
    }

    #[inline]
    pub fn insert(&mut self, place: usize) {
        insert(&mut self.words, place);
        if self.words[place / 64] == u64::MAX {
            insert(&mut self.full, place / 64);
        }
    }

    /// How many places from this one on are surely marked. It sees only whole words.
    #[inline(always)]
    pub fn run_from(&self, place: usize) -> usize {
        let mut word = place / 64;
        loop {
            let full = (self.full[word / 64] >> (word % 64)).trailing_ones() as usize;
            word += full;
            if full == 0 || !word.is_multiple_of(64) {
                return (64 * word).saturating_sub(place);
            }
        }
    }

    /// Adds the marks from a place on to a chunk.
    #[inline(always)]
    pub fn add_to(&self, chunk: &mut [u64; CHUNK], place: usize) {
        let (words, shift) = (&self.words[place / 64..][..=CHUNK], place % 64);
        for (index, word) in chunk.iter_mut().enumerate() {
            *word |= words[index] >> shift | words[index + 1] << 1 << (63 - shift);
        }
    }
}
