//! Describing a set of points by a few cases.
//!
//! Each case is grown round a seed, which is a point that is still uncovered. A beam search adds tests that the seed passes,
//! until no forbidden point is left. The case that covers most for its length is taken, and so on.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::condition::{self, Case, Relation, Test};
use super::points::Points;
use super::pool::Pool;
use super::quantity::{Kind, Quantity};
use super::sample::Number;
use super::view::View;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::simd::vectorised;

/// The seeds that are tried for each case.
const SEEDS: usize = 3;
/// The unfinished cases that each ranking keeps.
const BEAM: usize = 4;
/// The most tests in a case.
const DEEPEST: usize = 6;
/// What a case is taken to cost beyond its characters. The more, the fewer and the longer are the cases.
const CASE_COST: usize = 16;
/// A simple quantity is compared with every number up to this, and any other only with 0.
const NEAR: Number = 6;

/// A test, with where it passes and its characters.
struct Trial {
    test: Test,
    points: Points,
    length: usize,
}

/// A case, finished or not.
#[derive(Clone)]
struct Draft {
    tests: Case,
    points: Points,
    length: usize,
}

/// A draft with one more test, and how many uncovered and forbidden points pass both.
struct Extension {
    draft: usize,
    trial: usize,
    gained: usize,
    wrong: usize,
    length: usize,
}

fn worth(gained: usize, length: usize) -> f64 {
    gained as f64 / (length + CASE_COST) as f64
}

pub struct Coverer<'a> {
    view: &'a View,
    pool: &'a [Quantity],
    control: &'a Control,
    trials: FxHashMap<Test, Rc<Trial>>,
    largest_constant: Number,
}

impl<'a> Coverer<'a> {
    pub fn new(view: &'a View, pool: &'a Pool, control: &'a Control) -> Self {
        Self { view, pool: &pool.quantities, control, trials: FxHashMap::default(), largest_constant: Number::MAX }
    }

    /// Its cases start from no test with a larger constant.
    pub fn with_constants_to(self, largest_constant: Number) -> Self {
        Self { largest_constant, ..self }
    }

    /// Texts that hold at the `wanted` points and at none of the `forbidden`: one that describes the first, and
    /// one that denies the second if that is shorter.
    pub fn either_way(&mut self, wanted: &Points, forbidden: &Points, longest: usize) -> Result<Vec<String>> {
        let direct = self.text(wanted, forbidden, longest)?.map(|text| self.view.at_some_image(&text));
        let room = direct.as_ref().map_or(longest, String::len).saturating_sub("not ()".len());
        let denial =
            self.text(forbidden, wanted, room)?.map(|text| format!("not ({})", self.view.at_some_image(&text)));
        Ok(direct.into_iter().chain(denial).collect())
    }

    /// A text of at most so many characters that holds at the `wanted` points, and at none of the `forbidden`.
    pub fn text(&mut self, wanted: &Points, forbidden: &Points, longest: usize) -> Result<Option<String>> {
        let cases = self.cases(wanted, forbidden, longest)?;
        Ok(cases.map(|cases| condition::text(&cases, self.pool)).filter(|text| text.len() <= longest))
    }

    fn cases(&mut self, wanted: &Points, forbidden: &Points, longest: usize) -> Result<Option<Vec<Case>>> {
        let (mut uncovered, mut taken, mut found, mut spent) = (wanted.clone(), Vec::new(), Vec::new(), 0);
        while !uncovered.is_empty() {
            let Some(draft) = self.best_case(&uncovered, forbidden, &mut found)? else { return Ok(None) };
            // No later case does better than this one. Writing them together may halve their length.
            if spent + draft.length * uncovered.count().div_ceil(draft.points.common(&uncovered)) > 2 * longest {
                return Ok(None);
            }
            (uncovered, spent) = (uncovered.without(&draft.points), spent + draft.length);
            taken.push(draft);
        }
        while let Some(shorter) = shortened(&taken, &found, wanted) {
            taken = shorter;
        }
        Ok(Some(taken.into_iter().map(|draft| draft.tests).collect()))
    }

