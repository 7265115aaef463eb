//! What a parameter of a definition is given.

use std::fmt;

use crate::base::text::joined;

/// The value of a parameter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Argument {
    /// A number.
    Number(i64),
    /// A list of numbers.
    List(Vec<i64>),
    /// `*`: the parameter becomes a last pile, which no move changes.
    Any,
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::List(items) => write!(f, "[{}]", joined(items, ",")),
            Self::Any => f.write_str("*"),
        }
    }
}
