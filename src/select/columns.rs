//! Numbers computed from the columns of a result whose rows are not positions.

use crate::base::batch::BatchRow;
use crate::base::cell::Cell;
use crate::base::control::Control;
use crate::base::error::{Error, Result, Span};
use crate::base::text::{joined, quoted, suggestion};
use crate::expr::check::{self, Scope};
use crate::expr::plain::Host;
use crate::expr::row::RowFunction;
use crate::syntax::tree::{Expression, Name};

/// An expression over the columns of a row.
pub struct OfColumns {
    function: RowFunction,
    /// The place of each column that it names, and where the name stands.
    named: Vec<(usize, Span)>,
}

impl OfColumns {
    /// Checks and compiles an expression in the names of these columns.
    pub fn compile(columns: &[String], expression: &Expression) -> Result<Self> {
        let mut scope = ColumnScope { columns, named: Vec::new() };
        let function = RowFunction::new(&check::number(expression, &mut scope)?);
        Ok(Self { function, named: scope.named })
    }

    /// `None` if a cell that it names is empty.
    pub fn value(&self, row: BatchRow, control: &Control) -> Result<Option<i64>> {
        let mut numbers = Vec::new();
        for (place, span) in &self.named {
            numbers.push(match row.cell(*place) {
                Cell::Integer(number) => number,
                Cell::Empty => return Ok(None),
                Cell::Big(_) => {
                    return Err(Error::limit("overflow: this is past the limit of a 64-bit integer").at(span));
                }
                Cell::Word(_) | Cell::Text(_) => {
                    return Err(Error::input("this column holds text, not numbers").at(span));
                }
            });
        }
        self.function.value(&numbers, &Stoppable(control)).map(Some)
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
    named: Vec<(usize, Span)>,
}

impl Scope for ColumnScope<'_> {
    fn field(&mut self, name: &Name) -> Result<usize> {
        self.named.push((column_named(self.columns, name)?, name.span.clone()));
        Ok(self.named.len() - 1)
    }

    fn has_field(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }
}

/// The place of the column with this name, in any case.
pub fn column_named(columns: &[String], name: &Name) -> Result<usize> {
    columns.iter().position(|column| column.eq_ignore_ascii_case(name.text)).ok_or_else(|| {
        let help = suggestion(name.text, columns, &format!("the columns are {}", joined(columns, ", ")));
        Error::input(format!("this result has no column {}", quoted(name.text))).at(&name.span).with_help(help)
    })
}
