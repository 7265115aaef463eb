//! Holding a stored table against the rules, for `verify` and for the tables in an archive.

use super::build::level_holding;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::machine::require_memory;
use crate::base::nimber::Nimber;
use crate::engine::catalog::reader;
use crate::engine::catalog::tables::GameTable;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::solve::period::Theorem;
use crate::solve::solver::{NothingKnown, Prior, Sink};
use crate::store::manifest::Manifest;

/// The stored values that the rules contradict.
#[derive(Clone, Copy, Default)]
pub struct Wrong {
    pub count: u64,
    /// The rank of the first.
    pub first: Option<u64>,
}

/// Solves the first `end` values of a table again, and compares them.
pub fn wrong_values(
    table: &GameTable,
    manifest: &Manifest,
    end: u64,
    trust: Trust,
    control: &Control,
) -> Result<Wrong> {
    let mut run = Job::new(&table.game, level_holding(&table.game, end), trust)?.start(0)?;
    let mut comparison =
        Comparison { stored: reader::stored(&table.table, manifest), rank: 0, wrong: Wrong::default() };
    run.fill(end, &mut NothingKnown, &mut comparison, control)?;
    Ok(comparison.wrong)
}

/// How many values the proof of a table's period rests on, as far as the table has them.
pub fn values_under_period(table: &GameTable, manifest: &Manifest) -> u64 {
    let proof = manifest.period.zip(Theorem::covering(&table.game));
    proof.map_or(0, |((start, length), theorem)| theorem.values_needed(start, length).min(manifest.values))
}

/// Whether a table has a period that its values do not prove.
pub fn has_wrong_period(table: &GameTable, manifest: &Manifest) -> Result<bool> {
    let Some(period) = manifest.period else { return Ok(false) };
    let needed = values_under_period(table, manifest);
    require_memory(16.0 * needed as f64, || "checking the period".into())?;
    let values = reader::first_values(&table.table, manifest, needed)?;
    Ok(!Theorem::covering(&table.game).is_some_and(|theorem| theorem.proves(&values, period)))
}

struct Comparison<P> {
    stored: P,
    rank: u64,
    wrong: Wrong,
}

impl<P: Prior> Sink for Comparison<P> {
    fn end(&self) -> u64 {
        self.rank
    }

    fn push(&mut self, mut fresh: &[Nimber]) -> Result<()> {
        while !fresh.is_empty() {
            let stored = self.stored.known_from(self.rank)?;
            let count = stored.len().min(fresh.len());
            if stored[..count] != fresh[..count] {
                for place in (0..count).filter(|&place| stored[place] != fresh[place]) {
                    self.wrong.count += 1;
                    self.wrong.first.get_or_insert(self.rank + place as u64);
                }
            }
            fresh = &fresh[count..];
            self.rank += count as u64;
        }
        Ok(())
    }

    fn task(&self) -> &'static str {
        "verifying"
    }
}
