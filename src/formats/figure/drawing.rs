//! A vector figure, whatever file it becomes. Lengths are in points, from the top left corner.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use crate::base::text::printable;

/// A place, or a size: across, then down.
pub type Point = [f32; 2];

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The colour of text and lines.
    pub const INK: Self = Self([32, 32, 32]);
    /// The colour of lines that only guide the eye.
    pub const FAINT: Self = Self([224, 224, 224]);
    /// The colour of the page.
    pub const PAPER: Self = Self([255, 255, 255]);

    /// The colour of text that can be read on this one.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(f32::from);
        if 0.299 * red + 0.587 * green + 0.114 * blue < 128.0 { Self::PAPER } else { Self([0; 3]) }
    }
}

/// One step of an outline.
#[derive(Clone, Copy, Debug)]
pub enum PathPart {
    /// Starts a new outline.
    Move(Point),
    /// A straight line.
    Line(Point),
    /// A cubic Bézier curve: two control points, then its end.
    Curve([Point; 3]),
    /// A whole rectangle: its top left corner, and its size.
    Rectangle(Point, Point),
    /// A whole circle: its centre, and its radius.
    Circle(Point, f32),
}

/// Which point of a text lies at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A line of text. Its place is at half the height of its capitals.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Label {
    pub text: String,
    pub at: Point,
    pub size: f32,
    pub anchor: Anchor,
    pub colour: Colour,
    /// Whether it reads upwards.
    pub is_upright: bool,
}

impl Label {
    /// Level text in ink.
    pub fn new(text: impl Into<String>, at: Point, size: f32, anchor: Anchor) -> Self {
        Self { text: text.into(), at, size, anchor, colour: Colour::INK, is_upright: false }
    }

    /// What takes a point of its glyphs, with y upwards from the start of the baseline, to the page.
    pub(super) fn matrix(&self) -> [f32; 6] {
        let share = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let (before, [x, y]) = (share * text_width(&printable(&self.text), self.size), self.at);
        match self.is_upright {
            false => [1.0, 0.0, 0.0, -1.0, x - before, y + self.drop()],
            true => [0.0, -1.0, -1.0, 0.0, x + self.drop(), y + before],
        }
    }

    /// How far the baseline lies below its place.
    pub(super) fn drop(&self) -> f32 {
        0.36 * self.size
    }
}

/// Pixels of up to 256 colours, by rows from the top, stretched over a rectangle.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Raster {
    pub at: Point,
    pub size: Point,
    pub columns: usize,
    pub palette: Vec<Colour>,
    pub pixels: Vec<u8>,
}

impl Raster {
    pub(super) fn rows(&self) -> usize {
        self.pixels.len() / self.columns
    }

    pub(super) fn palette_bytes(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|colour| colour.0).collect()
    }
}

/// Something drawn.
#[derive(Clone, Debug)]
pub enum Item {
    /// Outlines, filled.
    Fill(Vec<PathPart>, Colour),
    /// Outlines, traced with a line of this width.
    Stroke(Vec<PathPart>, Colour, f32),
    /// Discs of one diameter. Many take far less room this way than as circles.
    Dots(Vec<Point>, Colour, f32),
    /// Text.
    Text(Label),
    /// Pixels.
    Pixels(Raster),
}

/// A page, whose later items cover the earlier.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Drawing {
    /// What the file says of itself. It is not drawn.
    pub title: String,
    pub size: Point,
    pub items: Vec<Item>,
}

impl Drawing {
    /// Fills outlines.
    pub fn fill(&mut self, steps: impl IntoIterator<Item = PathPart>, colour: Colour) {
        let steps: Vec<PathPart> = steps.into_iter().collect();
        self.items.extend((!steps.is_empty()).then_some(Item::Fill(steps, colour)));
    }

    /// Traces outlines.
    pub fn stroke(&mut self, steps: impl IntoIterator<Item = PathPart>, colour: Colour, width: f32) {
        let steps: Vec<PathPart> = steps.into_iter().collect();
        self.items.extend((!steps.is_empty()).then_some(Item::Stroke(steps, colour, width)));
    }

    /// Adds discs.
    pub fn dots(&mut self, centres: Vec<Point>, colour: Colour, diameter: f32) {
        self.items.extend((!centres.is_empty()).then_some(Item::Dots(centres, colour, diameter)));
    }

    /// Adds level text in ink.
    pub fn text(&mut self, text: impl Into<String>, at: Point, size: f32, anchor: Anchor) {
        self.items.push(Item::Text(Label::new(text, at, size, anchor)));
    }
}

/// The steps of a straight line.
pub fn segment(from: Point, to: Point) -> [PathPart; 2] {
    [PathPart::Move(from), PathPart::Line(to)]
}

/// The width of a text of this size.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(|c| advance(glyph(c))).sum::<f32>() * size
}

/// A length to a hundredth of a point, which keeps files small.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// DejaVu Sans Condensed is nearly as wide as Helvetica, which an SVG names.
pub(super) fn bytes() -> &'static [u8] {
    dejavu::sans_condensed::regular()
}

pub(super) static FACE: LazyLock<Face<'static>> = LazyLock::new(|| Face::parse(bytes(), 0).expect("the font is sound"));

/// The glyph of a character, or that of a missing one.
pub fn glyph(c: char) -> GlyphId {
    FACE.glyph_index(c).unwrap_or_default()
}

/// A length in the font's own units, as a share of its size.
pub fn scaled(units: impl Into<f32>) -> f32 {
    units.into() / f32::from(FACE.units_per_em())
}

/// How far a glyph moves the pen, as a share of the font's size.
pub fn advance(glyph: GlyphId) -> f32 {
    scaled(FACE.glyph_hor_advance(glyph).unwrap_or(0))
}
