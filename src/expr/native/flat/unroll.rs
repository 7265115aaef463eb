//! Running as much of the rules as does not depend on the position.

use rustc_hash::FxHashMap;

use super::build::{binary, compare, is_atom, number, size, typed, variable};
use super::fold::Folder;
use crate::expr::tree::{Binary, Clause, Comparison, Expr, Function, Node, Slot, Type};

/// The nodes that may be made for one move.
const WORK: usize = 1_000_000;
/// Deeper rules are left to the plain evaluator, since every later pass recurses on them.
const DEEPEST: usize = 150;
/// The longest list that is written out inside an expression.
const INNER: Folder = Folder { longest: 32 };

/// Receives the clauses that are left on one way through a list of clauses. `None` gives up.
pub type Leaf<'a> = dyn FnMut(&mut Unroller, &[Clause]) -> Option<()> + 'a;

/// Rewrites expressions, with an atom in place of each of their variables.
pub struct Unroller {
    /// What stands for each slot of the rules being read.
    pub bindings: FxHashMap<Slot, Expr>,
    next_slot: Slot,
    work: usize,
    depth: usize,
}

impl Unroller {
    /// The first `slots` slots are the position's.
    pub fn new(slots: usize) -> Self {
        Self { bindings: FxHashMap::default(), next_slot: slots, work: 0, depth: 0 }
    }

    /// Allows the work of one more move.
    pub fn refresh(&mut self) {
        (self.work, self.depth) = (0, 0);
    }

    fn spend(&mut self, nodes: usize) -> Option<()> {
        self.work += nodes;
        (self.work <= WORK).then_some(())
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth <= DEEPEST { work(self) } else { None };
        self.depth -= 1;
        result
    }

    fn fresh_slot(&mut self) -> Slot {
        self.next_slot += 1;
        self.next_slot - 1
    }

    /// The simplified expression, or `None` if it is too large.
    pub fn expr(&mut self, expr: &Expr) -> Option<Expr> {
        let mut copy = expr.clone();
        self.simplify(&mut copy, INNER)?;
        Some(copy)
    }

    /// Only the node changes: whether a list reads as 0 past its end depends on the type where it is used.
    fn simplify(&mut self, expr: &mut Expr, folder: Folder) -> Option<()> {
        self.spend(1)?;
        self.deeper(|this| {
            match &expr.node {
                Node::Variable(slot) => {
                    let atom = this.bindings.get(slot)?.clone();
                    expr.node = atom.node;
                    return this.spend(size(expr));
                }
                Node::Comprehension(item, clauses) => {
                    expr.node = this.comprehension(item, clauses)?;
                    return Some(());
                }
                Node::Call(function @ (Function::Sum | Function::Len), list) => {
                    if let Some(terms) = this.terms(*function, &list[0]) {
                        expr.node = Node::Call(Function::Sum, vec![typed(Node::List(terms), Type::Number.list())]);
                        expr.node = folder.fold(expr)?;
                        return Some(());
                    }
                }
                _ => {}
            }
            expr.children_mut().into_iter().try_for_each(|child| this.simplify(child, INNER))?;
            if let Some(folded) = folder.fold(expr) {
                expr.node = folded;
                this.spend(if expr.ty.is_list() { size(expr) } else { 0 })?;
            }
            Some(())
        })
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[Clause]) -> Option<Node> {
        let mut items = Vec::new();
        let written_out = self.clauses(clauses, &mut Vec::new(), Some(INNER), &mut |this, left| {
            (left.is_empty() && items.len() < INNER.longest).then_some(())?;
            items.push(this.expr(item)?);
            Some(())
        });
        if written_out.is_some() {
            return Some(Node::List(items));
        }
        let mut node = Node::List(Vec::new());
        self.clauses(clauses, &mut Vec::new(), None, &mut |this, left| {
            node = Node::Comprehension(Box::new(this.expr(item)?), left.to_vec());
            Some(())
        })?;
        Some(node)
    }

    /// The terms of a sum or a count over a short comprehension, each under its conditions.
    fn terms(&mut self, function: Function, list: &Expr) -> Option<Vec<Expr>> {
        let Node::Comprehension(item, clauses) = &list.node else { return None };
        let mut terms = Vec::new();
        self.clauses(clauses, &mut Vec::new(), Some(INNER), &mut |this, left| {
            (terms.len() < INNER.longest).then_some(())?;
            let item = this.expr(item)?;
            let mut term = if function == Function::Sum { item } else { is_atom(&item).then(|| number(1))? };
            for clause in left.iter().rev() {
                let Clause::If(condition) = clause else { return None };
                term = typed(Node::If(Box::new([condition.clone(), term, number(0)])), Type::Number);
            }
            terms.push(term);
            Some(())
        })?;
        Some(terms)
    }

