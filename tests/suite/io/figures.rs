//! Figures in SVG and PDF, read back from their files.

use std::fs;
use std::io::Read;

use crate::common::Scratch;

fn file(commands: &str, name: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.run(&format!("{commands} into {name}")).ok();
    fs::read(scratch.path(name)).unwrap()
}

fn svg(commands: &str) -> String {
    String::from_utf8(file(commands, "f.svg")).unwrap()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
}

/// Each text of an SVG, with its place.
fn texts(svg: &str) -> Vec<(String, [f32; 2])> {
    let text = |line: &str| {
        let content = line.split_once('>').unwrap().1.strip_suffix("</text>").unwrap();
        (content.to_owned(), ["x", "y"].map(|name| attribute(line, name).parse().unwrap()))
    };
    svg.lines().filter(|line| line.starts_with("<text")).map(text).collect()
}

fn words(svg: &str) -> Vec<String> {
    texts(svg).into_iter().map(|(text, _)| text).collect()
}

/// The number in the cell over a tick of the horizontal axis and beside one of the vertical.
fn number_at(svg: &str, [x, y]: [u64; 2]) -> Option<String> {
    let texts = texts(svg);
    let places = |tick: u64| texts.iter().filter(move |(text, _)| *text == tick.to_string()).map(|&(_, at)| at);
    let across = places(x).max_by(|a, b| a[1].total_cmp(&b[1]))?[0];
    let up = places(y).min_by(|a, b| a[0].total_cmp(&b[0]))?[1];
    let is_there = |at: &[f32; 2]| (at[0] - across).abs() < 1.0 && (at[1] - up).abs() < 1.0;
    texts.iter().find(|(_, at)| is_there(at)).map(|(text, _)| text.clone())
}

#[test]
fn each_cell_has_its_number_where_its_ticks_meet() {
    let figure = svg("use nim(2); plot x1<=3 x2=2..7");
    for (x, y) in (0..=3).flat_map(|x| (2..=7).map(move |y| (x, y))) {
        assert_eq!(number_at(&figure, [x, y]), Some((x ^ y).to_string()), "{x} {y}");
    }
    assert!(["nim(2)", "x1", "x2", "value"].iter().all(|label| words(&figure).contains(&label.to_string())));
    // Values past a float's 24 bits stay exact.
    assert!(
        words(&svg("use nim(2); plot x1=100000000..100000001 x2<=1"))
            .iter()
            .filter(|text| *text == "100000001")
            .count()
            >= 3
    );
}

