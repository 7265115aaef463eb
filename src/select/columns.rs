//! Cells computed from the columns of a result whose rows are not positions, or no longer are.

use std::mem::replace;

use num_bigint::BigInt;

use crate::base::batch::BatchRow;
use crate::base::cell::{Cell, OwnedCell};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result, Span};
use crate::base::text::{joined, quoted, suggestion};
use crate::expr::check::{self, Scope};
use crate::expr::exact;
use crate::expr::plain::Host;
use crate::expr::row::RowFunction;
use crate::expr::tree::{Expr, Formula, Node, Type};
use crate::syntax::tree::{Expression, ExpressionKind, Name, Operator};

/// An expression over the columns of a row. It must see every row, in order, as it may remember the earlier ones.
pub enum OfColumns {
    /// The column at this place, whatever it holds.
    Column(usize),
    /// Text in quotes.
    Text(String),
    /// `previous(…)`, with its value in the row before.
    Previous(Box<OfColumns>, OwnedCell),
    /// `running(…)`, with its sum so far.
    Running(Box<Operand>, BigInt),
    /// `=` if it is true, or else `!=`, between cells that may hold text.
    Equality(bool, Box<[OfColumns; 2]>),
    /// Arithmetic and logic on any of those.
    Computed(Box<Arithmetic>),
}

/// An expression whose value is wanted as a number.
pub struct Operand {
    of_columns: OfColumns,
    span: Span,
}

/// A checked expression, whose fields are its operands.
pub struct Arithmetic {
    operands: Vec<Operand>,
    root: Expr,
    /// For 64 bits, unless it has a longer number in it.
    quick: Option<RowFunction>,
}

impl OfColumns {
    /// Checks and compiles an expression in the names of these columns.
    pub fn compile(columns: &[String], expression: &Expression) -> Result<Self> {
        let mut scope = ColumnScope { columns, operands: Vec::new() };
        scope.cell(expression)?.map_or_else(|| Self::computed(columns, expression, check::number), Ok)
    }

    /// The same for a condition, which gives 1 or 0.
    pub fn condition(columns: &[String], expression: &Expression) -> Result<Self> {
        Self::computed(columns, expression, check::condition)
    }

    fn computed(
        columns: &[String],
        expression: &Expression,
        check: fn(&Expression, &mut dyn Scope) -> Result<Formula>,
    ) -> Result<Self> {
        let mut scope = ColumnScope { columns, operands: Vec::new() };
        let formula = check(expression, &mut scope)?;
        let quick = (!formula.root.contains(&|node| matches!(node, Node::Big(_)))).then(|| RowFunction::new(&formula));
        Ok(Self::Computed(Box::new(Arithmetic { operands: scope.operands, root: formula.root, quick })))
    }

    /// The cell for the next row, which is empty if one that it reads is.
    pub fn next(&mut self, row: BatchRow, control: &Control) -> Result<OwnedCell> {
        Ok(match self {
            Self::Column(place) => row.cell(*place).into(),
            Self::Text(text) => OwnedCell::Text(text.clone()),
            Self::Previous(inner, before) => replace(before, inner.next(row, control)?),
            Self::Running(term, sum) => match term.next(row, control)?.cell().to_big() {
                Some(term) => {
                    *sum += term;
                    sum.clone().into()
                }
                None => OwnedCell::Empty,
            },
            Self::Equality(is_equal, sides) => match (sides[0].next(row, control)?, sides[1].next(row, control)?) {
                (OwnedCell::Empty, _) | (_, OwnedCell::Empty) => OwnedCell::Empty,
                (left, right) if left.cell().is_number() != right.cell().is_number() => {
                    OwnedCell::Integer(((left.cell().to_text() == right.cell().to_text()) == *is_equal).into())
                }
                (left, right) => OwnedCell::Integer(((left == right) == *is_equal).into()),
            },
            Self::Computed(arithmetic) => arithmetic.next(row, control)?,
        })
    }
}

impl Operand {
    /// Checks and compiles it.
    pub fn compile(columns: &[String], expression: &Expression) -> Result<Self> {
        Ok(Self { of_columns: OfColumns::compile(columns, expression)?, span: expression.span.clone() })
    }

    /// As [`OfColumns::next`], but text is an error.
    pub fn next(&mut self, row: BatchRow, control: &Control) -> Result<OwnedCell> {
        match self.of_columns.next(row, control)? {
            OwnedCell::Word(_) | OwnedCell::Text(_) => {
                Err(Error::input("this column holds text, not numbers").at(&self.span))
            }
            cell => Ok(cell),
        }
    }
}

