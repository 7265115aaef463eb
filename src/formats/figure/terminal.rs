//! A plot in text: coloured half blocks, shades where there is no colour, and Braille dots for points.

use anstyle::{Color, RgbColor, Style};

use super::drawing::Colour;
use super::heat::Heat;
use super::palette;
use super::plot::{LOSING, Marks, Plot};
use super::scale::{slot, span, ticks};

/// From least to greatest.
const SHADES: [char; 9] = ['.', ':', '-', '=', '+', '*', '#', '%', '@'];
/// The part of the scale that is used. Its ends are lost on a black and on a white background.
const VISIBLE: [f64; 2] = [0.22, 0.88];
/// The columns and lines that a plot takes in a file.
const PAGE: [usize; 2] = [80, 40];
/// What stands for a P-position.
const MARK: &str = "P";

/// The colours that a terminal shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    /// None, as in a file.
    #[default]
    None,
    /// The 256 of xterm.
    #[cfg(feature = "shell")]
    Palette,
    /// Any.
    Full,
}

/// Where a picture in text goes. By default that is a file or a pipe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terminal {
    /// Its columns and lines, if it has a size.
    pub size: Option<[usize; 2]>,
    /// Its colours.
    pub colours: Colours,
}

/// The characters of a picture, by lines from the bottom up.
type Spots = Vec<Vec<String>>;

fn paint(share: f64, colours: Colours) -> Color {
    let Colour([red, green, blue]) = palette::ramp(VISIBLE[0] + share * (VISIBLE[1] - VISIBLE[0]));
    if colours == Colours::Full {
        return RgbColor(red, green, blue).into();
    }
    // The nearest of the 6 by 6 by 6 colours that every terminal has.
    let step = |part: u8| if part < 48 { 0 } else { (part.max(75) - 35) / 40 };
    Color::Ansi256((16 + 36 * step(red) + 6 * step(green) + step(blue)).into())
}

fn shade(share: f64) -> char {
    SHADES[(share * (SHADES.len() - 1) as f64).round() as usize]
}

/// One character that shows two spots, one above the other.
fn half_blocks(lower: Option<f64>, upper: Option<f64>, colours: Colours) -> String {
    let (glyph, front, back) = match (lower, upper) {
        (None, None) => return " ".into(),
        (None, upper) => ('▀', upper, None),
        (lower, upper) => ('▄', lower, upper),
    };
    let paint = |share: f64| paint(share, colours);
    let style = Style::new().fg_color(front.map(paint)).bg_color(back.map(paint));
    format!("{style}{glyph}{style:#}")
}

fn heat_map(heat: &Heat, room: [usize; 2], colours: Colours) -> Spots {
    let per_line = if colours == Colours::None { 1 } else { 2 };
    // Cells are drawn as whole multiples where they fit, two columns to a line so that they look square.
    let zoom = (room[0] / (2 * heat.size[0])).min(room[1] / heat.size[1]).min(2);
    let size = if zoom > 0 {
        [2 * zoom * heat.size[0], per_line * zoom * heat.size[1]]
    } else {
        [heat.size[0].min(room[0]), heat.size[1].min(per_line * room[1])]
    };
    let at = |x: usize, y: usize| (y < size[1]).then(|| heat.shade([x, y], size)).flatten();
    let spot = |x: usize, y: usize| match colours {
        Colours::None => at(x, y).map_or(' ', shade).to_string(),
        _ => half_blocks(at(x, y), at(x, y + 1), colours),
    };
    (0..size[1]).step_by(per_line).map(|y| (0..size[0]).map(|x| spot(x, y)).collect()).collect()
}

