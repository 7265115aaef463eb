//! Machine code for flattened moves, through Cranelift.
//!
//! The code never reports a fault. On anything unusual (an overflow, a bad index, an option whose value is not known, too
//! many steps) it gives up, and the caller takes that one position to the plain evaluator.

mod arithmetic;
mod compiled;
mod emitter;
mod entry;
mod expressions;
mod item;
mod lanes;
mod letters;
mod lists;
mod loops;
pub mod machine;
mod options;
mod routines;
mod sharing;
mod storage;
mod workspace;
