//! What is under the pointer, and what is inside a dragged box.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::overlay::staged;
use crate::model::{Item, ItemPath};
use crate::motion;
use crate::pixels::{Point, Rect};
use crate::serve::response::Refusal;
use crate::serve::snapshot::{SortedEntry, Subject};
use crate::serve::state::State;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PickRequest {
    subject: Subject,
    point: [i32; 2],
    time: u32,
    selected: Option<BTreeSet<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picked {
    /// The item that paints the pixel, or the grid or included scene that it is from.
    path: Option<String>,
    /// The tile at the pixel, on the level of the frontmost block there, or else on level 0.
    tile: [i32; 3],
    /// That block's entry, which is empty for a tile of a map.
    ground: Option<String>,
    /// Something selected paints the pixel, though other items may hide it.
    is_selected: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EnclosedRequest {
    subject: Subject,
    corners: [[i16; 2]; 2],
    time: u32,
}

pub fn pick(state: &State, request: PickRequest) -> Result<Picked, Refusal> {
    let PickRequest { subject, point: [x, y], time, selected } = request;
    let (snapshot, point) = (state.shown(&subject)?, Point::new(x, y));
    let scene = &snapshot.file.scene;
    let path_of = |item: &Item| snapshot.entry_of(&item.path).map(ItemPath::to_string);
    let ground = snapshot.drawn_at(&snapshot.blocks(None), point, time);
    let chosen = selected.iter().flatten().filter_map(|path| snapshot.entry(path)).collect_vec();
    let is_chosen = |path: &ItemPath| chosen.iter().any(|entry| path.0.starts_with(&entry.path.0));
    let alone = (!chosen.is_empty()).then(|| snapshot.only(&|art| art.item.as_ref().is_some_and(is_chosen)));
    Ok(Picked {
        path: snapshot.drawn_at(&snapshot.stage, point, time).and_then(path_of),
        tile: scene.projection.tile_at(point, ground.map_or(0, |block| block.at.level())),
        ground: ground.map(|block| path_of(block).unwrap_or_default()),
        is_selected: alone.is_some_and(|alone| snapshot.drawn_at(&alone, point, time).is_some()),
    })
}

/// The paths of the items, grids and included scenes that lie wholly inside a box.
pub fn enclosed(state: &State, request: EnclosedRequest) -> Result<Vec<String>, Refusal> {
    let snapshot = state.shown(&request.subject)?;
    let drawn = staged(&snapshot.stage.trees);
    let area = Rect::around(request.corners.map(|[x, y]| Rect::new(x.into(), y.into(), 1, 1)));
    let is_inside = |entry: &SortedEntry| {
        let shift = entry.moved_by.as_ref().map_or(Point::ZERO, |it| it.shift_at(motion::from_ms(request.time)));
        let bounds = entry.reach.bounds().moved(entry.at + shift);
        area.intersection(bounds) == bounds
    };
    let items = snapshot.sorted.iter().chain(&snapshot.expanded).filter(|entry| drawn.contains(&entry.path));
    let by_entry = items.filter_map(|item| Some((snapshot.entry_of(&item.path)?, is_inside(item)))).into_group_map();
    let whole = by_entry.into_iter().filter(|(_, inside)| !inside.contains(&false));
    Ok(whole.map(|(path, _)| path).sorted().map(ItemPath::to_string).collect())
}
