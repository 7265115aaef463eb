//! A definition with values for its parameters, as a game.

use std::sync::Arc;

use super::definition::{Definition, table_name};
use super::shape;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::joined;
use crate::expr::argument::Argument;
use crate::expr::ruleset::{ANY_SIZE, Board, Ruleset};
use crate::game::evaluated;
use crate::game::options::{Flow, Visit};
use crate::game::recipe::Recipe;
use crate::game::rules::Rules;
use crate::game::shape::Structure;
use crate::game::shipped;
use crate::space::Space;
use crate::space::confined::Confined;
use crate::space::declared::Declared;
use crate::space::graphs::Graphs;
use crate::space::heap::Heap;
use crate::space::partitions::Partitions;
use crate::space::piles::Piles;
use crate::space::words::Words;

/// A defined game. Its options come from the plain evaluator; the fast solvers compile its [`Ruleset`] themselves.
pub struct Defined {
    ruleset: Arc<Ruleset>,
    recipe: Recipe,
    space: Arc<dyn Space>,
    table: String,
    about: [String; 2],
}

impl Defined {
    /// The game for these values of the parameters.
    pub fn new(definition: &Definition, arguments: Vec<Argument>) -> Result<Self> {
        let ruleset = Arc::new(definition.ruleset(&arguments)?);
        Ok(Self {
            space: space_of(&ruleset),
            table: table_name(&ruleset),
            about: about(definition, &arguments, &ruleset.board),
            recipe: Recipe { texts: definition.texts(), arguments },
            ruleset,
        })
    }

    /// The game of a stored recipe, which must give the rules that `table` is named after.
    pub fn of_table(table: &str, recipe: Recipe) -> Result<Self> {
        let game = Self::new(&*recipe.texts.open()?, recipe.arguments)?;
        if game.table != table {
            return Err(Error::new(
                ErrorKind::Damaged,
                format!("the stored rules of {table} are those of another table"),
            ));
        }
        Ok(game)
    }
}

fn space_of(rules: &Ruleset) -> Arc<dyn Space> {
    let names = || rules.variables[..rules.board.slots()].iter().map(|pile| pile.name.clone()).collect();
    match &rules.board {
        Board::Heap => Declared::over(Arc::new(Heap), names()),
        Board::Partition => Arc::new(Partitions),
        Board::Word => Arc::new(Words),
        Board::Graph { connected } => Arc::new(Graphs { lists_connected: *connected }),
        Board::Piles { bounds, sorted, as_list } => {
            let piles = if *sorted {
                Piles::sorted(bounds.len())
            } else if bounds.iter().all(|sizes| *sizes == ANY_SIZE) {
                Piles::tuples(bounds.len())
            } else {
                let end = |end: i64| if end == i64::MAX { u64::MAX } else { end as u64 };
                Confined::to(bounds.iter().map(|sizes| *sizes.start() as u64..=end(*sizes.end())).collect())
            };
            if *as_list { piles } else { Declared::over(piles, names()) }
        }
    }
}

fn about(definition: &Definition, arguments: &[Argument], board: &Board) -> [String; 2] {
    let values = definition.parameters.iter().zip(arguments).map(|(name, value)| format!("{name} = {value}"));
    let with = if arguments.is_empty() { String::new() } else { format!(", with {}", joined(values, ", ")) };
    match shipped::find(&definition.name).filter(|game| game.text == definition.text) {
        Some(game) => [format!("{}{with}.", capitalised(game.summary)), game.known.into()],
        None => {
            [format!("Your own game, played on {board}{with}."), "Only what has been computed or proved here.".into()]
        }
    }
}

fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Rules for Defined {
    fn name(&self) -> String {
        self.table.clone()
    }

    fn space(&self) -> Arc<dyn Space> {
        self.space.clone()
    }

    fn options(&self, position: &mut [u64], control: &Control, visit: &mut Visit) -> Flow {
        evaluated::options(&self.ruleset, position, control, visit)
    }

    fn splits(&self) -> bool {
        self.ruleset.splits()
    }

    fn about(&self) -> [String; 2] {
        self.about.clone()
    }

    fn structure(&self) -> Structure {
        shape::structure(&self.ruleset)
    }

    fn ruleset(&self) -> Option<Arc<Ruleset>> {
        Some(self.ruleset.clone())
    }

    fn recipe(&self) -> Option<&Recipe> {
        Some(&self.recipe)
    }

    fn shifts_with_piles(&self) -> bool {
        false
    }
}
