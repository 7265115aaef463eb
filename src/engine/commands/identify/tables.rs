//! Matching against the games on piles: positions that a file gives, and sequences that may be two-way tables.

use std::sync::Arc;

use super::candidate::Candidate;
use super::roster::Roster;
use super::trial::{self, Time, Trial};
use crate::base::error::Result;
use crate::game::Game;
use crate::space::notation::Style;

/// A shorter sequence is part of too many tables by chance.
const SHORTEST: usize = 10;
/// The rows of a table that a sequence is held against.
const ROWS: u64 = 10;
/// Where they tie, a table comes after every shift of a one-heap game.
const DISTANCE: usize = 5;

/// The built-in games on so many piles, with small parameters, and then the defined ones.
fn games(roster: &Roster, piles: usize) -> Result<Vec<Game>> {
    let mut names = Vec::new();
    if piles == 2 {
        names.extend(["wythoff", "misere(wythoff)", "remoteness(wythoff)"].map(String::from));
    }
    names.extend([format!("nim({piles})"), format!("misere(nim({piles}))"), format!("amalgamation({piles})")]);
    if piles == 2 {
        names.extend((0..=4).flat_map(|a| (1..=4).map(move |b| format!("nimab({a},{b})"))));
    }
    for k in 1..=piles {
        names.extend(["slow", "exactslow"].map(|family| format!("{family}({piles},{k})")));
    }
    // With one pile at a time these are Nim.
    for k in 2..=piles {
        names.extend(["moore", "circular"].map(|family| format!("{family}({piles},{k})")));
    }
    names.extend((2..=5).map(|h| format!("nimhoff({piles},{h})")));
    let mut games: Vec<Game> = Vec::new();
    for game in [roster.named(names)?, roster.defined(Style::Piles(piles))?].concat() {
        // A user's game keeps its own row, even where it has the rules of another.
        if games.iter().all(|earlier| earlier.table_name() != game.table_name()) || game.rules.recipe().is_some() {
            games.push(game);
        }
    }
    Ok(games)
}

/// A trial, and for two piles its mirror image.
fn both_ways(
    names: [String; 2],
    distance: usize,
    given: &Arc<[i64]>,
    position: impl Fn(usize) -> Vec<u64> + Clone + Send + Sync + 'static,
) -> [Trial; 2] {
    let ([map, mirrored_map], mirrored) = (names, position.clone());
    let mirrored = move |place: usize| Some(mirrored(place).into_iter().rev().collect());
    [
        Trial {
            map,
            distance,
            given: given.clone(),
            position: Arc::new(move |place| Some(position(place))),
            is_mirror: false,
        },
        Trial {
            map: mirrored_map,
            distance: distance + 1,
            given: given.clone(),
            position: Arc::new(mirrored),
            is_mirror: true,
        },
    ]
}

/// The names of a map that counts from `first`, and of its mirror image.
fn names(map: &str, first: u64) -> [String; 2] {
    let from = if first == 0 { String::new() } else { format!(" from {first}") };
    [format!("{map}{from}"), format!("{map}{from} transposed")]
}

/// Positions of equally many piles. `reading` says how the file gave them.
pub fn of_piles(roster: &Roster, reading: &str, rows: &[(Vec<u64>, i64)]) -> Result<Vec<Candidate>> {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|(piles, _)| piles.iter().copied().max());
    let (given, rows): (Arc<[i64]>, Arc<[_]>) = (rows.iter().map(|(_, value)| *value).collect(), rows.into());
    // A table without numbers along its sides may start at either.
    let starts_at_zero = rows[0].0.iter().all(|&pile| pile == 0);
    let firsts = 0..=u64::from(reading == "grid" && starts_at_zero);
    let trials = firsts.flat_map(|first| {
        let rows = rows.clone();
        let position = move |place: usize| rows[place].0.iter().map(|pile| pile.saturating_add(first)).collect();
        both_ways(names(reading, first), 2 * first as usize, &given, position)
    });
    trial::run(roster, &games(roster, rows[0].0.len())?, &trials.collect::<Vec<_>>(), Time::Bounded)
}

/// The line of a triangle that a place lies in, and how far along it.
fn line_and_step(place: usize) -> (u64, u64) {
    let line = ((8 * place as u64 + 1).isqrt() - 1) / 2;
    (line, place as u64 - line * (line + 1) / 2)
}

/// A sequence as a whole table, in the orders of the OEIS, or as one of its lines.
pub fn of_sequence(roster: &Roster, terms: &[(u64, i64)]) -> Result<Vec<Candidate>> {
    if terms.len() < SHORTEST {
        return Ok(Vec::new());
    }
    let given: Arc<[i64]> = terms.iter().map(|&(_, term)| term).collect();
    let indices: Arc<[u64]> = terms.iter().map(|&(index, _)| index).collect();
    let mut trials = Vec::new();
    let is_consecutive = terms.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
    for first in [0, 1].into_iter().filter(|_| is_consecutive) {
        let antidiagonals = move |place: usize| {
            let (total, step) = line_and_step(place);
            vec![first + step, first + total - step]
        };
        let triangle = move |place: usize| {
            let (row, step) = line_and_step(place);
            vec![first + row, first + step]
        };
        let distance = DISTANCE + 2 * first as usize;
        trials.extend(both_ways(names("antidiagonals", first), distance, &given, antidiagonals));
        trials.extend(both_ways(names("triangle", first), distance, &given, triangle));
    }
    for row in 0..ROWS {
        let (names, indices) = ([format!("row {row}"), format!("column {row}")], indices.clone());
        trials.extend(both_ways(names, DISTANCE + 4, &given, move |place| vec![row, indices[place]]));
    }
    let diagonal = Arc::new(move |place: usize| Some(vec![indices[place]; 2]));
    trials.push(Trial { map: "diagonal".into(), distance: DISTANCE + 4, given, position: diagonal, is_mirror: false });
    trial::run(roster, &games(roster, 2)?, &trials, Time::Bounded)
}
