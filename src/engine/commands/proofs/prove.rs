//! `prove`: a claim decided for every position, or for all whole numbers.

use num_bigint::BigInt;

use super::claim::Stated;
use super::evidence::hold_against_tables;
use crate::automata::allowance::Allowance;
use crate::automata::base::Base;
use crate::automata::game::{allowance, asked_base};
use crate::automata::lower::needs::Needs;
use crate::automata::proof::claims::Verdict;
use crate::base::cell::Cell;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::report::Source;
use crate::base::text::{joined, quoted};
use crate::engine::catalog::games;
use crate::engine::catalog::proofs::{collection, keep, solution_key, statement_key};
use crate::engine::context::Context;
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, stream};
use crate::syntax::proof::{Assertion, Effort};

/// A checked claim, and how hard to try.
pub struct Prove<'a> {
    stated: Stated,
    assertion: &'a Assertion<'a>,
    effort: Effort,
}

impl<'a> Prove<'a> {
    pub fn bind(Setting { context, game, .. }: Setting, assertion: &'a Assertion<'a>, effort: Effort) -> Result<Self> {
        Ok(Self {
            stated: Stated::bind(game, assertion, &[], &|term| games::resolve(context, term))?,
            assertion,
            effort,
        })
    }

    pub fn run(self, Setting { context, .. }: Setting) -> Result<Stream> {
        let Self { stated, assertion, effort } = self;
        let (allowance, mut base) = (allowance(effort, context.control()), None);
        let choose = |needs: &Needs| needs.choose_base(asked_base(effort)).inspect(|&chosen| base = Some(chosen));
        let (verdict, names) = match stated.decide(&collection(context), choose, &allowance) {
            Ok(decided) => decided,
            Err(reason) => {
                let within = |span: std::ops::Range<usize>| {
                    assertion.text.get(span.start.checked_sub(assertion.start)?..span.end.checked_sub(assertion.start)?)
                };
                let part = reason.span().and_then(within);
                report_unknown(context, reason, part)?;
                return Ok(row("unknown", base, None, None));
            }
        };
        context.report.used(Source::Proof);
        if let Some(numbers) = &verdict.counterexample {
            context.report.found(refutation(numbers, names));
            let shown = Some(joined(numbers, " ")).filter(|_| !numbers.is_empty());
            return Ok(row("refuted", base, Some(verdict.states), shown));
        }
        record(context, &stated, &verdict, &allowance)?;
        Ok(row("proved", base, Some(verdict.states), None))
    }
}

/// Stores the proof of a claim. A solution must first agree with the tables.
pub fn record(context: &Context, stated: &Stated, verdict: &Verdict, allowance: &Allowance) -> Result<()> {
    let key = match (&verdict.solution, stated.game()) {
        (Some(solution), Some(game)) => {
            hold_against_tables(context, game, solution).map(|()| solution_key(game, solution.subject))?
        }
        _ => statement_key(stated.game(), stated.text()),
    };
    keep(context, &stated.games(), &key, &stated.document(verdict, allowance))
}

fn refutation(numbers: &[BigInt], names: Option<Vec<String>>) -> String {
    match names {
        None => format!("refuted: the claim is wrong at {}", joined(numbers, " ")),
        Some(names) if names.is_empty() => "refuted: the statement is false".into(),
        Some(names) => {
            let values = names.iter().zip(numbers).map(|(name, number)| format!("{name}={number}"));
            format!("refuted: the statement is false for {}", joined(values, ", "))
        }
    }
}

/// The status, the base and the states where they are known, and the command's own last column.
pub fn row(status: &'static str, base: Option<Base>, states: Option<usize>, last: Option<String>) -> Stream {
    stream([last], move |last, batch| {
        batch.text(status);
        for cell in [
            base.map(|base| base.to_string()).as_deref().map(Cell::Text),
            states.map(|states| Cell::Integer(states as i64)),
            last.as_deref().map(Cell::Text),
        ] {
            batch.push(cell.unwrap_or(Cell::Empty));
        }
    })
}

/// Reports why there is no verdict. An error that is no such reason, as Ctrl-C is not, is passed on.
pub fn report_unknown(context: &Context, reason: Error, part: Option<&str>) -> Result<()> {
    if reason.kind() != ErrorKind::Limit {
        return Err(reason);
    }
    let part = part.map(|part| format!(", in {}", quoted(part))).unwrap_or_default();
    let help = reason.help().map(|help| format!("; {help}")).unwrap_or_default();
    context.report.found(format!("unknown: {reason}{part}{help}"));
    Ok(())
}
