//! Places the tiles, objects and images of a map's layers.

use std::cmp::max_by_key;
use std::collections::hash_map::Entry;
use std::iter::StepBy;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::{Gid, extent};
use super::drift::Drift;
use super::element::Element;
use super::lattice::{Lattice, Shape, Spot, add, pixel, spot};
use super::layers::{Layer, Wash};
use super::library::Library;
use super::objects::TileObject;
use super::pose::{Pose, Slot};
use super::stamps::{Stamps, frames};
use super::tileset::Tileset;
use super::{Map, glass};
use crate::limits;
use crate::model::{At, Item, Placed};
use crate::pixels::{Point, Rect};
use crate::problem::Problem;

/// Pixels in all the tiles where they are placed: enough to cover the largest picture many times.
const MOST_PAINT: usize = 16 * limits::PIXELS;

/// All that decides how a tile looks. The pointer is to the template whose tileset it is from.
type Key = (Option<*const Element>, Pose, Wash);

pub struct Painter<'a> {
    lattice: &'a Lattice,
    library: Library<'a>,
    /// With the first number of each, in their order.
    tilesets: Vec<(u32, &'a Element)>,
    stamps: Stamps,
    /// Each tile as placed on pixel zero. One that failed is blank, so that it is reported once.
    tiles: FxHashMap<Key, Option<Placed>>,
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
        lattice: &'a Lattice,
        library: Library<'a>,
        view: Rect,
        shift: Point,
    ) -> Result<Self, Problem> {
        let (stamps, tiles, heights, placed, drawn) = Default::default();
        Ok(Self { lattice, library, tilesets: tilesets(map)?, stamps, tiles, heights, placed, view, shift, map: drawn })
    }

    pub fn finish(mut self) -> Map {
        let pictures = std::mem::take(&mut self.stamps.pictures);
        glass::correct(&mut self.map.backdrop, &mut self.stamps);
        Map { view: self.view.moved(self.shift), pictures, ..self.map }
    }

    pub fn layer(&mut self, layer: &Layer, mut cells: Vec<(Point, Gid)>, problems: &mut Vec<Problem>) {
        match &*layer.element.name {
            "layer" => {
                cells.sort_by_key(|(cell, _)| self.lattice.rank(*cell));
                // A tileset that fails here is reported with its first tile.
                let (wash, drift) = (layer.wash(1.), self.drift(&cells).unwrap_or_default());
                report(cells.into_iter().map(|(cell, gid)| self.cell(layer, wash, drift, cell, gid)), problems);
            }
            "objectgroup" => {
                let mut objects = Vec::new();
                let found = layer.element.children("object").map(|it| TileObject::read(it, &mut self.library));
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

    fn drift(&mut self, cells: &[(Point, Gid)]) -> Result<Drift, Problem> {
        if !Drift::affects(self.lattice) {
            return Ok(Drift::default());
        }
        let (mut side, mut offset) = (0, Point::ZERO);
        for gid in cells.iter().map(|(_, gid)| *gid).unique() {
            let (tileset, _) = self.find(None, gid)?;
            side = side.max(tileset.longest_side()?);
            offset = Point::new(offset.x.max(tileset.offset.x), offset.y.max(tileset.offset.y));
        }
        Ok(Drift::new(self.lattice, extent(cells), offset + Point::new(side, 0)))
    }

    fn cell(&mut self, layer: &Layer, wash: Wash, drift: Drift, cell: Point, gid: Gid) -> Result<(), Problem> {
        let foot = add(add(self.lattice.foot(cell), drift.of(cell)), layer.offset);
        let pose = Pose { gid, fraction: fraction(foot), size: [0.; 2], is_object: false, turns: 0 };
        let Some(placed) = self.tile(None, pose, wash, foot, layer.element)? else { return Ok(()) };
        if !layer.standing {
            self.lay(placed);
            return Ok(());
        }
        let by = placed.at - pixel(self.lattice.centre(cell), layer.element)?;
        // The lower of two sprites on a cell sorts first, which would hide a sign behind the wall that it is on.
        let height = self.heights.entry(cell).or_default();
        *height = (-by.y).max(*height);
        let object = self.stamps.standing(&placed.object, by, *height).map_err(|it| it.at(&layer.element.place))?;
        self.map.standing.push(Item::new(object, At::Tile([cell.x, cell.y, 0])));
        Ok(())
    }

    fn object(&mut self, layer: &Layer, object: &TileObject) -> Result<(), Problem> {
        let TileObject { element, gid, size, turns, .. } = *object;
        let ground = self.lattice.project(object.position);
        let foot = add(ground, layer.offset);
        let pose = Pose { gid, fraction: fraction(foot), size, is_object: true, turns };
        let tile = self.tile(object.template.as_ref(), pose, layer.wash(object.opacity), foot, element)?;
        let Some(placed) = tile else { return Ok(()) };
        if !layer.standing {
            self.lay(placed);
            return Ok(());
        }
        // An object's position is the front corner of the tile that it stands on.
        let centre = pixel(ground, element)? - Point::new(0, self.lattice.tile.y / 2);
        let by = placed.at - centre;
        let object = self.stamps.standing(&placed.object, by, (-by.y).max(0)).map_err(|it| it.at(&element.place))?;
        self.map.standing.push(Item::new(object, At::Pixel { point: centre + self.shift, level: 0 }));
        Ok(())
    }

    fn image(&mut self, layer: &Layer) -> Result<(), Problem> {
        let element = layer.element;
        let image = element.child("image").filter(|image| image.path("source").is_some() || !image.children.is_empty());
        let Some(image) = image else { return Ok(()) };
        let art = self.library.image(image)?;
        let first = art.rect().moved(pixel(add(layer.offset, [0.5; 2]), element)?);
        let repeats = ["repeatx", "repeaty"].map(|name| element.flag(name) == Some(true));
        let (area, lefts, tops) = repetitions(first, repeats, self.view);
        self.count(lefts.len().saturating_mul(tops.len()), first, element)?;
        // Only the copies at the edges are cut, so there are few kinds.
        let mut kinds = FxHashMap::default();
        for corner in tops.cartesian_product(lefts).map(|(y, x)| Point::new(x, y)) {
            let part = area.moved(-corner).intersection(art.rect());
            if let Entry::Vacant(kind) = kinds.entry(part) {
                self.stamps.spend(part).map_err(|problem| problem.at(&element.place))?;
                kind.insert(self.stamps.flat(layer.name(), &[(art.cropped(part), 1)], layer.wash(1.)));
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

    /// A tile on the spot `foot`, unless it is blank.
    fn tile(
        &mut self,
        template: Option<&Rc<Element>>,
        pose: Pose,
        wash: Wash,
        foot: Spot,
        whose: &Element,
    ) -> Result<Option<Placed>, Problem> {
        let key = (template.map(Rc::as_ptr), pose, wash);
        let placed = match self.tiles.get(&key) {
            Some(known) => known.clone(),
            None => {
                let drawn = self.draw(template, pose, wash, whose);
                self.tiles.insert(key, drawn.clone().unwrap_or_default());
                drawn.map_err(|problem| if problem.file.is_none() { problem.at(&whose.place) } else { problem })?
            }
        };
        let Some(Placed { object, at }) = placed else { return Ok(None) };
        self.count(1, frames(&object)[0].art.rect(), whose)?;
        Ok(Some(Placed { object, at: pixel(add(foot, spot(at)), whose)? }))
    }

    fn draw(
        &mut self,
        template: Option<&Rc<Element>>,
        pose: Pose,
        wash: Wash,
        whose: &Element,
    ) -> Result<Option<Placed>, Problem> {
        if self.lattice.is_hexagonal() && pose.gid.turns_on_hexagons() {
            return Err(whose.unsupported("a hexagonal tile turned by 60° or 120°", "draw the turned art as a tile"));
        }
        let (tileset, id) = self.find(template, pose.gid)?;
        let own_size = tileset.art(id, &mut self.library)?.rect();
        let own_size = Point::new(own_size.width(), own_size.height());
        let usual = spot(if tileset.fits_cells && !pose.is_object { self.lattice.tile } else { own_size });
        let slot = Slot {
            size: [0, 1].map(|axis| if pose.size[axis] > 0. { pose.size[axis] } else { usual[axis] }),
            alignment: match tileset.alignment {
                Some(alignment) if pose.is_object => alignment,
                None if pose.is_object && self.lattice.shape == Shape::Isometric => [0.5, 1.],
                _ => [0., 1.],
            },
        };
        let frames = tileset.frames(id)?.into_iter().map(|(id, ms)| {
            let own = tileset.art(id, &mut self.library)?;
            let art = pose.draw(&own, &slot, &tileset)?;
            self.stamps.spend(max_by_key(own.rect(), art.rect(), |rect| rect.area()))?;
            Ok((art, ms))
        });
        let frames = frames.collect::<Result<Vec<_>, Problem>>()?;
        Ok(self.stamps.flat(&format!("tile {}", pose.gid.number()), &frames, wash))
    }

    /// A tile's tileset, and its id there.
    fn find(&mut self, template: Option<&Rc<Element>>, gid: Gid) -> Result<(Rc<Tileset>, u32), Problem> {
        let number = gid.number();
        let own = template.map(|template| tilesets(template)).transpose()?;
        let found = own.as_ref().unwrap_or(&self.tilesets).iter().rfind(|(first, _)| *first <= number);
        let &(first, entry) = found.ok_or_else(|| Problem::error(format!("tile {number} is in no tileset")))?;
        Ok((self.library.tileset(entry)?, number - first))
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

fn fraction(spot: Spot) -> Spot {
    spot.map(|value| value - value.floor())
}
