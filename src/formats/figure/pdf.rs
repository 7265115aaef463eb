//! A drawing as a PDF of one page, as large as the drawing.

use std::collections::BTreeMap;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use super::drawing::{self, Colour, Drawing, FACE, Item, Label, PathPart, Point, Raster, rounded};
use crate::base::error::{Error, Result};
use crate::base::text::printable;

const FONT: Name = Name(b"F");
/// How far the control points of a quarter circle lie from its ends, as a share of the radius.
const KAPPA: f32 = 0.552_284_8;

fn deflated(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).map_err(|cause| Error::io("encode the picture", &cause))
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.0.map(|part| (f32::from(part) / 0.255).round() / 1000.0)
}

fn curve(content: &mut Content, points: [Point; 3]) {
    let [[x1, y1], [x2, y2], [x3, y3]] = points.map(|point| point.map(rounded));
    content.cubic_to(x1, y1, x2, y2, x3, y3);
}

fn circle(content: &mut Content, [x, y]: Point, radius: f32) {
    content.move_to(rounded(x + radius), rounded(y));
    for [across, down] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
        // Each quarter starts along this direction, and ends at right angles to it.
        let turned = |[along, aside]: Point| {
            [x + radius * (along * across - aside * down), y + radius * (along * down + aside * across)]
        };
        curve(content, [[1.0, KAPPA], [KAPPA, 1.0], [0.0, 1.0]].map(turned));
    }
    content.close_path();
}

fn outline(content: &mut Content, steps: &[PathPart]) {
    for &step in steps {
        match step {
            PathPart::Move([x, y]) => _ = content.move_to(rounded(x), rounded(y)),
            PathPart::Line([x, y]) => _ = content.line_to(rounded(x), rounded(y)),
            PathPart::Curve(points) => curve(content, points),
            PathPart::Rectangle([x, y], [width, height]) => {
                content.rect(rounded(x), rounded(y), rounded(width), rounded(height));
            }
            PathPart::Circle(centre, radius) => circle(content, centre, radius),
        }
    }
}

/// The glyphs that a file uses, numbered afresh, with the character of each.
#[derive(Default)]
struct Subset {
    numbers: GlyphRemapper,
    characters: BTreeMap<u16, char>,
}

impl Subset {
    fn encode(&mut self, c: char) -> [u8; 2] {
        let number = self.numbers.remap(drawing::glyph(c).0);
        self.characters.insert(number, c);
        number.to_be_bytes()
    }

    /// Embeds the glyphs as the font `id`, whose parts take the four ids after it.
    fn embed(&self, pdf: &mut Pdf, id: i32) -> Result<()> {
        const NAME: Name = Name(b"GRUNDY+DejaVuSansCondensed");
        const SYSTEM: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        let [whole, glyphs, descriptor, file, unicode] = [0, 1, 2, 3, 4].map(|part| Ref::new(id + part));
        pdf.type0_font(whole)
            .base_font(NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(unicode);

        let mut cid = pdf.cid_font(glyphs);
        cid.subtype(CidFontType::Type2).base_font(NAME).system_info(SYSTEM).font_descriptor(descriptor);
        cid.cid_to_gid_map_predefined(Name(b"Identity"));
        cid.widths()
            .consecutive(0, self.numbers.remapped_gids().map(|glyph| 1000.0 * drawing::advance(GlyphId(glyph))));
        cid.finish();

        let (thousandths, bounds) = (|units: i16| 1000.0 * drawing::scaled(units), FACE.global_bounding_box());
        let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        let mut about = pdf.font_descriptor(descriptor);
        about.name(NAME).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top)).italic_angle(0.0);
        about.ascent(thousandths(FACE.ascender())).descent(thousandths(FACE.descender()));
        about.cap_height(thousandths(FACE.ascender())).stem_v(80.0).font_file2(file);
        about.finish();

        let bytes = subsetter::subset(drawing::bytes(), 0, &self.numbers);
        let bytes = bytes.map_err(|cause| Error::io("embed the font", &io::Error::other(cause)))?;
        pdf.stream(file, &deflated(&bytes)?).filter(Filter::FlateDecode).pair(Name(b"Length1"), bytes.len() as i32);
        let mut map = UnicodeCmap::new(Name(b"Custom"), SYSTEM);
        self.characters.iter().for_each(|(&number, &c)| map.pair(number, c));
        pdf.cmap(unicode, &map.finish());
        Ok(())
    }
}

