//! A selection of words at one length, as a pattern and a set of (popcount, value) cells.

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::game::builtin::welter::cells::Cells;
use crate::game::builtin::welter::counting::FREE;
use crate::select::computed::Outside;
use crate::select::selection::Selection;
use crate::space::field::{Field, NO_FIELDS};

/// The one pattern that all of the selection's amount to, or `None` if no word of this length can match.
pub fn pattern(selection: &Selection, length: usize) -> Option<Vec<u8>> {
    let mut merged = vec![FREE; length];
    for pattern in &selection.patterns {
        let star = pattern.iter().position(|&letter| letter == b'*');
        let (head, tail) = star.map_or((&pattern[..], &[][..]), |star| (&pattern[..star], &pattern[star + 1..]));
        let run = length.checked_sub(head.len() + tail.len())?;
        for (own, &letter) in merged.iter_mut().zip(head.iter().chain(&vec![FREE; run]).chain(tail)) {
            match *own {
                FREE => *own = letter,
                _ if letter != FREE && letter != *own => return None,
                _ => {}
            }
        }
    }
    Some(merged)
}

/// The cells that a selection accepts, and those at which its expression fails.
pub struct Verdicts {
    pub accepted: Cells,
    /// The faulty cells by their error. An error counts only if some word lies in one of its cells.
    pub faults: Vec<(Error, Cells)>,
}

/// Tries every popcount, and every value below `values`.
pub fn verdicts(selection: &Selection, length: usize, values: usize, control: &Control) -> Result<Verdicts> {
    let outside = &Outside::of(control);
    let narrowed = selection.narrowed();
    let (popcounts, wanted) = (narrowed.range(Field::Popcount), narrowed.range(Field::Value));
    let wanted: Vec<bool> = (0..values as u64).map(|value| wanted.contains(value)).collect();
    let mut faults: Vec<(Error, Vec<Vec<bool>>)> = Vec::new();
    let mut fields = NO_FIELDS;
    fields[Field::Length.slot()] = length as i64;
    let accepted = Cells::new(length, |popcount| {
        let mut accepted = if popcounts.contains(popcount as u64) { wanted.clone() } else { Vec::new() };
        if selection.predicates().next().is_none() || control.check().is_err() {
            return accepted;
        }
        for (value, accepted) in accepted.iter_mut().enumerate().filter(|(_, accepted)| **accepted) {
            (fields[Field::Popcount.slot()], fields[Field::Value.slot()]) = (popcount as i64, value as i64);
            let verdict = selection
                .meets_predicate(&fields, outside)
                .and_then(|meets| Ok(meets && selection.breaks_claim(&fields, outside)?));
            *accepted = verdict.unwrap_or_else(|error| {
                let place = faults
                    .iter()
                    .position(|(known, _)| (known.span(), known.kind()) == (error.span(), error.kind()))
                    .unwrap_or(faults.len());
                faults.resize_with(faults.len().max(place + 1), || (error.clone(), vec![Vec::new(); length + 1]));
                let cells = &mut faults[place].1[popcount];
                cells.resize(values, false);
                cells[value] = true;
                false
            });
        }
        accepted
    });
    control.check()?;
    let faults = faults
        .into_iter()
        .map(|(error, mut cells)| (error, Cells::new(length, |popcount| std::mem::take(&mut cells[popcount]))));
    Ok(Verdicts { accepted, faults: faults.collect() })
}
