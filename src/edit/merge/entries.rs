//! Merging the items and groups of a scene, and putting the scene together again.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::json;

use super::matching::Identities;
use super::values::{Merger, is_same};
use super::version::{Entry, Version};
use super::{grids, order};
use crate::edit::key_order;
use crate::edit::outline::{Outline, has_name, is_variant};
use crate::edit::text::{Node, NodeId};

/// The same for an entry in every version that has it.
type Identity = usize;

/// An entry in one version.
#[derive(Clone, Copy)]
struct Occurrence<'a> {
    entry: &'a Entry,
    parent: Option<Identity>,
    /// Its place in the file.
    rank: usize,
    is_guess: bool,
}

impl Occurrence<'_> {
    fn has_same_track(self, other: Self) -> bool {
        let (own, other) = (self.entry.track.as_deref(), other.entry.track.as_deref());
        own.zip(other).map_or(own.or(other).is_none(), |(a, b)| is_same(a, b))
    }

    fn differs(self, other: Self) -> bool {
        !is_same(&self.entry.node, &other.entry.node) || self.parent != other.parent || !self.has_same_track(other)
    }

    fn whole(self) -> (Node, Option<Identity>) {
        (self.entry.node.clone(), self.parent)
    }
}

/// An entry in the base, in ours and in theirs.
type Row<'a> = [Option<Occurrence<'a>>; 3];

/// By identity, each merged entry with its group, unless it is removed.
type Kept = Vec<Option<(Node, Option<Identity>)>>;

/// `None` if groups end up inside each other.
pub fn merge(versions: &[Version; 3], identities: &Identities, merger: &mut Merger) -> Option<Outline> {
    let table = tabulate(versions, identities);
    let mut kept: Kept = table.iter().map(|row| merger.about(|| name(row), |merger| entry(row, merger))).collect();
    settle_removed_groups(&mut kept, &table, merger);

    let [base, ours, theirs] =
        [0, 1, 2].map(|side| with_tracks_following(&versions[side].root, side, &table, &kept, merger));
    let mut root = merger.node(Some(&base), &ours, &theirs);
    let members = kept.iter().enumerate().filter_map(|(identity, kept)| Some((kept.as_ref()?.1, identity)));
    let mut builder = Builder { table: &table, members: members.into_group_map(), kept, runs: HashMap::new() };
    builder.fill(&mut root, None);
    let mut outline = Outline::with_runs(root, builder.runs);
    outline.keep_runs_apart().ok()?;
    builder.kept.iter().all(Option::is_none).then_some(outline)
}

fn tabulate<'a>(versions: &'a [Version; 3], identities: &Identities) -> Vec<Row<'a>> {
    let count = identities.iter().flatten().map(|identity| identity.index + 1).max().unwrap_or(0);
    let mut table = vec![Row::default(); count];
    for (side, identities) in identities.iter().enumerate() {
        for (rank, (entry, identity)) in versions[side].entries.iter().zip(identities).enumerate() {
            let parent = entry.parent.map(|index| identities[index].index);
            table[identity.index][side] = Some(Occurrence { entry, parent, rank, is_guess: identity.is_guess });
        }
    }
    table
}

fn name(row: &Row) -> String {
    row.iter().flatten().next().map(|occurrence| occurrence.entry.name()).unwrap_or_default()
}

fn entry(row: &Row, merger: &mut Merger) -> Option<(Node, Option<Identity>)> {
    let &[base, ours, theirs] = row;
    let (Some(ours), Some(theirs)) = (ours, theirs) else {
        let left = ours.or(theirs)?;
        return match base {
            None => Some(left.whole()),
            Some(base) if is_same(&base.entry.node, &left.entry.node) && base.has_same_track(left) => None,
            Some(_) => merger.conflict(ours, theirs).map(Occurrence::whole),
        };
    };
    if is_disputed(row) {
        return Some(merger.conflict(ours, theirs).whole());
    }
    let moves = merger.takes_theirs(base.map(|base| base.parent), ours.parent, theirs.parent);
    let node = node(base.map(|base| &base.entry.node), &ours.entry.node, &theirs.entry.node, merger);
    Some((node, if moves { theirs.parent } else { ours.parent }))
}

fn node(base: Option<&Node>, ours: &Node, theirs: &Node, merger: &mut Merger) -> Node {
    let is_changed_grid = |base: &&Node| base.get("grid").is_some() && !is_same(base, ours) && !is_same(base, theirs);
    match base.filter(is_changed_grid).and_then(|base| grids::with_cells_merged([base, ours, theirs], merger)) {
        Some([base, ours, theirs]) => merger.node(Some(&base), &ours, &theirs),
        None => merger.node(base, ours, theirs),
    }
}

/// Both sides changed it, and on one of them it may be another item, so their changes must not be mixed.
fn is_disputed(row: &Row) -> bool {
    let [Some(base), Some(ours), Some(theirs)] = *row else { return false };
    (ours.is_guess || theirs.is_guess) && base.differs(ours) && base.differs(theirs) && ours.differs(theirs)
}

