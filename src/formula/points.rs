//! Sets of the points of a view, a bit for each.

use super::sample::Number;
use crate::base::bits::{bits, insert, unite};
use crate::base::simd::{bit_of_each, vectorised};

/// A set of points, each known by its place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Points {
    words: Vec<u64>,
    /// How many points there are, in the set or not.
    size: usize,
}

impl Points {
    pub fn none(size: usize) -> Self {
        Self { words: vec![0; size.div_ceil(64)], size }
    }

    pub fn all(size: usize) -> Self {
        Self::none(size).complement()
    }

    pub fn of(size: usize, places: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::none(size);
        places.into_iter().for_each(|place| insert(&mut set.words, place));
        set
    }

    /// The points whose number passes a test.
    pub fn by(numbers: &[Number], passes: impl Fn(Number) -> bool) -> Self {
        let mut set = Self::none(numbers.len());
        vectorised(
            #[inline(always)]
            || {
                for (word, chunk) in set.words.iter_mut().zip(numbers.chunks(64)) {
                    let mut flags = [0; 64];
                    flags.iter_mut().zip(chunk).for_each(|(flag, &number)| *flag = u8::from(passes(number)));
                    *word = bit_of_each(&flags, 0);
                }
            },
        );
        set
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(own, other)| own & !other == 0)
    }

    pub fn count(&self) -> usize {
        self.common(self)
    }

    /// How many points are in both.
    #[inline(always)]
    pub fn common(&self, other: &Self) -> usize {
        self.words.iter().zip(&other.words).map(|(one, other)| (one & other).count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit as usize))
    }

    /// At most so many of the points, from all over the set.
    pub fn spread(&self, most: usize) -> Vec<usize> {
        // Steps of the golden ratio fall in with no period of the game.
        const STEP: f64 = 0.618_033_988_749_895;
        let places: Vec<usize> = self.iter().collect();
        if places.len() <= most {
            return places;
        }
        (0..most).map(|turn| places[((0.9 + turn as f64 * STEP).fract() * places.len() as f64) as usize]).collect()
    }

    pub fn and(&self, other: &Self) -> Self {
        self.combined(other, |one, other| one & other)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |one, other| one & !other)
    }

    pub fn add(&mut self, other: &Self) {
        unite(&mut self.words, &other.words);
    }

    pub fn complement(&self) -> Self {
        let mut set = self.combined(self, |word, _| !word);
        if let Some(last) = set.words.last_mut().filter(|_| !self.size.is_multiple_of(64)) {
            *last &= (1 << (self.size % 64)) - 1;
        }
        set
    }

    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(&one, &other)| combine(one, other)).collect();
        Self { words, size: self.size }
    }
}
