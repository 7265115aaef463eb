//! Guessing the moves that a proof needs, as cases that each give a move in terms of the position.
//!
//! A seed is a point that no case covers yet, with one of its good options. Each pile of that option is matched by some
//! linear or modular expressions, and those that are a good option at the most points are kept. Then `cover` says when.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::condition::{self, Case};
use super::cover::Coverer;
use super::moduli;
use super::points::Points;
use super::pool::{self, Pool, Shapes};
use super::quantity::{Kind, Quantity};
use super::sample::{Number, Sample};
use super::view::View;
use crate::automata::proof::winning::Goal;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::text::joined;

/// A strategy with more cases than this is of no use to a reader or a checker.
pub const MOST_CASES: usize = 150;
/// The points that each case is tried from, and the options of each.
const SEEDS: usize = 2;
const OPTIONS: usize = 4;
/// Moves are matched at so many points.
const PROBES: usize = 150;
/// The unfinished moves that are kept, and the finished ones for which a condition is sought.
const BEAM: usize = 6;
const TRIED: usize = 3;
/// What a case is taken to cost beyond its characters.
const CASE_COST: usize = 40;

/// One case of a strategy.
#[derive(Clone, Debug)]
pub struct Advice {
    /// A condition on the position.
    pub when: String,
    /// The position to move to.
    pub to: String,
}

/// Cases that between them cover every position at which the goal needs a move.
#[derive(Clone, Debug)]
pub struct Strategy {
    /// The cases.
    pub cases: Vec<Advice>,
    /// The name that they give to the value that is to be reached, if that varies.
    pub smaller_value: Option<String>,
}

/// Gives the options of a position that may serve, each with its value.
pub type Options<'a> = &'a mut dyn FnMut(&[Number]) -> Result<Vec<(Vec<Number>, Number)>>;

/// What is asked of a strategy.
#[derive(Clone, Copy)]
pub struct Task {
    /// Where its moves must lead.
    pub goal: Goal,
    /// Whether the sample's values count, or only its outcomes.
    pub of_values: bool,
    /// Whether it is for ascending piles.
    pub is_sorted: bool,
    /// Whether it may have no remainder, and no constant beyond 1. With many piles, those mostly fit by accident.
    pub is_plain: bool,
    /// Whether a move may be given by a nim-sum.
    pub has_nim_sums: bool,
}

/// Cases that are right throughout the sample and cover its points that are open, if it is small enough and some are found.
pub fn guess(
    sample: &Sample,
    task: Task,
    is_open: &dyn Fn(&[Number]) -> bool,
    options_of: Options,
    control: &Control,
) -> Result<Option<Strategy>> {
    let Task { goal, of_values, is_sorted, is_plain, has_nim_sums } = task;
    let by_value = goal == Goal::Reach && of_values;
    let Some(view) = View::for_moves(sample, is_sorted, by_value) else { return Ok(None) };
    let smaller_value = view.coordinates.last().filter(|_| by_value);
    let (mut good, mut options) = (Vec::new(), Vec::new());
    for (point, &place) in view.places.iter().enumerate() {
        if point == 0 || view.places[point - 1] != place {
            options = options_of(&sample.points[place])?;
        }
        let wanted = smaller_value.map_or(0, |value| value.values[point]);
        let serving = options.iter().filter(|(_, value)| goal == Goal::Move || *value == wanted);
        let mut serving = Vec::from_iter(serving.map(|(option, _)| option.clone()));
        serving.sort_unstable();
        serving.dedup();
        good.push(serving);
    }
    let is_wanted = |&point: &usize| {
        !good[point].is_empty() && is_open(&Vec::from_iter(view.coordinates.iter().map(|pile| pile.values[point])))
    };
    let wanted = Points::of(view.size(), (0..view.size()).filter(is_wanted));

    let moduli = if is_plain { Vec::new() } else { moduli::of(sample, of_values) };
    let largest_constant = if is_plain { 1 } else { Number::MAX };
    let (mut pool, lost) = (Pool::new(&view, &moduli, Shapes::Linear), Points::by(&view.values, |value| value == 0));
    pool.add_lookups(&view, &lost);
    let nim_sums = if has_nim_sums { pool.add_nim_moves(&view) } else { Vec::new() };
    let mut finder = Finder::new(&view, &pool, &lost, good, largest_constant);
    finder.sums.extend(nim_sums);
    let cases = finder.cases(wanted, &mut Coverer::new(&view, &pool, control).with_constants_to(largest_constant))?;
    Ok(cases.map(|cases| Strategy { cases, smaller_value: smaller_value.map(|value| value.text.clone()) }))
}

