//! Local search for fewer copies.
//!
//! One actor at a time is taken out of the sequence. With the others in their earliest copies before it and their
//! latest after it, each of its appearances has a range of positions, and the fewest points that hit every range are its
//! new copies. The points are picked at random within their freedom, which opens new chances for the next actor.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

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
    /// Each vertex's place in an order that the edges allow.
    rank: &'a [usize],
    /// For each side and vertex, the copy furthest to that side that can serve it.
    furthest: [Vec<Position>; 2],
}

impl<'a> Sequence<'a> {
    /// The result of the search from these positions.
    pub fn shortened(graph: &'a Appearances, positions: Vec<Vec<Position>>, rank: &'a [usize]) -> Self {
        let count = graph.vertices.len();
        let mut roles = vec![Vec::new(); positions.len()];
        graph.vertices.iter().enumerate().for_each(|(index, vertex)| roles[vertex.actor].push(index));
        let neighbours = [Neighbours::before(count, &graph.edges), Neighbours::after(count, &graph.edges)];
        let mut sequence =
            Self { graph, positions, roles, neighbours, rank, furthest: [vec![0; count], vec![0; count]] };
        sequence.shorten();
        sequence
    }

    pub fn neighbours(&self, side: Side) -> &Neighbours {
        &self.neighbours[side as usize]
    }

    fn shorten(&mut self) {
        let mut random = fastrand::Rng::with_seed(0);
        let in_order = (0..self.rank.len()).sorted_by_key(|&vertex| self.rank[vertex]).collect_vec();
        for _ in 0..ROUNDS {
            let whole = 0..self.spread();
            in_order.iter().for_each(|&vertex| _ = self.update(vertex, Side::Before));
            in_order.iter().rev().for_each(|&vertex| _ = self.update(vertex, Side::After));
            for actor in 0..self.positions.len() {
                let rooms = self.roles[actor].iter().map(|&vertex| self.room(vertex));
                let rooms = rooms.map(|room| room.start.max(whole.start)..room.end.min(whole.end)).collect();
                self.positions[actor] = hit_all(rooms, &mut random);
                self.follow(actor, Side::Before);
                self.follow(actor, Side::After);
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

    /// The positions that a vertex could have if the others made way for it as far as their copies allow.
    pub fn room(&self, vertex: usize) -> Range<Position> {
        self.limit(vertex, Side::Before) + 1..self.limit(vertex, Side::After)
    }

    /// The nearest position that a vertex's neighbours on one side need.
    fn limit(&self, vertex: usize, side: Side) -> Position {
        let needed = self.neighbours(side).of(vertex).iter().map(|&other| self.furthest[side as usize][other]);
        match side {
            Side::Before => needed.fold(Position::MIN, Position::max),
            Side::After => needed.fold(Position::MAX, Position::min),
        }
    }

    fn copies_of(&self, vertex: usize) -> &[Position] {
        &self.positions[self.graph.vertices[vertex].actor]
    }

    /// Finds a vertex's furthest copy again, and gives the stretch that it moved over.
    fn update(&mut self, vertex: usize, side: Side) -> RangeInclusive<Position> {
        let new = match (self.copies_of(vertex), side) {
            (&[only], _) => only,
            (copies, Side::Before) => {
                let limit = self.limit(vertex, side);
                copies[copies.partition_point(|&copy| copy <= limit)]
            }
            (copies, Side::After) => {
                let limit = self.limit(vertex, side);
                copies[copies.partition_point(|&copy| copy < limit) - 1]
            }
        };
        let old = std::mem::replace(&mut self.furthest[side as usize][vertex], new);
        old.min(new)..=old.max(new)
    }

    /// Passes on a change of an actor's copies. It goes only to neighbours with a copy in the way, so it soon dies out.
    fn follow(&mut self, actor: usize, side: Side) {
        let (rank, onward) = (self.rank, [Side::After, Side::Before][side as usize]);
        let turn = |vertex: usize| (rank[vertex] as isize * [1, -1][side as usize], vertex);
        let mut stale: BTreeSet<_> = self.roles[actor].iter().copied().map(turn).collect();
        while let Some((_, vertex)) = stale.pop_first() {
            let passed = self.update(vertex, side);
            let is_in_way = |&next: &usize| self.copies_of(next).iter().any(|copy| passed.contains(copy));
            stale.extend(self.neighbours(onward).of(vertex).iter().copied().filter(is_in_way).map(turn));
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
