//! The Zeckendorf game, forwards and reversed.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::base::control::Control;
use crate::base::nimber::Statistic;
use crate::game::formulas::Formulas;
use crate::game::options::{Flow, GO_ON, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::{Structure, Trade};
use crate::game::theory::{Known, Theorems, Theory};
use crate::space::fibonacci::{Fibonacci, trimmed};
use crate::space::position::Position;
use crate::space::{Space, fibonacci_parts};
use crate::syntax::term::Term;

struct Zeckendorf {
    reversed: bool,
}

pub fn build(parameters: &[Term]) -> Built {
    match parameters.first() {
        Some(term) if !matches!(term.call("reversed"), Some([])) => Err(term.error("the only parameter is `reversed`")),
        term => Ok(Arc::new(Zeckendorf { reversed: term.is_some() })),
    }
}

impl Zeckendorf {
    /// Trades the parts `small` for the parts `large`, or back. Parts are given by index.
    #[inline(always)]
    fn trade(&self, counts: &mut [u64], small: &[usize], large: &[usize], visit: &mut Visit) -> Flow {
        let (spent, gained) = if self.reversed { (large, small) } else { (small, large) };
        let needed = 1 + u64::from(matches!(spent, [a, b] if a == b));
        if large.iter().all(|&part| part < counts.len()) && spent.iter().all(|&part| counts[part] >= needed) {
            spent.iter().for_each(|&part| counts[part] -= 1);
            gained.iter().for_each(|&part| counts[part] += 1);
            visit(&[counts])?;
            gained.iter().for_each(|&part| counts[part] -= 1);
            spent.iter().for_each(|&part| counts[part] += 1);
        }
        GO_ON
    }
}

impl Rules for Zeckendorf {
    fn name(&self) -> String {
        if self.reversed { "zeckendorf(reversed)" } else { "zeckendorf" }.into()
    }

    fn space(&self) -> Arc<dyn Space> {
        // A forward move always raises the count of the largest part that it touches.
        Arc::new(Fibonacci { large_first: !self.reversed })
    }

    fn options(&self, counts: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        self.trade(counts, &[0, 0], &[1], visit)?;
        for i in 1..counts.len() {
            self.trade(counts, &[i - 1, i], &[i + 1], visit)?;
            self.trade(counts, &[i, i], &[i.saturating_sub(2), i + 1], visit)?;
        }
        GO_ON
    }

    fn about(&self) -> [String; 2] {
        let trades = "F(i) + F(i+1) for F(i+2), 1 + 1 for 2, 2 + 2 for 1 + 3, or F(i) + F(i) for F(i-2) + F(i+1)";
        if self.reversed {
            [
                format!("Start from the Zeckendorf decomposition of n. Undo a trade of {trades}."),
                "The first player wins when n = F(i+1) + F(i-2) (Batterman and others 2023). The rest is open.".into(),
            ]
        } else {
            [
                format!("Start from n ones. Trade {trades}."),
                "The second player wins for every n above 2 (Baird-Smith, Epstein, Flint and Miller 2018). No strategy is known.".into(),
            ]
        }
    }

    fn structure(&self) -> Structure {
        /// No table reaches a total with more sizes of part.
        const PARTS: usize = 24;
        let trade = |small: &[usize], large: &[usize]| {
            let (spent, gained) = if self.reversed { (large, small) } else { (small, large) };
            Trade { spent: spent.to_vec(), gained: gained.to_vec() }
        };
        let larger =
            (1..PARTS).flat_map(|i| [trade(&[i - 1, i], &[i + 1]), trade(&[i, i], &[i.saturating_sub(2), i + 1])]);
        Structure::Trades(larger.chain([trade(&[0, 0], &[1])]).collect())
    }

    fn start(&self, total: &BigUint) -> Option<Position> {
        let mut counts = vec![total.clone()];
        if self.reversed {
            let parts: Vec<BigUint> = fibonacci_parts().take_while(|part| part <= total).collect();
            let mut left = total.clone();
            counts = vec![BigUint::ZERO; parts.len()];
            for (count, part) in counts.iter_mut().zip(&parts).rev() {
                if *part <= left {
                    left -= part;
                    count.set_one();
                }
            }
        }
        Some(trimmed(counts))
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        Some(self.under(statistic))
    }
}

impl Formulas for Zeckendorf {
    fn normal(&self, counts: &[BigUint]) -> Option<Known> {
        let held: Vec<(usize, &BigUint)> = counts.iter().enumerate().filter(|(_, count)| !count.is_zero()).collect();
        match (self.reversed, &held[..]) {
            (false, [(0, ones)]) => Some(Known::by_criterion(**ones != 2u8.into())),
            (true, [(i, a), (j, b)]) if i + 3 == *j && a.is_one() && b.is_one() => Some(Known::by_criterion(false)),
            _ => None,
        }
    }
}
