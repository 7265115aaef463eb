//! Code for what becomes of an option: it is checked, numbered, and then looked up or listed.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;

use super::emitter::{Emitter, TRUSTED};
use super::item::{Item, Number};
use super::lanes::Rows;
use super::routines::{self, ILLEGAL};
use super::storage::Writer;
use super::workspace::header;
use crate::base::limits::MOVES;
use crate::base::nimber::Nimber;
use crate::expr::native::flat::FlatMove;
use crate::expr::native::numbering::{Grid, Numbering};
use crate::expr::native::shapes::lowering::row_map;
use crate::expr::native::source::{END_OF_SUM, Output, PART};

/// More sorted piles than this are sorted by a routine.
const NETWORK: usize = 8;

/// Where a function's options go.
pub struct Sink<'o> {
    output: &'o Output,
    /// The addresses of a tally's cells and marks, and the number of its round.
    tally: [Value; 3],
    listing: Writer,
    /// The position as vectors, where keys are in nibbles.
    rows: Option<Rows>,
    any: Variable,
    least_even: Variable,
    greatest: Variable,
    /// The moves so far, if they are counted.
    moves: Option<Variable>,
}

impl<'o> Sink<'o> {
    /// Starts with no option.
    pub fn new(code: &mut Emitter, output: &'o Output, tally: [Value; 3], counts_moves: bool) -> Self {
        let rows = match (output, code.variables.get(&0)) {
            (Output::Keys(Numbering::Nibbles), Some(&Item::Stored(position))) => code.rows(position),
            _ => None,
        };
        let region = code.region();
        code.layout.listing = region as usize;
        let [any, least_even, greatest, moves] = [0, Nimber::MAX.into(), 0, 0].map(|first| {
            let first = code.constant(first);
            code.register(first)
        });
        Self {
            output,
            tally,
            listing: code.writer_at(region, 1),
            rows,
            any,
            least_even,
            greatest,
            moves: counts_moves.then_some(moves),
        }
    }

    /// The number of words that are listed so far.
    pub fn listed(&self, code: &mut Emitter) -> Value {
        code.builder.use_var(self.listing.words)
    }

    /// Leaves the results in the header.
    pub fn report(&self, code: &mut Emitter) {
        let registers = [self.any, self.least_even, self.greatest, self.listing.words];
        for (word, register) in
            [header::ANY, header::LEAST_EVEN, header::GREATEST, header::LISTED].into_iter().zip(registers)
        {
            let value = code.builder.use_var(register);
            code.write_header(word, value);
        }
    }

    /// Takes the option of a move, once its clauses have held.
    pub fn take(&mut self, code: &mut Emitter, step: &FlatMove) -> Option<()> {
        if let Some(moves) = self.moves {
            let before = code.builder.use_var(moves);
            code.give_up_when(before, IntCC::SignedGreaterThanOrEqual, MOVES.most as i64);
            let after = code.plus(before, 1);
            code.builder.def_var(moves, after);
        }
        let Some((rows, map)) = self.rows.zip(row_map(step)) else { return self.take_by_items(code, step) };
        let (by_items, after) = (code.builder.create_block(), code.builder.create_block());
        let mut next = by_items;
        if let Some(key) = code.mapped_rows(&map, rows, by_items) {
            code.push_word(&self.listing, key);
            next = after;
        }
        code.builder.ins().jump(next, &[]);
        code.builder.switch_to_block(by_items);
        self.take_by_items(code, step)?;
        code.continue_at(after);
        Some(())
    }

