//! Integer partitions.

use std::sync::LazyLock;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Ranked;
use super::Space;
use super::bounds::Bounds;
use super::field::{Field, Fields, clamped};
use super::notation::{Form, Notation, Style};
use super::order::Order;
use super::position::{Position, saturated, widened};
use super::sketch::{Hints, Sketch};
use super::walk::{ListedWalk, Region, Walk};
use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::base::limits::{self, Limit};
use crate::base::text::joined;

/// Partitions by size, and within a size as FindStat lists them: `[3]`, `[2,1]`, `[1,1,1]`.
///
/// The coordinates are the parts in descending order, and then any number of zeros.
#[derive(Clone, Copy, Debug)]
pub struct Partitions;

/// No table reaches this size.
const COUNTED_SIZES: usize = 160;

struct Counts {
    /// `[n][k]` is the number of partitions of n with no part above k, for k up to n.
    bounded: Vec<Vec<u64>>,
    /// `[n]` is the number of partitions of less than n.
    smaller: Vec<u64>,
}

static COUNTS: LazyLock<Counts> = LazyLock::new(|| {
    let mut counts = Counts { bounded: vec![vec![1]], smaller: vec![0, 1] };
    for size in 1..COUNTED_SIZES {
        let mut row = vec![0];
        (1..=size).for_each(|first| row.push(row[first - 1] + counts.within(size - first, first)));
        counts.smaller.push(counts.smaller[size] + row[size]);
        counts.bounded.push(row);
    }
    counts
});

impl Counts {
    #[inline]
    fn within(&self, size: usize, largest: usize) -> u64 {
        self.bounded[size][largest.min(size)]
    }
}

/// The parts without the zeros that follow them.
pub fn nonzero_parts(coordinates: &[u64]) -> &[u64] {
    &coordinates[..coordinates.partition_point(|&part| part > 0)]
}

impl Space for Partitions {
    fn level_field(&self) -> Field {
        Field::Size
    }

    fn level(&self, position: &[u64]) -> u64 {
        position.iter().fold(0, |size, &part| size.saturating_add(part))
    }

    fn first_level(&self) -> u64 {
        1
    }

    fn empty(&self) -> Option<Position> {
        Some(Position::Piles(Vec::new()))
    }

    fn dimension(&self, level: u64) -> usize {
        level.max(1) as usize
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::Size, Field::Parts, Field::Largest, Field::Value]
    }

    fn field_n(&self) -> Option<Field> {
        Some(Field::Size)
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        fields[Field::Size.slot()] = clamped(self.level(position));
        fields[Field::Parts.slot()] = nonzero_parts(position).len() as i64;
        fields[Field::Largest.slot()] = clamped(position.first().copied().unwrap_or(0));
    }

    fn level_limit(&self) -> Limit {
        limits::FILTER_SIZE
    }

    fn style(&self) -> Style {
        Style::Partition
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        if matches!(notation.form, Form::Coins | Form::Start) {
            return Err(Error::input("the positions of this game are partitions").with_help("write one as `[3,2,2]`"));
        }
        limits::LIST.check(notation.items.len())?;
        let parts = notation.items.iter().map(|item| item.number(limits::PILE_DIGITS));
        let mut parts = parts.collect::<Result<Vec<BigUint>>>()?;
        parts.retain(|part| !part.is_zero());
        parts.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Position::Piles(parts))
    }

    fn write(&self, position: &Position) -> String {
        format!("[{}]", joined(position.piles(), ","))
    }

    fn position(&self, coordinates: &[u64]) -> Position {
        Position::Piles(widened(nonzero_parts(coordinates)))
    }

    fn columns(&self) -> Vec<String> {
        vec!["partition".into(), Field::Size.to_string(), Field::Parts.to_string()]
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        batch.text(&self.write(position)).big(&position.piles().iter().sum()).number(position.piles().len());
    }

    fn push_coordinates(&self, position: &[u64], batch: &mut Batch) {
        let parts = nonzero_parts(position);
        batch.text(&format!("[{}]", joined(parts, ","))).number(self.level(parts)).number(parts.len());
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn pad(&self, _: &mut Vec<u64>) {}

    fn sketch(&self, position: &Position) -> Result<Sketch> {
        let rows = saturated(position.piles());
        limits::SHOWN_SIDE.check(rows.iter().copied().fold(rows.len() as u64, u64::max))?;
        Ok(Sketch::Partition(rows))
    }

    fn hints(&self) -> Hints {
        Hints {
            starts: vec!["[4,4,3]".into()],
            two_way_table: "size<=12 parts=2 by largest, size-largest",
            census: Some(("partitions", self.level_field())),
        }
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        let sides = bounds.upper(Field::Parts).zip(bounds.upper(Field::Largest));
        let rectangle = sides.map(|(parts, largest)| parts.saturating_mul(largest));
        [bounds.upper(Field::Size), rectangle].into_iter().flatten().min()
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        let last_size = self.level_limit().check(top.min(bounds.high(Field::Size)))?;
        let by_sides = bounds.low(Field::Parts).max(bounds.low(Field::Largest));
        Ok(Box::new(Rectangle {
            first_size: bounds.low(Field::Size).max(by_sides).max(1),
            last_size,
            parts: bounds.high(Field::Parts).min(last_size),
            largest: bounds.high(Field::Largest).min(last_size),
        }))
    }
}