/// A version's root in which each track names its item by the merged id. Where the item is dropped, or taken whole from
/// another version, the track is left out.
fn with_tracks_following(root: &Node, side: usize, table: &[Row], kept: &Kept, merger: &Merger) -> Node {
    let owners =
        table.iter().enumerate().filter_map(|(identity, row)| Some((row[side]?.entry.track.as_ref()?.id, identity)));
    let (owners, mut root) = (owners.collect::<HashMap<_, _>>(), root.clone());
    let Some(tracks) = root.get_mut("motion").and_then(|motion| motion.get_mut("tracks")) else { return root };
    for index in (0..tracks.children().len()).rev() {
        let Some(&owner) = owners.get(&tracks.children()[index].id) else { continue };
        let row = &table[owner];
        let was_removed = row[1..].iter().any(Option::is_none);
        let is_overruled = if is_disputed(row) { side != merger.favoured(1, 2) } else { side == 0 && was_removed };
        match kept[owner].as_ref().filter(|_| !is_overruled).map(|(item, _)| item.text("id")) {
            Some(Some(id)) if !has_name(&tracks.children()[index], "item", id) => {
                tracks.children_mut()[index].set("item", id, &[]);
            }
            Some(_) => {}
            None => _ = tracks.take(index),
        }
    }
    root
}

/// One side removed a group in which the other added or changed something. The favoured side decides whether both stay.
fn settle_removed_groups(kept: &mut Kept, table: &[Row], merger: &mut Merger) {
    let mut waiting = (0..kept.len()).rev().collect_vec();
    while let Some(identity) = waiting.pop() {
        let Some(group) = kept[identity].as_ref().and_then(|(_, parent)| *parent) else { continue };
        if kept[group].is_some() {
            continue;
        }
        let owner = || format!("{}, whose group one side removed", name(&table[identity]));
        let favoured = merger.about(owner, |merger| merger.conflict(1, 2));
        let restored = if table[group][favoured].is_some() { group } else { identity };
        kept[restored] = table[restored][favoured].map(Occurrence::whole);
        waiting.push(restored);
    }
}

struct Builder<'a> {
    table: &'a [Row<'a>],
    /// Those that are still to be placed.
    kept: Kept,
    members: HashMap<Option<Identity>, Vec<Identity>>,
    runs: HashMap<NodeId, NodeId>,
}

impl Builder<'_> {
    fn fill(&mut self, holder: &mut Node, identity: Option<Identity>) {
        let Some(members) = self.members.remove(&identity) else { return };
        let listed = |side: usize| {
            let ranked = members.iter().filter_map(|&member| Some((self.table[member][side]?.rank, member)));
            ranked.sorted().map(|(_, member)| member).collect()
        };
        let ordered = order::merge(&[0, 1, 2].map(listed));
        let Some(list) = holder.ensure("items", json!([]), &key_order::SCENE).filter(|list| list.is_list()) else {
            return;
        };
        for run in self.runs_together(ordered) {
            let mut first = None;
            for member in run {
                let Some(node) = self.kept[member].take().and_then(|(node, _)| list.push(node)) else { continue };
                if is_variant(node) {
                    self.runs.insert(node.id, *first.get_or_insert(node.id));
                }
                self.fill(node, Some(member));
            }
        }
    }

    /// The variants of each run in one piece, whatever the other side put among them, and each other entry alone.
    fn runs_together(&self, ordered: Vec<Identity>) -> Vec<Vec<Identity>> {
        let mut runs: Vec<Vec<Identity>> = Vec::new();
        // For each run of each version, the variants that are placed and the index of the run that each is in.
        let mut placed: HashMap<NodeId, Vec<(Identity, usize)>> = HashMap::new();
        for member in ordered {
            let varies = self.kept[member].as_ref().is_some_and(|(node, _)| is_variant(node));
            let old_runs =
                self.table[member].iter().flatten().filter_map(|occurrence| occurrence.entry.run.filter(|_| varies));
            let mut mates = old_runs.clone().filter_map(|run| placed.get(&run)).flatten();
            let index = mates.find(|(other, _)| self.share_run(member, *other)).map_or(runs.len(), |(_, index)| *index);
            runs.resize(runs.len().max(index + 1), Vec::new());
            runs[index].push(member);
            old_runs.for_each(|run| placed.entry(run).or_default().push((member, index)));
        }
        runs
    }

    fn share_run(&self, a: Identity, b: Identity) -> bool {
        let shared = |side: usize| Some(self.table[a][side]?.entry.run? == self.table[b][side]?.entry.run?);
        let [base, ours, theirs] = [0, 1, 2].map(shared);
        if ours == base { theirs.or(ours) } else { ours.or(theirs) }.unwrap_or(false)
    }
}
