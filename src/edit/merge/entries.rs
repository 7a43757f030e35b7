//! Merging the items and groups of a scene, and putting the scene together again.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde_json::json;

use super::order;
use super::pairing::{Pairing, Partner};
use super::values::{Merger, is_same};
use super::version::Version;
use crate::edit::outline::{Outline, SCENE_KEYS, has_name, is_variant};
use crate::edit::text::{Node, NodeId};

/// The same for an entry in every version that has it.
type Identity = usize;

/// An entry in one version.
#[derive(Clone, Copy)]
struct State<'a> {
    node: &'a Node,
    track: Option<&'a Node>,
    parent: Option<Identity>,
    run: Option<NodeId>,
    /// Its place in the file.
    rank: usize,
    is_guess: bool,
}

impl State<'_> {
    fn has_same_track(self, other: Self) -> bool {
        self.track.zip(other.track).map_or(self.track.or(other.track).is_none(), |(a, b)| is_same(a, b))
    }

    fn differs(self, other: Self) -> bool {
        !is_same(self.node, other.node) || self.parent != other.parent || !self.has_same_track(other)
    }
}

/// Each entry in the base, in ours and in theirs.
type Table<'a> = BTreeMap<Identity, [Option<State<'a>>; 3]>;

/// The merged entries, each with its group.
type Kept = BTreeMap<Identity, (Node, Option<Identity>)>;

/// `None` if groups end up inside each other.
pub fn merge(versions: [Version; 3], merger: &mut Merger) -> Option<Outline> {
    let table = tabulate(&versions);
    let mut kept: Kept =
        table.iter().filter_map(|(&identity, states)| Some((identity, entry(states, merger)?))).collect();
    house_orphans(&mut kept, &table, merger);

    let [base, ours, theirs] =
        [0, 1, 2].map(|side| with_tracks_following(&versions[side].root, side, &table, &kept, merger));
    let mut root = merger.node(Some(&base), &ours, &theirs);
    let members = kept.iter().map(|(&identity, (_, parent))| (*parent, identity)).into_group_map();
    let mut builder = Builder { table: &table, kept, members, runs: HashMap::new() };
    builder.fill(&mut root, None);
    let mut outline = Outline::with_runs(root, builder.runs);
    outline.keep_runs_apart().ok()?;
    builder.kept.is_empty().then_some(outline)
}

fn tabulate(versions @ [base, ours, theirs]: &[Version; 3]) -> Table<'_> {
    let (in_ours, in_theirs) = (Pairing::since(base, ours), Pairing::since(base, theirs));
    let added_alike = Pairing::of_additions(&in_ours, &in_theirs);
    let known = |partner: Partner| (partner.index, partner.is_guess);
    let mut fresh = (base.entries.len()..).map(|identity| (identity, false));
    let base_identities = (0..base.entries.len()).map(|index| (index, false)).collect_vec();
    let our_identities =
        in_ours.partners.iter().filter_map(|partner| partner.map(known).or_else(|| fresh.next())).collect_vec();
    let their_identities = in_theirs.partners.iter().zip(&added_alike.partners).filter_map(|(old, ours)| {
        old.map(known).or(ours.map(|ours| our_identities[ours.index])).or_else(|| fresh.next())
    });
    let their_identities = their_identities.collect_vec();

    let mut table = Table::new();
    for (side, identities) in [base_identities, our_identities, their_identities].iter().enumerate() {
        for (rank, (entry, &(identity, is_guess))) in versions[side].entries.iter().zip(identities).enumerate() {
            let parent = entry.parent.map(|index| identities[index].0);
            table.entry(identity).or_default()[side] =
                Some(State { node: &entry.node, track: entry.track.as_ref(), parent, run: entry.run, rank, is_guess });
        }
    }
    table
}

fn entry(states: &[Option<State>; 3], merger: &mut Merger) -> Option<(Node, Option<Identity>)> {
    let (&[base, ours, theirs], nodes) = (states, states.map(|state| state.map(|state| state.node)));
    let (Some(ours), Some(theirs)) = (ours, theirs) else {
        let left = ours.or(theirs)?;
        let has_new_track = base.is_some_and(|base| !base.has_same_track(left));
        let node = if has_new_track { merger.clash(nodes[1], nodes[2]).cloned() } else { merger.optional(nodes) };
        return Some((node?, left.parent));
    };
    if is_disputed(states) {
        let favoured = merger.clash(ours, theirs);
        return Some((favoured.node.clone(), favoured.parent));
    }
    let moves = merger.takes_theirs(base.map(|base| base.parent), ours.parent, theirs.parent);
    Some((merger.optional(nodes)?, if moves { theirs.parent } else { ours.parent }))
}

