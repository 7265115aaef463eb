//! Circular Nim: lower piles within k neighbouring places of a circle.

mod search;
mod solved;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::base::text::joined;
use crate::game::builtin::nim::Nim;
use crate::game::builtin::stated::Stated;
use crate::game::formulas::Formulas;
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::game::theory::{Known, Shortlist};
use crate::space::piles::Piles;
use crate::space::symmetry::Symmetry;
use crate::syntax::term::{Term, piles_and_reach};
use search::lowerings;
use solved::{Condition, conditions};

struct Circular {
    n: usize,
    k: usize,
    conditions: Vec<Condition>,
    symmetry: Symmetry,
}

pub fn build(parameters: &[Term]) -> Built {
    let (n, k) = piles_and_reach(parameters)?;
    let about = [
        format!("The piles stand round a circle. Choose {k} neighbouring places, and take at least one token from them in all."),
        "Outcomes are known for k = 1, n - 1 and n, for (4,2), (5,2), (5,3), (6,3), (6,4) and (8,6) (Dufour and Heubach 2013), \
         for (7,4) (Dufour, Heubach and Vo 2021), and for (7,3) and (8,3) (Kadam, Dufour and Heubach, arXiv 2604.02587). \
         All but the last two answer here at any size.".into(),
    ];
    Stated::new(format!("circular({n},{k})"), Piles::tuples(n), Text::on_piles(n, vec![lower_arc(n, k)]), about)
        .with_structure(Structure::Arcs(k))
        .with_symmetry(move || Ok(Symmetry::dihedral(n)))
        .with_theorems(Circular { n, k, conditions: conditions(n, k), symmetry: Symmetry::dihedral(n) })
        .built()
}

/// The move that lowers any of `length` neighbouring piles.
fn lower_arc(piles: usize, length: usize) -> String {
    let each = |part: fn(usize) -> String, between| joined((1..=length).map(part), between);
    let later = joined((2..=length).map(|j| format!(" let i{j} = i{} % {piles} + 1", j - 1)), "");
    format!(
        "set(p, {}) for i1 in 1..{piles}{later} {} if {} > 0",
        each(|j| format!("i{j}, p[i{j}]-t{j}"), ", "),
        each(|j| format!("for t{j} in 0..p[i{j}]"), " "),
        each(|j| format!("t{j}"), "+"),
    )
}

impl Circular {
    /// The options that meet a solved case's condition.
    fn losing_options(&self, piles: &[BigUint]) -> Shortlist {
        /// One arc may hold as many winning moves as tokens, so the search stops after this many bits of them.
        const MOST_BITS: u64 = 1 << 20;
        let most = (MOST_BITS / piles.iter().map(BigUint::bits).fold(1, u64::max)).max(1) as usize;
        let (mut options, places) = (Vec::new(), Vec::from_iter(0..self.n));
        let is_cut_short = self.symmetry.any_image(&places, |order| {
            let image: Vec<&BigUint> = order.iter().map(|&from| &piles[from]).collect();
            for first in 0..self.n {
                let arc = (first..first + self.k).map(|place| 1 << (place % self.n)).sum();
                for condition in &self.conditions {
                    for lowered in lowerings(&image, arc, condition, most - options.len()) {
                        let mut option = piles.to_vec();
                        order.iter().zip(lowered).for_each(|(&from, pile)| option[from] = pile);
                        options.push(option);
                    }
                }
            }
            options.len() == most
        });
        Shortlist { options, complete: !is_cut_short }
    }
}

impl Formulas for Circular {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        if self.k == 1 {
            return Nim.normal(piles);
        }
        let meets =
            |image: &[&BigUint]| self.conditions.iter().any(|all| all.iter().all(|relation| relation.holds(image)));
        Some(Known::by_criterion(match self.n - self.k {
            0 => piles.iter().all(BigUint::is_zero),
            1 => piles.iter().all(|pile| *pile == piles[0]),
            _ if self.conditions.is_empty() => return None,
            _ => self.symmetry.any_image(&Vec::from_iter(piles), meets),
        }))
    }

    fn loses_misere(&self, piles: &[BigUint]) -> Option<bool> {
        Nim.loses_misere(piles).filter(|_| self.k == 1)
    }

    fn shortlist(&self, piles: &[BigUint], target: &BigUint) -> Option<Shortlist> {
        let level = |size: &BigUint| Shortlist { options: vec![vec![size.clone(); self.n]], complete: true };
        let mut list = match self.n - self.k {
            _ if self.k == 1 => return Nim.shortlist(piles, target),
            _ if !target.is_zero() => return None,
            0 => level(&BigUint::ZERO),
            1 => level(piles.iter().min()?),
            _ if self.conditions.is_empty() => return None,
            _ => self.losing_options(piles),
        };
        list.options.retain(|option| option != piles);
        Some(list)
    }
}
