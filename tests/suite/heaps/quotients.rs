//! Misère quotients against plain search, against the transition algebra, and against published figures.

use std::collections::{BTreeSet, HashSet};

use grundydb::ErrorKind;
use grundydb::internals::control::Control;
use grundydb::internals::solve::misere::builder::Builder;
use grundydb::internals::solve::misere::monoid::Element;
use grundydb::internals::solve::misere::presentation::{name, relations};
use grundydb::internals::solve::misere::quotient::Quotient;
use grundydb::internals::solve::misere::search::{Outcomes, SumSearch};
use grundydb::internals::solve::misere::stored::StoredQuotient;
use grundydb::internals::solve::period::Theorem;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plain::{Oracle, Plain, coded, nim, random_sum, short_codes, theorem};
use crate::common::{bound, rounds};

/// The quotient as far as it gets towards heap `last` within this order, and why it stopped short.
fn attempt(game: &Plain, theorem: Option<Theorem>, last: u64, order: u64) -> (Quotient, grundydb::Result<()>) {
    let builder = Builder { game, theorem, most_order: order, control: &Control::default() };
    let mut quotient = Quotient::default();
    let outcome = builder.extend(&mut quotient, last);
    (quotient, outcome)
}

fn quotient(code: &str, last: u64) -> Quotient {
    let (quotient, outcome) = attempt(&coded(code), theorem(code), last, u64::MAX);
    outcome.unwrap();
    quotient
}

fn verify(game: &Plain, theorem: Option<Theorem>, stored: &StoredQuotient) -> grundydb::Result<()> {
    Builder { game, theorem, most_order: u64::MAX, control: &Control::default() }.verify(&stored.restore()?)
}

fn image_of_sum(quotient: &Quotient, heaps: &[u64]) -> Element {
    quotient.monoid().product(heaps.iter().map(|&heap| quotient.image(heap).unwrap()))
}

fn loses(quotient: &Quotient, sum: &[u64]) -> bool {
    quotient.monoid().loses(image_of_sum(quotient, sum))
}

/// `heap:order/P-portion` wherever the quotient grows.
fn growth(quotient: &Quotient) -> String {
    let sizes: Vec<_> = quotient.sizes().unwrap().into_iter().flatten().collect();
    let grows = (1..sizes.len()).filter(|&heap| sizes[heap] != sizes[heap - 1]);
    grows.map(|heap| format!("{heap}:{}/{}", sizes[heap].order, sizes[heap].losing)).collect::<Vec<_>>().join(" ")
}

/// The first three periods and 0.07's order 360 are in print, in the papers of Plambeck and Siegel.
#[test]
fn quotients_have_their_known_sizes_and_periods() {
    assert_eq!(growth(&attempt(&nim(), None, 20, 100).0), "1:2/1 2:6/2 4:10/2 8:18/2 16:34/2");
    for (code, sizes, period) in [
        ("0.75", ":8/2", (8, 2)),
        ("0.34", ":12/3", (7, 8)),
        ("0.123", " 9:20/5", (5, 5)),
        ("0.77", "1:2/1 2:6/2 5:12/3 9:18/6 12:24/8 25:32/9 27:40/9", (71, 12)),
    ] {
        let whole = quotient(code, u64::MAX);
        assert!(growth(&whole).ends_with(sizes), "{code}: {}", growth(&whole));
        assert_eq!(whole.period().map(|period| (period.start, period.length)), Some(period), "{code}");
    }
    assert!(growth(&quotient("0.07", 30)).ends_with("25:144/23 27:176/28 30:360/65"));
}

#[test]
fn every_short_code_agrees_with_plain_search() {
    let mut random = ChaCha8Rng::seed_from_u64(15);
    let (tokens, mut finished) = (bound(17), 0);
    let order = if tokens > 17 { 1_000 } else { 60 };
    for code in short_codes() {
        let game = coded(&code);
        let (quotient, outcome) = attempt(&game, theorem(&code), tokens, order);
        match outcome {
            Ok(()) => finished += 1,
            Err(error) => assert!(error.to_string().contains("elements in a misère quotient"), "{code}: {error}"),
        }
        let largest = if quotient.period().is_some() { tokens } else { quotient.heaps() - 1 };
        let (mut oracle, mut search) = (Oracle::new(&game), SumSearch::new(Outcomes, &Control::default()));
        for _ in 0..rounds(60) {
            let sum = random_sum(&mut random, largest, tokens);
            assert_eq!(loses(&quotient, &sum), oracle.loses(&sum), "{code}: {sum:?}");
            assert_eq!(search.solve(&game, &sum).unwrap() == 0, oracle.loses(&sum), "{code}: {sum:?}");
        }
    }
    assert!(2 * finished > short_codes().count(), "only {finished} quotients were finished");
}

