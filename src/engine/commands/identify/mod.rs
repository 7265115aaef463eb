//! `identify`: which known game or statistic has these values? It stores nothing.

mod candidate;
mod evidence;
mod octal;
mod roster;
mod sequences;
mod solved;
mod statistics;
mod tables;
mod trial;

use std::cmp::Reverse;

use crate::base::batch::Batch;
use crate::base::error::Result;
use crate::base::report::Source;
use crate::engine::commands::data::file::Data;
use crate::engine::context::Context;
use crate::engine::result::rows::{Stream, stream};
use candidate::Candidate;
use evidence::Evidence;
use roster::Roster;

pub const COLUMNS: [&str; 6] = ["game", "map", "offset", "kind", "matched", "total"];
/// Besides every exact match, so many near misses are reported.
const NEAR_MISSES: usize = 10;

fn candidates(roster: &Roster, evidence: &Evidence) -> Result<Vec<Candidate>> {
    match evidence {
        Evidence::Words { groups, are_partitions } => statistics::of_words(roster, groups, *are_partitions),
        Evidence::Partitions(groups) => statistics::of_partitions(roster, groups),
        Evidence::Piles { reading, rows } => tables::of_piles(roster, reading, rows),
        Evidence::Sequence(terms) => {
            Ok([sequences::of_heaps(roster, terms)?, tables::of_sequence(roster, terms)?].concat())
        }
    }
}

/// The exact matches and the near misses, best first.
pub fn identify(context: &Context, data: Data) -> Result<Stream> {
    let control = context.control();
    let readings = evidence::read(data, control)?;
    let (mut roster, mut found) = (Roster::new(context)?, Vec::new());
    for (evidence, kind) in &readings {
        roster.kind = *kind;
        found.extend(candidates(&roster, evidence)?.into_iter().filter(Candidate::is_near));
    }
    roster.note_omissions();
    // The sort is stable, so what ties here stays in the order in which it was tried.
    found.sort_by_key(|candidate| {
        let Candidate { matched, kind, offset, distance, .. } = *candidate;
        (!candidate.is_exact(), Reverse(matched), kind, offset != 0, distance)
    });
    let exact = found.iter().take_while(|candidate| candidate.is_exact()).count();
    found.truncate(exact + NEAR_MISSES);
    match (exact, found.len()) {
        (0, 0) => control.note("nothing matches, and nothing comes near"),
        (0, _) => control.note("nothing matches exactly; these are the nearest misses"),
        _ => {}
    }
    context.report.used(Source::Computed);
    Ok(stream(found, |candidate, row: &mut Batch| {
        row.text(&candidate.game).text(&candidate.map).number(candidate.offset).text(candidate.kind.name());
        row.number(candidate.matched).number(candidate.total);
    }))
}
