//! Compiled moves, as solvers use them. Wherever a program gives `None`, the plain evaluator must take the position.

#[cfg(feature = "jit")]
use super::code::machine::Machine;
use super::flat::piles;
#[cfg(not(feature = "jit"))]
use super::no_code::Machine;
use super::source::{Found, Source};
use super::tally::View;
use crate::base::limits::LIST;
use crate::expr::ruleset::Board;

/// The room for each list, in words. A program that runs out is compiled again with the next.
const CAPACITIES: [usize; 3] = [1 << 10, 1 << 15, LIST.most as usize];

/// Moves as machine code.
pub struct Program {
    source: Source,
    machine: Machine,
    /// The capacities not yet tried.
    larger: &'static [usize],
}

impl Program {
    /// `None` if no code can be generated.
    pub fn new(source: Source) -> Option<Self> {
        Some(Self { machine: Machine::new(&source, CAPACITIES[0])?, source, larger: &CAPACITIES[1..] })
    }

    #[inline]
    fn run(&mut self, mut position: &[u64], mut tally: Option<&mut View>) -> Option<()> {
        let fits = || position.iter().all(|&pile| pile <= self.source.largest as u64);
        match &self.source.board {
            Board::Word => (position.len() == 1).then_some(())?,
            Board::Partition => {
                fits().then_some(())?;
                position = &position[..position.partition_point(|&part| part > 0)];
            }
            board => (piles(board) == Some(position.len()) && fits()).then_some(())?,
        }
        while !self.machine.run(position, tally.as_deref_mut()) {
            self.enlarge()?;
        }
        Some(())
    }

    #[cold]
    fn enlarge(&mut self) -> Option<()> {
        let (&capacity, larger) = self.larger.split_first().filter(|_| self.machine.is_full())?;
        self.larger = larger;
        self.machine = Machine::new(&self.source, capacity)?;
        Some(())
    }

    /// Looks up the options of a position, whose piles or parts are in the order that the rules see them.
    #[inline]
    pub fn look_up(&mut self, position: &[u64], mut tally: View) -> Option<Found> {
        self.run(position, Some(&mut tally))?;
        Some(self.machine.found())
    }

    /// Lists the keys or the numbers for such a position.
    #[inline]
    pub fn list(&mut self, position: &[u64]) -> Option<&[i64]> {
        self.run(position, None)?;
        Some(self.machine.listed())
    }

    /// The work for the last position, where a turn of a loop takes so much.
    #[inline]
    pub fn work(&self, a_step: u64) -> u64 {
        self.machine.work(a_step)
    }
}
