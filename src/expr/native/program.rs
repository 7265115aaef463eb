//! Compiled moves, as solvers use them. Wherever a program gives `None`, the plain evaluator must take the position.

#[cfg(feature = "jit")]
use super::code::machine::Machine;
use super::flat::piles;
#[cfg(not(feature = "jit"))]
use super::no_code::Machine;
use super::source::Source;
use super::tally::View;
use crate::base::limits::LIST;
use crate::base::nimber::Extremes;
use crate::expr::ruleset::Board;

/// The room for each list, in words. A program that runs out is compiled again with the next.
const CAPACITIES: [usize; 3] = [1 << 10, 1 << 15, LIST.most as usize];

/// After so many steps of general code, compiling for the very constants repays its time.
const GENERAL_STEPS: u64 = 1 << 23;
/// What a call counts as, besides its steps.
const A_CALL: u64 = 16;

/// Moves as machine code.
pub struct Program {
    source: Source,
    machine: Machine,
    /// The capacity in use, and then those not yet tried.
    capacities: &'static [usize],
    general_steps: u64,
}

impl Program {
    /// `None` if no code can be generated.
    pub fn new(source: Source) -> Option<Self> {
        let machine = Machine::new(&source, CAPACITIES[0], true)?;
        Some(Self { machine, source, capacities: &CAPACITIES, general_steps: 0 })
    }

    /// Whether its code is shared with rules that differ in their constants.
    #[inline]
    pub fn is_general(&self) -> bool {
        self.machine.is_general()
    }

    #[inline]
    fn call(&mut self, mut position: &[u64], run: usize, mut tally: Option<&mut View>) -> Option<()> {
        let fits = || position.iter().all(|&pile| pile <= self.source.largest as u64);
        match &self.source.board {
            Board::Word => (position.len() == 1).then_some(())?,
            Board::Partition => {
                fits().then_some(())?;
                position = &position[..position.partition_point(|&part| part > 0)];
            }
            board => (piles(board) == Some(position.len()) && fits()).then_some(())?,
        }
        if self.is_general() {
            self.general_steps += A_CALL + self.machine.work(1.0);
            if self.general_steps > GENERAL_STEPS {
                self.compile(self.capacities)?;
            }
        }
        while !self.machine.call(position, run, tally.as_deref_mut()) {
            self.machine.is_full().then(|| self.compile(&self.capacities[1..]))??;
        }
        Some(())
    }

    #[cold]
    fn compile(&mut self, capacities: &'static [usize]) -> Option<()> {
        self.machine = Machine::new(&self.source, *capacities.first()?, self.general_steps <= GENERAL_STEPS)?;
        self.capacities = capacities;
        Some(())
    }

    /// Looks up the options of a position, whose piles or parts are in the order that the rules see them.
    #[inline]
    pub fn look_up(&mut self, position: &[u64], mut tally: View) -> Option<Extremes> {
        self.call(position, 1, Some(&mut tally))?;
        Some(self.machine.found())
    }

    /// Lists the keys or the numbers for such a position.
    #[inline]
    pub fn list(&mut self, position: &[u64]) -> Option<&[i64]> {
        self.call(position, 1, None)?;
        Some(self.machine.listed())
    }

    /// Lists the keys for the first positions of a run, which ends within the largest pile: where those of each position end,
    /// and all of them. It gets through at least one position.
    #[inline]
    pub fn list_run(&mut self, first: &[u64], length: usize) -> Option<(&[i64], &[i64])> {
        self.call(first, length, None)?;
        Some(self.machine.listed_run())
    }

    /// The work for the last position, where a turn of a loop takes so much.
    #[inline]
    pub fn work(&self, a_step: f32) -> u64 {
        self.machine.work(a_step)
    }
}
