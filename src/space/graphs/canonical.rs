//! One labelling for all the graphs that are isomorphic, and the key under which it is stored.
//!
//! A key spells out a whole graph. So another labelling than the pinned crate's could miss a stored value, but never find a wrong one.

use canonaut::structs::{SparseCanonautManager, SparseGraph};

use super::graph::{Colour, Direction, Graph};
use super::vertices::Vertex;
use crate::base::limits;
use crate::space::key;

const DIRECTED: u64 = 1;
const COLOURED: u64 = 2;

/// The graph in its canonical labelling.
pub fn canonical(graph: &Graph) -> Graph {
    let graph = graph.compacted();
    if graph.size() < 2 {
        return graph;
    }
    let arcs: Vec<(Vertex, Vertex)> = graph.arcs().map(|[from, to]| (from, to)).collect();
    let colours: Vec<Colour> = (0..graph.size()).map(|vertex| graph.colour(vertex)).collect();
    let labeller = SparseCanonautManager::new(graph.size()).with_canonization();
    let mut labeller = if graph.is_directed() { labeller.with_digraph() } else { labeller };
    labeller.canonize_graph_with_colors(&SparseGraph::from_arcs(graph.size(), &arcs), &colours);
    graph.renumbered(&labeller.labeling().iter().map(|&vertex| vertex as Vertex).collect::<Vec<_>>())
}

/// The key of a graph's class: its size and two flags, and then each vertex with its colour and its successors.
pub fn key_of(graph: &Graph) -> Vec<u8> {
    let graph = canonical(graph);
    let (is_directed, is_coloured) = (graph.is_directed(), graph.is_coloured());
    let mut numbers = vec![graph.size() as u64, DIRECTED * u64::from(is_directed) + COLOURED * u64::from(is_coloured)];
    for vertex in 0..graph.size() {
        numbers.extend(is_coloured.then(|| u64::from(graph.colour(vertex))));
        let listed = || graph.neighbours(vertex, Direction::Out).filter(|&other| is_directed || other < vertex);
        numbers.push(listed().count() as u64);
        numbers.extend(listed().map(|other| other as u64));
    }
    key::encode(numbers)
}

/// The graph that a key spells out, if it is well formed.
pub fn from_key(bytes: &[u8]) -> Option<Graph> {
    let mut numbers = key::decode(bytes)?.into_iter();
    let (size, flags) = (limits::VERTICES.check(numbers.next()?).ok()?, numbers.next()?);
    let (mut colours, mut arcs) = (Vec::new(), Vec::new());
    for vertex in 0..size {
        colours.push(if flags & COLOURED == 0 { 0 } else { Colour::try_from(numbers.next()?).ok()? });
        for _ in 0..numbers.next()? {
            arcs.push([vertex as Vertex, numbers.next().filter(|&other| other < size && other != vertex)? as Vertex]);
        }
    }
    let mut graph =
        if flags & DIRECTED == 0 { Graph::of_edges(size as usize, arcs) } else { Graph::of_arcs(size as usize, arcs) };
    colours.into_iter().enumerate().for_each(|(vertex, colour)| graph.paint(vertex, colour));
    (numbers.next().is_none() && flags <= DIRECTED + COLOURED).then_some(graph)
}
