//! Hexadecimal games: take tokens from a heap, and leave up to three heaps.

use std::sync::Arc;

use super::octal;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits::HEXADECIMAL_DIGITS;
use crate::game::code::{CLEARS, SHRINKS, SPLITS};
use crate::game::options::{Flow, GO_ON, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::space::Space;
use crate::space::heap::Heap;
use crate::syntax::term::{Term, TermKind};

/// The bit of a digit that allows leaving three heaps.
pub const SPLITS_IN_THREE: u8 = 8;

/// Digit `j` governs taking `j` tokens. Some digit allows three heaps.
struct Hexadecimal(Vec<u8>);

pub(in crate::game) fn build(parameters: &[Term]) -> Built {
    let TermKind::Number(code, false) = parameters[0].kind else {
        return Err(parameters[0].error("expected a hexadecimal code"));
    };
    let digits = parse(code.text).map_err(|error| error.at(&code.span()))?;
    if digits.iter().all(|digit| digit & SPLITS_IN_THREE == 0) {
        // As an octal game it shares that game's table, solver and theorem on periods.
        return octal::named(code.text);
    }
    Ok(Arc::new(Hexadecimal(digits)))
}

/// The digits of a code such as `0.3F`.
pub fn parse(text: &str) -> Result<Vec<u8>> {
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

impl Rules for Hexadecimal {
    fn name(&self) -> String {
        let fraction: String = self.0[1..].iter().map(|digit| format!("{digit:x}")).collect();
        format!("hexadecimal({:x}.{fraction:0>1})", self.0[0])
    }

    fn space(&self) -> Arc<dyn Space> {
        Arc::new(Heap)
    }

    fn options(&self, position: &mut [u64], _: &Control, visit: &mut Visit) -> Flow {
        for (&digit, left) in self.0.iter().zip((0..=position[0]).rev()) {
            if digit & if left == 0 { CLEARS } else { SHRINKS } != 0 {
                visit(&[&[left]])?;
            }
            if digit & SPLITS != 0 {
                (1..=left / 2).try_for_each(|small| visit(&[&[small], &[left - small]]))?;
            }
            if digit & SPLITS_IN_THREE != 0 {
                for small in 1..=left / 3 {
                    let rest = left - small;
                    (small..=rest / 2).try_for_each(|middle| visit(&[&[small], &[middle], &[rest - middle]]))?;
                }
            }
        }
        GO_ON
    }

    fn splits(&self) -> bool {
        true
    }

    fn about(&self) -> [String; 2] {
        [
            "Digit j of the code governs taking j tokens from one heap: its bit 1 allows leaving nothing, bit 2 one heap, \
             bit 4 two heaps, and bit 8 three heaps.".into(),
            "The values of many codes are arithmetic periodic: each period adds a saltus. `period` reports what it \
             observes, and proves nothing.".into(),
        ]
    }

    fn structure(&self) -> Structure {
        Structure::Hexadecimal(self.0.clone())
    }
}
