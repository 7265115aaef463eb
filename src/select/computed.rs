//! Numbers computed from a row: the language of `expr`, over a game's fields.

use std::sync::Arc;

use super::board::{Board, pile_count, resolve_field};
use crate::base::control::Control;
use crate::base::error::{Error, Result, Span};
use crate::base::limits;
use crate::expr::check::{self, Scope};
use crate::expr::plain::{Host, NoHost};
use crate::expr::row::RowFunction;
use crate::expr::tree::{Expr, Formula, Function, Node, Type};
use crate::space::Space;
use crate::space::field::{Field, Fields, MOST_HEAPS, NO_FIELDS, NO_VALUE, PILE_SLOTS};
use crate::space::notation::Style;
use crate::space::symmetry::Symmetry;
use crate::syntax::term::Term;
use crate::syntax::tree::{Expression, ExpressionKind, Name};

/// Answers `value(…)` and `value[GAME]`, given the game's name, the position, and the fields of the row.
pub type Lookup<'a> = dyn Fn(Option<&str>, Option<&[i64]>, &[i64]) -> Result<i64> + 'a;

/// What an expression may need beyond its row.
pub struct Outside<'a> {
    /// The values of other positions, where they can be had.
    pub lookup: Option<&'a Lookup<'a>>,
    /// The numbers of the row's position, where they can be had.
    pub position: Option<&'a dyn Fn() -> Result<Vec<i64>>>,
    /// Stops a long loop within one row.
    pub control: &'a Control,
}

impl<'a> Outside<'a> {
    /// For expressions that look nothing up.
    pub fn of(control: &'a Control) -> Self {
        Self { lookup: None, position: None, control }
    }
}

/// What an expression names.
#[derive(Clone, Default)]
pub struct Mentions {
    /// The fields.
    pub fields: Vec<Field>,
    /// The game of each `value[GAME]`, and where it stands.
    pub games: Vec<(String, Span)>,
}

impl Mentions {
    /// The field that `expr` is, if it is one.
    pub fn field_of(&self, expr: &Expr) -> Option<Field> {
        self.fields.iter().copied().find(|field| matches!(expr.node, Node::Field(slot) if slot == field.slot()))
    }
}

/// A number computed from a row.
#[derive(Clone)]
pub struct Computed {
    function: Arc<RowFunction>,
    space: Arc<dyn Space>,
    piles: usize,
    /// The game's, if `some` needs it.
    symmetry: Symmetry,
    /// What it names.
    pub mentions: Mentions,
    /// Whether it asks for more than the fields: the value of another position or game, or the position itself.
    pub looks_up: bool,
    /// Whether it has `some`, which reads fields that it does not name.
    pub takes_images: bool,
}

impl Computed {
    /// Checks and compiles an expression whose result is a number, or a condition that counts as one.
    pub fn number(board: &dyn Board, expression: &Expression) -> Result<Self> {
        Self::compile(board, expression, check::number).map(|(computed, _)| computed)
    }

    /// The same through `check`, with the checked tree.
    pub(super) fn compile(
        board: &dyn Board,
        expression: &Expression,
        check: fn(&Expression, &mut dyn Scope) -> Result<Formula>,
    ) -> Result<(Self, Formula)> {
        let space = board.space().clone();
        let mut scope = FieldScope { space: &*space, mentions: Mentions::default() };
        let formula = check(expression, &mut scope)?;
        let (mentions, piles) = (scope.mentions, pile_count(&*space));
        let mut symmetry = Symmetry::NONE;
        if let Some(some) = formula.root.find(&|node| matches!(node, Node::SomeImage(_))) {
            symmetry = board.symmetry()?;
            let looks_up_images = some.contains(&|node| {
                matches!(node, Node::Value { position: None, .. } | Node::Call(Function::Position, _))
            });
            match symmetry {
                Symmetry::All => drop(limits::PERMUTED_PILES.check(piles).map_err(|error| error.at(&some.span))?),
                Symmetry::ReverseComplement if looks_up_images => {
                    return Err(Error::input("`value[GAME]` and `position` cannot stand inside `some` for words")
                        .at(&some.span));
                }
                _ => {}
            }
        }
        let looks_up =
            formula.root.contains(&|node| matches!(node, Node::Value { .. } | Node::Call(Function::Position, _)));
        let takes_images = formula.root.contains(&|node| matches!(node, Node::SomeImage(_)));
        let function = Arc::new(RowFunction::new(&formula));
        Ok((Self { function, space, piles, symmetry, mentions, looks_up, takes_images }, formula))
    }

