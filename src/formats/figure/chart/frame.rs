//! A chart's frame and axes, and the legend that grows downwards beside them.

use crate::formats::figure::drawing::{
    Anchor, Colour, Drawing, Item, Label, PathPart, Point, Raster, segment, text_width,
};
use crate::formats::figure::heat::Heat;
use crate::formats::figure::palette;
use crate::formats::figure::plot::Plot;
use crate::formats::figure::scale::{share, span, ticks};

/// The white space round the whole chart.
pub const MARGIN: f32 = 6.0;
/// The size of the numbers along an axis, and of its name.
pub const NUMBER_SIZE: f32 = 8.0;
pub const NAME_SIZE: f32 = 10.0;
pub const TICK: f32 = 3.0;
pub const LINE: f32 = 0.6;
/// The longer side of the area.
const SIDE: f32 = 320.0;
/// No cell of a heat map is larger than this, and the area is no thinner than that.
const LARGEST_CELL: f32 = 28.0;
const THINNEST: f32 = 110.0;
const TOP: f32 = 28.0;

pub struct Frame {
    /// The top left corner.
    pub at: Point,
    pub size: Point,
    /// The space between the axes and the outermost cells, which keeps dots off the axes.
    inset: f32,
    bounds: [[u64; 2]; 2],
}

fn number_width(number: u64) -> f32 {
    text_width(&number.to_string(), NUMBER_SIZE)
}

impl Frame {
    pub fn new(plot: &Plot, heat: Option<&Heat>) -> Self {
        let spans = plot.bounds.map(|bounds| span(bounds) as f32);
        // Both axes have one scale, unless that would leave a sliver.
        let unit = (SIDE / spans[0].max(spans[1])).min(LARGEST_CELL);
        let size = match heat {
            Some(heat) if heat.logarithmic => spans.map(|cells| (cells * LARGEST_CELL).min(SIDE)),
            Some(_) => spans.map(|cells| (cells * unit).max(THINNEST.min(cells * LARGEST_CELL))),
            None if plot.axes[1] == "value" => [SIDE, SIDE * 2.0 / 3.0],
            None => spans.map(|cells| (cells * unit).max(THINNEST)),
        };
        let left = MARGIN + NAME_SIZE + 6.0 + number_width(plot.bounds[1][1]) + 2.0 * TICK;
        let left = left.max(MARGIN + number_width(plot.bounds[0][0]) / 2.0);
        Self { at: [left, TOP], size, inset: if heat.is_some() { 0.0 } else { 4.0 }, bounds: plot.bounds }
    }

    pub fn right(&self) -> f32 {
        self.at[0] + self.size[0]
    }

    fn bottom(&self) -> f32 {
        self.at[1] + self.size[1]
    }

    /// The bottom right corner of all that the axes take.
    pub fn outer_corner(&self) -> Point {
        [
            self.right() + number_width(self.bounds[0][1]) / 2.0,
            self.bottom() + 2.0 * TICK + NUMBER_SIZE + NAME_SIZE + 6.0,
        ]
    }

