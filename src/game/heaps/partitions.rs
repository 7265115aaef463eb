//! Counting and ranking partitions by the value of their heaps, with no visit to any of them.
//!
//! The counts are the coefficients of the product over h of 1/(1 - qʰ·z·[value of h]), where z counts
//! parts and values multiply by XOR. Each factor is one pass over the coefficients.

use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::values::HeapValues;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits::{self, PARTITION_STEPS};
use crate::base::machine::require_memory;
use crate::select::interval::Spans;
use crate::space::partitions::nonzero_parts;

/// The partitions of any one size up to this number fewer than 2⁶⁴.
const FITS_64_BITS: u64 = 400;
/// The same for 2¹²⁸.
const FITS_128_BITS: u64 = 1_400;

/// The partitions that pass a filter, by size and then with larger parts first.
#[derive(Clone)]
pub struct Partitions {
    /// The values of the heaps up to the largest part.
    pub values: Arc<HeapValues>,
    /// The sizes: finitely many, and not 0.
    pub sizes: Spans,
    /// The numbers of parts.
    pub parts: Spans,
    /// The sizes that the largest part may have.
    pub largest: Spans,
    /// The values that the position may have.
    pub wanted: Spans,
}

/// What partitions can be grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The sum of the parts.
    Size,
    /// The number of parts.
    Parts,
    /// The largest part.
    Largest,
    /// The Grundy value.
    Value,
}

/// A type to count in: machine integers where they are sure to be wide enough.
trait Count: Zero + One + Clone + Into<BigUint> + for<'a> AddAssign<&'a Self> + Send + 'static {}

impl Count for u64 {}
impl Count for u128 {}
impl Count for BigUint {}

/// What must be kept of some parts: their number and their value, each only as far as it matters.
#[derive(Clone, Copy)]
struct States {
    /// Any more parts than this count as this many.
    most_parts: usize,
    /// The number of values, or 1 if they do not matter.
    width: usize,
}

impl States {
    fn count(self) -> usize {
        (self.most_parts + 1) * self.width
    }

    fn parts_and_value(self, state: usize) -> (u64, u64) {
        ((state / self.width) as u64, (state % self.width) as u64)
    }

    /// The state with one more part, of this value.
    #[inline]
    fn after(self, state: usize, value: usize) -> usize {
        let has_room = state < self.most_parts * self.width;
        (state + if has_room { self.width } else { 0 }) ^ (value & (self.width - 1))
    }
}

impl Partitions {
    /// The number of partitions for each combination of features that has any.
    pub fn tally(&self, by: &[Feature], control: &Control) -> Result<BTreeMap<Vec<u64>, BigUint>> {
        match self.top() {
            top if top <= FITS_64_BITS => self.tally_in::<u64>(by, control),
            top if top <= FITS_128_BITS => self.tally_in::<u128>(by, control),
            _ => self.tally_in::<BigUint>(by, control),
        }
    }

    /// A way to find the partitions by their place in the order.
    pub fn ranking(self) -> Box<dyn Ranking> {
        match self.top() {
            top if top <= FITS_64_BITS => Box::new(Completions::<u64>::new(self)),
            top if top <= FITS_128_BITS => Box::new(Completions::<u128>::new(self)),
            _ => Box::new(Completions::<BigUint>::new(self)),
        }
    }

    /// Roughly how many counts a ranking keeps once it has reached the least size.
    pub fn counts_to_rank_the_first(&self) -> f64 {
        let size = self.sizes.first_from(0).unwrap_or(0);
        size as f64 * (size / 2).min(self.top_part()) as f64 * self.states(&[]).count() as f64
    }

    /// Whether a partition, which may end in zeros, passes the filter.
    pub fn contains(&self, coordinates: &[u64]) -> bool {
        let parts = nonzero_parts(coordinates);
        self.sizes.contains(parts.iter().sum())
            && self.parts.contains(parts.len() as u64)
            && parts.first().is_some_and(|&largest| self.largest.contains(largest))
            && self.wanted.contains(self.values.of_sum(parts) as u64)
    }

