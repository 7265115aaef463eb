//! nauty's graph6, sparse6 and digraph6, with the colours after a slash: `Bw/1.0.2`.

use canonaut::graph6::{Graph6Error, Record, parse_record_limited, write_digraph6, write_graph6};
use canonaut::structs::DenseGraph;

use super::graph::{Colour, Graph};
use super::vertices::Vertex;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{counted, joined, quoted};

/// The graph in graph6, or in digraph6 if it needs that, and then its colours if it has any.
pub fn write(graph: &Graph) -> String {
    let (graph, mut bytes) = (graph.compacted(), Vec::new());
    let written = if graph.is_directed() {
        let mut dense = DenseGraph::new_directed(graph.size());
        graph.arcs().for_each(|[from, to]| dense.add_arc(from, to));
        write_digraph6(&dense, &mut bytes)
    } else {
        let mut dense = DenseGraph::new(graph.size());
        graph.arcs().for_each(|[u, v]| dense.add_edge(u, v));
        write_graph6(&dense, &mut bytes)
    };
    written.expect("a graph with no loop can be written to memory");
    let code = String::from_utf8_lossy(bytes.trim_ascii_end());
    match graph.is_coloured() {
        true => format!("{code}/{}", joined((0..graph.size()).map(|vertex| graph.colour(vertex)), ".")),
        false => code.into_owned(),
    }
}

/// Reads a text that stands at `start` in its command.
pub fn read(text: &str, start: usize) -> Result<Graph> {
    // A CSV file has an apostrophe before the `@` of the one-vertex graph.
    let bare = text.trim_start_matches([' ', '\'']);
    let start = start + text.len() - bare.len();
    let (code, colours) =
        bare.trim_end().split_once('/').map_or((bare.trim_end(), None), |(code, rest)| (code, Some(rest)));
    let mut graph = uncoloured(code, start)?;
    if let Some(colours) = colours {
        let span = start + code.len() + 1..start + code.len() + 1 + colours.len();
        let colour = |text: &str| text.parse().ok().filter(|&colour: &Colour| limits::COLOUR.check(colour).is_ok());
        let colours =
            colours.split('.').map(colour).collect::<Option<Vec<_>>>().filter(|all| all.len() == graph.size());
        let wanted =
            || Error::input(format!("expected {} with points between them", counted(graph.size(), "colour"))).at(&span);
        colours.ok_or_else(wanted)?.into_iter().enumerate().for_each(|(vertex, colour)| graph.paint(vertex, colour));
    }
    Ok(graph)
}

fn uncoloured(code: &str, start: usize) -> Result<Graph> {
    let whole = start..start + code.len();
    let record = parse_record_limited(code.as_bytes(), limits::VERTICES.most as usize);
    let record = record.map_err(|fault| explain(&fault, code, start).at(&whole))?;
    let size = limits::VERTICES.check(record.number_of_vertices()).map_err(|error| error.at(&whole))? as usize;
    let mut arcs: Vec<[Vertex; 2]> = Vec::new();
    for from in 0..size {
        match &record {
            Record::Graph6(dense) | Record::Digraph6(dense) => {
                arcs.extend((0..size).filter(|&to| dense.has_edge(from, to)).map(|to| [from, to]));
            }
            Record::Sparse6(sparse) => arcs.extend(sparse.neighbors(from).iter().map(|&to| [from, to as Vertex])),
            _ => return Err(Error::input("this is none of graph6, sparse6 and digraph6").at(&whole)),
        }
    }
    match arcs.iter().find(|[from, to]| from == to) {
        Some([vertex, _]) => {
            Err(Error::input(format!("vertex {} has a loop, which no graph here may have", vertex + 1)).at(&whole))
        }
        None => Ok(Graph::of_arcs(size, arcs)),
    }
}

fn explain(fault: &Graph6Error, code: &str, start: usize) -> Error {
    let body = code.rfind("<<").map_or(0, |end| end + 2);
    let is_foreign = |&(at, letter): &(usize, char)| {
        at >= body && !('?'..='~').contains(&letter) && !(at == body && matches!(letter, ':' | '&'))
    };
    if let Some((at, letter)) = code.char_indices().find(is_foreign) {
        let span = start + at..start + at + letter.len_utf8();
        return Error::input(format!(
            "graph6 has only the characters from `?` to `~`, not {}",
            quoted(&letter.to_string())
        ))
        .at(&span);
    }
    match fault {
        Graph6Error::UnsupportedOrder => limits::VERTICES.exceeded(),
        Graph6Error::EmptyInput => Error::input("the graph is missing").with_help("the graph with no vertex is `?`"),
        Graph6Error::UnexpectedEnd => {
            Error::input("this graph6 is too short for the number of vertices that it starts with")
        }
        Graph6Error::TrailingData => {
            Error::input("this graph6 is too long for the number of vertices that it starts with")
        }
        other => Error::input(format!("this is no graph6: {other}")),
    }
}
