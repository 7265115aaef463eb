//! A whole family of games as one game, whose last piles are the parameters.

use super::ruleset::{ANY_SIZE, Board, Move, Ruleset, Target};
use super::tree::{Binary, Clause, Expr, Function, Node, Slot, Type, Variable};
use crate::base::error::Span;

/// The same rules with a further pile for each name, which no move changes. Field `i` in them becomes the `i`th of those.
///
/// `None` unless the game is played on a heap or on piles. Sorted piles come to keep their places, and are sorted where the
/// rules read them, so no game that they borrow from may confine a pile.
pub fn with_fixed_piles(rules: &Ruleset, names: &[String]) -> Option<Ruleset> {
    extended(rules, names, matches!(rules.board, Board::Piles { sorted: true, .. }))
}

fn extended(rules: &Ruleset, names: &[String], sorts: bool) -> Option<Ruleset> {
    let (mut bounds, as_list) = match &rules.board {
        Board::Heap => (vec![ANY_SIZE], false),
        Board::Piles { bounds, .. } if sorts && bounds.iter().any(|sizes| *sizes != ANY_SIZE) => return None,
        Board::Piles { bounds, as_list, .. } => (bounds.clone(), *as_list),
        _ => return None,
    };
    let slots = Slots { piles: bounds.len(), fixed: names.len(), as_list, sorts };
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
            .map(|lent| extended(lent, names, sorts).map(Into::into))
            .collect::<Option<_>>()?,
        variables: piles.chain(others.iter().cloned()).collect(),
        // A table's name must not depend on how the text of a built-in game is worded.
        built_in: rules.built_in.as_ref().map(|name| format!("{name}{}", if sorts { " sorted" } else { "" })),
    })
}

/// How the slots change: every pile gets one of its own, and the fixed piles come before the variables of the clauses.
struct Slots {
    piles: usize,
    fixed: usize,
    /// Whether the piles were one list, in slot 0.
    as_list: bool,
    /// Whether the rules saw the piles ascending.
    sorts: bool,
}

fn number(node: Node, span: &Span) -> Expr {
    Expr { node, ty: Type::Number, span: span.clone() }
}

fn list(node: Node, span: &Span) -> Expr {
    Expr { node, ty: Type::Number.list(), span: span.clone() }
}

fn variables(slots: std::ops::Range<Slot>, span: &Span) -> Vec<Expr> {
    slots.map(|slot| number(Node::Variable(slot), span)).collect()
}

/// The item of a list at this place, from 0.
fn item(items: Node, place: usize, span: &Span) -> Node {
    match items {
        Node::List(mut items) => items.swap_remove(place).node,
        items => Node::Index(Box::new([list(items, span), number(Node::Number(place as i64 + 1), span)])),
    }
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
            Node::Variable(0) if self.as_list => expr.node = self.piles_as_seen(&expr.span),
            Node::Variable(slot) if self.sorts && !self.as_list && *slot < self.piles => {
                expr.node = item(self.piles_as_seen(&expr.span), *slot, &expr.span);
            }
            Node::Variable(slot) => *slot = self.moved(*slot),
            Node::Field(index) => expr.node = Node::Variable(self.piles + *index),
            Node::Comprehension(_, clauses) => clauses.iter_mut().for_each(|clause| self.move_declaration(clause)),
            _ => {}
        }
    }

    /// The list of the piles, as the rules saw them. Two are sorted by `min` and `max`, which every solver and checker reads best.
    fn piles_as_seen(&self, span: &Span) -> Node {
        match &variables(0..self.piles, span)[..] {
            [x, y] if self.sorts => {
                let extreme = |which| number(Node::Binary(which, Box::new([x.clone(), y.clone()])), span);
                Node::List(vec![extreme(Binary::Min), extreme(Binary::Max)])
            }
            piles if self.sorts => Node::Call(Function::Sort, vec![list(Node::List(piles.to_vec()), span)]),
            piles => Node::List(piles.to_vec()),
        }
    }

    /// Gives an option the fixed piles.
    fn lengthen(&self, option: &mut Expr) {
        let fixed = variables(self.piles..self.piles + self.fixed, &option.span);
        let node = match &option.node {
            _ if !option.ty.is_list() => Node::List([vec![option.clone()], fixed].concat()),
            Node::List(piles) => Node::List([piles.clone(), fixed].concat()),
            _ => Node::Call(Function::Join, vec![option.clone(), list(Node::List(fixed), &option.span)]),
        };
        (option.node, option.ty) = (node, Type::Number.list());
    }
}
