//! The values of a loopy game: from its table, from its stored positions, or from a search as wide as the budget allows.
//!
//! A table holds the levels before the first that has an undecided position. `compute` stores the decided ones after it by key.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::coordinates::coordinates;
use crate::base::block::BLOCK_LEN;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::knowledge::Knowledge;
use crate::base::limits::HORIZON;
use crate::base::nimber::{Nimber, Outcome, Statistic};
use crate::base::report::{Report, Source};
use crate::base::threads::locked;
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::catalog::reader::Reader;
use crate::engine::catalog::tables::{Catalog, GameTable};
use crate::game::Game;
use crate::game::options::{GO_ON, completed};
use crate::game::theory::Known;
use crate::solve::loopy::method::{TableSearch, others_for};
use crate::solve::loopy::search::{Distance, LoopySearch, Need, Node};
use crate::solve::loopy::verdict::Verdict;
use crate::solve::method::Trust;
use crate::space::position::Position;
use crate::space::walk::{Region, Step};

/// The entries that are stored at a time.
const BATCH: usize = 1 << 18;
/// The work of a row, as far as it decides when to read all the stored positions.
const A_ROW: u64 = 1_000;

/// The coordinates of positions side by side.
type Parts = Vec<Vec<u64>>;

/// What a search needs of the command that it serves.
pub trait Caller {
    fn control(&self) -> &Control;
    /// For work that has no end of its own.
    fn budgeted_share(&self) -> Control;
    fn report(&self) -> &Report;
    /// What the command knows of another loopy game.
    fn loopy_source(&self, game: &Game) -> Result<Option<Arc<Mutex<LoopySource>>>>;
}

/// What one command knows of a loopy game.
pub struct LoopySource {
    game: Game,
    reader: Option<Reader>,
    stored: StoredPositions,
    /// The stored positions by their keys, once they have been read.
    read: FxHashMap<Vec<u8>, Knowledge>,
    asked: u64,
    search: Option<LoopySearch>,
    /// Whether that has the rows of a listing, and so must not give way to the search of one position.
    has_rows: bool,
    /// Whether a note has said that more could be found.
    has_advised: bool,
}

impl LoopySource {
    pub fn new(catalog: &Catalog, game: &Game, control: &Control) -> Result<Self> {
        let (reader, stored) =
            (Reader::if_readable(&catalog.table(game))?, StoredPositions::open(catalog, game, control)?);
        Ok(Self {
            game: game.clone(),
            reader,
            stored,
            read: FxHashMap::default(),
            asked: 0,
            search: None,
            has_rows: false,
            has_advised: false,
        })
    }

    pub fn has_rows(&self) -> bool {
        self.has_rows
    }

    /// Searches all the positions up to a level, and extends the table as far as they are decided.
    ///
    /// Where the work has no bound, the decided ones past the table are stored too. It gives how many are undecided.
    pub fn solve_table(&mut self, table: &GameTable, level: u64, control: &Control) -> Result<u64> {
        let is_asked_for = !control.budget().is_bounded();
        let others = if is_asked_for { others_for(self.game.space.size(level)?) } else { HORIZON.most };
        let solved = TableSearch::run(&self.game, level, Trust::Tuned, others as usize, control)?;

        let manifest = table.table.manifest()?;
        // Only whole levels are stored, so that solving one again never has to decide more than the table holds.
        let (space, mut appender) = (&self.game.space, table.appender(&manifest)?);
        let whole =
            space.complete_level(solved.first_undecided(manifest.values)?).map_or(Ok(0), |level| space.size(level))?;
        let filled = (manifest.values..whole).step_by(BLOCK_LEN).try_for_each(|first| {
            control.tick("storing", first, whole)?;
            appender.push(&solved.codes(first..whole.min(first + BLOCK_LEN as u64))?)
        });
        let end = appender.end();
        appender.finish_after(filled, None)?;

        let (mut found, mut undecided) = (Vec::new(), 0);
        solved.each_of(end..solved.size(), |position, verdict| {
            undecided += u64::from(verdict.code().is_none());
            found.extend((verdict != Verdict::UNKNOWN).then(|| (position.to_vec(), verdict.knowledge())));
            if found.len() == BATCH && is_asked_for {
                self.stored.add(std::mem::take(&mut found), true)?;
            }
            Ok(is_asked_for)
        })?;
        self.stored.add(if is_asked_for { found } else { Vec::new() }, true)?;
        (self.search, self.has_rows) = (Some(solved.search), true);
        Ok(undecided)
    }