    /// An atom for a simplified value, with a `let` for each part of it that must be computed.
    pub fn atom(&mut self, value: Expr, left: &mut Vec<Clause>) -> Expr {
        match value.node {
            Node::Number(_) | Node::Variable(_) => value,
            Node::List(items) => {
                typed(Node::List(items.into_iter().map(|item| self.atom(item, left)).collect()), value.ty)
            }
            _ => {
                let (slot, ty) = (self.fresh_slot(), value.ty.clone());
                left.push(Clause::Let(slot, value));
                typed(Node::Variable(slot), ty)
            }
        }
    }

    /// Goes through clauses, once for each item of each loop that `unrolling` can write out.
    pub fn clauses(
        &mut self,
        clauses: &[Clause],
        left: &mut Vec<Clause>,
        unrolling: Option<Folder>,
        leaf: &mut Leaf,
    ) -> Option<()> {
        let Some((clause, later)) = clauses.split_first() else {
            self.spend(left.iter().map(|clause| size(clause.expr())).sum())?;
            return (left.len() <= DEEPEST).then(|| leaf(self, left))?;
        };
        let (mut value, outer) = (clause.expr().clone(), left.len());
        self.simplify(&mut value, unrolling.unwrap_or(INNER))?;
        let mut go_on =
            |this: &mut Self, left: &mut Vec<Clause>| this.deeper(|this| this.clauses(later, left, unrolling, leaf));
        match *clause {
            Clause::If(_) if value.constant() == Some(0) && !may_fail(left) => {}
            Clause::If(_) => {
                left.extend(value.constant().is_none_or(|holds| holds == 0).then_some(Clause::If(value)));
                go_on(self, left)?;
            }
            Clause::Let(slot, _) => {
                let atom = self.atom(value, left);
                self.bindings.insert(slot, atom);
                go_on(self, left)?;
            }
            Clause::For(slot, _) if let Some((total, most)) = few_parts(&value).filter(|_| unrolling.is_some()) => {
                let total = self.atom(total, left);
                let shared = left.len();
                for count in 0..=most {
                    let parts = self.deal(total.clone(), count, left);
                    self.bindings.insert(slot, typed(Node::List(parts), Type::Partition));
                    go_on(self, left)?;
                    left.truncate(shared);
                }
            }
            Clause::For(slot, _) => {
                let written = unrolling.and_then(|folder| written_out(&value, folder));
                let Some((items, end)) = written.filter(|(items, _)| !items.is_empty() || !may_fail(left)) else {
                    let item = self.loop_over(value, left)?;
                    self.bindings.insert(slot, item);
                    go_on(self, left)?;
                    left.truncate(outer);
                    return Some(());
                };
                let end = end.map(|end| self.atom(end, left));
                let shared = left.len();
                for item in items {
                    let item = self.atom(item, left);
                    left.extend(end.clone().map(|end| Clause::If(compare(Comparison::AtMost, item.clone(), end))));
                    self.bindings.insert(slot, item);
                    go_on(self, left)?;
                    left.truncate(shared);
                }
            }
        }
        left.truncate(outer);
        Some(())
    }

    /// Opens a loop over a list, and gives its item. Tuples of ranges, and small subsets, become a loop for each place.
    fn loop_over(&mut self, list: Expr, left: &mut Vec<Clause>) -> Option<Expr> {
        let item_type = list.ty.item()?.clone();
        match list.node {
            Node::Call(Function::Tuples, ref lists) if let Some(ranges) = ranges_in(&lists[0]) => {
                let ranges: Vec<[Expr; 2]> =
                    ranges.into_iter().map(|ends| ends.map(|end| self.atom(end, left))).collect();
                let items = ranges.into_iter().map(|ends| self.count_through(ends, left)).collect();
                Some(typed(Node::List(items), item_type))
            }
            Node::Call(Function::Subsets, arguments) if let Some(size @ 0..=8) = arguments[1].constant() => {
                let items = self.choose(arguments[0].clone(), size, left)?;
                Some(typed(Node::List(items), item_type))
            }
            Node::Comprehension(item, clauses) => {
                left.extend(clauses);
                Some(self.atom(*item, left))
            }
            _ => {
                let slot = self.fresh_slot();
                left.push(Clause::For(slot, list));
                Some(typed(Node::Variable(slot), item_type))
            }
        }
    }