#[test]
fn a_proved_period_holds_when_more_heaps_are_added_one_by_one() {
    for code in ["0.75", "0.34", "0.123", "0.53", "0.72", "0.71", "0.51", "0.03", "4.0"] {
        let whole = quotient(code, u64::MAX);
        let last = 2 * whole.heaps();
        let (longer, _) = attempt(&coded(code), None, last, u64::MAX);
        assert_eq!(longer.monoid(), whole.monoid(), "{code}");
        assert!((0..=last).all(|heap| longer.image(heap) == whole.image(heap)), "{code}");
    }
}

#[test]
fn a_witness_tells_any_two_elements_apart() {
    let (game, quotient) = (coded("0.123"), quotient("0.123", 12));
    let (monoid, heaps, mut oracle) = (quotient.monoid(), quotient.generating_heaps(), Oracle::new(&game));
    let sum_for = |x| monoid.word(x).into_iter().map(|letter| heaps[letter]).collect::<Vec<u64>>();
    for (x, y) in monoid.elements().flat_map(|x| (0..=x).map(move |y| (x, y))) {
        let witness = quotient.witness(x, y);
        assert_eq!(witness.is_none(), x == y);
        if let Some(witness) = witness {
            let [with_x, with_y] = [x, y].map(|element| oracle.loses(&[sum_for(element), witness.clone()].concat()));
            assert_ne!(with_x, with_y);
        }
    }
}

/// Plambeck and Siegel's test: close the pairs (image, images of the options) under sums, and look at each.
fn transition_algebra_accepts(game: &Plain, quotient: &Quotient) -> bool {
    let monoid = quotient.monoid();
    let options_of = |heap| game.0(heap).iter().map(|sum| image_of_sum(quotient, sum)).collect();
    let heaps: Vec<(u16, BTreeSet<u16>)> =
        (0..quotient.heaps()).map(|heap| (quotient.image(heap).unwrap(), options_of(heap))).collect();
    let (mut seen, mut waiting) = (HashSet::new(), vec![(0, BTreeSet::new())]);
    while let Some((x, options)) = waiting.pop() {
        if monoid.loses(x) != (!options.is_empty() && !options.iter().any(|&option| monoid.loses(option))) {
            return false;
        }
        for (y, others) in &heaps {
            let moved = options.iter().map(|&e| monoid.times(e, *y)).chain(others.iter().map(|&f| monoid.times(x, f)));
            let pair = (monoid.times(x, *y), moved.collect::<BTreeSet<u16>>());
            if seen.insert(pair.clone()) {
                waiting.push(pair);
            }
        }
    }
    true
}

#[test]
fn verifying_agrees_with_the_transition_algebra_on_altered_quotients() {
    let mut refused = 0;
    for (code, last) in [("0.77", 9), ("0.123", 10), ("0.34", 11), ("0.07", 11)] {
        let (game, right) = (coded(code), StoredQuotient::from(&quotient(code, last)));
        assert!(verify(&game, None, &right).is_ok() && transition_algebra_accepts(&game, &right.restore().unwrap()));
        let mut altered = Vec::new();
        for element in 0..right.losing.len() {
            let mut flipped = right.clone();
            flipped.losing[element] ^= true;
            altered.push(flipped);
            for heap in (0..=last as usize).filter(|&heap| right.images[heap] != element as u16) {
                let mut moved = right.clone();
                moved.images[heap] = element as u16;
                altered.push(moved);
            }
        }
        for stored in altered {
            assert_eq!(verify(&game, None, &stored).unwrap_err().kind(), ErrorKind::Damaged);
            if let Ok(quotient) = stored.restore() {
                assert!(!transition_algebra_accepts(&game, &quotient), "{code}: {stored:?}");
                refused += 1;
            }
        }
    }
    assert!(refused > 300);
}