/// The piles of an option.
type Move = Vec<Quantity>;

fn length(step: &[Quantity]) -> usize {
    step.iter().map(|pile| pile.text.len() + 1).sum()
}

struct Finder<'a> {
    view: &'a View,
    pool: &'a Pool,
    /// The options that serve, at each point.
    good: Vec<Vec<Vec<Number>>>,
    /// A pile of an option may be one of these plus a constant.
    sums: Vec<Quantity>,
    /// It may be a remainder of one of these, or be lowered by one.
    dividends: Vec<Quantity>,
    largest_constant: Number,
}

impl<'a> Finder<'a> {
    fn new(
        view: &'a View,
        pool: &'a Pool,
        lost: &Points,
        good: Vec<Vec<Vec<Number>>>,
        largest_constant: Number,
    ) -> Self {
        let piles = Vec::from_iter(&view.coordinates);
        let with_opposites =
            |sums: Vec<Quantity>| -> Vec<Quantity> { sums.into_iter().flat_map(|sum| [sum.negated(), sum]).collect() };
        let mut sums = with_opposites(pool::sums(&piles, if piles.len() <= 3 { 2 } else { 1 }));
        sums.extend(pool::lookups(view, &[], lost).into_iter().map(|[_, list]| list));
        let halved = piles.iter().filter(|_| !pool.moduli.is_empty());
        sums.extend(halved.flat_map(|pile| [pile.quotient(2), pile.plus(1).quotient(2)]));

        let mut dividends = with_opposites(pool::sums(&piles, 1));
        dividends.retain(|sum| piles.len() <= 3 || sum.is_simple());
        Self { view, pool, good, sums, dividends, largest_constant }
    }

    fn cases(&self, mut uncovered: Points, coverer: &mut Coverer) -> Result<Option<Vec<Advice>>> {
        let mut taken: Vec<(String, Vec<Case>)> = Vec::new();
        for _ in 0..MOST_CASES {
            if uncovered.is_empty() {
                let advice = |(to, cases): (String, Vec<Case>)| Advice {
                    when: self.view.framed(&condition::text(&cases, &self.pool.quantities)),
                    to: self.view.framed(&to),
                };
                return Ok(Some(taken.into_iter().map(advice).collect()));
            }
            let mut found = Vec::new();
            for (step, serves) in self.moves(&uncovered) {
                let Some((case, points)) = coverer.one_case(&serves.and(&uncovered), &serves.complement())? else {
                    continue;
                };
                let cost = length(&step) + condition::text(std::slice::from_ref(&case), &self.pool.quantities).len();
                found.push((points.common(&uncovered) as f64 / (cost + CASE_COST) as f64, step, case, points));
            }
            let Some((_, step, case, points)) = found.into_iter().rev().max_by(|one, other| one.0.total_cmp(&other.0))
            else {
                break;
            };
            // No later case is likely to cover more.
            if uncovered.count() > 2 * MOST_CASES * points.common(&uncovered) {
                break;
            }
            let step = self.plainest(step, &points);
            let piles = joined(step.iter().map(|pile| &pile.text), ", ");
            let to = if step.len() == 1 { piles } else { format!("({piles})") };
            match taken.iter_mut().find(|(known, _)| *known == to) {
                Some((_, cases)) => cases.push(case),
                None => taken.push((to, vec![case])),
            }
            uncovered = uncovered.without(&points);
        }
        Ok(None)
    }

    /// The shortest way to write a move that is made only at these points.
    fn plainest(&self, step: Move, points: &Points) -> Move {
        let Some(seed) = points.iter().next() else { return step };
        let shortest = |(place, pile): (usize, Quantity)| {
            let agrees = |other: &Quantity| points.iter().all(|point| other.values[point] == pile.values[point]);
            let own = self.view.coordinates[place].clone();
            let others = [own].into_iter().chain(self.sizes(seed, place, pile.values[seed])).filter(agrees);
            others
                .min_by_key(|other| other.text.len())
                .filter(|other| other.text.len() <= pile.text.len())
                .unwrap_or(pile)
        };
        step.into_iter().enumerate().map(shortest).collect()
    }

