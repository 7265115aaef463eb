//! A graph with coloured vertices and arcs. An edge is an arc each way.

use std::cmp::Ordering;
use std::sync::Arc;

use super::vertices::{Vertex, Vertices, ones};

/// The colour of a vertex, which is 0 unless it was painted.
pub type Colour = u32;

/// Which arcs at a vertex count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Those that leave it.
    Out,
    /// Those that enter it.
    In,
    /// Both.
    Either,
}

/// Some of the vertices of a first graph, whose arcs and colours it shares until a move changes those.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    vertices: Vertices,
    /// For each vertex of the first graph, the set of its successors and then that of its predecessors.
    arcs: Arc<Vec<u64>>,
    colours: Arc<Vec<Colour>>,
}

impl Graph {
    /// So many vertices, with no arcs.
    pub fn edgeless(size: usize) -> Self {
        let arcs = vec![0; 2 * size * size.div_ceil(64)];
        Self { vertices: Vertices::of(size, 0..size), arcs: arcs.into(), colours: vec![0; size].into() }
    }

    /// So many vertices, with these arcs. One from a vertex to itself is left out.
    pub fn of_arcs(size: usize, arcs: impl IntoIterator<Item = [Vertex; 2]>) -> Self {
        let mut graph = Self::edgeless(size);
        graph.set_arcs(arcs.into_iter().filter(|[from, to]| from != to), true);
        graph
    }

    /// The same with edges.
    pub fn of_edges(size: usize, edges: impl IntoIterator<Item = [Vertex; 2]>) -> Self {
        Self::of_arcs(size, edges.into_iter().flat_map(|[u, v]| [[u, v], [v, u]]))
    }

    /// The number of vertices of the first graph, which every vertex is below.
    pub fn size(&self) -> usize {
        self.colours.len()
    }

    /// Its vertices.
    pub fn vertices(&self) -> &Vertices {
        &self.vertices
    }

    /// The colour of a vertex.
    pub fn colour(&self, vertex: Vertex) -> Colour {
        self.colours[vertex]
    }

    /// Whether some vertex has a colour other than 0.
    pub fn is_coloured(&self) -> bool {
        self.vertices.iter().any(|vertex| self.colour(vertex) != 0)
    }

