//! A command's working copy of the site. Nothing that it changes reaches the disk until the command has succeeded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::batch::{Batch, Edited};
use super::change::{self, Change};
use super::outline::Outline;
use super::regroup::{Sight, regroup};
use super::workspace::Workspace;
use super::{Outcome, Reply, merge, refuse, sort, version};
use crate::disk;
use crate::problem::{Problem, SourceText};
use crate::source::{Files, Input, Site};

pub struct Draft<'a> {
    pub workspace: &'a Workspace,
    /// As it was when the command began, or was last [opened again](Self::reopen).
    pub site: Site,
    pub changes: Vec<Change>,
    /// The version of the scene that the caller's paths come from.
    pub if_version: Option<String>,
    /// The edits that are not checked or sorted yet.
    batch: Option<Batch>,
}

impl<'a> Draft<'a> {
    pub fn new(workspace: &'a Workspace, if_version: Option<String>) -> Outcome<Self> {
        let site = open(&workspace.manifest, change::overlay(&workspace.unsaved))?;
        Ok(Self { workspace, site, changes: Vec::new(), if_version, batch: None })
    }

    /// Makes `site` show the changes so far.
    pub fn reopen(&mut self) -> Outcome<()> {
        self.site = open(&self.workspace.manifest, self.files())?;
        Ok(())
    }

    pub fn files(&self) -> Files {
        let mut all = self.workspace.unsaved.clone();
        self.changes.iter().for_each(|later| change::combine(&mut all, later.clone()));
        change::overlay(&all)
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &Path) -> Result<Option<String>, Problem> {
        let latest = self.changes.iter().chain(&self.workspace.unsaved).find(|change| change.path == path);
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

    /// Adds an edit to the batch. Nothing is checked until [`Self::conclude`].
    pub fn edit(&mut self, scene: &str, edit: impl FnOnce(&mut Outline, &Site) -> Outcome<Reply>) -> Outcome<Reply> {
        let batch = match self.batch.take() {
            Some(batch) if batch.scene == scene => batch,
            Some(_) => return refuse("a batch can edit only one scene", "make one batch for each scene"),
            None => Batch::open(scene, self.scene_source(scene)?)?,
        };
        edit(&mut self.batch.insert(batch).outline, &self.site)
    }

    /// Finishes the batch, if the commands that gave these replies began one, and gives the reply for them all.
    /// With a `sight`, the edited items are first [regrouped](regroup) where their ground covers them.
    pub fn conclude(&mut self, mut replies: Vec<Reply>, sight: Option<Sight>) -> Outcome<Reply> {
        let Some(batch) = self.batch.take() else { return Ok(replies.pop().unwrap_or_default()) };
        let mut edited = self.finish(batch)?;
        let moves = sight.map_or(Ok(Vec::new()), |sight| regroup(&mut edited, &replies, sight))?;
        if !moves.is_empty() {
            edited = self.finish(edited.batch)?;
            replies.extend(moves);
        }
        Ok(edited.reply(&replies, &self.site))
    }

    /// Checks and sorts each of these scenes as it is, or gives the errors of them all.
    pub fn sort(&mut self, scenes: &[String]) -> Outcome<Vec<Edited>> {
        let sort = |scene: &String| self.finish(Batch::open(scene, self.scene_source(scene)?)?);
        let (sorted, errors): (Vec<_>, Vec<_>) = scenes.iter().map(sort).partition_result();
        if errors.is_empty() { Ok(sorted) } else { Err(errors.into_iter().flatten().unique().collect()) }
    }

    fn finish(&mut self, batch: Batch) -> Outcome<Edited> {
        let edited = batch.finish(&self.site)?;
        let SourceText { path, text } = &*edited.batch.source;
        self.write(path, Some(text.clone()), Some(edited.sorted.text.clone()));
        Ok(edited)
    }

    /// The scenes that load and are drawn from one of these files.
    pub fn scenes_using(&self, files: &[PathBuf]) -> Vec<String> {
        self.scenes_reading(files).filter(|(_, loads)| *loads).map(|(name, _)| name.into()).collect()
    }

    /// Each scene that reads one of these files, and whether it loads without errors.
    pub fn scenes_reading(&self, files: &[PathBuf]) -> impl Iterator<Item = (&str, bool)> {
        let files = files.iter().map(|file| disk::resolve(file)).collect_vec();
        let is_one = move |path: &PathBuf| files.contains(&disk::resolve(&self.site.manifest.folder.join(path)));
        self.site.scene_names().into_iter().filter_map(move |name| {
            let loaded = self.site.scene(name);
            loaded.inputs.iter().filter_map(Input::file).any(&is_one).then_some((name, loaded.value.is_some()))
        })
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
        self.sort(&scenes.collect_vec()).map(drop)
    }
}

/// Refuses a site with any error, such as two files with one name: an edit could reach the wrong one.
fn open(manifest: &Path, files: Files) -> Outcome<Site> {
    let opened = Site::open(manifest, files);
    let errors = sort::errors(opened.problems);
    opened.value.filter(|_| errors.is_empty()).ok_or(errors)
}
