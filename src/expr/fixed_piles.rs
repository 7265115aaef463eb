//! A whole family of games as one game, whose last piles are the parameters.

use super::ruleset::{ANY_SIZE, Board, Move, Ruleset, Target};
use super::tree::{Clause, Expr, Function, Node, Slot, Type, Variable};
use crate::base::error::Span;

/// The same rules with a further pile for each name, which no move changes. Field `i` in them becomes the `i`th of those.
///
/// `None` unless the game, and each that it borrows from, is played on a heap or on piles in order.
pub fn with_fixed_piles(rules: &Ruleset, names: &[String]) -> Option<Ruleset> {
    let (mut bounds, as_list) = match &rules.board {
        Board::Heap => (vec![ANY_SIZE], false),
        Board::Piles { bounds, sorted: false, as_list } => (bounds.clone(), *as_list),
        _ => return None,
    };
    let slots = Slots { piles: bounds.len(), fixed: names.len(), as_list };
    let (position, others) = rules.variables.split_at(rules.board.slots());
    let pile_name = |pile: usize| if as_list { format!("x{}", pile + 1) } else { position[pile].name.clone() };
    let piles = (0..slots.piles).map(pile_name).chain(names.iter().cloned()).map(|name| Variable { name });
    bounds.resize(slots.piles + slots.fixed, ANY_SIZE);
    Some(Ruleset {
        board: Board::Piles { bounds, sorted: false, as_list: false },
        moves: rules.moves.iter().map(|step| slots.of_move(step.clone())).collect(),
        borrowed: rules
            .borrowed
            .iter()
            .map(|lent| with_fixed_piles(lent, names).map(Into::into))
            .collect::<Option<_>>()?,
        variables: piles.chain(others.iter().cloned()).collect(),
        built_in: None,
    })
}

/// How the slots change: every pile gets one of its own, and the fixed piles come before the variables of the clauses.
struct Slots {
    piles: usize,
    fixed: usize,
    /// Whether the piles were one list, in slot 0.
    as_list: bool,
}

fn variables(slots: std::ops::Range<Slot>, span: &Span) -> Vec<Expr> {
    slots.map(|slot| Expr { node: Node::Variable(slot), ty: Type::Number, span: span.clone() }).collect()
}

impl Slots {
    fn of_move(&self, mut step: Move) -> Move {
        step.clauses.iter_mut().for_each(|clause| self.move_declaration(clause));
        step.clauses.iter_mut().for_each(|clause| self.renumber(clause.expr_mut()));
        match &mut step.target {
            Target::Position(option) => {
                self.renumber(option);
                self.lengthen(option);
            }
            Target::Split(parts) => {
                self.renumber(parts);
                parts.ty = Type::Number.list().list();
                match &mut parts.node {
                    Node::Comprehension(part, _) => self.lengthen(part),
                    _ => parts.children_mut().into_iter().for_each(|part| self.lengthen(part)),
                }
            }
            Target::MovesOf(_) => {}
        }
        step
    }

    fn moved(&self, slot: Slot) -> Slot {
        let position_slots = if self.as_list { 1 } else { self.piles };
        if slot < position_slots { slot } else { slot - position_slots + self.piles + self.fixed }
    }

    fn move_declaration(&self, clause: &mut Clause) {
        if let Clause::For(slot, _) | Clause::Let(slot, _) = clause {
            *slot = self.moved(*slot);
        }
    }

    fn renumber(&self, expr: &mut Expr) {
        expr.children_mut().into_iter().for_each(|child| self.renumber(child));
        match &mut expr.node {
            Node::Variable(0) if self.as_list => expr.node = Node::List(variables(0..self.piles, &expr.span)),
            Node::Variable(slot) => *slot = self.moved(*slot),
            Node::Field(index) => expr.node = Node::Variable(self.piles + *index),
            Node::Comprehension(_, clauses) => clauses.iter_mut().for_each(|clause| self.move_declaration(clause)),
            _ => {}
        }
    }

    /// Gives an option the fixed piles.
    fn lengthen(&self, option: &mut Expr) {
        let fixed = variables(self.piles..self.piles + self.fixed, &option.span);
        let list = |items| Expr { node: Node::List(items), ty: Type::Number.list(), span: option.span.clone() };
        let node = match &option.node {
            _ if !option.ty.is_list() => Node::List([vec![option.clone()], fixed].concat()),
            Node::List(piles) => Node::List([piles.clone(), fixed].concat()),
            _ => Node::Call(Function::Join, vec![option.clone(), list(fixed)]),
        };
        (option.node, option.ty) = (node, Type::Number.list());
    }
}
