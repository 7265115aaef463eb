//! Finding periods, and proving them where a theorem allows.

use crate::base::nimber::{Nimber, Statistic};
use crate::game::Game;
use crate::game::shape::Structure;

/// From index `start` on, each term is the one `length` before it plus `saltus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first index from which the period holds.
    pub start: u64,
    /// The least period.
    pub length: u64,
    /// What a period adds.
    pub saltus: i64,
}

/// A theorem by which a period that has held for long enough holds for ever.
#[derive(Clone, Copy, Debug)]
pub enum Theorem {
    /// For a subtraction game whose largest amount is this.
    Subtraction(u64),
    /// Guy and Smith's, for an octal code whose last digit is in this place.
    Octal(u64),
}

/// The outcome of an attempt at a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// The period holds for ever.
    Proved(Period),
    /// No proof is possible with fewer values than this.
    Needs(u64),
}

impl Theorem {
    /// Whether these values, from heap 0 on, prove just this period.
    pub fn proves(self, values: &[Nimber], (start, length): (u64, u64)) -> bool {
        let needed = values.get(..self.values_needed(start, length) as usize);
        needed.is_some_and(|values| self.attempt(values) == Attempt::Proved(Period { start, length, saltus: 0 }))
    }

    /// The theorem that covers this game, if one does.
    pub fn covering(game: &Game) -> Option<Self> {
        match &game.structure {
            _ if game.statistic != Statistic::Grundy => None,
            Structure::Subtraction(amounts) => amounts.last().copied().map(Self::Subtraction),
            Structure::Octal(code) if !code.unequal => Some(Self::Octal(code.digits.len() as u64 - 1)),
            _ => None,
        }
    }

    /// How many values, from heap 0, prove a period with this start and length.
    pub fn values_needed(self, start: u64, length: u64) -> u64 {
        match self {
            Self::Subtraction(largest) => start + length + largest,
            // The theorem is false for a start of 0.
            Self::Octal(last) => 2 * (start.max(1) + length) + last,
        }
    }

    /// Tries every period against the values from heap 0 on.
    pub fn attempt(self, values: &[Nimber]) -> Attempt {
        let count = values.len() as u64;
        // A period longer than all the values is as yet unrefuted.
        let mut least = (self.values_needed(0, count.max(1)), None);
        each_period(values, |start, length| {
            let needed = self.values_needed(start, length);
            if needed < least.0 {
                least = (needed, Some(Period { start, length, saltus: 0 }));
            }
            least.0 > count
        });
        match least {
            (needed, Some(period)) if needed <= count => Attempt::Proved(period),
            (needed, _) => Attempt::Needs(needed),
        }
    }
}

/// The least arithmetic period that holds over the last half of `values` and spans three repeats.
pub fn observe(values: &[Nimber]) -> Option<Period> {
    let steps: Vec<Nimber> = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
    let count = values.len() as u64;
    let mut found = None;
    each_period(&steps, |start, length| {
        if start <= count / 2 && start + 3 * length <= count {
            let saltus = i64::from(values[(start + length) as usize]) - i64::from(values[start as usize]);
            found = Some(Period { start, length, saltus });
        }
        found.is_none()
    });
    found
}

/// Calls `visit(start, length)` for each length in turn, with the least start from which the terms
/// repeat at that distance, for as long as it returns `true`.
///
/// This is the Z algorithm run from the end, so all the lengths together take linear time.
fn each_period(terms: &[Nimber], mut visit: impl FnMut(u64, u64) -> bool) {
    let count = terms.len();
    // `matched[p]` terms at the end equal those `p` before them; `window` is the match that reaches furthest back.
    let mut matched = vec![0usize; 1];
    let mut window = 0..0;
    for length in 1..count {
        let mut run = if length < window.end { matched[length - window.start].min(window.end - length) } else { 0 };
        if length + run >= window.end {
            while length + run < count && terms[count - 1 - run] == terms[count - 1 - length - run] {
                run += 1;
            }
            window = length..length + run;
        }
        matched.push(run);
        if !visit((count - length - run) as u64, length as u64) {
            return;
        }
    }
}
