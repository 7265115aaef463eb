//! The commands that look after what is stored.

mod archives;
mod repair;
mod status;

pub use archives::inspector::open;

use super::answer::Reply;
use super::context::Context;
use super::games;
use super::heaps::quotients;
use super::kept::Kept;
use super::plan::{Plan, Setting};
use super::proofs::stored::forget_proofs;
use crate::base::error::Result;
use crate::game::Game;
use crate::syntax::family::stored::StoreCommand;
use crate::syntax::term::Term;

pub fn bind<'a>(setting: Setting<'a>, command: &'a StoreCommand<'a>) -> Result<Plan<'a>> {
    match command {
        StoreCommand::Status => Ok(Plan::rows("checking", ["game", "complete_to", "values", "bytes"], status::status)),
        StoreCommand::Repair => Ok(Plan::rows("repairing", ["game", "kept", "rebuilt"], repair::repair)),
        StoreCommand::Drop { game, with_proofs } => drop_table(setting, game, *with_proofs),
        StoreCommand::Export { game, file } => archives::export::export(setting, game.as_ref(), file),
        StoreCommand::Import(file) => archives::import::import(setting, file),
    }
}

fn drop_table<'a>(setting: Setting<'a>, term: &Term, with_proofs: bool) -> Result<Plan<'a>> {
    let game = games::resolve(setting.context, term)?;
    setting.context.catalogue.folder.refuse_if_archive()?;
    let also = if with_proofs { ", with its proofs, quotient and kept values" } else { "" };
    let detail = format!("the table of {game}{also}");
    let question = format!("Delete {detail}? [y/N] ");
    let plan = Plan::effect("deleting", move |context| {
        let table = &context.catalogue.table(&game).table;
        if !setting.frontend.confirm(&question) {
            context.control().note("nothing was deleted");
        } else if !((with_proofs && forget_documents(context, &game)?) | table.delete()?) {
            let what = if with_proofs { "nothing" } else { "no table" };
            context.control().note(format!("{what} of {game} is stored"));
        }
        Ok(Reply::DONE)
    });
    Ok(plan.detailed(detail))
}

/// Deletes the proofs, quotients and kept values of a game, and says whether there were any.
fn forget_documents(context: &Context, game: &Game) -> Result<bool> {
    Ok(forget_proofs(context, game)? | quotients::delete(context, game)? | Kept::forget(context, game)?)
}
