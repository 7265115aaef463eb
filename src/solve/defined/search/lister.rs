//! Listing the keys of a position's options: by machine code where there is some, and otherwise by the game's `Rules`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::keys::Keys;
use crate::base::control::{Control, Observer};
use crate::base::error::Result;
use crate::base::limits::compiled::WAITING;
use crate::base::machine::require_growth;
use crate::expr::native::flat::flatten;
use crate::expr::native::numbering::{NIBBLES, Numbering};
use crate::expr::native::output::{END_OF_SUM, Output, PART};
use crate::expr::native::program::Program;
use crate::expr::native::source::Source;
use crate::expr::plain;
use crate::expr::ruleset::Ruleset;
use crate::game::Game;
use crate::game::defined::as_rules_see;
use crate::game::options::{GO_ON, Stop, completed};
use crate::solve::defined::division::FOR_CODE;

/// Work is counted in nanoseconds of a typical machine, by these rates.
const A_POSITION: u64 = 150;
const A_COMPILED_OPTION: u64 = 15;
const A_COMPILED_STEP: u64 = 2;
const A_BUILT_IN_OPTION: u64 = 50;
const A_PLAIN_OPTION: u64 = 200;
const A_PLAIN_STEP: u64 = 25;
/// The plain evaluator looks at Ctrl-C after each stretch of about this much work.
const A_POLL: u64 = A_PLAIN_STEP << 14;
/// Compiling takes about as long as this, so a search that ends sooner does without.
const COMPILING: u64 = 300_000;

/// Counts the work of rules that loop for long between options, and stops them when it is too much.
struct Meter {
    control: Control,
    work: AtomicU64,
    most_work: u64,
}

impl Observer for Meter {
    fn is_cancelled(&self) -> bool {
        self.work.fetch_add(A_POLL, Ordering::Relaxed) + A_POLL > self.most_work || self.control.check().is_err()
    }
}

/// Lists options, and counts the work.
pub struct Lister {
    game: Game,
    program: Option<Program>,
    /// Whether it has yet to try compiling.
    may_compile: bool,
    rate: u64,
    /// The work so far.
    pub work: u64,
}

impl Lister {
    /// Nothing is compiled yet.
    pub fn new(game: &Game, may_compile: bool) -> Self {
        let rate = if game.rules.ruleset().is_some() { A_PLAIN_OPTION } else { A_BUILT_IN_OPTION };
        Self { game: game.clone(), program: None, may_compile, rate, work: 0 }
    }

    /// Compiles the rules once the plain evaluator has had, or is about to have, as much work as that takes.
    #[cold]
    fn consider_compiling(&mut self, position: &[u64], keys: &Keys) {
        let effort = |rules: Arc<Ruleset>| {
            let position = as_rules_see(&rules.board, position).ok()?;
            Some(A_PLAIN_STEP * plain::effort(&rules, &position, COMPILING / A_PLAIN_STEP).1)
        };
        self.work += self.game.rules.ruleset().and_then(effort).unwrap_or(0);
        if self.work >= COMPILING {
            (self.program, self.may_compile) = (keys.packing().and_then(|packing| self.compile(packing)), false);
        }
    }

    fn compile(&self, packing: &Numbering) -> Option<Program> {
        let rules = self.game.rules.ruleset()?;
        let largest = match packing {
            Numbering::Grid(grid) => grid.axes.iter().map(|axis| axis.top()).max()?,
            Numbering::Nibbles => NIBBLES,
            _ => u64::BITS.into(),
        };
        let (board, moves) = (rules.board.clone(), flatten(&rules, FOR_CODE)?);
        Program::new(Source { board, moves, output: Output::Keys(packing.clone()), largest })
    }

    /// Appends the keys of the options. It gives `false`, having listed only some, once its work passes `most_work`.
    #[inline]
    pub fn list(
        &mut self,
        position: &mut [u64],
        keys: &mut Keys,
        options: &mut Vec<u64>,
        most_work: u64,
        control: &Control,
    ) -> Result<bool> {
        self.work += A_POSITION;
        if self.may_compile {
            self.consider_compiling(position, keys);
        }
        if let Some(program) = &mut self.program {
            let listed = program.list(position).map(|listed| {
                options.extend(listed.iter().map(|&key| key as u64));
                listed.len() as u64
            });
            self.work += A_COMPILED_STEP * program.steps() + A_COMPILED_OPTION * listed.unwrap_or(0);
            if listed.is_some() {
                return Ok(self.work <= most_work);
            }
        }
        let meter = Meter { control: control.clone(), work: 0.into(), most_work: most_work.saturating_sub(self.work) };
        let meter = Arc::new(meter);
        let all = completed(self.game.rules.options(position, &Control(meter.clone()), &mut |parts| {
            if let [part] = parts {
                options.push(keys.key(part)?);
            } else {
                parts.iter().try_for_each(|part| keys.key(part).map(|key| options.push(key | PART)))?;
                options.push(END_OF_SUM);
            }
            self.work += self.rate;
            require_growth(options.len(), 8 + keys.bytes() / options.len(), "listing the moves of one position")?;
            if options.len().is_multiple_of(1 << 16) {
                control.check()?;
            }
            if self.work > most_work || options.len() as u64 > WAITING.most { Err(Stop::Enough) } else { GO_ON }
        }));
        self.work += meter.work.load(Ordering::Relaxed);
        if self.work > most_work { Ok(false) } else { all }
    }
}
