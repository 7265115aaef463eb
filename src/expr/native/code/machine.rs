//! Turning a function into machine code, and running it. All of this folder's `unsafe` is here.

use std::mem::ManuallyDrop;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::entry;
use super::workspace::{Workspace, header};
use crate::base::limits::MOVES;
use crate::expr::native::source::{Found, Output, Source};
use crate::expr::native::tally::View;

type Entry = unsafe extern "C" fn(*mut i64, *mut Workspace, *const u32, *mut u32, u64) -> u64;

/// A move takes a step, so a position that gets through has no more moves than the plain evaluator allows.
const FUEL: i64 = MOVES.most as i64;

/// The memory that holds generated code.
struct Pages(ManuallyDrop<JITModule>);

impl Drop for Pages {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        // SAFETY: the module is not used again, and the only pointer to its code goes with the `Machine` that owns it.
        unsafe { ManuallyDrop::take(&mut self.0).free_memory() }
    }
}

/// Compiled moves, with the memory that they work in.
pub struct Machine {
    entry: Entry,
    work: Workspace,
    listing: usize,
    /// How many cells the code may read.
    cells: u64,
    _pages: Pages,
}

impl Machine {
    /// `None` if this processor, this system or these rules do not allow it.
    pub fn new(source: &Source, capacity: usize) -> Option<Self> {
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
        let processor = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        (processor.pointer_bits() == 64).then_some(())?;
        let module = JITModule::new(JITBuilder::with_isa(processor, default_libcall_names()));
        let mut pages = Pages(ManuallyDrop::new(module));

        let mut context = pages.0.make_context();
        let layout = entry::write(&mut context.func, pages.0.target_config(), source, capacity)?;
        let function = pages.0.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = pages.0.define_function(function, &mut context);
        debug_assert!(defined.is_ok(), "the generated code is not valid: {defined:?}");
        defined.ok()?;
        pages.0.finalize_definitions().ok()?;
        // SAFETY: `entry::write` gave the function this signature, in the system's calling convention.
        #[allow(unsafe_code)]
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(pages.0.get_finalized_function(function)) };

        let mut arena = vec![0; layout.words];
        layout.constants.iter().for_each(|(words, &start)| arena[start..][..words.len()].copy_from_slice(words));
        let cells = match &source.output {
            Output::Marks(numbering) | Output::Extremes(numbering) => numbering.size(),
            Output::Keys(_) | Output::Numbers => 0,
        };
        let numbering = source.output.numbering().cloned();
        let work = Workspace { arena, capacity, numbering, sieve: Vec::new(), primes: Vec::new(), arithmetic: 0 };
        Some(Self { entry, work, listing: layout.listing, cells, _pages: pages })
    }

    /// Goes through the moves of a position, and says whether it got through.
    #[inline]
    pub fn run(&mut self, position: &[u64], tally: Option<&mut View>) -> bool {
        (self.work.arena[header::FUEL], self.work.arithmetic) = (FUEL, 0);
        self.work.arena[header::IS_FULL] = 0;
        self.work.arena[header::LENGTH] = position.len() as i64;
        let Some(words) = self.work.room(header::POSITION as i64, position.len() as i64) else { return false };
        words.iter_mut().zip(position).for_each(|(word, &pile)| *word = pile as i64);
        let (cells, marks, round) = tally.map_or((&[][..], &mut [][..], 0), View::parts);
        assert!(cells.len() as u64 >= self.cells, "the tally has a cell for every number");
        let arena = self.work.arena.as_mut_ptr();
        // SAFETY: the code checks each index of a list, the room in each region, and each option against its numbering,
        // for which there are enough cells. A tally has a mark for any nim-sum of its values. No routine resizes the arena.
        #[allow(unsafe_code)]
        let got_through =
            unsafe { (self.entry)(arena, &mut self.work, cells.as_ptr(), marks.as_mut_ptr(), round.into()) };
        got_through != 0
    }

    /// Whether the last run gave up for want of room.
    pub fn is_full(&self) -> bool {
        self.work.arena[header::IS_FULL] != 0
    }

    /// The work of the last run, where a step takes so much.
    #[inline]
    pub fn work(&self, a_step: u64) -> u64 {
        a_step * (FUEL - self.work.arena[header::FUEL]) as u64 + self.work.arithmetic
    }

    /// What the last run listed.
    #[inline]
    pub fn listed(&self) -> &[i64] {
        self.work.words(self.listing as i64, self.work.arena[header::LISTED])
    }

    /// What the last run looked up.
    #[inline]
    pub fn found(&self) -> Found {
        let words = &self.work.arena;
        Found {
            any: words[header::ANY] != 0,
            least_even: words[header::LEAST_EVEN] as u32,
            greatest: words[header::GREATEST] as u32,
        }
    }
}