    /// The one case that covers most of the `wanted` points for its length, with all the points that it covers.
    pub fn one_case(&mut self, wanted: &Points, forbidden: &Points) -> Result<Option<(Case, Points)>> {
        Ok(self.best_case(wanted, forbidden, &mut Vec::new())?.map(|draft| (draft.tests, draft.points)))
    }

    /// `found` keeps the finished cases of earlier seeds, which may be the best in a later turn.
    fn best_case(&mut self, uncovered: &Points, forbidden: &Points, found: &mut Vec<Draft>) -> Result<Option<Draft>> {
        for seed in uncovered.spread(SEEDS) {
            self.control.check()?;
            for draft in self.grown(seed, uncovered, forbidden) {
                let draft = self.widened(draft.tests, uncovered, forbidden);
                found.push(Draft { points: self.view.closure(&draft.points), ..draft });
            }
        }
        let worth_of = |draft: &&Draft| worth(draft.points.common(uncovered), draft.length);
        let best = found.iter().rev().max_by(|one, other| worth_of(one).total_cmp(&worth_of(other)));
        Ok(best.filter(|best| worth_of(best) > 0.0).map(|best| self.polished(best, uncovered, forbidden)))
    }

    /// The case with a shorter test wherever, given its others, one does as well.
    fn polished(&mut self, draft: &Draft, uncovered: &Points, forbidden: &Points) -> Draft {
        let (mut tests, own) = (draft.tests.clone(), self.points_of(draft.tests.iter()));
        let gained = if self.view.has_images() { own } else { own.and(uncovered) };
        let trials = gained.iter().next().map_or_else(Vec::new, |seed| self.trials_at(seed));
        for place in 0..tests.len() {
            let (barred, length) = (
                self.points_of(tests[..place].iter().chain(&tests[place + 1..])).and(forbidden),
                self.length(&tests[place..=place]),
            );
            let serves = |trial: &&Rc<Trial>| {
                trial.length < length && gained.is_within(&trial.points) && trial.points.common(&barred) == 0
            };
            if let Some(trial) = trials.iter().filter(serves).min_by_key(|trial| trial.length) {
                tests[place] = trial.test.clone();
            }
        }
        Draft { points: self.view.closure(&self.points_of(tests.iter())), length: self.length(&tests), tests }
    }

    fn length(&self, case: &[Test]) -> usize {
        case.iter().map(|test| test.text(self.pool).len() + " and ".len()).sum()
    }

    /// The tests that are worth trying for a case that is to hold at `seed`.
    fn trials_at(&mut self, seed: usize) -> Vec<Rc<Trial>> {
        let mut trials = Vec::new();
        for (place, quantity) in self.pool.iter().enumerate() {
            let (own, is_simple) = (quantity.values[seed], quantity.is_simple());
            let mut relations = vec![Relation::Among(vec![own])];
            for number in if is_simple { -NEAR..=NEAR } else { 0..=0 } {
                relations.extend((number != own).then_some(Relation::Unequal(number)));
                if quantity.kind == Kind::Ordered || is_simple && quantity.kind == Kind::Cyclic {
                    relations.push(if own <= number {
                        Relation::AtMost(number)
                    } else {
                        Relation::AtLeast(number + 1)
                    });
                    relations.extend((number == 0).then_some(if own < 0 {
                        Relation::AtMost(-1)
                    } else {
                        Relation::AtLeast(0)
                    }));
                }
            }
            if is_simple && quantity.kind == Kind::Ordered && own.abs() > NEAR {
                relations.extend([Relation::AtMost(own), Relation::AtLeast(own)]);
            }
            relations.retain(|relation| relation.is_within(self.largest_constant));
            for test in relations.into_iter().map(|relation| Test { quantity: place, relation }) {
                let trial = self.trials.entry(test).or_insert_with_key(|test| {
                    let length = test.text(self.pool).len() + " and ".len();
                    Rc::new(Trial { test: test.clone(), points: test.points(self.pool), length })
                });
                trials.push(trial.clone());
            }
        }
        trials
    }

