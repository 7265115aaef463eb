//! Lowering piles of any size until they meet a condition, one binary digit at a time.
//!
//! From the top digit down, all that matters of the digits so far is which piles still equal their
//! bounds and how far each relation is out of balance. There are few such states, and a state that
//! led nowhere is not tried again, so the cost follows the digits rather than the options.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::solved::{Kind, Relation};

/// No condition has more relations.
const RELATIONS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// The piles that have not yet dropped below their bounds.
    tight: u8,
    /// Each relation's right side less its left.
    balances: [i8; RELATIONS],
}

impl State {
    /// The state after one more digit of each pile, unless some relation can no longer hold.
    fn after(mut self, digits: u8, bounds: u8, condition: &[Relation]) -> Option<Self> {
        self.tight &= !(digits ^ bounds);
        let ones = |mask: u8| mask.count_ones() as i8;
        for (balance, &Relation { left, kind, right }) in self.balances.iter_mut().zip(condition) {
            let next = 2 * *balance + ones(digits & right) - ones(digits & left);
            // The lower digits of a pile are worth less than one unit here, so beyond these ends nothing turns a balance.
            let (least, most) = (1 - ones(right).max(1), ones(left).max(1));
            *balance = match kind {
                Kind::NimEqual if next % 2 == 0 => 0,
                Kind::Equal if (least..most).contains(&next) => next,
                Kind::AtMost | Kind::Below if next >= least => next.min(most),
                _ => return None,
            };
        }
        Some(self)
    }

    fn meets(&self, condition: &[Relation]) -> bool {
        self.balances.iter().zip(condition).all(|(&balance, relation)| match relation.kind {
            Kind::Equal | Kind::NimEqual => balance == 0,
            Kind::AtMost => balance >= 0,
            Kind::Below => balance > 0,
        })
    }
}

/// One digit of the search.
struct Step {
    state: State,
    /// The digits last tried for the piles that have a choice, counting down.
    choice: Option<u8>,
    /// How many solutions there were when this step began.
    found_before: usize,
}

/// Up to `most` ways to meet `condition` by lowering only the piles in the mask `free`, or none of them.
pub fn lowerings(piles: &[&BigUint], free: u8, condition: &[Relation], most: usize) -> Vec<Vec<BigUint>> {
    let bits = piles.iter().map(|pile| pile.bits()).max().unwrap_or(0);
    let digits = |bit: u64| piles.iter().rev().fold(0u8, |digits, pile| digits << 1 | u8::from(pile.bit(bit)));
    let bounds = Vec::from_iter((0..=bits).map(digits));
    let start = State { tight: u8::MAX, balances: [0; RELATIONS] };
    let mut path = vec![Step { state: start, choice: None, found_before: 0 }];
    let (mut found, mut dead) = (Vec::new(), FxHashSet::default());
    while found.len() < most && !path.is_empty() {
        // The first digit is a leading zero, so that empty piles take a step too.
        let bit = bits + 1 - path.len() as u64;
        let (bounds, depth) = (bounds[bit as usize], path.len() - 1);
        let step = &mut path[depth];
        let open = free & (bounds | !step.state.tight);
        let Some(choice) = step.choice.map_or(Some(open), |last| last.checked_sub(1).map(|less| less & open)) else {
            if found.len() == step.found_before {
                dead.insert((bit, step.state));
            }
            path.pop();
            continue;
        };
        step.choice = Some(choice);
        match step.state.after(choice | bounds & !free, bounds, condition) {
            Some(state) if bit == 0 && state.meets(condition) => found.push(spelled(&path, piles, free)),
            Some(state) if bit > 0 && !dead.contains(&(bit - 1, state)) => {
                path.push(Step { state, choice: None, found_before: found.len() });
            }
            _ => {}
        }
    }
    found
}

/// The piles that a whole path of choices spells.
fn spelled(path: &[Step], piles: &[&BigUint], free: u8) -> Vec<BigUint> {
    let lowered = |i: usize| {
        let word = |steps: &[Step]| {
            steps.iter().fold(0, |word, step| word << 1 | u32::from(step.choice.unwrap_or(0) >> i & 1))
        };
        BigUint::new(path.rchunks(u32::BITS as usize).map(word).collect())
    };
    (0..piles.len()).map(|i| if free >> i & 1 == 1 { lowered(i) } else { piles[i].clone() }).collect()
}
