//! The positions that a search has met, each as a node, and the moves between them.
//!
//! Those of a table have the first nodes, and their moves are listed anew by machine code each time, so they take no memory.
//! Any other gets the next node when it is met. Until its moves are listed, play is cut off there.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::table::{Node, Run, Table};
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::limits::LOOPY_POSITIONS;
use crate::expr::native::source::{END_OF_SUM, PART};
use crate::game::Game;
use crate::solve::method::Trust;
use crate::solve::search::keys::Keys;
use crate::solve::search::lister::Lister;
use crate::space::rank::Ranker;

/// The positions between two looks at the budget and at Ctrl-C.
const STRIDE: u64 = 1 << 10;
/// The work of finding the node of an option that is not in the table.
const AN_OPTION: u64 = 40;
/// The work of listing a position that is, and each of its options.
const A_CELL: u64 = 15;
const A_CELLS_OPTION: u64 = 3;

pub struct Window {
    game: Game,
    table: Option<Table>,
    /// Whether the table's moves have been listed that machine code leaves to the rules.
    is_table_listed: bool,
    /// The first node that is not in the table.
    first: Node,
    keys: Keys,
    lister: Lister,
    /// The key of each later node, and back. With [`PART`] set, it is the place of a sum.
    keys_of: Vec<u64>,
    nodes: FxHashMap<u64, Node>,
    /// The keys of the parts of each sum, ascending, and back.
    sums: Vec<Arc<[u64]>>,
    places: FxHashMap<Arc<[u64]>, u64>,
    has_move: FxHashMap<u64, bool>,
    /// The nodes whose moves are held, each with where its options end in `options`.
    listed: Vec<(Node, usize)>,
    options: Vec<Node>,
    /// The nodes whose moves are still to be listed, and those whose moves are past some limit.
    waiting: VecDeque<Node>,
    unlistable: Vec<Node>,
    position: Vec<u64>,
}

impl Window {
    /// Holds no position. `example` is one like those that it will hold.
    pub fn new(game: &Game, example: &[u64], trust: Trust) -> Self {
        Self {
            game: game.clone(),
            table: None,
            is_table_listed: false,
            first: 0,
            keys: Keys::new(game, example),
            lister: Lister::new(game, trust == Trust::Tuned),
            keys_of: Vec::new(),
            nodes: FxHashMap::default(),
            sums: Vec::new(),
            places: FxHashMap::default(),
            has_move: FxHashMap::default(),
            listed: Vec::new(),
            options: Vec::new(),
            waiting: VecDeque::new(),
            unlistable: Vec::new(),
            position: Vec::new(),
        }
    }

    /// Holds every position that has one of these ranks.
    pub fn of_table(game: &Game, ranker: Ranker, trust: Trust) -> Result<Self> {
        let mut window = Self::new(game, &ranker.unrank(ranker.size() - 1), trust);
        window.keys.start(&ranker.unrank(ranker.size() - 1))?;
        let table = Table::new(game, ranker, trust);
        window.first = LOOPY_POSITIONS.check(table.size())? as Node;
        Ok(Self { table: Some(table), ..window })
    }

    /// How many nodes there are, and how many of those are the table's.
    pub fn size(&self) -> usize {
        self.table_size() + self.keys_of.len()
    }

    pub fn table_size(&self) -> usize {
        self.first as usize
    }

    /// Roughly the bytes that it holds.
    pub fn bytes(&self) -> usize {
        50 * self.keys_of.len()
            + 120 * self.sums.len()
            + 16 * self.listed.len()
            + 4 * self.options.len()
            + self.keys.bytes()
    }

    /// The nodes at which play is cut off.
    pub fn cut_off(&self) -> Vec<Node> {
        self.waiting.iter().chain(&self.unlistable).copied().collect()
    }

    /// The table that has the first nodes, if there is one.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The node of a position of the table.
    #[inline]
    pub fn table_node(&self, position: &[u64]) -> Option<Node> {
        let table = self.table.as_ref().filter(|table| self.game.space.level(position) <= table.ranker.level())?;
        Some(table.node(position))
    }

    /// The node of some positions side by side, which is added if it is new.
    pub fn add(&mut self, parts: &[Vec<u64>], control: &Control) -> Result<Node> {
        let keys = parts.iter().map(|part| self.keys.start(part)).collect::<Result<Vec<_>>>()?;
        if let [key] = keys[..] { Ok(self.node_of(key)) } else { self.node_of_sum(keys, control) }
    }

    fn node_of(&mut self, key: u64) -> Node {
        if self.table.is_some() && key & PART == 0 {
            self.keys.position(key, &mut self.position);
            if let Some(node) = self.table_node(&self.position) {
                return node;
            }
        }
        let next = self.size() as Node;
        *self.nodes.entry(key).or_insert_with(|| {
            self.keys_of.push(key);
            self.waiting.push_back(next);
            next
        })
    }

