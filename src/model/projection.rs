//! Between the world's columns, rows and levels and the picture's pixels.

use super::At;
use crate::pixels::Point;

/// The size of a tile's top face in pixels. It is twice as wide as it is high, and its height is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileSize {
    pub width: i32,
    pub height: i32,
}

impl Default for TileSize {
    fn default() -> Self {
        Self { width: 32, height: 16 }
    }
}

/// How a scene's world is drawn. Everything follows from [`Projection::basis`], so another view is another basis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Projection {
    pub tile: TileSize,
    /// The pixel of tile `[0, 0, 0]`.
    pub origin: Point,
}

impl Projection {
    /// With its origin at (0, 0).
    pub fn new(tile: TileSize) -> Self {
        Self { tile, origin: Point::ZERO }
    }

    /// The pixels that one column, one row and one level move a point by.
    pub fn basis(self) -> [Point; 3] {
        let TileSize { width, height } = self.tile;
        [Point::new(width / 2, height / 2), Point::new(-width / 2, height / 2), Point::new(0, -height)]
    }

    /// The pixels that so many columns, rows and levels move a point by.
    pub fn offset(self, [cols, rows, levels]: [i32; 3]) -> Point {
        let [col, row, level] = self.basis();
        Point::new(cols * col.x + rows * row.x + levels * level.x, cols * col.y + rows * row.y + levels * level.y)
    }

    /// The pixel that an anchor goes on. For a tile, that is the centre of its top face.
    pub fn point(self, at: At) -> Point {
        match at {
            At::Tile(tile) => self.origin + self.offset(tile),
            At::Pixel { point, .. } => point,
        }
    }

    /// The tile of `level` whose top face paints `pixel`.
    pub fn tile_at(self, pixel: Point, level: i32) -> [i32; 3] {
        // A pixel belongs to the tile that its centre is in, which is half a pixel on from its corner.
        let (corner, diagonal) = (self.locate(pixel, level), self.along_level(Point::new(1, 1)));
        let nearest = |axis: usize| (corner[axis] + (diagonal[axis] + self.unit()) / 2).div_euclid(self.unit()) as i32;
        [nearest(0), nearest(1), level]
    }

    /// World units in a column, a row or a level. They are so fine that a pixel and half a tile are whole in them.
    pub fn unit(self) -> i64 {
        let [col, row, _] = self.basis();
        4 * i64::from(col.x * row.y - col.y * row.x)
    }

    /// The point of `level` that is drawn at `point`, in world units.
    pub fn locate(self, point: Point, level: i32) -> [i64; 3] {
        let [col, row, _] = self.along_level(point - self.point(At::Tile([0, 0, level])));
        [col, row, i64::from(level) * self.unit()]
    }

    /// The move along a level that is drawn as `by`, in world units.
    pub fn along_level(self, by: Point) -> [i64; 3] {
        let [col, row, _] = self.basis();
        let cross = |a: Point, b: Point| i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x);
        [4 * cross(by, row), 4 * cross(col, by), 0]
    }

    /// The height that is drawn `pixels` high, in world units.
    pub fn rise(self, pixels: i32) -> i64 {
        let [.., level] = self.basis();
        i64::from(pixels) * self.unit() / i64::from(-level.y)
    }

    /// Where a point in world units is drawn. It may lie between pixels, so this is for the editor's outlines only.
    pub fn project(self, world: [i64; 3]) -> [f64; 2] {
        let sum = |part: fn(Point) -> i32| {
            let moved: i64 = self.basis().into_iter().zip(world).map(|(step, by)| i64::from(part(step)) * by).sum();
            f64::from(part(self.origin)) + moved as f64 / self.unit() as f64
        };
        [sum(|point| point.x), sum(|point| point.y)]
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::art::{Block, Side};
    use crate::testing::RED;

    fn projections() -> [Projection; 4] {
        [2, 6, 16, 32]
            .map(|height| Projection { tile: TileSize { width: 2 * height, height }, origin: Point::new(7, -3) })
    }

    #[test]
    fn every_pixel_that_a_tile_paints_is_on_that_tile() {
        assert_eq!(Projection::default().tile_at(Point::new(13, 1), 0), [1, 0, 0]);
        for (projection, col, row, level) in iproduct!(projections(), -2..2, -2..2, -1..2) {
            let top = Block::new(projection.tile, [1, 1, 0]).body(RED, &Side::default(), &Side::default());
            let top = top.moved(projection.point(At::Tile([col, row, level])));
            for pixel in top.rect().points().filter(|&pixel| top.get(pixel) == RED) {
                assert_eq!(projection.tile_at(pixel, level), [col, row, level], "{pixel:?} in {projection:?}");
            }
        }
    }

    #[test]
    fn projecting_undoes_locating() {
        for (projection, x, y, level) in iproduct!(projections(), [-1_000_000, -5, 0, 13], [-8, 1, 1_000_000], -1..2) {
            let world = projection.locate(Point::new(x, y), level);
            assert_eq!(projection.project(world), [x, y].map(f64::from));
        }
    }
}