    /// Overflow and division by zero are errors.
    #[inline]
    pub fn value(&self, fields: &Fields, outside: &Outside) -> Result<i64> {
        if self.lacks_value(fields) {
            return Err(Error::input("some row has no value to compute with")
                .with_help("leave those out, with `value>=0` in the filter"));
        }
        self.function.value(fields, &RowHost { computed: self, outside })
    }

    /// Whether it needs the value of a row that has none.
    #[inline]
    pub fn lacks_value(&self, fields: &Fields) -> bool {
        fields[Field::Value.slot()] == NO_VALUE && self.mentions.fields.contains(&Field::Value)
    }
}

/// The fields of a space, as the checker sees them. It notes what is named.
struct FieldScope<'a> {
    space: &'a dyn Space,
    mentions: Mentions,
}

impl FieldScope<'_> {
    fn mention(&mut self, field: Field) -> usize {
        if !self.mentions.fields.contains(&field) {
            self.mentions.fields.push(field);
        }
        field.slot()
    }
}

impl Scope for FieldScope<'_> {
    fn field(&mut self, name: &Name) -> Result<usize> {
        Ok(self.mention(resolve_field(self.space, name)?.1))
    }

    fn has_field(&self, name: &str) -> bool {
        resolve_field(self.space, &Name { text: name, span: 0..0 }).is_ok()
    }

    fn own_form(&mut self, expression: &Expression) -> Result<Option<(Node, Type)>> {
        let ExpressionKind::Field(name) = &expression.kind else { return Ok(None) };
        if !name.text.eq_ignore_ascii_case("position") || self.has_field(name.text) {
            return Ok(None);
        }
        let own_fields = self.space.fields();
        let piles: Vec<Field> =
            own_fields.iter().copied().filter(|field| matches!(field, Field::Pile(_) | Field::Heap)).collect();
        if piles.is_empty() {
            let ty = match self.space.style() {
                Style::Graph => Type::Graph,
                _ if own_fields.contains(&Field::Parts) => Type::Partition,
                _ => Type::Number.list(),
            };
            return Ok(Some((Node::Call(Function::Position, Vec::new()), ty)));
        }
        let item =
            |pile: Field| Expr { node: Node::Field(self.mention(pile)), ty: Type::Number, span: name.span.clone() };
        Ok(Some((Node::List(piles.into_iter().map(item).collect()), Type::Number.list())))
    }

    fn game(&mut self, term: &Term) -> Result<usize> {
        self.mentions.games.push((term.to_string(), term.span.clone()));
        Ok(self.mentions.games.len() - 1)
    }
}

struct RowHost<'a> {
    computed: &'a Computed,
    outside: &'a Outside<'a>,
}

impl Host for RowHost<'_> {
    fn poll(&self, _: u64) -> Result<()> {
        self.outside.control.check()
    }

    fn value(&self, game: Option<usize>, position: Option<&[i64]>, fields: &[i64]) -> Result<i64> {
        let refusal = || Error::input("the value of another position cannot be used here");
        let lookup = self.outside.lookup.ok_or_else(refusal)?;
        lookup(game.map(|game| self.computed.mentions.games[game].0.as_str()), position, fields)
    }

    fn position(&self) -> Result<Vec<i64>> {
        self.outside.position.map_or_else(|| NoHost.position(), |position| position())
    }

    fn any_image(&self, fields: &[i64], test: &mut dyn FnMut(&[i64]) -> Result<bool>) -> Result<bool> {
        let Computed { space, piles, symmetry, .. } = self.computed;
        let mut image = NO_FIELDS;
        image.copy_from_slice(fields);
        if let Symmetry::ReverseComplement = symmetry {
            image[Field::Popcount.slot()] = fields[Field::Length.slot()] - fields[Field::Popcount.slot()];
            return Ok(test(fields)? || test(&image)?);
        }
        if *piles == 0 {
            return test(fields);
        }
        let mut outcome = Ok(false);
        symmetry.any_image(&piles_of(fields)[..*piles], |arranged| {
            space.measure(arranged, &mut image);
            outcome = test(&image);
            !matches!(outcome, Ok(false))
        });
        outcome
    }
}

/// The fields `x1` and on, of which a game has only the first few.
#[inline]
pub fn piles_of(fields: &[i64]) -> [u64; MOST_HEAPS] {
    std::array::from_fn(|pile| fields[PILE_SLOTS + pile] as u64)
}