    /// The greatest size.
    pub fn top(&self) -> u64 {
        self.sizes.last().unwrap_or(0)
    }

    /// The largest part that can occur.
    fn top_part(&self) -> u64 {
        self.largest.last().unwrap_or(0).min(self.top())
    }

    fn states(&self, by: &[Feature]) -> States {
        let most_parts = match by.contains(&Feature::Parts) {
            true => self.parts.last().unwrap_or(0).saturating_add(1),
            false => self.parts.settles_at(),
        };
        let values_matter = by.contains(&Feature::Value) || self.wanted != Spans::all();
        States {
            most_parts: most_parts.min(self.top()) as usize,
            width: if values_matter { self.values.width() } else { 1 },
        }
    }

    fn admits(&self, states: States, state: usize) -> bool {
        let (parts, value) = states.parts_and_value(state);
        self.parts.contains(parts) && self.wanted.contains(value)
    }

    /// Refuses so many counts of partitions of this size if they do not fit in memory.
    fn require_room<N>(counts: f64, size: u64) -> Result<()> {
        let digits = if size > FITS_128_BITS { 32.0 + (size as f64).sqrt() / 2.0 } else { 0.0 };
        require_memory(counts * (size_of::<N>() as f64 + digits), || format!("counting the partitions of {size}"))
    }

    fn tally_in<N: Count>(&self, by: &[Feature], control: &Control) -> Result<BTreeMap<Vec<u64>, BigUint>> {
        let (states, top, top_part) = (self.states(by), self.top(), self.top_part());
        let cells = (top + 1) as f64 * (states.most_parts + 1) as f64 * states.width as f64;
        let steps = cells * top_part as f64 * (1.0 - top_part as f64 / (2 * top + 1) as f64);
        PARTITION_STEPS.check(steps as u64).map_err(|error| error.with_help("lower the size"))?;
        Self::require_room::<N>(2.0 * cells, top)?;

        // By size and state: the partitions into the parts so far, and those of them whose largest part is allowed.
        let mut all = vec![vec![N::zero(); states.count()]; top as usize + 1];
        let mut allowed = all.clone();
        all[0][0] = N::one();
        let mut groups = BTreeMap::new();
        for part in 1..=top_part as usize {
            let (value, is_allowed) = (self.values.of(part as u64), self.largest.contains(part as u64));
            for size in part..=top as usize {
                control.tick("counting", part as u64, top_part)?;
                let (smaller, this) = all.split_at_mut(size);
                let counts = smaller[size - part].iter().take((size - part + 1).saturating_mul(states.width));
                for (state, count) in counts.enumerate().filter(|(_, count)| !count.is_zero()) {
                    this[0][states.after(state, value)] += count;
                    if is_allowed {
                        allowed[size][states.after(state, value)] += count;
                    }
                }
            }
            if by.contains(&Feature::Largest) || part as u64 == top_part {
                self.move_to_groups(&mut allowed, part as u64, by, &mut groups)?;
            }
        }
        Ok(groups)
    }

    fn move_to_groups<N: Count>(
        &self,
        counts: &mut [Vec<N>],
        largest: u64,
        by: &[Feature],
        groups: &mut BTreeMap<Vec<u64>, BigUint>,
    ) -> Result<()> {
        let states = self.states(by);
        for size in self.sizes.iter() {
            for (state, count) in counts[size as usize].iter_mut().enumerate() {
                if count.is_zero() || !self.admits(states, state) {
                    continue;
                }
                let (parts, value) = states.parts_and_value(state);
                let of = |feature: &Feature| match feature {
                    Feature::Size => size,
                    Feature::Parts => parts,
                    Feature::Largest => largest,
                    Feature::Value => value,
                };
                *groups.entry(by.iter().map(of).collect()).or_default() += std::mem::replace(count, N::zero()).into();
            }
            limits::GROUPS.check(groups.len())?;
        }
        Ok(())
    }
}

