//! The functions of graphs.

use std::rc::Rc;

use super::evaluator::Evaluator;
use super::value::Value;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::expr::tree::{Expr, GraphFunction};
use crate::space::graphs::graph::{Colour, Direction, Graph};
use crate::space::graphs::vertices::Vertex;

impl From<Graph> for Value {
    fn from(graph: Graph) -> Self {
        Self::Graph(Rc::new(graph))
    }
}

fn list(vertices: impl Iterator<Item = Vertex>) -> Result<Value> {
    Value::numbers(vertices.map(|vertex| vertex as i64))
}

/// The vertices of a list, or the one vertex that a value is.
fn vertices_in(value: &Value) -> impl Iterator<Item = Vertex> + '_ {
    let items = if let Value::Number(_) = value { std::slice::from_ref(value) } else { value.items() };
    items.iter().map(|vertex| vertex.number() as Vertex)
}

impl Evaluator<'_> {
    pub(super) fn graph(&mut self, expr: &Expr) -> Result<Rc<Graph>> {
        match self.list(expr)? {
            Value::Graph(graph) => Ok(graph),
            _ => Err(Error::input("this is no graph")),
        }
    }

    /// The graph of the row.
    pub(super) fn own_graph(&self) -> Result<Value> {
        Ok(Graph::at(&self.host.position()?.into_iter().map(i64::cast_unsigned).collect::<Vec<_>>()).into())
    }

    fn vertex(&mut self, graph: &Graph, expr: &Expr) -> Result<Vertex> {
        let vertex = self.number(expr)? as Vertex;
        if !graph.vertices().contains(vertex) {
            return Err(Error::input("this vertex is not in that graph")
                .at(&expr.span)
                .with_help("guard it with `v in vertices(g)`"));
        }
        Ok(vertex)
    }

    pub(super) fn of_graph(&mut self, function: GraphFunction, arguments: &[Expr]) -> Result<Value> {
        let graph = self.graph(&arguments[0])?;
        let is_local = matches!(
            function,
            GraphFunction::Colour | GraphFunction::Adjacent | GraphFunction::Degree | GraphFunction::Neighbours(_)
        );
        self.spend(if is_local { 1 } else { 2 + graph.size() as u64 / 8 })?;
        let mut vertex = |place: usize| self.vertex(&graph, &arguments[place]);
        Ok(match function {
            GraphFunction::Vertices => list(graph.vertices().iter())?,
            GraphFunction::Components => Value::list(graph.components().map(Value::from))?,
            GraphFunction::IsConnected => Value::Number(graph.components().nth(1).is_none().into()),
            GraphFunction::Neighbours(direction) => list(graph.neighbours(vertex(1)?, direction))?,
            GraphFunction::Reachable => list(graph.reachable(vertex(1)?, Direction::Out).iter())?,
            GraphFunction::Degree => Value::Number(graph.degree(vertex(1)?) as i64),
            GraphFunction::Colour => Value::Number(graph.colour(vertex(1)?).into()),
            GraphFunction::Adjacent => Value::Number(graph.are_adjacent(vertex(1)?, vertex(2)?).into()),
            GraphFunction::Distance => {
                Value::Number(graph.distance(vertex(1)?, vertex(2)?).map_or(-1, |steps| steps as i64))
            }
            GraphFunction::Cut | GraphFunction::Link => {
                let (u, v, mut graph) = (vertex(1)?, vertex(2)?, Rc::unwrap_or_clone(graph));
                if u != v {
                    graph.set_edge(u, v, function == GraphFunction::Link);
                } else if function == GraphFunction::Link {
                    return Err(Error::input("a vertex cannot be linked to itself").with_help("add `if u != v`"));
                }
                graph.into()
            }
            GraphFunction::Delete => self.deleted(Rc::unwrap_or_clone(graph), &arguments[1..])?.into(),
            GraphFunction::Paint => self.painted(Rc::unwrap_or_clone(graph), &arguments[1], &arguments[2])?.into(),
        })
    }

    fn deleted(&mut self, mut graph: Graph, lists: &[Expr]) -> Result<Graph> {
        for list in lists {
            vertices_in(&self.value(list)?).for_each(|vertex| graph.delete(vertex));
        }
        Ok(graph)
    }

    fn painted(&mut self, mut graph: Graph, vertices: &Expr, colour: &Expr) -> Result<Graph> {
        let vertices = self.value(vertices)?;
        let colour = checked_colour(self.number(colour)?).map_err(|error| error.at(&colour.span))?;
        vertices_in(&vertices).for_each(|vertex| graph.paint(vertex, colour));
        Ok(graph)
    }
}

/// A number as a colour.
pub fn checked_colour(number: i64) -> Result<Colour> {
    if number < 0 {
        return Err(Error::input(format!("a colour cannot be negative, as {number} is")));
    }
    Ok(limits::COLOUR.check(number)? as Colour)
}
