//! Places the tiles, objects and images of a map's layers.

use std::cmp::max_by_key;
use std::collections::hash_map::Entry;
use std::iter::StepBy;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::assets::Assets;
use super::cells::{Gid, extent};
use super::element::Element;
use super::layers::Layer;
use super::layout::{Layout, Orientation, PointF, add, pixel, point_f};
use super::objects::TileObject;
use super::rounding::RoundingError;
use super::sprites::{Sprites, frames};
use super::tileset::Tileset;
use super::tint::Tint;
use super::transform::{Slot, TileTransform};
use super::{Map, translucency};
use crate::limits;
use crate::model::{At, Item, Placed};
use crate::pixels::{Point, Rect};
use crate::problem::Problem;

/// Pixels in all the tiles where they are placed: enough to cover the largest picture many times.
const MOST_PAINT: usize = 16 * limits::PIXELS;

/// All that decides how a tile looks. The pointer is to the template whose tileset it is from.
type TileKey = (Option<*const Element>, TileTransform, Tint);

pub struct Painter<'a> {
    layout: &'a Layout,
    assets: Assets<'a>,
    /// With the first number of each, in their order.
    tilesets: Vec<(u32, &'a Element)>,
    sprites: Sprites,
    /// Each tile as placed on pixel zero. One that failed is blank, so that it is reported once.
    tiles: FxHashMap<TileKey, Option<Placed>>,
    /// The height of the tallest standing tile so far on each cell.
    heights: FxHashMap<Point, i32>,
    /// The tiles placed so far, and their pixels.
    placed: (usize, usize),
    view: Rect,
    /// From the map's pixels to the scene's.
    shift: Point,
    map: Map,
}

impl<'a> Painter<'a> {
    pub fn new(
        map: &'a Element,
        layout: &'a Layout,
        assets: Assets<'a>,
        view: Rect,
        shift: Point,
    ) -> Result<Self, Problem> {
        let (sprites, tiles, heights, placed, drawn) = Default::default();
        Ok(Self { layout, assets, tilesets: tilesets(map)?, sprites, tiles, heights, placed, view, shift, map: drawn })
    }

    pub fn finish(mut self) -> Map {
        let pictures = std::mem::take(&mut self.sprites.pictures);
        translucency::correct(&mut self.map.backdrop, &mut self.sprites);
        Map { view: self.view.moved(self.shift), pictures, ..self.map }
    }

    pub fn layer(&mut self, layer: &Layer, mut cells: Vec<(Point, Gid)>, problems: &mut Vec<Problem>) {
        match &*layer.element.name {
            "layer" => {
                cells.sort_by_key(|(cell, _)| self.layout.rank(*cell));
                // A tileset that fails here is reported with its first tile.
                let (tint, rounding) = (layer.tint(1.), self.rounding(&cells).unwrap_or_default());
                report(cells.into_iter().map(|(cell, gid)| self.cell(layer, tint, rounding, cell, gid)), problems);
            }
            "objectgroup" => {
                let mut objects = Vec::new();
                let found = layer.element.children("object").map(|it| TileObject::read(it, &mut self.assets));
                report(found.map_ok(|object| objects.extend(object)), problems);
                if layer.element.get("draworder") != Some("index") {
                    objects.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
                }
                report(objects.iter().map(|object| self.object(layer, object)), problems);
            }
            "imagelayer" => problems.extend(self.image(layer).err()),
            _ => {}
        }
    }

    fn rounding(&mut self, cells: &[(Point, Gid)]) -> Result<RoundingError, Problem> {
        if !RoundingError::affects(self.layout) {
            return Ok(RoundingError::default());
        }
        let (mut side, mut offset) = (0, Point::ZERO);
        for gid in cells.iter().map(|(_, gid)| *gid).unique() {
            let (tileset, _) = self.find(None, gid)?;
            side = side.max(tileset.longest_side()?);
            offset = Point::new(offset.x.max(tileset.offset.x), offset.y.max(tileset.offset.y));
        }
        Ok(RoundingError::new(self.layout, extent(cells), offset + Point::new(side, 0)))
    }