    /// Searches the positions of a region together. With `stores`, all that is found of them is stored. It gives how many
    /// are undecided.
    pub fn solve_region(&mut self, region: &dyn Region, stores: bool, control: &Control) -> Result<u64> {
        let (mut walk, mut rows) = (region.walk(), Vec::new());
        loop {
            control.check()?;
            match walk.step() {
                Step::Done => return self.solve_rows(rows, stores, control),
                Step::Found if !self.game.rules.is_defeated(walk.position()) => rows.push(walk.position().to_vec()),
                _ => {}
            }
        }
    }

    fn solve_rows(&mut self, rows: Vec<Vec<u64>>, stores: bool, control: &Control) -> Result<u64> {
        let mut open = Vec::new();
        for mut row in rows {
            self.game.space.canonical(&mut row);
            if self.stored_verdict(std::slice::from_ref(&row))?.code().is_none() {
                open.push([row]);
            }
        }
        let Some([example]) = open.last() else { return Ok(0) };
        let mut search = LoopySearch::new(&self.game, example, Trust::Tuned);
        let nodes = open.iter().map(|row| search.node(row, control)).collect::<Result<Vec<_>>>()?;
        search.settle(&nodes, Need::Value, nodes.len() + HORIZON.most as usize, control)?;
        let verdicts = || nodes.iter().map(|&node| search.verdict(node));
        let undecided = verdicts().filter(|verdict| verdict.code().is_none()).count() as u64;
        let found = open.into_iter().zip(verdicts()).filter(|&(_, verdict)| stores && verdict != Verdict::UNKNOWN);
        self.stored.add(found.map(|([row], verdict)| (row, verdict.knowledge())).collect(), true)?;
        (self.search, self.has_rows) = (Some(search), true);
        Ok(undecided)
    }

    fn stored_verdict(&mut self, parts: &[Vec<u64>]) -> Result<Verdict> {
        let ([position], space) = (parts, &self.game.space) else { return Ok(Verdict::UNKNOWN) };
        if let Some(reader) = self.reader.as_mut().filter(|reader| space.level(position) <= reader.level()) {
            return reader.value(position).map(Verdict::of_code);
        }
        self.asked += 1;
        let mut known = self.stored.look_up(position)?;
        if self.stored.is_due(A_ROW * self.asked) {
            self.stored.read_all(&mut |position, known| {
                self.read.insert(space.key(&position), known);
                Ok(())
            })?;
        }
        if !self.read.is_empty() {
            known = known.merged(self.read.get(&space.key(position)).copied().unwrap_or_default());
        }
        Ok(Verdict::of_knowledge(known))
    }

    /// The node of some parts, after a search that has met the need if the budget lets it.
    fn searched(&mut self, caller: &dyn Caller, parts: &[Vec<u64>], need: Need) -> Result<(&LoopySearch, Node)> {
        let control = &caller.budgeted_share();
        let known = self
            .search
            .as_mut()
            .map(|search| search.node(parts, control).map(|node| (node, search.has_solved(node))))
            .transpose()?;
        // A window that lacks the position would only slow its search.
        if !known.is_some_and(|(_, is_solved)| is_solved || self.has_rows) {
            self.search = Some(LoopySearch::new(&self.game, parts.first().map_or(&[], Vec::as_slice), Trust::Tuned));
        }
        let search = self.search.as_mut().expect("there is one now");
        let node = search.node(parts, control)?;
        // The rows of a listing have had their share together.
        if need == Need::Remoteness || !self.has_rows || !search.has_solved(node) {
            search.settle_one(node, need, HORIZON.most as usize, control)?;
        }
        Ok((search, node))
    }

    /// What is proved of some positions side by side, as one.
    pub fn verdict(&mut self, caller: &dyn Caller, parts: &[Vec<u64>]) -> Result<Verdict> {
        let stored = self.stored_verdict(parts)?;
        if stored.code().is_some() {
            caller.report().used(Source::Stored);
            return Ok(stored);
        }
        caller.report().used(Source::Computed);
        let (search, node) = self.searched(caller, parts, Need::Value)?;
        let verdict = Some(search.verdict(node)).filter(|&verdict| verdict != Verdict::UNKNOWN).unwrap_or(stored);
        if verdict.code().is_none() && !std::mem::replace(&mut self.has_advised, true) {
            caller.control().note("play runs past what was searched, so not all is decided; `compute` looks further");
        }
        Ok(verdict)
    }

    fn coordinates(&self, positions: &[Position]) -> Option<Parts> {
        positions
            .iter()
            .flat_map(|position| self.game.space.parts(position))
            .map(|part| coordinates(&self.game, &part))
            .collect()
    }

