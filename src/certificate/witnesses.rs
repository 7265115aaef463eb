//! What the variables of a rule's loops may be, given the position and the option.
//!
//! With them a checker sees that a move is legal by arithmetic alone. They are hints: a wrong or a missing one can only fail the check.

use num_traits::{Signed, Zero};

use super::logic::{Fact, Sum, Summand};
use crate::expr::tree::Comparison;

/// The most ways that are tried for one rule.
const MOST_WAYS: usize = 24;

/// Some lists of a value for each of `loops`, under which `holds` may be true.
pub fn witnesses(holds: &Fact, loops: &[String]) -> Vec<Vec<Sum>> {
    if *holds == Fact::Constant(false) {
        return Vec::new();
    } else if loops.is_empty() {
        return vec![Vec::new()];
    }
    let conjuncts = if let Fact::All(parts) = holds { &parts[..] } else { std::slice::from_ref(holds) };
    let forced = |(place, name): (usize, &String)| {
        let equations = conjuncts.iter().filter(|part| matches!(part, Fact::Compare(Comparison::Equal, _)));
        Some((place, vec![equations.filter_map(|equation| solution(equation, name)).next()?]))
    };
    let fewest = || {
        let places = loops.iter().enumerate().map(|(place, name)| (place, candidates(holds, name)));
        places.min_by_key(|(_, values)| values.len()).expect("there is a loop")
    };
    let (place, values) = loops.iter().enumerate().find_map(forced).unwrap_or_else(fewest);
    let others = [&loops[..place], &loops[place + 1..]].concat();
    let mut ways = Vec::new();
    for value in values {
        for mut way in witnesses(&holds.with(&loops[place], &value), &others) {
            let own = others.iter().zip(&way).fold(value.clone(), |own, (name, value)| own.with(name, value));
            way.insert(place, own);
            ways.extend((ways.len() < MOST_WAYS && !ways.contains(&way)).then_some(way));
        }
    }
    ways
}

/// The value of a name that makes the two sides of a comparison equal, if one does.
fn solution(comparison: &Fact, name: &str) -> Option<Sum> {
    let Fact::Compare(_, [left, right]) = comparison else { return None };
    let excess = left.minus(right);
    let (factor, _) = excess.terms.iter().find(|(_, summand)| matches!(summand, Summand::Name(own) if own == name))?;
    let rest = Sum::name(name).times(factor).minus(&excess);
    (!rest.mentions(name) && !factor.is_zero()).then(|| rest.times(&factor.signum()).quotient(&factor.abs()))
}

/// The values that an equation gives a name, or else those at which some comparison begins to hold.
fn candidates(holds: &Fact, name: &str) -> Vec<Sum> {
    let mut comparisons = Vec::new();
    gather(holds, &mut comparisons);
    let (mut exact, mut near) = (Vec::new(), Vec::new());
    for comparison in comparisons {
        let Some(value) = solution(comparison, name) else { continue };
        let is_equation = matches!(comparison, Fact::Compare(Comparison::Equal, _));
        let (list, values) =
            if is_equation { (&mut exact, vec![value]) } else { (&mut near, vec![value.plus(&Sum::number(1)), value]) };
        for value in values {
            if !list.contains(&value) {
                list.push(value);
            }
        }
    }
    if exact.is_empty() { near } else { exact }
}

/// Every comparison in a fact, those in the conditions of its sums too.
fn gather<'a>(fact: &'a Fact, found: &mut Vec<&'a Fact>) {
    match fact {
        Fact::Constant(_) => {}
        Fact::Not(inner) => gather(inner, found),
        Fact::All(parts) | Fact::Any(parts) => parts.iter().for_each(|part| gather(part, found)),
        Fact::Iff(pair) => pair.iter().for_each(|part| gather(part, found)),
        Fact::Compare(_, sides) => {
            found.push(fact);
            for (_, summand) in sides.iter().flat_map(|side| &side.terms) {
                if let Summand::If(condition, _) = summand {
                    gather(condition, found);
                }
            }
        }
    }
}
