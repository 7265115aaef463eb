//! `automaton`: the stored proof's automaton, as rows or as a file for another program.

use super::figure::figure;
use super::listing::claim_in;
use super::stored::{find, missing, open, shelf, solution_key};
use crate::automata::dfa::automaton::Automaton;
use crate::automata::solution::Subject;
use crate::automata::write::{self, Transition};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::report::Source;
use crate::base::text::joined;
use crate::engine::context::Context;
use crate::engine::plan::{Plan, Setting, Work};
use crate::engine::rows::stream;
use crate::formats::figure::{ImageFormat, svg};
use crate::formats::write::FileKind;

/// Writes an automaton under a title.
type Writer = fn(&Automaton, &str) -> Result<String>;

pub fn automaton<'a>(Setting { context, game, into, .. }: Setting<'a>, of_values: bool) -> Result<Plan<'a>> {
    let subjects = if of_values { &[Subject::Values][..] } else { &[Subject::Outcomes, Subject::Values] };
    let (subject, document) = find(&shelf(context), game, subjects)?.ok_or_else(|| match of_values {
        true => Error::new(ErrorKind::NotStored, format!("no proof of the values of {game} is stored"))
            .with_help("prove them first, with `learn value` or `prove value = EXPR`"),
        false => missing(game),
    })?;
    let title = format!("{game}: {}", claim_in(context, game, &solution_key(game, subject), &document));
    let load = move |context: &Context| {
        context.report.used(Source::Proof);
        open(game, subject, &document, context.control()).map(|solution| solution.automaton)
    };
    let writer: Option<Writer> = match into.map(|file| (FileKind::of(file.text), file)) {
        Some((FileKind::Foreign("dot"), _)) => Some(write::dot),
        Some((FileKind::Foreign("walnut"), _)) => Some(|automaton, _| write::walnut(automaton)),
        Some((FileKind::Image(ImageFormat::Svg), _)) => {
            Some(|automaton, title| Ok(String::from_utf8_lossy(&svg(&figure(automaton, title)?)?).into()))
        }
        Some((FileKind::Image(_), file)) => {
            return Err(Error::input("an automaton is drawn only as .svg, or as .dot for Graphviz").at(&file.span));
        }
        _ => None,
    };
    if into.is_some_and(|file| FileKind::of(file.text) == FileKind::Foreign("walnut")) {
        context
            .control()
            .note("Walnut reads only `Automata Library/NAME.txt`: copy the file there, and call it as `$NAME(…)`");
    }
    if let Some(writer) = writer {
        return Ok(Plan::new("writing", Work::Document(Box::new(move |context| writer(&load(context)?, &title)))));
    }
    let run = move |context: &Context| {
        let automaton = load(context)?;
        Ok(stream(write::transitions(&automaton)?, move |Transition { from, letter, to }, batch| {
            let accepts = automaton.graph().accepts[from as usize];
            batch.number(from).text(&joined(letter, " ")).number(to).text(if accepts { "yes" } else { "no" });
        }))
    };
    Ok(Plan::rows("listing", ["state", "digits", "next", "accepts"], run))
}
