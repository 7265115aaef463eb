//! Hexadecimal games: take tokens from a heap, and leave up to three heaps.

use std::sync::Arc;

use super::octal;
use crate::base::error::{Error, Result};
use crate::base::limits::HEXADECIMAL_DIGITS;
use crate::base::text::joined;
use crate::game::builtin::stated::Stated;
use crate::game::code::SPLITS;
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::space::heap::Heap;
use crate::syntax::term::{Term, TermKind};

/// The bit of a digit that allows leaving three heaps.
pub const SPLITS_IN_THREE: u8 = 8;

pub(in crate::game) fn build(parameters: &[Term]) -> Built {
    let TermKind::Number(code, false) = parameters[0].kind else {
        return Err(parameters[0].error("expected a hexadecimal code"));
    };
    let digits = parse(code.text).map_err(|error| error.at(&code.span()))?;
    if digits.iter().all(|digit| digit & SPLITS_IN_THREE == 0) {
        // As an octal game it shares that game's table, solver and theorem on periods.
        return octal::named(code.text);
    }
    let fraction = joined(digits[1..].iter().map(|digit| format!("{digit:x}")), "");
    let about = [
        "Digit j of the code governs taking j tokens from one heap: its bit 1 allows leaving nothing, bit 2 one heap, \
         bit 4 two heaps, and bit 8 three heaps."
            .into(),
        "The values of many codes are arithmetic periodic: each period adds a saltus. `period` reports what it \
         observes, and proves nothing."
            .into(),
    ];
    Stated::new(format!("hexadecimal({:x}.{fraction:0>1})", digits[0]), Arc::new(Heap), text(&digits), about)
        .with_structure(Structure::Hexadecimal(digits))
        .built()
}

fn text(digits: &[u8]) -> Text {
    let amounts = joined((0..digits.len()).filter(|&taken| digits[taken] & SPLITS_IN_THREE != 0), ",");
    let mut moves = octal::moves(digits);
    moves.push(format!("split(a, b, n-k-a-b) for k in [{amounts}] for a in 1..(n-k)/3 for b in a..(n-k-a)/2"));
    Text::on_heap(moves)
}

/// The digits of a code such as `0.3F`.
fn parse(text: &str) -> Result<Vec<u8>> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let first = match whole {
        "" | "0" => 0,
        "4" => SPLITS,
        "8" => SPLITS_IN_THREE,
        "C" | "c" => SPLITS | SPLITS_IN_THREE,
        _ => return Err(Error::input("the digit before the point of a hexadecimal code must be 0, 4, 8 or C")),
    };
    let fraction = fraction.trim_end_matches('0');
    let mut digits = vec![first];
    for digit in fraction.chars() {
        let bad = || Error::input(format!("the digits of a hexadecimal code run from 0 to F, not {digit}"));
        digits.push(digit.to_digit(16).ok_or_else(bad)? as u8);
    }
    HEXADECIMAL_DIGITS.check(fraction.len())?;
    if digits == [0] {
        return Err(Error::input("a hexadecimal code needs a digit other than 0, or it allows no move"));
    }
    Ok(digits)
}
