//! What expressions mean.

use grundydb::internals::expr::arithmetic::{Fault, binary, unary};
use grundydb::internals::expr::tree::{Binary, Unary};
use grundydb::internals::keywords::{FUNCTIONS, GRAPH_FUNCTIONS};

use crate::common::Scratch;

fn count(scratch: &Scratch, condition: &str) -> grundydb::Result<Vec<String>> {
    scratch.try_rows("nim(1)", &format!("count x1=5 where {condition}"))
}

#[test]
fn truths() {
    let scratch = Scratch::new();
    for truth in [
        "2^3^2 = 512 and -2^2 = -4 and -x1^2 = -25 and (-1)^x1 = -1 and 2^x1 = 32 and 2 ^ 3 * 2 = 16",
        "pow(0, 0) = 1 and pow(-1, 10^18 + 1) = -1 and pow(-2, 63) < 0",
        "1..x1-2 = [1, 2, 3] and 3..2 = [] and 1..2 ++ 4..5 = (1, 2, 4, 5) and 1..2 xor 1 = 1..3",
        "x1 in 1..10^18 and not x1 in [1, 2] and [1] in [[2], [1]] and not [] in [[1]] and 0 < x1 in [5]",
        "(if x1 > 9 then 1 else 2 + 3) = 5 and 1 + (if x1 = 5 then 1 else 1/0) = 2",
        "(4..9)[2] = 5 and (4..9)[0..2] = [4, 5] and (4..9)[5..99] = [8, 9] and (4..9)[4..2] = []",
        "[[1, 2], [3]][2][1] = 3 and [[k for k in 1..2]] = [[1, 2]] and [[], [1]][1] = []",
        "[a*b for a in 1..3 if a != 2 let c = a + 1 for b in a..c] = [1, 2, 9, 12]",
        "sum(k for k in 1..x1 if k%2 = 1) = 9 and sum(1, 2, 3) = 6 and sum([]) = 0 and sum(k > 2 for k in 1..x1) = 3",
        "min(3..7) = 3 and max(3, 9, 4) = 9 and max([x1]) = 5 and len(1..x1) = 5",
        "any(6/k = 3 for k in [2, 0]) and not all(6/k = 1 for k in [2, 0]) and all([]) and not any([])",
        "sort([3, 1, 2]) = 1..3 and reverse(1..3) = [3, 2, 1] and sort([[2], [1, 5]]) = [[1, 5], [2]]",
        "set(1..3, 1, 7, 3, 9) = [7, 2, 9] and set(1..2, 1, 7, 1, 8) = [8, 2]",
        "gcd(12, -18) = 6 and gcd(0, 0) = 0 and lcm(4, 6, 5) = 60 and lcm(0, 0) = 0",
        "isqrt(24) = 4 and log2(8) = 3 and log2(7) = 2 and [fib(k) for k in 0..6] = [0, 1, 1, 2, 3, 5, 8]",
        "[lower(k) for k in 0..5] = [0, 1, 3, 4, 6, 8] and [upper(k) for k in 0..4] = [0, 2, 5, 7, 10]",
        "isfib(0) and not isfib(4) and issquare(0) and not issquare(-4) and not isprime(-5)",
        "popcount(11) = 3 and bit(6, 0) = 0 and bit(6, 2) = 1 and bit(6, 99) = 0 and bitand(6, 3) = 2 and bitor(6, 3) = 7",
        "divisors(36) = [1, 2, 3, 4, 6, 9, 12, 18, 36] and divisors(0) = [] and divisors(1) = [1]",
        "any(p > 1000 for p in primes(10^15)) and [k for k in -3..14 if isfib(k)] = [0, 1, 2, 3, 5, 8, 13]",
        "primes(13) = [2, 3, 5, 7, 11, 13] and primes(1) = [] and primes(3000) = [k for k in 0..3000 if isprime(k)]",
        "digits(11, 2) = [1, 0, 1, 1] and digits(0, 10) = []",
        "partitions(4) = [[4], [3, 1], [2, 2], [2, 1, 1], [1, 1, 1, 1]] and partitions(0) = [[]] and len(partitions(20)) = 627",
        "partitions(3)[1][2] = 0 and len(partitions(-1)) = 0",
        "subsets([7, 8, 9], 2) = [[7, 8], [7, 9], [8, 9]] and subsets(1..3, 0) = [[]] and subsets(1..3, 4) = []",
        "tuples([0..1, [5, 6]]) = [[0, 5], [0, 6], [1, 5], [1, 6]] and tuples([[1], []]) = [] and tuples([]) = [[]]",
        "(1 = 1) + (2 = 2) = 2 and ((1 = 1) xor (1 = 2)) and SUM(K for k in [X1]) = 5",
        "1e3 = 1_000 and 2**10 = 1024 and 2**3**2 = 512 and x1**2 = 25 and 1E2^2 = 10^4 and x1 MOD 3 = 2",
        "1 ≤ x1 ⩽ 5 && x1 ⊕ 1 ≠ 5 ∧ (x1 ≥ 9 || ¬ x1 ∈ 1…4) ⇔ 2×3 − 2·2 = 2",
        "any(some(x1 = k) for k in 4..5)",
    ] {
        assert_eq!(count(&scratch, truth).unwrap_or_else(|error| panic!("{truth}: {error}")), ["1"], "{truth}");
    }
}

