//! The space of all graphs.

use std::sync::Arc;

use super::canonical::{canonical, from_key, key_of};
use super::graph::Graph;
use super::graph6;
use super::labelled::Labelled;
use super::listing::Listing;
use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::space::Space;
use crate::space::bounds::Bounds;
use crate::space::field::{Field, Fields};
use crate::space::notation::{Notation, Style};
use crate::space::position::Position;
use crate::space::sketch::{GraphSketch, Hints, Sketch};
use crate::space::walk::Region;

/// Any graph is a position. Isomorphic graphs are the same one.
#[derive(Clone, Copy, Debug)]
pub struct Graphs {
    /// Whether a filter goes over the connected graphs alone.
    pub lists_connected: bool,
}

fn labelled(position: &Position) -> &Labelled {
    position.graph().expect("a game on graphs reads only graphs")
}

fn push_graph(graph: &Graph, batch: &mut Batch) {
    batch.text(&graph6::write(graph)).number(graph.vertices().count() as u64).number(graph.edge_count() as u64);
}

impl Space for Graphs {
    fn level_field(&self) -> Field {
        Field::Vertices
    }

    fn level(&self, position: &[u64]) -> u64 {
        position[1..=position[0].div_ceil(64) as usize].iter().map(|word| u64::from(word.count_ones())).sum()
    }

    fn first_level(&self) -> u64 {
        1
    }

    fn top_level(&self, bounds: &Bounds) -> Option<u64> {
        let by_edges = bounds.upper(Field::Edges).filter(|_| self.lists_connected).map(|edges| edges.saturating_add(1));
        bounds.upper(Field::Vertices).into_iter().chain(by_edges).min()
    }

    fn region(&self, bounds: &Bounds, top: u64) -> Result<Box<dyn Region>> {
        Ok(Box::new(Listing::new(bounds, top, self.lists_connected)?))
    }

    fn dimension(&self, level: u64) -> usize {
        let words = level.div_ceil(64);
        (1 + words).saturating_mul(level.saturating_add(1)) as usize
    }

    fn pad(&self, _: &mut Vec<u64>) {}

    fn canonical(&self, position: &mut Vec<u64>) {
        *position = canonical(&Graph::at(position)).coordinates();
    }

    fn key(&self, position: &[u64]) -> Vec<u8> {
        key_of(&Graph::at(position))
    }

    fn at_key(&self, key: &[u8]) -> Option<Vec<u64>> {
        from_key(key).map(|graph| graph.coordinates())
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::Vertices, Field::Edges, Field::Value]
    }

    fn field_n(&self) -> Option<Field> {
        Some(Field::Vertices)
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        fields[Field::Vertices.slot()] = self.level(position) as i64;
        fields[Field::Edges.slot()] = Graph::at(position).edge_count() as i64;
    }

    fn sketch(&self, position: &Position) -> Result<Sketch> {
        Ok(Sketch::Graph(GraphSketch { position: labelled(position).clone(), after_move: None }))
    }

    fn hints(&self) -> Hints {
        Hints {
            starts: vec![
                "board \"..../..../....\"".into(),
                "board \"xoxo/oxox\"".into(),
                "board \"x.../..../....\"".into(),
            ],
            two_way_table: "vertices<=3 by vertices, edges",
            census: Some(("graphs", Field::Edges)),
        }
    }

    fn style(&self) -> Style {
        Style::Graph
    }

    /// The game reads the graphs themselves, as they may hold expressions.
    fn read(&self, _: &Notation) -> Result<Position> {
        Err(Error::input("this game is played on a graph")
            .with_help("write `grid(3,4)`, `board \"x../.#o\"` or `graph6 \"Dhc\"`; `help graphs` has more"))
    }

    fn coordinates(&self, position: &Position) -> Vec<u64> {
        labelled(position).graph.coordinates()
    }

    fn position(&self, coordinates: &[u64]) -> Position {
        Position::Graph(Arc::new(Labelled { graph: Graph::at(coordinates), origin: None }))
    }

    fn option_of(&self, position: &Position, option: &[u64]) -> Position {
        Position::Graph(Arc::new(Labelled { graph: Graph::at(option), origin: labelled(position).origin.clone() }))
    }

    fn columns(&self) -> Vec<String> {
        vec!["graph".into(), Field::Vertices.to_string(), Field::Edges.to_string()]
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        push_graph(&labelled(position).graph, batch);
    }
}
