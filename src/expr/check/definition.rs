//! Checking a definition: its position, its moves, and the games that it borrows moves from.

use std::mem::take;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::checker::Checker;
use super::types::{adapt, mismatch};
use crate::base::error::{Error, Result, Span};
use crate::base::limits::{self, Limit};
use crate::base::text::{counted, joined, quoted};
use crate::expr::argument::Argument;
use crate::expr::fixed_piles::with_fixed_piles;
use crate::expr::plain;
use crate::expr::ruleset::{ANY_SIZE, Board, Move, Ruleset, Target};
use crate::expr::tree::{Clause, Expr, Node, Type};
use crate::syntax::expression::is_keyword;
use crate::syntax::keywords::{FUNCTIONS, is_among};
use crate::syntax::lexer::on_one_line;
use crate::syntax::tree::{
    self as typed, Declaration, Definition, Destination, Expression, ExpressionKind, Name, Parameter, Pile,
};

/// Finds the game after `moves of`, by its name with its parameters, such as `nimab(2,1)`.
pub type Lender<'a> = dyn FnMut(&str) -> Result<Arc<Ruleset>> + 'a;

/// Finds every mistake that does not depend on the values of the parameters.
pub fn check_definition(definition: &Definition, lender: &mut Lender) -> Result<()> {
    // Rules have no fields, so one can stand for a number that is not known yet.
    let unknown = (0..definition.parameters.len()).map(Node::Field);
    RulesChecker::new(lender).run(definition, unknown).map(drop)
}

/// The rules, with these values for the parameters.
pub fn instantiate(definition: &Definition, arguments: &[Argument], lender: &mut Lender) -> Result<Ruleset> {
    let (mut nodes, mut fixed_piles) = (Vec::new(), Vec::new());
    for (Parameter { name, .. }, argument) in definition.parameters.iter().zip(arguments) {
        let number = |&number: &i64| Expr { node: Node::Number(number), ty: Type::Number, span: name.span.clone() };
        nodes.push(match argument {
            Argument::Number(number) => Node::Number(*number),
            Argument::List(items) => Node::List(items.iter().map(number).collect()),
            Argument::Any => {
                require_free_field(name, None)?;
                fixed_piles.push(name.text.to_lowercase());
                Node::Field(fixed_piles.len() - 1)
            }
        });
    }
    let mut checker = RulesChecker::new(lender);
    let rules = checker.run(definition, nodes.into_iter())?;
    if fixed_piles.is_empty() {
        return Ok(rules);
    }
    const HELP: &str = "take the values in turn, as in `for k in 1..9 { use GAME(k); … }`";
    if let Some(span) = &checker.waits_for_a_parameter {
        return Err(Error::input("this must be one number, so its parameter cannot be `*`").at(span).with_help(HELP));
    }
    let needed = match rules.board {
        Board::Piles { .. } => "sorted piles cannot borrow moves that confine a pile",
        _ => "it needs a heap or piles",
    };
    let refusal = || Error::input(format!("`*` adds a last pile, so {needed}")).with_help(HELP);
    let rules = with_fixed_piles(&rules, &fixed_piles).ok_or_else(refusal)?;
    limits::PILES.check(rules.board.slots()).map(|_| rules)
}

/// The rules of a built-in game, which have no parameters and borrow nothing. Nim may have more piles than a definition.
pub fn instantiate_built_in(definition: &Definition) -> Result<Ruleset> {
    let mut lender = |_: &str| Err(Error::input("a built-in game borrows no moves"));
    RulesChecker { most_piles: limits::HEAPS, ..RulesChecker::new(&mut lender) }.run(definition, std::iter::empty())
}

/// The fields that rows of piles or heaps have in any case.
const FIELDS: [&str; 6] = ["value", "outcome", "source", "max", "total", "heap"];

struct RulesChecker<'l, 'a> {
    checker: Checker<'static>,
    lender: &'l mut Lender<'a>,
    borrowed: Vec<Arc<Ruleset>>,
    most_piles: Limit,
    /// False where the number of piles waits for a parameter.
    knows_pile_count: bool,
    /// A constant that is not known yet, if there is one.
    waits_for_a_parameter: Option<Span>,
}

