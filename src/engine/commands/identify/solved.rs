//! A game's values as a member of a family has them: those that are stored, and more in memory if they are worth their time.

use std::sync::Arc;

use super::candidate::Kind;
use super::roster::Roster;
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::engine::values::access::{AccessPath, Purpose, Way};
use crate::game::Game;
use crate::game::theory::Known;

/// No table is built that takes more memory than this.
const MOST_BYTES: f64 = (128 << 20) as f64;
pub const TOO_LARGE: &str = "some positions are too large";

pub struct Solved<'a> {
    game: &'a Game,
    roster: &'a Roster,
    context: Context,
    table: Option<Reader>,
    /// Whether the rules have failed, as a user's may, or the stored table has.
    pub has_failed: bool,
}

impl<'a> Solved<'a> {
    pub fn new(game: &'a Game, roster: &'a Roster, control: &Control) -> Self {
        let control = control.without_progress();
        let context = roster.context.of_member(Arc::new(roster.context.catalog.passing(&control)), control);
        Self { game, roster, context, table: None, has_failed: false }
    }

    /// Solves the game up to `level` if that fits a budget of so many seconds, and says whether it is solved so far.
    pub fn reach(&mut self, level: u64, seconds: f64) -> Result<bool> {
        let reaches = |table: &Option<Reader>| table.as_ref().is_some_and(|table| table.level() >= level);
        if !self.has_failed && !reaches(&self.table) {
            let built = self.build(level, seconds);
            self.table = self.unless_failed(built)?.or(self.table.take());
        }
        Ok(!self.has_failed && reaches(&self.table))
    }

    fn build(&self, level: u64, seconds: f64) -> Result<Option<Reader>> {
        let context = &self.context.with_budget(seconds);
        let path = AccessPath::plan(context, self.game, level, Purpose::Check)?;
        let is_small = path.job()?.is_none_or(|job| job.memory() + 4.0 * job.size() as f64 <= MOST_BYTES);
        match path.way {
            Way::Stored | Way::Build(_) | Way::Unreadable(_) if is_small => path.open(context),
            _ => Ok(None),
        }
    }

    /// A failure ends this game's trial, and no other's.
    fn unless_failed<T>(&mut self, outcome: Result<Option<T>>) -> Result<Option<T>> {
        match outcome {
            Err(error) if error.kind() != ErrorKind::Cancelled => {
                self.has_failed = true;
                self.roster.omit(self.game, &error.to_string());
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// What is compared at some coordinates: the value, or 0 for a P-position and 1 for any other.
    pub fn value(&mut self, coordinates: &[u64]) -> Result<Option<i64>> {
        let value = self.own_value(coordinates);
        Ok(self.unless_failed(value)?.map(|value| match self.roster.kind {
            Kind::Outcomes => self.game.statistic.outcome(value as u64).value().into(),
            Kind::Values | Kind::Distribution => value,
        }))
    }

    /// The value from the table or from a quick theorem.
    fn own_value(&mut self, coordinates: &[u64]) -> Result<Option<i64>> {
        let Game { space, rules, theory, .. } = self.game;
        if self.has_failed || rules.is_defeated(coordinates) {
            return Ok(None);
        }
        if let Some(table) = self.table.as_mut().filter(|table| space.level(coordinates) <= table.level()) {
            return space.contains(coordinates).then(|| table.value(coordinates).map(i64::from)).transpose();
        }
        let theory = theory.as_ref().filter(|theory| !theory.is_costly());
        Ok(match theory.map(|theory| theory.known(&space.position(coordinates), self.context.control())) {
            Some(Ok(Some(Known::Value(value)))) => value.try_into().ok(),
            _ => None,
        })
    }
}
