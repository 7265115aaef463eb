//! The lists of number theory and combinatorics.

use std::cell::RefCell;
use std::iter::successors;

use super::value::Value;
use crate::base::error::{Error, Result};
use crate::base::limits::LIST;
use crate::expr::arithmetic::Fault;

/// In ascending order; none for 0.
pub fn divisors(n: i64) -> Result<Vec<i64>> {
    if n < 0 {
        return Err(Fault::Negative("divisors").into());
    }
    let small: Vec<i64> = (1..=n.isqrt()).filter(|divisor| n % divisor == 0).collect();
    let large = small.iter().rev().map(|divisor| n / divisor).filter(|&divisor| divisor > n / divisor);
    Ok(small.iter().copied().chain(large).collect())
}

/// Highest first; none for 0.
pub fn digits(n: i64, base: i64) -> Result<Vec<i64>> {
    if n < 0 {
        return Err(Fault::Negative("digits").into());
    }
    if base < 2 {
        return Err(Error::input(format!("`digits` needs a base of at least 2, not {base}")));
    }
    let quotients = successors(Some(n), |rest| Some(rest / base)).take_while(|&rest| rest > 0);
    let mut digits: Vec<i64> = quotients.map(|rest| rest % base).collect();
    digits.reverse();
    Ok(digits)
}

/// The primes up to `n`. They are found as they are asked for, as far as a list may hold them.
pub fn primes(n: i64) -> impl Iterator<Item = Result<Value>> {
    let primes = (0..).map(nth_prime).take_while(move |&prime| prime <= n);
    primes.zip(1usize..).map(|(prime, count)| LIST.check(count).map(|_| Value::Number(prime)))
}

fn nth_prime(place: usize) -> i64 {
    thread_local! {
        /// One position after another asks for nearly the same primes.
        static SIEVED: RefCell<Vec<i64>> = const { RefCell::new(Vec::new()) };
    }
    SIEVED.with_borrow_mut(|known| {
        // There is a prime between each number and its double.
        while known.len() <= place {
            *known = sieve(known.last().map_or(100, |&last| 2 * last as usize));
        }
        known[place]
    })
}

fn sieve(last: usize) -> Vec<i64> {
    let mut is_composite = vec![false; last + 1];
    for factor in 2..=last.isqrt() {
        if !is_composite[factor] {
            (factor * factor..=last).step_by(factor).for_each(|multiple| is_composite[multiple] = true);
        }
    }
    (2..=last).filter(|&number| !is_composite[number]).map(|prime| prime as i64).collect()
}

/// Each with its parts descending, from `[n]` to `[1, …, 1]`. A negative number has none, and 0 has the empty one.
pub fn partitions(total: i64, most_parts: i64) -> impl Iterator<Item = Result<Value>> {
    let first = (total >= 0).then(|| if total == 0 { Vec::new() } else { vec![total] });
    successors(first, move |parts| next_partition(parts, most_parts)).map(Value::numbers)
}

/// The place of the last part that can be lowered and still leave room for the rest, with the sum from there on.
#[inline]
pub fn part_to_lower(parts: &[i64], most_parts: i64) -> Option<(usize, i64)> {
    let mut rest = 0;
    let place = parts.iter().enumerate().rposition(|(place, &part)| {
        rest += part;
        rest <= (part - 1).saturating_mul(most_parts - place as i64)
    })?;
    Some((place, rest))
}

/// Lowers that part, and deals what follows it into parts as large as that allows.
fn next_partition(parts: &[i64], most_parts: i64) -> Option<Vec<i64>> {
    let (lowered, mut rest) = part_to_lower(parts, most_parts)?;
    let largest = parts[lowered] - 1;
    let mut next = parts[..lowered].to_vec();
    while rest > 0 {
        next.push(largest.min(rest));
        rest -= largest;
    }
    Some(next)
}

/// The ways to choose `size` places of a list, in lexicographic order of the places.
pub fn subsets(items: &[Value], size: i64) -> impl Iterator<Item = Result<Value>> {
    let first = usize::try_from(size).ok().filter(|&size| size <= items.len()).map(|size| (0..size).collect());
    let choices = successors(first, |places: &Vec<usize>| {
        let spare = items.len() - places.len();
        let moved = (0..places.len()).rfind(|&i| places[i] < spare + i)?;
        Some(places[..moved].iter().copied().chain(places[moved] + 1..).take(places.len()).collect())
    });
    choices.map(|places| Value::list(places.into_iter().map(|place| items[place].clone())))
}

/// The ways to choose an item of each list, with the last choice changing fastest.
pub fn tuples(lists: &[Value]) -> impl Iterator<Item = Result<Value>> {
    let first = lists.iter().all(|list| !list.items().is_empty()).then(|| vec![0; lists.len()]);
    let choices = successors(first, |places: &Vec<usize>| {
        let moved = (0..places.len()).rfind(|&i| places[i] + 1 < lists[i].items().len())?;
        let mut next = places.clone();
        next[moved] += 1;
        next[moved + 1..].fill(0);
        Some(next)
    });
    choices
        .map(move |places| Value::list(places.into_iter().zip(lists).map(|(place, list)| list.items()[place].clone())))
}