    /// The middle of a cell.
    pub fn centre(&self, cell: [u64; 2]) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            self.inset + share(self.bounds[axis], cell[axis]) as f32 * (self.size[axis] - 2.0 * self.inset)
        });
        [self.at[0] + x, self.bottom() - y]
    }

    /// The size of a cell.
    pub fn cell(&self) -> Point {
        [0, 1].map(|axis| self.size[axis] / span(self.bounds[axis]) as f32)
    }

    /// The numbers along each axis, with their places.
    fn ticks(&self) -> [Vec<(u64, f32)>; 2] {
        let room = [number_width(self.bounds[0][1]) + 9.0, NUMBER_SIZE + 5.0];
        [0, 1].map(|axis| {
            let place = |tick: u64| {
                let mut cell = self.bounds.map(|[low, _]| low);
                cell[axis] = tick;
                (tick, self.centre(cell)[axis])
            };
            // Every cell has its number where there is room. Otherwise a few are enough.
            let fitting = (self.size[axis] / room[axis]) as u64;
            let most = if span(self.bounds[axis]) <= fitting { fitting } else { fitting.min(11) };
            ticks(self.bounds[axis], most).into_iter().map(place).collect()
        })
    }

    pub fn draw_grid(&self, drawing: &mut Drawing) {
        let [across, up] = self.ticks();
        let upright = across.into_iter().flat_map(|(_, x)| segment([x, self.at[1]], [x, self.bottom()]));
        let level = up.into_iter().flat_map(|(_, y)| segment([self.at[0], y], [self.right(), y]));
        drawing.stroke(upright.chain(level), Colour::FAINT, LINE / 2.0);
    }

    pub fn draw_axes(&self, drawing: &mut Drawing, names: &[String; 2]) {
        let ([left, top], bottom, [across, up]) = (self.at, self.bottom(), self.ticks());
        let mut lines = vec![PathPart::Rectangle(self.at, self.size)];
        for (tick, x) in across {
            lines.extend(segment([x, bottom], [x, bottom + TICK]));
            drawing.text(tick.to_string(), [x, bottom + 2.0 * TICK + NUMBER_SIZE / 2.0], NUMBER_SIZE, Anchor::Middle);
        }
        for (tick, y) in up {
            lines.extend(segment([left - TICK, y], [left, y]));
            drawing.text(tick.to_string(), [left - 2.0 * TICK, y], NUMBER_SIZE, Anchor::End);
        }
        drawing.stroke(lines, Colour::INK, LINE);
        let below = self.outer_corner()[1] - NAME_SIZE / 2.0 - 1.0;
        drawing.text(&names[0], [left + self.size[0] / 2.0, below], NAME_SIZE, Anchor::Middle);
        let name =
            Label::new(&names[1], [MARGIN + NAME_SIZE / 2.0, top + self.size[1] / 2.0], NAME_SIZE, Anchor::Middle);
        drawing.items.push(Item::Text(Label { is_upright: true, ..name }));
    }
}

/// The side of a swatch, and the height of its line.
const SWATCH: f32 = 9.0;
const LINE_HEIGHT: f32 = 13.0;
const BAR_HEIGHT: f32 = 150.0;

pub struct Legend {
    left: f32,
    /// How far it reaches so far.
    pub right: f32,
    pub bottom: f32,
}

impl Legend {
    pub fn beside(frame: &Frame) -> Self {
        Self { left: frame.right() + 12.0, right: 0.0, bottom: frame.at[1] }
    }

    fn write(&mut self, drawing: &mut Drawing, text: &str, at: Point, size: f32) {
        drawing.text(text, at, size, Anchor::Start);
        self.right = self.right.max(at[0] + text_width(text, size));
    }

    pub fn heading(&mut self, drawing: &mut Drawing, text: &str) {
        self.write(drawing, text, [self.left, self.bottom + NAME_SIZE / 2.0], NAME_SIZE);
        self.bottom += NAME_SIZE + 6.0;
    }

    /// Adds a line of text, and gives the middle of the place before it, for its symbol.
    pub fn entry(&mut self, drawing: &mut Drawing, text: &str) -> Point {
        let middle = self.bottom + SWATCH / 2.0;
        self.write(drawing, text, [self.left + SWATCH + 4.0, middle], NUMBER_SIZE);
        self.bottom += LINE_HEIGHT;
        [self.left + SWATCH / 2.0, middle]
    }

    pub fn swatch(&mut self, drawing: &mut Drawing, text: &str, colour: Colour) {
        let corner = self.entry(drawing, text).map(|middle| middle - SWATCH / 2.0);
        drawing.fill([PathPart::Rectangle(corner, [SWATCH; 2])], colour);
    }

    /// The whole scale of colours, with labels at shares of its height.
    pub fn bar(&mut self, drawing: &mut Drawing, labels: &[(String, f64)]) {
        let (at, size) = ([self.left, self.bottom + 2.0], [SWATCH, BAR_HEIGHT]);
        let palette = (0..=255).map(|step| palette::ramp(f64::from(step) / 255.0)).collect();
        drawing.items.push(Item::Pixels(Raster { at, size, columns: 1, palette, pixels: (0..=255).rev().collect() }));
        let mut lines = vec![PathPart::Rectangle(at, size)];
        for (label, share) in labels {
            let [x, y] = [at[0] + SWATCH, at[1] + (1.0 - *share as f32) * BAR_HEIGHT];
            lines.extend(segment([x, y], [x + TICK, y]));
            self.write(drawing, label, [x + 2.0 * TICK, y], NUMBER_SIZE);
        }
        drawing.stroke(lines, Colour::INK, LINE);
        self.bottom += BAR_HEIGHT + LINE_HEIGHT;
    }
}
