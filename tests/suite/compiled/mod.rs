//! Compiled rules, recognised shapes and searches, against the plain evaluator.

#[cfg(feature = "jit")]
mod code;
mod games;
mod kernels;
mod positions;
mod random_rules;
mod recognition;
mod search;
mod shaped_rules;
mod tables;
