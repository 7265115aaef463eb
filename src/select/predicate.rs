//! Conditions on rows.

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::board::Board;
use super::computed::{Computed, Mentions, Outside};
use super::relations::{conjuncts, implied};
use crate::base::error::Result;
use crate::expr::check;
use crate::expr::tree::{Expr, Node};
use crate::space::bounds::{Bounds, Relation};
use crate::space::field::{Field, Fields};
use crate::syntax::tree::{Expression, Operator};

/// A condition on rows.
#[derive(Clone)]
pub struct Predicate {
    /// The condition, as 1 or 0.
    pub computed: Computed,
    /// Whether it can tell a position from its symmetric images.
    pub names_a_pile: bool,
    /// The comparisons of a field with a number that it implies.
    pub bounds: Vec<(Field, Operator, i128)>,
    /// The linear relations among several fields that it implies.
    pub relations: Vec<Relation>,
    /// Every linear relation that it implies.
    reach: Vec<Relation>,
}

impl Predicate {
    /// Checks and compiles a condition.
    pub fn compile(board: &dyn Board, expression: &Expression) -> Result<Self> {
        let (computed, formula) = Computed::compile(board, expression, check::condition)?;
        let mut relations: Vec<Relation> =
            conjuncts(&formula.root).into_iter().flat_map(|part| implied(part, &computed.mentions)).collect();
        // A part that may divide by zero hides later bounds from the scan, but they still say how far the filter reaches.
        let reach = implied(&formula.root, &computed.mentions);
        let bounds = relations.iter().filter_map(as_bound).collect();
        relations.retain(|relation| relation.factors().len() > 1);
        Ok(Self { names_a_pile: names_a_pile(&formula.root, &computed.mentions), computed, bounds, relations, reach })
    }

    /// Narrows `bounds` by all that it implies.
    pub fn confine(&self, bounds: &mut Bounds) {
        for (field, comparison, number) in self.reach.iter().filter_map(as_bound) {
            if comparison == Operator::AtMost {
                bounds.restrict(field, 0, Some(number.clamp(0, u64::MAX.into()) as u64));
            }
        }
        bounds.relations.extend(self.reach.iter().filter(|relation| relation.factors().len() > 1).cloned());
    }

    /// Overflow and division by zero are errors.
    #[inline]
    pub fn holds(&self, fields: &Fields, outside: &Outside) -> Result<bool> {
        Ok(self.computed.value(fields, outside)? != 0)
    }
}

fn names_a_pile(expr: &Expr, mentions: &Mentions) -> bool {
    match expr.node {
        Node::SomeImage(_) => false,
        // Another game need not have this one's symmetry.
        Node::Value { position: None, .. } => true,
        Node::Field(_) => matches!(mentions.field_of(expr), Some(Field::Pile(_))),
        _ => expr.children().into_iter().any(|child| names_a_pile(child, mentions)),
    }
}

/// A relation on one field, as a comparison of that field with a number.
fn as_bound(relation: &Relation) -> Option<(Field, Operator, i128)> {
    let (&field, factor) = relation.factors().first_key_value().filter(|_| relation.factors().len() == 1)?;
    let (comparison, number) = if factor.is_positive() {
        (Operator::AtLeast, (-relation.constant()).div_ceil(factor))
    } else {
        (Operator::AtMost, relation.constant().div_floor(&-factor))
    };
    Some((field, comparison, number.to_i128()?))
}
