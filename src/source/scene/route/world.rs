//! The walkers of a scene, and what they may walk on or must go round.

use std::ops::Range;

use itertools::Itertools;

use super::terrain::{Feature, Needs, Surface};
use super::{Route, Routes, Via, looks};
use crate::model::{At, Body, DepthBand, DepthOrder, Entry, Item, ItemPath, Passability, Scene};
use crate::pixels::{Point, Rect};

pub struct World<'a> {
    pub walkers: Vec<Walker<'a>>,
    pub features: Vec<Feature<'a>>,
}

pub struct Walker<'a> {
    pub route: &'a Route,
    pub path: &'a ItemPath,
    pub name: &'a str,
    /// The least column and row of its footprint.
    pub start: Point,
    pub needs: Needs,
    /// The milliseconds in each loop of frames that it may show on its way.
    pub cycles: Vec<u32>,
}

impl Walker<'_> {
    pub fn stops(&self) -> impl Iterator<Item = Point> {
        let listed =
            self.route.via.iter().filter_map(|via| if let Via::Stop(tile, _) = via { Some(*tile) } else { None });
        listed.chain([self.start])
    }
}

impl<'a> World<'a> {
    pub fn of(scene: &'a Scene, routes: &'a Routes) -> Self {
        let cell = |&[col, row, level]: &[i32; 3]| Feature {
            tiles: Rect::new(col, row, 1, 1),
            levels: level..level + 1,
            surface: Surface::Ground,
            name: "the map",
        };
        let world = Self { walkers: Vec::new(), features: scene.map_ground.iter().map(cell).collect() };
        let mut collector = Collector { scene, routes, world };
        collector.list(&scene.entries, Passability::default(), true);
        let Self { mut walkers, features } = collector.world;
        for Walker { needs, start, .. } in &mut walkers {
            needs.ground = features.iter().any(|feature| feature.is_ground_at(*start, needs.level));
        }
        Self { walkers, features }
    }
}

struct Collector<'a> {
    scene: &'a Scene,
    routes: &'a Routes,
    world: World<'a>,
}

impl<'a> Collector<'a> {
    /// `outer` is what the groups round these entries say. Only what `stays` where it is can be ground or in the way.
    fn list(&mut self, entries: &'a [Entry], outer: Passability, stays: bool) {
        for entry in entries {
            if let Entry::Item(item) = entry {
                let walks = self.walker(&item.path, item.name(), || vec![item]);
                if stays && !walks && item.track.iter().map(|key| key.offset).all_equal() {
                    self.features(item, self.passability(&item.path).or(outer).or(item.object.passability));
                }
            }
            for group in entry.groups() {
                let walks = self.walker(&group.path, group.id.as_deref().unwrap_or("the group"), || {
                    Entry::items_in(&group.entries).collect()
                });
                let chosen = self.scene.variant.as_deref();
                let is_published =
                    chosen.is_none() || group.variant.as_ref().is_none_or(|variant| variant.shows(chosen));
                let stays = stays && !walks && is_published && group.track.iter().all(|key| key.offset == Point::ZERO);
                self.list(&group.entries, self.passability(&group.path).or(outer), stays);
            }
        }
    }

    /// What an entry says, or the grid or included scene that it comes from.
    fn passability(&self, ItemPath(path): &ItemPath) -> Passability {
        if self.routes.passabilities.is_empty() {
            return Passability::default();
        }
        let said =
            (1..=path.len()).rev().filter_map(|length| self.routes.passabilities.get(&ItemPath(path[..length].into())));
        said.copied().fold(Passability::default(), Passability::or)
    }

    /// Adds the walker at `path`, if there is a route there. Its footprint is that of its lowest `items`: of those on
    /// tiles, if any are, since a rider who is placed by pixels may lean over the next tile.
    fn walker(&mut self, path: &'a ItemPath, name: &'a str, items: impl FnOnce() -> Vec<&'a Item>) -> bool {
        let Some(route) = self.routes.routes.get(path) else { return false };
        let items = items();
        let rooms = items.iter().map(|item| (self.room(item), matches!(item.at, At::Pixel { .. })));
        let lowest = rooms.min_set_by_key(|((_, levels), by_pixels)| (levels.start, *by_pixels));
        if let Some(((_, levels), _)) = lowest.first() {
            let tiles = Rect::around(lowest.iter().map(|((tiles, _), _)| *tiles));
            let needs = Needs { level: levels.start, size: Point::new(tiles.width(), tiles.height()), ground: false };
            let cycles = items.iter().flat_map(|item| looks::cycles(&item.object)).collect();
            self.world.walkers.push(Walker { route, path, name, start: tiles.corner(), needs, cycles });
        }
        true
    }

    /// The tiles that an item is on, and the levels whose walkers it would meet. A flat block meets none.
    fn room(&self, item: &Item) -> (Rect, Range<i32>) {
        let projection = self.scene.projection;
        let at = match item.track.first().filter(|key| key.offset != Point::ZERO) {
            Some(key) => At::Pixel { point: projection.point(item.at) + key.offset, level: item.at.level() },
            None => item.at,
        };
        let [col, row, level] = projection.tile_of(at);
        match item.object.body {
            Body::Sprite { footprint: [wide, deep], .. } => (Rect::new(col, row, wide, deep), level..level + 1),
            Body::Block { size: [wide, deep, high] } => (Rect::new(col, row, wide, deep), level - high..level),
        }
    }

    fn features(&mut self, item: &'a Item, Passability { walkable, solid }: Passability) {
        let ((tiles, levels), level) = (self.room(item), item.at.level());
        let is_block = matches!(item.object.body, Body::Block { .. });
        let top = match walkable {
            Some(true) => Some(Surface::Bridge),
            Some(false) => Some(Surface::Unwalkable),
            None => is_block.then_some(Surface::Ground),
        };
        // A cloud, a shadow or a title stands nowhere, and from the side a walker passes before or behind things.
        let floats = item.repeat.is_some() || (matches!(item.at, At::Pixel { .. }) && item.band != DepthBand::Auto);
        let is_passed =
            floats || self.scene.projection.view.order == DepthOrder::File || (!is_block && walkable == Some(true));
        let body = solid.unwrap_or(!is_passed).then_some((Surface::Solid, levels));
        let surfaces = top.map(|surface| (surface, level..level + 1)).into_iter().chain(body);
        self.world.features.extend(surfaces.map(|(surface, levels)| Feature {
            tiles,
            levels,
            surface,
            name: item.name(),
        }));
    }
}