    /// The parts as the search takes them: each by itself where their values add up, and otherwise all as one.
    fn summands(&self, parts: Parts) -> Vec<Parts> {
        let adds_up = self.game.statistic.without_loops() == Statistic::Grundy && !self.game.rules.splits();
        if adds_up { parts.into_iter().map(|part| vec![part]).collect() } else { vec![parts] }
    }

    /// What is known of some positions side by side.
    pub fn known(&mut self, caller: &dyn Caller, positions: &[Position]) -> Result<Known> {
        let Some(parts) = self.coordinates(positions) else { return Ok(Known::Outcome(Outcome::Unknown)) };
        let mut each = Vec::new();
        for parts in self.summands(parts) {
            each.push(match self.verdict(caller, &parts)? {
                Verdict::Value(value) => Known::Value(value.into()),
                Verdict::Open(outcome) => Known::Outcome(outcome),
                infinite => self
                    .exits(caller, &parts)?
                    .map_or(Known::Outcome(infinite.outcome(self.game.statistic)), Known::Infinite),
            });
        }
        Ok(each.into_iter().reduce(Known::plus).unwrap_or(Known::Value(0u8.into())))
    }

    /// The finite values of the options, if the game has Grundy values and those of all the options are known.
    fn exits(&mut self, caller: &dyn Caller, parts: &[Vec<u64>]) -> Result<Option<Vec<Nimber>>> {
        if self.game.statistic.without_loops() != Statistic::Grundy {
            return Ok(None);
        }
        let (mut options, mut exits) = (Vec::new(), Vec::new());
        for place in 0..parts.len() {
            completed(self.game.rules.options(&mut parts[place].clone(), caller.control(), &mut |own| {
                options.push(Vec::from_iter(
                    own.iter().map(|part| part.to_vec()).chain([&parts[..place], &parts[place + 1..]].concat()),
                ));
                GO_ON
            }))?;
        }
        for mut option in options {
            option.iter_mut().for_each(|part| self.game.space.canonical(part));
            match self.verdict(caller, &option)? {
                Verdict::Value(value) => exits.push(value),
                Verdict::Draw | Verdict::Win => {}
                Verdict::Open(_) => return Ok(None),
            }
        }
        exits.sort_unstable();
        exits.dedup();
        Ok(Some(exits))
    }

    /// Whether positions like these are valued as a sum of parts.
    pub fn is_sum(&self, positions: &[Position]) -> bool {
        self.coordinates(positions).is_some_and(|parts| self.summands(parts).len() > 1)
    }

    /// The remoteness of some positions side by side, for the case that they are lost.
    pub fn remoteness(&mut self, caller: &dyn Caller, positions: &[Position]) -> Result<Distance> {
        let Some(parts) = self.coordinates(positions) else { return Ok([0, u32::MAX.into()]) };
        let stored = match self.game.remoteness_of_loopy() {
            Some(timed) if timed.statistic == self.game.statistic => self.stored_verdict(&parts)?,
            Some(timed) if let Some(source) = caller.loopy_source(&timed)? => locked(&source).stored_verdict(&parts)?,
            _ => Verdict::UNKNOWN,
        };
        if let Verdict::Value(moves) = stored {
            return Ok([moves.into(); 2]);
        }
        self.searched(caller, &parts, Need::Remoteness).map(|(search, node)| search.remoteness(node))
    }

    /// What a winner lowers in a sum that has these positions, if their values are known to be finite.
    pub fn counter(&mut self, caller: &dyn Caller, positions: &[Position]) -> Result<Option<Distance>> {
        let (Some(parts), mut total) = (self.coordinates(positions), [0; 2]) else { return Ok(None) };
        for parts in self.summands(parts) {
            let (search, node) = self.searched(caller, &parts, Need::Value)?;
            let Some([least, most]) = search.counter(node) else { return Ok(None) };
            total = [total[0] + least, total[1] + most];
        }
        Ok(Some(total))
    }

    /// Searches each part of a position as far as any search goes, and stores what is found.
    pub fn compute(&mut self, caller: &dyn Caller, position: &Position) -> Result<()> {
        let parts = self.coordinates(std::slice::from_ref(position)).unwrap_or_default();
        if let [whole] = &self.summands(parts.clone())[..]
            && whole.len() > 1
        {
            let mut search = LoopySearch::new(&self.game, &whole[0], Trust::Tuned);
            let node = search.node(whole, caller.control())?;
            search.settle_one(node, Need::Value, HORIZON.most as usize, caller.control())?;
            (self.search, self.has_rows) = (Some(search), true);
            return Ok(());
        }
        self.solve_rows(parts, true, caller.control()).map(drop)
    }
}
