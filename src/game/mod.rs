//! The games: their rules, and the theorems that answer where no table reaches.
//!
//! A game names a space and states its moves, nearly always in the rule language. It owns no ranking,
//! parsing or storage. Adding one is a file in [`builtin`] and a line in [`registry`].

pub mod builtin;
pub mod code;
pub mod defined;
pub mod evaluated;
pub mod formulas;
mod graph_position;
pub mod heaps;
pub mod options;
pub mod period;
pub mod recipe;
pub mod registry;
pub mod rules;
pub mod shape;
pub mod shipped;
pub mod text;
pub mod theory;

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::nimber::Statistic;
use crate::expr::ruleset::Ruleset;
use crate::select::board::{Board, pile_count};
use crate::space::Space;
use crate::space::field::Field;
use crate::space::notation::{Form, Notation, ambiguous_commas};
use crate::space::position::Position;
use crate::space::symmetry::Symmetry;
use rules::Rules;
use shape::Structure;
use theory::Theory;

/// A game and the statistic that `value` stands for, such as `wythoff` or `misere(nim(3))`.
///
/// Make one by parsing its name.
#[derive(Clone)]
pub struct Game {
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) statistic: Statistic,
    pub(crate) space: Arc<dyn Space>,
    pub(crate) structure: Structure,
    /// The published theorems about the statistic.
    pub(crate) theory: Option<Arc<dyn Theory>>,
    /// The game in normal play, unless that is this one.
    plain: Option<Arc<Game>>,
    /// The game on one heap, if this is `heaps` of it.
    single: Option<Arc<Game>>,
    /// The name as the user chose it, tidied.
    label: String,
    /// The name that all aliases share.
    table: String,
}

impl Game {
    pub(crate) fn new(rules: Arc<dyn Rules>, label: String) -> Self {
        let (space, structure, table) = (rules.space(), rules.structure(), rules.name());
        let theory = rules.clone().theory(Statistic::Grundy);
        Self { rules, statistic: Statistic::Grundy, space, structure, theory, plain: None, single: None, label, table }
    }

    /// The same rules under `loopy`, `misere`, `remoteness` or `outcome`, which is the `word`.
    fn with_statistic(self, statistic: Statistic, word: &str) -> Result<Self> {
        let statistic = match (statistic, self.statistic) {
            (_, Statistic::Grundy) => statistic,
            (Statistic::Outcome, Statistic::Misere) => Statistic::MisereOutcome,
            (Statistic::Misere, Statistic::Loopy(Statistic::Grundy)) => Statistic::Loopy(&Statistic::Misere),
            (Statistic::Remoteness, Statistic::Loopy(Statistic::Grundy)) => Statistic::Loopy(&Statistic::Remoteness),
            (Statistic::Outcome, Statistic::Loopy(Statistic::Grundy)) => Statistic::Loopy(&Statistic::Outcome),
            (Statistic::Outcome, Statistic::Loopy(Statistic::Misere)) => Statistic::Loopy(&Statistic::MisereOutcome),
            (Statistic::Loopy(_), _) if !self.is_loopy() => {
                let error = Error::input(format!("`loopy` takes a plain game, not `{self}`"));
                return Err(error.with_help("put `loopy` inside, as in `misere(loopy(epstein))`"));
            }
            _ => return Err(Error::input(format!("`{word}` takes a plain game, not `{self}`"))),
        };
        let (label, table) = (format!("{word}({})", self.label), format!("{word}({})", self.table));
        let plain = Some(Arc::new(self.in_normal_play()));
        if let Statistic::Loopy(_) = statistic {
            return Ok(Self {
                statistic,
                theory: None,
                structure: Structure::General,
                single: None,
                plain,
                label,
                table,
                ..self
            });
        }
        // Misère play on one heap has a solver of its own for sums.
        if self.rules.splits() && !(statistic == Statistic::Misere && self.is_one_heap()) {
            let error = Error::input(format!(
                "`{self}` splits heaps, and `{word}` values of several heaps do not add up as Grundy values do"
            ));
            return Err(match self.single_heap() {
                Some(single) => error.with_help(format!("`{word}(heaps({single}))` has any number of heaps")),
                None => error,
            });
        }
        Ok(Self { statistic, theory: self.rules.clone().theory(statistic), plain, label, table, ..self })
    }

