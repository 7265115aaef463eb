//! Moore's Nim: lower up to k piles.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::nim::Nim;
use crate::base::control::Control;
use crate::base::nimber::{Outcome, Statistic};
use crate::game::formulas::{Formulas, theory_of};
use crate::game::options::{Flow, Visit, lower};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::game::theory::{Known, Shortlist, Theory};
use crate::space::Space;
use crate::space::piles::Piles;
use crate::syntax::term::{Term, piles_and_reach};

struct Moore {
    n: usize,
    k: usize,
}

pub fn build(parameters: &[Term]) -> Built {
    let (n, k) = piles_and_reach(parameters)?;
    Ok(Arc::new(Moore { n, k }))
}

/// Lowers from 1 to `most` of the piles from `first` on.
fn lower_some(position: &mut [u64], first: usize, most: usize, visit: &mut Visit) -> Flow {
    (first..position.len()).take_while(|_| most > 0).try_for_each(|pile| {
        lower(position, pile, &mut |position| {
            visit(&[position])?;
            lower_some(position, pile + 1, most - 1, visit)
        })
    })
}

fn width(piles: &[BigUint]) -> u64 {
    piles.iter().map(BigUint::bits).max().unwrap_or(0)
}

impl Moore {
    /// How many piles have this bit set, modulo k + 1.
    fn column(&self, piles: &[BigUint], bit: u64) -> usize {
        piles.iter().filter(|pile| pile.bit(bit)).count() % (self.k + 1)
    }

    /// The lowest column, if all the others are 0.
    fn lone_column(&self, piles: &[BigUint]) -> Option<usize> {
        (1..width(piles)).all(|bit| self.column(piles, bit) == 0).then(|| self.column(piles, 0))
    }

    /// Moore's strategy: clear the columns from the top. A pile once lowered has free lower bits.
    fn balanced(&self, piles: &[BigUint]) -> Vec<BigUint> {
        let (mut piles, mut lowered) = (piles.to_vec(), Vec::<usize>::new());
        for bit in (0..width(&piles)).rev() {
            lowered.iter().for_each(|&pile| piles[pile].set_bit(bit, false));
            let excess = self.column(&piles, bit);
            if lowered.len() + excess > self.k {
                lowered[..self.k + 1 - excess].iter().for_each(|&pile| piles[pile].set_bit(bit, true));
                continue;
            }
            let set: Vec<usize> = (0..self.n).filter(|&pile| piles[pile].bit(bit)).take(excess).collect();
            set.iter().for_each(|&pile| piles[pile].set_bit(bit, false));
            lowered.extend(set);
        }
        piles
    }

    /// The moves that end a misère game: to piles of 0 and 1 only, with each number of 1s.
    fn endings(&self, piles: &[BigUint]) -> Vec<Vec<BigUint>> {
        let mut order: Vec<usize> = (0..self.n).filter(|&pile| !piles[pile].is_zero()).collect();
        order.sort_by_key(|&pile| piles[pile].is_one());
        let mut ending: Vec<BigUint> = piles.iter().map(|pile| pile.min(&BigUint::one()).clone()).collect();
        let mut endings = vec![ending.clone()];
        for pile in order {
            ending[pile].set_zero();
            endings.push(ending.clone());
        }
        endings
    }
}

impl Rules for Moore {
    fn name(&self) -> String {
        format!("moore({},{})", self.n, self.k)
    }

    fn space(&self) -> Arc<dyn Space> {
        Piles::sorted(self.n)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        lower_some(position, 0, self.k, visit)
    }

    fn about(&self) -> [String; 2] {
        [
            format!("Lower from 1 to {} piles, by any amounts.", self.k),
            "Outcomes are known in normal and misère play (Moore 1910). Values are known for k = 1, n - 1 and n, \
             and wherever they are 1 (Jenkyns and Mayberry 1980)."
                .into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::AnyPiles(self.k)
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        theory_of(self, statistic)
    }
}

impl Formulas for Moore {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        let total: BigUint = piles.iter().sum();
        if self.k == 1 {
            return Nim(self.n).normal(piles);
        } else if self.k == self.n {
            return Some(Known::Value(total));
        } else if self.k + 1 == self.n {
            let least = piles.iter().min()?;
            let y = &total - least * self.n;
            let z = &y * (&y + 1u8) / 2u8;
            return Some(Known::Value(if *least <= z { total } else { (least - &z - 1u8) % (y + 1u8) + z }));
        }
        Some(match self.lone_column(piles) {
            Some(value @ (0 | 1)) => Known::Value(value.into()),
            _ => Known::Outcome(Outcome::N),
        })
    }

    fn loses_misere(&self, piles: &[BigUint]) -> Option<bool> {
        Some(self.lone_column(piles) == Some(usize::from(width(piles) <= 1)))
    }

    fn shortlist(&self, piles: &[BigUint], target: &BigUint) -> Option<Shortlist> {
        if self.k == 1 {
            return Nim(self.n).shortlist(piles, target);
        }
        let mut options = self.endings(piles);
        options.push(self.balanced(piles));
        options
            .retain(|option| (1..=self.k).contains(&option.iter().zip(piles).filter(|(new, old)| new != old).count()));
        target.is_zero().then_some(Shortlist { options, complete: false })
    }
}
