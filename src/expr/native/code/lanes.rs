//! Code that changes all the rows of a small partition at once, each in one byte of a vector.
//!
//! It evaluates both sides of every `if`, so it takes only functions that cannot fail.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16, I16X8, I64X2};
use cranelift_codegen::ir::{Block, Endianness, InstBuilder, MemFlagsData, Type, Value};

use super::arithmetic::condition_code;
use super::emitter::{Emitter, TRUSTED};
use super::item::{Item, Stored};
use crate::expr::native::numbering::NIBBLES;
use crate::expr::native::shapes::lowering::{RowMap, is_position};
use crate::expr::tree::{Binary, Expr, Logic, Node};

/// A variable from outside the rows may be at most this far from 0.
const LARGEST_OUTER: i64 = 31;

/// The position as vectors.
#[derive(Clone, Copy)]
pub struct Rows {
    lengths: Value,
    indices: Value,
    /// All ones for each row that the position has.
    present: Value,
}

/// How far from 0 a row's expression can be, if it is one that vectors of bytes can compute.
fn magnitude(expr: &Expr, map: &RowMap) -> Option<i64> {
    let of_children = || expr.children().into_iter().map(|child| magnitude(child, map)).collect::<Option<Vec<i64>>>();
    let magnitude = match &expr.node {
        _ if expr.ty.is_list() => return None,
        Node::Number(number) => number.checked_abs()?,
        Node::Variable(_) => LARGEST_OUTER,
        Node::Index(pair) => {
            let is_own_row = map.is_index && matches!(pair[1].node, Node::Variable(slot) if slot == map.slot);
            (is_position(&pair[0]) && is_own_row).then_some(NIBBLES)?
        }
        Node::Binary(Binary::Add | Binary::Subtract, _) => of_children()?.into_iter().sum(),
        Node::Binary(Binary::Min | Binary::Max, _) | Node::If(_) => of_children()?.into_iter().max()?,
        Node::Compare(..) | Node::Not(_) | Node::Logic(Logic::And | Logic::Or, _) => of_children().and(Some(1))?,
        _ => return None,
    };
    (magnitude <= i8::MAX.into()).then_some(magnitude)
}

