//! A plot as a drawing for a paper: about as wide as a page's text, with axes and a legend.

mod cells;
mod frame;
mod points;

use crate::formats::figure::drawing::{Anchor, Drawing, text_width};
use crate::formats::figure::heat::Heat;
use crate::formats::figure::plot::{Marks, Plot};
use frame::{Frame, Legend, MARGIN};

const TITLE_SIZE: f32 = 11.0;
/// A longer title is cut short.
const TITLE_LETTERS: usize = 90;

pub fn draw(plot: &Plot) -> Drawing {
    let mut drawing = Drawing { title: plot.title.clone(), ..Drawing::default() };
    let heat = Heat::of(plot);
    let frame = Frame::new(plot, heat.as_ref());
    let mut legend = Legend::beside(&frame);
    if let Some(heat) = &heat {
        cells::draw(&mut drawing, &frame, &mut legend, plot, heat);
    }
    if let Marks::Points(points) = &plot.marks {
        points::draw(&mut drawing, &frame, &mut legend, plot, points);
    }
    frame.draw_axes(&mut drawing, &plot.axes);

    let mut title: String = plot.title.chars().take(TITLE_LETTERS).collect();
    if title.len() < plot.title.len() {
        title += "...";
    }
    let half = text_width(&title, TITLE_SIZE) / 2.0;
    let middle = (frame.at[0] + frame.size[0] / 2.0).max(MARGIN + half);
    drawing.text(title, [middle, MARGIN + TITLE_SIZE / 2.0], TITLE_SIZE, Anchor::Middle);
    let corner = frame.outer_corner();
    drawing.size = [corner[0].max(legend.right).max(middle + half) + MARGIN, corner[1].max(legend.bottom) + MARGIN];
    drawing
}
