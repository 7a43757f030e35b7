//! Checking a scene's text and putting it in depth order.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::Outcome;
use super::outline::Outline;
use super::text::{Node, NodeId};
use crate::depth::{List, NodeKind};
use crate::model::{ItemPath, Origin, Scene};
use crate::problem::{Problem, SourceText};
use crate::source::{Loaded, SceneFile, Site};

/// A map's standing tiles sort with the items but stay last in the list, so there one pass may not settle the order.
const PASSES_WITH_A_MAP: usize = 8;

pub struct Sorted {
    pub text: String,
    /// `text`, loaded without errors.
    pub loaded: Loaded<SceneFile>,
    /// The entries whose path the sort changed.
    pub moved: Vec<(NodeId, ItemPath)>,
}

#[derive(Serialize)]
pub struct PathChange {
    pub from: String,
    pub to: String,
}

/// Loads `text` as the scene at `path`, or gives its errors.
pub fn load(site: &Site, path: &Path, text: &str) -> Outcome<Loaded<SceneFile>> {
    let loaded = site.scene_in(Arc::new(SourceText { path: path.into(), text: text.into() }));
    if loaded.value.is_some() { Ok(loaded) } else { Err(errors(loaded.problems)) }
}

pub fn scene_of(loaded: &Loaded<SceneFile>) -> &Scene {
    &loaded.value.as_ref().expect("`load` gives only those with a value").scene
}

pub fn errors(problems: Vec<Problem>) -> Vec<Problem> {
    problems.into_iter().filter(Problem::is_error).collect()
}

pub fn sort(outline: &mut Outline, site: &Site, path: &Path) -> Outcome<Sorted> {
    outline.keep_runs_apart()?;
    let before: HashMap<_, _> = outline.entries().into_iter().map(|(path, entry)| (entry.id, path)).collect();
    let mut text = outline.root.to_string();
    let mut loaded = load(site, path, &text)?;
    let has_map = scene_of(&loaded).items().any(|item| matches!(item.origin, Origin::Map));
    for _ in 0..if has_map { PASSES_WITH_A_MAP } else { 1 } {
        if !arrange(&mut outline.root, &List::for_file(scene_of(&loaded))?) {
            break;
        }
        outline.keep_runs_apart()?;
        text = outline.root.to_string();
        loaded = load(site, path, &text)?;
    }
    let after = outline.entries().into_iter().map(|(path, entry)| (entry.id, path));
    let moved = after.filter(|(id, path)| before.get(id).is_some_and(|old| old != path)).collect();
    Ok(Sorted { text, loaded, moved })
}

/// Gives the items of `holder`, and of the groups in it, the order of `sorted`. Tells whether any moved.
fn arrange(holder: &mut Node, sorted: &List) -> bool {
    let Some(list) = holder.get_mut("items") else { return false };
    let written = sorted.entries().filter(|node| node.origin().is_written());
    let written = written.filter_map(|node| Some((*node.path.0.last()?, node))).collect_vec();
    // Grids and included scenes keep their indices.
    let (mut order, mut has_moved) = ((0..list.children().len()).collect_vec(), false);
    for (slot, (index, node)) in written.iter().map(|(index, _)| *index).sorted().zip(written) {
        order[slot] = index;
        if let NodeKind::Group(_, members) = &node.kind {
            has_moved |= arrange(&mut list.children_mut()[index], members);
        }
    }
    list.reorder(&order);
    has_moved || !order.is_sorted()
}
