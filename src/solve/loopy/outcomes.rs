//! The backward search: a position with a losing option is won, and one whose options are all won is lost.

use std::collections::VecDeque;
use std::ops::Range;

use super::predecessors::{NodeSet, Predecessors};
use super::table::Node;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Outcome;

/// The state of a node: the number of its options that are not yet won, or one of these with the round that decided it.
pub const LOST: u32 = 1 << 31;
pub const WON: u32 = 1 << 30;
const ROUND: u32 = WON - 1;
/// Added to the count of a node that must not be found lost. No position has so many options.
pub const NEVER_LOST: u32 = 1 << 29;

/// The work of deciding a node, besides that of its moves.
const A_NODE: u64 = 20;

/// The round in which a node was decided.
pub fn round(state: u32) -> u32 {
    state & ROUND
}

/// Decides all that follows from the nodes whose count is 0. Those are lost, or in misère play won.
pub fn retreat(moves: &Predecessors, states: &mut [u32], is_misere: bool, control: &Control) -> Result<()> {
    #[inline(always)]
    fn win(node: Node, round: u32, moves: &Predecessors, states: &mut [u32], lost: &mut Vec<Node>) -> u64 {
        states[node as usize] = WON | round;
        for &earlier in moves.of_node(node) {
            let state = &mut states[earlier as usize];
            if *state == 1 {
                *state = LOST | (round + 1);
                lost.push(earlier);
            } else if *state < WON {
                *state -= 1;
            }
        }
        A_NODE + 3 * moves.of_node(node).len() as u64 / 2
    }
    let mut work = 0;
    // They are taken in the order of their rounds, so a round is a remoteness.
    let mut lost = Vec::from_iter((0..states.len() as Node).filter(|&node| states[node as usize] == 0));
    match is_misere {
        true => std::mem::take(&mut lost).into_iter().for_each(|node| work += win(node, 0, moves, states, &mut lost)),
        false => lost.iter().for_each(|&node| states[node as usize] = LOST),
    }
    let mut done = 0;
    while let Some(&node) = lost.get(done) {
        let next_round = round(states[node as usize]) + 1;
        for &earlier in moves.of_node(node) {
            if states[earlier as usize] < WON {
                work += win(earlier, next_round, moves, states, &mut lost);
            }
        }
        (done, work) = (done + 1, work + A_NODE + moves.of_node(node).len() as u64);
        if done % (1 << 16) == 0 {
            control.tick("searching backwards", done as u64, 0)?;
        }
    }
    control.budget().spend(work + states.len() as u64);
    Ok(())
}

/// Who wins at each node of a window.
pub struct Outcomes {
    states: Vec<u32>,
    /// The undecided nodes from which undecided play runs out of the window. The other undecided ones are draws.
    open: NodeSet,
    /// The first rounds in which each node could be lost, and won, whatever lies past the window.
    earliest: Option<[Vec<u32>; 2]>,
    is_whole: bool,
}

impl Outcomes {
    /// `counts` has the number of options of each node. Only `with_rounds` can it tell whether a round is the remoteness.
    pub fn new(
        moves: &Predecessors,
        counts: Vec<u32>,
        cut_off: &[Node],
        is_misere: bool,
        with_rounds: bool,
        control: &Control,
    ) -> Result<Self> {
        let mut states = counts;
        cut_off.iter().for_each(|&node| states[node as usize] = NEVER_LOST);
        let earliest = (with_rounds && !cut_off.is_empty()).then(|| earliest(moves, states.clone(), is_misere));
        control.budget().spend(earliest.as_ref().map_or(0, |_| 2 * moves.work()));
        retreat(moves, &mut states, is_misere, control)?;
        let open = moves.reaching(cut_off, |node| states[node as usize] < WON);
        Ok(Self { states, open, earliest, is_whole: cut_off.is_empty() })
    }

    #[inline]
    pub fn outcome(&self, node: Node) -> Outcome {
        match self.states[node as usize] {
            LOST.. => Outcome::P,
            WON.. => Outcome::N,
            _ if self.open.has(node) => Outcome::Unknown,
            _ => Outcome::D,
        }
    }

    /// Adds one of three numbers for each of some nodes, where no play is cut off: that for P, for N or for D.
    pub fn push_each(&self, nodes: Range<Node>, [lost, won, drawn]: [u32; 3], numbers: &mut Vec<u32>) {
        numbers.extend(self.states[nodes.start as usize..nodes.end as usize].iter().map(|&state| match state {
            LOST.. => lost,
            WON.. => won,
            _ => drawn,
        }));
    }

    /// The least and the most that the remoteness of a node can be. If it is undecided, that is for the case that it is lost.
    pub fn remoteness(&self, node: Node) -> [u32; 2] {
        let state = self.states[node as usize];
        let most = if state >= WON { round(state) } else { u32::MAX };
        let side = usize::from(self.outcome(node) == Outcome::N);
        [
            if self.is_whole { most } else { self.earliest.as_ref().map_or(0, |rounds| rounds[side][node as usize]) },
            most,
        ]
    }
}

/// The same search, in which a node that is cut off counts as both lost and won at once.
fn earliest(moves: &Predecessors, mut counts: Vec<u32>, is_misere: bool) -> [Vec<u32>; 2] {
    const LOSS: usize = 0;
    const WIN: usize = 1;
    let (mut rounds, mut found) = ([vec![u32::MAX; counts.len()], vec![u32::MAX; counts.len()]], VecDeque::new());
    for (node, &count) in (0..).zip(&counts) {
        let sides =
            [LOSS, WIN].into_iter().filter(|&side| count == NEVER_LOST || count == 0 && (side == WIN) == is_misere);
        found.extend(sides.map(|side| (node, side, 0)));
    }
    found.iter().for_each(|&(node, side, _): &(Node, usize, u32)| rounds[side][node as usize] = 0);
    while let Some((node, side, round)) = found.pop_front() {
        for &earlier in moves.of_node(node) {
            let place = earlier as usize;
            counts[place] -= u32::from(side == WIN);
            if (side == LOSS || counts[place] == 0) && rounds[1 - side][place] == u32::MAX {
                rounds[1 - side][place] = round + 1;
                found.push_back((earlier, 1 - side, round + 1));
            }
        }
    }
    rounds
}
