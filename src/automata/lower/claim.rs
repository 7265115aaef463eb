//! What a `prove` command asserts.

use super::lookups::{is_value_field, outcome_test};
use super::lowering::Lowering;
use super::needs::Needs;
use super::setting::Setting;
use super::value::{Value, outside};
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::Variable;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::expr::tree::{Comparison, Expr, Formula, Logic, Node, Quantifier, Slot};

/// A claim about the piles, which are the variables [`Variable::pile`].
pub enum Claim {
    /// The P-positions are the positions where this holds.
    Losing(Predicate),
    /// This is the value of each position.
    Valued(Term),
    /// A statement that needs no induction on play.
    Statement(Statement),
}

/// Something that is to hold for all values of some variables.
pub struct Statement {
    /// The piles if it speaks of a position, then the variables of its leading `forall`, each with its name.
    pub variables: Vec<(String, Variable)>,
    /// Where it fails.
    pub fails: Predicate,
}

/// The meaning of a condition that is claimed for every position.
pub fn lower_claim(formula: &Formula, setting: &Setting, control: &Control) -> Result<(Claim, Needs)> {
    let root = &formula.root;
    Lowering::run(setting, control, |lowering| {
        let speaks_of_position = root
            .contains(&|node| matches!(node, Node::Field(_) | Node::SomeImage(_) | Node::Value { position: None, .. }));
        let mut variables = Vec::new();
        if let Some(game) = setting.game.as_ref().filter(|_| speaks_of_position) {
            let piles = Variable::piles(game.domain.piles());
            lowering.piles = game.domain.terms();
            lowering.path.push(game.domain.holds_of(&piles));
            variables.extend((1..).map(|number| format!("x{number}")).zip(piles));
        }
        if let Some((condition, holds_if_lost)) = claimed_outcome(root, setting) {
            let condition = lowering.predicate(condition)?;
            return Ok(Claim::Losing(if holds_if_lost { condition } else { !condition }));
        }
        if let Some(value) = claimed_value(root, setting) {
            return Ok(Claim::Valued(lowering.term(value)?));
        }
        let mut body = root;
        while let Node::Quantified(Quantifier::Forall, slot, inner) = &body.node {
            let variable = Variable::fresh();
            lowering.slots.insert(*slot, Value::Number(variable.into()));
            variables.push((formula.variables[*slot].name.clone(), variable));
            body = inner;
        }
        let fails = !lowering.predicate(body)?;
        Ok(Claim::Statement(Statement { variables, fails: Predicate::all(lowering.path.iter().cloned()).and(fails) }))
    })
}

/// A case of a strategy is stated as `WHEN implies value(TO) = 0`, or as `forall v: WHEN implies value(TO) = v`.
/// This gives the slot of `v`, `WHEN` and `TO`.
pub fn advice_parts(root: &Expr) -> Option<(Option<Slot>, &Expr, &Expr)> {
    let (slot, body) = match &root.node {
        Node::Quantified(Quantifier::Forall, slot, body) => (Some(*slot), &**body),
        _ => (None, root),
    };
    let Node::Logic(Logic::Implies, pair) = &body.node else { return None };
    let Node::Compare(Comparison::Equal, sides) = &pair[1].node else { return None };
    let Node::Value { game: None, position: Some(to) } = &sides[0].node else { return None };
    Some((slot, &pair[0], to))
}

/// When a case of a strategy applies, and its option. The value to be reached is [`Variable::VALUE`].
pub fn lower_advice(
    formula: &Formula,
    setting: &Setting,
    control: &Control,
) -> Result<((Predicate, Vec<Term>), Needs)> {
    let parts = advice_parts(&formula.root).zip(setting.game.as_ref());
    let ((slot, when, to), game) = parts.ok_or_else(|| outside("a case of no strategy"))?;
    Lowering::run(setting, control, |lowering| {
        lowering.piles = game.domain.terms();
        lowering.path.push(game.domain.holds_of(&Variable::piles(game.domain.piles())));
        lowering.slots.extend(slot.map(|slot| (slot, Value::Number(Variable::VALUE.into()))));
        let when = lowering.predicate(when)?;
        Ok((when.clone(), lowering.assuming(when, |lowering| lowering.value(to)?.terms())?))
    })
}

/// Whether a condition gives the P-positions or the values outright, and so needs no earlier proof about its game.
pub fn is_solution(formula: &Formula, setting: &Setting) -> bool {
    claimed_outcome(&formula.root, setting).is_some() || claimed_value(&formula.root, setting).is_some()
}

/// The `EXPR` of `value=0 iff EXPR`, either way round, and whether it is to hold at the P-positions or at the others.
pub fn claimed_outcome<'e>(root: &'e Expr, setting: &Setting) -> Option<(&'e Expr, bool)> {
    let Node::Logic(Logic::Iff, pair) = &root.node else { return None };
    [0, 1].into_iter().find_map(|side| {
        let (lookup, holds_if_lost) = outcome_test(&pair[side], setting)?;
        let condition = &pair[1 - side];
        (is_value_field(lookup, setting) && !uses_values(condition, setting)).then_some((condition, holds_if_lost))
    })
}

/// The `EXPR` of `value = EXPR`, either way round.
pub fn claimed_value<'e>(root: &'e Expr, setting: &Setting) -> Option<&'e Expr> {
    let Node::Compare(Comparison::Equal, pair) = &root.node else { return None };
    let side = pair.iter().position(|side| is_value_field(side, setting))?;
    Some(&pair[1 - side]).filter(|value| !uses_values(value, setting))
}

/// Whether `expr` depends on the values of the game in use.
fn uses_values(expr: &Expr, setting: &Setting) -> bool {
    is_value_field(expr, setting)
        || matches!(expr.node, Node::Value { game: None, .. })
        || expr.children().into_iter().any(|child| uses_values(child, setting))
}
