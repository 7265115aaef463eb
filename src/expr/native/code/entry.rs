//! The one function of a program: it reads the position, goes through every move, and says whether it got through.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Function, InstBuilder, Signature};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use rustc_hash::FxHashMap;

use super::emitter::{Emitter, Layout};
use super::item::{Item, Number, Stored};
use super::options::Sink;
use super::workspace::header;
use crate::base::limits::{MOVES, STEPS};
use crate::expr::native::flat::piles;
use crate::expr::native::source::{Output, Source};
use crate::expr::ruleset::Board;
use crate::expr::tree::Node;

/// The most words of an arena, which also keeps every offset within 32 bits.
const LARGEST_ARENA: usize = 1 << 25;
/// Longer code takes longer to compile than it is likely to save.
const MOST_INSTRUCTIONS: usize = 200_000;

fn signature(target: TargetFrontendConfig, arguments: usize) -> Signature {
    let mut signature = Signature::new(target.default_call_conv);
    signature.params = vec![AbiParam::new(I64); arguments];
    signature.returns.push(AbiParam::new(I64));
    signature
}

/// Writes a function with the signature of `compiled::Entry`, for regions of `capacity` words.
pub fn write(target: TargetFrontendConfig, source: &Source, capacity: usize) -> Option<(Function, Layout)> {
    let mut function = Function::new();
    function.signature = signature(target, 6);
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let [entry, give_up, full] = [(); 3].map(|()| builder.create_block());
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let &[arena, workspace, cells, marks, round, _] = builder.block_params(entry) else { return None };
    let door = builder.import_signature(signature(target, 6));
    // A move takes a step, so this fuel keeps within the plain evaluator's limit on moves. Where each takes many, they are counted.
    let counts_moves =
        source.moves.iter().any(|step| step.option.contains(&|node| matches!(node, Node::Comprehension(..))));
    let fuel = if counts_moves { STEPS.most / 2 } else { MOVES.most } as i64;
    let layout = Layout { capacity, fuel, words: header::POSITION + capacity, ..Layout::default() };
    let mut code = Emitter { builder, variables: FxHashMap::default(), layout, give_up, full, arena, workspace, door };

    read_position(&mut code, source);
    let mut sink = Sink::new(&mut code, &source.output, [cells, marks, round], counts_moves);
    match source.output {
        Output::Runs(_, pile) => each_of_run(&mut code, source, &mut sink, pile)?,
        _ => each_move(&mut code, source, &mut sink)?,
    }
    sink.report(&mut code);
    let one = code.constant(1);
    code.builder.ins().return_(&[one]);

    code.builder.switch_to_block(full);
    let one = code.constant(1);
    code.write_header(header::IS_FULL, one);
    code.continue_at(give_up);
    let zero = code.constant(0);
    code.builder.ins().return_(&[zero]);
    [full, give_up].into_iter().for_each(|block| code.builder.set_cold_block(block));

    code.builder.seal_all_blocks();
    code.builder.finalize(target);
    let layout = code.layout;
    Some((function, layout))
}

fn each_move(code: &mut Emitter, source: &Source, sink: &mut Sink) -> Option<()> {
    for step in &source.moves {
        code.clauses(&step.clauses, &mut |code| sink.take(code, step))?;
        (code.layout.words <= LARGEST_ARENA && code.builder.func.dfg.num_insts() <= MOST_INSTRUCTIONS).then_some(())?;
    }
    Some(())
}

/// The same for each position of a run, along which one pile grows. What is listed stands even if a later position fails.
fn each_of_run(code: &mut Emitter, source: &Source, sink: &mut Sink, pile: usize) -> Option<()> {
    let (first, count, ends) =
        (code.read_header(header::POSITION + pile), code.read_header(header::RUN), code.region());
    code.layout.ends = ends as usize;
    code.each_place(count, &mut |code, place| {
        let size = code.builder.ins().iadd(first, place);
        code.variables.insert(pile, Item::Number(Number::up_to(size, source.largest)));
        each_move(code, source, sink)?;
        let (ends, listed, done) = (code.constant(ends), sink.listed(code), code.plus(place, 1));
        code.write(ends, place, 0, listed);
        code.write_header(header::DONE, done);
        Some(())
    })
}

fn read_position(code: &mut Emitter, source: &Source) {
    if let Some(piles) = piles(&source.board) {
        for pile in 0..piles {
            let size = code.read_header(header::POSITION + pile);
            code.variables.insert(pile, Item::Number(Number::up_to(size, source.largest)));
        }
        return;
    }
    let position = if source.board == Board::Word {
        let number = code.read_header(header::POSITION);
        Item::Letters(code.word_from(number))
    } else {
        let (start, count) = (code.constant(header::POSITION as i64), code.read_header(header::LENGTH));
        Item::Stored(Stored { start, count, depth: 1, range: (0, source.largest) })
    };
    code.variables.insert(0, position);
}
