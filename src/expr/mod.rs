//! The one expression language, for rules, filters, columns and claims: its types and its evaluation.
//!
//! [`check`] turns what was typed into a [`tree`], or into a [`ruleset`] for a definition. [`plain`] walks that tree and
//! so says what it means. [`row`] evaluates the same tree faster, over the fields of a row.

pub mod argument;
pub mod arithmetic;
pub mod canonical;
pub mod check;
pub mod exact;
mod fixed_piles;
pub mod native;
pub mod plain;
pub mod row;
pub mod ruleset;
pub mod tree;
