//! A shape's corners as closed rings of level and upright edges.
//!
//! Under the even-odd rule, any rings that turn once at every corner fill the same pixels. Outlines have the shortest
//! edges, but each ring costs a move, so rings with edges on a common line are spliced into one.

use std::mem;

use itertools::Itertools;

use super::encoding::Tracing;
use super::estimate::log2_in_eighths;
use super::transform::Transform;
use crate::pixels::Point;

/// Costs are in eighths of a bit of compressed output, roughly.
const RING_COST: i32 = 100;
const MINUS_COST: i32 = 12;
const DIGIT_COST: i32 = 8;
/// Rings that start at their first corner are more alike, and so compress better.
const OTHER_START_COST: i32 = 9;
/// The height of the bands of [`Tracing::ByColumn`]. It keeps moves short, and the outlines of one tile together.
const BAND: i32 = 32;
/// In a shape with more corners than this, it is not worth finding out whether the rings overlap.
const MOST_CORNERS_CHECKED: usize = 1000;

/// The edge from a ring's last corner to its first is left for the fill to close.
pub fn rings(corners: Vec<Point>, tracing: Tracing) -> Vec<Vec<Point>> {
    let (turn, splices) = match tracing {
        Tracing::Spliced | Tracing::Fitted(_) => (Transform::IDENTITY, true),
        Tracing::Upwards => (Transform::FLIP, true),
        Tracing::ByRow => (Transform::IDENTITY, false),
        Tracing::ByColumn => (Transform::TRANSPOSE, false),
    };
    let corners = in_reading_order(corners, turn);
    let mut tour = Tour::of_outlines(&corners);
    if splices {
        tour.splice();
    }
    let mut rings = turned_back(tour.rings(splices), turn);
    if tracing == Tracing::ByColumn {
        rings.sort_by_key(|ring| ring[0].y.div_euclid(BAND));
    }
    rings
}

/// The same shape spliced along rows and along columns, upside down too, and in both directions.
pub fn variants(corners: &[Point]) -> impl Iterator<Item = Vec<Vec<Point>>> {
    let turns = [Transform::IDENTITY, Transform::FLIP];
    turns.into_iter().flat_map(|turn| [turn, turn.then(Transform::TRANSPOSE)]).flat_map(|turn| {
        let corners = in_reading_order(corners.to_vec(), turn);
        let mut tour = Tour::of_outlines(&corners);
        tour.reverse_holes();
        tour.splice();
        [tour.rings(true), tour.reversed().rings(true)].map(|rings| turned_back(rings, turn))
    })
}

/// Adds two corners wherever edges cross, so that the outlines only touch there and no [`variants`] wind twice.
pub fn with_crossings(mut corners: Vec<Point>) -> Vec<Point> {
    let level = corners.iter().copied().sorted_by_key(|corner| (corner.y, corner.x)).tuples().collect_vec();
    for (top, bottom) in corners.iter().copied().sorted_by_key(|corner| (corner.x, corner.y)).tuples() {
        for (left, right) in &level {
            if left.x < top.x && top.x < right.x && top.y < left.y && left.y < bottom.y {
                corners.extend([Point::new(top.x, left.y); 2]);
            }
        }
    }
    corners
}

/// Whether the rings may wind twice round some pixel, which SVG's default fill rule would then fill.
pub fn need_even_odd(rings: &[Vec<Point>]) -> bool {
    if rings.iter().map(Vec::len).sum::<usize>() > MOST_CORNERS_CHECKED {
        return true;
    }
    let edges = rings.iter().flat_map(|ring| ring.iter().circular_tuple_windows());
    let upright = edges.filter(|(from, to)| from.y != to.y).sorted_by_key(|(from, _)| from.x).collect_vec();
    upright.iter().flat_map(|(from, to)| [from.y, to.y]).sorted_unstable().dedup().any(|y| {
        let mut winding = 0;
        // Edges on one line have no pixel between them, so they count together.
        upright.chunk_by(|a, b| a.0.x == b.0.x).any(|line| {
            winding += line.iter().map(|(from, to)| i32::from(from.y <= y) - i32::from(to.y <= y)).sum::<i32>();
            winding.abs() > 1
        })
    })
}

fn in_reading_order(mut corners: Vec<Point>, turn: Transform) -> Vec<Point> {
    corners.iter_mut().for_each(|corner| *corner = turn.corner(*corner));
    corners.sort_unstable_by_key(|corner| (corner.y, corner.x));
    corners
}

fn turned_back(mut rings: Vec<Vec<Point>>, turn: Transform) -> Vec<Vec<Point>> {
    let back = turn.inverse();
    rings.iter_mut().flatten().for_each(|corner| *corner = back.corner(*corner));
    rings
}

/// A ring is best started near the pen, and just after its costliest edge, which is then not written.
pub fn start_cost(ring: &[Point], start: usize, pen: Point) -> i32 {
    let last = ring[start.checked_sub(1).unwrap_or(ring.len() - 1)];
    let Point { x, y } = ring[start] - pen;
    let long_numbers = i32::from(x.abs() > 9) + i32::from(y.abs() > 9);
    i32::from(start > 0) * OTHER_START_COST + long_numbers * DIGIT_COST - edge_cost(ring[start] - last)
}