    fn cell(
        &mut self,
        layer: &Layer,
        tint: Tint,
        rounding: RoundingError,
        cell: Point,
        gid: Gid,
    ) -> Result<(), Problem> {
        let foot = add(add(self.layout.foot(cell), rounding.of(cell)), layer.offset);
        let transform = TileTransform { gid, fraction: fraction(foot), size: [0.; 2], is_object: false, turns: 0 };
        let Some(placed) = self.tile(None, transform, tint, foot, layer.element)? else { return Ok(()) };
        if !layer.standing {
            self.lay(placed);
            self.map.ground.push(cell);
            return Ok(());
        }
        let by = placed.at - pixel(self.layout.centre(cell), layer.element)?;
        // The lower of two sprites on a cell sorts first, which would hide a sign behind the wall that it is on.
        let height = self.heights.entry(cell).or_default();
        *height = (-by.y).max(*height);
        let object = self.sprites.standing(&placed.object, by, *height).map_err(|it| it.at(&layer.element.place))?;
        self.map.standing.push(Item::new(object, At::Tile([cell.x, cell.y, 0])));
        Ok(())
    }

    fn object(&mut self, layer: &Layer, object: &TileObject) -> Result<(), Problem> {
        let TileObject { element, gid, size, turns, .. } = *object;
        let ground = self.layout.project(object.position);
        let foot = add(ground, layer.offset);
        let transform = TileTransform { gid, fraction: fraction(foot), size, is_object: true, turns };
        let tile = self.tile(object.template.as_ref(), transform, layer.tint(object.opacity), foot, element)?;
        let Some(placed) = tile else { return Ok(()) };
        if !layer.standing {
            self.lay(placed);
            return Ok(());
        }
        // An object's position is the front corner of the diamond that it stands on, or the rectangle's bottom left.
        let across = if self.layout.orientation == Orientation::Isometric { 0 } else { self.layout.tile.x / 2 };
        let centre = pixel(ground, element)? + Point::new(across, -self.layout.tile.y / 2);
        let by = placed.at - centre;
        let object = self.sprites.standing(&placed.object, by, (-by.y).max(0)).map_err(|it| it.at(&element.place))?;
        self.map.standing.push(Item::new(object, At::Pixel { point: centre + self.shift, level: 0 }));
        Ok(())
    }

    fn image(&mut self, layer: &Layer) -> Result<(), Problem> {
        let element = layer.element;
        let Some(image) = layer.image() else { return Ok(()) };
        let art = self.assets.image(image)?;
        let first = art.rect().moved(pixel(add(layer.offset, [0.5; 2]), element)?);
        let (area, lefts, tops) = repetitions(first, layer.repeats(), self.view);
        self.count(lefts.len().saturating_mul(tops.len()), first, element)?;
        // Only the copies at the edges are cut, so there are few kinds.
        let mut kinds = FxHashMap::default();
        for corner in tops.cartesian_product(lefts).map(|(y, x)| Point::new(x, y)) {
            let part = area.moved(-corner).intersection(art.rect());
            if let Entry::Vacant(kind) = kinds.entry(part) {
                self.sprites.spend(part).map_err(|problem| problem.at(&element.place))?;
                kind.insert(self.sprites.flat(layer.name(), &[(art.cropped(part), 1)], layer.tint(1.)));
            }
            if let Some(Placed { object, at }) = kinds[&part].clone() {
                self.lay(Placed { object, at: at + corner });
            }
        }
        Ok(())
    }

    fn lay(&mut self, placed: Placed) {
        self.map.backdrop.push(Placed { at: placed.at + self.shift, ..placed });
    }

    /// Counts `copies` of art against the limits.
    fn count(&mut self, copies: usize, rect: Rect, whose: &Element) -> Result<(), Problem> {
        let (tiles, pixels) = &mut self.placed;
        *tiles = tiles.saturating_add(copies);
        *pixels = pixels.saturating_add(copies.saturating_mul(rect.area()));
        if *tiles > limits::ITEMS || *pixels > MOST_PAINT {
            let limit = format!("{} tiles, or {MOST_PAINT} pixels in all of them", limits::ITEMS);
            return Err(whose.error(format!("the map is past the limit of {limit}")));
        }
        Ok(())
    }

