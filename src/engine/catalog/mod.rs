//! What the database holds, in terms of games: tables, definitions, proofs, quotients and single positions.

pub mod definitions;
pub mod games;
pub mod positions;
pub mod proofs;
pub mod quotients;
pub mod reader;
pub mod tables;
