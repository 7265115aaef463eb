//! Gurvich's NIM(a,b), which includes Fraenkel's NIM(a) and Wythoff's game.

pub mod kernel;
pub mod limit;
mod pairs;
mod theory;

use std::sync::Arc;

use super::stated::Stated;
use crate::base::nimber::Statistic;
use crate::game::rules::Built;
use crate::game::shape::{Nimab, Structure};
use crate::game::text::{SHORT_LOOPS, Text};
use crate::game::theory::{Theorems, Theory};
use crate::space::piles::Piles;
use crate::syntax::term::Term;

const MOST_RAYS: u64 = 64;

pub(in crate::game) fn build(parameters: &[Term]) -> Built {
    let parameter = |index: usize, name| parameters.get(index).map_or(Ok(1), |term| term.positive(name));
    let game @ Nimab { a, b } = Nimab { a: parameter(0, "a")?, b: parameter(1, "b")? };
    let about = [
        format!("Take i tokens from one pile and j from the other, not both 0, with |i - j| < {a} or min(i, j) < {b}."),
        "P-positions and winning moves take polynomial time, in normal and misère play (Boros, Gurvich and Oudalov 2013). \
         No formula for the values is known.".into(),
    ];
    Stated::new(format!("nimab({a},{b})"), Piles::sorted(2), text(game), about)
        .with_structure(Structure::Nimab(game))
        .with_theorems(game)
        .built()
}

fn text(Nimab { a, b }: Nimab) -> Text {
    let below =
        |end: u64, pile| if end <= SHORT_LOOPS { (end - 1).to_string() } else { format!("min({}, {pile})", end - 1) };
    let mut moves: Vec<String> =
        ["(x-k, y) for k in 1..x", "(x, y-k) for k in 1..y", "(x-k, y-k) for k in 1..x"].map(String::from).into();
    // Whole rays are quick to solve while they are few. Very many would mostly run off the board, so those stop at its edge.
    let [up_to_x, up_to_y, within_y, within_x] = if a.max(b) <= MOST_RAYS {
        ["x", "y", "", ""]
    } else {
        ["min(x, y-d)", "min(y, x-d)", " if j <= y", " if j <= x"]
    };
    if a > 1 {
        moves.push(format!("(x-k, y-k-d) for d in 1..{} for k in 1..{up_to_x}", below(a, 'y')));
        moves.push(format!("(x-k-d, y-k) for d in 1..{} for k in 1..{up_to_y}", below(a, 'x')));
    }
    if b > 1 {
        moves.push(format!("(x-k, y-j) for j in 1..{}{within_y} for k in 1..x", below(b, 'y')));
        moves.push(format!("(x-j, y-k) for j in 1..{}{within_x} for k in 1..y", below(b, 'x')));
    }
    Text { position: "sorted (x, y)".into(), moves }
}

impl Theorems for Nimab {
    fn under(self: Arc<Self>, statistic: Statistic) -> Arc<dyn Theory> {
        Arc::new(theory::KernelTheory { game: *self, statistic })
    }
}
