//! The values of graphs: from the stored positions, or by a search that adds to those.

use std::sync::Arc;

use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::knowledge::Knowledge;
use crate::base::nimber::{Nimber, Statistic};
use crate::base::report::{Report, Source};
use crate::base::threads::cores;
use crate::engine::catalog::positions::StoredPositions;
use crate::engine::catalog::tables::Catalog;
use crate::expr::ruleset::Ruleset;
use crate::game::Game;
use crate::solve::graphs::{Findings, GraphSearch, Question};
use crate::space::graphs::canonical::canonical;
use crate::space::graphs::graph::Graph;

/// The work between two checkpoints.
const WORK_A_CHECKPOINT: u64 = 2_000_000_000;
/// What took less work than this may wait for a later write.
const URGENT: u64 = 50_000_000;
/// In one of a family's many games, it is not stored at all.
const WORTH_KEEPING: u64 = 250_000_000;

/// Why a graph is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// It is one of a listing's many, and is stored only if it was costly.
    Row,
    /// The user has named it, or the position that it is an option of.
    Lookup,
    /// For its own sake, on every core. Elsewhere one thread searches, so that the same query always takes the same work.
    Compute,
}

/// Who asks about a graph.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub occasion: Occasion,
    pub control: &'a Control,
    pub report: &'a Report,
}

/// The search of one game, which all the positions of a command share.
pub struct GraphSearcher {
    search: GraphSearch,
    stored: StoredPositions,
    /// The work at the last checkpoint.
    saved_at: u64,
    is_passing: bool,
}

/// The rules of a game that [`GraphSearcher`] serves. Remoteness needs every option, and so takes the plain search.
pub fn rules_of(game: &Game) -> Option<Arc<Ruleset>> {
    game.rules.ruleset().filter(|_| game.is_on_graphs() && game.statistic != Statistic::Remoteness && !game.is_loopy())
}

/// Reads all the stored positions if that is due, and gives what they say of one, which the findings may have no room for.
fn load(stored: &mut StoredPositions, findings: &mut Findings, wanted: &Graph, control: &Control) -> Result<Knowledge> {
    let mut of_wanted = Knowledge::NONE;
    if stored.is_due(findings.work) {
        let wanted = canonical(wanted).coordinates();
        stored.read_all(&mut |position, known| {
            of_wanted = if position == wanted { of_wanted.merged(known) } else { of_wanted };
            findings.assume(&Graph::at(&position), known, control);
            Ok(())
        })?;
    }
    Ok(of_wanted)
}

fn save(stored: &StoredPositions, findings: &mut Findings, is_urgent: bool) -> Result<()> {
    stored
        .add(findings.take_costly().into_iter().map(|(graph, known)| (graph.coordinates(), known)).collect(), is_urgent)
}

impl GraphSearcher {
    pub fn new(catalog: &Catalog, game: &Game, rules: Arc<Ruleset>, control: &Control) -> Result<Self> {
        let (search, stored) =
            (GraphSearch::new(rules, game.statistic.is_misere()), StoredPositions::open(catalog, game, control)?);
        Ok(Self { search, stored, saved_at: 0, is_passing: catalog.is_passing })
    }

    /// The Grundy value of a graph, or its misère value.
    pub fn value(&mut self, graph: &Graph, asker: Asker) -> Result<Nimber> {
        let parts = self.search.parts(graph, asker.control)?;
        self.sum(&parts, asker)
    }

    /// Whether a graph has a value, which is often far quicker to tell than which it has.
    pub fn has_value(&mut self, graph: &Graph, value: Nimber, asker: Asker) -> Result<bool> {
        let mut parts = self.search.parts(graph, asker.control)?;
        parts.sort_by_cached_key(Graph::edge_count);
        let Some(largest) = parts.pop() else { return self.sum(&[], asker).map(|sum| sum == value) };
        let wanted = if parts.is_empty() { value } else { value ^ self.sum(&parts, asker)? };
        Ok(self.answer(&largest, Question::Is(wanted), asker)?.value() == Some(wanted))
    }

    fn sum(&mut self, parts: &[Graph], asker: Asker) -> Result<Nimber> {
        if parts.is_empty() {
            asker.report.used(Source::Computed);
        }
        parts.iter().try_fold(0, |sum, part| Ok(sum ^ self.answer(part, Question::Value, asker)?.least()))
    }

    /// What is known of a part with no search.
    fn known(&mut self, part: &Graph, question: Question, control: &Control) -> Result<Knowledge> {
        let findings = &mut self.search.findings;
        let known = findings.of(part);
        if question.is_answered(known) {
            return Ok(known);
        }
        let stored = self.stored.look_up(&part.coordinates())?;
        if stored != Knowledge::NONE {
            findings.assume(part, stored, control);
        }
        if question.is_answered(stored) {
            return Ok(stored);
        }
        load(&mut self.stored, findings, part, control).map(|read| findings.of(part).merged(read))
    }

    fn answer(
        &mut self,
        part: &Graph,
        question: Question,
        Asker { occasion, control, report }: Asker,
    ) -> Result<Knowledge> {
        let known = self.known(part, question, control)?;
        let (Self { search, stored, saved_at, is_passing }, is_known) = (self, question.is_answered(known));
        report.used(if is_known { Source::Stored } else { Source::Computed });
        let before = search.findings.work;
        let mut between_rounds = |findings: &mut Findings| {
            load(stored, findings, part, control)?;
            let is_due = findings.work >= *saved_at + WORK_A_CHECKPOINT;
            if is_due { save(stored, findings, true).map(|()| *saved_at = findings.work) } else { Ok(()) }
        };
        let threads = if occasion == Occasion::Compute { cores() } else { 1 };
        let answer =
            if is_known { Ok(known) } else { search.answer(part, question, threads, control, &mut between_rounds) };
        let findings = &mut search.findings;
        // What this command has only met in passing is known, but not stored.
        if occasion != Occasion::Row && findings.work > 0 {
            findings.keep(part);
        }
        let is_sound =
            answer.as_ref().err().is_none_or(|error| matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Limit));
        if is_sound && (!*is_passing || occasion == Occasion::Compute || findings.work >= WORTH_KEEPING) {
            save(stored, findings, findings.work - before >= URGENT || answer.is_err())?;
        }
        answer
    }

    /// Makes all that has been found durable.
    pub fn finish(&self) -> Result<()> {
        self.stored.flush()
    }
}
