//! The functions of numbers, in checked 64-bit arithmetic. Every evaluator gives these results.

use super::tree::{Binary, Comparison, Unary};
use crate::base::error::Error;

/// Why a function has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It does not fit 64 bits.
    Overflow,
    /// A quotient or remainder by 0.
    DivisionByZero,
    /// A power with a negative exponent.
    NegativePower,
    /// `log2(0)`.
    LogarithmOfZero,
    /// `valuation(n, b)` where n < 1 or b < 2.
    NoValuation,
    /// The function with this name takes no negative number.
    Negative(&'static str),
}

impl From<Fault> for Error {
    #[cold]
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Overflow => Self::limit("overflow: the result is past the limit of a 64-bit integer"),
            Fault::DivisionByZero => Self::input("division by zero"),
            Fault::NegativePower => Self::input("a negative power"),
            Fault::LogarithmOfZero => Self::input("`log2(0)` has no value"),
            Fault::NoValuation => Self::input("`valuation(n, b)` needs n > 0 and b > 1"),
            Fault::Negative(function) => Self::input(format!("`{function}` of a negative number")),
        }
    }
}

/// A function of one number. A condition is 1 or 0.
#[inline]
pub fn unary(function: Unary, n: i64) -> Result<i64, Fault> {
    let natural = |name| u64::try_from(n).map_err(|_| Fault::Negative(name));
    match function {
        Unary::Negate => n.checked_neg().ok_or(Fault::Overflow),
        Unary::Abs => n.checked_abs().ok_or(Fault::Overflow),
        Unary::Isqrt => Ok(natural("isqrt")?.isqrt() as i64),
        Unary::Log2 => natural("log2")?.checked_ilog2().map(i64::from).ok_or(Fault::LogarithmOfZero),
        Unary::Fib => FIBONACCI.get(natural("fib")? as usize).copied().ok_or(Fault::Overflow),
        Unary::Lower => lower(natural("lower")?),
        Unary::Upper => lower(natural("upper")?)?.checked_add(n).ok_or(Fault::Overflow),
        Unary::Popcount => Ok(natural("popcount")?.count_ones().into()),
        Unary::IsPrime => Ok(is_prime(n).into()),
        Unary::IsSquare => Ok((n >= 0 && n.isqrt().pow(2) == n).into()),
        Unary::IsFib => Ok(FIBONACCI.binary_search(&n).is_ok().into()),
    }
}

/// A function of two numbers.
#[inline(always)]
pub fn binary(function: Binary, a: i64, b: i64) -> Result<i64, Fault> {
    let result = match function {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::Divide | Binary::Remainder if b == 0 => return Err(Fault::DivisionByZero),
        // The machine's own division would trap on the least number over -1.
        Binary::Divide if b == -1 => a.checked_neg(),
        Binary::Remainder if b == -1 => Some(0),
        Binary::Divide => Some(num_integer::div_floor(a, b)),
        Binary::Remainder => Some(num_integer::mod_floor(a, b)),
        Binary::Power if b < 0 => return Err(Fault::NegativePower),
        Binary::Power => power(a, b),
        Binary::Xor => Some(a ^ b),
        Binary::BitAnd => Some(a & b),
        Binary::BitOr => Some(a | b),
        Binary::Bit if a < 0 || b < 0 => return Err(Fault::Negative("bit")),
        Binary::Bit => Some(a >> b.min(63) & 1),
        Binary::Min => Some(a.min(b)),
        Binary::Max => Some(a.max(b)),
        Binary::Gcd => i64::try_from(num_integer::gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
        Binary::Lcm => least_common_multiple(a.unsigned_abs(), b.unsigned_abs()),
        Binary::Valuation if a < 1 || b < 2 => return Err(Fault::NoValuation),
        Binary::Valuation => Some(valuation(a, b)),
    };
    result.ok_or(Fault::Overflow)
}

/// Whether the comparison holds.
#[inline(always)]
pub fn compare<T: Ord>(comparison: Comparison, a: T, b: T) -> bool {
    match comparison {
        Comparison::Equal => a == b,
        Comparison::Unequal => a != b,
        Comparison::Less => a < b,
        Comparison::AtMost => a <= b,
        Comparison::Greater => a > b,
        Comparison::AtLeast => a >= b,
    }
}

/// 0, 1, 2, 3, 5 and so on, as far as they fit.
pub fn distinct_fibonacci() -> impl Iterator<Item = i64> {
    FIBONACCI[..1].iter().chain(&FIBONACCI[2..]).copied()
}

/// Every Fibonacci number that fits, from `fib(0)`.
const FIBONACCI: [i64; 93] = {
    let mut numbers = [1; 93];
    numbers[0] = 0;
    let mut i = 2;
    while i < numbers.len() {
        numbers[i] = numbers[i - 1] + numbers[i - 2];
        i += 1;
    }
    numbers
};

fn power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64 only the bases -1, 0 and 1 fit, and for them the parity of the exponent is enough.
    base.checked_pow(exponent.min(64 + exponent % 2) as u32)
}