    /// So many heaps of this game, or any number of them.
    fn several_heaps(self, count: Option<usize>) -> Result<Self> {
        if !self.is_one_heap() {
            return Err(Error::input(format!("`heaps` takes a game on one heap, not `{self}`")));
        }
        if self.statistic != Statistic::Grundy {
            let error = Error::input(format!("`heaps` takes a plain game, not `{self}`"));
            return Err(error.with_help("put `heaps` inside, as in `misere(heaps(kayles))`"));
        }
        let label = count.map_or(format!("heaps({self})"), |count| format!("heaps({self},{count})"));
        let game = Self::new(heaps::rules::build(self.rules.clone(), count)?, label);
        Ok(Self { single: Some(Arc::new(self)), ..game })
    }

    /// Whether its rules are a definition, whose options may rank anywhere.
    pub(crate) fn is_defined(&self) -> bool {
        self.rules.recipe().is_some() && self.rules.ruleset().is_some()
    }

    /// Its rules, if machine code can fill its table. That takes a box of cells, in which a total or a weight is a small corner.
    pub(crate) fn rules_for_cells(&self) -> Option<Arc<Ruleset>> {
        self.rules.ruleset().filter(|_| !matches!(self.space.level_field(), Field::Total | Field::Weight))
    }

    /// Its rules in the language, for proofs and for other games to borrow. Its table may be in another order than theirs.
    pub(crate) fn ruleset(&self) -> Result<Arc<Ruleset>> {
        if let Some(rules) = self.rules.ruleset() {
            return Ok(rules);
        }
        let table = self.rules.name();
        let rules = self.rules.text().ok_or_else(|| text::unwritten(&table))?.ruleset(&table)?;
        match rules.board.is_within_limits() {
            true => Ok(Arc::new(rules)),
            false => Err(limits::PILES.exceeded().within(text::unwritten(&table))),
        }
    }

    /// A `define` command for it, if the language can state it.
    pub(crate) fn definition(&self) -> Option<String> {
        match self.rules.recipe() {
            Some(recipe) => recipe.texts.commands.last().map(|(text, _)| text.clone()),
            None => self.rules.text().map(|text| text.definition(&self.rules.name())),
        }
    }

    /// Whether a position is a heap, or several side by side.
    pub(crate) fn is_one_heap(&self) -> bool {
        self.space.level_field() == Field::Heap
    }

    /// Whether play may go on for ever.
    pub(crate) fn is_loopy(&self) -> bool {
        matches!(self.statistic, Statistic::Loopy(_))
    }

    /// The remoteness of a loopy game in normal play.
    pub(crate) fn remoteness_of_loopy(&self) -> Option<Self> {
        let loopy = self.in_normal_play().with_statistic(Statistic::Loopy(&Statistic::Grundy), "loopy").ok()?;
        loopy
            .with_statistic(Statistic::Remoteness, "remoteness")
            .ok()
            .filter(|_| !self.statistic.without_loops().is_misere())
    }

    /// Whether a position is a graph.
    pub(crate) fn is_on_graphs(&self) -> bool {
        self.space.level_field() == Field::Vertices
    }

    /// The game under which positions are stored by themselves. On graphs, an outcome is a fact about a value.
    pub(crate) fn for_positions(&self) -> Self {
        match self.statistic {
            Statistic::Outcome if self.is_on_graphs() => self.in_normal_play(),
            Statistic::MisereOutcome if self.is_on_graphs() => {
                self.in_normal_play().with_statistic(Statistic::Misere, "misere").unwrap_or_else(|_| self.clone())
            }
            _ => self.clone(),
        }
    }

