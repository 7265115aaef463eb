//! The unknowns of a formula, which are also the tracks of its automaton.

use std::sync::atomic::{AtomicU64, Ordering};

/// A whole number, from 0 up.
///
/// An automaton reads its variables' digits in their order. Its diagrams stay small when related
/// variables are neighbours, so a new variable takes the place of one that it depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    place: u32,
    serial: u64,
}

impl Variable {
    /// The value of a position. It follows every pile.
    pub const VALUE: Self = Self { place: u32::MAX, serial: 0 };

    /// A pile of the position, counted from 0.
    pub fn pile(index: usize) -> Self {
        Self { place: index as u32, serial: 0 }
    }

    /// All the piles of a position.
    pub fn piles(count: usize) -> Vec<Self> {
        (0..count).map(Self::pile).collect()
    }

    /// A new variable that follows every pile.
    pub fn fresh() -> Self {
        Self::VALUE.beside()
    }

    /// A new variable that is read soon after this one.
    pub fn beside(self) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(1);
        Self { place: self.place, serial: SERIAL.fetch_add(1, Ordering::Relaxed) }
    }
}

/// A constant plus a multiple of each of some variables.
pub type Linear = crate::base::linear::Linear<Variable>;

impl Linear {
    /// A new variable that is read near those of this sum.
    pub fn new_variable(&self) -> Variable {
        self.factors().last_key_value().map_or_else(Variable::fresh, |(last, _)| last.beside())
    }
}
