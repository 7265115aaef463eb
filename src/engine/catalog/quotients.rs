//! A game's stored misère quotient: reading it, extending it and checking it.

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Statistic;
use crate::base::report::Source;
use crate::engine::context::Context;
use crate::game::Game;
use crate::game::shape::Structure;
use crate::solve::misere::builder::Builder;
use crate::solve::misere::game::{HeapGame, HeapRules};
use crate::solve::misere::quotient::Quotient;
use crate::solve::misere::stored::StoredQuotient;
use crate::solve::period::Theorem;
use crate::store::documents::collection::{Collection, Topic};

/// The quotient of a one-heap game, which its normal and its misère play share.
pub struct Quotients<'a> {
    context: &'a Context,
    /// In normal play.
    game: Game,
    collection: Collection,
}

impl<'a> Quotients<'a> {
    pub fn of(context: &'a Context, game: &Game) -> Self {
        let collection = context.collection(Topic::Quotients);
        Self { context, game: game.in_normal_play(), collection }
    }

    /// The theorem by which the quotient of all heaps could be proved.
    pub fn theorem(&self) -> Option<Theorem> {
        Theorem::covering(&self.game)
    }

    /// What is stored, which may be the quotient of no heaps.
    pub fn stored(&self) -> Result<Quotient> {
        let read = self.collection.get::<StoredQuotient>(self.game.table_name());
        let Some(stored) = self.context.unless_unusable(read, || true)? else {
            return Ok(Quotient::default());
        };
        stored.restore().map_err(|error| self.advised(error))
    }

    /// Extends the quotient to cover heap `last`. What is finished is stored, also after a failure.
    pub fn extend(&self, quotient: &mut Quotient, last: u64, control: &Control) -> Result<()> {
        let before = quotient.heaps();
        let rules = HeapRules::new(&self.game, control);
        // Like a kernel, the builder goes by the shape of the moves. `verify` goes by the rules.
        let game: &dyn HeapGame = if let Structure::Octal(code) = &self.game.structure { code } else { &rules };
        let outcome = Builder { game, theorem: self.theorem(), most_order: u64::MAX, control }.extend(quotient, last);
        if quotient.heaps() > before {
            self.context.report.used(Source::Computed);
        }
        if quotient.heaps() > before && self.context.is_worth_storing() {
            self.context.unless_unusable(self.store(quotient).map(Some), || true)?;
        }
        outcome.map_err(|error| self.advised(error))
    }

    /// The stored quotient, extended to cover heap `last`.
    pub fn reaching(&self, last: u64, control: &Control) -> Result<Quotient> {
        let mut quotient = self.stored()?;
        self.extend(&mut quotient, last, control)?;
        self.context.report.used(Source::Stored);
        Ok(quotient)
    }

    /// Another process may have gone further meanwhile.
    fn store(&self, quotient: &Quotient) -> Result<()> {
        self.context.catalog.stored_table(&self.game).keep_recipe()?;
        let new = StoredQuotient::from(quotient);
        let is_further = |old: Option<StoredQuotient>| old.is_none_or(|old| new.reaches_beyond(&old));
        self.collection.update(self.game.table_name(), |old| Ok(is_further(old).then(|| new.clone())))
    }

    fn advised(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Damaged => error.with_help(format!("`drop {} with proofs` and compute it again", self.game)),
            _ => error,
        }
    }
}

/// Whether this is a one-heap game or its `misere`.
pub fn has_quotient(game: &Game) -> bool {
    game.is_one_heap() && matches!(game.statistic, Statistic::Grundy | Statistic::Misere)
}

/// Deletes a game's stored quotient, and says whether there was one.
pub fn delete(context: &Context, game: &Game) -> Result<bool> {
    let Quotients { game: plain, collection, .. } = Quotients::of(context, game);
    Ok(has_quotient(game) && collection.remove(plain.table_name())?)
}

/// Proves a game's stored quotient again, if it has one. Gives the number of its heaps, and 1 if it is wrong.
pub fn verify(context: &Context, game: &Game) -> Result<(u64, u64)> {
    if !has_quotient(game) {
        return Ok((0, 0));
    }
    let Quotients { game, collection, .. } = Quotients::of(context, game);
    let Some(stored) = collection.get::<StoredQuotient>(game.table_name())? else {
        return Ok((0, 0));
    };
    let heaps = stored.images.len() as u64;
    match stored.recheck(&game, context.control()) {
        Ok(()) => Ok((heaps, 0)),
        Err(error) if matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Input) => {
            context.report.found(format!("{error}; `drop {game} with proofs` and compute it again"));
            Ok((heaps, 1))
        }
        Err(error) => Err(error),
    }
}
