//! Running several automata side by side on numbers of one length, some of which are given.
//!
//! A long constant would make any automaton that spells it long too. Here it is only input.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::trellis::{NOWHERE, Trellis};
use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::dfa::graph::Edge;
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// Where each automaton stands.
type Places = Box<[Edge]>;

/// Conditions on some variables, of which some are given.
#[derive(Clone, Default)]
pub struct Layout {
    /// All of these must accept.
    pub parts: Vec<Automaton>,
    /// The variables that are given.
    pub given: Vec<(Variable, BigUint)>,
}

impl Layout {
    /// A new variable with this value, read near `neighbour`.
    pub fn constant(&mut self, neighbour: Variable, value: BigUint) -> Variable {
        let variable = neighbour.beside();
        self.given.push((variable, value));
        variable
    }

    /// The solutions whose numbers are at most `extra` digits longer than the longest that is given.
    pub fn solutions(&self, base: Base, extra: usize, allowance: &Allowance) -> Result<Trellis> {
        let longest = self.given.iter().map(|(_, value)| base.digits(value).len()).max().unwrap_or(0);
        let runner = Runner::new(self, base, longest + extra);
        let (mut step, mut start) = (0, runner.start());
        let mut layer = Vec::from_iter(runner.read_given(&mut start, &mut step).then_some(start));
        let (mut layers, mut edges) = (Vec::new(), 0);
        while step < runner.steps() {
            let (next, following) = runner.expand(&layer, step, |bytes| allowance.step(|| 8 * edges + bytes))?;
            edges += next.len();
            layers.push(next);
            layer = following;
            step = runner.next_free(step + 1);
        }
        let accepts = layer.iter().map(|places| runner.accepts(places)).collect();
        Trellis::new(base, runner.free(), layers, accepts, allowance)
    }

    /// How many digits longer than the given numbers a solution need be, if there is one at all.
    pub fn least_extra(&self, base: Base, allowance: &Allowance) -> Result<usize> {
        let zeros = self.given.iter().map(|&(variable, _)| (variable, BigUint::ZERO)).collect();
        let zeros = Self { parts: self.parts.clone(), given: zeros };
        let runner = Runner::new(&zeros, base, 1);
        let mut seen = FxHashSet::from_iter([runner.start()]);
        let (mut layer, mut extra) = (vec![runner.start()], 0);
        loop {
            layer.retain_mut(|places| runner.read_given(places, &mut 0));
            for step in (0..runner.steps()).filter(|&step| runner.next_free(step) == step) {
                layer = runner.expand(&layer, step, |bytes| allowance.step(|| 128 * seen.len() + bytes))?.1;
            }
            layer.retain(|places| seen.insert(places.clone()));
            if layer.is_empty() {
                return Ok(extra);
            }
            extra += 1;
        }
    }
}

/// The most digits by which an accepted number can be longer than all of `bounded`, if there is a most.
pub fn overhang(set: &Automaton, bounded: &[Variable]) -> Option<usize> {
    let (graph, width) = (set.graph(), set.base().digit_bits());
    let is_zero = |bit: u32| bounded.contains(&set.tracks()[(bit / width) as usize]).then_some(false);
    let is_live = |state: &u32| Some(Edge::to_state(*state)) != graph.sink(false);
    // Leading zeros stay at the start. Any other way back to it would make a loop, as a path past every state does.
    let stays_at_start = |bit: u32| {
        let is_one_here = |other: u32| if other == bit { Some(true) } else { is_zero(other) };
        is_zero(bit).is_none() && graph.successors(&[0], is_one_here).contains(&0)
    };
    if is_live(&0) && (0..set.tracks().len() as u32 * width).any(stays_at_start) {
        return None;
    }
    let mut states = graph.successors(&[0], is_zero);
    states.retain(|&state| state != 0);
    let dead = graph.sink(false).and_then(Edge::state);
    (0..=set.states()).find(|_| {
        states.retain(|&state| Some(state) != dead);
        let has_ended = states.is_empty();
        states = graph.successors(&states, is_zero);
        has_ended
    })
}

