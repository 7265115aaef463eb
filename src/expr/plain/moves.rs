//! Listing the options of a position by its rules.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::evaluator::{Evaluator, Flow, GO_ON, NoHost};
use super::lists::Numbers;
use super::value::Value;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{LIST, MOVES};
use crate::base::text::{clipped, counted, joined};
use crate::expr::ruleset::{Board, Move, Ruleset, Target};
use crate::expr::tree::Expr;

/// The most characters of a position or a move in a message.
const WIDEST: usize = 120;

/// Receives each option, as the positions that it is the sum of. Unless the move is a `split` there is exactly one.
pub type Visit<'a> = dyn FnMut(&[&[i64]]) -> Flow + 'a;

/// Visits the options of a position in the order of the rules, with repeats.
///
/// Sorted piles may be given in any order, and come back ascending. An error in the rules names the position and the move;
/// one from `visit` is passed on as it is.
pub fn options(rules: &Ruleset, position: &[i64], control: &Control, visit: &mut Visit) -> Flow {
    let mut visitor_failure = None;
    // The limits are there to catch a mistake in a user's loops.
    let (is_limited, mut count) = (rules.built_in.is_none(), 0);
    let mut counting = |parts: &[&[i64]]| {
        count = MOVES.check(count + u64::from(is_limited))?;
        visit(parts).or_else(|error| {
            visitor_failure = Some(error);
            Ok(ControlFlow::Break(()))
        })
    };
    let mut evaluator = Evaluator::new(rules.variables.len(), &[], control);
    if !is_limited {
        evaluator.most_steps = u64::MAX;
    }
    let flow = Lister::new(rules, position)
        .list(&mut evaluator, &mut counting)
        .map_err(|error| at_position(error, &rules.board.written(position)));
    let flow = visitor_failure.map_or(flow, Err)?;
    evaluator.poll().map(|()| flow)
}

/// Says at which position the rules have failed.
pub(super) fn at_position(error: Error, position: &str) -> Error {
    if error.kind() == ErrorKind::Cancelled {
        error
    } else {
        error.within(format_args!("at position {}", clipped(position, WIDEST)))
    }
}

/// Says in which move they have failed, and with what values of its loops.
pub(super) fn in_move(error: Error, step: &Move, values: &str) -> Error {
    let with = if values.is_empty() { String::new() } else { format!(" with {}", clipped(values, WIDEST)) };
    if error.kind() == ErrorKind::Cancelled {
        error
    } else {
        error.within(format_args!("in the move `{}`{with}", clipped(&step.text, WIDEST)))
    }
}

/// What listing the options of a position takes.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The options.
    pub options: u64,
    /// The steps of the plain evaluator.
    pub steps: u64,
    /// The work of number theory within those.
    pub arithmetic: u64,
}

/// Lists the options of a position as far as `most_steps` or the first fault, and says what that took.
pub fn effort(rules: &Ruleset, position: &[i64], most_steps: u64) -> Effort {
    let mut evaluator = Evaluator::new(rules.variables.len(), &[], &NoHost);
    evaluator.most_steps = most_steps.min(evaluator.most_steps);
    let mut count = 0;
    let _ = Lister::new(rules, position).list(&mut evaluator, &mut |_| {
        count += 1;
        GO_ON
    });
    Effort { options: count, steps: evaluator.steps, arithmetic: evaluator.arithmetic }
}

struct Lister<'r> {
    rules: &'r Ruleset,
    /// The position as the rules see it.
    position: Numbers,
    /// The parts of the option in hand, end to end, and where each ends.
    numbers: Numbers,
    ends: SmallVec<[usize; 4]>,
}

impl<'r> Lister<'r> {
    fn new(rules: &'r Ruleset, position: &[i64]) -> Self {
        let mut position = Numbers::from_slice(position);
        if let Board::Piles { sorted: true, .. } = rules.board {
            position.sort_unstable();
        }
        Self { rules, position, numbers: Numbers::new(), ends: SmallVec::new() }
    }

