//! `strategy`: a winning move from every N-position, guessed from the table and proved.

use num_bigint::BigUint;

use super::claim::Stated;
use super::formula::{FindFormula, Finding};
use super::positions::Positions;
use super::prove::{record, report_unknown};
use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::game::{allowance, play};
use crate::automata::logic::compile::Compiler;
use crate::automata::logic::predicate::Predicate;
use crate::automata::lower::rules::Relations;
use crate::automata::proof::winning::{Goal, Referee};
use crate::automata::solution::{Solution, Subject};
use crate::base::error::{Error, Result};
use crate::base::report::Source;
use crate::engine::catalog::proofs::{collection, strongest};
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, stream};
use crate::formula::sample::Number;
use crate::formula::strategy::{self, Advice, Strategy, Task};
use crate::game::Game;
use crate::syntax::proof::Effort;

pub const COLUMNS: [&str; 2] = ["when", "move"];

/// The most guesses once the table has stopped growing.
const MOST_ROUNDS: usize = 12;
/// From so many piles on, a plain strategy is sought first.
const MANY_PILES: usize = 4;

/// Who a strategy is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Reader,
    /// It takes only linear arithmetic, and where the piles are sorted, only ascending options.
    Checker,
}

pub fn run(Setting { context, game, .. }: Setting) -> Result<Stream> {
    let allowance = allowance(Effort::default(), context.control());
    let found = losing(context, game, &allowance).and_then(|solution| {
        let none = || {
            Error::limit("no strategy of a few cases was found").with_help("`best` gives a winning move at any size")
        };
        find(context, game, &solution, Goal::Reach, Audience::Reader, &allowance)?.ok_or_else(none)
    });
    let cases = found.or_else(|reason| report_unknown(context, reason, None).map(|()| Vec::new()))?;
    context.report.used(Source::Proof);
    Ok(stream(cases.into_iter().map(|(advice, _)| advice).collect::<Vec<_>>(), |Advice { when, to }, batch| {
        batch.text(&when).text(&to);
    }))
}

/// The P-positions, by a stored proof or else by a formula that is proved now.
fn losing(context: &Context, game: &Game, allowance: &Allowance) -> Result<Solution> {
    play(game, context.control())?;
    if let Some(solution) = strongest(&collection(context), game, context.control())? {
        let automaton = solution.losing(&Compiler::new(solution.automaton.base(), allowance))?;
        return Ok(Solution { subject: Subject::Outcomes, automaton });
    }
    match FindFormula::new(game, false).search(context, game, allowance)?.0 {
        Finding::Proved(proof) => {
            record(context, &proof.0, &proof.1, allowance)?;
            context.control().note(format!("proved {}", proof.0.text()));
            Ok(proof.1.solution.expect("a formula is a solution"))
        }
        Finding::Observed(_, reason) | Finding::Unknown(reason) => Err(reason),
    }
}

/// Proved cases that meet a goal, each also as the claim that states it.
pub fn find(
    context: &Context,
    game: &Game,
    solution: &Solution,
    goal: Goal,
    audience: Audience,
    allowance: &Allowance,
) -> Result<Option<Vec<(Advice, Stated)>>> {
    let (play, base) = (play(game, context.control())?, solution.automaton.base());
    let (compiler, Relations { domain, is_sorted, .. }) = (Compiler::new(base, allowance), &play.relations);
    let referee = Referee::new(&play, solution, goal, &compiler);
    let has_nim_sums = audience == Audience::Reader && base == Base::BINARY;
    for is_plain in [true, false].into_iter().skip(usize::from(domain.piles() < MANY_PILES)) {
        let task = Task {
            goal,
            of_values: solution.subject == Subject::Values,
            is_sorted: *is_sorted,
            is_plain,
            has_nim_sums,
        };
        let positions = Positions::new(context, game, solution, domain, *is_sorted && audience == Audience::Checker)?;
        if let Some(cases) = by_rounds(context, game, task, positions, &referee, &compiler)? {
            return Ok(Some(cases));
        }
    }
    Ok(None)
}

/// Each round guesses cases for what is still uncovered, and keeps those that are proved. Counterexamples join the sample.
fn by_rounds(
    context: &Context,
    game: &Game,
    task: Task,
    mut positions: Positions,
    referee: &Referee,
    compiler: &Compiler,
) -> Result<Option<Vec<(Advice, Stated)>>> {
    let (control, budgeted) = (compiler.allowance.control(), context.budgeted());
    let (mut proved, mut rounds): (Vec<(Advice, Stated, Predicate)>, _) = (Vec::new(), 0);
    while rounds < MOST_ROUNDS && proved.len() <= strategy::MOST_CASES {
        let Some((sample, has_grown)) = positions.next_sample()? else { break };
        // A larger table gives fewer and plainer cases.
        if has_grown {
            proved.clear();
        }
        rounds += usize::from(!has_grown);
        let uncovered = referee.uncovered(proved.iter().map(|(.., when)| when))?;
        let is_open =
            |point: &[Number]| uncovered.accepts(&Vec::from_iter(point.iter().map(|&size| BigUint::from(size as u64))));
        let guess = strategy::guess(&sample, task, &is_open, &mut |point| positions.options(&sample, point), control);
        let Some(guess) = budgeted.unless_spent(guess)? else { break };
        let Some(Strategy { cases, smaller_value }) = guess else { if has_grown { continue } else { break } };
        let (bound, value) =
            smaller_value.map_or((String::new(), "0".into()), |name| (format!("forall {name}: "), name));
        for advice in cases {
            let stated =
                Stated::about(game, &format!("{bound}({}) implies value({}) = {value}", advice.when, advice.to))?;
            let (when, to) = stated.advice(compiler)?;
            match referee.refute(&when, &to)? {
                Some(point) => positions.add_near(&point, None),
                None => proved.push((advice, stated, when)),
            }
        }
        let uncovered = referee.uncovered(proved.iter().map(|(.., when)| when))?;
        match referee.least(&uncovered)? {
            Some(point) => positions.add_near(&point, Some(&uncovered)),
            None => return Ok(Some(proved.into_iter().map(|(advice, stated, _)| (advice, stated)).collect())),
        }
    }
    Ok(None)
}
