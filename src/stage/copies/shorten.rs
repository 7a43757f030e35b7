//! Local search for fewer copies.
//!
//! One member at a time is taken out of the sequence. With the others in their earliest copies before it and their
//! latest after it, each of its intervals has a range of positions, and the fewest points that hit every range are its
//! new copies. The points are picked at random within their freedom, which opens new chances for the next member.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::intervals::Intervals;
use crate::graph::Neighbours;

pub type Position = i64;

/// Between neighbouring copies at the start of a round.
const GAP: Position = 1 << 20;
/// Each further round saves less than the one before.
const ROUNDS: usize = 10;
/// A large graph gets only as many rounds as visit this many vertices, and at least one. The first saves the most.
const MOST_VISITS: usize = 1_500_000;

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

/// What the search found.
pub struct Shortened {
    /// Each member's copies, rising.
    pub positions: Vec<Vec<Position>>,
    /// Each member's vertices, rising.
    pub intervals_of: Vec<Vec<usize>>,
    /// For each vertex, the positions that it could have if the others made way for it as far as their copies allow.
    pub rooms: Vec<Range<Position>>,
}

struct Sequence<'a> {
    graph: &'a Intervals,
    positions: Vec<Vec<Position>>,
    intervals_of: Vec<Vec<usize>>,
    neighbours: [Neighbours; 2],
    /// Each vertex's place in an order that the edges allow.
    rank: &'a [usize],
    /// For each side and vertex.
    reach: [Vec<Reach>; 2],
}

/// The copy furthest to one side that can serve a vertex, and the next, which cannot. Without a next, the same again.
#[derive(Clone, Copy, Default)]
struct Reach {
    furthest: Position,
    beyond: Position,
}

pub fn shortened(graph: &Intervals, positions: Vec<Vec<Position>>, rank: &[usize]) -> Shortened {
    let count = graph.vertices.len();
    let mut intervals_of = vec![Vec::new(); positions.len()];
    graph.vertices.iter().enumerate().for_each(|(index, vertex)| intervals_of[vertex.member].push(index));
    let neighbours = [Neighbours::before(count, &graph.edges), Neighbours::after(count, &graph.edges)];
    let reach = [(); 2].map(|()| vec![Reach::default(); count]);
    let mut sequence = Sequence { graph, positions, intervals_of, neighbours, rank, reach };
    sequence.shorten();
    let rooms = (0..count).map(|vertex| sequence.room(vertex)).collect();
    Shortened { positions: sequence.positions, intervals_of: sequence.intervals_of, rooms }
}

impl Sequence<'_> {
    fn neighbours(&self, side: Side) -> &Neighbours {
        &self.neighbours[side as usize]
    }

    fn shorten(&mut self) {
        let mut random = fastrand::Rng::with_seed(0);
        let in_order = (0..self.rank.len()).sorted_by_cached_key(|&vertex| self.rank[vertex]).collect_vec();
        for _ in 0..(MOST_VISITS / in_order.len()).clamp(1, ROUNDS) {
            let whole = 0..self.spread();
            for (&rising, &falling) in in_order.iter().zip(in_order.iter().rev()) {
                self.fit(rising, Side::Before, self.limit(rising, Side::Before));
                self.fit(falling, Side::After, self.limit(falling, Side::After));
            }
            for member in 0..self.positions.len() {
                let rooms = self.intervals_of[member].iter().map(|&vertex| self.room(vertex)).collect_vec();
                let inside = rooms.iter().map(|room| room.start.max(whole.start)..room.end.min(whole.end));
                self.positions[member] = hit_all(inside.collect(), &mut random);
                self.follow(member, Side::Before, rooms.iter().map(|room| room.start - 1));
                self.follow(member, Side::After, rooms.iter().map(|room| room.end));
            }
        }
    }

    /// Spaces the copies evenly, and gives a position beyond them all.
    fn spread(&mut self) -> Position {
        let mut all = self.positions.iter_mut().flatten().collect_vec();
        all.sort();
        (1..).zip(&mut all).for_each(|(rank, position)| **position = rank * GAP);
        (all.len() as Position + 1) * GAP
    }

    fn room(&self, vertex: usize) -> Range<Position> {
        self.limit(vertex, Side::Before) + 1..self.limit(vertex, Side::After)
    }

    /// The nearest position that a vertex's neighbours on one side need.
    fn limit(&self, vertex: usize, side: Side) -> Position {
        let needed = self.neighbours(side).of(vertex).map(|other| self.reach[side as usize][other].furthest);
        match side {
            Side::Before => needed.fold(Position::MIN, Position::max),
            Side::After => needed.fold(Position::MAX, Position::min),
        }
    }

    /// Finds a vertex's reach again, and gives the stretch that it moved over.
    fn fit(&mut self, vertex: usize, side: Side, limit: Position) -> RangeInclusive<Position> {
        let copies = &self.positions[self.graph.vertices[vertex].member];
        let new = match side {
            Side::Before => {
                let (beyond, able) = copies.split_at(copies.partition_point(|&copy| copy <= limit));
                Reach { furthest: able[0], beyond: *beyond.last().unwrap_or(&able[0]) }
            }
            Side::After => {
                let (able, beyond) = copies.split_at(copies.partition_point(|&copy| copy < limit));
                Reach { furthest: able[able.len() - 1], beyond: *beyond.first().unwrap_or(&able[able.len() - 1]) }
            }
        };
        let old = std::mem::replace(&mut self.reach[side as usize][vertex], new);
        old.furthest.min(new.furthest)..=old.furthest.max(new.furthest)
    }

    /// Passes on a change of a member's copies. It goes only to neighbours with a copy in the way, so it soon dies out.
    fn follow(&mut self, member: usize, side: Side, limits: impl Iterator<Item = Position>) {
        let (onward, direction) = [(Side::After, 1), (Side::Before, -1)][side as usize];
        let refit = |this: &mut Self, vertex, limit, stale: &mut BinaryHeap<_>| {
            let passed = this.fit(vertex, side, limit);
            for next in this.neighbours(onward).of(vertex) {
                let Reach { furthest, beyond } = this.reach[side as usize][next];
                if passed.contains(&furthest) || passed.contains(&beyond) {
                    stale.push(Reverse((direction * this.rank[next] as isize, next)));
                }
            }
        };
        let mut stale = BinaryHeap::new();
        for (index, limit) in limits.enumerate() {
            refit(self, self.intervals_of[member][index], limit, &mut stale);
        }
        let mut last = None;
        while let Some(Reverse((_, vertex))) = stale.pop() {
            if last.replace(vertex) != Some(vertex) {
                refit(self, vertex, self.limit(vertex, side), &mut stale);
            }
        }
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
