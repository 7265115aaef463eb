//! The words of one length that a query accepts: in order, by index, or at random.

use num_bigint::BigUint;
use num_traits::Zero;
use rand::Rng;

use super::cells::Cells;
use super::counting::{Counter, FREE, by_popcount, candidates, letters};
use super::formula::Evaluator;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::random::{below, pick};
use crate::space::coins::Coins;
use crate::space::last_true;

/// The words that match a pattern and lie in a set of cells.
pub struct WordSet {
    /// The letters: `0`, `1` or free.
    pub pattern: Vec<u8>,
    /// The accepted popcounts and values.
    pub cells: Cells,
    /// How many words there are.
    pub total: BigUint,
    free: Vec<usize>,
}

impl WordSet {
    /// Counts them.
    pub fn new(pattern: Vec<u8>, cells: Cells, counter: &mut Counter) -> Result<Self> {
        let total = counter.count(&pattern, &cells)?;
        let free = (0..pattern.len()).filter(|&square| pattern[square] == FREE).collect();
        Ok(Self { pattern, cells, total, free })
    }

    /// The word at `index`, which is below the total, in lexicographic order.
    ///
    /// Each round settles a run of equal letters and the letter after it. Counting by popcount
    /// alone is cheap and guesses the run well, so that a round takes about two exact counts.
    pub fn nth(&self, index: &BigUint, counter: &mut Counter, control: &Control) -> Result<Word> {
        let (mut pattern, mut free) = (self.pattern.clone(), &self.free[..]);
        let (mut index, mut total) = (index.clone(), self.total.clone());
        while !free.is_empty() {
            control.tick("seeking", (self.free.len() - free.len()) as u64, self.free.len() as u64)?;
            let with_run = |letter: u8, run: u64| {
                let mut pattern = pattern.clone();
                free[..run as usize].iter().for_each(|&square| pattern[square] = letter);
                pattern
            };
            let all = candidates(&pattern, &self.cells);
            let seems_within =
                |letter, run, place: &BigUint| candidates(&with_run(letter, run), &self.cells) * &total > place * &all;
            // Words that go on with 1s come last, so their place is counted from the end.
            let (letter, place) =
                if seems_within(b'0', 1, &index) { (b'0', index) } else { (b'1', &total - 1u8 - index) };
            let most = free.len() as u64;
            let guess = last_true(0, most, |run| seems_within(letter, run, &place));

            // The longest run known to hold the word, and the shortest known not to, with their counts.
            let (mut inside, mut outside) = ((0, total), (most + 1, BigUint::ZERO));
            let (mut run, mut stride) = (guess, 1);
            while inside.0 + 1 < outside.0 {
                run = if (inside.0 + 1..outside.0).contains(&run) {
                    run
                } else if run == 0 {
                    1
                } else {
                    inside.0.midpoint(outside.0)
                };
                let count = counter.count(&with_run(letter, run), &self.cells)?;
                if count > place {
                    (inside, run) = ((run, count), run + stride);
                } else {
                    (outside, run) = ((run, count), run.saturating_sub(stride));
                }
                stride = (2 * stride).min(most);
            }
            pattern = with_run(letter, inside.0);
            free = &free[inside.0 as usize..];
            if let Some((&square, rest)) = free.split_first() {
                (pattern[square], free) = (letter ^ 1, rest);
            }
            total = inside.1 - &outside.1;
            index = if letter == b'0' { place - outside.1 } else { &total - 1u8 - (place - outside.1) };
        }
        Ok(Word::new(pattern))
    }

    /// A word drawn uniformly. There is at least one.
    pub fn draw(&self, random: &mut impl Rng, counter: &mut Counter, control: &Control) -> Result<Word> {
        /// Up to this many tries a hit, drawing candidates until one is accepted beats seeking.
        const TRIES: u32 = 20_000;
        let mut weights = by_popcount(&self.pattern);
        (0..)
            .zip(&mut weights)
            .filter(|(popcount, _)| self.cells.values_at(*popcount).is_none())
            .for_each(|(_, weight)| weight.set_zero());
        let all: BigUint = weights.iter().sum();
        if all > &self.total * TRIES {
            return self.nth(&below(&self.total, random), counter, control);
        }
        let fixed = letters(&self.pattern, b'1');
        let mut word = self.emptiest();
        loop {
            control.check()?;
            let mut coins = pick(&weights, below(&all, random)).0 - fixed;
            for (done, &square) in self.free.iter().enumerate() {
                let coin = random.random_range(0..self.free.len() - done) < coins;
                word.set(square, coin);
                coins -= usize::from(coin);
            }
            if self.accepts(&word) {
                return Ok(word);
            }
        }
    }

