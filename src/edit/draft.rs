//! A command's working copy of the site. Nothing that it changes reaches the disk until the command has succeeded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::change::{self, Change};
use super::outline::Outline;
use super::sort::{self, PathChange, Sorted};
use super::text::NodeId;
use super::{Outcome, Reply, Session, merge, version};
use crate::disk;
use crate::problem::{Problem, SourceText};
use crate::source::{Files, Input, Site};

pub struct Draft<'a> {
    pub session: &'a Session,
    /// As it was when the command began, or was last [opened again](Self::reopen).
    pub site: Site,
    pub changes: Vec<Change>,
    /// The version of the scene that the caller's paths come from.
    if_version: Option<String>,
}

/// What a command did to a scene, and the entry to tell the caller the path of.
pub struct Done {
    pub summary: String,
    pub subject: Option<NodeId>,
}

/// A scene after an edit and its sort.
pub struct Edited {
    pub outline: Outline,
    pub sorted: Sorted,
    /// By the paths from before the edit.
    pub moved: Vec<PathChange>,
}

impl<'a> Draft<'a> {
    pub fn new(session: &'a Session, if_version: Option<String>) -> Outcome<Self> {
        Ok(Self { session, site: open(session.manifest(), session.files())?, changes: Vec::new(), if_version })
    }

    /// Makes `site` show the changes so far.
    pub fn reopen(&mut self) -> Outcome<()> {
        self.site = open(self.session.manifest(), self.files())?;
        Ok(())
    }

    pub fn files(&self) -> Files {
        let mut all = self.session.unsaved().to_vec();
        self.changes.iter().for_each(|later| change::combine(&mut all, later.clone()));
        change::overlay(&all)
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &Path) -> Result<Option<String>, Problem> {
        let latest = self.changes.iter().chain(self.session.unsaved()).find(|change| change.path == path);
        latest.map_or_else(|| change::read(path), |change| Ok(change.after.clone()))
    }

    pub fn source(&self, path: &Path) -> Result<Arc<SourceText>, Problem> {
        let text = self.read(path)?.ok_or_else(|| change::changed_meanwhile(path))?;
        Ok(Arc::new(SourceText { path: path.into(), text }))
    }

    pub fn write(&mut self, path: &Path, before: Option<String>, after: Option<String>) {
        change::combine(&mut self.changes, Change { path: path.into(), before, after });
    }

    pub fn scene_source(&self, name: &str) -> Outcome<Arc<SourceText>> {
        let path = self.site.scene_path(name).ok_or_else(|| self.site.scene(name).problems)?;
        let source = self.source(path)?;
        if self.if_version.as_ref().is_some_and(|expected| *expected != version(&source.text)) {
            return Err(change::changed_meanwhile(path).into());
        }
        Ok(source)
    }

    /// Changes a scene, checks it and sorts it.
    pub fn edit(&mut self, scene: &str, edit: impl FnOnce(&mut Outline, &Site) -> Outcome<Done>) -> Outcome<Reply> {
        let source = self.scene_source(scene)?;
        let (Done { summary, subject }, Edited { outline, sorted, moved }) = self.edit_source(&source, edit)?;
        let path = subject.and_then(|id| outline.path_of(id)).map(|path| path.to_string());
        let reply = Reply::new(summary)
            .lines(path.iter().map(|path| format!("its path is {path}")))
            .lines(Reply::moves(&moved))
            .lines(self.changes.is_empty().then(|| "that leaves the file as it was".into()))
            .with(json!({ "scene": scene, "version": version(&sorted.text), "path": path, "moved": moved }));
        Ok(Reply { problems: sorted.loaded.problems.clone(), loaded: Some(sorted.loaded), ..reply })
    }

    /// Checks and sorts a scene as it is.
    pub fn sort(&mut self, source: &Arc<SourceText>) -> Outcome<Edited> {
        Ok(self.edit_source(source, |_, _| Ok(()))?.1)
    }

