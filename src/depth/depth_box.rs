use std::array;

use crate::model::{Body, DepthOrder, Projection};
use crate::pixels::Point;

/// A node's box: its columns, rows and levels, in the projection's world units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DepthBox {
    pub low: [i64; 3],
    pub high: [i64; 3],
    projection: Projection,
}

const ROWS: usize = 1;
const LEVELS: usize = 2;

impl DepthBox {
    /// The box of a body on `level` whose anchor is drawn at `point`.
    pub fn new(body: Body, point: Point, level: i32, projection: Projection) -> Self {
        let unit = projection.unit();
        let ([wide, deep], under, over) = match body {
            Body::Sprite { footprint, height } => (footprint, 0, projection.rise(height).max(unit / 8).max(1)),
            Body::Block { size: [wide, deep, high] } => ([wide, deep], i64::from(high) * unit, 0),
        };
        let [col, row, floor] = projection.locate(point, level);
        let low = [col - unit / 2, row - unit / 2, floor - under];
        let high = [low[0] + i64::from(wide) * unit, low[1] + i64::from(deep) * unit, floor + over];
        Self { low, high, projection }
    }

    /// Slid along its level so that it is drawn `by` further on.
    pub fn moved(self, by: Point) -> Self {
        let shift = self.projection.along_level(by);
        let slide = |corner: [i64; 3]| array::from_fn(|axis| corner[axis] + shift[axis]);
        Self { low: slide(self.low), high: slide(self.high), ..self }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: array::from_fn(|axis| self.high[axis].max(other.high[axis])),
            ..self
        }
    }

    /// Grows with the sum of its centre's column, row and level.
    pub fn key(self) -> i64 {
        self.low.iter().chain(&self.high).sum()
    }

    pub fn order(self) -> DepthOrder {
        self.projection.view.order
    }

    /// Its place in a top-down picture: by the level of its floor, and there what is flat first and the rest by its feet.
    pub fn top_down_rank(self) -> (i64, Option<i64>) {
        (self.low[LEVELS], (self.high[LEVELS] > self.low[LEVELS]).then_some(self.high[ROWS]))
    }

    pub fn ends_before(self, other: Self) -> bool {
        let slack = self.slack();
        self.lies_below(other) || (0..LEVELS).any(|axis| self.high[axis] <= other.low[axis] + slack)
    }

    /// How far the boxes on neighbouring tiles may overlap because places and steps are rounded to pixels.
    fn slack(self) -> i64 {
        if !self.projection.has_irregular_diamonds() {
            return 0;
        }
        let [two_pixels, ..] = self.projection.along_level(Point::new(2, 2));
        two_pixels.min(self.projection.unit() / 4)
    }

    pub fn lies_below(self, other: Self) -> bool {
        self.high[LEVELS] <= other.low[LEVELS]
    }
}
