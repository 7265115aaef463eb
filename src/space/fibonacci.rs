//! The positions of a Zeckendorf game: counts of the parts 1, 2, 3, 5, ...

use num_bigint::BigUint;
use num_traits::Zero;

use super::Ranked;
use super::Space;
use super::bounds::Bounds;
use super::field::{Field, Fields, clamped};
use super::notation::{Notation, Style};
use super::numbers::{fibonacci, fibonacci_parts};
use super::order::Order;
use super::order::counts::Counts;
use super::order::weighted::FibonacciOrder;
use super::position::{Position, saturated, widened};
use super::sketch::{Hints, Sketch};
use super::tuple_bounds::{PileBounds, weigh};
use super::tuple_walk::TupleRegion;
use super::walk::{Region, Walk};
use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::limits;

/// Counts of Fibonacci parts, by their total. No move changes the total.
#[derive(Clone, Copy, Debug)]
pub struct Fibonacci {
    /// Whether positions with larger parts come first within a total.
    pub large_first: bool,
}

/// The position with these counts, less the zero counts at their end.
pub fn trimmed(mut counts: Vec<BigUint>) -> Position {
    counts.truncate(counts.iter().rposition(|count| !count.is_zero()).map_or(0, |last| last + 1));
    Position::Piles(counts)
}

impl Fibonacci {
    fn parts_up_to(&self, level: u64) -> Vec<u64> {
        fibonacci().take(self.dimension(level)).collect()
    }

    fn counts(&self, level: u64) -> Result<Counts> {
        limits::TABLE.check(level)?;
        Counts::new(self.parts_up_to(level).into_iter().rev().collect(), level)
    }
}

impl Space for Fibonacci {
    fn level_field(&self) -> Field {
        Field::Total
    }

    fn level(&self, position: &[u64]) -> u64 {
        weigh(position, fibonacci().chain(std::iter::repeat(u64::MAX)))
    }

    fn first_level(&self) -> u64 {
        1
    }

    fn empty(&self) -> Option<Position> {
        Some(trimmed(vec![BigUint::ZERO]))
    }

    fn dimension(&self, level: u64) -> usize {
        fibonacci().take_while(|&part| part <= level.max(1)).count()
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::Total, Field::Value]
    }

    fn field_n(&self) -> Option<Field> {
        Some(Field::Total)
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        fields[Field::Total.slot()] = clamped(self.level(position));
    }

    fn style(&self) -> Style {
        Style::Counts
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        notation.some_piles().map(trimmed)
    }

    fn coordinates(&self, position: &Position) -> Vec<u64> {
        // A trade can make a part two sizes up from the largest.
        let mut counts = saturated(position.piles());
        counts.extend([0, 0]);
        counts
    }

    fn position(&self, coordinates: &[u64]) -> Position {
        trimmed(widened(coordinates))
    }

    fn columns(&self) -> Vec<String> {
        vec!["position".into(), Field::Total.to_string()]
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        let total = position.piles().iter().zip(fibonacci_parts()).map(|(count, part)| count * part).sum();
        batch.word(&position.to_string()).big(&total);
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn sketch(&self, position: &Position) -> Result<Sketch> {
        let parts: Vec<BigUint> = fibonacci_parts().take(position.piles().len()).collect();
        Ok(Sketch::of_piles(position, |place| format!("{}s", parts[place])))
    }

    fn hints(&self) -> Hints {
        Hints { starts: vec!["n=9".into()], two_way_table: "total<=29 start by 10*(total/10), total%10", census: None }
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        bounds.upper(Field::Total)
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        let parts = self.parts_up_to(top);
        let counts = PileBounds { low: vec![0; parts.len()], high: vec![top; parts.len()], weights: Some(parts) };
        // `total` is the level here, and says nothing of the sum of the counts.
        let levels = bounds.low(Field::Total).max(1)..=top.min(bounds.high(Field::Total));
        let any_sum = Bounds { fields: vec![(Field::Total, 0, Some(top))], ..Bounds::default() };
        let tuples = TupleRegion { levels, ..counts.region(self, &any_sum, top)? };
        let below = self.size(tuples.levels.start() - 1).unwrap_or(0);
        let volume = self.size(top).map_or(f64::INFINITY, |size| size.saturating_sub(below) as f64);
        Ok(Box::new(Totals { tuples, volume }))
    }
}

impl Ranked for Fibonacci {
    fn has_closed_levels(&self) -> bool {
        true
    }

    fn size(&self, level: u64) -> Result<u64> {
        Ok(self.counts(level)?.size())
    }

    fn order(&self, level: u64) -> Result<Box<dyn Order>> {
        Ok(Box::new(FibonacciOrder { counts: self.counts(level)?, large_first: self.large_first }))
    }

    fn reach(&self, position: &[u64]) -> f64 {
        let level = self.level(position);
        self.size(level).map_or(f64::INFINITY, |size| size as f64) / (level as f64).sqrt()
    }
}

/// Whole totals. They fill too little of their box to be drawn from it.
struct Totals {
    tuples: TupleRegion,
    volume: f64,
}

impl Region for Totals {
    fn is_empty(&self) -> bool {
        self.tuples.is_empty()
    }

    fn volume(&self) -> f64 {
        self.volume
    }

    fn walk(&self) -> Box<dyn Walk> {
        self.tuples.walk()
    }
}
