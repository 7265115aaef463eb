//! The mask that sorts values into common and rare.

use crate::base::bits::walsh_hadamard;

/// The pass over rare heaps pays only while at most one heap in so many is rare.
const SPARSE: i64 = 12;

/// A value is common if an odd number of its masked bits are set.
///
/// If all splitting takes have one parity, the parity of the heap may count as one more bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mask {
    bits: usize,
    /// What the heap's parity adds, at even and at odd heaps.
    from_heap: [usize; 2],
}

impl Mask {
    /// The mask that leaves the fewest heaps rare, if those are few.
    ///
    /// `counts` says how often each value has occurred at even and at odd heaps. Its length is a power of two.
    pub fn choose(counts: &[[i64; 2]], splitting_takes: &[usize]) -> Option<Self> {
        let mut surplus = counts.as_flattened().to_vec();
        walsh_hadamard(&mut surplus);
        let shift = splitting_takes[0] % 2;
        let one_parity = splitting_takes.iter().all(|taken| taken % 2 == shift);
        // Rare heaps less common ones. Bit 0 of a choice is the heap's parity, and the rest the mask.
        let excess = |&choice: &usize| if choice & shift == 1 { -surplus[choice] } else { surplus[choice] };
        let choice = (2..surplus.len()).filter(|choice| one_parity || choice % 2 == 0).min_by_key(excess)?;
        let (heaps, rare) = (surplus[0], (surplus[0] + excess(&choice)) / 2);
        let from_heap = [0, 1].map(|heap| choice & (heap + shift) & 1);
        (rare * SPARSE < heaps).then_some(Self { bits: choice / 2, from_heap })
    }

    #[inline(always)]
    pub fn is_common(self, heap: usize, value: usize) -> bool {
        ((self.bits & value).count_ones() as usize + self.from_heap[heap % 2]) % 2 == 1
    }

    /// A value's place within its class: the value less the lowest masked bit, which the class settles.
    ///
    /// Indices keep the order of the values, and the index of an XOR is the XOR of the indices.
    #[inline(always)]
    pub fn index(self, value: usize) -> usize {
        let below = (1 << self.bits.trailing_zeros()) - 1;
        value & below | (value >> 1) & !below
    }
}
