//! One colour's rings as a `<path>`.

use std::fmt::Write;

use itertools::Itertools;

use crate::pixels::{Color, Point};

/// All but the first move is relative, so the path can be written at any place.
pub struct Path {
    fill: String,
    start: Point,
    rest: String,
}

impl Path {
    /// There is at least one ring.
    pub fn new(color: Color, rings: &[Vec<Point>]) -> Self {
        let (start, mut rest) = (rings[0][0], String::new());
        let mut pen = None;
        for ring in rings {
            if let Some(pen) = pen.replace(ring[ring.len() - 1]) {
                push_move(&mut rest, ring[0] - pen);
            }
            for edge in ring.iter().tuple_windows().map(|(&from, &to)| to - from) {
                rest.push(if edge.y == 0 { 'h' } else { 'v' });
                let _ = write!(rest, "{}", edge.x + edge.y);
            }
        }
        Self { fill: hex(color), start, rest }
    }

    /// About how long it is when written.
    pub fn bytes(&self) -> usize {
        r##"<path fill="#" d="m00 00"/>"##.len() + self.fill.len() + self.rest.len()
    }

    /// Even black is written, because an inline SVG inherits its page's `fill`.
    pub fn write(&self, at: Point, attributes: &str, out: &mut String) {
        out.extend(["<path", attributes, " fill=\"#", &self.fill, "\" d=\""]);
        push_move(out, self.start + at);
        out.extend([&self.rest, "\"/>"]);
    }
}

fn push_move(out: &mut String, by: Point) {
    let _ = write!(out, "m{}{}{}", by.x, if by.y < 0 { "" } else { " " }, by.y);
}

fn hex(color: Color) -> String {
    let channels = &color.rgba()[..if color.is_opaque() { 3 } else { 4 }];
    let digits = if channels.iter().all(|channel| channel % 17 == 0) { 1 } else { 2 };
    channels.iter().map(|channel| format!("{:0digits$x}", if digits == 1 { channel / 17 } else { *channel })).collect()
}
