//! Exact minimisation, by refining a partition of the states until no letter splits a class.
//!
//! A state's signature is its diagram with classes in place of states. Each round signs again only
//! what leads to a state that has just changed class, so a long chain of states costs no more than
//! its length.

use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, MOST_AT_FIRST, MOST_NODES, Node, Parents, State, table_for};
use crate::automata::allowance::Allowance;
use crate::base::error::{Error, Result};

/// The minimal graph of what `start` accepts, numbered in an order that depends on nothing else.
pub fn minimise(graph: &Graph, start: State, allowance: &Allowance) -> Result<Graph> {
    quotient(graph, start, Refinement::new(graph).run(allowance)?, allowance)
}

/// The same for a graph whose states are known to accept different words.
pub fn renumber(graph: &Graph, allowance: &Allowance) -> Result<Graph> {
    quotient(graph, 0, (0..graph.roots.len() as u32).collect(), allowance)
}

fn quotient(graph: &Graph, start: State, classes: Vec<u32>, allowance: &Allowance) -> Result<Graph> {
    let mut quotient = Quotient {
        graph,
        numbers: vec![None; graph.roots.len() + 2],
        classes,
        members: Vec::with_capacity(graph.roots.len().min(MOST_AT_FIRST)),
        copies: vec![None; graph.nodes.len()],
        unique: table_for(graph.nodes.len() / 2),
        minimal: Graph { nodes: Vec::with_capacity(graph.nodes.len().min(MOST_AT_FIRST)), ..Graph::default() },
    };
    quotient.copy(Edge::to_state(start));
    while let Some(&member) = quotient.members.get(quotient.minimal.roots.len()) {
        allowance.step(|| 0)?;
        let root = quotient.copy(graph.roots[member as usize]);
        quotient.minimal.roots.push(root);
        quotient.minimal.accepts.push(graph.accepts[member as usize]);
    }
    allowance.record(quotient.members.len());
    Ok(quotient.minimal)
}

struct Refinement<'a> {
    graph: &'a Graph,
    class_of: Vec<u32>,
    class_sizes: Vec<u32>,
    /// Two nodes have the same signature exactly when each letter takes them to the same class.
    signatures: Vec<Edge>,
    is_stale: Vec<bool>,
    /// The signatures made in this round. Each mentions a new class, so none can equal an older one.
    made: FxHashMap<Node, Edge>,
    made_before: usize,
}

impl<'a> Refinement<'a> {
    fn new(graph: &'a Graph) -> Self {
        let accepting = graph.accepts.iter().filter(|&&accepts| accepts).count() as u32;
        Self {
            graph,
            class_of: graph.accepts.iter().map(|&accepts| u32::from(accepts)).collect(),
            class_sizes: vec![graph.accepts.len() as u32 - accepting, accepting],
            signatures: vec![Edge::to_state(0); graph.nodes.len()],
            is_stale: vec![true; graph.nodes.len()],
            made: table_for(graph.nodes.len() / 2),
            made_before: 0,
        }
    }

    /// The class of each state, once no class can be split.
    fn run(mut self, allowance: &Allowance) -> Result<Vec<u32>> {
        let parents = Parents::new(self.graph);
        let mut touched: Vec<State> = (0..self.graph.roots.len() as State).collect();
        let (mut signed, mut moved) = (Vec::with_capacity(touched.len()), Vec::with_capacity(touched.len()));
        while !touched.is_empty() {
            signed.clear();
            for state in touched.drain(..) {
                allowance.step(|| 0)?;
                // A state that is alone in its class stays so. The nodes that only such states use may stay stale.
                if self.class_sizes[self.class_of[state as usize] as usize] == 1 {
                    continue;
                }
                let signature = self.sign(self.graph.roots[state as usize]);
                signed.push((self.class_of[state as usize], signature, state));
            }
            self.end_round()?;
            self.split(&mut signed, &mut moved);
            parents.climb(&moved, &mut self.is_stale, |state| touched.push(state));
        }
        Ok(self.class_of)
    }

    #[inline(always)]
    fn sign(&mut self, edge: Edge) -> Edge {
        let index = edge.index();
        match edge.state() {
            Some(_) => Edge::to_state(self.class_of[index]),
            None if self.is_stale[index] => self.sign_afresh(index),
            None => self.signatures[index],
        }
    }

    fn sign_afresh(&mut self, index: usize) -> Edge {
        self.is_stale[index] = false;
        let Node { bit, next } = self.graph.nodes[index];
        let next = [self.sign(next[0]), self.sign(next[1])];
        let fresh = Edge::to_node(self.made_before + self.made.len());
        self.signatures[index] =
            if next[0] == next[1] { next[0] } else { *self.made.entry(Node { bit, next }).or_insert(fresh) };
        self.signatures[index]
    }

    fn end_round(&mut self) -> Result<()> {
        let made = self.made.len();
        self.made_before += made;
        if self.made_before + self.graph.nodes.len() > MOST_NODES {
            return Err(Error::limit("an automaton is too large to minimise"));
        }
        // Clearing takes time in proportion to the room, which a small round must not pay for.
        self.made.clear();
        self.made.shrink_to((4 * made).max(MOST_AT_FIRST));
        Ok(())
    }

    /// Splits classes by the new signatures, and lists in `moved` the states that change class.
    fn split(&mut self, signed: &mut [(u32, Edge, State)], moved: &mut Vec<State>) {
        signed.sort_unstable();
        moved.clear();
        for members in signed.chunk_by(|a, b| a.0 == b.0) {
            let class = members[0].0 as usize;
            let groups = || members.chunk_by(|a, b| a.1 == b.1);
            // The members that were not signed again keep the class. If there are none, the largest group does.
            let is_whole = members.len() == self.class_sizes[class] as usize;
            let worker = groups().max_by_key(|group| group.len()).filter(|_| is_whole).map(|group| group[0].1);
            for group in groups().filter(|group| Some(group[0].1) != worker) {
                for &(_, _, state) in group {
                    self.class_of[state as usize] = self.class_sizes.len() as u32;
                    moved.push(state);
                }
                self.class_sizes[class] -= group.len() as u32;
                self.class_sizes.push(group.len() as u32);
            }
        }
    }
}

/// Copies one member of each class that is reached, and numbers things as it meets them.
struct Quotient<'a> {
    graph: &'a Graph,
    classes: Vec<u32>,
    /// The new state of each class.
    numbers: Vec<Option<State>>,
    /// An old state for each new one.
    members: Vec<State>,
    copies: Vec<Option<Edge>>,
    unique: FxHashMap<Node, Edge>,
    minimal: Graph,
}

impl Quotient<'_> {
    #[inline(always)]
    fn copy(&mut self, edge: Edge) -> Edge {
        let Some(state) = edge.state() else {
            return self.copies[edge.index()].unwrap_or_else(|| self.copy_node(edge));
        };
        let number = self.numbers[self.classes[state as usize] as usize].get_or_insert_with(|| {
            self.members.push(state);
            self.members.len() as State - 1
        });
        Edge::to_state(*number)
    }

    fn copy_node(&mut self, edge: Edge) -> Edge {
        let Node { bit, next } = self.graph.nodes[edge.index()];
        let node = Node { bit, next: [self.copy(next[0]), self.copy(next[1])] };
        let copy = if node.next[0] == node.next[1] {
            node.next[0]
        } else {
            *self.unique.entry(node).or_insert_with(|| {
                self.minimal.nodes.push(node);
                Edge::to_node(self.minimal.nodes.len() - 1)
            })
        };
        self.copies[edge.index()] = Some(copy);
        copy
    }
}