impl<'l, 'a> RulesChecker<'l, 'a> {
    fn new(lender: &'l mut Lender<'a>) -> Self {
        let (checker, borrowed) = (Checker::for_rules(), Vec::new());
        Self {
            checker,
            lender,
            borrowed,
            most_piles: limits::PILES,
            knows_pile_count: true,
            waits_for_a_parameter: None,
        }
    }

    fn run(&mut self, definition: &Definition, arguments: impl Iterator<Item = Node>) -> Result<Ruleset> {
        for (parameter, argument) in definition.parameters.iter().zip(arguments) {
            let ty = if parameter.is_list { Type::Number.list() } else { Type::Number };
            self.checker.bind(&parameter.name, argument, ty)?;
        }
        let board = self.board(&definition.position)?;
        let moves = definition.moves.iter().map(|step| self.one_move(step, &board)).collect::<Result<_>>()?;
        let (borrowed, variables) = (take(&mut self.borrowed), take(&mut self.checker.variables));
        Ok(Ruleset { board, moves, borrowed, variables, built_in: None })
    }

    /// A number that only parameters may enter. None if one of them is not known yet.
    fn constant(&mut self, expression: &Expression) -> Result<Option<i64>> {
        self.evaluated(expression, Checker::number, plain::constant)
    }

