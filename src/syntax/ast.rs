//! The syntax tree. Names and digits stay as typed until a game gives them meaning.

use num_bigint::BigUint;

use crate::base::error::{Error, Result, Span};
use crate::base::nimber::Outcome;
use crate::space::notation::Notation;
use crate::syntax::term::Term;
use crate::syntax::tree::ExpressionKind;
pub use crate::syntax::tree::{Expression, Name, Operator};

/// A position, or a sum of them. A part that names no game is in the game in use.
pub type TypedTarget<'a> = Vec<(Option<Term<'a>>, Notation<'a>)>;

/// Which rows a command covers.
#[derive(Clone, Debug, Default)]
pub struct Filter<'a> {
    /// The conditions on fields.
    pub conditions: Vec<Condition<'a>>,
    /// For each condition on `outcome`, the outcomes that meet it.
    pub outcomes: Vec<(Vec<Outcome>, Span)>,
    /// The patterns after `like`.
    pub patterns: Vec<Name<'a>>,
    /// The expression after `where`.
    pub expression: Option<Expression<'a>>,
    /// Where `classes` stands, if it does.
    pub classes: Option<Span>,
    /// Where `start` stands.
    pub start: Option<Span>,
    /// Where `stored` stands.
    pub stored: Option<Span>,
    /// Where `order total` stands.
    pub by_total: Option<Span>,
    /// The rows to pass over.
    pub skip: BigUint,
    /// The most rows to give.
    pub limit: Option<u64>,
    /// The keys after `order by`.
    pub order: Vec<SortKey<'a>>,
    /// Where the last `skip`, `limit` or `order by` stands.
    pub paging: Option<Span>,
}

impl<'a> Filter<'a> {
    /// Refuses `skip`, `limit` and `order by`, for a command that would not honour them.
    pub fn require_unpaged(&self, command: &str) -> Result<()> {
        let clauses = if self.order.is_empty() { "`skip` or `limit`" } else { "`order by`" };
        self.paging
            .as_ref()
            .map_or(Ok(()), |span| Err(Error::input(format!("`{command}` takes no {clauses}")).at(span)))
    }

    /// Takes out `order by`, if it is there, with the paging that comes after it.
    pub(super) fn take_sorting(&mut self) -> Option<Sorting<'a>> {
        if self.order.is_empty() {
            return None;
        }
        self.paging = None;
        Some(Sorting {
            keys: std::mem::take(&mut self.order),
            skip: std::mem::take(&mut self.skip),
            limit: self.limit.take(),
        })
    }
}

/// An item of `select`, `by` or `order by`.
#[derive(Clone, Debug)]
pub struct Column<'a> {
    /// The item as typed, without its alias.
    pub typed: Name<'a>,
    /// What to compute, unless the item is just a name.
    pub expression: Option<Expression<'a>>,
    /// The name after `as`.
    pub alias: Option<Name<'a>>,
}

impl<'a> Column<'a> {
    /// The name of a column or a field, if the item is no more than that.
    pub fn bare_name(&self) -> Option<&Name<'a>> {
        self.expression.is_none().then_some(&self.typed)
    }

    /// What to call the column.
    pub fn name(&self) -> String {
        match &self.alias {
            Some(alias) => alias.text.into(),
            None => self.typed.text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(),
        }
    }

    /// The item as an expression, even if it is just a name.
    pub fn as_expression(&self) -> Expression<'a> {
        let field = || Expression { kind: ExpressionKind::Field(self.typed.clone()), span: self.typed.span.clone() };
        self.expression.clone().unwrap_or_else(field)
    }
}

/// One key of `order by`.
#[derive(Clone, Debug)]
pub struct SortKey<'a> {
    /// What to sort by.
    pub column: Column<'a>,
    /// Whether the largest comes first.
    pub descending: bool,
}

/// `order by`, and the page of the sorted rows.
#[derive(Clone, Debug)]
pub struct Sorting<'a> {
    /// The keys, the most significant first.
    pub keys: Vec<SortKey<'a>>,
    /// The rows to pass over.
    pub skip: BigUint,
    /// The most rows to give.
    pub limit: Option<u64>,
}

/// A field against a number or a range.
#[derive(Clone, Debug)]
pub struct Condition<'a> {
    /// The field.
    pub field: Name<'a>,
    /// A comparison. Only `=` and `!=` have a range.
    pub comparison: Operator,
    /// The number, or the start of the range.
    pub low: BigUint,
    /// The number again, or the end of the range.
    pub high: BigUint,
    /// Where the numbers stand.
    pub span: Span,
}
