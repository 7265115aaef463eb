//! The stored proofs: where each is kept, and what it lets a query know.
//!
//! A game has one automaton of its P-positions and one of its values in each kind of play. `outcome(GAME)` shares them.
//! A claim whose automaton gives way to a later one stays, as a statement.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex};

use lru::LruCache;

use crate::automata::allowance::{Allowance, DEFAULT_STATES};
use crate::automata::answer::proved::Proved;
use crate::automata::document::Document;
use crate::automata::game::{domain, play};
use crate::automata::logic::compile::Compiler;
use crate::automata::solution::{Solution, Subject};
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::STATES;
use crate::base::nimber::Statistic;
use crate::base::text::{joined, short_hash};
use crate::base::threads::locked;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::theory::Theory;
use crate::store::documents::collection::{Collection, Topic};

/// Stands in a key for the table of a statement about numbers alone.
pub const NO_GAME: &str = "numbers";

/// The proofs of this database.
pub fn collection(context: &Context) -> Collection {
    context.collection(Topic::Proofs)
}

/// The table under whose name the proofs about a game are kept.
pub fn home(game: &Game) -> String {
    let name = game.table_name();
    let inner = name.strip_prefix("outcome(").and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|_| game.statistic.is_outcome()).unwrap_or(name).into()
}

/// The key of a game's solution.
pub fn solution_key(game: &Game, subject: Subject) -> String {
    format!("{} {}", home(game), if subject == Subject::Values { "values" } else { "outcomes" })
}

/// What a key says that its proof solves. A statement solves nothing.
pub fn subject_of(key: &str) -> Option<Subject> {
    match key.split_once(' ')?.1 {
        "values" => Some(Subject::Values),
        "outcomes" => Some(Subject::Outcomes),
        _ => None,
    }
}

/// The key of a statement, about a game or about numbers alone. Another with the same words adds a number to it.
pub fn statement_key(game: Option<&Game>, claim: &str) -> String {
    format!("{} statement {}", game.map_or(NO_GAME.into(), home), digest(game.map_or("", Game::table_name), claim))
}

fn digest(table: &str, claim: &str) -> String {
    short_hash(&format!("{table} {}", joined(claim.to_lowercase().split_whitespace(), " ")))
}

fn is_same_claim(one: &Document, other: &Document) -> bool {
    digest(&one.table, &one.claim) == digest(&other.table, &other.claim)
        && (&one.pile_names, &one.game_names) == (&other.pile_names, &other.game_names)
}

/// Keeps the claim of the proof that is, or would be, under `key` as a statement. It displaces no other.
pub fn keep_claim(collection: &Collection, key: &str, document: &Document) -> Result<()> {
    let home = key.split(' ').next().unwrap_or(key);
    let stem = format!("{home} statement {}", digest(&document.table, &document.claim));
    let (statement, mut is_kept) = (Document { graph: None, ..document.clone() }, document.claim.is_empty());
    let mut keys = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem} {number}")));
    while !is_kept && let Some(key) = keys.next() {
        collection.update_or_replace(&key, |other: Option<Document>| {
            is_kept = other.is_none_or(|other| is_same_claim(&other, &statement));
            is_kept.then(|| statement.clone())
        })?;
    }
    Ok(())
}

/// Keeps a proof under `key`, and the claim of the one that was there.
fn keep_solution(collection: &Collection, key: &str, document: &Document) -> Result<()> {
    let mut saved = None;
    loop {
        let mut displaced = None;
        collection.update_or_replace(key, |old: Option<Document>| {
            displaced =
                old.filter(|old| !old.claim.is_empty() && !is_same_claim(old, document) && saved.as_ref() != Some(old));
            displaced.is_none().then(|| document.clone())
        })?;
        let Some(old) = displaced else { return Ok(()) };
        keep_claim(collection, key, &old)?;
        saved = Some(old);
    }
}

/// Keeps a proof. Where the store cannot be written the verdict still stands, with a warning.
pub fn keep(context: &Context, games: &[&Game], key: &str, document: &Document) -> Result<()> {
    locked(&context.catalog.unproved).clear();
    // Proving it again takes the rules of the `games` that it names, whatever their names come to mean.
    let rules_kept = games.iter().try_for_each(|game| context.catalog.stored_table(game).keep_recipe());
    let keep = if subject_of(key).is_some() { keep_solution } else { keep_claim };
    match rules_kept.and_then(|()| keep(&collection(context), key, document)) {
        Err(error) if error.kind() == ErrorKind::Io => {
            context.control().warn(format!("{error}; the proof holds, but is not stored"));
            Ok(())
        }
        result => result,
    }
}

