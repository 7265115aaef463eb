//! The positions that a formula is guessed from.

use rustc_hash::FxHashMap;

/// A number in a sample. Sums of them may wrap round, which can only spoil a guess.
pub type Number = i16;

/// The largest coordinate or value that a sample may have.
pub const LARGEST: u64 = 5_000;

/// One of the numbers that describe a position: a pile, or else a field such as `size`.
#[derive(Clone)]
pub struct Coordinate {
    /// Its name in a formula.
    pub name: String,
    /// Whether the rules allow it only a few sizes.
    pub is_confined: bool,
}

/// What a formula can say about a game's positions.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// The coordinates, in order.
    pub coordinates: Vec<Coordinate>,
    /// Whether they are two or more piles, so that `position`, `max` and `total` are made of them.
    pub are_piles: bool,
    /// The names of the piles in ascending order, if the definition gave them any.
    pub ascending: Vec<String>,
    /// The numbers that stand in the rules.
    pub constants: Vec<Number>,
    /// The rearrangements that `some` tries, unless those are all or none. Each gives the pile that goes to each place.
    pub symmetries: Vec<Vec<usize>>,
}

/// Positions with their values.
#[derive(Clone)]
pub struct Sample {
    pub(super) vocabulary: Vocabulary,
    pub(super) points: Vec<Vec<Number>>,
    pub(super) values: Vec<Number>,
    places: FxHashMap<Vec<Number>, usize>,
}

impl Sample {
    /// The points must come roughly in order of size.
    pub fn new(vocabulary: Vocabulary, rows: Vec<(Vec<Number>, Number)>) -> Self {
        let (points, values): (Vec<_>, _) = rows.into_iter().unzip();
        let places = points.iter().cloned().zip(0..).collect();
        Self { vocabulary, points, values, places }
    }

    /// Adds a point, unless it is there.
    pub fn add(&mut self, point: Vec<Number>, value: Number) {
        if !self.places.contains_key(&point) {
            self.places.insert(point.clone(), self.points.len());
            self.points.push(point);
            self.values.push(value);
        }
    }

    /// How many points it has.
    pub fn size(&self) -> usize {
        self.points.len()
    }

    /// Whether the coordinates decide the value, as the fields of a word or a partition seldom do.
    pub fn is_consistent(&self, of_values: bool) -> bool {
        let agree = |one: Number, other: Number| if of_values { one == other } else { (one == 0) == (other == 0) };
        self.points.iter().zip(&self.values).all(|(point, &value)| agree(self.values[self.places[point]], value))
    }

    /// The value at a point, if the sample has it.
    pub fn value_at(&self, point: &[Number]) -> Option<Number> {
        self.place_of(point).map(|place| self.values[place])
    }

    pub(super) fn place_of(&self, point: &[Number]) -> Option<usize> {
        self.places.get(point).copied()
    }

    /// The place of each point's image under a rearrangement, if that keeps the sample and its values as they are.
    pub(super) fn images(&self, order: &[usize]) -> Option<Vec<usize>> {
        let image = |(point, &value): (&Vec<Number>, &Number)| {
            let place = self.place_of(&Vec::from_iter(order.iter().map(|&from| point[from])))?;
            (self.values[place] == value).then_some(place)
        };
        self.points.iter().zip(&self.values).map(image).collect()
    }
}
