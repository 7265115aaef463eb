//! Proofs written for other programs to check, from the rules alone.
//!
//! For z3 and Lean, [`translate`] turns the rules and the claim into the linear arithmetic of [`logic`], without the
//! prover's help. They make a [`theorem`], which [`smt`] and [`lean`] print. [`walnut`] prints the prover's own predicates,
//! as it reads every base.

pub mod lean;
mod logic;
mod rules;
pub mod smt;
pub mod theorem;
mod translate;
pub mod walnut;
mod witnesses;

use crate::base::text::printable;

/// A text as comment lines that each start with `mark`.
fn comment(mark: &str, text: &str) -> String {
    text.lines().map(|line| format!("{mark} {}", printable(line)).trim_end().to_owned() + "\n").collect()
}
