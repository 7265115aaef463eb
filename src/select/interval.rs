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
    pub fn small(&self) -> Spans {
        let clamp = |number: &BigInt| number.to_u64().unwrap_or(u64::MAX);
        if self.high.as_ref().is_some_and(|high| high.is_negative() || *high < self.low) {
            return Spans { low: 1, high: 0, runs: Vec::new() };
        }
        let holes: Vec<_> = self.holes.iter().map(|hole| clamp(hole.start())..=clamp(hole.end())).collect();
        Spans::new(clamp(&self.low)..=self.high.as_ref().map_or(u64::MAX, clamp), &holes)
    }
}

/// An interval of machine words with holes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spans {
    /// No member is less.
    pub low: u64,
    /// No member is greater.
    pub high: u64,
    /// In ascending order, with gaps between them.
    runs: Vec<RangeInclusive<u64>>,
}

impl Spans {
    /// The numbers in `range` that lie in none of the holes.
    pub fn new(range: RangeInclusive<u64>, holes: &[RangeInclusive<u64>]) -> Self {
        let mut spans = Self { low: *range.start(), high: *range.end(), runs: vec![range] }.within(0, u64::MAX);
        for hole in holes.iter().filter(|hole| !hole.is_empty()) {
            let below = hole.start().checked_sub(1).map(|last| spans.runs_within(0, last));
            let above = hole.end().checked_add(1).map(|first| spans.runs_within(first, u64::MAX));
            spans.runs = below.into_iter().chain(above).flatten().collect();
        }
        spans
    }

    /// Every number.
    pub fn all() -> Self {
        Self::new(0..=u64::MAX, &[])
    }

    /// The members from `low` to `high`.
    pub fn within(&self, low: u64, high: u64) -> Self {
        Self { low: self.low.max(low), high: self.high.min(high), runs: self.runs_within(low, high).collect() }
    }

    /// The runs of members from `low` to `high`.
    pub fn runs_within(&self, low: u64, high: u64) -> impl Iterator<Item = RangeInclusive<u64>> {
        self.runs.iter().map(move |run| low.max(*run.start())..=high.min(*run.end())).filter(|run| !run.is_empty())
    }

    /// The runs of members.
    pub fn runs(&self) -> &[RangeInclusive<u64>] {
        &self.runs
    }

    /// The members in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().cloned().flatten()
    }

    /// Whether the number is a member.
    #[inline]
    pub fn contains(&self, number: u64) -> bool {
        self.runs.iter().any(|run| run.contains(&number))
    }

    /// Whether it holds 0 and nothing else.
    pub fn is_zero(&self) -> bool {
        self.high == 0 && self.contains(0)
    }

    /// The least member that is at least `from`.
    pub fn first_from(&self, from: u64) -> Option<u64> {
        self.runs_within(from, u64::MAX).next().map(|run| *run.start())
    }

    /// The greatest member.
    pub fn last(&self) -> Option<u64> {
        self.runs.last().map(|run| *run.end())
    }

    /// The least number from which on either all numbers are members or none is.
    pub fn settles_at(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.end().checked_add(1).unwrap_or(*run.start()))
    }
}
