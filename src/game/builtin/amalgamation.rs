//! Amalgamation Nim: a Nim move, or merge two piles.

use num_bigint::BigUint;
use num_traits::Zero;

use super::nim::{lower_one, nim_sum};
use super::stated::Stated;
use crate::game::formulas::{Formulas, replaced};
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::game::theory::{Known, Shortlist};
use crate::space::piles::Piles;
use crate::space::symmetry::Symmetry;
use crate::syntax::term::Term;

struct Amalgamation {
    /// The least that each of two merged piles must hold.
    least: u64,
}

pub fn build(parameters: &[Term]) -> Built {
    let least = parameters.get(1).map_or(Ok(1), |term| term.positive("the least pile that may merge"))?;
    let n = parameters[0].piles()?;
    let name = if least == 1 { format!("amalgamation({n})") } else { format!("amalgamation({n},{least})") };
    let merge = format!("set(p, i, p[i]+p[j], j, 0) for j in 2..{n} for i in 1..j-1 if min(p[i], p[j]) >= {least}");
    let about = [
        format!("Lower one pile by any amount, or merge two piles that each hold at least {least}."),
        "Two piles lose exactly when equal (Locke and Handley 2021). Outcomes of three piles are known when merged piles \
         hold at least 2 (Manabe 2024). The rest is open."
            .into(),
    ];
    Stated::new(name, Piles::by_total(n), Text::on_sorted(n, vec![lower_one(n), merge]), about)
        .with_structure(Structure::Merges(least))
        .with_theorems(Amalgamation { least })
        .built()
}

/// Manabe's third pile, which makes a P-position with `a` and `b` in the restricted game.
fn third_pile(a: &BigUint, b: &BigUint) -> Option<BigUint> {
    let sum = a ^ b;
    let carried = a + b - &sum;
    let flip = carried == 2u8.into() || carried.is_zero() && a.min(b).bits() >= 2;
    (sum >= *a.max(b)).then(|| sum ^ BigUint::from(flip))
}

impl Formulas for Amalgamation {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        match (self.least, piles) {
            (_, [pile]) => Some(Known::Value(pile.clone())),
            (1 | 2, [a, b]) => Some(Known::by_criterion(a == b)),
            (2, [a, b, c]) => {
                let loses = Symmetry::All
                    .any_image(&[a, b, c], |image| third_pile(image[0], image[1]).as_ref() == Some(image[2]));
                Some(Known::by_criterion(loses))
            }
            _ => None,
        }
    }

    fn shortlist(&self, piles: &[BigUint], target: &BigUint) -> Option<Shortlist> {
        self.normal(piles).filter(|_| target.is_zero())?;
        // In each solved case a losing position has the nim-sum 0 or 1.
        let sum = nim_sum(piles);
        let mut options = Vec::new();
        for (i, pile) in piles.iter().enumerate() {
            let sizes = [pile ^ &sum, pile ^ &sum ^ BigUint::from(1u8)];
            options.extend(sizes.into_iter().filter(|size| size < pile).map(|size| replaced(piles, i, size)));
            for j in (0..i).filter(|&j| *pile.min(&piles[j]) >= self.least.into()) {
                options.push(replaced(&replaced(piles, i, BigUint::ZERO), j, pile + &piles[j]));
            }
        }
        Some(Shortlist { options, complete: true })
    }
}
