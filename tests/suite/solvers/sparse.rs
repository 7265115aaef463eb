//! The sparse-space method, against a plain mex over every split.

use grundydb::internals::game::code::Code;
use grundydb::internals::solve::kernels::sparse::heaps::Heaps;

use super::tables::{assert_finds, resumed};
use crate::common::rounds;

/// The mex over every move of `heap`, and over `also`. `digits` start with the one before the point.
fn mex(digits: &[u8], unequal: bool, values: &[u32], heap: usize, also: &[u32]) -> u32 {
    let mut seen = [false; 2048];
    also.iter().for_each(|&value| seen[value as usize] = true);
    for (digit, left) in digits.iter().zip((0..=heap).rev()) {
        seen[0] |= digit & 1 != 0 && left == 0;
        if digit & 2 != 0 && left > 0 {
            seen[values[left] as usize] = true;
        }
        if digit & 4 != 0 {
            for small in 1..=left.saturating_sub(usize::from(unequal)) / 2 {
                seen[(values[small] ^ values[left - small]) as usize] = true;
            }
        }
    }
    seen.iter().position(|&seen| !seen).unwrap() as u32
}

fn digits(code: &str) -> Vec<u8> {
    code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect()
}

/// The table of an octal code, or of Grundy's game.
fn plain(code: &str, last: usize) -> Vec<u32> {
    let is_grundy = code == "grundy";
    let (digits, mut values) = (digits(if is_grundy { "4" } else { code }), Vec::new());
    for heap in 0..=last {
        values.push(mex(&digits, is_grundy, &values, heap, &[]));
    }
    values
}

/// The table with no stretch, by the method that the plain mex checks below.
fn one_at_a_time(code: &Code, last: usize) -> Vec<u32> {
    let mut heaps = Heaps::new(code);
    let next = |_| {
        let value = heaps.mex_with(|_| false);
        heaps.push(value);
        value
    };
    (0..=last).map(next).collect()
}

#[test]
fn stretches_and_the_rare_heaps_that_end_them_follow_the_rules() {
    // 0.16 has a rare heap at 13,935, long after the one before. In 0.127 and 0.051 the heap's parity counts.
    for (code, last) in [("0.16", 15_000), ("0.56", 6_000), ("0.127", 6_000), ("0.051", 3_000), ("0.354", 6_000)] {
        let expected = plain(code, last);
        assert_finds(&format!("octal({code})"), last as u64, &expected, &[1, last / 2]);
        assert!(one_at_a_time(&Code::parse(code).unwrap(), last) == expected, "{code}");
    }
}

#[test]
fn a_long_table_is_resumed_anywhere() {
    let sparse = ["grundy", "0.56", "0.127", "0.6", "0.04", "4.045"].map(|code| (code, 6_000));
    for (code, last) in sparse.into_iter().chain([("0.7777777777777", 2_000)]) {
        let name = if code == "grundy" { code.into() } else { format!("octal({code})") };
        assert_finds(&name, last as u64, &plain(code, last), &[1, last / 3, last]);
    }
}

#[test]
fn long_stretches_agree_with_one_heap_at_a_time() {
    for (code, last) in [("0.56", 70_000), ("0.127", 32_000)] {
        let expected = one_at_a_time(&Code::parse(code).unwrap(), last);
        assert_finds(&format!("octal({code})"), last as u64, &expected, &[]);
    }
}

#[test]
fn stretches_with_larger_values_follow_the_rules() {
    // Officers has values past 256, and its last rare heap is 20,627.
    for (name, code, last) in
        [("grundy", "4", 30_000), ("octal(0.161)", "0.161", 26_000), ("octal(0.6)", "0.6", 22_800)]
    {
        let values = resumed(name, last as u64, &[]);
        for heap in last - 1_000..=last {
            assert_eq!(values[heap], mex(&digits(code), name == "grundy", &values, heap, &[]), "{name} at {heap}");
        }
    }
}

#[test]
fn codes_of_three_digits_follow_the_rules() {
    // The step is odd, so 1,024 rounds take every code.
    for number in (0..rounds(12)).map(|round| (round * 357 + 4) % 1024) {
        let code = format!("{}.{:03o}", number / 512 * 4, number % 512);
        if digits(&code).iter().any(|digit| digit & 4 != 0) {
            assert_finds(&format!("octal({code})"), 3_000, &plain(&code, 3_000), &[2_000]);
        }
    }
}

#[test]
fn further_moves_can_be_mixed_in() {
    for code in ["0.56", "0.04", "0.6"] {
        let (mut heaps, mut values) = (Heaps::new(&Code::parse(code).unwrap()), Vec::new());
        for heap in 0..2_000 {
            let also: Vec<u32> = [heap / 2, heap / 3].iter().filter_map(|&to| values.get(to).copied()).collect();
            let value = heaps.mex_with(|value| also.contains(&value));
            assert_eq!(value, mex(&digits(code), false, &values, heap, &also), "{code} at heap {heap}");
            heaps.push(value);
            values.push(value);
        }
    }
}
