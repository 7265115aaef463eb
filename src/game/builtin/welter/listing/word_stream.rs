//! The matching words in order, each length by the means that suits it.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::sieve::{self, Sieve, Sift};
use super::words::{Level, Words};
use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::report::Source;
use crate::game::builtin::welter::counting::Counter;
use crate::game::builtin::welter::search::{Enumeration, WordSet};
use crate::select::matches::Cursor;
use crate::space::coins::Coins;
use crate::space::field::Fields;
use crate::space::position::Position;
use crate::space::subsets::{push_word, word_fields};

/// Past the table, blocks are worth computing while at least one word in 2 to this power matches.
const DENSE_BITS: u64 = 13;

enum Means {
    /// A scan of blocks. With the count, it can seek, and stops at the last match: this is the next one's index.
    Sieve(Box<Sieve>, Option<(WordSet, u64)>),
    Enumeration(Enumeration),
}

pub struct WordStream {
    words: Words,
    lengths: std::vec::IntoIter<usize>,
    counter: Counter,
    skip: BigUint,
    means: Option<Means>,
    /// The pattern and cells against which an image is tested, if one word of each class is wanted.
    classes: Option<Level>,
    /// The current word in ASCII, with its popcount and value.
    pub letters: Vec<u8>,
    pub popcount: usize,
    pub value: u64,
}

impl WordStream {
    pub fn new(words: &Words, lengths: Vec<usize>, skip: BigUint) -> Self {
        let counter = Counter::new(words.control());
        Self {
            words: words.clone(),
            lengths: lengths.into_iter(),
            counter,
            skip,
            means: None,
            classes: None,
            letters: Vec::new(),
            popcount: 0,
            value: 0,
        }
    }

    fn begin(&mut self, length: usize) -> Result<Option<Means>> {
        let (words, control) = (&self.words, self.words.control());
        control.tick("listing", length as u64, 0)?;
        let Some(level) = words.level(length, &mut self.counter)? else {
            return Ok(None);
        };
        self.letters.resize(length, 0);
        self.classes = words.classes(length, &level)?;
        let reader = words.reader_for(length)?;
        words.report.used(if reader.is_some() { Source::Stored } else { Source::Formula });
        let sieve = |reader| Box::new(Sieve::new(reader, &level.pattern, level.cells.clone()));
        if !words.has_formula {
            return Ok(Some(Means::Sieve(sieve(reader), None)));
        }

        let matches = WordSet::new(level.pattern.clone(), level.cells.clone(), &mut self.counter)?;
        // Counts know nothing of classes, so then words are skipped one by one.
        let first = if self.classes.is_some() { BigUint::ZERO } else { (&self.skip).min(&matches.total).clone() };
        self.skip -= &first;
        if first == matches.total {
            return Ok(None);
        }
        let is_dense = length <= sieve::LONGEST && matches.total.bits() + DENSE_BITS > length as u64;
        if reader.is_none() && !is_dense {
            return Ok(Some(Means::Enumeration(Enumeration::new(matches, first))));
        }
        let mut sieve = sieve(reader);
        if !first.is_zero() {
            sieve.seek(&matches.nth(&first, &mut self.counter, control)?.letters);
        }
        Ok(Some(Means::Sieve(sieve, Some((matches, first.to_u64().unwrap_or(0))))))
    }

    #[inline]
    fn step(&mut self) -> Result<bool> {
        let control = self.words.control();
        match &mut self.means {
            None => Ok(false),
            Some(Means::Enumeration(listing)) => {
                let Some(word) = listing.advance(&mut self.counter, control)? else { return Ok(false) };
                self.letters.copy_from_slice(&word.letters);
                (self.popcount, self.value) = (word.popcount, word.value());
                Ok(true)
            }
            Some(Means::Sieve(sieve, counted)) => loop {
                match (sieve.next(control)?, &mut *counted) {
                    (Sift::Word(word, value), counted) => {
                        spell(word, &mut self.letters);
                        (self.popcount, self.value) = (word.count_ones() as usize, value);
                        counted.iter_mut().for_each(|(_, index)| *index += 1);
                        return Ok(true);
                    }
                    (Sift::Barren, None) => {}
                    (Sift::Barren, Some((matches, index))) if matches.total > (*index).into() => {
                        sieve.seek(&matches.nth(&(*index).into(), &mut self.counter, control)?.letters);
                    }
                    _ => return Ok(false),
                }
            },
        }
    }
}

impl Cursor for WordStream {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        loop {
            while !self.step()? {
                let Some(length) = self.lengths.next() else { return Ok(false) };
                self.means = self.begin(length)?;
            }
            if self.classes.as_ref().is_none_or(|level| level.leads_its_class(&self.letters, self.value)) {
                if self.skip.is_zero() {
                    return Ok(true);
                }
                self.skip -= 1u8;
            }
        }
    }

    fn push_row(&self, batch: &mut Batch) {
        push_word(&self.letters, self.popcount, batch);
        batch.number(self.value);
    }

    fn fields(&self) -> Result<Fields> {
        Ok(word_fields(self.letters.len() as u64, self.popcount, self.value))
    }

    fn found(&self) -> (Position, BigUint) {
        (Position::Coins(Coins::from_ascii(&self.letters)), self.value.into())
    }
}

/// Writes the low bits of `word` in ASCII, the highest first, eight at a time.
#[inline]
fn spell(word: u64, letters: &mut [u8]) {
    let mut all = [[0; 8]; 8];
    for (eight, byte) in
        all.iter_mut().zip((word << (64 - letters.len())).to_be_bytes()).take(letters.len().div_ceil(8))
    {
        // The product spreads the byte's bits so that each lands at the top of its own byte.
        *eight = (u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101
            | 0x3030_3030_3030_3030)
            .to_le_bytes();
    }
    letters.copy_from_slice(&all.as_flattened()[..letters.len()]);
}
