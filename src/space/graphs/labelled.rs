//! A graph in the labels or the picture that the user gave.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::graph::{Colour, Graph};
use super::graph6;
use super::picture::Picture;
use super::vertices::Vertex;
use crate::base::text::joined;

/// Where a vertex is drawn, with about 1 between neighbours.
pub type Point = [f32; 2];

/// A graph as it was typed, before any move.
#[derive(Debug)]
pub struct Origin {
    /// The graph.
    pub graph: Graph,
    /// The position that gave it.
    pub text: String,
    /// What each vertex is called.
    pub labels: Vec<i64>,
    /// Where each is drawn.
    pub points: Vec<Point>,
    /// Its picture, if it is a board.
    pub picture: Option<Picture>,
}

/// Points round a circle, the first at the top, for so many vertices or with a share of the room that they need.
pub fn circle(count: usize, share: f32) -> impl Iterator<Item = Point> {
    let radius = share * (count as f32 / std::f32::consts::TAU).max(1.0);
    let angle = move |place: usize| std::f32::consts::TAU * place as f32 / count as f32;
    (0..count).map(move |place| [radius * angle(place).sin(), -radius * angle(place).cos()])
}

impl Origin {
    /// A graph whose vertices count from 1, and stand in a circle. It has no text yet.
    pub fn of(graph: Graph) -> Self {
        let (labels, points) = ((1..=graph.size() as i64).collect(), circle(graph.size(), 1.0).collect());
        Self { graph, text: String::new(), labels, points, picture: None }
    }
}

/// A position of a game on graphs.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// The graph as it is now.
    pub graph: Graph,
    /// The graph that it was made from, if the user gave one.
    pub origin: Option<Arc<Origin>>,
}

impl Labelled {
    /// The graph as it was typed.
    pub fn new(origin: Origin) -> Self {
        Self { graph: origin.graph.clone(), origin: Some(Arc::new(origin)) }
    }

    /// The pairs of its vertices between which it has lost its arcs since the origin, and those that have gained some.
    fn changed_pairs(&self, before: &Graph) -> [Vec<[Vertex; 2]>; 2] {
        let (now, before) = (&self.graph, before.on(self.graph.vertices().clone()));
        let pairs = |arcs: Vec<[Vertex; 2]>| {
            let mut pairs: Vec<_> = arcs.into_iter().map(|[u, v]| [u.min(v), u.max(v)]).collect();
            pairs.sort_unstable();
            pairs.dedup();
            pairs
        };
        let lost = before.arcs().filter(|&[from, to]| !now.has_arc(from, to));
        let gained = now.arcs().filter(|&[from, to]| !before.has_arc(from, to));
        [pairs(lost.collect()), pairs(gained.collect())]
    }

    /// The rows of its picture, if it is still a board.
    pub fn picture(&self) -> Option<Vec<String>> {
        let origin = self.origin.as_ref()?;
        let picture = origin.picture.as_ref()?;
        self.changed_pairs(&origin.graph).iter().all(Vec::is_empty).then(|| picture.rows(&self.graph))?
    }

    /// The origin's text, within the calls that make this graph of it.
    fn as_changes(&self, origin: &Origin) -> String {
        let (graph, mut text) = (&self.graph, origin.text.clone());
        let list =
            |vertices: &[Vertex]| format!("[{}]", joined(vertices.iter().map(|&vertex| origin.labels[vertex]), ","));
        let mut painted: BTreeMap<Colour, Vec<Vertex>> = BTreeMap::new();
        for vertex in graph.vertices().iter().filter(|&vertex| graph.colour(vertex) != origin.graph.colour(vertex)) {
            painted.entry(graph.colour(vertex)).or_default().push(vertex);
        }
        for (colour, vertices) in painted {
            text = format!("paint({text}, {}, {colour})", list(&vertices));
        }
        for (name, pairs) in ["cut", "link"].into_iter().zip(self.changed_pairs(&origin.graph)) {
            text = match pairs[..] {
                [] => text,
                [[u, v]] => format!("{name}({text}, {}, {})", origin.labels[u], origin.labels[v]),
                _ => format!("{name}({text}, [{}])", joined(pairs.iter().map(|pair| list(pair)), ",")),
            };
        }
        let deleted: Vec<Vertex> = origin.graph.vertices().without(graph.vertices()).iter().collect();
        if deleted.is_empty() { text } else { format!("delete({text}, {})", list(&deleted)) }
    }
}

/// The position as a user would type it.
impl fmt::Display for Labelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.origin, self.picture()) {
            (_, Some(rows)) => write!(f, "board \"{}\"", rows.join("/")),
            (Some(origin), None) => f.write_str(&self.as_changes(origin)),
            (None, None) => write!(f, "graph6 \"{}\"", graph6::write(&self.graph)),
        }
    }
}

impl Ord for Labelled {
    fn cmp(&self, other: &Self) -> Ordering {
        self.graph.cmp(&other.graph)
    }
}

impl PartialOrd for Labelled {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Labelled {
    fn eq(&self, other: &Self) -> bool {
        self.graph == other.graph
    }
}

impl Eq for Labelled {}
