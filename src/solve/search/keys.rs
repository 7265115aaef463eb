//! One word for each position that a search meets: its piles packed together where they fit, or else its place in a list.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::base::limits::GROWTH;
use crate::expr::native::flat::flatten;
use crate::expr::native::numbering::Numbering;
use crate::expr::native::shapes::lowering::row_map;
use crate::expr::native::source::END_OF_SUM;
use crate::expr::ruleset::{ANY_SIZE, Board};
use crate::game::Game;
use crate::solve::defined::division::FOR_CODE;
use crate::space::field::Field;

/// The key of the first position that does not fit a word. Later ones count up from it.
const FIRST_LISTED: u64 = END_OF_SUM + 1;

/// The keys of a game's positions.
pub struct Keys {
    game: Game,
    is_partition: bool,
    /// The most parts or letters in one coordinate.
    width: u64,
    packing: Option<Numbering>,
    /// The most parts or letters that a position may have.
    longest: u64,
    listed: Vec<Arc<[u64]>>,
    places: FxHashMap<Arc<[u64]>, u64>,
    listed_words: usize,
    scratch: Vec<u64>,
}

/// Nibbles suit a small partition whose moves only change rows, since machine code can change those all at once.
fn in_nibbles(game: &Game, start: &[u64]) -> Option<Numbering> {
    let rules = game.rules.ruleset().filter(|rules| rules.board == Board::Partition)?;
    Numbering::Nibbles.number(start)?;
    flatten(&rules, FOR_CODE)?.iter().all(|step| row_map(step).is_some()).then_some(Numbering::Nibbles)
}

impl Keys {
    /// For the positions that can be reached from this one.
    pub fn new(game: &Game, start: &[u64]) -> Self {
        let board = match game.rules.ruleset() {
            Some(rules) => rules.board.clone(),
            // Only a partition has a number of parts.
            None if game.space.fields().contains(&Field::Parts) => Board::Partition,
            None => Board::Piles { bounds: vec![ANY_SIZE; start.len()], sorted: false, as_list: true },
        };
        Self {
            game: game.clone(),
            is_partition: board == Board::Partition,
            width: if board == Board::Word { u64::BITS.into() } else { 1 },
            packing: in_nibbles(game, start).or_else(|| Numbering::keys(&board)),
            longest: 0,
            listed: Vec::new(),
            places: FxHashMap::default(),
            listed_words: 0,
            scratch: Vec::new(),
        }
    }

    /// How positions that fit are packed.
    pub fn packing(&self) -> Option<&Numbering> {
        self.packing.as_ref()
    }

    /// The parts or letters of a position.
    fn length(&self, position: &[u64]) -> u64 {
        position.len() as u64 * self.width
    }

    /// The key of a position that a search starts from.
    pub fn start(&mut self, position: &[u64]) -> Result<u64> {
        self.longest = self.longest.max(self.length(position) + GROWTH.most);
        self.key(position)
    }

    /// The key of a position.
    pub fn key(&mut self, position: &[u64]) -> Result<u64> {
        self.scratch.clear();
        self.scratch.extend(position.iter().filter(|&&part| part > 0 || !self.is_partition));
        self.game.space.canonical(&mut self.scratch);
        let packed = self.packing.as_ref().and_then(|packing| packing.number(&self.scratch));
        if let Some(key) = packed.or_else(|| self.places.get(&self.scratch[..]).copied()) {
            return Ok(key);
        }
        if self.length(&self.scratch) > self.longest {
            return Err(GROWTH.exceeded());
        }
        let (key, position) = (FIRST_LISTED + self.listed.len() as u64, Arc::from(&self.scratch[..]));
        self.places.insert(Arc::clone(&position), key);
        self.listed.push(position);
        self.listed_words += self.scratch.len();
        Ok(key)
    }

    /// The position that has a key.
    #[inline]
    pub fn position(&self, key: u64, position: &mut Vec<u64>) {
        match (key.checked_sub(FIRST_LISTED), &self.packing) {
            (None, Some(packing)) => packing.position(key, position),
            (place, _) => self.listed[place.unwrap_or(0) as usize][..].clone_into(position),
        }
    }

    /// Roughly the bytes that it holds.
    pub fn bytes(&self) -> usize {
        8 * self.listed_words + 100 * self.listed.len()
    }
}
