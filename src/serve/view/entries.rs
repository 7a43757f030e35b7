//! A scene's items and groups, from back to front.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::places::Places;
use crate::edit;
use crate::model::{At, Body, Expansion, Group, GroupKey, Item, ItemPath, Object, TrackKey};
use crate::serve::snapshot::{Snapshot, SortedEntry};
use crate::source::composed;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum EntryView {
    Item(Box<ItemView>),
    Group(Box<GroupView>),
}

/// What every kind of entry has.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Common {
    path: String,
    name: String,
    id: Option<String>,
    depth: &'static str,
    /// The level that it stands on, which is the level of its route.
    floor: i32,
    /// Its keys come from a route, its own or its group's, so they cannot be edited.
    is_routed: bool,
    keys: Vec<KeyView>,
    /// The milliseconds at which it changes place in the depth order.
    changes: BTreeSet<i64>,
    /// The names of the states of all that it draws.
    states: Vec<String>,
    written: Written,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupView {
    #[serde(flatten)]
    common: Common,
    attributes: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ItemView {
    #[serde(flatten)]
    common: Common,
    /// Empty for a grid or an included scene.
    object: String,
    /// `sprite`, `block` or `rig`; or `grid` or `scene`, for an entry that stands for many items.
    object_kind: &'static str,
    class: Option<String>,
    layer: Option<String>,
    facing: &'static str,
    at: Position,
    footprint: Option<[i32; 2]>,
    /// An item with an ambient cannot have a track.
    has_ambient: bool,
    /// For a grid: whether its cells are blocks. Null if it is empty.
    holds_blocks: Option<bool>,
}

/// The keys of an entry that the page shows as they are in the file.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Written {
    state: Option<String>,
    hover: Option<String>,
    click: Option<String>,
    href: Option<String>,
    title: Option<String>,
    text: Option<String>,
    color: Option<String>,
    scale: Option<f64>,
    align: Option<String>,
    repeat: Option<String>,
    drift: Option<[f64; 2]>,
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

/// A key of a track.
#[derive(Default, Serialize)]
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
    let tracked = snapshot.sorted.iter().filter(|entry| entry.track.is_some()).map(|entry| &entry.path);
    let places = Places::of(&snapshot.stage, &tracked.collect());
    // Paths rise through a scene, so the items of one entry lie side by side.
    let all_items = scene.items().collect_vec();
    let items_of = |entry: &ItemPath| {
        let rest = &all_items[all_items.partition_point(|item| item.path < *entry)..];
        &rest[..rest.partition_point(|item| item.path.0.starts_with(&entry.0))]
    };
    let describe = |SortedEntry { path, track, .. }: &SortedEntry| {
        let common = Common {
            path: path.to_string(),
            changes: track.as_ref().map(|(_, shown)| places.changes(path, shown)).unwrap_or_default(),
            written: Written::deserialize(entry(written, path)).unwrap_or_default(),
            ..Common::holding(items_of(path))
        };
        Some(match (scene.expansion_of(path), scene.item(path)) {
            (Some(entry), _) => EntryView::Item(expansion(entry, items_of(path), written, common).into()),
            (_, Some(entry)) => EntryView::Item(item(entry, written, common).into()),
            _ => EntryView::Group(group(scene.group(path)?, common).into()),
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

fn group(group: &Group, common: Common) -> GroupView {
    let words = group.attributes.iter().map(|(_, value)| value).join(" · ");
    let name = group.id.clone().unwrap_or(if words.is_empty() { "group".into() } else { words });
    let key = |key: &GroupKey| KeyView {
        t: key.t,
        r#move: [key.offset.x, key.offset.y],
        show: key.show,
        ..KeyView::default()
    };
    let common = Common {
        name,
        id: group.id.clone(),
        depth: group.band.name(),
        is_routed: common.written.route.is_some(),
        keys: group.track.iter().map(key).collect(),
        ..common
    };
    GroupView { common, attributes: group.attributes.clone() }
}

fn item(item: &Item, written: &Value, common: Common) -> ItemView {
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
        states: states(&key.pose).cloned().collect(),
    };
    let written_keys = keys.into_iter().flatten().chain(std::iter::repeat(&Value::Null));
    ItemView {
        common: Common {
            name: item.name().into(),
            id: item.id.clone(),
            depth: item.band.name(),
            is_routed: !item.track.is_empty() && keys.is_none(),
            keys: item.track.iter().zip(written_keys).map(key).collect(),
            ..common
        },
        object: object.name.clone(),
        object_kind: object.kind(),
        class: item.class.clone(),
        layer: layer(written, &item.path),
        facing: object.facing(item.facing).name(),
        at: item.at.into(),
        footprint: if let Body::Sprite { footprint, .. } = object.body { Some(footprint) } else { None },
        has_ambient: item.ambient.is_some(),
        holds_blocks: None,
    }
}

/// A grid or an included scene is moved, copied and removed as an item is.
fn expansion(expansion: &Expansion, items: &[&Item], written: &Value, common: Common) -> ItemView {
    ItemView {
        common: Common {
            name: expansion.name().into(),
            id: expansion.id.clone(),
            depth: expansion.band.name(),
            ..common
        },
        object: String::new(),
        object_kind: expansion.kind,
        class: None,
        layer: layer(written, &expansion.path),
        facing: "auto",
        at: expansion.at.into(),
        footprint: None,
        has_ambient: false,
        holds_blocks: items.first().map(|cell| matches!(cell.object.body, Body::Block { .. })),
    }
}

impl Common {
    /// With what follows from the items that the entry draws.
    fn holding(items: &[&Item]) -> Self {
        let floor = items.iter().map(|item| item.at.level() - item.object.levels().unwrap_or(0)).min().unwrap_or(0);
        Self {
            floor,
            states: items.iter().flat_map(|item| states(&item.object)).unique().cloned().collect(),
            ..Self::default()
        }
    }
}

fn states(object: &Object) -> impl Iterator<Item = &String> {
    object.states.iter().map(|state| &state.name)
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
