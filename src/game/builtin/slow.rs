//! Slow Nim: take one token from each of up to k piles.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::control::Control;
use crate::base::nimber::Statistic;
use crate::game::formulas::{Formulas, sorted, theory_of};
use crate::game::options::{Flow, GO_ON, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::game::theory::{Known, Theory};
use crate::space::Space;
use crate::space::piles::Piles;
use crate::syntax::term::{Term, piles_and_reach};

struct Slow {
    n: usize,
    k: usize,
}

pub fn build(parameters: &[Term]) -> Built {
    let (n, k) = piles_and_reach(parameters)?;
    Ok(Arc::new(Slow { n, k }))
}

/// Visits every way to take one token from each of `count` piles, from pile `first` on.
pub fn take_tokens(position: &mut [u64], first: usize, count: RangeInclusive<usize>, visit: &mut Visit) -> Flow {
    let (least, most) = count.into_inner();
    if least == 0 {
        visit(&[position])?;
    }
    if most == 0 {
        return GO_ON;
    }
    for pile in first..position.len() - least.saturating_sub(1) {
        if position[pile] > 0 {
            position[pile] -= 1;
            take_tokens(position, pile + 1, least.saturating_sub(1)..=most - 1, visit)?;
            position[pile] += 1;
        }
    }
    GO_ON
}

impl Rules for Slow {
    fn name(&self) -> String {
        format!("slow({},{})", self.n, self.k)
    }

    fn space(&self) -> Arc<dyn Space> {
        Piles::sorted(self.n)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        take_tokens(position, 0, 1..=self.k, visit)
    }

    fn about(&self) -> [String; 2] {
        [
            format!("Take one token from each of 1 to {} non-empty piles.", self.k),
            "Values are known for k = 1 and for k = 2 with up to three piles; outcomes for n <= k + 2, (5,2) and (6,3) \
             (Gurvich, Heubach, Ho and Chikin 2020). The misère values of (3,2) are known too (arXiv 1508.05777), but do not \
             answer past a table. The rest is open.".into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::Tokens(1..=self.k)
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        theory_of(self, statistic)
    }
}

impl Formulas for Slow {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        let odd: Vec<u8> = sorted(piles).iter().map(|pile| u8::from(pile.bit(0))).collect();
        let all = |parities: &[u8], parity| parities.iter().all(|&other| other == parity);
        let loses = match (self.k, &odd[..]) {
            (1, _) => return Some(Known::Value((odd.iter().sum::<u8>() % 2).into())),
            (2, &[b, c]) => return Some(Known::Value((2 * b + (b ^ c)).into())),
            (2, &[a, b, c]) => return Some(Known::Value((2 * (a ^ b) + (b ^ c)).into())),
            (k, _) if self.n == k => all(&odd, 0),
            (k, _) if self.n == k + 1 => all(&odd, odd[0]),
            (k, _) if self.n == k + 2 => odd[0] == 0 && all(&odd[1..], odd[1]),
            (2, &[a, b, c, d, e]) => a == b && c == d && e == a ^ c,
            (3, &[a, b, c, d, e, f]) => a == b && c == d && e == f && e == a ^ c,
            _ => return None,
        };
        Some(Known::by_criterion(loses))
    }
}