    /// The few moves that serve at the most uncovered points for their length, each with all the points where it does.
    fn moves(&self, uncovered: &Points) -> Vec<(Move, Points)> {
        let mut moves = Vec::new();
        for seed in uncovered.spread(SEEDS) {
            let probes = uncovered.spread(PROBES).into_iter().chain([seed]);
            let rows: Vec<(usize, &[Number])> =
                probes.flat_map(|point| self.good[point].iter().map(move |option| (point, &option[..]))).collect();
            // Of many options, those that leave most piles alone or empty are likeliest to follow a rule.
            let is_free = |&(pile, &size): &(&Quantity, &Number)| size != 0 && size != pile.values[seed];
            let mut options = Vec::from_iter(&self.good[seed]);
            options.sort_by_key(|option| self.view.coordinates.iter().zip(*option).filter(is_free).count());
            moves.extend(options.iter().take(OPTIONS).flat_map(|option| self.matching(seed, option, &rows)));
        }
        let serves = |step: &Move| {
            let is_it = |point: usize, option: &Vec<Number>| {
                step.iter().zip(option).all(|(pile, &size)| pile.values[point] == size)
            };
            Points::of(
                self.view.size(),
                (0..self.view.size()).filter(|&point| self.good[point].iter().any(|option| is_it(point, option))),
            )
        };
        let mut moves: Vec<(Move, Points)> = moves.iter().map(|step| (step.clone(), serves(step))).collect();
        moves.sort_by_cached_key(|(step, points)| {
            Reverse(1_000 * points.common(uncovered) / (length(step) + CASE_COST))
        });
        moves.dedup_by(|(_, one), (_, other)| one == other);
        moves.truncate(TRIED);
        moves
    }

    /// The best moves that lead from `seed` to `option`. Each of the `rows` is a point with an option that serves.
    fn matching(&self, seed: usize, option: &[Number], rows: &[(usize, &[Number])]) -> Vec<Move> {
        let mut beam = vec![(Vec::new(), Points::all(rows.len()))];
        for (pile, &size) in option.iter().enumerate() {
            let (mut sizes, mut seen) = (self.sizes(seed, pile, size), FxHashSet::default());
            sizes.sort_by_key(|size| size.text.len());
            let mut longer = Vec::new();
            for size in &sizes {
                let fitting = (0..rows.len()).filter(|&row| size.values[rows[row].0] == rows[row].1[pile]);
                let fitting = Points::of(rows.len(), fitting);
                if seen.insert(fitting.clone()) {
                    longer.extend(beam.iter().map(|(step, fits): &(Move, Points)| (step, size, fits.and(&fitting))));
                }
            }
            longer.sort_by_cached_key(|(step, size, fits)| {
                let mut points = Vec::from_iter(fits.iter().map(|row| rows[row].0));
                points.dedup();
                Reverse(1_000 * points.len() / (length(step) + size.text.len() + CASE_COST))
            });
            let extended = |(step, size, fits): (&Move, &Quantity, Points)| {
                ([&step[..], std::slice::from_ref(size)].concat(), fits)
            };
            beam = longer.into_iter().take(BEAM).map(extended).collect();
        }
        beam.into_iter().take(2).map(|(step, _)| step).collect()
    }

    /// Expressions for a pile of an option that come to `size` at the seed.
    fn sizes(&self, seed: usize, pile: usize, size: Number) -> Vec<Quantity> {
        let own = &self.view.coordinates[pile];
        let reach =
            self.pool.moduli.iter().fold(8, |reach: Number, &modulus| reach.max(modulus)).min(self.largest_constant);
        let mut sizes =
            Vec::from_iter((size <= self.largest_constant).then(|| Quantity::constant(size, self.view.size())));
        let near = self.sums.iter().filter(|sum| size.abs_diff(sum.values[seed]) <= reach as u16);
        sizes.extend(near.map(|sum| sum.plus(size - sum.values[seed])));
        for (dividend, &modulus) in
            self.dividends.iter().flat_map(|sum| self.pool.moduli.iter().map(move |modulus| (sum, modulus)))
        {
            let leaving = |rest: Number| {
                dividend.plus(rest.wrapping_sub(dividend.values[seed]).rem_euclid(modulus)).remainder(modulus)
            };
            let taken = own.values[seed] - size;
            sizes.extend((size < modulus).then(|| leaving(size)));
            sizes.extend(
                (own.kind == Kind::Ordered && (0..modulus).contains(&taken)).then(|| own.minus(&leaving(taken))),
            );
        }
        sizes
    }
}
