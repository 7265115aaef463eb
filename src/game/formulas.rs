//! The common kind of theory: published formulas in the sizes of the piles.

use std::sync::Arc;

use num_bigint::BigUint;

use super::theory::{Known, Shortlist, Theorems, Theory};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::{Outcome, Statistic};
use crate::space::position::Position;

/// What published theorems, never conjectures, say of a game on piles.
pub trait Formulas: Send + Sync + 'static {
    /// The Grundy value, or the outcome in normal play.
    fn normal(&self, piles: &[BigUint]) -> Option<Known>;

    /// Whether the mover loses in misère play.
    fn loses_misere(&self, _piles: &[BigUint]) -> Option<bool> {
        None
    }

    /// As [`Theory::shortlist`], in normal play. Where [`Formulas::loses_misere`] answers, the list for the `target` 0
    /// must hold the winning moves of misère play too.
    fn shortlist(&self, _piles: &[BigUint], _target: &BigUint) -> Option<Shortlist> {
        None
    }
}

impl<F: Formulas> Theorems for F {
    fn under(self: Arc<Self>, statistic: Statistic) -> Arc<dyn Theory> {
        Arc::new(ByFormula { formulas: self, statistic })
    }
}

struct ByFormula {
    formulas: Arc<dyn Formulas>,
    statistic: Statistic,
}

impl Theory for ByFormula {
    fn known(&self, position: &Position, _: &Control) -> Result<Option<Known>> {
        let piles = position.piles();
        let outcome = match self.statistic {
            Statistic::Grundy => return Ok(self.formulas.normal(piles)),
            statistic if statistic.is_misere() => self.formulas.loses_misere(piles).map(Outcome::by_criterion),
            _ => self.formulas.normal(piles).map(|known| known.outcome(Statistic::Grundy)),
        };
        Ok(outcome.map(|outcome| Known::of_outcome(self.statistic, outcome)))
    }

    fn shortlist(
        &self,
        position: &Position,
        target: &BigUint,
        _: Option<u64>,
        _: &Control,
    ) -> Result<Option<Shortlist>> {
        let piles = position.piles();
        if self.statistic.is_misere() && self.formulas.loses_misere(piles).is_none() {
            return Ok(None);
        }
        Ok(self.formulas.shortlist(piles, target))
    }
}

/// The piles with one of them changed.
pub fn replaced(piles: &[BigUint], pile: usize, size: BigUint) -> Vec<BigUint> {
    let mut piles = piles.to_vec();
    piles[pile] = size;
    piles
}

/// The piles in ascending order.
pub fn sorted(piles: &[BigUint]) -> Vec<&BigUint> {
    let mut piles: Vec<&BigUint> = piles.iter().collect();
    piles.sort_unstable();
    piles
}
