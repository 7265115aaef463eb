//! An automaton as a figure: its states round a circle, so that no arrow passes through one.

use std::f32::consts::{PI, TAU};

use crate::automata::dfa::automaton::Automaton;
use crate::automata::write::{arrows, live_states};
use crate::base::error::Result;
use crate::base::limits::DRAWN_STATES;
use crate::formats::figure::drawing::{Anchor, Colour, Drawing, PathPart, Point, segment, text_width};

const STATE_RADIUS: f32 = 13.0;
/// The length of the circle for each state.
const SPACING: f32 = 110.0;
/// Room outside the circle for loops and their labels.
const MARGIN: f32 = 130.0;
const LOOP_REACH: f32 = 62.0;
const LABEL_SIZE: f32 = 8.0;
const LINE_WIDTH: f32 = 0.7;
/// An arrow names at most so many of its letters, and counts the rest.
const MOST_LETTERS: usize = 4;
const ARROW: Colour = Colour([96, 96, 96]);

/// The point at a distance from `from`, in a direction.
fn towards(from: Point, angle: f32, distance: f32) -> Point {
    [from[0] + distance * angle.cos(), from[1] + distance * angle.sin()]
}

fn direction(from: Point, to: Point) -> f32 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

/// The figure, without the state that rejects for good.
pub fn figure(automaton: &Automaton, title: &str) -> Result<Drawing> {
    let states = live_states(automaton);
    DRAWN_STATES.check(states.len()).map_err(|error| error.with_help("write it `into` a .dot file, for Graphviz"))?;
    let radius = if states.len() == 1 { 0.0 } else { (SPACING * states.len() as f32 / TAU).max(0.7 * SPACING) };
    let centre = [radius + MARGIN; 2];
    let outwards = |state| PI + TAU * states.partition_point(|&other| other < state) as f32 / states.len() as f32;
    let place = |state| towards(centre, outwards(state), radius);
    let mut drawing = Drawing { title: title.into(), size: centre.map(|half| 2.0 * half), items: Vec::new() };

    let mut labels = Vec::new();
    for ((from, to), letters) in arrows(automaton)? {
        let at = if from == to {
            draw_loop(&mut drawing, place(from), outwards(from))
        } else {
            draw_arc(&mut drawing, place(from), place(to))
        };
        let more = letters.len().checked_sub(MOST_LETTERS).filter(|&more| more > 0).map(|more| format!(" +{more}"));
        labels.push((letters[..letters.len().min(MOST_LETTERS)].join(" ") + &more.unwrap_or_default(), at));
    }
    let entry = [STATE_RADIUS, 3.0 * STATE_RADIUS].map(|distance| towards(place(0), 1.4 * PI, distance));
    drawing.stroke(segment(entry[1], entry[0]), ARROW, LINE_WIDTH);
    draw_head(&mut drawing, entry[1], entry[0]);
    for (text, at) in labels {
        let size = [text_width(&text, LABEL_SIZE) + 2.0, LABEL_SIZE + 1.0];
        drawing.fill([PathPart::Rectangle([at[0] - size[0] / 2.0, at[1] - size[1] / 2.0], size)], Colour::PAPER);
        drawing.text(text, at, LABEL_SIZE, Anchor::Middle);
    }
    for &state in &states {
        let (outer, inner) =
            (PathPart::Circle(place(state), STATE_RADIUS), PathPart::Circle(place(state), STATE_RADIUS - 2.5));
        drawing.fill([outer], Colour::PAPER);
        drawing.stroke(
            [outer].into_iter().chain(automaton.graph().accepts[state as usize].then_some(inner)),
            Colour::INK,
            1.0,
        );
        drawing.text(state.to_string(), place(state), 10.0, Anchor::Middle);
    }
    Ok(drawing)
}

/// Draws an arrow from a state to itself, and returns the place for its label.
fn draw_loop(drawing: &mut Drawing, state: Point, outwards: f32) -> Point {
    let [start, end] = [-0.45, 0.45].map(|turn| towards(state, outwards + turn, STATE_RADIUS));
    let [first, second] = [-0.5, 0.5].map(|turn| towards(state, outwards + turn, LOOP_REACH));
    drawing.stroke([PathPart::Move(start), PathPart::Curve([first, second, end])], ARROW, LINE_WIDTH);
    draw_head(drawing, second, end);
    towards(state, outwards, LOOP_REACH + 12.0 * outwards.cos().abs() - 6.0)
}

/// Draws an arrow that bends to one side, clear of the one that comes back, and returns the place for its label.
fn draw_arc(drawing: &mut Drawing, from: Point, to: Point) -> Point {
    const BEND: f32 = 0.22;
    let (angle, length) = (direction(from, to), (to[0] - from[0]).hypot(to[1] - from[1]));
    let (leaving, arriving) = (angle - BEND, angle + PI + BEND);
    let (start, end) = (towards(from, leaving, STATE_RADIUS), towards(to, arriving, STATE_RADIUS));
    let (first, second) = (towards(from, leaving, length / 3.0), towards(to, arriving, length / 3.0));
    drawing.stroke([PathPart::Move(start), PathPart::Curve([first, second, end])], ARROW, LINE_WIDTH);
    draw_head(drawing, second, end);
    // A third of the way along the curve, where fewer arrows cross than in the middle.
    [0, 1].map(|axis| (8.0 * start[axis] + 12.0 * first[axis] + 6.0 * second[axis] + end[axis]) / 27.0)
}

fn draw_head(drawing: &mut Drawing, from: Point, tip: Point) {
    let [left, right] = [-0.35, 0.35].map(|turn| towards(tip, direction(tip, from) + turn, 7.0));
    drawing.fill([PathPart::Move(tip), PathPart::Line(left), PathPart::Line(right)], ARROW);
}