    /// A part with no move plays no part in a sum.
    fn node_of_sum(&mut self, keys: Vec<u64>, control: &Control) -> Result<Node> {
        let mut parts = Vec::new();
        for key in keys {
            let has_move = match self.has_move.get(&key) {
                Some(&has_move) => has_move,
                None => !self.options_of(key, control)?.is_empty(),
            };
            self.has_move.insert(key, has_move);
            parts.extend(has_move.then_some(key));
        }
        parts.sort_unstable();
        if let [key] = parts[..] {
            return Ok(self.node_of(key));
        }
        let place = *self.places.entry(parts.into()).or_insert_with_key(|parts| {
            self.sums.push(parts.clone());
            self.sums.len() as u64 - 1
        });
        Ok(self.node_of(PART | place))
    }

    /// The options of one position, as the lister gives them.
    fn options_of(&mut self, key: u64, control: &Control) -> Result<Vec<u64>> {
        let mut options = Vec::new();
        self.keys.position(key, &mut self.position);
        self.lister.list(&mut self.position, &mut self.keys, &mut options, control)?;
        self.lister.work += AN_OPTION * options.len() as u64;
        Ok(options)
    }

    fn push_options(&mut self, key: u64, control: &Control) -> Result<()> {
        let parts = if key & PART == 0 { Arc::from([key]) } else { self.sums[(key & !PART) as usize].clone() };
        for place in (0..parts.len()).filter(|&place| place == 0 || parts[place - 1] != parts[place]) {
            for option in self.options_of(parts[place], control)?.split_inclusive(|key| key & PART == 0) {
                let node = match *option {
                    [key] if parts.len() == 1 && key != END_OF_SUM => self.node_of(key),
                    _ => {
                        let own = option.iter().filter(|&&key| key != END_OF_SUM).map(|key| key & !PART);
                        self.lister.work += 5 * AN_OPTION;
                        self.node_of_sum(own.chain([&parts[..place], &parts[place + 1..]].concat()).collect(), control)?
                    }
                };
                self.options.push(node);
            }
        }
        Ok(())
    }

    /// Lists the moves of a node. Where they are past a limit, as by an overflow, play stays cut off.
    fn list(&mut self, node: Node, key: u64, control: &Control) -> Result<()> {
        let start = self.options.len();
        let Err(error) = self.push_options(key, control) else {
            self.listed.push((node, self.options.len()));
            return Ok(());
        };
        self.options.truncate(start);
        if error.kind() == ErrorKind::Limit && !control.budget().is_spent() {
            self.unlistable.push(node);
            return Ok(());
        }
        self.waiting.extend((node >= self.first).then_some(node));
        Err(error)
    }

    /// Lists the moves of so many more nodes, nearest first, and says whether there was any that matters.
    pub fn widen(&mut self, count: usize, matters: &dyn Fn(Node) -> bool, control: &Control) -> Result<bool> {
        let (mut passed, mut listed, mut outcome) = (Vec::new(), 0, Ok(()));
        while listed < count as u64
            && outcome.is_ok()
            && let Some(node) = self.waiting.pop_front()
        {
            if !matters(node) {
                passed.push(node);
                continue;
            }
            listed += 1;
            outcome = self.list(node, self.keys_of[(node - self.first) as usize], control);
            if listed % STRIDE == 0 || self.lister.work > 1_000 * STRIDE {
                outcome = outcome.and_then(|()| self.pay(self.size() as u64, 0, control));
            }
        }
        passed.into_iter().rev().for_each(|node| self.waiting.push_front(node));
        outcome.map(|()| listed > 0)
    }

    fn pay(&mut self, done: u64, total: u64, control: &Control) -> Result<()> {
        LOOPY_POSITIONS.check(self.size())?;
        control.observer().progress("listing moves", done, total);
        control.spend(std::mem::take(&mut self.lister.work))?;
        if control.budget().has_room_for(self.bytes() as f64) {
            Ok(())
        } else {
            control.require_memory(self.bytes() as f64, || "this search".into())
        }
    }

    /// Visits each node whose moves are known, with its options. The first time, that may add nodes.
    #[inline]
    pub fn each_run(&mut self, control: &Control, mut visit: impl FnMut(Run)) -> Result<()> {
        let (size, mut position) =
            self.table.as_ref().map_or((0, Vec::new()), |table| (table.ranker.size(), table.first()));
        let mut done = 0;
        while done < size {
            let table = self.table.as_mut().expect("it has positions");
            let (node, mut count) = (table.node(&position), 1);
            match table.list(node, &position) {
                Some(run) => {
                    count = run.ends.len() as u64;
                    self.lister.work += A_CELL * count + A_CELLS_OPTION * run.options.len() as u64;
                    visit(run);
                }
                None if self.is_table_listed || self.game.rules.is_defeated(&position) => {}
                None => self.keys.key(&position).and_then(|key| self.list(node, key, control))?,
            }
            if done == 0 || self.lister.work > 1_000 * STRIDE {
                self.pay(done, size, control)?;
            }
            self.table.iter().for_each(|table| table.advance(&mut position, done..done + count));
            done += count;
        }
        self.is_table_listed = true;
        control.budget().spend(std::mem::take(&mut self.lister.work));
        let (mut start, mut options) = (0, Vec::new());
        for &(first, end) in &self.listed {
            options.clear();
            options.extend(self.options[std::mem::replace(&mut start, end)..end].iter().map(|&node| i64::from(node)));
            visit(Run { first, ends: &[options.len() as i64], options: &options });
        }
        Ok(())
    }
}
