//! Corrects the pixels that lie under so many translucent tiles that a renderer would get their colour wrong.
//!
//! Renderers round once for each translucent shape, some down and some up, so a few such shapes can take a pixel more
//! than 2/255 from Tiled's. Each such pixel gets an overlay: its true colour if that is opaque, or else a faint
//! colour that offsets the error. If no overlay comes near enough, the pixel is cut out of its tiles and painted once.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sprites::{Sprites, frames, sprite};
use super::tint::{Tint, times};
use crate::model::Placed;
use crate::pixels::{Color, Point, Raster, Rect, Region};

/// The map is examined in squares of this side.
const BLOCK: i32 = 256;
/// Fewer translucent tiles than this on one pixel cannot take it past the tolerance.
const DEEP: u8 = 3;
const TOLERANCE: u32 = 2;
/// An overlay with more alpha would add a larger error than it removes.
const MOST_OVERLAY_ALPHA: u8 = 6;

/// Each tile that is cut is written again, so a map that needs more than this gets only overlays.
const MOST_CUT_PIXELS: usize = 1 << 20;

/// A placed tile, and its [`Sprites::unfaded`] art if it is translucent.
type Tile<'a> = (&'a Placed, Option<&'a (Raster, u8)>);

pub fn correct(backdrop: &mut Vec<Placed>, sprites: &mut Sprites) {
    let wrong_pixels = |(block, tiles): (Rect, Vec<Tile>)| {
        let mut blends = deep_pixels(block, &tiles);
        if !blends.is_empty() {
            tiles.iter().for_each(|&tile| paint(&mut blends, block, tile));
        }
        blends.into_iter().filter_map(|(point, blend)| Some((point, blend.correction()?))).collect_vec()
    };
    let wrong_pixels: Vec<_> = blocks(backdrop, sprites).into_par_iter().map(wrong_pixels).collect();
    let holes: Region = wrong_pixels
        .iter()
        .flatten()
        .filter(|(_, correction)| correction.repaint.is_some())
        .map(|(point, _)| *point)
        .collect();
    let is_cut = cut(backdrop, &holes);
    for block in wrong_pixels.iter().filter(|block| !block.is_empty()) {
        let mut patch = Raster::blank(Rect::around(block.iter().map(|(point, _)| Rect::new(point.x, point.y, 1, 1))));
        block.iter().for_each(|(point, correction)| {
            patch.set(*point, correction.repaint.filter(|_| is_cut).unwrap_or(correction.overlay))
        });
        backdrop.extend(sprites.flat("blended pixels", &[(patch, 1)], Tint::NONE));
    }
}

/// Clears `holes` in every tile, and tells whether that was within the limit.
fn cut(backdrop: &mut [Placed], holes: &Region) -> bool {
    if holes.bounds().is_empty() {
        return true;
    }
    let mut shapes = FxHashMap::default();
    let is_holed = |tile: &&mut Placed| {
        let shape = shapes.entry(Arc::as_ptr(&tile.object));
        holes.meets(
            shape.or_insert_with(|| Region::of(&frames(&tile.object)[0].art, |color| !color.is_clear())),
            tile.at,
        )
    };
    let holed = backdrop.iter_mut().filter(is_holed).collect_vec();
    let arts = holed.iter().flat_map(|tile| frames(&tile.object));
    if arts.map(|frame| frame.art.rect().area()).sum::<usize>() > MOST_CUT_PIXELS {
        return false;
    }
    let holes: FxHashSet<Point> = holes.points().collect();
    for Placed { object, at } in holed {
        let pierced = frames(object).iter().map(|frame| {
            let color_at = |point| if holes.contains(&(point + *at)) { Color::CLEAR } else { frame.art.get(point) };
            let art = Raster::from_fn(frame.art.rect(), color_at);
            (Arc::new(art), frame.share)
        });
        *object = sprite(&object.name, &pierced.collect(), object.body);
    }
    true
}

struct Correction {
    /// The best overlay to add.
    overlay: Color,
    /// The pixel's true colour, if that overlay is not near enough.
    repaint: Option<Color>,
}

/// The blocks that several translucent tiles reach, each with all its tiles.
fn blocks<'a>(backdrop: &'a [Placed], sprites: &'a Sprites) -> Vec<(Rect, Vec<Tile<'a>>)> {
    let tiles = backdrop.iter().map(|tile| (tile, sprites.unfaded(&tile.object)));
    if tiles.clone().all(|(_, unfaded)| unfaded.is_none()) {
        return Vec::new();
    }
    let mut blocks: BTreeMap<Point, Vec<Tile>> = BTreeMap::new();
    for (tile, unfaded) in tiles {
        let rect = Rect::around(frames(&tile.object).iter().map(|frame| frame.art.rect())).moved(tile.at);
        let span = |from: i32, to: i32| from.div_euclid(BLOCK)..=(to - 1).div_euclid(BLOCK);
        for (x, y) in span(rect.left, rect.right).cartesian_product(span(rect.top, rect.bottom)) {
            blocks.entry(Point::new(x * BLOCK, y * BLOCK)).or_default().push((tile, unfaded));
        }
    }
    let translucent = |tiles: &[Tile]| tiles.iter().filter(|(_, unfaded)| unfaded.is_some()).count();
    let deep = blocks.into_iter().filter(|(_, tiles)| translucent(tiles) >= DEEP.into());
    deep.map(|(corner, tiles)| (Rect::new(corner.x, corner.y, BLOCK, BLOCK), tiles)).collect()
}

