//! The picture of a position as a drawing. Its parts stand one under another.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::diagram::{Diagram, hook_lengths};
use super::drawing::{Anchor, Colour, Drawing, PathPart, segment, text_width};
use super::graph_drawing::draw_graph;
use super::palette;
use crate::base::text::{clipped, joined};
use crate::space::coins::Coins;
use crate::space::sketch::Sketch;

const MARGIN: f32 = 6.0;
const SQUARE: f32 = 18.0;
const TOKEN: f32 = 10.0;
const LINE: f32 = 0.6;
const TEXT_SIZE: f32 = 9.0;
const NUMBER_SIZE: f32 = 7.5;
/// The squares or cells in the width of a page's text. A strip then goes on below, and a diagram shrinks.
const ACROSS: u64 = 20;
/// A longer pile is drawn in part.
const TOKENS_DRAWN: usize = 30;
/// A longer caption is cut short.
const LETTERS: usize = 80;

/// A drawing that grows downwards.
struct Sheet {
    drawing: Drawing,
    top: f32,
}

impl Sheet {
    /// Takes the room of something that was drawn from the left margin.
    fn advance(&mut self, width: f32, height: f32) {
        self.drawing.size[0] = self.drawing.size[0].max(width + 2.0 * MARGIN);
        self.top += height;
    }

    fn caption(&mut self, text: &str) {
        let text = clipped(text, LETTERS);
        self.drawing.text(&text, [MARGIN, self.top + TEXT_SIZE / 2.0], TEXT_SIZE, Anchor::Start);
        self.advance(text_width(&text, TEXT_SIZE), TEXT_SIZE + 6.0);
    }

    fn strip(&mut self, coins: &Coins) {
        for first in (0..coins.length).step_by(ACROSS as usize) {
            let (squares, top) = (first..coins.length.min(first + ACROSS), self.top);
            let left = |square: u64| MARGIN + (square - first) as f32 * SQUARE;
            let boxes = squares.clone().map(|square| PathPart::Rectangle([left(square), top], [SQUARE; 2]));
            self.drawing.stroke(boxes, Colour::INK, LINE);
            let taken = coins.squares.iter().filter(|square| squares.contains(square));
            let centres = taken.map(|&square| [left(square) + SQUARE / 2.0, top + SQUARE / 2.0]).collect();
            self.drawing.dots(centres, palette::POINT, 0.66 * SQUARE);
            for square in squares.clone() {
                let below = [left(square) + SQUARE / 2.0, top + SQUARE + NUMBER_SIZE];
                self.drawing.text(square.to_string(), below, NUMBER_SIZE, Anchor::Middle);
            }
            self.advance(left(squares.end) - MARGIN, SQUARE + 2.5 * NUMBER_SIZE);
        }
    }

    fn young(&mut self, rows: &[u64]) {
        let name = format!("partition [{}]", joined(rows, ","));
        let Some(&longest) = rows.first() else { return self.caption(&name) };
        let side = SQUARE * (ACROSS as f32 / longest.max(rows.len() as u64) as f32).min(1.0);
        let has_hooks = side >= SQUARE / 2.0;
        self.caption(&if has_hooks { format!("{name}, with hook lengths") } else { name });
        let top = self.top;
        let corner = |column: u64, row: usize| [MARGIN + column as f32 * side, top + row as f32 * side];
        let level = (0..=rows.len()).map(|row| segment(corner(0, row), corner(rows[row.saturating_sub(1)], row)));
        let height = |column: u64| rows.partition_point(|&length| length >= column.max(1));
        let upright = (0..=longest).map(|column| segment(corner(column, 0), corner(column, height(column))));
        self.drawing.stroke(level.chain(upright).flatten(), Colour::INK, LINE.min(side / 6.0));
        for (row, hooks) in hook_lengths(if has_hooks { rows } else { &[] }).iter().enumerate() {
            for (hook, column) in hooks.iter().zip(0..) {
                let middle = corner(column, row).map(|edge| edge + side / 2.0);
                self.drawing.text(hook.to_string(), middle, side / 2.0, Anchor::Middle);
            }
        }
        self.advance(longest as f32 * side, rows.len() as f32 * side + 8.0);
    }

    fn piles(&mut self, piles: &[(String, BigUint)]) {
        let wall = MARGIN + 4.0 + piles.iter().map(|(name, _)| text_width(name, TEXT_SIZE)).fold(0.0, f32::max);
        let top = self.top;
        for (name, size) in piles {
            let middle = self.top + 0.7 * TOKEN;
            let whole = size.to_usize().filter(|&size| size <= TOKENS_DRAWN);
            let drawn = whole.unwrap_or(TOKENS_DRAWN);
            let centres = (0..drawn).map(|place| [wall + (place as f32 + 0.8) * TOKEN, middle]).collect();
            let number = clipped(&if whole.is_some() { size.to_string() } else { format!("... {size}") }, LETTERS);
            let end = wall + (drawn as f32 + 0.7) * TOKEN;
            self.drawing.text(name, [wall - 4.0, middle], TEXT_SIZE, Anchor::End);
            self.drawing.dots(centres, palette::POINT, 0.8 * TOKEN);
            self.drawing.text(&number, [end, middle], TEXT_SIZE, Anchor::Start);
            self.advance(end - MARGIN + text_width(&number, TEXT_SIZE), 1.4 * TOKEN);
        }
        self.drawing.stroke(segment([wall, top], [wall, self.top]), Colour::INK, LINE);
        self.advance(0.0, 8.0);
    }
}

pub fn draw(diagram: &Diagram) -> Drawing {
    let mut sheet = Sheet { drawing: Drawing { title: "a position".into(), ..Drawing::default() }, top: MARGIN };
    for (game, picture) in &diagram.parts {
        game.iter().for_each(|game| sheet.caption(game));
        match picture {
            Sketch::Coins { word, has_partition } => {
                sheet.strip(word);
                if *has_partition {
                    sheet.young(&word.partition());
                }
            }
            Sketch::Partition(rows) => sheet.young(rows),
            Sketch::Piles(piles) => sheet.piles(piles),
            Sketch::Graph(graph) => {
                let [width, height] = draw_graph(&mut sheet.drawing, graph, [MARGIN, sheet.top]);
                sheet.advance(width, height + 8.0);
            }
        }
    }
    diagram.verdict.iter().flat_map(|verdict| verdict.lines()).for_each(|line| sheet.caption(line));
    sheet.drawing.size[1] = sheet.top;
    sheet.drawing
}
