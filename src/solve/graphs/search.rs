//! A search in rounds. Between two the threads rest, the memo may grow, and the caller may store what was costly.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::deletion::{Deletion, Play};
use super::evaluated::{Evaluated, parts_of};
use super::fingerprint::{Fingerprint, Fingerprinter};
use super::masks::Deletions;
use super::memo::Memo;
use super::moves::Moves;
use super::prune::{COSTLY, Halt, Pruner, Round, Step};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::knowledge::Knowledge;
use crate::base::machine::roughly_free_memory;
use crate::base::nimber::Nimber;
use crate::expr::ruleset::Ruleset;
use crate::space::graphs::graph::Graph;

/// The work of the first round, which needs no thread of its own, and of the longest.
const FIRST_ROUND: u64 = 1_000_000;
const LONGEST_ROUND: u64 = 250_000_000;
/// The depth that any thread's stack has room for, and a stack that has room for the limit on play.
const SHALLOW: usize = 128;
const STACK: usize = 32 << 20;
/// The work for which one more option is worth remembering.
const WORK_AN_OPTION: u64 = 200;

/// What is asked of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which value it has.
    Value,
    /// Whether it has this one.
    Is(Nimber),
}

impl Question {
    /// Whether some knowledge answers it.
    pub fn is_answered(self, known: Knowledge) -> bool {
        match self {
            Self::Value => known.value().is_some(),
            Self::Is(value) => known.is(value).is_some(),
        }
    }
}

/// What a search knows, which outlasts each question.
pub struct Findings {
    memo: Memo,
    /// How many slots of the memo are taken, and the most bytes that it may grow to.
    entries: usize,
    most_bytes: usize,
    fingerprinter: Fingerprinter,
    costly: Vec<(Fingerprint, Graph)>,
    /// All the work so far.
    pub work: u64,
}

impl Findings {
    /// What is known of a part.
    pub fn of(&mut self, part: &Graph) -> Knowledge {
        self.memo.get(self.fingerprinter.of_graph(part))
    }

    /// Takes some knowledge on trust.
    pub fn assume(&mut self, part: &Graph, known: Knowledge, control: &Control) {
        self.make_room(control);
        self.entries += usize::from(self.memo.add(self.fingerprinter.of_graph(part), known));
    }

    /// Counts a part among the costly ones, whatever it took.
    pub fn keep(&mut self, part: &Graph) {
        self.costly.push((self.fingerprinter.of_graph(part), part.clone()));
    }

    /// What is known of the parts that have been costly since this was last asked.
    pub fn take_costly(&mut self) -> Vec<(Graph, Knowledge)> {
        self.costly.sort_unstable_by_key(|(class, _)| *class);
        self.costly.dedup_by_key(|(class, _)| *class);
        let known = self.costly.drain(..).map(|(class, graph)| (graph, self.memo.get(class)));
        known.filter(|(_, known)| known.value().is_some() || known.ruled_out() > 0).collect()
    }

    /// Lets the memo grow if it is half full and there is memory. Gives how many entries it takes before this is due again.
    fn make_room(&mut self, control: &Control) -> usize {
        let due = |memo: &Memo| memo.slots() / 2;
        if self.entries + self.memo.slots() / 16 >= due(&self.memo) && self.memo.bytes() < self.most_bytes {
            let factor = if self.memo.bytes() < 16 << 20 { 4 } else { 2 };
            let bytes = factor * self.memo.bytes();
            let fits = control.budget().has_room_for(bytes as f64) && 2 * bytes as u64 <= roughly_free_memory();
            if !fits || bytes > self.most_bytes {
                return usize::MAX;
            }
            self.memo.grow(factor);
        }
        due(&self.memo).checked_sub(self.entries).filter(|&room| room >= self.memo.slots() / 16).unwrap_or(usize::MAX)
    }
}

/// Is called between two rounds.
type Rest<'a> = dyn FnMut(&mut Findings) -> Result<()> + 'a;

/// The search of one game, in normal or in misère play.
pub struct GraphSearch {
    rules: Arc<Ruleset>,
    deletions: Option<Deletions>,
    is_misere: bool,
    /// What it knows.
    pub findings: Findings,
}

impl GraphSearch {
    /// Knows nothing yet.
    pub fn new(rules: Arc<Ruleset>, is_misere: bool) -> Self {
        let (memo, fingerprinter) = (Memo::new(), Fingerprinter::new());
        let findings =
            Findings { memo, entries: 0, most_bytes: usize::MAX, fingerprinter, costly: Vec::new(), work: 0 };
        Self { deletions: Deletions::of(&rules), rules, is_misere, findings }
    }

    /// Uses no masks and no mirror images.
    pub fn by_rules_alone(self) -> Self {
        Self { deletions: None, ..self }
    }

