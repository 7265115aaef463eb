//! Checking the functions of graphs. Their types are such that no rule can depend on how the vertices are labelled.

use super::checker::Checker;
use super::types::{adapt, mismatch};
use crate::base::error::{Error, Result, Span};
use crate::base::text::counted;
use crate::expr::tree::{Expr, Function, GraphFunction, Node, Type};
use crate::space::graphs::graph::Direction;
use crate::syntax::keywords::GRAPH_FUNCTIONS;
use crate::syntax::tree::Expression;

/// Each function as it is written. Of its arguments `u` and `v` are vertices, `V` is one or a list, and `c` is a colour.
const FUNCTIONS: [(&str, GraphFunction); GRAPH_FUNCTIONS.len()] = [
    ("vertices(g)", GraphFunction::Vertices),
    ("neighbours(g, v)", GraphFunction::Neighbours(Direction::Either)),
    ("neighbors(g, v)", GraphFunction::Neighbours(Direction::Either)),
    ("successors(g, v)", GraphFunction::Neighbours(Direction::Out)),
    ("predecessors(g, v)", GraphFunction::Neighbours(Direction::In)),
    ("reachable(g, v)", GraphFunction::Reachable),
    ("adjacent(g, u, v)", GraphFunction::Adjacent),
    ("isconnected(g)", GraphFunction::IsConnected),
    ("degree(g, v)", GraphFunction::Degree),
    ("colour(g, v)", GraphFunction::Colour),
    ("color(g, v)", GraphFunction::Colour),
    ("distance(g, u, v)", GraphFunction::Distance),
    ("delete(g, V)", GraphFunction::Delete),
    ("paint(g, V, c)", GraphFunction::Paint),
    ("cut(g, u, v)", GraphFunction::Cut),
    ("link(g, u, v)", GraphFunction::Link),
    ("components(g)", GraphFunction::Components),
];

/// The function of graphs with this name, and how it is written.
pub fn find(name: &str) -> Option<(&'static str, GraphFunction)> {
    FUNCTIONS.into_iter().find(|(usage, _)| usage.split('(').next().is_some_and(|own| own.eq_ignore_ascii_case(name)))
}

fn result_type(function: GraphFunction) -> Type {
    match function {
        GraphFunction::Vertices | GraphFunction::Neighbours(_) | GraphFunction::Reachable => {
            Type::Vertex.list_in_order(false)
        }
        GraphFunction::Components => Type::Graph.list_in_order(false),
        GraphFunction::IsConnected | GraphFunction::Adjacent => Type::Condition,
        GraphFunction::Degree | GraphFunction::Colour | GraphFunction::Distance => Type::Number,
        GraphFunction::Cut | GraphFunction::Link | GraphFunction::Delete | GraphFunction::Paint => Type::Graph,
    }
}

impl Checker<'_> {
    pub fn graph_call(
        &mut self,
        usage: &str,
        function: GraphFunction,
        arguments: &[Expression],
        span: &Span,
    ) -> Result<(Node, Type)> {
        let (name, parameters) = usage.trim_end_matches(')').split_once('(').unwrap_or_default();
        let mut parameters: Vec<&str> = parameters.split(", ").collect();
        if function == GraphFunction::Delete && arguments.len() > 2 {
            parameters.resize(arguments.len(), "V");
        }
        let help = format!("write `{usage}`");
        if parameters.len() != arguments.len() {
            let message = format!("`{name}` cannot have {}", counted(arguments.len(), "argument"));
            return Err(Error::input(message).at(span).with_help(help));
        }
        let mut checked = self.expressions(arguments)?;
        for (argument, parameter) in checked.iter_mut().zip(parameters) {
            require(argument, parameter)
                .map_err(|error| if error.help().is_some() { error } else { error.with_help(&help) })?;
        }
        Ok((Node::Call(Function::OfGraph(function), checked), result_type(function)))
    }
}

fn require(argument: &mut Expr, parameter: &str) -> Result<()> {
    adapt(argument, &Type::Vertex.list());
    let ty = &argument.ty;
    let (fits, needed) = match parameter {
        "g" => (*ty == Type::Graph, "a graph"),
        "c" => (ty.is_number(), "a colour"),
        "V" => (*ty.item().unwrap_or(ty) == Type::Vertex, "a vertex or a list of vertices"),
        _ => (*ty == Type::Vertex, "a vertex"),
    };
    match fits {
        true => Ok(()),
        false if parameter != "g" && ty.item().unwrap_or(ty).is_number() => Err(mismatch(argument, needed)
            .with_help("rules cannot name a vertex; take each in turn, as in `for v in vertices(g)`")),
        false => Err(mismatch(argument, needed)),
    }
}
