//! `automaton`: the stored proof's automaton, as rows or as a file for another program.

use super::figure::figure;
use super::listing::claim_in;
use crate::automata::dfa::automaton::Automaton;
use crate::automata::document::Document;
use crate::automata::solution::Subject;
use crate::automata::write::{self, Transition};
use crate::base::error::{Error, Result};
use crate::base::report::Source;
use crate::base::text::joined;
use crate::engine::catalog::proofs::{collection, find, missing, open, solution_key};
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, stream};
use crate::formats::figure::{ImageFormat, svg};
use crate::formats::write::FileKind;

/// A kind of file that holds an automaton.
#[derive(Clone, Copy)]
pub enum AutomatonFile {
    Dot,
    Walnut,
    Svg,
}

/// The stored proof whose automaton is wanted.
pub struct StoredAutomaton {
    subject: Subject,
    document: Document,
    /// `None` if it is wanted as rows.
    pub file: Option<AutomatonFile>,
}

impl StoredAutomaton {
    pub fn bind(Setting { context, game, into, .. }: Setting, of_values: bool) -> Result<Self> {
        let subjects = if of_values { &[Subject::Values][..] } else { &[Subject::Outcomes, Subject::Values] };
        let (subject, document) =
            find(&collection(context), game, subjects)?.ok_or_else(|| missing(game, of_values))?;
        let file = match into.map(|file| (FileKind::of(file.text), file)) {
            Some((FileKind::Foreign("dot"), _)) => Some(AutomatonFile::Dot),
            Some((FileKind::Foreign("walnut"), _)) => Some(AutomatonFile::Walnut),
            Some((FileKind::Image(ImageFormat::Svg), _)) => Some(AutomatonFile::Svg),
            Some((FileKind::Image(_), file)) => {
                return Err(Error::input("an automaton is drawn only as .svg, or as .dot for Graphviz").at(&file.span));
            }
            _ => None,
        };
        Ok(Self { subject, document, file })
    }

    fn load(&self, Setting { context, game, .. }: Setting) -> Result<Automaton> {
        context.report.used(Source::Proof);
        open(game, self.subject, &self.document, context.control()).map(|solution| solution.automaton)
    }

    /// The text of a file that holds it.
    pub fn written(&self, setting: Setting, file: AutomatonFile) -> Result<String> {
        let (Setting { context, game, .. }, automaton) = (setting, self.load(setting)?);
        let title = format!("{game}: {}", claim_in(context, game, &solution_key(game, self.subject), &self.document));
        match file {
            AutomatonFile::Dot => write::dot(&automaton, &title),
            AutomatonFile::Svg => Ok(String::from_utf8_lossy(&svg(&figure(&automaton, &title)?)?).into()),
            AutomatonFile::Walnut => {
                context.control().note(
                    "Walnut reads only `Automata Library/NAME.txt`: copy the file there, and call it as `$NAME(…)`",
                );
                write::walnut(&automaton)
            }
        }
    }

    pub fn transitions(&self, setting: Setting) -> Result<Stream> {
        let automaton = self.load(setting)?;
        Ok(stream(write::transitions(&automaton)?, move |Transition { from, letter, to }, batch| {
            let accepts = automaton.graph().accepts[from as usize];
            batch.number(from).text(&joined(letter, " ")).number(to).text(if accepts { "yes" } else { "no" });
        }))
    }
}
