//! Checking the positions in an archive: against the rules as far as a moment allows, and against those that are here.

use super::spot_check::MOMENT;
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{clipped, counted, grouped};
use crate::engine::catalog::positions::coordinates_at;
use crate::engine::context::Context;
use crate::engine::values::search::can_search;
use crate::engine::values::stored_check::PositionChecker;
use crate::game::Game;
use crate::solve::method::Trust;
use crate::store::documents::collection::Topic;
use crate::store::positions::{PositionStore, in_document};

/// No mex is greater, as no position has more options, and no remoteness that a search finds.
const GREATEST: u32 = 1 << 28;

fn written(game: &Game, position: &[u64]) -> String {
    clipped(&game.space.write(&game.space.position(position)), 200)
}

/// Fails unless one document holds only positions of the game, of which the smallest have the values that the rules give.
pub fn inspect(archive: &Context, game: &Game, key: &str) -> Result<()> {
    if game.for_positions().table_name() != game.table_name() || !can_search(game) {
        return Err(Error::input(format!("no positions are stored for {game}")));
    }
    let mut positions = Vec::new();
    for (key, known) in in_document(&archive.collection(Topic::Positions), key)? {
        archive.control().check()?;
        let position =
            coordinates_at(game, &key).filter(|position| game.is_on_board(position) && known.least() <= GREATEST);
        positions.push((
            position.ok_or_else(|| Error::input("it holds something that is no position with a value"))?,
            known,
        ));
    }
    positions.sort_by_key(|(position, known)| (known.cost(), game.space.level(position)));
    let control = archive.control().within(Budget::new(4.0 * MOMENT));
    let mut checker = PositionChecker::new(game, &positions, Trust::Tuned, &control)?;
    for (checked, (position, known)) in positions.iter().enumerate() {
        // The rules of a built-in game are not made for the largest piles.
        let is_walked = game.is_defined() || game.space.level(position) < 1 << 20;
        match if is_walked { checker.agrees(position, *known, &control) } else { Err(Error::limit("too large")) } {
            Ok(true) => {}
            Ok(false) => return Err(Error::input(format!("the rules contradict it at {}", written(game, position)))),
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            Err(_) => {
                let (all, checked) = (counted(positions.len(), "position"), grouped(checked));
                let note = format!(
                    "of the archive's {all} of {game}, the {checked} cheapest agree with the rules; `verify` checks them all"
                );
                archive.control().note(note);
                break;
            }
        }
    }
    Ok(())
}

/// Fails if a position has one value in the archive and another here.
pub fn require_agreement(game: &Game, [ours, theirs]: &[PositionStore; 2]) -> Result<()> {
    let mut own = rustc_hash::FxHashMap::default();
    ours.each(&mut |(key, known)| {
        own.insert(key, known);
        Ok(())
    })?;
    theirs.each(&mut |(key, offered)| match own
        .get(&key)
        .filter(|known| known.contradicts(offered))
        .and(coordinates_at(game, &key))
    {
        None => Ok(()),
        Some(position) => Err(Error::input(format!(
            "the archive's value of {} in {game} differs from this one",
            written(game, &position)
        ))
        .with_help("nothing was changed; `verify` here and with `--db` on the archive shows which is wrong")),
    })
}
