//! A fixed number of piles.

use std::sync::Arc;

use super::Ranked;
use super::Space;
use super::bounds::Bounds;
use super::field::{Field, Fields, PILE_SLOTS, clamped};
use super::notation::{Notation, Style};
use super::order::counts::Counts;
use super::order::sorted::SortedOrder;
use super::order::tuples::TupleOrder;
use super::order::weighted::{TotalOrder, WeightedOrder};
use super::order::{Identity, Order};
use super::position::Position;
use super::sketch::Hints;
use super::symmetry::Symmetry;
use super::tuple_bounds::{PileBounds, weigh};
use super::walk::Region;
use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::text::joined;

/// A fixed number of piles, in one of four orders.
#[derive(Clone, Debug)]
pub struct Piles {
    count: usize,
    ranking: Ranking,
}

#[derive(Clone, Debug)]
enum Ranking {
    Sorted,
    Tuples,
    ByTotal,
    Weighted(Vec<u64>),
}

impl Piles {
    /// Interchangeable piles, by the largest, then the next largest, and so on.
    pub fn sorted(count: usize) -> Arc<dyn Space> {
        Arc::new(Self { count, ranking: Ranking::Sorted })
    }

    /// Piles in fixed places, by the largest and then lexicographically.
    pub fn tuples(count: usize) -> Arc<dyn Space> {
        Arc::new(Self { count, ranking: Ranking::Tuples })
    }

    /// Interchangeable piles, by their total and then with fewer non-empty piles first.
    pub fn by_total(count: usize) -> Arc<dyn Space> {
        Arc::new(Self { count, ranking: Ranking::ByTotal })
    }

    /// Coordinates in fixed places, by these weights and then lexicographically.
    pub fn weighted(weights: Vec<u64>) -> Arc<dyn Space> {
        Arc::new(Self { count: weights.len(), ranking: Ranking::Weighted(weights) })
    }

    fn pile_fields(&self) -> Vec<Field> {
        (0..self.count).map(Field::Pile).collect()
    }

    fn pile_bounds(&self, bounds: &Bounds) -> PileBounds {
        let weights = match &self.ranking {
            Ranking::Sorted | Ranking::Tuples => None,
            Ranking::ByTotal => Some(vec![1; self.count]),
            Ranking::Weighted(weights) => Some(weights.clone()),
        };
        PileBounds::new(&self.pile_fields(), weights, bounds)
    }

    /// A step between sorted piles weighs the number of piles that it raises.
    fn counts_of_steps(&self, level: u64) -> Result<Counts> {
        Counts::new((1..=self.count as u64).rev().collect(), level)
    }
}

impl Space for Piles {
    fn level_field(&self) -> Field {
        match self.ranking {
            Ranking::Sorted | Ranking::Tuples => Field::Max,
            Ranking::ByTotal => Field::Total,
            Ranking::Weighted(_) => Field::Weight,
        }
    }

    fn level(&self, position: &[u64]) -> u64 {
        match &self.ranking {
            Ranking::Sorted | Ranking::Tuples => position.iter().copied().max().unwrap_or(0),
            Ranking::ByTotal => weigh(position, std::iter::repeat(1)),
            Ranking::Weighted(weights) => weigh(position, weights.iter().copied()),
        }
    }

    fn dimension(&self, _: u64) -> usize {
        self.count
    }

    fn symmetry(&self) -> Symmetry {
        match self.ranking {
            Ranking::Sorted | Ranking::ByTotal => Symmetry::All,
            Ranking::Tuples | Ranking::Weighted(_) => Symmetry::NONE,
        }
    }

    fn canonical(&self, position: &mut Vec<u64>) {
        if let Symmetry::All = self.symmetry() {
            position.sort_unstable();
        }
    }

    fn fields(&self) -> Vec<Field> {
        let mut fields = self.pile_fields();
        fields.extend([Field::Max, Field::Total]);
        fields.extend(matches!(self.ranking, Ranking::Weighted(_)).then_some(Field::Weight));
        fields.push(Field::Value);
        fields
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        let (mut max, mut total) = (0, 0u64);
        for (slot, &pile) in fields[PILE_SLOTS..].iter_mut().zip(position) {
            *slot = clamped(pile);
            (max, total) = (pile.max(max), total.saturating_add(pile));
        }
        fields[Field::Max.slot()] = clamped(max);
        fields[Field::Total.slot()] = clamped(total);
        if let Ranking::Weighted(_) = self.ranking {
            fields[Field::Weight.slot()] = clamped(self.level(position));
        }
    }

    fn style(&self) -> Style {
        Style::Piles(self.count)
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        notation.exact_piles(self.count).map(Position::Piles)
    }

    fn columns(&self) -> Vec<String> {
        self.pile_fields().iter().map(Field::to_string).collect()
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        position.piles().iter().fold(batch, Batch::big);
    }

    fn push_coordinates(&self, position: &[u64], batch: &mut Batch) {
        position.iter().copied().fold(batch, Batch::number);
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn piles(&self) -> Option<usize> {
        Some(self.count)
    }

    fn hints(&self) -> Hints {
        let piles = |size: fn(usize) -> usize| joined((0..self.count).map(size), " ");
        let starts = match self.count {
            ..=2 => [piles(|pile| 7 + 3 * pile), piles(|pile| [9, 1][pile])],
            3..=4 => [piles(|pile| 3 + pile), piles(|_| 1)],
            _ => [piles(|pile| 1 + pile % 2), piles(|_| 1)],
        };
        Hints { starts: starts.into(), two_way_table: "max<=83 by 12*(x1/12), x1%12", census: None }
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        self.pile_bounds(bounds).top_level(self, bounds)
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        self.pile_bounds(bounds).narrowed_region(self, bounds, top)
    }
}

impl Ranked for Piles {
    fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(level)?;
        let size = match &self.ranking {
            _ if self.count == 1 => Some(level + 1),
            Ranking::Sorted => (1..=self.count as u64).try_fold(1u64, |size, i| Some(size.checked_mul(level + i)? / i)),
            Ranking::Tuples => (level + 1).checked_pow(self.count as u32),
            Ranking::ByTotal => Some(self.counts_of_steps(level)?.size()),
            Ranking::Weighted(weights) => Some(Counts::new(weights.clone(), level)?.size()),
        };
        limits::TABLE.check(size.unwrap_or(u64::MAX))
    }

    fn order(&self, level: u64) -> Result<Box<dyn Order>> {
        Ok(match &self.ranking {
            _ if self.count == 1 => Box::new(Identity),
            Ranking::Sorted => Box::new(SortedOrder::new(self.count, level)),
            Ranking::Tuples => Box::new(TupleOrder::new(self.count, level)),
            Ranking::ByTotal => Box::new(TotalOrder(self.counts_of_steps(level)?)),
            Ranking::Weighted(weights) => Box::new(WeightedOrder(Counts::new(weights.clone(), level)?)),
        })
    }
}
