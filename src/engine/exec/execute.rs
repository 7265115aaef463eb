//! The one executor.

use rand::SeedableRng;
use rand_chacha::ChaCha12Rng;

use super::loopy_rows;
use super::stages::Stage;
use crate::base::error::Result;
use crate::base::listing::Index;
use crate::engine::commands::{
    compute, define, edit, games, identify, listing, misere, play, plot, positions, proofs, repair, show, summary,
    verify,
};
use crate::engine::plan::bind::{Plan, Steps};
use crate::engine::plan::explain::explain;
use crate::engine::plan::node::Node;
use crate::engine::plan::setting::Setting;
use crate::engine::result::answer::{Answer, Depiction, Picture, Reply};
use crate::engine::result::rows::{Rows, Stream};
use crate::select::matches::{Cursor, limited_to};
use crate::syntax::statement::Statement;

/// What a node has made, before the clauses after its command apply.
enum Product {
    /// With what a b-file of them is indexed by.
    Positions(Box<dyn Cursor>, Index),
    Rows(Stream, Index),
    RowsOfData(Rows),
    Picture(Depiction),
    Reply(Reply),
}

/// Runs a statement, or with `explain` gives its plan. If any part of it is refused, nothing is done.
pub fn execute<'a>(setting: Setting<'a>, statement: &'a Statement<'a>) -> Result<Reply> {
    let plan = Plan::bind(setting, statement)?;
    if statement.explain {
        return Ok(Reply::Answer(Answer::Rows(explain(setting, &plan)?)));
    }
    if statement.into.is_some() {
        setting.frontend.flush();
    }
    let Plan { task, node, steps, output } = plan;
    let context = &setting.context.doing(task);
    // A file that cannot be written stops the command before its work.
    let file = output.create()?;
    let picture = |depiction| Answer::Picture(Picture { depiction, report: context.report.clone() });
    let finish = |stages: Vec<Stage>, rows: Rows| -> Result<Answer> {
        let rows = stages.into_iter().try_fold(rows, |rows, stage| stage.apply(context, rows))?;
        Ok(match statement.plot {
            Some(_) => picture(Depiction::Plot(plot::captioned(plot::of_rows(rows)?, statement))),
            None => Answer::Rows(rows),
        })
    };
    let answer = match run(Setting { context, ..setting }, node)? {
        Product::Positions(cursor, index) => {
            let Steps { projection, stages, .. } = steps.expect("known columns are bound with the plan");
            let cursor = loopy_rows::described(context, setting.game, cursor);
            finish(stages, projection.apply_to_positions(context, cursor, index)?)?
        }
        Product::Rows(stream, index) => {
            let Steps { projection, stages, .. } = steps.expect("known columns are bound with the plan");
            finish(stages, projection.apply(context, stream, index)?)?
        }
        Product::RowsOfData(rows) => {
            let steps = steps.map_or_else(|| Steps::of_rows(rows.columns().to_vec(), statement), Ok)?;
            let (stream, index) = rows.into_parts();
            finish(steps.stages, steps.projection.apply(context, stream, index)?)?
        }
        Product::Picture(Depiction::Plot(plot)) => picture(Depiction::Plot(plot::captioned(plot, statement))),
        Product::Picture(depiction) => picture(depiction),
        Product::Reply(Reply::Answer(answer)) => answer,
        Product::Reply(reply) => return Ok(reply),
    };
    match file {
        Some(file) => output.write(context, answer, file).map(Reply::Answer),
        None => Ok(Reply::Answer(answer)),
    }
}

