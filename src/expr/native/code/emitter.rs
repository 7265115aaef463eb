//! The state of code generation, and its smallest steps: branches, loops, the arena and calls.
//!
//! A method gives `None` where the rules have a form that it cannot compile. Then the plain evaluator serves.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, SigRef, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::FxHashMap;

use super::item::{Item, Number};
use super::routines::{GAVE_UP, Routine, enter};
use super::workspace::header;
use crate::expr::tree::Slot;

/// The flags of every access: each address is aligned and has been checked.
pub const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// Generates the code for one item of a list.
pub type Body<'b, 'a> = dyn FnMut(&mut Emitter<'a>, Item) -> Option<()> + 'b;

/// The words of an arena, and what must be in it from the start.
#[derive(Default)]
pub struct Layout {
    /// The words of one region.
    pub capacity: usize,
    /// The words in all.
    pub words: usize,
    /// The constant lists, each with its start.
    pub constants: FxHashMap<Vec<i64>, usize>,
    /// The start of the region that takes what is listed.
    pub listing: usize,
    /// The start of the region that says where the options of each position of a run end.
    pub ends: usize,
    /// The steps that one call may take.
    pub fuel: i64,
}

/// Writes one function.
pub struct Emitter<'a> {
    /// The function so far.
    pub builder: FunctionBuilder<'a>,
    /// The value of each variable in scope.
    pub variables: FxHashMap<Slot, Item>,
    /// The arena so far.
    pub layout: Layout,
    /// Where to go when this position must be left to the plain evaluator.
    pub give_up: Block,
    /// Where to go when a region is too small.
    pub full: Block,
    /// The address of the arena.
    pub arena: Value,
    /// The address of the workspace.
    pub workspace: Value,
    /// The signature of [`enter`].
    pub door: SigRef,
}

impl Emitter<'_> {
    /// A constant.
    pub fn constant(&mut self, number: i64) -> Value {
        self.builder.ins().iconst(I64, number)
    }

    /// A constant, known as one.
    pub fn exactly(&mut self, number: i64) -> Number {
        Number { value: self.constant(number), least: number, most: number }
    }

    /// A sum that is known to fit.
    pub fn plus(&mut self, value: Value, number: i64) -> Value {
        self.builder.ins().iadd_imm_s(value, number)
    }

    /// A comparison with a constant.
    pub fn is(&mut self, value: Value, comparison: IntCC, number: i64) -> Value {
        self.builder.ins().icmp_imm_s(comparison, value, number)
    }

    /// A variable of the generated code.
    pub fn register(&mut self, first: Value) -> Variable {
        let register = self.builder.declare_var(I64);
        self.builder.def_var(register, first);
        register
    }

    /// Jumps to a block, and goes on writing there.
    pub fn continue_at(&mut self, block: Block) {
        self.builder.ins().jump(block, &[]);
        self.builder.switch_to_block(block);
    }

    /// Leaves for a block if the condition holds.
    pub fn leave_if(&mut self, condition: Value, block: Block) {
        let next = self.builder.create_block();
        self.builder.ins().brif(condition, block, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    /// Gives up if the condition holds.
    pub fn give_up_if(&mut self, condition: Value) {
        self.leave_if(condition, self.give_up);
    }

    /// Gives up if a comparison with a constant holds.
    pub fn give_up_when(&mut self, value: Value, comparison: IntCC, number: i64) {
        let condition = self.is(value, comparison, number);
        self.give_up_if(condition);
    }

    /// Runs the body for each number from `first` to `last`. It pays for them all beforehand, so the loop needs no check.
    pub fn count(
        &mut self,
        first: Value,
        last: Value,
        body: &mut dyn FnMut(&mut Self, Value) -> Option<()>,
    ) -> Option<()> {
        let (again, after) = (self.builder.create_block(), self.builder.create_block());
        let is_empty = self.builder.ins().icmp(IntCC::SignedGreaterThan, first, last);
        self.leave_if(is_empty, after);

        let (fuel, span) = (self.read_header(header::FUEL), self.builder.ins().isub(last, first));
        let is_too_long = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, span, fuel);
        self.give_up_if(is_too_long);
        let left = self.builder.ins().isub(fuel, span);
        let left = self.plus(left, -1);
        self.write_header(header::FUEL, left);

        // If `last` is the greatest number, the counter wraps round to this same end.
        let (counter, end) = (self.register(first), self.plus(last, 1));
        self.continue_at(again);
        let current = self.builder.use_var(counter);
        body(self, current)?;
        let next = self.plus(current, 1);
        self.builder.def_var(counter, next);
        let has_more = self.builder.ins().icmp(IntCC::NotEqual, next, end);
        self.builder.ins().brif(has_more, again, &[], after, &[]);
        self.builder.switch_to_block(after);
        Some(())
    }

    /// Runs the body for each place below `count`, from 0.
    pub fn each_place(&mut self, count: Value, body: &mut dyn FnMut(&mut Self, Value) -> Option<()>) -> Option<()> {
        let (first, last) = (self.constant(0), self.plus(count, -1));
        self.count(first, last, body)
    }

    /// Sets aside so many words, and gives the first.
    pub fn reserve(&mut self, words: usize) -> i64 {
        self.layout.words += words;
        (self.layout.words - words) as i64
    }

    /// Puts constants in the arena, unless they are there already, and gives the first word.
    pub fn constants(&mut self, words: Vec<i64>) -> i64 {
        if let Some(&start) = self.layout.constants.get(&words) {
            return start as i64;
        }
        let start = self.reserve(words.len());
        self.layout.constants.insert(words, start as usize);
        start
    }

    /// Sets aside a region. The gap keeps the regions' first words in different cache sets.
    pub fn region(&mut self) -> i64 {
        self.reserve(self.layout.capacity + 24)
    }

    /// The address of word `start + place`, in a form that lets a loop compute the start's share once.
    fn address(&mut self, start: Value, place: Value) -> Value {
        let (start, place) = (self.builder.ins().ishl_imm_u(start, 3), self.builder.ins().ishl_imm_u(place, 3));
        let base = self.builder.ins().iadd(self.arena, start);
        self.builder.ins().iadd(base, place)
    }

    /// Word `start + place + offset` of the arena.
    pub fn read(&mut self, start: Value, place: Value, offset: i32) -> Value {
        let address = self.address(start, place);
        self.builder.ins().load(I64, TRUSTED, address, 8 * offset)
    }

    /// Sets word `start + place + offset` of the arena.
    pub fn write(&mut self, start: Value, place: Value, offset: i32, word: Value) {
        let address = self.address(start, place);
        self.builder.ins().store(TRUSTED, word, address, 8 * offset);
    }

    /// A word whose place is known beforehand.
    pub fn read_header(&mut self, word: usize) -> Value {
        self.builder.ins().load(I64, TRUSTED, self.arena, 8 * word as i32)
    }

    /// Sets a word whose place is known beforehand.
    pub fn write_header(&mut self, word: usize, value: Value) {
        self.builder.ins().store(TRUSTED, value, self.arena, 8 * word as i32);
    }

    /// Calls a routine, and gives up if it does.
    pub fn call(&mut self, routine: Routine, arguments: &[Value]) -> Value {
        let mut all = vec![self.workspace, self.constant(routine as usize as i64)];
        all.extend(arguments);
        all.resize(6, self.constant(0));
        let door = self.constant(enter as *const () as i64);
        let call = self.builder.ins().call_indirect(self.door, door, &all);
        let result = self.builder.inst_results(call)[0];
        self.give_up_when(result, IntCC::Equal, GAVE_UP);
        result
    }
}
