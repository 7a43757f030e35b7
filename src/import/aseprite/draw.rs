//! Stacks the cels of a frame.

use std::collections::hash_map::Entry;

use flate2::bufread::ZlibDecoder;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bytes::{Bytes, broken};
use super::file::{Cel, Depth, Frame, Image, Layer, LayerType, Sprite, TileBits, Tileset, unsupported};
use crate::import::inflate;
use crate::limits;
use crate::pixels::{Color, Point, Raster, Rect};
use crate::problem::Problem;

/// Pixels in all the cels that are drawn. Frames have several layers, so it is more than the frames may have.
const MOST_WORK: u64 = 4 * limits::PIXELS as u64;

pub fn frames(sprite: &Sprite, order: &[usize]) -> Result<Vec<Raster>, Problem> {
    for layer in sprite.layers.iter().filter(|layer| layer.visible) {
        layer.unsupported.as_ref().map_or(Ok(()), |feature| Err(unsupported(&layer.name, feature)))?;
    }
    let distinct = order.iter().copied().unique().collect_vec();
    if work(sprite, &distinct) > MOST_WORK {
        return Err(Problem::error(format!("the layers are past the limit of {MOST_WORK} pixels in all")));
    }
    let mut painter = Painter { sprite, members: members(sprite), tiles: FxHashMap::default() };
    let draw = |index: usize| Ok((index, painter.group(None, &sprite.frames[index])?.indexed()));
    let drawn: FxHashMap<_, _> = distinct.into_iter().map(draw).collect::<Result<_, Problem>>()?;
    Ok(order.iter().map(|index| drawn[index].clone()).collect())
}

/// An upper bound on the pixels that drawing unpacks or blends.
fn work(sprite: &Sprite, order: &[usize]) -> u64 {
    let area = sprite.rect.area() as u64;
    let groups = sprite.layers.iter().filter(|layer| layer.kind == LayerType::Group && sprite.blends_groups).count();
    let each_frame = groups as u64 * area + sprite.layers.len() as u64;
    let cels = order.iter().flat_map(|&index| &sprite.frames[index].cels);
    let cels = cels.filter(|(layer, _)| sprite.layers[**layer].visible).map(|(_, Cel { image, .. })| {
        u64::from(image.width) * u64::from(image.height) + if image.tiles.is_some() { area } else { 0 }
    });
    let tilesets = sprite.tilesets.values().map(tileset_pixels);
    cels.chain(tilesets).fold(each_frame.saturating_mul(order.len() as u64), u64::saturating_add)
}

fn tileset_pixels(tileset: &Tileset) -> u64 {
    u64::from(tileset.count) * u64::from(tileset.width) * u64::from(tileset.height)
}

/// The layers that are stacked together, by their group, each with the rank that a z-index adds to.
fn members(sprite: &Sprite) -> FxHashMap<Option<usize>, Vec<(i64, usize)>> {
    let mut members = FxHashMap::<_, Vec<_>>::default();
    for (index, layer) in sprite.layers.iter().enumerate() {
        let siblings = members.entry(layer.parent.filter(|_| sprite.blends_groups)).or_default();
        siblings.push((siblings.len() as i64, index));
    }
    members
}

struct Painter<'a> {
    sprite: &'a Sprite<'a>,
    members: FxHashMap<Option<usize>, Vec<(i64, usize)>>,
    /// The tilesets unpacked so far.
    tiles: FxHashMap<u32, Vec<u8>>,
}

