//! The conditions under which a rule set and a defeated set make a game.

use num_bigint::BigInt;
use num_integer::Integer;
use rustc_hash::FxHashSet;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::simplex::maximise;
use crate::base::text::joined;
use crate::game::shape::Vectors;

/// The positive weights of least sum, then lexicographically least, under which every rule lowers a position.
pub fn weights(rules: &Vectors, axes: usize) -> Result<Vec<u64>> {
    let Some(least) = least_real_sum(rules, axes) else {
        let message = "play might not end: there are no positive weights under which every rule lowers a position";
        return Err(Error::input(message));
    };
    let mut search = WeightFinder { rules, weights: vec![0; axes], steps: 0 };
    let mut sum = limits::LATTICE_WEIGHT.check(least)?;
    while !search.complete(0, sum)? {
        sum += 1;
    }
    Ok(search.weights)
}

/// The least sum of real weights of at least 1, rounded up, or `None` if there are none.
///
/// It solves the dual problem, which is
/// feasible at the origin and unbounded exactly when no weights exist.
fn least_real_sum(rules: &Vectors, axes: usize) -> Option<BigInt> {
    let constraints = (0..axes).map(|axis| (rules.iter().map(|rule| rule[axis].into()).collect(), 1));
    let goal: Vec<BigInt> = rules.iter().map(|rule| (1 - rule.iter().sum::<i64>()).into()).collect();
    maximise(&goal, constraints.collect()).map(|optimum| optimum.goal.div_ceil(&optimum.denominator) + axes)
}

struct WeightFinder<'a> {
    rules: &'a Vectors,
    weights: Vec<u64>,
    steps: u64,
}

impl WeightFinder<'_> {
    /// Shares `left` among the axes from `axis` on, in lexicographic order, until every rule lowers.
    fn complete(&mut self, axis: usize, left: u64) -> Result<bool> {
        self.steps = limits::LATTICE_STEPS.check(self.steps + self.rules.len() as u64)?;
        let later = (self.weights.len() - axis) as u64;
        let can_lower = |rule: &Vec<i64>| {
            let (done, rest) = rule.split_at(axis);
            let so_far: i128 =
                done.iter().zip(&self.weights).map(|(&entry, &weight)| i128::from(entry) * i128::from(weight)).sum();
            let spare = i128::from(left - later) * i128::from(rest.iter().copied().max().unwrap_or(0));
            so_far + i128::from(rest.iter().sum::<i64>()) + spare > 0
        };
        if !self.rules.iter().all(can_lower) {
            return Ok(false);
        }
        if later == 1 {
            self.weights[axis] = left;
            return Ok(true);
        }
        for weight in 1..=left - later + 1 {
            self.weights[axis] = weight;
            if self.complete(axis + 1, left - weight)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whatever a sum of rules reaches from a defeated position must be defeated too.
pub fn check_closed(rules: &Vectors, defeated: &Vectors, weights: &[u64]) -> Result<()> {
    /// Remembering a point costs about as much as this many steps of the search for weights.
    const STEPS_A_POINT: usize = 40;
    let weight =
        |point: &[i64]| point.iter().zip(weights).map(|(&x, &weight)| i128::from(x) * i128::from(weight)).sum::<i128>();
    let mut seen = FxHashSet::default();
    let mut open: Vec<(Vec<i64>, &[i64])> = defeated.iter().map(|point| (point.clone(), &point[..])).collect();
    // A sum of rules may leave the board on its way, but its weight only falls.
    while let Some((point, origin)) = open.pop() {
        if point.iter().all(|&x| x >= 0) && !defeated.contains(&point) {
            let (origin, point) = (written(origin), written(&point));
            return Err(Error::input(format!(
                "the defeated set is not downward closed: it holds {origin} but not {point}, which the rules reach from it"
            )));
        }
        for rule in rules {
            let next: Vec<i64> = point.iter().zip(rule).map(|(x, step)| x - step).collect();
            if weight(&next) >= 0 && seen.insert(next.clone()) {
                limits::LATTICE_STEPS.check(seen.len() * STEPS_A_POINT)?;
                open.push((next, origin));
            }
        }
    }
    Ok(())
}

pub fn written(vector: &[i64]) -> String {
    format!("[{}]", joined(vector, ","))
}
