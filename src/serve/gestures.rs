//! What a gesture means for a command, where that depends on the ground or on a track.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::snapshot::{Snapshot, SortedEntry};
use crate::model::{At, Projection};
use crate::motion;
use crate::pixels::Point;

/// A relative move. The numbers are 16-bit so that adding them to a position cannot overflow.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Step {
    ByTile([i16; 3]),
    ByPx([i16; 2]),
    /// By so many pixels, and then to the nearest tile.
    Near([i16; 2]),
}

impl Step {
    /// Gives `scene_key_set` its `move`, or `scene_move` its distance.
    pub fn complete(self, params: &mut Map<String, Value>, snapshot: &Snapshot, now: u32) {
        let item = params.get("item").and_then(|item| item.as_str()?.strip_prefix("path:"));
        let entry = item.and_then(|path| snapshot.entry(path));
        let (name, value) = match (params.get("t").and_then(|time| u32::deserialize(time).ok()), self) {
            (Some(time), _) => {
                let Point { x, y } = self.key_offset(snapshot, entry, time);
                ("move", json!([x, y]))
            }
            (None, Self::ByTile(by)) => {
                let by = by.map(i32::from);
                ("by_tile", json!(entry.and_then(|entry| over_ground(snapshot, entry, by, now)).unwrap_or(by)))
            }
            (None, Self::ByPx(by) | Self::Near(by)) => ("by_px", json!(by)),
        };
        params.insert(name.into(), value);
    }

    /// Between keys an item is between tiles, so a step of whole tiles starts from the nearest one.
    fn key_offset(self, snapshot: &Snapshot, entry: Option<&SortedEntry>, time: u32) -> Point {
        let scene = &snapshot.file.scene;
        let route = entry.and_then(|entry| entry.track.as_ref());
        let now = route.map_or(Point::ZERO, |(route, _)| route.offset_at(motion::from_ms(time)));
        let has_key = entry.is_some_and(|SortedEntry { path, .. }| {
            scene.item(path).is_some_and(|item| item.track.iter().any(|key| key.t == time))
                || scene.group(path).is_some_and(|group| group.track.iter().any(|key| key.t == time))
        });
        match self {
            Self::ByTile(by) if has_key => now + scene.projection.offset(by.map(i32::from)),
            Self::ByTile(by) => whole_tiles(scene.projection, now) + scene.projection.offset(by.map(i32::from)),
            Self::ByPx([x, y]) => now + Point::new(x.into(), y.into()),
            Self::Near([x, y]) => whole_tiles(scene.projection, now + Point::new(x.into(), y.into())),
        }
    }
}

fn whole_tiles(projection: Projection, offset: Point) -> Point {
    projection.offset(projection.tile_at(projection.point(At::Tile([0; 3])) + offset, 0))
}

/// The distance that keeps an item on the ground while it looks to move `by`. `None` for one that is not on the ground.
fn over_ground(snapshot: &Snapshot, entry: &SortedEntry, by: [i32; 3], time: u32) -> Option<[i32; 3]> {
    let (scene, others) = (&snapshot.file.scene, snapshot.blocks(Some(&entry.path)));
    let item = scene.item(&entry.path)?;
    let At::Tile([col, row, level]) = item.at else { return None };
    let high = item.object.levels();
    let foot = [col, row, level - high.unwrap_or(0)];
    let ground = |by| {
        let point = scene.projection.point(At::Tile(foot)) + scene.projection.offset(by);
        (point, snapshot.drawn_at(&others, point, time))
    };
    // A block with nothing under it is ground itself. A higher block may hide the spot on which an item stands.
    let stands = ground([0; 3]).1.map_or(high.is_none() && level == 0, |under| under.at.level() >= foot[2]);
    let (point, under) = ground(by);
    let to = scene.projection.tile_at(point, under.map_or(0, |block| block.at.level()));
    (stands && by != [0; 3]).then(|| [0, 1, 2].map(|axis| to[axis] - foot[axis]))
}
