//! `summarize`: one row for each group of rows.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;

use crate::base::batch::{Batch, BatchRow};
use crate::base::cell::{Cell, OwnedCell};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::machine::require_growth;
use crate::base::text::quoted;
use crate::engine::result::rows::{Stream, stream};
use crate::select::columns::{OfColumns, Operand, only_argument};
use crate::select::tally::allow_groups;
use crate::syntax::ast::Column;
use crate::syntax::tree::ExpressionKind;

/// What a cell takes in a set, with a short string or a large integer.
const BYTES_A_CELL: usize = 100;

/// The keys and the aggregates of a `summarize`.
pub struct Summary {
    /// The names of both.
    pub columns: Vec<String>,
    keys: Vec<OfColumns>,
    /// Each with what a group starts from.
    aggregates: Vec<(AggregateInput, Total)>,
}

/// What an aggregate reads in each row.
enum AggregateInput {
    Row,
    Number(Operand),
    Cell(OfColumns),
}

/// An aggregate over the rows of one group so far.
#[derive(Clone)]
enum Total {
    Sum(BigInt),
    Min(OwnedCell),
    Max(OwnedCell),
    Distinct(BTreeSet<OwnedCell>),
    /// The least number that is missing so far, and the greater ones that have come.
    Mex(i64, BTreeSet<i64>),
}

fn aggregate(columns: &[String], column: &Column) -> Result<(AggregateInput, Total)> {
    let refusal = || {
        let help = "the aggregates are count(), distinct, sum, min, max and mex; to compute with them, add `|> select`";
        Error::input(format!("{} is no aggregate", quoted(column.typed.text))).at(&column.typed.span).with_help(help)
    };
    let Some(ExpressionKind::Call(name, arguments)) = column.expression.as_ref().map(|call| &call.kind) else {
        return Err(refusal());
    };
    let number = || Operand::compile(columns, only_argument(name, arguments)?).map(AggregateInput::Number);
    let cell = || OfColumns::compile(columns, only_argument(name, arguments)?).map(AggregateInput::Cell);
    Ok(match name.text.to_ascii_lowercase().as_str() {
        "count" if arguments.is_empty() => (AggregateInput::Row, Total::Sum(BigInt::ZERO)),
        "count" => {
            let help = "write `count()` for all the rows, or `sum(CONDITION)` for those that meet one";
            return Err(Error::input("`count` takes no argument").at(&column.typed.span).with_help(help));
        }
        "sum" => (number()?, Total::Sum(BigInt::ZERO)),
        "min" => (cell()?, Total::Min(OwnedCell::Empty)),
        "max" => (cell()?, Total::Max(OwnedCell::Empty)),
        "distinct" => (cell()?, Total::Distinct(BTreeSet::new())),
        "mex" => (number()?, Total::Mex(0, BTreeSet::new())),
        _ => return Err(refusal()),
    })
}

impl AggregateInput {
    fn next(&mut self, row: BatchRow, control: &Control) -> Result<OwnedCell> {
        match self {
            Self::Row => Ok(OwnedCell::Integer(1)),
            Self::Number(operand) => operand.next(row, control),
            Self::Cell(of_columns) => of_columns.next(row, control),
        }
    }
}

impl Total {
    /// Takes in a cell, and says whether it is now held in a set.
    fn add(&mut self, cell: OwnedCell) -> bool {
        match (self, cell) {
            (_, OwnedCell::Empty) => {}
            (Self::Sum(sum), OwnedCell::Integer(term)) => *sum += term,
            (Self::Sum(sum), OwnedCell::Big(term)) => *sum += term,
            (Self::Min(least), cell) if cell < *least => *least = cell,
            (Self::Max(greatest), cell) if greatest.is_empty() || cell > *greatest => *greatest = cell,
            (Self::Distinct(seen), cell) => return seen.insert(cell),
            (Self::Mex(missing, seen), OwnedCell::Integer(number)) if number >= *missing => {
                let is_new = seen.insert(number);
                while seen.remove(missing) {
                    *missing += 1;
                }
                return is_new && number > *missing;
            }
            _ => {}
        }
        false
    }

    fn push_to<'b>(&self, batch: &'b mut Batch) -> &'b mut Batch {
        match self {
            Self::Sum(sum) => batch.signed(sum),
            Self::Min(cell) | Self::Max(cell) => batch.push(cell.cell()),
            Self::Distinct(seen) => batch.number(seen.len()),
            Self::Mex(missing, _) => batch.push(Cell::Integer(*missing)),
        }
    }
}

impl Summary {
    /// Checks the stage against the columns before it.
    pub fn bind(before: &[String], aggregates: &[Column], by: &[Column]) -> Result<Self> {
        let mut columns = Vec::new();
        for column in by.iter().chain(aggregates) {
            if columns.contains(&column.name()) {
                let name = column.alias.as_ref().unwrap_or(&column.typed);
                return Err(Error::input(format!("{} stands twice", quoted(name.text))).at(&name.span));
            }
            columns.push(column.name());
        }
        Ok(Self {
            columns,
            keys: by.iter().map(|key| OfColumns::compile(before, &key.as_expression())).collect::<Result<_>>()?,
            aggregates: aggregates.iter().map(|column| aggregate(before, column)).collect::<Result<_>>()?,
        })
    }

    /// Reads every row of so many columns, and holds only the groups. With no keys there is one group, even of no rows.
    pub fn apply(self, mut rows: Stream, width: usize, control: &Control) -> Result<Stream> {
        let (mut keys, (mut inputs, starts)): (_, (Vec<_>, Vec<_>)) = (self.keys, self.aggregates.into_iter().unzip());
        let mut groups = BTreeMap::from_iter(keys.is_empty().then(|| (Vec::new(), starts.clone())));
        let (mut next, mut held) = (Batch::new(width), 0);
        while rows(&mut next)? {
            control.check()?;
            let key = keys.iter_mut().map(|key| key.next(next.row(0), control)).collect::<Result<Vec<_>>>()?;
            let before = groups.len();
            for (total, input) in groups.entry(key).or_insert_with(|| starts.clone()).iter_mut().zip(&mut inputs) {
                if total.add(input.next(next.row(0), control)?) {
                    held += 1;
                    require_growth(held, BYTES_A_CELL, "remembering the values that have come")?;
                }
            }
            if groups.len() > before {
                allow_groups(groups.len())?;
            }
            next.clear();
        }
        Ok(stream(groups, |(key, totals): (Vec<OwnedCell>, Vec<Total>), batch| {
            let batch = key.iter().map(OwnedCell::cell).fold(batch, Batch::push);
            totals.iter().fold(batch, |batch, total| total.push_to(batch));
        }))
    }
}
