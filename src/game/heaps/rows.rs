//! The rows of a selection of several heaps, from the values of single heaps.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha12Rng;

use super::cursor::{Sampler, TupleCursor};
use super::partitions::{Feature, Partitions};
use super::tuples::Tuples;
use super::values::HeapValues;
use crate::base::batch::Batch;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::random::below;
use crate::select::board::pile_count;
use crate::select::interval::Spans;
use crate::select::matches::{Cursor, Groups, Matches};
use crate::select::selection::Selection;
use crate::select::tally::Tally;
use crate::space::Space;
use crate::space::field::{Field, Fields, NO_FIELDS};
use crate::space::position::Position;
use crate::space::walk::Step;

/// Ranking partitions takes a table. Past so many counts in it, a listing near its start walks instead.
const RANKED_COUNTS: f64 = 3e7;
/// The most rows that such a walk skips.
const WALKED_ROWS: u64 = 1_000_000;

/// Whether [`matches`] can find the rows of this selection.
pub fn serves(selection: &Selection) -> bool {
    let is_counted = |field: Field| match field {
        Field::Pile(_) => !selection.classes,
        field => matches!(field, Field::Max | Field::Size | Field::Parts | Field::Largest | Field::Value),
    };
    selection.predicates().next().is_none()
        && !selection.by_total
        && selection.intervals.iter().all(|&(field, _)| is_counted(field))
}

/// The rows up to the level `top`. The values must reach the largest heap that these can have.
pub fn matches(
    space: Arc<dyn Space>,
    selection: &Selection,
    top: u64,
    values: Arc<HeapValues>,
    control: &Control,
) -> Box<dyn Matches> {
    let levels = selection.range(space.level_field()).within(space.first_level(), top);
    let (wanted, piles) = (selection.range(Field::Value), pile_count(&*space));
    let maker = RowMaker { space, values: values.clone(), control: control.clone() };
    if piles > 0 {
        let heaps = (0..piles).map(|pile| selection.range(Field::Pile(pile))).collect();
        let tuples = Tuples { values, heaps, levels, wanted, ascending: selection.classes };
        return Box::new(TupleRows { tuples, maker });
    }
    let (parts, largest) = (selection.range(Field::Parts), selection.range(Field::Largest));
    let partitions = Partitions { values, sizes: levels, parts, largest, wanted };
    Box::new(PartitionRows { partitions, selection: selection.clone(), maker })
}

/// Makes rows of positions.
#[derive(Clone)]
struct RowMaker {
    space: Arc<dyn Space>,
    values: Arc<HeapValues>,
    control: Control,
}

impl RowMaker {
    /// The rows of the positions that `next` gives, until it has no more.
    fn cursor(&self, next: impl FnMut(&Control) -> Result<Option<Vec<u64>>> + Send + 'static) -> Box<dyn Cursor> {
        Box::new(Rows { maker: self.clone(), next, position: Vec::new() })
    }

    fn no_rows(&self) -> Box<dyn Cursor> {
        self.cursor(|_| Ok(None))
    }
}

struct Rows<F> {
    maker: RowMaker,
    next: F,
    position: Vec<u64>,
}

impl<F> Rows<F> {
    fn value(&self) -> usize {
        self.maker.values.of_sum(&self.position)
    }
}

impl<F: FnMut(&Control) -> Result<Option<Vec<u64>>> + Send> Cursor for Rows<F> {
    fn advance(&mut self) -> Result<bool> {
        Ok((self.next)(&self.maker.control)?.map(|position| self.position = position).is_some())
    }

    fn push_row(&self, batch: &mut Batch) {
        self.maker.space.push_coordinates(&self.position, batch);
        batch.number(self.value());
    }

    fn fields(&self) -> Result<Fields> {
        let mut fields = NO_FIELDS;
        self.maker.space.measure(&self.position, &mut fields);
        if fields.contains(&i64::MAX) {
            // This words the refusal.
            fields = self.maker.space.fields_of(&self.found().0)?;
        }
        fields[Field::Value.slot()] = self.value() as i64;
        Ok(fields)
    }

    fn found(&self) -> (Position, BigUint) {
        (self.maker.space.position(&self.position), self.value().into())
    }
}

struct TupleRows {
    tuples: Tuples,
    maker: RowMaker,
}

impl TupleRows {
    /// The sizes that a field can have, if the tuples can be narrowed to each.
    fn sizes(tuples: &Tuples, field: Field) -> Option<Spans> {
        match field {
            Field::Max => Some(tuples.levels.clone()),
            Field::Pile(pile) if !tuples.ascending => Some(tuples.heaps[pile].within(0, tuples.levels.last()?)),
            _ => None,
        }
    }

    /// Whether a count for each group is possible, and no more work than a visit to each row.
    fn is_counted_by(&self, by: &[Field]) -> Result<bool> {
        let mut counts = 1.0;
        for &field in by.iter().filter(|&&field| field != Field::Value) {
            let Some(sizes) = Self::sizes(&self.tuples, field) else { return Ok(false) };
            counts *= sizes.runs().iter().map(|run| (run.end() - run.start()) as f64 + 1.0).sum::<f64>();
        }
        let rows = || self.tuples.count(&self.maker.control).map(|rows| rows.to_f64().unwrap_or(f64::INFINITY));
        Ok(counts <= 1.0 || counts * self.tuples.values.width() as f64 <= rows()?)
    }

