//! Between the world's columns, rows and levels and the picture's pixels.

use super::{At, TileShape, View};
use crate::pixels::Point;

/// The size of a tile's top face in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileSize {
    pub width: i32,
    pub height: i32,
}

impl Default for TileSize {
    fn default() -> Self {
        TileShape::default().usual_size()
    }
}

/// How a scene's world is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Projection {
    pub view: View,
    pub tile: TileSize,
    /// The centre of tile `[0, 0, 0]` if that is a diamond, and its top left corner if it is a rectangle.
    pub origin: Point,
}

impl Projection {
    /// With a file's own `view` and `tile`. A size that was given for diamonds is not kept for rectangles, nor the reverse.
    pub fn with(self, view: Option<View>, tile: Option<[i32; 2]>) -> Self {
        let view = view.unwrap_or(self.view);
        let inherited = if view.shape == self.view.shape { self.tile } else { view.shape.usual_size() };
        Self { view, tile: tile.map_or(inherited, |[width, height]| TileSize { width, height }), ..self }
    }

    /// Whether a level lifts what stands on it, so that a block shows its sides.
    pub fn shows_sides(self) -> bool {
        self.doubled_basis()[2] != Point::ZERO
    }

    /// The way on the screen that a step along columns and rows points, whatever size the tiles have.
    pub fn direction(self, step: Point) -> Point {
        Self { tile: self.view.shape.usual_size(), ..self }.offset([step.x, step.y, 0])
    }

    /// Whether its tiles are diamonds of another shape than that whose edges go two pixels across for each one down.
    pub fn has_irregular_diamonds(self) -> bool {
        self.view.shape == TileShape::Diamond && (self.tile.width != 2 * self.tile.height || self.tile.height % 2 != 0)
    }

    /// Twice the pixels that one column, one row and one level move a point by, since a tile's size may be odd.
    fn doubled_basis(self) -> [Point; 3] {
        let TileSize { width, height } = self.tile;
        match self.view.shape {
            TileShape::Diamond => [Point::new(width, height), Point::new(-width, height), Point::new(0, -2 * height)],
            TileShape::Rectangle => [Point::new(2 * width, 0), Point::new(0, 2 * height), Point::ZERO],
        }
    }

    /// The pixels that one column, one row and one level move a point by, for the editor.
    pub fn basis(self) -> [[f64; 2]; 3] {
        self.doubled_basis().map(|step| [step.x, step.y].map(|doubled| f64::from(doubled) / 2.0))
    }

    /// The pixels that so many columns, rows and levels move a point by. Half a pixel goes to the left and down, which
    /// keeps each tile on the pixel that holds the centre of the same cell in Tiled.
    pub fn offset(self, by: [i32; 3]) -> Point {
        let [x, y] = self.doubled(by.map(i64::from));
        Point::new(x.div_euclid(2) as i32, (y + 1).div_euclid(2) as i32)
    }

    fn doubled(self, by: [i64; 3]) -> [i64; 2] {
        let add = |[x, y]: [i64; 2], (step, by): (Point, i64)| [x + i64::from(step.x) * by, y + i64::from(step.y) * by];
        self.doubled_basis().into_iter().zip(by).fold([0, 0], add)
    }

    /// The pixel that an anchor goes on. For a tile, that is the centre of its top face.
    pub fn point(self, at: At) -> Point {
        let first_centre = match self.view.shape {
            TileShape::Diamond => self.origin,
            TileShape::Rectangle => self.origin + Point::new(self.tile.width / 2, self.tile.height / 2),
        };
        match at {
            At::Tile(tile) => first_centre + self.offset(tile),
            At::Pixel { point, .. } => point,
        }
    }