impl Painter<'_> {
    fn group(&mut self, group: Option<usize>, frame: &Frame) -> Result<Raster, Problem> {
        let sprite = self.sprite;
        let stack = self.members.get(&group).into_iter().flatten().filter(|(_, index)| sprite.layers[*index].visible);
        let stack = stack.copied().sorted_by_key(|&(rank, index)| {
            let z_index = frame.cels.get(&index).map_or(0, |cel| cel.z_index.into());
            (!sprite.layers[index].background, rank + z_index, z_index)
        });
        let mut canvas = Raster::blank(sprite.rect);
        for (_, index) in stack {
            let layer = &sprite.layers[index];
            // On a background, the transparent index is a colour like any other.
            if let (true, Depth::Indexed { transparent }) = (layer.background, sprite.depth) {
                canvas = Raster::from_fn(sprite.rect, |_| frame.palette[usize::from(transparent)]);
            }
            if layer.kind == LayerType::Group && sprite.blends_groups {
                blend(&mut canvas, &self.group(Some(index), frame)?, layer, u8::MAX);
            } else if let Some(cel) = frame.cels.get(&index) {
                blend(&mut canvas, &self.cel(cel, layer, frame)?, layer, cel.opacity);
            }
        }
        Ok(canvas)
    }

    /// The part of a cel that is on the canvas.
    fn cel(&mut self, cel: &Cel, layer: &Layer, frame: &Frame) -> Result<Raster, Problem> {
        if let (Some(bits), LayerType::Tilemap { tileset }) = (cel.image.tiles, layer.kind) {
            return self.tilemap(cel, bits, tileset, layer, frame);
        }
        let depth = self.sprite.depth;
        let data = unpack(&cel.image, depth.bytes())?;
        let rect = Rect::new(cel.at.x, cel.at.y, cel.image.width.into(), cel.image.height.into());
        Ok(Raster::from_fn(rect.intersection(self.sprite.rect), |point| {
            let inside = point - cel.at;
            depth.color(&data, inside.y as usize * usize::from(cel.image.width) + inside.x as usize, frame)
        }))
    }

    fn tilemap(&mut self, cel: &Cel, bits: TileBits, id: u32, layer: &Layer, frame: &Frame) -> Result<Raster, Problem> {
        let depth = self.sprite.depth;
        let set = self.sprite.tilesets.get(&id).filter(|set| set.width > 0 && set.height > 0);
        let set = set.ok_or_else(|| broken("a tilemap has no tileset"))?;
        if let Entry::Vacant(entry) = self.tiles.entry(id) {
            let data = set.data.ok_or_else(|| unsupported(&layer.name, "a tileset in another file"))?;
            let length = tileset_pixels(set) as usize * depth.bytes();
            entry.insert(inflate(ZlibDecoder::new(data), length).map_err(broken)?);
        }
        let (tiles, cells) = (&self.tiles[&id], unpack(&cel.image, 4)?);
        let (width, height) = (i32::from(set.width), i32::from(set.height));
        let map = Rect::new(0, 0, cel.image.width.into(), cel.image.height.into());
        let color_at = |point: Point| {
            let cell = Point::new(point.x.div_euclid(width), point.y.div_euclid(height));
            let cell = map.contains(cell).then(|| cell.y as usize * map.width() as usize + cell.x as usize)?;
            let cell = u32::from_le_bytes(cells.as_chunks().0[cell]);
            let tile = (cell & bits.index).checked_shr(bits.index.trailing_zeros())?;
            let Point { x, y } = bits.source(cell, Point::new(point.x % width, point.y % height), width, height);
            let is_drawn = tile < set.count && (tile > 0 || !set.first_is_empty) && x < width && y < height;
            let row = tile as usize * height as usize + y as usize;
            is_drawn.then(|| depth.color(tiles, row * width as usize + x as usize, frame))
        };
        Ok(Raster::from_fn(self.sprite.rect, |point| color_at(point - cel.at).unwrap_or_default()))
    }
}

fn unpack(image: &Image, bytes_each: usize) -> Result<Vec<u8>, Problem> {
    let length = usize::from(image.width) * usize::from(image.height) * bytes_each;
    if image.compressed && length > 0 {
        inflate(ZlibDecoder::new(image.data), length).map_err(broken)
    } else {
        Bytes(image.data).take(length).map(Vec::from)
    }
}

fn blend(canvas: &mut Raster, art: &Raster, layer: &Layer, cel_opacity: u8) {
    let opacity = super::blend::scale(layer.opacity.into(), cel_opacity.into());
    for (point, &above) in art.rect().points().zip(&*art.pixels()).filter(|(_, color)| !color.is_clear()) {
        canvas.set(point, layer.mode.blend(canvas.get(point), above, opacity));
    }
}

impl TileBits {
    /// The pixel of its tile that a cell shows at `point`.
    fn source(self, cell: u32, point: Point, width: i32, height: i32) -> Point {
        let x = if cell & self.flip_x == 0 { point.x } else { width - 1 - point.x };
        let y = if cell & self.flip_y == 0 { point.y } else { height - 1 - point.y };
        if cell & self.transpose == 0 { Point::new(x, y) } else { Point::new(y, x) }
    }
}

impl Depth {
    fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Gray => 2,
            Self::Indexed { .. } => 1,
        }
    }

    fn color(self, data: &[u8], index: usize, frame: &Frame) -> Color {
        match self {
            Self::Rgba => data.as_chunks().0[index].into(),
            Self::Gray => {
                let [gray, alpha] = data.as_chunks().0[index];
                Color::new(gray, gray, gray, alpha)
            }
            Self::Indexed { transparent } if data[index] == transparent => Color::CLEAR,
            Self::Indexed { .. } => frame.palette[usize::from(data[index])],
        }
    }
}
