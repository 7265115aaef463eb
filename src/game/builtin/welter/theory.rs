//! What Welter's function says of words of any length.

use std::cmp::Reverse;
use std::sync::Arc;

use num_bigint::BigUint;

use super::formula::{Evaluator, misere_target, misere_winning_moves};
use super::listing::Words;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::{Outcome, Statistic};
use crate::game::theory::{Known, KnownOptions, Lists, Theory};
use crate::select::matches::{Matches, Request};
use crate::select::selection::Selection;
use crate::space::coins::Coins;
use crate::space::position::Position;

#[derive(Clone, Copy)]
pub struct WelterTheory(pub Statistic);

impl WelterTheory {
    /// What follows for some coins from their Grundy value.
    fn of_grundy(self, coins: &Coins, grundy: u64) -> Known {
        match self.0 {
            Statistic::Grundy => Known::Value(grundy.into()),
            statistic if statistic.is_misere() => {
                Known::of_outcome(statistic, Outcome::by_criterion(grundy == misere_target(&coins.squares)))
            }
            statistic => Known::of_outcome(statistic, Outcome::by_criterion(grundy == 0)),
        }
    }

    /// A claim is tested against the table alone.
    fn gives_values(self, selection: &Selection) -> bool {
        self.0 == Statistic::Grundy && selection.claim.is_none()
    }
}

/// Every move `(from, to)`. The later the square that gains a coin, the smaller the word.
fn every_move(coins: Arc<Coins>) -> impl Iterator<Item = (u64, u64)> {
    let last = coins.squares.last().copied().unwrap_or(0);
    (0..last).rev().flat_map(move |to| {
        let (coins, count) = (coins.clone(), coins.squares.len());
        // No coin can move to a square that holds one.
        let first_mover = coins.squares.binary_search(&to).err().unwrap_or(count);
        (first_mover..count).map(move |coin| (coins.squares[coin], to))
    })
}

impl Theory for WelterTheory {
    fn known(&self, position: &Position, _: &Control) -> Result<Option<Known>> {
        Ok(position.coins().map(|coins| self.of_grundy(coins, Evaluator::new(coins).value())))
    }

    fn options(&self, position: &Position, target: Option<&BigUint>) -> Option<KnownOptions> {
        let coins = Arc::new(position.coins()?.clone());
        let (theory, evaluator) = (*self, Evaluator::new(&coins));
        let moves: Box<dyn Iterator<Item = (u64, u64)> + Send> = match target {
            None => Box::new(every_move(coins.clone())),
            Some(target) => {
                let mut moves = if self.0.is_misere() {
                    misere_winning_moves(&coins)
                } else {
                    u64::try_from(target).map_or(Vec::new(), |target| evaluator.moves_to(&coins, target))
                };
                moves.sort_unstable_by_key(|&(from, to)| (Reverse(to), from));
                Box::new(moves.into_iter())
            }
        };
        Some(Box::new(moves.map(move |(from, to)| {
            let option = coins.moved(from, to);
            let known = theory.of_grundy(&option, evaluator.value_after(from, to));
            (Position::Coins(option), known)
        })))
    }

    fn lists(&self, selection: &Selection) -> Lists {
        if self.gives_values(selection) { Lists::Always } else { Lists::FromTable }
    }

    fn matches(&self, request: Request) -> Result<Option<Box<dyn Matches>>> {
        let has_formula = self.gives_values(&request.selection);
        Ok(Some(Box::new(Words::new(request, has_formula)?)))
    }
}
