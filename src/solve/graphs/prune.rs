//! One thread's search, by the nimber pruning of Lemoine and Viennot (arXiv 1011.5841).
//!
//! A graph has the value k unless some option has it, or the graph has a smaller value. So one option can settle the
//! question, and the smallest are tried first. The options come before the smaller values, which on Cram and Node Kayles
//! takes a half to a tenth of the positions of the other order.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::fingerprint::Fingerprint;
use super::memo::Memo;
use super::moves::{Moves, Part, Reduced};
use super::order::{score, score_of_cuts};
use crate::base::control::Control;
use crate::base::error::Error;
use crate::base::knowledge::Knowledge;
use crate::base::limits;
use crate::base::nimber::Nimber;
use crate::base::text::clipped;
use crate::space::graphs::graph::Graph;
use crate::space::graphs::graph6;

/// The rates at which work is counted.
const A_QUESTION: u64 = 250;
const AN_OPTION: u64 = 25;
/// The work between two looks at the budget, at Ctrl-C and at the other threads.
const WORK_A_LOOK: u64 = 200_000;
/// What took this much work is worth storing. Storing a graph takes about a fiftieth of it.
pub const COSTLY: u64 = 2_000_000;
/// Where questions usually take this much, every option is classified before the first is tried, and the threads share them out.
const LARGE: u64 = 400_000;
/// Where they take this much, the cuts of the options repay the time to find them.
const WORTH_CUTS: u64 = 100_000;

/// Why a question has no answer yet.
pub enum Halt {
    /// The round is over. What was found is in the memo.
    Pause,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Step<T> = Result<T, Halt>;

/// What the threads of one round share, and how far each may go.
pub struct Round<'a> {
    pub memo: &'a Memo,
    pub control: &'a Control,
    /// The questions that some thread is at, by their tags. It is empty for a thread alone.
    pub busy: &'a [AtomicU64],
    pub is_over: &'a AtomicBool,
    pub most_work: u64,
    pub most_entries: usize,
    /// For a thread whose stack is not our own.
    pub most_depth: Option<usize>,
}

/// An option that may have the value in question.
struct Candidate<P> {
    option: P,
    part: Part<P>,
    /// The nim-sum of its other parts.
    rest: Nimber,
    /// The least is tried first.
    score: i32,
}

/// One thread's part in a search.
pub struct Pruner<M: Moves> {
    pub moves: M,
    terminal: Nimber,
    /// The work in this round, and the entries that it has added to the memo.
    pub work: u64,
    pub entries: usize,
    /// The work in this round before its first answer, which went into finding the place where the last had stopped.
    pub catching_up: Option<u64>,
    /// The work that the budget has heard of.
    reported: u64,
    pub costly: Vec<(Fingerprint, M::Position)>,
    /// The recent work of a question about a graph of each weight.
    usual_work: [u64; 256],
    /// The graphs on the line of play.
    line: Vec<Fingerprint>,
    depth: usize,
    options: Vec<M::Position>,
    parts: Vec<Part<M::Position>>,
    candidates: Vec<Candidate<M::Position>>,
}

impl<M: Moves> Pruner<M> {
    pub fn new(moves: M, terminal: Nimber) -> Self {
        Self {
            moves,
            terminal,
            work: 0,
            entries: 0,
            catching_up: None,
            reported: 0,
            costly: Vec::new(),
            usual_work: [4 * LARGE; 256],
            line: Vec::new(),
            depth: 0,
            options: Vec::new(),
            parts: Vec::new(),
            candidates: Vec::new(),
        }
    }

    /// What is known of the start once it has been asked whether it has a value, or with none which value it has.
    pub fn run(&mut self, round: &Round, value: Option<Nimber>) -> Step<Knowledge> {
        (self.work, self.entries, self.reported, self.depth) = (0, 0, 0, 0);
        self.catching_up = None;
        self.line.clear();
        self.options.clear();
        self.parts.clear();
        self.candidates.clear();
        let mut start = self.moves.start();
        let known = match value {
            None => self.value(round, &mut start).map(Knowledge::solved),
            Some(value) => self.descend(round, &mut start, value).map(|is_so| answered(Knowledge::NONE, value, is_so)),
        };
        round.control.budget().spend(self.work - self.reported);
        known
    }

