//! Proving stored proofs again, for `verify` and before an archive's are taken in.

use super::claim::Stated;
use super::listing::claim_of;
use crate::automata::document::Document;
use crate::automata::game::domain;
use crate::automata::lower::needs::Needs;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::report::Source;
use crate::base::text::{counted, joined, quoted};
use crate::engine::catalog::games;
use crate::engine::catalog::proofs::{
    NO_GAME, allowance_of, collection, faulty, home, require_true, solution_key, statement_key, subject_of,
};
use crate::engine::context::Context;
use crate::game::Game;

use crate::store::documents::collection::Collection;

use crate::syntax::term::Term;

/// Finds the game whose table has this name.
pub type GameOfTable<'a> = &'a dyn Fn(&str) -> Result<Game>;

/// Proves again what is stored about a game, and about numbers alone, and reports each proof that no longer holds.
///
/// It gives how many are about the game, and how many in all are wrong.
pub fn verify_proofs(context: &Context, game: &Game) -> Result<(u64, u64)> {
    let (collection, mut sound) = (collection(context), 0);
    let (own, losses) = (collection.keys_of(&home(game))?, collection.losses()?);
    let mut wrong = losses.len() as u64;
    losses.into_iter().for_each(|loss| context.report.found(format!("{loss}; run `repair`")));
    for key in [own.clone(), collection.keys_of(NO_GAME)?].concat() {
        context.report.used(Source::Proof);
        match recheck(context, &collection, &key, &|table| games::named(context, table)) {
            Ok(()) => sound += 1,
            // It is not shown to be wrong, but `verify` must not pass for having confirmed it.
            Err(error) if error.kind() == ErrorKind::Limit => context.report.found(error.to_string()),
            Err(error) if matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Input) => {
                context.report.found(error.to_string());
                wrong += 1;
            }
            Err(error) => return Err(error),
        }
    }
    if sound > 0 {
        context.control().note(format!("proved {} again", counted(sound, "stored proof")));
    }
    Ok((own.len() as u64, wrong))
}

/// Reads the proof under `key`, trusts nothing in it, and fails unless both its automaton and its claim are proved again.
pub fn recheck(context: &Context, collection: &Collection, key: &str, game_of: GameOfTable) -> Result<()> {
    let Some(document) = collection.get::<Document>(key)? else { return Ok(()) };
    let game = if document.table.is_empty() { Game::default() } else { game_of(&document.table)? };
    let outcome = prove_again(context, collection, key, &document, &game, game_of);
    outcome.map_err(|error| match error.kind() {
        ErrorKind::Limit => {
            error.within(format!("the stored proof of {} cannot be checked", quoted(&claim_of(key, &document))))
        }
        _ => faulty(if document.table.is_empty() { &NO_GAME } else { &game }, error),
    })
}

fn prove_again(
    context: &Context,
    collection: &Collection,
    key: &str,
    document: &Document,
    game: &Game,
    game_of: GameOfTable,
) -> Result<()> {
    let (allowance, base) = (allowance_of(document, context.control()), document.base()?);
    let misplaced = || Error::input("it is kept under the name of another");
    let stored = match subject_of(key) {
        Some(subject) if document.table.is_empty() || key != solution_key(game, subject) => return Err(misplaced()),
        Some(subject) => Some(document.solution(subject, domain(game)?.piles(), &allowance)?),
        None => None,
    };
    let mut proved = None;
    if !document.claim.is_empty() || stored.is_none() {
        let resolve = |term: &Term| {
            let known = document.game_names.iter().find(|(name, _)| *name == term.to_string());
            game_of(&known.ok_or_else(|| term.error("it names a game that it does not identify"))?.1)
        };
        let stated = Stated::stored(game, document, &resolve)?;
        // A proof that it rests on may have been made again in another base.
        let choose = |needs: &Needs| needs.choose_base(needs.admit(base).then_some(base));
        let (verdict, _) = stated.decide(collection, choose, &allowance)?;
        if let Some(wrong) = verdict.counterexample {
            return Err(Error::input(format!("{} is false at {}", quoted(&document.claim), joined(wrong, " "))));
        }
        let is_in_place = match (&verdict.solution, &stored) {
            (Some(solution), Some(_)) => key == solution_key(game, solution.subject),
            _ => key.starts_with(&statement_key(stated.game(), &document.claim)),
        };
        if !is_in_place {
            return Err(misplaced());
        }
        proved = verdict.solution;
    }
    match stored {
        Some(solution) if proved.as_ref() != Some(&solution) => require_true(game, &solution, &allowance),
        _ => Ok(()),
    }
}