#[test]
fn a_false_period_or_malformed_data_is_refused() {
    let (game, whole) = (coded("0.77"), StoredQuotient::from(&quotient("0.77", 90)));
    type Change = fn(&mut StoredQuotient);
    let changes: [(Change, &str); 8] = [
        (|stored| stored.period = Some((71, 12)), "period is not proved"),
        (|stored| stored.period = Some((71, 0)), "out of range"),
        (|stored| stored.images[3] = 40, "out of range"),
        (|stored| stored.losing.clear(), "out of range"),
        (|stored| stored.open.push(4), "of their own"),
        (|stored| stored.products[1].swap(2, 7), "do not commute"),
        (|stored| stored.products.swap(0, 1), "out of order"),
        (|stored| stored.images.truncate(20), "image of no heap"),
    ];
    for (change, fault) in changes {
        let mut stored = whole.clone();
        change(&mut stored);
        let message = verify(&game, theorem("0.77"), &stored).unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn a_stored_quotient_extends_and_restricts_to_what_a_fresh_one_is() {
    let (game, fresh) = (coded("0.77"), quotient("0.77", 30));
    for first in [0, 4, 11, 26] {
        assert_eq!(fresh.up_to(first).unwrap(), quotient("0.77", first));
        let mut resumed = StoredQuotient::from(&quotient("0.77", first)).restore().unwrap();
        let builder = Builder { game: &game, theorem: None, most_order: u64::MAX, control: &Control::default() };
        builder.extend(&mut resumed, 30).unwrap();
        assert_eq!(resumed, fresh);
    }
}

#[test]
fn an_infinite_quotient_is_given_up_with_what_was_finished() {
    let (finished, outcome) = attempt(&coded("0.3122"), theorem("0.3122"), 10, 300);
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains("at heap 7, which does not prove it infinite: past the limit of 300"), "{message}");
    assert_eq!(finished, quotient("0.3122", 6));
}

#[test]
fn random_games_with_moves_upwards_agree_with_plain_search() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut finished = 0;
    for _ in 0..rounds(40) {
        // The heaps in a hidden order of play, in which heap 0 may have moves too.
        let mut order: Vec<u64> = (0..7).collect();
        (1..7).for_each(|place| order.swap(place, random.random_range(0..=place)));
        let mut table = vec![Vec::new(); 7];
        for place in 1..7 {
            for _ in 0..random.random_range(0..4) {
                let parts = [0, 1, 1, 1, 2][random.random_range(0..5)];
                table[order[place] as usize].push((0..parts).map(|_| order[random.random_range(0..place)]).collect());
            }
        }
        let game = Plain(Box::new(move |heap| table[heap as usize].clone()));
        let (quotient, Ok(())) = attempt(&game, None, 6, 100) else { continue };
        finished += 1;
        verify(&game, None, &StoredQuotient::from(&quotient)).unwrap();
        for (last, size) in (0..).zip(quotient.sizes().unwrap()) {
            let is_closed = (0..=last).flat_map(&game.0).flatten().all(|heap| heap <= last);
            assert_eq!(size.is_some(), is_closed);
            assert_eq!(quotient.up_to(last).ok().map(|part| part.monoid().order()), size.map(|size| size.order));
        }
        let mut oracle = Oracle::new(&game);
        for _ in 0..30 {
            let sum: Vec<u64> = (0..random.random_range(0..4)).map(|_| random.random_range(0..7)).collect();
            assert_eq!(loses(&quotient, &sum), oracle.loses(&sum), "{sum:?}");
        }
    }
    assert!(finished >= 20);
}

#[test]
fn endless_play_and_moves_past_the_bound_are_refused() {
    let circle = Plain(Box::new(|heap| if heap < 2 { Vec::new() } else { vec![vec![5 - heap]] }));
    let message = attempt(&circle, None, 3, 100).1.unwrap_err().to_string();
    assert!(message.ends_with("2 -> 3 -> 2"), "{message}");
    let message = attempt(&circle, None, 2, 100).1.unwrap_err().to_string();
    assert!(message.contains("up to 2 have no misère quotient"), "{message}");
}

#[test]
fn the_relations_rewrite_every_product_to_its_name() {
    fn exponents(word: &str) -> [u32; 26] {
        let mut exponents = [0; 26];
        for (at, letter) in word.match_indices(char::is_alphabetic) {
            let power = word[at + 1..].strip_prefix('^').and_then(|rest| rest.split(char::is_alphabetic).next());
            exponents[(letter.as_bytes()[0] - b'a') as usize] = power.map_or(1, |power| power.parse().unwrap());
        }
        exponents
    }
    let quotient = quotient("0.77", 30);
    let monoid = quotient.monoid();
    let rules: Vec<Vec<_>> =
        relations(monoid).iter().map(|relation| relation.split('=').map(exponents).collect()).collect();
    for (x, y) in monoid.elements().flat_map(|x| (0..=x).map(move |y| (x, y))) {
        let [left, right] = [x, y].map(|element| exponents(&name(monoid, element)));
        let mut word: [u32; 26] = std::array::from_fn(|letter| left[letter] + right[letter]);
        while let Some(rule) = rules.iter().find(|rule| rule[0].iter().zip(word).all(|(&needed, has)| needed <= has)) {
            word = std::array::from_fn(|letter| word[letter] - rule[0][letter] + rule[1][letter]);
        }
        assert_eq!(word, exponents(&name(monoid, monoid.times(x, y))));
    }
}
