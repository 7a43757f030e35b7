//! The shortest way between two tiles, and of those the one with the fewest turns.

use super::terrain::Terrain;
use crate::pixels::Point;

/// Between equally good ways, the one that sets off in the earlier of these is taken.
const STEPS: [Point; 4] = [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];

/// A breadth-first search from the goal, whose memory serves many ways.
pub struct Search<'a> {
    terrain: &'a Terrain,
    /// For each tile of the terrain's area.
    best: Vec<Option<Best>>,
    /// The tiles that have a `best`, nearest first.
    reached: Vec<Point>,
}

/// The best ways from a tile to the goal.
#[derive(Clone, Copy)]
struct Best {
    distance: u32,
    turns: u32,
    /// For each of [`STEPS`], whether one of them starts with it.
    starts: [bool; 4],
}

impl<'a> Search<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, best: vec![None; terrain.area.area()], reached: Vec::new() }
    }

    /// Its straight legs, if there is one. Adds the tiles that it looked at to `searched`.
    pub fn way(&mut self, from: Point, to: Point, searched: &mut usize) -> Option<Vec<Point>> {
        if !self.terrain.is_open(from) || !self.terrain.is_open(to) {
            return None;
        }
        self.spread(to, from);
        let legs = self.follow(from, to);
        *searched += self.reached.len();
        self.reached.drain(..).for_each(|tile| self.best[self.terrain.area.index(tile)] = None);
        legs
    }

    /// Works out the best ways to the `goal` from each tile that is no further from it than `start`.
    fn spread(&mut self, goal: Point, start: Point) {
        let area = self.terrain.area;
        self.best[area.index(goal)] = Some(Best { distance: 0, turns: 0, starts: [true; 4] });
        self.reached.push(goal);
        for next in 0.. {
            let Some(&tile) = self.reached.get(next).filter(|&&tile| tile != start) else { return };
            let Some(onward) = self.best[area.index(tile)] else { return };
            for (direction, step) in
                STEPS.into_iter().enumerate().filter(|&(_, step)| self.terrain.is_open(tile - step))
            {
                let (distance, turns) = (onward.distance + 1, onward.turns + u32::from(!onward.starts[direction]));
                let known = self.best[area.index(tile - step)].get_or_insert_with(|| {
                    self.reached.push(tile - step);
                    Best { distance, turns, starts: [false; 4] }
                });
                if (distance, turns) < (known.distance, known.turns) {
                    *known = Best { distance, turns, starts: [false; 4] };
                }
                known.starts[direction] |= (distance, turns) == (known.distance, known.turns);
            }
        }
    }

    /// Goes straight on for as long as a best way does.
    fn follow(&self, mut tile: Point, goal: Point) -> Option<Vec<Point>> {
        let starts = |tile| self.best[self.terrain.area.index(tile)].map(|best| best.starts);
        let mut legs = Vec::new();
        while tile != goal {
            let (corner, direction) = (tile, starts(tile)?.iter().position(|&starts| starts)?);
            while tile != goal && starts(tile)?[direction] {
                tile = tile + STEPS[direction];
            }
            legs.push(tile - corner);
        }
        Some(legs)
    }
}
