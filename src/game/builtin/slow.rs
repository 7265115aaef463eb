//! Slow Nim: take one token from each of up to k piles.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_integer::binomial;

use crate::game::builtin::stated::Stated;
use crate::game::formulas::{Formulas, sorted};
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::{SHORT_LOOPS, Text};
use crate::game::theory::Known;
use crate::space::piles::Piles;
use crate::syntax::term::{Term, piles_and_reach};

struct Slow {
    n: usize,
    k: usize,
}

pub fn build(parameters: &[Term]) -> Built {
    let (n, k) = piles_and_reach(parameters)?;
    let about = [
        format!("Take one token from each of 1 to {k} non-empty piles."),
        "Values are known for k = 1 and for k = 2 with up to three piles; outcomes for n <= k + 2, (5,2) and (6,3) \
         (Gurvich, Heubach, Ho and Chikin 2020). The misère values of (3,2) are known too (arXiv 1508.05777), but do not \
         answer past a table. The rest is open.".into(),
    ];
    taking_tokens(format!("slow({n},{k})"), n, 1..=k, about).with_theorems(Slow { n, k }).built()
}

/// The game that takes one token from each of so many piles.
pub fn taking_tokens(name: String, piles: usize, count: RangeInclusive<usize>, about: [String; 2]) -> Stated {
    let choices: u64 = count.clone().map(|count| binomial(piles as u64, count as u64)).sum();
    let among =
        if choices <= SHORT_LOOPS { format!("1..{piles}") } else { format!("[j for j in 1..{piles} if p[j] > 0]") };
    let choice = match count.clone().into_inner() {
        (least, most) if least == most => format!("for chosen in subsets({among}, {most})"),
        (least, most) => format!("for k in {least}..{most} for chosen in subsets({among}, k)"),
    };
    let take = format!("[if i in chosen then p[i]-1 else p[i] for i in 1..{piles}] {choice}");
    Stated::new(name, Piles::sorted(piles), Text::on_sorted(piles, vec![take]), about)
        .with_structure(Structure::Tokens(count))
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