    #[inline(always)]
    fn classify(&mut self, round: &Round, part: &mut Part<M::Position>) -> Fingerprint {
        if let Some(class) = part.class {
            return class.fingerprint;
        }
        let class = *part.class.insert(self.moves.class(&part.position));
        if class.is_mirrored {
            self.entries += usize::from(round.memo.add(class.fingerprint, Knowledge::solved(0)));
        }
        self.moves.remember(&part.position, &Reduced { open: Some(part.clone()), rest: 0 });
        class.fingerprint
    }

    fn value(&mut self, round: &Round, part: &mut Part<M::Position>) -> Step<Nimber> {
        let mut value = round.memo.get(self.classify(round, part)).least();
        while !self.descend(round, part, value)? {
            value += 1;
        }
        Ok(value)
    }

    /// Whether a part that a move has led to has a value.
    #[inline(always)]
    fn descend(&mut self, round: &Round, part: &mut Part<M::Position>, value: Nimber) -> Step<bool> {
        let class = self.classify(round, part);
        if !M::MAY_CYCLE {
            return self.ask(round, part, class, value);
        } else if self.line.contains(&class) {
            return Err(cycle(&self.moves.graph(&part.position)).into());
        }
        self.line.push(class);
        let is_so = self.ask(round, part, class, value);
        self.line.pop();
        is_so
    }

    /// Whether a part has a value, from the memo if that knows.
    #[inline(always)]
    fn ask(&mut self, round: &Round, part: &Part<M::Position>, class: Fingerprint, value: Nimber) -> Step<bool> {
        let known = round.memo.get(class);
        known.is(value).map_or_else(|| self.find_out(round, part, class, known, value), Ok)
    }

    /// The same by its options, and what that shows goes into the memo even if the round ends first.
    fn find_out(
        &mut self,
        round: &Round,
        part: &Part<M::Position>,
        class: Fingerprint,
        mut known: Knowledge,
        value: Nimber,
    ) -> Step<bool> {
        self.look(round)?;
        let (before, first) = (self.work, self.candidates.len());
        let weight = part.size.weight().min(255) as usize;
        let question = Question { class, value, weight: part.size.weight(), usual_work: self.usual_work[weight] };
        let mark = round.busy.get(question.tag() as usize % round.busy.len().max(1)).filter(|_| question.is_large());
        mark.inspect(|mark| mark.store(question.tag(), Relaxed));
        self.depth += 1;
        let is_so = self.decide(round, part, question, &mut known);
        self.depth -= 1;
        self.candidates.truncate(first);
        mark.inspect(|mark| mark.store(0, Relaxed));
        self.work += A_QUESTION + self.moves.take_work();
        let work = self.work - before;
        if let Ok(is_so) = is_so {
            known = answered(known, value, is_so);
            self.catching_up.get_or_insert(self.work);
            self.usual_work[weight] = (7 * self.usual_work[weight] + work) / 8;
        }
        self.entries += usize::from(round.memo.add(class, known.costing(work)));
        if work >= COSTLY {
            self.costly.push((class, part.position.clone()));
        }
        is_so
    }

    #[inline(always)]
    fn look(&mut self, round: &Round) -> Step<()> {
        if self.work - self.reported >= WORK_A_LOOK {
            round.control.spend(self.work - std::mem::replace(&mut self.reported, self.work))?;
            if self.work >= round.most_work || round.is_over.load(Relaxed) {
                return Err(Halt::Pause);
            }
        }
        if self.entries >= round.most_entries || round.most_depth.is_some_and(|most| self.depth >= most) {
            return Err(Halt::Pause);
        }
        let endless = |limit: Error| limit.within("play may be endless").with_help("every line of play must end");
        Ok(limits::GRAPH_PLAY.check(self.depth).map(drop).map_err(endless)?)
    }