/// Removes the proofs that are kept under a game's table, and says whether there were any.
pub fn forget_proofs(context: &Context, game: &Game) -> Result<bool> {
    let collection = collection(context);
    collection.keys_of(game.table_name())?.iter().try_fold(false, |any, key| Ok(collection.remove(key)? || any))
}

/// The first of the `subjects` that is proved of a game.
pub fn find(collection: &Collection, game: &Game, subjects: &[Subject]) -> Result<Option<(Subject, Document)>> {
    for &subject in subjects.iter().filter(|_| game.statistic != Statistic::Remoteness) {
        if let Some(document) = collection.get(&solution_key(game, subject))? {
            return Ok(Some((subject, document)));
        }
    }
    Ok(None)
}

/// The allowance for going over a stored proof again.
pub fn allowance_of(document: &Document, control: &Control) -> Allowance {
    Allowance::new(control, document.allowance.clamp(DEFAULT_STATES, STATES.most))
}

/// The solution in a document. One from an archive has been proved again before the collection gave it out.
pub fn open(game: &Game, subject: Subject, document: &Document, control: &Control) -> Result<Solution> {
    document
        .solution(subject, domain(game)?.piles(), &allowance_of(document, control))
        .map_err(|error| faulty(game, error))
}

/// Proves a solution from the rules, or says where it is wrong.
pub fn require_true(game: &Game, solution: &Solution, allowance: &Allowance) -> Result<()> {
    let compiler = Compiler::new(solution.automaton.base(), allowance);
    match play(game, allowance.control())?.prove(solution.clone(), None, &compiler)?.counterexample {
        Some(wrong) => Err(faulty(game, Error::input(format!("it is wrong at {}", joined(wrong, " "))))),
        None => Ok(()),
    }
}

/// Blames a stored proof for what is wrong with its content.
pub fn faulty(game: &dyn Display, error: Error) -> Error {
    if error.kind() != ErrorKind::Input {
        return error;
    }
    Error::new(ErrorKind::Damaged, format!("a stored proof about {game} does not hold: {error}"))
        .with_help("prove the claim again, which replaces its proof; `drop GAME with proofs` deletes a false one")
}

/// The most that is proved of a game.
pub fn strongest(collection: &Collection, game: &Game, control: &Control) -> Result<Option<Solution>> {
    let found = find(collection, game, &[Subject::Values, Subject::Outcomes])?;
    found.map(|(subject, document)| open(game, subject, &document, control)).transpose()
}

/// The stored proof of a game as a theory.
pub fn theory(context: &Context, game: &Game) -> Result<Option<Arc<dyn Theory>>> {
    /// So that a run of lookups makes a theory once. A table's name and a document decide it, in any database.
    static RECENT: LazyLock<Mutex<Recent>> = LazyLock::new(|| Mutex::new(LruCache::new(KEPT)));
    type Recent = LruCache<String, (Document, Arc<Proved>)>;
    const KEPT: NonZeroUsize = NonZeroUsize::new(4).unwrap();

    let catalog = &context.catalog;
    if locked(&catalog.unproved).iter().any(|table| table == game.table_name()) {
        return Ok(None);
    }
    let Some((subject, document)) = find(&collection(context), game, &[Subject::Values, Subject::Outcomes])? else {
        locked(&catalog.unproved).extend(catalog.is_passing.then(|| game.table_name().into()));
        return Ok(None);
    };
    let (name, control) = (format!("{} {subject:?}", game.table_name()), context.control());
    if let Some((_, theory)) = locked(&RECENT).get(&name).filter(|(same, _)| *same == document) {
        return Ok(Some(theory.clone()));
    }
    let (solution, relations) = (open(game, subject, &document, control)?, play(game, control)?.relations);
    // A built-in game keeps its piles in their places, and its rules hold for them in any order.
    let sorts = relations.is_sorted && game.is_defined();
    let theory = Arc::new(Proved::new(&solution, relations, sorts, game.statistic, control)?);
    locked(&RECENT).put(name, (document, theory.clone()));
    Ok(Some(theory))
}

/// The refusal of a command that needs a proof.
pub fn missing(game: &Game, of_values: bool) -> Error {
    if of_values {
        return Error::new(ErrorKind::NotStored, format!("no proof of the values of {game} is stored"))
            .with_help("prove them first, with `formula value`, `learn value` or `prove value = EXPR`");
    }
    let help = "prove its P-positions first, with `formula`, `learn` or `prove value=0 iff EXPR`";
    Error::new(ErrorKind::NotStored, format!("no proof about {game} is stored")).with_help(help)
}
