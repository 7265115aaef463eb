//! Playing a sum of heaps out, for games and heaps that no quotient reaches.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::game::{HeapGame, Options, play_order};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits::{Limit, SEARCH_BYTES, SEARCH_MOVES};

/// The work of trying one move.
const A_MOVE: u64 = 80;
/// The moves between two looks at the budget and at Ctrl-C.
const MOVES_A_LOOK: u64 = 1 << 14;
/// The growth between two looks at the machine's free memory.
const BYTES_A_LOOK: usize = 32 << 20;

/// A heap with a move, by the number that all heaps with the same game tree share.
type Form = u32;
/// Forms in ascending order.
type Sum = SmallVec<[Form; 6]>;
/// A sum with seven bits to a byte, so that most lie within the table of results.
type Key = SmallVec<[u8; 16]>;

/// The form of a heap whose one move ends the game. Two of them are equal to nothing, in misère play too.
const STAR: Form = 0;

/// What a search works out for each sum, as a number.
pub trait Measure {
    /// Whether an option with this result decides the matter, so that the others need no look.
    fn is_decisive(&self, _option: u32) -> bool {
        false
    }

    /// Whether two more heaps that each end in one move never change the result.
    fn ignores_pairs_of_stars(&self) -> bool {
        true
    }

    /// The result for a sum from those of its options, which it may reorder.
    fn combine(&mut self, options: &mut Vec<u32>) -> u32;
}

/// 0 where the mover loses in misère play, and 1 elsewhere.
pub struct Outcomes;

impl Measure for Outcomes {
    fn is_decisive(&self, option: u32) -> bool {
        option == 0
    }

    fn combine(&mut self, options: &mut Vec<u32>) -> u32 {
        u32::from(options.is_empty() || options.contains(&0))
    }
}

/// A search that remembers every sum, also from one question to the next and after it has given up.
pub struct SumSearch<M> {
    /// What is worked out.
    pub measure: M,
    /// The form of each heap so far; none if it has no move.
    forms: FxHashMap<u64, Option<Form>>,
    form_with: FxHashMap<Vec<Sum>, Form>,
    /// The options of each form.
    options: Vec<Vec<Sum>>,
    results: FxHashMap<Key, u32>,
    spent: Spent,
}

/// A sum whose options are being tried.
struct Frame {
    sum: Sum,
    /// The place in the sum to move in next, and which option to take there.
    place: usize,
    option: usize,
    results: Vec<u32>,
}

struct Spent {
    control: Control,
    moves: u64,
    most_moves: Limit,
    bytes: usize,
}

impl Spent {
    #[inline]
    fn moves(&mut self, moves: usize) -> Result<()> {
        let before = self.moves;
        self.moves += moves as u64;
        if self.moves / MOVES_A_LOOK > before / MOVES_A_LOOK {
            self.most_moves.check(self.moves)?;
            self.control.tick("searching", self.moves, 0)?;
            self.control.spend(A_MOVE * (self.moves / MOVES_A_LOOK - before / MOVES_A_LOOK) * MOVES_A_LOOK)?;
        }
        Ok(())
    }

    fn bytes(&mut self, bytes: usize) -> Result<()> {
        let before = self.bytes;
        self.bytes += bytes;
        if self.bytes / BYTES_A_LOOK > before / BYTES_A_LOOK {
            SEARCH_BYTES.check(self.bytes + BYTES_A_LOOK)?;
            // A hash table that grows is held twice for a moment.
            self.control.require_memory(self.bytes as f64, || "this search".into())?;
        }
        Ok(())
    }
}

impl<M: Measure> SumSearch<M> {
    /// A search of one game, which may try as many moves as the stated limit.
    pub fn new(measure: M, control: &Control) -> Self {
        let star = vec![Sum::new()];
        Self {
            measure,
            forms: FxHashMap::default(),
            form_with: FxHashMap::from_iter([(star.clone(), STAR)]),
            options: vec![star],
            results: FxHashMap::default(),
            spent: Spent { control: control.clone(), moves: 0, most_moves: SEARCH_MOVES, bytes: 0 },
        }
    }

