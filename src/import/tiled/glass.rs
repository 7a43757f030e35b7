//! Corrects the pixels that lie under so many half-clear tiles that a renderer would get their colour wrong.
//!
//! Renderers round once for each half-clear shape, some down and some up, so a few such shapes can take a pixel more
//! than 2/255 from Tiled's. Those pixels get one more coat: their true colour if that is opaque, else a faint veil.
//! Where no veil will do, the pixel is cut out of its tiles and painted once.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layers::{Wash, times};
use super::stamps::{Stamps, frames, sprite};
use crate::model::Placed;
use crate::pixels::{Color, Point, Raster, Rect, Region};

/// The map is examined in squares of this side.
const BLOCK: i32 = 256;
/// Fewer half-clear coats than this cannot stray too far.
const DEEP: u8 = 3;
const TOLERANCE: u32 = 2;
/// A veil with more alpha would do more harm than good.
const THICKEST_VEIL: u8 = 6;

/// Each tile that is cut is written again, so a map that needs more than this keeps its nearest veils instead.
const MOST_CUT_PIXELS: usize = 1 << 20;

pub fn correct(backdrop: &mut Vec<Placed>, stamps: &mut Stamps) {
    let strays = |(block, tiles): (Rect, Vec<&Placed>)| {
        let mut mixes = deep_pixels(block, &tiles);
        if !mixes.is_empty() {
            tiles.iter().for_each(|tile| paint(&mut mixes, block, tile, stamps));
        }
        mixes.into_iter().filter_map(|(point, mix)| Some((point, mix.correction()?))).collect_vec()
    };
    let strays = blocks(backdrop, stamps).into_iter().map(strays).collect_vec();
    let holes: Region =
        strays.iter().flatten().filter(|(_, cure)| cure.repaint.is_some()).map(|(point, _)| *point).collect();
    let is_cut = cut(backdrop, &holes);
    for block in strays.iter().filter(|block| !block.is_empty()) {
        let mut patch = Raster::blank(Rect::around(block.iter().map(|(point, _)| Rect::new(point.x, point.y, 1, 1))));
        block.iter().for_each(|(point, cure)| patch.set(*point, cure.repaint.filter(|_| is_cut).unwrap_or(cure.coat)));
        backdrop.extend(stamps.flat("blended pixels", &[(patch, 1)], Wash::NONE));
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

struct Cure {
    /// The best coat to add.
    coat: Color,
    /// The pixel's true colour, if that coat is not near enough.
    repaint: Option<Color>,
}

/// The blocks that several half-clear tiles reach, each with all its tiles.
fn blocks<'a>(backdrop: &'a [Placed], stamps: &Stamps) -> Vec<(Rect, Vec<&'a Placed>)> {
    let is_glass = |tile: &&Placed| stamps.glass(&tile.object).is_some();
    if !backdrop.iter().any(|tile| is_glass(&tile)) {
        return Vec::new();
    }
    let mut blocks: BTreeMap<Point, Vec<&Placed>> = BTreeMap::new();
    for tile in backdrop {
        let rect = Rect::around(frames(&tile.object).iter().map(|frame| frame.art.rect())).moved(tile.at);
        let span = |from: i32, to: i32| from.div_euclid(BLOCK)..=(to - 1).div_euclid(BLOCK);
        for (x, y) in span(rect.left, rect.right).cartesian_product(span(rect.top, rect.bottom)) {
            blocks.entry(Point::new(x * BLOCK, y * BLOCK)).or_default().push(tile);
        }
    }
    let deep = blocks.into_iter().filter(|(_, tiles)| tiles.iter().copied().filter(is_glass).count() >= DEEP.into());
    deep.map(|(corner, tiles)| (Rect::new(corner.x, corner.y, BLOCK, BLOCK), tiles)).collect()
}

/// The pixels with several half-clear coats on top, in reading order.
fn deep_pixels(block: Rect, tiles: &[&Placed]) -> Vec<(Point, Mix)> {
    let mut depths = vec![[0_u8; BLOCK as usize]; BLOCK as usize];
    for Placed { object, at } in tiles {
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
    deep.map(|index| (block.corner() + Point::new(index % BLOCK, index / BLOCK), Mix::default())).collect()
}

fn paint(mixes: &mut [(Point, Mix)], block: Rect, Placed { object, at }: &Placed, stamps: &Stamps) {
    let (frames, glass) = (frames(object), stamps.glass(object));
    let part = Rect::around(frames.iter().map(|frame| frame.art.rect())).moved(*at).intersection(block);
    let mut rest = mixes;
    let rows = (part.top..part.bottom).flat_map(|y| {
        let [start, end] = [part.left, part.right].map(|x| rest.partition_point(|(at, _)| (at.y, at.x) < (y, x)));
        &mut rest.split_off_mut(..end).unwrap_or_default()[start..]
    });
    for (point, mix) in rows {
        let color = frames[0].art.get(*point - *at);
        if !color.is_clear() {
            let (unfaded, opacity) = glass.map_or((color, u8::MAX), |(art, opacity)| (art.get(*point - *at), *opacity));
            mix.paint_as_tiled(unfaded, opacity);
            mix.shown = mix.shown_under(color);
        }
        mix.changes &= !color.is_opaque();
        mix.changes |= frames[1..].iter().any(|frame| frame.art.get(*point - *at) != color);
    }
}

/// Red, green, blue and alpha, with the colours multiplied by alpha.
type Premultiplied = [u32; 4];

/// The paint on one pixel.
#[derive(Default)]
struct Mix {
    tiled: Color,
    /// By a renderer that rounds down, and by one that rounds up.
    shown: [Premultiplied; 2],
    /// An animated tile shows here, so no one coat is right.
    changes: bool,
}

impl Mix {
    /// Tiled mixes in 16 bits, and keeps the result in 8.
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

    /// How far each renderer would be from Tiled under one more coat.
    fn errors(&self, coat: Color) -> [u32; 2] {
        let wanted = premultiplied(self.tiled);
        self.shown_under(coat).map(|shown| (0..4).map(|at| shown[at].abs_diff(wanted[at])).max().unwrap_or(0))
    }

    fn correction(&self) -> Option<Cure> {
        let excess = |coat: &Color| self.errors(*coat).map(|error| error.saturating_sub(TOLERANCE));
        if self.changes || excess(&Color::CLEAR) == [0, 0] {
            return None;
        }
        if self.tiled.is_opaque() {
            return Some(Cure { coat: self.tiled, repaint: None });
        }
        let hues = (0..8).map(|bits: u8| [1, 2, 4].map(|bit| if bits & bit == 0 { u8::MAX } else { 0 }));
        let veils = (0..=THICKEST_VEIL).cartesian_product(hues);
        let veils = veils.map(|(alpha, [red, green, blue])| Color::new(red, green, blue, alpha));
        let coat = veils.min_by_key(excess)?;
        Some(Cure { coat, repaint: (excess(&coat) != [0, 0]).then_some(self.tiled) })
    }
}

fn premultiplied(color: Color) -> Premultiplied {
    let [red, green, blue, alpha] = color.rgba();
    [red, green, blue, u8::MAX].map(|value| times(value, alpha).into())
}
