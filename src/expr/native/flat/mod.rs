//! Rules flattened for speed: `moves of` is written out, short loops are unrolled, and each pile is a variable.
//!
//! So `set(p, i, p[i]-k) for i in 1..2 for k in 1..p[i]` becomes `(x-k, y) for k in 1..x` and `(x, y-k) for k in 1..y`.

pub mod build;
pub mod fold;
mod unroll;

use rustc_hash::FxHashMap;

use crate::expr::ruleset::{ANY_SIZE, Board, Move, Ruleset, Target};
use crate::expr::tree::{Binary, Clause, Comparison, Expr, Node, Slot, Type, Variable};
use build::{compare, number, numbers, typed, variable};
use fold::Folder;
use unroll::Unroller;

/// A move that borrows nothing. Slot `i` is pile `i`; on other boards slot 0 is the position.
#[derive(Clone, Debug)]
pub struct FlatMove {
    /// The clauses, outermost first.
    pub clauses: Vec<Clause>,
    /// The option, or the list of its parts.
    pub option: Expr,
    /// Whether `option` is a list of parts.
    pub splits: bool,
}

impl FlatMove {
    /// The place among the clauses of the move's only loop, with that loop's variable and list.
    pub fn only_loop(&self) -> Option<(usize, Slot, &Expr)> {
        let mut loops = self.clauses.iter().enumerate().filter_map(|(place, clause)| match clause {
            Clause::For(slot, list) => Some((place, *slot, list)),
            Clause::If(_) | Clause::Let(..) => None,
        });
        loops.next().filter(|_| loops.next().is_none())
    }

    /// How often a turn of its innermost loop divides by a number that is no constant.
    pub fn divisions(&self) -> usize {
        fn within(expr: &Expr) -> usize {
            let divides = matches!(&expr.node, Node::Binary(Binary::Divide | Binary::Remainder, pair) if pair[1].constant().is_none());
            usize::from(divides) + expr.children().into_iter().map(within).sum::<usize>()
        }
        let inner = self.clauses.iter().rev().take_while(|clause| !matches!(clause, Clause::For(..)));
        inner.map(Clause::expr).chain([&self.option]).map(within).sum()
    }

    /// The piles of the option, or on a heap the heaps of its parts, if they are written out.
    pub fn piles(&self) -> Option<&[Expr]> {
        match &self.option.node {
            Node::List(piles) => Some(piles),
            _ => (!self.option.ty.is_list()).then_some(std::slice::from_ref(&self.option)),
        }
    }
}

/// How far loops are written out.
#[derive(Clone, Copy)]
pub struct Unrolling {
    /// The most items of one loop.
    pub items: usize,
    /// The most moves in all.
    pub moves: usize,
}

/// How many numbers make a position, unless it is a list of any length.
pub fn piles(board: &Board) -> Option<usize> {
    match board {
        Board::Heap => Some(1),
        Board::Piles { bounds, .. } => Some(bounds.len()),
        Board::Partition | Board::Word | Board::Graph { .. } => None,
    }
}

/// The same options as the rules give, or `None` if the rules are on graphs or too large to flatten.
pub fn flatten(rules: &Ruleset, unrolling: Unrolling) -> Option<Vec<FlatMove>> {
    (!rules.board.is_graph()).then_some(())?;
    let unroller = &mut Unroller::new(piles(&rules.board).unwrap_or(1));
    let mut flattener = Flattener { host: &rules.board, unrolling, moves: Vec::new(), confined: Vec::new() };
    flattener.add(unroller, rules, &[])?;
    Some(flattener.moves)
}

/// Flat moves as rules that the plain evaluator can run. Their messages would name nothing.
pub fn as_rules(board: &Board, moves: &[FlatMove]) -> Ruleset {
    fn last_slot(clauses: &[Clause], expr: &Expr) -> Slot {
        let own = clauses.iter().map(|clause| match clause {
            Clause::For(slot, inner) | Clause::Let(slot, inner) => last_slot(&[], inner).max(*slot),
            Clause::If(inner) => last_slot(&[], inner),
        });
        let inner = match &expr.node {
            Node::Comprehension(item, clauses) => last_slot(clauses, item),
            _ => expr.children().into_iter().map(|child| last_slot(&[], child)).max().unwrap_or(0),
        };
        own.fold(inner, Slot::max)
    }
    let slots = moves.iter().map(|step| last_slot(&step.clauses, &step.option) + 1).chain(piles(board)).max();
    let written = |step: &FlatMove| {
        let target = if step.splits { Target::Split } else { Target::Position };
        Move { clauses: step.clauses.clone(), target: target(step.option.clone()), text: String::new() }
    };
    let mut board = board.clone();
    if let Board::Piles { as_list, .. } = &mut board {
        *as_list = false;
    }
    let variables = vec![Variable { name: String::new() }; slots.unwrap_or(1)];
    Ruleset { board, moves: moves.iter().map(written).collect(), borrowed: Vec::new(), variables, built_in: None }
}

