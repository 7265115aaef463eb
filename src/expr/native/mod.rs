//! Users' rules made fast: flattened, searched for shapes of moves, and compiled to machine code.
//!
//! Nothing here decides what rules mean. Whatever this layer cannot do, the plain evaluator does, so that every
//! message about a fault comes from one place.

#[cfg(feature = "jit")]
mod code;
pub mod flat;
#[cfg(not(feature = "jit"))]
mod no_code;
pub mod numbering;
pub mod program;
pub mod shapes;
pub mod source;
pub mod tally;
