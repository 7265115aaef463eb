//! Finding the matching words of one length in blocks of bit planes, 64 at a time.
//!
//! A word has the value of its reverse complement, whose rank is the word's own bits inverted.
//! So the words of length n are the first 2^n ranks, and lexicographic order is a descending scan.

use std::sync::Arc;

use crate::base::block::{BLOCK_LEN, Block};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::simd::vectorised;
use crate::game::builtin::welter::blocks::{self, INDEX_BITS};
use crate::game::builtin::welter::cells::Cells;
use crate::game::builtin::welter::counting::FREE;
use crate::select::matches::StoredBlocks;

const COLUMNS: u64 = BLOCK_LEN as u64 / 64;
/// The longest words that it takes.
pub const LONGEST: usize = 62;
/// What reading a block costs, against 1 for passing over it; and the cost after which a scan reports a barren stretch.
const READ_COST: u64 = 128;
const BARREN: u64 = 64 * READ_COST;

/// Popcounts that accept the same values.
struct Mesh {
    /// The places in a column that have an accepted popcount, by the popcount of the column's index.
    places: [u64; 64],
    /// The accepted values, or with `inverted` the others: whichever are fewer.
    values: Vec<u64>,
    inverted: bool,
}

/// What a step of the scan came to.
pub enum Sift {
    /// A word, as a binary number with its first letter highest, and its value.
    Word(u64, u64),
    /// Nothing for a long way. Seeking may be quicker than going on.
    Barren,
    Done,
}

pub struct Sieve {
    /// The stored table, or without it blocks from the formula.
    reader: Option<Arc<dyn StoredBlocks>>,
    length: usize,
    meshes: Vec<Mesh>,
    cells: Cells,
    /// The value of every match, if only one is accepted.
    only_value: Option<u64>,
    /// The bits of a column's index that the pattern fixes, and what they must be.
    fixed: (u64, u64),
    /// The places in a column that the pattern allows.
    places: u64,
    /// The column last looked at, its matches not yet given, and its block with that block's matches.
    column: u64,
    matches: u64,
    block: Option<(u64, Arc<Block>, Vec<u64>)>,
    /// The places allowed in the next column, which a seek lowers.
    below: u64,
}

impl Sieve {
    pub fn new(reader: Option<Arc<dyn StoredBlocks>>, pattern: &[u8], cells: Cells) -> Self {
        let length = pattern.len();
        let bits = |test: fn(u8) -> bool| pattern.iter().fold(0, |bits, &letter| bits << 1 | u64::from(test(letter)));
        let (fixed, set) = (bits(|letter| letter != FREE), bits(|letter| letter == b'0'));
        let in_word = if length < 6 { (1 << (1 << length)) - 1 } else { u64::MAX };
        let fixed_places = INDEX_BITS.iter().zip(0..).filter(|(_, bit)| fixed >> bit & 1 == 1);
        let places =
            fixed_places.fold(in_word, |places, (&has, bit)| places & if set >> bit & 1 == 1 { has } else { !has });

        let meshes = cells.groups().iter().map(|group| {
            let accepts = |holes: usize| {
                length.checked_sub(holes).is_some_and(|popcount| group.popcounts.binary_search(&popcount).is_ok())
            };
            let by_low: [u64; 7] = std::array::from_fn(|low| {
                (0..64u64).filter(|place| place.count_ones() as usize == low).fold(0, |all, place| all | 1 << place)
            });
            let places = std::array::from_fn(|high| {
                (0..7).filter(|low| accepts(high + low)).fold(0, |all, low| all | by_low[low])
            });
            let inverted = 2 * group.values.iter().filter(|&&accepted| accepted).count() > group.values.len();
            Mesh {
                places,
                values: (0..)
                    .zip(&group.values)
                    .filter(|&(_, &accepted)| accepted != inverted)
                    .map(|(value, _)| value)
                    .collect(),
                inverted,
            }
        });
        let (meshes, column): (Vec<Mesh>, _) = (meshes.collect(), (1u64 << length).div_ceil(64));
        let only_value = match &meshes[..] {
            [Mesh { values, inverted: false, .. }] if values.len() == 1 => Some(values[0]),
            _ => None,
        };
        Self {
            reader,
            length,
            meshes,
            cells,
            only_value,
            fixed: (fixed >> 6, set >> 6),
            places,
            column,
            matches: 0,
            block: None,
            below: u64::MAX,
        }
    }