/// The pixels with several translucent tiles on top, in reading order.
fn deep_pixels(block: Rect, tiles: &[Tile]) -> Vec<(Point, Blend)> {
    let mut depths = vec![[0_u8; BLOCK as usize]; BLOCK as usize];
    for (Placed { object, at }, _) in tiles {
        let art = &frames(object)[0].art;
        let part = art.rect().moved(*at).intersection(block);
        let (inside, in_block) = (part.corner() - *at - art.rect().corner(), part.corner() - block.corner());
        let rows = art.rows().skip(inside.y as usize).take(part.height() as usize);
        for ((_, row), depths) in rows.zip(depths.iter_mut().skip(in_block.y as usize)) {
            for (color, depth) in row[inside.x as usize..].iter().zip(&mut depths[in_block.x as usize..]) {
                *depth = if color.is_opaque() { 0 } else { depth.saturating_add((!color.is_clear()).into()) };
            }
        }
    }
    let deep = depths.as_flattened().iter().positions(|depth| *depth >= DEEP).map(|index| index as i32);
    deep.map(|index| (block.corner() + Point::new(index % BLOCK, index / BLOCK), Blend::default())).collect()
}

fn paint(blends: &mut [(Point, Blend)], block: Rect, (Placed { object, at }, unfaded): Tile) {
    let frames = frames(object);
    let part = Rect::around(frames.iter().map(|frame| frame.art.rect())).moved(*at).intersection(block);
    let mut rest = blends;
    let rows = (part.top..part.bottom).flat_map(|y| {
        let [start, end] = [part.left, part.right].map(|x| rest.partition_point(|(at, _)| (at.y, at.x) < (y, x)));
        &mut rest.split_off_mut(..end).unwrap_or_default()[start..]
    });
    for (point, blend) in rows {
        let color = frames[0].art.get(*point - *at);
        if color.is_opaque() {
            *blend = Blend { tiled: color, shown: [premultiplied(color); 2], changes: false };
        } else if !color.is_clear() {
            let (unfaded, opacity) =
                unfaded.map_or((color, u8::MAX), |(art, opacity)| (art.get(*point - *at), *opacity));
            blend.paint_as_tiled(unfaded, opacity);
            blend.shown = blend.shown_under(color);
        }
        blend.changes |= frames[1..].iter().any(|frame| frame.art.get(*point - *at) != color);
    }
}

/// Red, green, blue and alpha, with the colours multiplied by alpha.
type Premultiplied = [u32; 4];

/// The paint on one pixel.
#[derive(Default)]
struct Blend {
    tiled: Color,
    /// By a renderer that rounds down, and by one that rounds up.
    shown: [Premultiplied; 2],
    /// An animated tile shows here, so no one overlay is right.
    changes: bool,
}

impl Blend {
    /// Tiled blends in 16 bits, and keeps the result in 8.
    fn paint_as_tiled(&mut self, color: Color, opacity: u8) {
        const FULL: u32 = u16::MAX as u32;
        let part = |value: u32, times: u32, whole: u32| (value * times + whole / 2).checked_div(whole).unwrap_or(0);
        let above = premultiplied(color).map(|value| part(value * 257, opacity.into(), 255));
        let [red, green, blue, alpha] = self.tiled.rgba().map(u32::from);
        let below = [red, green, blue, 255].map(|value| part(value * 257, alpha, 255));
        let mixed: Premultiplied = from_fn(|at| above[at] + part(below[at], FULL - above[3], FULL));
        let wholes = [mixed[3], mixed[3], mixed[3], FULL];
        self.tiled = from_fn(|at| part(mixed[at], 255, wholes[at]).min(255) as u8).into();
    }

    fn shown_under(&self, color: Color) -> [Premultiplied; 2] {
        let (above, [down, up]) = (premultiplied(color), self.shown);
        [
            from_fn(|at| above[at] + down[at] * (256 - above[3]) / 256),
            from_fn(|at| above[at] + (up[at] * (255 - above[3])).div_ceil(256)),
        ]
    }

    /// How far each renderer would be from Tiled under an overlay.
    fn errors(&self, overlay: Color) -> [u32; 2] {
        let wanted = premultiplied(self.tiled);
        self.shown_under(overlay).map(|shown| (0..4).map(|at| shown[at].abs_diff(wanted[at])).max().unwrap_or(0))
    }

    fn correction(&self) -> Option<Correction> {
        let excess = |overlay: &Color| self.errors(*overlay).map(|error| error.saturating_sub(TOLERANCE));
        if self.changes || excess(&Color::CLEAR) == [0, 0] {
            return None;
        }
        if self.tiled.is_opaque() {
            return Some(Correction { overlay: self.tiled, repaint: None });
        }
        let hues = (0..8).map(|bits: u8| [1, 2, 4].map(|bit| if bits & bit == 0 { u8::MAX } else { 0 }));
        let faint = (0..=MOST_OVERLAY_ALPHA).cartesian_product(hues);
        let faint = faint.map(|(alpha, [red, green, blue])| Color::new(red, green, blue, alpha));
        let overlay = faint.min_by_key(excess)?;
        Some(Correction { overlay, repaint: (excess(&overlay) != [0, 0]).then_some(self.tiled) })
    }
}

fn premultiplied(color: Color) -> Premultiplied {
    let [red, green, blue, alpha] = color.rgba();
    [red, green, blue, u8::MAX].map(|value| times(value, alpha).into())
}
