//! Rational strategies (Guo and Miller 2011): the sum of `t^p` over the P-positions `p`, as a rational function.
//!
//! Every term is expanded in one direction, so that it counts each point of a cone once. The signed count of a
//! point must then be 1 at the P-positions and 0 everywhere else, negative coordinates included.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::claims::{Play, Verdict};
use super::least::least;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::lower::fractions::Fraction;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::{Linear, Variable};
use crate::base::error::{Error, Result};
use crate::base::limits::PERMUTED_PILES;
use crate::base::text::joined;

/// The points `apex + k1*steps[0] + k2*steps[1] + ...`, each counted `weight` times.
struct Cone {
    weight: BigInt,
    apex: Vec<BigInt>,
    steps: Vec<Vec<BigInt>>,
}

/// Decides that the fractions add up to the generating function of the P-positions.
pub fn prove_strategy(play: &Play, fractions: &[Fraction], compiler: &Compiler) -> Result<Verdict> {
    compiler.allowance.begin("expanding the strategy")?;
    let (piles, allowance) = (Variable::piles(play.relations.domain.piles()), compiler.allowance);
    let unit = fractions.iter().fold(BigInt::one(), |unit, fraction| unit.lcm(&fraction.divisor));
    let cones = cones(fractions, &unit, piles.len())?;

    let mut counts = counts(&cones, &vec![false; piles.len()], compiler)?;
    let nothing = Automaton::constant(compiler.base, false);
    let losing = counts.remove(&unit).unwrap_or_else(|| nothing.clone()).widened(&piles, allowance)?;
    let solution = Solution { subject: Subject::Outcomes, automaton: losing };
    let verdict = play.prove(solution, Some(&counted(&counts, compiler)?), compiler)?;
    if verdict.counterexample.is_some() {
        return Ok(verdict);
    }
    Ok(Verdict { counterexample: negative_point(&cones, &piles, compiler)?, ..verdict })
}

/// A point with a negative coordinate whose count is not 0.
fn negative_point(cones: &[Cone], piles: &[Variable], compiler: &Compiler) -> Result<Option<Vec<BigInt>>> {
    let vectors = || cones.iter().flat_map(|cone| cone.steps.iter().chain([&cone.apex]));
    let axes: Vec<usize> =
        (0..piles.len()).filter(|&axis| vectors().any(|vector| vector[axis].is_negative())).collect();
    PERMUTED_PILES.check(axes.len())?;
    for orthant in 1..1 << axes.len() {
        let mut is_negative = vec![false; piles.len()];
        axes.iter().enumerate().for_each(|(place, &axis)| is_negative[axis] = orthant >> place & 1 == 1);
        let wrong = counted(&counts(cones, &is_negative, compiler)?, compiler)?;
        if let Some(found) = least(compiler, &wrong, &[], piles)? {
            let signed = |(size, is_negative)| if is_negative { -1 - BigInt::from(size) } else { BigInt::from(size) };
            return Ok(Some(found.numbers.into_iter().zip(is_negative).map(signed).collect()));
        }
    }
    Ok(None)
}

/// The points that have each count, in one orthant. Where it is negative, the pile `n` stands for `-1 - n`.
fn counts(cones: &[Cone], is_negative: &[bool], compiler: &Compiler) -> Result<BTreeMap<BigInt, Automaton>> {
    let allowance = compiler.allowance;
    let mut counts = BTreeMap::from([(BigInt::ZERO, Automaton::constant(compiler.base, true))]);
    for cone in cones {
        let multiples: Vec<Variable> = cone.steps.iter().map(|_| Variable::fresh()).collect();
        let coordinate = |(axis, &is_negative): (usize, &bool)| {
            let pile = Linear::from(Variable::pile(axis));
            let steps =
                Linear::weighted(multiples.iter().copied().zip(cone.steps.iter().map(|step| step[axis].clone())));
            Predicate::equal(if is_negative { (-pile).plus(-1) } else { pile }, steps.plus(cone.apex[axis].clone()))
        };
        let coordinates = Predicate::all(is_negative.iter().enumerate().map(coordinate));
        let points = compiler.compile(&Predicate::exists(multiples, coordinates))?;
        for (count, set) in std::mem::take(&mut counts) {
            for (count, part) in
                [(&count + &cone.weight, set.and(&points, allowance)?), (count, set.without(&points, allowance)?)]
            {
                let merged = counts.get(&count).map_or_else(|| Ok(part.clone()), |known| known.or(&part, allowance))?;
                counts.extend((!merged.is_empty()).then_some((count, merged)));
            }
        }
    }
    Ok(counts)
}

/// The points whose count is not 0.
fn counted(counts: &BTreeMap<BigInt, Automaton>, compiler: &Compiler) -> Result<Automaton> {
    let mut sets = counts.iter().filter(|(count, _)| !count.is_zero());
    sets.try_fold(Automaton::constant(compiler.base, false), |union, (_, set)| union.or(set, compiler.allowance))
}

/// Turns each step to the positive side of one linear function, by `1/(1 - t^b) = -t^-b/(1 - t^-b)`.
/// With a function of its own for each term, the series would not add up to the sum of the terms.
fn cones(fractions: &[Fraction], unit: &BigInt, axes: usize) -> Result<Vec<Cone>> {
    let height = |step: &[BigInt], ratio: &BigInt| step.iter().fold(BigInt::ZERO, |sum, entry| sum * ratio + entry);
    // The weights are powers of a ratio. Each step is level under fewer ratios than it has entries.
    let mut ratio = BigInt::one();
    while fractions.iter().flat_map(|it| &it.periods).any(|step| height(step, &ratio).is_zero()) {
        ratio += 1;
    }
    let cone = |fraction: &Fraction| {
        if rank(fraction.periods.clone(), axes) < fraction.periods.len() {
            let periods = joined(fraction.periods.iter().map(|period| format!("({})", joined(period, ","))), ", ");
            let reason = format!(
                "a term whose denominators have the linearly dependent exponents {periods} is outside the method"
            );
            return Err(Error::limit(reason).with_help("split it into partial fractions"));
        }
        let weight = &fraction.factor * unit / &fraction.divisor;
        let mut cone = Cone { weight, apex: fraction.exponents.clone(), steps: fraction.periods.clone() };
        for step in cone.steps.iter_mut().filter(|step| height(step, &ratio).is_negative()) {
            step.iter_mut().for_each(|entry| *entry = -&*entry);
            cone.apex.iter_mut().zip(&*step).for_each(|(own, entry)| *own += entry);
            cone.weight = -&cone.weight;
        }
        Ok(cone)
    };
    fractions.iter().map(cone).collect()
}

/// How many of the vectors are linearly independent.
fn rank(mut vectors: Vec<Vec<BigInt>>, axes: usize) -> usize {
    let eliminate = |&axis: &usize| {
        let Some(found) = vectors.iter().position(|vector| !vector[axis].is_zero()) else { return false };
        let pivot = vectors.swap_remove(found);
        for vector in &mut vectors {
            let factor = vector[axis].clone();
            vector.iter_mut().zip(&pivot).for_each(|(entry, own)| *entry = &*entry * &pivot[axis] - own * &factor);
        }
        true
    };
    (0..axes).filter(eliminate).count()
}
