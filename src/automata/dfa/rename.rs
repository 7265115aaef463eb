//! Reading the tracks in another order, or one track in place of several.

use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, Node, table_for};
use super::minimise::{minimise, renumber};
use crate::automata::allowance::Allowance;
use crate::base::error::Result;

/// The minimal graph that tests bit `bits[i]` wherever the minimal `graph` tests bit `i`.
pub fn rename(graph: &Graph, bits: &[u32], allowance: &Allowance) -> Result<Graph> {
    let renamed =
        Graph { accepts: graph.accepts.clone(), roots: Vec::new(), nodes: Vec::with_capacity(graph.nodes.len()) };
    let mut sorter = Sorter { renamed, chosen: table_for(3 * graph.nodes.len()), allowance };
    let mut images: Vec<Edge> = Vec::with_capacity(graph.nodes.len());
    let image = |images: &[Edge], edge: Edge| if edge.state().is_some() { edge } else { images[edge.index()] };
    for node in &graph.nodes {
        let next = node.next.map(|next| image(&images, next));
        images.push(sorter.choose(bits[node.bit as usize], next)?);
    }
    let mut renamed = sorter.renamed;
    renamed.roots = graph.roots.iter().map(|&root| image(&images, root)).collect();
    let joins_tracks = (1..bits.len()).any(|end| bits[..end].contains(&bits[end]));
    if joins_tracks { minimise(&renamed, 0, allowance) } else { renumber(&renamed, allowance) }
}

struct Sorter<'a> {
    renamed: Graph,
    chosen: FxHashMap<Node, Edge>,
    allowance: &'a Allowance,
}

impl Sorter<'_> {
    /// The ordered diagram that follows `next[0]` or `next[1]` as `bit` says, though they may test earlier bits.
    fn choose(&mut self, bit: u32, next: [Edge; 2]) -> Result<Edge> {
        if next[0] == next[1] {
            return Ok(next[0]);
        }
        let wanted = Node { bit, next };
        if let Some(&edge) = self.chosen.get(&wanted) {
            return Ok(edge);
        }
        self.allowance.step(|| 64 * self.chosen.len())?;
        let first = self.renamed.bit(next[0]).min(self.renamed.bit(next[1]));
        let edge = if bit < first {
            self.renamed.nodes.push(wanted);
            Edge::to_node(self.renamed.nodes.len() - 1)
        } else {
            let [low, high] = next.map(|edge| self.renamed.branches(edge, first));
            let below = if bit == first {
                [low[0], high[1]]
            } else {
                [self.choose(bit, [low[0], high[0]])?, self.choose(bit, [low[1], high[1]])?]
            };
            self.choose(first, below)?
        };
        self.chosen.insert(wanted, edge);
        Ok(edge)
    }
}
