//! The options of a word. They stream, as each is as long as the word.

use std::cmp::Reverse;
use std::rc::Rc;

use super::{Goal, Options};
use crate::base::error::Result;
use crate::base::nimber::Statistic;
use crate::engine::context::Context;
use crate::engine::lookup::{StoredWords, by_formula};
use crate::game::Game;
use crate::game::welter::formula::{Evaluator, misere_winning_moves};
use crate::space::coins::Coins;
use crate::space::notation::Position;

/// Every move `(from, to)`. The later the square that gains a coin, the smaller the word.
fn every_move(coins: Rc<Coins>) -> impl Iterator<Item = (u64, u64)> {
    (0..coins.squares.last().copied().unwrap_or(0)).rev().flat_map(move |to| {
        let (coins, count) = (coins.clone(), coins.squares.len());
        (coins.squares.binary_search(&to).err().unwrap_or(count)..count).map(move |coin| (coins.squares[coin], to))
    })
}

pub fn options<'a>(context: &Context<'a>, game: &Game, coins: &Coins, goal: Goal) -> Result<Options<'a>> {
    let (mut stored, evaluator) = (StoredWords::open(context, game, coins)?, Evaluator::new(coins));
    let (coins, statistic) = (Rc::new(coins.clone()), game.statistic);
    let moves: Box<dyn Iterator<Item = (u64, u64)>> = match goal.target() {
        Some(target) if stored.is_none() => {
            let mut moves = match statistic {
                Statistic::Misere => misere_winning_moves(&coins),
                _ => u64::try_from(target).map_or(Vec::new(), |target| evaluator.moves_to(&coins, target)),
            };
            moves.sort_unstable_by_key(|&(from, to)| (Reverse(to), from));
            Box::new(moves.into_iter())
        }
        _ => Box::new(every_move(coins.clone())),
    };
    let option = move |(from, to)| {
        let option = coins.moved(from, to);
        let known = match &mut stored {
            Some(words) => words.value(&option)?,
            None => by_formula(statistic, &option, evaluator.value_after(from, to)),
        };
        Ok((goal.accepts(&known, statistic) == Some(true)).then_some((Position::Coins(option), known)))
    };
    Ok(Box::new(moves.map(option).filter_map(Result::transpose)))
}
