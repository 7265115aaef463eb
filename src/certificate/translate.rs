//! From a checked expression to linear arithmetic. It shares no code with the prover, so a checker is a second opinion.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::logic::{Fact, Sum};
use crate::automata::lower::setting::{Reading, Setting};
use crate::base::error::{Error, Result};
use crate::base::limits::{SORTED, UNROLLED};
use crate::expr::arithmetic;
use crate::expr::tree::{Binary, Clause, Comparison, Expr, Function, Logic, Node, Slot, Type, Unary};

/// Why z3 and Lean cannot be given a proof.
pub fn not_linear(part: &str) -> Error {
    Error::limit(format!("{part} is not linear arithmetic, which is all that a certificate for z3 or Lean has"))
        .with_help("write `certificate walnut into DIR`")
}

/// What an expression comes to when its variables are unknown.
#[derive(Clone)]
pub enum Symbolic {
    Number(Sum),
    Condition(Fact),
    List(Vec<Symbolic>),
}

impl Symbolic {
    pub fn numbers(numbers: &[Sum]) -> Self {
        Self::List(numbers.iter().cloned().map(Self::Number).collect())
    }

    pub fn sum(self) -> Result<Sum> {
        match self {
            Self::Number(sum) => Ok(sum),
            Self::Condition(fact) => Ok(Sum::choose(fact, Sum::number(1), Sum::number(0))),
            Self::List(_) => Err(not_linear("a list in place of a number")),
        }
    }

    fn fact(self) -> Result<Fact> {
        match self {
            Self::Condition(fact) => Ok(fact),
            number => Ok(number.sum()?.equals(&Sum::number(1))),
        }
    }

    /// The items of a list, or else itself.
    fn items(self) -> Vec<Self> {
        if let Self::List(items) = self { items } else { vec![self] }
    }

    pub fn sums(self) -> Result<Vec<Sum>> {
        self.items().into_iter().map(Self::sum).collect()
    }

    fn equals(self, other: Self) -> Result<Fact> {
        match (self, other) {
            (Self::List(ones), Self::List(others)) if ones.len() != others.len() => Ok(Fact::Constant(false)),
            (Self::List(ones), Self::List(others)) => Ok(Fact::all(
                ones.into_iter().zip(others).map(|(one, other)| one.equals(other)).collect::<Result<Vec<_>>>()?,
            )),
            (one, other) => Ok(one.sum()?.equals(&other.sum()?)),
        }
    }

    fn choose(condition: &Fact, then: Self, otherwise: Self) -> Result<Self> {
        Ok(match (then, otherwise) {
            (then, _) if *condition == Fact::Constant(true) => then,
            (_, otherwise) if *condition == Fact::Constant(false) => otherwise,
            (Self::Condition(then), Self::Condition(otherwise)) => {
                Self::Condition(condition.clone().choose(then, otherwise))
            }
            (Self::List(then), Self::List(otherwise)) if then.len() == otherwise.len() => {
                let pairs = then.into_iter().zip(otherwise);
                Self::List(
                    pairs.map(|(then, otherwise)| Self::choose(condition, then, otherwise)).collect::<Result<_>>()?,
                )
            }
            (then, otherwise) => Self::Number(Sum::choose(condition.clone(), then.sum()?, otherwise.sum()?)),
        })
    }
}

/// The state of a walk over one tree.
pub struct Translator<'a> {
    pub setting: &'a Setting,
    /// The piles that the fields measure.
    pub piles: Vec<Sum>,
    /// Piles that are known to ascend.
    pub ascending: Vec<Sum>,
    pub slots: BTreeMap<Slot, Symbolic>,
    /// What holds wherever the present expression is evaluated.
    pub path: Vec<Fact>,
    /// Where evaluation fails.
    pub faults: Vec<Fact>,
    items: u64,
}

impl<'a> Translator<'a> {
    pub fn new(setting: &'a Setting, piles: &[Sum], are_ascending: bool) -> Self {
        let ascending = if are_ascending { piles.to_vec() } else { Vec::new() };
        Self {
            setting,
            piles: piles.into(),
            ascending,
            slots: BTreeMap::new(),
            path: Vec::new(),
            faults: Vec::new(),
            items: 0,
        }
    }

    pub fn sum(&mut self, expr: &Expr) -> Result<Sum> {
        self.symbolic(expr)?.sum()
    }

    pub fn fact(&mut self, expr: &Expr) -> Result<Fact> {
        self.symbolic(expr)?.fact()
    }

