//! Holding games against values at given positions: a few at first, and all only if those fit.

use std::sync::Arc;

use super::candidate::{Candidate, Kind, common_offsets};
use super::roster::Roster;
use super::solved::{Solved, TOO_LARGE};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::engine::sweep::{Members, Sweep};
use crate::game::Game;

/// A game goes on to the next number of values only if it gets half of them right.
const STAGES: [usize; 3] = [32, 400, usize::MAX];
/// The budget of a game at each stage, where its time is bounded.
const SECONDS: [f64; 3] = [0.15, 1.5, 7.5];

/// One way to give each value a position.
#[derive(Clone)]
pub struct Trial {
    pub map: String,
    pub distance: usize,
    /// The values, those of small positions first.
    pub given: Arc<[i64]>,
    /// The coordinates for the value at a place, if it has any.
    pub position: Arc<dyn Fn(usize) -> Option<Vec<u64>> + Send + Sync>,
    /// Whether it is worth a row only if it does better than the trial before it, of which it is the mirror image.
    pub is_mirror: bool,
}

/// How long a game may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Time {
    Bounded,
    /// For games whose solvers are known to be quick.
    Unbounded,
}

/// The best offset and the values that it matches, unless the game fails an early stage.
fn fit(roster: &Roster, game: &Game, solved: &mut Solved, trial: &Trial, time: Time) -> Result<Option<(i64, usize)>> {
    let mut best = None;
    for (stage, seconds) in STAGES.into_iter().zip(SECONDS) {
        let places = 0..stage.min(trial.given.len());
        let positions = places.clone().map(&*trial.position);
        let level = positions.clone().flatten().map(|position| game.space.level(&position)).max().unwrap_or(0);
        let is_reached = solved.reach(level, if time == Time::Bounded { seconds } else { f64::INFINITY })?;
        let computed = positions.map(|position| position.map_or(Ok(None), |position| solved.value(&position)));
        let computed = computed.collect::<Result<Vec<_>>>()?;
        let offsets = trial.given.iter().zip(&computed).filter_map(|(given, computed)| given.checked_sub((*computed)?));
        let offsets = offsets.filter(|&offset| offset == 0 || roster.kind != Kind::Outcomes);
        let (offset, matched) = common_offsets(offsets).first().copied().unwrap_or_default();
        let known = if is_reached { places.len() } else { computed.iter().flatten().count() };
        let is_hopeless = if roster.kind == Kind::Outcomes { 10 * matched < 9 * known } else { 2 * matched < known };
        if is_hopeless || solved.has_failed {
            return Ok(None);
        }
        best = Some((offset, matched));
        if known < places.len() {
            roster.omit(game, TOO_LARGE);
        }
        if known < places.len() || places.len() == trial.given.len() {
            break;
        }
    }
    Ok(best)
}

/// Some games, each of which is put through the same trials.
struct Trials {
    roster: Roster,
    games: Vec<Game>,
    trials: Vec<Trial>,
    time: Time,
}

impl Members for Trials {
    type Member = Game;
    type Result = Vec<Candidate>;

    fn each(&self, _: &Control, visit: &mut dyn FnMut(Game) -> bool) -> Result<()> {
        self.games.iter().cloned().all(visit);
        Ok(())
    }

    fn run(&self, game: Game, control: &Control) -> Result<Vec<Candidate>> {
        let Self { roster, trials, time, .. } = self;
        let (mut solved, mut candidates, mut last_matched) = (Solved::new(&game, roster, control), Vec::new(), 0);
        for trial in trials {
            let (offset, matched) = fit(roster, &game, &mut solved, trial, *time)?.unwrap_or_default();
            let to_beat = if trial.is_mirror { last_matched } else { 0 };
            if matched > to_beat {
                let (game, map, distance, total) =
                    (game.to_string(), trial.map.clone(), trial.distance, trial.given.len());
                candidates.push(Candidate { game, map, distance, offset, kind: roster.kind, matched, total });
            }
            last_matched = matched;
        }
        Ok(candidates)
    }
}

/// How each game fits in each trial, in the order of the games.
pub fn run(roster: &Roster, games: &[Game], trials: &[Trial], time: Time) -> Result<Vec<Candidate>> {
    let members = Trials { roster: roster.clone(), games: games.to_vec(), trials: trials.to_vec(), time };
    let (mut sweep, mut candidates) =
        (Sweep::start(members, "trying games", games.len() as u64, roster.control())?, Vec::new());
    while let Some(found) = sweep.next()? {
        candidates.extend(found);
    }
    Ok(candidates)
}
