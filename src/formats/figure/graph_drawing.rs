//! The picture of a graph as a drawing. What a move changes stands out in colour.

use super::drawing::{Anchor, Colour, Drawing, Item, Label, Point, segment};
use super::palette;
use crate::space::graphs::labelled::circle;
use crate::space::graphs::vertices::Vertex;
use crate::space::sketch::GraphSketch;

/// The distance between neighbours, unless the graph would then be wider than a page's text.
const STEP: f32 = 30.0;
const WIDEST: f32 = 380.0;

/// Draws below a corner, and gives the room that it took.
pub fn draw_graph(drawing: &mut Drawing, GraphSketch { position, after_move }: &GraphSketch, corner: Point) -> Point {
    let (graph, origin) = (&position.graph, position.origin.as_ref());
    let points: Vec<Point> = origin.map_or_else(|| circle(graph.size(), 1.0).collect(), |origin| origin.points.clone());
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let least = [0, 1].map(|axis| along(axis).reduce(f32::min).unwrap_or(0.0));
    let extent = [0, 1].map(|axis| along(axis).reduce(f32::max).unwrap_or(0.0) - least[axis] + 1.0);
    let step = STEP.min(WIDEST / extent[0].max(extent[1]));
    let (radius, line) = (0.27 * step, step / 35.0);
    let at = |vertex: Vertex| [0, 1].map(|axis| corner[axis] + step * (points[vertex][axis] - least[axis] + 0.5));

    let after = after_move.as_ref().unwrap_or(graph);
    let stays = |vertex: Vertex| after.vertices().contains(vertex);
    let is_moved = |[u, v]: [Vertex; 2]| stays(u) && stays(v) && after.has_arc(u, v) != graph.has_arc(u, v);
    let added = after.arcs().filter(|&[u, v]| !graph.has_arc(u, v));
    let arcs: Vec<[Vertex; 2]> = graph.arcs().chain(added).collect();
    for (colour, width, is_marked) in [(Colour::INK, line, false), (palette::LOSING, 2.5 * line, true)] {
        let has_way_back = |[u, v]: [Vertex; 2]| graph.has_arc(v, u) || !graph.has_arc(u, v);
        let drawn = arcs.iter().filter(|&&arc| is_moved(arc) == is_marked && (arc[0] < arc[1] || !has_way_back(arc)));
        let strokes =
            drawn.flat_map(|&arc| arrow(at(arc[0]), at(arc[1]), if has_way_back(arc) { 0.0 } else { radius }));
        drawing.stroke(strokes.flat_map(|[from, to]| segment(from, to)), colour, width);
    }
    for vertex in graph.vertices().iter() {
        let is_marked = !stays(vertex) || after.colour(vertex) != graph.colour(vertex);
        let (ring, width) = if is_marked { (palette::LOSING, 5.0 * line) } else { (Colour::INK, 2.0 * line) };
        let fill = graph
            .colour(vertex)
            .checked_sub(1)
            .map_or(Colour::PAPER, |place| palette::DISTINCT[place as usize % palette::DISTINCT.len()]);
        drawing.dots(vec![at(vertex)], ring, 2.0 * radius + width);
        drawing.dots(vec![at(vertex)], fill, 2.0 * radius);
        let label = origin.map_or(vertex as i64 + 1, |origin| origin.labels[vertex]);
        let label = Label::new(label.to_string(), at(vertex), 0.9 * radius, Anchor::Middle);
        drawing.items.push(Item::Text(Label { colour: fill.contrast(), ..label }));
    }
    extent.map(|length| length * step)
}

/// A line, with a head that ends so far before `to` unless that is 0.
fn arrow(from: Point, to: Point, head: f32) -> Vec<[Point; 2]> {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(f32::EPSILON);
    let [x, y] = [0, 1].map(|axis| head * (from[axis] - to[axis]) / length);
    let (tip, barb) = ([to[0] + x, to[1] + y], |side: f32| [to[0] + 1.7 * x - side * y, to[1] + 1.7 * y + side * x]);
    if head > 0.0 { vec![[from, to], [barb(0.35), tip], [barb(-0.35), tip]] } else { vec![[from, to]] }
}