    fn list(&mut self, evaluator: &mut Evaluator, visit: &mut Visit) -> Flow {
        match self.rules.board {
            Board::Heap | Board::Piles { as_list: false, .. } => {
                for (slot, &pile) in self.position.iter().enumerate() {
                    evaluator.assign(slot, Value::Number(pile))?;
                }
            }
            _ => evaluator.assign(0, Value::numbers(self.position.iter().copied())?)?,
        }
        for step in &self.rules.moves {
            let flow = evaluator.run(&step.clauses, &mut |evaluator| self.follow(&step.target, evaluator, visit));
            if flow.map_err(|error| self.located(error, step, evaluator))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        GO_ON
    }

    /// Adds to an error the move, and the values of the loops that led to it.
    fn located(&self, error: Error, step: &Move, evaluator: &Evaluator) -> Error {
        let loops = evaluator.failed_within.iter().rev();
        let values =
            joined(loops.map(|&slot| format!("{} = {}", self.rules.variables[slot].name, evaluator.slots[slot])), ", ");
        in_move(error, step, &values)
    }

    fn follow(&mut self, target: &Target, evaluator: &mut Evaluator, visit: &mut Visit) -> Flow {
        self.numbers.clear();
        self.ends.clear();
        let is_legal = match target {
            Target::Position(option) => self.add_option(option, evaluator)?,
            Target::Split(parts) => self.add_parts(parts, evaluator)?,
            Target::MovesOf(game) => return self.borrow(&self.rules.borrowed[*game], evaluator, visit),
        };
        if is_legal { self.offer(visit) } else { GO_ON }
    }

    fn add_option(&mut self, option: &Expr, evaluator: &mut Evaluator) -> Result<bool> {
        evaluator.push_numbers(option, &mut self.numbers)?;
        self.close_part()
    }

    fn add_parts(&mut self, parts: &Expr, evaluator: &mut Evaluator) -> Result<bool> {
        let mut is_legal = true;
        let _ = evaluator.each(parts, &mut |_, part| {
            match part {
                Value::Number(heap) => self.numbers.push(heap),
                list => self.numbers.extend(list.items().iter().map(Value::number)),
            }
            is_legal &= self.close_part()?;
            LIST.check(self.numbers.len().max(self.ends.len())).and(GO_ON)
        })?;
        Ok(is_legal)
    }

    fn borrow(&mut self, lent: &Ruleset, evaluator: &mut Evaluator, visit: &mut Visit) -> Flow {
        if !lent.board.holds(&self.position) {
            return GO_ON;
        }
        let mut lister = Lister::new(lent, &self.position);
        let mut take = |parts: &[&[i64]]| {
            self.numbers.clear();
            self.ends.clear();
            let mut is_legal = true;
            for part in parts {
                self.numbers.extend_from_slice(part);
                is_legal &= self.close_part()?;
            }
            if is_legal { self.offer(visit) } else { GO_ON }
        };
        evaluator.lending(lent.variables.len(), |inner| lister.list(inner, &mut take))
    }

    /// Tidies the numbers since the last part into a position, and says whether it is on the board.
    #[inline]
    fn close_part(&mut self) -> Result<bool> {
        let start = self.ends.last().copied().unwrap_or(0);
        let part = &mut self.numbers[start..];
        match &self.rules.board {
            Board::Piles { bounds, .. } if part.len() != bounds.len() => {
                let message = format!("the option has {}, not {}", counted(part.len(), "pile"), bounds.len());
                return Err(Error::input(message));
            }
            Board::Piles { sorted: true, .. } => part.sort_unstable(),
            Board::Partition => part.sort_unstable_by(|a, b| b.cmp(a)),
            Board::Word => {
                if let Some(letter) = part.iter().find(|letter| !matches!(letter, 0 | 1)) {
                    return Err(Error::input(format!("a word has only the letters 0 and 1, not {letter}")));
                }
            }
            Board::Heap | Board::Piles { .. } | Board::Graph { .. } => {}
        }
        let is_legal = self.rules.board.holds(part);
        if self.rules.board == Board::Partition {
            let parts = part.partition_point(|&part| part > 0);
            self.numbers.truncate(start + parts);
        }
        self.ends.push(self.numbers.len());
        Ok(is_legal)
    }

    fn offer(&self, visit: &mut Visit) -> Flow {
        if self.ends.len() == 1 {
            return visit(&[&self.numbers]);
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let parts: SmallVec<[&[i64]; 4]> =
            starts.zip(&self.ends).map(|(&start, &end)| &self.numbers[start..end]).collect();
        visit(&parts)
    }
}