    fn row(&self, vertex: Vertex, direction: Direction) -> impl Iterator<Item = u64> + '_ {
        let words = self.vertices.words();
        let (out, into) = self.arcs[2 * vertex * words.len()..][..2 * words.len()].split_at(words.len());
        let heeds = |ignored: Direction| if direction == ignored { 0 } else { u64::MAX };
        let (takes_out, takes_in) = (heeds(Direction::In), heeds(Direction::Out));
        (0..words.len()).map(move |word| (out[word] & takes_out | into[word] & takes_in) & words[word])
    }

    /// The vertices at the other ends of a vertex's arcs, in order.
    pub fn neighbours(&self, vertex: Vertex, direction: Direction) -> impl Iterator<Item = Vertex> + '_ {
        ones(self.row(vertex, direction))
    }

    /// The number of a vertex's neighbours.
    pub fn degree(&self, vertex: Vertex) -> usize {
        self.row(vertex, Direction::Either).map(|word| word.count_ones() as usize).sum()
    }

    /// Whether an arc leads from one of its vertices to another.
    pub fn has_arc(&self, from: Vertex, to: Vertex) -> bool {
        self.arcs[2 * from * self.vertices.words().len() + to / 64] >> (to % 64) & 1 == 1
    }

    /// Whether an arc leads either way.
    pub fn are_adjacent(&self, u: Vertex, v: Vertex) -> bool {
        self.has_arc(u, v) || self.has_arc(v, u)
    }

    /// Every arc, in order.
    pub fn arcs(&self) -> impl Iterator<Item = [Vertex; 2]> + '_ {
        self.vertices.iter().flat_map(|from| self.neighbours(from, Direction::Out).map(move |to| [from, to]))
    }

    /// The number of pairs of adjacent vertices.
    pub fn edge_count(&self) -> usize {
        self.vertices.iter().map(|vertex| self.degree(vertex)).sum::<usize>() / 2
    }

    /// Whether some arc has none back.
    pub fn is_directed(&self) -> bool {
        self.vertices.iter().any(|vertex| !self.row(vertex, Direction::Out).eq(self.row(vertex, Direction::In)))
    }

    /// The vertices at each distance from one, starting with itself.
    fn layers(&self, start: Vertex, direction: Direction) -> impl Iterator<Item = Vertices> + '_ {
        let first = Vertices::of(self.size(), [start]);
        let mut seen = first.clone();
        std::iter::successors(Some(first), move |layer| {
            let beside = |vertex| Vertices::from_words(self.row(vertex, direction));
            let next = layer.iter().map(beside).reduce(|all, more| all.union(&more))?.without(&seen);
            seen = seen.union(&next);
            next.first().map(|_| next)
        })
    }

    /// A vertex, and all to which a path leads from it.
    pub fn reachable(&self, start: Vertex, direction: Direction) -> Vertices {
        self.layers(start, direction).fold(Vertices::none(self.size()), |all, layer| all.union(&layer))
    }

    /// The length of the shortest path between two vertices, whichever way its arcs point.
    pub fn distance(&self, from: Vertex, to: Vertex) -> Option<usize> {
        self.layers(from, Direction::Either).position(|layer| layer.contains(to))
    }

    /// Its connected parts, in the order of their first vertices.
    pub fn components(&self) -> impl Iterator<Item = Self> + '_ {
        let mut left = self.vertices.clone();
        std::iter::from_fn(move || {
            let component = self.reachable(left.first()?, Direction::Either);
            left = left.without(&component);
            Some(self.on(component))
        })
    }

    /// The same arcs and colours on other vertices of the first graph.
    pub fn on(&self, vertices: Vertices) -> Self {
        Self { vertices, arcs: self.arcs.clone(), colours: self.colours.clone() }
    }

    /// Takes a vertex out, if it is there.
    pub fn delete(&mut self, vertex: Vertex) {
        self.vertices.remove(vertex);
    }

    /// Colours a vertex, if it is there.
    pub fn paint(&mut self, vertex: Vertex, colour: Colour) {
        if self.vertices.contains(vertex) && self.colour(vertex) != colour {
            Arc::make_mut(&mut self.colours)[vertex] = colour;
        }
    }

    /// Adds or removes both arcs between two different vertices.
    pub fn set_edge(&mut self, u: Vertex, v: Vertex, is_there: bool) {
        self.set_arcs([[u, v], [v, u]], is_there);
    }

    fn set_arcs(&mut self, arcs: impl IntoIterator<Item = [Vertex; 2]>, is_there: bool) {
        let (words, rows) = (self.vertices.words().len(), Arc::make_mut(&mut self.arcs));
        for [from, to] in arcs {
            for (row, vertex) in [(2 * from, to), (2 * to + 1, from)] {
                let word = &mut rows[row * words + vertex / 64];
                *word = *word & !(1 << (vertex % 64)) | u64::from(is_there) << (vertex % 64);
            }
        }
    }

    /// The same graph with its vertices numbered from 0, in this order of them all.
    pub fn renumbered(&self, order: &[Vertex]) -> Self {
        let mut places = vec![0; self.size()];
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
        let colours: Vec<Colour> = order.iter().map(|&vertex| self.colour(vertex)).collect();
        let arcs = self.arcs().map(|arc| arc.map(|vertex| places[vertex]));
        Self { colours: colours.into(), ..Self::of_arcs(order.len(), arcs) }
    }

    /// The same with no gaps where vertices were deleted.
    pub fn compacted(&self) -> Self {
        self.renumbered(&self.vertices.iter().collect::<Vec<_>>())
    }

    /// The graph as machine words: its size and its vertices, and then the colour and the successors of each.
    pub fn coordinates(&self) -> Vec<u64> {
        let mut words = [&[self.size() as u64], self.vertices.words()].concat();
        for vertex in self.vertices.iter() {
            words.push(self.colour(vertex).into());
            words.extend(self.row(vertex, Direction::Out));
        }
        words
    }

    /// The graph that [`Graph::coordinates`] gave these words.
    pub fn at(coordinates: &[u64]) -> Self {
        let (size, words) = (coordinates[0] as usize, coordinates[0].div_ceil(64) as usize);
        let vertices = Vertices::from_words(coordinates[1..=words].iter().copied());
        let rows = || vertices.iter().zip(coordinates[1 + words..].chunks(1 + words));
        let arcs = rows().flat_map(|(from, row)| ones(row[1..].iter().copied()).map(move |to| [from, to]));
        let mut graph = Self::of_arcs(size, arcs);
        rows().for_each(|(vertex, row)| graph.paint(vertex, row[0] as Colour));
        graph.on(vertices)
    }
}

/// Graphs are equal only with the same labels. Those made from one graph come in the order of what was deleted.
impl Ord for Graph {
    fn cmp(&self, other: &Self) -> Ordering {
        let deleted = |graph: &Self| Vertices::of(graph.size(), 0..graph.size()).without(&graph.vertices);
        let colours = |graph: &Self| graph.vertices.iter().map(|vertex| graph.colour(vertex)).collect::<Vec<_>>();
        (self.size().cmp(&other.size()))
            .then_with(|| deleted(self).iter().cmp(deleted(other).iter()))
            .then_with(|| colours(other).cmp(&colours(self)))
            .then_with(|| other.arcs().cmp(self.arcs()))
    }
}

impl PartialOrd for Graph {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Graph {}
