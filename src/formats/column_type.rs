//! The one type that holds every cell of a column, for Parquet and Arrow.

use std::sync::LazyLock;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::batch::Batch;
use crate::base::cell::Cell;

/// The most digits of a decimal that DuckDB, Spark and Arrow all read.
pub const DECIMAL_DIGITS: u8 = 38;

/// The columns that hold strings in every result that has them.
#[rustfmt::skip]
const STRING_COLUMNS: [&str; 26] = [
    "word", "partition", "outcome", "to", "position", "polynomial", "game", "description", "example", "key",
    "status", "base", "claim", "counterexample", "learned_from", "digits", "accepts", "congruent", "witness",
    "element", "genus", "map", "kind", "step", "detail", "estimate",
];

/// A type of column. Each holds exactly all that the ones before it hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnType {
    /// Signed integers of 64 bits.
    Integer,
    /// Integers of up to [`DECIMAL_DIGITS`] digits.
    Decimal,
    /// Strings. An integer among them is written in full.
    String,
}

impl ColumnType {
    fn of_cell(cell: Cell) -> Option<Self> {
        static PAST_DECIMALS: LazyLock<BigUint> = LazyLock::new(|| BigUint::from(10u8).pow(DECIMAL_DIGITS.into()));
        match cell {
            Cell::Empty => None,
            Cell::Integer(_) => Some(Self::Integer),
            Cell::Big(number) if *number.magnitude() < *PAST_DECIMALS => Some(Self::Decimal),
            Cell::Big(_) | Cell::Word(_) | Cell::Text(_) => Some(Self::String),
        }
    }

    /// The narrowest type for a column of a batch, or `None` if all its cells are empty.
    pub fn of(batch: &Batch, column: usize) -> Option<Self> {
        if batch.integers(column).is_some() {
            return Some(Self::Integer);
        }
        let mut widest = None;
        for row in batch.rows() {
            widest = widest.max(Self::of_cell(row.cell(column)));
            if widest == Some(Self::String) {
                break;
            }
        }
        widest
    }

    /// The type for a column that has no cell to go by, so that an empty result can be joined to a full one.
    pub fn by_name(name: &str) -> Self {
        if STRING_COLUMNS.contains(&name) { Self::String } else { Self::Integer }
    }
}

/// A cell of a column whose type is at most [`ColumnType::Decimal`], unless it is empty.
pub fn decimal(cell: Cell) -> Option<i128> {
    match cell {
        Cell::Integer(number) => Some(number.into()),
        Cell::Big(number) => number.to_i128(),
        Cell::Empty | Cell::Word(_) | Cell::Text(_) => None,
    }
}
