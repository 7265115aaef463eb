//! Two piles under whole rays. A P-position marks a line for each ray, and a column is searched 1,024 positions at a time.

use std::collections::VecDeque;
use std::ops::Range;

use super::marks::{CHUNK, Marks};
use crate::base::block::Block;
use crate::base::error::Result;
use crate::base::simd::vectorised;
use crate::expr::native::shapes::whole_ray::WholeRay;
use crate::solve::method::{Method, Scope};
use crate::solve::solver::{BlockSolver, Prior, Progress, Solver};
use crate::space::rank::Ranker;

/// The work between two looks at the budget and at Ctrl-C.
const WORK_A_LOOK: u64 = 1 << 20;
/// The work for one ray in a column, and for one direction in a chunk.
const A_RAY: u64 = 20;
const A_CHUNK: u64 = 10;

/// The outcomes of a game of rays.
pub struct ByMarkedLines {
    rays: Vec<WholeRay>,
    /// The most P-positions that have the same first pile.
    most_in_a_column: u64,
}

impl ByMarkedLines {
    /// `None` unless the second pile alone can be lowered by any large amount, which keeps the P-positions few.
    pub fn new(rays: Vec<WholeRay>) -> Option<Self> {
        let upright = rays.iter().filter(|ray| ray.first[0] == 0 && ray.step == [0, 1]);
        Some(Self { most_in_a_column: upright.map(|ray| ray.first[1]).min()?, rays })
    }
}

impl Method for ByMarkedLines {
    fn name(&self) -> &'static str {
        "lines marked from each P-position"
    }

    fn memory(&self, scope: &Scope) -> f64 {
        let bits: u64 = self.rays.iter().map(|ray| ray.step[0] + ray.step[1]).sum();
        scope.level() as f64 * (bits as f64 / 8.0 + 16.0 * self.most_in_a_column as f64 + 64.0)
    }

    fn seconds(&self, scope: &Scope, stored: u64) -> f64 {
        let columns = scope.level() as f64 * (A_RAY * self.rays.len() as u64) as f64 / 1e9;
        columns + scope.seconds(stored, 0.0, 0.006)
    }

    fn bits_per_value(&self, scope: &Scope) -> f64 {
        0.003 + 32.0 * self.most_in_a_column as f64 / (scope.level() as f64 + 32.0)
    }

    fn counts_its_work(&self) -> bool {
        true
    }

    fn start(&self, scope: Scope, _stored: u64) -> Result<Solver> {
        let top = scope.level() as usize;
        let mut steps = Vec::from_iter(self.rays.iter().map(|ray| ray.step).filter(|step| step[0] > 0));
        steps.sort_unstable();
        steps.dedup();
        let reach = self.rays.iter().map(|ray| ray.first[0] as usize).max().unwrap_or(0);
        Ok(Solver::Blocks(Box::new(Sweep {
            rays: self.rays.clone(),
            directions: steps.into_iter().map(|step| Direction::new(step, top)).collect(),
            due: vec![Vec::new(); reach + 1].into(),
            is_misere: scope.game.statistic.is_misere(),
            is_sorted: scope.has_sorted_piles(),
            ranker: scope.ranker,
            x: 0,
            losses: Vec::new(),
            work: 0,
        })))
    }
}

/// The lines of a direction that crosses the columns. In any one column, consecutive positions lie on consecutive lines.
struct Direction {
    step: [u64; 2],
    /// The lines through the columns of each residue.
    marks: Vec<Marks>,
    last_column: usize,
    /// The residue of the column in hand, and the line through its lowest position.
    residue: usize,
    lowest: usize,
}

impl Direction {
    fn new(step: [u64; 2], top: usize) -> Self {
        let [across, up] = step.map(|amount| amount as usize);
        let marks = vec![Marks::new(top + up * (top / across) + 1); across];
        Self { step, marks, last_column: top, residue: 0, lowest: 0 }
    }

    fn go_to(&mut self, x: usize) {
        let [across, up] = self.step.map(|amount| amount as usize);
        (self.residue, self.lowest) = (x % across, up * (self.last_column / across - x / across));
    }
}

