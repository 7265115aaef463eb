//! Code for indexing, slicing and the functions that take or give lists.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::Emitter;
use super::item::{Item, Number, SHORT, Stored};
use super::routines::{self, Routine};
use super::storage::covering;
use super::workspace::width;
use crate::expr::tree::{Binary, Expr, Function, Node, Type};

impl Emitter<'_> {
    /// The place from 0 of an index from 1, and whether it lies outside the list.
    fn place_in(&mut self, list: &Item, index: Number) -> Option<(Value, Value)> {
        let (place, length) = (self.plus(index.value, -1), self.length(list)?);
        Some((place, self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, place, length.value)))
    }

    fn item_at(&mut self, list: Item, depth: usize, place: Value) -> Option<Item> {
        if let Item::Letters(word) = list {
            return Some(Item::Number(self.letter(word, place)));
        }
        if let Some([first, others @ ..]) = list.numbers().as_deref() {
            let mut chosen = *first;
            for (other, own_place) in others.iter().zip(1..) {
                let is_it = self.is(place, IntCC::Equal, own_place);
                chosen = self.either(is_it, *other, chosen);
            }
            return Some(Item::Number(chosen));
        }
        let list = self.stored(list, depth)?;
        Some(self.stored_item(list, place))
    }

    fn either(&mut self, flag: Value, yes: Number, no: Number) -> Number {
        let (least, most) = covering((yes.least, yes.most), (no.least, no.most));
        Number { value: self.builder.ins().select(flag, yes.value, no.value), least, most }
    }

    /// `list[index]`.
    pub fn index(&mut self, list: &Expr, index: &Expr) -> Option<Item> {
        let (items, index) = (self.value(list)?, self.number(index)?);
        let (place, is_outside) = self.place_in(&items, index)?;
        if list.ty != Type::Partition {
            self.give_up_if(is_outside);
            return self.item_at(items, list.ty.depth(), place);
        }
        self.at_least(index, 1);
        let (zero, after) = (self.constant(0), self.builder.create_block());
        let result = self.register(zero);
        self.leave_if(is_outside, after);
        let part = self.item_at(items, 1, place)?.number()?;
        self.builder.def_var(result, part.value);
        self.continue_at(after);
        Some(Item::Number(Number {
            value: self.builder.use_var(result),
            least: part.least.min(0),
            most: part.most.max(0),
        }))
    }

    /// `list[first..last]`, which copies nothing.
    pub fn slice(&mut self, [list, first, last]: &[Expr; 3]) -> Option<Item> {
        let (items, first, last) = (self.value(list)?, self.number(first)?, self.number(last)?);
        let (length, one) = (self.length(&items)?.value, self.constant(1));
        let first = self.builder.ins().smax(first.value, one);
        let skipped = self.plus(first, -1);
        let skipped = self.builder.ins().smin(skipped, length);
        let end = self.builder.ins().smin(last.value, length);
        let end = self.builder.ins().smax(end, skipped);
        let count = self.builder.ins().isub(end, skipped);
        if let Item::Letters(word) = items {
            return Some(Item::Letters(self.some_letters(word, skipped, count)));
        }
        let whole = self.stored(items, list.ty.depth())?;
        let words = self.builder.ins().imul_imm_u(skipped, width(whole.depth));
        Some(Item::Stored(Stored { start: self.builder.ins().iadd(whole.start, words), count, ..whole }))
    }

    /// A call, which is the whole of `expr`.
    pub fn function(&mut self, function: Function, arguments: &[Expr], expr: &Expr) -> Option<Item> {
        let (first, depth) = (arguments.first()?, expr.ty.depth());
        match function {
            Function::Min | Function::Max => self.extreme(function, first).map(Item::Number),
            Function::Sum => self.sum(first).map(Item::Number),
            Function::Len => self.value(first).and_then(|list| self.length(&list)).map(Item::Number),
            Function::Any => self.find(first, true, |_, item| Some(item.number()?.value)),
            Function::All => self.find(first, false, |_, item| Some(item.number()?.value)),
            Function::In => self.contains(first, &arguments[1]),
            Function::Sort => {
                let copy = self.value(first).and_then(|list| self.copy(list, depth))?;
                let depth = self.constant(depth as i64);
                self.call(routines::sort, &[copy.start, copy.count, depth]);
                Some(Item::Stored(copy))
            }
            Function::Reverse => self.value(first).and_then(|list| self.reverse(list, depth)),
            Function::Set => self.set(first, &arguments[1..], depth),
            Function::Join => self.join(first, &arguments[1], depth),
            Function::Divisors => self.written_by(routines::divisors, arguments),
            Function::Primes => self.written_by(routines::primes, arguments),
            Function::Digits => self.written_by(routines::digits, arguments),
            Function::Partitions | Function::Subsets | Function::Tuples => self.collect(expr),
            Function::Position | Function::OfGraph(_) => None,
        }
    }

    /// The list that a routine writes, whose items are at most its first argument.
    fn written_by(&mut self, routine: Routine, arguments: &[Expr]) -> Option<Item> {
        let numbers: Vec<Number> = arguments.iter().map(|argument| self.number(argument)).collect::<Option<_>>()?;
        let region = self.region();
        let start = self.constant(region);
        let arguments: Vec<Value> = [start].into_iter().chain(numbers.iter().map(|number| number.value)).collect();
        let count = self.call(routine, &arguments);
        Some(Item::Stored(Stored { start, count, depth: 1, range: (0, numbers[0].most.max(0)) }))
    }

    fn sum(&mut self, list: &Expr) -> Option<Number> {
        let zero = self.constant(0);
        let total = self.register(zero);
        let mut terms = (0, 0);
        self.each(list, &mut |this, item| {
            let (term, before) = (item.number()?, Number::any(this.builder.use_var(total)));
            let after = this.checked(Binary::Add, before, term);
            this.builder.def_var(total, after.value);
            terms = covering(terms, (term.least, term.most));
            Some(())
        })?;
        // There are no more terms than the fuel has steps, which is far below this.
        let [least, most] = [terms.0, terms.1].map(|end| end.saturating_mul(1 << 32));
        Some(Number { value: self.builder.use_var(total), least, most })
    }

    fn extreme(&mut self, function: Function, list: &Expr) -> Option<Number> {
        let (pick, unset) = if function == Function::Min { (Binary::Min, i64::MAX) } else { (Binary::Max, i64::MIN) };
        let first = self.constant(unset);
        let best = self.register(first);
        let mut range = (0, 0);
        self.each(list, &mut |this, item| {
            let (number, before) = (item.number()?, Number::any(this.builder.use_var(best)));
            let after = this.binary(pick, before, number)?;
            this.builder.def_var(best, after.value);
            range = covering(range, (number.least, number.most));
            Some(())
        })?;
        // The list was empty, or its true extreme is one that the plain evaluator will find.
        let value = self.builder.use_var(best);
        self.give_up_when(value, IntCC::Equal, unset);
        Some(Number { value, least: range.0, most: range.1 })
    }

    fn contains(&mut self, item: &Expr, list: &Expr) -> Option<Item> {
        let (sought, depth) = (self.value(item)?, item.ty.depth());
        let Node::Range(ends) = &list.node else {
            return self.find(list, true, |this, item| this.equal(sought.clone(), item, depth));
        };
        let (sought, first, last) = (sought.number()?.value, self.number(&ends[0])?, self.number(&ends[1])?);
        let is_from = self.builder.ins().icmp(IntCC::SignedLessThanOrEqual, first.value, sought);
        let is_to = self.builder.ins().icmp(IntCC::SignedLessThanOrEqual, sought, last.value);
        let is_within = self.builder.ins().band(is_from, is_to);
        Some(Item::Number(self.truth(is_within)))
    }

    /// `sought` if the test gives that for some item, and otherwise the opposite.
    fn find(&mut self, list: &Expr, sought: bool, test: impl Fn(&mut Self, Item) -> Option<Value>) -> Option<Item> {
        let (found, after) = (self.constant(sought.into()), self.builder.create_block());
        let result = self.register(found);
        let mut try_item = |this: &mut Self, item| {
            let outcome = test(this, item)?;
            let is_found = this.is(outcome, IntCC::Equal, sought.into());
            this.leave_if(is_found, after);
            Some(())
        };
        match &list.node {
            Node::List(items) if items.len() <= SHORT => {
                items.iter().try_for_each(|item| self.value(item).and_then(|item| try_item(self, item)))?;
            }
            _ => self.each(list, &mut try_item)?,
        }
        let missed = self.constant((!sought).into());
        self.builder.def_var(result, missed);
        self.continue_at(after);
        Some(Item::Number(Number::up_to(self.builder.use_var(result), 1)))
    }

    fn reverse(&mut self, list: Item, depth: usize) -> Option<Item> {
        let list = match list {
            Item::Letters(word) => return Some(Item::Letters(self.reversed_letters(word))),
            Item::Fixed(items) => return Some(Item::Fixed(items.into_iter().rev().collect())),
            _ => self.stored(list, depth)?,
        };
        let (mut writer, last) = (self.writer(depth), self.plus(list.count, -1));
        self.each_place(list.count, &mut |this, place| {
            let mirrored = this.builder.ins().isub(last, place);
            let item = this.stored_item(list, mirrored);
            this.push(&mut writer, item)
        })?;
        Some(Item::Stored(self.finish(&writer)))
    }

    fn join(&mut self, left: &Expr, right: &Expr, depth: usize) -> Option<Item> {
        let (left, right) = (self.value(left)?, self.value(right)?);
        if let (Item::Fixed(left), Item::Fixed(right)) = (&left, &right) {
            return Some(Item::Fixed([&left[..], right].concat()));
        }
        if let Some((left, right)) = self.letters_of(&left).zip(self.letters_of(&right)) {
            return Some(Item::Letters(self.joined_letters(left, right)));
        }
        let mut writer = self.writer(depth);
        self.append(&mut writer, left)?;
        self.append(&mut writer, right)?;
        Some(Item::Stored(self.finish(&writer)))
    }

    fn set(&mut self, list: &Expr, changes: &[Expr], depth: usize) -> Option<Item> {
        let (mut list, mut is_own) = (self.value(list)?, false);
        for change in changes.chunks_exact(2) {
            let (index, item) = (self.number(&change[0])?, self.value(&change[1])?);
            let (place, is_outside) = self.place_in(&list, index)?;
            self.give_up_if(is_outside);
            list = match (&list, list.numbers(), item.number()) {
                (Item::Letters(word), _, Some(letter)) if letter.is_up_to(1) => {
                    Item::Letters(self.with_letter(*word, place, letter.value))
                }
                (_, Some(numbers), Some(new)) => {
                    let changed = numbers.into_iter().zip(0..).map(|(old, own_place)| {
                        let is_it = self.is(place, IntCC::Equal, own_place);
                        Item::Number(self.either(is_it, new, old))
                    });
                    Item::Fixed(changed.collect())
                }
                _ => {
                    let copy = if is_own { self.stored(list, depth)? } else { self.copy(list, depth)? };
                    is_own = true;
                    Item::Stored(self.overwrite(copy, place, item)?)
                }
            };
        }
        Some(list)
    }

    fn overwrite(&mut self, list: Stored, place: Value, item: Item) -> Option<Stored> {
        let range = if list.depth == 1 {
            let number = item.number()?;
            self.write(list.start, place, 0, number.value);
            (number.least, number.most)
        } else {
            let (inner, pair) = (self.stored(item, list.depth - 1)?, self.builder.ins().ishl_imm_u(place, 1));
            self.write(list.start, pair, 0, inner.start);
            self.write(list.start, pair, 1, inner.count);
            inner.range
        };
        Some(Stored { range: covering(list.range, range), ..list })
    }
}
