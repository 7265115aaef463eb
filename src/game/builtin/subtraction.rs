//! Subtraction games: take one of a set of amounts from a heap.

use std::sync::{Arc, PoisonError, RwLock};

use crate::base::control::Control;
use crate::base::text::{joined, suggestion};
use crate::game::options::{Flow, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::space::heap::Heap;
use crate::space::{Space, fibonacci};
use crate::syntax::term::{Term, TermKind, amounts};

/// The endless sets that have names.
pub const NAMED_SETS: [&str; 3] = ["squares", "primes", "fibonacci"];

enum Subtraction {
    Finite(Vec<u64>),
    /// Every amount but these.
    Except(Vec<u64>),
    Squares,
    /// The primes found so far, from 2 on without a gap.
    Primes(RwLock<Vec<u64>>),
    Fibonacci,
}

pub fn build(parameters: &[Term]) -> Built {
    Ok(Arc::new(match parameters {
        [term @ Term { kind: TermKind::Call(name, inner), .. }] => match (name.as_str(), inner.len()) {
            ("squares", 0) => Subtraction::Squares,
            ("primes", 0) => Subtraction::Primes(RwLock::new(vec![2, 3])),
            ("fibonacci", 0) => Subtraction::Fibonacci,
            ("except", 1..) => Subtraction::Except(amounts(listed(inner))?),
            _ => {
                return Err(term.error("unknown set of amounts").with_help(suggestion(
                    name,
                    NAMED_SETS,
                    "the named sets are squares, primes, fibonacci and except(a,b,…)",
                )));
            }
        },
        _ => Subtraction::Finite(amounts(listed(parameters))?),
    }))
}

/// The amounts may be given one by one, or as one list.
fn listed<'t, 'a>(parameters: &'t [Term<'a>]) -> &'t [Term<'a>] {
    match parameters {
        [Term { kind: TermKind::List(items), .. }] if !items.is_empty() => items,
        _ => parameters,
    }
}

/// Takes each prime up to `heap`, finding more of them only as the visitor asks.
fn take_primes(primes: &RwLock<Vec<u64>>, heap: u64, mut take: impl FnMut(u64) -> Flow) -> Flow {
    let mut done = 0;
    loop {
        let known = primes.read().unwrap_or_else(PoisonError::into_inner);
        known[done..].iter().take_while(|&&prime| prime <= heap).try_for_each(|&prime| take(prime))?;
        done = known.len();
        if known[done - 1] >= heap {
            return crate::game::options::GO_ON;
        }
        drop(known);
        let mut known = primes.write().unwrap_or_else(PoisonError::into_inner);
        let is_prime =
            |n: &u64| known.iter().take_while(|&prime| prime * prime <= *n).all(|prime| !n.is_multiple_of(*prime));
        let next = (known[known.len() - 1] + 1..u64::MAX).find(is_prime);
        known.extend(next);
    }
}

impl Rules for Subtraction {
    fn name(&self) -> String {
        let set = match self {
            Self::Finite(amounts) => &joined(amounts, ","),
            Self::Except(amounts) => &format!("except({})", joined(amounts, ",")),
            Self::Squares => NAMED_SETS[0],
            Self::Primes(_) => NAMED_SETS[1],
            Self::Fibonacci => NAMED_SETS[2],
        };
        format!("subtraction({set})")
    }

    fn space(&self) -> Arc<dyn Space> {
        Arc::new(Heap)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        let heap = position[0];
        let fits = |&amount: &u64| amount <= heap;
        let take = |amount| visit(&[&[heap - amount]]);
        match self {
            Self::Finite(amounts) => amounts.iter().copied().take_while(fits).try_for_each(take),
            Self::Except(amounts) => {
                (1..=heap).filter(|amount| amounts.binary_search(amount).is_err()).try_for_each(take)
            }
            Self::Squares => (1..=heap.isqrt()).map(|root| root * root).try_for_each(take),
            Self::Primes(primes) => take_primes(primes, heap, take),
            Self::Fibonacci => fibonacci().take_while(fits).try_for_each(take),
        }
    }

    fn about(&self) -> [String; 2] {
        let known = match self {
            Self::Finite(_) => "The values of a finite set are periodic in the end, and `period` proves it.",
            _ => "No theorem proves a period for an endless set.",
        };
        ["Take one of the set's amounts from one heap.".into(), known.into()]
    }

    fn structure(&self) -> Structure {
        match self {
            Self::Finite(amounts) => Structure::Subtraction(amounts[amounts.len() - 1]),
            _ => Structure::General,
        }
    }
}