    #[inline(always)]
    fn decide(
        &mut self,
        round: &Round,
        part: &Part<M::Position>,
        question: Question,
        known: &mut Knowledge,
    ) -> Step<bool> {
        let (first, first_option, value) = (self.candidates.len(), self.options.len(), question.value);
        self.moves.options(&part.position, &mut self.options, round.control)?;
        let count = self.options.len() - first_option;
        self.work += AN_OPTION * count as u64;
        if count == 0 {
            *known = Knowledge::solved(self.terminal);
            return Ok(value == self.terminal);
        }
        let is_refuted = value as usize > count || self.gather(round, first_option, question, known)?;
        self.options.truncate(first_option);
        if is_refuted || self.shortlist(round, first, question, known) || self.try_candidates(round, first, question)? {
            return Ok(false);
        }
        for smaller in known.least()..value {
            if known.is(smaller).is_none() && self.ask(round, part, question.class, smaller)? {
                *known = Knowledge::solved(smaller);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes candidates of the options from `first` on. It stops, and says so, at one that is known to have the value.
    #[inline(always)]
    fn gather(&mut self, round: &Round, first: usize, question: Question, known: &mut Knowledge) -> Step<bool> {
        // Those that are at hand come first, as they may spare the others. Their memory is fetched all at once.
        let (moves, mut missing) = (&self.moves, first);
        std::hint::black_box(self.options[first..].iter().filter(|option| moves.recall(option).is_some()).count());
        for place in first..self.options.len() {
            match self.moves.recall(&self.options[place]).cloned() {
                Some(reduced) if self.take(self.options[place].clone(), reduced.clone(), question, known) => {
                    return Ok(true);
                }
                Some(_) => {}
                None => {
                    self.options.swap(missing, place);
                    missing += 1;
                }
            }
        }
        for place in first..missing {
            let option = self.options[place].clone();
            let reduced = self.reduce(round, &option, question)?;
            if self.take(option, reduced, question, known) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn take(
        &mut self,
        option: M::Position,
        Reduced { open, rest }: Reduced<M::Position>,
        question: Question,
        known: &mut Knowledge,
    ) -> bool {
        match open {
            Some(part) => self.candidates.push(Candidate { option, part, rest, score: 0 }),
            None if rest == question.value => return true,
            None => *known = known.excluding(rest),
        }
        false
    }

    /// Splits an option, and solves all its parts but the largest. Those are at most half its size, and so cost next to nothing.
    #[inline(always)]
    fn reduce(&mut self, round: &Round, option: &M::Position, question: Question) -> Step<Reduced<M::Position>> {
        let (first, mut rest) = (self.parts.len(), 0);
        self.moves.split(option, &mut self.parts, round.control)?;
        let largest = (first..self.parts.len()).max_by_key(|&place| self.parts[place].size.weight());
        let mut open = largest.map(|place| self.parts.swap_remove(place));
        while let Some(mut part) = (self.parts.len() > first).then(|| self.parts.pop()).flatten() {
            // Two equal parts cancel, however hard each is, if play ends in them.
            let twin = open.take_if(|twin| {
                !M::MAY_CYCLE
                    && twin.size.weight() == part.size.weight()
                    && self.classify(round, twin) == self.classify(round, &mut part)
            });
            if twin.is_none() {
                rest ^= self.small_value(round, part)?;
            }
        }
        let mut reduced = match open.as_ref().and_then(|part| self.moves.recall(&part.position)) {
            Some(alone) => Reduced { open: alone.open.clone(), rest: rest ^ alone.rest },
            None => Reduced { open, rest },
        };
        // A part that is much smaller than the position is likely to be solved, and may spare splitting the other options.
        if let Some(part) = reduced.open.as_mut().filter(|part| 4 * part.size.weight() <= 3 * question.weight)
            && let Some(value) = round.memo.get(self.classify(round, part)).value()
        {
            self.moves.remember(&part.position, &Reduced { open: None, rest: value });
            reduced = Reduced { open: None, rest: reduced.rest ^ value };
        }
        self.moves.remember(option, &reduced);
        Ok(reduced)
    }

    fn small_value(&mut self, round: &Round, mut part: Part<M::Position>) -> Step<Nimber> {
        if let Some(Reduced { open: None, rest }) = self.moves.recall(&part.position) {
            return Ok(*rest);
        }
        let value = self.value(round, &mut part)?;
        self.moves.remember(&part.position, &Reduced { open: None, rest: value });
        Ok(value)
    }

    /// Puts the candidates from `first` on in order, by what the memo knows. It says whether that refutes the value already.
    #[inline(always)]
    fn shortlist(&mut self, round: &Round, first: usize, question: Question, known: &mut Knowledge) -> bool {
        let classes = self.candidates[first..].iter().filter_map(|candidate| candidate.part.class);
        std::hint::black_box(classes.fold(0, |any, class| any ^ round.memo.touch(class.fingerprint)));
        if (first..self.candidates.len()).any(|place| self.assess(round, place, question, known)) {
            return true;
        }
        for place in (first..self.candidates.len()).filter(|_| question.is_large()) {
            self.classify_candidate(round, place);
            if self.assess(round, place, question, known) {
                return true;
            }
        }
        if question.usual_work >= WORTH_CUTS {
            for candidate in self.candidates[first..].iter_mut().filter(|candidate| candidate.score < i32::MAX) {
                candidate.score += score_of_cuts(self.moves.cuts(&candidate.part.position));
            }
        }
        self.candidates[first..].sort_unstable_by_key(|candidate| candidate.score);
        false
    }

    #[inline(always)]
    fn classify_candidate(&mut self, round: &Round, place: usize) -> Fingerprint {
        if let Some(class) = self.candidates[place].part.class {
            return class.fingerprint;
        }
        let mut part = self.candidates[place].part.clone();
        let class = self.classify(round, &mut part);
        let candidate = &mut self.candidates[place];
        candidate.part.class = part.class;
        self.moves.remember(&candidate.option, &Reduced { open: Some(part), rest: candidate.rest });
        class
    }

    /// Scores a candidate, and says whether it is known to have the value.
    #[inline(always)]
    fn assess(&mut self, round: &Round, place: usize, question: Question, known: &mut Knowledge) -> bool {
        let Candidate { option, part, rest, score: own_score } = &mut self.candidates[place];
        let (of_part, wanted) =
            (part.class.map_or(Knowledge::NONE, |class| round.memo.get(class.fingerprint)), question.value ^ *rest);
        if let Some(value) = of_part.value() {
            *known = known.excluding(value ^ *rest);
            self.moves.remember(option, &Reduced { open: None, rest: value ^ *rest });
            self.moves.remember(&part.position, &Reduced { open: None, rest: value });
        }
        *own_score = if of_part.is(wanted).is_some() { i32::MAX } else { score(part, of_part, wanted) };
        of_part.is(wanted) == Some(true)
    }

    /// Whether some candidate has the value. After the first, one that another thread is at waits until the last.
    #[inline(always)]
    fn try_candidates(&mut self, round: &Round, first: usize, question: Question) -> Step<bool> {
        let end = first + self.candidates[first..].partition_point(|candidate| candidate.score < i32::MAX);
        let (is_shared, mut put_off) = (question.is_large() && !round.busy.is_empty(), Vec::new());
        for turn in first.. {
            let Some(place) = Some(turn).filter(|&turn| turn < end).or_else(|| put_off.get(turn - end).copied()) else {
                break;
            };
            let class = self.classify_candidate(round, place);
            let (mut part, wanted) =
                (self.candidates[place].part.clone(), question.value ^ self.candidates[place].rest);
            let tag = Question { class, value: wanted, ..question }.tag();
            if is_shared
                && (first + 1..end).contains(&turn)
                && round.busy[tag as usize % round.busy.len()].load(Relaxed) == tag
            {
                put_off.push(place);
            } else if self.descend(round, &mut part, wanted)?
                || is_shared && round.memo.get(question.class).is(question.value) == Some(false)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a class has a value.
#[derive(Clone, Copy)]
struct Question {
    class: Fingerprint,
    value: Nimber,
    /// That of its graph.
    weight: u32,
    /// What questions about graphs of that weight have lately taken.
    usual_work: u64,
}

impl Question {
    #[inline(always)]
    fn is_large(self) -> bool {
        self.usual_work >= LARGE
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        self.class.0[1].wrapping_add(self.value.into())
    }
}

#[inline(always)]
fn answered(known: Knowledge, value: Nimber, is_so: bool) -> Knowledge {
    if is_so { Knowledge::solved(value) } else { known.excluding(value) }
}

#[cold]
fn cycle(graph: &Graph) -> Error {
    let position = clipped(&graph6::write(graph), 80);
    Error::input(format!("play returns to a position, in a cycle through graph6 \"{position}\""))
        .with_help("every line of play must end; add an `if` to that move")
}