/// Both sides changed it, and on one of them it may be another item, so their changes must not be mixed.
fn is_disputed(states: &[Option<State>; 3]) -> bool {
    let [Some(base), Some(ours), Some(theirs)] = *states else { return false };
    (ours.is_guess || theirs.is_guess) && base.differs(ours) && base.differs(theirs) && ours.differs(theirs)
}

/// A version's root in which each track names its item by the merged id. Where the item is dropped, or taken whole from
/// another version, the track is left out.
fn with_tracks_following(root: &Node, side: usize, table: &Table, kept: &Kept, merger: &mut Merger) -> Node {
    let owners = table.iter().filter_map(|(identity, states)| Some((states[side]?.track?.id, identity)));
    let (owners, mut root) = (owners.collect::<HashMap<_, _>>(), root.clone());
    let Some(tracks) = root.get_mut("motion").and_then(|motion| motion.get_mut("tracks")) else { return root };
    for index in (0..tracks.children().len()).rev() {
        let Some(&owner) = owners.get(&tracks.children()[index].id) else { continue };
        let states = &table[owner];
        let was_removed = states[1..].iter().any(Option::is_none);
        let is_overruled = if is_disputed(states) { side != merger.clash(1, 2) } else { side == 0 && was_removed };
        match kept.get(owner).filter(|_| !is_overruled).map(|(item, _)| item.text("id")) {
            Some(Some(id)) if !has_name(&tracks.children()[index], "item", id) => {
                tracks.children_mut()[index].set("item", id, &[]);
            }
            Some(_) => {}
            None => _ = tracks.take(index),
        }
    }
    root
}

/// One side removed a group in which the other added or changed something. The favoured side has its way.
fn house_orphans(kept: &mut Kept, table: &Table, merger: &mut Merger) {
    let orphan = |kept: &Kept| {
        kept.iter()
            .find_map(|(&identity, (_, parent))| Some((identity, parent.filter(|group| !kept.contains_key(group))?)))
    };
    while let Some((identity, group)) = orphan(kept) {
        let favoured = merger.clash(1, 2);
        match (table[&group][favoured], table[&identity][favoured]) {
            (Some(state), _) => kept.insert(group, (state.node.clone(), state.parent)),
            (None, Some(state)) => kept.insert(identity, (state.node.clone(), state.parent)),
            (None, None) => kept.remove(&identity),
        };
    }
}

struct Builder<'a> {
    table: &'a Table<'a>,
    /// Those that are still to be placed.
    kept: Kept,
    members: HashMap<Option<Identity>, Vec<Identity>>,
    runs: HashMap<NodeId, NodeId>,
}

impl Builder<'_> {
    fn fill(&mut self, holder: &mut Node, identity: Option<Identity>) {
        let Some(members) = self.members.remove(&identity) else { return };
        let listed = |side: usize| {
            let ranked = members.iter().filter_map(|&member| Some((self.table[&member][side]?.rank, member)));
            ranked.sorted().map(|(_, member)| member).collect()
        };
        let ordered = order::merge(&[0, 1, 2].map(listed));
        let Some(list) = holder.ensure("items", json!([]), SCENE_KEYS).filter(|list| list.is_list()) else { return };
        for run in self.runs_together(ordered) {
            let mut first = None;
            for member in run {
                let Some(node) = self.kept.remove(&member).and_then(|(node, _)| list.push(node)) else { continue };
                self.runs.insert(node.id, *first.get_or_insert(node.id));
                self.fill(node, Some(member));
            }
        }
    }

    /// The variants of each run in one piece, whatever the other side put among them, and each other entry alone.
    fn runs_together(&self, ordered: Vec<Identity>) -> Vec<Vec<Identity>> {
        let mut runs: Vec<Vec<Identity>> = Vec::new();
        let varies = |member: &Identity| is_variant(&self.kept[member].0);
        for member in ordered {
            let is_its_run =
                |run: &&mut Vec<_>| varies(&run[0]) && run.iter().any(|&other| self.share_run(member, other));
            match varies(&member).then(|| runs.iter_mut().find(is_its_run)).flatten() {
                Some(run) => run.push(member),
                None => runs.push(vec![member]),
            }
        }
        runs
    }

    fn share_run(&self, a: Identity, b: Identity) -> bool {
        let shared = |side: usize| Some(self.table[&a][side]?.run? == self.table[&b][side]?.run?);
        let [base, ours, theirs] = [0, 1, 2].map(shared);
        if ours == base { theirs.or(ours) } else { ours.or(theirs) }.unwrap_or(false)
    }
}
