//! A typed position as a search takes it.

use crate::game::Game;
use crate::space::position::Position;

/// The rules of a built-in game are walked only for piles below this.
const LARGEST_PILE: u64 = 1 << 62;

/// The coordinates that the rules take for a position, if it is not too large for them.
pub fn coordinates(game: &Game, position: &Position) -> Option<Vec<u64>> {
    let simplified = game.rules.simplified(position, game.statistic);
    let mut coordinates = game.space.coordinates(simplified.as_ref().unwrap_or(position));
    if !game.is_defined() {
        let level = game.space.level(&coordinates);
        coordinates.iter().chain([&level]).all(|&number| number < LARGEST_PILE).then_some(())?;
        game.space.pad(&mut coordinates);
    }
    // A graph gets its canonical form only where it meets the store, as that is slow.
    if !game.is_on_graphs() {
        game.space.canonical(&mut coordinates);
    }
    Some(coordinates)
}
