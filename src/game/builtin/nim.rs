//! Nim, solved by Bouton (1901).

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::base::control::Control;
use crate::base::limits;
use crate::base::nimber::Statistic;
use crate::game::formulas::{Formulas, replaced, theory_of};
use crate::game::options::{Flow, Visit, lower_one};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::game::theory::{Known, Shortlist, Theory};
use crate::space::Space;
use crate::space::field::MOST_PILES;
use crate::space::piles::Piles;
use crate::syntax::term::Term;

pub struct Nim(pub usize);

pub fn build(parameters: &[Term]) -> Built {
    let piles = parameters[0].within(limits::HEAPS, parameters[0].positive("the number of piles n")?)?;
    Ok(Arc::new(Nim(piles as usize)))
}

pub fn nim_sum(piles: &[BigUint]) -> BigUint {
    piles.iter().fold(BigUint::ZERO, |sum, pile| sum ^ pile)
}

impl Rules for Nim {
    fn name(&self) -> String {
        format!("nim({})", self.0)
    }

    fn space(&self) -> Arc<dyn Space> {
        Piles::sorted(self.0)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        lower_one(position, visit)
    }

    fn about(&self) -> [String; 2] {
        [
            "Lower one pile by any amount.".into(),
            "The value is the XOR of the piles, and misère play is solved too (Bouton 1901).".into(),
        ]
    }

    fn structure(&self) -> Structure {
        if self.0 <= MOST_PILES { Structure::AnyPiles(1) } else { Structure::General }
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        theory_of(self, statistic)
    }
}

impl Formulas for Nim {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        Some(Known::Value(nim_sum(piles)))
    }

    fn loses_misere(&self, piles: &[BigUint]) -> Option<bool> {
        let sum = nim_sum(piles);
        Some(if piles.iter().all(|pile| pile.bits() <= 1) { sum.is_one() } else { sum.is_zero() })
    }

    fn shortlist(&self, piles: &[BigUint], target: &BigUint) -> Option<Shortlist> {
        let change = nim_sum(piles) ^ target;
        let mut options = Vec::new();
        for (i, pile) in piles.iter().enumerate() {
            // Misère play ends differently, by lowering the last large pile to 0 or 1.
            let sizes = [pile ^ &change, BigUint::ZERO, BigUint::one()];
            options.extend(sizes.into_iter().filter(|size| size < pile).map(|size| replaced(piles, i, size)));
        }
        Some(Shortlist { options, complete: true })
    }
}
