//! The graph that a typed position stands for.

use std::sync::Arc;

use crate::base::error::{Error, Result, Span};
use crate::base::limits;
use crate::base::text::{counted, quoted};
use crate::expr::{check, plain};
use crate::space::graphs::graph::Graph;
use crate::space::graphs::graph6;
use crate::space::graphs::labelled::{Labelled, Origin};
use crate::space::graphs::named::{self, NAMED};
use crate::space::graphs::picture::Picture;
use crate::space::graphs::vertices::Vertex;
use crate::space::notation::Digits;
use crate::space::position::Position;
use crate::syntax::graph::{GraphKind, GraphTerm, usage_of};
use crate::syntax::parse_graph;
use crate::syntax::tree::{Clause, Expression, ExpressionKind, Name, Operator};

/// Reads the whole text of a graph.
pub fn read(typed: Digits) -> Result<Position> {
    let graph = parse_graph(typed.text).and_then(|term| build(&term)).map_err(|error| match error.span() {
        Some(span) => error.moved_to(&(typed.start + span.start..typed.start + span.end)),
        None => error,
    })?;
    Ok(Position::Graph(Arc::new(graph)))
}

fn build(term: &GraphTerm) -> Result<Labelled> {
    let origin = match &term.kind {
        GraphKind::Graph6(code) => Origin::of(graph6::read(code.text, code.span.start + 1)?),
        GraphKind::Board(text) => {
            let (picture, graph) = Picture::read(text.text, text.span.start + 1)?;
            let points = picture.cells.iter().map(|&[row, column]| [column as f32, row as f32]).collect();
            Origin { points, picture: Some(picture), ..Origin::of(graph) }
        }
        GraphKind::ByCondition { is_directed, ends, vertices, condition } => {
            by_condition(*is_directed, ends, vertices, condition)?
        }
        GraphKind::Call(name, graphs, others) => {
            let graphs = graphs.iter().map(build).collect::<Result<Vec<_>>>()?;
            let call = Call { name: name.text.to_lowercase(), span: &term.span };
            return call.build(graphs, others, term.text).map_err(|error| error.at(&term.span));
        }
    };
    Ok(Labelled::new(Origin { text: term.text.into(), ..origin }))
}

/// The rows of numbers that an expression comes to, if it is a number or lists of them to one of these depths.
fn evaluate(expression: &Expression, depths: &[usize], needed: &str) -> Result<Vec<Vec<i64>>> {
    let loops = check::loops(&[], std::slice::from_ref(expression))?;
    let is_empty = matches!(&expression.kind, ExpressionKind::List(items) if items.is_empty());
    match loops.items[0].ty.depth() {
        _ if is_empty && depths.iter().any(|&depth| depth > 0) => Ok(Vec::new()),
        depth if depths.contains(&depth) => plain::rows(&loops),
        _ => Err(Error::input(format!("expected {needed}")).at(&expression.span)),
    }
}

fn number(expression: &Expression) -> Result<i64> {
    Ok(evaluate(expression, &[0], "a number")?[0][0])
}

/// A number of vertices, or something like it.
fn size(expression: &Expression) -> Result<usize> {
    match number(expression)? {
        ..0 => Err(Error::input("this cannot be negative").at(&expression.span)),
        size => Ok(limits::VERTICES.check(size).map_err(|error| error.at(&expression.span))? as usize),
    }
}

/// Each pair of a list of them, with where it stands.
fn pairs(list: &Expression) -> Result<Vec<([i64; 2], Span)>> {
    let span = |place: usize| match &list.kind {
        ExpressionKind::List(items) => items[place].span.clone(),
        _ => list.span.clone(),
    };
    let pair = |(place, ends): (usize, Vec<i64>)| match ends[..] {
        [u, v] if u == v => {
            Err(Error::input(format!("this joins vertex {u} to itself, which no edge may")).at(&span(place)))
        }
        [u, v] => Ok(([u, v], span(place))),
        _ => Err(Error::input(format!("an edge has 2 ends, not {}", ends.len())).at(&span(place))),
    };
    evaluate(list, &[2], "a list of edges, such as `[[1,2],[2,3]]`")?.into_iter().enumerate().map(pair).collect()
}

fn with_arcs(size: usize, arcs: Vec<[Vertex; 2]>, is_directed: bool) -> Origin {
    Origin::of(if is_directed { Graph::of_arcs(size, arcs) } else { Graph::of_edges(size, arcs) })
}

/// The vertices run from 1 to `order`, or else to the largest that an edge has.
fn by_edges(is_directed: bool, order: Option<&Expression>, list: &Expression) -> Result<Origin> {
    let (order, mut arcs) = (order.map(size).transpose()?, Vec::new());
    for (ends, span) in pairs(list)? {
        let vertex = |label: i64| match order {
            _ if label < 1 => Err(Error::input(format!("vertices count from 1, so there is no vertex {label}"))),
            Some(order) if label > order as i64 => {
                Err(Error::input(format!("there is no vertex {label} among {order}")))
            }
            _ => Ok(limits::VERTICES.check(label)? as Vertex - 1),
        };
        let [u, v] = ends.map(|label| vertex(label).map_err(|error| error.at(&span)));
        arcs.push([u?, v?]);
    }
    let largest = arcs.iter().flatten().max().map_or(0, |last| last + 1);
    Ok(with_arcs(order.unwrap_or(largest), arcs, is_directed))
}

