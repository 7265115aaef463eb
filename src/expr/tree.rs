//! Expressions after checking: typed, with every name resolved, and owning all that they hold.
//!
//! The checker leaves few forms. `a < b < c` becomes `a < b and b < c`, `min(a, b, c)` two binary minima, `sum(a, b)` an
//! addition, `x^2` a power, and `forall x, y` two quantifiers. Operands are evaluated from left to right.

use num_bigint::BigInt;

use crate::base::error::Span;
use crate::space::graphs::graph::Direction;

/// The number of a variable. Each `for`, `let` and quantifier has its own, so none is ever reused.
pub type Slot = usize;

/// What an expression gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// An integer.
    Number,
    /// True or false. Wherever a number is needed it counts as 1 or 0, with no node to convert it.
    Condition,
    /// A list of items of one type.
    List(Box<Type>),
    /// A list of numbers that reads as 0 past its end.
    Partition,
    /// A list that comes from a graph. Nothing may depend on the order of its items, which is that of the labels.
    Unordered(Box<Type>),
    /// A vertex, which can only be told from another.
    Vertex,
    /// A graph.
    Graph,
}

impl Type {
    /// A list of this type.
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    /// A list of this type, in order or not.
    pub fn list_in_order(self, is_ordered: bool) -> Self {
        if is_ordered { self.list() } else { Self::Unordered(Box::new(self)) }
    }

    /// False only for a list that comes from a graph.
    pub fn is_ordered(&self) -> bool {
        !matches!(self, Self::Unordered(_))
    }

    /// Whether this is a number or a condition.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number | Self::Condition)
    }

    /// Whether this is a list of numbers or conditions.
    pub fn has_numbers(&self) -> bool {
        self.item().is_some_and(Self::is_number)
    }

    /// The type of the items, if this is a list.
    #[inline]
    pub fn item(&self) -> Option<&Type> {
        match self {
            Self::Number | Self::Condition | Self::Vertex | Self::Graph => None,
            Self::List(item) | Self::Unordered(item) => Some(item),
            Self::Partition => Some(&Self::Number),
        }
    }

    /// Whether this is a list of any kind.
    #[inline]
    pub fn is_list(&self) -> bool {
        self.item().is_some()
    }

    /// 0 for a number or a condition, 1 for a list of them, and so on.
    pub fn depth(&self) -> usize {
        self.item().map_or(0, |item| 1 + item.depth())
    }
}

/// A checked expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub node: Node,
    /// What it gives.
    pub ty: Type,
    /// Where it stands in the command, or in the text of its definition.
    pub span: Span,
}

/// The kinds of [`Expr`].
#[derive(Clone, Debug)]
pub enum Node {
    /// A constant. One of type [`Type::Condition`] is 1 or 0.
    Number(i64),
    /// A constant past 64 bits. Only in proofs.
    Big(BigInt),
    /// A part of the position, or a variable of a clause or a quantifier.
    Variable(Slot),
    /// A number from outside, such as a field of a row, by the index that the scope gave it. Never in rules.
    Field(usize),
    /// A function of one number.
    Unary(Unary, Box<Expr>),
    /// A function of two numbers.
    Binary(Binary, Box<[Expr; 2]>),
    /// A comparison of two numbers, or `=` or `!=` between two lists of one depth.
    Compare(Comparison, Box<[Expr; 2]>),
    /// `not`.
    Not(Box<Expr>),
    /// A connective between two conditions.
    Logic(Logic, Box<[Expr; 2]>),
    /// `if A then B else C`. Only the branch that is taken is evaluated.
    If(Box<[Expr; 3]>),
    /// `[a, b]` or `(a, b)`.
    List(Vec<Expr>),
    /// `a..b`.
    Range(Box<[Expr; 2]>),
    /// `[ITEM for … if … let …]`.
    Comprehension(Box<Expr>, Vec<Clause>),
    /// `list[i]`, from 1. Out of range is an error, but past the end of a [`Type::Partition`] is 0.
    Index(Box<[Expr; 2]>),
    /// `list[i..j]`, clipped to the list.
    Slice(Box<[Expr; 3]>),
    /// A function that takes or gives a list.
    Call(Function, Vec<Expr>),
    /// `forall` or `exists`, over the whole numbers from 0. Only in proofs.
    Quantified(Quantifier, Slot, Box<Expr>),
    /// `some(CONDITION)`: whether it holds for some symmetric image of the row. Never in rules.
    SomeImage(Box<Expr>),
    /// `value(…)`, `value[GAME]` or `value[GAME](…)`, which the host answers. Never in rules.
    Value {
        /// The index that the scope gave the game; none for the game in use.
        game: Option<usize>,
        /// A list of numbers; none for the row's own position.
        position: Option<Box<Expr>>,
    },
}

/// The functions of one number. The three that start with `Is` give a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Unary {
    Negate,
    Abs,
    Isqrt,
    Log2,
    Fib,
    Lower,
    Upper,
    Popcount,
    IsPrime,
    IsSquare,
    IsFib,
}

/// The functions of two numbers. Division and remainder floor. `Xor` of two conditions is a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Xor,
    BitAnd,
    BitOr,
    Bit,
    Min,
    Max,
    Gcd,
    Lcm,
    Valuation,
}

/// The comparisons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// The connectives. All but `Iff` stop early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Logic {
    And,
    Or,
    Implies,
    Iff,
}

/// The quantifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Quantifier {
    Forall,
    Exists,
}