fn scatter(points: &[[u64; 2]], bounds: [[u64; 2]; 2], room: [usize; 2]) -> Spots {
    // A Braille character has two columns of four dots; these are their bits from the bottom up.
    const DOTS: [[u32; 4]; 2] = [[0x40, 0x04, 0x02, 0x01], [0x80, 0x20, 0x10, 0x08]];
    let size = [0, 1].map(|axis| (span(bounds[axis]).min(room[axis] as u64) as usize).max(1));
    let is_roomy = [0, 1].iter().all(|&axis| span(bounds[axis]) == size[axis] as u64);
    let mut grid = vec![vec![0; size[0]]; size[1]];
    for point in points {
        let (x, y) = (slot(bounds[0], point[0], 2 * size[0]), slot(bounds[1], point[1], 4 * size[1]));
        grid[y / 4][x / 2] |= DOTS[x % 2][y % 4];
    }
    let glyph = |&dots: &u32| match dots {
        0 => ' ',
        _ if is_roomy => '•',
        _ => char::from_u32(0x2800 + dots).unwrap_or('•'),
    };
    grid.iter().map(|line| line.iter().map(glyph).map(String::from).collect()).collect()
}

fn legend(plot: &Plot, heat: Option<&Heat>, colours: Colours) -> String {
    let marks = if plot.losing.is_empty() { String::new() } else { format!("\n{MARK} {LOSING}") };
    let Some(heat) = heat else { return format!("• {}{marks}", plot.legend) };
    let block = |step: u8| Some(f64::from(step) / 12.0);
    let ramp: String = match colours {
        Colours::None => SHADES.iter().collect(),
        _ => (0..=12).map(|step| half_blocks(block(step), block(step), colours)).collect(),
    };
    let [least, greatest] = heat.range.map(|number| heat.label(number));
    let scale = if heat.logarithmic { " (logarithmic)" } else { "" };
    format!("{}: {least} {ramp} {greatest}{scale}{marks}", plot.legend)
}

/// The horizontal axis, and the line of numbers under it, which takes no more than `room`.
fn axis(bounds: [u64; 2], width: usize, room: usize) -> [String; 2] {
    let (mut axis, mut labels) = (vec!['─'; width], String::new());
    for tick in ticks(bounds, (width / (bounds[1].to_string().len() + 3)) as u64) {
        let (x, label) = (slot(bounds, tick, width), tick.to_string());
        if x + label.len() <= room {
            axis[x] = '┬';
            labels += &format!("{:1$}{label} ", "", x.saturating_sub(labels.len()));
        }
    }
    [axis.into_iter().collect(), labels.trim_end().into()]
}

/// The plot with its axes and legend, as large as the terminal allows.
pub fn text(plot: &Plot, terminal: &Terminal) -> String {
    let ([across, up], [x_name, y_name]) = (plot.bounds, &plot.axes);
    let [columns, lines] = terminal.size.unwrap_or(PAGE);
    let margin = up[1].to_string().len();
    let room = [columns.saturating_sub(margin + x_name.len() + 4).clamp(8, 200), lines.saturating_sub(8).clamp(8, 64)];
    let heat = Heat::of(plot);
    let mut spots = match &plot.marks {
        Marks::Points(points) => scatter(points, plot.bounds, room),
        Marks::Cells { .. } => heat.iter().flat_map(|heat| heat_map(heat, room, terminal.colours)).collect(),
    };
    let (width, height) = (spots[0].len(), spots.len());
    for &[x, y] in &plot.losing {
        spots[slot(up, y, height)][slot(across, x, width)] = MARK.into();
    }

    let mut text = format!("{}\n{y_name:>margin$}\n", plot.title);
    let numbered = ticks(up, (height as u64).div_ceil(3));
    for (y, line) in spots.iter().enumerate().rev() {
        let tick = numbered.iter().find(|&&tick| slot(up, tick, height) == y);
        let (label, axis) = tick.map_or((String::new(), '│'), |tick| (tick.to_string(), '┤'));
        text += &format!("{label:>margin$} {axis}{}\n", line.concat().trim_end());
    }
    let [axis, labels] = axis(across, width, columns.saturating_sub(margin + 2));
    let (indent, legend) = (" ".repeat(margin), legend(plot, heat.as_ref(), terminal.colours));
    text + &format!("{indent} └{axis} {x_name}\n{indent}  {labels}\n{legend}\n")
}
