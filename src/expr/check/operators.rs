//! Checking operators, and folding constants.

use super::checker::Checker;
use super::types::{adapt, fit, item_of, mismatch, require_comparable, require_ordered, unify};
use crate::base::error::{Error, Result, Span};
use crate::expr::arithmetic;
use crate::expr::tree::{Binary, Comparison, Expr, Function, Logic, Node, Type};
use crate::syntax::tree::{Expression, ExpressionKind, Operator};

type Operands<'a> = [Expression<'a>; 2];

impl Checker<'_> {
    /// The finished expression. Rules are folded, so that a parameter is as good as a literal; a claim keeps its form.
    pub fn finish(&self, node: Node, ty: Type, span: &Span) -> Expr {
        let node = if self.is_in_rules() && ty.is_number() { folded(node) } else { node };
        Expr { node, ty, span: span.clone() }
    }

    pub fn operation(&mut self, operator: Operator, operands: &Operands, span: &Span) -> Result<(Node, Type)> {
        match operator {
            Operator::Power => self.power(operands, span),
            Operator::Times => self.arithmetic(Binary::Multiply, operands),
            Operator::Divide => self.arithmetic(Binary::Divide, operands),
            Operator::Remainder => self.arithmetic(Binary::Remainder, operands),
            Operator::Plus => self.arithmetic(Binary::Add, operands),
            Operator::Minus => self.arithmetic(Binary::Subtract, operands),
            Operator::Xor => self.arithmetic(Binary::Xor, operands),
            Operator::Range => Ok((Node::Range(self.numbers(operands)?), Type::Number.list())),
            Operator::Join => self.join(operands),
            Operator::In => self.membership(operands),
            Operator::Equal => self.equality(Comparison::Equal, operands),
            Operator::Unequal => self.equality(Comparison::Unequal, operands),
            Operator::Less => self.order(Comparison::Less, operands),
            Operator::AtMost => self.order(Comparison::AtMost, operands),
            Operator::Greater => self.order(Comparison::Greater, operands),
            Operator::AtLeast => self.order(Comparison::AtLeast, operands),
            Operator::And => self.logic(Logic::And, operands),
            Operator::Or => self.logic(Logic::Or, operands),
            Operator::Implies => self.logic(Logic::Implies, operands),
            Operator::Iff => self.logic(Logic::Iff, operands),
        }
    }

    fn numbers(&mut self, [left, right]: &Operands) -> Result<Box<[Expr; 2]>> {
        Ok(Box::new([self.number(left)?, self.number(right)?]))
    }

    fn arithmetic(&mut self, function: Binary, operands: &Operands) -> Result<(Node, Type)> {
        let operands = self.numbers(operands)?;
        let is_condition = function == Binary::Xor && operands.iter().all(|operand| operand.ty == Type::Condition);
        Ok((Node::Binary(function, operands), if is_condition { Type::Condition } else { Type::Number }))
    }

    /// Programmers write `x^y` for the nim-sum, and would get a wrong game without a word.
    fn power(&mut self, operands: &Operands, span: &Span) -> Result<(Node, Type)> {
        if !operands.iter().any(is_literal) {
            return Err(Error::input("`^` needs a literal number on one side")
                .at(span)
                .with_help("write `pow(x, y)` for a power, or `x xor y` for the nim-sum"));
        }
        self.arithmetic(Binary::Power, operands)
    }

    fn order(&mut self, comparison: Comparison, operands: &Operands) -> Result<(Node, Type)> {
        Ok((Node::Compare(comparison, self.numbers(operands)?), Type::Condition))
    }

    fn equality(&mut self, comparison: Comparison, [left, right]: &Operands) -> Result<(Node, Type)> {
        let mut operands = Box::new([self.expression(left)?, self.expression(right)?]);
        unify(&mut operands[..]).map_err(|error| error.with_help("`in` asks whether a list holds an item"))?;
        operands.iter().try_for_each(|operand| require_comparable(operand, &operand.ty, false))?;
        Ok((Node::Compare(comparison, operands), Type::Condition))
    }

    fn logic(&mut self, connective: Logic, [left, right]: &Operands) -> Result<(Node, Type)> {
        Ok((Node::Logic(connective, Box::new([self.condition(left)?, self.condition(right)?])), Type::Condition))
    }

    fn join(&mut self, operands: &Operands) -> Result<(Node, Type)> {
        let mut lists = self.expressions(operands)?;
        if let Some(number) = lists.iter().find(|list| !list.ty.is_list()) {
            return Err(mismatch(number, "a list").with_help("to add one item, write `p ++ [x]`"));
        }
        let shared = unify(&mut lists)?;
        let item = shared.item().cloned().unwrap_or(Type::Number);
        Ok((Node::Call(Function::Join, lists), item.list_in_order(shared.is_ordered())))
    }

    fn membership(&mut self, [item, list]: &Operands) -> Result<(Node, Type)> {
        let (mut item, mut list) = (self.expression(item)?, self.expression(list)?);
        adapt(&mut list, &item.ty.clone().list());
        let wanted = item_of(&list)?;
        adapt(&mut item, &wanted);
        require_comparable(&item, &fit(&item, &wanted)?, false)?;
        Ok((Node::Call(Function::In, vec![item, list]), Type::Condition))
    }

    pub fn index(&mut self, [list, index]: &Operands) -> Result<(Node, Type)> {
        let list = self.expression(list)?;
        let item = item_of(&list).map_err(|error| error.with_help("only a list has items to pick with `[…]`"))?;
        require_ordered(&list)?;
        if let ExpressionKind::Binary(Operator::Range, ends) = &index.kind {
            let [first, last] = *self.numbers(ends)?;
            return Ok((Node::Slice(Box::new([list, first, last])), item.list()));
        }
        Ok((Node::Index(Box::new([list, self.number(index)?])), item))
    }
}

fn is_literal(expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Number(_) => true,
        ExpressionKind::Call(name, operands) if name.text == "-" => operands.iter().all(is_literal),
        _ => false,
    }
}

/// A constant for a node whose operands are constants. One that fails is kept, as it may never be evaluated.
fn folded(node: Node) -> Node {
    let both = |operands: &[Expr; 2]| operands[0].constant().zip(operands[1].constant());
    let constant = match &node {
        Node::Unary(function, operand) => operand.constant().and_then(|n| arithmetic::unary(*function, n).ok()),
        Node::Binary(function, operands) => both(operands).and_then(|(a, b)| arithmetic::binary(*function, a, b).ok()),
        Node::Compare(comparison, operands) => {
            both(operands).map(|(a, b)| arithmetic::compare(*comparison, a, b).into())
        }
        Node::Not(operand) => operand.constant().map(|truth| truth ^ 1),
        Node::Logic(connective, operands) => both(operands).map(|(a, b)| match connective {
            Logic::And => a & b,
            Logic::Or => a | b,
            Logic::Implies => (a <= b).into(),
            Logic::Iff => (a == b).into(),
        }),
        Node::If(parts) => parts[0].constant().and_then(|truth| parts[if truth != 0 { 1 } else { 2 }].constant()),
        _ => None,
    };
    constant.map_or(node, Node::Number)
}
