//! Counting, skipping and sampling heaps by a proved period, without visiting them.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha12Rng;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::nimber::Nimber;
use crate::base::random::below;
use crate::select::computed::Outside;
use crate::select::matches::{Cursor, Groups, Listed, Matches, Request};
use crate::select::selection::Selection;
use crate::select::tally::Tally;
use crate::space::Space;
use crate::space::field::{Field, NO_FIELDS};
use crate::space::position::Position;

/// The values of every heap, from those up to the end of the first period.
pub struct Cycle {
    values: Vec<Nimber>,
    pub start: u64,
    pub length: u64,
}

impl Cycle {
    pub fn new(values: Vec<Nimber>, start: u64) -> Self {
        Self { length: values.len() as u64 - start, values, start }
    }

    /// How many whole periods lie before a heap, and the heap with the same value that has none before it.
    fn fold(&self, heap: &BigUint) -> (BigUint, u64) {
        if let Some(early) = heap.to_u64().filter(|&heap| heap < self.start) {
            return (BigUint::ZERO, early);
        }
        let (periods, rest) = (heap - self.start).div_rem(&self.length.into());
        (periods, self.start + rest.to_u64().unwrap_or(0))
    }

    #[inline]
    pub fn small_value(&self, heap: u64) -> Nimber {
        self.values[heap.checked_sub(self.start).map_or(heap, |past| self.start + past % self.length) as usize]
    }

    pub fn value(&self, heap: &BigUint) -> Nimber {
        self.small_value(heap.to_u64().unwrap_or_else(|| self.fold(heap).1))
    }
}

/// The heaps in some runs whose values pass a test. A heap's *index* counts the smaller ones that pass it.
#[derive(Clone)]
pub struct PeriodicRows {
    cycle: Arc<Cycle>,
    space: Arc<dyn Space>,
    /// The heaps of the cycle that pass, and how many of them come before the period starts.
    passing: Arc<[u64]>,
    early: usize,
    /// The runs of heaps that the filter allows, in order.
    runs: Vec<Range<BigUint>>,
    control: Control,
}

/// The heaps that the conditions allow, as runs with no hole.
fn runs(selection: &Selection) -> Vec<Range<BigUint>> {
    let Some(interval) = selection.interval(Field::Heap) else { return Vec::new() };
    let end = interval.high.clone().unwrap_or_default() + 1;
    let mut holes = interval.holes.clone();
    holes.sort_by(|a, b| a.start().cmp(b.start()));
    let (mut runs, mut next) = (Vec::new(), interval.low.clone());
    for hole in holes {
        runs.push(next.clone()..hole.start().min(&end).clone());
        next = next.max(hole.end() + 1);
    }
    runs.push(next..end);
    let natural = |number: BigInt| number.into_parts().1;
    runs.into_iter().filter(|run| !run.is_empty()).map(|run| natural(run.start)..natural(run.end)).collect()
}

impl PeriodicRows {
    /// Whether the selection bounds the heap, and otherwise tests only the value.
    pub fn serves(selection: &Selection) -> bool {
        let tests_values = |fields: &[Field]| fields.iter().all(|field| *field == Field::Value);
        selection.upper(Field::Heap).is_some()
            && selection.claim.is_none()
            && selection.predicate.as_ref().is_none_or(|predicate| tests_values(&predicate.computed.mentions.fields))
    }

    pub fn new(cycle: Arc<Cycle>, request: Request) -> Result<Self> {
        let selection = &request.selection;
        let (space, control) = (request.board.space().clone(), request.control.clone());
        let mut rows = Self { cycle, space, passing: Arc::new([]), early: 0, runs: runs(selection), control };

        // The expression sees only values that occur, as it may fail at others.
        let (wanted, mut fields) = (selection.range(Field::Value), NO_FIELDS);
        let mut passes = Vec::new();
        for (value, count) in rows.counts_by_value().into_iter().enumerate() {
            fields[Field::Value.slot()] = value as i64;
            let is_wanted = !count.is_zero() && wanted.contains(value as u64);
            passes.push(is_wanted && selection.meets_predicate(&fields, &Outside::of(request.control))?);
        }
        let heaps = (0..).zip(&rows.cycle.values);
        rows.passing = heaps.filter(|&(_, &value)| passes[value as usize]).map(|(heap, _)| heap).collect();
        rows.early = rows.passing.partition_point(|&heap| heap < rows.cycle.start);
        Ok(rows)
    }

