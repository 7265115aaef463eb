//! A definition with values for its parameters, as a game.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::definition::{Definition, table_name};
use super::shape;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::joined;
use crate::expr::argument::Argument;
use crate::expr::plain;
use crate::expr::ruleset::{ANY_SIZE, Board, Ruleset};
use crate::game::options::{Flow, GO_ON, Stop, Visit, completed};
use crate::game::recipe::Recipe;
use crate::game::rules::Rules;
use crate::game::shape::Structure;
use crate::game::shipped;
use crate::space::Space;
use crate::space::confined::Confined;
use crate::space::declared::Declared;
use crate::space::graphs::Graphs;
use crate::space::graphs::graph::Graph;
use crate::space::heap::Heap;
use crate::space::partitions::{Partitions, nonzero_parts};
use crate::space::piles::Piles;
use crate::space::words::{self, Words};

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
            recipe: Recipe { bundle: definition.bundle(), arguments },
            ruleset,
        })
    }

    /// The game of a stored recipe, which must give the rules that `table` is named after.
    pub fn of_table(table: &str, recipe: Recipe) -> Result<Self> {
        let game = Self::new(&*recipe.bundle.open()?, recipe.arguments)?;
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
        let board = &self.ruleset.board;
        if let Board::Graph { connected } = board {
            return options_of_graph(&self.ruleset, &Graph::at(position), *connected, control, visit);
        }
        let mut coordinates = Coordinates::default();
        let flow = plain::options(&self.ruleset, &as_rules_see(board, position)?, control, &mut |parts| {
            let went_on = completed(coordinates.offer(board, parts, visit))?;
            Ok(if went_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        if flow.is_break() { Err(Stop::Enough) } else { GO_ON }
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

/// An option is a whole graph. Where the rules see one component, the others stay as they are.
fn options_of_graph(rules: &Ruleset, graph: &Graph, connected: bool, control: &Control, visit: &mut Visit) -> Flow {
    let seen: Vec<Graph> = if connected { graph.components().collect() } else { vec![graph.clone()] };
    let mut flow = GO_ON;
    for moved in seen {
        let others = graph.vertices().without(moved.vertices());
        let _ = plain::graph_options(rules, &moved, control, &mut |parts| {
            let mut coordinates: Vec<Vec<u64>> = parts.iter().skip(1).map(Graph::coordinates).collect();
            let first =
                parts.first().map_or_else(|| graph.on(others.clone()), |part| part.on(part.vertices().union(&others)));
            if connected || !parts.is_empty() {
                coordinates.insert(0, first.coordinates());
            }
            flow = visit(&coordinates.iter().map(Vec::as_slice).collect::<Vec<_>>());
            if flow.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        std::mem::replace(&mut flow, GO_ON)?;
    }
    GO_ON
}

/// The numbers that the rules see for a position's coordinates.
pub fn as_rules_see(board: &Board, coordinates: &[u64]) -> Result<SmallVec<[i64; 16]>> {
    let numbers = match board {
        Board::Word => return Ok(words::decode(coordinates).map(i64::from).collect()),
        Board::Partition => nonzero_parts(coordinates),
        Board::Heap | Board::Piles { .. } => coordinates,
        Board::Graph { .. } => return Err(Error::input("a graph is no list of numbers")),
    };
    let too_large =
        |_| Error::limit("overflow: the position is past the limit of 2^63 - 1 for a pile in a defined game");
    numbers.iter().map(|&number| i64::try_from(number).map_err(too_large)).collect()
}

/// The coordinates of an option's parts, end to end, and where each ends.
#[derive(Default)]
struct Coordinates {
    numbers: SmallVec<[u64; 16]>,
    ends: SmallVec<[usize; 4]>,
}

impl Coordinates {
    fn offer(&mut self, board: &Board, parts: &[&[i64]], visit: &mut Visit) -> Flow {
        self.numbers.clear();
        self.ends.clear();
        for part in parts {
            match board {
                Board::Word => words::encode(part.iter().map(|&letter| letter == 1), &mut self.numbers),
                _ => self.numbers.extend(part.iter().map(|&number| number as u64)),
            }
            self.ends.push(self.numbers.len());
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let parts: SmallVec<[&[u64]; 4]> =
            starts.zip(&self.ends).map(|(&start, &end)| &self.numbers[start..end]).collect();
        visit(&parts)
    }
}
