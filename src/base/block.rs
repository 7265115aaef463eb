//! A run of values in rank order, held as bit planes.

use super::nimber::Nimber;
use super::simd::{bit_of_each, vectorised};

/// The number of values in every block of a table but its last.
pub const BLOCK_LEN: usize = 1 << 16;

/// The ranks of a whole block.
pub fn ranks_of(index: u64) -> std::ops::Range<u64> {
    index * BLOCK_LEN as u64..(index + 1) * BLOCK_LEN as u64
}

/// Up to [`BLOCK_LEN`] values. Bit `i % 64` of word `i / 64` of plane `p` is bit `p` of value `i`.
///
/// There are as many planes as the largest value needs, and the bits past the end are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    len: usize,
    planes: usize,
    words: Vec<u64>,
}

impl Block {
    /// Takes planes laid end to end, each of `len.div_ceil(64)` words. `len` is not 0.
    pub fn from_planes(len: usize, mut words: Vec<u64>) -> Self {
        let width = len.div_ceil(64);
        while words.rchunks(width).next().is_some_and(|top| top.iter().all(|&word| word == 0)) {
            words.truncate(words.len() - width);
        }
        Self { len, planes: words.len() / width, words }
    }

    /// Splits one value or more into planes.
    pub fn from_values(values: &[Nimber]) -> Self {
        Self::from_numbers(values)
    }

    /// The same for values held in any width.
    pub fn from_numbers<T: Copy + Into<Nimber>>(values: &[T]) -> Self {
        vectorised(
            #[inline(always)]
            || Self::split(values),
        )
    }

    #[inline(always)]
    fn split<T: Copy + Into<Nimber>>(values: &[T]) -> Self {
        let all: Nimber = values.iter().fold(0, |all, &value| all | value.into());
        let (planes, width) = ((Nimber::BITS - all.leading_zeros()) as usize, values.len().div_ceil(64));
        let mut words = vec![0; planes * width];
        for low in (0..planes).step_by(8) {
            for (column, chunk) in values.chunks(64).enumerate() {
                let mut bytes = [0; 64];
                for (byte, &value) in bytes.iter_mut().zip(chunk) {
                    *byte = (value.into() >> low) as u8;
                }
                for plane in low..planes.min(low + 8) {
                    words[plane * width + column] = bit_of_each(&bytes, plane - low);
                }
            }
        }
        Self { len: values.len(), planes, words }
    }

    /// `len` values, which are 1 but for the zeros at these places. `len` is not 0.
    pub fn ones_but(len: usize, zeros: impl Iterator<Item = usize>) -> Self {
        let mut words = vec![u64::MAX; len.div_ceil(64)];
        words[(len - 1) / 64] >>= len.next_multiple_of(64) - len;
        zeros.for_each(|place| words[place / 64] &= !(1 << (place % 64)));
        Self::from_planes(len, words)
    }

    /// The block with 1 for every value that is not 0.
    pub fn clipped(&self) -> Self {
        let any_bit = |column| (0..self.planes).fold(0, |any, plane| any | self.word(plane, column));
        Self::from_planes(self.len, (0..self.len.div_ceil(64)).map(any_bit).collect())
    }

    /// The number of values.
    pub fn count(&self) -> usize {
        self.len
    }

    /// The number of planes: every value is below 2 to this power.
    pub fn planes(&self) -> usize {
        self.planes
    }

    /// All the planes, lowest first.
    pub fn into_words(self) -> Vec<u64> {
        self.words
    }

    /// One plane.
    #[inline(always)]
    pub fn plane(&self, plane: usize) -> &[u64] {
        &self.words[plane * self.len.div_ceil(64)..][..self.len.div_ceil(64)]
    }

    #[inline(always)]
    fn word(&self, plane: usize, column: usize) -> u64 {
        self.words[plane * self.len.div_ceil(64) + column]
    }

    /// One value.
    #[inline]
    pub fn get(&self, index: usize) -> Nimber {
        let bit = |plane| (self.word(plane, index / 64) >> (index % 64)) as Nimber & 1;
        (0..self.planes).fold(0, |value, plane| value | bit(plane) << plane)
    }

    /// Every value.
    pub fn values(&self) -> Vec<Nimber> {
        vectorised(
            #[inline(always)]
            || self.join(),
        )
    }

    #[inline(always)]
    fn join(&self) -> Vec<Nimber> {
        let mut values = vec![0; self.len.next_multiple_of(64)];
        for (column, chunk) in values.chunks_exact_mut(64).enumerate() {
            for low in (0..self.planes).step_by(8) {
                let mut square = [0; 8];
                for (plane, word) in (low..self.planes).zip(&mut square) {
                    *word = self.word(plane, column);
                }
                let bytes = transpose_bytes(square).map(|word| transpose_bits(word).to_le_bytes());
                for (value, &byte) in chunk.iter_mut().zip(bytes.as_flattened()) {
                    *value |= Nimber::from(byte) << low;
                }
            }
        }
        values.truncate(self.len);
        values
    }
}

/// Transposes a word read as 8 by 8 bits, by swapping ever larger off-diagonal squares.
#[inline(always)]
fn transpose_bits(mut word: u64) -> u64 {
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let swap = (word ^ word >> shift) & mask;
        word ^= swap ^ swap << shift;
    }
    word
}

/// The same for eight words read as 8 by 8 bytes.
#[inline(always)]
fn transpose_bytes(mut rows: [u64; 8]) -> [u64; 8] {
    for (step, mask) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0xffff_ffff)] {
        for pair in 0..4 {
            let row = pair / step * 2 * step + pair % step;
            let swap = (rows[row] >> (8 * step) ^ rows[row + step]) & mask;
            rows[row + step] ^= swap;
            rows[row] ^= swap << (8 * step);
        }
    }
    rows
}
