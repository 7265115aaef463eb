//! Which option to ask about first: the one with the least score. The weights were fitted on Cram and Node Kayles.

use super::cuts::Cuts;
use super::moves::Part;
use crate::base::knowledge::Knowledge;
use crate::base::nimber::Nimber;

/// How unpromising it is to ask whether a part has the value `wanted`.
#[inline(always)]
pub fn score<P>(part: &Part<P>, known: Knowledge, wanted: Nimber) -> i32 {
    let size = 10 * part.size.edges + 22 * u32::from(part.size.vertices) + 8 * u32::from(part.size.leaves);
    let is_symmetric = wanted == 0 && part.class.is_some_and(|class| class.is_symmetric);
    // A part that has been met before is likely to be met again, so its proof serves twice.
    let met = 20 * u32::from(known.ruled_out() > 0) + 10 * known.ruled_out();
    (size + 15 * known.open_below(wanted).min(64)) as i32
        - (met + 20 * u32::from(wanted > 0) + 60 * u32::from(is_symmetric)) as i32
}

/// What its cuts add to that.
#[inline(always)]
pub fn score_of_cuts(cuts: Cuts) -> i32 {
    5 * (cuts.at_a_vertex + cuts.across) as i32 - 6 * cuts.length as i32
}