struct Track {
    variable: Variable,
    /// Its digits, if it is given.
    digits: Option<Vec<u8>>,
    /// The parts that read it, each with its own number for the track.
    readers: Vec<(usize, usize)>,
}

/// Reads one digit of one track at each step.
struct Runner<'a> {
    base: Base,
    parts: &'a [Automaton],
    dead: Vec<Option<Edge>>,
    tracks: Vec<Track>,
    length: usize,
}

impl<'a> Runner<'a> {
    fn new(layout: &'a Layout, base: Base, length: usize) -> Self {
        let parts = &layout.parts;
        let mut variables: Vec<Variable> = parts.iter().flat_map(Automaton::tracks).copied().collect();
        variables.sort_unstable();
        variables.dedup();
        let track = |variable: Variable| {
            let given = layout.given.iter().find(|(known, _)| *known == variable);
            let own = |(index, part): (usize, &Automaton)| Some((index, part.tracks().binary_search(&variable).ok()?));
            let readers = parts.iter().enumerate().filter_map(own).collect();
            Track { variable, digits: given.map(|(_, value)| base.padded(value, length)), readers }
        };
        let dead = parts.iter().map(|part| part.graph().sink(false)).collect();
        Self { base, parts, dead, tracks: variables.into_iter().map(track).collect(), length }
    }

    fn start(&self) -> Places {
        vec![Edge::to_state(0); self.parts.len()].into()
    }

    fn steps(&self) -> usize {
        self.length * self.tracks.len()
    }

    fn free(&self) -> Vec<Variable> {
        self.tracks.iter().filter(|track| track.digits.is_none()).map(|track| track.variable).collect()
    }

    fn accepts(&self, places: &[Edge]) -> bool {
        self.parts.iter().zip(places).all(|(part, place)| part.graph().accepts[place.index()])
    }

    fn given_digit(&self, step: usize) -> Option<u8> {
        let digits = self.tracks[step % self.tracks.len()].digits.as_ref()?;
        digits.get(step / self.tracks.len()).copied()
    }

    /// The first step from `step` on whose digit is not given, or the end.
    fn next_free(&self, step: usize) -> usize {
        (step..self.steps()).find(|&step| self.given_digit(step).is_none()).unwrap_or(self.steps())
    }

    /// Reads a digit, and says whether all can still accept.
    fn read(&self, places: &mut [Edge], step: usize, digit: u8) -> bool {
        self.tracks[step % self.tracks.len()].readers.iter().all(|&(part, track)| {
            let graph = self.parts[part].graph();
            let edge = if track == 0 { graph.roots[places[part].index()] } else { places[part] };
            places[part] = graph.follow(edge, track, self.base.digit_bits(), digit);
            Some(places[part]) != self.dead[part]
        })
    }

    /// Reads the given digits up to the next free one, and says whether all can still accept.
    fn read_given(&self, places: &mut [Edge], step: &mut usize) -> bool {
        let steps = *step..self.next_free(*step);
        *step = steps.end;
        steps.into_iter().all(|step| self.given_digit(step).is_some_and(|digit| self.read(places, step, digit)))
    }

    /// Where each digit of a free step leads from each of `layer`, and the layer that follows.
    fn expand(
        &self,
        layer: &[Places],
        step: usize,
        tick: impl Fn(usize) -> Result<()>,
    ) -> Result<(Vec<u32>, Vec<Places>)> {
        let (mut numbers, mut next, mut places) = (FxHashMap::<Places, u32>::default(), Vec::new(), self.start());
        for from in layer {
            tick(numbers.len() * (64 + size_of_val(&*places)))?;
            for digit in 0..self.base.digit_count() {
                places.copy_from_slice(from);
                if !(self.read(&mut places, step, digit) && self.read_given(&mut places, &mut (step + 1))) {
                    next.push(NOWHERE);
                    continue;
                }
                let fresh = numbers.len() as u32;
                next.push(
                    numbers.get(&places).copied().unwrap_or_else(|| *numbers.entry(places.clone()).or_insert(fresh)),
                );
            }
        }
        let mut following = vec![Places::default(); numbers.len()];
        numbers.into_iter().for_each(|(places, number)| following[number as usize] = places);
        Ok((next, following))
    }
}
