//! A built-in game that is its text, with perhaps a kernel's shape and some theorems.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Statistic;
use crate::expr::ruleset::Ruleset;
use crate::game::evaluated;
use crate::game::options::{Flow, Visit};
use crate::game::rules::{Built, Rules};
use crate::game::shape::Structure;
use crate::game::text::Text;
use crate::game::theory::{Theorems, Theory};
use crate::space::Space;
use crate::space::symmetry::Symmetry;

type FindSymmetry = dyn Fn() -> Result<Symmetry> + Send + Sync;

/// A game whose coordinates are the numbers that its text sees.
pub struct Stated {
    name: String,
    space: Arc<dyn Space>,
    text: Text,
    about: [String; 2],
    structure: Structure,
    symmetry: Option<Box<FindSymmetry>>,
    theorems: Option<Arc<dyn Theorems>>,
    /// The text is checked only when it is needed, which it seldom is where a kernel solves a family of games.
    checked: OnceLock<Result<Checked>>,
}

struct Checked {
    as_stated: Arc<Ruleset>,
    /// The same with no sorting, as options are listed with each pile in its place.
    in_place: Ruleset,
}

impl Stated {
    /// See [`Rules`] for the name and for what `about` says.
    pub fn new(name: String, space: Arc<dyn Space>, text: Text, about: [String; 2]) -> Self {
        let (structure, checked) = (Structure::General, OnceLock::new());
        Self { name, space, text, about, structure, symmetry: None, theorems: None, checked }
    }

    pub fn with_structure(self, structure: Structure) -> Self {
        Self { structure, ..self }
    }

    /// For a game with more symmetry than its space has. Finding it may try every permutation, so it waits to be asked.
    pub fn with_symmetry(self, find: impl Fn() -> Result<Symmetry> + Send + Sync + 'static) -> Self {
        Self { symmetry: Some(Box::new(find)), ..self }
    }

    pub fn with_theorems(self, theorems: impl Theorems + 'static) -> Self {
        Self { theorems: Some(Arc::new(theorems)), ..self }
    }

    pub fn built(self) -> Built {
        Ok(Arc::new(self))
    }

    fn checked(&self) -> Result<&Checked> {
        let check = || {
            let rules = self.text.ruleset(&self.name)?;
            Ok(Checked { in_place: rules.clone().with_piles_in_place(), as_stated: Arc::new(rules) })
        };
        self.checked.get_or_init(check).as_ref().map_err(Clone::clone)
    }
}

impl Rules for Stated {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn space(&self) -> Arc<dyn Space> {
        self.space.clone()
    }

    fn options(&self, position: &mut [u64], control: &Control, visit: &mut Visit) -> Flow {
        evaluated::options(&self.checked()?.in_place, position, control, visit)
    }

    fn splits(&self) -> bool {
        self.structure.splits()
    }

    fn about(&self) -> [String; 2] {
        self.about.clone()
    }

    fn structure(&self) -> Structure {
        self.structure.clone()
    }

    fn text(&self) -> Option<Text> {
        Some(self.text.clone())
    }

    fn ruleset(&self) -> Option<Arc<Ruleset>> {
        self.checked().ok().map(|checked| checked.as_stated.clone()).filter(|rules| rules.board.is_within_limits())
    }

    fn symmetry(&self) -> Result<Symmetry> {
        self.symmetry.as_ref().map_or_else(|| Ok(self.space.symmetry()), |find| find())
    }

    fn is_defeated(&self, position: &[u64]) -> bool {
        let point = || SmallVec::<[i64; 8]>::from_iter(position.iter().map(|&x| x as i64));
        matches!(&self.structure, Structure::Vectors(lattice) if lattice.defeated.contains(&point()[..]))
    }

    fn theory(self: Arc<Self>, statistic: Statistic) -> Option<Arc<dyn Theory>> {
        Some(self.theorems.clone()?.under(statistic))
    }
}
