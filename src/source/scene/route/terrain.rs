//! The tiles of one level that a walker may be on.

use std::ops::Range;

use crate::limits;
use crate::pixels::{Point, Rect};
use crate::problem::Problem;

/// Something that lies or stands on tiles.
pub struct Feature<'a> {
    pub tiles: Rect,
    pub levels: Range<i32>,
    pub surface: Surface,
    pub name: &'a str,
}

/// What a feature is to a walker. Where several share a tile, the greatest in this order decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    Ground,
    /// `walkable: false`.
    Unwalkable,
    /// `walkable: true`.
    Bridge,
    Solid,
}

/// What a walker asks of the terrain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Needs {
    pub level: i32,
    /// Of its footprint.
    pub size: Point,
    /// Whether it keeps to the ground.
    pub ground: bool,
}

impl Feature<'_> {
    pub fn is_ground_at(&self, tile: Point, level: i32) -> bool {
        self.surface != Surface::Solid && self.tiles.contains(tile) && self.levels.contains(&level)
    }
}

impl Needs {
    fn allows(self, surface: Option<Surface>) -> bool {
        surface.map_or(!self.ground, |surface| matches!(surface, Surface::Ground | Surface::Bridge))
    }
}

pub struct Terrain {
    /// Round every feature and stop, with room to pass outside them. No way is shorter for leaving it.
    pub area: Rect,
    /// For each tile of `area`, whether the walker's footprint may have its corner there.
    open: Vec<bool>,
}

impl Terrain {
    /// Counts the tiles that it looks at as `searched`.
    pub fn new(
        features: &[Feature],
        needs: Needs,
        stops: impl Iterator<Item = Point>,
        searched: &mut usize,
    ) -> Result<Self, Problem> {
        let here = || features.iter().filter(|feature| feature.levels.contains(&needs.level));
        let size = needs.size;
        let all = Rect::around(here().map(|feature| feature.tiles).chain(stops.map(|stop| footprint(stop, size))));
        let area = all.moved(-size).union(all.moved(size));
        if area.area() > limits::ROUTE_AREA {
            let message = format!(
                "this route and the things on its level spread over {} × {} tiles",
                area.width(),
                area.height()
            );
            let hint =
                format!("the limit is {} tiles; look for a stop or an item far from the others", limits::ROUTE_AREA);
            return Err(Problem::error(message).hint(hint));
        }
        *searched += features.len() + area.area() + here().map(|feature| feature.tiles.area()).sum::<usize>();
        if *searched > limits::ROUTE_SEARCH {
            return Err(too_much_searching());
        }
        let mut surfaces = vec![None; area.area()];
        for Feature { tiles, surface, .. } in here() {
            tiles
                .points()
                .map(|tile| area.index(tile))
                .for_each(|index| surfaces[index] = surfaces[index].max(Some(*surface)));
        }
        let mut terrain = Self { area, open: surfaces.into_iter().map(|surface| needs.allows(surface)).collect() };
        terrain.keep_room(size.x, area.width() as usize, 1);
        terrain.keep_room(size.y, area.area(), area.width() as usize);
        Ok(terrain)
    }

    pub fn is_open(&self, tile: Point) -> bool {
        self.area.contains(tile) && self.open[self.area.index(tile)]
    }

    /// Leaves open only the tiles that begin `length` open ones, each `stride` on from the last within a chunk.
    fn keep_room(&mut self, length: i32, chunk: usize, stride: usize) {
        for tiles in self.open.chunks_mut(chunk) {
            let mut runs = vec![0; stride];
            for (index, open) in tiles.iter_mut().enumerate().rev() {
                let run = &mut runs[index % stride];
                *run = if *open { *run + 1 } else { 0 };
                *open = *run >= length;
            }
        }
    }
}

fn footprint(corner: Point, size: Point) -> Rect {
    Rect::new(corner.x, corner.y, size.x, size.y)
}

pub fn too_much_searching() -> Problem {
    Problem::error("finding the ways of this route and those before it takes too long")
        .hint(format!("the limit is {} tiles looked at; use fewer stops, or nearer ones", limits::ROUTE_SEARCH))
}

/// Why a walker cannot be at `stop`, if it cannot.
pub fn obstacle(features: &[Feature], needs: Needs, stop: Point) -> Option<String> {
    let tiles = footprint(stop, needs.size);
    let mut deciding: Vec<Option<&Feature>> = vec![None; tiles.area()];
    for feature in features.iter().filter(|feature| feature.levels.contains(&needs.level)) {
        for tile in feature.tiles.intersection(tiles).points() {
            let known = &mut deciding[tiles.index(tile)];
            *known = known.filter(|known| known.surface > feature.surface).or(Some(feature));
        }
    }
    Some(match deciding.into_iter().find(|feature| !needs.allows(feature.map(|feature| feature.surface)))? {
        Some(Feature { surface: Surface::Solid, name, .. }) => {
            format!("`{name}` is in the way; `solid: false` lets routes through it")
        }
        Some(Feature { name, .. }) => format!("`{name}` is not `walkable`"),
        None => format!("there is no ground on level {}", needs.level),
    })
}
