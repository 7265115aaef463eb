//! What a file says, in the same terms whatever its shape.

use num_bigint::BigInt;

use super::cell;
use crate::base::error::Result;
use crate::base::nimber::Outcome;

/// Which position a row is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The one written so.
    Position(String),
    /// The same, from a column that says it is a word.
    Word(String),
    /// The same, from a column or an index that says it is a heap.
    Heap(String),
    /// The next in row order, as the file gives only values.
    Next,
    /// The one with so many before it in row order.
    Nth(u64),
}

/// What is said of a position. Either part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// Its value.
    pub value: Option<BigInt>,
    /// Who wins.
    pub outcome: Option<Outcome>,
    /// The exponents of its genus, whose base is the value.
    pub exponents: Option<String>,
}

impl Claim {
    /// The value or the outcome in a cell.
    pub(super) fn in_cell(text: &str) -> Result<Self> {
        if let Some(outcome) = cell::outcome(text) {
            return Ok(Self { outcome: Some(outcome), ..Self::default() });
        }
        let (value, exponents) =
            cell::genus(text).map_or((text, None), |(value, exponents)| (value, Some(exponents.into())));
        Ok(Self { value: Some(cell::integer(value)?), outcome: None, exponents })
    }

    /// Whether nothing is said.
    pub fn is_empty(&self) -> bool {
        self.value.is_none() && self.outcome.is_none()
    }
}

/// One statement of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A position, with what is claimed of it.
    Row {
        /// The position.
        place: Place,
        /// What the file says of it.
        claim: Claim,
        /// The name and text of each cell that is no part of the position, if those were asked for.
        others: Vec<(String, String)>,
    },
    /// FindStat's `====>`: the values of the positions before it, in no particular order.
    Distribution(Vec<BigInt>),
}

impl Entry {
    /// A position of which nothing is said.
    pub(super) fn bare(place: Place) -> Self {
        Self::Row { place, claim: Claim::default(), others: Vec::new() }
    }

    /// A position, with the value or outcome in a cell.
    pub(super) fn valued(place: Place, cell: &str) -> Result<Self> {
        Ok(Self::Row { place, claim: Claim::in_cell(cell)?, others: Vec::new() })
    }
}