struct Flattener<'a> {
    host: &'a Board,
    unrolling: Unrolling,
    moves: Vec<FlatMove>,
    /// The piles that the games being borrowed from confine, with their least and greatest sizes.
    confined: Vec<(usize, i64, i64)>,
}

impl Flattener<'_> {
    /// Adds the moves of a game, each under the `outer` clauses.
    fn add(&mut self, unroller: &mut Unroller, rules: &Ruleset, outer: &[Clause]) -> Option<()> {
        let hosts_bindings = std::mem::replace(&mut unroller.bindings, position_of(&rules.board));
        let added = rules.moves.iter().try_for_each(|step| {
            let start = self.moves.len();
            let mut attempt = |unrolling| {
                self.moves.truncate(start);
                if std::ptr::eq(&rules.board, self.host) {
                    unroller.refresh();
                }
                let folder = Folder { longest: self.unrolling.items };
                unroller.clauses(
                    &step.clauses,
                    &mut outer.to_vec(),
                    Some(folder).filter(|_| unrolling),
                    &mut |unroller, left| {
                        let most = self.unrolling.moves * if unrolling { 1 } else { 4 };
                        (self.moves.len() < most).then_some(())?;
                        self.add_target(unroller, rules, &step.target, left.to_vec())
                    },
                )
            };
            attempt(true).or_else(|| attempt(false))
        });
        unroller.bindings = hosts_bindings;
        added
    }

    fn add_target(
        &mut self,
        unroller: &mut Unroller,
        rules: &Ruleset,
        target: &Target,
        mut clauses: Vec<Clause>,
    ) -> Option<()> {
        let (option, splits) = match target {
            Target::Position(option) => (option, false),
            Target::Split(parts) => (parts, true),
            Target::MovesOf(game) => return self.borrow(unroller, &rules.borrowed[*game], clauses),
        };
        let mut option = unroller.expr(option)?;
        if !self.confined.is_empty() {
            option = unroller.atom(option, &mut clauses);
            let (Node::List(piles), false) = (&option.node, splits) else { return None };
            for &(pile, least, most) in &self.confined {
                clauses.extend(within(piles.get(pile)?, least, most));
            }
        }
        self.moves.push(FlatMove { clauses, option, splits });
        Some(())
    }

    fn borrow(&mut self, unroller: &mut Unroller, rules: &Ruleset, mut clauses: Vec<Clause>) -> Option<()> {
        let same_kind = std::mem::discriminant(&rules.board) == std::mem::discriminant(self.host);
        (same_kind && piles(&rules.board) == piles(self.host)).then_some(())?;
        let confined = self.confined.len();
        if let Board::Piles { bounds, .. } = &rules.board {
            for (pile, sizes) in bounds.iter().enumerate().filter(|(_, sizes)| **sizes != ANY_SIZE) {
                clauses.extend(within(&variable(pile), *sizes.start(), *sizes.end()));
                self.confined.push((pile, *sizes.start(), *sizes.end()));
            }
        }
        let added = self.add(unroller, rules, &clauses);
        self.confined.truncate(confined);
        added
    }
}

fn within(pile: &Expr, least: i64, most: i64) -> [Clause; 2] {
    [(Comparison::AtLeast, least), (Comparison::AtMost, most)]
        .map(|(comparison, end)| Clause::If(compare(comparison, pile.clone(), number(end))))
}

/// What stands for the slots that hold the position.
fn position_of(board: &Board) -> FxHashMap<Slot, Expr> {
    let slots: Vec<Expr> = match board {
        Board::Piles { bounds, as_list: true, .. } => vec![numbers((0..bounds.len()).map(variable).collect())],
        Board::Heap | Board::Piles { .. } => (0..board.slots()).map(variable).collect(),
        Board::Partition | Board::Word | Board::Graph { .. } => vec![typed(Node::Variable(0), Type::Number.list())],
    };
    slots.into_iter().enumerate().collect()
}
