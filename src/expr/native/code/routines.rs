//! The functions that generated code calls for what is not worth generating. `None` makes it give up.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::workspace::{Workspace, width};
use crate::expr::arithmetic;
use crate::expr::native::numbering::{Numbering, Place};
use crate::expr::plain::part_to_lower;
use crate::expr::tree::{Binary, Unary};

/// A function of up to four words.
pub type Routine = fn(&mut Workspace, [i64; 4]) -> Option<i64>;

/// What [`enter`] gives for `None`. Where this is a true result, the plain evaluator finds it.
pub const GAVE_UP: i64 = i64::MIN;
/// Primes up to here come from a sieve.
const SIEVE: i64 = 1 << 25;
/// The steps that a call of number theory is counted as.
const COSTLY: i64 = 4;

/// The one door from generated code.
#[allow(improper_ctypes_definitions, reason = "generated code only hands the routine's address back")]
pub extern "C" fn enter(work: &mut Workspace, routine: Routine, a: i64, b: i64, c: i64, d: i64) -> i64 {
    routine(work, [a, b, c, d]).unwrap_or(GAVE_UP)
}

/// The routine for a function of one number.
pub fn unary(function: Unary) -> Option<Routine> {
    Some(match function {
        Unary::Isqrt => |work, [n, ..]| counted(work, Unary::Isqrt, n),
        Unary::Fib => |work, [n, ..]| counted(work, Unary::Fib, n),
        Unary::Lower => |work, [n, ..]| counted(work, Unary::Lower, n),
        Unary::Upper => |work, [n, ..]| counted(work, Unary::Upper, n),
        Unary::IsSquare => |work, [n, ..]| counted(work, Unary::IsSquare, n),
        Unary::IsFib => |work, [n, ..]| counted(work, Unary::IsFib, n),
        Unary::IsPrime => is_prime,
        Unary::Negate | Unary::Abs | Unary::Log2 | Unary::Popcount => return None,
    })
}

#[inline(always)]
fn counted(work: &mut Workspace, function: Unary, n: i64) -> Option<i64> {
    work.arithmetic += arithmetic::unary_work(function);
    arithmetic::unary(function, n).ok()
}

/// The routine for a function of two numbers.
pub fn binary(function: Binary) -> Option<Routine> {
    Some(match function {
        Binary::Power => |_, [a, b, ..]| arithmetic::binary(Binary::Power, a, b).ok(),
        Binary::Valuation => |_, [a, b, ..]| arithmetic::binary(Binary::Valuation, a, b).ok(),
        Binary::Lcm => |work, [a, b, ..]| {
            work.arithmetic += arithmetic::binary_work(Binary::Lcm);
            arithmetic::binary(Binary::Lcm, a, b).ok()
        },
        Binary::Gcd => |work, [a, b, ..]| {
            work.arithmetic += arithmetic::binary_work(Binary::Gcd);
            gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok()
        },
        _ => return None,
    })
}

/// Stein's method, arranged so that its loop has one branch.
fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    let (mut a, mut b) = (a >> a.trailing_zeros(), b >> b.trailing_zeros());
    while a != b {
        (a, b) = (a.min(b), a.abs_diff(b) >> a.wrapping_sub(b).trailing_zeros());
    }
    a << twos
}

#[cold]
fn extend_sieve(work: &mut Workspace, past: i64) {
    let end = (past as usize + 64).next_power_of_two();
    work.sieve = vec![true; end];
    work.sieve[..2].fill(false);
    for factor in 2..=end.isqrt() {
        if work.sieve[factor] {
            (factor * factor..end).step_by(factor).for_each(|multiple| work.sieve[multiple] = false);
        }
    }
    work.primes = (0..end).filter(|&n| work.sieve[n]).map(|n| n as i64).collect();
}

fn is_prime(work: &mut Workspace, [n, ..]: [i64; 4]) -> Option<i64> {
    // A lone question about a large number is not worth a sieve.
    if (work.sieve.len() as i64..SIEVE.min(4 * work.sieve.len() as i64 + 4096)).contains(&n) {
        extend_sieve(work, n);
    }
    match work.sieve.get(n as usize) {
        Some(&is_prime) => Some(is_prime.into()),
        None => work.spend(COSTLY).and_then(|()| arithmetic::unary(Unary::IsPrime, n).ok()),
    }
}

/// Writes the primes up to `n`, and counts them.
pub fn primes(work: &mut Workspace, [region, n, ..]: [i64; 4]) -> Option<i64> {
    (0..SIEVE).contains(&n).then_some(())?;
    if n as usize >= work.sieve.len() {
        extend_sieve(work, n);
    }
    let primes = std::mem::take(&mut work.primes);
    let written = work.write(region, &primes[..primes.partition_point(|&prime| prime <= n)]);
    work.primes = primes;
    written
}

