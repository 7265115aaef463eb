//! The expressions that take or give lists.
//!
//! A loop over a range, a comprehension, the primes, or the partitions, subsets or tuples of something never builds that list.

use smallvec::SmallVec;

use super::evaluator::{Evaluator, Flow, GO_ON, STOP, place};
use super::generators;
use super::value::{List, Value};
use crate::base::error::{Error, Result};
use crate::base::limits::LIST;
use crate::expr::arithmetic::{self, Fault};
use crate::expr::tree::{Binary, Expr, Function, Node, Type};

/// The piles, parts or letters of a position or two.
pub type Numbers = SmallVec<[i64; 16]>;

impl Evaluator<'_> {
    /// Appends a number, or those of a list. Every option comes this way, so the usual forms take no detour by a visitor.
    #[inline]
    pub(super) fn push_numbers(&mut self, expr: &Expr, numbers: &mut Numbers) -> Result<()> {
        match &expr.node {
            _ if !expr.ty.is_list() => numbers.push(self.number(expr)?),
            Node::List(items) => {
                self.spend(items.len() as u64)?;
                for item in items {
                    numbers.push(self.number(item)?);
                }
            }
            node if is_generated(node) => {
                let _ = self.each(expr, &mut |_, item| {
                    numbers.push(item.number());
                    LIST.check(numbers.len()).and(GO_ON)
                })?;
            }
            _ => {
                let list = self.list(expr)?;
                self.spend(list.items().len() as u64)?;
                list.items().iter().for_each(|item| numbers.push(item.number()));
            }
        }
        LIST.check(numbers.len()).map(drop)
    }

    /// The whole of a list, or a graph.
    #[inline]
    pub(super) fn list(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.node {
            Node::Variable(slot) => Ok(self.slots[*slot].clone()),
            _ => self.build(expr).map_err(|error| error.at(&expr.span)),
        }
    }

    fn build(&mut self, expr: &Expr) -> Result<Value> {
        let list = match &expr.node {
            Node::If(parts) => return self.branch(parts).and_then(|branch| self.list(branch)),
            Node::Index(pair) => return self.item(pair),
            Node::Slice(parts) => self.slice(parts)?,
            Node::Call(Function::Position, _) if expr.ty == Type::Graph => self.own_graph()?,
            Node::Call(Function::Position, _) => Value::numbers(self.host.position()?)?,
            Node::Call(Function::OfGraph(function), arguments) => self.of_graph(*function, arguments)?,
            Node::Call(function, arguments) if !is_generated(&expr.node) => self.list_call(*function, arguments)?,
            _ => {
                let mut list = List::default();
                let _ = self.generate(expr, &mut |_, item| list.push(item).and(GO_ON))?;
                return Ok(list.into());
            }
        };
        self.spend(list.items().len() as u64)?;
        Ok(list)
    }

    /// Visits the items of a list in order.
    pub(super) fn each(&mut self, expr: &Expr, visit: &mut dyn FnMut(&mut Self, Value) -> Flow) -> Flow {
        if is_generated(&expr.node) {
            return self.generate(expr, visit).map_err(|error| error.at(&expr.span));
        }
        let list = self.list(expr)?;
        self.visit_all(list.items().iter().cloned().map(Ok), visit)
    }

    fn generate(&mut self, expr: &Expr, visit: &mut dyn FnMut(&mut Self, Value) -> Flow) -> Flow {
        match &expr.node {
            Node::Range(ends) => {
                let range = self.number(&ends[0])?..=self.number(&ends[1])?;
                self.visit_all(range.map(|number| Ok(Value::Number(number))), visit)
            }
            Node::Comprehension(item, clauses) => self.run(clauses, &mut |evaluator| {
                let item = evaluator.value(item)?;
                visit(evaluator, item)
            }),
            Node::List(items) => {
                self.spend(items.len() as u64)?;
                for item in items {
                    let item = self.value(item)?;
                    if visit(self, item)?.is_break() {
                        return STOP;
                    }
                }
                GO_ON
            }
            Node::Call(Function::Primes, arguments) => {
                let last = self.number(&arguments[0])?;
                self.visit_all(generators::primes(last), visit)
            }
            Node::Call(Function::Partitions, arguments) => {
                let total = self.number(&arguments[0])?;
                let most_parts = arguments.get(1).and_then(Expr::constant).unwrap_or(i64::MAX);
                self.visit_all(generators::partitions(total, most_parts), visit)
            }
            Node::Call(Function::Subsets, arguments) => {
                let (items, size) = (self.list(&arguments[0])?, self.number(&arguments[1])?);
                self.visit_all(generators::subsets(items.items(), size), visit)
            }
            Node::Call(Function::Tuples, arguments) => {
                let lists = self.list(&arguments[0])?;
                self.visit_all(generators::tuples(lists.items()), visit)
            }
            _ => Err(Error::input("this is no list")),
        }
    }

    /// Visits the Fibonacci numbers of a range, which may be far too long to go through.
    pub(super) fn each_fibonacci(&mut self, ends: &[Expr; 2], visit: &mut dyn FnMut(&mut Self, Value) -> Flow) -> Flow {
        let range = self.number(&ends[0])?..=self.number(&ends[1])?;
        let numbers = arithmetic::distinct_fibonacci().filter(|number| range.contains(number));
        self.visit_all(numbers.map(|number| Ok(Value::Number(number))), visit)
    }

    fn visit_all(
        &mut self,
        items: impl Iterator<Item = Result<Value>>,
        visit: &mut dyn FnMut(&mut Self, Value) -> Flow,
    ) -> Flow {
        for item in items {
            let item = item?;
            self.spend(1 + item.items().len() as u64)?;
            if visit(self, item)?.is_break() {
                return STOP;
            }
        }
        GO_ON
    }

    fn slice(&mut self, [list, first, last]: &[Expr; 3]) -> Result<Value> {
        let list = self.list(list)?;
        let length = list.items().len() as i64;
        let (start, end) = (self.number(first)?.clamp(1, length + 1) - 1, self.number(last)?.clamp(0, length));
        Value::list(list.items()[start as usize..end.max(start) as usize].iter().cloned())
    }

    fn list_call(&mut self, function: Function, arguments: &[Expr]) -> Result<Value> {
        let first = self.value(&arguments[0])?;
        match function {
            Function::Reverse => Value::list(first.items().iter().rev().cloned()),
            Function::Join => Value::list(first.items().iter().chain(self.list(&arguments[1])?.items()).cloned()),
            Function::Sort => {
                self.spend(first.size())?;
                let mut items = first.items().to_vec();
                items.sort_unstable();
                Value::list(items)
            }
            Function::Set => self.set(&first, &arguments[1..]),
            Function::Divisors => {
                self.spend(first.number().max(0).isqrt() as u64)?;
                Value::numbers(generators::divisors(first.number())?)
            }
            Function::Digits => Value::numbers(generators::digits(first.number(), self.number(&arguments[1])?)?),
            _ => Err(Error::input("this is no list")),
        }
    }

    fn set(&mut self, list: &Value, changes: &[Expr]) -> Result<Value> {
        let mut changed = List::copy_of(list);
        for change in changes.chunks(2) {
            let place = place(self.number(&change[0])?, list.items().len());
            changed.replace(place.map_err(|error| error.at(&change[0].span))?, self.value(&change[1])?)?;
        }
        Ok(changed.into())
    }

    /// A function that takes a list and gives a number or a condition.
    pub(super) fn number_of_list(&mut self, function: Function, arguments: &[Expr]) -> Result<i64> {
        let list = &arguments[arguments.len() - 1];
        match function {
            Function::Len if !is_generated(&list.node) => Ok(self.list(list)?.items().len() as i64),
            Function::Len => {
                let mut length = 0;
                self.finds(list, |_| {
                    length += 1;
                    false
                })?;
                Ok(length)
            }
            // In another order, a part of the sum might overflow.
            Function::Sum if !list.ty.is_ordered() => {
                let sum: i128 = self.list(list)?.items().iter().map(|item| i128::from(item.number())).sum();
                sum.try_into().map_err(|_| Fault::Overflow.into())
            }
            Function::Sum => Ok(self.reduce(Binary::Add, list)?.unwrap_or(0)),
            Function::Min => self.reduce(Binary::Min, list)?.ok_or_else(|| Error::input("`min` of an empty list")),
            Function::Max => self.reduce(Binary::Max, list)?.ok_or_else(|| Error::input("`max` of an empty list")),
            Function::Any => Ok(self.finds(list, |item| item.number() != 0)?.into()),
            Function::All => Ok((!self.finds(list, |item| item.number() == 0)?).into()),
            Function::In => Ok(self.contains(&arguments[0], list)?.into()),
            _ => Err(Error::input("this is no number")),
        }
    }

    fn contains(&mut self, item: &Expr, list: &Expr) -> Result<bool> {
        let wanted = self.value(item)?;
        match &list.node {
            Node::Range(ends) => Ok((self.number(&ends[0])?..=self.number(&ends[1])?).contains(&wanted.number())),
            _ => self.finds(list, |item| *item == wanted),
        }
    }

    /// Whether some item passes the test. Those after it are evaluated only in an unordered list, where any might come first.
    fn finds(&mut self, list: &Expr, mut test: impl FnMut(&Value) -> bool) -> Result<bool> {
        let mut is_found = false;
        let _ = self.each(list, &mut |_, item| {
            is_found |= test(&item);
            if is_found && list.ty.is_ordered() { STOP } else { GO_ON }
        })?;
        Ok(is_found)
    }

    fn reduce(&mut self, function: Binary, list: &Expr) -> Result<Option<i64>> {
        let mut result: Option<std::result::Result<i64, Fault>> = None;
        self.finds(list, |item| {
            let item = item.number();
            let next = result.map_or(Ok(item), |so_far| arithmetic::binary(function, so_far?, item));
            result.insert(next).is_err()
        })?;
        Ok(result.transpose()?)
    }
}

/// Whether the items of this list are made one at a time.
fn is_generated(node: &Node) -> bool {
    matches!(
        node,
        Node::Range(_)
            | Node::List(_)
            | Node::Comprehension(..)
            | Node::Call(Function::Primes | Function::Partitions | Function::Subsets | Function::Tuples, _)
    )
}
