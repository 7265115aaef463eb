//! The positions that a strategy is guessed from: a table, and past it some whose values a proved solution gives.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha12Rng;

use super::tables::{Extent, Tables};
use crate::automata::dfa::automaton::Automaton;
use crate::automata::domain::Domain;
use crate::automata::solution::{Solution, Subject};
use crate::base::error::Result;
use crate::engine::context::Context;
use crate::formula::sample::{LARGEST, Number, Sample};
use crate::game::Game;
use crate::game::options::{GO_ON, completed};
use crate::space::position::widened;

/// The table stops growing at so many rows.
const MOST_ROWS: f64 = 5_000.0;
/// A table of many piles has only small ones, at which many a wrong move looks right. So up to this size, some are drawn.
const FAR: u64 = 11;
const DRAWN: usize = 1_500;
/// The positions that are drawn round a counterexample, and how far from it.
const NEIGHBOURS: usize = 24;
const NEAR: u64 = 3;

pub struct Positions<'a> {
    context: &'a Context,
    game: &'a Game,
    solution: &'a Solution,
    domain: &'a Domain,
    /// Whether options are given with their piles ascending.
    sorts: bool,
    tables: Tables<'a>,
    table: Option<(Extent, Sample)>,
    beyond: Vec<Vec<u64>>,
    random: ChaCha12Rng,
    /// The digits of each number so far, all of one length.
    digits: Vec<Vec<u8>>,
}

impl<'a> Positions<'a> {
    pub fn new(
        context: &'a Context,
        game: &'a Game,
        solution: &'a Solution,
        domain: &'a Domain,
        sorts: bool,
    ) -> Result<Self> {
        let tables = Tables::new(context, game, solution.subject == Subject::Values, None)?;
        let random = ChaCha12Rng::seed_from_u64(0);
        Ok(Self {
            context,
            game,
            solution,
            domain,
            sorts,
            tables,
            table: None,
            beyond: Vec::new(),
            random,
            digits: Vec::new(),
        })
    }

    /// The positions so far, and whether the table among them has just grown.
    pub fn next_sample(&mut self) -> Result<Option<(Sample, bool)>> {
        let next = self.tables.next(self.table.as_ref().map(|(extent, _)| *extent))?;
        let next = next.filter(|extent| extent.rows <= MOST_ROWS || self.table.is_none());
        let grown = next.map(|extent| self.tables.sample(extent)).transpose()?.flatten();
        let has_grown = grown.is_some();
        if let Some((extent, sample)) = next.zip(grown) {
            let is_cramped = extent.level < FAR / 2 && self.beyond.len() < DRAWN && self.table.is_some();
            self.table = Some((extent, sample));
            let far = self.drawn(&vec![[0, FAR]; self.domain.piles()], if is_cramped { DRAWN } else { 0 });
            self.beyond.extend(far);
        }
        let Some(mut sample) = self.table.as_ref().map(|(_, sample)| sample.clone()) else { return Ok(None) };
        for position in self.beyond.clone() {
            let value = self.value(&position, LARGEST as Number);
            sample.add(position.iter().map(|&pile| pile as Number).collect(), value);
        }
        Ok(Some((sample, has_grown)))
    }

    /// Adds a counterexample, and some positions round it: any, and those that are `alike` it, which may be rare.
    pub fn add_near(&mut self, point: &[BigUint], alike: Option<&Automaton>) {
        let (piles, value) = point.split_at(self.domain.piles());
        let piles = piles.iter().map(|pile| pile.to_u64().filter(|&pile| pile <= LARGEST));
        let Some(piles) = piles.collect::<Option<Vec<u64>>>() else { return };
        let spans = Vec::from_iter(piles.iter().map(|pile| [pile.saturating_sub(NEAR), pile + NEAR]));
        let (any, many) = (self.drawn(&spans, NEIGHBOURS), self.drawn(&spans, DRAWN * usize::from(alike.is_some())));
        let is_alike =
            |position: &Vec<u64>| alike.is_some_and(|set| set.accepts(&[&widened(position), value].concat()));
        self.beyond.extend(many.into_iter().filter(is_alike).take(NEIGHBOURS).chain(any).chain([piles]));
    }

    fn drawn(&mut self, spans: &[[u64; 2]], count: usize) -> Vec<Vec<u64>> {
        let mut drawn = Vec::new();
        for _ in 0..count {
            let pile = |([low, high], sizes): (&[u64; 2], &std::ops::RangeInclusive<i64>)| {
                self.random.random_range(*low..=*high).clamp(*sizes.start() as u64, *sizes.end() as u64)
            };
            let mut position: Vec<u64> = spans.iter().zip(&self.domain.bounds).map(pile).collect();
            self.game.space.canonical(&mut position);
            drawn.extend(self.domain.admits(&position).then_some(position));
        }
        drawn
    }

    /// The value by the solution, or `most` if it is no less. Of outcomes it is 0 or 1.
    fn value(&mut self, position: &[u64], most: Number) -> Number {
        match self.solution.subject {
            Subject::Outcomes => Number::from(!self.accepts(position)),
            Subject::Values => {
                (0..most).find(|&value| self.accepts(&[position, &[value as u64]].concat())).unwrap_or(most)
            }
        }
    }

    /// As the automaton's own method, but a million times a second.
    fn accepts(&mut self, numbers: &[u64]) -> bool {
        let (automaton, largest) = (&self.solution.automaton, numbers.iter().copied().max().unwrap_or(0));
        if largest >= self.digits.len() as u64 {
            let (base, end) = (automaton.base(), (largest + 1).next_power_of_two());
            let length = base.digits(&(end - 1).into()).len();
            self.digits = (0..end).map(|number| base.padded(&number.into(), length)).collect();
        }
        let (mut state, mut letter) = (0, vec![0; numbers.len()]);
        for place in 0..self.digits[0].len() {
            letter.iter_mut().zip(numbers).for_each(|(digit, &number)| *digit = self.digits[number as usize][place]);
            state = automaton.next(state, &letter);
        }
        automaton.graph().accepts[state as usize]
    }

    /// The options of a point of the sample whose values are below its own, and the first few others. Each has its value.
    pub fn options(&mut self, sample: &Sample, point: &[Number]) -> Result<Vec<(Vec<Number>, Number)>> {
        const ANY_MOVES: usize = 16;
        let (own, game, control) = (sample.value_at(point).unwrap_or(0), self.game, &self.context.budgeted());
        let (mut position, mut found, mut others) =
            (Vec::from_iter(point.iter().map(|&pile| pile as u64)), Vec::new(), 0);
        let listed = game.rules.options(&mut position, control, &mut |parts| {
            if parts[0].iter().all(|&pile| pile <= Number::MAX as u64) {
                let value = self.value(parts[0], own);
                others += usize::from(value >= own);
                if value < own || others <= ANY_MOVES {
                    let mut option = Vec::from_iter(parts[0].iter().map(|&pile| pile as Number));
                    if self.sorts {
                        option.sort_unstable();
                    }
                    found.push((option, value));
                }
            }
            GO_ON
        });
        completed(listed).map(|_| found)
    }
}
