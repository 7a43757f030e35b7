//! The files whose change calls for a build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use notify::RecursiveMode;
use walkdir::WalkDir;

use super::{Rebuild, Signal};
use crate::disk;
use crate::source;

#[derive(Default)]
pub struct Interest {
    /// Read, or looked for in vain.
    files: BTreeSet<PathBuf>,
    /// Folders in which any source counts, at any depth.
    trees: BTreeSet<PathBuf>,
    outputs: BTreeSet<PathBuf>,
}

/// The time and length of each interesting file that exists.
#[derive(Clone, PartialEq, Eq)]
pub struct Stamps(BTreeMap<PathBuf, (Option<SystemTime>, u64)>);

impl Interest {
    pub fn of(rebuild: &Rebuild, earlier: &Self) -> Self {
        let report = &rebuild.report;
        let manifests =
            rebuild.manifests.iter().map(|path| disk::folder_of(path)).filter(|folder| folder.ends_with("manifests"));
        let mut interest = Self {
            files: report.files_read.iter().cloned().collect(),
            trees: report.folders_listed.iter().cloned().chain(manifests.map(Path::to_owned)).collect(),
            outputs: report.files().map(|file| &file.path).chain(&report.index).cloned().collect(),
        };
        if !report.complete {
            interest.files.extend(earlier.files.clone());
            interest.trees.extend(earlier.trees.clone());
        }
        interest
    }

    /// What an event at `path` means, if anything.
    pub fn signal(&self, path: &Path) -> Option<Signal> {
        let in_tree = self.trees.iter().any(|tree| path.starts_with(tree));
        if self.files.contains(path) || in_tree && self.is_source(path) {
            return Some(Signal::Changed);
        }
        // A folder moves, or goes, with one event for all that is in it.
        (in_tree || self.trees.iter().any(|tree| tree.starts_with(path))).then_some(Signal::Look)
    }

    /// The folders to have events from. Folders, because a save by rename replaces the file.
    pub fn folders(&self) -> Vec<(&Path, RecursiveMode)> {
        let outside =
            self.files.iter().filter(|file| !self.trees.iter().any(|tree| file.starts_with(tree)) && file.exists());
        let parents: BTreeSet<&Path> = outside.chain(&self.trees).map(|path| disk::folder_of(path)).collect();
        let trees = self.trees.iter().map(|tree| (tree.as_path(), RecursiveMode::Recursive));
        parents.into_iter().map(|folder| (folder, RecursiveMode::NonRecursive)).chain(trees).collect()
    }

    pub fn has_lost_an_output(&self) -> bool {
        self.outputs.iter().any(|output| !output.exists())
    }

    pub fn stamps(&self) -> Stamps {
        let listed = self.trees.iter().flat_map(|tree| WalkDir::new(tree).follow_links(true)).flatten();
        let listed =
            listed.map(|entry| entry.into_path()).filter(|path| !self.files.contains(path) && self.is_source(path));
        let stamp = |path: PathBuf| path.metadata().ok().map(|file| (path, (file.modified().ok(), file.len())));
        Stamps(listed.chain(self.files.iter().cloned()).filter_map(stamp).collect())
    }

    /// The files as a build may have seen them, given the stamps from `before` it `started`. A file that changed while
    /// it ran has a stamp here that differs from its present one.
    pub fn stamps_when_built(&self, before: &Stamps, started: SystemTime) -> Stamps {
        let mut stamps = self.stamps();
        for (path, stamp) in &mut stamps.0 {
            *stamp = before.0.get(path).copied().unwrap_or((stamp.0.filter(|&time| time < started), stamp.1));
        }
        let gone = before.0.iter().filter(|(path, _)| !stamps.0.contains_key(*path) && !path.exists());
        let gone: Vec<_> = gone.map(|(path, stamp)| (path.clone(), *stamp)).collect();
        stamps.0.extend(gone);
        stamps
    }

    fn is_source(&self, path: &Path) -> bool {
        source::is_source_file(path) && !self.outputs.contains(path)
    }
}

impl Stamps {
    pub fn has_lost_files_in(&self, later: &Self) -> bool {
        self.0.keys().any(|path| !later.0.contains_key(path))
    }
}
