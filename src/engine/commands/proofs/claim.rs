//! A claim with its names resolved, and the way from it to a verdict.

use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::document::Document;
use crate::automata::game::{domain, play};
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::lower::claim::{Claim, claimed_outcome, claimed_value, is_solution, lower_advice, lower_claim};
use crate::automata::lower::fractions::fractions;
use crate::automata::lower::needs::Needs;
use crate::automata::lower::setting::{Mentioned, Reading, Setting};
use crate::automata::proof::claims::{Verdict, prove_statement};
use crate::automata::proof::strategy::prove_strategy;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::Variable;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::quoted;
use crate::engine::catalog::proofs::{home, solution_key, strongest};
use crate::expr::check::{self, Scope};
use crate::expr::tree::{Expr, Formula, Node, Type};
use crate::game::Game;
use crate::select::board::{pile_count, resolve_field};
use crate::space::field::Field;
use crate::space::symmetry::Symmetry;
use crate::store::documents::collection::Collection;
use crate::syntax::proof::{Assertion, parse_assertion};
use crate::syntax::term::Term as GameTerm;
use crate::syntax::tree::{Expression, ExpressionKind, Name};

/// Finds the game of `value[GAME]`.
pub type Resolver<'a> = &'a dyn Fn(&GameTerm) -> Result<Game>;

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

    /// A claim that grundydb has written, which names no other game.
    pub fn about(game: &Game, claim: &str) -> Result<Self> {
        Self::bind(game, &parse_assertion(claim)?, &[], &no_other_game)
    }

    /// The claim of a stored proof, with the names that its piles had then.
    pub fn stored(game: &Game, document: &Document, resolve: Resolver) -> Result<Self> {
        let piles = pile_count(&*game.space).max(1);
        let field = |(name, index, is_ascending): &(String, u32, bool)| match *index as usize {
            index if index >= piles => Err(Error::input("it names a pile that the game does not have")),
            index => Ok((name.clone(), if *is_ascending { Field::Ascending(index) } else { Field::Pile(index) })),
        };
        let declared = document.pile_names.iter().map(field).collect::<Result<Vec<_>>>()?;
        Self::bind(game, &parse_assertion(&document.claim)?, &declared, resolve)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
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

    /// Proves or refutes it, with the proofs in `collection` for the values that it looks up.
    ///
    /// `choose` picks the base. An error of the kind `Limit` is the reason for `unknown`.
    pub fn decide(
        &self,
        collection: &Collection,
        mut choose: impl FnMut(&Needs) -> Result<Base>,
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
        let mut setting = self.setting(collection, control)?;
        let (mut claim, mut needs) = lower_claim(&self.formula, &setting, control)?;
        let play = is_solution(&self.formula, &setting).then(|| play(&self.game, control)).transpose()?;
        let mut choose =
            |needs: &Needs| choose(&play.iter().fold(needs.clone(), |needs, play| needs.with(&play.relations.needs)));
        let base = match choose(&needs) {
            Ok(base) => base,
            Err(reason) => {
                let base = self.restate_proofs(&mut setting, collection, &mut choose, allowance)?.ok_or(reason)?;
                (claim, needs) = lower_claim(&self.formula, &setting, control)?;
                base
            }
        };
        let compiler = Compiler::new(base, allowance);
        needs.exclude_faults(&compiler)?;
        let verdict = match (&claim, play) {
            (Claim::Statement(statement), _) => {
                let names = statement.variables.iter().map(|(name, _)| name.clone()).collect();
                return Ok((prove_statement(statement, &compiler)?, Some(names)));
            }
            (_, None) => unreachable!("any other claim is a solution"),
            (Claim::Losing(losing), Some(play)) => play.prove_outcomes(losing, &compiler)?,
            (Claim::Valued(value), Some(play)) if self.game.statistic.is_outcome() => {
                play.prove_indicator(value, &compiler)?
            }
            (Claim::Valued(value), Some(play)) => play.prove_values(value, &compiler)?,
        };
        Ok((verdict, None))
    }

    /// Where the proofs that the claim looks up are in the wrong base, this builds them from their formulas in one that serves.
    fn restate_proofs(
        &self,
        setting: &mut Setting,
        collection: &Collection,
        choose: &mut dyn FnMut(&Needs) -> Result<Base>,
        allowance: &Allowance,
    ) -> Result<Option<Base>> {
        let mut formulas = Vec::new();
        for (mentioned, game) in setting.game.iter_mut().chain(&mut setting.others).zip(self.games()) {
            let formula = mentioned
                .proved
                .as_ref()
                .map(|proved| stored_formula(collection, game, proved.subject))
                .transpose()?
                .flatten();
            mentioned.has_formula = formula.is_some();
            formulas.push(formula);
        }
        let Ok(base) = choose(&lower_claim(&self.formula, setting, allowance.control())?.1) else { return Ok(None) };
        for (mentioned, formula) in setting.game.iter_mut().chain(&mut setting.others).zip(formulas) {
            let (Some(proved), Some(formula)) = (&mut mentioned.proved, formula) else { continue };
            let Some(accepted) = formula.accepted(base, allowance.control())? else { return Ok(None) };
            *proved = Solution::of(&mentioned.domain, proved.subject, &accepted, &Compiler::new(base, allowance))?;
        }
        Ok(Some(base))
    }

    /// What the automaton of a solution accepts, if this is one and the base can read it.
    pub fn accepted(&self, base: Base, control: &Control) -> Result<Option<Predicate>> {
        let (claim, needs) = lower_claim(&self.formula, &self.own_setting()?, control)?;
        Ok(match claim {
            _ if !needs.admit(base) => None,
            Claim::Losing(losing) => Some(losing),
            Claim::Valued(value) => Some(value.equals(&Variable::VALUE.into())),
            Claim::Statement(_) => None,
        })
    }

    /// When this case of a strategy applies, and its option. Fails if it cannot always be evaluated.
    pub fn advice(&self, compiler: &Compiler) -> Result<(Predicate, Vec<Term>)> {
        let (advice, needs) = lower_advice(&self.formula, &self.own_setting()?, compiler.allowance.control())?;
        needs.choose_base(Some(compiler.base)).and_then(|_| needs.exclude_faults(compiler)).map(|()| advice)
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
        let mut setting = self.own_setting()?;
        // A claim that replaces a damaged proof must not depend on reading it.
        let skipped = usize::from(setting.game.is_some() && is_solution(&self.formula, &setting));
        for (mentioned, game) in setting.game.iter_mut().chain(&mut setting.others).zip(self.games()).skip(skipped) {
            mentioned.proved = strongest(collection, game, control)?;
        }
        Ok(setting)
    }

    /// What the names in the claim stand for, with no proof to look values up in.
    pub fn own_setting(&self) -> Result<Setting> {
        let mention = |game: &Game| -> Result<Mentioned> {
            let (name, is_outcome) = (game.to_string(), game.statistic.is_outcome());
            Ok(Mentioned { name, domain: domain(game)?, proved: None, has_formula: false, is_outcome })
        };
        let others = self.names.games.iter().map(|(_, game)| mention(game)).collect::<Result<_>>()?;
        let mut setting = Setting { others, images: vec![Vec::new()], ..Setting::default() };
        let Some(game) = self.game() else { return Ok(setting) };

        let mentioned = mention(game).map_err(|error| match error.help() {
            None => error.with_help("for a statement about whole numbers, bind each name, as in `forall n: ...`"),
            Some(_) => error,
        })?;
        let piles = mentioned.domain.piles();
        setting.fields =
            self.names.fields.iter().map(|&field| Reading::of(field, &*game.space, piles)).collect::<Result<_>>()?;
        if self.formula.root.contains(&|node| matches!(node, Node::SomeImage(_))) {
            setting.images = images(&game.rules.symmetry()?, piles)?;
        }
        setting.game = Some(mentioned);
        Ok(setting)
    }
}