    /// Keeps its memo within so many bytes, however much memory is free.
    #[cfg(feature = "internals")]
    pub fn within(mut self, bytes: usize) -> Self {
        self.findings.most_bytes = bytes;
        self
    }

    /// The parts of a graph, whose values add up to its own. In misère play there is one.
    pub fn parts(&self, graph: &Graph, control: &Control) -> Result<Vec<Graph>> {
        Ok(parts_of(&self.rules, graph, self.is_misere, control)?.into_vec())
    }

    /// Searches a part until the question is answered. After an error, the findings still hold all that it has found.
    pub fn answer(
        &mut self,
        part: &Graph,
        question: Question,
        threads: usize,
        control: &Control,
        rest: &mut Rest,
    ) -> Result<Knowledge> {
        let part = part.compacted();
        let rounds = Rounds { question, threads, terminal: self.is_misere.into(), control };
        let by_masks = match part.size() {
            ..=64 => self.by_masks::<1>(&part, rounds, rest),
            65..=128 => self.by_masks::<2>(&part, rounds, rest),
            _ => self.by_masks::<16>(&part, rounds, rest),
        };
        let evaluated = || Evaluated::new(&self.rules, &part, self.is_misere);
        let known = by_masks?.map_or_else(|| rounds.run(&mut self.findings, evaluated, rest), Ok)?;
        self.findings.assume(&part, known, control);
        Ok(known)
    }

    fn by_masks<const WORDS: usize>(
        &mut self,
        part: &Graph,
        rounds: Rounds,
        rest: &mut Rest,
    ) -> Result<Option<Knowledge>> {
        let Some(deletions) = &self.deletions else { return Ok(None) };
        let Some(masks) = deletions.masks::<WORDS>(part, rounds.control)? else { return Ok(None) };
        let play = Play { is_misere: self.is_misere, is_local: !deletions.reaches_across };
        rounds.run(&mut self.findings, || Deletion::new(part, masks.clone(), play), rest).map(Some)
    }
}

#[derive(Clone, Copy)]
struct Rounds<'a> {
    question: Question,
    threads: usize,
    terminal: Nimber,
    control: &'a Control,
}

impl Rounds<'_> {
    fn run<M: Moves>(self, findings: &mut Findings, moves: impl Fn() -> M, rest: &mut Rest) -> Result<Knowledge> {
        let value = if let Question::Is(value) = self.question { Some(value) } else { None };
        let (mut pruners, mut busy, mut work) = (vec![Pruner::new(moves(), self.terminal)], Vec::new(), 0);
        let mut catching_up = 0;
        loop {
            let most_entries = findings.make_room(self.control).div_ceil(pruners.len());
            let (control, is_over) = (self.control, &AtomicBool::new(false));
            let (most_work, most_depth) =
                (work.clamp(FIRST_ROUND, LONGEST_ROUND).max(4 * catching_up), (work == 0).then_some(SHALLOW));
            let round =
                Round { memo: &findings.memo, control, busy: &busy, is_over, most_work, most_entries, most_depth };
            let ends =
                if work == 0 { vec![pruners[0].run(&round, value)] } else { in_threads(&mut pruners, &round, value)? };
            for pruner in &mut pruners {
                work += pruner.work + 1;
                findings.work += pruner.work;
                findings.entries += pruner.entries;
                findings.costly.extend(pruner.costly.drain(..).map(|(class, part)| (class, pruner.moves.graph(&part))));
            }
            catching_up = pruners[0].catching_up.unwrap_or(pruners[0].work);
            for end in ends {
                match end {
                    Ok(known) => return Ok(known.costing(work)),
                    Err(Halt::Failed(error)) => return Err(error),
                    Err(Halt::Pause) => {}
                }
            }
            control.tick("searching", findings.entries as u64, 0)?;
            rest(findings)?;
            if work >= COSTLY && pruners.len() < self.threads {
                pruners.resize_with(self.threads, || Pruner::new(moves(), self.terminal));
                busy.resize_with(1 << 12, AtomicU64::default);
            }
            pruners.iter_mut().for_each(|pruner| pruner.moves.reserve((4 * work / WORK_AN_OPTION) as usize));
        }
    }
}

/// Every thread searches the whole graph, and the first to end its round ends the others'.
fn in_threads<M: Moves>(
    pruners: &mut [Pruner<M>],
    round: &Round,
    value: Option<Nimber>,
) -> Result<Vec<Step<Knowledge>>> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = (pruners.iter_mut())
            .map(|pruner| {
                (pruner.work, pruner.entries) = (0, 0);
                std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                    let end = pruner.run(round, value);
                    round.is_over.store(true, Ordering::Relaxed);
                    end
                })
            })
            .collect();
        let join = |thread: std::io::Result<std::thread::ScopedJoinHandle<_>>| match thread {
            Ok(thread) => Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
            Err(cause) => Err(Error::io("start a thread for the search", &cause)),
        };
        threads.into_iter().map(join).collect()
    })
}
