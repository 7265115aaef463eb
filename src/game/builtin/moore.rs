//! Moore's Nim: lower up to k piles.

use num_bigint::BigUint;
use num_integer::binomial;
use num_traits::{One, Zero};

use super::nim::Nim;
use crate::base::nimber::Outcome;
use crate::base::text::joined;
use crate::game::builtin::stated::Stated;
use crate::game::formulas::Formulas;
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::{SHORT_LOOPS, Text};
use crate::game::theory::{Known, Shortlist};
use crate::space::piles::Piles;
use crate::syntax::term::{Term, piles_and_reach};

struct Moore {
    n: usize,
    k: usize,
}

pub fn build(parameters: &[Term]) -> Built {
    let (n, k) = piles_and_reach(parameters)?;
    let about = [
        format!("Lower from 1 to {k} piles, by any amounts."),
        "Outcomes are known in normal and misère play (Moore 1910). Values are known for k = 1, n - 1 and n, \
         and wherever they are 1 (Jenkyns and Mayberry 1980)."
            .into(),
    ];
    let choices: u64 = (1..=k as u64).map(|count| binomial(n as u64, count)).sum();
    let moves = match choices <= SHORT_LOOPS {
        true => (1..=k).map(|count| lower_some(n, count)).collect(),
        false => vec![lower_pile_by_pile(n, k)],
    };
    let text = Text::on_sorted(n, moves);
    Stated::new(format!("moore({n},{k})"), Piles::sorted(n), text, about)
        .with_structure(Structure::AnyPiles(k))
        .with_theorems(Moore { n, k })
        .built()
}

/// The move that lowers exactly `count` of the piles.
fn lower_some(piles: usize, count: usize) -> String {
    let changes = joined((1..=count).map(|j| format!("i{j}, p[i{j}]-t{j}")), ", ");
    let loops = (1..=count).map(|j| {
        let first = if j == 1 { "1".into() } else { format!("i{}+1", j - 1) };
        format!("for i{j} in {first}..{} for t{j} in 1..p[i{j}]", piles - count + j)
    });
    format!("set(p, {changes}) {}", joined(loops, " "))
}

/// The move that lowers up to `most` of the piles, with a loop for each pile. `cj` counts those lowered up to pile j.
fn lower_pile_by_pile(piles: usize, most: usize) -> String {
    let option = joined((1..=piles).map(|j| format!("p[{j}]-t{j}")), ", ");
    let later = (2..=piles).map(|j| {
        let so_far = format!("c{}", j - 1);
        format!("for t{j} in 0..(if {so_far} < {most} then p[{j}] else 0) let c{j} = {so_far} + min(t{j}, 1)")
    });
    format!("[{option}] for t1 in 0..p[1] let c1 = min(t1, 1) {} if c{piles} > 0", joined(later, " "))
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

impl Formulas for Moore {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        let total: BigUint = piles.iter().sum();
        if self.k == 1 {
            return Nim.normal(piles);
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
            return Nim.shortlist(piles, target);
        }
        let mut options = self.endings(piles);
        options.push(self.balanced(piles));
        options
            .retain(|option| (1..=self.k).contains(&option.iter().zip(piles).filter(|(new, old)| new != old).count()));
        target.is_zero().then_some(Shortlist { options, complete: false })
    }
}
