//! The evaluator's state, and the expressions that give numbers.

use std::ops::ControlFlow;

use super::value::Value;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::limits::{HELD, STEPS};
use crate::base::text::counted;
use crate::expr::arithmetic::{self, compare};
use crate::expr::tree::{Clause, Expr, Function, Logic, Node, Slot, Type, Unary};

/// Whether a loop is to go on, unless it has failed.
pub type Flow = Result<ControlFlow<()>>;
pub const GO_ON: Flow = Ok(ControlFlow::Continue(()));
pub const STOP: Flow = Ok(ControlFlow::Break(()));

/// The steps between two looks at whether the user has interrupted.
const STEPS_PER_POLL: u64 = 1 << 14;

/// The work of one step.
pub const A_STEP: u64 = 25;

/// Answers what an expression asks of the world outside it.
pub trait Host {
    /// Hears of so many more steps, and fails if the evaluation is to stop.
    fn poll(&self, _steps: u64) -> Result<()> {
        Ok(())
    }

    /// The value of a position, or of the row with these fields, in the game with this index or in the game in use.
    fn value(&self, _game: Option<usize>, _position: Option<&[i64]>, _fields: &[i64]) -> Result<i64> {
        Err(Error::input("the value of another position cannot be used here"))
    }

    /// The parts, the letters or the counts of the row's own position, or the coordinates of its graph.
    fn position(&self) -> Result<Vec<i64>> {
        Err(Error::input("`position` cannot be used here"))
    }

    /// Whether the fields of some symmetric image of the row pass the test.
    fn any_image(&self, fields: &[i64], test: &mut dyn FnMut(&[i64]) -> Result<bool>) -> Result<bool> {
        test(fields)
    }
}

/// The host that knows no game and never interrupts.
pub struct NoHost;

impl Host for NoHost {}

impl Host for Control {
    fn poll(&self, steps: u64) -> Result<()> {
        self.spend(A_STEP * steps)
    }
}

