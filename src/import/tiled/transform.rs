//! Flips, turns and resizes a tile, picking the same pixels as Tiled does with smoothing off.

use std::hash::{Hash, Hasher};

use super::cells::Gid;
use super::layout::{PointF, point_f};
use super::tileset::Tileset;
use crate::import::canvas;
use crate::limits;
use crate::pixels::{Point, Raster};
use crate::problem::Problem;

/// Tiled steps through a resized image in fractions of a pixel, this many to one.
const STEPS: f64 = 65_536.;

/// How a tile is put on a position.
#[derive(Clone, Copy, PartialEq)]
pub struct TileTransform {
    pub gid: Gid,
    /// Where in its pixel the position is.
    pub fraction: PointF,
    /// An object's width and height. Where one is 0, it is the tile's own.
    pub size: PointF,
    /// A tile layer's tiles stand on their bottom left corner, whatever their tileset says.
    pub is_object: bool,
    /// Quarter turns clockwise about the position.
    pub turns: u8,
}

impl Eq for TileTransform {}

impl Hash for TileTransform {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.gid, self.fraction.map(|part| (part * STEPS) as i32), self.size.map(|side| side as i32)).hash(state);
    }
}

/// The rectangle that a tile fills before it is flipped or turned.
pub struct Slot {
    pub size: PointF,
    /// The part of the size that is left of and above the position.
    pub alignment: PointF,
}

impl TileTransform {
    /// The picture of `art`, with the position's pixel at zero.
    pub fn draw(&self, art: &Raster, slot: &Slot, tileset: &Tileset) -> Result<Raster, Problem> {
        let sides = [art.rect().width(), art.rect().height()];
        let mut scale = [0, 1].map(|axis| slot.size[axis] / f64::from(sides[axis]));
        if tileset.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let offset = point_f(tileset.offset);
        let mut centre = [0, 1].map(|axis| (0.5 - slot.alignment[axis]) * slot.size[axis] + offset[axis] * scale[axis]);
        let [mut across, mut down] = [0, 1].map(|axis| ArtAxis { axis, pixels: sides[axis], scale: scale[axis] });
        if self.gid.transposes() {
            // Tiled turns it a quarter, keeping its bottom left corner, and flips it back.
            (across, down) = (down, across);
            centre = centre.map(|middle| middle + (slot.size[1] - slot.size[0]) / 2.);
        }
        across = across.reversed_if(self.gid.flips_x());
        down = down.reversed_if(self.gid.flips_y());
        for _ in 0..self.turns {
            (across, down) = (down.reversed_if(true), across);
            centre = [-centre[1], centre[0]];
        }
        sample(art, across, down, [centre[0] + self.fraction[0], centre[1] + self.fraction[1]])
    }
}

/// One of the art's axes, as it lies along an axis of the picture.
#[derive(Clone, Copy)]
struct ArtAxis {
    axis: usize,
    pixels: i32,
    /// Negative if it runs backwards.
    scale: f64,
}

impl ArtAxis {
    fn reversed_if(self, reversed: bool) -> Self {
        Self { scale: if reversed { -self.scale } else { self.scale }, ..self }
    }

    /// The first pixel of the picture that it covers, and how many.
    fn span(self, centre: f64) -> (f64, f64) {
        let half = f64::from(self.pixels) * self.scale.abs() / 2.;
        let [start, end] = [centre - half, centre + half].map(|edge| (edge + 0.5).floor());
        (start, end - start)
    }

    /// The art's pixel at the centre of one of the picture's, in steps.
    fn source(self, pixel: i32, centre: f64) -> i64 {
        let from_centre = f64::from(pixel) + 0.5 - centre;
        ((from_centre / self.scale + f64::from(self.pixels) / 2.) * STEPS - 1.) as i64
    }

    fn pixel(self, steps: i64) -> i32 {
        (steps / STEPS as i64).clamp(0, i64::from(self.pixels) - 1) as i32
    }
}

fn sample(art: &Raster, across: ArtAxis, down: ArtAxis, centre: PointF) -> Result<Raster, Problem> {
    let ((left, width), (top, height)) = (across.span(centre[0]), down.span(centre[1]));
    if width == 0. || height == 0. {
        return Ok(Raster::default());
    }
    let rect = canvas(width as u32, height as u32, 1)?;
    if left.abs().max(top.abs()) > limits::COORDINATE.into() {
        return Err(Problem::error(format!("the tile's offset is past the limit of {} pixels", limits::COORDINATE)));
    }
    let rect = rect.moved(Point::new(left as i32, top as i32));
    // Along a row Tiled adds up a rounded step; each row starts afresh.
    let (first, step) = (across.source(rect.left, centre[0]), (STEPS / across.scale) as i64);
    let columns: Vec<_> = (0..rect.width()).map(|x| across.pixel(first + i64::from(x) * step)).collect();
    let rows: Vec<_> = (rect.top..rect.bottom).map(|y| down.pixel(down.source(y, centre[1]))).collect();
    Ok(Raster::from_fn(rect, |point| {
        let (column, row) = (columns[(point.x - rect.left) as usize], rows[(point.y - rect.top) as usize]);
        art.get(if across.axis == 0 { Point::new(column, row) } else { Point::new(row, column) })
    }))
}
