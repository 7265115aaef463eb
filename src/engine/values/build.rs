//! Extending a table from where it ends.

use std::ops::Range;

use crate::base::block::ranks_of;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::base::text::{bytes, counted};
use crate::base::threads::parallel_map;
use crate::engine::catalog::reader;
use crate::engine::catalog::tables::GameTable;
use crate::game::Game;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::solve::solver::{BlockSolver, Sink};
use crate::store::append::Appender;
use crate::store::codec::Packed;

impl Sink for Appender<'_> {
    fn end(&self) -> u64 {
        Appender::end(self)
    }

    fn push(&mut self, values: &[Nimber]) -> Result<()> {
        Appender::push(self, values)
    }

    fn push_blocks(&mut self, indices: Range<u64>, solver: &dyn BlockSolver) -> Result<()> {
        let listed = |index| solver.zeros(ranks_of(index)).map(|zeros| Packed::of_zeros(index, zeros));
        let made =
            || parallel_map(indices.clone().collect(), |index| Packed::new(index, solver.block(ranks_of(index))));
        let blocks = indices.clone().map(listed).collect::<Option<_>>().unwrap_or_else(made);
        blocks.into_iter().try_for_each(|block| self.push_block(block))
    }
}

/// Stores every value up to `level`. Fails at once if memory or disk cannot hold them.
pub fn extend(game_table: &GameTable, level: u64, control: &Control) -> Result<()> {
    let GameTable { game, table, .. } = game_table;
    let (size, manifest) = (game.space.size(level)?, table.manifest()?);
    if size <= manifest.values {
        return Ok(());
    }
    let job = Job::new(game, level, Trust::Tuned)?;
    let (need, free) = (job.disk_bytes(manifest.values), table.room() as f64);
    if need > free {
        let (values, need, free) = (counted(size, "value"), bytes(need), bytes(free));
        return Err(Error::new(
            ErrorKind::Io,
            format!("no space on the disk: {values} need about {need}, past the limit of {free} that is free"),
        ));
    }
    let mut appender = game_table.appender(&manifest)?;
    let filled = job.start(manifest.values)?.fill(size, &mut reader::stored(table, &manifest), &mut appender, control);
    appender.finish_after(filled, None)
}

/// The lowest level that holds so many values.
pub fn level_holding(game: &Game, values: u64) -> u64 {
    game.space.complete_level(values.saturating_sub(1)).map_or(game.space.first_level(), |level| level + 1)
}
