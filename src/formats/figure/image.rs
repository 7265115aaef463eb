//! The files that a figure can become.

use std::fmt;

use super::diagram::Diagram;
use super::plot::Plot;
use super::{bitmap, chart, diagram_drawing, pdf, svg};
use crate::base::error::{Error, Result};

/// A way to write a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ImageFormat {
    Png,
    Svg,
    Pdf,
}

impl fmt::Display for ImageFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "PNG",
            Self::Svg => "SVG",
            Self::Pdf => "PDF",
        })
    }
}

/// The bytes of a plot's file.
pub fn image(plot: &Plot, format: ImageFormat) -> Result<Vec<u8>> {
    match format {
        ImageFormat::Png => bitmap::png(&chart::draw(plot)),
        ImageFormat::Svg => svg::svg(&chart::draw(plot)),
        ImageFormat::Pdf => pdf::pdf(&chart::draw(plot)),
    }
}

/// The bytes of a position's file.
pub fn diagram_image(diagram: &Diagram, format: ImageFormat) -> Result<Vec<u8>> {
    match format {
        ImageFormat::Png => Err(Error::input("only `plot` writes a PNG")),
        ImageFormat::Svg => svg::svg(&diagram_drawing::draw(diagram)),
        ImageFormat::Pdf => pdf::pdf(&diagram_drawing::draw(diagram)),
    }
}
