//! Circular Nim: lower piles within k neighbouring places of a circle.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::nim::Nim;
use super::registry::Built;
use super::rules::{Flow, Known, Rules, Shortlist, Structure, Visit, lower};
use super::term::{Term, piles_and_reach};
use crate::base::error::Result;
use crate::space::Space;
use crate::space::symmetry::Symmetry;

struct Circular {
    n: usize,
    k: usize,
}

pub fn build(parameters: &[Term]) -> Built {
    let (n, k) = piles_and_reach(parameters)?;
    Ok(Arc::new(Circular { n, k }))
}

/// Lowers pile `first`, and any of the `more` piles after it.
fn lower_arc(position: &mut [u64], first: usize, more: usize, visit: &mut Visit) -> Flow {
    lower(position, first, &mut |position| {
        visit(position)?;
        (1..=more).try_for_each(|step| lower_arc(position, (first + step) % position.len(), more - step, visit))
    })
}

/// Whether the piles, read from this place and in this direction, meet a solved case's condition.
fn meets_condition(k: usize, piles: &[&BigUint]) -> Option<bool> {
    let least = || piles.iter().all(|pile| piles[0] <= *pile);
    let equal = || piles.iter().all(|pile| piles[0] == *pile);
    Some(match (k, piles) {
        _ if k == piles.len() => piles.iter().all(|pile| pile.is_zero()),
        _ if k + 1 == piles.len() => equal(),
        (2, &[a, b, c, d]) => a == c && b == d,
        (2, &[a, b, c, d, e]) => piles.iter().all(|&pile| pile <= a) && b == e && a + b == c + d,
        (3, &[a, b, c, d, e]) => a.is_zero() && b == e && *b == c + d,
        (3, &[a, b, c, d, e, f]) => a + b == d + e && b + c == e + f,
        (4, &[a, b, c, d, e, f]) => least() && a + b == d + e && b + c == e + f && a ^ c == *e,
        (4, &[a, b, c, d, e, f, g]) => {
            least()
                && (b.is_zero() && c == g && *c == d + e + f && !c.is_zero()
                    || equal()
                    || a == b && c == g && d == f && a + c == d + e && !a.is_zero() && a < e
                    || a == f && b + c == d + e && d + e == g + a && a < b.min(e) && a < c.max(d))
        }
        (6, &[a, b, c, d, e, f, g, h]) => a.is_zero() && b == h && *b == c + d && *b == f + g && e == b.min(&(c + g)),
        _ => return None,
    })
}

impl Rules for Circular {
    fn name(&self) -> String {
        format!("circular({},{})", self.n, self.k)
    }

    fn space(&self) -> Space {
        Space::Tuples(self.n)
    }

    fn options(&self, position: &mut [u64], visit: &mut Visit) -> Flow {
        (0..self.n).try_for_each(|first| lower_arc(position, first, self.k - 1, visit))
    }

    fn about(&self) -> [String; 2] {
        [
            format!("The piles stand round a circle. Choose {} neighbouring places, and take at least one token from them in all.", self.k),
            "Outcomes are known for k = 1, n - 1 and n, for (4,2), (5,2), (5,3), (6,3), (6,4) and (8,6) (Dufour and Heubach 2013), \
             and for (7,4) (Dufour, Heubach and Vo 2021). The rest is open.".into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::Arcs(self.k)
    }

    fn symmetry(&self) -> Result<Symmetry> {
        Ok(Symmetry::dihedral(self.n))
    }

    fn theory(&self, piles: &[BigUint]) -> Option<Known> {
        if self.k == 1 {
            return Nim(self.n).theory(piles);
        }
        let piles: Vec<&BigUint> = piles.iter().collect();
        meets_condition(self.k, &piles)?;
        Some(Known::outcome(
            Symmetry::dihedral(self.n).any_image(&piles, |image| meets_condition(self.k, image) == Some(true)),
        ))
    }

    fn loses_misere(&self, piles: &[BigUint]) -> Option<bool> {
        Nim(self.n).loses_misere(piles).filter(|_| self.k == 1)
    }

    fn shortlist(&self, piles: &[BigUint], target: &BigUint) -> Option<Shortlist> {
        let option = match (self.k, piles) {
            (1, _) => return Nim(self.n).shortlist(piles, target),
            (k, _) if k == self.n => vec![BigUint::ZERO; self.n],
            (k, _) if k + 1 == self.n => vec![piles.iter().min()?.clone(); self.n],
            (2, [a, b, c, d]) => [a.min(c), b.min(d), a.min(c), b.min(d)].map(Clone::clone).to_vec(),
            _ => return None,
        };
        let options = Vec::from_iter((option != piles).then_some(option));
        target.is_zero().then_some(Shortlist { options, complete: true })
    }
}
