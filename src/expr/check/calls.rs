//! The functions, and checking calls of them.

use super::checker::Checker;
use super::graphs;
use super::types::{adapt, fit, item_of, mismatch, require_comparable, require_ordered};
use crate::base::error::{Error, Result, Span};
use crate::base::text::{counted, quoted, suggestion};
use crate::expr::tree::{Binary, Expr, Function, Node, Type, Unary};
use crate::syntax::tree::{Expression, Name};
use crate::syntax::{graph, keywords};

/// How a function is called.
#[derive(Clone, Copy)]
enum Signature {
    /// One number, for a number.
    Unary(Unary),
    /// One number, for a condition.
    Test(Unary),
    /// Two numbers.
    Binary(Binary),
    /// Two numbers or more, taken in pairs.
    Chain(Binary),
    /// One list of numbers, or the numbers themselves.
    Fold(Binary, Function),
    /// So many arguments, with a list among them or as the result.
    Lists(Function, usize),
    /// One list of numbers, for a number. The text states the function, as [`Checker::stated`] takes it.
    StatedNumber(&'static str),
    /// The same, for a partition.
    StatedPartition(&'static str),
    /// The same, for a list of lists.
    StatedLists(&'static str),
    Set,
    SomeImage,
}

/// Each function, as it is written.
const FUNCTIONS: [(&str, Signature); keywords::FUNCTIONS.len()] = [
    ("abs(n)", Signature::Unary(Unary::Abs)),
    ("pow(n, k)", Signature::Binary(Binary::Power)),
    ("gcd(a, b)", Signature::Chain(Binary::Gcd)),
    ("lcm(a, b)", Signature::Chain(Binary::Lcm)),
    ("valuation(n, b)", Signature::Binary(Binary::Valuation)),
    ("isqrt(n)", Signature::Unary(Unary::Isqrt)),
    ("log2(n)", Signature::Unary(Unary::Log2)),
    ("fib(n)", Signature::Unary(Unary::Fib)),
    ("isprime(n)", Signature::Test(Unary::IsPrime)),
    ("issquare(n)", Signature::Test(Unary::IsSquare)),
    ("isfib(n)", Signature::Test(Unary::IsFib)),
    ("lower(n)", Signature::Unary(Unary::Lower)),
    ("upper(n)", Signature::Unary(Unary::Upper)),
    ("popcount(n)", Signature::Unary(Unary::Popcount)),
    ("bit(n, i)", Signature::Binary(Binary::Bit)),
    ("bitand(a, b)", Signature::Chain(Binary::BitAnd)),
    ("bitor(a, b)", Signature::Chain(Binary::BitOr)),
    ("min(a, b)", Signature::Fold(Binary::Min, Function::Min)),
    ("max(a, b)", Signature::Fold(Binary::Max, Function::Max)),
    ("sum(x for x in p)", Signature::Fold(Binary::Add, Function::Sum)),
    ("len(p)", Signature::Lists(Function::Len, 1)),
    ("mex(p)", Signature::StatedNumber("min(k for k in 0..len(items) if not k in items)")),
    ("any(x > 1 for x in p)", Signature::Lists(Function::Any, 1)),
    ("all(x > 1 for x in p)", Signature::Lists(Function::All, 1)),
    ("sort(p)", Signature::Lists(Function::Sort, 1)),
    ("reverse(p)", Signature::Lists(Function::Reverse, 1)),
    ("conjugate(p)", Signature::StatedPartition("[sum(x >= k for x in items) for k in 1..max([0] ++ items)]")),
    ("rotations(p)", Signature::StatedLists("[items[k..len(items)] ++ items[1..k-1] for k in 1..len(items)]")),
    ("set(p, i, v, j, w)", Signature::Set),
    ("divisors(n)", Signature::Lists(Function::Divisors, 1)),
    ("primes(n)", Signature::Lists(Function::Primes, 1)),
    ("digits(n, base)", Signature::Lists(Function::Digits, 2)),
    ("partitions(n)", Signature::Lists(Function::Partitions, 1)),
    ("subsets(1..n, k)", Signature::Lists(Function::Subsets, 2)),
    ("tuples([0..a, 0..b])", Signature::Lists(Function::Tuples, 1)),
    ("some(x1 = 0)", Signature::SomeImage),
];

fn name_of(usage: &'static str) -> &'static str {
    usage.split('(').next().unwrap_or_default()
}

impl Signature {
    /// What the function takes, if that is not `count` arguments.
    fn objection(self, count: usize) -> Option<String> {
        let exactly = |wanted: usize| {
            (count != wanted).then(|| if wanted == 1 { "one argument".into() } else { counted(wanted, "argument") })
        };
        match self {
            Self::Unary(_) | Self::Test(_) | Self::SomeImage => exactly(1),
            Self::StatedNumber(_) | Self::StatedPartition(_) | Self::StatedLists(_) => exactly(1),
            Self::Binary(_) => exactly(2),
            Self::Lists(_, wanted) => exactly(wanted),
            Self::Chain(_) => (count < 2).then(|| "two numbers or more".into()),
            Self::Fold(..) => (count == 0).then(|| "a list, or several numbers".into()),
            Self::Set => {
                (count < 3 || count.is_multiple_of(2)).then(|| "a list, then places and items in pairs".into())
            }
        }
    }
}

impl Checker<'_> {
    pub fn call(&mut self, name: &Name, arguments: &[Expression], span: &Span) -> Result<(Node, Type)> {
        match (name.text, arguments) {
            ("-", [operand]) => return Ok((Node::Unary(Unary::Negate, Box::new(self.number(operand)?)), Type::Number)),
            ("not", [operand]) => return Ok((Node::Not(Box::new(self.condition(operand)?)), Type::Condition)),
            _ => {}
        }
        if let Some((usage, function)) = graphs::find(name.text).filter(|_| self.sees_a_graph() || !self.knows(name)) {
            return self.graph_call(usage, function, arguments, span);
        }
        let known = FUNCTIONS.iter().find(|(usage, _)| name_of(usage).eq_ignore_ascii_case(name.text));
        let &(usage, signature) = known.ok_or_else(|| self.unknown_function(name))?;
        if let Some(wanted) = signature.objection(arguments.len()) {
            let message = format!("`{}` takes {wanted}", name_of(usage));
            return Err(Error::input(message).at(span).with_help(format!("write `{usage}`")));
        }
        match signature {
            Signature::Unary(function) => Ok((Node::Unary(function, self.number(&arguments[0])?.into()), Type::Number)),
            Signature::Test(function) => {
                Ok((Node::Unary(function, self.number(&arguments[0])?.into()), Type::Condition))
            }
            Signature::Fold(_, function) if arguments.len() == 1 => self.fold(function, &arguments[0], usage),
            Signature::Binary(function) | Signature::Chain(function) | Signature::Fold(function, _) => {
                self.in_pairs(function, arguments, span)
            }
            Signature::Lists(function, _) => self.of_lists(function, arguments, usage),
            Signature::StatedNumber(body) => Ok((self.of_numbers(body, &arguments[0], span)?, Type::Number)),
            Signature::StatedPartition(body) => Ok((self.of_numbers(body, &arguments[0], span)?, Type::Partition)),
            Signature::StatedLists(body) => {
                let list = self.expression(&arguments[0])?;
                if !list.ty.has_numbers() || !list.ty.is_ordered() {
                    return Err(mismatch(&list, "a list of numbers in order"));
                }
                Ok((self.stated(body, list, span)?, Type::Number.list().list()))
            }
            Signature::Set => self.set(arguments),
            Signature::SomeImage => self.some_image(&arguments[0], span),
        }
    }

    fn unknown_function(&self, name: &Name) -> Error {
        let (message, help): (String, String) = match name.text.to_lowercase().as_str() {
            "split" => (
                "`split` can only be the whole option of a move".into(),
                "give it a move of its own, with any condition after it: `split(a, b) if a != b`".into(),
            ),
            "previous" | "running" => (
                format!("{} needs the rows of a result", quoted(name.text)),
                "use it in a stage, as in `|> select heap - previous(heap) as gap`".into(),
            ),
            "value" => (
                format!("{} has no meaning here", quoted(name.text)),
                "rules list the options, never their values".into(),
            ),
            _ if self.sees_a_graph() && graph::usage_of(name.text).is_some() => (
                format!("{} makes a position, and has no place in an expression", quoted(name.text)),
                "rules make graphs from their own, with `delete`, `paint`, `cut` and `link`".into(),
            ),
            _ if self.knows(name) && self.is_in_rules() => (
                format!("{} is not a function", quoted(name.text)),
                "a product needs its `*`, an item is written `p[i]`, and only `;` separates moves".into(),
            ),
            _ if ["floor", "ceil", "ceiling"].iter().any(|word| name.text.eq_ignore_ascii_case(word)) => (
                format!("unknown function {}", quoted(name.text)),
                "`/` rounds down: write `n/2` for the floor, and `(n+1)/2` for the ceiling".into(),
            ),
            _ if self.sees_a_graph() => (
                format!("unknown function {}", quoted(name.text)),
                suggestion(
                    name.text,
                    keywords::GRAPH_FUNCTIONS.iter().chain(&keywords::FUNCTIONS),
                    "`help graphs` lists the functions",
                ),
            ),
            _ => (
                format!("unknown function {}", quoted(name.text)),
                suggestion(name.text, keywords::FUNCTIONS, "`help where` lists the functions"),
            ),
        };
        Error::input(message).at(&name.span).with_help(help)
    }

    fn of_numbers(&mut self, body: &str, argument: &Expression, span: &Span) -> Result<Node> {
        let list = self.expression(argument)?;
        if !list.ty.has_numbers() {
            return Err(mismatch(&list, "a list of numbers"));
        }
        self.stated(body, list, span)
    }

    fn in_pairs(&mut self, function: Binary, arguments: &[Expression], span: &Span) -> Result<(Node, Type)> {
        let mut result = self.number(&arguments[0])?;
        for argument in &arguments[1..] {
            let operands = Box::new([result, self.number(argument)?]);
            result = self.finish(Node::Binary(function, operands), Type::Number, span);
        }
        Ok((result.node, Type::Number))
    }

    /// `min`, `max` or `sum` of a single argument.
    fn fold(&mut self, function: Function, argument: &Expression, usage: &'static str) -> Result<(Node, Type)> {
        let argument = self.expression(argument)?;
        match argument.ty.depth() {
            _ if !argument.ty.is_number() && !argument.ty.has_numbers() => {
                Err(mismatch(&argument, "a list of numbers"))
            }
            // Rules have no rows to mistake it for, and stored ones must go on opening.
            0 if self.is_in_rules() => Ok((argument.node, Type::Number)),
            0 => Err(Error::input(format!(
                "`{}` takes a list or several numbers, and this is one number",
                name_of(usage)
            ))
            .at(&argument.span)
            .with_help(
                "it works within a row; over the rows, write `|> summarize sum(…)`, or the same with `min` or `max`",
            )),
            _ => Ok((Node::Call(function, vec![argument]), Type::Number)),
        }
    }

    fn of_lists(&mut self, function: Function, arguments: &[Expression], usage: &str) -> Result<(Node, Type)> {
        let mut checked = vec![match function {
            Function::Divisors | Function::Primes | Function::Digits | Function::Partitions => {
                self.number(&arguments[0])?
            }
            _ => self.expression(&arguments[0])?,
        }];
        for argument in &arguments[1..] {
            checked.push(self.number(argument)?);
        }
        let ty = result_type(function, &mut checked[0]).map_err(|error| error.with_help(format!("write `{usage}`")))?;
        if function == Function::Sort {
            require_comparable(&checked[0], &ty, true)?;
        }
        Ok((Node::Call(function, checked), ty))
    }

    fn set(&mut self, arguments: &[Expression]) -> Result<(Node, Type)> {
        let mut checked = vec![self.expression(&arguments[0])?];
        let mut item_type = item_of(&checked[0])?;
        require_ordered(&checked[0])?;
        for change in arguments[1..].chunks(2) {
            let (place, mut item) = (self.number(&change[0])?, self.expression(&change[1])?);
            adapt(&mut item, &item_type);
            item_type = fit(&item, &item_type)?;
            checked.extend([place, item]);
        }
        Ok((Node::Call(Function::Set, checked), item_type.list()))
    }

    fn some_image(&mut self, operand: &Expression, span: &Span) -> Result<(Node, Type)> {
        if self.is_in_rules() {
            return Err(Error::input("`some` is for the rows of a query")
                .at(span)
                .with_help("in rules, write `any(x = 0 for x in p)`"));
        }
        if std::mem::replace(&mut self.is_in_some, true) {
            return Err(Error::input("`some` cannot stand inside `some`")
                .at(span)
                .with_help("the inner one is the same for every image, so move it out"));
        }
        let operand = self.condition(operand)?;
        self.is_in_some = false;
        Ok((Node::SomeImage(Box::new(operand)), Type::Condition))
    }
}

/// What a function of lists gives for this first argument.
fn result_type(function: Function, first: &mut Expr) -> Result<Type> {
    let is_ordered = first.ty.is_ordered();
    match function {
        Function::Divisors | Function::Primes | Function::Digits => Ok(Type::Number.list()),
        Function::Partitions => Ok(Type::Partition.list()),
        Function::Any | Function::All => {
            adapt(first, &Type::Condition.list());
            first
                .ty
                .item()
                .filter(|item| **item == Type::Condition)
                .cloned()
                .ok_or_else(|| mismatch(first, "a list of conditions"))
        }
        Function::Sort => Ok(item_of(first)?.list()),
        Function::Reverse => Ok(item_of(first)?.list_in_order(is_ordered)),
        Function::Subsets => Ok(item_of(first)?.list_in_order(is_ordered).list_in_order(is_ordered)),
        Function::Tuples => {
            adapt(first, &Type::Number.list().list());
            let item = first.ty.item().and_then(Type::item).ok_or_else(|| mismatch(first, "a list of lists"))?;
            let are_ordered = is_ordered && first.ty.item().is_some_and(Type::is_ordered);
            Ok(item.clone().list_in_order(is_ordered).list_in_order(are_ordered))
        }
        _ => item_of(first).map(|_| Type::Number),
    }
}
