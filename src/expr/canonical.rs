//! One text for all the ways to write the same rules: no spacing, no comments and no names.
//!
//! Its hash names a game's table, so this text is part of the stored format and must never change. For that reason each
//! operator is spelled out here, and not taken from the name of its variant.

use super::ruleset::{Board, Move, Ruleset, Target};
use super::tree::{Binary, Clause, Comparison, Expr, Function, GraphFunction, Logic, Node, Quantifier, Unary};
use crate::base::text::joined;
use crate::space::graphs::graph::Direction;

/// The canonical text. A built-in game stands in it by its name.
pub fn text(rules: &Ruleset) -> String {
    if let Some(name) = &rules.built_in {
        return format!("<{name}>");
    }
    format!("{}{{{}}}", board(&rules.board), joined(rules.moves.iter().map(|step| one_move(step, rules)), ";"))
}

fn board(board: &Board) -> String {
    match board {
        Board::Heap => "heap".into(),
        Board::Partition => "partition".into(),
        Board::Word => "word".into(),
        Board::Graph { connected: false } => "graph".into(),
        Board::Graph { connected: true } => "connected".into(),
        Board::Piles { bounds, sorted, as_list } => format!(
            "{}{}({})",
            if *sorted { "sorted " } else { "" },
            if *as_list { "list" } else { "piles" },
            joined(bounds.iter().map(|sizes| format!("{}..{}", sizes.start(), sizes.end())), ",")
        ),
    }
}

fn one_move(step: &Move, rules: &Ruleset) -> String {
    let target = match &step.target {
        Target::Position(option) => expression(option),
        Target::Split(parts) => format!("split {}", expression(parts)),
        Target::MovesOf(game) => format!("moves {}", text(&rules.borrowed[*game])),
    };
    clauses(&step.clauses) + &target
}

fn clauses(clauses: &[Clause]) -> String {
    let written = clauses.iter().map(|clause| match clause {
        Clause::For(slot, list) => format!("for ${slot} {}:", expression(list)),
        Clause::If(condition) => format!("if {}:", expression(condition)),
        Clause::Let(slot, value) => format!("let ${slot} {}:", expression(value)),
    });
    written.collect()
}

fn expression(expr: &Expr) -> String {
    let head = match &expr.node {
        Node::Number(number) => return number.to_string(),
        Node::Big(number) => return number.to_string(),
        Node::Variable(slot) => return format!("${slot}"),
        Node::Field(index) => return format!("@{index}"),
        Node::Comprehension(item, steps) => return format!("[{}{}]", clauses(steps), expression(item)),
        // A bound on the parts only repeats a later condition.
        Node::Call(Function::Partitions, arguments) if let [total, _] = &arguments[..] => {
            return expression(&Expr { node: Node::Call(Function::Partitions, vec![total.clone()]), ..expr.clone() });
        }
        Node::Unary(function, _) => unary(*function),
        Node::Binary(function, _) => binary(*function),
        Node::Compare(relation, _) => comparison(*relation),
        Node::Logic(connective, _) => logic(*connective),
        Node::Call(function, _) => of_lists(*function),
        Node::Not(_) => "not",
        Node::If(_) => "choose",
        Node::List(_) => "list",
        Node::Range(_) => "range",
        Node::Index(_) => "item",
        Node::Slice(_) => "slice",
        Node::SomeImage(_) => "some",
        Node::Quantified(Quantifier::Forall, slot, _) => &format!("forall ${slot}"),
        Node::Quantified(Quantifier::Exists, slot, _) => &format!("exists ${slot}"),
        Node::Value { game, position } => &format!("value {game:?} {}", position.is_some()),
    };
    format!("{head}({})", joined(expr.children().into_iter().map(expression), ","))
}

fn unary(function: Unary) -> &'static str {
    match function {
        Unary::Negate => "negate",
        Unary::Abs => "abs",
        Unary::Isqrt => "isqrt",
        Unary::Log2 => "log2",
        Unary::Fib => "fib",
        Unary::Lower => "lower",
        Unary::Upper => "upper",
        Unary::Popcount => "popcount",
        Unary::IsPrime => "isprime",
        Unary::IsSquare => "issquare",
        Unary::IsFib => "isfib",
    }
}

fn binary(function: Binary) -> &'static str {
    match function {
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Remainder => "%",
        Binary::Power => "pow",
        Binary::Xor => "xor",
        Binary::BitAnd => "bitand",
        Binary::BitOr => "bitor",
        Binary::Bit => "bit",
        Binary::Min => "lesser",
        Binary::Max => "greater",
        Binary::Gcd => "gcd",
        Binary::Lcm => "lcm",
        Binary::Valuation => "valuation",
    }
}

fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::Unequal => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

fn logic(connective: Logic) -> &'static str {
    match connective {
        Logic::And => "and",
        Logic::Or => "or",
        Logic::Implies => "implies",
        Logic::Iff => "iff",
    }
}

fn of_lists(function: Function) -> &'static str {
    match function {
        Function::Min => "min",
        Function::Max => "max",
        Function::Sum => "sum",
        Function::Len => "len",
        Function::Any => "any",
        Function::All => "all",
        Function::Sort => "sort",
        Function::Reverse => "reverse",
        Function::Set => "set",
        Function::Join => "join",
        Function::In => "in",
        Function::Divisors => "divisors",
        Function::Primes => "primes",
        Function::Digits => "digits",
        Function::Partitions => "partitions",
        Function::Subsets => "subsets",
        Function::Tuples => "tuples",
        Function::Position => "position",
        Function::OfGraph(function) => of_graphs(function),
    }
}

fn of_graphs(function: GraphFunction) -> &'static str {
    match function {
        GraphFunction::Vertices => "vertices",
        GraphFunction::Components => "components",
        GraphFunction::IsConnected => "isconnected",
        GraphFunction::Neighbours(Direction::Either) => "neighbours",
        GraphFunction::Neighbours(Direction::Out) => "successors",
        GraphFunction::Neighbours(Direction::In) => "predecessors",
        GraphFunction::Reachable => "reachable",
        GraphFunction::Degree => "degree",
        GraphFunction::Colour => "colour",
        GraphFunction::Adjacent => "adjacent",
        GraphFunction::Distance => "distance",
        GraphFunction::Cut => "cut",
        GraphFunction::Link => "link",
        GraphFunction::Delete => "delete",
        GraphFunction::Paint => "paint",
    }
}