fn edge_cost(edge: Point) -> i32 {
    let length = edge.x + edge.y;
    log2_in_eighths(length.unsigned_abs() as usize) + i32::from(length < 0) * MINUS_COST
}

/// Corners are known by their place in reading order.
struct Tour<'a> {
    corners: &'a [Point],
    /// The corners again, column by column.
    by_column: Vec<usize>,
    next: Vec<usize>,
    /// Leads from a corner towards the one that stands for its ring.
    leader: Vec<usize>,
}

impl<'a> Tour<'a> {
    /// Every row and column has an even number of corners, and outlines pair them off in order.
    fn of_outlines(corners: &'a [Point]) -> Self {
        let mut by_column = (0..corners.len()).collect_vec();
        by_column.sort_by_key(|&corner| corners[corner].x);
        let mut column_mate = vec![0; corners.len()];
        for (&upper, &lower) in by_column.iter().tuples() {
            (column_mate[upper], column_mate[lower]) = (lower, upper);
        }
        let (mut next, mut leader) = (vec![usize::MAX; corners.len()], vec![0; corners.len()]);
        for first in 0..corners.len() {
            let mut corner = first;
            while next[corner] == usize::MAX {
                let mate = column_mate[corner];
                (next[corner], next[mate]) = (mate, mate ^ 1);
                (leader[corner], leader[mate]) = (first, first);
                corner = mate ^ 1;
            }
        }
        Self { corners, by_column, next, leader }
    }

    /// Makes each outline inside a filled area run the other way round, as the nonzero rule needs. Comes before splicing.
    fn reverse_holes(&mut self) {
        let count = self.corners.len();
        for first in (0..count).filter(|&corner| self.leader[corner] == corner) {
            let Point { x, y } = self.corners[first];
            let is_above = |corner: usize| i32::from(self.corners[corner].y <= y);
            let on_the_left = self.by_column.iter().take_while(|&&corner| self.corners[corner].x < x);
            if on_the_left.map(|&corner| is_above(corner) - is_above(self.next[corner])).sum::<i32>() > 0 {
                reverse_ring(&mut self.next, first);
            }
        }
    }

    fn reversed(mut self) -> Self {
        (0..self.corners.len()).filter(|&corner| self.leader[corner] == corner).for_each(|corner| {
            reverse_ring(&mut self.next, corner);
        });
        self
    }

    /// In reading order. Each starts at its first corner, unless it `picks_starts`.
    fn rings(&self, picks_starts: bool) -> Vec<Vec<Point>> {
        let mut is_written = vec![false; self.corners.len()];
        let (mut rings, mut pen) = (Vec::new(), Point::ZERO);
        for first in 0..self.corners.len() {
            let (mut ring, mut corner) = (Vec::new(), first);
            while !mem::replace(&mut is_written[corner], true) {
                ring.push(self.corners[corner]);
                corner = self.next[corner];
            }
            let starts = 0..if picks_starts { ring.len() } else { ring.len().min(1) };
            if let Some(start) = starts.min_by_key(|&start| start_cost(&ring, start, pen)) {
                ring.rotate_left(start);
                pen = ring[ring.len() - 1];
                rings.push(ring);
            }
        }
        rings
    }

    /// Swaps the ends of neighbouring edges of two rings, cheapest first. No edge is reversed, so outlines that repeat
    /// still read the same.
    fn splice(&mut self) {
        let in_rows = self.neighbouring_edges(0..self.corners.len(), |corner| corner.y);
        let in_columns = self.neighbouring_edges(self.by_column.iter().copied(), |corner| corner.x);
        let mut splices =
            in_rows.chain(in_columns).enumerate().map(|(i, (a, b))| (self.cost(a, b), i, a, b)).collect_vec();
        splices.sort_unstable();
        for (_, _, a, b) in splices {
            let (ring, other) = (self.ring(a), self.ring(b));
            if ring != other && self.cost(a, b) < RING_COST {
                self.leader[ring] = other;
                self.next.swap(a, b);
            }
        }
    }

    /// The starts of each two edges of different rings that follow each other on a line.
    fn neighbouring_edges(
        &self,
        order: impl Iterator<Item = usize>,
        line: impl Fn(Point) -> i32,
    ) -> impl Iterator<Item = (usize, usize)> {
        let starts = order.tuples().map(|(a, b)| if self.next[a] == b { a } else { b });
        starts
            .tuple_windows()
            .filter(move |&(a, b)| line(self.corners[a]) == line(self.corners[b]) && self.leader[a] != self.leader[b])
    }

    fn cost(&self, a: usize, b: usize) -> i32 {
        let edge = |from: usize, towards: usize| edge_cost(self.corners[self.next[towards]] - self.corners[from]);
        edge(a, b) + edge(b, a) - edge(a, a) - edge(b, b)
    }

    fn ring(&mut self, mut corner: usize) -> usize {
        while self.leader[corner] != corner {
            self.leader[corner] = self.leader[self.leader[corner]];
            corner = self.leader[corner];
        }
        corner
    }
}

fn reverse_ring(next: &mut [usize], first: usize) {
    let (mut previous, mut corner) = (first, next[first]);
    while corner != first {
        (previous, corner) = (corner, mem::replace(&mut next[corner], previous));
    }
    next[first] = previous;
}
