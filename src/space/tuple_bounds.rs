//! The region of tuples that bounds on fields leave to walk.

use std::ops::RangeInclusive;

use super::Space;
use super::bounds::{Bounds, Relation};
use super::field::Field;
use super::linear::Constraint;
use super::linear_walk::{LEVEL, LinearRegion};
use super::tuple_walk::TupleRegion;
use super::walk::Region;
use crate::base::error::Result;
use crate::base::limits;

fn sum(piles: &[u64]) -> u64 {
    piles.iter().fold(0, |sum, &pile| sum.saturating_add(pile))
}

/// The sum of the piles times their weights, or `u64::MAX` if it is beyond that.
#[inline]
pub fn weigh(piles: &[u64], weights: impl Iterator<Item = u64>) -> u64 {
    piles.iter().zip(weights).map(|(pile, weight)| pile.saturating_mul(weight)).fold(0, u64::saturating_add)
}

/// The least and greatest size of each pile.
pub struct PileBounds {
    /// The least sizes.
    pub low: Vec<u64>,
    /// The greatest, where `u64::MAX` is no bound.
    pub high: Vec<u64>,
    /// What a token weighs in each pile, where the level is a weighted sum rather than the largest pile.
    pub weights: Option<Vec<u64>>,
}

impl PileBounds {
    /// What the bounds on each of `piles`, and on their largest, total and weight, come to.
    pub fn new(piles: &[Field], weights: Option<Vec<u64>>, bounds: &Bounds) -> Self {
        let low: Vec<u64> = piles.iter().map(|&pile| bounds.low(pile)).collect();
        let greatest = |pile: usize| {
            let others = sum(&low) - low[pile];
            let by_total = bounds.upper(Field::Total).map(|total| total.saturating_sub(others));
            let by_weight =
                bounds.upper(Field::Weight).zip(weights.as_ref()).map(|(most, weights)| most / weights[pile]);
            let uppers = [bounds.upper(piles[pile]), bounds.upper(Field::Max), by_total, by_weight];
            uppers.into_iter().flatten().min().map_or(u64::MAX, |high| high.min(u64::MAX - 1))
        };
        let high = (0..piles.len()).map(greatest).collect();
        let mut pile_bounds = Self { low, high, weights };
        pile_bounds.tighten(&pile_bounds.constraints(bounds, false));
        pile_bounds
    }

    /// The relations as constraints on the level and the piles. Those that name any other field are left out.
    fn constraints(&self, bounds: &Bounds, max_is_level: bool) -> Vec<Constraint> {
        let count = self.low.len();
        let terms_of = |field: Field| -> Option<Vec<(usize, i128)>> {
            match field {
                Field::Pile(pile) => Some(vec![(1 + pile, 1)]),
                Field::Total => Some((1..=count).map(|pile| (pile, 1)).collect()),
                Field::Weight => Some((1..).zip(self.weights.as_ref()?.iter().map(|&weight| weight.into())).collect()),
                Field::Max if max_is_level => Some(vec![(LEVEL, 1)]),
                _ => None,
            }
        };
        let constraint = |relation: &Relation| {
            let mut terms = Vec::new();
            for (&field, coefficient) in relation.factors() {
                let coefficient = i128::from(i64::try_from(coefficient).ok()?);
                terms.extend(terms_of(field)?.into_iter().map(|(variable, weight)| (variable, weight * coefficient)));
            }
            Some(Constraint::new(1 + count, &terms, relation.constant().try_into().ok()?)).filter(Constraint::is_tame)
        };
        bounds.relations.iter().filter_map(constraint).collect()
    }

    /// Narrows each pile by what the constraints and the other piles leave it.
    fn tighten(&mut self, constraints: &[Constraint]) {
        const ROUNDS: usize = 8;
        if constraints.is_empty() {
            return;
        }
        let mut ranges = vec![(0, 0)];
        ranges.extend(self.low.iter().zip(&self.high).map(|(&low, &high)| (i128::from(low), i128::from(high))));
        for constraint in constraints.iter().cycle().take(ROUNDS * constraints.len()) {
            for pile in 1..ranges.len() {
                // A pile with no upper bound bounds no other.
                let is_open = |other: usize| {
                    other != pile && constraint.coefficients[other] > 0 && ranges[other].1 >= (u64::MAX - 1).into()
                };
                if !(1..ranges.len()).any(is_open) {
                    constraint.narrow_by_ranges(pile, &mut ranges);
                }
            }
        }
        (self.low, self.high) = ranges[1..].iter().map(|&(low, high)| (low as u64, high as u64)).unzip();
    }

    /// As [`Space::region`], narrowed by the linear relations among the piles.
    pub fn narrowed_region(self, space: &dyn Space, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        /// With more piles than this, working out the relations may take longer than it saves.
        const MOST_RELATED: usize = 12;
        let constraints = self.constraints(bounds, self.weights.is_none() && !bounds.by_total);
        let tuples = self.region(space, bounds, top)?;
        let has_tame_weights = tuples.weights.iter().flatten().all(|&weight| weight < 1 << 50);
        if constraints.is_empty() || tuples.low.len() > MOST_RELATED || !has_tame_weights {
            return Ok(Box::new(tuples));
        }
        let any_order = bounds.any_order && constraints.iter().all(|constraint| constraint.coefficients[LEVEL] == 0);
        Ok(Box::new(LinearRegion::new(tuples, constraints, any_order)))
    }

    /// As [`Space::top_level`].
    pub fn top_level(&self, space: &dyn Space, bounds: &Bounds) -> Option<u64> {
        if self.high.contains(&u64::MAX) {
            return None;
        }
        let heaviest = self.weights.iter().flatten().copied().max().unwrap_or(1);
        let by_total = bounds.high(Field::Total).saturating_mul(heaviest);
        Some(space.level(&self.high).min(by_total).min(bounds.high(space.level_field())))
    }

    /// As [`Space::region`], with no regard to relations.
    pub fn region(self, space: &dyn Space, bounds: &Bounds, top: u64) -> Result<TupleRegion> {
        let Self { low, mut high, weights } = self;
        high.iter_mut().for_each(|high| *high = top.min(*high));
        let (least_total, most_total) =
            (bounds.low(Field::Total).max(sum(&low)), bounds.high(Field::Total).min(sum(&high)));
        // The walk adds piles up in machine words.
        limits::FILTER_LEVEL.check(most_total / 4)?;
        let least_sum = least_total.max(bounds.low(Field::Max));

        let (weights, mut levels) = if bounds.by_total {
            (Some(vec![1; low.len()]), least_sum..=most_total)
        } else {
            let by_total = if weights.is_some() { least_sum } else { least_total.div_ceil(low.len() as u64) };
            let first = bounds.low(space.level_field()).max(space.level(&low)).max(space.first_level()).max(by_total);
            (weights, first..=top.min(space.level(&high)))
        };
        if bounds.is_empty() || least_total > most_total || low.iter().zip(&high).any(|(low, high)| low > high) {
            levels = RangeInclusive::new(1, 0);
        }
        Ok(TupleRegion { levels, low, high, weights, total: least_total..=most_total, ascending: bounds.ascending })
    }
}
