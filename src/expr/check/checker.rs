//! The checker's state, and the forms that introduce or use names.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::types::{item_of, mismatch, unify};
use crate::base::error::{Error, Result, Span};
use crate::base::text::{joined, quoted, suggestion};
use crate::expr::tree::{Clause, Expr, Node, Quantifier, Slot, Type, Variable};
use crate::syntax::parse_expression;
use crate::syntax::term::Term;
use crate::syntax::tree::{self as typed, Expression, ExpressionKind, Name};

/// What the names in a query or a claim mean.
pub trait Scope {
    /// The index of a field, which becomes a [`Node::Field`].
    fn field(&mut self, name: &Name) -> Result<usize>;

    /// Whether a field has this name, given in lower case. No variable may hide it.
    fn has_field(&self, name: &str) -> bool;

    /// The index of the game in `value[GAME]`.
    fn game(&mut self, term: &Term) -> Result<usize> {
        Err(term.error("another game's value cannot be used here"))
    }

    /// The meaning of a form that this scope alone has, such as `previous(…)`, if the expression is one.
    fn own_form(&mut self, _expression: &Expression) -> Result<Option<(Node, Type)>> {
        Ok(None)
    }

    /// Whether numbers have no bound.
    fn is_exact(&self) -> bool {
        self.is_proof()
    }

    /// Whether quantifiers are allowed.
    fn is_proof(&self) -> bool {
        false
    }
}

pub struct Checker<'s> {
    /// None in rules, which see nothing from outside.
    scope: Option<&'s mut dyn Scope>,
    pub variables: Vec<Variable>,
    /// The names that can be used here, innermost last, each with what it stands for.
    visible: Vec<(String, Node, Type)>,
    pub is_in_some: bool,
}

impl<'s> Checker<'s> {
    pub fn for_query(scope: &'s mut dyn Scope) -> Self {
        Self { scope: Some(scope), ..Self::for_rules() }
    }

    pub fn for_rules() -> Self {
        Self { scope: None, variables: Vec::new(), visible: Vec::new(), is_in_some: false }
    }

    pub fn is_in_rules(&self) -> bool {
        self.scope.is_none()
    }

    fn is_proof(&self) -> bool {
        self.scope.as_ref().is_some_and(|scope| scope.is_proof())
    }

    /// Whether the position is a graph.
    pub fn sees_a_graph(&self) -> bool {
        self.visible.iter().any(|(.., ty)| *ty == Type::Graph)
            || self.scope.as_ref().is_some_and(|scope| scope.has_field("vertices"))
    }

    pub fn knows(&self, name: &Name) -> bool {
        let name = name.text.to_lowercase();
        self.visible.iter().any(|(known, ..)| *known == name)
            || self.scope.as_ref().is_some_and(|scope| scope.has_field(&name))
    }

    /// Makes `name` stand for `node`, until the enclosing [`scoped`](Self::scoped) ends.
    pub fn bind(&mut self, name: &Name, node: Node, ty: Type) -> Result<()> {
        if self.knows(name) {
            let message = format!("{} is already a name here, and would be hidden", quoted(name.text));
            return Err(Error::input(message).at(&name.span).with_help("choose another name"));
        }
        self.visible.push((name.text.to_lowercase(), node, ty));
        Ok(())
    }

    /// A new variable.
    pub fn declare(&mut self, name: &Name, ty: Type) -> Result<Slot> {
        self.bind(name, Node::Variable(self.variables.len()), ty.clone())?;
        Ok(self.allot(name.text))
    }

    /// A new slot that no name leads to.
    pub fn allot(&mut self, name: &str) -> Slot {
        self.variables.push(Variable { name: name.to_lowercase() });
        self.variables.len() - 1
    }

