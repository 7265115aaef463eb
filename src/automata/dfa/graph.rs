//! States, and the decision diagrams that lead from one to the next.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

/// A state's number. In a minimal graph the start is 0.
pub type State = u32;

/// Leads to a test of one bit of the letter, or to the next state once the letter is decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Edge(u32);

const STATE_FLAG: u32 = 1 << 31;
/// The most nodes that edges can tell apart.
pub const MOST_NODES: usize = STATE_FLAG as usize - 1;
/// Stands for the bit that a state tests, so that states sort after all tests.
pub const NO_BIT: u32 = u32::MAX;

impl Edge {
    /// The edge to a state.
    pub const fn to_state(state: State) -> Self {
        Self(state | STATE_FLAG)
    }

    /// The edge to a node.
    pub const fn to_node(node: usize) -> Self {
        Self(node as u32)
    }

    /// The state that this edge leads to, if it leads to no test.
    #[inline]
    pub fn state(self) -> Option<State> {
        (self.0 & STATE_FLAG != 0).then_some(self.0 & !STATE_FLAG)
    }

    /// The number of the node or the state.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 & !STATE_FLAG) as usize
    }
}

/// A test of one bit of the letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    /// Counted from the highest bit of the first track's digit. It rises along every path.
    pub bit: u32,
    /// Where to go if the bit is 0, and if it is 1.
    pub next: [Edge; 2],
}

/// Two words rather than the derived four, as hashing nodes is the inner loop of minimisation.
impl Hash for Node {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.next[0].0) << 32 | u64::from(self.next[1].0));
        hasher.write_u32(self.bit);
    }
}

/// An automaton without names for its tracks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Graph {
    /// Whether each state accepts.
    pub accepts: Vec<bool>,
    /// The top of each state's diagram.
    pub roots: Vec<Edge>,
    /// The tests, which all diagrams share. A node comes after those that it leads to.
    pub nodes: Vec<Node>,
}

impl Graph {
    /// The bit that `edge` tests first.
    #[inline]
    pub fn bit(&self, edge: Edge) -> u32 {
        if edge.state().is_some() { NO_BIT } else { self.nodes[edge.index()].bit }
    }

    /// Where `edge` goes for each value of `bit`, which must not lie past the bit that it tests.
    #[inline]
    pub fn branches(&self, edge: Edge, bit: u32) -> [Edge; 2] {
        if self.bit(edge) == bit { self.nodes[edge.index()].next } else { [edge; 2] }
    }

    /// Follows `edge` through the digit of a track, where a digit has `width` bits.
    #[inline]
    pub fn follow(&self, mut edge: Edge, track: usize, width: u32, digit: u8) -> Edge {
        for place in 0..width {
            let value = digit >> (width - 1 - place) & 1;
            edge = self.branches(edge, track as u32 * width + place)[usize::from(value)];
        }
        edge
    }

    /// The edge to the state that no letter leaves, and that accepts or does not.
    pub fn sink(&self, accepts: bool) -> Option<Edge> {
        let states = (0..self.roots.len() as State).map(Edge::to_state);
        states.into_iter().find(|&edge| self.roots[edge.index()] == edge && self.accepts[edge.index()] == accepts)
    }

    /// The states that some letter leads to from `states`, where `known` may give bits of the letter.
    pub fn successors(&self, states: &[State], known: impl Fn(u32) -> Option<bool>) -> Vec<State> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending: Vec<Edge> = states.iter().map(|&state| self.roots[state as usize]).collect();
        let mut found = Vec::new();
        while let Some(edge) = pending.pop() {
            if !seen.insert(edge) {
                continue;
            }
            if let Some(state) = edge.state() {
                found.push(state);
                continue;
            }
            let node = &self.nodes[edge.index()];
            match known(node.bit) {
                Some(value) => pending.push(node.next[usize::from(value)]),
                None => pending.extend(node.next),
            }
        }
        found
    }

    /// The states that letters with the `known` bits reach from the start, in any number of steps.
    pub fn closure(&self, known: impl Fn(u32) -> Option<bool>) -> Vec<State> {
        let mut is_reached = vec![false; self.roots.len()];
        is_reached[0] = true;
        let (mut reached, mut done) = (vec![0], 0);
        while done < reached.len() {
            let next = self.successors(&reached[done..], &known);
            done = reached.len();
            reached.extend(next.into_iter().filter(|&state| !std::mem::replace(&mut is_reached[state as usize], true)));
        }
        reached
    }

    /// Whether every edge leads somewhere, and bits rise along every path and stay below `bits`.
    pub fn is_well_formed(&self, bits: u32) -> bool {
        let exists = |edge: Edge, nodes: usize| match edge.state() {
            Some(_) => edge.index() < self.roots.len(),
            None => edge.index() < nodes,
        };
        let is_ordered = |(index, node): (usize, &Node)| {
            node.bit < bits && node.next.iter().all(|&next| exists(next, index) && self.bit(next) > node.bit)
        };
        !self.roots.is_empty()
            && self.roots.len() == self.accepts.len()
            && self.roots.iter().all(|&root| exists(root, self.nodes.len()))
            && self.nodes.iter().enumerate().all(is_ordered)
    }
}

/// The edges of a graph, backwards.
pub struct Parents {
    nodes: usize,
    /// Where the parents of each node, and then of each state, begin in `parents`.
    starts: Vec<u32>,
    parents: Vec<Edge>,
}

impl Parents {
    /// Turns the edges round.
    pub fn new(graph: &Graph) -> Self {
        let nodes = graph.nodes.len();
        let slot = |edge: Edge| edge.index() + if edge.state().is_some() { nodes } else { 0 };
        let each_edge = |visit: &mut dyn FnMut(Edge, Edge)| {
            for (index, node) in graph.nodes.iter().enumerate() {
                node.next.iter().for_each(|&next| visit(Edge::to_node(index), next));
            }
            for (state, &root) in graph.roots.iter().enumerate() {
                visit(Edge::to_state(state as State), root);
            }
        };
        let mut starts = vec![0u32; nodes + graph.roots.len() + 1];
        each_edge(&mut |_, child| starts[slot(child)] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut parents = vec![Edge(0); total as usize];
        each_edge(&mut |parent, child| {
            starts[slot(child)] -= 1;
            parents[starts[slot(child)] as usize] = parent;
        });
        Self { nodes, starts, parents }
    }

    /// The nodes that lead to `edge`, and the states whose root it is.
    #[inline]
    pub fn of(&self, edge: Edge) -> &[Edge] {
        let slot = edge.index() + if edge.state().is_some() { self.nodes } else { 0 };
        &self.parents[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }

    /// Visits the states with a letter into `targets`, passing only nodes that are not yet `marked`, and marks those.
    pub fn climb(&self, targets: &[State], marked: &mut [bool], mut visit: impl FnMut(State)) {
        let mut pending = Vec::with_capacity(targets.len() + 64);
        pending.extend(targets.iter().map(|&state| Edge::to_state(state)));
        while let Some(edge) = pending.pop() {
            for &parent in self.of(edge) {
                match parent.state() {
                    Some(state) => visit(state),
                    None if std::mem::replace(&mut marked[parent.index()], true) => {}
                    None => pending.push(parent),
                }
            }
        }
    }
}

/// A table starts with room for at most so many entries, so that a guess never spends the allowance of memory.
pub const MOST_AT_FIRST: usize = 3_000;

/// An empty table that is expected to get about so many entries.
pub fn table_for<Key, Value>(entries: usize) -> FxHashMap<Key, Value> {
    FxHashMap::with_capacity_and_hasher(entries.min(MOST_AT_FIRST), FxBuildHasher)
}
