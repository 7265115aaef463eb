//! A table cut into tiles by the leading digits of its positions.
//!
//! A prefix is the tuple of numbers that those digits spell. Its tile of depth `k` holds what the table says
//! of the positions that `k` more digits make of it. Equal tiles of one depth get the same number.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::base::error::Result;
use crate::base::machine::require_memory;

/// The label of what no solution accepts, and the number of any tile that holds nothing else.
pub const BLANK: u32 = 0;

/// The tiles of one depth.
struct Level {
    /// How many prefixes each pile has, within its bound.
    sides: Vec<usize>,
    /// The tile of each prefix, with the last pile changing fastest.
    tiles: Vec<u32>,
}

impl Level {
    fn tile(&self, prefix: &[usize]) -> u32 {
        let mut places = prefix.iter().zip(&self.sides);
        let index = places.try_fold(0, |index, (&own, &side)| (own < side).then(|| index * side + own));
        index.map_or(BLANK, |index| self.tiles[index])
    }
}

/// The tiles of every depth, for the positions whose piles have at most so many digits.
pub struct Tiles {
    base: Base,
    levels: Vec<Level>,
    /// Each letter, as a digit for each pile. The last pile changes fastest.
    letters: Vec<Vec<u8>>,
    /// In the Fibonacci base, what each prefix becomes with a 0 after it, and whether a 1 may follow instead.
    shifts: Vec<(usize, bool)>,
}

/// Steps to the next tuple below `sides`, with the last changing fastest. Returns whether there was one.
fn advance(tuple: &mut [usize], sides: &[usize]) -> bool {
    tuple.iter_mut().zip(sides).rev().any(|(own, &side)| {
        *own = if *own + 1 < side { *own + 1 } else { 0 };
        *own > 0
    })
}

impl Tiles {
    /// Cuts up the positions with piles up to `highs`, which have at most `length` digits and get these labels.
    pub fn new(
        base: Base,
        length: u32,
        highs: &[u64],
        mut label: impl FnMut(&[u64]) -> Result<u32>,
        allowance: &Allowance,
    ) -> Result<Self> {
        let sides: Vec<usize> = highs.iter().map(|&high| high as usize + 1).collect();
        require_memory(16.0 * sides.iter().map(|&side| side as f64).product::<f64>(), || "guessing".into())?;
        let (mut labels, mut prefix, mut position) = (Vec::new(), vec![0; sides.len()], highs.to_vec());
        loop {
            allowance.step(|| 0)?;
            position.iter_mut().zip(&prefix).for_each(|(pile, &own)| *pile = own as u64);
            labels.push(label(&position)?);
            if !advance(&mut prefix, &sides) {
                break;
            }
        }
        let (digits, mut letters) = (vec![usize::from(base.digit_count()); sides.len()], Vec::new());
        while letters.is_empty() || advance(&mut prefix, &digits) {
            letters.push(prefix.iter().map(|&digit| digit as u8).collect());
        }
        let shift = |prefix: u64| {
            let digits = base.digits(&prefix.into());
            (base.number(&[&digits[..], &[0]].concat()).to_usize().unwrap_or(usize::MAX), digits.last() != Some(&1))
        };
        let prefixes = base.span(length - 1).filter(|_| base == Base::Fibonacci).unwrap_or(0);
        let levels = vec![Level { sides, tiles: labels }];
        let mut tiles = Self { base, levels, letters, shifts: (0..prefixes).map(shift).collect() };
        for depth in 1..=length as usize {
            let side =
                |&high: &u64| base.number(&base.padded(&high.into(), length as usize)[..length as usize - depth]);
            let level = tiles
                .next_level(highs.iter().map(|high| side(high).to_usize().unwrap_or(0) + 1).collect(), allowance)?;
            tiles.levels.push(level);
        }
        Ok(tiles)
    }

    /// Every letter.
    pub fn letters(&self) -> &[Vec<u8>] {
        &self.letters
    }

    /// The greatest depth, which only the prefix of zeros has.
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// The tiles of a prefix, from depth 0 to `depth`.
    pub fn signature(&self, prefix: &[usize], depth: usize) -> Vec<u32> {
        self.levels[..=depth].iter().map(|level| level.tile(prefix)).collect()
    }

    /// Writes the prefix with a letter after it into `longer`. Returns whether those are the digits of numbers.
    pub fn extend(&self, prefix: &[usize], letter: &[u8], longer: &mut [usize]) -> bool {
        longer.iter_mut().zip(prefix).zip(letter).all(|((longer, &own), &digit)| {
            let (shifted, takes_any) = match self.base {
                Base::Radix(radix) => (own * usize::from(radix), true),
                Base::Fibonacci => self.shifts[own],
            };
            *longer = shifted + usize::from(digit);
            takes_any || digit == 0
        })
    }

    fn next_level(&self, sides: Vec<usize>, allowance: &Allowance) -> Result<Level> {
        let below = &self.levels[self.levels.len() - 1];
        let blank = vec![BLANK; self.letters.len()];
        let mut numbers: FxHashMap<Box<[u32]>, u32> = FxHashMap::from_iter([(blank.clone().into(), BLANK)]);
        let (mut prefix, mut longer, mut own, mut tiles) =
            (vec![0; sides.len()], sides.clone(), blank.clone(), Vec::new());
        while tiles.is_empty() || advance(&mut prefix, &sides) {
            allowance.step(|| 0)?;
            for (part, letter) in own.iter_mut().zip(&self.letters) {
                *part = if self.extend(&prefix, letter, &mut longer) { below.tile(&longer) } else { BLANK };
            }
            let fresh = numbers.len() as u32;
            tiles.push(numbers.get(&own[..]).copied().unwrap_or_else(|| {
                numbers.insert(own.clone().into(), fresh);
                fresh
            }));
        }
        Ok(Level { sides, tiles })
    }
}
