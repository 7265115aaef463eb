//! `congruent`: whether two positions are interchangeable in every sum.

use crate::automata::allowance::Allowance;
use crate::automata::answer::congruence::witness;
use crate::automata::document::Document;
use crate::automata::domain::Domain;
use crate::automata::game::domain;
use crate::automata::logic::compile::Compiler;
use crate::automata::solution::Subject;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::report::Source;
use crate::base::text::joined;
use crate::engine::catalog::proofs::{collection, find, missing, open};
use crate::engine::plan::setting::Setting;
use crate::engine::result::rows::{Stream, stream};
use crate::space::notation::Notation;
use crate::space::position::Position;
use crate::syntax::ast::Filter;

/// Two positions of a game on piles, and the proof that decides the matter.
pub struct PileCongruence {
    pair: [Position; 2],
    domain: Domain,
    subject: Subject,
    document: Document,
}

impl PileCongruence {
    pub fn bind(Setting { context, game, .. }: Setting, positions: &[Notation; 2], filter: &Filter) -> Result<Self> {
        filter.require_unpaged("congruent")?;
        let is_bare = filter.conditions.is_empty() && filter.patterns.is_empty() && filter.expression.is_none();
        if !is_bare || [&filter.classes, &filter.start, &filter.by_total].iter().any(|part| part.is_some()) {
            return Err(Error::input("in a game on piles `congruent` takes no filter").with_help("it covers every sum"));
        }
        let (domain, pair) = (domain(game)?, [game.position(&positions[0])?, game.position(&positions[1])?]);
        let (subject, document) = find(&collection(context), game, &[Subject::Outcomes, Subject::Values])?
            .ok_or_else(|| missing(game, false))?;
        Ok(Self { pair, domain, subject, document })
    }

    pub fn run(self, Setting { context, game, .. }: Setting) -> Result<Stream> {
        let Self { pair, domain, subject, document } = self;
        let solution = open(game, subject, &document, context.control())?;
        let allowance = Allowance::for_answers(context.control());
        let losing = solution.losing(&Compiler::new(solution.automaton.base(), &allowance))?;
        let witness = witness(&losing, &domain, [pair[0].piles(), pair[1].piles()], &allowance)?;
        context.report.used(Source::Proof);
        Ok(stream([witness], |witness, batch| {
            match witness {
                Some(piles) => batch.text("no").text(&joined(piles, " ")),
                None => batch.text("yes").push(Cell::Empty),
            };
        }))
    }
}