    /// The same for anything that `check` takes, as `evaluate` gives it.
    fn evaluated<T>(
        &mut self,
        expression: &Expression,
        check: fn(&mut Checker<'static>, &Expression) -> Result<Expr>,
        evaluate: fn(&Expr, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        let first_own = self.checker.variables.len();
        let expr = check(&mut self.checker, expression)?;
        if expr.contains(&|node| matches!(node, Node::Variable(slot) if *slot < first_own)) {
            return Err(Error::input("this must be the same for every position and move")
                .at(&expression.span)
                .with_help("use only numbers and the definition's own parameters"));
        }
        let is_known = !expr.contains(&|node| matches!(node, Node::Field(_)));
        if !is_known {
            self.waits_for_a_parameter = Some(expression.span.clone());
        }
        let value = is_known.then(|| evaluate(&expr, self.checker.variables.len())).transpose();
        self.checker.variables.truncate(first_own);
        value
    }

    fn board(&mut self, position: &Declaration) -> Result<Board> {
        let (board, name, ty) = match position {
            Declaration::Piles { piles, sorted } => return self.named_piles(piles, *sorted),
            Declaration::Heap(name) => {
                if !name.text.eq_ignore_ascii_case("heap") {
                    require_free_field(name, None)?;
                }
                (Board::Heap, name, Type::Number)
            }
            Declaration::PileList { count, name, sorted } => {
                let bounds = vec![ANY_SIZE; self.pile_count(count)?];
                (Board::Piles { bounds, sorted: *sorted, as_list: true }, name, Type::Number.list())
            }
            Declaration::Partition(name) => (Board::Partition, name, Type::Partition),
            Declaration::Word(name) => (Board::Word, name, Type::Number.list()),
            Declaration::Graph { name, connected } => (Board::Graph { connected: *connected }, name, Type::Graph),
        };
        self.checker.declare(name, ty)?;
        Ok(board)
    }

    fn pile_count(&mut self, count: &Expression) -> Result<usize> {
        let known = self.constant(count)?;
        self.knows_pile_count = known.is_some();
        match known.unwrap_or(1) {
            piles @ ..1 => Err(Error::input(format!("a game needs at least 1 pile, not {piles}")).at(&count.span)),
            piles => Ok(self.most_piles.check(piles).map_err(|error| error.at(&count.span))? as usize),
        }
    }

    fn named_piles(&mut self, piles: &[Pile], sorted: bool) -> Result<Board> {
        if let Some(extra) = piles.get(limits::PILES.most as usize) {
            return Err(limits::PILES.exceeded().at(&extra.name.span));
        }
        let mut bounds = Vec::new();
        for (place, pile) in piles.iter().enumerate() {
            require_free_field(&pile.name, (!sorted).then_some(place))?;
            if sorted && pile.bounds.is_some() {
                return Err(Error::input("a sorted pile cannot be confined, as the piles change places")
                    .at(&pile.name.span)
                    .with_help("leave out `sorted`"));
            }
            bounds.push(pile.bounds.as_ref().map_or(Ok(ANY_SIZE), |ends| self.bounds(ends))?);
            self.checker.declare(&pile.name, Type::Number)?;
        }
        Ok(Board::Piles { bounds, sorted, as_list: false })
    }

    fn bounds(&mut self, [least, most]: &[Expression; 2]) -> Result<RangeInclusive<i64>> {
        let span = least.span.start..most.span.end;
        match (self.constant(least)?.unwrap_or(0), self.constant(most)?.unwrap_or(i64::MAX)) {
            (..0, _) => Err(Error::input("a pile cannot be negative").at(&span).with_help("start the range at 0")),
            (least, most) if least > most => Err(Error::input(format!("no size lies in {least}..{most}")).at(&span)),
            (least, most) => {
                limits::PARAMETER.check(least).map_err(|error| error.at(&span))?;
                Ok(least..=most)
            }
        }
    }

    fn one_move(&mut self, step: &typed::Move, board: &Board) -> Result<Move> {
        let outer = self.checker.mark();
        let clauses = self.checker.clauses(&step.clauses)?;
        let target = match &step.destination {
            Destination::Position(option) => {
                let option = self.checker.expression(option)?;
                Target::Position(self.position(option, board)?)
            }
            Destination::Split(parts, span) => Target::Split(self.parts(parts, span, board)?),
            Destination::MovesOf(game, arguments, span) => self.borrow(game, arguments, span, board)?,
        };
        self.checker.forget_since(outer);
        Ok(Move { clauses, target, text: on_one_line(step.text) })
    }

    /// Holds an expression to the type of a position.
    fn position(&self, mut option: Expr, board: &Board) -> Result<Expr> {
        let (needed, help) = match board {
            Board::Heap if !option.ty.is_list() => return Ok(option),
            Board::Heap => ("a heap", "an option is a number; for several heaps, write `split(a, b)`"),
            Board::Piles { bounds, .. } => {
                if bounds.len() == 1 && self.knows_pile_count && !option.ty.is_list() {
                    option =
                        Expr { span: option.span.clone(), ty: Type::Number.list(), node: Node::List(vec![option]) };
                }
                match &option.node {
                    Node::List(piles) if self.knows_pile_count && piles.len() != bounds.len() => {
                        let message = format!("this game has {}, not {}", counted(bounds.len(), "pile"), piles.len());
                        return Err(Error::input(message).at(&option.span).with_help("an option gives every pile"));
                    }
                    _ => ("a list of piles", "an option gives every pile, as in `(x-1, y)` or `set(p, i, p[i]-1)`"),
                }
            }
            Board::Partition => ("a partition", "an option is a list of parts, as in `[x-1 for x in p]`"),
            Board::Word => ("a word", "an option is a list of letters, as in `set(w, i, 0)`"),
            Board::Graph { .. } if option.ty == Type::Graph => return Ok(option),
            Board::Graph { .. } => ("a graph", "an option is a graph, as in `delete(g, v) for v in vertices(g)`"),
        };
        match option.ty.depth() {
            1 if *board != Board::Heap && !board.is_graph() => Ok(option),
            _ => Err(mismatch(&option, needed).with_help(help)),
        }
    }

    /// The list of the positions in a `split`.
    fn parts(&mut self, parts: &[Expression], span: &Span, board: &Board) -> Result<Expr> {
        let position_type = match board {
            Board::Heap => Type::Number,
            Board::Graph { .. } => Type::Graph,
            Board::Piles { .. } | Board::Partition | Board::Word => Type::Number.list(),
        };
        let mut parts = self.checker.expressions(parts)?;
        let node = match parts.pop() {
            Some(only) if parts.is_empty() && lists_positions(&only, &position_type) => self.each_of(only, board)?,
            last => {
                let parts = parts.into_iter().chain(last).map(|mut part| {
                    adapt(&mut part, &position_type);
                    self.position(part, board)
                });
                Node::List(parts.collect::<Result<_>>()?)
            }
        };
        Ok(Expr { node, ty: position_type.list(), span: span.clone() })
    }

    /// A comprehension whose items are those of `list`, held to the type of a position.
    fn each_of(&mut self, list: Expr, board: &Board) -> Result<Node> {
        let (item, clauses) = match list.node {
            Node::Comprehension(item, clauses) => (*item, clauses),
            _ => {
                let ty = list.ty.item().cloned().unwrap_or(Type::Number);
                let slot = self.checker.allot("part");
                (Expr { node: Node::Variable(slot), ty, span: list.span.clone() }, vec![Clause::For(slot, list)])
            }
        };
        Ok(Node::Comprehension(Box::new(self.position(item, board)?), clauses))
    }

    fn borrow(&mut self, game: &Name, arguments: &[Expression], span: &Span, board: &Board) -> Result<Target> {
        let Some(name) = self.spelled_call(game, arguments)? else {
            // The game waits for a parameter. These rules are only being checked, and will never be played.
            return Ok(Target::MovesOf(usize::MAX));
        };
        let lent = (self.lender)(&name).map_err(|error| repointed(&error, span))?;
        if let Some(objection) = self.objection(&lent, board) {
            return Err(Error::input(format!("{} {objection}", quoted(&name)))
                .at(span)
                .with_help("`moves of` takes a game on the same kind of position"));
        }
        self.borrowed.push(lent);
        Ok(Target::MovesOf(self.borrowed.len() - 1))
    }

    /// Why the moves of `lent` make no sense on this board, if they do not.
    fn objection(&self, lent: &Ruleset, board: &Board) -> Option<String> {
        let fits = match (&lent.board, board) {
            (Board::Piles { sorted: true, .. }, Board::Piles { sorted: false, .. }) => {
                return Some("sorts its piles, and this game keeps them in order".into());
            }
            (Board::Piles { bounds: theirs, .. }, Board::Piles { bounds: ours, .. }) => {
                theirs.len() == ours.len() || !self.knows_pile_count
            }
            (theirs, ours) => theirs == ours,
        };
        let ours = if self.knows_pile_count { board.to_string() } else { "piles".into() };
        (!fits).then(|| format!("is played on {}, and this game on {ours}", lent.board))
    }

    /// A game's name with the values of its parameters, if they are all known.
    fn spelled_call(&mut self, name: &Name, arguments: &[Expression]) -> Result<Option<String>> {
        let name = name.text.to_lowercase();
        let spelled = self.spelled_list(arguments)?;
        Ok(spelled.map(|list| if arguments.is_empty() { name } else { format!("{name}({list})") }))
    }

    fn spelled_list(&mut self, items: &[Expression]) -> Result<Option<String>> {
        let items = items.iter().map(|item| self.spelled(item)).collect::<Result<Vec<_>>>()?;
        Ok(items.into_iter().collect::<Option<Vec<_>>>().map(|items| joined(items, ",")))
    }

    fn spelled(&mut self, argument: &Expression) -> Result<Option<String>> {
        let is_function = |name: &Name| name.text == "-" || is_among(name.text, &FUNCTIONS);
        Ok(match &argument.kind {
            ExpressionKind::Decimal(code) => Some(code.to_string()),
            ExpressionKind::List(items) => self.spelled_list(items)?.map(|list| format!("[{list}]")),
            ExpressionKind::Field(word) if !self.checker.knows(word) => Some(word.text.to_lowercase()),
            ExpressionKind::Call(game, arguments) if !is_function(game) => self.spelled_call(game, arguments)?,
            _ => self.evaluated(argument, Checker::expression, plain::written)?,
        })
    }
}

/// Whether the sole argument of `split` is the list of the parts, rather than the only part.
fn lists_positions(argument: &Expr, position_type: &Type) -> bool {
    let is_bare = matches!(&argument.node, Node::Comprehension(item, _) if item.span.start == argument.span.start);
    is_bare || argument.ty.depth() > position_type.depth()
}

/// A pile's name is a field of the game's rows. `own_place` is the pile that it always stands for, if there is one.
fn require_free_field(name: &Name, own_place: Option<usize>) -> Result<()> {
    let lower = name.text.to_lowercase();
    let numbered = lower.strip_prefix('x').is_some_and(|digits| digits.parse::<usize>().is_ok_and(|number| number > 0));
    let reason = if is_keyword(&lower) {
        "a keyword of queries"
    } else if FIELDS.contains(&lower.as_str()) || numbered && own_place.is_none_or(|i| lower != format!("x{}", i + 1)) {
        "the name of another field"
    } else {
        return Ok(());
    };
    Err(Error::input(format!("a pile cannot be called {}, which is {reason}", quoted(name.text)))
        .at(&name.span)
        .with_help("choose another name; a pile's name becomes a field in filters"))
}

/// The same error at `span`, for one that points into some other text.
fn repointed(error: &Error, span: &Span) -> Error {
    let repointed = Error::new(error.kind(), error.to_string()).at(span);
    error.help().into_iter().fold(repointed, Error::with_help)
}