    /// The game on one heap in normal play, if this is `heaps` of it.
    pub(crate) fn single_heap(&self) -> Option<Self> {
        self.single.as_deref().cloned()
    }

    /// The same rules, with Grundy values.
    pub(crate) fn in_normal_play(&self) -> Self {
        self.plain.as_deref().unwrap_or(self).clone()
    }

    /// Whether this is misère play on several heaps or none, of which a table of single heaps says nothing.
    pub(crate) fn is_misere_sum(&self, position: &Position) -> bool {
        self.statistic.is_misere() && self.is_one_heap() && position.piles().len() != 1
    }

    /// Whether heap 0 stands for no heap at all, as it does in a one-heap game unless it has a move.
    pub(crate) fn omits_empty_heaps(&self) -> Result<bool> {
        Ok(self.is_one_heap() && !self.rules.has_move(&mut [0])?)
    }

    /// Whether these coordinates are a position of the game. Any others must not be ranked.
    pub(crate) fn is_on_board(&self, position: &[u64]) -> bool {
        self.space.contains(position) && !self.rules.is_defeated(position)
    }

    /// The same game, called by the name of its table.
    pub(crate) fn unnamed(&self) -> Self {
        Self { label: self.table.clone(), ..self.clone() }
    }

    /// The game whose table keeps only where this one's value is 0, if there is one.
    pub(crate) fn outcomes(&self) -> Option<Self> {
        self.clone().with_statistic(Statistic::Outcome, "outcome").ok().filter(|_| !self.is_loopy())
    }

    /// The name of the game's table. Aliases share one: `kayles` gives `octal(0.77)`.
    pub fn table_name(&self) -> &str {
        &self.table
    }

    /// Refuses to add this game's values to others, unless they are Grundy values.
    pub(crate) fn require_additive(&self, what: &str) -> Result<()> {
        if self.statistic.without_loops() == Statistic::Grundy {
            return Ok(());
        }
        Err(Error::input(format!("`{self}` cannot take {what}: its values do not add up as Grundy values do")))
    }

    /// The position that `notation` means in this game.
    pub(crate) fn position(&self, notation: &Notation) -> Result<Position> {
        self.read(notation).map_err(|error| error.at(&notation.span))
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        if let (Form::Start, [total]) = (notation.form, &notation.items[..]) {
            let start = self.rules.start(&total.number(limits::DIGITS)?);
            return start.ok_or_else(|| Error::input("`n=` names a start only in the Zeckendorf games"));
        }
        if notation.form == Form::Graph {
            let help = "`use` a game on graphs, such as `node_kayles`";
            let refusal = || Error::input(format!("`{self}` is not played on a graph")).with_help(help);
            return if self.is_on_graphs() { graph_position::read(notation.items[0]) } else { Err(refusal()) };
        }
        if notation.form == Form::Grouped {
            if pile_count(&*self.space) == 0 {
                return Err(ambiguous_commas());
            }
            return self.read(&Notation { form: Form::Plain, ..notation.clone() });
        }
        let position = self.space.read(notation)?;
        if self.space.parts(&position).len() > 1 && !self.is_misere_sum(&position) && !self.is_loopy() {
            self.require_additive("several heaps")?;
        }
        if self.rules.is_defeated(&self.space.coordinates(&position)) {
            return Err(Error::input("a defeated position is off the board, and has no value"));
        }
        Ok(position)
    }
}

impl Board for Game {
    fn space(&self) -> &Arc<dyn Space> {
        &self.space
    }

    fn symmetry(&self) -> Result<Symmetry> {
        self.rules.symmetry()
    }

    fn statistic(&self) -> Statistic {
        self.statistic
    }

    fn has_starts(&self) -> bool {
        self.rules.start(&BigUint::ZERO).is_some()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}