    /// The pattern with every free letter 0.
    fn emptiest(&self) -> Word {
        Word::new(self.pattern.iter().map(|&letter| if letter == FREE { b'0' } else { letter }).collect())
    }

    fn accepts(&self, word: &Word) -> bool {
        self.cells.accepts(word.popcount, word.value())
    }

    /// Gives the free squares from the `first` on the least letters that reach an accepted popcount,
    /// if `coins` lie on all the other squares and that is possible.
    fn complete(&self, word: &mut Word, first: usize, coins: usize) -> bool {
        let squares = &self.free[first..];
        let Some(more) = (0..=squares.len()).find(|more| self.cells.values_at(coins + more).is_some()) else {
            return false;
        };
        squares.iter().enumerate().for_each(|(i, &square)| word.set(square, i + more >= squares.len()));
        true
    }

    /// Steps to the next word that matches the pattern and has an accepted popcount.
    fn step(&self, word: &mut Word) -> bool {
        let mut coins = word.popcount;
        for (i, &square) in self.free.iter().enumerate().rev() {
            if word.letters[square] == b'1' {
                coins -= 1;
            } else if self.cells.has_popcount_in(coins + 1..=coins + self.free.len() - i) {
                word.set(square, true);
                return self.complete(word, i + 1, coins + 1);
            }
        }
        false
    }
}

/// A word with its popcount and value.
pub struct Word {
    /// The letters, in ASCII.
    pub letters: Vec<u8>,
    /// The number of 1s.
    pub popcount: usize,
    evaluator: Evaluator,
}

impl Word {
    fn new(letters: Vec<u8>) -> Self {
        let coins = Coins::from_ascii(&letters);
        Self { letters, popcount: coins.squares.len(), evaluator: Evaluator::new(&coins) }
    }

    /// The Grundy value.
    pub fn value(&self) -> u64 {
        self.evaluator.value()
    }

    #[inline]
    fn set(&mut self, square: usize, coin: bool) {
        if (self.letters[square] == b'1') != coin {
            self.letters[square] ^= 1;
            self.popcount = if coin { self.popcount + 1 } else { self.popcount - 1 };
            self.evaluator.toggle(square as u64, coin);
        }
    }
}

/// Lists matches in lexicographic order, at a cost that follows the words listed.
///
/// The next match is usually near, so it steps from word to word, and seeks by index only once
/// stepping has cost about as much as a seek does.
pub struct Enumeration {
    matches: WordSet,
    index: BigUint,
    word: Option<Word>,
    patience: u64,
}

impl Enumeration {
    /// Stands before the match at `index`.
    pub fn new(matches: WordSet, index: BigUint) -> Self {
        let patience = 32 * matches.pattern.len() as u64;
        Self { matches, index, word: None, patience }
    }

    /// The next match.
    pub fn advance(&mut self, counter: &mut Counter, control: &Control) -> Result<Option<&Word>> {
        let matches = &self.matches;
        if self.index >= matches.total {
            return Ok(None);
        }
        let mut found = false;
        if self.word.is_none() && self.index.is_zero() {
            let mut word = matches.emptiest();
            let coins = word.popcount;
            found = matches.complete(&mut word, 0, coins) && matches.accepts(&word);
            self.word = Some(word);
        }
        if let Some(word) = &mut self.word {
            let mut tries = 0;
            while !found && tries < self.patience && matches.step(word) {
                found = matches.accepts(word);
                tries += 1;
                control.check()?;
            }
        }
        if !found {
            let work = counter.work();
            self.word = Some(matches.nth(&self.index, counter, control)?);
            self.patience = self.patience.max(counter.work() - work);
        }
        self.index += 1u8;
        Ok(self.word.as_ref())
    }
}
