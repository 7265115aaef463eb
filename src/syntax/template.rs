//! The commands of a family, as text with holes for what its variables decide.

use super::tree::{Clause, Expression};
use crate::base::error::Span;

/// `for … { COMMANDS }`.
#[derive(Clone, Debug)]
pub struct Family<'a> {
    /// The clauses, the first of which is a `for`.
    pub clauses: Vec<Clause<'a>>,
    /// The text between the braces.
    pub body: &'a str,
    /// Where that stands.
    pub span: Span,
    /// The holes in it, from left to right.
    pub holes: Vec<Hole<'a>>,
}

/// A stretch of a family's commands that each member writes in its own way.
#[derive(Clone, Debug)]
pub struct Hole<'a> {
    /// Where it stands.
    pub span: Span,
    /// What takes its place.
    pub filling: Filling<'a>,
}

/// What takes the place of a [`Hole`].
#[derive(Clone, Debug)]
pub enum Filling<'a> {
    /// The value of an expression of the variables.
    Value(Expression<'a>, Role),
    /// The name of the column before it, which would otherwise differ from member to member.
    Alias(String),
}

/// What a value is to the command that it stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A parameter of a game.
    Parameter,
    /// A bound, a count, or a position or a part of one.
    Number,
    /// A part of a longer expression, where a negative number needs brackets.
    Operand,
}

/// What the parser keeps while it is between a family's braces.
#[derive(Default)]
pub struct Body<'a> {
    /// The names of the variables.
    pub variables: Vec<&'a str>,
    /// The holes so far.
    pub holes: Vec<Hole<'a>>,
    /// While an expression is tried as a hole, whether it has named a variable yet.
    pub has_named_one: Option<bool>,
}
