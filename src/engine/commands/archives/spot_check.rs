//! Holding someone else's table against the rules, as far as a moment allows.
//!
//! The start of the table is solved again. Past that, the value of a position drawn at random must
//! follow from the stored values of its options.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::base::block::BLOCK_LEN;
use crate::base::budget::{Budget, SECOND};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::nimber::{Nimber, OptionValues, Statistic};
use crate::engine::catalog::reader::Reader;
use crate::engine::catalog::tables::GameTable;
use crate::engine::values::build::level_holding;
use crate::engine::values::check::{has_wrong_period, values_under_period, wrong_values};
use crate::game::Game;
use crate::game::options::{GO_ON, Stop, completed};
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::space::rank::Ranker;
use crate::store::manifest::Manifest;

/// The seconds of work for solving the start of a table, and again for the samples.
pub const MOMENT: f64 = 0.25;
/// The work of looking up one option of a sample.
const AN_OPTION: u64 = 100;
const MOST_SOLVED: u64 = 1 << 22;
const MOST_MEMORY: f64 = (256 << 20) as f64;
const SAMPLES: usize = 1_000;

/// What a check of a table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpotCheck {
    /// Every value is right.
    Right,
    /// So many values from the start are right, and so many samples after them.
    RightInPart { solved: u64, sampled: u64 },
    /// The value at this rank is wrong, or that of one of its options is.
    WrongValue(u64),
    /// The rules do not prove the period.
    WrongPeriod,
}

/// Checks values, and proves the period, if there is one, from the rules alone.
pub fn check(stored: &Arc<GameTable>, control: &Control) -> Result<SpotCheck> {
    let (game, manifest) = (&stored.game, stored.table.manifest()?);
    // A period answers at every heap, so each value that its proof uses is found again, whatever that costs.
    let solved = affordable_start(game, manifest.values).max(values_under_period(stored, &manifest));
    if let Some(rank) = wrong_values(stored, &manifest, solved, Trust::Tuned, control)?.first {
        return Ok(SpotCheck::WrongValue(rank));
    } else if has_wrong_period(stored, &manifest)? {
        return Ok(SpotCheck::WrongPeriod);
    }
    if solved == manifest.values { Ok(SpotCheck::Right) } else { sample(stored, solved, control) }
}

/// How many of the first `values` values can be solved in a moment.
fn affordable_start(game: &Game, values: u64) -> u64 {
    let is_affordable = |job: Job| job.memory() <= MOST_MEMORY && job.takes_at_most(MOMENT, 0);
    let mut count = values.min(MOST_SOLVED);
    while count > 1 && !Job::new(game, level_holding(game, count), Trust::Tuned).is_ok_and(is_affordable) {
        count /= 4;
    }
    count.max(1)
}

/// Tries positions from rank `solved` on, the last one first.
fn sample(stored: &Arc<GameTable>, solved: u64, control: &Control) -> Result<SpotCheck> {
    let (game, extent, mut sampled) = (&stored.game, stored.extent()?, 0);
    // Only Grundy values of parts add up to that of their sum, and a draw cannot be told from its options alone.
    let follows_from_options = (!game.rules.splits() || game.statistic.is_additive()) && !game.is_loopy();
    if let (Some(mut reader), Some(ranker)) = (Reader::new(stored, &extent), &extent.ranker)
        && follows_from_options
        && solved < ranker.size()
    {
        let mut random = ChaCha8Rng::seed_from_u64(extent.manifest.values);
        // Without a bound of its own, as a sample that has been begun is finished.
        let control = &control.within(Budget::new(f64::INFINITY));
        let drawn = std::iter::repeat_with(|| random.random_range(solved..ranker.size()));
        for rank in [ranker.size() - 1].into_iter().chain(drawn).take(SAMPLES) {
            control.tick("checking", sampled, SAMPLES as u64)?;
            let mut position = ranker.unrank(rank);
            match value_by_options(game, &mut position, &mut reader, control)? {
                Some(value) if value != reader.value(&position)? => return Ok(SpotCheck::WrongValue(rank)),
                Some(_) => sampled += 1,
                None => {}
            }
            if control.budget().spent() as f64 > MOMENT * SECOND {
                break;
            }
        }
    }
    Ok(SpotCheck::RightInPart { solved, sampled })
}

/// The value that follows from those of the options, unless they are too many or some lie past the table.
fn value_by_options(
    game: &Game,
    position: &mut [u64],
    reader: &mut Reader,
    control: &Control,
) -> Result<Option<Nimber>> {
    if game.rules.is_defeated(position) {
        return Ok(None);
    }
    let mut values = Vec::new();
    let listed = game.rules.options(position, control, &mut |parts| {
        let is_stored = parts.iter().all(|part| game.space.level(part) <= reader.level());
        if !is_stored || limits::OPTIONS.check(values.len()).is_err() {
            return Err(Stop::Enough);
        }
        values.push(parts.iter().try_fold(0, |sum, part| reader.value(part).map(|value| sum ^ value))?);
        control.spend(AN_OPTION).map_err(Stop::Failed)
    });
    if !completed(listed)? {
        return Ok(None);
    }
    // A wild value must cost no memory and cause no overflow. One above the number of options never changes a mex.
    let most = if game.statistic == Statistic::Remoteness { Nimber::MAX - 1 } else { values.len() as Nimber };
    let mut options = OptionValues::new(game.statistic);
    values.iter().for_each(|&value| options.add(value.min(most)));
    Ok(Some(options.take()))
}

/// The rank of a value that is greater than its position could have, if the table has one. It reads every block.
///
/// Solvers size their sets of values by the rules, so such a value must never get into a database.
pub fn impossible_value(stored: &GameTable, manifest: &Manifest, control: &Control) -> Result<Option<u64>> {
    let game = &stored.game;
    let ranker = Ranker::new(&game.space, level_holding(game, manifest.values))?;
    let mut possible: Nimber = 1;
    for index in 0..manifest.blocks() {
        control.tick("checking", index, manifest.blocks())?;
        let block = stored.table.read(index, manifest.count(index))?;
        if (1u64 << block.planes()) - 1 <= possible.into() {
            continue;
        }
        let greatest = block.values().into_iter().zip(index * BLOCK_LEN as u64..).max();
        if let Some((value, rank)) = greatest.filter(|&(value, _)| value > possible) {
            if !is_possible(game, &mut ranker.unrank(rank), value, control)? {
                return Ok(Some(rank));
            }
            possible = value;
        }
    }
    Ok(None)
}

/// Whether a position could have this value, which is above 1.
fn is_possible(game: &Game, position: &mut [u64], value: Nimber, control: &Control) -> Result<bool> {
    if game.statistic.is_outcome() {
        return Ok(false);
    }
    if game.statistic == Statistic::Remoteness || game.is_loopy() || game.rules.is_defeated(position) {
        return Ok(value < Nimber::MAX / 2);
    }
    // A mex is at most the number of options.
    let mut options = 0;
    let listed = game.rules.options(position, control, &mut |_| {
        options += 1;
        if options >= value { Err(Stop::Enough) } else { GO_ON }
    });
    Ok(!completed(listed)?)
}
