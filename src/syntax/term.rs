//! A game's name as a tree, and the checks on its parameters.

use std::fmt;

use crate::base::error::{Error, Result, Span};
use crate::base::limits::{self, Limit};
use crate::base::text::joined;
use crate::space::notation::Digits;

/// A game's name, or one of its parameters.
#[derive(Clone, Debug)]
pub struct Term<'a> {
    /// What it is.
    pub kind: TermKind<'a>,
    /// Where it stands in the command.
    pub span: Span,
}

/// The kinds of [`Term`].
#[derive(Clone, Debug)]
pub enum TermKind<'a> {
    /// A name in lower case, with its parameters if it has any.
    Call(String, Vec<Term<'a>>),
    /// Digits, perhaps with a point, and whether a minus sign precedes them.
    Number(Digits<'a>, bool),
    /// `[...]`.
    List(Vec<Term<'a>>),
    /// `*`, for every value of a parameter at once.
    Any,
}

impl<'a> Term<'a> {
    /// An error that points at this term.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(&self.span)
    }

    /// The parameters, if this is a call of `name`.
    pub fn call(&self, name: &str) -> Option<&[Term<'a>]> {
        match &self.kind {
            TermKind::Call(called, parameters) if called == name => Some(parameters),
            _ => None,
        }
    }

    /// The items, if this is a list; `what` names it in the error.
    pub fn list(&self, what: &str) -> Result<&[Term<'a>]> {
        match &self.kind {
            TermKind::List(items) => Ok(items),
            _ => Err(self.error(format!("{what} must be a list in square brackets"))),
        }
    }

    /// An integer of either sign.
    pub fn integer(&self, what: &str) -> Result<i64> {
        match self.kind {
            TermKind::Number(digits, negative) if !digits.text.contains('.') => {
                let size = digits.bounded(limits::PARAMETER)? as i64;
                Ok(if negative { -size } else { size })
            }
            TermKind::Any => Err(self.error("only a parameter of a defined game can be `*`")),
            _ => Err(self.error(format!("{what} must be a whole number"))),
        }
    }

    /// An integer that is at least 1.
    pub fn positive(&self, what: &str) -> Result<u64> {
        let number = self.integer(what)?;
        u64::try_from(number)
            .ok()
            .filter(|&number| number > 0)
            .ok_or_else(|| self.error(format!("{what} must be at least 1, not {number}")))
    }

    /// A number of piles.
    pub fn piles(&self) -> Result<usize> {
        Ok(self.within(limits::PILES, self.positive("the number of piles n")?)? as usize)
    }

    /// Holds an amount that this term gives to a limit.
    pub fn within(&self, limit: Limit, amount: impl TryInto<u64>) -> Result<u64> {
        limit.check(amount).map_err(|error| error.at(&self.span))
    }
}

/// The parameters `(n, k)` with 1 <= k <= n.
pub fn piles_and_reach(parameters: &[Term]) -> Result<(usize, usize)> {
    let (n, k) = (parameters[0].piles()?, parameters[1].positive("k")?);
    if k > n as u64 {
        return Err(parameters[1].error(format!("k must be at most the number of piles n, but k = {k} > n = {n}")));
    }
    Ok((n, k as usize))
}

/// Positive amounts as a set, in ascending order.
pub fn amounts(terms: &[Term]) -> Result<Vec<u64>> {
    let mut amounts = terms.iter().map(|term| term.positive("an amount")).collect::<Result<Vec<_>>>()?;
    amounts.sort_unstable();
    amounts.dedup();
    Ok(amounts)
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            TermKind::Call(name, parameters) if parameters.is_empty() => f.write_str(name),
            TermKind::Call(name, parameters) => write!(f, "{name}({})", joined(parameters, ",")),
            TermKind::Number(digits, negative) => write!(f, "{}{}", if *negative { "-" } else { "" }, digits.text),
            TermKind::List(items) => write!(f, "[{}]", joined(items, ",")),
            TermKind::Any => f.write_str("*"),
        }
    }
}
