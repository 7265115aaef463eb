//! The numbers that the conditions on one field allow.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::base::error::Span;
use crate::syntax::ast::Operator;

/// An interval of the naturals with holes, at any size.
#[derive(Clone, Debug, Default)]
pub struct Interval {
    /// The least number.
    pub low: BigInt,
    /// The greatest, if there is one.
    pub high: Option<BigInt>,
    /// The numbers left out.
    pub holes: Vec<RangeInclusive<BigInt>>,
    /// Whether a condition gives 0 as the least number, rather than leaving that unsaid.
    pub names_zero: bool,
    /// Where the upper bound stands in the command.
    pub span: Option<Span>,
}

impl Interval {
    /// Keeps the numbers that compare so with `low..=high`.
    pub fn restrict(&mut self, comparison: Operator, low: BigInt, high: BigInt, span: Option<Span>) {
        let (low, high) = match comparison {
            Operator::Unequal => return self.holes.push(low..=high),
            Operator::Less => (None, Some(high - 1)),
            Operator::AtMost => (None, Some(high)),
            Operator::Greater => (Some(low + 1), None),
            Operator::AtLeast => (Some(low), None),
            _ => (Some(low), Some(high)),
        };
        self.names_zero |= low.as_ref().is_some_and(|low| !low.is_positive());
        self.low = low.unwrap_or_default().max(std::mem::take(&mut self.low));
        if high.as_ref().is_some_and(|high| self.high.as_ref().is_none_or(|old| high < old)) {
            (self.high, self.span) = (high, span);
        }
    }

    /// Whether it holds the number.
    pub fn contains(&self, number: &BigInt) -> bool {
        *number >= self.low
            && self.high.as_ref().is_none_or(|high| number <= high)
            && !self.holes.iter().any(|hole| hole.contains(number))
    }

    /// The same in machine words, where anything larger counts as `u64::MAX`.
    pub fn small(&self) -> Range {
        let clamp = |number: &BigInt| number.to_u64().unwrap_or(u64::MAX);
        if self.high.as_ref().is_some_and(|high| high.is_negative() || *high < self.low) {
            return Range { low: 1, high: 0, holes: Vec::new() };
        }
        let holes = self.holes.iter().map(|hole| clamp(hole.start())..=clamp(hole.end())).collect();
        Range { low: clamp(&self.low), high: self.high.as_ref().map_or(u64::MAX, clamp), holes }
    }
}

/// An interval of machine words with holes.
#[derive(Clone, Debug)]
pub struct Range {
    /// The least number.
    pub low: u64,
    /// The greatest.
    pub high: u64,
    /// The numbers left out.
    pub holes: Vec<RangeInclusive<u64>>,
}

impl Range {
    /// Whether it holds the number.
    #[inline]
    pub fn contains(&self, number: u64) -> bool {
        (self.low..=self.high).contains(&number) && !self.holes.iter().any(|hole| hole.contains(&number))
    }

    /// Whether it holds 0 and nothing else.
    pub fn is_zero(&self) -> bool {
        self.high == 0 && self.contains(0)
    }
}
