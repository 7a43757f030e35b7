//! One version of a scene, as a flat list of its items and groups.

use std::collections::HashMap;

use itertools::Itertools;

use crate::edit::outline::{Outline, is_group, is_variant};
use crate::edit::position::{self, Grid};
use crate::edit::text::{Node, NodeId};
use crate::pixels::Point;
use crate::source::composed;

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
    pub parent: Option<usize>,
    pub is_empty_group: bool,
    /// Equal for the groups of a variant run.
    pub run: Option<NodeId>,
    /// The attributes of the groups round it.
    pub setting: String,
    /// A copy of the one that names it.
    pub track: Option<Node>,
}

impl Version {
    pub fn of(mut outline: Outline) -> Self {
        let mut entries = Vec::new();
        let members = take_members(&mut outline.root);
        flatten(members, None, &outline, &mut entries);
        let tracks = outline.root.get("motion").map_or(&[][..], |motion| motion.list("tracks"));
        let tracks: HashMap<_, _> = tracks.iter().filter_map(|track| Some((name(track, "item")?, track))).collect();
        for entry in &mut entries {
            entry.track = name(&entry.node, "id").and_then(|id| tracks.get(&id).copied().cloned());
        }
        Self { root: outline.root, entries }
    }
}

fn take_members(holder: &mut Node) -> Vec<Node> {
    holder.get_mut("items").filter(|list| list.is_list()).map(Node::take_all).unwrap_or_default()
}

fn flatten(nodes: Vec<Node>, parent: Option<usize>, outline: &Outline, entries: &mut Vec<Entry>) {
    let setting =
        parent.map_or(String::new(), |index| entries[index].setting.clone() + &entries[index].values(&["group"]));
    for mut node in nodes {
        let (members, run) = (take_members(&mut node), is_variant(&node).then(|| outline.run_of(&node)));
        let is_empty_group = is_group(&node) && members.is_empty();
        entries.push(Entry { node, parent, is_empty_group, run, setting: setting.clone(), track: None });
        flatten(members, Some(entries.len() - 1), outline, entries);
    }
}

impl Entry {
    pub fn values(&self, keys: &[&str]) -> String {
        keys.iter().map(|key| self.node.get(key).map(Node::data).unwrap_or_default()).join(" ")
    }

    /// Where it stands, and in what kind of group.
    pub fn place(&self) -> String {
        self.values(&["at"]) + &self.setting
    }

    /// Any grid will do for telling near from far.
    pub fn point(&self) -> Point {
        position::read(&self.node).map_or(Point::ZERO, |at| Grid::default().point(at))
    }
}

/// The text at `key`, in the form in which the loader compares names.
pub fn name(node: &Node, key: &str) -> Option<String> {
    node.text(key).map(|text| composed(text).into_owned())
}
