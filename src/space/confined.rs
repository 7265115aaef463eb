//! Piles in fixed places, some of which are confined to a range of sizes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Ranked;
use super::Space;
use super::bounds::Bounds;
use super::field::{Field, Fields};
use super::notation::{Notation, Style};
use super::numbers::last_true;
use super::order::Order;
use super::piles::Piles;
use super::position::{Position, saturated};
use super::sketch::Hints;
use super::walk::Region;
use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::base::limits;

/// Piles by the largest and then lexicographically. A tuple outside the ranges has no rank.
#[derive(Debug)]
pub struct Confined {
    sizes: Sizes,
    /// The same piles without the ranges.
    free: Arc<dyn Space>,
}

/// The sizes that each pile may have.
#[derive(Clone, Debug)]
struct Sizes(Vec<RangeInclusive<u64>>);

impl Confined {
    /// A range that ends at `u64::MAX` has no end. None is empty.
    pub fn to(sizes: Vec<RangeInclusive<u64>>) -> Arc<dyn Space> {
        Arc::new(Self { free: Piles::tuples(sizes.len()), sizes: Sizes(sizes) })
    }

    fn narrowed(&self, bounds: &Bounds) -> Bounds {
        let mut narrowed = bounds.clone();
        for (pile, sizes) in self.sizes.0.iter().enumerate() {
            narrowed.restrict(Field::Pile(pile), *sizes.start(), Some(*sizes.end()).filter(|&end| end < u64::MAX));
        }
        narrowed
    }
}

impl Space for Confined {
    fn level_field(&self) -> Field {
        Field::Max
    }

    fn level(&self, position: &[u64]) -> u64 {
        self.free.level(position)
    }

    fn first_level(&self) -> u64 {
        self.sizes.0.iter().map(|sizes| *sizes.start()).max().unwrap_or(0)
    }

    fn contains(&self, position: &[u64]) -> bool {
        position.iter().zip(&self.sizes.0).all(|(pile, sizes)| sizes.contains(pile))
    }

    fn dimension(&self, _: u64) -> usize {
        self.sizes.0.len()
    }

    fn fields(&self) -> Vec<Field> {
        self.free.fields()
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        self.free.measure(position, fields);
    }

    fn style(&self) -> Style {
        self.free.style()
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        let position = self.free.read(notation)?;
        for (place, (pile, sizes)) in saturated(position.piles()).iter().zip(&self.sizes.0).enumerate() {
            if !sizes.contains(pile) {
                let (field, least, most) = (Field::Pile(place), sizes.start(), sizes.end());
                let message = format!("the pile {field} is confined to {least}..{most}");
                return Err(Error::input(message).at(&notation.items[place].span()));
            }
        }
        Ok(position)
    }

    fn columns(&self) -> Vec<String> {
        self.free.columns()
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        self.free.push_row(position, batch);
    }

    fn push_coordinates(&self, position: &[u64], batch: &mut Batch) {
        self.free.push_coordinates(position, batch);
    }

    fn ranked(&self) -> Option<&dyn Ranked> {
        Some(self)
    }

    fn piles(&self) -> Option<usize> {
        self.free.piles()
    }

    fn hints(&self) -> Hints {
        self.free.hints()
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        self.free.top_level(&self.narrowed(bounds))
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        self.free.region(&self.narrowed(bounds), top)
    }
}

impl Ranked for Confined {
    fn size(&self, level: u64) -> Result<u64> {
        limits::TABLE.check(self.sizes.tuples_below(0, limits::TABLE.check(level)? + 1))
    }

    fn order(&self, _: u64) -> Result<Box<dyn Order>> {
        Ok(Box::new(self.sizes.clone()))
    }

    fn complete_level(&self, size: u64) -> Option<u64> {
        let fits = |level| self.size(level).is_ok_and(|needed| needed <= size);
        fits(self.first_level()).then(|| last_true(self.first_level(), self.sizes.last_level(), fits))
    }
}

impl Sizes {
    fn last_level(&self) -> u64 {
        self.0.iter().map(|sizes| *sizes.end()).max().unwrap_or(0).min(limits::TABLE.most)
    }

    /// The ways to fill the piles from `first` on with sizes below `bound`.
    #[inline]
    fn tuples_below(&self, first: usize, bound: u64) -> u64 {
        self.0[first..].iter().map(|sizes| choices_below(sizes, bound)).fold(1, u64::saturating_mul)
    }
}

#[inline]
fn choices_below(sizes: &RangeInclusive<u64>, bound: u64) -> u64 {
    bound.min(sizes.end().saturating_add(1)).saturating_sub(*sizes.start())
}

impl Order for Sizes {
    fn rank(&self, position: &[u64]) -> u64 {
        let max = position.iter().copied().max().unwrap_or(0);
        let first_at_max = position.iter().position(|&pile| pile == max).unwrap_or(0);
        // The ways to fill the later piles with none above `max`, and with all below it.
        let (mut within, mut below, mut rank) = (1, 1, 0);
        for (place, sizes) in self.0.iter().enumerate().rev() {
            let completions = if place > first_at_max { within } else { within - below };
            rank += (position[place] - sizes.start()) * completions;
            within *= choices_below(sizes, max + 1);
            below *= choices_below(sizes, max);
        }
        below + rank
    }

    fn unrank_into(&self, rank: u64, position: &mut [u64]) {
        let max = last_true(0, self.last_level(), |max| self.tuples_below(0, max) <= rank);
        let mut index = rank - self.tuples_below(0, max);
        let mut reached = false;
        for (place, sizes) in self.0.iter().enumerate() {
            let without_max = if reached { 0 } else { self.tuples_below(place + 1, max) };
            let completions = self.tuples_below(place + 1, max + 1) - without_max;
            let pile = index.checked_div(completions).map_or(max, |steps| max.min(sizes.start() + steps));
            index -= (pile - sizes.start()) * completions;
            position[place] = pile;
            reached |= pile == max;
        }
    }
}