    /// Runs `work` where `condition` holds, unless it plainly never does.
    pub fn assuming<T>(&mut self, condition: Fact, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if condition == Fact::Constant(false) {
            return Ok(None);
        }
        self.path.push(condition);
        let result = work(self);
        self.path.pop();
        result.map(Some)
    }

    pub fn symbolic(&mut self, expr: &Expr) -> Result<Symbolic> {
        use Symbolic::{Condition, List, Number};
        Ok(match &expr.node {
            Node::Number(number) if expr.ty == Type::Condition => Condition(Fact::Constant(*number != 0)),
            Node::Number(number) => Number(Sum::number(*number)),
            Node::Big(number) => Number(Sum::number(number.clone())),
            Node::Variable(slot) => self.slots.get(slot).cloned().ok_or_else(|| not_linear("a name with no value"))?,
            Node::Field(field) => Number(self.field(&self.setting.fields[*field])?),
            Node::Unary(function, inner) => Number(unary(*function, &self.sum(inner)?)?),
            Node::Binary(Binary::Xor, pair) if expr.ty == Type::Condition => {
                Condition(!self.fact(&pair[0])?.iff(self.fact(&pair[1])?))
            }
            Node::Binary(function, pair) => Number(binary(*function, &self.sum(&pair[0])?, &self.sum(&pair[1])?)?),
            Node::Compare(comparison, pair) => Condition(match (self.symbolic(&pair[0])?, self.symbolic(&pair[1])?) {
                (left @ List(_), right) => left.equals(right)?.iff(Fact::Constant(*comparison == Comparison::Equal)),
                (left, right) => left.sum()?.is(*comparison, &right.sum()?),
            }),
            Node::Not(inner) => Condition(!self.fact(inner)?),
            Node::Logic(connective, pair) => Condition(self.connect(*connective, pair)?),
            Node::If(parts) => {
                let condition = self.fact(&parts[0])?;
                let then = self.assuming(condition.clone(), |this| this.symbolic(&parts[1]))?;
                match (then, self.assuming(!condition.clone(), |this| this.symbolic(&parts[2]))?) {
                    (Some(then), Some(otherwise)) => Symbolic::choose(&condition, then, otherwise)?,
                    (then, otherwise) => then.or(otherwise).expect("a condition or its opposite may hold"),
                }
            }
            Node::List(items) => List(items.iter().map(|item| self.symbolic(item)).collect::<Result<_>>()?),
            Node::Range(_) | Node::Comprehension(..) => {
                let certain = |(guard, item)| match guard {
                    Fact::Constant(true) => Ok(item),
                    _ => Err(not_linear("a list whose length varies")),
                };
                List(self.guarded_items(expr)?.into_iter().map(certain).collect::<Result<_>>()?)
            }
            Node::Index(pair) => {
                let (items, place) = (self.symbolic(&pair[0])?.items(), self.sum(&pair[1])?);
                self.require_place(&place, items.len());
                let mut numbered = items.into_iter().enumerate().rev();
                let (_, last) = numbered.next().ok_or_else(|| not_linear("an item of an empty list"))?;
                let choose = |later, (index, item): (usize, _)| {
                    Symbolic::choose(&place.equals(&Sum::number(index + 1)), item, later)
                };
                numbered.try_fold(last, choose)?
            }
            Node::Slice(parts) => {
                let (items, first, last) =
                    (self.symbolic(&parts[0])?.items(), self.constant(&parts[1])?, self.constant(&parts[2])?);
                List(
                    items
                        .into_iter()
                        .zip(1..)
                        .filter(|(_, place)| (first..=last).contains(place))
                        .map(|(item, _)| item)
                        .collect(),
                )
            }
            Node::Call(function, arguments) => self.call(*function, arguments)?,
            Node::SomeImage(inner) => {
                let (piles, mut images) = (self.piles.clone(), Vec::new());
                for order in &self.setting.images {
                    self.piles = order.iter().map(|&from| piles[from].clone()).collect();
                    images.push(self.fact(inner)?);
                }
                self.piles = piles;
                Condition(Fact::any(images))
            }
            Node::Quantified(..) => return Err(not_linear("a quantifier")),
            Node::Value { .. } => return Err(not_linear("the value of another position")),
        })
    }

    pub fn constant(&mut self, expr: &Expr) -> Result<i64> {
        self.sum(expr)?.as_number().and_then(BigInt::to_i64).ok_or_else(|| not_linear("a list whose length varies"))
    }

