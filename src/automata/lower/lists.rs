//! The functions of lists.

use num_traits::ToPrimitive;

use super::lowering::Lowering;
use super::value::{Value, outside};
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::base::error::{Result, Span};
use crate::base::limits::COMBINED;
use crate::expr::tree::{Expr, Function};

impl Lowering<'_> {
    /// A function that takes or gives a list.
    pub fn call(&mut self, function: Function, arguments: &[Expr], whole: &Expr) -> Result<Value> {
        let first = &arguments[0];
        Ok(match function {
            Function::Any => Value::Condition(self.some_item(first, Value::predicate)?),
            Function::All => Value::Condition(!self.some_item(first, |item| Ok(!item.predicate()?))?),
            Function::In => {
                let wanted = self.value(first)?;
                Value::Condition(self.some_item(&arguments[1], |item| item.equals(wanted.clone()))?)
            }
            Function::Min | Function::Max => {
                let list = self.whole_list(first)?;
                Value::Number(self.extreme(list, usize::from(function == Function::Max), &whole.span)?)
            }
            Function::Sum => Value::Number(total(self.whole_list(first)?, Value::term)?),
            Function::Len => Value::Number(length(self.whole_list(first)?)?),
            Function::Sort => {
                let terms = self.value(first)?.terms()?;
                Value::list(self.sorted(terms)?.into_iter().map(Value::Number))
            }
            Function::Reverse => Value::Items(self.value(first)?.items()?.into_iter().rev().collect()),
            Function::Join => Value::Items([self.value(first)?.items()?, self.value(&arguments[1])?.items()?].concat()),
            Function::Set => self.with_places_set(first, &arguments[1..])?,
            Function::Tuples => Value::Tuples(self.value(first)?.fixed()?),
            Function::Subsets => self.subsets(first, &arguments[1])?,
            Function::OfGraph(_) => return Err(outside("a graph")),
            Function::Divisors | Function::Primes | Function::Digits | Function::Partitions | Function::Position => {
                return Err(outside(&format!("`{function:?}`").to_lowercase()));
            }
        })
    }

    /// A list whose items are to be combined into one term.
    fn whole_list(&mut self, list: &Expr) -> Result<Value> {
        let list = self.value(list)?;
        self.allow_list(list)
    }

    /// `list[place]`.
    pub fn index(&mut self, list: &Expr, place: &Expr, whole: &Expr) -> Result<Value> {
        let (list, place) = (self.whole_list(list)?, self.term(place)?);
        self.require_place(&place, &length(list.clone())?, &whole.span);
        if let Value::Range(first, _) = &list {
            return Ok(Value::Number(first.plus(&place).minus(&Term::number(1))));
        }
        let (mut found, mut candidates) = (None, 0);
        for (guard, own_place, item) in numbered(list)? {
            let is_wanted = guard.and(own_place.equals(&place));
            if is_wanted.as_constant() != Some(false) {
                candidates = COMBINED.check(candidates + 1)?;
                found = Some(match found {
                    Some(other) => Value::choose(&is_wanted, item, other)?,
                    None => item,
                });
            }
        }
        Ok(found.unwrap_or_else(|| Value::blank(&whole.ty)))
    }

    /// `list[first..last]`.
    pub fn slice(&mut self, [list, first, last]: &[Expr; 3]) -> Result<Value> {
        let (list, first, last) = (self.whole_list(list)?, self.term(first)?, self.term(last)?);
        let items = numbered(list)?.into_iter();
        let kept = items
            .map(|(guard, place, item)| (Predicate::all([guard, first.at_most(&place), place.at_most(&last)]), item));
        Ok(Value::Items(kept.filter(|(guard, _)| guard.as_constant() != Some(false)).collect()))
    }

    fn require_place(&mut self, place: &Term, length: &Term, span: &Span) {
        let is_outside = Predicate::any([place.less(&Term::number(1)), length.less(place)]);
        self.forbid(is_outside, "an index out of range", span);
    }

    /// The least of a list for the side 0, and the greatest for the side 1.
    fn extreme(&mut self, list: Value, side: usize, span: &Span) -> Result<Term> {
        const FAULT: &str = "`min` or `max` of an empty list";
        if let Value::Range(first, last) = list {
            self.forbid(last.less(&first), FAULT, span);
            return Ok(if side == 0 { first } else { last });
        }
        let (mut has_item, mut best) = (Predicate::from(false), Term::number(0));
        for (guard, item) in list.items()? {
            let item = item.term()?;
            let with_item = Term::choose(&has_item, &best.ordered(&item)[side], &item);
            best = Term::choose(&guard, &with_item, &best);
            has_item = Predicate::any([has_item, guard]);
        }
        self.forbid(!has_item, FAULT, span);
        Ok(best)
    }

    fn with_places_set(&mut self, list: &Expr, changes: &[Expr]) -> Result<Value> {
        let mut items = self.value(list)?.fixed()?;
        for change in changes.chunks_exact(2) {
            let (place, new) = (self.term(&change[0])?, self.value(&change[1])?);
            self.require_place(&place, &Term::number(items.len()), &change[0].span);
            let set = |(old, own_place): (Value, u64)| {
                Value::choose(&place.equals(&Term::number(own_place)), new.clone(), old)
            };
            items = items.into_iter().zip(1..).map(set).collect::<Result<_>>()?;
        }
        Ok(Value::list(items))
    }

    fn subsets(&mut self, list: &Expr, size: &Expr) -> Result<Value> {
        let (items, wanted) = (self.value(list)?.items()?, self.term(size)?);
        let wanted = wanted.as_number().ok_or_else(|| outside("a subset whose size varies"))?;
        let Some(size) = wanted.to_usize().filter(|&size| size <= items.len()) else { return Ok(Value::list([])) };
        let (mut chosen, mut subsets): (Vec<usize>, _) = ((0..size).collect(), Vec::new());
        loop {
            self.count_item()?;
            let (guards, members): (Vec<Predicate>, Vec<Value>) =
                chosen.iter().map(|&index| items[index].clone()).unzip();
            subsets.push((Predicate::all(guards), Value::list(members)));
            let Some(raised) = (0..size).rfind(|&member| chosen[member] + size - member < items.len()) else {
                return Ok(Value::Items(subsets));
            };
            let next = chosen[raised] + 1;
            chosen[raised..].iter_mut().zip(next..).for_each(|(index, next)| *index = next);
        }
    }
}

/// The sum of what `amount` gives for each item.
fn total(list: Value, amount: impl Fn(Value) -> Result<Term>) -> Result<Term> {
    list.items()?.into_iter().try_fold(Term::number(0), |sum, (guard, item)| {
        Ok(sum.plus(&Term::choose(&guard, &amount(item)?, &Term::number(0))))
    })
}

fn length(list: Value) -> Result<Term> {
    let Value::Range(first, last) = list else { return total(list, |_| Ok(Term::number(1))) };
    let [_, length] = last.minus(&first).plus(&Term::number(1)).ordered(&Term::number(0));
    Ok(length)
}

/// Each item with its guard, and with its place from 1 if it is there.
fn numbered(list: Value) -> Result<Vec<(Predicate, Term, Value)>> {
    let mut before = Term::number(0);
    let number = |(guard, item): (Predicate, Value)| {
        let place = before.plus(&Term::number(1));
        before = before.plus(&Term::indicator(&guard));
        (guard, place, item)
    };
    Ok(list.items()?.into_iter().map(number).collect())
}