    fn take_by_items(&mut self, code: &mut Emitter, step: &FlatMove) -> Option<()> {
        let (option, depth) = (code.value(&step.option)?, step.option.ty.depth());
        let Some(numbering) = self.output.numbering() else { return code.append(&mut self.listing, option) };
        let no_move = code.builder.create_block();
        match (self.output, step.splits) {
            (Output::Keys(_) | Output::Runs(..), false) => {
                let key = number(code, numbering, option, no_move)?;
                code.push_word(&self.listing, key);
            }
            (Output::Keys(_) | Output::Runs(..), true) => self.list_sum(code, numbering, option, depth, no_move)?,
            (_, false) => {
                let cell = number(code, numbering, option, no_move)?;
                let value = self.look_up(code, cell);
                self.record(code, value);
            }
            (_, true) => {
                let zero = code.constant(0);
                let sum = code.register(zero);
                each_part(code, option, depth, &mut |code, part| {
                    let cell = number(code, numbering, part, no_move)?;
                    let (value, before) = (self.look_up(code, cell), code.builder.use_var(sum));
                    let after = code.builder.ins().bxor(before, value);
                    code.builder.def_var(sum, after);
                    Some(())
                })?;
                let value = code.builder.use_var(sum);
                self.record(code, value);
            }
        }
        code.continue_at(no_move);
        Some(())
    }

    fn list_sum(
        &self,
        code: &mut Emitter,
        numbering: &Numbering,
        parts: Item,
        depth: usize,
        after: Block,
    ) -> Option<()> {
        let (before, take_back) = (code.builder.use_var(self.listing.words), code.builder.create_block());
        each_part(code, parts, depth, &mut |code, part| {
            let key = number(code, numbering, part, take_back)?;
            let flagged = code.builder.ins().bor_imm_s(key, PART as i64);
            code.push_word(&self.listing, flagged);
            Some(())
        })?;
        let end = code.constant(END_OF_SUM as i64);
        code.push_word(&self.listing, end);
        code.builder.ins().jump(after, &[]);
        code.builder.switch_to_block(take_back);
        code.builder.def_var(self.listing.words, before);
        Some(())
    }

    /// The value in a cell. One that is not known yet has to be searched for, which is not this code's job.
    fn look_up(&self, code: &mut Emitter, cell: Value) -> Value {
        let address = element(code, self.tally[0], cell, 2);
        let content = code.builder.ins().uload32(TRUSTED, address, 0);
        code.give_up_when(content, IntCC::Equal, 0);
        code.plus(content, -1)
    }

    fn record(&self, code: &mut Emitter, value: Value) {
        let one = code.constant(1);
        code.builder.def_var(self.any, one);
        if let Output::Marks(_) = self.output {
            let address = element(code, self.tally[1], value, 2);
            code.builder.ins().istore32(TRUSTED, self.tally[2], address, 0);
            return;
        }
        let (least_even, greatest) = (code.builder.use_var(self.least_even), code.builder.use_var(self.greatest));
        // Moving the lowest bit to the top makes an odd value too large to be the least.
        let odd = code.builder.ins().ishl_imm_u(value, 63);
        let candidate = code.builder.ins().bor(value, odd);
        let (least_even, greatest) =
            (code.builder.ins().umin(least_even, candidate), code.builder.ins().umax(greatest, value));
        code.builder.def_var(self.least_even, least_even);
        code.builder.def_var(self.greatest, greatest);
    }
}

/// The address of an element of an array whose elements have 2^`scale` bytes.
fn element(code: &mut Emitter, array: Value, index: Value, scale: i64) -> Value {
    let offset = code.builder.ins().ishl_imm_u(index, scale);
    code.builder.ins().iadd(array, offset)
}

fn each_part<'a>(
    code: &mut Emitter<'a>,
    parts: Item,
    depth: usize,
    body: &mut dyn FnMut(&mut Emitter<'a>, Item) -> Option<()>,
) -> Option<()> {
    match parts {
        Item::Fixed(parts) => parts.into_iter().try_for_each(|part| body(code, part)),
        _ => code.each_item(parts, depth, body),
    }
}

