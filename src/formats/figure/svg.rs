//! A drawing as SVG.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::drawing::{Anchor, Colour, Drawing, Item, Label, PathPart, Point, Raster, rounded};
use crate::base::error::{Error, Result};
use crate::base::text::printable;

fn escaped(text: &str) -> String {
    // XML has no way to write the two characters that are not characters.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn pair(point: Point) -> String {
    format!("{} {}", rounded(point[0]), rounded(point[1]))
}

fn outline(steps: &[PathPart]) -> String {
    let step = |step: &PathPart| match *step {
        PathPart::Move(to) => format!("M{}", pair(to)),
        PathPart::Line(to) => format!("L{}", pair(to)),
        PathPart::Curve([first, second, to]) => format!("C{} {} {}", pair(first), pair(second), pair(to)),
        PathPart::Rectangle(at, size) => {
            let [width, height] = size.map(rounded);
            format!("M{}h{width}v{height}h{}z", pair(at), -width)
        }
        PathPart::Circle([x, y], radius) => {
            let (arc, diameter) = (format!("a{} 0 1 0", pair([radius; 2])), 2.0 * rounded(radius));
            format!("M{}{arc} {diameter} 0{arc} {} 0z", pair([x - radius, y]), -diameter)
        }
    };
    steps.iter().map(step).collect()
}

fn text(label: &Label) -> String {
    let [x, y] = label.at.map(rounded);
    let mut attributes = format!(r#"x="{x}" y="{}" font-size="{}""#, rounded(y + label.drop()), rounded(label.size));
    match label.anchor {
        Anchor::Start => attributes += r#" text-anchor="start""#,
        Anchor::Middle => {}
        Anchor::End => attributes += r#" text-anchor="end""#,
    }
    if label.colour != Colour::INK {
        attributes += &format!(r#" fill="{}""#, hex(label.colour));
    }
    if label.is_upright {
        attributes += &format!(r#" transform="rotate(-90 {x} {y})""#);
    }
    format!("<text {attributes}>{}</text>", escaped(&label.text))
}

fn png(raster: &Raster) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, raster.columns as u32, raster.rows() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(raster.palette_bytes());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&raster.pixels)?;
    writer.finish()?;
    Ok(bytes)
}

fn pixels(raster: &Raster) -> Result<String> {
    let data = BASE64_STANDARD.encode(png(raster).map_err(|cause| Error::io("encode the picture", &cause.into()))?);
    let ([x, y], [width, height]) = (raster.at.map(rounded), raster.size.map(rounded));
    let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none""#);
    Ok(format!(r#"<image {place} xlink:href="data:image/png;base64,{data}"/>"#))
}

fn element(item: &Item) -> Result<String> {
    let pen = |colour: Colour, width: f32| {
        format!(r#"fill="none" stroke="{}" stroke-width="{}""#, hex(colour), rounded(width))
    };
    Ok(match item {
        Item::Fill(steps, colour) => format!(r#"<path fill="{}" d="{}"/>"#, hex(*colour), outline(steps)),
        Item::Stroke(steps, colour, width) => format!(r#"<path {} d="{}"/>"#, pen(*colour, *width), outline(steps)),
        Item::Dots(centres, colour, diameter) => {
            let dots: String = centres.iter().map(|&centre| format!("M{}h.01", pair(centre))).collect();
            format!(r#"<path {} stroke-linecap="round" d="{dots}"/>"#, pen(*colour, *diameter))
        }
        Item::Text(label) => text(label),
        Item::Pixels(raster) => pixels(raster)?,
    })
}

/// The bytes of the file.
pub fn svg(drawing: &Drawing) -> Result<Vec<u8>> {
    let [width, height] = drawing.size.map(f32::ceil);
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#.to_owned(),
        format!(r#"  width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}""#),
        format!(r#"  font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="{}">"#, hex(Colour::INK)),
        format!("<title>{}</title>", escaped(&drawing.title)),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(Colour::PAPER)),
    ];
    for item in &drawing.items {
        lines.push(element(item)?);
    }
    lines.push("</svg>\n".into());
    Ok(lines.join("\n").into_bytes())
}
