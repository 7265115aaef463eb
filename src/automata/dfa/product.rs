//! Automata run side by side, which gives the connectives.

use rustc_hash::FxHashMap;

use super::draft::{ACCEPT, Draft, REJECT};
use super::graph::{Edge, Graph, NO_BIT, table_for};
use crate::automata::allowance::Allowance;
use crate::base::error::Result;

/// Whether the product accepts, given whether each side does.
pub type Connective<const N: usize> = fn([bool; N]) -> bool;

/// A graph, and the bit of the product's letter that each of its own bits is.
pub type Placed<'a> = (&'a Graph, Vec<u32>);

/// The minimal graph that accepts where `connective` holds of the sides.
pub fn product<const N: usize>(sides: [Placed; N], connective: Connective<N>, allowance: &Allowance) -> Result<Graph> {
    let built = table_for(4 * sides.iter().map(|(graph, _)| graph.nodes.len()).sum::<usize>());
    let sides = std::array::from_fn(|index| Side::new(&sides[index], index, connective));
    let mut product = Product { sides, connective, built, draft: Draft::new(allowance) };
    let start = product.join([Edge::to_state(0); N])?;
    while let Some((state, members)) = product.draft.next_pending() {
        let root = product.join(std::array::from_fn(|side| product.sides[side].graph.roots[members[side].index()]))?;
        product.draft.set_root(state, root);
    }
    drop(product.built);
    product.draft.finish(start)
}

struct Side<'a> {
    graph: &'a Graph,
    bits: &'a [u32],
    /// The sinks that settle the result whatever the other sides do, each with that result.
    verdicts: [Option<(Edge, Edge)>; 2],
}

impl<'a> Side<'a> {
    fn new<const N: usize>((graph, bits): &'a Placed, index: usize, connective: Connective<N>) -> Self {
        let verdicts = [false, true].map(|accepts| {
            let result = |others: u32| {
                connective(std::array::from_fn(|side| if side == index { accepts } else { others >> side & 1 == 1 }))
            };
            let settles = (0..1 << N).all(|others| result(others) == result(0));
            let sink = graph.sink(accepts).filter(|_| settles)?;
            Some((sink, if result(0) { ACCEPT } else { REJECT }))
        });
        Self { graph, bits, verdicts }
    }

    #[inline]
    fn verdict(&self, edge: Edge) -> Option<Edge> {
        self.verdicts.iter().flatten().find(|(sink, _)| *sink == edge).map(|&(_, result)| result)
    }

    /// The bit of the product's letter that `edge` tests, and where it then goes.
    #[inline]
    fn test(&self, edge: Edge) -> (u32, [Edge; 2]) {
        if edge.state().is_some() {
            return (NO_BIT, [edge; 2]);
        }
        let node = &self.graph.nodes[edge.index()];
        (self.bits[node.bit as usize], node.next)
    }
}

struct Product<'a, const N: usize> {
    sides: [Side<'a>; N],
    connective: Connective<N>,
    built: FxHashMap<[Edge; N], Edge>,
    draft: Draft<'a, [Edge; N]>,
}

impl<const N: usize> Product<'_, N> {
    /// The edge that follows one edge of each side at once.
    fn join(&mut self, edges: [Edge; N]) -> Result<Edge> {
        if let Some(verdict) = self.sides.iter().zip(edges).find_map(|(side, edge)| side.verdict(edge)) {
            return Ok(verdict);
        }
        if let Some(&edge) = self.built.get(&edges) {
            return Ok(edge);
        }
        let tests: [_; N] = std::array::from_fn(|side| self.sides[side].test(edges[side]));
        let bit = tests.iter().fold(NO_BIT, |first, test| first.min(test.0));
        let edge = if bit == NO_BIT {
            let accepts = std::array::from_fn(|side| self.sides[side].graph.accepts[edges[side].index()]);
            self.draft.state((self.connective)(accepts), edges)?
        } else {
            let branch = |value: usize| {
                std::array::from_fn(|side| if tests[side].0 == bit { tests[side].1[value] } else { edges[side] })
            };
            let next = [self.join(branch(0))?, self.join(branch(1))?];
            self.draft.node(bit, next, 8 * (N + 1) * self.built.len())?
        };
        self.built.insert(edges, edge);
        Ok(edge)
    }
}
