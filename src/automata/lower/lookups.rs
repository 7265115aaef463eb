//! The fields of a position, and values that an earlier proof supplies.

use std::collections::BTreeSet;

use super::lowering::Lowering;
use super::needs::Bases;
use super::setting::{Mentioned, Reading, Setting};
use super::value::outside;
use crate::automata::domain::Domain;
use crate::automata::logic::predicate::{Form, Predicate};
use crate::automata::logic::term::Term;
use crate::automata::solution::{Solution, Subject};
use crate::automata::variable::Variable;
use crate::base::error::{Error, Result};
use crate::base::text::counted;
use crate::expr::arithmetic::compare;
use crate::expr::tree::{Expr, Node};

/// Whether `expr` is the bare field `value`.
pub fn is_value_field(expr: &Expr, setting: &Setting) -> bool {
    matches!(expr.node, Node::Field(field) if setting.fields[field] == Reading::Value)
}

/// For a comparison such as `value = 0` or `value(1, 2) >= 1`, which only the outcome decides: the value
/// that is looked up, and whether the comparison holds at the P-positions rather than at the others.
pub fn outcome_test<'e>(expr: &'e Expr, setting: &Setting) -> Option<(&'e Expr, bool)> {
    let Node::Compare(comparison, pair) = &expr.node else { return None };
    let is_lookup = |side: &Expr| matches!(side.node, Node::Value { .. }) || is_value_field(side, setting);
    let side = pair.iter().position(is_lookup)?;
    let bound = pair[1 - side].constant().filter(|bound| (0..=1).contains(bound))?;
    let holds = |value| if side == 0 { compare(*comparison, value, bound) } else { compare(*comparison, bound, value) };
    (holds(1) == holds(2) && holds(0) != holds(1)).then(|| (&pair[side], holds(0)))
}

impl<'a> Lowering<'a> {
    /// A field, or `value(…)`.
    pub fn looked_up(&mut self, expr: &Expr) -> Result<Term> {
        let Node::Field(field) = expr.node else { return self.proved_value(expr) };
        let mut piles = self.piles.iter().cloned();
        let term = match &self.setting.fields[field] {
            Reading::Value => return self.proved_value(expr),
            Reading::Pile(index) => piles.nth(*index),
            Reading::Ascending(index) => Term::sorted(piles.collect()).into_iter().nth(*index),
            Reading::Max => return self.largest_pile().ok_or_else(Domain::not_piles),
            Reading::Weighted(weights) => piles
                .zip(weights)
                .try_fold(Term::number(0), |sum, (pile, &weight)| Some(sum.plus(&pile.times(&Term::number(weight))?))),
        };
        term.ok_or_else(Domain::not_piles)
    }

    /// `max`. It is the same in every image under `some`, so they share one term, whose cases are compiled once.
    fn largest_pile(&mut self) -> Option<Term> {
        let find = || self.piles.iter().cloned().reduce(|largest, pile| largest.ordered(&pile)[1].clone());
        let variables = self.piles.iter().map(|pile| pile.as_linear()?.as_variable());
        let Some(variables) = variables.collect::<Option<BTreeSet<Variable>>>() else { return find() };
        self.maxima.entry(variables).or_insert_with(find).clone()
    }

    /// The meaning of a comparison that only an outcome decides, if only outcomes are proved.
    pub fn outcome_compared(&mut self, comparison: &Expr) -> Result<Option<Predicate>> {
        let Some((lookup, holds_if_lost)) = outcome_test(comparison, self.setting) else { return Ok(None) };
        let (_, solution) = self.source(lookup).map_err(|error| error.at(&lookup.span))?;
        if solution.subject == Subject::Values {
            return Ok(None);
        }
        let is_lost = accepted(solution, &self.position(lookup)?, None);
        Ok(Some(if holds_if_lost { is_lost } else { !is_lost }))
    }

    fn proved_value(&mut self, lookup: &Expr) -> Result<Term> {
        let ((game, solution), piles) = (self.source(lookup)?, self.position(lookup)?);
        let value = || Term::defined(|value| accepted(solution, &piles, Some(value)));
        match (solution.subject, game.is_outcome) {
            (Subject::Values, false) => Ok(value()),
            (Subject::Values, true) => Ok(Term::indicator(&Term::number(0).less(&value()))),
            (Subject::Outcomes, true) => Ok(Term::indicator(&!accepted(solution, &piles, None))),
            (Subject::Outcomes, false) => {
                let reason = format!(
                    "only the P-positions of `{}` are proved, so a value can only be compared with 0",
                    game.name
                );
                Err(Error::limit(reason)
                    .with_help("prove its values first, with `prove value = EXPR` or `learn value`"))
            }
        }
    }

    /// The game that a lookup asks about, and its proof.
    fn source(&mut self, lookup: &Expr) -> Result<(&'a Mentioned, &'a Solution)> {
        let game = match lookup.node {
            Node::Value { game: Some(index), .. } => self.setting.others.get(index),
            _ => self.setting.game.as_ref(),
        };
        let game = game.ok_or_else(Domain::not_piles)?;
        let Some(solution) = &game.proved else {
            let reason = format!("nothing is proved yet about the values of `{}`", game.name);
            return Err(
                Error::limit(reason).with_help("start with `prove value=0 iff EXPR`, `prove value = EXPR` or `learn`")
            );
        };
        if !game.has_formula {
            self.needs.base(Bases::Only(solution.automaton.base()), format!("the proof of `{}`", game.name));
        }
        Ok((game, solution))
    }

    /// The piles that a lookup asks about, which must be a position.
    fn position(&mut self, lookup: &Expr) -> Result<Vec<Term>> {
        let (game, _) = self.source(lookup)?;
        let piles = match &lookup.node {
            Node::Value { position: Some(list), .. } => self.value(list)?.terms()?,
            _ => self.piles.clone(),
        };
        if piles.len() != game.domain.piles() {
            return Err(outside(&format!("a position of {} in `{}`", counted(piles.len(), "pile"), game.name)));
        }
        self.forbid(!game.domain.holds(&piles), "`value` of a position that is off the board", &lookup.span);
        Ok(piles)
    }
}

/// Where the solution's automaton accepts the piles, and then the value if it reads one.
fn accepted(solution: &Solution, piles: &[Term], value: Option<Variable>) -> Predicate {
    let (mut hidden, mut parts) = (Vec::new(), Vec::new());
    let mut arguments: Vec<Variable> = piles.iter().map(|pile| pile.named(&mut hidden, &mut parts)).collect();
    arguments.extend(value);
    parts.push(Form::Accepted(solution.automaton.clone(), arguments).into());
    Predicate::exists(hidden, Predicate::all(parts))
}
