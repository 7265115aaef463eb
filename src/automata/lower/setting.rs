//! What the names in a claim stand for.

use crate::automata::domain::Domain;
use crate::automata::solution::Solution;
use crate::base::error::Result;
use crate::space::Space;
use crate::space::field::{Field, NO_FIELDS};

/// What a field of a row measures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A pile as it was typed, from 0.
    Pile(usize),
    /// A pile in ascending order, from 0.
    Ascending(usize),
    /// The largest pile.
    Max,
    /// The sum of the piles with these weights.
    Weighted(Vec<u64>),
    /// The value.
    Value,
}

impl Reading {
    /// What `field` measures in a space of so many piles.
    pub fn of(field: Field, space: &dyn Space, piles: usize) -> Result<Self> {
        let weight = |pile: usize| {
            let (unit, mut fields) = (Vec::from_iter((0..piles).map(|other| u64::from(other == pile))), NO_FIELDS);
            space.measure(&unit, &mut fields);
            fields[Field::Weight.slot()] as u64
        };
        Ok(match field {
            Field::Value => Self::Value,
            Field::Heap => Self::Pile(0),
            Field::Pile(index) => Self::Pile(index),
            Field::Ascending(index) => Self::Ascending(index),
            Field::Max => Self::Max,
            Field::Total => Self::Weighted(vec![1; piles]),
            Field::Weight => Self::Weighted((0..piles).map(weight).collect()),
            Field::Length
            | Field::Popcount
            | Field::Size
            | Field::Parts
            | Field::Largest
            | Field::Vertices
            | Field::Edges => {
                return Err(Domain::not_piles());
            }
        })
    }
}

/// A game that a claim speaks of.
#[derive(Clone, Debug)]
pub struct Mentioned {
    /// Its name, for messages.
    pub name: String,
    /// Its positions.
    pub domain: Domain,
    /// The most that has been proved of it.
    pub proved: Option<Solution>,
    /// Whether that will be built again from a formula, in whatever base is chosen.
    pub has_formula: bool,
    /// Whether `value` is 0 at a P-position and 1 elsewhere.
    pub is_outcome: bool,
}

/// The surroundings of a claim.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// The game in use, if the claim speaks of it.
    pub game: Option<Mentioned>,
    /// The games of `value[GAME]`, by the index that the scope gave.
    pub others: Vec<Mentioned>,
    /// The fields, by the index that the scope gave.
    pub fields: Vec<Reading>,
    /// For `some`: the game's symmetries with the identity, each as the pile that goes to each place.
    pub images: Vec<Vec<usize>>,
}
