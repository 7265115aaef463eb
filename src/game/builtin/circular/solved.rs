//! The solved cases of circular Nim, as relations among the piles a, b, c, ... round the circle.
//!
//! The mover loses if some rotation or reflection meets one of its case's conditions.

use std::borrow::Cow;

use Kind::{AtMost, Below, Equal, NimEqual};
use num_bigint::BigUint;

use crate::base::bits::bits;

/// How two sides compare. `NimEqual` takes their nim-sums, and the others their sums.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Equal,
    AtMost,
    Below,
    NimEqual,
}

/// A relation between two sets of piles, each a bit mask.
#[derive(Clone, Copy)]
pub struct Relation {
    pub left: u8,
    pub kind: Kind,
    pub right: u8,
}

/// Relations that must all hold.
pub type Condition = Vec<Relation>;

/// Each side names its piles by letter, so that `"ab"` is a + b and `""` is 0.
fn all(relations: &[(&str, Kind, &str)]) -> Condition {
    let mask = |side: &str| side.bytes().map(|letter| 1 << (letter - b'a')).sum();
    relations.iter().map(|&(left, kind, right)| Relation { left: mask(left), kind, right: mask(right) }).collect()
}

/// The conditions for 1 < k < n - 1 (Dufour and Heubach 2013; with Vo 2021), and none for an open case.
#[rustfmt::skip]
pub fn conditions(n: usize, k: usize) -> Vec<Condition> {
    let a_to_each = |kind| (1..n).map(move |pile| Relation { left: 1, kind, right: 1 << pile });
    let a_is_least = |relations| all(relations).into_iter().chain(a_to_each(AtMost)).collect();
    match (n, k) {
        (4, 2) => vec![all(&[("a", Equal, "c"), ("b", Equal, "d")])],
        (5, 2) => vec![all(&[("b", Equal, "e"), ("ab", Equal, "cd"), ("b", AtMost, "a"), ("c", AtMost, "a"), ("d", AtMost, "a")])],
        (5, 3) => vec![all(&[("a", Equal, ""), ("b", Equal, "e"), ("b", Equal, "cd")])],
        (6, 3) => vec![all(&[("ab", Equal, "de"), ("bc", Equal, "ef")])],
        (6, 4) => vec![a_is_least(&[("ab", Equal, "de"), ("bc", Equal, "ef"), ("ac", NimEqual, "e")])],
        (7, 4) => vec![
            all(&[("ab", Equal, ""), ("c", Equal, "g"), ("c", Equal, "def"), ("", Below, "c")]),
            a_to_each(Equal).collect(),
            a_is_least(&[("a", Equal, "b"), ("c", Equal, "g"), ("d", Equal, "f"), ("ac", Equal, "de"), ("", Below, "a"), ("a", Below, "e")]),
            a_is_least(&[("a", Equal, "f"), ("bc", Equal, "de"), ("de", Equal, "ga"), ("a", Below, "b"), ("a", Below, "e"), ("a", Below, "c")]),
            a_is_least(&[("a", Equal, "f"), ("bc", Equal, "de"), ("de", Equal, "ga"), ("a", Below, "b"), ("a", Below, "e"), ("a", Below, "d")]),
        ],
        (8, 6) => vec![
            all(&[("a", Equal, ""), ("b", Equal, "h"), ("b", Equal, "cd"), ("b", Equal, "fg"), ("e", Equal, "b"), ("b", AtMost, "cg")]),
            all(&[("a", Equal, ""), ("b", Equal, "h"), ("b", Equal, "cd"), ("b", Equal, "fg"), ("e", Equal, "cg"), ("cg", Below, "b")]),
        ],
        _ => Vec::new(),
    }
}

impl Relation {
    pub fn holds(&self, piles: &[&BigUint]) -> bool {
        let side = |mask: u8| {
            let mut named = bits(mask.into()).map(|pile| piles[pile as usize]);
            let first = named.next().map_or(Cow::Owned(BigUint::ZERO), Cow::Borrowed);
            let add = |sum: BigUint, pile| if self.kind == NimEqual { sum ^ pile } else { sum + pile };
            named.fold(first, |sum, pile| Cow::Owned(add(sum.into_owned(), pile)))
        };
        match self.kind {
            Equal | NimEqual => side(self.left) == side(self.right),
            AtMost => side(self.left) <= side(self.right),
            Below => side(self.left) < side(self.right),
        }
    }
}
