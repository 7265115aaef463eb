//! What a command has to say besides its rows.

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use super::threads::locked;

/// Where the values of a result came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Source {
    /// A table that held them already.
    Stored,
    /// A table that this query extended, or a solver that it ran.
    Computed,
    /// A published theorem or algorithm.
    Formula,
    /// A period that was proved from the table.
    ProvedPeriod,
    /// A stored proof, made by `prove` or `learn`.
    Proof,
    /// A misère quotient.
    Quotient,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stored => "stored",
            Self::Computed => "computed now",
            Self::Formula => "formula",
            Self::ProvedPeriod => "proved period",
            Self::Proof => "proof",
            Self::Quotient => "quotient",
        })
    }
}

/// The sources and findings of one command. It may grow while the rows stream.
#[derive(Default)]
pub struct Report {
    sources: AtomicU8,
    findings: Mutex<Vec<String>>,
    is_waiting: AtomicBool,
}

impl Report {
    fn has_used(&self, source: Source) -> bool {
        self.sources.load(Ordering::Relaxed) & 1 << source as u8 != 0
    }

    /// Records a source of values.
    #[inline]
    pub fn used(&self, source: Source) {
        if !self.has_used(source) {
            self.sources.fetch_or(1 << source as u8, Ordering::Relaxed);
        }
    }

    /// Records a difference or a fault that the command set out to find.
    pub fn found(&self, finding: String) {
        locked(&self.findings).push(finding);
    }

    /// Says whether the next row will be a while.
    pub fn set_waiting(&self, is_waiting: bool) {
        self.is_waiting.store(is_waiting, Ordering::Relaxed);
    }

    /// What was last said of that.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.is_waiting.load(Ordering::Relaxed)
    }

    /// The findings so far, one a line.
    pub fn finding(&self) -> Option<String> {
        let findings = locked(&self.findings);
        (!findings.is_empty()).then(|| findings.join("\n"))
    }

    /// The sources so far. What a query has just computed it then reads, which does not count as stored.
    pub fn sources(&self) -> Vec<Source> {
        let table = if self.has_used(Source::Computed) { Source::Computed } else { Source::Stored };
        let all = [table, Source::Formula, Source::ProvedPeriod, Source::Proof, Source::Quotient];
        all.into_iter().filter(|&source| self.has_used(source)).collect()
    }
}
