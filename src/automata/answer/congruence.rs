//! Whether two positions have the same outcome whatever is added to both (Guo and Miller's congruence).

use num_bigint::BigUint;

use super::layout::Layout;
use super::tuples::first;
use crate::automata::allowance::Allowance;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::domain::Domain;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::{Linear, Variable};
use crate::base::error::Result;

/// Piles that, added place by place to both positions, make just one of them a P-position. `None` if none do.
///
/// A defeated position is no P-position, and a sum that takes a confined pile past its bound tells nothing.
pub fn witness(
    losing: &Automaton,
    domain: &Domain,
    pair: [&[BigUint]; 2],
    allowance: &Allowance,
) -> Result<Option<Vec<BigUint>>> {
    if pair[0] == pair[1] {
        return Ok(None);
    }
    allowance.begin("comparing the positions")?;
    let compiler = Compiler::new(losing.base(), allowance);
    let added = Variable::piles(domain.piles());
    let mut witnesses = Vec::new();
    for [loser, winner] in [pair, [pair[1], pair[0]]] {
        let mut layout = Layout::default();
        let lost = sum(&mut layout, loser, &added, &compiler)?;
        let won = sum(&mut layout, winner, &added, &compiler)?;
        let won_piles: Vec<Term> = won.iter().map(|&pile| pile.into()).collect();
        layout.parts.push(losing.applied(&lost, allowance)?);
        layout.parts.push(losing.applied(&won, allowance)?.complement(allowance)?);
        layout.parts.push(compiler.compile(&domain.bounds_hold(&won_piles))?);
        let extra = layout.least_extra(compiler.base, allowance)?;
        witnesses.extend(first(&layout.solutions(compiler.base, extra, allowance)?, &added, allowance)?);
    }
    Ok(witnesses.into_iter().min_by_key(|piles| (piles.iter().max().cloned(), piles.clone())))
}

/// New variables for `position` with `added` added to it.
fn sum(layout: &mut Layout, position: &[BigUint], added: &[Variable], compiler: &Compiler) -> Result<Vec<Variable>> {
    let add = |(pile, &added): (&BigUint, &Variable)| {
        let (pile, sum) = (layout.constant(added, pile.clone()), added.beside());
        layout.parts.push(compiler.compile(&Predicate::equal(sum, Linear::from(pile) + added.into()))?);
        Ok(sum)
    };
    position.iter().zip(added).map(add).collect()
}
