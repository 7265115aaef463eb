//! Rules in which each move needs some vertices and deletes some, whatever else is left. Such a move is two masks.

use super::sets::Set;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::expr::plain::trace_move;
use crate::expr::ruleset::{Board, Ruleset, Target};
use crate::expr::tree::{Clause, Expr, Function, GraphFunction, Node, Type};
use crate::space::graphs::graph::{Direction, Graph};

/// A move, wherever the vertices that it `needs` are left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mask<const WORDS: usize> {
    pub needs: Set<WORDS>,
    pub deletes: Set<WORDS>,
}

/// Rules of that form.
#[derive(Clone, Default)]
pub struct Deletions {
    /// Each move, with the number of its slots.
    moves: Vec<(usize, Vec<Clause>, Expr)>,
    /// Whether some move may need or delete vertices of several components.
    pub reaches_across: bool,
    /// Whether some move deletes what a vertex leads to.
    follows_arcs: bool,
}

/// The function and the further arguments, if this is a function of the position's own graph.
fn of_own_graph(expr: &Expr) -> Option<(GraphFunction, &[Expr])> {
    let Node::Call(Function::OfGraph(function), arguments) = &expr.node else { return None };
    matches!(arguments[0].node, Node::Variable(0)).then(|| (*function, &arguments[1..]))
}

/// Whether an expression is the same in every subgraph that has the vertices of its variables.
fn is_fixed(expr: &Expr) -> bool {
    match of_own_graph(expr) {
        Some((GraphFunction::Colour | GraphFunction::Adjacent, vertices)) => vertices.iter().all(is_fixed),
        _ => !matches!(expr.node, Node::Variable(0)) && expr.children().into_iter().all(is_fixed),
    }
}

impl Deletions {
    /// `None` for rules of any other form.
    pub fn of(rules: &Ruleset) -> Option<Self> {
        let mut deletions = Self::default();
        let fits =
            deletions.add(rules) && !(deletions.reaches_across && rules.board == Board::Graph { connected: true });
        fits.then_some(deletions)
    }

    fn add(&mut self, rules: &Ruleset) -> bool {
        rules.moves.iter().all(|step| match &step.target {
            Target::Position(option) => {
                self.moves.push((rules.variables.len(), step.clauses.clone(), option.clone()));
                self.takes_clauses(&step.clauses) && self.takes_option(option)
            }
            Target::MovesOf(game) => step.clauses.is_empty() && self.add(&rules.borrowed[*game]),
            Target::Split(_) => false,
        })
    }

    fn takes_clauses(&mut self, clauses: &[Clause]) -> bool {
        let first_loop = clauses.iter().position(|clause| matches!(clause, Clause::For(..)));
        clauses.iter().enumerate().all(|(place, clause)| match clause {
            Clause::For(_, list) => self.takes_list(list, Some(place) == first_loop),
            Clause::If(expr) | Clause::Let(_, expr) => is_fixed(expr),
        })
    }

    /// Whether a list is what is left of a fixed set of vertices. Only the first loop may go anywhere and stay in one component.
    fn takes_list(&mut self, list: &Expr, is_first_loop: bool) -> bool {
        match (of_own_graph(list), &list.node) {
            (Some((GraphFunction::Vertices, _)), _) => {
                self.reaches_across |= !is_first_loop;
                true
            }
            (Some((GraphFunction::Neighbours(_), [vertex])), _) => is_fixed(vertex),
            (_, Node::Comprehension(item, clauses)) if let [Clause::For(slot, inner), tests @ ..] = &clauses[..] => {
                matches!(item.node, Node::Variable(own) if own == *slot)
                    && tests.iter().all(|test| !matches!(test, Clause::For(..)) && is_fixed(test.expr()))
                    && self.takes_list(inner, is_first_loop)
            }
            _ => false,
        }
    }

    fn takes_option(&mut self, option: &Expr) -> bool {
        match &option.node {
            Node::Variable(0) => true,
            Node::Call(Function::OfGraph(GraphFunction::Delete), arguments) => {
                self.takes_option(&arguments[0]) && arguments[1..].iter().all(|deleted| self.takes_deleted(deleted))
            }
            _ => false,
        }
    }

    fn takes_deleted(&mut self, deleted: &Expr) -> bool {
        match (of_own_graph(deleted), &deleted.node) {
            (Some((GraphFunction::Reachable, [vertex])), _) => {
                self.follows_arcs = true;
                is_fixed(vertex)
            }
            (_, Node::Call(Function::Join, lists)) => lists.iter().all(|list| self.takes_deleted(list)),
            _ => is_fixed(deleted) || deleted.ty != Type::Vertex && self.takes_list(deleted, false),
        }
    }

    /// The moves on one graph, unless they could change as it shrinks.
    pub fn masks<const WORDS: usize>(&self, graph: &Graph, control: &Control) -> Result<Option<Vec<Mask<WORDS>>>> {
        let (all, mut masks) = (Set::of(graph.vertices().iter()), Vec::new());
        for (slots, clauses, option) in &self.moves {
            trace_move(*slots, graph, (clauses, option), control, &mut |loops, option| {
                masks.push(Mask { needs: Set::of(loops), deletes: all.without(Set::of(option.vertices().iter())) });
            })?;
        }
        masks.sort_unstable();
        masks.dedup();
        // A path is left whole for as long as its end is, if every move takes all that its vertices lead to.
        let keeps_paths = |mask: &Mask<WORDS>| {
            mask.deletes
                .iter()
                .all(|vertex| Set::of(graph.neighbours(vertex, Direction::Out)).without(mask.deletes).is_empty())
        };
        let is_sound =
            |mask: &Mask<WORDS>| !mask.needs.and(mask.deletes).is_empty() && (!self.follows_arcs || keeps_paths(mask));
        Ok(masks.iter().all(is_sound).then_some(masks))
    }
}
