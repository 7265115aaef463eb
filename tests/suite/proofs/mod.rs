//! Proofs: automata against plain evaluation, theorems and their near misses, and the answers that a proof gives.

mod answers;
mod certificates;
mod digits;
mod finding;
mod formulas;
mod lattices;
mod learning;
mod mona;
mod random;
mod shortcuts;
mod statements;
mod stored;
mod theorems;
mod verdicts;
