//! The warnings that `check` and the editor add to a build's.

use itertools::Itertools;

use super::{Stage, unseen};
use crate::depth;
use crate::model::{Entry, Item, Origin, Scene};
use crate::problem::Problem;

pub fn review(scene: &Scene) -> Vec<Problem> {
    depth::review(scene).into_iter().chain(rearranged_map(scene)).chain(never_visible(scene)).collect()
}

/// Of one kind of warning, this many are given, and the rest are counted.
const MOST_ALIKE: usize = 5;

pub(super) fn first_few(mut warnings: impl Iterator<Item = Problem>, rest: &str) -> Vec<Problem> {
    let first = warnings.by_ref().take(MOST_ALIKE).collect_vec();
    let more = Some(warnings.count()).filter(|&count| count > 0);
    first.into_iter().chain(more.map(|count| Problem::warning(format!("{rest}: {count} more")))).collect()
}

fn never_visible(scene: &Scene) -> Vec<Problem> {
    let with_every_variant = scene.variant.is_some().then(|| Scene { variant: None, ..scene.clone() });
    let stage = Stage::new(with_every_variant.as_ref().unwrap_or(scene));
    if stage.problems.iter().any(Problem::is_error) {
        return Vec::new();
    }
    let seen = unseen::seen_items(&stage);
    let unseen = scene.items().filter(|item| item.origin.is_written() && !seen.contains(&item.path));
    let hint =
        "it is covered, outside the `viewBox` or never shown; a block hangs from its level, so raise one that has sunk";
    let warnings = unseen.enumerate().map(|(index, item)| {
        let warning = Problem::warning(format!("`{}` (item {}) is never visible", item.name(), item.path)).hint(hint);
        // Finding a place's line takes time, and only the first few are shown.
        warning.near(item.origin.place().filter(|_| index < MOST_ALIKE))
    });
    first_few(warnings, "items that are never visible")
}

/// How many pixels differ at time 0 between the file's order and depth order.
pub fn changed_pixels(scene: &Scene) -> usize {
    let [listed, sorted] = [Stage::in_file_order(scene), Stage::new(scene)].map(|stage| stage.picture(0.0));
    listed.pixels().iter().zip(&*sorted.pixels()).filter(|(a, b)| a != b).count()
}

/// Standing tiles sort by their cells, which need not be the order that the map paints them in.
fn rearranged_map(scene: &Scene) -> Option<Problem> {
    let is_tile = |entry: &&Entry| matches!(entry, Entry::Item(Item { origin: Origin::Map, .. }));
    let entries =
        Some(scene.entries.iter().filter(is_tile).cloned().collect_vec()).filter(|tiles| !tiles.is_empty())?;
    let tiles = Scene { entries, projection: scene.projection, view_box: scene.view_box, ..Scene::default() };
    let changed = changed_pixels(&tiles);
    let message = format!("sorting the map's `standing` tiles by depth changes {changed} of its pixels");
    let hint =
        "each stands on its own cell: raise an upper storey with its layer's offset, not by painting it further back";
    (changed > 0).then(|| Problem::warning(message).hint(hint))
}
