//! Running machine code in its workspace.

use std::sync::Arc;

use super::compiled::{Compiled, PROCESSOR};
use super::workspace::{Workspace, header};
use super::{entry, sharing};
use crate::base::nimber::Extremes;
use crate::expr::native::source::{Output, Source};
use crate::expr::native::tally::View;

/// Compiled moves, with the memory that they work in.
pub struct Machine {
    code: Arc<Compiled>,
    constants: Vec<i64>,
    work: Workspace,
    listing: usize,
    ends: usize,
    fuel: i64,
    /// How many cells the code may read.
    cells: u64,
}

impl Machine {
    /// `None` if this processor, this system or these rules do not allow it. General code is shared with rules that differ
    /// in their constants, and is a little slower.
    pub fn new(source: &Source, capacity: usize, may_be_general: bool) -> Option<Self> {
        let (function, layout) = entry::write(PROCESSOR.as_ref()?.frontend_config(), source, capacity)?;
        let (code, constants) = sharing::code_for(function, may_be_general)?;
        let mut arena = vec![0; layout.words];
        arena[header::FUEL] = layout.fuel;
        layout.constants.iter().for_each(|(words, &start)| arena[start..][..words.len()].copy_from_slice(words));
        let cells = match &source.output {
            Output::Marks(numbering) | Output::Extremes(numbering) => numbering.size(),
            Output::Keys(_) | Output::Runs(..) | Output::Numbers => 0,
        };
        let numbering = source.output.numbering().cloned();
        let work = Workspace { arena, capacity, numbering, sieve: Vec::new(), primes: Vec::new(), arithmetic: 0 };
        Some(Self { code, constants, work, listing: layout.listing, ends: layout.ends, fuel: layout.fuel, cells })
    }

    /// Whether the code is general.
    #[inline]
    pub fn is_general(&self) -> bool {
        self.code.is_general
    }

    /// Goes through the moves of a position, or of a run of so many, and says whether it got through the first.
    #[inline]
    pub fn call(&mut self, position: &[u64], run: usize, tally: Option<&mut View>) -> bool {
        (self.work.arena[header::FUEL], self.work.arithmetic) = (self.fuel, 0);
        self.work.arena[header::IS_FULL] = 0;
        (self.work.arena[header::RUN], self.work.arena[header::DONE]) = (run.min(self.work.capacity) as i64, 0);
        self.work.arena[header::LENGTH] = position.len() as i64;
        let Some(words) = self.work.room(header::POSITION as i64, position.len() as i64) else { return false };
        words.iter_mut().zip(position).for_each(|(word, &pile)| *word = pile as i64);
        let (cells, marks, round) = tally.map_or((&[][..], &mut [][..], 0), View::parts);
        assert!(cells.len() as u64 >= self.cells, "the tally has a cell for every number");
        let (arena, constants) = (self.work.arena.as_mut_ptr(), self.constants.as_ptr());
        // SAFETY: the code checks each index of a list, the room in each region, and each option against its numbering,
        // for which there are enough cells. A tally has a mark for any nim-sum of its values. No routine resizes the arena.
        // A run is no longer than a region. The constants are those of a function of the shape that was compiled.
        #[allow(unsafe_code)]
        let got_through = unsafe {
            (self.code.entry)(arena, &mut self.work, cells.as_ptr(), marks.as_mut_ptr(), round.into(), constants)
        };
        got_through != 0 || self.work.arena[header::DONE] > 0
    }

    /// Whether the last call gave up for want of room.
    pub fn is_full(&self) -> bool {
        self.work.arena[header::IS_FULL] != 0
    }

    /// The work of the last call, where a step takes so much.
    #[inline]
    pub fn work(&self, a_step: f32) -> u64 {
        (a_step * (self.fuel - self.work.arena[header::FUEL]) as f32) as i64 as u64 + self.work.arithmetic
    }

    /// What the last call listed.
    #[inline]
    pub fn listed(&self) -> &[i64] {
        self.work.words(self.listing as i64, self.work.arena[header::LISTED])
    }

    /// Where the options end for each position of a run that it got through, and those options.
    #[inline]
    pub fn listed_run(&self) -> (&[i64], &[i64]) {
        let ends = self.work.words(self.ends as i64, self.work.arena[header::DONE]);
        (ends, self.work.words(self.listing as i64, ends.last().copied().unwrap_or(0)))
    }

    /// What the last call looked up.
    #[inline]
    pub fn found(&self) -> Extremes {
        let words = &self.work.arena;
        Extremes {
            any: words[header::ANY] != 0,
            least_even: words[header::LEAST_EVEN] as u32,
            greatest: words[header::GREATEST] as u32,
        }
    }
}
