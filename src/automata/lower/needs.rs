//! What must hold before a predicate means what its text says.

use crate::automata::base::Base;
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::base::error::{Error, Result};

/// The bases that can read some part of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bases {
    /// 2, 4, 8 and 16.
    Bitwise,
    /// This one.
    Only(Base),
}

impl Bases {
    fn admit(self, base: Base) -> bool {
        match self {
            Self::Bitwise => base.has_bitwise_digits(),
            Self::Only(only) => base == only,
        }
    }

    fn first(self) -> Base {
        match self {
            Self::Bitwise => Base::BINARY,
            Self::Only(only) => only,
        }
    }
}

/// The conditions that a claim or the rules put on a proof.
#[derive(Clone, Default)]
pub struct Needs {
    /// Each with the part that needs them.
    bases: Vec<(Bases, String)>,
    /// Where the text cannot be evaluated, and why not.
    faults: Vec<(Predicate, Error)>,
}

impl Needs {
    /// Notes that `part` can be read only in some bases.
    pub fn base(&mut self, bases: Bases, part: impl Into<String>) {
        if self.bases.iter().all(|(known, _)| *known != bases) {
            self.bases.push((bases, part.into()));
        }
    }

    /// Notes that the text fails for this reason wherever `occurs` holds.
    pub fn fault(&mut self, occurs: Predicate, reason: Error) {
        if occurs.as_constant() != Some(false) {
            self.faults.push((occurs, reason));
        }
    }

    /// Each place where the text would fail.
    pub fn faults(&self) -> impl Iterator<Item = &Predicate> {
        self.faults.iter().map(|(occurs, _)| occurs)
    }

    /// The needs of both.
    pub fn with(mut self, other: &Self) -> Self {
        other.bases.iter().for_each(|(bases, part)| self.base(*bases, part));
        self.faults.extend(other.faults.iter().cloned());
        self
    }

    /// Whether every part can be read in `base`.
    pub fn admit(&self, base: Base) -> bool {
        self.bases.iter().all(|(bases, _)| bases.admit(base))
    }

    /// The base that the user `asked` for, or else the first that reads every part.
    pub fn choose_base(&self, asked: Option<Base>) -> Result<Base> {
        let mut candidates = self.bases.iter().map(|(bases, _)| bases.first()).chain([Base::BINARY]);
        let chosen = asked.or_else(|| candidates.find(|&base| self.admit(base)));
        let wish = |(bases, part): &(Bases, String)| format!("{part} needs base {}", bases.first());
        let Some(base) = chosen else {
            let wishes: Vec<String> = self.bases.iter().map(wish).collect();
            return Err(Error::limit(format!("two bases at once are outside the method: {}", wishes.join(", and "))));
        };
        match self.bases.iter().find(|(bases, _)| !bases.admit(base)) {
            Some(unmet) => Err(Error::limit(format!("{}, not base {base}", wish(unmet)))),
            None => Ok(base),
        }
    }

    /// Proves that no fault occurs, or gives the first that does.
    pub fn exclude_faults(&self, compiler: &Compiler) -> Result<()> {
        for (occurs, reason) in &self.faults {
            if compiler.is_satisfiable(compiler.conjuncts(occurs)?)? {
                return Err(reason.clone());
            }
        }
        Ok(())
    }
}
