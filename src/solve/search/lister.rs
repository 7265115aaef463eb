//! Listing the keys of a position's options: by machine code where there is some, and otherwise by the game's `Rules`.

use std::sync::Arc;

use super::keys::Keys;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::limits::WAITING;
use crate::expr::native::flat::flatten;
use crate::expr::native::numbering::{NIBBLES, Numbering};
use crate::expr::native::program::Program;
use crate::expr::native::source::{END_OF_SUM, Output, PART, Source};
use crate::expr::plain;
use crate::expr::plain::A_STEP;
use crate::expr::ruleset::Ruleset;
use crate::game::Game;
use crate::game::evaluated::as_rules_see;
use crate::game::options::{GO_ON, Stop, completed};
use crate::solve::defined::division::FOR_CODE;

/// The rates at which work is counted. The plain evaluator counts its own steps.
const A_POSITION: u64 = 150;
const A_COMPILED_OPTION: u64 = 15;
const A_COMPILED_STEP: f32 = 2.0;
const AN_OPTION_IN_RUST: u64 = 50;
const A_PLAIN_OPTION: u64 = 200;
/// The options between two looks at the budget, where one position has very many.
const OPTIONS_A_LOOK: usize = 1 << 12;
/// Compiling takes about as long as this, so a search that ends sooner does without.
const COMPILING: u64 = 300_000;

/// Lists options, and counts the work.
pub struct Lister {
    game: Game,
    program: Option<Program>,
    /// Whether it has yet to try compiling.
    may_compile: bool,
    rate: u64,
    /// The work so far, as far as it decides when to compile.
    interpreted: u64,
    /// The work that the budget has yet to hear of.
    pub work: u64,
}

impl Lister {
    /// Nothing is compiled yet.
    pub fn new(game: &Game, may_compile: bool) -> Self {
        let rate = if game.rules.ruleset().is_some() { A_PLAIN_OPTION } else { AN_OPTION_IN_RUST };
        Self { game: game.clone(), program: None, may_compile, rate, interpreted: 0, work: 0 }
    }

    /// Compiles the rules once the plain evaluator has had, or is about to have, as much work as that takes.
    #[cold]
    fn consider_compiling(&mut self, position: &[u64], keys: &Keys) {
        let effort = |rules: Arc<Ruleset>| {
            let position = as_rules_see(&rules.board, position).ok()?;
            Some(A_STEP * plain::effort(&rules, &position, COMPILING / A_STEP).steps)
        };
        self.interpreted += self.game.rules.ruleset().and_then(effort).unwrap_or(0);
        if self.interpreted >= COMPILING {
            self.work += COMPILING;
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

    /// Appends the keys of the options. It stops once they are more than a line of play may have.
    #[inline]
    pub fn list(
        &mut self,
        position: &mut [u64],
        keys: &mut Keys,
        options: &mut Vec<u64>,
        control: &Control,
    ) -> Result<()> {
        self.work += A_POSITION;
        if self.may_compile {
            self.consider_compiling(position, keys);
        }
        if let Some(program) = &mut self.program {
            let listed = program.list(position).map(|listed| {
                options.extend(listed.iter().map(|&key| key as u64));
                listed.len() as u64
            });
            self.work += program.work(A_COMPILED_STEP) + A_COMPILED_OPTION * listed.unwrap_or(0);
            if listed.is_some() {
                return Ok(());
            }
        }
        let (before, mut next_look) = (options.len(), options.len() + OPTIONS_A_LOOK);
        let listed = completed(self.game.rules.options(position, control, &mut |parts| {
            if let [part] = parts {
                options.push(keys.key(part)?);
            } else {
                parts.iter().try_for_each(|part| keys.key(part).map(|key| options.push(key | PART)))?;
                options.push(END_OF_SUM);
            }
            // A position of many parts takes longer to copy and to look up.
            self.work += self.rate + parts.iter().map(|part| 2 * part.len() as u64).sum::<u64>();
            if options.len() >= next_look {
                next_look += OPTIONS_A_LOOK;
                control.spend(std::mem::take(&mut self.work))?;
                let held = 8 * options.capacity() + keys.bytes();
                control.require_memory(2.0 * held as f64, || "listing the moves of one position".into())?;
            }
            if options.len() as u64 > WAITING.most { Err(Stop::Enough) } else { GO_ON }
        }));
        self.interpreted += A_POSITION + self.rate * (options.len() - before) as u64;
        listed.map(drop)
    }
}