    /// Sets how many moves it may try, those so far included.
    pub fn allow(&mut self, moves: u64) {
        self.spent.most_moves.most = moves.min(SEARCH_MOVES.most);
    }

    /// The result for a sum of heaps.
    pub fn solve(&mut self, game: &dyn HeapGame, heaps: &[u64]) -> Result<u32> {
        self.spent.most_moves.check(self.spent.moves)?;
        self.learn_forms(game, heaps)?;
        let sum = self.sum_of(heaps);
        if let Some(&result) = self.results.get(&key(&sum)) {
            return Ok(result);
        }
        // Play can be far longer than the call stack is deep.
        let mut waiting = Vec::new();
        let mut frame = Frame { sum, place: 0, option: 0, results: Vec::new() };
        loop {
            if let Some(sum) = self.next_unsolved(&mut frame)? {
                self.spent.bytes(96 + 4 * sum.len())?;
                waiting.push(std::mem::replace(&mut frame, Frame { sum, place: 0, option: 0, results: Vec::new() }));
                continue;
            }
            let result = self.measure.combine(&mut frame.results);
            self.results.insert(key(&frame.sum), result);
            let Some(parent) = waiting.pop() else {
                return Ok(result);
            };
            frame = parent;
            frame.results.push(result);
        }
    }

    /// Gathers the known results of the next options, and returns the first option that has none.
    fn next_unsolved(&mut self, frame: &mut Frame) -> Result<Option<Sum>> {
        let mut sum = Sum::new();
        while let Some(&form) = frame.sum.get(frame.place) {
            if frame.results.last().is_some_and(|&result| self.measure.is_decisive(result)) {
                break;
            }
            let Some(left) = self.options[form as usize].get(frame.option) else {
                frame.place = frame.sum.partition_point(|&other| other <= form);
                frame.option = 0;
                continue;
            };
            frame.option += 1;
            // A move in a long sum costs as much as several.
            self.spent.moves(1 + frame.sum.len() / 16)?;
            sum.clear();
            sum.extend_from_slice(&frame.sum);
            sum.remove(frame.place);
            left.iter().for_each(|&form| self.add(&mut sum, form));
            match self.results.get(&key(&sum)) {
                Some(&result) => frame.results.push(result),
                None => return Ok(Some(sum)),
            }
        }
        Ok(None)
    }

    fn sum_of(&self, heaps: &[u64]) -> Sum {
        let mut forms: Sum = heaps.iter().filter_map(|heap| self.forms[heap]).collect();
        forms.sort_unstable();
        let stars = forms.partition_point(|&form| form == STAR);
        if self.measure.ignores_pairs_of_stars() {
            forms.drain(..stars - stars % 2);
        }
        forms
    }

    fn add(&self, sum: &mut Sum, form: Form) {
        if form == STAR && sum.first() == Some(&STAR) && self.measure.ignores_pairs_of_stars() {
            sum.remove(0);
        } else {
            sum.insert(sum.partition_point(|&other| other < form), form);
        }
    }

    fn learn_forms(&mut self, game: &dyn HeapGame, heaps: &[u64]) -> Result<()> {
        let spend = |_, heaps_left: usize| {
            self.spent.moves(8 + 2 * heaps_left)?;
            self.spent.bytes(256 + 64 * heaps_left)
        };
        for heap in play_order(game, heaps, |heap| self.forms.contains_key(&heap), spend)? {
            self.spent.control.check()?;
            let mut options: Vec<Sum> = Options::of(game, heap)?.iter().map(|sum| self.sum_of(sum)).collect();
            options.sort_unstable();
            options.dedup();
            let form = (!options.is_empty()).then(|| {
                *self.form_with.entry(options).or_insert_with_key(|options| {
                    self.options.push(options.clone());
                    self.options.len() as Form - 1
                })
            });
            self.forms.insert(heap, form);
        }
        Ok(())
    }
}

fn key(sum: &Sum) -> Key {
    let mut key = Key::new();
    for &form in sum {
        let mut rest = form;
        while rest >= 0x80 {
            key.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        key.push(rest as u8);
    }
    key
}
