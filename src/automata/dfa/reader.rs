//! Making a graph from a small program that reads one digit at a time.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::draft::{ACCEPT, Draft, REJECT};
use super::graph::{Edge, Graph};
use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::base::error::Result;

/// What a [`Reader`] does with a digit.
pub enum Reached<Memory> {
    /// It reads on, and remembers this.
    Go(Memory),
    /// It accepts, or rejects, whatever follows.
    Settle(bool),
}

/// Recognises tuples with finitely many memories. It reads a digit of each track in turn.
pub trait Reader {
    /// What it keeps of the digits so far.
    type Memory: Clone + Eq + Hash;

    /// The memory before any digit.
    fn start(&self) -> Self::Memory;

    /// Reads the next digit of a track.
    fn read(&self, memory: &Self::Memory, track: usize, digit: u8) -> Reached<Self::Memory>;

    /// Whether it accepts if the numbers end here.
    fn accepts(&self, memory: &Self::Memory) -> bool;
}

/// The minimal graph that accepts what `reader` does, on so many tracks.
pub fn explore<R: Reader>(reader: &R, base: Base, tracks: usize, allowance: &Allowance) -> Result<Graph> {
    let mut explorer = Explorer { reader, base, tracks, built: FxHashMap::default(), draft: Draft::new(allowance) };
    let start = explorer.diagram(reader.start(), tracks)?;
    while let Some((state, memory)) = explorer.draft.next_pending() {
        let root = explorer.diagram(memory, 0)?;
        explorer.draft.set_root(state, root);
    }
    explorer.draft.finish(start)
}

struct Explorer<'a, R: Reader> {
    reader: &'a R,
    base: Base,
    tracks: usize,
    built: FxHashMap<(R::Memory, usize), Edge>,
    draft: Draft<'a, R::Memory>,
}

impl<R: Reader> Explorer<'_, R> {
    /// The diagram that reads the rest of a letter, from `track` on.
    fn diagram(&mut self, memory: R::Memory, track: usize) -> Result<Edge> {
        let key = (memory, track);
        if let Some(&edge) = self.built.get(&key) {
            return Ok(edge);
        }
        let edge = if track == self.tracks {
            self.draft.state(self.reader.accepts(&key.0), key.0.clone())?
        } else {
            self.digit_tests(&key.0, track, 0, 0)?
        };
        self.built.insert(key, edge);
        Ok(edge)
    }

    /// The tests of the rest of a digit, whose first `known` bits spell `code`.
    fn digit_tests(&mut self, memory: &R::Memory, track: usize, known: u32, code: u8) -> Result<Edge> {
        let width = self.base.digit_bits();
        if known == width {
            // Spare codes all mean the largest digit. Then no operation has to tell codes from digits.
            return match self.reader.read(memory, track, code.min(self.base.digit_count() - 1)) {
                Reached::Go(memory) => self.diagram(memory, track + 1),
                Reached::Settle(accepts) => Ok(if accepts { ACCEPT } else { REJECT }),
            };
        }
        let low = self.digit_tests(memory, track, known + 1, 2 * code)?;
        let high = self.digit_tests(memory, track, known + 1, 2 * code + 1)?;
        let bytes = 2 * self.built.len() * size_of::<(R::Memory, usize, Edge)>();
        self.draft.node(track as u32 * width + known, [low, high], bytes)
    }
}

/// Accepts the words that are Zeckendorf digits on every track.
pub struct Zeckendorf;

impl Reader for Zeckendorf {
    /// The tracks whose last digit was 1.
    type Memory = u128;

    fn start(&self) -> u128 {
        0
    }

    fn read(&self, ones: &u128, track: usize, digit: u8) -> Reached<u128> {
        match (ones >> track & 1, digit) {
            (1, 1) => Reached::Settle(false),
            _ => Reached::Go(ones & !(1 << track) | u128::from(digit) << track),
        }
    }

    fn accepts(&self, _: &u128) -> bool {
        true
    }
}

/// Reads as a well-formed graph does, but trusts nothing else about it.
pub struct Replay<'a>(pub &'a Graph, pub Base);

impl Reader for Replay<'_> {
    /// Where it is in a diagram. Between letters that is a state.
    type Memory = Edge;

    fn start(&self) -> Edge {
        Edge::to_state(0)
    }

    fn read(&self, &edge: &Edge, track: usize, digit: u8) -> Reached<Edge> {
        let edge = if track == 0 { self.0.roots[edge.index()] } else { edge };
        Reached::Go(self.0.follow(edge, track, self.1.digit_bits(), digit))
    }

    fn accepts(&self, edge: &Edge) -> bool {
        self.0.accepts[edge.index()]
    }
}
