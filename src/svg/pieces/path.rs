//! One colour's rings as a `<path>`.

use itertools::Itertools;

use super::rings::start_cost;
use crate::pixels::{Color, Point};

/// In bytes. The starts of a longer path take longer to weigh, and have no more to gain.
const LONGEST_RESTARTED: usize = 1000;

/// All but the first move is relative, so the path can be written at any place.
pub struct Path {
    fill: String,
    start: Point,
    corners: usize,
    /// Kept only for a path that is short enough to restart, since they take more memory than its text.
    rings: Vec<Vec<Point>>,
    /// The path data after the first move.
    rest: String,
}

impl Path {
    /// How the markup of every path begins.
    pub const OPENING: &str = "<path fill=\"#";

    /// There is at least one ring.
    pub fn new(color: Color, rings: Vec<Vec<Point>>) -> Self {
        Self::spelt(color.hex(), rings)
    }

    fn spelt(fill: String, rings: Vec<Vec<Point>>) -> Self {
        let (mut rest, mut pen) = (String::with_capacity(4 * rings[0].len()), None);
        for ring in &rings {
            if let Some(pen) = pen.replace(ring[ring.len() - 1]) {
                push_move(&mut rest, ring[0] - pen);
            }
            for edge in ring.iter().tuple_windows().map(|(&from, &to)| to - from) {
                rest.push(if edge.y == 0 { 'h' } else { 'v' });
                rest.push_str(itoa::Buffer::new().format(edge.x + edge.y));
            }
        }
        rest.shrink_to_fit();
        let (start, corners) = (rings[0][0], rings.iter().map(Vec::len).sum());
        let path = Self { fill, start, corners, rings: Vec::new(), rest };
        if path.bytes() <= LONGEST_RESTARTED { Self { rings, ..path } } else { path }
    }

    /// The same shape from other corners of its first ring, the likeliest first, each way round. A long path has none.
    pub fn restarts(&self, count: usize) -> impl Iterator<Item = Self> {
        let ring = self.rings.first().map_or(&[][..], Vec::as_slice);
        let costs = (0..ring.len()).map(|start| (start_cost(ring, start, Point::ZERO), start));
        costs.k_smallest(count).cartesian_product([false, true]).map(|((_, start), is_reversed)| {
            let mut rings = self.rings.clone();
            rings[0].rotate_left(start);
            if is_reversed {
                rings.iter_mut().for_each(|ring| ring.reverse());
            }
            Self::spelt(self.fill.clone(), rings)
        })
    }

    pub fn corners(&self) -> usize {
        self.corners
    }

    /// The beginning of its markup, which does not depend on the corner that it starts at.
    pub fn opening(&self) -> String {
        [Self::OPENING, &self.fill, "\" d=\"m"].concat()
    }

    /// About how long it is when written.
    pub fn bytes(&self) -> usize {
        r##"<path fill="#" d="m00 00"/>"##.len() + self.fill.len() + self.rest.len()
    }

    /// As it is written where it is not moved.
    pub fn markup(&self) -> String {
        let mut text = String::with_capacity(2 * self.bytes());
        self.write(Point::ZERO, "", &mut text);
        text
    }

    /// Even black is written, because an inline SVG inherits its page's `fill`.
    pub fn write(&self, at: Point, attributes: &str, out: &mut String) {
        out.extend(["<path", attributes, " fill=\"#", &self.fill, "\" d=\""]);
        push_move(out, self.start + at);
        out.extend([&self.rest, "\"/>"]);
    }
}

fn push_move(out: &mut String, by: Point) {
    out.extend([
        "m",
        itoa::Buffer::new().format(by.x),
        if by.y < 0 { "" } else { " " },
        itoa::Buffer::new().format(by.y),
    ]);
}
