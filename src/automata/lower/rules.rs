//! A game's moves, as relations between a position and an option.

use super::lowering::Lowering;
use super::needs::Needs;
use super::setting::Setting;
use super::value::{Value, outside};
use crate::automata::domain::Domain;
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::Variable;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::expr::ruleset::{Board, Move, Ruleset, Target};
use crate::expr::tree::Expr;
use crate::space::symmetry::Symmetry;

/// The moves that one way through a rule's clauses gives.
#[derive(Clone, Debug)]
pub struct MoveKind {
    /// The piles of the option, before any sorting. One that does not change is the position's own variable.
    pub option: Vec<Variable>,
    /// Every variable of the kind that is no pile of the position.
    pub hidden: Vec<Variable>,
    /// Holds where the option is a position, and a move leads to it.
    pub holds: Predicate,
}

impl MoveKind {
    /// Where a move of this kind leads from the piles to these.
    pub fn leads_to(&self, option: &[Variable]) -> Predicate {
        let arrives = self.option.iter().zip(option).map(|(&own, &pile)| Predicate::equal(own, pile));
        Predicate::exists(self.hidden.clone(), self.holds.and(Predicate::all(arrives)))
    }
}

/// A game as the prover sees it.
#[derive(Clone)]
pub struct Relations {
    /// Its positions.
    pub domain: Domain,
    /// Whether the rules speak only of ascending piles, and options are to be sorted.
    pub is_sorted: bool,
    /// Its moves.
    pub kinds: Vec<MoveKind>,
    /// What the rules need of a proof.
    pub needs: Needs,
}

impl Relations {
    /// The moves of `rules`, between positions that are not `defeated`.
    pub fn new(rules: &Ruleset, defeated: Vec<Vec<u64>>, control: &Control) -> Result<Self> {
        Self::collected(rules, defeated, false, control)
    }

    /// The same where a move may split. Its option then has the piles of each part in turn.
    pub fn with_splits(rules: &Ruleset, control: &Control) -> Result<Self> {
        Self::collected(rules, Vec::new(), true, control)
    }

    fn collected(rules: &Ruleset, defeated: Vec<Vec<u64>>, takes_splits: bool, control: &Control) -> Result<Self> {
        let domain = Domain::new(&rules.board, defeated)?;
        let is_sorted = matches!(rules.board, Board::Piles { sorted: true, .. });
        let mut relations = Self { domain, is_sorted, kinds: Vec::new(), needs: Needs::default() };
        let setting = Setting::default();
        (relations.kinds, relations.needs) = Lowering::run(&setting, control, |lowering| {
            lowering.piles = relations.domain.terms();
            lowering.path.push(relations.positions());
            let mut collector = Collector { domains: vec![relations.domain.clone()], kinds: Vec::new(), takes_splits };
            match collector.collect(lowering, rules) {
                Err(error) if error.kind() != ErrorKind::Cancelled => Err(lowering.located(error, &(0..0))),
                result => result.map(|()| collector.kinds),
            }
        })?;
        Ok(relations)
    }

    /// Where a move leads from the piles to these. Of a few sorted piles, it may give them in any order.
    pub fn is_move(&self, option: &[Variable]) -> Predicate {
        const MOST_PERMUTED: usize = 5;
        let leads_to = |option: &[Variable]| Predicate::any(self.kinds.iter().map(|kind| kind.leads_to(option)));
        if !self.is_sorted || option.len() > MOST_PERMUTED {
            return leads_to(option);
        }
        let (given, mut orders) = (Vec::from_iter(option.iter().map(|pile| pile.beside())), Vec::new());
        let moves = leads_to(&given);
        Symmetry::All.any_image(option, |order| {
            let is_it = Predicate::all(given.iter().zip(order).map(|(&own, &pile)| Predicate::equal(own, pile)));
            orders.push(Predicate::exists(given.clone(), moves.and(is_it)));
            false
        });
        Predicate::any(orders)
    }

    /// Where the piles are a position as the rules see it.
    pub fn positions(&self) -> Predicate {
        let piles = Variable::piles(self.domain.piles());
        self.domain.holds_of(&piles).and(if self.is_sorted { Predicate::ascending(&piles) } else { true.into() })
    }
}

struct Collector {
    /// An option must lie in the game's own domain, and in that of each game that lends the move.
    domains: Vec<Domain>,
    takes_splits: bool,
    kinds: Vec<MoveKind>,
}

impl Collector {
    fn collect(&mut self, lowering: &mut Lowering, rules: &Ruleset) -> Result<()> {
        let piles = lowering.piles.iter().cloned().map(Value::Number);
        lowering.slots = match rules.board {
            Board::Piles { as_list: true, .. } => [(0, Value::list(piles))].into_iter().collect(),
            _ => piles.enumerate().collect(),
        };
        for Move { clauses, target, text } in &rules.moves {
            lowering.place = Some(format!("in the move `{text}`"));
            lowering.through(clauses, &mut |lowering| match target {
                Target::Position(option) => {
                    lowering.value(option).and_then(|only| self.add(lowering, vec![only], option))
                }
                Target::Split(parts) if self.takes_splits => {
                    lowering.value(parts)?.fixed().and_then(|each| self.add(lowering, each, parts))
                }
                Target::Split(_) => Err(outside("`split`")),
                Target::MovesOf(index) => self.borrow(lowering, &rules.borrowed[*index]),
            })?;
        }
        Ok(())
    }

    fn borrow(&mut self, lowering: &mut Lowering, lender: &Ruleset) -> Result<()> {
        let domain = Domain::new(&lender.board, Vec::new())?;
        if domain.piles() != lowering.piles.len() {
            return Err(Error::limit("`moves of` names a game with another number of piles"));
        }
        let is_within = domain.holds(&lowering.piles);
        let (slots, place) = (std::mem::take(&mut lowering.slots), lowering.place.clone());
        self.domains.push(domain);
        lowering.guarded(is_within, |lowering| self.collect(lowering, lender))?;
        self.domains.pop();
        (lowering.slots, lowering.place) = (slots, place);
        Ok(())
    }

    fn add(&mut self, lowering: &mut Lowering, parts: Vec<Value>, option: &Expr) -> Result<()> {
        let piles_of = |part: Value| match part {
            Value::Number(_) | Value::Condition(_) => Ok(vec![part.term()?]),
            list => list.terms(),
        };
        let (parts, count) = (parts.into_iter().map(piles_of).collect::<Result<Vec<_>>>()?, lowering.piles.len());
        if parts.iter().any(|piles| piles.len() != count) {
            lowering.forbid(true.into(), "an option with the wrong number of piles", &option.span);
            return Ok(());
        }
        // The first condition of the path is that the position is one, which the prover adds where it is needed.
        let (mut hidden, mut conditions) = (lowering.bound.clone(), lowering.path[1..].to_vec());
        let mut name =
            |(index, pile): (usize, &Term)| pile.named_beside(Variable::pile(index), &mut hidden, &mut conditions);
        let option: Vec<Variable> = parts.iter().flat_map(|piles| piles.iter().enumerate()).map(&mut name).collect();
        conditions
            .extend(self.domains.iter().flat_map(|domain| option.chunks(count).map(|part| domain.holds_of(part))));
        let holds = Predicate::all(conditions);
        if holds.as_constant() != Some(false) {
            self.kinds.push(MoveKind { option, hidden, holds });
        }
        Ok(())
    }
}
