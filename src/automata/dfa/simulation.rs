//! Which states add nothing to others once some tracks are hidden.
//!
//! One edge covers another if, whatever the visible bits are, it can answer each choice of the hidden bits with one
//! of its own and accept whenever the other does. It then accepts all that the other does, so a set of states that
//! holds both can drop one. Pairs are examined only on demand: each is assumed to hold until a consequence fails.

use std::collections::VecDeque;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, NO_BIT};
use crate::automata::allowance::Allowance;
use crate::base::error::Result;

/// The lengths of the sample words, of which there are 64 for each entry.
const SAMPLE_LENGTHS: [usize; 8] = [1, 2, 2, 3, 3, 4, 5, 6];
/// Which sample words an edge accepts. They rule most pairs out at a glance, and never rule one in.
type Sample = [u64; SAMPLE_LENGTHS.len()];

const NO_LINK: u32 = u32::MAX;

struct Pair {
    /// The edge to be covered, and the one to cover it.
    edges: [Edge; 2],
    holds: bool,
    /// The first entry of `links` among the pairs that rely on this one.
    reliers: u32,
}

/// The covering relation of one graph, as far as it has been asked for.
pub struct Simulation<'a> {
    graph: &'a Graph,
    kept: &'a [Option<u32>],
    dead: Option<Edge>,
    allowance: &'a Allowance,
    state_samples: Vec<Sample>,
    node_samples: Vec<Sample>,
    numbers: FxHashMap<[Edge; 2], u32>,
    pairs: Vec<Pair>,
    /// A pair, and the next entry of the same list.
    links: Vec<(u32, u32)>,
    unchecked: VecDeque<u32>,
}

impl<'a> Simulation<'a> {
    /// `kept` is `None` for each hidden bit of the letter.
    pub fn new(graph: &'a Graph, kept: &'a [Option<u32>], allowance: &'a Allowance) -> Self {
        let (state_samples, node_samples) = samples(graph, kept);
        Self {
            graph,
            kept,
            dead: graph.sink(false),
            allowance,
            state_samples,
            node_samples,
            numbers: FxHashMap::default(),
            pairs: Vec::new(),
            links: Vec::new(),
            unchecked: VecDeque::new(),
        }
    }

    /// The states of an ascending set that no other one covers. Together they accept the same words.
    pub fn essential(&mut self, states: &[Edge]) -> Result<Vec<Edge>> {
        let mut kept: Vec<Edge> = Vec::new();
        'states: for &state in states {
            for &other in &kept {
                if self.is_covered(state, other)? {
                    continue 'states;
                }
            }
            for index in (0..kept.len()).rev() {
                if self.is_covered(kept[index], state)? {
                    kept.remove(index);
                }
            }
            kept.push(state);
        }
        Ok(kept)
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        48 * self.pairs.len() + 8 * self.links.len() + size_of::<Sample>() * self.node_samples.len()
    }

    #[inline]
    fn is_covered(&mut self, small: Edge, large: Edge) -> Result<bool> {
        if let Some(verdict) = self.at_a_glance([small, large]) {
            return Ok(verdict);
        }
        let asked = self.number([small, large]) as usize;
        // A pair is known to hold only when no assumption is left unchecked.
        while self.pairs[asked].holds {
            let Some(pair) = self.unchecked.pop_front() else { return Ok(true) };
            self.allowance.step(|| self.bytes())?;
            if self.pairs[pair as usize].holds && !self.check(pair) {
                self.pairs[pair as usize].holds = false;
                let mut link = self.pairs[pair as usize].reliers;
                while let Some(&(relier, next)) = self.links.get(link as usize) {
                    self.unchecked.push_front(relier);
                    link = next;
                }
            }
        }
        Ok(false)
    }

    /// Whether the pairs one step on still support this one.
    fn check(&mut self, pair: u32) -> bool {
        let (graph, edges) = (self.graph, self.pairs[pair as usize].edges);
        let bit = graph.bit(edges[0]).min(graph.bit(edges[1]));
        if bit == NO_BIT {
            let [small, large] = edges.map(Edge::index);
            return graph.accepts[small] <= graph.accepts[large]
                && self.assume([graph.roots[small], graph.roots[large]], pair);
        }
        let [small, large] = edges.map(|edge| graph.branches(edge, bit));
        let is_hidden = self.kept[bit as usize].is_none();
        (0..2).all(|value| {
            self.assume([small[value], large[value]], pair)
                || is_hidden && self.assume([small[value], large[1 - value]], pair)
        })
    }

    /// Whether the pair may hold. If so, `relier` is checked again should it fail.
    fn assume(&mut self, edges: [Edge; 2], relier: u32) -> bool {
        self.at_a_glance(edges).unwrap_or_else(|| {
            let number = self.number(edges);
            let pair = &mut self.pairs[number as usize];
            if pair.holds {
                self.links.push((relier, pair.reliers));
                pair.reliers = self.links.len() as u32 - 1;
            }
            pair.holds
        })
    }

    fn number(&mut self, edges: [Edge; 2]) -> u32 {
        *self.numbers.entry(edges).or_insert_with(|| {
            self.unchecked.push_back(self.pairs.len() as u32);
            self.pairs.push(Pair { edges, holds: true, reliers: NO_LINK });
            self.pairs.len() as u32 - 1
        })
    }

    #[inline]
    fn at_a_glance(&self, [small, large]: [Edge; 2]) -> Option<bool> {
        if small == large || Some(small) == self.dead {
            return Some(true);
        }
        if Some(large) == self.dead {
            return Some(false);
        }
        // A state's samples are words that follow it, and a node's begin with the letter that it is part of.
        let (small, large) = match (small.state(), large.state()) {
            (Some(_), Some(_)) => (&self.state_samples[small.index()], &self.state_samples[large.index()]),
            (None, None) => (&self.node_samples[small.index()], &self.node_samples[large.index()]),
            _ => return None,
        };
        (small.iter().zip(large).fold(0, |missed, (small, large)| missed | small & !large) != 0).then_some(false)
    }
}

/// The sample words that each state accepts, and each node. The words are built from their last letters back.
fn samples(graph: &Graph, kept: &[Option<u32>]) -> (Vec<Sample>, Vec<Sample>) {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut states = vec![Sample::default(); graph.roots.len()];
    let mut nodes = vec![Sample::default(); graph.nodes.len()];
    for length in (1..=SAMPLE_LENGTHS[SAMPLE_LENGTHS.len() - 1]).rev() {
        for (sample, &accepts) in states.iter_mut().zip(&graph.accepts) {
            let starting = sample.iter_mut().zip(SAMPLE_LENGTHS).filter(|(_, own)| *own == length);
            starting.for_each(|(words, _)| *words = if accepts { u64::MAX } else { 0 });
        }
        let letters: Vec<Sample> = kept.iter().map(|_| std::array::from_fn(|_| random.next_u64())).collect();
        let of = |nodes: &[Sample], edge: Edge| {
            if edge.state().is_some() { states[edge.index()] } else { nodes[edge.index()] }
        };
        for (index, node) in graph.nodes.iter().enumerate() {
            let ([low, high], ones) = (node.next.map(|next| of(&nodes, next)), &letters[node.bit as usize]);
            let is_hidden = kept[node.bit as usize].is_none();
            nodes[index] =
                std::array::from_fn(
                    |i| if is_hidden { low[i] | high[i] } else { low[i] & !ones[i] | high[i] & ones[i] },
                );
        }
        states = graph.roots.iter().map(|&root| of(&nodes, root)).collect();
    }
    (states, nodes)
}
