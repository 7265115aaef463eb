//! Exact slow Nim: take one token from each of exactly k piles.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::slow::taking_tokens;
use crate::game::formulas::{Formulas, sorted};
use crate::game::rules::Built;
use crate::game::theory::Known;
use crate::syntax::term::{Term, piles_and_reach};

struct ExactSlow {
    n: usize,
    k: usize,
}

pub fn build(parameters: &[Term]) -> Built {
    let (n, k) = piles_and_reach(parameters)?;
    let about = [
        format!("Take one token from each of exactly {k} non-empty piles."),
        "Values are known for k = 1 and k = n, and for (4,2) (arXiv 1508.05777). Outcomes are known for n = k + 1 \
         (Gurvich, Martynov, Maximchuk and Vyalyi, arXiv 2304.06498), for (5,2) and (6,2) (arXiv 2102.03528), and wherever \
         the reduced piles are all even (Dufour and Heubach 2026). The general case is open. Past a table, all of these \
         answer but the results for (4,2), (5,2) and (6,2).".into(),
    ];
    taking_tokens(format!("exactslow({n},{k})"), n, k..=k, about).with_theorems(ExactSlow { n, k }).built()
}

impl ExactSlow {
    /// Dufour and Heubach's reduction: no pile can lose more tokens than the game has moves.
    fn reduced(&self, piles: &[BigUint]) -> Option<Vec<BigUint>> {
        let piles = sorted(piles);
        let moves_without =
            |largest: usize| piles[..self.n - largest].iter().copied().sum::<BigUint>() / (self.k - largest);
        let cap = (0..self.k).map(moves_without).min()?;
        Some(piles.into_iter().map(|pile| pile.min(&cap).clone()).collect())
    }
}

impl Formulas for ExactSlow {
    fn normal(&self, piles: &[BigUint]) -> Option<Known> {
        let reduced = self.reduced(piles)?;
        let total: BigUint = reduced.iter().sum();
        if self.k == 1 || self.k == self.n {
            return Some(Known::Value(total / self.k % 2u8));
        }
        let odd = reduced.iter().filter(|pile| pile.bit(0)).count();
        if self.n == self.k + 1 {
            let rest = (total % (2 * self.k)).to_usize()?;
            return Some(Known::by_criterion(rest == self.k - 1 || odd <= rest && odd + rest + 2 <= 2 * self.k));
        }
        (odd == 0 || piles.iter().all(|pile| !pile.bit(0))).then(|| Known::by_criterion(true))
    }
}
