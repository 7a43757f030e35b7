//! Routes: a walker's stops, planned into a plain track once the whole scene has been read.
//!
//! 1. `world` finds the walkers, and what lies and stands on each tile;
//! 2. `terrain` marks the tiles of a level that a walker may be on, and `search` finds its way between two stops;
//! 3. `lap` times the legs and waits, and fits them into the scene's loop;
//! 4. `tracks` writes the keys, with the states that `looks` picks for each direction.
//!
//! A [`Point`] here is a column and a row, unless it is said to be in pixels.

mod lap;
mod looks;
mod search;
mod terrain;
#[cfg(test)]
mod tests;
mod tracks;
mod world;

use std::collections::BTreeMap;

use itertools::Itertools;

use self::lap::{Lap, Segment};
use self::search::Search;
use self::terrain::Terrain;
use self::world::{Walker, World};
use super::entries::EntryReader;
use crate::limits;
use crate::model::{At, ItemPath, Passability, Scene};
use crate::pixels::Point;
use crate::problem::{Place, Problem};
use crate::source::context::{LoadContext, all};
use crate::source::keys::StepCounter;
use crate::source::syntax::Field;

/// The `tick` of a scene that has a route and gives none.
const USUAL_TICK: u32 = 100;

/// What a scene's entries say about routes, by their paths.
#[derive(Default)]
pub struct Routes {
    routes: BTreeMap<ItemPath, Route>,
    /// The entries' own `walkable` and `solid`.
    passabilities: BTreeMap<ItemPath, Passability>,
    /// The steps of the scene's own tracks and ambients.
    pub steps: StepCounter,
}

struct Route {
    /// Of its `route` key.
    place: Place,
    via: Vec<Via>,
    /// In thousandths of a tile a second.
    speed: Option<i64>,
    /// The scene's tile for the `[0, 0]` of the route's own file.
    shift: Point,
    /// The `motion.duration` of the route's own file.
    duration: Option<u32>,
}

enum Via {
    Stop(Point, Place),
    Wait(u32),
}

impl<'a> EntryReader<'a> {
    /// Notes the entry's `route`, `walkable` and `solid`.
    pub(super) fn note_route(&mut self, entry: Field<'a>, path: &ItemPath) -> Option<()> {
        let passability = entry.passability();
        if passability != Passability::default() {
            self.routes.passabilities.insert(path.clone(), passability);
        }
        let (key, placement, projection) = (entry.key("route")?, self.file.placement, self.projection);
        let has_track = entry.get("id").and_then(Field::name).is_some_and(|id| self.file.tracks.contains_key(&id));
        if has_track {
            self.cx.error(key, "a route and a track cannot move the same thing", "remove one of them");
        }
        if entry.get("ambient").is_some() {
            self.cx.error(
                key,
                "an item cannot have both a route and an ambient",
                "move the ambient to a layer of its object",
            );
        }
        let in_scene = |at| {
            let [col, row, _] = projection.tile_of(at);
            Point::new(col, row)
        };
        let via = all(key.items_of("via").map(|field| {
            if let Some(wait) = field.get("wait") {
                return wait.whole().map(Via::Wait);
            }
            let [col, row] = field.wholes()?;
            Some(Via::Stop(
                in_scene(self.check_distance(field, placement.place(At::Tile([col, row, 0]), projection))?),
                field.place(),
            ))
        }))?;
        let speed = key.get("speed").and_then(Field::thousandths);
        let route =
            Route { place: key.place(), via, speed, shift: in_scene(placement.at), duration: self.file.duration };
        self.routes.routes.insert(path.clone(), route);
        Some(())
    }
}

/// The loop that a scene has before its routes are planned.
#[derive(Clone, Copy)]
pub enum GivenLoop {
    None,
    /// That of the scenes which it includes. It may be repeated to make room for a route.
    Included,
    /// Its own `motion.duration` is part of it.
    Own,
}

impl Routes {
    /// Gives each walker its track, and the scene its loop and its tick.
    pub fn resolve(mut self, scene: &mut Scene, given: GivenLoop, cx: &mut LoadContext) -> Option<()> {
        // An entry with an error is missing, and would be missed as ground.
        if self.routes.is_empty() || cx.has_errors() {
            return None;
        }
        let tick = *scene.tick.get_or_insert(USUAL_TICK);
        let mut steps = std::mem::take(&mut self.steps);
        let world = World::of(scene, &self);
        let laps = laps(&world, scene, tick, cx)?;
        let duration = lap::common_loop(&laps, scene.duration, given, tick, cx)?;
        let longest = laps.iter().max_by_key(|lap| lap.ticks())?.walker.route.place.clone();
        let plans = all(laps.iter().map(|lap| {
            Some((lap.walker.path.clone(), (lap.walker.route.place.clone(), lap.fill(duration, tick, cx)?)))
        }))?;
        tracks::write(scene, plans.into_iter().collect(), duration, &longest, &mut steps, cx)
    }
}

/// Each walker's way once round. Walkers that may be on the same tiles share a terrain.
fn laps<'c>(world: &'c World, scene: &Scene, tick: u32, cx: &mut LoadContext) -> Option<Vec<Lap<'c>>> {
    let (mut laps, mut searched) = (Vec::new(), 0);
    let by_needs = world.walkers.iter().sorted_by_key(|walker| walker.needs).collect_vec();
    for alike in by_needs.chunk_by(|a, b| a.needs == b.needs) {
        let stops = alike.iter().flat_map(|walker| walker.stops());
        let terrain = Terrain::new(&world.features, alike[0].needs, stops, &mut searched);
        let terrain = cx.ok_at(alike[0].route.place.clone(), terrain)?;
        let mut search = Search::new(&terrain);
        for walker in alike {
            let segments = segments(walker, world, &mut search, &mut searched, cx);
            laps.push(segments.map(|segments| Lap::new(walker, &segments, scene.projection, tick)));
            if searched > limits::ROUTE_SEARCH {
                return cx.ok_at(walker.route.place.clone(), Err(terrain::too_much_searching()));
            }
        }
    }
    all(laps)
}

/// From the walker's own tile through its stops and back. It gives up once too many tiles have been `searched`.
fn segments(
    walker: &Walker,
    world: &World,
    search: &mut Search,
    searched: &mut usize,
    cx: &mut LoadContext,
) -> Option<Vec<Segment>> {
    let (mut segments, mut from) = (Vec::new(), walker.start);
    for via in walker.route.via.iter().chain([&Via::Stop(walker.start, walker.route.place.clone())]) {
        match *via {
            _ if *searched > limits::ROUTE_SEARCH => return None,
            Via::Wait(ms) => segments.push(Segment::Wait(ms)),
            Via::Stop(to, ref place) => {
                let legs = search.way(from, to, searched).ok_or_else(|| no_way(walker, from, to, world));
                segments.extend(cx.ok_at(place.clone(), legs)?.into_iter().map(Segment::Walk));
                from = to;
            }
        }
    }
    Some(segments)
}

fn no_way(walker: &Walker, from: Point, to: Point, world: &World) -> Problem {
    let written = |tile: Point| {
        let Point { x, y } = tile - walker.route.shift;
        format!("[{x}, {y}]")
    };
    let obstacle =
        |stop| Some(format!("at {}, {}", written(stop), terrain::obstacle(&world.features, walker.needs, stop)?));
    let walled = || "a route keeps to ground on its level, and goes round all that is not `solid: false`".into();
    Problem::error(format!("`{}` has no way from {} to {}", walker.name, written(from), written(to)))
        .hint(obstacle(to).or_else(|| obstacle(from)).unwrap_or_else(walled))
}
