//! `play`: a game against the table.

use num_bigint::BigUint;

use super::show;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Outcome;
use crate::base::text::{counted, joined, quoted};
use crate::engine::context::Context;
use crate::engine::exec::loopy_moves::{self, LoopyMove};
use crate::engine::exec::moves::{Goal, options};
use crate::engine::frontend::Frontend;
use crate::engine::plan::setting::Setting;
use crate::engine::plan::target::{Lookup, Part, Target, has_partitions};
use crate::engine::values::resolver::Values;
use crate::formats::figure::diagram_text;
use crate::game::Game;
use crate::game::theory::Known;
use crate::space::position::{Position, saturated, widened};
use crate::syntax::ast::TypedTarget;
use crate::syntax::parse_target;

const HELP: &str = "Type the position that you move to, or: moves, hint, pass (I move for this turn), undo, quit.";
/// So many options are listed by `moves`.
const LISTED: usize = 40;
/// The width of a picture.
const WIDTH: usize = 78;

/// A position of the whole game: nothing at all, once a move has left nothing.
type Board = Vec<Part>;

/// Where a move leads.
struct Move {
    to: Board,
    wins: bool,
    /// Whether it leaves a position that the opponent is not known to win.
    holds: bool,
}

/// What tells boards apart, however they are typed: the order of parts, and of piles that may be exchanged, does not.
fn identity(board: &[Part], up_to_isomorphism: bool) -> Vec<(String, Position)> {
    let mut pieces = Vec::new();
    for Part { game, position } in board {
        for mut piece in game.space.parts(position) {
            match &mut piece {
                Position::Piles(heap) if heap[..] == [BigUint::ZERO] && game.omits_empty_heaps().unwrap_or(false) => {
                    continue;
                }
                Position::Piles(piles) if game.space.piles().is_some() => {
                    let mut small = saturated(piles);
                    if !small.contains(&u64::MAX) {
                        game.space.canonical(&mut small);
                        *piles = widened(&small);
                    }
                }
                Position::Graph(_) if up_to_isomorphism => {
                    let mut coordinates = game.space.coordinates(&piece);
                    game.space.canonical(&mut coordinates);
                    piece = game.space.position(&coordinates);
                }
                Position::Graph(_) => {
                    piece = Position::Piles(game.space.write(&piece).bytes().map(BigUint::from).collect())
                }
                // A strip's empty squares at the right play no part.
                Position::Coins(word) if has_partitions(game) => word.length = 0,
                _ => {}
            }
            pieces.push((game.table_name().to_owned(), piece));
        }
    }
    pieces.sort();
    pieces
}

/// The move that leads to a board. Of graphs that are isomorphic, it is the one with the same labels if there is one.
fn find_move(moves: &[Move], board: &[Part]) -> Option<usize> {
    [false, true].into_iter().find_map(|up_to_isomorphism| {
        let wanted = identity(board, up_to_isomorphism);
        moves.iter().position(|option| identity(&option.to, up_to_isomorphism) == wanted)
    })
}

struct Match<'a> {
    context: &'a Context,
    game: &'a Game,
    frontend: &'a dyn Frontend,
    board: Board,
    /// The boards at the user's earlier turns.
    history: Vec<Board>,
}