impl Arithmetic {
    fn next(&mut self, row: BatchRow, control: &Control) -> Result<OwnedCell> {
        let cells = self.operands.iter_mut().map(|operand| operand.next(row, control)).collect::<Result<Vec<_>>>()?;
        if cells.iter().any(OwnedCell::is_empty) {
            return Ok(OwnedCell::Empty);
        }
        let small = |cell: &OwnedCell| if let Cell::Integer(number) = cell.cell() { Some(number) } else { None };
        let mut overflow = None;
        if let (Some(quick), Some(numbers)) = (&self.quick, cells.iter().map(small).collect::<Option<Vec<_>>>()) {
            match quick.value(&numbers, &Stoppable(control)) {
                Err(error) if error.kind() == ErrorKind::Limit => overflow = Some(error),
                outcome => return outcome.map(OwnedCell::Integer),
            }
        }
        let numbers: Vec<BigInt> = cells.iter().filter_map(|cell| cell.cell().to_big()).collect();
        exact::value(&self.root, &numbers).map(OwnedCell::from).map_err(|error| overflow.unwrap_or(error))
    }
}

struct Stoppable<'a>(&'a Control);

impl Host for Stoppable<'_> {
    fn poll(&self, _: u64) -> Result<()> {
        self.0.check()
    }
}

struct ColumnScope<'a> {
    columns: &'a [String],
    operands: Vec<Operand>,
}

impl ColumnScope<'_> {
    /// The forms that give a cell as it is, be that text.
    fn cell(&mut self, expression: &Expression) -> Result<Option<OfColumns>> {
        Ok(match &expression.kind {
            ExpressionKind::Field(name) => column_named(self.columns, name).ok().map(OfColumns::Column),
            ExpressionKind::Text(text) => Some(OfColumns::Text(text.to_string())),
            ExpressionKind::Call(name, arguments) if name.text.eq_ignore_ascii_case("previous") => {
                let inner = OfColumns::compile(self.columns, only_argument(name, arguments)?)?;
                Some(OfColumns::Previous(Box::new(inner), OwnedCell::Empty))
            }
            ExpressionKind::Call(name, arguments) if name.text.eq_ignore_ascii_case("running") => {
                let term = Operand::compile(self.columns, only_argument(name, arguments)?)?;
                Some(OfColumns::Running(Box::new(term), BigInt::ZERO))
            }
            _ => None,
        })
    }

    fn add(&mut self, of_columns: OfColumns, span: &Span) -> usize {
        self.operands.push(Operand { of_columns, span: span.clone() });
        self.operands.len() - 1
    }
}

impl Scope for ColumnScope<'_> {
    fn field(&mut self, name: &Name) -> Result<usize> {
        Ok(self.add(OfColumns::Column(column_named(self.columns, name)?), &name.span))
    }

    fn has_field(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }

    fn own_form(&mut self, expression: &Expression) -> Result<Option<(Node, Type)>> {
        let (form, ty) = match &expression.kind {
            ExpressionKind::Call(..) => (self.cell(expression)?, Type::Number),
            ExpressionKind::Binary(operator @ (Operator::Equal | Operator::Unequal), sides) => {
                let sides = self.cell(&sides[0])?.zip(self.cell(&sides[1])?);
                (
                    sides.map(|sides| OfColumns::Equality(*operator == Operator::Equal, Box::new(sides.into()))),
                    Type::Condition,
                )
            }
            _ => return Ok(None),
        };
        Ok(form.map(|form| (Node::Field(self.add(form, &expression.span)), ty)))
    }

    fn is_exact(&self) -> bool {
        true
    }
}

/// The one argument of a function over rows.
pub fn only_argument<'e, 'a>(function: &Name, arguments: &'e [Expression<'a>]) -> Result<&'e Expression<'a>> {
    match arguments {
        [only] => Ok(only),
        _ => Err(Error::input(format!("{} takes one argument here", quoted(function.text))).at(&function.span)),
    }
}

/// The place of the column with this name, in any case.
pub fn column_named(columns: &[String], name: &Name) -> Result<usize> {
    columns.iter().position(|column| column.eq_ignore_ascii_case(name.text)).ok_or_else(|| {
        let help = suggestion(name.text, columns, &format!("the columns are {}", joined(columns, ", ")));
        Error::input(format!("this result has no column {}", quoted(name.text))).at(&name.span).with_help(help)
    })
}