    fn field(&self, reading: &Reading) -> Result<Sum> {
        Ok(match reading {
            Reading::Pile(index) => self.piles[*index].clone(),
            Reading::Ascending(index) => self.sorted(&self.piles)?.swap_remove(*index),
            Reading::Max => self.extreme(&self.piles, Function::Max)?,
            Reading::Weighted(weights) => {
                let weighted = self.piles.iter().zip(weights).map(|(pile, &weight)| pile.times(&weight.into()));
                weighted.fold(Sum::default(), |total, pile| total.plus(&pile))
            }
            Reading::Value => return Err(not_linear("the value of another position")),
        })
    }

    fn are_the_ascending_piles(&self, sums: &[Sum]) -> bool {
        sums.len() == self.ascending.len() && self.ascending.iter().all(|pile| sums.contains(pile))
    }

    fn sorted(&self, sums: &[Sum]) -> Result<Vec<Sum>> {
        const MOST_SORTED: usize = 5;
        if self.are_the_ascending_piles(sums) {
            return Ok(self.ascending.clone());
        } else if SORTED.check(sums.len())? > MOST_SORTED as u64 {
            return Err(not_linear("sorting so long a list"));
        }
        Ok(Sum::sorted(sums))
    }

    fn extreme(&self, sums: &[Sum], function: Function) -> Result<Sum> {
        let found = match (function, self.are_the_ascending_piles(sums)) {
            (Function::Min, true) => self.ascending.first().cloned(),
            (_, true) => self.ascending.last().cloned(),
            (Function::Min, false) => sums.iter().cloned().reduce(|least, sum| least.min(&sum)),
            (_, false) => sums.iter().cloned().reduce(|most, sum| most.max(&sum)),
        };
        found.ok_or_else(|| not_linear("`min` or `max` of an empty list"))
    }

    fn connect(&mut self, connective: Logic, [left, right]: &[Expr; 2]) -> Result<Fact> {
        let left = self.fact(left)?;
        let is_open = match connective {
            Logic::Iff => return Ok(left.iff(self.fact(right)?)),
            Logic::And | Logic::Implies => left,
            Logic::Or => !left,
        };
        let right = self.assuming(is_open.clone(), |this| this.fact(right))?.unwrap_or(Fact::Constant(false));
        Ok(if connective == Logic::And { Fact::all([is_open, right]) } else { Fact::any([!is_open, right]) })
    }

    fn require_place(&mut self, place: &Sum, length: usize) {
        let is_outside = !Fact::all([Sum::number(1).at_most(place), place.at_most(&Sum::number(length))]);
        let fault = Fact::all(self.path.iter().cloned().chain([is_outside]));
        self.faults.extend(Some(fault).filter(|fault| *fault != Fact::Constant(false)));
    }

    /// The items that a list may have, each with when it is there.
    pub fn guarded_items(&mut self, list: &Expr) -> Result<Vec<(Fact, Symbolic)>> {
        let (depth, mut items) = (self.path.len(), Vec::new());
        match &list.node {
            Node::Comprehension(item, clauses) => self.through(clauses, &mut |this| {
                items.push((Fact::all(this.path[depth..].iter().cloned()), this.symbolic(item)?));
                Ok(())
            })?,
            Node::Range(ends) => {
                for number in self.constant(&ends[0])?..=self.constant(&ends[1])? {
                    UNROLLED.check(items.len())?;
                    items.push((Fact::Constant(true), Symbolic::Number(Sum::number(number))));
                }
            }
            _ => items.extend(self.symbolic(list)?.items().into_iter().map(|item| (Fact::Constant(true), item))),
        }
        self.items = UNROLLED.check(self.items + items.len() as u64)?;
        Ok(items)
    }

    /// Runs `body` for each way through the clauses, whose lists must have a bound on their lengths.
    pub fn through(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        let ways = match clause {
            Clause::For(slot, list) => {
                self.guarded_items(list)?.into_iter().map(|(guard, item)| (guard, Some((*slot, item)))).collect()
            }
            Clause::If(condition) => vec![(self.fact(condition)?, None)],
            Clause::Let(slot, expr) => vec![(Fact::Constant(true), Some((*slot, self.symbolic(expr)?)))],
        };
        for (guard, bound) in ways {
            self.slots.extend(bound);
            self.assuming(guard, |this| this.through(rest, body))?;
        }
        Ok(())
    }

