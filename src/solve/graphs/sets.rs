//! Sets of vertices of a fixed width, so that the usual ones stay in registers.

use crate::space::graphs::vertices::Vertex;

/// A set of vertices below `64 * WORDS`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    /// No vertex.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set of these.
    pub fn of(vertices: impl IntoIterator<Item = Vertex>) -> Self {
        let mut set = Self::EMPTY;
        vertices.into_iter().for_each(|vertex| set.0[vertex / 64] |= 1 << (vertex % 64));
        set
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }

    /// The vertices in both.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        self.zip(other, |own, other| own & other)
    }

    /// The vertices in either.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        self.zip(other, |own, other| own | other)
    }

    /// The vertices that the other lacks.
    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }

    /// Whether it has no vertex.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// How many it has.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Takes out the first vertex.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Vertex> {
        let (place, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let vertex = 64 * place + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(vertex)
    }

    /// In ascending order.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Vertex> {
        std::iter::from_fn(move || self.pop())
    }

    /// For a place in a cache.
    #[inline(always)]
    pub fn hash(self) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        (self.0.iter().fold(0u64, |hash, word| (hash.rotate_left(23) ^ word ^ word >> 29).wrapping_mul(ODD)) >> 38)
            as usize
    }
}