    /// Goes on from this word.
    pub fn seek(&mut self, letters: &[u8]) {
        let rank = letters.iter().fold(0, |rank, &letter| rank << 1 | u64::from(letter == b'0'));
        (self.column, self.matches, self.below) = (rank / 64 + 1, 0, u64::MAX >> (63 - rank % 64));
    }

    /// Whether the pattern and the popcounts allow any word in a block.
    fn is_promising(&self, index: u64) -> bool {
        let most = self.length - index.count_ones() as usize;
        ((index * COLUMNS) ^ self.fixed.1) & self.fixed.0 < COLUMNS
            && self.cells.has_popcount_in(most.saturating_sub(BLOCK_LEN.ilog2() as usize)..=most)
    }

    #[inline]
    pub fn next(&mut self, control: &Control) -> Result<Sift> {
        let mut cost = 0;
        loop {
            let index = self.column.saturating_sub(u64::from(self.matches == 0)) / COLUMNS;
            if let Some((_, block, sifted)) = self.block.as_ref().filter(|(loaded, ..)| *loaded == index) {
                while self.matches == 0 && self.column > index * COLUMNS {
                    self.column -= 1;
                    self.matches =
                        sifted[(self.column % COLUMNS) as usize] & std::mem::replace(&mut self.below, u64::MAX);
                }
                if let Some(place) = self.matches.checked_ilog2() {
                    self.matches ^= 1 << place;
                    let rank = 64 * self.column + u64::from(place);
                    let value = self.only_value.unwrap_or_else(|| block.get(rank as usize % BLOCK_LEN).into());
                    return Ok(Sift::Word((1 << self.length) - 1 - rank, value));
                }
            } else if self.column > 0 && self.is_promising(index) {
                let block = self
                    .reader
                    .as_ref()
                    .map_or_else(|| Ok(Arc::new(blocks::block(index, BLOCK_LEN))), |reader| reader.block(index))?;
                let sifted = vectorised(
                    #[inline(always)]
                    || self.sift(index, &block),
                );
                (self.block, cost) = (Some((index, block, sifted)), cost + READ_COST);
                let all = (1u64 << self.length).div_ceil(64);
                control.tick("scanning", 64 * (all - self.column), 64 * all)?;
                continue;
            } else {
                (self.column, cost) = (index * COLUMNS, cost + 1);
            }
            if self.column == 0 {
                return Ok(Sift::Done);
            } else if cost > BARREN {
                return control.check().map(|()| Sift::Barren);
            }
        }
    }

    /// The matches in each column of a block.
    #[inline(always)]
    fn sift(&self, index: u64, block: &Block) -> Vec<u64> {
        let columns = block.count().div_ceil(64);
        let (mut matches, mut valued, mut equal) = (vec![0; columns], vec![0; columns], vec![0; columns]);
        for mesh in &self.meshes {
            valued.fill(u64::from(mesh.inverted).wrapping_neg());
            for value in mesh.values.iter().filter(|&value| value >> block.planes() == 0) {
                equal.fill(u64::MAX);
                for plane in 0..block.planes() {
                    let flip = (value >> plane & 1).wrapping_sub(1);
                    equal.iter_mut().zip(block.plane(plane)).for_each(|(equal, word)| *equal &= word ^ flip);
                }
                valued.iter_mut().zip(&equal).for_each(|(valued, equal)| *valued ^= equal);
            }
            for ((matches, valued), column) in matches.iter_mut().zip(&valued).zip(index * COLUMNS..) {
                let places = if (column ^ self.fixed.1) & self.fixed.0 == 0 { self.places } else { 0 };
                *matches |= valued & places & mesh.places[column.count_ones() as usize];
            }
        }
        matches
    }
}
