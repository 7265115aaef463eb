//! Generalised Grundy values (Smith 1966; Fraenkel and Yesha 1986).
//!
//! A position has the value m if it has an option of each smaller value, and each of its other options has one of value m.
//! So once the smaller values are known, those of value m are the losses of a backward search in what is left.

use super::outcomes::{LOST, NEVER_LOST, WON, retreat, round};
use super::predecessors::{NodeSet, Predecessors};
use super::table::Node;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Nimber;

const NONE: Nimber = Nimber::MAX;
/// The values below this are sought even once the budget has ended, so that the last widening is of use.
const ALWAYS_SOUGHT: Nimber = 8;

/// The values of the nodes of a window.
pub struct LoopyValues {
    values: Vec<Nimber>,
    /// The round of its value's search in which each node was found.
    rounds: Vec<u32>,
    /// The nodes with no value from which play among such nodes runs out of the window. The others are infinite, unless
    /// the budget ended before the values did.
    open: Option<NodeSet>,
    /// Those from which any play does.
    unbounded: NodeSet,
}

impl LoopyValues {
    /// `counts` has the number of options of each node.
    pub fn new(moves: &Predecessors, mut counts: Vec<u32>, cut_off: &[Node], control: &Control) -> Result<Self> {
        cut_off.iter().for_each(|&node| counts[node as usize] = NEVER_LOST);
        let (mut values, mut rounds) = (vec![NONE; counts.len()], vec![0; counts.len()]);
        let mut has_more = true;
        for value in (0..).take_while(|&value| value < ALWAYS_SOUGHT || !control.budget().is_spent()) {
            // From here on a count leaves out the options that have a value, and marks a node that lacks a smaller one.
            let mut states = counts.clone();
            retreat(moves, &mut states, false, control)?;
            let found = Vec::from_iter((0..states.len() as Node).filter(|&node| states[node as usize] >= LOST));
            for (count, _) in counts.iter_mut().zip(&states).filter(|&(_, &state)| state < WON) {
                *count |= NEVER_LOST;
            }
            for &node in &found {
                (values[node as usize], rounds[node as usize]) = (value, round(states[node as usize]));
                moves
                    .of_node(node)
                    .iter()
                    .for_each(|&earlier| counts[earlier as usize] -= u32::from(counts[earlier as usize] < WON));
                counts[node as usize] = WON;
            }
            control.check()?;
            has_more = !found.is_empty();
            if !has_more {
                break;
            }
        }
        let open = (!has_more).then(|| moves.reaching(cut_off, |node| values[node as usize] == NONE));
        Ok(Self { values, rounds, open, unbounded: moves.reaching(cut_off, |_| true) })
    }

    /// The value of a node, if it is known to be finite.
    pub fn finite(&self, node: Node) -> Option<Nimber> {
        Some(self.values[node as usize]).filter(|&value| value != NONE)
    }

    /// Whether the budget lasted for every value.
    pub fn is_complete(&self) -> bool {
        self.open.is_some()
    }

    pub fn is_infinite(&self, node: Node) -> bool {
        self.finite(node).is_none() && self.open.as_ref().is_some_and(|open| !open.has(node))
    }

    /// The least and the most that the round of a finite node can be in the whole game.
    pub fn rounds(&self, node: Node) -> [u32; 2] {
        let round = self.rounds[node as usize];
        [if self.unbounded.has(node) { 0 } else { round }, round]
    }
}
