//! Hiding tracks and determinising again, which gives `exists`.

use rustc_hash::FxHashMap;

use super::draft::{ACCEPT, Draft, REJECT};
use super::graph::{Edge, Graph, NO_BIT, table_for};
use super::simulation::Simulation;
use crate::automata::allowance::Allowance;
use crate::base::error::Result;

/// The minimal graph that accepts a word if some digits on the hidden tracks make `graph` accept it.
///
/// `kept` gives the new number of each bit of the letter, or `None` for a hidden one.
pub fn project(graph: &Graph, kept: &[Option<u32>], allowance: &Allowance) -> Result<Graph> {
    let mut subsets = Subsets {
        graph,
        kept,
        dead: graph.sink(false),
        full: graph.sink(true),
        simulation: Simulation::new(graph, kept, allowance),
        stack: Vec::new(),
        built: table_for(2 * graph.nodes.len()),
        bytes: 0,
        draft: Draft::new(allowance),
    };
    // A hidden number may be longer than all the rest, so the start has read any number of their leading zeros.
    let start = graph.closure(|bit| kept[bit as usize].map(|_| false));
    subsets.stack.extend(start.into_iter().map(Edge::to_state));
    let start = subsets.union(0)?;
    while let Some((state, members)) = subsets.draft.next_pending() {
        subsets.stack.extend(members.iter().map(|member| graph.roots[member.index()]));
        let root = subsets.union(0)?;
        subsets.draft.set_root(state, root);
    }
    drop((subsets.built, subsets.simulation));
    subsets.draft.finish(start)
}

struct Subsets<'a> {
    graph: &'a Graph,
    kept: &'a [Option<u32>],
    dead: Option<Edge>,
    full: Option<Edge>,
    simulation: Simulation<'a>,
    /// The sets of edges that are being united, one after another.
    stack: Vec<Edge>,
    built: FxHashMap<Box<[Edge]>, Edge>,
    bytes: usize,
    draft: Draft<'a, Box<[Edge]>>,
}

impl Subsets<'_> {
    /// Takes the edges from `from` on off the stack, and returns an edge that follows all of them at once.
    fn union(&mut self, from: usize) -> Result<Edge> {
        let edge = match self.tidy(from) {
            Some(verdict) => verdict,
            None => match self.built.get(&self.stack[from..]) {
                Some(&edge) => edge,
                None => self.build(from)?,
            },
        };
        self.stack.truncate(from);
        Ok(edge)
    }

    /// Sorts the top set, and drops what adds nothing to it. Returns a sink if that is all it comes to.
    fn tidy(&mut self, from: usize) -> Option<Edge> {
        self.stack[from..].sort_unstable();
        let (mut end, mut previous) = (from, None);
        for index in from..self.stack.len() {
            let edge = Some(self.stack[index]);
            if edge == self.full {
                return Some(ACCEPT);
            }
            if edge != previous && edge != self.dead {
                self.stack[end] = self.stack[index];
                end += 1;
            }
            previous = edge;
        }
        self.stack.truncate(end);
        (end == from).then_some(REJECT)
    }

    fn build(&mut self, from: usize) -> Result<Edge> {
        let set: Box<[Edge]> = self.stack[from..].into();
        let (graph, top) = (self.graph, self.stack.len());
        let bit = set.iter().map(|&edge| graph.bit(edge)).min().unwrap_or(NO_BIT);
        self.bytes += 56 + size_of_val(&*set);
        let edge = if bit == NO_BIT {
            self.state(&set)?
        } else if let Some(new_bit) = self.kept[bit as usize] {
            let mut next = [REJECT; 2];
            for (value, next) in next.iter_mut().enumerate() {
                self.stack.extend(set.iter().map(|&edge| graph.branches(edge, bit)[value]));
                *next = self.union(top)?;
            }
            self.draft.node(new_bit, next, self.bytes + self.simulation.bytes())?
        } else {
            self.stack.extend(set.iter().flat_map(|&edge| graph.branches(edge, bit)));
            self.union(top)?
        };
        self.built.insert(set, edge);
        Ok(edge)
    }

    /// The state for a set of states. Sets that differ only in what others cover would otherwise be countless.
    fn state(&mut self, members: &[Edge]) -> Result<Edge> {
        let members: Box<[Edge]> = self.simulation.essential(members)?.into();
        if let Some(&edge) = self.built.get(&members) {
            return Ok(edge);
        }
        let accepts = members.iter().any(|member| self.graph.accepts[member.index()]);
        let edge = self.draft.state(accepts, members.clone())?;
        self.bytes += 56 + 2 * size_of_val(&*members);
        self.built.insert(members, edge);
        Ok(edge)
    }
}
