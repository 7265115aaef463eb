//! Hexadecimal games, without trying every split into three.
//!
//! The values of the splits of each number into two are kept as a set of bits. A split into three is
//! a smallest heap beside one of those, so 64 values are tested at once, and most are found at once.

use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::base::nimber::Nimber;
use crate::game::builtin::hexadecimal::SPLITS_IN_THREE;
use crate::game::code::{CLEARS, SHRINKS, SPLITS};
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{Progress, Solver, ValueSolver};

/// The heaps between two looks at the machine's free memory.
const HEAPS_A_LOOK: usize = 1 << 10;

/// The method for a hexadecimal code with these digits.
pub struct BySetsOfSplits(pub Vec<u8>);

impl Method for BySetsOfSplits {
    fn name(&self) -> &'static str {
        "sets of the values of splits"
    }

    /// Values may grow as fast as the heaps do, and each heap has a bit for each.
    fn memory(&self, scope: &Scope) -> f64 {
        let heaps = scope.size() as f64;
        heaps * (48.0 + heaps / 16.0)
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let heaps = scope.size() as f64;
        scope.seconds(stored, heaps / 2.0, 200.0 + heaps * (4.0 + heaps / 400.0))
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, _: Scope, _: u64) -> Result<Solver> {
        Ok(Solver::Values(Box::new(Triples { digits: self.0.clone(), values: Vec::new(), pairs: Vec::new(), bits: 0 })))
    }
}

struct Triples {
    /// Digit `j` governs taking `j` tokens.
    digits: Vec<u8>,
    values: Vec<Nimber>,
    /// For each number of tokens, the values of its splits into two heaps.
    pairs: Vec<Box<[u64]>>,
    /// Every bit that some value has.
    bits: Nimber,
}

impl Triples {
    /// The value of the next heap.
    fn next_value(&mut self, progress: &Progress) -> Result<Nimber> {
        // Stored values are taken in with no work, so the sets may lag far behind.
        while self.pairs.len() <= self.values.len() {
            // Marking the splits into two, and trying the smallest heaps of those into three in each word of values.
            let (heaps, words) = (self.pairs.len() as u64, u64::from(self.bits) / 64 + 1);
            progress.spend(200 + heaps * (1 + words.min(4)) + 64 * words)?;
            self.add_pairs()?;
        }
        let mut word = 0;
        loop {
            match self.excluded(word) {
                u64::MAX => word += 1,
                excluded => return Ok(64 * word as Nimber + excluded.trailing_ones()),
            }
        }
    }

    fn add_pairs(&mut self) -> Result<()> {
        let (tokens, words) = (self.pairs.len(), self.bits as usize / 64 + 1);
        if tokens.is_multiple_of(HEAPS_A_LOOK) {
            require_memory((16 * words * HEAPS_A_LOOK) as f64, || format!("going on from heap {tokens}"))?;
        }
        // Bytes are quicker to mark than bits, as no mark waits for the one before.
        let mut occurs = vec![false; 64 * words];
        let parts = self.values.get(1..tokens).unwrap_or_default();
        for (small, large) in parts.iter().zip(parts.iter().rev()).take(tokens / 2) {
            occurs[(small ^ large) as usize] = true;
        }
        let packed = |marks: &[bool]| marks.iter().rev().fold(0, |word, &mark| word << 1 | u64::from(mark));
        self.pairs.push(occurs.chunks(64).map(packed).collect());
        Ok(())
    }

    /// Which of the 64 values of this word the options of the next heap have.
    fn excluded(&self, word: usize) -> u64 {
        let pairs = |tokens: usize, word: usize| self.pairs[tokens].get(word).copied().unwrap_or(0);
        let takes = || self.digits.iter().zip((0..=self.values.len()).rev());
        let mut excluded = 0;
        for (&digit, left) in takes() {
            if digit & if left == 0 { CLEARS } else { SHRINKS } != 0 && self.values[left] as usize / 64 == word {
                excluded |= 1 << (self.values[left] % 64);
            }
            if digit & SPLITS != 0 {
                excluded |= pairs(left, word);
            }
        }
        for small in 1..=self.values.len() / 3 {
            if excluded == u64::MAX {
                break;
            }
            let value = self.values[small] as usize;
            let splits = takes().filter(|&(&digit, left)| digit & SPLITS_IN_THREE != 0 && left >= 3 * small);
            let beside = splits.fold(0, |beside, (_, left)| beside | pairs(left - small, word ^ (value / 64)));
            excluded |= xor_each(beside, value % 64);
        }
        excluded
    }
}

/// The set of numbers below 64, with each XORed by `value`.
fn xor_each(mut set: u64, value: usize) -> u64 {
    for bit in 0..6 {
        let distance = 1 << bit;
        // The numbers that lack this bit.
        let lower = u64::MAX / ((1 << distance) + 1);
        let swapped = (set & lower) << distance | (set >> distance) & lower;
        set = if value & distance == 0 { set } else { swapped };
    }
    set
}

impl ValueSolver for Triples {
    fn solve(&mut self, values: &mut [Nimber], known: usize, progress: &Progress) -> Result<()> {
        for (index, value) in values.iter_mut().enumerate() {
            if index >= known {
                *value = self.next_value(progress)?;
            }
            self.values.push(*value);
            self.bits |= *value;
        }
        Ok(())
    }
}