/// The number of a position. It leaves for `no_move` if the position is illegal, and gives up if it has no number.
fn number(code: &mut Emitter, numbering: &Numbering, position: Item, no_move: Block) -> Option<Value> {
    match numbering {
        Numbering::Grid(grid) if !grid.sorted || grid.axes.len() <= NETWORK => {
            let piles = piles_of(code, position, grid.axes.len())?;
            Some(grid_number(code, grid, &piles, grid.sorted, no_move))
        }
        Numbering::Grid(grid)
            if let Some(piles) = position.numbers().filter(|piles| piles.len() == grid.axes.len()) =>
        {
            // Most moves on many sorted piles leave them in order.
            let (unsorted, after) = (code.builder.create_block(), code.builder.create_block());
            let zero = code.constant(0);
            let result = code.register(zero);
            for pair in piles.windows(2) {
                let falls = code.builder.ins().icmp(IntCC::SignedGreaterThan, pair[0].value, pair[1].value);
                code.leave_if(falls, unsorted);
            }
            let number = grid_number(code, grid, &piles, false, no_move);
            code.builder.def_var(result, number);
            code.builder.ins().jump(after, &[]);
            code.builder.switch_to_block(unsorted);
            let number = number_by_routine(code, position, no_move)?;
            code.builder.def_var(result, number);
            code.continue_at(after);
            Some(code.builder.use_var(result))
        }
        Numbering::Words(longest) if let Some(word) = code.letters_of(&position) => {
            code.give_up_when(word.count, IntCC::UnsignedGreaterThan, (*longest).into());
            Some(code.word_number(word))
        }
        _ => number_by_routine(code, position, no_move),
    }
}

fn number_by_routine(code: &mut Emitter, position: Item, no_move: Block) -> Option<Value> {
    let list = code.stored(position, 1)?;
    let number = code.call(routines::place, &[list.start, list.count]);
    let is_illegal = code.is(number, IntCC::Equal, ILLEGAL);
    code.leave_if(is_illegal, no_move);
    Some(number)
}

fn piles_of(code: &mut Emitter, position: Item, count: usize) -> Option<Vec<Number>> {
    let in_registers = position.number().map(|heap| vec![heap]).or_else(|| position.numbers());
    if let Some(piles) = in_registers.filter(|piles| piles.len() == count) {
        return Some(piles);
    }
    let list = code.stored(position, 1)?;
    code.give_up_when(list.count, IntCC::NotEqual, count as i64);
    let pile = |place| {
        let place = code.constant(place);
        code.stored_item(list, place).number()
    };
    (0..count as i64).map(pile).collect()
}

fn grid_number(code: &mut Emitter, grid: &Grid, piles: &[Number], sorts: bool, no_move: Block) -> Value {
    let (off_grid, on_grid) = (code.builder.create_block(), code.builder.create_block());
    let mut offsets = Vec::new();
    for (pile, axis) in piles.iter().zip(&grid.axes) {
        // Memory is read by these offsets, so they are checked whatever their bounds are thought to be.
        let offset = code.plus(pile.value, -axis.least);
        let is_off = code.is(offset, IntCC::UnsignedGreaterThanOrEqual, axis.side as i64);
        code.leave_if(is_off, off_grid);
        offsets.push(offset);
    }
    code.builder.ins().jump(on_grid, &[]);

    code.builder.switch_to_block(off_grid);
    code.builder.set_cold_block(off_grid);
    for (pile, axis) in piles.iter().zip(&grid.axes) {
        let offset = code.plus(pile.value, -axis.least);
        let is_illegal = code.is(offset, IntCC::UnsignedGreaterThan, axis.most - axis.least);
        code.leave_if(is_illegal, no_move);
    }
    code.builder.ins().jump(code.give_up, &[]);

    code.builder.switch_to_block(on_grid);
    for end in (1..offsets.len()).filter(|_| sorts) {
        for upper in (1..=end).rev() {
            let (a, b) = (offsets[upper - 1], offsets[upper]);
            (offsets[upper - 1], offsets[upper]) = (code.builder.ins().umin(a, b), code.builder.ins().umax(a, b));
        }
    }
    let mut number = code.constant(0);
    for (index, (&offset, axis)) in offsets.iter().zip(&grid.axes).enumerate() {
        let term = match &grid.terms {
            None => code.builder.ins().imul_imm_u(offset, axis.stride as i64),
            Some(_) if index == 0 => offset,
            Some(terms) => {
                let start = code.constants(terms[index].iter().map(|&term| term as i64).collect());
                let start = code.constant(start);
                code.read(start, offset, 0)
            }
        };
        number = code.builder.ins().iadd(number, term);
    }
    number
}
