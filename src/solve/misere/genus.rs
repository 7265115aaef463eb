//! Conway's genus: the misère values of a game beside more and more Nim heaps of 2.

use std::fmt;

use rustc_hash::FxHashMap;

use super::builder::{Builder, Progress};
use super::game::{HeapGame, VisitSum};
use super::monoid::Element;
use super::quotient::Quotient;
use super::search::{Measure, SumSearch};
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::limits::SEARCH_MOVES;
use crate::base::nimber::{Nimber, OptionValues, Statistic};
use crate::base::text::joined;
use crate::solve::period::Theorem;

/// The moves that a search tries before a quotient gets its turn.
const QUICK_MOVES: u64 = 500_000;
/// A quotient with Nim that passes this order seldom stops growing, so the search goes on instead.
const HOPEFUL_ORDER: u64 = 300;

/// The misère values beside 0, 1, 2, … Nim heaps of 2. The last two alternate for ever.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exponents(Vec<Nimber>);

impl Exponents {
    /// From values whose last two go on for ever.
    fn new(mut values: Vec<Nimber>) -> Self {
        while values.len() > 2 && values[values.len() - 3] == values[values.len() - 1] {
            values.pop();
        }
        Self(values)
    }

    /// The misère value beside so many Nim heaps of 2.
    pub fn beside(&self, twos: usize) -> Nimber {
        let tail = self.0.len() - 2;
        self.0[if twos < tail { twos } else { tail + (twos - tail) % 2 }]
    }

    /// The genus of a game with this normal value, as `4^146`.
    pub fn genus(&self, normal: impl fmt::Display) -> String {
        let separator = if self.0.iter().any(|&value| value > 9) { "," } else { "" };
        format!("{normal}^{}", joined(&self.0, separator))
    }
}

/// Numbers the exponents that a search meets.
#[derive(Default)]
pub struct Numbering {
    exponents: Vec<Exponents>,
    numbers: FxHashMap<Exponents, u32>,
}

impl Measure for Numbering {
    fn combine(&mut self, options: &mut Vec<u32>) -> u32 {
        options.sort_unstable();
        options.dedup();
        let options = || options.iter().map(|&number| &self.exponents[number as usize]);
        let longest = options().map(|option| option.0.len()).max().unwrap_or(0);
        let (mut mex, mut values) = (OptionValues::new(Statistic::Misere), Vec::new());
        // Once the options alternate, a value that returns after two steps does so for ever.
        while values.len() <= longest.max(2) || values[values.len() - 1] != values[values.len() - 3] {
            options().for_each(|option| mex.add(option.beside(values.len())));
            // A Nim heap of 2 goes to nothing, or to a heap of 1, which flips the last bit.
            if let Some(&before) = values.last() {
                mex.add(before);
                mex.add(before ^ 1);
            }
            values.push(mex.take());
        }
        *self.numbers.entry(Exponents::new(values)).or_insert_with_key(|exponents| {
            self.exponents.push(exponents.clone());
            self.exponents.len() as u32 - 1
        })
    }
}

impl SumSearch<Numbering> {
    /// The exponents of a sum's genus.
    pub fn exponents(&mut self, game: &dyn HeapGame, heaps: &[u64]) -> Result<Exponents> {
        let number = self.solve(game, heaps)?;
        Ok(self.measure.exponents[number as usize].clone())
    }
}

/// A game beside Nim: the first heaps are Nim heaps, and heap `nim_heaps + h` is the game's heap h.
struct WithNim<'a> {
    game: &'a dyn HeapGame,
    nim_heaps: u64,
}

impl HeapGame for WithNim<'_> {
    fn options(&self, heap: u64, visit: &mut VisitSum) -> Result<()> {
        let Some(own) = heap.checked_sub(self.nim_heaps) else {
            return (0..heap).try_for_each(|smaller| visit(&[smaller]));
        };
        let mut moved = Vec::new();
        self.game.options(own, &mut |sum| {
            moved.clear();
            moved.extend(sum.iter().map(|heap| heap.saturating_add(self.nim_heaps)));
            visit(&moved)
        })
    }
}

