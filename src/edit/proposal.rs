//! An agent's edits, kept in a file for a person to apply or reject.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::change::Change;
use super::draft::Draft;
use super::{Outcome, version};
use crate::disk;
use crate::problem::Problem;
use crate::report::shown;
use crate::source::{is_json, unknown};

const ID_LENGTH: usize = 8;

/// Where a site's proposals are kept, and where version 0.1.0 kept them. That was in the state folder, which git ignores
/// and `git clean -X` deletes.
pub fn folders(manifest: &Path) -> [PathBuf; 2] {
    [disk::site_root(manifest).join(".pixpub-proposals"), disk::state_folder(manifest).join("proposals")]
}

/// Moves the proposals of version 0.1.0 to today's folder. One that cannot be moved is still read where it is.
pub fn move_old_proposals(manifest: &Path) {
    let [folder, old_folder] = folders(manifest);
    for (id, old) in files_in(&old_folder) {
        let new = folder.join(format!("{id}.json"));
        if !new.exists() || fs::read(&new).ok() == fs::read(&old).ok() {
            let _ = fs::create_dir_all(&folder).and_then(|()| fs::rename(old, new));
        }
    }
}

/// A proposal as its file has it.
#[derive(Serialize, Deserialize)]
struct Proposal {
    title: String,
    /// In seconds since 1970.
    created: u64,
    /// The manifest's file name: sites in one folder share the folder of proposals.
    manifest: String,
    /// With paths from the source folder, so that the site can be moved.
    changes: Vec<Change>,
}

/// A proposal that was read, with its paths resolved.
pub struct Saved {
    pub id: String,
    pub title: String,
    created: u64,
    pub changes: Vec<Change>,
    path: PathBuf,
    text: String,
}

/// Makes a proposal of the edits in memory, and gives its id.
pub fn save(draft: &mut Draft, title: String) -> Outcome<String> {
    let relative = |change: &Change| Change {
        path: disk::relative(&change.path, &draft.site.manifest.source).into(),
        ..change.clone()
    };
    let changes = draft.workspace.unsaved.iter().map(relative).collect();
    let created = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let proposal = Proposal { title, created, manifest: manifest_name(draft), changes };
    let text = serde_json::to_string_pretty(&proposal).expect("a proposal is plain data") + "\n";
    let id = version(&text)[..ID_LENGTH].to_owned();
    let [folder, _] = folders(&draft.workspace.manifest);
    let path = folder.join(format!("{id}.json"));
    draft.write(&path, draft.read(&path)?, Some(text));
    Ok(id)
}

impl Saved {
    /// The site's proposals from the oldest, and the problems of any that cannot be read.
    pub fn all(draft: &Draft) -> (Vec<Self>, Vec<Problem>) {
        let read = files(draft).into_iter().filter_map(|(id, path)| Self::read(draft, id, path).transpose());
        let (all, problems): (Vec<_>, _) = read.partition_result();
        (all.into_iter().sorted_by_key(|saved| saved.created).collect(), problems)
    }

    pub fn find(draft: &Draft, id: &str) -> Outcome<Self> {
        let found = Self::read(draft, id.into(), file(draft, id)?)?;
        let elsewhere =
            Problem::error(format!("proposal `{id}` is for another site")).hint("name that one with `--site`");
        Ok(found.ok_or(elsewhere)?)
    }

    /// `None` if it is another site's.
    fn read(draft: &Draft, id: String, path: PathBuf) -> Result<Option<Self>, Problem> {
        let text = draft.source(&path)?.text.clone();
        let damaged = |reason: String| {
            let hint = format!("`pixpub proposal reject {id}` removes it");
            Problem::error(format!("proposal `{id}` is damaged: {reason}")).hint(hint).in_file(&path)
        };
        let Proposal { title, created, manifest, mut changes } =
            serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        for change in &mut changes {
            if !is_source(&change.path) || change.after.is_none() {
                return Err(damaged(format!("no edit makes its change to `{}`", change.path.display())));
            }
            change.path = draft.site.manifest.source.join(&change.path);
        }
        Ok((manifest == manifest_name(draft)).then_some(Self { id, title, created, changes, path, text }))
    }

    /// Makes its changes and removes it.
    pub fn apply(&self, draft: &mut Draft) -> Outcome<()> {
        draft.replay(&self.changes)?;
        draft.check_and_sort(&self.changes.iter().map(|change| change.path.clone()).collect_vec())?;
        draft.write(&self.path, Some(self.text.clone()), None);
        Ok(())
    }

    pub fn describe(&self, draft: &Draft) -> Json {
        let [_, scenes] = draft.site.folders();
        let paths = self.changes.iter().map(|change| &change.path);
        let names =
            paths.clone().filter(|path| path.starts_with(&scenes)).filter_map(|path| path.file_stem()?.to_str());
        json!({
            "id": self.id,
            "title": self.title,
            "created": self.created,
            "files": paths.map(|path| shown(path)).collect_vec(),
            "scenes": names.collect_vec(),
        })
    }
}

pub fn file(draft: &Draft, id: &str) -> Result<PathBuf, Problem> {
    let all = files(draft);
    let found = all.iter().find(|(own, _)| own == id).map(|(_, path)| path.clone());
    found.ok_or_else(|| unknown("proposal", id, all.iter().map(|(id, _)| id.as_str()), "`proposal list` shows them"))
}

/// The id and the path of each proposal.
fn files(draft: &Draft) -> Vec<(String, PathBuf)> {
    folders(&draft.workspace.manifest).iter().flat_map(|folder| files_in(folder)).collect()
}

fn files_in(folder: &Path) -> Vec<(String, PathBuf)> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let named = |path: PathBuf| Some((path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned(), path));
    paths.filter_map(named).sorted().collect()
}

fn manifest_name(draft: &Draft) -> String {
    draft.site.manifest.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a path from the source folder is that of a scene or an object.
fn is_source(path: &Path) -> bool {
    (path.starts_with("scenes") || path.starts_with("objects"))
        && path.components().all(|part| matches!(part, Component::Normal(_)))
        && is_json(path)
}