    /// The tile of `level` whose top face paints `pixel`.
    pub fn tile_at(self, pixel: Point, level: i32) -> [i32; 3] {
        if self.view.shape == TileShape::Rectangle {
            let Point { x, y } = pixel - self.origin;
            return [x.div_euclid(self.tile.width), y.div_euclid(self.tile.height), level];
        }
        // A pixel belongs to the tile that its centre is in, which is half a pixel on from its corner.
        let (corner, diagonal) = (self.locate(pixel, level), self.along_level(Point::new(1, 1)));
        let nearest = |axis: usize| (corner[axis] + (diagonal[axis] + self.unit()) / 2).div_euclid(self.unit()) as i32;
        [nearest(0), nearest(1), level]
    }

    /// The tile that a place is on.
    pub fn tile_of(self, at: At) -> [i32; 3] {
        match at {
            At::Tile(tile) => tile,
            At::Pixel { point, level } => self.tile_at(point, level),
        }
    }

    /// World units in a column, a row or a level. They are so fine that a pixel and half a tile are whole in them.
    pub fn unit(self) -> i64 {
        let [col, row, _] = self.doubled_basis();
        cross(col, row)
    }

    /// The point of `level` that is drawn at `point`, in world units.
    pub fn locate(self, point: Point, level: i32) -> [i64; 3] {
        let [col, row, _] = self.along_level(point - self.point(At::Tile([0, 0, level])));
        [col, row, i64::from(level) * self.unit()]
    }

    /// The move along a level that is drawn as `by`, in world units.
    pub fn along_level(self, by: Point) -> [i64; 3] {
        let [col, row, _] = self.doubled_basis();
        [2 * cross(by, row), 2 * cross(col, by), 0]
    }

    /// The height of art that is `pixels` high, in world units. A level is as high as a tile.
    pub fn rise(self, pixels: i32) -> i64 {
        i64::from(pixels) * self.unit() / i64::from(self.tile.height)
    }

    /// Where a point in world units is drawn. It may lie between pixels, so this is for the editor's outlines only.
    pub fn project(self, world: [i64; 3]) -> [f64; 2] {
        let (first, [x, y]) = (self.point(At::Tile([0; 3])), self.doubled(world));
        [(first.x, x), (first.y, y)].map(|(first, moved)| f64::from(first) + moved as f64 / (2 * self.unit()) as f64)
    }
}

fn cross(a: Point, b: Point) -> i64 {
    i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x)
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::art::{Block, Side};
    use crate::testing::RED;

    fn projections() -> impl Iterator<Item = Projection> + Clone {
        let diamonds = [2, 6, 16, 32].map(|height| (View::ISOMETRIC, [2 * height, height]));
        let rectangles = [[16, 16], [5, 9], [1, 1]].map(|tile| (View::TOP_DOWN, tile));
        let moved = Projection { origin: Point::new(7, -3), ..Projection::default() };
        diamonds.into_iter().chain(rectangles).map(move |(view, tile)| moved.with(Some(view), Some(tile)))
    }

    #[test]
    fn the_first_rectangle_has_its_corner_on_the_origin() {
        let projection = Projection::default().with(Some(View::TOP_DOWN), None);
        assert_eq!(projection.point(At::Tile([0, 0, 0])), Point::new(8, 8));
        assert_eq!(projection.point(At::Tile([2, -1, 3])), Point::new(40, -8));
    }

    #[test]
    fn a_diamond_of_any_size_holds_its_own_centre() {
        for (tile, col, row) in iproduct!([[34, 17], [64, 48], [33, 16], [15, 9]], -3..3, -3..3) {
            let projection = Projection::default().with(None, Some(tile));
            assert_eq!(projection.tile_at(projection.point(At::Tile([col, row, 1])), 1), [col, row, 1], "{tile:?}");
        }
    }

    #[test]
    fn every_pixel_that_a_tile_paints_is_on_that_tile() {
        assert_eq!(Projection::default().tile_at(Point::new(13, 1), 0), [1, 0, 0]);
        for (projection, col, row, level) in iproduct!(projections(), -2..2, -2..2, -1..2) {
            let top = Block::new(projection, [1, 1, 0]).body(RED, &Side::default(), &Side::default());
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
