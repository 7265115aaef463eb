//! A set of the vertices of one graph.

use smallvec::{SmallVec, smallvec};

/// A vertex, counted from 0. It stays itself in every graph that is made from its own.
pub type Vertex = usize;

/// A bit for each vertex.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vertices(SmallVec<[u64; 2]>);

/// The places of the 1s in some words, in order.
pub fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Vertex> {
    words.into_iter().enumerate().flat_map(|(place, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * place + bit)
        })
    })
}

impl Vertices {
    /// None of so many vertices.
    pub fn none(size: usize) -> Self {
        Self(smallvec![0; size.div_ceil(64)])
    }

    /// Some of so many vertices.
    pub fn of(size: usize, members: impl IntoIterator<Item = Vertex>) -> Self {
        let mut set = Self::none(size);
        members.into_iter().for_each(|vertex| set.insert(vertex));
        set
    }

    pub(super) fn from_words(words: impl IntoIterator<Item = u64>) -> Self {
        Self(words.into_iter().collect())
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    /// Whether the vertex is among them.
    pub fn contains(&self, vertex: Vertex) -> bool {
        self.0.get(vertex / 64).is_some_and(|word| word >> (vertex % 64) & 1 == 1)
    }

    /// Adds a vertex.
    pub fn insert(&mut self, vertex: Vertex) {
        self.0[vertex / 64] |= 1 << (vertex % 64);
    }

    /// Takes a vertex out, if it is there.
    pub fn remove(&mut self, vertex: Vertex) {
        self.0[vertex / 64] &= !(1 << (vertex % 64));
    }

    /// The vertices, in order.
    pub fn iter(&self) -> impl Iterator<Item = Vertex> + '_ {
        ones(self.0.iter().copied())
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The first vertex, if there is any.
    pub fn first(&self) -> Option<Vertex> {
        self.iter().next()
    }

    /// Those in either set.
    pub fn union(&self, other: &Self) -> Self {
        Self::from_words(self.0.iter().zip(&other.0).map(|(own, other)| own | other))
    }

    /// Those that are not in the other set.
    pub fn without(&self, other: &Self) -> Self {
        Self::from_words(self.0.iter().zip(&other.0).map(|(own, other)| own & !other))
    }
}
