//! Nim, solved by Bouton (1901).

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::base::limits;
use crate::game::builtin::stated::Stated;
use crate::game::formulas::{Formulas, replaced};
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::game::theory::{Known, Shortlist};
use crate::space::field::MOST_PILES;
use crate::space::piles::Piles;
use crate::syntax::term::Term;

pub struct Nim;

pub fn build(parameters: &[Term]) -> Built {
    let piles = parameters[0].within(limits::HEAPS, parameters[0].positive("the number of piles n")?)? as usize;
    let about = [
        "Lower one pile by any amount.".into(),
        "The value is the XOR of the piles, and misère play is solved too (Bouton 1901).".into(),
    ];
    Stated::new(format!("nim({piles})"), Piles::sorted(piles), Text::on_sorted(piles, vec![lower_one(piles)]), about)
        .with_structure(if piles <= MOST_PILES { Structure::AnyPiles(1) } else { Structure::General })
        .with_theorems(Nim)
        .built()
}

/// The move that lowers one of so many piles.
pub fn lower_one(piles: usize) -> String {
    format!("set(p, i, p[i]-k) for i in 1..{piles} for k in 1..p[i]")
}

pub fn nim_sum(piles: &[BigUint]) -> BigUint {
    piles.iter().fold(BigUint::ZERO, |sum, pile| sum ^ pile)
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
