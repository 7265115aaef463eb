//! Expressions and definitions as they were typed. Names stay text until the checker resolves them.

use num_bigint::BigUint;

use super::term::Term;
use crate::base::error::Span;

/// A name or a path, as typed.
#[derive(Clone, Debug)]
pub struct Name<'a> {
    /// The text, without quotes.
    pub text: &'a str,
    /// Where it stands.
    pub span: Span,
}

/// Arithmetic, logic or a list.
#[derive(Clone, Debug)]
pub struct Expression<'a> {
    /// What it is.
    pub kind: ExpressionKind<'a>,
    /// Where it stands.
    pub span: Span,
}

/// The kinds of [`Expression`].
#[derive(Clone, Debug)]
pub enum ExpressionKind<'a> {
    /// A whole number.
    Number(BigUint),
    /// Digits with a point, which only the code of a game after `moves of` can have.
    Decimal(&'a str),
    /// Text in quotes, without them. It can only be compared with a column.
    Text(&'a str),
    /// A field, a parameter or a variable.
    Field(Name<'a>),
    /// A function such as `min`, or the prefix `-` or `not`, with its arguments.
    Call(Name<'a>, Vec<Expression<'a>>),
    /// An operator between two operands.
    Binary(Operator, Box<[Expression<'a>; 2]>),
    /// `if A then B else C`.
    If(Box<[Expression<'a>; 3]>),
    /// `[a, b]` or `(a, b)`.
    List(Vec<Expression<'a>>),
    /// An item, and the clauses that repeat it.
    Comprehension(Box<Expression<'a>>, Vec<Clause<'a>>),
    /// `list[index]`, where the index may be a range.
    Index(Box<[Expression<'a>; 2]>),
    /// The word `forall` or `exists`, its variables and its body.
    Quantified(Name<'a>, Vec<Name<'a>>, Box<Expression<'a>>),
    /// `value(…)`, `value[GAME]` or `value[GAME](…)`.
    Value(Option<Term<'a>>, Option<Vec<Expression<'a>>>),
}

/// The infix operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Operator {
    Power,
    Times,
    Divide,
    Remainder,
    Plus,
    Minus,
    Xor,
    Range,
    Join,
    In,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    Implies,
    Iff,
}

/// One step of a move or a comprehension.
#[derive(Clone, Debug)]
pub enum Clause<'a> {
    /// `for NAME in LIST`.
    For(Name<'a>, Expression<'a>),
    /// `if CONDITION`.
    If(Expression<'a>),
    /// `let NAME = EXPR`.
    Let(Name<'a>, Expression<'a>),
}

/// `define NAME(PARAMETERS) on POSITION { MOVES }`.
#[derive(Clone, Debug)]
pub struct Definition<'a> {
    /// The game's name.
    pub name: Name<'a>,
    /// Its parameters.
    pub parameters: Vec<Parameter<'a>>,
    /// What stands after `on`.
    pub position: Declaration<'a>,
    /// The moves.
    pub moves: Vec<Move<'a>>,
    /// The text from the name to the closing brace, with its comments.
    pub text: &'a str,
}

/// A parameter of a definition.
#[derive(Clone, Debug)]
pub struct Parameter<'a> {
    /// Its name.
    pub name: Name<'a>,
    /// Whether it is a list of numbers, rather than one.
    pub is_list: bool,
}

/// The kind of position, with the names that the moves use for it.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Declaration<'a> {
    Heap(Name<'a>),
    Piles { piles: Vec<Pile<'a>>, sorted: bool },
    PileList { count: Expression<'a>, name: Name<'a>, sorted: bool },
    Partition(Name<'a>),
    Word(Name<'a>),
    Graph { name: Name<'a>, connected: bool },
}

/// A named pile.
#[derive(Clone, Debug)]
pub struct Pile<'a> {
    /// Its name.
    pub name: Name<'a>,
    /// The least and the greatest size, if it is confined.
    pub bounds: Option<[Expression<'a>; 2]>,
}

/// An option and its clauses.
#[derive(Clone, Debug)]
pub struct Move<'a> {
    /// Where the move leads.
    pub destination: Destination<'a>,
    /// The clauses, from left to right.
    pub clauses: Vec<Clause<'a>>,
    /// The move as typed.
    pub text: &'a str,
}

/// The option of a [`Move`].
#[derive(Clone, Debug)]
pub enum Destination<'a> {
    /// A position.
    Position(Expression<'a>),
    /// `split(…)`, with its arguments.
    Split(Vec<Expression<'a>>, Span),
    /// `moves of GAME`, with the game's name and parameters.
    MovesOf(Name<'a>, Vec<Expression<'a>>, Span),
}
