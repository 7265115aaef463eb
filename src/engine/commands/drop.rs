//! `drop`.

use crate::base::error::Result;
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::catalog::proofs::forget_proofs;
use crate::engine::catalog::{games, quotients};
use crate::engine::context::Context;
use crate::engine::frontend::Frontend;
use crate::game::Game;
use crate::syntax::term::Term;

/// What is to be deleted.
pub struct Deletion {
    game: Game,
    with_proofs: bool,
}

impl Deletion {
    pub fn bind(context: &Context, term: &Term, with_proofs: bool) -> Result<Self> {
        let game = games::resolve(context, term)?;
        context.catalog.folder.refuse_if_archive()?;
        Ok(Self { game, with_proofs })
    }

    pub fn detail(&self) -> String {
        if self.game.is_on_graphs() {
            return format!("the stored positions of {}", self.game.for_positions());
        }
        let also = if self.with_proofs { ", with its proofs, quotient and kept values" } else { "" };
        format!("the table of {}{also}", self.game)
    }

    pub fn run(&self, context: &Context, frontend: &dyn Frontend) -> Result<()> {
        let Self { game, with_proofs } = self;
        if !frontend.confirm(&format!("Delete {}? [y/N] ", self.detail())) {
            context.control().note("nothing was deleted");
        } else if !((*with_proofs && forget_documents(context, game)?)
            | ((*with_proofs || game.is_on_graphs())
                && StoredPositions::forget(&context.catalog, game, context.control())?)
            | context.catalog.stored_table(game).table.delete()?)
        {
            let what = if *with_proofs { "nothing" } else { "no table" };
            context.control().note(format!("{what} of {game} is stored"));
        }
        Ok(())
    }
}

/// Deletes the proofs and quotients of a game, and says whether there were any.
fn forget_documents(context: &Context, game: &Game) -> Result<bool> {
    Ok(forget_proofs(context, game)? | quotients::delete(context, game)?)
}
