//! A scene's text as items and groups: finding them, and keeping edits from joining two variant runs.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::params::Address;
use super::text::{Node, NodeId};
use super::{Outcome, key_order, refuse};
use crate::model::ItemPath;
use crate::problem::SourceText;
use crate::source::{EntryKind, composed, unknown};

pub struct Outline {
    pub root: Node,
    /// For each variant group, a group that stands for its run.
    runs: HashMap<NodeId, NodeId>,
    pinned: Vec<Pinned>,
}

/// The addresses that an entry had when a batch began.
struct Pinned {
    node: NodeId,
    path: ItemPath,
    id: Option<String>,
}

impl Outline {
    pub fn parse(source: &Arc<SourceText>) -> Outcome<Self> {
        let mut outline = Self::with_runs(Node::parse(source)?, HashMap::new());
        outline.note_runs();
        Ok(outline)
    }

    pub fn with_runs(root: Node, runs: HashMap<NodeId, NodeId>) -> Self {
        Self { root, runs, pinned: Vec::new() }
    }

    /// From now on, [`Self::find`] takes each id and path to mean the entry that has it now.
    pub fn pin_addresses(&mut self) {
        let pin = |(path, entry): (_, &Node)| Pinned {
            node: entry.id,
            path,
            id: entry.text("id").map(|id| composed(id).into()),
        };
        self.pinned = self.entries().into_iter().map(pin).collect();
    }

    pub fn pinned_paths(&self) -> HashMap<NodeId, &ItemPath> {
        self.pinned.iter().map(|pinned| (pinned.node, &pinned.path)).collect()
    }

    /// Every item and group in the file's order, each group before its members.
    pub fn entries(&self) -> Vec<(ItemPath, &Node)> {
        self.entries_in(&ItemPath::default()).into_iter().skip(1).collect()
    }

    /// The entry at `path`, and all inside it.
    pub fn entries_in(&self, path: &ItemPath) -> Vec<(ItemPath, &Node)> {
        let (mut found, mut waiting) = (Vec::new(), vec![(path.clone(), self.entry(path))]);
        while let Some((path, entry)) = waiting.pop() {
            waiting.extend(entry.list("items").iter().enumerate().rev().map(|(index, node)| (path.child(index), node)));
            found.push((path, entry));
        }
        found
    }

    /// The paths of the entry at `path` and of all inside it.
    pub fn paths_in(&self, path: &ItemPath) -> Vec<ItemPath> {
        self.entries_in(path).into_iter().map(|(path, _)| path).collect()
    }

    /// Their ids.
    pub fn ids_in(&self, path: &ItemPath) -> Vec<String> {
        self.entries_in(path).iter().filter_map(|(_, entry)| entry.text("id")).map(String::from).collect()
    }

    /// How many entries are not groups.
    pub fn item_count(&self) -> usize {
        self.entries().iter().filter(|(_, entry)| !is_group(entry)).count()
    }

    /// The item at `path`, or all those in the group there. A grid or an included scene counts as one.
    pub fn items_in(&self, path: &ItemPath) -> Vec<ItemPath> {
        self.entries_in(path).into_iter().filter(|(_, entry)| !is_group(entry)).map(|(path, _)| path).collect()
    }

    /// The empty path is the scene itself.
    pub fn entry(&self, path: &ItemPath) -> &Node {
        path.0.iter().fold(&self.root, |holder, &index| &holder.list("items")[index])
    }

    pub fn entry_mut(&mut self, path: &ItemPath) -> &mut Node {
        path.0.iter().fold(&mut self.root, |holder, &index| {
            &mut holder.get_mut("items").expect("paths come from the outline").children_mut()[index]
        })
    }

    /// The `items` of the scene or of a group.
    pub fn list_mut(&mut self, holder: &ItemPath) -> Outcome<&mut Node> {
        let order = if holder.0.is_empty() { &key_order::SCENE } else { &key_order::ENTRY };
        match self.entry_mut(holder).ensure("items", json!([]), order) {
            Some(list) if list.is_list() => Ok(list),
            _ => refuse("the scene has no list of `items` there", "`pixpub check` shows what is wrong"),
        }
    }

    pub fn path_of(&self, id: NodeId) -> Option<ItemPath> {
        self.entries().into_iter().find(|(_, entry)| entry.id == id).map(|(path, _)| path)
    }