/// The vertices are the numbers of the list, and keep those as their labels.
fn by_condition(is_directed: bool, ends: &[Name; 2], vertices: &Expression, condition: &Expression) -> Result<Origin> {
    let mut labels = evaluate(vertices, &[1], "a list of numbers, such as `1..9`")?.concat();
    labels.sort_unstable();
    labels.dedup();
    limits::VERTICES.check(labels.len()).map_err(|error| error.at(&vertices.span))?;
    let named = ends.clone().map(|end| Expression { span: end.span.clone(), kind: ExpressionKind::Field(end) });
    let of_both = |kind| Expression { kind, span: condition.span.clone() };
    let differ = of_both(ExpressionKind::Binary(Operator::Unequal, Box::new(named.clone())));
    let mut clauses = ends.clone().map(|end| Clause::For(end, vertices.clone())).to_vec();
    clauses.extend([Clause::If(differ), Clause::If(condition.clone())]);
    let arcs = plain::rows(&check::loops(&clauses, &[of_both(ExpressionKind::List(named.into()))])?)?;
    let place = |label: i64| labels.partition_point(|&other| other < label);
    let arcs = arcs.into_iter().map(|ends| [place(ends[0]), place(ends[1])]).collect();
    Ok(Origin { labels: labels.clone(), ..with_arcs(labels.len(), arcs, is_directed) })
}

/// The vertex that has a label.
fn vertex(position: &Labelled, label: i64, span: &Span) -> Result<Vertex> {
    let place = position.origin.iter().flat_map(|origin| &origin.labels).position(|&own| own == label);
    place.filter(|&vertex| position.graph.vertices().contains(vertex)).ok_or_else(|| {
        Error::input(format!("the graph has no vertex {label}"))
            .at(span)
            .with_help("`show` gives the labels of its vertices")
    })
}

fn vertices(position: &Labelled, list: &Expression) -> Result<Vec<Vertex>> {
    let labels = evaluate(list, &[0, 1], "a vertex or a list of them")?.concat();
    labels.into_iter().map(|label| vertex(position, label, &list.span)).collect()
}

struct Call<'a> {
    name: String,
    span: &'a Span,
}

impl Call<'_> {
    fn misuse(&self, arguments: usize) -> Error {
        Error::input(format!(
            "{} cannot have {}",
            quoted(&self.name),
            if arguments == 1 { "this argument".into() } else { format!("these {}", counted(arguments, "argument")) }
        ))
        .with_help(format!("write `{}`", usage_of(&self.name).unwrap_or_default()))
    }

    fn build(&self, mut graphs: Vec<Labelled>, others: &[Expression], text: &str) -> Result<Labelled> {
        let named = NAMED.iter().find(|named| named.name() == self.name && named.takes(others.len()));
        let origin = match (self.name.as_str(), &graphs[..], others) {
            (_, [], _) if let Some(named) = named => {
                (named.build)(&others.iter().map(size).collect::<Result<Vec<_>>>()?)?
            }
            ("graph" | "digraph", [], [edges]) => by_edges(self.name == "digraph", None, edges)?,
            ("graph" | "digraph", [], [order, edges]) => by_edges(self.name == "digraph", Some(order), edges)?,
            ("product", [rows, columns], []) => named::product(&rows.graph, &columns.graph)?,
            ("complement", [only], []) => {
                let labels = only.origin.iter().flat_map(|origin| origin.labels.clone()).collect();
                Origin { labels, ..Origin::of(named::complement(&only.graph)) }
            }
            (_, [_], _) => return self.change(graphs.remove(0), others),
            _ => return Err(self.misuse(graphs.len() + others.len())),
        };
        Ok(Labelled::new(Origin { text: text.into(), ..origin }))
    }

    /// What a move could do too. The vertices keep their labels.
    fn change(&self, mut position: Labelled, arguments: &[Expression]) -> Result<Labelled> {
        match (self.name.as_str(), arguments) {
            ("delete", [_, ..]) => {
                let deleted = arguments.iter().map(|list| vertices(&position, list)).collect::<Result<Vec<_>>>()?;
                deleted.concat().into_iter().for_each(|vertex| position.graph.delete(vertex));
            }
            ("paint", [list, colour]) => {
                let colour = plain::checked_colour(number(colour)?).map_err(|error| error.at(&colour.span))?;
                vertices(&position, list)?.into_iter().for_each(|vertex| position.graph.paint(vertex, colour));
            }
            ("cut" | "link", [_] | [_, _]) => {
                let one_pair = Expression { kind: ExpressionKind::List(arguments.to_vec()), span: self.span.clone() };
                let of_one = Expression { kind: ExpressionKind::List(vec![one_pair]), span: self.span.clone() };
                for ([u, v], span) in pairs(if let [list] = arguments { list } else { &of_one })? {
                    let (u, v) = (vertex(&position, u, &span)?, vertex(&position, v, &span)?);
                    position.graph.set_edge(u, v, self.name == "link");
                }
            }
            _ => return Err(self.misuse(1 + arguments.len())),
        }
        Ok(position)
    }
}