    fn count_through(&mut self, ends: [Expr; 2], left: &mut Vec<Clause>) -> Expr {
        let slot = self.fresh_slot();
        left.push(Clause::For(slot, typed(Node::Range(Box::new(ends)), Type::Number.list())));
        variable(slot)
    }

    /// Opens the loops that deal a total into so many parts, largest first, and gives those parts.
    fn deal(&mut self, mut rest: Expr, count: i64, left: &mut Vec<Clause>) -> Vec<Expr> {
        if count <= 1 {
            let comparison = if count == 0 { Comparison::Equal } else { Comparison::Greater };
            left.push(Clause::If(compare(comparison, rest.clone(), number(0))));
        }
        let mut parts: Vec<Expr> = Vec::new();
        for later in (1..count).rev() {
            let least = binary(Binary::Divide, binary(Binary::Add, rest.clone(), number(later)), number(later + 1));
            let most = binary(Binary::Subtract, rest.clone(), number(later));
            let most = parts.last().into_iter().fold(most, |most, before| binary(Binary::Min, most, before.clone()));
            let part = self.count_through([least, most], left);
            rest = self.atom(binary(Binary::Subtract, rest, part.clone()), left);
            parts.push(part);
        }
        parts.extend((count > 0).then_some(rest));
        parts
    }

    /// Opens the loops that choose so many items of a list, and gives those items.
    fn choose(&mut self, list: Expr, size: i64, left: &mut Vec<Clause>) -> Option<Vec<Expr>> {
        let item_type = list.ty.item()?.clone();
        let (list, ends) = match list.node {
            Node::Range(ends) => (None, *ends),
            _ => {
                let list = self.atom(list, left);
                (Some(list.clone()), [number(1), typed(Node::Call(Function::Len, vec![list]), Type::Number)])
            }
        };
        let [mut first, last] = ends.map(|end| self.atom(end, left));
        let mut items = Vec::new();
        for later in (0..size).rev() {
            let place = self.count_through([first, binary(Binary::Subtract, last.clone(), number(later))], left);
            first = binary(Binary::Add, place.clone(), number(1));
            items.push(match &list {
                Some(list) => self.atom(typed(Node::Index(Box::new([list.clone(), place])), item_type.clone()), left),
                None => place,
            });
        }
        Some(items)
    }
}

/// Whether some clause may have no meaning, as where it divides by zero. Then it must run even if no move follows it.
fn may_fail(clauses: &[Clause]) -> bool {
    let is_total = |node: &Node| match node {
        Node::Number(_) | Node::Variable(_) | Node::List(_) | Node::Range(_) => true,
        Node::Compare(..) | Node::Not(_) | Node::Logic(..) | Node::If(_) => true,
        Node::Binary(Binary::Divide | Binary::Remainder, pair) => pair[1].constant().is_some_and(|by| by != 0),
        Node::Binary(function, _) => matches!(function, Binary::Add | Binary::Subtract | Binary::Min | Binary::Max),
        _ => false,
    };
    clauses.iter().any(|clause| clause.expr().contains(&|node| !is_total(node)))
}

/// The items of a loop, and for `a..min(END, b)` the END that they must not pass.
fn written_out(list: &Expr, folder: Folder) -> Option<(Vec<Expr>, Option<Expr>)> {
    if let Some(items) = folder.items(list) {
        return Some((items, None));
    }
    let Node::Range(ends) = &list.node else { return None };
    let Node::Binary(Binary::Min, pair) = &ends[1].node else { return None };
    let fixed = pair.iter().position(|end| end.constant().is_some())?;
    let longest = typed(Node::Range(Box::new([ends[0].clone(), pair[fixed].clone()])), list.ty.clone());
    Some((folder.items(&longest).filter(|items| !items.is_empty())?, Some(pair[1 - fixed].clone())))
}

/// The total and the most parts, if this lists partitions of so few parts that each number of them may have its own loops.
fn few_parts(list: &Expr) -> Option<(Expr, i64)> {
    let Node::Call(Function::Partitions, arguments) = &list.node else { return None };
    Some((arguments[0].clone(), arguments.get(1)?.constant().filter(|&most| most <= 6)?))
}

/// The ends of each, if this is a list of ranges.
fn ranges_in(lists: &Expr) -> Option<Vec<[Expr; 2]>> {
    let Node::List(lists) = &lists.node else { return None };
    let ends = |list: &Expr| match &list.node {
        Node::Range(ends) => Some((**ends).clone()),
        _ => None,
    };
    lists.iter().map(ends).collect()
}
