//! Code for the functions of numbers. Each has its check, unless the bounds on its operands show that none is needed.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::Emitter;
use super::item::Number;
use super::routines;
use crate::expr::tree::{Binary, Comparison, Unary};

/// Below this, the floor of a floating-point square root is exact.
const EXACT_ROOTS: i64 = 1 << 50;

/// The machine's name for a comparison.
pub fn condition_code(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Equal => IntCC::Equal,
        Comparison::Unequal => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::AtMost => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::AtLeast => IntCC::SignedGreaterThanOrEqual,
    }
}

/// The least and greatest of a function that is monotone in each operand.
fn extremes(a: Number, b: Number, function: impl Fn(i128, i128) -> i128) -> (i128, i128) {
    let corners = [(a.least, b.least), (a.least, b.most), (a.most, b.least), (a.most, b.most)];
    let results = corners.map(|(a, b)| function(a.into(), b.into()));
    results.iter().fold((i128::MAX, i128::MIN), |(least, most), &result| (least.min(result), most.max(result)))
}

fn clamped(value: Value, (least, most): (i128, i128)) -> Number {
    let [least, most] = [least, most].map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
    Number { value, least, most }
}

impl Emitter<'_> {
    /// A flag of the machine as 0 or 1.
    pub fn truth(&mut self, flag: Value) -> Number {
        Number::up_to(self.builder.ins().uextend(I64, flag), 1)
    }

    /// Gives up unless the number is at least `least`.
    pub fn at_least(&mut self, number: Number, least: i64) -> Number {
        if number.least < least {
            self.give_up_when(number.value, IntCC::SignedLessThan, least);
        }
        Number { value: number.value, least: number.least.max(least), most: number.most.max(least) }
    }

    /// A function of one number.
    pub fn unary(&mut self, function: Unary, n: Number) -> Option<Number> {
        Some(match function {
            Unary::Negate => {
                let zero = self.exactly(0);
                self.checked(Binary::Subtract, zero, n)
            }
            Unary::Abs => {
                let negated = self.unary(Unary::Negate, n)?;
                Number::up_to(self.builder.ins().smax(n.value, negated.value), n.most.max(negated.most))
            }
            Unary::Log2 => {
                let n = self.at_least(n, 1);
                let zeros = self.builder.ins().clz(n.value);
                Number::up_to(self.builder.ins().bxor_imm_u(zeros, 63), n.most.ilog2().into())
            }
            Unary::Popcount => {
                let n = self.at_least(n, 0);
                Number::up_to(self.builder.ins().popcnt(n.value), 63)
            }
            Unary::Isqrt if n.most < EXACT_ROOTS => {
                let n = self.at_least(n, 0);
                let real = self.builder.ins().fcvt_from_sint(F64, n.value);
                let root = self.builder.ins().sqrt(real);
                Number::up_to(self.builder.ins().fcvt_to_sint_sat(I64, root), n.most.isqrt())
            }
            _ => {
                let is_condition = matches!(function, Unary::IsPrime | Unary::IsSquare | Unary::IsFib);
                Number::up_to(
                    self.call(routines::unary(function)?, &[n.value]),
                    if is_condition { 1 } else { i64::MAX },
                )
            }
        })
    }

    /// A function of two numbers.
    pub fn binary(&mut self, function: Binary, a: Number, b: Number) -> Option<Number> {
        Some(match function {
            Binary::Add | Binary::Subtract | Binary::Multiply => self.checked(function, a, b),
            Binary::Divide | Binary::Remainder => self.divide(function, a, b),
            Binary::Min => clamped(self.builder.ins().smin(a.value, b.value), extremes(a, b, i128::min)),
            Binary::Max => clamped(self.builder.ins().smax(a.value, b.value), extremes(a, b, i128::max)),
            Binary::Xor | Binary::BitAnd | Binary::BitOr => self.bitwise(function, a, b),
            Binary::Bit => {
                let (a, b, highest) = (self.at_least(a, 0), self.at_least(b, 0), self.constant(63));
                let place = self.builder.ins().umin(b.value, highest);
                let shifted = self.builder.ins().ushr(a.value, place);
                Number::up_to(self.builder.ins().band_imm_u(shifted, 1), 1)
            }
            Binary::Power if let Some(exponent @ 1..=4) = b.constant() => {
                (1..exponent).fold(a, |power, _| self.checked(Binary::Multiply, power, a))
            }
            Binary::Power if a.constant() == Some(2) => {
                self.give_up_when(b.value, IntCC::UnsignedGreaterThan, 62);
                let one = self.constant(1);
                Number { value: self.builder.ins().ishl(one, b.value), least: 1, most: 1 << b.most.clamp(0, 62) }
            }
            Binary::Power | Binary::Gcd | Binary::Lcm | Binary::Valuation => {
                let result = self.call(routines::binary(function)?, &[a.value, b.value]);
                match function {
                    Binary::Gcd if a.least >= 0 && b.least >= 0 => Number::up_to(result, a.most.max(b.most)),
                    _ => Number::any(result),
                }
            }
        })
    }

    /// A sum, a difference or a product.
    pub fn checked(&mut self, function: Binary, a: Number, b: Number) -> Number {
        let range = extremes(a, b, |a, b| match function {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            _ => a * b,
        });
        let code = self.builder.ins();
        if i64::try_from(range.0).is_ok() && i64::try_from(range.1).is_ok() {
            let value = match function {
                Binary::Add => code.iadd(a.value, b.value),
                Binary::Subtract => code.isub(a.value, b.value),
                _ => code.imul(a.value, b.value),
            };
            return clamped(value, range);
        }
        let (value, overflows) = match function {
            Binary::Add => code.sadd_overflow(a.value, b.value),
            Binary::Subtract => code.ssub_overflow(a.value, b.value),
            _ => code.smul_overflow(a.value, b.value),
        };
        self.give_up_if(overflows);
        clamped(value, range)
    }

    fn bitwise(&mut self, function: Binary, a: Number, b: Number) -> Number {
        let value = match function {
            Binary::Xor => self.builder.ins().bxor(a.value, b.value),
            Binary::BitAnd => self.builder.ins().band(a.value, b.value),
            _ => self.builder.ins().bor(a.value, b.value),
        };
        if a.least < 0 || b.least < 0 {
            return Number::any(value);
        }
        Number::up_to(value, ((a.most.max(b.most).max(0) as u64 + 1).next_power_of_two() - 1) as i64)
    }

    /// A floored quotient or remainder.
    fn divide(&mut self, function: Binary, a: Number, b: Number) -> Number {
        let is_quotient = function == Binary::Divide;
        if b.least <= 0 {
            self.give_up_when(b.value, IntCC::Equal, 0);
        }
        let value = match b.constant().filter(|&b| b > 0 && b.count_ones() == 1) {
            Some(power) if is_quotient => self.builder.ins().sshr_imm_u(a.value, i64::from(power.ilog2())),
            Some(power) => self.builder.ins().band_imm_u(a.value, power - 1),
            None if a.least >= 0 && b.least >= 0 => self.divide_naturals(is_quotient, a, b),
            None => self.divide_integers(is_quotient, a, b),
        };
        let divisor = Number { least: b.least.max(1), most: b.most.max(1), ..b };
        match is_quotient {
            _ if b.least < 0 => Number::any(value),
            true => clamped(value, extremes(a, divisor, i128::div_euclid)),
            false => Number::up_to(value, divisor.most - 1),
        }
    }

    fn divide_naturals(&mut self, is_quotient: bool, a: Number, b: Number) -> Value {
        // Many processors divide 32 bits much faster than 64.
        let is_narrow = a.is_up_to(u32::MAX.into()) && b.is_up_to(u32::MAX.into());
        let [a, b] = [a.value, b.value].map(|n| if is_narrow { self.builder.ins().ireduce(I32, n) } else { n });
        let result = if is_quotient { self.builder.ins().udiv(a, b) } else { self.builder.ins().urem(a, b) };
        if is_narrow { self.builder.ins().uextend(I64, result) } else { result }
    }

    fn divide_integers(&mut self, is_quotient: bool, a: Number, b: Number) -> Value {
        // The machine traps on the least number over -1.
        let a = self.at_least(a, i64::MIN + 1).value;
        let quotient = self.builder.ins().sdiv(a, b.value);
        let product = self.builder.ins().imul(quotient, b.value);
        let remainder = self.builder.ins().isub(a, product);
        // The machine rounds toward 0, which is upward where the remainder and the divisor differ in sign.
        let signs = self.builder.ins().bxor(remainder, b.value);
        let (differ, is_inexact) = (self.is(signs, IntCC::SignedLessThan, 0), self.is(remainder, IntCC::NotEqual, 0));
        let rounded_up = self.builder.ins().band(differ, is_inexact);
        let (result, mended) = match is_quotient {
            true => (quotient, self.plus(quotient, -1)),
            false => (remainder, self.builder.ins().iadd(remainder, b.value)),
        };
        self.builder.ins().select(rounded_up, mended, result)
    }
}
