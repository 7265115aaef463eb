//! The cells of a heat map: as rectangles with their numbers where they are few, and otherwise as pixels.

use super::frame::{Frame, Legend};
use super::points::thinned;
use crate::formats::figure::drawing::{Anchor, Colour, Drawing, Item, Label, PathPart, Point, Raster, text_width};
use crate::formats::figure::heat::Heat;
use crate::formats::figure::palette;
use crate::formats::figure::plot::{LOSING, Plot};

/// More cells than this are drawn as pixels, of which a side has at most so many. That keeps a file small.
const RECTANGLES: usize = 4_096;
const PIXELS: usize = 1_024;
/// The steps of the continuous scale.
const SHADES: usize = 128;
/// The least and the greatest size of a number in a cell.
const NUMBER_SIZES: [f32; 2] = [4.5, 9.0];
/// In a smaller cell, a P-position has a dot in place of a ring.
const RING_ROOM: f32 = 6.0;

/// Gives each number its colour.
struct Colouring<'a> {
    heat: &'a Heat<'a>,
    /// The values, if they are few enough for each to have a colour of its own.
    distinct: Option<Vec<f64>>,
    palette: Vec<Colour>,
}

impl<'a> Colouring<'a> {
    fn new(heat: &'a Heat) -> Self {
        let distinct = heat.distinct(palette::DISTINCT.len()).filter(|_| !heat.logarithmic);
        let palette = match &distinct {
            Some(values) => palette::DISTINCT[..values.len()].to_vec(),
            None => (0..SHADES).map(|step| palette::ramp(step as f64 / (SHADES - 1) as f64)).collect(),
        };
        Self { heat, distinct, palette }
    }

    /// The place in the palette of a spot of a picture of `size`, if a cell under it has a number.
    fn place(&self, spot: [usize; 2], size: [usize; 2]) -> Option<usize> {
        match &self.distinct {
            // A mean of such colours would be that of another value, so one cell stands for all.
            Some(values) => self.heat.under(spot, size).next().map(|own| values.partition_point(|&value| value < own)),
            None => self.heat.shade(spot, size).map(|share| (share * (SHADES - 1) as f64).round() as usize),
        }
    }

    fn colour(&self, cell: [usize; 2]) -> Option<Colour> {
        self.place(cell, self.heat.size).map(|place| self.palette[place])
    }

    fn add_to(&self, legend: &mut Legend, drawing: &mut Drawing) {
        let Some(values) = &self.distinct else { return legend.bar(drawing, &self.heat.legend(8)) };
        for (&value, &colour) in values.iter().zip(&self.palette) {
            legend.swatch(drawing, &self.heat.label(value), colour);
        }
    }
}

fn every_cell([columns, rows]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    (0..rows).flat_map(move |y| (0..columns).map(move |x| [x, y]))
}

fn centre(frame: &Frame, plot: &Plot, cell: [usize; 2]) -> Point {
    frame.centre([0, 1].map(|axis| plot.bounds[axis][0] + cell[axis] as u64))
}

fn draw_rectangles(drawing: &mut Drawing, frame: &Frame, plot: &Plot, colouring: &Colouring) {
    let (size, cells) = (frame.cell(), colouring.heat.size);
    let mut rectangles = vec![Vec::new(); colouring.palette.len()];
    for cell in every_cell(cells) {
        let middle = centre(frame, plot, cell);
        if let Some(place) = colouring.place(cell, cells) {
            rectangles[place].push(PathPart::Rectangle([0, 1].map(|axis| middle[axis] - size[axis] / 2.0), size));
        }
    }
    rectangles.into_iter().zip(&colouring.palette).for_each(|(steps, &colour)| drawing.fill(steps, colour));
}

fn draw_pixels(drawing: &mut Drawing, frame: &Frame, colouring: &Colouring) {
    // A cell takes a whole number of pixels where it can, so that no viewer blurs it.
    let size = colouring.heat.size.map(|cells| if cells > PIXELS { PIXELS } else { PIXELS / cells * cells });
    let blank = colouring.palette.len();
    let pixel = |[x, y]: [usize; 2]| colouring.place([x, size[1] - 1 - y], size).unwrap_or(blank) as u8;
    let (palette, pixels) =
        ([&colouring.palette[..], &[Colour::PAPER]].concat(), every_cell(size).map(pixel).collect());
    drawing.items.push(Item::Pixels(Raster { at: frame.at, size: frame.size, columns: size[0], palette, pixels }));
}

/// Writes each number in its cell, if all of them fit.
fn draw_numbers(drawing: &mut Drawing, frame: &Frame, plot: &Plot, colouring: &Colouring) {
    let (heat, [width, height]) = (colouring.heat, frame.cell());
    let Some(greatest) = heat.exact(heat.range[1]) else { return };
    let size = (0.85 * width / text_width(&greatest.to_string(), 1.0)).min(0.62 * height).min(NUMBER_SIZES[1]);
    if size < NUMBER_SIZES[0] {
        return;
    }
    for cell in every_cell(heat.size) {
        if let (Some(number), Some(colour)) =
            (heat.at(cell).and_then(|number| heat.exact(number)), colouring.colour(cell))
        {
            let label = Label::new(number.to_string(), centre(frame, plot, cell), size, Anchor::Middle);
            drawing.items.push(Item::Text(Label { colour: colour.contrast(), ..label }));
        }
    }
}

/// Marks places so that they show on any colour: each has a white rim.
fn draw_marks(drawing: &mut Drawing, centres: Vec<Point>, room: f32) {
    if room < RING_ROOM {
        let diameter = if centres.len() > 500 { 1.2 } else { 2.5 };
        drawing.dots(centres.clone(), Colour::PAPER, 1.6 * diameter);
        return drawing.dots(centres, palette::LOSING, diameter);
    }
    let width = (room / 12.0).min(1.5);
    let rings = || centres.iter().map(|&centre| PathPart::Circle(centre, room / 2.0 - width));
    drawing.stroke(rings(), Colour::PAPER, 2.0 * width);
    drawing.stroke(rings(), palette::LOSING, width);
}

pub fn draw(drawing: &mut Drawing, frame: &Frame, legend: &mut Legend, plot: &Plot, heat: &Heat) {
    let colouring = Colouring::new(heat);
    if heat.size[0] * heat.size[1] <= RECTANGLES {
        draw_rectangles(drawing, frame, plot, &colouring);
        draw_numbers(drawing, frame, plot, &colouring);
    } else {
        draw_pixels(drawing, frame, &colouring);
    }
    legend.heading(drawing, &plot.legend);
    colouring.add_to(legend, drawing);
    if !plot.losing.is_empty() {
        let room = frame.cell()[0].min(frame.cell()[1]);
        draw_marks(drawing, thinned(frame, &plot.losing), room);
        let symbol = legend.entry(drawing, LOSING);
        draw_marks(drawing, vec![symbol], room.min(10.0));
    }
}
