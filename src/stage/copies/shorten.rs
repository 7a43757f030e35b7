//! Local search for fewer copies.
//!
//! One actor at a time is taken out of the sequence. With the others in their earliest copies before it and their
//! latest after it, each of its appearances has a range of positions, and the fewest points that hit every range are its
//! new copies. The points are picked at random within their freedom, which opens new chances for the next actor.

use std::ops::Range;

use itertools::Itertools;

use super::appearances::Appearances;
use crate::graph::Neighbours;

pub type Position = i64;

/// Between neighbouring copies at the start of a round.
const GAP: Position = 1 << 20;
/// Ten times as many would save about a tenth of the copies.
const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

pub struct Sequence<'a> {
    graph: &'a Appearances,
    /// Each actor's copies, rising.
    pub positions: Vec<Vec<Position>>,
    /// Each actor's vertices, rising.
    pub roles: Vec<Vec<usize>>,
    neighbours: [Neighbours; 2],
    /// For each side and vertex, its furthest copy and the `version` of the positions that it was found in.
    furthest: [Vec<(usize, Position)>; 2],
    version: usize,
}

impl<'a> Sequence<'a> {
    pub fn new(graph: &'a Appearances, positions: Vec<Vec<Position>>) -> Self {
        let count = graph.vertices.len();
        let mut roles = vec![Vec::new(); positions.len()];
        graph.vertices.iter().enumerate().for_each(|(index, vertex)| roles[vertex.actor].push(index));
        let neighbours = [Neighbours::before(count, &graph.edges), Neighbours::after(count, &graph.edges)];
        Self { graph, positions, roles, neighbours, furthest: [vec![(0, 0); count], vec![(0, 0); count]], version: 1 }
    }

    pub fn neighbours(&self, side: Side) -> &Neighbours {
        &self.neighbours[side as usize]
    }

    pub fn shorten(&mut self) {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..ROUNDS {
            let whole = 0..self.spread();
            for actor in 0..self.positions.len() {
                let rooms = (0..self.roles[actor].len()).map(|index| self.room(self.roles[actor][index]));
                let rooms = rooms.map(|room| room.start.max(whole.start)..room.end.min(whole.end)).collect();
                self.positions[actor] = hit_all(rooms, &mut random);
                self.version += 1;
            }
        }
    }

    /// Spaces the copies evenly, and gives a position beyond them all.
    fn spread(&mut self) -> Position {
        let mut all = self.positions.iter_mut().flatten().collect_vec();
        all.sort();
        (1..).zip(&mut all).for_each(|(rank, position)| **position = rank * GAP);
        self.version += 1;
        (all.len() as Position + 1) * GAP
    }

    /// The positions that a vertex could have if the others made way for it as far as their copies allow.
    pub fn room(&mut self, vertex: usize) -> Range<Position> {
        self.limit(vertex, Side::Before) + 1..self.limit(vertex, Side::After)
    }

    /// The nearest position that a vertex's neighbours on one side need.
    fn limit(&mut self, vertex: usize, side: Side) -> Position {
        let needed = (0..self.neighbours(side).of(vertex).len()).map(|index| {
            let neighbour = self.neighbours(side).of(vertex)[index];
            self.furthest(neighbour, side)
        });
        match side {
            Side::Before => needed.fold(Position::MIN, Position::max),
            Side::After => needed.fold(Position::MAX, Position::min),
        }
    }

    /// The copy furthest to one side that can serve a vertex.
    fn furthest(&mut self, vertex: usize, side: Side) -> Position {
        let actor = self.graph.vertices[vertex].actor;
        if let [only] = self.positions[actor][..] {
            return only;
        }
        let (version, known) = self.furthest[side as usize][vertex];
        if version == self.version {
            return known;
        }
        let limit = self.limit(vertex, side);
        let copies = &self.positions[actor];
        let position = match side {
            Side::Before => copies[copies.partition_point(|&copy| copy <= limit)],
            Side::After => copies[copies.partition_point(|&copy| copy < limit) - 1],
        };
        self.furthest[side as usize][vertex] = (self.version, position);
        position
    }
}

/// The fewest positions such that each range holds one, rising.
fn hit_all(mut ranges: Vec<Range<Position>>, random: &mut fastrand::Rng) -> Vec<Position> {
    // Either end may lead, so that the choice leans neither way.
    let mirror = |range: &Range<Position>| 1 - range.end..1 - range.start;
    let backwards = random.bool();
    if backwards {
        ranges.iter_mut().for_each(|range| *range = mirror(range));
    }
    ranges.sort_unstable_by_key(|range| range.end);
    // A point at the end of each of these hits all the ranges; then each slides back, the last first.
    let mut ends: Vec<Position> = Vec::new();
    for range in &ranges {
        if ends.last().is_none_or(|&end| end <= range.start) {
            ends.push(range.end);
        }
    }
    let mut points = Vec::new();
    for index in (0..ends.len()).rev() {
        let earlier = index.checked_sub(1).map_or(Position::MIN, |index| ends[index]);
        ranges.retain(|range| points.last().is_none_or(|point| !range.contains(point)));
        let start = ranges.iter().map(|range| range.start).filter(|&start| start >= earlier).max();
        points.push(random.i64(start.expect("each end came from a range")..ends[index]));
    }
    if backwards { points.iter().map(|point| -point).collect() } else { points.into_iter().rev().collect() }
}
