//! Stored values for a caller that asks for one position at a time, a great many times.
//!
//! A probe answers from blocks that it holds. It takes no lock and reads no file, so it never waits.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::block::{BLOCK_LEN, Block};
use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::game::Game;
use crate::space::rank::Ranker;
use crate::syntax::parse_target;

/// A longer position is in no table, and may take long to read.
const LONGEST_TEXT: usize = 200;

/// The blocks of one game's table that have been asked for.
pub struct Probe {
    game: Game,
    /// The number of piles in a position, if that is fixed.
    piles: Option<usize>,

    /// Ranks the levels that were wholly stored when a block was last taken.
    ranker: Option<Arc<Ranker>>,
    blocks: FxHashMap<u64, Arc<Block>>,
    bytes: usize,
}

/// A block on its way from a table to a probe.
pub struct Fetched {
    ranker: Arc<Ranker>,
    index: u64,
    block: Arc<Block>,
}

/// The level and the coordinates of a position as typed, unless it is a sum, several heaps or no position at all.
fn place(game: &Game, text: &str) -> Option<(u64, Vec<u64>)> {
    let target = parse_target(Some(text).filter(|text| text.len() <= LONGEST_TEXT)?).ok()?;
    let [(None, notation)] = &target[..] else { return None };
    let position = game.position(notation).ok()?;
    let is_single = game.space.parts(&position).len() == 1;
    is_single.then(|| (game.space.level_of(&position), game.space.coordinates(&position)))
}

impl Fetched {
    /// The block that holds a position as typed, if the table has one.
    pub fn around(context: &Context, game: &Game, text: &str) -> Result<Option<Self>> {
        let table = context.catalog.table(game);
        let extent = table.recent_extent()?;
        // The table of a loopy game holds codes, and not values.
        let stored = place(game, text).filter(|&(level, _)| extent.covers(level) && !game.is_loopy());
        let (Some((_, coordinates)), Some(ranker), Some(reader)) =
            (stored, &extent.ranker, Reader::new(&table, &extent))
        else {
            return Ok(None);
        };
        let index = ranker.rank(&coordinates) / BLOCK_LEN as u64;
        Ok(Some(Self { ranker: ranker.clone(), index, block: reader.block(index)? }))
    }
}

impl Probe {
    /// A probe that holds nothing yet.
    pub fn new(game: Game) -> Self {
        Self { piles: game.space.piles(), game, ranker: None, blocks: FxHashMap::default(), bytes: 0 }
    }

    /// Takes the game that its name now stands for. The blocks stay if the table is the same.
    pub fn renew(&mut self, game: Game) {
        if game.table_name() == self.game.table_name() {
            self.game = game;
        } else {
            *self = Self::new(game);
        }
    }

    /// The memory that its blocks take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Holds one more block of its game's table.
    pub fn hold(&mut self, Fetched { ranker, index, block }: Fetched) {
        let weight = |block: &Block| block.count() * block.planes() / 8;
        self.bytes += weight(&block);
        self.bytes -= self.blocks.insert(index, block).map_or(0, |shorter| weight(&shorter));
        self.ranker = Some(ranker);
    }

    /// The value at some piles, if the game has so many and their block is held.
    pub fn at_piles(&self, piles: &[u64]) -> Option<Nimber> {
        let game = &self.game;
        let is_position = self.piles == Some(piles.len()) && game.is_on_board(piles);
        is_position.then(|| self.held(game.space.level(piles), piles))?
    }

    /// The value of a position as typed, if it is sound and its block is held.
    pub fn at_text(&self, text: &str) -> Option<Nimber> {
        let (level, coordinates) = place(&self.game, text)?;
        self.held(level, &coordinates)
    }

    fn held(&self, level: u64, coordinates: &[u64]) -> Option<Nimber> {
        let rank = self.ranker.as_ref().filter(|ranker| level <= ranker.level())?.rank(coordinates);
        let (block, offset) = (self.blocks.get(&(rank / BLOCK_LEN as u64))?, rank as usize % BLOCK_LEN);
        // A block that was the table's last may since have grown.
        (offset < block.count()).then(|| block.get(offset))
    }
}