    fn edit_source<T>(
        &mut self,
        source: &Arc<SourceText>,
        edit: impl FnOnce(&mut Outline, &Site) -> Outcome<T>,
    ) -> Outcome<(T, Edited)> {
        let mut outline = Outline::parse(source)?;
        let before = sort::paths(&outline);
        let result = edit(&mut outline, &self.site)?;
        let sorted =
            sort::sort(&mut outline, &self.site, &source.path).map_err(|errors| self.explain(errors, source))?;
        let moves = sorted.moved.iter().filter_map(|(id, to)| Some((before.get(id).filter(|from| *from != to)?, to)));
        let moved = moves.map(|(from, to)| PathChange { from: from.to_string(), to: to.to_string() }).collect();
        self.write(&source.path, Some(source.text.clone()), Some(sorted.text.clone()));
        Ok((result, Edited { outline, sorted, moved }))
    }

    /// The errors of an edited scene, whose lines are those of a text that nobody will see. Those that the file
    /// had already get their real lines, and the others none.
    fn explain(&self, errors: Vec<Problem>, source: &SourceText) -> Vec<Problem> {
        let mut old = sort::load(&self.site, &source.path, &source.text).err().unwrap_or_default();
        let place = |error: Problem| match old.iter().position(|old| old.message == error.message) {
            Some(index) => old.remove(index),
            None if error.file.as_ref() == Some(&source.path) => {
                Problem { line: None, column: None, snippet: None, ..error }
            }
            None => error,
        };
        errors.into_iter().map(place).unique().collect()
    }

    /// The scenes that load and are drawn from one of these files.
    pub fn scenes_using(&self, files: &[PathBuf]) -> Vec<String> {
        let is_one = |input: &Input| {
            let Input::File { path, .. } = input else { return false };
            let path = disk::resolve(&self.site.manifest.folder.join(path));
            files.iter().any(|file| disk::resolve(file) == path)
        };
        let uses = |name: &&str| {
            let loaded = self.site.scene(name);
            loaded.value.is_some() && loaded.inputs.iter().any(is_one)
        };
        self.site.scene_names().into_iter().filter(uses).map(String::from).collect()
    }

    /// Makes changes that were worked out earlier, merging them with whatever has happened to their files since.
    /// Returns the files that needed a merge.
    pub fn replay(&mut self, changes: &[Change]) -> Outcome<Vec<PathBuf>> {
        let mut merged = Vec::new();
        for Change { path, before, after } in changes {
            let now = self.read(path)?;
            if now == *before || now == *after {
                self.write(path, now, after.clone());
                continue;
            }
            let text = match (before, &now, after) {
                (Some(base), Some(ours), Some(theirs)) => {
                    merge::cleanly(path, [base, ours, theirs].map(String::as_str))
                }
                _ => Err("one side made or deleted it".into()),
            };
            let conflict = |reason| {
                Problem::error(format!("the file has changed since, in a way that conflicts with this: {reason}"))
                    .hint("nothing was changed; make the edit again on the file as it is now")
                    .in_file(path)
            };
            self.write(path, now, Some(text.map_err(conflict)?));
            merged.push(path.clone());
        }
        Ok(merged)
    }

    /// Checks the objects and scenes that these files hold, and sorts those scenes and any that use those objects.
    pub fn check_and_sort(&mut self, files: &[PathBuf]) -> Outcome<()> {
        self.reopen()?;
        let is_one = |path: Option<&Path>| path.is_some_and(|path| files.iter().any(|file| file == path));
        let objects = self.site.object_names().into_iter().filter(|name| is_one(self.site.object_path(name)));
        let loaded = objects.map(|name| self.site.object(name)).collect::<Vec<_>>();
        let users = if loaded.is_empty() { Vec::new() } else { self.scenes_using(files) };
        let errors = sort::errors(loaded.into_iter().flat_map(|object| object.problems).collect());
        if !errors.is_empty() {
            return Err(errors);
        }
        let scenes = self.site.scene_names().into_iter().map(String::from);
        let scenes = scenes.filter(|name| is_one(self.site.scene_path(name)) || users.contains(name));
        for name in scenes.collect::<Vec<_>>() {
            self.sort(&self.scene_source(&name)?)?;
        }
        Ok(())
    }
}

/// Two files with one name are an error here, as an edit could reach the wrong one.
fn open(manifest: &Path, files: Files) -> Outcome<Site> {
    let opened = Site::open(manifest, files);
    let errors = sort::errors(opened.problems);
    opened.value.filter(|_| errors.is_empty()).ok_or(errors)
}
