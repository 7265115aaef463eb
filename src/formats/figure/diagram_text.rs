//! The picture of a position in text.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::diagram::{Diagram, hook_lengths};
use crate::base::text::joined;
use crate::space::coins::Coins;
use crate::space::graphs::graph::Direction;
use crate::space::graphs::labelled::Labelled;
use crate::space::sketch::Sketch;

/// A longer pile is drawn in part.
const TOKENS_DRAWN: usize = 60;

/// The picture, no wider than `room` if that is given.
pub fn diagram_text(diagram: &Diagram, room: Option<usize>) -> String {
    let room = room.unwrap_or(usize::MAX);
    let part = |(game, picture): &(Option<String>, Sketch)| {
        let text = match picture {
            Sketch::Coins { word, has_partition } => {
                let digits = word.length.saturating_sub(1).to_string().len();
                let partition = has_partition.then(|| format!("\n{}", young(&word.partition(), digits, room)));
                strip(word, digits, room) + &partition.unwrap_or_default()
            }
            Sketch::Partition(rows) => {
                let longest_hook = rows.first().map_or(0, |first| first + rows.len() as u64 - 1);
                young(rows, longest_hook.to_string().len(), room)
            }
            Sketch::Piles(sizes) => piles(sizes, room),
            Sketch::Graph(sketch) => graph(&sketch.position),
        };
        game.as_ref().map_or_else(|| text.clone(), |game| format!("{game}:\n{text}\n"))
    };
    diagram.parts.iter().map(part).chain(diagram.verdict.iter().map(|verdict| format!("{verdict}\n"))).collect()
}

fn strip(coins: &Coins, digits: usize, room: usize) -> String {
    let squares: Vec<u64> = (0..coins.length).collect();
    let stretch = |squares: &[u64]| {
        let mark = |square: &u64| if coins.squares.binary_search(square).is_ok() { "●" } else { "·" };
        let marks = joined(squares.iter().map(|square| format!("{:>digits$}", mark(square))), " ");
        let numbers = joined(squares.iter().map(|square| format!("{square:>digits$}")), " ");
        format!("{marks}\n{numbers}\n")
    };
    squares.chunks((room / (digits + 1)).max(1)).map(stretch).collect()
}

/// The line between rows of these lengths.
fn rule(above: usize, below: usize, digits: usize) -> String {
    let end = above.max(below);
    let corner = |place: usize| {
        let [first, between, last] = match (above > 0, below > 0 && place <= below) {
            (false, _) => ['┌', '┬', '┐'],
            (true, true) => ['├', '┼', '┤'],
            (true, false) => ['└', '┴', '┘'],
        };
        match place {
            0 => first,
            _ if place == end => last,
            _ => between,
        }
    };
    joined((0..=end).map(corner), &"─".repeat(digits + 2)) + "\n"
}

/// A line of text, broken after commas to fit.
fn caption(text: &str, room: usize) -> String {
    let (mut lines, mut used) = (String::new(), 0);
    for piece in text.split_inclusive(',') {
        if used > 0 && used + piece.len() > room {
            lines.push('\n');
            used = 0;
        }
        lines += piece;
        used += piece.len();
    }
    lines + "\n"
}

/// A Young diagram with its hook lengths, or as rows of blocks if those would not fit.
fn young(rows: &[u64], digits: usize, room: usize) -> String {
    let name = format!("partition [{}]", joined(rows, ","));
    let Some(&longest) = rows.first() else { return name + "\n" };
    if (longest as usize).saturating_mul(digits + 3) >= room {
        let blocks = |&length: &u64| format!("{}\n", tokens("■", &length.into(), room));
        return caption(&name, room) + &rows.iter().map(blocks).collect::<String>();
    }
    let (mut text, mut above) = (caption(&format!("{name}, with hook lengths:"), room), 0);
    for hooks in hook_lengths(rows) {
        text += &rule(above, hooks.len(), digits);
        text.extend(hooks.iter().map(|hook| format!("│ {hook:>digits$} ")));
        text += "│\n";
        above = hooks.len();
    }
    text + &rule(above, 0, digits)
}

/// A row of tokens and then their number, cut short to fit.
fn tokens(token: &str, size: &BigUint, room: usize) -> String {
    let number = size.to_string();
    let most = room.saturating_sub(number.len() + 2).min(TOKENS_DRAWN);
    let drawn = size.to_usize().filter(|&size| size <= most);
    let tokens = drawn.map_or_else(|| token.repeat(most) + "…", |size| token.repeat(size));
    format!("{tokens}{}{number}", if size.is_zero() { "" } else { " " })
}

fn piles(piles: &[(String, BigUint)], room: usize) -> String {
    let width = piles.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let room = room.saturating_sub(width + 2);
    piles.iter().map(|(name, size)| format!("{name:>width$} │{}\n", tokens("●", size, room))).collect()
}

/// A board as its picture, and any other graph as a line for each vertex, with its colour and where its arcs lead.
fn graph(position: &Labelled) -> String {
    if let Some(rows) = position.picture() {
        return rows.iter().map(|row| joined(row.chars(), " ") + "\n").collect();
    }
    let graph = &position.graph;
    let label = |vertex: usize| position.origin.as_ref().map_or(vertex as i64 + 1, |origin| origin.labels[vertex]);
    let name = |vertex: usize| match graph.colour(vertex) {
        0 => label(vertex).to_string(),
        colour => format!("{} (colour {colour})", label(vertex)),
    };
    let width = graph.vertices().iter().map(|vertex| name(vertex).len()).max().unwrap_or(0);
    let sign = if graph.is_directed() { '→' } else { '─' };
    let line = |vertex: usize| match joined(graph.neighbours(vertex, Direction::Out).map(label), " ") {
        others if others.is_empty() => format!("{:>width$}\n", name(vertex)),
        others => format!("{:>width$} {sign} {others}\n", name(vertex)),
    };
    if width == 0 { "no vertex\n".into() } else { graph.vertices().iter().map(line).collect() }
}
