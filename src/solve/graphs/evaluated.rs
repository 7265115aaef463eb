//! The moves of any game on graphs, from the plain evaluator.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::fingerprint::Fingerprinter;
use super::moves::{Class, Moves, Part, Size};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::expr::plain::graph_options;
use crate::expr::ruleset::{Board, Ruleset};
use crate::space::graphs::graph::Graph;

/// The work for an option, and for each of its vertices in each pass over them, beside the evaluator's own.
const AN_OPTION: u64 = 150;
const A_VERTEX: u64 = 40;

/// Graphs side by side. A part has one.
type Sum = SmallVec<[Graph; 1]>;

pub struct Evaluated {
    rules: Arc<Ruleset>,
    start: Graph,
    is_misere: bool,
    fingerprinter: Fingerprinter,
    work: u64,
}

/// The parts of a graph whose values add up to its own: its components, where the rules see those.
///
/// Misère values do not add, so there it is one part, less the components that allow no move.
pub fn parts_of(rules: &Ruleset, graph: &Graph, is_misere: bool, control: &Control) -> Result<Sum> {
    if rules.board != (Board::Graph { connected: true }) {
        return Ok(smallvec![graph.clone()]);
    } else if !is_misere {
        return Ok(graph.components().collect());
    }
    let mut live = graph.vertices().clone();
    for component in graph.components() {
        if graph_options(rules, &component, control, &mut |_| ControlFlow::Break(()))?.is_continue() {
            live = live.without(component.vertices());
        }
    }
    Ok(smallvec![graph.on(live)])
}

fn part(graph: Graph) -> Part<Sum> {
    let mut size = Size::default();
    for degree in graph.vertices().iter().map(|vertex| graph.degree(vertex) as u32) {
        size = Size {
            edges: size.edges + degree,
            vertices: size.vertices + 1,
            leaves: size.leaves + u16::from(degree == 1),
        };
    }
    Part { position: smallvec![graph], size: Size { edges: size.edges / 2, ..size }, class: None }
}

impl Evaluated {
    pub fn new(rules: &Arc<Ruleset>, start: &Graph, is_misere: bool) -> Self {
        Self { rules: rules.clone(), start: start.clone(), is_misere, fingerprinter: Fingerprinter::new(), work: 0 }
    }
}

impl Moves for Evaluated {
    type Position = Sum;

    const MAY_CYCLE: bool = true;

    fn start(&self) -> Part<Sum> {
        part(self.start.clone())
    }

    fn options(&mut self, part: &Sum, options: &mut Vec<Sum>, control: &Control) -> Result<()> {
        let (first, whole) = (options.len(), &part[0]);
        let is_several = self.is_misere && self.rules.board == Board::Graph { connected: true };
        for moved in if is_several { whole.components().collect() } else { part.clone() } {
            let others = whole.vertices().without(moved.vertices());
            let _ = graph_options(&self.rules, &moved, control, &mut |sum| {
                options.push(sum.iter().map(|graph| graph.on(graph.vertices().union(&others))).collect());
                ControlFlow::Continue(())
            })?;
        }
        self.work += AN_OPTION * (options.len() - first) as u64;
        Ok(())
    }

    fn split(&mut self, option: &Sum, parts: &mut Vec<Part<Sum>>, control: &Control) -> Result<()> {
        for graph in option {
            self.work += A_VERTEX * graph.vertices().count() as u64;
            parts.extend(parts_of(&self.rules, graph, self.is_misere, control)?.into_iter().map(part));
        }
        Ok(())
    }

    fn class(&mut self, part: &Sum) -> Class {
        let (fingerprint, vertices) = (self.fingerprinter.of_graph(&part[0]), part[0].vertices().count());
        self.work += A_VERTEX * vertices as u64;
        Class { fingerprint, is_symmetric: 4 * self.fingerprinter.tied >= 3 * vertices, is_mirrored: false }
    }

    fn graph(&self, part: &Sum) -> Graph {
        part[0].clone()
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
