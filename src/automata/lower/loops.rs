//! Going through a list: item by item if it is short, and otherwise with a variable that stands for any item.

use super::lowering::Lowering;
use super::value::{Value, outside};
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::Linear;
use crate::base::error::Result;
use crate::expr::tree::{Clause, Expr, Function, Node};

/// Tuples of constant ranges are written out if there are at most so many for each item of a short range.
const TUPLES_PER_ITEM: u64 = 8;

/// Receives an item while the path and the bound variables say when it is in the list.
pub type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Lowering<'a>, Value) -> Result<()>;

impl<'a> Lowering<'a> {
    /// Runs `body` for each way through the clauses.
    pub fn through(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        match clause {
            Clause::For(slot, list) => self.each(list, &mut |this, item| {
                this.slots.insert(*slot, item);
                this.through(rest, body)
            }),
            Clause::If(condition) => {
                let condition = self.predicate(condition)?;
                self.guarded(condition, |this| this.through(rest, body))
            }
            Clause::Let(slot, expr) => {
                let value = self.value(expr)?;
                self.slots.insert(*slot, value);
                self.through(rest, body)
            }
        }
    }

    /// Where some item of the list passes the test.
    pub fn some_item(&mut self, list: &Expr, test: impl Fn(Value) -> Result<Predicate>) -> Result<Predicate> {
        let (path, bound, mut ways) = (self.path.len(), self.bound.len(), Vec::new());
        self.each(list, &mut |this, item| {
            let passes = Predicate::all(this.path[path..].iter().cloned().chain([test(item)?]));
            ways.push(Predicate::exists(this.bound[bound..].to_vec(), passes));
            Ok(())
        })?;
        Ok(Predicate::any(ways))
    }

    /// A comprehension as a list, which takes a bound on its length.
    pub fn written_out(&mut self, list: &Expr) -> Result<Value> {
        let (path, bound, mut items) = (self.path.len(), self.bound.len(), Vec::new());
        self.each(list, &mut |this, item| {
            if this.bound.len() > bound {
                return Err(outside("this use of a list whose length has no bound"));
            }
            items.push((Predicate::all(this.path[path..].iter().cloned()), item));
            Ok(())
        })?;
        Ok(Value::Items(items))
    }

    fn each(&mut self, list: &Expr, visit: Visit<'_, 'a>) -> Result<()> {
        match &list.node {
            Node::Comprehension(item, clauses) => self.through(clauses, &mut |this| {
                let item = this.value(item)?;
                visit(this, item)
            }),
            Node::Call(Function::Join, halves) => halves.iter().try_for_each(|half| self.each(half, visit)),
            Node::Call(Function::Digits, arguments) => self.any_digit(arguments, list, visit),
            _ => {
                let list = self.value(list)?;
                self.each_of(list, self.short_range, visit)
            }
        }
    }

    fn each_of(&mut self, list: Value, short: u64, visit: Visit<'_, 'a>) -> Result<()> {
        let is_short = list.range_length().is_some_and(|length| length <= short);
        match list {
            Value::Range(first, last) if !is_short => self.any_between(&first, &last, visit),
            Value::Tuples(factors) => {
                let count = factors.iter().filter_map(Value::range_length).fold(1, u64::saturating_mul);
                let short = if count <= TUPLES_PER_ITEM * short { short } else { 1 };
                self.each_tuple(&factors, &[], short, visit)
            }
            list => list.items()?.into_iter().try_for_each(|(guard, item)| {
                self.count_item()?;
                self.guarded(guard, |this| visit(this, item))
            }),
        }
    }

    fn each_tuple(&mut self, factors: &[Value], chosen: &[Value], short: u64, visit: Visit<'_, 'a>) -> Result<()> {
        let Some((factor, rest)) = factors.split_first() else { return visit(self, Value::list(chosen.to_vec())) };
        self.each_of(factor.clone(), short, &mut |this, item| {
            this.each_tuple(rest, &[chosen, &[item]].concat(), short, visit)
        })
    }

    /// Visits one item that stands for all from `first` to `last`. Each loop has a variable of its own.
    fn any_between(&mut self, first: &Term, last: &Term, visit: Visit<'_, 'a>) -> Result<()> {
        let variable = last.minus(first).new_variable();
        // A variable is never negative, so where an item may be, it counts from the first.
        let is_whole = first.as_linear().is_some_and(Linear::is_never_negative);
        let item = if is_whole { variable.into() } else { first.plus(&variable.into()) };
        let from_first = if is_whole { first.at_most(&item) } else { true.into() };
        self.bound.push(variable);
        let result = self.guarded(from_first.and(item.at_most(last)), |this| visit(this, Value::Number(item)));
        self.bound.pop();
        result
    }

    /// Runs `work` where `guard` holds, unless it plainly never does.
    pub fn guarded(&mut self, guard: Predicate, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if guard.as_constant() == Some(false) { Ok(()) } else { self.assuming(guard, work) }
    }
}