    fn some_item(&mut self, list: &Expr, test: impl Fn(Symbolic) -> Result<Fact>) -> Result<Fact> {
        let ways = self.guarded_items(list)?.into_iter().map(|(guard, item)| Ok(Fact::all([guard, test(item)?])));
        Ok(Fact::any(ways.collect::<Result<Vec<_>>>()?))
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Result<Symbolic> {
        use Symbolic::{Condition, List, Number};
        let first = arguments.first().ok_or_else(|| not_linear("a position that is not piles"))?;
        Ok(match function {
            Function::Any => Condition(self.some_item(first, Symbolic::fact)?),
            Function::All => Condition(!self.some_item(first, |item| Ok(!item.fact()?))?),
            Function::In => Condition(match (self.symbolic(first)?, &arguments[1].node) {
                (Number(sum), Node::Range(ends)) => {
                    Fact::all([self.sum(&ends[0])?.at_most(&sum), sum.at_most(&self.sum(&ends[1])?)])
                }
                (wanted, _) => self.some_item(&arguments[1], |item| wanted.clone().equals(item))?,
            }),
            Function::Min | Function::Max => {
                let sums = self.symbolic(first)?.sums()?;
                Number(self.extreme(&sums, function)?)
            }
            Function::Sum | Function::Len => {
                let amount = |item: Symbolic| if function == Function::Len { Ok(Sum::number(1)) } else { item.sum() };
                let add = |total: Sum, (guard, item)| {
                    Ok::<_, Error>(total.plus(&Sum::choose(guard, amount(item)?, Sum::default())))
                };
                Number(self.guarded_items(first)?.into_iter().try_fold(Sum::default(), add)?)
            }
            Function::Sort => {
                let sums = self.symbolic(first)?.sums()?;
                Symbolic::numbers(&self.sorted(&sums)?)
            }
            Function::Reverse => List(self.symbolic(first)?.items().into_iter().rev().collect()),
            Function::Join => List([self.symbolic(first)?.items(), self.symbolic(&arguments[1])?.items()].concat()),
            Function::Set => {
                let mut items = self.symbolic(first)?.items();
                for change in arguments[1..].chunks_exact(2) {
                    let (place, new) = (self.sum(&change[0])?, self.symbolic(&change[1])?);
                    self.require_place(&place, items.len());
                    let set =
                        |(old, own): (_, u64)| Symbolic::choose(&place.equals(&Sum::number(own)), new.clone(), old);
                    items = items.into_iter().zip(1..).map(set).collect::<Result<_>>()?;
                }
                List(items)
            }
            Function::Subsets => {
                let (items, size) = (self.symbolic(first)?.items(), self.constant(&arguments[1])?);
                let mut subsets: Vec<Vec<Symbolic>> = vec![Vec::new()];
                for item in items.iter().rev() {
                    let shorter = subsets.iter().filter(|subset| (subset.len() as i64) < size);
                    let longer = shorter.map(|subset| [std::slice::from_ref(item), subset].concat());
                    subsets = longer.chain(subsets.iter().cloned()).collect();
                    UNROLLED.check(subsets.len())?;
                }
                List(subsets.into_iter().filter(|subset| subset.len() as i64 == size).map(List).collect())
            }
            _ => return Err(not_linear(&format!("`{function:?}`").to_lowercase())),
        })
    }
}

fn small(sum: &Sum) -> Option<i64> {
    sum.as_number()?.to_i64()
}

fn unary(function: Unary, n: &Sum) -> Result<Sum> {
    match function {
        Unary::Negate => Ok(n.negated()),
        Unary::Abs => Ok(n.max(&n.negated())),
        _ => (small(n).and_then(|n| arithmetic::unary(function, n).ok()).map(Sum::number))
            .ok_or_else(|| not_linear(&format!("`{function:?}`").to_lowercase())),
    }
}

fn binary(function: Binary, a: &Sum, b: &Sum) -> Result<Sum> {
    let divisor = b.as_number().filter(|divisor| divisor.is_positive());
    let linear = match function {
        Binary::Add => Some(a.plus(b)),
        Binary::Subtract => Some(a.minus(b)),
        Binary::Min => Some(a.min(b)),
        Binary::Max => Some(a.max(b)),
        Binary::Multiply => {
            b.as_number().map(|factor| a.times(factor)).or_else(|| a.as_number().map(|factor| b.times(factor)))
        }
        Binary::Divide => divisor.map(|divisor| a.quotient(divisor)),
        Binary::Remainder => divisor.map(|divisor| a.remainder(divisor)),
        _ => None,
    };
    let folded = || arithmetic::binary(function, small(a)?, small(b)?).ok().map(Sum::number);
    linear.or_else(folded).ok_or_else(|| match function {
        Binary::Multiply | Binary::Divide | Binary::Remainder => not_linear("a product or a quotient of two variables"),
        _ => not_linear(&format!("`{function:?}`").to_lowercase()),
    })
}
