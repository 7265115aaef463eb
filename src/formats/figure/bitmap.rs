//! A drawing as a PNG.

use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::drawing::{self, Colour, Drawing, FACE, Item, Label, PathPart, Raster};
use crate::base::error::{Error, Result};
use crate::base::text::printable;

/// The pixels in a point, which makes 216 to the inch.
const SCALE: f32 = 3.0;

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn outline(steps: impl IntoIterator<Item = PathPart>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for step in steps {
        match step {
            PathPart::Move([x, y]) => path.move_to(x, y),
            PathPart::Line([x, y]) => path.line_to(x, y),
            PathPart::Curve([[x1, y1], [x2, y2], [x, y]]) => path.cubic_to(x1, y1, x2, y2, x, y),
            PathPart::Rectangle([x, y], [width, height]) => {
                Rect::from_xywh(x, y, width, height).into_iter().for_each(|rectangle| path.push_rect(rectangle));
            }
            PathPart::Circle([x, y], radius) => path.push_circle(x, y, radius),
        }
    }
    path.finish()
}

/// Receives the outline of a glyph.
struct Glyph(PathBuilder);

impl ttf_parser::OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn fill(page: &mut Pixmap, path: Option<Path>, colour: Colour, place: Transform) {
    if let Some(path) = path {
        page.fill_path(&path, &paint(colour), FillRule::Winding, place.post_scale(SCALE, SCALE), None);
    }
}

fn write(page: &mut Pixmap, label: &Label) {
    let [a, b, c, d, x, y] = label.matrix();
    let (mut pen, unit) = (Transform::from_row(a, b, c, d, x, y), drawing::scaled(1u8) * label.size);
    for glyph in printable(&label.text).chars().map(drawing::glyph) {
        let mut shape = Glyph(PathBuilder::new());
        FACE.outline_glyph(glyph, &mut shape);
        fill(page, shape.0.finish(), label.colour, pen.pre_scale(unit, unit));
        pen = pen.pre_translate(drawing::advance(glyph) * label.size, 0.0);
    }
}

/// Gives each pixel the colour of the cell under it, so that no two values blend into a third.
fn stretch(page: &mut Pixmap, raster: &Raster) {
    let ([left, top], [width, height]) =
        (raster.at.map(|at| (SCALE * at) as usize), raster.size.map(|side| (SCALE * side) as usize));
    let line = page.width() as usize;
    for (y, pixels) in page.data_mut().as_chunks_mut::<4>().0.chunks_mut(line).skip(top).take(height).enumerate() {
        let cells = &raster.pixels[y * raster.rows() / height * raster.columns..];
        for (x, pixel) in pixels.iter_mut().skip(left).take(width).enumerate() {
            pixel[..3].copy_from_slice(&raster.palette[usize::from(cells[x * raster.columns / width])].0);
        }
    }
}

fn encode(page: &Pixmap) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, page.width(), page.height());
    encoder.set_color(png::ColorType::Rgb);
    let opaque: Vec<u8> = page.data().chunks(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&opaque)?;
    writer.finish()?;
    Ok(bytes)
}

/// The bytes of the file.
pub fn png(drawing: &Drawing) -> Result<Vec<u8>> {
    let [width, height] = drawing.size.map(|side| (SCALE * side).ceil() as u32);
    let mut page = Pixmap::new(width, height).ok_or_else(|| Error::limit("the picture is too large for a PNG"))?;
    page.fill(tiny_skia::Color::WHITE);
    for item in &drawing.items {
        match item {
            Item::Fill(steps, colour) => {
                fill(&mut page, outline(steps.iter().copied()), *colour, Transform::identity())
            }
            Item::Stroke(steps, colour, width) => {
                let pen = Stroke { width: *width, line_cap: LineCap::Butt, ..Stroke::default() };
                if let Some(path) = outline(steps.iter().copied()) {
                    page.stroke_path(&path, &paint(*colour), &pen, Transform::from_scale(SCALE, SCALE), None);
                }
            }
            Item::Dots(centres, colour, diameter) => {
                for &centre in centres {
                    fill(
                        &mut page,
                        outline([PathPart::Circle(centre, diameter / 2.0)]),
                        *colour,
                        Transform::identity(),
                    );
                }
            }
            Item::Text(label) => write(&mut page, label),
            Item::Pixels(raster) => stretch(&mut page, raster),
        }
    }
    encode(&page).map_err(|cause| Error::io("encode the picture", &cause.into()))
}