#[test]
fn a_few_values_have_a_colour_each() {
    let figure = svg("use nim(2); plot max<=3");
    let fills: Vec<(&str, usize)> = figure
        .lines()
        .filter(|line| line.starts_with("<path fill=\"#"))
        .map(|line| (attribute(line, "fill"), line.matches('z').count()))
        .collect();
    let (cells, swatches) = fills.split_at(4);
    assert!(cells.iter().zip(swatches).all(|(cell, swatch)| cell.0 == swatch.0 && (cell.1, swatch.1) == (4, 1)));
    assert_eq!(swatches.iter().map(|swatch| swatch.0).collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
fn p_positions_are_marked_on_request() {
    let rings = |commands: &str| {
        let figure = svg(commands);
        let marks = figure.lines().find(|line| line.contains("stroke=\"#d55e00\""));
        assert_eq!(marks.is_some(), words(&figure).contains(&"P-positions".into()));
        marks.map_or(0, |line| attribute(line, "d").matches('M').count())
    };
    assert_eq!(rings("use wythoff; plot max<=7"), 0);
    assert_eq!(rings("use wythoff; plot max<=7 mark"), 7);
    // Remoteness is even at the same positions.
    assert_eq!(rings("use remoteness(wythoff); plot max<=7 mark"), 7);
    assert_eq!(rings("use grundy; plot heap<=12 mark"), 6);
}

#[test]
fn a_plot_of_welters_game_counts_words_by_popcount_and_value() {
    let (scratch, figure) = (Scratch::new(), svg("plot length=6"));
    let groups = scratch.rows("welter", "count length=6 by popcount,value");
    assert!(groups.len() > 20 && words(&figure).contains(&"welter, length 6".into()));
    for group in groups {
        let [popcount, value, count] = group.split(',').collect::<Vec<_>>()[..] else { panic!("{group}") };
        assert_eq!(number_at(&figure, [popcount, value].map(|number| number.parse().unwrap())).as_deref(), Some(count));
    }
    assert_eq!(number_at(&figure, [0, 1]), None);
}

#[test]
fn a_large_plot_stays_a_small_file() {
    for commands in ["use wythoff; plot max<=150", "use kayles; plot heap<=30000"] {
        for name in ["f.svg", "f.pdf"] {
            let size = file(commands, name).len();
            assert!((2_000..150_000).contains(&size), "{commands} into {name}: {size} bytes");
        }
    }
}

/// The texts on the page of a PDF, by way of its own table from glyphs to Unicode.
fn texts_of(pdf: &[u8]) -> Vec<String> {
    let hex = |digits: &str| u32::from_str_radix(digits, 16).ok();
    let pair = |line: &str| {
        let (glyph, letter) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
        Some((hex(glyph)?, char::from_u32(hex(letter)?)?))
    };
    let letters: std::collections::BTreeMap<u32, char> =
        String::from_utf8_lossy(pdf).lines().filter_map(pair).collect();
    let inflated = memchr::memmem::find_iter(pdf, b"\nstream\n").filter_map(|start| {
        let mut page = String::new();
        flate2::read::ZlibDecoder::new(&pdf[start + 8..]).read_to_string(&mut page).ok().map(|_| page)
    });
    let text = |string: &str| unescaped(string).chunks(2).map(|glyph| letters[&(256 * glyph[0] + glyph[1])]).collect();
    inflated
        .collect::<String>()
        .lines()
        .filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj"))
        .map(text)
        .collect()
}

/// The bytes of a PDF's string.
fn unescaped(string: &str) -> Vec<u32> {
    let (mut letters, mut bytes) = (string.chars(), Vec::new());
    while let Some(letter) = letters.next() {
        let escaped = (letter == '\\').then(|| letters.next().unwrap());
        bytes.push(match escaped {
            Some(digit @ '0'..='7') => {
                u32::from_str_radix(&String::from_iter([digit].into_iter().chain(letters.by_ref().take(2))), 8).unwrap()
            }
            Some(name) => "btn fr".find(name).map_or(name.into(), |place| 8 + place as u32),
            None => letter.into(),
        });
    }
    bytes
}

#[test]
fn a_pdf_has_the_same_texts_as_the_svg() {
    for commands in ["use wythoff; plot max<=4 mark", "show 001101", "use nim(3); show 3 0 100"] {
        let pdf = file(commands, "f.pdf");
        assert!(pdf.starts_with(b"%PDF-1.4") && pdf.ends_with(b"%%EOF"));
        assert_eq!(texts_of(&pdf), words(&svg(commands)));
    }
}

#[test]
fn a_position_is_drawn_with_its_hook_lengths() {
    let expected = "0|1|2|3|4|5|partition [3,2,2], with hook lengths|5|4|1|3|2|2|1|value 7, outcome N";
    assert_eq!(words(&svg("show 001101")).join("|"), expected);
}

#[test]
fn markup_in_a_title_stays_text() {
    use grundydb::internals::formats::figure::drawing::{Anchor, Drawing};
    let mut drawing = Drawing { title: "</title>&".into(), ..Drawing::default() };
    drawing.text("<script>\x1b", [0.0; 2], 9.0, Anchor::Start);
    let svg = String::from_utf8(grundydb::internals::formats::figure::svg(&drawing).unwrap()).unwrap();
    assert!(svg.contains("<title>&lt;/title&gt;&amp;</title>") && svg.contains(">&lt;script&gt;\\u{1b}</text>"));
}