    /// Adds the groups of tuples whose first fields in `by` are as in `key`, where the value is left open.
    fn count_groups(&self, tuples: &Tuples, by: &[Field], key: &mut Vec<i64>, groups: &mut Groups) -> Result<()> {
        let control = &self.maker.control;
        let Some(&field) = by.get(key.len()) else {
            control.tick("counting", groups.len() as u64, 0)?;
            let counts = match by.contains(&Field::Value) {
                true => tuples.distribution(control)?,
                false => vec![(0, tuples.count(control)?)],
            };
            for (value, count) in counts.into_iter().filter(|(_, count)| !count.is_zero()) {
                let cell = |(&field, &size): (&Field, &i64)| if field == Field::Value { value as i64 } else { size };
                groups.insert(by.iter().zip(&*key).map(cell).collect(), count);
            }
            return limits::GROUPS.check(groups.len()).map(drop);
        };
        let mut narrowed = tuples.clone();
        for size in Self::sizes(tuples, field).unwrap_or(Spans::new(0..=0, &[])).iter() {
            match field {
                Field::Max => narrowed.levels = Spans::new(size..=size, &[]),
                Field::Pile(pile) => narrowed.heaps[pile] = Spans::new(size..=size, &[]),
                _ => {}
            }
            key.push(size as i64);
            self.count_groups(&narrowed, by, key, groups)?;
            key.pop();
        }
        Ok(())
    }
}

impl Matches for TupleRows {
    fn rows(&self, skip: BigUint) -> Result<Box<dyn Cursor>> {
        let mut cursor = TupleCursor::new(self.tuples.clone(), skip, &self.maker.control)?;
        Ok(self.maker.cursor(move |control| Ok(cursor.next(control)?.map(<[u64]>::to_vec))))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        if self.is_counted_by(by)? {
            let mut groups = Groups::new();
            return self.count_groups(&self.tuples, by, &mut Vec::new(), &mut groups).map(|()| groups);
        }
        let (mut rows, mut tally, mut visited) = (self.all_rows()?, Tally::new(by), 0u64);
        while rows.advance()? {
            if visited.is_multiple_of(1 << 12) {
                self.maker.control.tick("counting", visited, 0)?;
            }
            tally.add(&rows.fields()?, 1)?;
            visited += 1;
        }
        tally.finish()
    }

    fn sample(&self, size: u64, mut random: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        let Some(sampler) = Sampler::new(self.tuples.clone(), &self.maker.control)? else {
            return Ok(self.maker.no_rows());
        };
        let mut left = 0..size;
        Ok(self.maker.cursor(move |control| left.next().map(|_| sampler.draw(&mut random, control)).transpose()))
    }
}

struct PartitionRows {
    partitions: Partitions,
    selection: Selection,
    maker: RowMaker,
}

impl PartitionRows {
    fn walked(&self, mut skip: u64) -> Result<Box<dyn Cursor>> {
        let partitions = self.partitions.clone();
        let mut walk = self.maker.space.region(&self.selection.bounds(), partitions.top())?.walk();
        Ok(self.maker.cursor(move |control| {
            loop {
                control.check()?;
                match walk.step() {
                    Step::Done => return Ok(None),
                    Step::Found if partitions.contains(walk.position()) => match skip.checked_sub(1) {
                        Some(left) => skip = left,
                        None => return Ok(Some(walk.position().to_vec())),
                    },
                    _ => {}
                }
            }
        }))
    }
}

impl Matches for PartitionRows {
    fn rows(&self, mut skip: BigUint) -> Result<Box<dyn Cursor>> {
        let near = skip.to_u64().filter(|&skip| skip <= WALKED_ROWS);
        if let Some(skip) = near.filter(|_| self.partitions.counts_to_rank_the_first() > RANKED_COUNTS) {
            return self.walked(skip);
        }
        let mut ranking = self.partitions.clone().ranking();
        Ok(self.maker.cursor(move |control| ranking.partition_at(&skip, control).inspect(|_| skip += 1u8)))
    }

    fn tally(&self, by: &[Field]) -> Result<Groups> {
        let feature = |field: &Field| match field {
            Field::Size => Feature::Size,
            Field::Parts => Feature::Parts,
            Field::Largest => Feature::Largest,
            _ => Feature::Value,
        };
        let groups = self.partitions.tally(&by.iter().map(feature).collect::<Vec<_>>(), &self.maker.control)?;
        Ok(groups.into_iter().map(|(key, count)| (key.into_iter().map(|cell| cell as i64).collect(), count)).collect())
    }

    fn sample(&self, size: u64, mut random: ChaCha12Rng) -> Result<Box<dyn Cursor>> {
        let total: BigUint = self.tally(&[])?.into_values().sum();
        let (mut ranking, mut left) = (self.partitions.clone().ranking(), 0..if total.is_zero() { 0 } else { size });
        Ok(self.maker.cursor(move |control| match left.next() {
            Some(_) => ranking.partition_at(&below(&total, &mut random), control),
            None => Ok(None),
        }))
    }
}