    /// Where the entry is now that had this address when the addresses were pinned, or that has been given this id since.
    pub fn find(&self, Address(address): &Address) -> Outcome<ItemPath> {
        let entries = self.entries();
        let by_id = |id: &str| {
            let wanted = Some(composed(id).into_owned());
            let pinned = self.pinned.iter().find(|pinned| pinned.id == wanted).map(|pinned| pinned.node);
            pinned.or_else(|| Some(entries.iter().find(|(_, entry)| has_name(entry, "id", id))?.1.id))
        };
        let by_path = |text: &str| {
            let wanted = ItemPath(text.split('.').map(str::parse).try_collect().ok()?);
            self.pinned.iter().find(|pinned| pinned.path == wanted).map(|pinned| pinned.node)
        };
        let found = match address.split_once(':') {
            Some(("id", id)) => [by_id(id), None],
            Some(("path", path)) => [by_path(path), None],
            _ => [by_id(address), by_path(address)],
        };
        match found.into_iter().flatten().dedup().collect_vec()[..] {
            [node] => match entries.into_iter().find(|(_, entry)| entry.id == node) {
                Some((path, _)) => Ok(path),
                None => {
                    refuse(format!("an earlier edit of this batch removed `{address}`"), "leave out one of the two")
                }
            },
            [] => {
                let ids = entries.iter().filter_map(|(_, entry)| entry.text("id"));
                Err(unknown("item", address, ids, "give an id, or a path such as `3.1`; `scene items` lists them")
                    .into())
            }
            _ => refuse(
                format!("`{address}` is one item's id and another's path"),
                format!("write `id:{address}` or `path:{address}`"),
            ),
        }
    }

    pub fn find_group(&self, address: &Address) -> Outcome<ItemPath> {
        let path = self.find(address)?;
        if !is_group(self.entry(&path)) {
            return refuse(format!("{} is not a group", self.name(&path)), "`scene items` lists the groups' paths");
        }
        Ok(path)
    }

    /// For messages.
    pub fn name(&self, path: &ItemPath) -> String {
        let entry = self.entry(path);
        let kind = kind_of(entry);
        let name = entry.text("id").map(|id| format!("`{id}`")).or(entry.text(kind.key).map(kind.quote));
        name.unwrap_or_else(|| format!("{} {path}", kind.name))
    }

    /// `stem` if no item has that id, and otherwise `stem-2`, `stem-3` and so on.
    pub fn free_id(&self, stem: &str) -> String {
        let entries = self.entries();
        let mut ids = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
        ids.find(|id| !entries.iter().any(|(_, entry)| has_name(entry, "id", id))).expect("there is always another")
    }

    pub fn tracks_mut(&mut self) -> Option<&mut Node> {
        self.root.get_mut("motion")?.get_mut("tracks").filter(|tracks| tracks.is_list())
    }

    /// The list of tracks, which is made if need be. A scene that has no loop yet gets one of this `duration`.
    pub fn ensure_tracks(&mut self, duration: impl FnOnce() -> serde_json::Value) -> Option<&mut Node> {
        if self.root.get("motion").is_none() {
            self.root.set("motion", json!({ "duration": duration(), "tracks": [] }), &key_order::SCENE);
        }
        self.root.get_mut("motion")?.ensure("tracks", json!([]), &["duration", "tracks"])
    }

    /// The track of the item with this id.
    pub fn track_mut(&mut self, id: &str) -> Option<&mut Node> {
        self.tracks_mut()?.children_mut().iter_mut().find(|track| has_name(track, "item", id))
    }

    /// Copies an entry to the end of its list, and gives the copy's path. The copy of a variant goes to the end of its
    /// run under a new name, since anywhere else it would show on top of the others.
    pub fn duplicate(&mut self, original: &ItemPath) -> Outcome<ItemPath> {
        let (mut copy, (holder, index)) = (self.entry(original).copy(), split(original));
        let siblings = self.entry(&holder).list("items");
        let end = if is_variant(&copy) { run_around(siblings, index).end } else { siblings.len() };
        let class = |entry: &Node| Some(entry.get("group")?.get("data-class")?.data());
        if let Some(old) = class(&copy) {
            let taken = self.entries().into_iter().filter_map(|(_, entry)| class(entry)).collect_vec();
            let stem = old.as_str().map_or_else(|| old.to_string(), String::from);
            let new = (2..).map(|number| json!(format!("{stem}-{number}"))).find(|name| !taken.contains(name));
            copy.get_mut("group").into_iter().for_each(|attributes| attributes.set("data-class", new.clone(), &[]));
            self.runs.insert(copy.id, self.run_of(self.entry(original)));
        }
        self.list_mut(&holder)?.insert(end, copy);
        Ok(holder.child(end))
    }

    /// Deletes an item, or a group and its members, with their tracks.
    pub fn remove(&mut self, path: &ItemPath) -> Outcome<()> {
        let ids = self.ids_in(path);
        if let Some(tracks) = self.tracks_mut() {
            tracks.retain(|track| !ids.iter().any(|id| has_name(track, "item", id)));
        }
        let (holder, index) = split(path);
        self.list_mut(&holder)?.remove(index);
        Ok(())
    }

    /// Moves an entry to the end of the list of `holder`, unless it is in that list.
    pub fn put_in(&mut self, path: &ItemPath, holder: &ItemPath) -> Outcome<()> {
        if holder.0.starts_with(&path.0) {
            return refuse("a group cannot go inside itself", "name a group outside it");
        }
        let (old_holder, index) = split(path);
        if old_holder != *holder {
            let holder = self.entry(holder).id;
            let entry = self.list_mut(&old_holder)?.take(index).expect("it is a list");
            self.list_mut(&self.path_of(holder).unwrap_or_default())?.push(entry);
        }
        Ok(())
    }

