//! The graphs that have names, such as `grid(3,4)`, and how each is drawn.

use super::graph::{Direction, Graph};
use super::labelled::{Origin, Point, circle};
use crate::base::error::{Error, Result};
use crate::base::limits;

/// A family of graphs.
pub struct Named {
    /// How it is written.
    pub usage: &'static str,
    /// Takes as many numbers as `usage` shows, none above the limit on vertices.
    pub build: fn(&[usize]) -> Result<Origin>,
}

impl Named {
    /// The name without its parameters.
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    /// Whether it takes so many numbers.
    pub fn takes(&self, count: usize) -> bool {
        if self.usage.contains("...") { count > 0 } else { count == self.usage.split(',').count() }
    }
}

/// Every family.
#[rustfmt::skip]
pub const NAMED: [Named; 12] = [
    Named { usage: "path(n)", build: |n| on_squares(1, n[0], |_, across| across == 1) },
    Named { usage: "cycle(n)", build: |n| by_condition(round(n[0])?, |u, v| follows(u, v, 1, n[0])).map(Origin::of) },
    Named { usage: "star(n)", build: |n| with_centre(n[0], |_, _| false) },
    Named { usage: "wheel(n)", build: |n| with_centre(round(n[0])?, |u, v| follows(u, v, 1, n[0])) },
    Named { usage: "complete(a,...)", build: complete },
    Named { usage: "hypercube(d)", build: |d| by_condition(1 << d[0].min(16), |u, v| (u ^ v).is_power_of_two()).map(Origin::of) },
    Named { usage: "petersen(n,k)", build: |n| petersen(round(n[0])?, n[1]) },
    Named { usage: "grid(m,n)", build: |n| on_squares(n[0], n[1], |down, across| down + across == 1) },
    Named { usage: "torus(m,n)", build: |n| on_squares(n[0], n[1], |down, across| down.min(n[0] - down) + across.min(n[1] - across) == 1) },
    Named { usage: "king(m,n)", build: |n| on_squares(n[0], n[1], |down, across| down.max(across) == 1) },
    Named { usage: "queen(m,n)", build: |n| on_squares(n[0], n[1], |down, across| down.min(across) == 0 || down == across) },
    Named { usage: "rook(m,n)", build: |n| on_squares(n[0], n[1], |down, across| down.min(across) == 0) },
];

fn round(count: usize) -> Result<usize> {
    if count < 3 { Err(Error::input(format!("a cycle has at least 3 vertices, not {count}"))) } else { Ok(count) }
}

/// Whether `v` is so many steps after `u` on a cycle.
fn follows(u: usize, v: usize, steps: usize, length: usize) -> bool {
    (u + steps) % length == v
}

/// Joins two vertices where the condition holds for them either way round.
fn by_condition(size: usize, is_edge: impl Fn(usize, usize) -> bool) -> Result<Graph> {
    limits::VERTICES.check(size)?;
    let pairs = (0..size).flat_map(|u| (0..size).map(move |v| [u, v]));
    Ok(Graph::of_edges(size, pairs.filter(|&[u, v]| is_edge(u, v))))
}

fn in_rows(graph: Graph, width: usize) -> Origin {
    let points = (0..graph.size()).map(|vertex| [(vertex % width) as f32, (vertex / width) as f32]).collect();
    Origin { points, ..Origin::of(graph) }
}

/// The squares of a board, joined by how far apart they are down and across.
fn on_squares(height: usize, width: usize, is_edge: impl Fn(usize, usize) -> bool) -> Result<Origin> {
    let apart = |u: usize, v: usize| is_edge((u / width).abs_diff(v / width), (u % width).abs_diff(v % width));
    Ok(in_rows(by_condition(height * width, apart)?, width))
}

fn with_centre(rim: usize, is_edge: impl Fn(usize, usize) -> bool) -> Result<Origin> {
    let graph = by_condition(rim + 1, |u, v| u == 0 || v > 0 && is_edge(u - 1, v - 1))?;
    Ok(Origin { points: [Point::default()].into_iter().chain(circle(rim, 1.0)).collect(), ..Origin::of(graph) })
}

/// The complete graph for one number, and for several the graph with parts of those sizes.
fn complete(sizes: &[usize]) -> Result<Origin> {
    let size = limits::VERTICES.check(sizes.iter().sum::<usize>())? as usize;
    let part_of: Vec<usize> = sizes.iter().enumerate().flat_map(|(part, &size)| vec![part; size]).collect();
    by_condition(size, |u, v| sizes.len() == 1 || part_of[u] != part_of[v]).map(Origin::of)
}

/// The outer cycle comes first.
fn petersen(n: usize, k: usize) -> Result<Origin> {
    if !(1..n).contains(&k) {
        return Err(Error::input(format!("k must lie in 1..{}, not at {k}", n - 1)));
    }
    let is_edge = |u: usize, v: usize| v == u + n || u / n == v / n && follows(u % n, v % n, [1, k][u / n], n);
    Ok(Origin { points: circle(n, 1.8).chain(circle(n, 1.0)).collect(), ..Origin::of(by_condition(2 * n, is_edge)?) })
}

/// The Cartesian product, with a row for each vertex of the first. A vertex has the greater of its two colours.
pub fn product(rows: &Graph, columns: &Graph) -> Result<Origin> {
    let (rows, columns) = (rows.compacted(), columns.compacted());
    let (width, mut arcs) = (columns.size(), Vec::new());
    let size = limits::VERTICES.check(rows.size() * width)? as usize;
    for vertex in 0..size {
        let (row, column) = (vertex / width, vertex % width);
        arcs.extend(rows.neighbours(row, Direction::Out).map(|other| [vertex, other * width + column]));
        arcs.extend(columns.neighbours(column, Direction::Out).map(|other| [vertex, row * width + other]));
    }
    let mut graph = Graph::of_arcs(size, arcs);
    (0..size).for_each(|vertex| graph.paint(vertex, rows.colour(vertex / width).max(columns.colour(vertex % width))));
    Ok(in_rows(graph, width))
}

/// The same vertices and colours, with just the arcs that the graph lacks.
pub fn complement(graph: &Graph) -> Graph {
    let size = graph.size();
    let pairs = (0..size).flat_map(|from| (0..size).map(move |to| [from, to]));
    let mut other = Graph::of_arcs(size, pairs.filter(|&[from, to]| !graph.has_arc(from, to)));
    (0..size).for_each(|vertex| other.paint(vertex, graph.colour(vertex)));
    other.on(graph.vertices().clone())
}