fn run(setting: Setting, node: Node) -> Result<Product> {
    let Setting { context, game, frontend, .. } = setting;
    let rows = |stream: Stream| Product::Rows(stream, Index::Place);
    let text = |text: String| Product::Reply(Reply::Answer(Answer::Message(text)));
    let done = |(): ()| Product::Reply(Reply::DONE);
    Ok(match node {
        Node::Get(lookup) => rows(positions::row(lookup.evaluate(context)?, lookup.target)),
        Node::Moves(moves) => rows(moves.run(context)?),
        Node::Show(lookup, diagram) => Product::Picture(Depiction::Diagram(show::show(context, &lookup, diagram)?)),
        Node::Play(start) => done(play::play(setting, &start.target)?),
        Node::Range(query, filter) => Product::Positions(
            limited_to(query.open(context)?.rows(filter.skip.clone())?, filter.limit),
            listing::index(&query),
        ),
        Node::Sample { query, size, seed } => {
            let random = ChaCha12Rng::seed_from_u64(seed.unwrap_or_else(rand::random));
            Product::Positions(query.open(context)?.sample(size, random)?, Index::Place)
        }
        Node::Test(query) => Product::Positions(listing::test(context, &query)?, Index::Place),
        Node::Count(count) => count.run(context).map(|(stream, index)| Product::Rows(stream, index))?,
        Node::Gf(query, filter) => rows(summary::gf(context, &query, filter)?),
        Node::Table(table) => Product::RowsOfData(table.run(context)?),
        Node::Plot(plot) => Product::Picture(Depiction::Plot(plot.draw(context)?)),
        Node::Kernel(kernel) => Product::Rows(kernel.run(setting)?, Index::Consecutive),
        Node::Period(period) => rows(period.run(setting)?),
        Node::Annotate(annotate) => Product::RowsOfData(annotate.run(setting)?),
        Node::Check(check) => rows(check.run(setting)?),
        Node::Identify(data) => rows(identify::identify(context, data)?),
        Node::Define(define) => Product::Reply(define.run(setting)?),
        Node::Undefine(name) => done(define::undefine(context, &name)?),
        Node::Edit(definition) => Product::Reply(edit::edit(setting, &definition)?),
        Node::For(family) => Product::RowsOfData(family.run(setting, execute)?),
        Node::Games => rows(games::games(context)?),
        Node::Info => rows(games::info(context, game)?),
        Node::Prove(prove) => rows(prove.run(setting)?),
        Node::Learn(learn) => rows(learn.run(setting)?),
        Node::Formula(search) => rows(search.run(setting)?),
        Node::Strategy => rows(proofs::strategy::run(setting)?),
        Node::Certificate(certificate) => match certificate.checker {
            proofs::certificate::Checker::Walnut(folder) => done(certificate.write_folder(context, game, folder)?),
            _ => text(certificate.text(setting)?),
        },
        Node::CongruentPiles(congruence) => rows(congruence.run(setting)?),
        Node::CongruentSums(congruence) => rows(congruence.run(context)?),
        Node::Automaton(automaton) => match automaton.file {
            Some(file) => text(automaton.written(setting, file)?),
            None => rows(automaton.transitions(setting)?),
        },
        Node::Proofs => rows(proofs::listing::proofs(context)?),
        Node::Quotient(heaps, filter) => Product::Rows(heaps.elements(context, filter)?, Index::Consecutive),
        Node::Presentation(heaps) => rows(heaps.presentation(context)?),
        Node::Genus(query, filter) => rows(misere::genus(context, &query, filter)?),
        Node::Compute(path) => rows(compute::compute(context, &path)?),
        Node::ComputePosition(lookup) => rows(positions::row(compute::position(context, &lookup)?, lookup.target)),
        Node::Verify(path) => rows(verify::verify(setting, path.as_ref())?),
        Node::Status => rows(repair::status(context)?),
        Node::Repair => rows(repair::repair(context)?),
        Node::Drop(deletion) => done(deletion.run(context, frontend)?),
        Node::Export(export) => done(export.run(context)?),
        Node::Import(import) => rows(import.run(context)?),
        Node::Message(message) => text(message),
        Node::Use(game) => Product::Reply(Reply::Use(game)),
        Node::Format(format) => Product::Reply(Reply::Format(format)),
        Node::Read(script) => Product::Reply(Reply::Read(script)),
        Node::Quit => Product::Reply(Reply::Quit),
    })
}
