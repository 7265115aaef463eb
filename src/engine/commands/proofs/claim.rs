//! A claim with its names resolved, and the way from it to a verdict.

use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::document::Document;
use crate::automata::game::{domain, play};
use crate::automata::logic::compile::Compiler;
use crate::automata::lower::claim::{Claim, is_solution, lower_claim};
use crate::automata::lower::fractions::fractions;
use crate::automata::lower::needs::Needs;
use crate::automata::lower::setting::{Mentioned, Reading, Setting};
use crate::automata::proof::claims::{Verdict, prove_statement};
use crate::automata::proof::strategy::prove_strategy;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::quoted;
use crate::engine::catalog::proofs::strongest;
use crate::expr::check::{self, Scope};
use crate::expr::tree::{Formula, Node};
use crate::game::Game;
use crate::select::board::{pile_count, resolve_field};
use crate::space::field::Field;
use crate::space::symmetry::Symmetry;
use crate::store::documents::collection::Collection;
use crate::syntax::proof::Assertion;
use crate::syntax::term::Term;
use crate::syntax::tree::Name;

/// Finds the game of `value[GAME]`.
pub type Resolver<'a> = &'a dyn Fn(&Term) -> Result<Game>;

/// A checked claim.
pub struct Stated {
    game: Game,
    text: String,
    is_strategy: bool,
    formula: Formula,
    names: Names,
}

/// What the names in a claim have turned out to mean.
#[derive(Default)]
struct Names {
    /// By the index in the formula.
    fields: Vec<Field>,
    /// The fields that go by a name of the game's definition.
    declared: Vec<(String, Field)>,
    /// By the index in the formula, each as it was written.
    games: Vec<(String, Game)>,
}

/// A verdict, and the names of the numbers in its counterexample if they are not just the piles.
pub type Decided = (Verdict, Option<Vec<String>>);

impl Stated {
    /// Checks a claim. `declared` gives names of piles that the game's present definition may lack.
    pub fn bind(game: &Game, assertion: &Assertion, declared: &[(String, Field)], resolve: Resolver) -> Result<Self> {
        let mut scope = ClaimScope { game, declared, resolve, names: Names::default() };
        let formula = if assertion.is_strategy {
            let axes = pile_count(&*game.space).max(usize::from(game.space.fields().contains(&Field::Heap)));
            check::number(&assertion.expression, &mut StrategyScope { axes })?
        } else {
            check::condition(&assertion.expression, &mut scope)?
        };
        let (text, is_strategy) = (assertion.text.into(), assertion.is_strategy);
        Ok(Self { game: game.clone(), text, is_strategy, formula, names: scope.names })
    }

    /// The game in use, if the claim speaks of it.
    pub fn game(&self) -> Option<&Game> {
        let names_it = |node: &Node| {
            matches!(node, Node::Field(_) | Node::Value { game: None, .. } | Node::Value { position: None, .. })
        };
        (self.is_strategy || self.formula.root.contains(&names_it)).then_some(&self.game)
    }

    /// Every game that the claim speaks of.
    pub fn games(&self) -> Vec<&Game> {
        self.game().into_iter().chain(self.names.games.iter().map(|(_, game)| game)).collect()
    }

    /// Proves or refutes it, with the proofs on `collection` for the values that it looks up.
    ///
    /// `choose` picks the base. An error of the kind `Limit` is the reason for `unknown`.
    pub fn decide(
        &self,
        collection: &Collection,
        choose: impl FnOnce(&Needs) -> Result<Base>,
        allowance: &Allowance,
    ) -> Result<Decided> {
        let control = allowance.control();
        if self.is_strategy {
            let play = play(&self.game, control)?;
            let fractions = fractions(&self.formula.root, play.relations.domain.piles())?;
            return Ok((
                prove_strategy(&play, &fractions, &Compiler::new(choose(&play.relations.needs)?, allowance))?,
                None,
            ));
        }
        let (claim, needs) = lower_claim(&self.formula, &self.setting(collection, control)?, control)?;
        if let Claim::Statement(statement) = &claim {
            let compiler = Compiler::new(choose(&needs)?, allowance);
            needs.exclude_faults(&compiler)?;
            let names = statement.variables.iter().map(|(name, _)| name.clone()).collect();
            return Ok((prove_statement(statement, &compiler)?, Some(names)));
        }
        let play = play(&self.game, control)?;
        let compiler = Compiler::new(choose(&needs.clone().with(&play.relations.needs))?, allowance);
        needs.exclude_faults(&compiler)?;
        let verdict = match &claim {
            Claim::Losing(losing) => play.prove_outcomes(losing, &compiler)?,
            Claim::Valued(value) if self.game.statistic.is_outcome() => play.prove_indicator(value, &compiler)?,
            Claim::Valued(value) => play.prove_values(value, &compiler)?,
            Claim::Statement(statement) => prove_statement(statement, &compiler)?,
        };
        Ok((verdict, None))
    }

