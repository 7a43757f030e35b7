//! A scene's items and groups, from back to front.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use crate::model::{At, Body, Expansion, Group, Item, ItemPath, TrackKey};
use crate::motion::{MILLISECOND, Windows};
use crate::serve::snapshot::{Snapshot, SortedEntry};
use crate::source::composed;
use crate::source::json::{self, Node};
use crate::stage::{Art, Tree, Wrapper};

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
}

pub fn entries(snapshot: &Snapshot) -> Vec<EntryView> {
    // The model does not keep an item's layer, which never changes the picture, so it is read from the file.
    let written = json::parse(&snapshot.file.place.source).ok();
    let mut copies = BTreeMap::new();
    find_copies(&snapshot.stage.trees, &mut copies);
    let tracks = written.iter().filter_map(|root| root.get("motion")?.get("tracks")).flat_map(Node::items);
    let tracked: BTreeSet<_> = tracks.filter_map(|track| track.get("item")?.text().map(composed)).collect();
    let describe = |SortedEntry { path, track, .. }: &SortedEntry| {
        let layer = written.as_ref().and_then(|root| layer(root, path)).map(String::from);
        if let Some(entry) = snapshot.file.scene.expansion_of(path) {
            return Some(EntryView::Item(expansion(entry, layer).into()));
        }
        Some(match snapshot.file.scene.item(path) {
            None => EntryView::Group(group(snapshot.file.scene.group(path)?, path)),
            Some(entry) => {
                let changes = track.as_ref().zip(copies.get(path));
                let changes = changes.map(|((_, shown), copies)| changes_of_place(copies, shown)).unwrap_or_default();
                let is_routed = track.is_some() && entry.id.as_deref().is_none_or(|id| !tracked.contains(id));
                EntryView::Item(ItemView { is_routed, ..item(entry, path, layer, changes) }.into())
            }
        })
    };
    snapshot.sorted.iter().filter_map(describe).collect()
}

/// The paths of the items on a layer and on its sublayers.
pub fn paths_on_layer(snapshot: &Snapshot, wanted: &str) -> BTreeSet<String> {
    let written = json::parse(&snapshot.file.place.source).ok();
    let find = |id: &str| snapshot.file.layers.iter().find(|layer| layer.id == id);
    let is_on = |entry: &&SortedEntry| {
        let own = written.as_ref().and_then(|root| find(&layer(root, &entry.path)?));
        std::iter::successors(own, |layer| find(layer.parent.as_ref()?)).any(|layer| layer.id == wanted)
    };
    snapshot.sorted.iter().filter(is_on).map(|entry| entry.path.to_string()).collect()
}

fn group(group: &Group, path: &ItemPath) -> GroupView {
    let name = group.attributes.iter().map(|(_, value)| value).join(" · ");
    let name = if name.is_empty() { "group".into() } else { name };
    GroupView { path: path.to_string(), name, depth: group.band.name(), attributes: group.attributes.clone() }
}

fn item(item: &Item, path: &ItemPath, layer: Option<String>, changes: BTreeSet<i64>) -> ItemView {
    let object = &item.object;
    let key = |key: &TrackKey| KeyView { t: key.t, r#move: [key.offset.x, key.offset.y], show: key.show };
    ItemView {
        path: path.to_string(),
        name: item.name().into(),
        object: object.name.clone(),
        object_kind: object.kind(),
        id: item.id.clone(),
        class: item.class.clone(),
        layer,
        depth: item.band.name(),
        facing: object.facing(item.facing).name(),
        at: item.at.into(),
        footprint: if let Body::Sprite { footprint, .. } = object.body { Some(footprint) } else { None },
        has_ambient: item.ambient.is_some(),
        is_routed: false,
        keys: item.track.iter().map(key).collect(),
        changes,
    }
}

/// A grid or an included scene is moved, copied and removed as an item is.
fn expansion(expansion: &Expansion, layer: Option<String>) -> ItemView {
    ItemView {
        path: expansion.path.to_string(),
        name: expansion.name(),
        object: String::new(),
        object_kind: expansion.kind.name(),
        id: expansion.id.clone(),
        class: None,
        layer,
        depth: expansion.band.name(),
        facing: "auto",
        at: expansion.at.into(),
        footprint: None,
        has_ambient: false,
        is_routed: false,
        keys: Vec::new(),
        changes: BTreeSet::new(),
    }
}

fn layer<'a>(root: &'a Node, path: &ItemPath) -> Option<Cow<'a, str>> {
    let entry = path.0.iter().try_fold(root, |parent, &index| parent.get("items")?.items().get(index))?;
    entry.get("layer")?.text().map(composed)
}

/// The windows of each item's copies, beyond its first.
fn find_copies<'a>(trees: &'a [Tree<Art>], found: &mut BTreeMap<&'a ItemPath, Vec<&'a Windows>>) {
    for tree in trees {
        match tree {
            Tree::Wrap(Wrapper::Copy(windows), children) => {
                first_item(children).into_iter().for_each(|path| found.entry(path).or_default().push(windows));
            }
            Tree::Wrap(_, children) => find_copies(children, found),
            Tree::Leaf(_) => {}
        }
    }
}

fn first_item(trees: &[Tree<Art>]) -> Option<&ItemPath> {
    trees.iter().find_map(|tree| match tree {
        Tree::Leaf(art) => art.item.as_ref(),
        Tree::Wrap(_, children) => first_item(children),
    })
}

/// The milliseconds at which one copy takes over from another. Appearing and disappearing do not count.
fn changes_of_place(copies: &[&Windows], shown: &Windows) -> BTreeSet<i64> {
    let edges = copies.iter().flat_map(|windows| windows.changes());
    edges.filter(|&time| shown.contains(time) && shown.contains(time - 1)).map(|time| time / MILLISECOND).collect()
}
