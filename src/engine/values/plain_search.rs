//! The search of every position that play can reach, which stops at the table and at the stored positions.

use rustc_hash::FxHashMap;

use super::graph_search::Occasion;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::knowledge::Knowledge;
use crate::base::nimber::Nimber;
use crate::base::report::{Report, Source};
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::catalog::reader::Reader;
use crate::engine::context::Context;
use crate::game::Game;
use crate::solve::search::Search;
use crate::solve::solver::Progress;

/// The least work that a search does for each position that it asks about.
const A_POSITION: u64 = 1_000;

pub struct PlainSearcher {
    pub stored: StoredPositions,
    reader: Option<Reader>,
    /// The stored values by their keys, once they have been read.
    values: FxHashMap<Vec<u8>, Nimber>,
    asked: u64,
    search: Option<Search>,
}

impl PlainSearcher {
    pub fn new(context: &Context, game: &Game, occasion: Occasion) -> Result<Self> {
        let reader = Reader::if_readable(&context.catalog.table(game))?;
        let (stored, mut search) =
            (StoredPositions::open(&context.catalog, game, context.control())?, Search::new(game));
        if occasion == Occasion::Compute {
            let stored = stored.clone();
            let solved = |(position, value)| (position, Knowledge::solved(value));
            search = search
                .with_checkpoints(Box::new(move |found| stored.add(found.into_iter().map(solved).collect(), true)));
        }
        Ok(Self { stored, reader, values: FxHashMap::default(), asked: 0, search: Some(search) })
    }

    /// The value of a position in the table, or among the stored ones if those have been read.
    fn at_hand(&mut self, game: &Game, position: &[u64]) -> Result<Option<Nimber>> {
        if let Some(reader) = self.reader.as_mut().filter(|reader| game.space.level(position) <= reader.level()) {
            return reader.value(position).map(Some);
        }
        self.asked += 1;
        if self.stored.is_due(A_POSITION * self.asked) {
            let values = &mut self.values;
            self.stored.read_all(&mut |position, known| {
                values.extend(known.value().map(|value| (game.space.key(&position), value)));
                Ok(())
            })?;
        }
        Ok(if self.values.is_empty() { None } else { self.values.get(&game.space.key(position)).copied() })
    }

    /// The value of a position, if it is in the table or stored by itself.
    pub fn known(&mut self, game: &Game, position: &[u64]) -> Result<Option<Nimber>> {
        if let Some(value) = self.at_hand(game, position)? {
            return Ok(Some(value));
        }
        // A store that cannot be read by key is now due to be read whole.
        self.stored.look_up(position)?.value().map_or_else(|| self.at_hand(game, position), |value| Ok(Some(value)))
    }

    /// The value of a position, unless the search gives up.
    pub fn value(
        &mut self,
        game: &Game,
        position: &[u64],
        control: &Control,
        report: &Report,
    ) -> Result<Option<Nimber>> {
        if let Some(value) = self.known(game, position)? {
            report.used(Source::Stored);
            return Ok(Some(value));
        }
        let Some(mut search) = self.search.take_if(|_| !control.budget().is_spent()) else { return Ok(None) };
        let progress = Progress { control, task: "searching", done: 0, total: 0 };
        let value = search.value(position, &mut |position| self.at_hand(game, position), &progress);
        self.search = Some(search);
        Ok(control.unless_spent(value)?.inspect(|_| report.used(Source::Computed)))
    }
}
