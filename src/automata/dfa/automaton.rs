//! A set of tuples of whole numbers, and the operations of logic on such sets.

use std::sync::Arc;

use num_bigint::BigUint;

use super::graph::{Edge, Graph, State};
use super::product::{Connective, product};
use super::project::project;
use super::reader::{Reader, Replay, Zeckendorf, explore};
use super::rename::rename;
use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::variable::Variable;
use crate::base::error::{Error, Result};
use crate::base::limits::TRACKS;

/// The minimal automaton of a set of tuples.
///
/// Leading zeros never change what it accepts, and it accepts no word that is not the digits of numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    base: Base,
    /// In ascending order.
    tracks: Vec<Variable>,
    graph: Arc<Graph>,
}

impl Automaton {
    /// True or false, of no variable.
    pub fn constant(base: Base, holds: bool) -> Self {
        let graph = Graph { accepts: vec![holds], roots: vec![Edge::to_state(0)], nodes: Vec::new() };
        Self { base, tracks: Vec::new(), graph: Arc::new(graph) }
    }

    /// The tuples that `reader` accepts, where its tracks are `arguments`. It must ignore leading zeros.
    pub fn from_reader(
        reader: &impl Reader,
        base: Base,
        arguments: &[Variable],
        allowance: &Allowance,
    ) -> Result<Self> {
        TRACKS.check(arguments.len())?;
        let graph = Arc::new(explore(reader, base, arguments.len(), allowance)?);
        let automaton = Self { base, tracks: Variable::piles(arguments.len()), graph }.only_numbers(allowance)?;
        if automaton.next(0, &vec![0; arguments.len()]) != 0 {
            return Err(Error::input("an automaton's answer depends on leading zeros"));
        }
        automaton.applied(arguments, allowance)
    }

    /// The tuples that a graph from outside accepts. It is checked, and built again.
    pub fn from_graph(graph: &Graph, base: Base, arguments: &[Variable], allowance: &Allowance) -> Result<Self> {
        if arguments.is_empty() || !graph.is_well_formed(arguments.len() as u32 * base.digit_bits()) {
            return Err(Error::input("an automaton is malformed"));
        }
        Self::from_reader(&Replay(graph, base), base, arguments, allowance)
    }

    /// How it writes numbers.
    pub fn base(&self) -> Base {
        self.base
    }

    /// Its variables, in the order that it reads them.
    pub fn tracks(&self) -> &[Variable] {
        &self.tracks
    }

    /// Its states and transitions.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// How many states it has, counting the one that rejects for good.
    pub fn states(&self) -> usize {
        self.graph.roots.len()
    }

    /// Whether it accepts nothing.
    pub fn is_empty(&self) -> bool {
        self.graph.accepts == [false]
    }

    /// The state after reading a digit of each track.
    pub fn next(&self, state: State, letter: &[u8]) -> State {
        let (root, width) = (self.graph.roots[state as usize], self.base.digit_bits());
        let digits = letter.iter().enumerate();
        digits.fold(root, |edge, (track, &digit)| self.graph.follow(edge, track, width, digit)).index() as State
    }

    /// Whether it accepts these numbers, one for each track.
    pub fn accepts(&self, numbers: &[BigUint]) -> bool {
        self.accepts_digits(&Vec::from_iter(numbers.iter().map(|number| self.base.digits(number))))
    }

    /// The same for numbers that are written in its base.
    pub fn accepts_digits(&self, words: &[impl AsRef<[u8]>]) -> bool {
        let (words, mut state, mut letter) = (words.iter().map(AsRef::as_ref), 0, vec![0; words.len()]);
        for left in (1..=words.clone().map(<[u8]>::len).max().unwrap_or(0)).rev() {
            for (digit, word) in letter.iter_mut().zip(words.clone()) {
                *digit = word.len().checked_sub(left).map_or(0, |place| word[place]);
            }
            state = self.next(state, &letter);
        }
        self.graph.accepts[state as usize]
    }

    /// The tuples that it does not accept.
    pub fn complement(&self, allowance: &Allowance) -> Result<Self> {
        let mut graph = Graph::clone(&self.graph);
        graph.accepts.iter_mut().for_each(|accepts| *accepts = !*accepts);
        Self { graph: Arc::new(graph), ..self.clone() }.only_numbers(allowance)
    }

    /// The tuples that both accept.
    pub fn and(&self, other: &Self, allowance: &Allowance) -> Result<Self> {
        Self::product([self, other], |[a, b]| a && b, allowance)
    }

