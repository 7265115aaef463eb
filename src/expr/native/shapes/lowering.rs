//! Moves that lower a set of piles, by one token each or by any amounts, or that change each row of a partition by itself.
//!
//! A set of piles is a bit mask.

use super::cases::LinearMove;
use super::linear::Linear;
use crate::expr::native::flat::FlatMove;
use crate::expr::tree::{Clause, Expr, Function, Node, Slot};

/// Each loop triples the families to decide.
const MOST_LOOPS: usize = 7;

/// What a pile loses, if that is a constant.
fn fixed_loss(step: &LinearMove, pile: usize) -> Option<i64> {
    (Linear::from(pile) - step.option[pile].clone()).as_small_number()
}

fn linear(step: &FlatMove, piles: usize) -> Option<LinearMove<'_>> {
    LinearMove::new(step, piles).filter(|linear| !step.splits && linear.option.len() == piles)
}

/// The piles from which the move takes one token each, if it does so whenever they all have one.
pub fn by_one_token(step: &FlatMove, piles: usize) -> Option<u64> {
    let step = linear(step, piles).filter(|step| step.loops.is_empty())?;
    let losses: Vec<i64> =
        (0..piles).map(|pile| fixed_loss(&step, pile).filter(|loss| (0..=1).contains(loss))).collect::<Option<_>>()?;
    let position: Vec<Linear> = losses.iter().enumerate().map(|(pile, &loss)| Linear::sum(loss, &[pile])).collect();
    let set = losses.iter().rev().fold(0, |set, &loss| set << 1 | loss as u64);
    (set != 0 && step.allows(&position, &[])?).then_some(set)
}

/// The sets of piles such that the move's options are just those that lower every pile of one set, by any amounts.
pub fn by_any_amounts(step: &FlatMove, piles: usize) -> Option<Vec<u64>> {
    let step = linear(step, piles).filter(|step| (1..=MOST_LOOPS).contains(&step.loops.len()))?;
    let free: Vec<usize> = (0..piles).filter(|&pile| fixed_loss(&step, pile) != Some(0)).collect();
    let mut loops: Vec<usize> = free.iter().map(|&pile| step.loop_of(pile)).collect::<Option<_>>()?;
    loops.sort_unstable();
    loops.dedup();
    (loops.len() == free.len() && loops.len() == step.loops.len()).then_some(())?;

    let mut sets = Vec::new();
    for family in 0..3usize.pow(free.len() as u32) {
        let mut position: Vec<Linear> = (0..piles).map(Linear::from).collect();
        let (mut wanted, mut lowered, mut raises) = (Vec::new(), 0u64, false);
        for (digit, &pile) in free.iter().enumerate() {
            let (smaller, larger) = (Linear::from(pile), Linear::sum(1, &[pile, piles + pile]));
            let (before, after) = match family / 3usize.pow(digit as u32) % 3 {
                0 => (smaller.clone(), smaller),
                1 => {
                    lowered |= 1 << pile;
                    (larger, smaller)
                }
                _ => {
                    raises = true;
                    (smaller, larger)
                }
            };
            position[pile] = before;
            wanted.push((pile, after));
        }
        if step.allows(&position, &wanted)? {
            (lowered != 0 && !raises).then_some(())?;
            sets.push(lowered);
        }
    }
    Some(sets)
}

/// An option with one part for each row of the position.
#[cfg_attr(not(feature = "jit"), expect(dead_code, reason = "only the code generator reads it"))]
pub struct RowMap<'m> {
    /// The new length of a row.
    pub length: &'m Expr,
    /// The variable that goes through the rows.
    pub slot: Slot,
    /// Whether that variable is the row's index. Otherwise it is the row's length.
    pub is_index: bool,
}

/// Whether this is the partition that is moved from.
pub fn is_position(expr: &Expr) -> bool {
    matches!(expr.node, Node::Variable(0))
}

/// The option of a move on a partition, if it has that shape.
pub fn row_map(step: &FlatMove) -> Option<RowMap<'_>> {
    let Node::Comprehension(length, clauses) = &step.option.node else { return None };
    let [Clause::For(slot, rows)] = &clauses[..] else { return None };
    let is_count = |end: &Expr| matches!(&end.node, Node::Call(Function::Len, list) if is_position(&list[0]));
    let is_index = matches!(&rows.node, Node::Range(ends) if ends[0].constant() == Some(1) && is_count(&ends[1]));
    (!step.splits && (is_index || is_position(rows))).then_some(RowMap { length, slot: *slot, is_index })
}