    /// How many heaps of the runs have each value, whether or not it passes.
    fn counts_by_value(&self) -> Vec<BigUint> {
        let Cycle { values, start, .. } = &*self.cycle;
        let histogram = |heaps: &[Nimber]| {
            let mut counts = vec![0u64; values.iter().max().map_or(0, |&largest| largest as usize + 1)];
            heaps.iter().for_each(|&value| counts[value as usize] += 1);
            counts
        };
        let in_a_period = histogram(&values[*start as usize..]);
        let below = |heap: &BigUint| {
            let (periods, folded) = self.cycle.fold(heap);
            let counts = histogram(&values[..folded as usize]).into_iter().zip(&in_a_period);
            counts.map(move |(first, each)| &periods * *each + first)
        };
        let mut counts = vec![BigUint::ZERO; in_a_period.len()];
        for run in &self.runs {
            for (count, (to_end, to_start)) in counts.iter_mut().zip(below(&run.end).zip(below(&run.start))) {
                *count += to_end - to_start;
            }
        }
        counts
    }

    fn index_of(&self, heap: &BigUint) -> BigUint {
        let (periods, folded) = self.cycle.fold(heap);
        periods * (self.passing.len() - self.early) + self.passing.partition_point(|&passing| passing < folded)
    }

    /// The row of the heap with an index that some heap has.
    fn row_at(&self, index: &BigUint) -> (Position, BigUint) {
        let (periods, place) = match index.to_usize().filter(|&index| index < self.early) {
            Some(early) => (BigUint::ZERO, early),
            None => {
                let (periods, rest) = (index - self.early).div_rem(&(self.passing.len() - self.early).into());
                (periods, self.early + rest.to_usize().unwrap_or(0))
            }
        };
        let folded = self.passing[place];
        (Position::Piles(vec![periods * self.cycle.length + folded]), self.cycle.small_value(folded).into())
    }

    /// The indices of the rows after the first `skip`.
    fn indices(&self, mut skip: BigUint) -> Vec<Range<BigUint>> {
        let indices = |run: &Range<BigUint>| {
            let (first, end) = (self.index_of(&run.start), self.index_of(&run.end));
            let skipped = (&end - &first).min(skip.clone());
            skip -= &skipped;
            first + skipped..end
        };
        self.runs.iter().map(indices).filter(|indices| !indices.is_empty()).collect()
    }

    fn total(&self) -> BigUint {
        self.indices(BigUint::ZERO).into_iter().map(|indices| indices.end - indices.start).sum()
    }
}

impl Matches for PeriodicRows {
    fn rows(&self, skip: BigUint) -> Result<Box<dyn Cursor>> {
        let each = |run: Range<BigUint>| {
            std::iter::successors(Some(run.start), |index| Some(index + 1u8)).take_while(move |index| *index < run.end)
        };
        let rows = self.clone();
        let found = self.indices(skip).into_iter().flat_map(each).map(move |index| Ok(rows.row_at(&index)));
        Ok(Listed::boxed(self.space.clone(), found))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        if by.contains(&Field::Heap) {
            limits::GROUPS.check(self.total())?;
            let (mut rows, mut tally) = (self.rows(BigUint::ZERO)?, Tally::new(by));
            while rows.advance()? {
                self.control.check()?;
                tally.add(&rows.fields()?, 1)?;
            }
            return tally.finish();
        }
        let mut groups = Groups::new();
        let mut counts = self.counts_by_value();
        for &heap in self.passing.iter() {
            let value = self.cycle.small_value(heap);
            let count = std::mem::take(&mut counts[value as usize]);
            if !count.is_zero() {
                *groups.entry(vec![value.into(); by.len()]).or_default() += count;
            }
        }
        Ok(groups)
    }

    fn sample(&self, size: u64, mut random: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        let (rows, total) = (self.clone(), self.total());
        let draws = 0..if total.is_zero() { 0 } else { size };
        let found = draws.map(move |_| Ok(rows.row_at(&rows.indices(below(&total, &mut random))[0].start)));
        Ok(Listed::boxed(self.space.clone(), found))
    }
}