    /// A tile that stands on `foot`, unless it is blank.
    fn tile(
        &mut self,
        template: Option<&Rc<Element>>,
        transform: TileTransform,
        tint: Tint,
        foot: PointF,
        whose: &Element,
    ) -> Result<Option<Placed>, Problem> {
        let key = (template.map(Rc::as_ptr), transform, tint);
        let placed = match self.tiles.get(&key) {
            Some(known) => known.clone(),
            None => {
                let drawn = self.draw(template, transform, tint, whose);
                self.tiles.insert(key, drawn.clone().unwrap_or_default());
                drawn.map_err(|problem| if problem.file.is_none() { problem.at(&whose.place) } else { problem })?
            }
        };
        let Some(Placed { object, at }) = placed else { return Ok(None) };
        self.count(1, frames(&object)[0].art.rect(), whose)?;
        Ok(Some(Placed { object, at: pixel(add(foot, point_f(at)), whose)? }))
    }

    fn draw(
        &mut self,
        template: Option<&Rc<Element>>,
        transform: TileTransform,
        tint: Tint,
        whose: &Element,
    ) -> Result<Option<Placed>, Problem> {
        if self.layout.is_hexagonal() && transform.gid.turns_on_hexagons() {
            return Err(whose.unsupported("a hexagonal tile turned by 60° or 120°", "draw the turned art as a tile"));
        }
        let (tileset, id) = self.find(template, transform.gid)?;
        let own_size = tileset.art(id, &mut self.assets)?.rect();
        let own_size = Point::new(own_size.width(), own_size.height());
        let usual = point_f(if tileset.fits_cells && !transform.is_object { self.layout.tile } else { own_size });
        let slot = Slot {
            size: [0, 1].map(|axis| if transform.size[axis] > 0. { transform.size[axis] } else { usual[axis] }),
            alignment: match tileset.alignment {
                Some(alignment) if transform.is_object => alignment,
                None if transform.is_object && self.layout.orientation == Orientation::Isometric => [0.5, 1.],
                _ => [0., 1.],
            },
        };
        let frames = tileset.frames(id)?.into_iter().map(|(id, ms)| {
            let own = tileset.art(id, &mut self.assets)?;
            let art = transform.draw(&own, &slot, &tileset)?;
            self.sprites.spend(max_by_key(own.rect(), art.rect(), |rect| rect.area()))?;
            Ok((art, ms))
        });
        let frames = frames.collect::<Result<Vec<_>, Problem>>()?;
        Ok(self.sprites.flat(&format!("tile {}", transform.gid.number()), &frames, tint))
    }

    /// A tile's tileset, and its id there.
    fn find(&mut self, template: Option<&Rc<Element>>, gid: Gid) -> Result<(Rc<Tileset>, u32), Problem> {
        let number = gid.number();
        let own = template.map(|template| tilesets(template)).transpose()?;
        let found = own.as_ref().unwrap_or(&self.tilesets).iter().rfind(|(first, _)| *first <= number);
        let &(first, entry) = found.ok_or_else(|| Problem::error(format!("tile {number} is in no tileset")))?;
        Ok((self.assets.tileset(entry)?, number - first))
    }
}

type Starts = StepBy<Range<i32>>;

/// The area that an image fills when it `repeats` across or down the view, and the lefts and tops of its copies.
fn repetitions(first: Rect, repeats: [bool; 2], view: Rect) -> (Rect, Starts, Starts) {
    let [across, down] = repeats.map(|repeats| if repeats { view } else { first });
    let starts =
        |from: i32, to: i32, phase: i32, step: i32| (from - (from - phase).rem_euclid(step)..to).step_by(step as usize);
    (
        Rect { top: down.top, bottom: down.bottom, ..across },
        starts(across.left, across.right, first.left, first.width()),
        starts(down.top, down.bottom, first.top, first.height()),
    )
}

fn tilesets(holder: &Element) -> Result<Vec<(u32, &Element)>, Problem> {
    let numbered = holder.children("tileset").map(|entry| Ok((entry.required("firstgid")?, entry)));
    numbered.process_results(|entries| entries.sorted_by_key(|(first, _)| *first).collect())
}

fn report(results: impl Iterator<Item = Result<(), Problem>>, problems: &mut Vec<Problem>) {
    problems.extend(results.filter_map(Result::err).take(limits::PROBLEMS).unique());
}

fn fraction(position: PointF) -> PointF {
    position.map(|value| value - value.floor())
}