#[test]
fn faults_and_mistakes_point_at_their_cause() {
    let scratch = Scratch::new();
    for (condition, cause, message) in [
        ("1 + log2(x1-5) = 0", "log2(x1-5)", "`log2(0)` has no value"),
        ("2^(4-x1) = 0", "2^(4-x1)", "a negative power"),
        ("fib(93) > 0", "fib(93)", "overflow"),
        ("sum(2^62 for k in 1..2) > 0", "sum(2^62 for k in 1..2)", "overflow"),
        ("isqrt(-x1) = 0", "isqrt(-x1)", "`isqrt` of a negative number"),
        ("[1, 2][x1] = 0", "[1, 2][x1]", "index 5 is out of range for a list of 2 items"),
        ("set([1], 0, 1) = []", "0", "index 0 is out of range"),
        ("min(1..0) = 0", "min(1..0)", "`min` of an empty list"),
        ("digits(5, 1) = []", "digits(5, 1)", "a base of at least 2"),
        ("sort(1..10^12) = []", "1..10^12", "1,000,000 items in a list"),
        ("primes(10^15) = []", "primes(10^15)", "1,000,000 items in a list"),
        ("divisors(10^18) = []", "divisors(10^18)", "100,000,000 steps"),
        ("x1^value = 1", "x1^value", "`^` needs a literal"),
        ("1..3 = 2", "2", "this is a number, where a list of numbers is needed"),
        ("[1] < [2]", "[1]", "this is a list of numbers, where a number is needed"),
        ("any(1..3)", "1..3", "where a list of conditions is needed"),
        ("any(x1 = 1 for x1 in 1..3)", "x1", "would be hidden"),
        ("forall k: k >= 0", "forall", "only `prove` takes it"),
        ("1.5 > 1", "1.5", "must be a whole number"),
        ("2^63 > 1", "2^63", "past the limit of 2^63 - 1"),
    ] {
        let error = count(&scratch, condition).unwrap_err();
        assert!(error.to_string().contains(message), "{condition}: {error}");
        assert_eq!(&format!("count x1=5 where {condition}")[error.span().unwrap()], cause);
    }
}

#[test]
fn number_theory_at_the_edges() {
    // The least composites that pass the Miller-Rabin test for the first 1, 2, 3, 4 and 9 primes.
    for composite in [2_047, 1_373_653, 25_326_001, 3_215_031_751, 3_825_123_056_546_413_051, 41 * 41, i64::MAX] {
        assert_eq!(unary(Unary::IsPrime, composite), Ok(0), "{composite}");
    }
    assert_eq!(unary(Unary::IsPrime, (1 << 61) - 1), Ok(1));
    // ⌊F(n)φ⌋ is F(n+1) for odd n, and 1 less for even n.
    let fib = |n| unary(Unary::Fib, n).unwrap();
    for n in 1..=91 {
        assert_eq!(unary(Unary::Lower, fib(n)), Ok(fib(n + 1) - 1 + n % 2), "{n}");
    }
    assert_eq!(unary(Unary::Lower, i64::MAX), Err(Fault::Overflow));
    assert_eq!(binary(Binary::Gcd, i64::MIN, 0), Err(Fault::Overflow));
    assert_eq!(binary(Binary::Remainder, i64::MIN, -1), Ok(0));
}

#[test]
fn other_spellings_serve_outside_expressions_too() {
    let scratch = Scratch::new();
    assert_eq!(scratch.row("nim(1)", "count x1 ≥ 1_000 && x1 ≤ 2**10"), "25");
    assert_eq!(scratch.row("nim(1)", "get 25e20 select value"), "2500000000000000000000");
    scratch.run("get nim(1): 1e99999999999").fails_with("digits");
    scratch.run("range length=2 into 'my file.csv'; check 'my file.csv'").ok();
    assert!(scratch.path("my file.csv").exists());
}

#[test]
fn the_checker_knows_every_function_that_the_prompt_offers() {
    let scratch = Scratch::new();
    for name in FUNCTIONS.iter().chain(&GRAPH_FUNCTIONS) {
        let refusal = count(&scratch, &format!("{name}() = 1")).unwrap_err();
        assert!(refusal.help().unwrap().starts_with(&format!("write `{name}(")), "{name}: {refusal}");
    }
}
