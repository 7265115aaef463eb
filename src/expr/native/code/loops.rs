//! Code that goes through a list without building it: ranges, comprehensions, subsets, tuples and partitions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::{Body, Emitter};
use super::item::{Item, Number, Stored};
use super::routines::{self, DONE, Routine};
use crate::expr::tree::{Clause, Expr, Function, Node};

impl<'a> Emitter<'a> {
    /// Runs `then` for each way through the clauses.
    pub fn clauses(&mut self, clauses: &[Clause], then: &mut dyn FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let Some((clause, later)) = clauses.split_first() else { return then(self) };
        match clause {
            Clause::For(slot, list) => self.each(list, &mut |this, item| {
                this.variables.insert(*slot, item);
                this.clauses(later, then)
            }),
            Clause::Let(slot, value) => {
                let item = self.value(value)?;
                self.variables.insert(*slot, item);
                self.clauses(later, then)
            }
            Clause::If(condition) => {
                let after = self.builder.create_block();
                self.require(condition, true, after)?;
                self.clauses(later, then)?;
                self.continue_at(after);
                Some(())
            }
        }
    }

    /// Runs the body for each item of a list.
    pub fn each(&mut self, list: &Expr, body: &mut Body<'_, 'a>) -> Option<()> {
        let depth = list.ty.depth();
        match &list.node {
            Node::Range(ends) => {
                let (first, last) = (self.number(&ends[0])?, self.number(&ends[1])?);
                let (least, most) = (first.least, last.most.max(first.least));
                self.count(first.value, last.value, &mut |this, value| {
                    body(this, Item::Number(Number { value, least, most }))
                })
            }
            Node::Comprehension(item, clauses) => self.clauses(clauses, &mut |this| {
                let item = this.value(item)?;
                body(this, item)
            }),
            Node::Call(Function::Partitions, arguments) => self.each_partition(arguments, body),
            Node::Call(Function::Subsets, arguments) => self.each_subset(&arguments[0], &arguments[1], body),
            Node::Call(Function::Tuples, arguments) => self.each_tuple(&arguments[0], body),
            _ => {
                let list = self.value(list)?;
                self.each_item(list, depth, body)
            }
        }
    }

    /// Builds a list that [`each`](Self::each) can go through.
    pub fn collect(&mut self, list: &Expr) -> Option<Item> {
        let mut writer = self.writer(list.ty.depth());
        self.each(list, &mut |this, item| this.push(&mut writer, item))?;
        Some(Item::Stored(self.finish(&writer)))
    }

    /// Runs the body for each list of numbers, none above `most`, that a `next` routine leaves in a new region.
    fn each_state(
        &mut self,
        next: Routine,
        [a, b]: [Value; 2],
        most: i64,
        body: &mut dyn FnMut(&mut Self, Stored) -> Option<()>,
    ) -> Option<()> {
        let (region, done) = (self.region(), self.constant(DONE));
        let (start, state) = (self.constant(region), self.register(done));
        let (again, after) = (self.builder.create_block(), self.builder.create_block());
        self.continue_at(again);
        let before = self.builder.use_var(state);
        let count = self.call(next, &[start, before, a, b]);
        self.builder.def_var(state, count);
        let is_done = self.is(count, IntCC::Equal, DONE);
        self.leave_if(is_done, after);
        body(self, Stored { start, count, depth: 1, range: (0, most) })?;
        self.builder.ins().jump(again, &[]);
        self.builder.switch_to_block(after);
        Some(())
    }

    fn each_partition(&mut self, arguments: &[Expr], body: &mut Body<'_, 'a>) -> Option<()> {
        let n = self.number(&arguments[0])?;
        let most_parts = self.constant(arguments.get(1).and_then(Expr::constant).unwrap_or(i64::MAX));
        let n = self.at_least(n, 0);
        self.each_state(routines::next_partition, [n.value, most_parts], n.most, &mut |this, parts| {
            body(this, Item::Stored(parts))
        })
    }

    fn each_subset(&mut self, list: &Expr, size: &Expr, body: &mut Body<'_, 'a>) -> Option<()> {
        let (items, size) = (self.value(list)?, self.number(size)?);
        let (items, size) = (self.stored(items, list.ty.depth())?, self.at_least(size, 0));
        self.each_state(routines::next_subset, [items.count, size.value], i64::MAX, &mut |this, places| {
            let chosen = this.gather(places, items.depth, |_, _| Some(items))?;
            body(this, chosen)
        })
    }

    fn each_tuple(&mut self, lists: &Expr, body: &mut Body<'_, 'a>) -> Option<()> {
        let (depth, lists) = (lists.ty.depth(), self.value(lists)?);
        let lists = self.stored(lists, depth).filter(|_| depth > 1)?;
        self.each_state(routines::next_tuple, [lists.start, lists.count], i64::MAX, &mut |this, places| {
            let tuple = this.gather(places, depth - 1, |this, index| {
                let list = this.stored_item(lists, index);
                this.stored(list, depth - 1)
            })?;
            body(this, tuple)
        })
    }

    /// The list that takes, for each index, the item at that index's place in that index's source.
    fn gather(
        &mut self,
        places: Stored,
        depth: usize,
        source: impl Fn(&mut Self, Value) -> Option<Stored>,
    ) -> Option<Item> {
        let mut writer = self.writer(depth);
        self.each_place(places.count, &mut |this, index| {
            let (list, place) = (source(this, index)?, this.read(places.start, index, 0));
            let item = this.stored_item(list, place);
            this.push(&mut writer, item)
        })?;
        Some(Item::Stored(self.finish(&writer)))
    }
}
