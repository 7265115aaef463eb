//! A formula for the value at each point: one expression if there is one, and else a list of cases.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::condition::burden;
use super::cover::Coverer;
use super::points::Points;
use super::pool::Pool;
use super::quantity::{Kind, Quantity};
use super::sample::Number;
use super::view::View;
use crate::base::control::Control;
use crate::base::error::Result;

/// Two quantities are first matched at so many points.
const PROBES: usize = 24;
/// The expressions that are tried for the first case.
const TRIED: usize = 3;
const MOST_CASES: usize = 6;
/// A list is read only where each entry serves so many points. Otherwise it is the table itself.
const POINTS_AN_ENTRY: usize = 2;

/// A text of at most so many characters.
pub fn formula(view: &View, pool: &Pool, longest: usize, control: &Control) -> Result<Option<String>> {
    Finder { view, pool, coverer: Coverer::new(view, pool, control) }.cases(
        &Points::all(view.size()),
        MOST_CASES,
        longest,
    )
}

struct Finder<'a> {
    view: &'a View,
    pool: &'a Pool,
    coverer: Coverer<'a>,
}

impl Finder<'_> {
    /// A text that is right at the points that are `left`.
    fn cases(&mut self, left: &Points, most_cases: usize, longest: usize) -> Result<Option<String>> {
        let with_points = |quantity: Quantity| {
            let right = self.agreeing(&quantity).and(left);
            (quantity, right)
        };
        let mut candidates: Vec<(Quantity, Points)> = self.candidates(left).into_iter().map(with_points).collect();
        candidates.retain(|(quantity, _)| quantity.text.len() <= longest);
        candidates.sort_by_cached_key(|(quantity, right)| (Reverse(right.count()), quantity.text.len()));
        candidates.dedup_by(|(_, one), (_, other)| one == other);
        candidates.truncate(if most_cases == MOST_CASES { TRIED } else { 1 });
        // The P-positions often have a description of their own.
        let zero = (most_cases == MOST_CASES).then(|| with_points(Quantity::constant(0, self.view.size())));
        candidates.extend(zero.filter(|(_, lost)| !lost.is_empty()));
        let mut best: Option<String> = None;
        for (quantity, right) in &candidates {
            let wrong = left.without(right);
            if wrong.is_empty() {
                return Ok(Some(quantity.text.clone()));
            }
            let frame = "if  then  else ".len() + quantity.text.len();
            let Some(room) = best.as_ref().map_or(longest, String::len).checked_sub(frame).filter(|_| most_cases > 1)
            else {
                continue;
            };
            let Some((condition, rest)) = self.separating(right, &wrong, room)? else { continue };
            if let Some(others) = self.cases(&rest, most_cases - 1, room - condition.len())? {
                best = Some(format!("if {condition} then {} else {others}", quantity.text));
            }
        }
        Ok(best)
    }

    /// A condition that keeps out the `wrong` points, and the points that it leaves to later cases.
    fn separating(&mut self, right: &Points, wrong: &Points, longest: usize) -> Result<Option<(String, Points)>> {
        // Past a preperiod nothing is wrong, and it does not matter what is right before it.
        for pile in self.view.coordinates.iter().filter(|pile| pile.kind == Kind::Ordered) {
            let last = wrong.iter().map(|point| pile.values[point]).max().unwrap_or(0);
            let mut early = Points::by(&pile.values, |size| size <= last).and(right);
            early.add(wrong);
            let text = pile.compared(">", last);
            if 2 * last < pile.range()[1] && early.count() <= right.count() && text.len() <= longest {
                return Ok(Some((text, early)));
            }
        }
        let texts = self.coverer.either_way(right, wrong, longest)?;
        Ok(texts
            .into_iter()
            .filter(|text| text.len() <= longest)
            .min_by_key(|text| burden(text))
            .map(|text| (text, wrong.clone())))
    }

    fn agreeing(&self, quantity: &Quantity) -> Points {
        let misses: Vec<Number> =
            quantity.values.iter().zip(&self.view.values).map(|(one, other)| one ^ other).collect();
        Points::by(&misses, |miss| miss == 0)
    }

    /// Expressions that may be right at many of the points.
    fn candidates(&self, left: &Points) -> Vec<Quantity> {
        let (wanted, probes) = (&self.view.values, left.spread(PROBES));
        let commonest = |numbers: &mut dyn Iterator<Item = Number>| {
            let numbers: Vec<Number> = numbers.collect();
            let count = |number: &Number| numbers.iter().filter(|other| *other == number).count();
            numbers.iter().map(|number| (count(number), -number.abs(), *number)).max().unwrap_or_default()
        };
        let (_, _, usual) = commonest(&mut probes.iter().map(|&point| wanted[point]));
        let mut candidates = vec![Quantity::constant(usual, self.view.size())];
        for quantity in &self.pool.quantities {
            let (hits, _, shift) =
                commonest(&mut probes.iter().map(|&point| wanted[point].wrapping_sub(quantity.values[point])));
            candidates.extend((5 * hits >= probes.len()).then(|| quantity.plus(shift)));
            candidates.extend(self.list_by(quantity, wanted, left));
        }
        candidates.extend(self.arithmetic_periods(left));
        candidates.extend(self.pairs(&probes));
        candidates
    }

    /// The list of the last `wanted` number for each value of a quantity, if that is right nearly everywhere.
    fn list_by(&self, key: &Quantity, wanted: &[Number], left: &Points) -> Option<Quantity> {
        let entries = (key.kind == Kind::Cyclic
            || self.view.coordinates.len() == 1 && key.text == self.view.coordinates[0].text)
            .then(|| left.iter().map(|point| key.values[point]).max())??;
        let mut entries = vec![0; entries as usize + 1];
        left.iter().for_each(|point| entries[key.values[point] as usize] = wanted[point]);
        let is_right = |&point: &usize| entries[key.values[point] as usize] == wanted[point];
        // A preperiod is listed outright, as the case before it has shown that it ends.
        let is_preperiod = key.kind == Kind::Ordered && 2 * entries.len() <= self.view.size();
        let is_supported = key.kind == Kind::Cyclic && POINTS_AN_ENTRY * entries.len() <= left.count();
        (is_preperiod || is_supported && 3 * left.iter().filter(is_right).count() >= 2 * left.count())
            .then(|| key.picking(&entries))
    }

    /// A list by a pile's remainder, to which each period adds the same.
    fn arithmetic_periods(&self, left: &Points) -> Vec<Quantity> {
        let mut found = Vec::new();
        let Some(last) = left.iter().last() else { return found };
        for (pile, &modulus) in
            self.view.coordinates.iter().flat_map(|pile| self.pool.moduli.iter().map(move |modulus| (pile, modulus)))
        {
            let earlier = left.iter().filter(|&point| pile.values[point] + modulus == pile.values[last]).last();
            let Some(saltus) =
                earlier.map(|point| self.view.values[last] - self.view.values[point]).filter(|&saltus| saltus > 0)
            else {
                continue;
            };
            let periods = pile.quotient(modulus);
            let rests = Vec::from_iter(
                self.view
                    .values
                    .iter()
                    .zip(&periods.values)
                    .map(|(value, count)| value.wrapping_sub(count.wrapping_mul(saltus))),
            );
            let list = self.list_by(&pile.remainder(modulus), &rests, left);
            found.extend(list.map(|list| Quantity::sum(&[(saltus, &periods), (1, &list)])));
        }
        found
    }

    /// Sums and nim-sums of two quantities that are right at all the probes.
    fn pairs(&self, probes: &[usize]) -> Vec<Quantity> {
        const MOST_FOUND: usize = 50;
        let quantities = &self.pool.quantities;
        let at_probes = |number: &dyn Fn(usize) -> Number| Vec::from_iter(probes.iter().map(|&point| number(point)));
        let by_values: FxHashMap<Vec<Number>, &Quantity> =
            quantities.iter().rev().map(|quantity| (at_probes(&|point| quantity.values[point]), quantity)).collect();
        let (wanted, mut found) = (&self.view.values, Vec::new());
        for one in quantities {
            for factor in [1, -1].into_iter().chain(self.pool.moduli.iter().copied()) {
                let rest = at_probes(&|point| wanted[point].wrapping_sub(one.values[point].wrapping_mul(factor)));
                found.extend(by_values.get(&rest).map(|other| Quantity::sum(&[(factor, one), (1, other)])));
            }
            let rest = at_probes(&|point| wanted[point] ^ one.values[point]);
            found.extend(by_values.get(&rest).map(|other| Quantity::xor(&[one, other])));
            if found.len() >= MOST_FOUND {
                break;
            }
        }
        found
    }
}
