//! `certificate`: a stored proof, written for another program to check.

use std::io::Write;

use super::claim::{Stated, stored_formula};
use super::strategy::{self, Audience};
use super::tables::names;
use crate::automata::allowance::Allowance;
use crate::automata::game::play;
use crate::automata::logic::compile::Compiler;
use crate::automata::proof::winning::Goal;
use crate::automata::solution::{Solution, Subject};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::report::Source;
use crate::certificate::theorem::{self, Theorem};
use crate::certificate::{lean, smt, walnut};
use crate::engine::catalog::proofs::{allowance_of, collection, find, missing, open};
use crate::engine::context::Context;
use crate::engine::open::{path_of, require_spare};
use crate::engine::plan::setting::Setting;
use crate::formats::write::{Destination, FileKind, write_error};
use crate::game::Game;
use crate::syntax::ast::Name;

const USAGE: &str =
    "write `certificate into f.smt2` for z3, `certificate into f.lean`, or `certificate walnut into DIR`";

/// The program that is to check a certificate.
#[derive(Clone, Copy)]
pub enum Checker<'a> {
    Z3,
    Lean,
    /// With the folder that its files go into.
    Walnut(&'a Name<'a>),
}

/// A stored proof, and who is to check it.
pub struct Certificate<'a> {
    pub checker: Checker<'a>,
    solution: Solution,
    formula: Option<Stated>,
    allowance: Allowance,
}

impl<'a> Certificate<'a> {
    pub fn bind(setting: Setting, of_values: bool, walnut: Option<&'a Name<'a>>) -> Result<Self> {
        let Setting { context, game, into, .. } = setting;
        let checker = match (walnut, into.map(|file| (FileKind::of(file.text), file))) {
            (Some(folder), _) => require_spare(setting, folder).map(|()| Checker::Walnut(folder))?,
            (None, Some((FileKind::Foreign("smt2"), _))) => Checker::Z3,
            (None, Some((FileKind::Foreign("lean"), _))) => Checker::Lean,
            (None, Some((_, file))) => {
                return Err(Error::input("a certificate is a .smt2 or a .lean file").at(&file.span).with_help(USAGE));
            }
            (None, None) => return Err(Error::input("a certificate needs a file").with_help(USAGE)),
        };
        let (collection, mut proofs) = (collection(context), Vec::new());
        for subject in [Subject::Outcomes, Subject::Values]
            .into_iter()
            .skip(usize::from(of_values && !game.statistic.is_outcome()))
        {
            if let Some((subject, document)) = find(&collection, game, &[subject])? {
                proofs.push((stored_formula(&collection, game, subject)?, subject, document));
            }
        }
        let (formula, subject, document) =
            proofs.into_iter().min_by_key(|(formula, ..)| formula.is_none()).ok_or_else(|| missing(game, of_values))?;
        if formula.is_none() && walnut.is_none() {
            let error = Error::new(
                ErrorKind::NotStored,
                format!("what is proved about {game} is an automaton, and z3 and Lean need a formula"),
            );
            return Err(error.with_help("run `formula` first, or write `certificate walnut into DIR`"));
        }
        let (solution, allowance) =
            (open(game, subject, &document, context.control())?, allowance_of(&document, context.control()));
        Ok(Self { checker, solution, formula, allowance })
    }

    fn title(&self, game: &Game) -> String {
        let learned = if self.solution.subject == Subject::Values {
            "an automaton gives the values"
        } else {
            "an automaton accepts the P-positions"
        };
        let ending = if game.statistic.is_misere() { "wins" } else { "loses" };
        let claim = self.formula.as_ref().map_or(learned, Stated::text);
        format!(
            "A certificate from grundydb about {game}, where whoever cannot move {ending}.\nThe claim is that {claim}"
        )
    }

    /// The text of the file for z3 or Lean.
    pub fn text(&self, Setting { context, game, .. }: Setting) -> Result<String> {
        context.report.used(Source::Proof);
        let (play, formula) =
            (play(game, context.control())?, self.formula.as_ref().expect("binding has found a formula"));
        let measures = play.measures(&Compiler::new(self.solution.automaton.base(), &self.allowance))?;
        let (rules, [piles, ascending]) = (game.ruleset()?, names(game));
        let subject = theorem::Subject {
            title: self.title(game),
            rules: &rules,
            domain: &play.relations.domain,
            piles: if ascending.is_empty() { piles } else { ascending },
            is_misere: play.is_misere,
        };
        let mut theorem = Theorem::new(subject, formula.formula(), &formula.own_setting()?, &measures)?;
        for goal in [Goal::Reach, Goal::Move].into_iter().take(1 + usize::from(play.is_misere)) {
            if let Some(cases) =
                strategy::find(context, game, &self.solution, goal, Audience::Checker, &self.allowance)?
            {
                let settings = cases.iter().map(|(_, case)| case.own_setting()).collect::<Result<Vec<_>>>()?;
                theorem.advise(goal, cases.iter().map(|(_, case)| case.formula()).zip(&settings))?;
            }
        }
        if matches!(self.checker, Checker::Lean) { lean::write(&theorem) } else { Ok(smt::write(&theorem)) }
    }

    /// Writes the files for Walnut.
    pub fn write_folder(&self, context: &Context, game: &Game, folder: &Name) -> Result<()> {
        let (play, base) = (play(game, context.control())?, self.solution.automaton.base());
        let measures = play.measures(&Compiler::new(base, &self.allowance))?;
        let formula =
            self.formula.as_ref().map(|formula| formula.accepted(base, context.control())).transpose()?.flatten();
        let proof = walnut::Proof {
            title: self.title(game),
            play: &play,
            solution: &self.solution,
            formula,
            measures: &measures,
        };
        for (name, text) in walnut::files(&proof)? {
            let path = path_of(folder).join(name);
            let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.map_err(|cause| {
                Error::io(format_args!("make the folder of {}", path.display()), &cause).at(&folder.span)
            })?;
            if let Some(mut file) =
                Destination::create(&Name { text: &path.to_string_lossy(), span: folder.span.clone() })?
            {
                let written = file.write_all(text.as_bytes()).map_err(write_error);
                file.commit_after(written)?;
            }
        }
        context
            .control()
            .note(format!("lay {} over Walnut's own folder, and type `load certificate.txt;` there", folder.text));
        Ok(())
    }
}