    /// The best few cases that hold at `seed` and at no forbidden point.
    fn grown(&mut self, seed: usize, uncovered: &Points, forbidden: &Points) -> Vec<Draft> {
        let mut beam = vec![Draft { tests: Vec::new(), points: Points::all(self.view.size()), length: 0 }];
        if forbidden.is_empty() {
            return beam;
        }
        let mut trials = self.trials_at(seed);
        trials.retain(|trial| !forbidden.is_within(&trial.points));
        let purity = |gained: usize, wrong: usize| (gained as f64 / (gained + wrong) as f64).ln();
        let at_first = purity(uncovered.count(), forbidden.count());
        let information = |step: &Extension| step.gained as f64 * (purity(step.gained, step.wrong) - at_first);
        let (mut finished, mut best) = (Vec::new(), 0.0);
        for _ in 0..DEEPEST {
            let steps = extensions(&beam, &trials, uncovered, forbidden, best);
            let (pure, impure): (Vec<_>, Vec<_>) = steps.into_iter().partition(|step| step.wrong == 0);
            let extended = |step: &Extension| {
                let (draft, trial) = (&beam[step.draft], &trials[step.trial]);
                let tests = [&draft.tests[..], std::slice::from_ref(&trial.test)].concat();
                Draft { tests, points: draft.points.and(&trial.points), length: step.length }
            };
            let chosen = best_few(&pure, &[&|step| worth(step.gained, step.length)]);
            best = chosen.iter().map(|step| worth(step.gained, step.length)).fold(best, f64::max);
            finished.extend(chosen.into_iter().map(extended));
            let rankings: [&dyn Fn(&Extension) -> f64; 3] =
                [&information, &|step| information(step) / (step.length + CASE_COST) as f64, &|step| {
                    worth(step.gained, step.length) * (step.gained as f64 / (step.gained + step.wrong) as f64)
                }];
            beam = best_few(&impure, &rankings).into_iter().map(extended).collect();
        }
        finished
    }

    fn points_of<'t>(&self, tests: impl Iterator<Item = &'t Test>) -> Points {
        tests.fold(Points::all(self.view.size()), |points, test| match self.trials.get(test) {
            Some(trial) => points.and(&trial.points),
            None => points.and(&test.points(self.pool)),
        })
    }

    /// The case without the tests that it can spare, and with each other one as loose as it can usefully be.
    fn widened(&self, mut tests: Case, uncovered: &Points, forbidden: &Points) -> Draft {
        tests.sort();
        for place in (0..tests.len()).rev() {
            let others = self.points_of(tests[..place].iter().chain(&tests[place + 1..]));
            let quantity = &self.pool[tests[place].quantity];
            let values =
                |points: &Points| BTreeSet::from_iter(others.and(points).iter().map(|point| quantity.values[point]));
            let barred = values(forbidden);
            if barred.is_empty() {
                tests.remove(place);
                continue;
            }
            let useful: Vec<Number> = values(uncovered).difference(&barred).copied().collect();
            let (lowest, highest) = (barred.first().map_or(0, |low| low - 1), barred.last().map_or(0, |high| high + 1));
            let mut looser = vec![tests[place].relation.clone()];
            looser.extend(
                (quantity.kind != Kind::Nominal)
                    .then_some([Relation::AtMost(lowest), Relation::AtLeast(highest)])
                    .into_iter()
                    .flatten(),
            );
            looser.extend((!useful.is_empty()).then_some(Relation::Among(useful)));
            looser.retain(|relation| relation.is_within(self.largest_constant));
            let worth_of = |relation: &Relation| {
                let case =
                    [&tests[..place], &[Test { relation: relation.clone(), ..tests[place] }], &tests[place + 1..]]
                        .concat();
                worth(case[place].points(self.pool).and(&others).common(uncovered), self.length(&case))
            };
            // Of equals the last wins, which is the loosest bound.
            let loosest = looser.into_iter().max_by(|one, other| worth_of(one).total_cmp(&worth_of(other)));
            tests[place].relation = loosest.expect("the test itself is among them");
        }
        Draft { points: self.points_of(tests.iter()), length: self.length(&tests), tests }
    }
}

