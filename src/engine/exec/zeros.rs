//! Visiting only the P-positions of a stored table, which are few.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use rand::RngCore;

use crate::base::bits::{bits, unite};
use crate::base::block::BLOCK_LEN;
use crate::base::error::Result;
use crate::engine::catalog::reader::Reader;
use crate::game::Game;
use crate::game::shape::Structure;
use crate::space::bounds::Bounds;
use crate::space::rank::Ranker;
use crate::space::symmetry::Symmetry;
use crate::space::walk::{Region, Step, Walk};

/// What reading a block costs, and finding the position of a zero, in steps of a plain walk.
const STEPS_A_BLOCK: f64 = 500.0;
const STEPS_A_ZERO: f64 = 3.0;

/// The positions of value 0 in some levels, in rank order.
struct Zeros {
    whole: Box<dyn Region>,
    reader: Reader,
    ranker: Arc<Ranker>,
    ranks: Range<u64>,
    zeros: f64,
    /// Whether each stands also for its two piles swapped.
    has_mirrors: bool,
}

/// A region with every position of value 0 in `whole`, and fewer others where that is quicker.
///
/// `whole` is the region for `bounds`, up to the level `top`.
pub fn within(
    whole: Box<dyn Region>,
    game: &Game,
    reader: &Reader,
    bounds: &Bounds,
    top: u64,
) -> Result<Box<dyn Region>> {
    let levels = bounds.low(game.space.level_field())..top + 1;
    let ranks_are_rows = match game.structure {
        Structure::Arcs(_) | Structure::Nimab(_) | Structure::Rays(_) => bounds.any_order || !bounds.by_total,
        Structure::AnyPiles(_) | Structure::SeveralPiles(_) | Structure::Tokens(_) => {
            bounds.ascending && bounds.any_order
        }
        _ => false,
    };
    if !ranks_are_rows || levels.is_empty() || whole.volume() < BLOCK_LEN as f64 {
        return Ok(whole);
    }
    let below = |level: u64| level.checked_sub(1).map_or(Ok(0), |level| game.space.size(level));
    let ranks = below(levels.start)?..below(levels.end)?;
    let blocks = (ranks.end - ranks.start) as f64 / BLOCK_LEN as f64 + 1.0;
    let zeros = blocks * zeros_of(reader, (ranks.start + ranks.end) / 2 / BLOCK_LEN as u64)?.len() as f64;
    if blocks * STEPS_A_BLOCK + zeros * STEPS_A_ZERO > whole.volume() {
        return Ok(whole);
    }
    let ranker = Arc::new(Ranker::new(&game.space, levels.end - 1)?);
    let has_mirrors =
        matches!(game.space.symmetry(), Symmetry::All) && !bounds.ascending && game.space.dimension(top) == 2;
    Ok(Box::new(Zeros { whole, reader: reader.clone(), ranker, ranks, zeros, has_mirrors }))
}

/// The ranks of a block's zeros.
fn zeros_of(reader: &Reader, index: u64) -> Result<Vec<u64>> {
    let block = reader.block(index)?;
    let first = index * BLOCK_LEN as u64;
    let mut nonzero = vec![0; block.count().div_ceil(64)];
    (0..block.planes()).for_each(|plane| unite(&mut nonzero, block.plane(plane)));
    let mut ranks = Vec::new();
    for (word, start) in nonzero.into_iter().zip((first..).step_by(64)).filter(|&(word, _)| word != u64::MAX) {
        ranks.extend(bits(!word).map(|bit| start + u64::from(bit)));
    }
    ranks.retain(|&rank| rank < first + block.count() as u64);
    Ok(ranks)
}

impl Region for Zeros {
    fn is_empty(&self) -> bool {
        self.whole.is_empty()
    }

    fn volume(&self) -> f64 {
        self.zeros
    }

    fn walk(&self) -> Box<dyn Walk> {
        let (reader, ranker, unread) = (self.reader.clone(), self.ranker.clone(), self.ranks.clone());
        let mirrors = self.has_mirrors.then(VecDeque::new);
        Box::new(ZeroWalk { reader, ranker, unread, pending: Vec::new().into_iter(), mirrors, position: Vec::new() })
    }

    fn draw(&self, random: &mut dyn RngCore) -> Option<Vec<u64>> {
        self.whole.draw(random)
    }
}

struct ZeroWalk {
    reader: Reader,
    ranker: Arc<Ranker>,
    unread: Range<u64>,
    pending: std::vec::IntoIter<u64>,
    /// The swapped pairs of the present level. They come after the others, but before the pair of equal piles.
    mirrors: Option<VecDeque<[u64; 2]>>,
    position: Vec<u64>,
}

impl Walk for ZeroWalk {
    fn step(&mut self) -> Step {
        let next = self.pending.as_slice().first().copied().or(self.unread.is_empty().then_some(u64::MAX));
        let is_due =
            |&mut [level, _]: &mut [u64; 2]| next.is_some_and(|rank| rank >= self.ranker.rank(&[level, level]));
        if let Some(mirror) = self.mirrors.as_mut().and_then(|mirrors| mirrors.pop_front_if(is_due)) {
            self.position = mirror.into();
            return Step::Found;
        } else if let Some(rank) = self.pending.next() {
            self.position = self.ranker.unrank(rank);
            if let (Some(mirrors), &[x, y]) = (&mut self.mirrors, &self.position[..]) {
                mirrors.extend((x < y).then_some([y, x]));
            }
            return Step::Found;
        } else if self.unread.is_empty() {
            return Step::Done;
        }
        let index = self.unread.start / BLOCK_LEN as u64;
        let ranks = self.unread.start..self.unread.end.min((index + 1) * BLOCK_LEN as u64);
        // A block that cannot be read is visited whole, so that looking up its values reports the fault.
        let mut zeros = zeros_of(&self.reader, index).unwrap_or_else(|_| ranks.clone().collect());
        zeros.retain(|rank| ranks.contains(rank));
        self.unread.start = ranks.end;
        self.pending = zeros.into_iter();
        Step::Nothing
    }

    fn position(&self) -> &[u64] {
        &self.position
    }
}
