//! What the search needs to know of a game.

use super::cuts::Cuts;
use super::fingerprint::Fingerprint;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::Nimber;
use crate::space::graphs::graph::Graph;

/// What suggests how hard a graph is to solve.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub edges: u32,
    pub vertices: u16,
    /// The vertices with one neighbour.
    pub leaves: u16,
}

impl Size {
    #[inline(always)]
    pub fn weight(self) -> u32 {
        self.edges + u32::from(self.vertices)
    }
}

/// A graph up to isomorphism.
#[derive(Clone, Copy, Default)]
pub struct Class {
    pub fingerprint: Fingerprint,
    /// Whether most of its vertices look like some other.
    pub is_symmetric: bool,
    /// Whether the second player wins by answering each move with its mirror image.
    pub is_mirrored: bool,
}

/// A position that is not a sum.
#[derive(Clone)]
pub struct Part<P> {
    pub position: P,
    pub size: Size,
    /// It is found only once it is needed.
    pub class: Option<Class>,
}

/// An option, with all but the largest of its parts solved.
#[derive(Clone)]
pub struct Reduced<P> {
    /// That part, unless it is solved too.
    pub open: Option<Part<P>>,
    /// The nim-sum of the others.
    pub rest: Nimber,
}

/// The moves from one graph and from all that play makes of it. Each thread has its own.
pub trait Moves: Send {
    /// An option, or one of its parts.
    type Position: Clone + Send;

    /// Whether play might return to a position.
    const MAY_CYCLE: bool;

    /// The graph that the search starts from.
    fn start(&self) -> Part<Self::Position>;

    /// Appends the options of a part.
    fn options(&mut self, part: &Self::Position, options: &mut Vec<Self::Position>, control: &Control) -> Result<()>;

    /// Appends the parts of an option whose values add up to its own. In misère play that is one.
    fn split(
        &mut self,
        option: &Self::Position,
        parts: &mut Vec<Part<Self::Position>>,
        control: &Control,
    ) -> Result<()>;

    fn class(&mut self, part: &Self::Position) -> Class;

    /// Where a part could be cut, if that is quick to tell.
    fn cuts(&mut self, _part: &Self::Position) -> Cuts {
        Cuts::default()
    }

    fn graph(&self, part: &Self::Position) -> Graph;

    /// The work since this was last asked.
    fn take_work(&mut self) -> u64;

    /// What [`Moves::remember`] was told of an option, if that is still at hand.
    fn recall(&self, _option: &Self::Position) -> Option<&Reduced<Self::Position>> {
        None
    }

    fn remember(&mut self, _option: &Self::Position, _reduced: &Reduced<Self::Position>) {}

    /// Makes room to remember so many options.
    fn reserve(&mut self, _options: usize) {}
}
