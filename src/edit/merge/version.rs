//! One version of a scene, as a flat list of its items and groups.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::edit::outline::{Outline, is_group, is_variant};
use crate::edit::position;
use crate::edit::text::{Node, NodeId};
use crate::model::At;
use crate::source::{EntryKind, composed};

/// A scene taken apart.
pub struct Version {
    /// Without its items.
    pub root: Node,
    /// In the file's order.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// Without its members.
    pub node: Node,
    pub facts: Rc<Facts>,
    /// All its comments, end to end.
    pub comments: String,
    pub parent: Option<usize>,
    /// Whether it is an item, or a group with an item somewhere inside.
    pub has_items: bool,
    /// Equal for the groups of a variant run.
    pub run: Option<NodeId>,
    /// The attributes of the groups round it.
    pub ancestry: Rc<str>,
    /// The names of the variants that it is in.
    pub variants: Rc<str>,
    /// A copy of the track that names it.
    pub track: Option<Box<Node>>,
}

/// What an entry's own keys say.
pub struct Facts {
    pub is_group: bool,
    /// An item's object, a group's attributes, or what else the entry draws.
    pub object: String,
    pub id: Option<String>,
    pub layer: Option<String>,
    pub at: Option<At>,
    /// Every value but `at`.
    pub properties: String,
}

/// The facts of each item's text. Most items are spelled alike in the three versions, and are read only once.
#[derive(Default)]
pub struct FactsCache(FxHashMap<String, Rc<Facts>>);

impl Version {
    pub fn of(mut outline: Outline, cache: &mut FactsCache) -> Self {
        let mut entries = Vec::new();
        let members = take_members(&mut outline.root);
        flatten(members, None, &outline, cache, &mut entries);
        let tracks = outline.root.get("motion").map_or(&[][..], |motion| motion.list("tracks"));
        let tracks: FxHashMap<_, _> = tracks.iter().filter_map(|track| Some((name(track, "item")?, track))).collect();
        for entry in &mut entries {
            entry.track = entry.facts.id.as_ref().and_then(|id| tracks.get(id)).map(|&track| track.clone().into());
        }
        Self { root: outline.root, entries }
    }
}

fn take_members(holder: &mut Node) -> Vec<Node> {
    holder.get_mut("items").filter(|list| list.is_list()).map(Node::take_all).unwrap_or_default()
}

fn flatten(nodes: Vec<Node>, parent: Option<usize>, outline: &Outline, cache: &mut FactsCache, all: &mut Vec<Entry>) {
    let (ancestry, variants): (Rc<str>, Rc<str>) = parent.map_or_else(Default::default, |index| {
        let Entry { node, facts, ancestry, variants, .. } = &all[index];
        let variant = node.get("group").and_then(|attributes| attributes.get("data-class"));
        let variant = variant.map(|name| name.data().to_string()).unwrap_or_default();
        (format!("{ancestry}{}", facts.object).into(), format!("{variants}{variant}").into())
    });
    all.reserve(nodes.len());
    for mut node in nodes {
        let (index, members) = (all.len(), take_members(&mut node));
        all.push(Entry {
            facts: cache.facts(&node),
            comments: node.comments().concat(),
            parent,
            has_items: !is_group(&node),
            run: is_variant(&node).then(|| outline.run_of(&node)),
            ancestry: ancestry.clone(),
            variants: variants.clone(),
            track: None,
            node,
        });
        if !members.is_empty() {
            flatten(members, Some(index), outline, cache, all);
            all[index].has_items = all[index..].iter().any(|entry| entry.has_items);
        }
    }
}

impl FactsCache {
    fn facts(&mut self, node: &Node) -> Rc<Facts> {
        let Some(spelling) = node.folded() else { return Facts::of(node.data()).into() };
        let known = self.0.get(spelling).cloned();
        known.unwrap_or_else(|| self.0.entry(spelling.into()).or_insert(Facts::of(node.data()).into()).clone())
    }
}

impl Facts {
    fn of(mut data: Json) -> Self {
        let kind = EntryKind::of(|key| data.get(key).is_some());
        let at = data.get("at").map_or(kind.expands.then_some(At::Tile([0; 3])), position::from_data);
        let object = drawn(&data, kind);
        if let Some(members) = data.as_object_mut().filter(|_| at.is_some()) {
            members.remove("at");
        }
        data.sort_all_objects();
        let name = |key: &str| data[key].as_str().map(|text| composed(text).into_owned());
        Self {
            is_group: data.get("group").is_some(),
            object,
            id: name("id"),
            layer: name("layer"),
            at,
            properties: data.to_string(),
        }
    }
}

fn drawn(entry: &Json, kind: &EntryKind) -> String {
    let words = |value: &Json| {
        value.as_str().map(|text| composed(text).into_owned()).unwrap_or_else(|| {
            let mut value = value.clone();
            value.sort_all_objects();
            value.to_string()
        })
    };
    match kind.key {
        "object" | "group" => words(&entry[kind.key]),
        // Ground and trees are often two grids in one place. Painting adds keys, but leaves the first as it is.
        "grid" => {
            let first = entry["keys"].as_object().and_then(|keys| keys.values().next());
            format!("grid of {}", first.map_or("nothing".into(), words))
        }
        key => format!("{key} {}", words(&entry[key])),
    }
}

impl Entry {
    /// For messages.
    pub fn name(&self) -> String {
        let Facts { is_group, object, id, at, .. } = &*self.facts;
        match (id, at) {
            (Some(id), _) => format!("`{id}`"),
            (None, Some(at)) => format!("the `{object}` at {}", position::words(*at)),
            (None, None) => format!("the {} `{object}`", if *is_group { "group" } else { "item" }),
        }
    }
}

/// The text at `key`, in the form in which the loader compares names.
pub fn name(node: &Node, key: &str) -> Option<String> {
    node.text(key).map(|text| composed(text).into_owned())
}
