use std::ops::Range;

use itertools::iproduct;

use crate::model::{Projection, TileShape, TileSize};
use crate::pixels::{Color, Point, Raster, Rect};

/// The outline of a block, with the centre of its first tile's top at (0, 0). Only an isometric one shows its sides.
pub struct Block {
    projection: Projection,
    size: [i32; 3],
    rect: Rect,
    /// The rows of the top face in each pixel column of `rect`.
    tops: Vec<Range<i32>>,
}

/// The paint of one upright face.
#[derive(Default)]
pub struct Side {
    pub color: Color,
    /// A square as high as a tile, with its corner at (0, 0), that repeats over the colour.
    pub pattern: Raster,
}

impl Block {
    /// The width and height of the picture of a block of `[wide, deep, high]`, to check before making one.
    pub fn extent(projection: Projection, size: [i32; 3]) -> (i64, i64) {
        let [wide, deep, high] = size.map(i64::from);
        let [width, height] = [projection.tile.width, projection.tile.height].map(i64::from);
        match projection.view.shape {
            TileShape::Rectangle => (wide * width, deep * height),
            // A diamond's left and right corners hold no pixel's centre.
            TileShape::Diamond => (((wide + deep) * width / 2 - 2).max(0), (wide + deep) * height / 2 + high * height),
        }
    }

    /// Where the first tile's centre is in a picture of this size, if the block stands in the middle of its bottom edge.
    pub fn anchor_in(projection: Projection, size @ [wide, deep, _]: [i32; 3], (width, height): (i32, i32)) -> Point {
        let ((block_width, block_height), tile) = (Self::extent(projection, size), projection.tile);
        let x = match projection.view.shape {
            TileShape::Rectangle => (width - block_width as i32) / 2 + tile.width / 2,
            TileShape::Diamond => (width + (deep - wide) * tile.width / 2) / 2,
        };
        Point::new(x, height - block_height as i32 + tile.height / 2)
    }

    /// The projection must not have irregular diamonds.
    pub fn new(projection: Projection, size: [i32; 3]) -> Self {
        let ([wide, deep, _], TileSize { width: tile_width, height: unit }) = (size, projection.tile);
        let (width, height) = Self::extent(projection, size);
        if projection.view.shape == TileShape::Rectangle {
            let rect = Rect::new(-tile_width / 2, -unit / 2, width as i32, height as i32);
            return Self { projection, size, rect, tops: vec![rect.top..rect.bottom; width as usize] };
        }
        let rect = Rect::new(1 - deep * unit, -unit / 2, width as i32, height as i32);
        // Both outlines fall or climb one row in two columns from their corner, as a single tile's do.
        let slope = |x: i32, corner: i32| if x < corner { (corner - x) / 2 } else { (x - corner + 1) / 2 };
        let bottom = rect.top + (wide + deep) * unit / 2;
        let tops = (rect.left..rect.right).map(|x| rect.top + slope(x, 0)..bottom - slope(x, (wide - deep) * unit));
        Self { projection, size, rect, tops: tops.collect() }
    }

    /// The three faces.
    pub fn body(&self, top: Color, left: &Side, right: &Side) -> Raster {
        let unit = self.projection.tile.height;
        let split = (self.size[0] - self.size[1]) * unit;
        Raster::from_fn(self.rect, |point| {
            if !self.covers(point) {
                return Color::CLEAR;
            }
            let down = point.y - self.top_rows(point.x).end;
            if down < 0 {
                return top;
            }
            let (side, start) = if point.x < split { (left, self.rect.left) } else { (right, split) };
            side.pattern.get(Point::new((point.x - start) % unit, down % unit)).over(side.color)
        })
    }

    /// `pattern`, which is the size of a tile and has its corner at (0, 0), laid on the top of each tile.
    pub fn surface(&self, pattern: &Raster) -> Raster {
        let centre = Point::new(self.projection.tile.width / 2, self.projection.tile.height / 2);
        let one = Self::new(self.projection, [1, 1, 0]);
        let top = Raster::from_fn(one.rect, |at| if one.covers(at) { pattern.get(at + centre) } else { Color::CLEAR });
        let mut surface = Raster::blank(Rect { bottom: self.rect.bottom - self.drop(), ..self.rect });
        for (col, row) in iproduct!(0..self.size[0], 0..self.size[1]) {
            surface.paint(&top, self.projection.offset([col, row, 0]));
        }
        surface
    }

    /// The pixels of the silhouette that have a neighbour outside it.
    pub fn edge(&self, color: Color) -> Raster {
        let around = [Point::new(-1, 0), Point::new(1, 0), Point::new(0, -1), Point::new(0, 1)];
        Raster::from_fn(self.rect, |point| {
            let on_edge = self.covers(point) && around.iter().any(|&step| !self.covers(point + step));
            if on_edge { color } else { Color::CLEAR }
        })
    }

    fn covers(&self, point: Point) -> bool {
        self.rect.contains(point) && {
            let top = self.top_rows(point.x);
            (top.start..top.end + self.drop()).contains(&point.y)
        }
    }

    fn top_rows(&self, x: i32) -> &Range<i32> {
        &self.tops[(x - self.rect.left) as usize]
    }

    /// The height of the sides in pixels.
    fn drop(&self) -> i32 {
        -self.projection.offset([0, 0, self.size[2]]).y
    }
}
