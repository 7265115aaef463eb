//! The walk over an expression, and its conditions.

use super::lowering::Lowering;
use super::value::{Value, outside};
use crate::automata::logic::predicate::Predicate;
use crate::automata::logic::term::Term;
use crate::automata::variable::Variable;
use crate::base::error::Result;
use crate::expr::tree::{Binary, Comparison, Expr, Logic, Node, Quantifier, Slot, Type};

impl Lowering<'_> {
    /// A number, or a condition as 1 or 0.
    pub fn term(&mut self, expr: &Expr) -> Result<Term> {
        self.value(expr)?.term()
    }

    /// A condition.
    pub fn predicate(&mut self, expr: &Expr) -> Result<Predicate> {
        self.value(expr)?.predicate()
    }

    /// An expression of any type.
    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        self.node(expr).map_err(|error| error.at(&expr.span))
    }

    fn node(&mut self, expr: &Expr) -> Result<Value> {
        Ok(match &expr.node {
            Node::Number(number) if expr.ty == Type::Condition => Value::Condition((*number != 0).into()),
            Node::Number(number) => Value::Number(Term::number(*number)),
            Node::Big(number) => Value::Number(Term::number(number.clone())),
            Node::Variable(slot) => self.slots.get(slot).cloned().ok_or_else(|| outside("a name with no value"))?,
            Node::Field(_) | Node::Value { .. } => Value::Number(self.looked_up(expr)?),
            Node::Unary(function, inner) => {
                let inner = self.term(inner)?;
                self.unary(*function, &inner, &expr.span)?
            }
            Node::Binary(Binary::Xor, pair) if expr.ty == Type::Condition => {
                Value::Condition(self.predicate(&pair[0])?.differs(self.predicate(&pair[1])?))
            }
            Node::Binary(Binary::Remainder, pair) if let Some(rest) = self.remainder_of_count(pair)? => {
                Value::Number(rest)
            }
            Node::Binary(function, pair) => {
                let (left, right) = (self.term(&pair[0])?, self.term(&pair[1])?);
                Value::Number(self.binary(*function, &left, &right, &expr.span)?)
            }
            Node::Compare(comparison, pair) => Value::Condition(self.compare(expr, *comparison, pair)?),
            Node::Not(inner) => Value::Condition(!self.predicate(inner)?),
            Node::Logic(connective, pair) => Value::Condition(self.connect(*connective, pair)?),
            Node::If(parts) => self.branch(parts)?,
            Node::List(items) => Value::list(items.iter().map(|item| self.value(item)).collect::<Result<Vec<_>>>()?),
            Node::Range(ends) => Value::Range(self.term(&ends[0])?, self.term(&ends[1])?),
            Node::Comprehension(..) => self.written_out(expr)?,
            Node::Index(pair) => self.index(&pair[0], &pair[1], expr)?,
            Node::Slice(parts) => self.slice(parts)?,
            Node::Call(function, arguments) => self.call(*function, arguments, expr)?,
            Node::Quantified(quantifier, slot, body) => Value::Condition(self.quantify(*quantifier, *slot, body)?),
            Node::SomeImage(inner) => Value::Condition(self.some_image(inner)?),
        })
    }

    fn compare(&mut self, whole: &Expr, comparison: Comparison, sides: &[Expr; 2]) -> Result<Predicate> {
        if let Some(outcome) = self.outcome_compared(whole)? {
            return Ok(outcome);
        }
        let [left, right] = match self.compared_exponents(sides)? {
            Some(powers) => powers,
            None => [self.value(&sides[0])?, self.value(&sides[1])?],
        };
        Ok(match comparison {
            Comparison::Equal => left.equals(right)?,
            Comparison::Unequal => !left.equals(right)?,
            Comparison::Less => left.term()?.less(&right.term()?),
            Comparison::AtMost => left.term()?.at_most(&right.term()?),
            Comparison::Greater => right.term()?.less(&left.term()?),
            Comparison::AtLeast => right.term()?.at_most(&left.term()?),
        })
    }

    fn connect(&mut self, connective: Logic, [left, right]: &[Expr; 2]) -> Result<Predicate> {
        let left = self.predicate(left)?;
        // The right side is evaluated only where the left leaves the result open.
        let is_open = match connective {
            Logic::Iff => return Ok(!left.differs(self.predicate(right)?)),
            Logic::And | Logic::Implies => left,
            Logic::Or => !left,
        };
        let right = match is_open.as_constant() {
            Some(false) => false.into(),
            _ => self.assuming(is_open.clone(), |this| this.predicate(right))?,
        };
        Ok(if connective == Logic::And { is_open.and(right) } else { Predicate::any([!is_open, right]) })
    }

    fn branch(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Result<Value> {
        let condition = self.predicate(condition)?;
        if let Some(holds) = condition.as_constant() {
            return self.value(if holds { then } else { otherwise });
        }
        let then = self.assuming(condition.clone(), |this| this.value(then))?;
        let otherwise = self.assuming(!condition.clone(), |this| this.value(otherwise))?;
        Value::choose(&condition, then, otherwise)
    }

    fn quantify(&mut self, quantifier: Quantifier, slot: Slot, body: &Expr) -> Result<Predicate> {
        let variable = Variable::fresh();
        self.slots.insert(slot, Value::Number(variable.into()));
        let body = self.predicate(body)?;
        Ok(match quantifier {
            Quantifier::Exists => Predicate::exists(vec![variable], body),
            Quantifier::Forall => !Predicate::exists(vec![variable], !body),
        })
    }

    fn some_image(&mut self, condition: &Expr) -> Result<Predicate> {
        let (piles, mut images) = (self.piles.clone(), Vec::new());
        for order in &self.setting.images {
            self.count_item()?;
            self.piles = order.iter().map(|&from| piles[from].clone()).collect();
            images.push(self.predicate(condition)?);
        }
        self.piles = piles;
        Ok(Predicate::any(images))
    }
}