/// Goes through the whole square of positions, a column for each size `x` of the first pile.
struct Sweep {
    rays: Vec<WholeRay>,
    directions: Vec<Direction>,
    /// For the column in hand and those after it: the step of each ray that starts there, and its height.
    due: VecDeque<Vec<([u64; 2], u64)>>,
    is_misere: bool,
    is_sorted: bool,
    ranker: Ranker,
    x: u64,
    /// The ranks of the P-positions, which are sorted after the last column.
    losses: Vec<u64>,
    work: u64,
}

impl Sweep {
    /// The least height in a range whose lines are all unmarked.
    #[inline(always)]
    fn first_unmarked(&mut self, heights: Range<u64>) -> Option<u64> {
        let mut y = heights.start as usize;
        while y < heights.end as usize {
            self.work += A_CHUNK * self.directions.len() as u64;
            let runs = self.directions.iter().map(|lines| lines.marks[lines.residue].run_from(lines.lowest + y));
            if let Some(run @ 1..) = runs.max() {
                y += run;
                continue;
            }
            let mut chunk = [0; CHUNK];
            for lines in &self.directions {
                lines.marks[lines.residue].add_to(&mut chunk, lines.lowest + y);
            }
            if chunk.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
                let word = chunk.iter().take_while(|&&word| word == u64::MAX).count();
                return Some((y + 64 * word) as u64 + u64::from(chunk[word].trailing_ones()))
                    .filter(|&y| y < heights.end);
            }
            y += 64 * CHUNK;
        }
        None
    }

    #[inline(always)]
    fn solve_column(&mut self) {
        let (x, top) = (self.x, self.ranker.level());
        self.directions.iter_mut().for_each(|lines| lines.go_to(x as usize));
        let (mut heights, mut started) = (0..top + 1, 0);
        loop {
            for &(step, y) in &self.due[0][started..] {
                match self.directions.iter_mut().find(|lines| lines.step == step) {
                    Some(lines) => lines.marks[lines.residue].insert(lines.lowest + y as usize),
                    None if step == [0, 1] => heights.end = heights.end.min(y),
                    None => {}
                }
            }
            started = self.due[0].len();
            let Some(y) = self.first_unmarked(heights.clone()) else { break };
            heights.start = y + 1;
            // A ray that stays within the column has no line to mark.
            let is_marked = self.due[0].iter().any(|&(step, from)| WholeRay { first: [0, from], step }.takes([0, y]));
            let is_end = || self.rays.iter().all(|ray| ray.first[0] > x || ray.first[1] > y);
            if is_marked || self.is_misere && is_end() {
                continue;
            }
            self.losses.extend((x <= y || !self.is_sorted).then(|| self.ranker.rank(&[x, y])));
            for ray in self.rays.iter().filter(|ray| y + ray.first[1] <= top) {
                self.due[ray.first[0] as usize].push((ray.step, y + ray.first[1]));
            }
        }
        self.due[0].clear();
        self.due.rotate_left(1);
        (self.x, self.work) = (x + 1, self.work + A_RAY * self.rays.len() as u64);
    }

    fn losses_in(&self, ranks: Range<u64>) -> &[u64] {
        let from_start = &self.losses[self.losses.partition_point(|&rank| rank < ranks.start)..];
        &from_start[..from_start.iter().take_while(|&&rank| rank < ranks.end).count()]
    }
}

impl BlockSolver for Sweep {
    /// It starts afresh, as that is quicker than reading what is stored.
    fn step(&mut self, _prior: &mut dyn Prior, progress: &Progress) -> Result<u64> {
        vectorised(
            #[inline(always)]
            || {
                while self.x <= self.ranker.level() && self.work < WORK_A_LOOK {
                    self.solve_column();
                }
            },
        );
        progress.spend(std::mem::take(&mut self.work))?;
        if self.x <= self.ranker.level() {
            return Ok(0);
        }
        self.losses.sort_unstable();
        Ok(self.ranker.size())
    }

    fn block(&self, ranks: Range<u64>) -> Block {
        let places = self.losses_in(ranks.clone()).iter().map(|rank| (rank - ranks.start) as usize);
        Block::ones_but((ranks.end - ranks.start) as usize, places)
    }

    fn zeros(&self, ranks: Range<u64>) -> Option<&[u64]> {
        Some(self.losses_in(ranks))
    }
}
