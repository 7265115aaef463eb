//! Compiling once for functions that differ only in their constants, as those of a family's members do.
//!
//! Writing a function takes microseconds, and compiling it milliseconds. So the second function of a shape is compiled to
//! read the constants in which it differs from the first, and that code serves the rest of the family.

use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex};

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Function, Inst, InstBuilder, InstructionData, Opcode};
use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::compiled::Compiled;
use super::emitter::TRUSTED;
use crate::base::threads::locked;

/// The code for so many shapes is kept.
const KEPT: NonZeroUsize = NonZeroUsize::new(64).unwrap();
/// A longer function is not kept, so that the cache stays small.
const MOST_INSTRUCTIONS: usize = 5_000;

/// The code for one shape.
struct Shared {
    /// The function with every constant 0.
    shape: Function,
    /// The constants that the code has inlined, and `None` for each that it reads.
    inlined: Vec<Option<i64>>,
    code: Arc<Compiled>,
}

/// By the hash of the shape.
static RECENT: LazyLock<Mutex<LruCache<u64, Arc<Shared>>>> = LazyLock::new(|| Mutex::new(LruCache::new(KEPT)));

/// Takes the constants out of a function, each with its place.
fn take_constants(function: &mut Function) -> (Vec<Inst>, Vec<i64>) {
    let instructions = Vec::from_iter(function.layout.blocks().flat_map(|block| function.layout.block_insts(block)));
    let take = |place: Inst| {
        let is_word = function.dfg.ctrl_typevar(place) == I64;
        match &mut function.dfg.insts[place] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } if is_word => {
                Some((place, std::mem::replace(imm, 0.into()).bits()))
            }
            _ => None,
        }
    };
    instructions.into_iter().filter_map(take).unzip()
}

fn compile(shape: &Function, places: &[Inst], inlined: &[Option<i64>]) -> Option<Arc<Compiled>> {
    let mut function = shape.clone();
    let constants = *function.dfg.block_params(function.layout.entry_block()?).last()?;
    for (index, (&place, constant)) in (0..).zip(places.iter().zip(inlined)) {
        match *constant {
            Some(number) => function.replace(place).iconst(I64, number),
            None => function.replace(place).load(I64, TRUSTED.with_readonly().with_can_move(), constants, 8 * index),
        };
    }
    Compiled::new(function, inlined.contains(&None)).map(Arc::new)
}

/// Code for a function, and the constants to run it with. Unless it `may_be_general`, it has them all inlined.
pub fn code_for(mut shape: Function, may_be_general: bool) -> Option<(Arc<Compiled>, Vec<i64>)> {
    let (places, constants) = take_constants(&mut shape);
    let key = FxBuildHasher.hash_one(&shape.stencil);
    let earlier = locked(&RECENT).get(&key).cloned().filter(|earlier| may_be_general && earlier.shape == shape);

    let mut inlined = Vec::from_iter(constants.iter().copied().map(Some));
    if let Some(earlier) = earlier {
        inlined.iter_mut().zip(&earlier.inlined).for_each(|(own, other)| *own = own.filter(|_| own == other));
        if inlined == earlier.inlined {
            return Some((earlier.code.clone(), constants));
        }
    }
    let code = compile(&shape, &places, &inlined)?;
    if may_be_general && shape.dfg.num_insts() <= MOST_INSTRUCTIONS {
        locked(&RECENT).put(key, Arc::new(Shared { shape, inlined, code: code.clone() }));
    }
    Some((code, constants))
}