/// Evaluates expressions for one position or row.
pub struct Evaluator<'a> {
    pub(super) slots: Vec<Value>,
    fields: &'a [i64],
    pub(super) host: &'a dyn Host,
    pub(super) steps: u64,
    pub(super) most_steps: u64,
    /// The steps that the host has heard of.
    pub(super) polled: u64,
    /// The work of number theory so far, which machine code does no quicker.
    pub(super) arithmetic: u64,
    /// The size of all that the slots hold.
    held: u64,
    /// After a failure, the variables of the loops that it ended, innermost first.
    pub(super) failed_within: Vec<Slot>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator with room for so many variables, over a row with these fields.
    pub fn new(slots: usize, fields: &'a [i64], host: &'a dyn Host) -> Self {
        let slots = vec![Value::Number(0); slots];
        Self {
            slots,
            fields,
            host,
            steps: 0,
            most_steps: STEPS.most,
            polled: 0,
            arithmetic: 0,
            held: 0,
            failed_within: Vec::new(),
        }
    }

    /// Does some work with other variables, as for borrowed rules. Its steps count as this one's.
    pub(super) fn lending<T>(&mut self, slots: usize, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let mut inner = Evaluator::new(slots, &[], self.host);
        (inner.steps, inner.polled, inner.most_steps) = (self.steps + 1, self.polled, self.most_steps);
        let result = work(&mut inner);
        (self.steps, self.polled) = (inner.steps, inner.polled);
        self.arithmetic += inner.arithmetic;
        result
    }

    /// Counts work that is about to be done.
    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.most_steps {
            return Err(STEPS.exceeded());
        }
        if self.steps - self.polled >= STEPS_PER_POLL { self.poll() } else { Ok(()) }
    }

    /// Tells the host of the steps so far.
    pub(super) fn poll(&mut self) -> Result<()> {
        self.host.poll(self.steps - std::mem::replace(&mut self.polled, self.steps))
    }

    #[inline]
    pub(super) fn assign(&mut self, slot: Slot, value: Value) -> Result<()> {
        self.held = HELD.check(self.held - self.slots[slot].size() + value.size())?;
        self.slots[slot] = value;
        Ok(())
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value> {
        if expr.ty.is_list() || expr.ty == Type::Graph { self.list(expr) } else { self.number(expr).map(Value::Number) }
    }

    /// Whether a condition holds.
    pub fn holds(&mut self, condition: &Expr) -> Result<bool> {
        Ok(self.number(condition)? != 0)
    }

    /// The value of a number, or 1 or 0 for a condition.
    #[inline]
    pub fn number(&mut self, expr: &Expr) -> Result<i64> {
        match &expr.node {
            Node::Number(number) => Ok(*number),
            Node::Variable(slot) => Ok(self.slots[*slot].number()),
            _ => self.compound(expr).map_err(|error| error.at(&expr.span)),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Result<i64> {
        Ok(match &expr.node {
            Node::Field(index) => self.fields[*index],
            Node::Unary(function, operand) => {
                self.arithmetic += arithmetic::unary_work(*function);
                arithmetic::unary(*function, self.number(operand)?)?
            }
            Node::Binary(function, pair) => {
                self.arithmetic += arithmetic::binary_work(*function);
                arithmetic::binary(*function, self.number(&pair[0])?, self.number(&pair[1])?)?
            }
            Node::Compare(comparison, pair) if pair[0].ty.is_list() => {
                let (left, right) = (self.list(&pair[0])?, self.list(&pair[1])?);
                self.spend(left.size().min(right.size()))?;
                compare(*comparison, left, right).into()
            }
            Node::Compare(comparison, pair) => {
                compare(*comparison, self.number(&pair[0])?, self.number(&pair[1])?).into()
            }
            Node::Not(operand) => (!self.holds(operand)?).into(),
            Node::Logic(connective, pair) => self.logic(*connective, pair)?.into(),
            Node::If(parts) => {
                let branch = self.branch(parts)?;
                self.number(branch)?
            }
            Node::Index(pair) => self.item(pair)?.number(),
            Node::Call(Function::OfGraph(function), arguments) => self.of_graph(*function, arguments)?.number(),
            Node::Call(function, arguments) => self.number_of_list(*function, arguments)?,
            Node::SomeImage(condition) => self.some_image(condition)?.into(),
            Node::Value { game, position } => self.look_up(*game, position.as_deref())?,
            _ => return Err(Error::input("only `prove` can decide this")),
        })
    }

    fn logic(&mut self, connective: Logic, [left, right]: &[Expr; 2]) -> Result<bool> {
        let left = self.holds(left)?;
        Ok(match connective {
            Logic::And => left && self.holds(right)?,
            Logic::Or => left || self.holds(right)?,
            Logic::Implies => !left || self.holds(right)?,
            Logic::Iff => left == self.holds(right)?,
        })
    }

    pub(super) fn branch<'e>(&mut self, [condition, then, otherwise]: &'e [Expr; 3]) -> Result<&'e Expr> {
        Ok(if self.holds(condition)? { then } else { otherwise })
    }

    pub(super) fn item(&mut self, [list, index]: &[Expr; 2]) -> Result<Value> {
        let (items, index) = (self.list(list)?, self.number(index)?);
        let items = items.items();
        if list.ty == Type::Partition && index > items.len() as i64 {
            return Ok(Value::Number(0));
        }
        Ok(items[place(index, items.len())?].clone())
    }

    fn some_image(&mut self, condition: &Expr) -> Result<bool> {
        let (host, fields) = (self.host, self.fields);
        host.any_image(fields, &mut |image| {
            self.spend(1)?;
            let mut inner = Evaluator { slots: self.slots.clone(), fields: image, failed_within: Vec::new(), ..*self };
            let holds = inner.holds(condition);
            (self.steps, self.polled) = (inner.steps, inner.polled);
            holds
        })
    }

    fn look_up(&mut self, game: Option<usize>, position: Option<&Expr>) -> Result<i64> {
        let position = position.map(|position| self.list(position)).transpose()?;
        let numbers: Option<Vec<i64>> = position.map(|list| list.items().iter().map(Value::number).collect());
        self.host.value(game, numbers.as_deref(), self.fields)
    }

    /// Calls `body` once for each way through the clauses.
    pub(super) fn run(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Flow) -> Flow {
        let Some((clause, rest)) = clauses.split_first() else {
            return body(self);
        };
        match clause {
            Clause::If(condition) if self.holds(condition)? => self.run(rest, body),
            Clause::If(_) => GO_ON,
            Clause::Let(slot, expr) => {
                let value = self.value(expr)?;
                self.assign(*slot, value)?;
                self.run(rest, body)
            }
            Clause::For(slot, list) => {
                let mut turn = |evaluator: &mut Self, item| {
                    evaluator.assign(*slot, item)?;
                    evaluator.run(rest, body).inspect_err(|_| evaluator.failed_within.push(*slot))
                };
                match &list.node {
                    Node::Range(ends) if starts_with_isfib(rest, *slot) => self.each_fibonacci(ends, &mut turn),
                    _ => self.each(list, &mut turn),
                }
            }
        }
    }
}

/// Whether the first clause is `if isfib(k)`, for the variable in this slot.
fn starts_with_isfib(clauses: &[Clause], slot: Slot) -> bool {
    let Some(Clause::If(Expr { node: Node::Unary(Unary::IsFib, tested), .. })) = clauses.first() else { return false };
    matches!(tested.node, Node::Variable(variable) if variable == slot)
}

/// Where the item with this index, counted from 1, lies in a list.
#[inline]
pub fn place(index: i64, length: usize) -> Result<usize> {
    if (1..=length as i64).contains(&index) { Ok(index as usize - 1) } else { Err(out_of_range(index, length)) }
}

#[cold]
fn out_of_range(index: i64, length: usize) -> Error {
    Error::input(format!("index {index} is out of range for a list of {}", counted(length, "item")))
        .with_help("lists count from 1")
}