/// Finds partitions by their place. It works out each size only when it is first needed.
pub trait Ranking: Send {
    /// The partition with so many before it, if there are more than that many.
    fn partition_at(&mut self, index: &BigUint, control: &Control) -> Result<Option<Vec<u64>>>;
}

struct Completions<N> {
    partitions: Partitions,
    states: States,
    /// By the tokens left, then by the largest part allowed and the state so far: the ways to end up passing the filter.
    ways: Vec<Vec<N>>,
    /// For each size worked out, the partitions up to that size.
    totals: Vec<BigUint>,
}

impl<N: Count> Completions<N> {
    fn new(partitions: Partitions) -> Self {
        Self { states: partitions.states(&[]), partitions, ways: Vec::new(), totals: Vec::new() }
    }

    /// The ways to share out `left` tokens, with `part` as the next and largest.
    fn ways_with(&self, left: usize, part: usize, state: usize) -> &N {
        let state = self.states.after(state, self.partitions.values.of(part as u64));
        &self.ways[left - part][part.min(left - part) * self.states.count() + state]
    }

    /// The parts that a partition of this size may start with, largest first.
    fn first_parts(&self, size: usize) -> impl Iterator<Item = usize> {
        (1..=size.min(self.partitions.top_part() as usize))
            .rev()
            .filter(|&part| self.partitions.largest.contains(part as u64))
    }

    fn add_size(&mut self) -> Result<()> {
        let (size, states) = (self.ways.len(), self.states);
        let parts = size.min(self.partitions.top_part() as usize);
        let cells = (parts + 1) as f64 * (states.most_parts + 1) as f64 * states.width as f64;
        // Single rows are too small to be refused, so this asks for room for a good many.
        if size.is_multiple_of(16) {
            Partitions::require_room::<N>(32.0 * cells, self.partitions.top().min(2 * size as u64))?;
        }
        let ends_well = |state| if size == 0 && self.partitions.admits(states, state) { N::one() } else { N::zero() };
        let mut row = Vec::with_capacity(cells as usize);
        row.extend((0..states.count()).map(ends_well));
        for part in 1..=parts {
            for state in 0..states.count() {
                let mut ways = row[(part - 1) * states.count() + state].clone();
                ways += self.ways_with(size, part, state);
                row.push(ways);
            }
        }
        self.ways.push(row);
        let mut total = self.totals.last().cloned().unwrap_or_default();
        if self.partitions.sizes.contains(size as u64) {
            self.first_parts(size).for_each(|part| total += self.ways_with(size, part, 0).clone().into());
        }
        self.totals.push(total);
        Ok(())
    }

    /// The first of these parts with more than `index` ways up to it. The ways before it come off the index.
    fn choose(&self, parts: impl Iterator<Item = usize>, left: usize, state: usize, index: &mut BigUint) -> usize {
        for part in parts.filter(|&part| !self.ways_with(left, part, state).is_zero()) {
            let ways: BigUint = self.ways_with(left, part, state).clone().into();
            if *index < ways {
                return part;
            }
            *index -= ways;
        }
        unreachable!("the ways with each part add up to more than the index")
    }
}

impl<N: Count> Ranking for Completions<N> {
    fn partition_at(&mut self, index: &BigUint, control: &Control) -> Result<Option<Vec<u64>>> {
        while self.totals.last().is_none_or(|total| total <= index) {
            if self.ways.len() as u64 > self.partitions.top() {
                return Ok(None);
            }
            control.tick("counting", self.ways.len() as u64, self.partitions.top())?;
            self.add_size()?;
        }
        let mut left = self.totals.partition_point(|total| total <= index);
        let mut index = index - &self.totals[left - 1];
        let (mut partition, mut state) = (Vec::new(), 0);
        while left > 0 {
            let part = match partition.last() {
                None => self.choose(self.first_parts(left), left, state, &mut index),
                Some(&last) => self.choose((1..=left.min(last as usize)).rev(), left, state, &mut index),
            };
            partition.push(part as u64);
            (left, state) = (left - part, self.states.after(state, self.partitions.values.of(part as u64)));
        }
        Ok(Some(partition))
    }
}
