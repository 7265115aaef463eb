//! Whole blocks: 65,536 values of Welter's game from 17 evaluations of its formula.
//!
//! Each bit of the value is a quadratic form over GF(2) in the bits of the rank. With the high
//! bits fixed, a block is therefore the first block XOR an affine function of the low bits.

use std::sync::LazyLock;

use super::formula::value_of_mask;
use crate::base::block::{BLOCK_LEN, Block};
use crate::base::nimber::Nimber;
use crate::base::simd::vectorised;

const LOW_BITS: usize = BLOCK_LEN.ilog2() as usize;
const WIDTH: usize = BLOCK_LEN / 64;
/// A rank has 64 bits at most, so a value is below 64.
const PLANES: usize = 6;

/// For each of the six lowest bits of an index, the places in a word whose index has it.
pub const INDEX_BITS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The planes of the first block, padded to [`PLANES`].
static FIRST: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut values: Vec<Nimber> = vec![0];
    for coin in 0..LOW_BITS {
        // Adding a coin changes the value by an affine function of the lower coins.
        let mut change = vec![coin as Nimber];
        for distance in (1..=coin as Nimber).rev() {
            change.extend(change.clone().into_iter().map(|change| change ^ distance ^ (distance - 1)));
        }
        change.iter_mut().zip(&values).for_each(|(change, value)| *change ^= value);
        values.extend(change);
    }
    let mut words = Block::from_values(&values).into_words();
    words.resize(PLANES * WIDTH, 0);
    words
});

/// The first `len` values of the block with this index.
pub fn block(index: u64, len: usize) -> Block {
    let whole = vectorised(
        #[inline(always)]
        || whole_block(index),
    );
    if len == BLOCK_LEN { whole } else { Block::from_values(&whole.values()[..len]) }
}

/// A whole block, compiled for whatever processor its caller is.
#[inline(always)]
pub fn whole_block(index: u64) -> Block {
    let high = index << LOW_BITS;
    let constant = value_of_mask(high);
    let shifts: [u64; LOW_BITS] = std::array::from_fn(|coin| value_of_mask(high | 1 << coin) ^ constant ^ coin as u64);
    let planes = (u64::BITS - (shifts.iter().fold(constant | 15, |all, shift| all | shift)).leading_zeros()) as usize;
    let mut words = vec![0; planes * WIDTH];
    for (plane, (words, first)) in words.chunks_exact_mut(WIDTH).zip(FIRST.chunks_exact(WIDTH)).enumerate() {
        let spread = |value: u64| (value >> plane & 1).wrapping_neg();
        words[0] =
            INDEX_BITS.iter().zip(shifts).fold(spread(constant), |word, (places, shift)| word ^ places & spread(shift));
        for (doubling, &shift) in shifts[INDEX_BITS.len()..].iter().enumerate() {
            let (done, next) = words.split_at_mut(1 << doubling);
            next.iter_mut().zip(done).for_each(|(next, done)| *next = *done ^ spread(shift));
        }
        words.iter_mut().zip(first).for_each(|(word, first)| *word ^= first);
    }
    Block::from_planes(BLOCK_LEN, words)
}
