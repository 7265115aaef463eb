//! A proved period as a theory: the values and winning moves of heaps of any size.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::moves::OctalPeriod;
use super::rows::{Cycle, PeriodicRows};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::base::report::Source;
use crate::game::shape::Structure;
use crate::game::theory::{Known, Lists, Shortlist, Theory};
use crate::select::matches::{Matches, Request};
use crate::select::selection::Selection;
use crate::space::position::Position;

/// A one-heap game whose values are proved to repeat.
pub struct Periodic {
    cycle: Arc<Cycle>,
    /// The moves, if the game has too many of them to try.
    octal: Option<OctalPeriod>,
}

impl Periodic {
    /// Takes the values of the heaps up to the end of the first period, which begins at `start`.
    pub fn new(structure: &Structure, values: Vec<Nimber>, start: u64) -> Self {
        let octal = OctalPeriod::of(structure, (start, values.len() as u64 - start));
        Self { cycle: Arc::new(Cycle::new(values, start)), octal }
    }
}

impl Theory for Periodic {
    fn source(&self) -> Source {
        Source::ProvedPeriod
    }

    fn known(&self, position: &Position, _: &Control) -> Result<Option<Known>> {
        let sum = position.piles().iter().fold(0, |sum, heap| sum ^ self.cycle.value(heap));
        Ok(Some(Known::Value(sum.into())))
    }

    fn quick_value(&self, position: &[u64]) -> Option<u64> {
        Some(self.cycle.small_value(position[0]).into())
    }

    fn shortlist(
        &self,
        position: &Position,
        target: &BigUint,
        limit: Option<u64>,
        control: &Control,
    ) -> Result<Option<Shortlist>> {
        let (Some(period), [heap]) = (&self.octal, position.piles()) else { return Ok(None) };
        if !period.is_far(heap) {
            return Ok(None);
        }
        let target = target.to_u32();
        let has_target =
            |left: &[BigUint]| Some(left.iter().fold(0, |sum, heap| sum ^ self.cycle.value(heap))) == target;
        let options = period.far_options(heap, has_target, limit, control)?;
        Ok(Some(Shortlist { options, complete: true }))
    }

    fn lists(&self, selection: &Selection) -> Lists {
        if PeriodicRows::serves(selection) { Lists::PastTable } else { Lists::Never }
    }

    fn matches(&self, request: Request) -> Result<Option<Box<dyn Matches>>> {
        request.report.used(Source::ProvedPeriod);
        Ok(Some(Box::new(PeriodicRows::new(self.cycle.clone(), request)?)))
    }
}
