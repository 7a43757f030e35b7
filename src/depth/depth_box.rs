use std::array;

use crate::model::{Body, Tile};
use crate::pixels::Point;

/// A node's box: its columns, rows and levels, in a unit so fine that every box is whole in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DepthBox {
    pub low: [i64; 3],
    pub high: [i64; 3],
}

const LEVELS: usize = 2;

impl DepthBox {
    /// Units in a tile's side or in a level.
    pub fn unit(tile: Tile) -> i64 {
        4 * i64::from(tile.height)
    }

    /// The box of a body on `level` whose anchor is drawn at `point`, counted from the scene's origin.
    pub fn new(body: Body, point: Point, level: i32, tile: Tile) -> Self {
        let unit = Self::unit(tile);
        let ([wide, deep], under, over) = match body {
            Body::Sprite { footprint, height } => (footprint, 0, (4 * i64::from(height)).max(unit / 8)),
            Body::Block { size: [wide, deep, high] } => ([wide, deep], i64::from(high) * unit, 0),
        };
        let floor = i64::from(level) * unit;
        // A raised thing that is drawn on the same pixel stands nearer, by a column and a row for each level.
        let corner = floor - unit / 2;
        let low = [corner, corner, floor - under];
        let high = [corner + i64::from(wide) * unit, corner + i64::from(deep) * unit, floor + over];
        Self { low, high }.moved(point)
    }

    /// Slid along its level so that it is drawn `by` further on.
    pub fn moved(self, by: Point) -> Self {
        let (x, y) = (i64::from(by.x), i64::from(by.y));
        let shift = [4 * y + 2 * x, 4 * y - 2 * x, 0];
        let slide = |corner: [i64; 3]| array::from_fn(|axis| corner[axis] + shift[axis]);
        Self { low: slide(self.low), high: slide(self.high) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: array::from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// Grows with the sum of its centre's column, row and level.
    pub fn key(self) -> i64 {
        self.low.iter().chain(&self.high).sum()
    }

    pub fn ends_before(self, other: Self) -> bool {
        (0..3).any(|axis| self.high[axis] <= other.low[axis])
    }

    pub fn lies_below(self, other: Self) -> bool {
        self.high[LEVELS] <= other.low[LEVELS]
    }
}
