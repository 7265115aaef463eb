//! From tiles to an automaton: prefixes whose tiles agree are taken for one state.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::tiles::{BLANK, Tiles};
use crate::automata::dfa::automaton::Automaton;
use crate::automata::dfa::reader::{Reached, Reader};
use crate::automata::logic::compile::Compiler;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::Variable;
use crate::base::error::Result;

/// An automaton with a label on each state. It is only a guess.
pub struct Guess {
    labels: Vec<u32>,
    /// For each state and then each letter. `None` where the digits spell no number.
    next: Vec<Option<u32>>,
    letters: usize,
    is_closed: bool,
}

impl Guess {
    /// Two prefixes are one state if their tiles agree at every depth that the table has for both.
    /// One depth alone would merge prefixes that a shorter ending tells apart.
    pub fn new(tiles: &Tiles) -> Self {
        let piles = tiles.letters()[0].len();
        let mut guess = Self { labels: Vec::new(), next: Vec::new(), letters: tiles.letters().len(), is_closed: true };
        // Each state's first prefix, with the depth that the table has for it. Breadth first, those depths never rise.
        let mut prefixes: Vec<(Vec<usize>, usize)> = Vec::new();
        let mut states: FxHashMap<Vec<u32>, u32> = FxHashMap::default();
        let mut state_of = |prefix: &[usize], depth: usize, prefixes: &mut Vec<(Vec<usize>, usize)>| {
            let signature = tiles.signature(prefix, depth);
            states.get(&signature).copied().unwrap_or_else(|| {
                let state = prefixes.len() as u32;
                for end in 1..=signature.len() {
                    states.entry(signature[..end].to_vec()).or_insert(state);
                }
                prefixes.push((prefix.to_vec(), depth));
                state
            })
        };
        let mut longer = vec![0; piles];
        state_of(&longer, tiles.depth(), &mut prefixes);
        while let Some((prefix, depth)) = prefixes.get(guess.labels.len()).cloned() {
            guess.labels.push(tiles.signature(&prefix, 0)[0]);
            guess.is_closed &= depth > 0;
            for letter in tiles.letters().iter().filter(|_| depth > 0) {
                let is_number = tiles.extend(&prefix, letter, &mut longer);
                guess.next.push(is_number.then(|| state_of(&longer, depth - 1, &mut prefixes)));
            }
        }
        guess
    }

    /// How many kinds of tile were told apart.
    pub fn states(&self) -> usize {
        self.labels.len()
    }

    /// Whether the table told where every letter leads from every state.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The guess as a solution, where a label is 1 at a P-position, or 1 more than the value.
    pub fn solution(&self, subject: Subject, piles: usize, compiler: &Compiler) -> Result<Solution> {
        let mut union =
            Automaton::constant(compiler.base, false).widened(&subject.tracks(piles), compiler.allowance)?;
        for &label in self.labels.iter().filter(|&&label| label != BLANK).collect::<BTreeSet<_>>() {
            let reader = Labelled { guess: self, label, piles, digits: compiler.base.digit_count().into() };
            let mut set = Automaton::from_reader(&reader, compiler.base, &Variable::piles(piles), compiler.allowance)?;
            if subject == Subject::Values {
                set = set.and(&compiler.fixed(Variable::VALUE, &(label - 1).into())?, compiler.allowance)?;
            }
            union = union.or(&set, compiler.allowance)?;
        }
        Ok(Solution { subject, automaton: union })
    }
}

/// Accepts where a closed guess gives one label.
struct Labelled<'a> {
    guess: &'a Guess,
    label: u32,
    piles: usize,
    digits: usize,
}

impl Reader for Labelled<'_> {
    /// A state, and the part of a letter that has been read.
    type Memory = (u32, usize);

    fn start(&self) -> (u32, usize) {
        (0, 0)
    }

    fn read(&self, &(state, letter): &(u32, usize), track: usize, digit: u8) -> Reached<(u32, usize)> {
        let letter = letter * self.digits + usize::from(digit);
        if track + 1 < self.piles {
            return Reached::Go((state, letter));
        }
        let next = self.guess.next[state as usize * self.guess.letters + letter];
        next.map_or(Reached::Settle(false), |next| Reached::Go((next, 0)))
    }

    fn accepts(&self, &(state, _): &(u32, usize)) -> bool {
        self.guess.labels[state as usize] == self.label
    }
}