fn valuation(number: i64, base: i64) -> i64 {
    std::iter::successors(Some(number), |rest| Some(rest / base)).take_while(|rest| rest % base == 0).count() as i64
}

fn least_common_multiple(a: u64, b: u64) -> Option<i64> {
    let multiple = a.checked_div(num_integer::gcd(a, b)).unwrap_or(0).checked_mul(b)?;
    i64::try_from(multiple).ok()
}

/// ⌊nφ⌋ = ⌊(n + √(5n²)) / 2⌋.
fn lower(n: u64) -> Result<i64, Fault> {
    let square = u128::from(n).pow(2).checked_mul(5).ok_or(Fault::Overflow)?;
    i64::try_from((u128::from(n) + square.isqrt()) / 2).map_err(|_| Fault::Overflow)
}

/// The Miller-Rabin test, which these twelve bases make exact for 64 bits.
fn is_prime(n: i64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u64::try_from(n) else {
        return false;
    };
    if let Some(&factor) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == factor;
    }
    // The first bases are enough below the least number that fools them all.
    let needed = match n {
        ..1_681 => 0,
        1_681..1_373_653 => 2,
        1_373_653..3_215_031_751 => 4,
        _ => BASES.len(),
    };
    BASES[..needed].iter().all(|&base| is_strong_probable_prime(n, base))
}

fn is_strong_probable_prime(n: u64, base: u64) -> bool {
    let times = |a: u64, b: u64| match a.checked_mul(b) {
        Some(product) => product % n,
        None => (u128::from(a) * u128::from(b) % u128::from(n)) as u64,
    };
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let mut residue = 1;
    for place in (0..=odd.ilog2()).rev() {
        residue = times(residue, residue);
        if odd >> place & 1 == 1 {
            residue = times(residue, base);
        }
    }
    let mut squares = std::iter::successors(Some(residue), |&square| Some(times(square, square))).take(twos as usize);
    residue == 1 || squares.any(|square| square == n - 1)
}

/// The work of a function of one number, beyond that of an addition.
pub fn unary_work(function: Unary) -> u64 {
    match function {
        Unary::Isqrt | Unary::IsSquare | Unary::Fib | Unary::IsFib | Unary::Lower | Unary::Upper => 10,
        Unary::IsPrime | Unary::Negate | Unary::Abs | Unary::Log2 | Unary::Popcount => 0,
    }
}

/// The work of dividing by a number that is no constant.
pub const A_DIVISION: u64 = 2;

/// What [`unary_work`] is for a function of two numbers.
pub fn binary_work(function: Binary) -> u64 {
    match function {
        Binary::Gcd => 25,
        Binary::Lcm => 60,
        _ => 0,
    }
}
