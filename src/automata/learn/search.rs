//! Guessing from ever larger tables, in each base by turns, until a guess is proved or the bound is reached.

use num_bigint::BigUint;

use super::guess::Guess;
use super::tiles::{BLANK, Tiles};
use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::domain::Domain;
use crate::automata::logic::compile::Compiler;
use crate::automata::proof::claims::Play;
use crate::automata::proof::prover::Prover;
use crate::automata::solution::{Solution, Subject};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::base::text::{grouped, joined};

/// The bases that are tried unless the user names one.
const USUAL_BASES: [Base; 3] = [Base::BINARY, Base::Fibonacci, Base::Radix(3)];
/// The digits of the first table.
const LEAST_LENGTH: u32 = 2;
/// While the kinds of tile still grow, the proof of a guess may take only so many states for each of its own.
const TRIAL_STATES: u64 = 50;
/// Values that go past this are not taken to be bounded.
const MOST_VALUE: Nimber = 1_000;

/// The values to learn from.
pub trait Examples {
    /// Makes ready the positions with piles up to `highs`. Returns false if they are past the bound.
    fn prepare(&mut self, highs: &[u64]) -> Result<bool>;

    /// The value of one of them. It is 0 at a P-position.
    fn value(&mut self, position: &[u64]) -> Result<Nimber>;
}

/// What came of the search.
pub struct Lesson {
    /// The largest pile of the last table that was read.
    pub largest: Option<u64>,
    /// A solution that is proved, or the reason to give up.
    pub outcome: Result<Solution>,
}

/// The search in one base.
struct Attempt<'a> {
    compiler: &'a Compiler<'a>,
    /// The digits of the next table.
    length: u32,
    /// How many kinds of tile each table had.
    counts: Vec<usize>,
    /// Why the search in this base has ended before the bound.
    obstacle: Option<Error>,
}

/// Looks for the `subject` of a game. Giving up is no error here, but any other failure is.
pub fn learn(
    play: &Play,
    subject: Subject,
    base: Option<Base>,
    examples: &mut dyn Examples,
    allowance: &Allowance,
) -> Result<Lesson> {
    let (needs, domain) = (&play.relations.needs, &play.relations.domain);
    let first = needs.choose_base(base)?;
    let others = USUAL_BASES.into_iter().filter(|&other| base.is_none() && other != first && needs.admit(other));
    let compilers: Vec<Compiler> =
        [first].into_iter().chain(others).map(|base| Compiler::new(base, allowance)).collect();
    // If play is not shown to end, no table would help.
    Prover::new(&play.relations, play.is_misere, &compilers[0])?;

    let attempt = |compiler| Attempt { compiler, length: LEAST_LENGTH, counts: Vec::new(), obstacle: None };
    let (mut attempts, mut largest): (Vec<Attempt>, _) = (compilers.iter().map(attempt).collect(), None);
    while let Some(attempt) = attempts.iter_mut().filter(|it| it.obstacle.is_none()).min_by_key(|it| it.largest()) {
        let highs: Vec<u64> = domain.bounds.iter().map(|sizes| attempt.largest().min(*sizes.end() as u64)).collect();
        if attempt.largest() == u64::MAX || !examples.prepare(&highs)? {
            break;
        }
        largest = highs.iter().copied().max();
        allowance.begin(format!(
            "guessing in base {} from piles up to {}",
            attempt.compiler.base,
            attempt.largest()
        ))?;
        let label = |position: &[u64]| label(position, domain, subject, examples);
        match attempt.try_table(play, subject, &highs, label) {
            Ok(Some(solution)) => return Ok(Lesson { largest, outcome: Ok(solution) }),
            Ok(None) => {}
            Err(error) if error.kind() == ErrorKind::Limit => attempt.obstacle = Some(error),
            Err(error) => return Err(error),
        }
    }
    Ok(Lesson { largest, outcome: Err(reason(&attempts)) })
}

fn label(position: &[u64], domain: &Domain, subject: Subject, examples: &mut dyn Examples) -> Result<u32> {
    if !domain.admits(position) {
        return Ok(BLANK);
    }
    match (subject, examples.value(position)?) {
        (Subject::Outcomes, value) => Ok(u32::from(value == 0)),
        (Subject::Values, value @ ..=MOST_VALUE) => Ok(value + 1),
        (Subject::Values, _) => {
            Err(Error::limit(format!("the values pass {}, and only bounded ones can be guessed", grouped(MOST_VALUE))))
        }
    }
}

impl Attempt<'_> {
    /// The largest pile of the next table.
    fn largest(&self) -> u64 {
        self.compiler.base.span(self.length).map_or(u64::MAX, |span| span - 1)
    }

    /// A guess from the next table, if it is proved.
    fn try_table(
        &mut self,
        play: &Play,
        subject: Subject,
        highs: &[u64],
        label: impl FnMut(&[u64]) -> Result<u32>,
    ) -> Result<Option<Solution>> {
        let tiles = Tiles::new(self.compiler.base, self.length, highs, label, self.compiler.allowance)?;
        let guess = Guess::new(&tiles);
        let (before, states) = (self.counts.last().copied().unwrap_or(0), guess.states());
        self.counts.push(states);
        self.length += 1;
        // Any table closes into some automaton. One that is still growing fast is only the table by heart,
        // and would cost far more to refute than the next table does.
        if !guess.is_closed() || 2 * states > 3 * before {
            return Ok(None);
        }
        let solution = guess.solution(subject, highs.len(), self.compiler)?;
        let (allowance, is_settled) = (self.compiler.allowance, states == before);
        let allowed = if is_settled { allowance.states() } else { TRIAL_STATES * (states as u64 + 10) };
        let trial = Allowance::new(allowance.control(), allowed.min(allowance.states()));
        let compiler = Compiler::new(self.compiler.base, &trial);
        let wrong = match Prover::new(&play.relations, play.is_misere, &compiler).and_then(|it| it.refute(&solution)) {
            Ok(Some(wrong)) => wrong,
            Ok(None) => return Ok(Some(solution)),
            Err(error) if error.kind() == ErrorKind::Limit && !is_settled => return Ok(None),
            Err(error) => return Err(error),
        };
        // A table that stops short of the counterexample has nothing new to say about it.
        while self.largest() < u64::MAX && wrong.iter().any(|pile| *pile > BigUint::from(self.largest())) {
            self.length += 1;
        }
        Ok(None)
    }
}

/// The counts of tiles are evidence too: where they keep growing, there may be no automaton at all.
fn reason(attempts: &[Attempt]) -> Error {
    if let Some(obstacle) = attempts.iter().find_map(|attempt| attempt.obstacle.clone()) {
        return obstacle;
    }
    let tried = attempts.iter().filter(|attempt| !attempt.counts.is_empty());
    let counts = tried.map(|it| format!("{} in base {}", joined(it.counts.iter().map(grouped), " "), it.compiler.base));
    Error::limit(match joined(counts, "; ") {
        counts if counts.is_empty() => "even the first table is past the bound".into(),
        counts => format!("no guess was proved; as the table grew, the kinds of tile numbered {counts}"),
    })
}
