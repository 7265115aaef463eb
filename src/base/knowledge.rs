//! What a search has found out about the value of one position, in one machine word.

use super::nimber::Nimber;

/// Its value, or some values that it does not have, and roughly the work that finding this took.
///
/// The bits are part of the stored format. From the lowest: 32 for the small values that are ruled out, 24 for the least
/// value that is not, 1 for whether that is the value, and 7 for the cost. A value takes the lowest 32 instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Knowledge(u64);

const LEAST: u32 = 32;
const LEAST_MASK: u64 = (1 << 24) - 1;
const SOLVED: u64 = 1 << 56;
const COST: u32 = 57;

impl Knowledge {
    /// Nothing is known.
    pub const NONE: Self = Self(0);

    /// The word.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Any word means something.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The value is this.
    pub fn solved(value: Nimber) -> Self {
        Self(SOLVED | u64::from(value))
    }

    /// The value, if it is known.
    #[inline]
    pub fn value(self) -> Option<Nimber> {
        (self.0 & SOLVED != 0).then_some(self.0 as Nimber)
    }

    /// The least value that is not ruled out.
    #[inline]
    pub fn least(self) -> Nimber {
        self.value().unwrap_or((self.0 >> LEAST & LEAST_MASK) as Nimber)
    }

    /// Whether the value is `value`, if that is known.
    #[inline]
    pub fn is(self, value: Nimber) -> Option<bool> {
        match self.value() {
            Some(own) => Some(own == value),
            None => (value < self.least() || value < LEAST && self.0 >> value & 1 == 1).then_some(false),
        }
    }

    /// How many of the values below `value` it may still have, where it is not solved.
    #[inline]
    pub fn open_below(self, value: Nimber) -> u32 {
        let small = value.min(LEAST);
        (!self.0 & ((1 << small) - 1)).count_ones() + value.saturating_sub(self.least().max(LEAST))
    }

    /// How many small values are ruled out, where it is not solved.
    #[inline]
    pub fn ruled_out(self) -> u32 {
        (self.0 as u32).count_ones()
    }

    /// The same, with one more value ruled out. A large one is remembered only if it was the least.
    #[inline]
    pub fn excluding(self, value: Nimber) -> Self {
        if self.value().is_some() {
            return self;
        }
        let small = self.0 as u32 | 1u32.checked_shl(value).unwrap_or(0);
        self.with(small, self.least() + Nimber::from(value == self.least()))
    }

    #[inline]
    fn with(self, small: u32, least: Nimber) -> Self {
        let least = u64::from(least.max(small.trailing_ones())).min(LEAST_MASK);
        Self(self.0 >> COST << COST | least << LEAST | u64::from(small))
    }

    /// The binary logarithm of the work, as a [budget](super::budget) counts it.
    #[inline]
    pub fn cost(self) -> u32 {
        (self.0 >> COST) as u32
    }

    /// The same, having taken at least so much work.
    #[inline]
    pub fn costing(self, work: u64) -> Self {
        self.at_cost((work | 1).ilog2())
    }

    #[inline]
    fn at_cost(self, cost: u32) -> Self {
        Self(self.0 & ((1 << COST) - 1) | u64::from(cost.max(self.cost())) << COST)
    }

    /// All that either says.
    #[inline]
    pub fn merged(self, other: Self) -> Self {
        let both = match (self.value(), other.value()) {
            (Some(_), _) => self,
            (None, Some(_)) => other,
            (None, None) => self.with(self.0 as u32 | other.0 as u32, self.least().max(other.least())),
        };
        both.at_cost(self.cost().max(other.cost()))
    }

    /// Whether both cannot be true.
    pub fn contradicts(self, other: Self) -> bool {
        let denies = |one: Self, other: Self| one.value().is_some_and(|value| other.is(value) == Some(false));
        denies(self, other) || denies(other, self)
    }

    /// The values that it says are not the position's, where it is not solved.
    pub fn exclusions(self) -> impl Iterator<Item = Nimber> {
        (0..self.least().max(LEAST)).filter(move |&value| self.value().is_none() && self.is(value) == Some(false))
    }
}
