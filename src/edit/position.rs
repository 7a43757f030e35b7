//! Where an item stands, and the ways to say where it should.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::outline::{Outline, kind_of};
use super::params::Numbers;
use super::text::Node;
use super::{Outcome, key_order, refuse};
use crate::limits;
use crate::model::{At, ItemPath, Projection, View};
use crate::pixels::Point;
use crate::source::Site;

// A place to put an item.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Destination {
    /// A tile: column, row and level
    #[arg(long, value_name = "COL,ROW,LEVEL", group = "target", allow_hyphen_values = true)]
    tile: Option<Numbers<3>>,
    /// The pixel for its anchor: x and y
    #[arg(long, value_name = "X,Y", group = "target", allow_hyphen_values = true)]
    px: Option<Numbers<2>>,
    /// With a pixel: the level that it stands on, which changes only its depth
    #[arg(long, value_name = "N", requires = "px", conflicts_with = "tile", allow_negative_numbers = true)]
    level: Option<i32>,
}

// A distance to move items.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Shift {
    /// A distance in the item's own units, columns and rows or else x and y, and then perhaps levels
    #[arg(long, value_name = "A,B[,LEVELS]", group = "target", allow_hyphen_values = true)]
    by: Option<Numbers<3, 2>>,
    /// A distance in columns, rows and levels, for any item
    #[arg(long, value_name = "COLS,ROWS[,LEVELS]", group = "target", allow_hyphen_values = true)]
    by_tile: Option<Numbers<3, 2>>,
    /// A distance in pixels, for any item. One on a tile becomes a pixel item on the same level
    #[arg(long, value_name = "X,Y", group = "target", allow_hyphen_values = true)]
    by_px: Option<Numbers<2>>,
}

impl Destination {
    /// `None` if none is given. A pixel without a level is on `usual_level`.
    pub fn at(&self, usual_level: i32) -> Outcome<Option<At>> {
        match (self.tile, self.px, self.level) {
            (None, None, None) => Ok(None),
            (Some(tile), None, None) => Ok(Some(At::Tile(tile.0))),
            (None, Some(px), level) => Ok(Some(At::Pixel { point: px.point(), level: level.unwrap_or(usual_level) })),
            (Some(_), Some(_), _) => refuse("an item cannot be on both a tile and a pixel", "give `tile` or `px`"),
            (_, None, Some(_)) => refuse(
                "`level` goes with `px`",
                "a tile's level is its third number, and `scene set` changes a level alone",
            ),
        }
    }
}

impl Shift {
    /// Moves these items, and tells how far. `None` if no distance is given.
    pub fn apply(&self, outline: &mut Outline, items: &[ItemPath], site: &Site) -> Outcome<Option<String>> {
        let projection = projection(outline, site);
        let places: Vec<_> = items.iter().map(|path| read(outline.entry(path))).try_collect()?;
        let on_tiles = places.iter().map(|at| matches!(at, At::Tile(_))).dedup().collect_vec();
        let distance = match (self.by, self.by_tile, self.by_px, &on_tiles[..]) {
            (None, None, None, _) => return Ok(None),
            (None, Some(Numbers(by)), None, _) | (Some(Numbers(by)), None, None, [] | [true]) => At::Tile(by),
            (None, None, Some(by), _) => At::Pixel { point: by.point(), level: 0 },
            (Some(Numbers([x, y, level])), None, None, [false]) => At::Pixel { point: Point::new(x, y), level },
            (Some(_), None, None, _) => {
                return refuse("some of these items are on tiles and some on pixels", "use `--by-tile` or `--by-px`");
            }
            _ => return refuse("there is more than one distance", "give one of `by`, `by_tile` and `by_px`"),
        };
        for (path, at) in items.iter().zip(places) {
            write(outline.entry_mut(path), moved(at, distance, projection));
        }
        Ok(Some(words(distance)))
    }
}

/// That of the scene whose text is being edited.
pub fn projection(outline: &Outline, site: &Site) -> Projection {
    let origin = outline.root.get("origin").and_then(|origin| Numbers::read(&origin.data()));
    let view = outline.root.get("view").and_then(|view| View::named(view.data().as_str()?));
    let tile = outline.root.get("tile").and_then(|tile| Numbers::<2>::read(&tile.data())).map(|Numbers(size)| size);
    // A size that the loader will refuse must not be divided by.
    let tile = tile.filter(|size| size.iter().all(|side| (1..=2 * limits::TILE_HEIGHT).contains(side)));
    Projection { origin: origin.map_or(Point::ZERO, Numbers::point), ..site.manifest.projection.with(view, tile) }
}

fn moved(at: At, distance: At, projection: Projection) -> At {
    match distance {
        At::Tile(by) => at.moved(by, projection),
        At::Pixel { point, level } => At::Pixel { point: projection.point(at) + point, level: at.level() + level },
    }
}

pub fn read(item: &Node) -> Outcome<At> {
    let at = item.get("at").map_or(kind_of(item).expands.then_some(At::Tile([0; 3])), |at| from_data(&at.data()));
    at.map_or_else(|| refuse("the item has no valid `at`", "`pixpub check` shows what is wrong"), Ok)
}

/// The place that the value of an `at` gives.
pub fn from_data(at: &Json) -> Option<At> {
    let on_pixel = || {
        let point = Numbers::read(at.get("px")?)?.point();
        let Numbers([level]) = Numbers::<1>::read(&json!([at.get("level").unwrap_or(&json!(0))]))?;
        Some(At::Pixel { point, level })
    };
    on_pixel().or_else(|| Some(At::Tile(Numbers::<3>::read(at.get("tile")?)?.0)))
}

pub fn write(item: &mut Node, at: At) {
    if read(item).ok() != Some(at) {
        item.set("at", data(at), &key_order::ENTRY);
    }
}

pub fn data(at: At) -> Json {
    match at {
        At::Tile(cell) => json!({ "tile": cell }),
        At::Pixel { point, level: 0 } => json!({ "px": [point.x, point.y] }),
        At::Pixel { point, level } => json!({ "px": [point.x, point.y], "level": level }),
    }
}

pub fn on_level(at: At, level: i32) -> At {
    match at {
        At::Tile([col, row, _]) => At::Tile([col, row, level]),
        At::Pixel { point, .. } => At::Pixel { point, level },
    }
}

pub fn words(at: At) -> String {
    match at {
        At::Tile([col, row, level]) => format!("column {col}, row {row}, level {level}"),
        At::Pixel { point, level } => format!("x {}, y {}, level {level}", point.x, point.y),
    }
}