/// A shorter cover, if a case can go, or one that was `found` can take the place of one or two.
fn shortened(taken: &[Draft], found: &[Draft], wanted: &Points) -> Option<Vec<Draft>> {
    let mut pairs = (0..taken.len()).rev().flat_map(|one| (0..=one).rev().map(move |other| [one, other]));
    pairs.find_map(|pair| {
        let (gone, mut kept): (Vec<_>, Vec<_>) = taken.iter().enumerate().partition(|(place, _)| pair.contains(place));
        let left = kept.iter().fold(wanted.clone(), |left, (_, draft)| left.without(&draft.points));
        if !left.is_empty() {
            let length: usize = gone.iter().map(|(_, draft)| draft.length).sum();
            let others = found.iter().filter(|draft| draft.length < length && left.is_within(&draft.points));
            kept.push((0, others.min_by_key(|draft| draft.length)?));
        }
        Some(kept.into_iter().map(|(_, draft)| draft.clone()).collect())
    })
}

/// Each draft with each test that rules out more forbidden points, unless it can no longer come near the `best` worth.
fn extensions(
    beam: &[Draft],
    trials: &[Rc<Trial>],
    uncovered: &Points,
    forbidden: &Points,
    best: f64,
) -> Vec<Extension> {
    let mut steps = Vec::new();
    for (place, draft) in beam.iter().enumerate() {
        let (good, bad) = (draft.points.and(uncovered), draft.points.and(forbidden));
        let (most_gained, most_wrong) = (good.count(), bad.count());
        vectorised(
            #[inline(always)]
            || {
                for (index, trial) in trials.iter().enumerate() {
                    let length = draft.length + trial.length;
                    let gained = if worth(most_gained, length) > best { trial.points.common(&good) } else { 0 };
                    let wrong = if worth(gained, length) > best { trial.points.common(&bad) } else { most_wrong };
                    if wrong < most_wrong {
                        steps.push(Extension { draft: place, trial: index, gained, wrong, length });
                    }
                }
            },
        );
    }
    steps
}

/// The first few by each ranking. Steps that leave the same numbers of points are taken for the same.
fn best_few<'s>(steps: &'s [Extension], rankings: &[&dyn Fn(&Extension) -> f64]) -> Vec<&'s Extension> {
    let mut shortest: FxHashMap<[usize; 2], &Extension> = FxHashMap::default();
    for step in steps {
        let known = shortest.entry([step.gained, step.wrong]).or_insert(step);
        *known = if step.length < known.length { step } else { known };
    }
    let (mut left, mut chosen): (Vec<&Extension>, _) = (shortest.into_values().collect(), Vec::new());
    for ranking in rankings {
        let mut ranked: Vec<(f64, &Extension)> = left.iter().map(|&step| (ranking(step), step)).collect();
        let order = |(one, first): &(f64, &Extension), (other, second): &(f64, &Extension)| {
            other.total_cmp(one).then((first.length, first.draft, first.trial).cmp(&(
                second.length,
                second.draft,
                second.trial,
            )))
        };
        if ranked.len() > BEAM {
            ranked.select_nth_unstable_by(BEAM, order);
        }
        left = ranked.split_off(BEAM.min(ranked.len())).into_iter().map(|(_, step)| step).collect();
        ranked.sort_by(order);
        chosen.extend(ranked.into_iter().map(|(_, step)| step));
    }
    chosen
}
