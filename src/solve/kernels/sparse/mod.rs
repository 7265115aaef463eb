//! Take-and-break games by the sparse-space method.
//!
//! A bit mask sorts values into common and rare by the parity of their masked bits. A split has a
//! common value only if one part is rare, so a pass over the few rare heaps finds every excluded
//! common value. Each smaller rare value is then sought among the other splits, and usually turns
//! up at once. With no good mask, every value is sought in that way.
//!
//! [`heaps`] does this a heap at a time. Once rare heaps have stopped coming, `stretch` guesses that
//! no more will, finds many heaps at once, and checks the guess before any value is given out.

pub mod heaps;
mod mask;
pub mod method;
mod planes;
mod sequence;
mod stretch;
