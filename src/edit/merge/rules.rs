//! The rules that tell which entry of one version is which entry of another, though most have no id.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::version::Entry;
use crate::edit::text::Node;
use crate::model::At;

/// The entry of the old version that an entry of the new one stands for.
#[derive(Clone, Copy)]
pub struct Partner {
    pub index: usize,
    /// It might as well be another, so a change from the other side must not be put on it.
    pub is_guess: bool,
}

/// Two versions, and the pairs found so far. A rule looks only at entries that are still open.
pub struct Pairs<'a> {
    pub old: &'a [Entry],
    pub new: &'a [Entry],
    /// For each new entry.
    pub partners: Vec<Option<Partner>>,
    /// For each old entry, and for each new one.
    pub is_open: [Vec<bool>; 2],
}

/// The indices of some old entries and of some new ones.
pub type Candidates = [Vec<usize>; 2];

impl<'a> Pairs<'a> {
    pub fn new(old: &'a [Entry], new: &'a [Entry]) -> Self {
        Self { old, new, partners: vec![None; new.len()], is_open: [old, new].map(|all| vec![true; all.len()]) }
    }

    /// Items with one id are the same.
    pub fn same_id(&mut self) {
        self.pair_in_order(|item| item.facts.id.as_ref());
    }

    /// Items that are alike in every way are the same, preferably in a group that is alike too.
    pub fn unchanged(&mut self) {
        let whole = |item: &'a Entry| (&item.facts.properties, item.facts.at, &item.comments);
        self.pair_in_order(|item| Some((whole(item), &item.ancestry)));
        self.pair_in_order(|item| Some((whole(item), &item.variants)));
    }

    /// An item is the only one with its object in its place, whatever else has changed.
    pub fn same_object_and_place(&mut self) {
        self.pair_if_alone(|item| Some((&item.facts.object, item.facts.at, &item.variants)), |_, _| true);
        self.pair_if_alone(|item| Some((&item.facts.object, item.facts.at)), |_, _| true);
    }

    /// An item is the only one with its object and its comments, or its object and its track.
    pub fn same_comments_or_track(&mut self) {
        let comments =
            |item: &'a Entry| Some((&item.facts.object, &item.comments)).filter(|_| !item.comments.is_empty());
        self.pair_if_alone(comments, |old, new| !has_other_id(old, new));
        let keys = |item: &Entry| item.track.as_ref()?.get("keys").map(Node::data);
        self.pair_if_alone(|item| Some((&item.facts.object, keys(item)?)), |_, _| true);
    }

    /// An item has *moved* if it is the only one of its kind that left a place, and the only one that came to one. It is
    /// *repainted* if it is the only item that left its place, and one other came there. Where both could be true of an
    /// item, neither rule decides.
    pub fn moved_or_repainted(&mut self) {
        let open = [0, 1].map(|version| self.open_items(version).map(|(_, item)| item).collect_vec());
        let [left, entered] =
            open.each_ref().map(|items| items.iter().map(|&item| place(item)).collect::<FxHashSet<_>>());
        let [lost, gained] = open.map(|items| items.iter().map(|item| &item.facts.object).collect::<FxHashSet<_>>());
        let has_moved = |old: &'a Entry, new: &'a Entry| {
            !(has_other_id(old, new) || entered.contains(&place(old)) || left.contains(&place(new)))
        };
        self.pair_if_alone(|item| Some((&item.facts.properties, &item.ancestry)), has_moved);
        self.pair_if_alone(|item| Some(&item.facts.object), has_moved);
        self.pair_if_alone(
            |item| Some(place(item)),
            |old, new| {
                !(has_other_id(old, new) || gained.contains(&old.facts.object) || lost.contains(&new.facts.object))
            },
        );
    }

    /// What no rule has decided is paired as a guess: by its place, or else by its object. Old items that the other side
    /// has changed too are taken first, so that any doubt about one of them ends in a conflict.
    pub fn guess(&mut self, is_contested: &[bool]) {
        let join = |pairs: &mut Self, sets: Vec<Candidates>| {
            for [mut old, new] in sets {
                old.sort_by_key(|&index| !is_contested[index]);
                old.into_iter().zip(new).for_each(|(old, new)| pairs.join(old, new, true));
            }
        };
        join(self, self.items_by(|item| Some((&item.facts.object, place(item)))));
        join(self, self.items_by(|item| Some(place(item))));
        join(self, self.items_by(|item| Some(&item.facts.object)));
    }

    /// The groups and layers whose items have all moved by one distance, each with its old and new items in step. When a
    /// ground moves by one tile, most tiles land where a lookalike was, and would otherwise seem to have stayed.
    pub fn moved_together(&self) -> Vec<Candidates> {
        let mut sets = self.items_by(|item| Some((&item.facts.layer, &item.ancestry)));
        sets.retain_mut(|[old, new]| {
            let corner = |set: &[usize], all: &[Entry]| set.iter().map(|&index| coordinates(&all[index])).min();
            if old.len() != new.len() || old.len() < 2 || corner(old, self.old) == corner(new, self.new) {
                return false;
            }
            old.sort_by_key(|&index| (coordinates(&self.old[index]), &self.old[index].facts.properties));
            new.sort_by_key(|&index| (coordinates(&self.new[index]), &self.new[index].facts.properties));
            let steps = old.iter().zip(new).map(|(&old, new)| step(&self.old[old], &self.new[*new]));
            steps.into_iter().all_equal_value().is_ok_and(|step| step.is_some())
        });
        sets
    }

