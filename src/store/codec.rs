//! A block as bytes: its planes, filtered where that helps, then compressed.

use std::cell::RefCell;

use zstd::bulk::{Compressor, Decompressor};

use crate::base::block::{BLOCK_LEN, Block};
use crate::base::nimber::Nimber;
use crate::base::simd::vectorised;

/// The filter that leaves the planes as they are.
pub const PLAIN: u8 = 0;
/// The filter that gives each plane as a polynomial in the bits of the place.
pub const MOBIUS: u8 = 1;
/// The filter that lists where the zeros are.
pub const ZEROS: u8 = 2;
const ZSTD_LEVEL: i32 = 1;
const PLANE_WORDS: usize = BLOCK_LEN / 64;
/// A block of ones with more zeros than this is left to zstd.
pub const MOST_ZEROS: usize = 256;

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
    /// The filter, the number of planes, and a zstd frame or a list of places.
    pub bytes: Vec<u8>,
}

impl Packed {
    /// Compresses a block.
    pub fn new(index: u64, block: Block) -> Self {
        let (count, planes) = (block.count(), block.planes());
        let mut words = block.into_words();
        if count == BLOCK_LEN
            && planes == 1
            && let Some(places) = list_zeros(&words)
        {
            return Self { index, count, bytes: [&[ZEROS, 1], &places[..]].concat() };
        }
        let mut filter = PLAIN;
        if count == BLOCK_LEN && may_be_polynomial(&words) {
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

    /// The same for a whole block of ones that has zeros at these ranks, which ascend.
    pub fn of_zeros(index: u64, ranks: &[u64]) -> Self {
        let places = ranks.iter().map(|&rank| (rank % BLOCK_LEN as u64) as u16);
        if ranks.len() > MOST_ZEROS {
            return Self::new(index, Block::ones_but(BLOCK_LEN, places.map(usize::from)));
        }
        Self {
            index,
            count: BLOCK_LEN,
            bytes: [ZEROS, 1].into_iter().chain(places.flat_map(u16::to_le_bytes)).collect(),
        }
    }

    /// The rank after the block's last value.
    pub fn end(&self) -> u64 {
        self.index * BLOCK_LEN as u64 + self.count as u64
    }

    /// The block, or `None` if the bytes do not make one.
    pub fn unpack(&self) -> Option<Block> {
        let (&[filter, planes], frame) = self.bytes.split_first_chunk()?;
        if filter == ZEROS {
            return if planes == 1 && self.count == BLOCK_LEN { ones_except(frame) } else { None };
        }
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

/// The places of a plane's zeros, two bytes each, if they are few. So are the P-positions in a table of outcomes.
fn list_zeros(plane: &[u64]) -> Option<Vec<u8>> {
    let mut places = Vec::new();
    for (column, word) in plane.iter().enumerate().filter(|(_, word)| **word != u64::MAX) {
        let mut zeros = !word;
        while zeros != 0 {
            places.extend((64 * column as u16 + zeros.trailing_zeros() as u16).to_le_bytes());
            zeros &= zeros - 1;
        }
        if places.len() > 2 * MOST_ZEROS {
            return None;
        }
    }
    Some(places)
}

/// The whole block of ones that has zeros at these places.
fn ones_except(places: &[u8]) -> Option<Block> {
    let (places, []) = places.as_chunks() else { return None };
    let mut plane = vec![u64::MAX; PLANE_WORDS];
    for place in places.iter().map(|&place| usize::from(u16::from_le_bytes(place))) {
        plane[place / 64] &= !(1 << (place % 64));
    }
    Some(Block::from_planes(BLOCK_LEN, plane))
}

/// Whether the Möbius transform is worth trying. The start of its result depends on the start of a plane alone.
fn may_be_polynomial(words: &[u64]) -> bool {
    const SAMPLE: usize = 64;
    let Some(mut sample) = words.first_chunk::<SAMPLE>().copied() else { return true };
    (0..SAMPLE.ilog2()).for_each(|level| stage(&mut sample, 1 << level));
    sample.iter().filter(|&&word| word == 0).count() >= SAMPLE / 4
}

/// One step of the Möbius transform: that for the bit `half` of the index.
#[inline(always)]
fn stage(words: &mut [u64], half: usize) {
    for pair in words.chunks_exact_mut(2 * half) {
        let (low, high) = pair.split_at_mut(half);
        high.iter_mut().zip(low).for_each(|(high, low)| *high ^= *low);
    }
}

/// The Möbius transform over GF(2) of the words of each plane; it is its own inverse.
///
/// Word j becomes the XOR of the words whose index is a subset of j's bits. A plane that is a
/// polynomial of low degree in the bits of the rank, as in Welter's game, turns almost all to 0.
fn mobius(words: &mut [u64]) {
    vectorised(
        #[inline(always)]
        || {
            for plane in words.as_chunks_mut::<PLANE_WORDS>().0 {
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
