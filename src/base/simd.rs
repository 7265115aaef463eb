//! Vector instructions, each use with a portable equal.

use std::sync::LazyLock;

static ALLOWED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("GRUNDYDB_PORTABLE").is_none());

/// Runs `work` compiled for AVX2 where the processor has it, unless `GRUNDYDB_PORTABLE` is set.
///
/// Only code inlined into `work` is affected, so mark it `#[inline(always)]`.
#[inline]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    if *ALLOWED { best(work) } else { work() }
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn best<R>(work: impl FnOnce() -> R) -> R {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has every instruction set that `with_avx2` is compiled for.
        #[allow(unsafe_code)]
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(not(target_arch = "x86_64"))]
#[inline]
fn best<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// The place of the first word that has a zero bit.
#[inline(always)]
pub fn first_gap(words: [u64; 8]) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2. The compiler does not find these instructions by itself.
    #[allow(unsafe_code)]
    return unsafe { first_gap_sse2(words) };
    #[cfg(not(target_arch = "x86_64"))]
    first_gap_portable(words)
}

/// The same on any processor.
#[cfg(any(feature = "internals", not(target_arch = "x86_64")))]
#[inline(always)]
pub fn first_gap_portable(words: [u64; 8]) -> Option<usize> {
    words.iter().position(|&word| word != u64::MAX)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse2")]
#[inline]
fn first_gap_sse2(words: [u64; 8]) -> Option<usize> {
    use std::arch::x86_64::*;
    let full = |i: usize| _mm_cmpeq_epi32(_mm_set_epi64x(words[i + 1] as i64, words[i] as i64), _mm_set1_epi8(-1));
    // One bit for each half of a word.
    let halves =
        _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(full(0), full(2)), _mm_packs_epi32(full(4), full(6))));
    (halves != 0xffff).then(|| halves.trailing_ones() as usize / 2 % 8)
}

/// A word whose bit `i` is the given bit of byte `i`.
#[inline(always)]
pub fn bit_of_each(bytes: &[u8; 64], bit: usize) -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2. The compiler does not find these instructions by itself.
    #[allow(unsafe_code)]
    return unsafe { bit_of_each_sse2(bytes, bit) };
    #[cfg(not(target_arch = "x86_64"))]
    bit_of_each_portable(bytes, bit)
}

/// The same on any processor.
#[cfg(any(feature = "internals", not(target_arch = "x86_64")))]
#[inline(always)]
pub fn bit_of_each_portable(bytes: &[u8; 64], bit: usize) -> u64 {
    // The product moves the lowest bit of each of eight bytes into the top byte.
    let gather = |eight: u64| (eight >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | gather(u64::from_le_bytes(eight)))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse2")]
#[inline]
fn bit_of_each_sse2(bytes: &[u8; 64], bit: usize) -> u64 {
    use std::arch::x86_64::*;
    let (eights, to_top) = (bytes.as_chunks().0, _mm_cvtsi32_si128(7 - bit as i32));
    let mut word = 0;
    for quarter in 0..4 {
        let [low, high] = [eights[2 * quarter], eights[2 * quarter + 1]];
        let sixteen = _mm_set_epi64x(i64::from_le_bytes(high), i64::from_le_bytes(low));
        word |= (_mm_movemask_epi8(_mm_sll_epi64(sixteen, to_top)) as u64) << (16 * quarter);
    }
    word
}