    /// Pairs a set from [`Self::moved_together`]. If just one of its places is new, the rest may have stayed while one
    /// item went from end to end, so the pairs are guesses unless comments tell the items apart.
    pub fn join_moved(&mut self, [old, new]: Candidates) {
        let (before, after) = (old.iter().map(|&index| &self.old[index]), new.iter().map(|&index| &self.new[index]));
        let stood: FxHashSet<_> = before.clone().map(|item| (item.facts.at, &item.facts.properties)).collect();
        let arrivals = after.clone().filter(|item| !stood.contains(&(item.facts.at, &item.facts.properties)));
        let [old_comments, new_comments] =
            [before.collect_vec(), after.clone().collect()].map(|items| items.into_iter().map(|item| &item.comments));
        let is_labelled = old_comments.clone().all_unique() && old_comments.eq(new_comments);
        let is_guess = arrivals.count() == 1 && !is_labelled;
        old.into_iter().zip(new).for_each(|(old, new)| self.join(old, new, is_guess));
    }

    /// A group is the one that most of its members were in. A group with no item in it, before or after, is known by
    /// its attributes.
    pub fn groups(&mut self) {
        self.groups_by_members(true);
        let attributes = |group: &'a Entry| group.facts.is_group.then_some((&group.facts.object, &group.ancestry));
        for [old, new] in self.entries_by(attributes) {
            for (old, new) in old.into_iter().zip(new) {
                if !(self.old[old].has_items && self.new[new].has_items) {
                    self.join(old, new, false);
                }
            }
        }
        self.groups_by_members(false);
    }

    fn groups_by_members(&mut self, with_same_attributes: bool) {
        let members = (0..self.new.len()).into_group_map_by(|&index| self.new[index].parent);
        // From the end, so that inner groups are known before those that hold them.
        for new in (0..self.new.len()).rev().filter(|&index| self.new[index].facts.is_group) {
            let old_groups = members.get(&Some(new)).into_iter().flatten();
            let old_groups = old_groups.filter_map(|&member| self.old[self.partners[member]?.index].parent);
            let is_alike = |old: usize| self.old[old].facts.object == self.new[new].facts.object;
            let open = old_groups.filter(|&old| self.is_open[0][old] && (!with_same_attributes || is_alike(old)));
            if let Some((_, old)) = open.sorted().dedup_with_count().max().filter(|_| self.is_open[1][new]) {
                self.join(old, new, false);
            }
        }
    }

    pub fn join(&mut self, old: usize, new: usize, is_guess: bool) {
        self.partners[new] = Some(Partner { index: old, is_guess });
        (self.is_open[0][old], self.is_open[1][new]) = (false, false);
    }

    /// Pairs the items that have one key, the first with the first.
    fn pair_in_order<K: Hash + Eq>(&mut self, key: impl Fn(&'a Entry) -> Option<K>) {
        // Nearly every item of a scene comes through here, so each key's queue is a chain of indices and not a list.
        let (mut first, mut next) = (FxHashMap::default(), vec![None; self.old.len()]);
        first.reserve(self.open_items(0).count());
        for (index, item) in self.open_items(0).rev() {
            next[index] = key(item).and_then(|key| first.insert(key, Some(index))).flatten();
        }
        for (new, item) in self.open_items(1).collect_vec() {
            if let Some(head) = key(item).and_then(|key| first.get_mut(&key))
                && let Some(old) = *head
            {
                *head = next[old];
                self.join(old, new, false);
            }
        }
    }

    /// Pairs two items if no other has their key.
    pub fn pair_if_alone<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a Entry) -> Option<K>,
        is_sure: impl Fn(&'a Entry, &'a Entry) -> bool,
    ) {
        for [old, new] in self.items_by(key) {
            if let (&[old], &[new]) = (&old[..], &new[..])
                && is_sure(&self.old[old], &self.new[new])
            {
                self.join(old, new, false);
            }
        }
    }

    pub fn open_items(&self, version: usize) -> impl DoubleEndedIterator<Item = (usize, &'a Entry)> {
        let all = [self.old, self.new][version].iter().enumerate();
        all.filter(move |(index, entry)| self.is_open[version][*index] && !entry.facts.is_group)
    }

    fn items_by<K: Hash + Eq>(&self, key: impl Fn(&'a Entry) -> Option<K>) -> Vec<Candidates> {
        self.entries_by(|entry| if entry.facts.is_group { None } else { key(entry) })
    }

    /// The open entries, in sets that share a key. No entry is in two sets, so their order does not matter.
    fn entries_by<K: Hash + Eq>(&self, key: impl Fn(&'a Entry) -> Option<K>) -> Vec<Candidates> {
        let mut sets: FxHashMap<K, Candidates> = FxHashMap::default();
        for (version, entries) in [self.old, self.new].into_iter().enumerate() {
            for (index, entry) in entries.iter().enumerate().filter(|(index, _)| self.is_open[version][*index]) {
                if let Some(key) = key(entry) {
                    sets.entry(key).or_default()[version].push(index);
                }
            }
        }
        sets.into_values().collect()
    }
}

/// Variants are never shown together, so a cell of one is not that of another.
pub fn place(item: &Entry) -> (Option<At>, &str) {
    (item.facts.at, &item.variants)
}

pub fn has_other_id(old: &Entry, new: &Entry) -> bool {
    old.facts.id.is_some() && new.facts.id.is_some() && old.facts.id != new.facts.id
}

fn coordinates(item: &Entry) -> Option<[i32; 3]> {
    item.facts.at.map(|at| match at {
        At::Tile(cell) => cell,
        At::Pixel { point, level } => [point.x, point.y, level],
    })
}

/// How far it is from one item to another that is otherwise alike.
fn step(from: &Entry, to: &Entry) -> Option<[i32; 3]> {
    let (start, end) = (coordinates(from)?, coordinates(to)?);
    (from.facts.properties == to.facts.properties).then(|| [0, 1, 2].map(|axis| end[axis] - start[axis]))
}
