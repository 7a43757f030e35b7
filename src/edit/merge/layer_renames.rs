//! Layers that a side gave another id.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::matching::Identities;
use super::rules::Partner;
use super::values::Merger;
use super::version::{Version, name};
use crate::edit::outline::has_name;
use crate::edit::text::Node;

/// Gives each renamed layer its merged id in all the versions, so that what either side says of it agrees.
pub fn follow_renames(versions: &mut [Version; 3], identities: &Identities, merger: &mut Merger) {
    let [in_ours, in_theirs] = [1, 2].map(|side| ids_since(&versions[0], &versions[side], &identities[side]));
    for (base, ours) in &in_ours {
        let Some(theirs) = in_theirs.get(base) else { continue };
        let ids = [base, ours, theirs];
        // An id that the other side gave to another layer would make the two one.
        let is_taken = layer(&versions[1], theirs).is_some() && theirs != base
            || layer(&versions[2], ours).is_some() && ours != base;
        if ids.iter().all_equal() || (is_taken && ours != theirs) {
            continue;
        }
        let choose = |merger: &mut Merger| merger.takes_theirs(Some(base), ours, theirs);
        let merged = if merger.about(|| format!("the id of the layer `{base}`"), choose) { theirs } else { ours };
        versions.iter_mut().zip(ids).for_each(|(version, id)| rename(version, id, merged));
    }
}

/// The id in `side` of each layer of `base` that is still there. A layer that is gone has become a new one if that has
/// its name or its members, and no other could be meant.
fn ids_since(base: &Version, side: &Version, identities: &[Partner]) -> BTreeMap<String, String> {
    let ids =
        |version: &Version| version.root.list("layers").iter().filter_map(|layer| name(layer, "id")).collect_vec();
    let (stayed, gone): (Vec<_>, Vec<_>) = ids(base).into_iter().partition(|id| layer(side, id).is_some());
    let new = ids(side).into_iter().filter(|id| layer(base, id).is_none()).collect_vec();
    let layer_moves = if gone.is_empty() || new.is_empty() { Vec::new() } else { layer_moves(base, side, identities) };

    let title = |version, id: &str| layer(version, id)?.text("name");
    let could_be = |(old, new): &(&String, &String)| {
        let members = layer_moves.iter().filter(|(before, _)| before == *old);
        members.map(|(_, after)| after.as_ref()).all_equal_value().is_ok_and(|layer| layer == Some(*new))
            || title(base, old).is_some_and(|text| title(side, new) == Some(text))
    };
    let ways = gone.iter().cartesian_product(&new).filter(could_be).collect_vec();
    let sure = ways.iter().filter(|way| ways.iter().all(|other| (other.0 == way.0) == (other.1 == way.1)));
    stayed.iter().map(|id| (id, id)).chain(sure.copied()).map(|(old, new)| (old.clone(), new.clone())).collect()
}

/// The layer that an item or a layer was in, and the one that it is in now.
fn layer_moves(base: &Version, side: &Version, identities: &[Partner]) -> Vec<(String, Option<String>)> {
    let items = identities.iter().zip(&side.entries).filter(|(identity, _)| !identity.is_guess).filter_map(
        |(identity, entry)| Some((base.entries.get(identity.index)?.facts.layer.clone()?, entry.facts.layer.clone())),
    );
    let layers = base.root.list("layers").iter();
    let layers = layers.filter_map(|old| Some((name(old, "parent")?, name(layer(side, old.text("id")?)?, "parent"))));
    items.chain(layers).unique().collect()
}

fn layer<'a>(version: &'a Version, id: &str) -> Option<&'a Node> {
    version.root.list("layers").iter().find(|layer| has_name(layer, "id", id))
}

fn rename(version: &mut Version, old: &str, new: &str) {
    let replace = |node: &mut Node, key: &str| {
        if has_name(node, key, old) {
            node.set(key, new, &[]);
        }
    };
    for layer in version.root.get_mut("layers").into_iter().flat_map(Node::children_mut) {
        replace(layer, "id");
        replace(layer, "parent");
    }
    let members = version.entries.iter_mut().filter(|entry| old != new && entry.facts.layer.is_some());
    members.for_each(|entry| replace(&mut entry.node, "layer"));
}
