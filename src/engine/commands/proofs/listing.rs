//! `proofs`: what this database has proved.

use crate::Game;
use crate::automata::document::Document;
use crate::automata::solution::Subject;
use crate::base::cell::Cell;
use crate::base::error::{ErrorKind, Result};
use crate::base::text::{joined, printable};
use crate::engine::catalog::games::{self, Labels};
use crate::engine::catalog::proofs::{collection, subject_of};
use crate::engine::context::Context;
use crate::engine::result::rows::{Stream, stream};
use crate::space::field::Field;
use crate::syntax::lexer::on_one_line;
use crate::syntax::proof::unambiguous;

pub fn proofs(context: &Context) -> Result<Stream> {
    let (collection, mut rows) = (collection(context), Vec::new());
    let mut labels = Labels::new(context);
    collection.losses()?.into_iter().for_each(|loss| context.report.found(format!("{loss}; run `repair`")));
    for key in collection.keys()? {
        let row = |document: Document| {
            // The name that the game had then may since have been given to other rules.
            let named = games::named(context, &document.game).ok().filter(|game| game.table_name() == document.table);
            let label = if named.is_some() { document.game.clone() } else { labels.of(&document.table) };
            let claim = match named.or_else(|| games::named(context, &label).ok()) {
                Some(game) => claim_in(context, &game, &key, &document),
                None => claim_in(context, &Game::default(), &key, &document),
            };
            Ok((printable(&label), claim, document.base()?.to_string(), document.states))
        };
        match collection.get(&key).and_then(|document| document.map(row).transpose()) {
            Ok(row) => rows.extend(row),
            Err(error) if matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Input) => {
                context.report.found(error.to_string())
            }
            Err(error) => return Err(error),
        }
    }
    rows.sort();
    rows.dedup_by(|later, earlier| (&later.0, &later.1) == (&earlier.0, &earlier.1));
    Ok(stream(rows, |(game, claim, base, states), batch| {
        if game.is_empty() { batch.push(Cell::Empty) } else { batch.text(&game) }
            .text(&claim)
            .text(&base)
            .number(states);
    }))
}

/// What a proof says, with the old meaning of each name that means something else in `game` or in the database now.
pub fn claim_in(context: &Context, game: &Game, key: &str, document: &Document) -> String {
    let declared = game.space.declared_fields();
    let piles = document.pile_names.iter().filter_map(|(name, index, is_ascending)| {
        let field = if *is_ascending { Field::Ascending(*index as usize) } else { Field::Pile(*index as usize) };
        let is_same = |(now, own): &(String, Field)| now == name && (*own == field || *own == Field::Heap);
        let order = if *is_ascending { " in ascending order" } else { "" };
        let is_standard = name == "n" && game.is_one_heap();
        (!declared.iter().any(is_same) && !is_standard).then(|| format!("{name} is pile {}{order}", index + 1))
    });
    let is_same = |name: &str, table: &str| games::named(context, name).is_ok_and(|game| game.table_name() == table);
    let games = document.game_names.iter().filter(|(name, table)| !is_same(name, table));
    let meanings = joined(piles.chain(games.map(|(name, table)| format!("{name} is {table}"))), " and ");
    let claim = claim_of(key, document);
    if meanings.is_empty() { claim } else { format!("{claim}, where {}", printable(&meanings)) }
}

/// What a proof says, on one line.
pub fn claim_of(key: &str, document: &Document) -> String {
    match subject_of(key) {
        _ if !document.claim.is_empty() => printable(&on_one_line(&unambiguous(&document.claim))),
        Some(Subject::Values) => "learned values".into(),
        _ => "learned P-positions".into(),
    }
}
