//! The private layers, for tests, benchmarks and fuzz targets. No promise covers them.

pub use crate::base::{block, control, limits, nimber, simd};
pub use crate::formats::read as input;
pub use crate::game::builtin::{nimab, welter};
pub use crate::game::{registry, rules};
#[cfg(feature = "shell")]
pub use crate::shell::prompt::completion;
pub use crate::solve::graphs::cuts::{A_CUT_VERTEX, Cuts, Subgraph};
pub use crate::solve::graphs::sets::Set;
pub use crate::solve::{method, period};
pub use crate::space::{Space, rank, symmetry};
pub use crate::store::disk::{place::Place, tree::Tree, worker};
pub use crate::store::files::table_key;
pub use crate::store::lock::Lock;
pub use crate::store::{append, codec, folder, manifest, record, table};
pub use crate::syntax::{keywords, menu, parse};

/// Opens each layer whole, under its own name.
macro_rules! layers {
    ($($layer:ident),*) => {
        $(#[doc = concat!("The layer `", stringify!($layer), "`.")]
        pub mod $layer {
            #[allow(unused_imports)]
            pub use crate::$layer::*;
        })*
    };
}

layers!(base, space, syntax, expr, select, game, solve, automata, formula, store, formats);

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::expr::ruleset::Ruleset;
use crate::game::defined::{Definition, Directory};
use crate::syntax::{parse_definition, parse_term};
use crate::{Batch, Cell, Game, Result};

/// A game's rules and statistic.
pub fn parts(game: &Game) -> (Arc<dyn rules::Rules>, nimber::Statistic) {
    (game.rules.clone(), game.statistic)
}

/// A game's published theorems.
pub fn theory(game: &Game) -> Option<Arc<dyn game::theory::Theory>> {
    game.theory.clone()
}

/// Definitions in memory, over the shipped games.
#[derive(Clone, Debug, Default)]
pub struct Definitions(BTreeMap<String, Arc<Definition>>);

impl Definitions {
    /// The shipped games alone.
    pub fn shipped() -> Self {
        Self::default()
    }

    /// Adds the definition in a `define` command.
    pub fn define(&mut self, text: &str) -> Result<Arc<Definition>> {
        let definition = Arc::new(self.check(&parse_definition(text)?)?);
        self.0.insert(definition.name.clone(), definition.clone());
        Ok(definition)
    }

    /// The game with this name.
    pub fn game(&self, name: &str) -> Result<Game> {
        self.resolve(&parse_term(name)?)
    }

    /// The rules of a defined or a built-in game.
    pub fn ruleset(&self, game: &str) -> Result<Arc<Ruleset>> {
        self.game(game)?.ruleset()
    }

    /// The `define` command that `info` prints for a game.
    pub fn text(&self, game: &str) -> Option<String> {
        self.game(game).ok()?.definition()
    }
}

impl Directory for Definitions {
    fn own(&self, name: &str) -> Result<Option<Arc<Definition>>> {
        Ok(self.0.get(name).cloned())
    }

    fn own_names(&self) -> Result<Vec<String>> {
        Ok(self.0.keys().cloned().collect())
    }
}

/// The game with these rules, which need not be in the registry.
pub fn game_of(rules: Arc<dyn rules::Rules>) -> Game {
    Game::new(rules.clone(), rules.name())
}

/// The rows that these cells fill from left to right, each by the call that a command would make for it.
pub fn batch_of(columns: usize, cells: &[Cell]) -> Batch {
    let mut batch = Batch::new(columns);
    for &cell in cells {
        match cell {
            Cell::Empty => batch.optional(None::<u8>),
            Cell::Integer(number) => batch.number(number),
            Cell::Big(number) if let Ok(word) = u64::try_from(number) => batch.number(word),
            Cell::Big(number) => batch.signed(number),
            Cell::Word(word) => batch.word(word),
            Cell::Text(text) => batch.text(text),
        };
    }
    batch
}
