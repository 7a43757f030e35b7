//! A scene's items and groups, from back to front.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::model::{At, Body, Entry, Group, Item, ItemPath, Key};
use crate::motion::{MILLISECOND, Windows};
use crate::serve::snapshot::{Row, Snapshot};
use crate::source::composed;
use crate::source::json::{self, Node};
use crate::stage::{Art, Tree, Wrapper};

pub fn entries(snapshot: &Snapshot) -> Vec<Value> {
    // Layers never change the picture, so only the file knows an item's.
    let written = json::parse(&snapshot.file.place.source).ok();
    let mut copies = BTreeMap::new();
    find_copies(&snapshot.stage.trees, &mut copies);
    let describe = |row: &Row| {
        let mut entry = match snapshot.entry(&row.path)? {
            Entry::Group(entry) => group(entry),
            Entry::Item(entry) => item(entry),
        };
        entry["path"] = json!(row.path.to_string());
        entry["layer"] = json!(written.as_ref().and_then(|root| layer(root, &row.path)));
        if let Some((_, shown)) = &row.track {
            entry["changes"] = json!(changes_of_place(copies.get(&row.path).map_or(&[], Vec::as_slice), shown));
        }
        Some(entry)
    };
    snapshot.rows.iter().filter_map(describe).collect()
}

/// With the items of its sublayers.
pub fn paths_on_layer(snapshot: &Snapshot, wanted: &str) -> BTreeSet<String> {
    let written = json::parse(&snapshot.file.place.source).ok();
    let find = |id: &str| snapshot.file.layers.iter().find(|layer| layer.id == id);
    let is_on = |row: &&Row| {
        let own = written.as_ref().and_then(|root| find(&layer(root, &row.path)?));
        std::iter::successors(own, |layer| find(layer.parent.as_ref()?)).any(|layer| layer.id == wanted)
    };
    snapshot.rows.iter().filter(is_on).map(|row| row.path.to_string()).collect()
}

fn group(group: &Group) -> Value {
    let name = group.attributes.iter().map(|(_, value)| value).join(" · ");
    let name = if name.is_empty() { "group" } else { &name };
    json!({ "kind": "group", "name": name, "depth": group.mark.name(), "attributes": group.attributes })
}

fn item(item: &Item) -> Value {
    let object = &item.object;
    let footprint = if let Body::Sprite { footprint, .. } = object.body { Some(footprint) } else { None };
    let at = match item.at {
        At::Tile(tile) => json!({ "tile": tile }),
        At::Pixel { point, level } => json!({ "px": [point.x, point.y], "level": level }),
    };
    json!({
        "kind": object.kind(),
        "name": item.name(),
        "object": object.name,
        "id": item.id,
        "class": item.class,
        "depth": item.mark.name(),
        "facing": object.facing(item.facing).name(),
        "at": at,
        "footprint": footprint,
        "sways": item.ambient.is_some(),
        "keys": item.track.iter().map(key).collect_vec(),
    })
}

fn key(key: &Key) -> Value {
    json!({ "t": key.t, "move": [key.offset.x, key.offset.y], "show": key.show, "pose": key.pose.name })
}

fn layer<'a>(root: &'a Node, path: &ItemPath) -> Option<Cow<'a, str>> {
    let entry = path.0.iter().try_fold(root, |holder, &index| holder.get("items")?.items().get(index))?;
    entry.get("layer")?.text().map(composed)
}

/// The windows of each item's copies, beyond its first.
fn find_copies<'a>(trees: &'a [Tree<Art>], found: &mut BTreeMap<&'a ItemPath, Vec<&'a Windows>>) {
    for tree in trees {
        match tree {
            Tree::Wrap(Wrapper::Copy(windows), children) => {
                owner(children).into_iter().for_each(|path| found.entry(path).or_default().push(windows));
            }
            Tree::Wrap(_, children) => find_copies(children, found),
            Tree::Leaf(_) => {}
        }
    }
}

fn owner(trees: &[Tree<Art>]) -> Option<&ItemPath> {
    trees.iter().find_map(|tree| match tree {
        Tree::Leaf(art) => art.item.as_ref(),
        Tree::Wrap(_, children) => owner(children),
    })
}

/// The milliseconds at which one copy takes over from another. Appearing and disappearing do not count.
fn changes_of_place(copies: &[&Windows], shown: &Windows) -> BTreeSet<i64> {
    let edges = copies.iter().flat_map(|windows| {
        let ends = windows.spans().iter().flat_map(|span| [span.start, span.end % windows.period()]);
        ends.filter(|&time| windows.contains(time) != windows.contains(time - 1))
    });
    edges.filter(|&time| shown.contains(time) && shown.contains(time - 1)).map(|time| time / MILLISECOND).collect()
}