fn no_other_game(term: &GameTerm) -> Result<Game> {
    Err(term.error("this claim may name no other game"))
}

/// A proved formula for the P-positions or the values of a game that rests on no other proof. The latest comes first.
pub fn stored_formula(collection: &Collection, game: &Game, subject: Subject) -> Result<Option<Stated>> {
    for key in [solution_key(game, subject)].into_iter().chain(collection.keys_of(&home(game))?) {
        let document = collection.get::<Document>(&key)?;
        let Some(document) = document.filter(|document| !document.claim.is_empty() && document.game_names.is_empty())
        else {
            continue;
        };
        let stated = Stated::stored(game, &document, &no_other_game)?;
        let gives_it = !stated.is_strategy && {
            let (root, setting) = (&stated.formula.root, stated.own_setting()?);
            match subject {
                Subject::Outcomes => claimed_outcome(root, &setting).is_some(),
                // Under `outcome`, `value` is something else.
                Subject::Values => document.table == home(game) && claimed_value(root, &setting).is_some(),
            }
        };
        if gives_it {
            return Ok(Some(stated));
        }
    }
    Ok(None)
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

    fn own_form(&mut self, expression: &Expression) -> Result<Option<(Node, Type)>> {
        let space = &*self.game.space;
        let is_position =
            matches!(&expression.kind, ExpressionKind::Field(name) if name.text.eq_ignore_ascii_case("position"));
        if !is_position || space.declared_fields().iter().chain(self.declared).any(|(name, _)| name == "position") {
            return Ok(None);
        }
        let piles = space.fields().into_iter().filter(|field| matches!(field, Field::Pile(_) | Field::Heap));
        let first = self.names.fields.len();
        self.names.fields.extend(piles);
        let item = |field: usize| Expr { node: Node::Field(field), ty: Type::Number, span: expression.span.clone() };
        let items = Vec::from_iter((first..self.names.fields.len()).map(item));
        Ok((!items.is_empty()).then(|| (Node::List(items), Type::Number.list())))
    }

    fn game(&mut self, term: &GameTerm) -> Result<usize> {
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
