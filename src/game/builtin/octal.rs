//! Octal games: take tokens from a heap, and perhaps split what is left.

use std::sync::Arc;

use crate::base::text::joined;
use crate::game::builtin::stated::Stated;
use crate::game::code::{CLEARS, Code, SHRINKS, SPLITS};
use crate::game::rules::Built;
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::space::heap::Heap;
use crate::syntax::term::{Term, TermKind};

pub fn build(parameters: &[Term]) -> Built {
    match parameters[0].kind {
        TermKind::Number(digits, false) => named(digits.text).map_err(|error| error.at(&digits.span())),
        _ => Err(parameters[0].error("expected an octal code")),
    }
}

pub fn named(code: &str) -> Built {
    let code = Code::parse(code)?;
    let name = format!("octal({}.{:0>1})", code.digits[0], joined(&code.digits[1..], ""));
    let about = [
        "Digit j of the code governs taking j tokens from one heap: its bit 1 allows leaving nothing, bit 2 one heap, \
         and bit 4 two heaps."
            .into(),
        "A period that holds long enough holds for ever (Guy and Smith 1956), and `period` looks for that proof. \
         Whether every code has a period is open."
            .into(),
    ];
    Stated::new(name, Arc::new(Heap), Text::on_heap(moves(&code.digits)), about)
        .with_structure(Structure::Octal(code))
        .built()
}

/// The moves that leave at most two heaps, where digit `j` governs taking `j` tokens.
pub fn moves(digits: &[u8]) -> Vec<String> {
    let amounts = |bits: u8, mask: u8| {
        let taken = (0..digits.len()).filter(|&taken| digits[taken] & mask == bits);
        Some(joined(taken, ",")).filter(|amounts| !amounts.is_empty())
    };
    let whole = CLEARS | SHRINKS;
    let moves = [
        amounts(whole, whole).map(|amounts| format!("n-k for k in [{amounts}]")),
        amounts(CLEARS, whole).map(|amounts| format!("n-k for k in [{amounts}] if n = k")),
        amounts(SHRINKS, whole).map(|amounts| format!("n-k for k in [{amounts}] if n > k")),
        amounts(SPLITS, SPLITS).map(|amounts| format!("split(a, n-k-a) for k in [{amounts}] for a in 1..(n-k)/2")),
    ];
    moves.into_iter().flatten().collect()
}