/// The functions that take or give a list, each with its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// A list of numbers, which must not be empty.
    Min,
    /// A list of numbers, which must not be empty.
    Max,
    /// A list of numbers.
    Sum,
    /// A list.
    Len,
    /// A list of conditions. It stops at the first that holds, unless the list is unordered.
    Any,
    /// The same, for the first that fails.
    All,
    /// A list. Lists of lists sort lexicographically.
    Sort,
    /// A list.
    Reverse,
    /// A list, then places and new items in turn.
    Set,
    /// `a ++ b`: two lists.
    Join,
    /// `item in list`: the item, then the list. It stops at the first match.
    In,
    /// A number.
    Divisors,
    /// A number.
    Primes,
    /// A number and a base.
    Digits,
    /// A number, and the most parts if the conditions after it set a bound.
    Partitions,
    /// A list and a size.
    Subsets,
    /// A list of lists.
    Tuples,
    /// Nothing: it is the row's own position, which the host gives. Never in rules.
    Position,
    /// A graph, and then what the function says.
    OfGraph(GraphFunction),
}

/// The functions of a graph, each with its further arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GraphFunction {
    Vertices,
    Components,
    IsConnected,
    /// A vertex.
    Neighbours(Direction),
    Reachable,
    Degree,
    Colour,
    /// Two vertices.
    Adjacent,
    Distance,
    Cut,
    Link,
    /// Any vertices and lists of them.
    Delete,
    /// A vertex or a list of them, and a colour.
    Paint,
}

/// One step of a move or a comprehension. Each governs all that follow it.
#[derive(Clone, Debug)]
pub enum Clause {
    /// `for NAME in LIST`.
    For(Slot, Expr),
    /// `if CONDITION`.
    If(Expr),
    /// `let NAME = EXPR`.
    Let(Slot, Expr),
}

impl Clause {
    /// The list, the condition or the value.
    pub fn expr(&self) -> &Expr {
        match self {
            Self::For(_, expr) | Self::If(expr) | Self::Let(_, expr) => expr,
        }
    }

    /// The same, to be changed in place.
    pub fn expr_mut(&mut self) -> &mut Expr {
        match self {
            Self::For(_, expr) | Self::If(expr) | Self::Let(_, expr) => expr,
        }
    }
}

/// An expression that stands alone, as in a filter, a column or a claim.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The expression.
    pub root: Expr,
    /// The variables of its clauses and quantifiers, by slot.
    pub variables: Vec<Variable>,
}

/// Clauses that stand alone, as those of a family do, and what is wanted for each way through them.
#[derive(Clone, Debug)]
pub struct Loops {
    /// The clauses, outermost first.
    pub clauses: Vec<Clause>,
    /// Numbers and lists, in the variables of the clauses.
    pub items: Vec<Expr>,
    /// The number of slots that all these use.
    pub slots: usize,
}

/// What stands in a slot.
#[derive(Clone, Debug)]
pub struct Variable {
    /// The name, in lower case.
    pub name: String,
}

impl Expr {
    /// The number, if this is a constant of 64 bits.
    pub fn constant(&self) -> Option<i64> {
        match self.node {
            Node::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.node {
            Node::Number(_) | Node::Big(_) | Node::Variable(_) | Node::Field(_) => Vec::new(),
            Node::Unary(_, inner) | Node::Not(inner) | Node::Quantified(_, _, inner) | Node::SomeImage(inner) => {
                vec![inner]
            }
            Node::Binary(_, pair)
            | Node::Compare(_, pair)
            | Node::Logic(_, pair)
            | Node::Range(pair)
            | Node::Index(pair) => pair.iter().collect(),
            Node::If(triple) | Node::Slice(triple) => triple.iter().collect(),
            Node::List(items) | Node::Call(_, items) => items.iter().collect(),
            Node::Comprehension(item, clauses) => clauses.iter().map(Clause::expr).chain([&**item]).collect(),
            Node::Value { position, .. } => position.as_deref().into_iter().collect(),
        }
    }

    /// The same, to be changed in place.
    pub fn children_mut(&mut self) -> Vec<&mut Expr> {
        match &mut self.node {
            Node::Number(_) | Node::Big(_) | Node::Variable(_) | Node::Field(_) => Vec::new(),
            Node::Unary(_, inner) | Node::Not(inner) | Node::Quantified(_, _, inner) | Node::SomeImage(inner) => {
                vec![inner]
            }
            Node::Binary(_, pair) | Node::Compare(_, pair) | Node::Logic(_, pair) => pair.iter_mut().collect(),
            Node::Range(pair) | Node::Index(pair) => pair.iter_mut().collect(),
            Node::If(triple) | Node::Slice(triple) => triple.iter_mut().collect(),
            Node::List(items) | Node::Call(_, items) => items.iter_mut().collect(),
            Node::Comprehension(item, clauses) => {
                clauses.iter_mut().map(Clause::expr_mut).chain([&mut **item]).collect()
            }
            Node::Value { position, .. } => position.as_deref_mut().into_iter().collect(),
        }
    }

    /// Whether this node or any inside it passes the test.
    pub fn contains(&self, test: &impl Fn(&Node) -> bool) -> bool {
        self.find(test).is_some()
    }

    /// The first expression, this one or one inside it, whose node passes the test.
    pub fn find(&self, test: &impl Fn(&Node) -> bool) -> Option<&Expr> {
        if test(&self.node) { Some(self) } else { self.children().into_iter().find_map(|child| child.find(test)) }
    }
}
