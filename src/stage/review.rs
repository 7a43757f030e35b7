//! The warnings that `check` and the editor add to a build's.

use itertools::Itertools;

use super::Stage;
use crate::model::{Entry, Scene};
use crate::problem::Problem;
use crate::depth;

pub fn review(scene: &Scene) -> Vec<Problem> {
    depth::review(scene).into_iter().chain(rearranged_map(scene)).collect()
}

/// How many pixels differ at time 0 between the file's order and depth order.
pub fn changed_pixels(scene: &Scene) -> usize {
    let [listed, sorted] = [Stage::in_file_order(scene), Stage::new(scene)].map(|stage| stage.picture(0.0));
    listed.pixels().iter().zip(sorted.pixels()).filter(|(a, b)| a != b).count()
}

/// Standing tiles sort by their cells, which need not be the order that the map paints them in.
fn rearranged_map(scene: &Scene) -> Option<Problem> {
    let is_tile = |entry: &&Entry| matches!(entry, Entry::Item(item) if item.place.is_none());
    let entries =
        Some(scene.entries.iter().filter(is_tile).cloned().collect_vec()).filter(|tiles| !tiles.is_empty())?;
    let tiles = Scene { entries, tile: scene.tile, origin: scene.origin, view_box: scene.view_box, ..Scene::default() };
    let changed = changed_pixels(&tiles);
    let message = format!("sorting the map's `standing` tiles by depth changes {changed} of its pixels");
    let hint =
        "each stands on its own cell: raise an upper storey with its layer's offset, not by painting it further back";
    (changed > 0).then(|| Problem::warning(message).hint(hint))
}