/// Writes the divisors of `n` in ascending order, and counts them.
pub fn divisors(work: &mut Workspace, [region, n, ..]: [i64; 4]) -> Option<i64> {
    if n <= 0 {
        return (n == 0).then_some(0);
    }
    work.spend(n.isqrt() / COSTLY)?;
    let mut found = SmallVec::<[i64; 128]>::from_slice(&[1]);
    let (mut left, mut factor) = (n, 2);
    while left > 1 {
        if factor * factor > left {
            factor = left;
        }
        let coprime = found.len();
        work.arithmetic += arithmetic::A_DIVISION;
        while left % factor == 0 {
            left /= factor;
            (0..coprime).for_each(|_| found.push(found[found.len() - coprime] * factor));
        }
        factor += 1 + factor % 2;
    }
    found.sort_unstable();
    work.write(region, &found)
}

/// Writes the digits of `n`, highest first, and counts them.
pub fn digits(work: &mut Workspace, [region, mut n, base, _]: [i64; 4]) -> Option<i64> {
    (n >= 0 && base >= 2).then_some(())?;
    let mut found = SmallVec::<[i64; 64]>::new();
    while n > 0 {
        found.push(n % base);
        n /= base;
    }
    found.reverse();
    work.write(region, &found)
}

fn order(work: &Workspace, left: [i64; 2], right: [i64; 2], depth: usize) -> Ordering {
    let [left, right] = [left, right].map(|[start, count]| work.words(start, count * width(depth)));
    if depth == 1 {
        return left.cmp(right);
    }
    let pairs = left.as_chunks().0.iter().zip(right.as_chunks().0);
    let difference = pairs.map(|(&left, &right)| order(work, left, right, depth - 1)).find(|order| order.is_ne());
    difference.unwrap_or(left.len().cmp(&right.len()))
}

/// Whether two lists are equal. Their starts and lengths lie side by side.
pub fn are_equal(work: &mut Workspace, [both, depth, ..]: [i64; 4]) -> Option<i64> {
    let lists = work.words(both, 4).as_chunks().0;
    let (steps, order) = (lists[0][1] / COSTLY, order(work, lists[0], lists[1], depth as usize));
    work.spend(steps)?;
    Some(order.is_eq().into())
}

/// Sorts a list in place.
pub fn sort(work: &mut Workspace, [start, count, depth, _]: [i64; 4]) -> Option<i64> {
    if depth == 1 {
        work.room(start, count)?.sort_unstable();
        return Some(count);
    }
    let mut lists = work.words(start, 2 * count).as_chunks().0.to_vec();
    lists.sort_by(|&left, &right| order(work, left, right, depth as usize - 1));
    work.write(start, lists.as_flattened())
}

/// What the `next` routines give after the last item.
pub const DONE: i64 = -1;

/// Turns a partition of so many parts into the next, largest parts first, and counts its parts.
/// With [`DONE`] for that count it writes the first.
pub fn next_partition(work: &mut Workspace, [region, count, n, most_parts]: [i64; 4]) -> Option<i64> {
    work.spend(1)?;
    let parts = work.room(region, n.min(most_parts))?;
    let (mut filled, mut left, mut largest) = (0, n, n);
    if count != DONE {
        let Some((last, rest)) = part_to_lower(&parts[..count as usize], most_parts) else { return Some(DONE) };
        (filled, left, largest) = (last, rest, parts[last] - 1);
    }
    while left > 0 {
        parts[filled] = largest.min(left);
        left -= parts[filled];
        filled += 1;
    }
    Some(filled as i64)
}

/// Turns `size` ascending places below `count` into the next such, or with [`DONE`] for `state` writes the first.
pub fn next_subset(work: &mut Workspace, [region, state, count, size]: [i64; 4]) -> Option<i64> {
    work.spend(1)?;
    if size > count {
        return Some(DONE);
    }
    let places = work.room(region, size)?;
    let (mut from, mut first) = (0, 0);
    if state != DONE {
        let can_rise = |index: &usize| places[*index] < count - size + *index as i64;
        let Some(raised) = (0..places.len()).rfind(can_rise) else { return Some(DONE) };
        (from, first) = (raised, places[raised] + 1);
    }
    places[from..].iter_mut().zip(first..).for_each(|(place, next)| *place = next);
    Some(size)
}

/// Turns a place in each of `count` lists into the next such, or with [`DONE`] for `state` writes the first.
pub fn next_tuple(work: &mut Workspace, [region, state, lists, count]: [i64; 4]) -> Option<i64> {
    work.spend(1)?;
    let length = |work: &Workspace, index: i64| work.arena[(lists + 2 * index + 1) as usize];
    if state == DONE {
        work.room(region, count)?.fill(0);
        return Some(if (0..count).any(|index| length(work, index) == 0) { DONE } else { count });
    }
    for index in (0..count).rev() {
        let (end, place) = (length(work, index), &mut work.arena[(region + index) as usize]);
        *place += 1;
        if *place < end {
            return Some(count);
        }
        *place = 0;
    }
    Some(DONE)
}

/// What [`place`] gives for an option that is no move.
pub const ILLEGAL: i64 = -1;

/// The number of an option.
pub fn place(work: &mut Workspace, [start, count, ..]: [i64; 4]) -> Option<i64> {
    // Sorting many piles takes far longer than the turn of a loop that made them.
    if let Some(Numbering::Grid(_)) = work.numbering {
        work.spend(count)?;
    }
    match work.numbering.as_ref()?.place(work.words(start, count)) {
        Place::At(number) => Some(number as i64),
        Place::Illegal => Some(ILLEGAL),
        Place::Outside => None,
    }
}
