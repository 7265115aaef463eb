//! What an expression comes to when its variables are unknown.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::base::error::{Error, Result};
use crate::base::limits::UNROLLED;
use crate::expr::tree::Type;

/// The reason for `unknown`, when no automaton can follow `part`.
pub fn outside(part: &str) -> Error {
    Error::limit(format!("{part} is outside the method"))
}

/// The meaning of an expression.
#[derive(Clone, Debug)]
pub enum Value {
    Number(Term),
    Condition(Predicate),
    /// A list with a known greatest length. Each item is there only where its guard holds.
    Items(Vec<(Predicate, Value)>),
    /// The list `a..b`.
    Range(Term, Term),
    /// The list `tuples([…])` of these lists.
    Tuples(Vec<Value>),
}

impl Value {
    /// A list of exactly these items.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Items(items.into_iter().map(|item| (true.into(), item)).collect())
    }

    /// Stands in where evaluation fails.
    pub fn blank(ty: &Type) -> Self {
        if ty.is_list() { Self::Items(Vec::new()) } else { Self::Number(Term::number(0)) }
    }

    /// The number. A condition is 1 or 0.
    pub fn term(self) -> Result<Term> {
        match self {
            Self::Number(term) => Ok(term),
            Self::Condition(condition) => Ok(Term::indicator(&condition)),
            _ => Err(outside("a list in place of a number")),
        }
    }

    /// The condition, which may have been carried as 1 or 0.
    pub fn predicate(self) -> Result<Predicate> {
        match self {
            Self::Condition(condition) => Ok(condition),
            number => Ok(Term::number(0).less(&number.term()?)),
        }
    }

    /// How many items a range has, if that depends on no variable.
    pub fn range_length(&self) -> Option<u64> {
        let Self::Range(first, last) = self else { return None };
        let length: BigInt = last.minus(first).as_number()? + 1;
        Some(length.max(BigInt::ZERO).to_u64().unwrap_or(u64::MAX))
    }

    /// The items that a list may have, each with its guard.
    pub fn items(self) -> Result<Vec<(Predicate, Self)>> {
        let length = self.range_length();
        match (self, length) {
            (Self::Items(items), _) => Ok(items),
            (Self::Range(first, _), Some(length)) => {
                let item = |step| (true.into(), Self::Number(first.plus(&Term::number(step))));
                Ok((0..UNROLLED.check(length)?).map(item).collect())
            }
            (Self::Tuples(factors), _) => tuples(factors),
            _ => Err(outside("this use of a list whose length has no bound")),
        }
    }

    /// The items of a list whose length depends on no variable.
    pub fn fixed(self) -> Result<Vec<Self>> {
        let certain = |(guard, item): (Predicate, Self)| match guard.as_constant() {
            Some(is_there) => is_there.then_some(Ok(item)),
            None => Some(Err(outside("this use of a list whose length varies"))),
        };
        self.items()?.into_iter().filter_map(certain).collect()
    }

    /// The numbers of a list whose length depends on no variable.
    pub fn terms(self) -> Result<Vec<Term>> {
        self.fixed()?.into_iter().map(Self::term).collect()
    }

    /// `then` where the condition holds, and `otherwise` elsewhere.
    pub fn choose(condition: &Predicate, then: Self, otherwise: Self) -> Result<Self> {
        Ok(match (then, otherwise) {
            (then, _) if condition.as_constant() == Some(true) => then,
            (_, otherwise) if condition.as_constant() == Some(false) => otherwise,
            (Self::Condition(then), Self::Condition(otherwise)) => Self::Condition(condition.choose(then, otherwise)),
            (then @ (Self::Number(_) | Self::Condition(_)), otherwise) => {
                Self::Number(Term::choose(condition, &then.term()?, &otherwise.term()?))
            }
            (Self::Range(a, b), Self::Range(c, d)) => {
                Self::Range(Term::choose(condition, &a, &c), Term::choose(condition, &b, &d))
            }
            (then, otherwise) => Self::Items(choose_items(condition, then.items()?, otherwise.items()?)?),
        })
    }

    /// Where two numbers, or two lists of fixed lengths, are equal.
    pub fn equals(self, other: Self) -> Result<Predicate> {
        if matches!(self, Self::Number(_) | Self::Condition(_)) {
            return Ok(self.term()?.equals(&other.term()?));
        }
        let (left, right) = (self.fixed()?, other.fixed()?);
        if left.len() != right.len() {
            return Ok(false.into());
        }
        let pairs = left.into_iter().zip(right).map(|(left, right)| left.equals(right));
        Ok(Predicate::all(pairs.collect::<Result<Vec<_>>>()?))
    }
}

type Items = Vec<(Predicate, Value)>;

fn choose_items(condition: &Predicate, then: Items, otherwise: Items) -> Result<Items> {
    if then.len() == otherwise.len() {
        let choose = |((then_guard, then), (other_guard, otherwise)): ((Predicate, Value), (Predicate, Value))| {
            let is_certain = then_guard.as_constant() == Some(true) && other_guard.as_constant() == Some(true);
            let guard = if is_certain { then_guard } else { condition.choose(then_guard, other_guard) };
            Ok((guard, Value::choose(condition, then, otherwise)?))
        };
        return then.into_iter().zip(otherwise).map(choose).collect();
    }
    let within =
        |items: Items, branch: Predicate| items.into_iter().map(move |(guard, item)| (branch.and(guard), item));
    Ok(within(then, condition.clone()).chain(within(otherwise, !condition.clone())).collect())
}

/// One item of each list, in lexicographic order.
fn tuples(factors: Vec<Value>) -> Result<Items> {
    let mut tuples: Vec<(Predicate, Vec<Value>)> = vec![(true.into(), Vec::new())];
    for factor in factors {
        let items = factor.items()?;
        UNROLLED.check(tuples.len() * items.len())?;
        let pairs = tuples.iter().flat_map(|tuple| items.iter().map(move |item| (tuple, item)));
        let longer = pairs.map(|((guard, tuple), (also, item))| {
            (guard.and(also.clone()), [&tuple[..], std::slice::from_ref(item)].concat())
        });
        tuples = longer.collect();
    }
    Ok(tuples.into_iter().map(|(guard, tuple)| (guard, Value::list(tuple))).collect())
}
