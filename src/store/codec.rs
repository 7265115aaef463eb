//! A block as bytes: its planes, filtered where that helps, then compressed.

use std::cell::RefCell;

use zstd::bulk::{Compressor, Decompressor};

use crate::base::block::{BLOCK_LEN, Block};
use crate::base::nimber::Nimber;
use crate::base::simd::vectorised;

const PLAIN: u8 = 0;
const MOBIUS: u8 = 1;
const ZSTD_LEVEL: i32 = 1;

thread_local! {
    static ZSTD: RefCell<(Compressor<'static>, Decompressor<'static>)> =
        RefCell::new((Compressor::new(ZSTD_LEVEL).expect("the level is valid"), Decompressor::default()));
}

/// A block in its stored form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    /// The block's place in its table.
    pub index: u64,
    /// The number of values.
    pub count: usize,
    /// The filter, the number of planes, and a zstd frame.
    pub bytes: Vec<u8>,
}

impl Packed {
    /// Compresses a block.
    pub fn new(index: u64, block: Block) -> Self {
        let (count, planes) = (block.count(), block.planes());
        let mut words = block.into_words();
        let mut filter = PLAIN;
        if count == BLOCK_LEN {
            mobius(&mut words);
            if words.iter().filter(|&&word| word != 0).count() <= words.len() / 8 {
                filter = MOBIUS;
            } else {
                mobius(&mut words);
            }
        }
        let raw: Vec<[u8; 8]> = words.into_iter().map(u64::to_le_bytes).collect();
        let frame =
            ZSTD.with_borrow_mut(|(zstd, _)| zstd.compress(raw.as_flattened())).expect("the buffer fits any frame");
        Self { index, count, bytes: [&[filter, planes as u8], &frame[..]].concat() }
    }

    /// The rank after the block's last value.
    pub fn end(&self) -> u64 {
        self.index * BLOCK_LEN as u64 + self.count as u64
    }

    /// The block, or `None` if the bytes do not make one.
    pub fn unpack(&self) -> Option<Block> {
        let (&[filter, planes], frame) = self.bytes.split_first_chunk()?;
        let known_filter = filter == PLAIN || filter == MOBIUS && self.count == BLOCK_LEN;
        if !known_filter || u32::from(planes) > Nimber::BITS || !(1..=BLOCK_LEN).contains(&self.count) {
            return None;
        }
        let width = self.count.div_ceil(64);
        let mut raw = vec![[0; 8]; usize::from(planes) * width];
        let size = ZSTD.with_borrow_mut(|(_, zstd)| zstd.decompress_to_buffer(frame, raw.as_flattened_mut())).ok()?;
        let mut words: Vec<u64> = raw.into_iter().map(u64::from_le_bytes).collect();
        if filter == MOBIUS {
            mobius(&mut words);
        }
        let past_the_end = !(u64::MAX >> (64 * width - self.count));
        let tidy = words.chunks(width).all(|plane| plane[width - 1] & past_the_end == 0);
        (size == 8 * words.len() && tidy).then(|| Block::from_planes(self.count, words))
    }
}

/// The Möbius transform over GF(2) of the words of each plane; it is its own inverse.
///
/// Word j becomes the XOR of the words whose index is a subset of j's bits. A plane that is a
/// polynomial of low degree in the bits of the rank, as in Welter's game, turns almost all to 0.
fn mobius(words: &mut [u64]) {
    #[inline(always)]
    fn stage(words: &mut [u64], half: usize) {
        for pair in words.chunks_exact_mut(2 * half) {
            let (low, high) = pair.split_at_mut(half);
            high.iter_mut().zip(low).for_each(|(high, low)| *high ^= *low);
        }
    }
    vectorised(
        #[inline(always)]
        || {
            for plane in words.as_chunks_mut::<{ BLOCK_LEN / 64 }>().0 {
                // Constant strides let the short stages unroll.
                stage(plane, 1);
                stage(plane, 2);
                stage(plane, 4);
                stage(plane, 8);
                (4..plane.len().ilog2()).for_each(|level| stage(plane, 1 << level));
            }
        },
    );
}