    /// Forgets afterwards the names that `check` introduces.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.mark();
        let checked = check(self);
        self.forget_since(outer);
        checked
    }

    /// Notes which names are visible.
    pub fn mark(&self) -> usize {
        self.visible.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.visible.truncate(mark);
    }

    pub fn condition(&mut self, expression: &Expression) -> Result<Expr> {
        let expr = self.expression(expression)?;
        match expr.ty {
            Type::Condition => Ok(expr),
            Type::Number if self.is_in_rules() => {
                Err(mismatch(&expr, "a condition").with_help("compare it, as in `n != 0`"))
            }
            Type::Number => Err(mismatch(&expr, "a condition").with_help("compare it, as in `value != 0`")),
            _ => Err(mismatch(&expr, "a condition").with_help("`any`, `all` and `len` ask about a whole list")),
        }
    }

    /// A condition counts as 1 or 0.
    pub fn number(&mut self, expression: &Expression) -> Result<Expr> {
        let expr = self.expression(expression)?;
        let help = match expr.ty {
            Type::Number | Type::Condition => return Ok(expr),
            Type::Vertex => "a vertex has only `=`, `!=` and `in`; `degree(g, v)` and `colour(g, v)` are numbers",
            Type::Graph | Type::Unordered(_) => "`len` counts a list, as in `len(vertices(g))`",
            Type::List(_) | Type::Partition => "take one item, as in `p[1]`, or each in turn, as in `for x in p`",
        };
        Err(mismatch(&expr, "a number").with_help(help))
    }

    pub fn expressions(&mut self, expressions: &[Expression]) -> Result<Vec<Expr>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    pub fn expression(&mut self, expression: &Expression) -> Result<Expr> {
        let span = &expression.span;
        let is_variable = matches!(&expression.kind, ExpressionKind::Field(name) if self.variable(name).is_some());
        if let Some(scope) = self.scope.as_mut().filter(|_| !is_variable)
            && let Some((node, ty)) = scope.own_form(expression)?
        {
            return Ok(self.finish(node, ty, span));
        }
        let (node, ty) = match &expression.kind {
            ExpressionKind::Text(_) => Err(Error::input("text can only be compared with a column")
                .at(span)
                .with_help("do that in a stage, with `=` or `!=`, as in `|> where status = \"proved\"`")),
            ExpressionKind::Number(number) => self.literal(number, span),
            ExpressionKind::Decimal(_) => {
                Err(Error::input("a number in an expression must be a whole number").at(span))
            }
            ExpressionKind::Field(name) => self.name(name),
            ExpressionKind::Call(name, arguments) => self.call(name, arguments, span),
            ExpressionKind::Binary(operator, operands) => self.operation(*operator, operands, span),
            ExpressionKind::If(parts) => self.conditional(parts),
            ExpressionKind::List(items) => self.list(items),
            ExpressionKind::Comprehension(item, clauses) => self.comprehension(item, clauses),
            ExpressionKind::Index(operands) => self.index(operands),
            ExpressionKind::Quantified(word, names, body) => self.quantified(word, names, body, span),
            ExpressionKind::Value(game, position) => self.value(game.as_ref(), position.as_deref(), span),
        }?;
        Ok(self.finish(node, ty, span))
    }

    fn literal(&self, number: &BigUint, span: &Span) -> Result<(Node, Type)> {
        match number.to_i64() {
            Some(number) => Ok((Node::Number(number), Type::Number)),
            None if self.scope.as_ref().is_some_and(|scope| scope.is_exact()) => {
                Ok((Node::Big(number.clone().into()), Type::Number))
            }
            None => Err(Error::limit("a number in an expression is past the limit of 2^63 - 1").at(span)),
        }
    }

    fn variable(&self, name: &Name) -> Option<(Node, Type)> {
        let wanted = name.text.to_lowercase();
        self.visible.iter().find(|(known, ..)| *known == wanted).map(|(_, node, ty)| (node.clone(), ty.clone()))
    }

    /// A function of one list that the language itself states: `body`, in which `items` is that list.
    pub fn stated(&mut self, body: &str, list: Expr, span: &Span) -> Result<Node> {
        fn point_at(expr: &mut Expr, span: &Span) {
            expr.span = span.clone();
            expr.children_mut().into_iter().for_each(|child| point_at(child, span));
        }
        // Its own names must not meet the user's.
        let mut inner = Checker { variables: std::mem::take(&mut self.variables), ..Checker::for_rules() };
        let slot = inner.declare(&Name { text: "items", span: span.clone() }, Type::Number.list())?;
        let mut result = inner.expression(&parse_expression(body)?)?;
        self.variables = inner.variables;
        point_at(&mut result, span);
        let only = self.finish(Node::Number(1), Type::Number, span);
        let ty = result.ty.clone().list();
        let results = self.finish(Node::Comprehension(Box::new(result), vec![Clause::Let(slot, list)]), ty, span);
        Ok(Node::Index(Box::new([results, only])))
    }

    fn name(&mut self, name: &Name) -> Result<(Node, Type)> {
        if let Some(variable) = self.variable(name) {
            return Ok(variable);
        }
        if let Some(scope) = &mut self.scope {
            return Ok((Node::Field(scope.field(name)?), Type::Number));
        }
        let known: Vec<&str> = self.visible.iter().map(|(known, ..)| known.as_str()).collect();
        let otherwise = match known[..] {
            [] => "only a number or a parameter can stand here".into(),
            _ => format!("the names here are {}; `for` and `let` introduce others", joined(&known, ", ")),
        };
        // Any two short names are a letter apart, which makes neither a likely slip for the other.
        let help = suggestion(name.text, known.iter().filter(|known| known.len() > 2), &otherwise);
        Err(Error::input(format!("unknown name {}", quoted(name.text))).at(&name.span).with_help(help))
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expression; 3]) -> Result<(Node, Type)> {
        let mut parts = [self.condition(condition)?, self.expression(then)?, self.expression(otherwise)?];
        let ty = unify(&mut parts[1..]).map_err(|error| error.with_help("both branches must have one type"))?;
        Ok((Node::If(Box::new(parts)), ty))
    }

    fn list(&mut self, items: &[Expression]) -> Result<(Node, Type)> {
        let mut items = self.expressions(items)?;
        let ty = unify(&mut items)
            .map_err(|error| error.with_help("the items of a list have one type; `++` joins lists"))?;
        Ok((Node::List(items), ty.list()))
    }

    fn comprehension(&mut self, item: &Expression, clauses: &[typed::Clause]) -> Result<(Node, Type)> {
        let (clauses, item) = self.scoped(|checker| Ok((checker.clauses(clauses)?, checker.expression(item)?)))?;
        let keeps_order = |clause: &Clause| !matches!(clause, Clause::For(_, list) if !list.ty.is_ordered());
        let ty = item.ty.clone().list_in_order(clauses.iter().all(keeps_order));
        Ok((Node::Comprehension(Box::new(item), clauses), ty))
    }

    /// Their variables stay visible.
    pub fn clauses(&mut self, clauses: &[typed::Clause]) -> Result<Vec<Clause>> {
        let mut checked = clauses.iter().map(|clause| self.clause(clause)).collect::<Result<Vec<_>>>()?;
        super::part_bound::bound_partitions(&mut checked);
        Ok(checked)
    }

    fn clause(&mut self, clause: &typed::Clause) -> Result<Clause> {
        Ok(match clause {
            typed::Clause::If(condition) => Clause::If(self.condition(condition)?),
            typed::Clause::For(name, list) => {
                let list = self.expression(list)?;
                Clause::For(self.declare(name, item_of(&list)?)?, list)
            }
            typed::Clause::Let(name, value) => {
                let value = self.expression(value)?;
                Clause::Let(self.declare(name, value.ty.clone())?, value)
            }
        })
    }

    fn quantified(&mut self, word: &Name, names: &[Name], body: &Expression, span: &Span) -> Result<(Node, Type)> {
        let (quantifier, bounded) = match word.text.eq_ignore_ascii_case("forall") {
            true => (Quantifier::Forall, "all"),
            false => (Quantifier::Exists, "any"),
        };
        if !self.is_proof() {
            return Err(Error::input(format!(
                "{} ranges over every number, so only `prove` takes it",
                quoted(word.text)
            ))
            .at(&word.span)
            .with_help(format!("give it a bound, as in `{bounded}(CONDITION for k in 0..9)`")));
        }
        self.scoped(|checker| {
            let slots = names.iter().map(|name| checker.declare(name, Type::Number)).collect::<Result<Vec<_>>>()?;
            let quantify = |body, slot| {
                let node = Node::Quantified(quantifier, slot, Box::new(body));
                Expr { node, ty: Type::Condition, span: span.clone() }
            };
            Ok((slots.into_iter().rev().fold(checker.condition(body)?, quantify).node, Type::Condition))
        })
    }

    fn value(&mut self, game: Option<&Term>, position: Option<&[Expression]>, span: &Span) -> Result<(Node, Type)> {
        let game = game.zip(self.scope.as_mut()).map(|(term, scope)| scope.game(term)).transpose()?;
        let position = position.map(|numbers| self.position(numbers, span)).transpose()?;
        Ok((Node::Value { game, position: position.map(Box::new) }, Type::Number))
    }

    /// One list of numbers, or the numbers themselves.
    fn position(&mut self, numbers: &[Expression], span: &Span) -> Result<Expr> {
        let mut numbers = self.expressions(numbers)?;
        if numbers.len() == 1 && numbers[0].ty.has_numbers() && numbers[0].ty.is_ordered() {
            return Ok(numbers.remove(0));
        }
        if let Some(list) = numbers.iter().find(|number| !number.ty.is_number()) {
            return Err(mismatch(list, "a number").with_help("write `value(x1-1, x2)`"));
        }
        Ok(Expr { node: Node::List(numbers), ty: Type::Number.list(), span: span.clone() })
    }
}