    /// The document of its proof.
    pub fn document(&self, verdict: &Verdict, allowance: &Allowance) -> Document {
        let pile_name = |(name, field): &(String, Field)| match *field {
            Field::Ascending(index) => (name.clone(), index as u32, true),
            Field::Pile(index) => (name.clone(), index as u32, false),
            _ => (name.clone(), 0, false),
        };
        Document {
            claim: self.text.clone(),
            pile_names: self.names.declared.iter().map(pile_name).collect(),
            game_names: self.names.games.iter().map(|(name, game)| (name.clone(), game.table_name().into())).collect(),
            ..document(self.game(), verdict, allowance)
        }
    }

    fn setting(&self, collection: &Collection, control: &Control) -> Result<Setting> {
        let mention = |game: &Game, needs_proof: bool| -> Result<Mentioned> {
            let domain = domain(game)?;
            let proved = if needs_proof { strongest(collection, game, control)? } else { None };
            Ok(Mentioned { name: game.to_string(), domain, proved, is_outcome: game.statistic.is_outcome() })
        };
        let others = self.names.games.iter().map(|(_, game)| mention(game, true)).collect::<Result<_>>()?;
        let mut setting = Setting { others, images: vec![Vec::new()], ..Setting::default() };
        let Some(game) = self.game() else { return Ok(setting) };

        let mentioned = mention(game, false).map_err(|error| match error.help() {
            None => error.with_help("for a statement about whole numbers, bind each name, as in `forall n: ...`"),
            Some(_) => error,
        })?;
        let piles = mentioned.domain.piles();
        setting.fields =
            self.names.fields.iter().map(|&field| Reading::of(field, &*game.space, piles)).collect::<Result<_>>()?;
        if self.formula.root.contains(&|node| matches!(node, Node::SomeImage(_))) {
            setting.images = images(&game.rules.symmetry()?, piles)?;
        }
        // A claim that replaces a damaged proof must not depend on reading it.
        let needs_proof = !is_solution(&self.formula, &setting);
        setting.game = Some(if needs_proof { mention(game, true)? } else { mentioned });
        Ok(setting)
    }
}

/// The document of a verdict, with no claim.
pub fn document(game: Option<&Game>, verdict: &Verdict, allowance: &Allowance) -> Document {
    Document {
        game: game.map(Game::to_string).unwrap_or_default(),
        table: game.map_or("", Game::table_name).into(),
        claim: String::new(),
        pile_names: Vec::new(),
        game_names: Vec::new(),
        radix: Document::radix_of(verdict.base),
        states: verdict.states as u64,
        allowance: allowance.states(),
        graph: verdict.solution.as_ref().map(|solution| solution.automaton.graph().clone()),
    }
}

/// Every rearrangement of the piles that keeps the game the same, as the pile that goes to each place.
fn images(symmetry: &Symmetry, piles: usize) -> Result<Vec<Vec<usize>>> {
    if matches!(symmetry, Symmetry::All) {
        limits::PERMUTED_PILES.check(piles)?;
    }
    let mut images = Vec::new();
    symmetry.any_image(&Vec::from_iter(0..piles), |order| {
        images.push(order.to_vec());
        false
    });
    Ok(images)
}

struct ClaimScope<'a> {
    game: &'a Game,
    declared: &'a [(String, Field)],
    resolve: Resolver<'a>,
    names: Names,
}

impl Scope for ClaimScope<'_> {
    fn field(&mut self, name: &Name) -> Result<usize> {
        let lower = name.text.to_lowercase();
        let is_declared = !self.has_field(&lower);
        let field = match self.declared.iter().find(|(known, _)| is_declared && *known == lower) {
            Some(&(_, field)) => field,
            None => resolve_field(&*self.game.space, name)?.1,
        };
        let names_a_pile = matches!(field, Field::Heap | Field::Pile(_) | Field::Ascending(_));
        if is_declared && names_a_pile && !self.names.declared.contains(&(lower.clone(), field)) {
            self.names.declared.push((lower, field));
        }
        self.names.fields.push(field);
        Ok(self.names.fields.len() - 1)
    }

    /// A quantifier may take a name that the game in use happens to give a pile, as `n` often is.
    fn has_field(&self, name: &str) -> bool {
        self.game.space.fields().iter().any(|field| field.to_string() == name)
    }

    fn game(&mut self, term: &Term) -> Result<usize> {
        self.names.games.push((term.to_string(), (self.resolve)(term)?));
        Ok(self.names.games.len() - 1)
    }

    fn is_proof(&self) -> bool {
        true
    }
}

/// The variables `t1` and on. With one axis, `t` will do.
struct StrategyScope {
    axes: usize,
}

impl Scope for StrategyScope {
    fn field(&mut self, name: &Name) -> Result<usize> {
        let lower = name.text.to_lowercase();
        let axis = (0..self.axes).find(|axis| lower == format!("t{}", axis + 1) || self.axes == 1 && lower == "t");
        axis.ok_or_else(|| {
            let help = match self.axes {
                0 => "a strategy is for a game on a fixed number of piles, such as a lattice game".into(),
                axes => format!("its variables are t1 to t{axes}"),
            };
            Error::input(format!("a strategy of this game has no variable {}", quoted(name.text)))
                .at(&name.span)
                .with_help(help)
        })
    }

    fn has_field(&self, _: &str) -> bool {
        false
    }

    fn is_proof(&self) -> bool {
        true
    }
}
