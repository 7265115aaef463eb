//! Parsing a graph that is a position.
//!
//! ```text
//! graph    = ("board" | "graph6" | "sparse6" | "digraph6") TEXT | TEXT | name "(" argument {"," argument} ")"
//!          | ("graph" | "digraph") "(" name "," name "in" expression ":" expression ")"
//! argument = graph | expression
//! ```

use super::keywords::is_among;
use super::lexer::Kind;
use super::parser::Parser;
use super::tree::{Expression, Name};
use crate::base::error::{Result, Span};
use crate::space::graphs::named::NAMED;

/// The graphs that are made from lists or from other graphs, as each is written.
#[rustfmt::skip]
pub const CONSTRUCTORS: [&str; 8] = [
    "graph([[1,2],[2,3]])", "digraph([[1,2],[2,3]])", "product(G, H)", "complement(G)", "paint(G, [1,4], 2)",
    "delete(G, [1,4])", "cut(G, 1, 2)", "link(G, 1, 3)",
];

/// The words that a text in quotes follows.
pub const BEFORE_TEXT: [&str; 4] = ["board", "graph6", "sparse6", "digraph6"];

/// How each graph with arguments is written.
pub fn usages() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|named| named.usage).chain(CONSTRUCTORS)
}

/// How the graph of this name is written, if there is one.
pub fn usage_of(name: &str) -> Option<&'static str> {
    usages().find(|usage| usage.split('(').next().is_some_and(|own| own.eq_ignore_ascii_case(name)))
}

/// A graph as it was typed.
#[derive(Clone, Debug)]
pub struct GraphTerm<'a> {
    /// What it is.
    pub kind: GraphKind<'a>,
    /// Its whole text.
    pub text: &'a str,
    /// Where it stands.
    pub span: Span,
}

/// The kinds of [`GraphTerm`].
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum GraphKind<'a> {
    /// A picture. The span includes its quotes.
    Board(Name<'a>),
    Graph6(Name<'a>),
    /// The name, the graphs among its arguments, and then the others.
    Call(Name<'a>, Vec<GraphTerm<'a>>, Vec<Expression<'a>>),
    ByCondition {
        is_directed: bool,
        ends: [Name<'a>; 2],
        vertices: Expression<'a>,
        condition: Expression<'a>,
    },
}

impl<'a> Parser<'a, '_> {
    /// Whether a graph starts here. A user's game may have the name of one, but a colon follows that.
    pub(super) fn is_at_graph(&self) -> bool {
        match (self.peek(), self.peek_at(1)) {
            (Some((Kind::Path, _)), _) => true,
            (Some((Kind::Word, word)), Some((Kind::Path, _))) => is_among(word, &BEFORE_TEXT),
            (Some((Kind::Word, word)), Some((_, "("))) if usage_of(word).is_some() => {
                self.closing_bracket(1).is_none_or(|last| !matches!(self.peek_at(last + 1), Some((_, ":"))))
            }
            _ => false,
        }
    }

    pub(super) fn graph(&mut self) -> Result<GraphTerm<'a>> {
        let start = self.here();
        self.count_terms(1)?;
        let kind = match self.take(Kind::Word) {
            Some(name) if self.eat("(") => self.nested(|parser| parser.graph_call(name))?,
            Some(name) if name.text.eq_ignore_ascii_case("board") => GraphKind::Board(self.unquoted("a picture")?),
            _ => GraphKind::Graph6(self.unquoted("a graph in quotes")?),
        };
        Ok(GraphTerm { kind, text: self.text_since(&start), span: self.since(&start) })
    }

    fn graph_call(&mut self, name: Name<'a>) -> Result<GraphKind<'a>> {
        if is_among(name.text, &["graph", "digraph"])
            && matches!(self.peek_at(3), Some((_, "in" | "∈")))
            && self.sees(":")
        {
            return self.graph_by_condition(name.text.eq_ignore_ascii_case("digraph"));
        }
        let (mut graphs, mut others) = (Vec::new(), Vec::new());
        self.list(|parser| match others.is_empty() && parser.is_at_graph() {
            true => parser.graph().map(|graph| graphs.push(graph)),
            false => parser.expression().map(|other| others.push(other)),
        })?;
        self.expect(")")?;
        Ok(GraphKind::Call(name, graphs, others))
    }

    fn graph_by_condition(&mut self, is_directed: bool) -> Result<GraphKind<'a>> {
        let first = self.new_name("a name for a vertex")?;
        self.expect(",")?;
        let ends = [first, self.new_name("a name for another vertex")?];
        self.expect("in")?;
        let vertices = self.expression()?;
        self.expect(":")?;
        let condition = self.expression()?;
        self.expect(")")?;
        Ok(GraphKind::ByCondition { is_directed, ends, vertices, condition })
    }
}
