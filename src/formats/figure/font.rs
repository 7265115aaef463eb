//! The one font that figures are measured in, and that a PDF and a PNG are set in.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

/// DejaVu Sans Condensed is nearly as wide as Helvetica, which an SVG names.
pub fn bytes() -> &'static [u8] {
    dejavu::sans_condensed::regular()
}

pub static FACE: LazyLock<Face<'static>> = LazyLock::new(|| Face::parse(bytes(), 0).expect("the font is sound"));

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
