//! The points of a scatter plot: as dots where they are few, and otherwise as pixels.

use rustc_hash::FxHashSet;

use super::frame::{Frame, Legend};
use crate::formats::figure::drawing::{Colour, Drawing, Item, Point, Raster};
use crate::formats::figure::palette;
use crate::formats::figure::plot::{LOSING, Plot};

/// More dots than this are drawn as pixels, so many to a point. That keeps a file small.
const DOTS: usize = 10_000;
const RESOLUTION: f32 = 4.0;
/// A dot that lies this near another adds nothing to it.
const HIDDEN: f32 = 0.4;
/// The diameter of a dot in the legend, and of the largest.
const LARGEST: f32 = 4.0;

/// The centres of the points, less those that lie within about `spacing` of an earlier one.
fn spaced(frame: &Frame, points: &[[u64; 2]], spacing: f32) -> Vec<Point> {
    let mut taken = FxHashSet::default();
    let centres = points.iter().map(|&point| frame.centre(point));
    centres.filter(|centre| taken.insert(centre.map(|along| (along / spacing) as u32))).collect()
}

/// The centres of the points, thinned until they are few enough to be dots.
pub fn thinned(frame: &Frame, points: &[[u64; 2]]) -> Vec<Point> {
    let mut thinner = (0..).map(|doublings| spaced(frame, points, HIDDEN * 2f32.powi(doublings)));
    thinner.find(|centres| centres.len() <= DOTS).unwrap_or_default()
}

fn pixels(frame: &Frame, points: &[[u64; 2]]) -> Raster {
    let [columns, rows] = frame.size.map(|side| (side * RESOLUTION) as usize);
    let mut pixels = vec![0; columns * rows];
    for &point in points {
        let centre = frame.centre(point);
        let [x, y] = [0, 1].map(|axis| ((centre[axis] - frame.at[axis]) * RESOLUTION) as usize);
        // The frame's inset leaves room for the neighbours.
        (y - 1..=y + 1).for_each(|y| pixels[y * columns..][x - 1..=x + 1].fill(1));
    }
    Raster { at: frame.at, size: frame.size, columns, palette: vec![Colour::PAPER, palette::POINT], pixels }
}

pub fn draw(drawing: &mut Drawing, frame: &Frame, legend: &mut Legend, plot: &Plot, points: &[[u64; 2]]) {
    let diameter = match points.len() {
        ..150 => LARGEST,
        150..1_500 => 2.4,
        _ => 1.2,
    };
    let centres = spaced(frame, points, HIDDEN);
    if centres.len() > DOTS {
        drawing.items.push(Item::Pixels(pixels(frame, points)));
    } else {
        frame.draw_grid(drawing);
        drawing.dots(centres, palette::POINT, diameter);
    }
    let symbol = legend.entry(drawing, &plot.legend);
    drawing.dots(vec![symbol], palette::POINT, LARGEST);
    if !plot.losing.is_empty() {
        drawing.dots(thinned(frame, &plot.losing), palette::LOSING, diameter + 1.2);
        let symbol = legend.entry(drawing, LOSING);
        drawing.dots(vec![symbol], palette::LOSING, LARGEST);
    }
}
