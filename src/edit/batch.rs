//! Any number of edits to one scene, followed by one check and one sort.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::outline::Outline;
use super::sort::{self, PathChange, Sorted};
use super::{Outcome, Reply, version};
use crate::problem::{Problem, SourceText};
use crate::source::Site;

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
}

impl Batch {
    pub fn open(scene: &str, source: Arc<SourceText>) -> Outcome<Self> {
        let mut outline = Outline::parse(&source)?;
        outline.pin_addresses();
        Ok(Self { scene: scene.into(), source, outline })
    }

    /// Checks the scene and sorts it.
    pub fn finish(mut self, site: &Site) -> Outcome<Edited> {
        let sorted =
            sort::sort(&mut self.outline, site, &self.source.path).map_err(|errors| self.locate(errors, site))?;
        let before = self.outline.pinned_paths();
        let moves = sorted.moved.iter().filter_map(|(id, to)| Some((before.get(id).filter(|from| **from != to)?, to)));
        let moved = moves.map(|(from, to)| PathChange { from: from.to_string(), to: to.to_string() }).collect();
        Ok(Edited { batch: self, sorted, moved })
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
    /// One reply for those of the batch's commands. `path` is where the last one's item is now; a batch of several also
    /// gives `paths`, with one for each command.
    pub fn reply(self, replies: &[Reply]) -> Reply {
        let Self { batch: Batch { scene, source, outline }, sorted: Sorted { text, loaded, .. }, moved } = self;
        let paths = replies.iter().map(|reply| Some(outline.path_of(reply.subject?)?.to_string())).collect_vec();
        let path = paths.last().cloned().flatten();
        let reply = Reply::new(replies.iter().map(|reply| &reply.summary).join("; "))
            .lines(path.iter().map(|path| format!("its path is {path}")))
            .lines(Reply::moves(&moved))
            .lines((text == source.text).then(|| "that leaves the file as it was".into()))
            .with(json!({ "scene": scene, "version": version(&text), "path": path, "moved": moved }))
            .with(if paths.len() > 1 { json!({ "paths": paths }) } else { json!({}) });
        Reply { problems: loaded.problems.clone(), loaded: Some(loaded), ..reply }
    }
}
