//! Guy and Smith's argument for a period, in a game on one heap and some confined tags whose moves may split it in two.
//!
//! Say that every row of the table has the period from `start` on. If, past the table, the options of a heap and those of
//! a heap one period larger differ only in one part, which is also one period larger and at least `start`, then by
//! induction they have the same values. Automata decide that from the rules, for all heaps.

use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::{Form, Predicate};
use crate::automata::lower::rules::Relations;
use crate::automata::variable::{Linear, Variable};
use crate::base::error::Result;
use crate::solve::period::Period;

/// Whether a period with no saltus, which all the rows have up to the heap `last`, holds for ever. `heap` is the place of that pile.
pub fn holds_for_ever(
    relations: &Relations,
    heap: usize,
    period: Period,
    last: u64,
    compiler: &Compiler,
) -> Result<bool> {
    compiler.allowance.begin("proving the period")?;
    relations.needs.exclude_faults(compiler)?;
    let (count, own) = (relations.domain.piles(), Variable::pile(heap));
    let Some(first) = (last + 1).checked_sub(period.length).filter(|&first| first >= period.start) else {
        return Ok(false);
    };
    let from = |least: u64| Predicate::at_most(Linear::number(least), own);
    let part = || Vec::from_iter(Variable::piles(count).iter().map(|pile| pile.beside()));
    let (one, other) = (part(), part());

    let mut failures = Vec::new();
    for kind in relations.kinds.iter().filter(|kind| !(count..=2 * count).contains(&kind.option.len())) {
        failures.push(Predicate::all([relations.positions(), from(first), kind.holds.clone()]));
    }
    for orders in [vec![one.clone()], vec![[&one[..], &other].concat(), [&other[..], &one].concat()]] {
        let kinds = || relations.kinds.iter().filter(|kind| kind.option.len() == orders[0].len());
        let moves = Predicate::any(orders.iter().flat_map(|parts| kinds().map(|kind| kind.leads_to(parts))));
        let moves = compiler.compile(&relations.positions().and(moves))?;
        let (heaps, is_move) =
            (Vec::from_iter(orders[0].iter().copied().skip(heap).step_by(count)), renamed(&moves, &[]));
        let shifted = |part: Variable, is_up: bool| {
            let (new_heap, new_part) = (own.beside(), part.beside());
            let pairs =
                [[own, new_heap], [part, new_part]].map(|[old, new]| if is_up { [old, new] } else { [new, old] });
            let apart = pairs.map(|[low, high]| Predicate::equal(Linear::from(low).plus(period.length), high));
            let is_late = Predicate::at_most(Linear::number(period.start), pairs[1][0]);
            let is_option = renamed(&moves, &[[own, new_heap], [part, new_part]]);
            Predicate::exists(vec![new_heap, new_part], Predicate::all(apart.into_iter().chain([is_late, is_option])))
        };
        let has_no_twin = |is_up: bool| !Predicate::any(heaps.iter().map(|&part| shifted(part, is_up)));
        let grows = Predicate::any(heaps.iter().map(|&part| Predicate::less(own, part)));
        for (least, fails) in [(first, grows), (first, has_no_twin(true)), (last + 1, has_no_twin(false))] {
            failures.push(Predicate::all([is_move.clone(), from(least), fails]));
        }
    }
    for failure in &failures {
        if compiler.is_satisfiable(compiler.conjuncts(failure)?)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Where a set holds, with the second of each pair of variables in place of the first.
fn renamed(set: &Automaton, pairs: &[[Variable; 2]]) -> Predicate {
    let new = |track: &Variable| pairs.iter().find(|[old, _]| old == track).map_or(*track, |[_, new]| *new);
    Form::Accepted(set.clone(), set.tracks().iter().map(new).collect()).into()
}
