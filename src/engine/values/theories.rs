//! The one place that knows which theories answer for a game where its table does not reach.

use std::sync::Arc;

use super::misere_sums::MiserePlay;
use super::nim_sums::NormalPlay;
use crate::base::error::{ErrorKind, Result};
use crate::engine::catalog::proofs;
use crate::engine::catalog::reader::first_values;
use crate::engine::catalog::tables::GameTable;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::period::theory::Periodic;
use crate::game::theory::Theory;

/// The theories of a game, in the order in which they are asked.
pub type Theories = Vec<Arc<dyn Theory>>;

/// What has been proved of a game in this database, and then its published theorems.
pub fn of(context: &Context, game: &Game) -> Result<Theories> {
    let readable = |theory: Result<Option<Arc<dyn Theory>>>| match theory {
        // A published theorem answers even where the store cannot be used.
        Err(error) if error.kind() == ErrorKind::Io && game.theory.is_some() => Ok(None),
        theory => theory,
    };
    let proof = readable(proofs::theory(context, game))?;
    let period = readable(proved_period(&context.catalog.table(game)))?;
    Ok([proof, period, game.theory.clone(), of_sums(context, game)].into_iter().flatten().collect())
}

/// The theory of several heaps, which works from the table or the quotient of single ones.
fn of_sums(context: &Context, game: &Game) -> Option<Arc<dyn Theory>> {
    match (game.single_heap(), game.statistic.is_misere()) {
        (Some(single), false) if game.statistic.is_additive() => Some(Arc::new(NormalPlay::new(context, game, single))),
        (Some(single), true) => Some(Arc::new(MiserePlay::new(context, game, single))),
        (None, true) if game.is_one_heap() => Some(Arc::new(MiserePlay::new(context, game, game.in_normal_play()))),
        _ => None,
    }
}

fn proved_period(table: &GameTable) -> Result<Option<Arc<dyn Theory>>> {
    let extent = table.recent_extent()?;
    let Some((start, length)) = extent.manifest.period else { return Ok(None) };
    if let Some(theory) = extent.periodic.get() {
        return Ok(Some(theory.clone()));
    }
    let values = first_values(&table.table, &extent.manifest, start + length)?;
    Ok(Some(extent.periodic.get_or_init(|| Arc::new(Periodic::new(&table.game.structure, values, start))).clone()))
}
