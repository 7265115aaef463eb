//! The plain graphs of each size up to isomorphism: by vertices, then by edges, and then in the order of their graph6.

use std::ops::{ControlFlow, RangeInclusive};

use canonaut::enumerate::{EnumerateOptions, GraphEnumerator};

use super::graph::Graph;
use super::vertices::Vertex;
use crate::base::error::Result;
use crate::base::limits;
use crate::space::bounds::Bounds;
use crate::space::field::Field;
use crate::space::walk::{ListedWalk, Region, Walk};

/// The graphs with some numbers of vertices and edges.
#[derive(Clone)]
pub struct Listing {
    vertices: RangeInclusive<usize>,
    edges: RangeInclusive<usize>,
    is_connected: bool,
    any_order: bool,
}

/// The pairs of so many vertices, in the order in which graph6 has their bits.
fn pairs(size: usize) -> impl DoubleEndedIterator<Item = [Vertex; 2]> {
    (0..size).flat_map(|v| (0..v).map(move |u| [u, v]))
}

impl Listing {
    /// Refuses more graphs than could be listed.
    pub fn new(bounds: &Bounds, top: u64, is_connected: bool) -> Result<Self> {
        let (least, most) = (bounds.low(Field::Vertices).max(1), top.min(bounds.high(Field::Vertices)));
        let edges = bounds.low(Field::Edges) as usize..=bounds.high(Field::Edges) as usize;
        if least <= most {
            let limit = if *edges.end() as u64 <= most.saturating_add(1) {
                limits::SPARSE_LISTED
            } else {
                limits::GRAPHS_LISTED
            };
            let help = "`annotate` takes a file of larger graphs, and `stored` goes over the solved ones";
            limit.check(most).map_err(|error| error.with_help(help))?;
        }
        Ok(Self { vertices: least as usize..=most as usize, edges, is_connected, any_order: bounds.any_order })
    }

    fn edges_on(&self, size: usize) -> RangeInclusive<usize> {
        let least = if self.is_connected { size - 1 } else { 0 };
        least.max(*self.edges.start())..=pairs(size).count().min(*self.edges.end())
    }

    /// Each graph as the bits of its graph6.
    fn codes(&self, size: usize, edges: usize) -> Vec<u128> {
        let mut options = EnumerateOptions::new(size);
        (options.min_edges, options.max_edges) = (edges, Some(edges));
        (options.connected, options.canonical) = (self.is_connected, true);
        let mut codes = Vec::new();
        let listed = GraphEnumerator::new(options).and_then(|mut graphs| {
            graphs.generate(|graph| {
                codes.push(pairs(size).fold(0, |code, [u, v]| code << 1 | u128::from(graph.has_edge(u, v))));
                ControlFlow::Continue(())
            })
        });
        listed.expect("the sizes are within the limits");
        if !self.any_order {
            codes.sort_unstable();
        }
        codes
    }
}

impl Region for Listing {
    fn is_empty(&self) -> bool {
        self.vertices.clone().all(|size| self.edges_on(size).is_empty())
    }

    /// Most graphs have no symmetry, so each class has about n! labellings.
    fn volume(&self) -> f64 {
        let classes = |size: usize, edges: usize| {
            let labelled: f64 =
                (0..edges).map(|edge| (pairs(size).count() - edge) as f64 / (edge + 1) as f64).product();
            (1.5 * labelled / (1..=size).map(|factor| factor as f64).product::<f64>()).ceil()
        };
        self.vertices.clone().flat_map(|size| self.edges_on(size).map(move |edges| classes(size, edges))).sum()
    }

    fn walk(&self) -> Box<dyn Walk> {
        let listing = self.clone();
        let kinds: Vec<_> =
            self.vertices.clone().flat_map(|size| self.edges_on(size).map(move |edges| (size, edges))).collect();
        let graph = |size: usize, code: u128| {
            let edges = pairs(size).rev().zip(0..).filter(|(_, bit)| code >> bit & 1 == 1).map(|(pair, _)| pair);
            Graph::of_edges(size, edges).coordinates()
        };
        let of_kind = move |(size, edges)| listing.codes(size, edges).into_iter().map(move |code| graph(size, code));
        ListedWalk::boxed(kinds.into_iter().flat_map(of_kind))
    }
}
