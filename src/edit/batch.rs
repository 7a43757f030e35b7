//! Any number of edits to one scene, followed by one check and one sort.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use itertools::{Itertools, MinMaxResult};
use rustc_hash::FxHashMap;
use serde_json::json;

use super::outline::Outline;
use super::sort::{self, PathChange, Sorted};
use super::{Outcome, Reply, version};
use crate::model::{Entry, Item, Origin, Scene};
use crate::problem::{Problem, SourceText};
use crate::source::Site;
use crate::stage::Stage;

pub struct Batch {
    pub scene: String,
    /// The file before the first edit.
    pub source: Arc<SourceText>,
    /// Ids and paths keep the meaning that they had before the first edit.
    pub outline: Outline,
}

/// A scene after a batch.
pub struct Edited {
    pub batch: Batch,
    pub sorted: Sorted,
    /// What the sort moved, by the paths from before the batch.
    pub moved: Vec<PathChange>,
    stage: OnceCell<Stage>,
}

impl Batch {
    pub fn open(scene: &str, source: Arc<SourceText>) -> Outcome<Self> {
        let mut outline = Outline::parse(&source)?;
        outline.pin_addresses();
        Ok(Self { scene: scene.into(), source, outline })
    }

    /// Checks the scene and sorts it.
    pub fn finish(mut self, site: &Site) -> Outcome<Edited> {
        let path = &self.source.path;
        let sorted = sort::sort(&mut self.outline, site, path).map_err(|errors| self.locate(errors, site))?;
        check_size(sort::scene_of(&sorted.loaded), path).map_err(|errors| self.locate(errors, site))?;
        let before = self.outline.pinned_paths();
        let moves = sorted.moved.iter().filter_map(|(id, to)| Some((before.get(id).filter(|from| **from != to)?, to)));
        let moved = moves.map(|(from, to)| PathChange { from: from.to_string(), to: to.to_string() }).collect();
        Ok(Edited { batch: self, sorted, moved, stage: OnceCell::new() })
    }

    /// The edited text is never saved, so the lines of its errors would mislead. An error that the file had already gets
    /// its line in the file, and a new error gets none.
    fn locate(&self, errors: Vec<Problem>, site: &Site) -> Vec<Problem> {
        let SourceText { path, text } = &*self.source;
        let mut old = sort::load(site, path, text).err().unwrap_or_default();
        let locate = |error: Problem| match old.iter().position(|old| old.message == error.message) {
            Some(index) => old.remove(index),
            None if error.file.as_ref() == Some(path) => Problem { line: None, column: None, snippet: None, ..error },
            None => error,
        };
        errors.into_iter().map(locate).unique().collect()
    }
}

impl Edited {
    pub fn scene(&self) -> &Scene {
        sort::scene_of(&self.sorted.loaded)
    }

    /// The scene staged, if it has groups. Staging is a large part of a build, and only groups call for it here.
    pub fn stage_with_groups(&self) -> Option<&Stage> {
        let has_groups = self.scene().entries.iter().any(|entry| !matches!(entry, Entry::Item(_)));
        has_groups.then(|| self.stage.get_or_init(|| Stage::new(self.scene())))
    }

    /// One reply for those of the batch's commands. `path` is where the last one's item is now; a batch of several also
    /// gives `paths`, with one for each command.
    pub fn reply(self, replies: &[Reply], site: &Site) -> Reply {
        let warnings = self.new_warnings(site);
        let Self { batch: Batch { scene, source, outline }, sorted: Sorted { text, loaded, .. }, moved, .. } = self;
        let paths = replies.iter().map(|reply| Some(outline.path_of(reply.subject?)?.to_string())).collect_vec();
        let path = paths.last().cloned().flatten();
        let reply = Reply::new(replies.iter().map(|reply| &reply.summary).join("; "))
            .lines(path.iter().map(|path| format!("its path is {path}")))
            .lines(Reply::moves(&moved))
            .lines((text == source.text).then(|| "that leaves the file as it was".into()))
            .with(json!({ "scene": scene, "version": version(&text), "path": path, "moved": moved }))
            .with(if paths.len() > 1 { json!({ "paths": paths }) } else { json!({}) });
        Reply { problems: [loaded.problems.clone(), warnings].concat(), loaded: Some(loaded), paths, ..reply }
    }

    /// What a build would warn of now but not before the batch, such as a group that changes the picture.
    fn new_warnings(&self, site: &Site) -> Vec<Problem> {
        let SourceText { path, text } = &*self.batch.source;
        let warnings = |stage: &Stage| stage.problems.iter().filter(|it| !it.is_error()).cloned().collect_vec();
        let mut new = self.stage_with_groups().map(warnings).unwrap_or_default();
        if let Some(Ok(before)) = (!new.is_empty()).then(|| sort::load(site, path, text)) {
            let known = warnings(&Stage::new(sort::scene_of(&before)));
            new.retain(|warning| known.iter().all(|old| old.message != warning.message));
        }
        new.into_iter().map(|warning| warning.in_file(path)).collect()
    }
}

/// Without a viewBox, one item far from the others makes the picture too large to build.
fn check_size(scene: &Scene, path: &Path) -> Outcome<()> {
    if scene.view_box.is_some() {
        return Ok(());
    }
    let (backdrop, variant) = (scene.backdrop.clone(), scene.variant.clone());
    let &Scene { projection, duration, tick, .. } = scene;
    let sparse = Scene { entries: outermost(scene), backdrop, variant, projection, duration, tick, ..Scene::default() };
    let problems = sort::errors(Stage::in_file_order(&sparse).problems);
    if problems.is_empty() { Ok(()) } else { Err(problems.into_iter().map(|problem| problem.in_file(path)).collect()) }
}

/// Entries that reach as far as all the scene's. Of its grids' cells, those are the outermost four with each object.
fn outermost(scene: &Scene) -> Vec<Entry> {
    let (mut kept, mut cells) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    for entry in &scene.entries {
        match entry {
            Entry::Item(item @ Item { origin: Origin::Grid(_), .. }) => {
                cells.entry(Arc::as_ptr(&item.object)).or_default().push((scene.projection.point(item.at), entry));
            }
            _ => kept.push(entry),
        }
    }
    let ends = cells
        .values()
        .flat_map(|cells| [cells.iter().minmax_by_key(|(at, _)| at.x), cells.iter().minmax_by_key(|(at, _)| at.y)]);
    kept.extend(ends.filter_map(MinMaxResult::into_option).flat_map(|(low, high)| [low.1, high.1]));
    kept.into_iter().sorted_by_key(|entry| entry.path()).dedup_by(|a, b| a.path() == b.path()).cloned().collect()
}
