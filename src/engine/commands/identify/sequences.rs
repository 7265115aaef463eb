//! Matching a sequence against the one-heap games.

use std::sync::Arc;

use super::candidate::{Candidate, Kind};
use super::octal;
use super::roster::Roster;
use super::trial::{self, Time, Trial};
use crate::base::error::Result;
use crate::base::text::joined;
use crate::game::Game;
use crate::space::notation::Style;

/// The shifts tried, in the order that ties take. With shift s, term n is the value of heap n + s.
const SHIFTS: [i64; 5] = [0, 1, -1, 2, -2];
const NAMED: [&str; 6] =
    ["kayles", "dawson", "grundy", "subtraction(squares)", "subtraction(primes)", "subtraction(fibonacci)"];

/// The subtraction sets within 1..10 and the octal codes of up to three digits, less those that have names.
fn families(named: &[Game]) -> Result<Vec<Game>> {
    let members = |set: u32| (1..=10).filter(|amount| set >> (amount - 1) & 1 == 1).collect();
    let mut sets: Vec<Vec<u32>> = (1..1 << 10).map(members).collect();
    sets.sort_by_key(|set| (set.len(), set.clone()));
    let code = |bits: u32| format!("{}.{:03o}", bits / 512 * 4, bits % 512).trim_end_matches('0').to_owned();
    let mut codes: Vec<String> = (1..1024).map(code).collect();
    codes.sort_by_key(String::len);
    let subtractions = sets.iter().map(|set| format!("subtraction({})", joined(set, ",")));
    let octals = codes.iter().map(|code| format!("octal({code})").replace(".)", ".0)"));
    let mut games: Vec<Game> = subtractions.chain(octals).map(|name| name.parse()).collect::<Result<_>>()?;
    games.retain(|game| named.iter().all(|named| named.table_name() != game.table_name()));
    Ok(games)
}

/// The values from heap 0 on that the terms give under a shift: one list for each way to fill in the first heaps.
fn from_heap_zero(terms: &[(u64, i64)], shift: i64) -> Vec<Vec<i64>> {
    let shifted = terms.iter().filter_map(|&(index, term)| Some((index.checked_add_signed(shift)?, term)));
    let shifted: Vec<(u64, i64)> = shifted.take(octal::HEAPS).collect();
    // Heap 0 has the value 0, so its term is the offset. No value is above its heap.
    let (offset, starts): (i64, &[&[i64]]) = match shifted.first() {
        Some(&(0, term)) => (term, &[&[]]),
        Some((1, _)) => (0, &[&[0]]),
        Some((2, _)) => (0, &[&[0, 0], &[0, 1]]),
        _ => return Vec::new(),
    };
    let consecutive = shifted.iter().zip(shifted[0].0..).take_while(|((heap, _), next)| heap == next);
    let values: Vec<i64> = consecutive.map(|((_, term), _)| term.saturating_sub(offset)).collect();
    starts.iter().map(|start| [start, &values[..]].concat()).collect()
}

/// The terms are in the order of their indices.
pub fn of_heaps(roster: &Roster, terms: &[(u64, i64)]) -> Result<Vec<Candidate>> {
    let (heaps, given): (Vec<u64>, Vec<i64>) = terms.iter().copied().unzip();
    let (heaps, given): (Arc<[u64]>, Arc<[i64]>) = (heaps.into(), given.into());
    let trial = |(distance, shift): (usize, i64)| {
        let heaps = heaps.clone();
        Trial {
            map: if shift == 0 { "identity".into() } else { format!("shift {shift}") },
            distance,
            given: given.clone(),
            position: Arc::new(move |place| Some(vec![heaps[place].checked_add_signed(shift)?])),
            is_mirror: false,
        }
    };
    let trials: Vec<Trial> = SHIFTS.into_iter().enumerate().map(trial).collect();

    let named = roster.named(NAMED.map(String::from))?;
    let mut candidates = trial::run(roster, &named, &trials, Time::Unbounded)?;
    candidates.extend(trial::run(roster, &roster.defined(Style::Heaps)?, &trials, Time::Bounded)?);
    let families = families(&named)?;
    candidates.extend(trial::run(roster, &families, &trials, Time::Unbounded)?);

    let in_misere = families.into_iter().filter(|game| !game.rules.splits());
    let in_misere = roster.in_misere_play(&named.into_iter().chain(in_misere).collect::<Vec<_>>())?;
    candidates.extend(trial::run(roster, &in_misere, &trials, Time::Bounded)?);
    if roster.kind == Kind::Outcomes {
        return Ok(candidates);
    }

    // A long code is news only under a shift that comes before that of every match so far.
    for (distance, shift) in SHIFTS.into_iter().enumerate() {
        if candidates.iter().any(|candidate| candidate.is_exact() && candidate.distance <= distance) {
            break;
        }
        let codes = from_heap_zero(terms, shift).into_iter().flat_map(|values| octal::long_codes(&values));
        let games = roster.named(codes.map(|code| format!("octal({code})")))?;
        candidates.extend(trial::run(roster, &games, &trials[distance..=distance], Time::Unbounded)?);
    }
    Ok(candidates)
}