impl Emitter<'_> {
    fn bytes(&mut self, bytes: [u8; 16]) -> Value {
        let constant = self.builder.func.dfg.constants.insert(bytes[..].into());
        self.builder.ins().vconst(I8X16, constant)
    }

    fn in_every_lane(&mut self, number: Value) -> Value {
        let byte = self.builder.ins().ireduce(I8, number);
        self.builder.ins().splat(I8X16, byte)
    }

    fn seen_as(&mut self, lanes: Type, vector: Value) -> Value {
        self.builder.ins().bitcast(lanes, MemFlagsData::new().with_endianness(Endianness::Little), vector)
    }

    /// Loads a position that has a number in nibbles.
    pub fn rows(&mut self, position: Stored) -> Option<Rows> {
        self.give_up_when(position.count, IntCC::SignedGreaterThan, NIBBLES);
        let start = 8 * self.reserve(2);
        self.each_place(position.count, &mut |this, row| {
            let (length, address) = (this.read(position.start, row, 0), this.builder.ins().iadd(this.arena, row));
            this.builder.ins().istore8(TRUSTED, length, address, start as i32);
            Some(())
        })?;
        let loaded = self.builder.ins().load(I8X16, MemFlagsData::new().with_notrap(), self.arena, start as i32);
        let (indices, count) =
            (self.bytes(std::array::from_fn(|row| row as u8 + 1)), self.in_every_lane(position.count));
        let present = self.builder.ins().icmp(IntCC::SignedLessThanOrEqual, indices, count);
        Some(Rows { lengths: self.builder.ins().band(loaded, present), indices, present })
    }

    /// The number in nibbles of the option. It leaves for `otherwise` unless the new rows descend and fit.
    ///
    /// It writes no code, and gives `None`, if vectors cannot compute the rows.
    pub fn mapped_rows(&mut self, map: &RowMap, rows: Rows, otherwise: Block) -> Option<Value> {
        magnitude(map.length, map)?;
        let lengths = self.lanes(map.length, map, rows, otherwise)?;
        let (lengths, zeros) = (self.builder.ins().band(lengths, rows.present), self.bytes([0; 16]));
        let one_down =
            self.builder.func.dfg.immediates.push(std::array::from_fn::<u8, 16, _>(|row| row as u8 + 1)[..].into());
        let next = self.builder.ins().shuffle(lengths, zeros, one_down);
        // The last lane is 0, so rows that descend are none of them negative.
        let longest = self.bytes([NIBBLES as u8; 16]);
        let rises = self.builder.ins().icmp(IntCC::SignedGreaterThan, next, lengths);
        let too_long = self.builder.ins().icmp(IntCC::SignedGreaterThan, lengths, longest);
        let faults = self.builder.ins().bor(rises, too_long);
        let any_fault = self.builder.ins().vany_true(faults);
        self.leave_if(any_fault, otherwise);

        let pairs = self.seen_as(I16X8, lengths);
        let high = self.builder.ins().ushr_imm_u(pairs, 4);
        let joined = self.builder.ins().bor(pairs, high);
        let low_bytes = self.bytes(std::array::from_fn(|byte| if byte % 2 == 0 { u8::MAX } else { 0 }));
        let low_bytes = self.seen_as(I16X8, low_bytes);
        let joined = self.builder.ins().band(joined, low_bytes);
        let packed = self.builder.ins().unarrow(joined, joined);
        let packed = self.seen_as(I64X2, packed);
        Some(self.builder.ins().extractlane(packed, 0))
    }

    /// An expression for every row. A condition is 0 or 1.
    fn lanes(&mut self, expr: &Expr, map: &RowMap, rows: Rows, otherwise: Block) -> Option<Value> {
        match &expr.node {
            Node::Number(number) => return Some(self.bytes([*number as u8; 16])),
            Node::Variable(slot) if *slot == map.slot && map.is_index => return Some(rows.indices),
            Node::Variable(slot) if *slot != map.slot => {
                let outer = self.variables.get(slot).and_then(Item::number)?.value;
                let shifted = self.plus(outer, LARGEST_OUTER);
                let is_too_large = self.is(shifted, IntCC::UnsignedGreaterThan, 2 * LARGEST_OUTER);
                self.leave_if(is_too_large, otherwise);
                return Some(self.in_every_lane(outer));
            }
            Node::Variable(_) | Node::Index(_) => return Some(rows.lengths),
            _ => {}
        }
        let operands = expr.children().into_iter().map(|child| self.lanes(child, map, rows, otherwise));
        let operands: Vec<Value> = operands.collect::<Option<_>>()?;
        let ones = self.bytes([1; 16]);
        Some(match (&expr.node, &operands[..]) {
            (Node::Binary(Binary::Add, _), &[a, b]) => self.builder.ins().iadd(a, b),
            (Node::Binary(Binary::Subtract, _), &[a, b]) => self.builder.ins().isub(a, b),
            (Node::Binary(Binary::Min, _) | Node::Logic(Logic::And, _), &[a, b]) => self.builder.ins().smin(a, b),
            (Node::Binary(Binary::Max, _) | Node::Logic(Logic::Or, _), &[a, b]) => self.builder.ins().smax(a, b),
            (Node::Not(_), &[a]) => self.builder.ins().bxor(a, ones),
            (Node::Compare(comparison, _), &[a, b]) => {
                let mask = self.builder.ins().icmp(condition_code(*comparison), a, b);
                self.builder.ins().band(mask, ones)
            }
            (Node::If(_), &[condition, yes, no]) => {
                let mask = self.builder.ins().icmp(IntCC::Equal, condition, ones);
                self.builder.ins().bitselect(mask, yes, no)
            }
            _ => return None,
        })
    }
}
