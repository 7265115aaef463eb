//! A persistent embedded database of Sprague-Grundy values.
//!
//! Open a [`Database`], name a [`Game`], and ask in the language of the `grundydb` prompt. What a
//! query computes is stored, and is there for the next run.
//!
//! ```
//! use grundydb::{Database, Game};
//!
//! # let folder = tempfile::tempdir()?;
//! let database = Database::open(folder.path())?;
//! let welter: Game = "welter".parse()?;
//!
//! let row = database.get(&welter, "001101")?;
//! assert_eq!(row.parse::<u32>("value"), Some(7));
//!
//! let mut losing = Vec::new();
//! for row in database.query(&welter, "find 0 length=4 popcount=2")? {
//!     losing.extend(row?.get("word").map(String::from));
//! }
//! assert_eq!(losing, ["0011", "1100"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Session`] runs every command of the prompt, `define`, `prove` and `into` among them, and gives
//! each result as an [`Answer`], with its rows in typed [`Batch`]es.
//!
//! The library never prints or exits: progress and cancellation pass through an [`Observer`].
//! On its first use of a table it wraps the panic hook, to keep quiet about panics inside sled,
//! which it returns as errors.

// Each layer imports only those before it:
// base, space, syntax, expr, select, game, solve, automata, store, formats, engine, shell, python.
mod automata;
mod base;
mod certificate;
mod engine;
mod expr;
mod formats;
mod formula;
mod game;
#[cfg(feature = "python")]
mod python;
mod select;
#[cfg(feature = "shell")]
mod shell;
mod solve;
mod space;
mod store;
mod syntax;

pub use base::batch::Batch;
pub use base::cell::Cell;
pub use base::control::Observer;
pub use base::error::{Error, ErrorKind, Result};
pub use base::report::Source;
pub use engine::database::Database;
pub use engine::result::answer::Answer;
pub use engine::result::answer::Picture;
pub use engine::result::answer::Saved;
pub use engine::result::rows::Row;
pub use engine::result::rows::Rows;
pub use engine::session::Session;
pub use game::Game;

/// The whole of the `grundydb` program, for its `main`. No promise covers it.
#[cfg(feature = "shell")]
#[doc(hidden)]
pub use shell::run as run_program;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
