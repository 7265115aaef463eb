//! One entry of a result.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// One entry of a [`Batch`](crate::Batch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// Nothing is known, such as the value of a position whose outcome alone is.
    Empty,
    /// An integer that fits 64 bits.
    Integer(i64),
    /// An integer that does not.
    Big(&'a BigInt),
    /// A string of letters, digits and spaces, which no format needs to escape.
    Word(&'a str),
    /// Any other string.
    Text(&'a str),
}

impl<'a> Cell<'a> {
    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Big(_))
    }

    /// The integer, of whatever size.
    pub(crate) fn to_big(self) -> Option<BigInt> {
        match self {
            Self::Integer(number) => Some(number.into()),
            Self::Big(number) => Some(number.clone()),
            Self::Empty | Self::Word(_) | Self::Text(_) => None,
        }
    }

    /// Integers come first, then strings, and an empty cell last.
    pub(crate) fn order(self, other: Self) -> Ordering {
        let kind = |cell: Self| (cell == Self::Empty, !cell.is_number());
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(&b),
            (Self::Word(a) | Self::Text(a), Self::Word(b) | Self::Text(b)) => a.cmp(b),
            _ => kind(self).cmp(&kind(other)).then_with(|| self.to_big().cmp(&other.to_big())),
        }
    }

    /// The integer, roughly.
    pub(crate) fn to_float(self) -> Option<f64> {
        self.to_big()?.to_f64()
    }

    /// The cell as it is printed, with nothing escaped.
    pub(crate) fn to_text(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Big(number) => number.to_string().into(),
            Self::Word(text) | Self::Text(text) => text.into(),
        }
    }

    /// Appends what [`Cell::to_text`] gives, without allocating.
    #[inline(always)]
    pub(crate) fn append_to(self, out: &mut Vec<u8>) {
        match self {
            // Most numbers are tiny, and a copy of fixed length needs no call.
            Self::Integer(digit @ 0..10) => out.push(b'0' + digit as u8),
            Self::Integer(small @ 10..100) => out.extend([b'0' + small as u8 / 10, b'0' + small as u8 % 10]),
            Self::Integer(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Self::Word(text) | Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            Self::Empty | Self::Big(_) => out.extend_from_slice(self.to_text().as_bytes()),
        }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text())
    }
}

/// A cell that outlives its batch. They sort as [`Cell::order`] says.
#[derive(Clone, Debug, Default)]
pub enum OwnedCell {
    /// As [`Cell::Empty`].
    #[default]
    Empty,
    /// As [`Cell::Integer`].
    Integer(i64),
    /// As [`Cell::Big`].
    Big(BigInt),
    /// As [`Cell::Word`].
    Word(String),
    /// As [`Cell::Text`].
    Text(String),
}

impl OwnedCell {
    /// The cell.
    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Empty => Cell::Empty,
            Self::Integer(number) => Cell::Integer(*number),
            Self::Big(number) => Cell::Big(number),
            Self::Word(word) => Cell::Word(word),
            Self::Text(text) => Cell::Text(text),
        }
    }

    /// Whether nothing is known.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }
}

impl From<Cell<'_>> for OwnedCell {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Integer(number) => Self::Integer(number),
            Cell::Big(number) => Self::Big(number.clone()),
            Cell::Word(word) => Self::Word(word.into()),
            Cell::Text(text) => Self::Text(text.into()),
        }
    }
}

impl From<BigInt> for OwnedCell {
    fn from(number: BigInt) -> Self {
        number.to_i64().map_or(Self::Big(number), Self::Integer)
    }
}

impl Ord for OwnedCell {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cell().order(other.cell())
    }
}

impl PartialOrd for OwnedCell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OwnedCell {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OwnedCell {}
