//! The options that the plain evaluator finds, as the coordinates of a game's space.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::options::{Flow, GO_ON, Stop, Visit, completed};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::expr::plain;
use crate::expr::ruleset::{Board, Ruleset};
use crate::space::graphs::graph::Graph;
use crate::space::partitions::nonzero_parts;
use crate::space::words;

/// Visits the options of a position in the order of the rules.
pub fn options(rules: &Ruleset, position: &[u64], control: &Control, visit: &mut Visit) -> Flow {
    let board = &rules.board;
    if let Board::Graph { connected } = board {
        return options_of_graph(rules, &Graph::at(position), *connected, control, visit);
    }
    let mut coordinates = Coordinates::default();
    let flow = plain::options(rules, &as_rules_see(board, position)?, control, &mut |parts| {
        let went_on = completed(coordinates.offer(board, parts, visit))?;
        Ok(if went_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    if flow.is_break() { Err(Stop::Enough) } else { GO_ON }
}

/// An option is a whole graph. Where the rules see one component, the others stay as they are.
fn options_of_graph(rules: &Ruleset, graph: &Graph, connected: bool, control: &Control, visit: &mut Visit) -> Flow {
    let seen: Vec<Graph> = if connected { graph.components().collect() } else { vec![graph.clone()] };
    let mut flow = GO_ON;
    for moved in seen {
        let others = graph.vertices().without(moved.vertices());
        let _ = plain::graph_options(rules, &moved, control, &mut |parts| {
            let mut coordinates: Vec<Vec<u64>> = parts.iter().skip(1).map(Graph::coordinates).collect();
            let first =
                parts.first().map_or_else(|| graph.on(others.clone()), |part| part.on(part.vertices().union(&others)));
            if connected || !parts.is_empty() {
                coordinates.insert(0, first.coordinates());
            }
            flow = visit(&coordinates.iter().map(Vec::as_slice).collect::<Vec<_>>());
            if flow.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        std::mem::replace(&mut flow, GO_ON)?;
    }
    GO_ON
}

/// The numbers that the rules see for a position's coordinates.
pub fn as_rules_see(board: &Board, coordinates: &[u64]) -> Result<SmallVec<[i64; 16]>> {
    let numbers = match board {
        Board::Word => return Ok(words::decode(coordinates).map(i64::from).collect()),
        Board::Partition => nonzero_parts(coordinates),
        Board::Heap | Board::Piles { .. } => coordinates,
        Board::Graph { .. } => return Err(Error::input("a graph is no list of numbers")),
    };
    let too_large =
        |_| Error::limit("overflow: the position is past the limit of 2^63 - 1 for a pile in a defined game");
    numbers.iter().map(|&number| i64::try_from(number).map_err(too_large)).collect()
}

/// The coordinates of an option's parts, end to end, and where each ends.
#[derive(Default)]
struct Coordinates {
    numbers: SmallVec<[u64; 16]>,
    ends: SmallVec<[usize; 4]>,
}

impl Coordinates {
    #[inline]
    fn push(&mut self, board: &Board, part: &[i64]) {
        match board {
            Board::Word => words::encode(part.iter().map(|&letter| letter == 1), &mut self.numbers),
            _ => part.iter().for_each(|&number| self.numbers.push(number as u64)),
        }
    }

    fn offer(&mut self, board: &Board, parts: &[&[i64]], visit: &mut Visit) -> Flow {
        self.numbers.clear();
        if let [whole] = parts {
            self.push(board, whole);
            return visit(&[&self.numbers]);
        }
        self.ends.clear();
        for part in parts {
            self.push(board, part);
            self.ends.push(self.numbers.len());
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let parts: SmallVec<[&[u64]; 4]> =
            starts.zip(&self.ends).map(|(&start, &end)| &self.numbers[start..end]).collect();
        visit(&parts)
    }
}
