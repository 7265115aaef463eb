//! Plots and pictures of positions: as text, and as a [`drawing`] that becomes SVG, PDF or PNG.

mod bitmap;
mod chart;
mod diagram;
mod diagram_drawing;
mod diagram_text;
pub mod drawing;
mod graph_drawing;
mod heat;
mod image;
mod palette;
mod pdf;
pub mod plot;
mod scale;
mod svg;
mod terminal;

pub use diagram::Diagram;
pub use diagram_text::diagram_text;
pub use image::{ImageFormat, diagram_image, image};
pub use pdf::pdf;
pub use svg::svg;
#[cfg(feature = "shell")]
pub use terminal::Colours;
pub use terminal::{Terminal, text};
