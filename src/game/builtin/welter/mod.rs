//! Welter's game (FindStat St000682): move a coin to any empty square on its left.

pub mod blocks;
pub mod cells;
pub mod counting;
pub mod formula;
mod listing;
mod polynomial;
pub mod search;
mod theory;

use std::sync::Arc;

use crate::base::bits::bits;
use crate::base::control::Control;
use crate::base::nimber::Statistic;
use crate::game::options::{Flow, GO_ON, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::game::theory::Theory;
use crate::space::Space;
use crate::space::coins::Coins;
use crate::space::position::Position;
use crate::space::subsets::Subsets;
use crate::syntax::term::Term;

pub(in crate::game) struct Welter;

pub(in crate::game) fn build(_: &[Term]) -> Built {
    Ok(Arc::new(Welter))
}

impl Rules for Welter {
    fn name(&self) -> String {
        "welter".into()
    }

    fn space(&self) -> Arc<dyn Space> {
        Arc::new(Subsets)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        let coins = position[0];
        for from in bits(coins) {
            bits(!coins & ((1 << from) - 1)).try_for_each(|to| visit(&[&[coins ^ 1 << from ^ 1 << to]]))?;
        }
        GO_ON
    }

    fn text(&self) -> Option<Text> {
        let moves = vec!["set(w, i, 1, j, 0) for j in 1..len(w) if w[j] = 1 for i in 1..j-1 if w[i] = 0".into()];
        Some(Text { position: "word w".into(), moves })
    }

    fn about(&self) -> [String; 2] {
        [
            "Each 1 of a word is a coin. Move one coin to any 0 on its left, jumping allowed.".into(),
            "Values have a closed form (Welter 1954; FindStat St000682), and misère outcomes follow from it (Conway, On Numbers and Games).".into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::Welter
    }

    /// Where no formula gives values, the table serves longer words: 1s at the start and 0s at the end never change.
    fn simplified(&self, position: &Position, statistic: Statistic) -> Option<Position> {
        let squares = &position.coins().filter(|_| statistic != Statistic::Grundy)?.squares;
        let settled = squares.iter().zip(0..).take_while(|&(&square, place)| square == place).count();
        let squares: Vec<u64> = squares[settled..].iter().map(|square| square - settled as u64).collect();
        Some(Position::Coins(Coins { length: squares.last().map_or(0, |last| last + 1), squares }))
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        Some(Arc::new(theory::WelterTheory(statistic)))
    }
}