    /// The tuples that all three accept, without the automaton of any two.
    pub fn and_both(&self, second: &Self, third: &Self, allowance: &Allowance) -> Result<Self> {
        Self::product([self, second, third], |[a, b, c]| a && b && c, allowance)
    }

    /// The tuples that either accepts.
    pub fn or(&self, other: &Self, allowance: &Allowance) -> Result<Self> {
        self.combine(other, |[a, b]| a || b, allowance)
    }

    /// The tuples that it accepts and `other` does not.
    pub fn without(&self, other: &Self, allowance: &Allowance) -> Result<Self> {
        self.combine(other, |[a, b]| a && !b, allowance)
    }

    /// The tuples on which the two disagree.
    pub fn differences(&self, other: &Self, allowance: &Allowance) -> Result<Self> {
        self.combine(other, |[a, b]| a != b, allowance)
    }

    /// The tuples of the other variables that some values of `hidden` complete.
    pub fn exists(&self, hidden: &[Variable], allowance: &Allowance) -> Result<Self> {
        let tracks: Vec<Variable> = self.tracks.iter().copied().filter(|track| !hidden.contains(track)).collect();
        if tracks.len() == self.tracks.len() {
            return Ok(self.clone());
        }
        if tracks.is_empty() {
            return Ok(Self::constant(self.base, !self.is_empty()));
        }
        // Hidden digits are read last, so that each is chosen when the rest of the letter is known.
        let moved: Vec<Variable> =
            self.tracks.iter().map(|&it| if hidden.contains(&it) { Variable::fresh() } else { it }).collect();
        let source = self.applied(&moved, allowance)?;
        let kept: Vec<Option<u32>> = self.bits_among(&source.tracks, &tracks).collect();
        Ok(Self { base: self.base, tracks, graph: Arc::new(project(&source.graph, &kept, allowance)?) })
    }

    /// The same set with `arguments` in place of its tracks. They may repeat, and come in any order.
    pub fn applied(&self, arguments: &[Variable], allowance: &Allowance) -> Result<Self> {
        assert_eq!(arguments.len(), self.tracks.len(), "each track takes one argument");
        let tracks = ascending(arguments.to_vec());
        if tracks == arguments {
            return Ok(Self { tracks, ..self.clone() });
        }
        let bits: Vec<u32> = self.bits_among(arguments, &tracks).flatten().collect();
        Ok(Self { base: self.base, tracks, graph: Arc::new(rename(&self.graph, &bits, allowance)?) })
    }

    /// The same set with a track for each of `variables`, even those that it says nothing of.
    pub fn widened(&self, variables: &[Variable], allowance: &Allowance) -> Result<Self> {
        let tracks = ascending(variables.to_vec());
        let anything = Self { tracks, ..Self::constant(self.base, true) }.only_numbers(allowance)?;
        self.and(&anything, allowance)
    }

    fn combine(&self, other: &Self, connective: Connective<2>, allowance: &Allowance) -> Result<Self> {
        Self::product([self, other], connective, allowance)?.only_numbers(allowance)
    }

    fn product<const N: usize>(sides: [&Self; N], connective: Connective<N>, allowance: &Allowance) -> Result<Self> {
        let base = sides[0].base;
        assert!(sides.iter().all(|side| side.base == base), "automata of different bases cannot be combined");
        let tracks = ascending(sides.iter().flat_map(|side| &side.tracks).copied().collect());
        TRACKS.check(tracks.len())?;
        let sides = sides.map(|side| (&*side.graph, side.bits_among(&side.tracks, &tracks).flatten().collect()));
        Ok(Self { base, graph: Arc::new(product(sides, connective, allowance)?), tracks })
    }

    /// Drops the words that spell no numbers. Left in, `11` would be a second 3 with properties of its own.
    fn only_numbers(self, allowance: &Allowance) -> Result<Self> {
        if self.base != Base::Fibonacci || self.tracks.is_empty() || self.is_empty() {
            return Ok(self);
        }
        let graph = Arc::new(explore(&Zeckendorf, self.base, self.tracks.len(), allowance)?);
        self.and(&Self { graph, ..self.clone() }, allowance)
    }

    /// For each bit of a letter on `own`, its number in a letter on `tracks`, if it is there.
    fn bits_among(&self, own: &[Variable], tracks: &[Variable]) -> impl Iterator<Item = Option<u32>> {
        let width = self.base.digit_bits();
        own.iter().flat_map(move |variable| {
            let track = tracks.binary_search(variable).ok();
            (0..width).map(move |place| Some(track? as u32 * width + place))
        })
    }
}

fn ascending(mut variables: Vec<Variable>) -> Vec<Variable> {
    variables.sort_unstable();
    variables.dedup();
    variables
}
