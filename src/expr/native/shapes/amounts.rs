//! Moves that take from a heap amounts that do not depend on the heap, such as `n - k*k for k in 1..isqrt(n)`.

use super::linear::slope;
use crate::expr::native::flat::FlatMove;
use crate::expr::native::flat::build::{are_alike, at, binary, number, numbers, typed, uses, variable};
use crate::expr::tree::{Binary, Clause, Comparison, Expr, Function, Node, Slot, Type, Unary};

/// The slot of the heap.
const HEAP: Slot = 0;

/// Where the clauses hold, the heap may lose the amount of each `k` from `first` to `last` that has one.
#[derive(Clone, Debug)]
pub struct Amounts {
    /// Conditions and definitions that depend on the heap alone.
    pub clauses: Vec<Clause>,
    /// The least `k`, which is not negative.
    pub first: i64,
    /// The greatest `k`.
    pub last: Expr,
    /// With `k` in place of the heap: the list of its one amount.
    pub amount: FlatMove,
}

/// The amounts of a move on one heap, if it has that shape.
pub fn amounts(step: &FlatMove) -> Option<Amounts> {
    let (place, k, list) = step.only_loop().filter(|_| !step.splits && !step.option.ty.is_list())?;
    let (outer, inner) = (&step.clauses[..place], &step.clauses[place + 1..]);
    let mut clauses = vec![Clause::Let(k, variable(HEAP))];
    let (first, last) = match &list.node {
        Node::Range(ends) => (ends[0].constant().filter(|&first| first >= 0)?, ends[1].clone()),
        Node::Call(Function::Primes, bound) => {
            clauses.push(Clause::If(typed(Node::Unary(Unary::IsPrime, Box::new(variable(k))), Type::Condition)));
            (2, bound[0].clone())
        }
        Node::List(items) if items.iter().all(|item| item.constant().is_some()) => {
            clauses[0] = Clause::Let(k, typed(Node::Index(Box::new([list.clone(), variable(HEAP)])), Type::Number));
            (1, number(items.len() as i64))
        }
        _ => return None,
    };

    (slope(&step.option, HEAP)? == 1).then_some(())?;
    let amount = binary(Binary::Subtract, number(0), at(&step.option, HEAP, 0));
    let inner: Vec<&Clause> = inner.iter().filter(|clause| !only_keeps_it_legal(clause, &step.option)).collect();
    let of_the_heap = outer.iter().filter_map(|clause| match clause {
        Clause::Let(slot, _) => Some(*slot),
        Clause::For(..) | Clause::If(_) => None,
    });
    for slot in of_the_heap.chain([HEAP]) {
        (!uses(&amount, slot) && inner.iter().all(|clause| !uses(clause.expr(), slot))).then_some(())?;
    }
    clauses.extend(inner.into_iter().cloned());
    let amount = FlatMove { clauses, option: numbers(vec![amount]), splits: false };
    Some(Amounts { clauses: outer.to_vec(), first, last, amount })
}

/// Whether the clause is `if AMOUNT <= n` or `if n - AMOUNT >= 0`, which holds for every legal option.
fn only_keeps_it_legal(clause: &Clause, option: &Expr) -> bool {
    let Clause::If(Expr { node: Node::Compare(comparison, pair), .. }) = clause else { return false };
    let (lesser, greater) = match comparison {
        Comparison::AtMost => (&pair[0], &pair[1]),
        Comparison::AtLeast => (&pair[1], &pair[0]),
        _ => return false,
    };
    are_alike(&binary(Binary::Subtract, greater.clone(), lesser.clone()), option)
        || lesser.constant() == Some(0) && are_alike(greater, option)
}