impl Match<'_> {
    fn written(&self, board: &[Part]) -> String {
        let written = |Part { game, position }: &Part| {
            let name = if game.table_name() == self.game.table_name() { String::new() } else { format!("{game}: ") };
            name + &game.space.write(position)
        };
        if board.is_empty() { "nothing".into() } else { joined(board.iter().map(written), " + ") }
    }

    fn read(&self, text: &str) -> Result<Board> {
        if text.eq_ignore_ascii_case("nothing") {
            return Ok(Board::new());
        }
        Ok(Target::bind(self.context, self.game, &parse_target(text)?)?.parts().to_vec())
    }

    /// The parts that stand for an option. Heaps side by side are one position.
    fn parts_of(game: &Game, mut option: Vec<Position>) -> Board {
        if game.omits_empty_heaps().unwrap_or(false) {
            option.retain(|heap| heap.piles() != [BigUint::ZERO]);
        }
        let part = |position: Position| Part { game: game.clone(), position };
        if !game.is_one_heap() || option.is_empty() {
            return option.into_iter().map(part).collect();
        }
        vec![part(Position::Piles(option.iter().flat_map(|heap| heap.piles().to_vec()).collect()))]
    }

    /// Every move from the board.
    fn moves(&self) -> Result<Vec<Move>> {
        let context = &self.context.renewed();
        if self.board.iter().any(|part| part.game.is_loopy()) {
            let to_board = |LoopyMove { part, to, outcome, wins, .. }| {
                let left = Self::parts_of(&self.board[part].game, to);
                Move {
                    to: [&self.board[..part], &left, &self.board[part + 1..]].concat(),
                    wins,
                    holds: outcome != Outcome::N,
                }
            };
            return Ok(loopy_moves::judged(context, &self.board)?.into_iter().map(to_board).collect());
        }
        let values = |part: &Part| Values::around(context, &part.game, &part.position);
        let mut moves = Vec::new();
        for (place, part) in self.board.iter().enumerate() {
            let (before, after) = (&self.board[..place], &self.board[place + 1..]);
            let add = |sum: BigUint, other: &Part| Ok::<_, Error>(sum ^ values(other)?.exact(&other.position)?);
            let rest = before.iter().chain(after).try_fold(BigUint::ZERO, add)?;
            for option in options(context, part, values(part)?, Goal::All, None)? {
                let (option, known) = option?;
                let wins = match known {
                    _ if rest == BigUint::ZERO => known.outcome(part.game.statistic) == Outcome::P,
                    Known::Value(value) => value == rest,
                    _ => return Err(values(part)?.refusal()),
                };
                moves.push(Move {
                    to: [before, &Self::parts_of(&part.game, option), after].concat(),
                    wins,
                    holds: wins,
                });
            }
        }
        Ok(moves)
    }

    fn draw(&self) {
        let target = match &self.board[..] {
            [only] => Target::Single(only.clone()),
            parts => Target::Sum(parts.to_vec()),
        };
        // A position that is too large to draw is still played.
        let picture = show::diagram(&target).map(|diagram| diagram_text(&diagram, Some(WIDTH))).unwrap_or_default();
        self.frontend.say(&picture);
    }

    fn say(&self, text: &str) {
        self.frontend.say(&format!("{text}\n"));
    }

    fn list(&self, moves: &[Move]) {
        let listed = joined(moves.iter().take(LISTED).map(|option| self.written(&option.to)), "\n");
        let more = moves.len().saturating_sub(LISTED);
        self.say(&if more == 0 { listed } else { format!("{listed}\nand {} more", counted(more, "move")) });
    }

    /// Asks until the user makes a move or passes, and says whether the game goes on.
    fn users_turn(&mut self, mut moves: Vec<Move>) -> Result<bool> {
        self.draw();
        loop {
            self.context.catalog.release();
            let Some(line) = self.frontend.ask(&format!("{} -> ", self.written(&self.board))) else { return Ok(false) };
            match line.trim().to_lowercase().as_str() {
                "quit" | "exit" | "resign" | "q" => return Ok(false),
                "" | "help" | "?" => self.say(HELP),
                "moves" => self.list(&moves),
                "hint" | "best" => match moves.iter().find(|option| option.wins) {
                    Some(option) => self.say(&format!("{} wins.", self.written(&option.to))),
                    None if moves.iter().any(|option| option.holds) => self.say("No move is known to win."),
                    None => self.say("No move wins."),
                },
                "pass" => {
                    self.history.push(self.board.clone());
                    return Ok(true);
                }
                "undo" => match self.history.pop() {
                    None => self.say("There is no move to take back."),
                    Some(board) => {
                        self.board = board;
                        moves = self.moves()?;
                        self.draw();
                    }
                },
                _ => match self.read(line.trim()) {
                    Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                    Err(error) => self.say(&format!("That is no position: {error}.\n{HELP}")),
                    Ok(wanted) => match find_move(&moves, &wanted) {
                        None => self.say(&format!("No move leads to {}; `moves` lists them.", quoted(line.trim()))),
                        Some(place) => {
                            self.history.push(std::mem::replace(&mut self.board, moves.swap_remove(place).to));
                            return Ok(true);
                        }
                    },
                },
            }
        }
    }

    /// Makes a winning move, or one that keeps a draw, or else the last in order, which takes little and so leaves room for a mistake.
    fn own_turn(&mut self, mut moves: Vec<Move>) {
        let place = moves.iter().position(|option| option.wins).or(moves.iter().position(|option| option.holds));
        let place = place.unwrap_or(moves.len() - 1);
        self.board = moves.swap_remove(place).to;
        self.say(&format!("I move to {}.", self.written(&self.board)));
    }

    fn run(mut self) -> Result<()> {
        let is_misere = self.board.iter().any(|part| part.game.statistic.without_loops().is_misere());
        // A position that cannot be played is refused before anything is said.
        let mut moves = self.moves()?;
        self.say(&format!("You start, and whoever moves last {}.\n{HELP}", if is_misere { "loses" } else { "wins" }));
        let mut is_users_turn = true;
        while !moves.is_empty() {
            if !is_users_turn {
                self.own_turn(moves);
            } else if !self.users_turn(moves)? {
                return Ok(());
            }
            is_users_turn = !is_users_turn;
            moves = self.moves()?;
        }
        let stuck = if is_users_turn { "You have" } else { "I have" };
        self.say(&format!("{stuck} no move, so {} win.", if is_users_turn == is_misere { "you" } else { "I" }));
        Ok(())
    }
}

/// The position that play starts from.
pub fn bind(Setting { context, game, .. }: Setting, start: Option<&TypedTarget>) -> Result<Lookup> {
    let has_move = |Part { game, position }: &Part| {
        !game.is_on_graphs() || game.rules.has_move(&mut game.space.coordinates(position)).is_ok_and(|is_so| is_so)
    };
    let usual = |text: &String| {
        Target::bind(context, game, &parse_target(text).ok()?).ok().filter(|start| start.parts().iter().all(has_move))
    };
    let target = match start {
        Some(typed) => Target::bind(context, game, typed)?,
        None => game.space.hints().starts.iter().find_map(usual).ok_or_else(|| {
            Error::input("this game needs a position to start from").with_help("write `play POSITION`")
        })?,
    };
    Lookup::plan(context, target)
}

pub fn play(Setting { context, game, frontend, .. }: Setting, start: &Target) -> Result<()> {
    Match { context, game, frontend, board: start.parts().to_vec(), history: Vec::new() }.run()
}
