//! Subtraction games: take one of a set of amounts from a heap.

use std::sync::Arc;

use super::stated::Stated;
use crate::base::text::{joined, suggestion};
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::space::heap::Heap;
use crate::syntax::term::{Term, TermKind, amounts};

/// The endless sets that have names, each with its move.
const NAMED_SETS: [(&str, &str); 3] = [
    ("squares", "n - k^2 for k in 1..isqrt(n)"),
    ("primes", "n-k for k in primes(n)"),
    ("fibonacci", "n-k for k in 1..n if isfib(k)"),
];

pub fn build(parameters: &[Term]) -> Built {
    let [term @ Term { kind: TermKind::Call(name, inner), .. }] = parameters else {
        let amounts = amounts(listed(parameters))?;
        let set = joined(&amounts, ",");
        let known = "The values of a finite set are periodic in the end, and `period` proves it.";
        return game(&set, format!("n-k for k in [{set}]"), known)
            .with_structure(Structure::Subtraction(amounts))
            .built();
    };
    let known = "No theorem proves a period for an endless set.";
    match NAMED_SETS.iter().find(|(set, _)| set == name) {
        Some(&(set, take)) if inner.is_empty() => game(set, take.into(), known).built(),
        None if name == "except" && !inner.is_empty() => {
            let set = joined(amounts(listed(inner))?, ",");
            game(&format!("except({set})"), format!("n-k for k in 1..n if not k in [{set}]"), known).built()
        }
        _ => {
            let help = "the named sets are squares, primes, fibonacci and except(a,b,…)";
            Err(term.error("unknown set of amounts").with_help(suggestion(name, NAMED_SETS.map(|(set, _)| set), help)))
        }
    }
}

fn game(set: &str, take: String, known: &str) -> Stated {
    let about = ["Take one of the set's amounts from one heap.".into(), known.into()];
    Stated::new(format!("subtraction({set})"), Arc::new(Heap), Text::on_heap(vec![take]), about)
}

/// The amounts may be given one by one, or as one list.
fn listed<'t, 'a>(parameters: &'t [Term<'a>]) -> &'t [Term<'a>] {
    match parameters {
        [Term { kind: TermKind::List(items), .. }] if !items.is_empty() => items,
        _ => parameters,
    }
}
