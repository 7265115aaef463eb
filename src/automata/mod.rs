//! Arithmetic on automata: proving and guessing formulas for every position.
//!
//! A claim and the rules are lowered to predicates (`lower`), the predicates are compiled (`logic`) to minimal
//! automata (`dfa`), and induction on play (`proof`) decides the claim. `learn` guesses a claim from a table,
//! `answer` serves queries from a proved one, and `write` lists and draws it.
//!
//! Whatever stops a proof short of a verdict is an error of the kind `Limit`, whose message is the reason.

pub mod allowance;
pub mod answer;
pub mod base;
pub mod dfa;
pub mod document;
pub mod domain;
pub mod game;
pub mod learn;
pub mod logic;
pub mod lower;
pub mod proof;
pub mod solution;
pub mod variable;
pub mod write;