impl Ranked for Partitions {
    fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(COUNTS.smaller.get(level.saturating_add(1) as usize).copied().unwrap_or(u64::MAX))
    }

    fn order(&self, _: u64) -> Result<Box<dyn Order>> {
        Ok(Box::new(&*COUNTS))
    }
}

impl Order for &'static Counts {
    fn rank(&self, position: &[u64]) -> u64 {
        let mut rest = position.iter().sum::<u64>() as usize;
        let (mut rank, mut previous) = (self.smaller[rest], rest);
        for part in position.iter().map(|&part| part as usize).take_while(|&part| part > 0) {
            // Those that go on with a larger part come first.
            rank += self.within(rest, previous) - self.within(rest, part);
            (rest, previous) = (rest - part, part);
        }
        rank
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        let mut rest = self.smaller.partition_point(|&smaller| smaller <= rank) - 1;
        // How many partitions of this size stand at or after the wanted one.
        let mut from_end = self.smaller[rest + 1] - rank;
        for place in position {
            let part = self.bounded[rest].partition_point(|&count| count < from_end);
            from_end -= if part > 0 { self.bounded[rest][part - 1] } else { 0 };
            rest -= part;
            *place = part as u64;
        }
    }

    /// Lowers the last part above 1, and deals what follows it into parts as large as that allows.
    fn advance(&self, _: u64, position: &mut [u64]) {
        let (above_one, parts) =
            (position.partition_point(|&part| part > 1), position.partition_point(|&part| part > 0));
        let (first, mut rest, largest) = match above_one.checked_sub(1) {
            Some(last) => (last, position[last] + (parts - above_one) as u64, position[last] - 1),
            None => (0, parts as u64 + 1, parts as u64 + 1),
        };
        let mut place = first;
        while rest > 0 || place < parts {
            position[place] = largest.min(rest);
            (rest, place) = (rest - position[place], place + 1);
        }
    }
}

/// The partitions of some sizes whose diagrams fit in a rectangle.
#[derive(Clone, Copy)]
struct Rectangle {
    first_size: u64,
    last_size: u64,
    parts: u64,
    largest: u64,
}

impl Rectangle {
    /// Continues `start` with parts that sum to `rest`, each as large as it can be up to `largest`, if they fit.
    fn completed(self, start: &[u64], rest: u64, largest: u64) -> Option<Vec<u64>> {
        let fits = rest <= largest * (self.parts - start.len() as u64);
        fits.then(|| {
            let parts = (0..rest.div_ceil(largest)).map(|before| largest.min(rest - before * largest));
            start.iter().copied().chain(parts).collect()
        })
    }

    /// The next partition of the same size: the last part that can be lowered is, and what follows is dealt again.
    fn after(self, parts: &[u64]) -> Option<Vec<u64>> {
        let mut rest = 0;
        parts.iter().enumerate().rev().find_map(|(place, &part)| {
            rest += part;
            self.completed(&parts[..place], rest, part - 1)
        })
    }
}

impl Region for Rectangle {
    fn is_empty(&self) -> bool {
        self.first_size > self.last_size
    }

    fn volume(&self) -> f64 {
        let (narrow, wide) = (self.parts.min(self.largest), self.parts.max(self.largest));
        let of_size = |size: u64| match (size as usize) < COUNTED_SIZES {
            true => COUNTS.within(size as usize, narrow as usize) as f64,
            false => f64::INFINITY,
        };
        let in_rectangle: f64 = (1..=narrow).map(|i| (wide + i) as f64 / i as f64).product();
        (self.first_size..=self.last_size).map(of_size).sum::<f64>().min(in_rectangle)
    }

    fn walk(&self) -> Box<dyn Walk> {
        let rectangle = *self;
        let of_size = move |size| {
            std::iter::successors(rectangle.completed(&[], size, rectangle.largest), move |parts| {
                rectangle.after(parts)
            })
        };
        ListedWalk::boxed((self.first_size..=self.last_size).flat_map(of_size))
    }
}
