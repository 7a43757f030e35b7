//! A scene's items and groups, from back to front.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::places::Places;
use crate::edit;
use crate::model::{At, Body, Expansion, Group, Item, ItemPath, Object, Scene, TrackKey};
use crate::serve::snapshot::{Snapshot, SortedEntry};
use crate::source::composed;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum EntryView {
    Item(Box<ItemView>),
    Group(GroupView),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupView {
    path: String,
    name: String,
    depth: &'static str,
    attributes: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ItemView {
    path: String,
    name: String,
    /// Empty for a grid or an included scene.
    object: String,
    /// `sprite`, `block` or `rig`; or `grid` or `scene`, for an entry that stands for many items.
    object_kind: &'static str,
    id: Option<String>,
    class: Option<String>,
    layer: Option<String>,
    depth: &'static str,
    facing: &'static str,
    at: Position,
    footprint: Option<[i32; 2]>,
    /// An item with an ambient cannot have a track.
    has_ambient: bool,
    /// Its keys come from a route, its own or its group's, so they cannot be edited.
    is_routed: bool,
    keys: Vec<KeyView>,
    /// The milliseconds at which the item changes place in the depth order.
    changes: BTreeSet<i64>,
    /// For a grid: whether its cells are blocks. Null if it is empty.
    holds_blocks: Option<bool>,
    /// The names of its object's states.
    states: Vec<String>,
    written: Written,
}

/// The keys of an item that the page shows as they are in the file.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Written {
    state: Option<String>,
    hover: Option<String>,
    click: Option<String>,
    href: Option<String>,
    title: Option<String>,
    #[cfg_attr(test, ts(type = "{ via: Array<[number, number] | { wait: number }>, speed?: number } | null"))]
    route: Option<Value>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Position {
    Tile { tile: [i32; 3] },
    Pixel { px: [i32; 2], level: i32 },
}

impl From<At> for Position {
    fn from(at: At) -> Self {
        match at {
            At::Tile(tile) => Self::Tile { tile },
            At::Pixel { point, level } => Self::Pixel { px: [point.x, point.y], level },
        }
    }
}

/// A key of an item's track.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct KeyView {
    t: u32,
    r#move: [i32; 2],
    show: bool,
    /// These three are null where the key leaves them as they were.
    pose: Option<String>,
    facing: Option<String>,
    state: Option<String>,
    /// The names of the states of the pose that shows.
    states: Vec<String>,
}

/// `written` has what the model does not keep, such as an item's layer.
pub fn entries(snapshot: &Snapshot, written: &Value) -> Vec<EntryView> {
    let scene = &snapshot.file.scene;
    let places = Places::of(&snapshot.stage, |path| scene.item(path).is_some_and(|item| !item.track.is_empty()));
    let describe = |SortedEntry { path, track, .. }: &SortedEntry| {
        if let Some(entry) = scene.expansion_of(path) {
            return Some(EntryView::Item(expansion(entry, scene, written).into()));
        }
        Some(match scene.item(path) {
            None => EntryView::Group(group(scene.group(path)?, path)),
            Some(entry) => {
                let changes = track.as_ref().map(|(_, shown)| places.changes(path, shown)).unwrap_or_default();
                EntryView::Item(item(entry, path, written, changes).into())
            }
        })
    };
    snapshot.sorted.iter().filter_map(describe).collect()
}

/// The paths of the items on a layer and on its sublayers.
pub fn paths_on_layer(snapshot: &Snapshot, wanted: &str) -> BTreeSet<String> {
    let written = edit::written(&snapshot.file.place.source);
    let find = |id: &str| snapshot.file.layers.iter().find(|layer| layer.id == id);
    let is_on = |entry: &&SortedEntry| {
        let own = layer(&written, &entry.path).and_then(|id| find(&id));
        std::iter::successors(own, |layer| find(layer.parent.as_ref()?)).any(|layer| layer.id == wanted)
    };
    snapshot.sorted.iter().filter(is_on).map(|entry| entry.path.to_string()).collect()
}

fn group(group: &Group, path: &ItemPath) -> GroupView {
    let name = group.attributes.iter().map(|(_, value)| value).join(" · ");
    let name = if name.is_empty() { "group".into() } else { name };
    GroupView { path: path.to_string(), name, depth: group.band.name(), attributes: group.attributes.clone() }
}

fn item(item: &Item, path: &ItemPath, written: &Value, changes: BTreeSet<i64>) -> ItemView {
    let object = &item.object;
    let tracks = written["motion"]["tracks"].as_array().into_iter().flatten();
    let keys = tracks.filter(|track| text(&track["item"]) == item.id).find_map(|track| track["keys"].as_array());
    let key = |(key, written): (&TrackKey, &Value)| KeyView {
        t: key.t,
        r#move: [key.offset.x, key.offset.y],
        show: key.show,
        pose: text(&written["pose"]),
        facing: text(&written["facing"]),
        state: text(&written["state"]),
        states: states(&key.pose),
    };
    ItemView {
        path: path.to_string(),
        name: item.name().into(),
        object: object.name.clone(),
        object_kind: object.kind(),
        id: item.id.clone(),
        class: item.class.clone(),
        layer: layer(written, path),
        depth: item.band.name(),
        facing: object.facing(item.facing).name(),
        at: item.at.into(),
        footprint: if let Body::Sprite { footprint, .. } = object.body { Some(footprint) } else { None },
        has_ambient: item.ambient.is_some(),
        is_routed: !item.track.is_empty() && keys.is_none(),
        keys: item
            .track
            .iter()
            .zip(keys.into_iter().flatten().chain(std::iter::repeat(&Value::Null)))
            .map(key)
            .collect(),
        changes,
        holds_blocks: None,
        states: states(object),
        written: Written::deserialize(entry(written, path)).unwrap_or_default(),
    }
}

/// A grid or an included scene is moved, copied and removed as an item is.
fn expansion(expansion: &Expansion, scene: &Scene, written: &Value) -> ItemView {
    let cell = scene.items().find(|item| item.path.0.starts_with(&expansion.path.0));
    ItemView {
        path: expansion.path.to_string(),
        name: expansion.name().into(),
        object: String::new(),
        object_kind: expansion.kind,
        id: expansion.id.clone(),
        class: None,
        layer: layer(written, &expansion.path),
        depth: expansion.band.name(),
        facing: "auto",
        at: expansion.at.into(),
        footprint: None,
        has_ambient: false,
        is_routed: false,
        keys: Vec::new(),
        changes: BTreeSet::new(),
        holds_blocks: cell.map(|cell| matches!(cell.object.body, Body::Block { .. })),
        states: Vec::new(),
        written: Written::default(),
    }
}

fn states(object: &Object) -> Vec<String> {
    object.states.iter().map(|state| state.name.clone()).collect()
}

fn entry<'a>(root: &'a Value, path: &ItemPath) -> &'a Value {
    path.0.iter().fold(root, |holder, &index| &holder["items"][index])
}

fn layer(root: &Value, path: &ItemPath) -> Option<String> {
    text(&entry(root, path)["layer"])
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(|text| composed(text).into())
}
