//! The moments at which an item or a group changes place in the depth order.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::overlay::staged;
use crate::model::ItemPath;
use crate::motion::{MILLISECOND, Time, Windows};
use crate::stage::{Art, Stage, Tree, Wrapper};

/// Where items and moving groups are written, from back to front. A copy has its windows, and a first place has none.
pub struct Places<'a>(Vec<(&'a ItemPath, Option<&'a Windows>)>);

impl<'a> Places<'a> {
    /// Leaves out the entries that have no track, unless they have copies.
    pub fn of(stage: &'a Stage, tracked: &BTreeSet<&'a ItemPath>) -> Self {
        let mut all = Vec::new();
        add(&stage.trees, &mut all);
        // A place is that of the innermost entry with a track that holds all its items.
        let owner = |items: Vec<&'a ItemPath>| {
            let holds = |path: &&&ItemPath| items.iter().all(|item| item.0.starts_with(&path.0));
            tracked.iter().rfind(holds).or(items.first()).copied()
        };
        let all = all.into_iter().filter_map(|(items, copy)| Some((owner(items)?, copy))).collect_vec();
        let copied: BTreeSet<_> = all.iter().filter(|(_, copy)| copy.is_some()).map(|(path, _)| *path).collect();
        Self(all.into_iter().filter(|(path, _)| tracked.contains(path) || copied.contains(path)).collect())
    }

    /// In milliseconds. Appearing and disappearing do not count.
    pub fn changes(&self, item: &ItemPath, shown: &Windows) -> BTreeSet<i64> {
        let own = self.0.iter().filter(|(path, _)| *path == item).filter_map(|(_, copy)| *copy).collect_vec();
        let edges = if own.is_empty() { self.passings(item) } else { own.iter().flat_map(|it| it.changes()).collect() };
        let is_shown = |&time: &Time| shown.contains(time) && shown.contains(time - 1);
        edges.into_iter().filter(is_shown).map(|time| time / MILLISECOND).collect()
    }

    /// When others go from behind an item to in front of it, or back. Of two that move, only one needs copies.
    fn passings(&self, item: &ItemPath) -> Vec<Time> {
        let Some(index) = self.0.iter().position(|(path, _)| *path == item) else { return Vec::new() };
        let (behind, in_front) = self.0.split_at(index);
        let passing = |other: &ItemPath| {
            let copies = in_front.iter().filter(|(path, _)| *path == other).filter_map(|(_, copy)| *copy).collect_vec();
            let is_in_front = |time| copies.iter().any(|copy| copy.contains(time));
            let edges = copies.iter().flat_map(|copy| copy.changes());
            edges.filter(|&time| is_in_front(time) != is_in_front(time - 1)).collect_vec()
        };
        behind.iter().map(|(path, _)| *path).unique().flat_map(passing).collect()
    }
}

/// Adds each copy and each other leaf, with its items.
fn add<'a>(trees: &'a [Tree<Art>], places: &mut Vec<(Vec<&'a ItemPath>, Option<&'a Windows>)>) {
    for tree in trees {
        match tree {
            Tree::Wrap(Wrapper::Copy(windows), children) => {
                places.push((Vec::from_iter(staged(children)), Some(windows)))
            }
            Tree::Wrap(_, children) => add(children, places),
            Tree::Leaf(art) => places.extend(art.item.as_ref().map(|path| (vec![path], None))),
        }
    }
}
