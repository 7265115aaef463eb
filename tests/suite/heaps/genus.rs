//! The genus, by search and through a quotient, against its definition.

use grundydb::internals::control::Control;
use grundydb::internals::solve::misere::genus::{NimQuotient, Numbering};
use grundydb::internals::solve::misere::search::SumSearch;

use super::plain::{Oracle, coded, short_codes, theorem};
use crate::common::bound;

#[test]
fn exponents_are_the_misere_values_beside_nim_heaps_of_two() {
    let last = bound(8);
    for (code, last) in short_codes().map(|code| (code, last)).chain([("0.26".into(), 14), ("0.07".into(), 14)]) {
        let game = coded(&code);
        let (mut search, mut oracle) = (SumSearch::new(Numbering::default(), &Control::default()), Oracle::new(&game));
        let exponents = search.exponents(&game, &[last]).unwrap();
        for twos in 0..if last > 8 { 8 } else { 3 } {
            assert_eq!(exponents.beside(twos.into()), oracle.value(&[last], [0, twos]), "{code} beside {twos}");
        }
    }
}

#[test]
fn the_quotient_with_nim_gives_the_exponents_that_search_does() {
    let control = Control::default();
    // The periods of the first three are proved before their last heap.
    for (code, last) in [("0.123", 120), ("0.333", 80), ("0.31", 80), ("0.34", 30), ("0.77", 14), ("0.26", 14)] {
        let game = coded(code);
        let (mut search, mut quotient) =
            (SumSearch::new(Numbering::default(), &control), NimQuotient::new(theorem(code)));
        for heap in 0..=last {
            let found = quotient.exponents(&game, heap, u64::MAX, &control).unwrap();
            assert_eq!(found, search.exponents(&game, &[heap]).unwrap(), "{code} at {heap}");
        }
    }
}