    /// Moves the entries at these rising `indices` of a list into a new group, which goes after the last of them.
    /// If they all have the same `depth`, the group takes it, since the group now sorts in their place.
    pub fn group(&mut self, holder: &ItemPath, indices: &[usize], attributes: serde_json::Value) -> Outcome<&mut Node> {
        let siblings = self.entry(holder).list("items");
        let depth_of = |&index: &usize| siblings[run_around(siblings, index).start].text("depth");
        let depth = indices.iter().map(depth_of).all_equal_value().ok().flatten().map(String::from);
        let end = indices.last().map_or(0, |&last| run_around(siblings, last).end);
        self.enclose(holder, indices, end, attributes, depth)
    }

    /// The new group goes where the entry at `end` was.
    fn enclose(
        &mut self,
        holder: &ItemPath,
        indices: &[usize],
        end: usize,
        attributes: serde_json::Value,
        depth: Option<String>,
    ) -> Outcome<&mut Node> {
        let list = self.list_mut(holder)?;
        let members = indices.iter().rev().filter_map(|&index| list.take(index)).collect_vec();
        let data = json!({ "group": attributes, "items": [] });
        let group = list.insert_data(end - indices.len(), None, &data).expect("it is a list");
        group.set("depth", depth, &key_order::ENTRY);
        let items = group.get_mut("items").expect("it was made with them");
        members.into_iter().rev().for_each(|member| _ = items.push(member));
        Ok(group)
    }

    /// Where an edit has made two runs neighbours, they would be read as one. This wraps the second in a group without
    /// attributes. The wrapper sorts as the run did.
    pub fn keep_runs_apart(&mut self) -> Outcome<()> {
        // Later and inner lists first, so that a new wrapper changes no path that is still to be visited.
        for holder in self.holders().into_iter().rev() {
            let siblings = self.entry(&holder).list("items");
            let run = |index: usize| is_variant(&siblings[index]).then(|| self.run_of(&siblings[index]));
            let (mut joined, mut follows_run) = (Vec::new(), false);
            for (run, indices) in &(0..siblings.len()).chunk_by(|&index| run(index)) {
                if run.is_some() && follows_run {
                    let indices = indices.collect_vec();
                    joined.push((siblings[indices[0]].text("depth").map(String::from), indices));
                }
                follows_run = run.is_some() && !follows_run;
            }
            for (depth, indices) in joined.into_iter().rev() {
                self.enclose(&holder, &indices, indices[0] + indices.len(), json!({}), depth)?;
            }
        }
        self.note_runs();
        Ok(())
    }

    /// A new variant group is a run by itself.
    pub fn run_of(&self, group: &Node) -> NodeId {
        self.runs.get(&group.id).copied().unwrap_or(group.id)
    }

    /// Records which variant groups are neighbours now, as the runs to keep.
    fn note_runs(&mut self) {
        let lists = self.holders().into_iter().map(|holder| self.entry(&holder).list("items"));
        let runs = lists.flat_map(|list| list.split(|entry| !is_variant(entry)));
        self.runs = runs.flat_map(|run| run.iter().map(|group| (group.id, run[0].id))).collect();
    }

    fn holders(&self) -> Vec<ItemPath> {
        let all = self.entries_in(&ItemPath::default()).into_iter();
        all.filter(|(_, entry)| !entry.list("items").is_empty()).map(|(path, _)| path).collect()
    }
}

/// The path of what holds an entry, and the entry's index there.
pub fn split(path: &ItemPath) -> (ItemPath, usize) {
    let (index, holder) = path.0.split_last().expect("the scene itself has no address");
    (ItemPath(holder.to_vec()), *index)
}

pub fn is_group(entry: &Node) -> bool {
    entry.get("group").is_some()
}

pub fn kind_of(entry: &Node) -> &'static EntryKind {
    EntryKind::of(|key| entry.get(key).is_some())
}

pub fn is_variant(entry: &Node) -> bool {
    entry.get("group").is_some_and(|attributes| attributes.get("data-class").is_some())
}

/// The run that the entry at `index` is in, or else that entry alone.
pub fn run_around(list: &[Node], index: usize) -> Range<usize> {
    if !is_variant(&list[index]) {
        return index..index + 1;
    }
    let before = list[..index].iter().rev().take_while(|entry| is_variant(entry)).count();
    index - before..index + list[index..].iter().take_while(|entry| is_variant(entry)).count()
}

/// Whether the text at `key` is `name`, compared as the loader compares names.
pub fn has_name(node: &Node, key: &str, name: &str) -> bool {
    node.text(key).is_some_and(|own| composed(own) == composed(name))
}
