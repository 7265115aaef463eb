//! Gurvich's NIM(a,b), which includes Fraenkel's NIM(a) and Wythoff's game.

pub mod kernel;
pub mod limit;
mod pairs;
mod theory;

use std::sync::Arc;

use crate::base::control::Control;
use crate::base::nimber::Statistic;
use crate::game::options::{Flow, GO_ON, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::{Nimab, Structure};
use crate::game::theory::Theory;
use crate::space::Space;
use crate::space::piles::Piles;
use crate::syntax::term::Term;

pub(in crate::game) fn build(parameters: &[Term]) -> Built {
    let parameter = |index: usize, name| parameters.get(index).map_or(Ok(1), |term| term.positive(name));
    Ok(Arc::new(Nimab { a: parameter(0, "a")?, b: parameter(1, "b")? }))
}

impl Rules for Nimab {
    fn name(&self) -> String {
        format!("nimab({},{})", self.a, self.b)
    }

    fn space(&self) -> Arc<dyn Space> {
        Piles::sorted(2)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        let (x, y) = (position[0], position[1]);
        for i in 0..=x {
            let (small, near) = if i < self.b {
                (u64::from(i == 0)..y + 1, 0..0)
            } else {
                (0..self.b.min(y + 1), (i + 1).saturating_sub(self.a).max(self.b)..(i + self.a).min(y + 1))
            };
            small.chain(near).try_for_each(|j| visit(&[&[x - i, y - j]]))?;
        }
        GO_ON
    }

    fn about(&self) -> [String; 2] {
        [
            format!("Take i tokens from one pile and j from the other, not both 0, with |i - j| < {} or min(i, j) < {}.", self.a, self.b),
            "P-positions and winning moves take polynomial time, in normal and misère play (Boros, Gurvich and Oudalov 2013). \
             No formula for the values is known.".into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::Nimab(*self)
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        Some(Arc::new(theory::KernelTheory { game: *self, statistic }))
    }
}