/// The quotient of a game together with Nim. A sum's misère value is the Nim heap beside which it loses.
pub struct NimQuotient {
    quotient: Quotient,
    progress: Progress,
    nim_heaps: u64,
    theorem: Option<Theorem>,
}

impl NimQuotient {
    /// Starts with no heaps, for a game that this theorem on periods covers.
    pub fn new(theorem: Option<Theorem>) -> Self {
        Self { quotient: Quotient::default(), progress: Progress::default(), nim_heaps: 4, theorem }
    }

    /// The exponents of a heap's genus.
    pub fn exponents(
        &mut self,
        game: &dyn HeapGame,
        heap: u64,
        most_order: u64,
        control: &Control,
    ) -> Result<Exponents> {
        loop {
            let Self { nim_heaps, .. } = *self;
            let theorem = self.theorem.map(|theorem| after_nim_heaps(theorem, nim_heaps));
            let builder = Builder { game: &WithNim { game, nim_heaps }, theorem, most_order, control };
            let heap = heap.saturating_add(nim_heaps);
            builder.resume(&mut self.quotient, &mut self.progress, heap)?;
            if let Some(exponents) = self.quotient.image(heap).and_then(|image| self.read(image)) {
                return Ok(exponents);
            }
            *self = Self { nim_heaps: 2 * nim_heaps, ..Self::new(self.theorem) };
        }
    }

    /// The exponents of an element, unless one of them is beyond the Nim heaps.
    fn read(&self, image: Element) -> Option<Exponents> {
        let (monoid, nim) = (self.quotient.monoid(), &self.quotient.images[..self.nim_heaps as usize]);
        let value = |x| nim.iter().position(|&heap| monoid.loses(monoid.times(x, heap))).map(|heap| heap as Nimber);
        let (mut orbit, returns_to) = monoid.orbit(image, nim[2]);
        // The exponents end up alternating, so the last two of two full rounds are the tail.
        orbit.extend_from_within(returns_to..);
        orbit.into_iter().map(value).collect::<Option<_>>().map(Exponents::new)
    }
}

/// A theorem whose bound is enough for the game's own heaps when so many Nim heaps come before them.
fn after_nim_heaps(theorem: Theorem, nim_heaps: u64) -> Theorem {
    match theorem {
        Theorem::Subtraction(largest) => Theorem::Subtraction(largest + nim_heaps),
        Theorem::Octal(last) => Theorem::Octal(last + nim_heaps + 2),
    }
}

/// The genera of a game's heaps: by search while that is quick, then by a quotient, and failing that by search again.
pub struct Genera {
    search: SumSearch<Numbering>,
    is_search_quick: bool,
    /// None once it has given up.
    quotient: Option<NimQuotient>,
    control: Control,
}

impl Genera {
    /// For a game that this theorem on periods covers.
    pub fn new(theorem: Option<Theorem>, control: &Control) -> Self {
        let mut search = SumSearch::new(Numbering::default(), control);
        search.allow(QUICK_MOVES);
        Self { search, is_search_quick: true, quotient: Some(NimQuotient::new(theorem)), control: control.clone() }
    }

    /// With no quotient, as a check on it.
    pub fn by_search_alone(control: &Control) -> Self {
        let search = SumSearch::new(Numbering::default(), control);
        Self { search, is_search_quick: false, quotient: None, control: control.clone() }
    }

    /// The exponents of a heap's genus.
    pub fn exponents(&mut self, game: &dyn HeapGame, heap: u64) -> Result<Exponents> {
        let Some(quotient) = &mut self.quotient else {
            return self.search.exponents(game, &[heap]);
        };
        if self.is_search_quick {
            match self.search.exponents(game, &[heap]) {
                Err(error) if error.kind() == ErrorKind::Limit => self.is_search_quick = false,
                searched => return searched,
            }
        }
        match quotient.exponents(game, heap, HOPEFUL_ORDER, &self.control) {
            Err(error) if error.kind() != ErrorKind::Cancelled => {
                self.quotient = None;
                self.search.allow(SEARCH_MOVES.most);
                self.search.exponents(game, &[heap])
            }
            found => found,
        }
    }
}
