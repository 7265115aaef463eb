//! A game's values in memory, as far as they are worth their time.

use super::candidate::Kind;
use super::roster::Roster;
use crate::base::budget::Budget;
use crate::base::error::{ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::game::Game;
use crate::game::theory::Known;
use crate::solve::job::Job;
use crate::solve::method::Trust;
use crate::space::rank::Ranker;

/// No table takes more memory than this.
const MOST_BYTES: f64 = (128 << 20) as f64;
pub const TOO_LARGE: &str = "some positions are too large";

pub struct Solved<'a> {
    game: &'a Game,
    roster: &'a Roster<'a>,
    table: Option<(Ranker, Vec<Nimber>)>,
    /// Whether the rules have failed, as a user's may.
    pub has_failed: bool,
}

impl<'a> Solved<'a> {
    pub fn new(game: &'a Game, roster: &'a Roster) -> Self {
        Self { game, roster, table: None, has_failed: false }
    }

    /// Solves the game up to `level` if that takes about so many seconds at most, and says whether it is solved so far.
    pub fn reach(&mut self, level: u64, seconds: f64) -> Result<bool> {
        if self.table.as_ref().is_some_and(|(ranker, _)| ranker.level() >= level) {
            return Ok(true);
        }
        let is_affordable = |job: &Job| {
            job.memory() + 4.0 * job.size() as f64 <= MOST_BYTES && (seconds.is_infinite() || job.seconds(0) <= seconds)
        };
        let job = (!self.has_failed).then(|| Job::new(self.game, level, Trust::Tuned).ok()).flatten();
        let Some(job) = job.filter(is_affordable) else { return Ok(false) };
        // Twice the estimate, so that only a wrong one is cut short.
        let control = self.roster.control().without_progress().within(Budget::new(2.0 * seconds));
        match control.unless_spent(job.values(&control)) {
            Ok(None) => return Ok(false),
            Ok(Some(values)) => self.table = Some((Ranker::new(&self.game.space, level)?, values)),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => {
                self.has_failed = true;
                self.roster.omit(self.game, &error.to_string());
            }
        }
        Ok(!self.has_failed)
    }

    /// What is compared at some coordinates: the value, or 0 for a P-position and 1 for any other.
    pub fn value(&self, coordinates: &[u64]) -> Option<i64> {
        let value = self.own_value(coordinates)?;
        Some(if self.roster.kind == Kind::Outcomes {
            self.game.statistic.outcome(value as u64).value().into()
        } else {
            value
        })
    }

    /// The value from the table or from a theorem.
    fn own_value(&self, coordinates: &[u64]) -> Option<i64> {
        let Game { space, rules, theory, .. } = self.game;
        if rules.is_defeated(coordinates) {
            return None;
        }
        if let Some((ranker, values)) =
            self.table.as_ref().filter(|(ranker, _)| space.level(coordinates) <= ranker.level())
        {
            return values.get(ranker.rank(coordinates) as usize).map(|&value| value.into());
        }
        let theory = theory.as_ref().filter(|theory| !theory.is_costly())?;
        match theory.known(&space.position(coordinates), self.roster.control()) {
            Ok(Some(Known::Value(value))) => value.try_into().ok(),
            _ => None,
        }
    }
}
