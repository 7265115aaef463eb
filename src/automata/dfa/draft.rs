//! An automaton under construction, within a allowance.

use super::graph::{Edge, Graph, MOST_NODES, Node, State};
use super::minimise::minimise;
use crate::automata::allowance::Allowance;
use crate::base::error::{Error, Result};

/// The state that rejects whatever follows.
pub const REJECT: Edge = Edge::to_state(0);
/// The state that accepts whatever follows.
pub const ACCEPT: Edge = Edge::to_state(1);

/// Most drafts have no more states than this, and so never move as they grow.
const FIRST_STATES: usize = 64;
/// What a node costs here, in the builder's table and in minimisation.
const BYTES_PER_NODE: usize = 64;

/// A graph whose states are found one by one. Each stands for a `Meaning`, which gives its transitions.
pub struct Draft<'a, Meaning> {
    graph: Graph,
    /// The states whose transitions are not yet set.
    pending: Vec<(State, Meaning)>,
    allowance: &'a Allowance,
}

impl<'a, Meaning> Draft<'a, Meaning> {
    /// Starts with only [`REJECT`] and [`ACCEPT`].
    pub fn new(allowance: &'a Allowance) -> Self {
        let mut graph = Graph {
            accepts: Vec::with_capacity(FIRST_STATES),
            roots: Vec::with_capacity(FIRST_STATES),
            nodes: Vec::with_capacity(8 * FIRST_STATES),
        };
        graph.accepts.extend([false, true]);
        graph.roots.extend([REJECT, ACCEPT]);
        Self { graph, pending: Vec::with_capacity(FIRST_STATES), allowance }
    }

    /// Adds a state, whose transitions are to be set later.
    pub fn state(&mut self, accepts: bool, meaning: Meaning) -> Result<Edge> {
        let state = self.graph.roots.len() as State;
        self.allowance.allow_states(state as usize - 1)?;
        self.graph.accepts.push(accepts);
        self.graph.roots.push(REJECT);
        self.pending.push((state, meaning));
        Ok(Edge::to_state(state))
    }

    /// Adds a test of `bit`, unless it would decide nothing. The caller's tables hold `other_bytes`.
    #[inline]
    pub fn node(&mut self, bit: u32, next: [Edge; 2], other_bytes: usize) -> Result<Edge> {
        let nodes = self.graph.nodes.len();
        self.allowance.step(|| (nodes + self.graph.roots.len()) * BYTES_PER_NODE + other_bytes)?;
        if next[0] == next[1] {
            return Ok(next[0]);
        }
        if nodes == MOST_NODES / 2 {
            return Err(Error::limit("an automaton has more transitions than can be numbered"));
        }
        self.graph.nodes.push(Node { bit, next });
        Ok(Edge::to_node(nodes))
    }

    /// A state that still needs its transitions.
    pub fn next_pending(&mut self) -> Option<(State, Meaning)> {
        self.pending.pop()
    }

    /// Sets a state's transitions.
    pub fn set_root(&mut self, state: State, root: Edge) {
        self.graph.roots[state as usize] = root;
    }

    /// The minimal graph of what the state `start` accepts.
    pub fn finish(self, start: Edge) -> Result<Graph> {
        minimise(&self.graph, start.index() as State, self.allowance)
    }
}