fn text(content: &mut Content, label: &Label, subset: &mut Subset) {
    let glyphs: Vec<u8> = printable(&label.text).chars().flat_map(|c| subset.encode(c)).collect();
    let [red, green, blue] = shares(label.colour);
    content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, rounded(label.size));
    content.set_text_matrix(label.matrix().map(rounded)).show(Str(&glyphs)).end_text();
}

fn set_pen(content: &mut Content, colour: Colour, width: f32, cap: LineCapStyle) {
    let [red, green, blue] = shares(colour);
    content.set_stroke_rgb(red, green, blue).set_line_width(rounded(width)).set_line_cap(cap);
}

fn image_name(place: usize) -> String {
    format!("I{place}")
}

/// The page's operators, and the rasters that they name.
fn operators<'a>(drawing: &'a Drawing, height: f32, subset: &mut Subset) -> (Vec<u8>, Vec<&'a Raster>) {
    let (mut content, mut rasters) = (Content::new(), Vec::new());
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
    for item in &drawing.items {
        match item {
            Item::Fill(steps, colour) => {
                let [red, green, blue] = shares(*colour);
                outline(content.set_fill_rgb(red, green, blue), steps);
                content.fill_nonzero();
            }
            Item::Stroke(steps, colour, width) => {
                set_pen(&mut content, *colour, *width, LineCapStyle::ButtCap);
                outline(&mut content, steps);
                content.stroke();
            }
            Item::Dots(centres, colour, diameter) => {
                set_pen(&mut content, *colour, *diameter, LineCapStyle::RoundCap);
                centres
                    .iter()
                    .for_each(|&centre| outline(&mut content, &[PathPart::Move(centre), PathPart::Line(centre)]));
                content.stroke();
            }
            Item::Text(label) => text(&mut content, label, subset),
            Item::Pixels(raster) => {
                let ([x, y], [width, height]) = (raster.at, raster.size);
                content.save_state().transform([width, 0.0, 0.0, -height, x, y + height]);
                content.x_object(Name(image_name(rasters.len()).as_bytes())).restore_state();
                rasters.push(raster);
            }
        }
    }
    (content.finish().to_vec(), rasters)
}

fn add_image(pdf: &mut Pdf, id: Ref, raster: &Raster) -> Result<()> {
    let pixels = deflated(&raster.pixels)?;
    let mut image = pdf.image_xobject(id, &pixels);
    image.filter(Filter::FlateDecode);
    image.width(raster.columns as i32).height(raster.rows() as i32).bits_per_component(8);
    image.color_space().indexed(Name(b"DeviceRGB"), raster.palette.len() as i32 - 1, &raster.palette_bytes());
    Ok(())
}

/// The bytes of the file. It embeds its font, as publishers demand.
pub fn pdf(drawing: &Drawing) -> Result<Vec<u8>> {
    let [catalog, pages, page_id, contents, about, font] = [1, 2, 3, 4, 5, 6].map(Ref::new);
    let image_id = |place: usize| Ref::new(11 + place as i32);
    let mut subset = Subset::default();
    let [width, height] = drawing.size.map(f32::ceil);
    let (operators, rasters) = operators(drawing, height, &mut subset);

    let mut pdf = Pdf::new();
    // pdfLaTeX warns of any later version.
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page_id]).count(1);
    pdf.document_info(about).title(TextStr(&printable(&drawing.title))).producer(TextStr("grundydb"));
    subset.embed(&mut pdf, font.get())?;
    pdf.stream(contents, &deflated(&operators)?).filter(Filter::FlateDecode);
    for (place, raster) in rasters.iter().enumerate() {
        add_image(&mut pdf, image_id(place), raster)?;
    }

    let mut page = pdf.page(page_id);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
    let mut resources = page.resources();
    resources.fonts().pair(FONT, font);
    let mut images = resources.x_objects();
    (0..rasters.len()).for_each(|place| _ = images.pair(Name(image_name(place).as_bytes()), image_id(place)));
    images.finish();
    resources.finish();
    page.finish();
    Ok(pdf.finish())
}
