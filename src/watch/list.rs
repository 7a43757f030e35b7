//! The files and folders that a build depended on, and how to tell whether they have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Permissions;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::Rebuild;
use crate::{disk, source};

#[derive(Default)]
pub struct WatchList {
    /// The files that the build read or failed to find.
    pub files: BTreeSet<PathBuf>,
    /// The folders in which any source file counts, at any depth.
    pub trees: BTreeSet<PathBuf>,
    /// The files that the build published. Each has the hash that it should have.
    pub outputs: BTreeMap<PathBuf, String>,
}

/// For each watched path that exists.
pub type Fingerprints = BTreeMap<PathBuf, Fingerprint>;

#[derive(Clone, PartialEq, Eq)]
pub struct Fingerprint {
    permissions: Permissions,
    /// A file's modification time and length. A folder's are left out, because any stray file changes them.
    content: Option<(SystemTime, u64)>,
}

impl WatchList {
    pub fn after(rebuild: &Rebuild, site: &Path, earlier: Self) -> Self {
        let report = &rebuild.report;
        let manifests =
            rebuild.manifests.iter().map(|path| disk::folder_of(path)).filter(|folder| folder.ends_with("manifests"));
        let index = report.index.iter().filter_map(|path| Some((path.clone(), disk::hash(&disk::read(path)?))));
        let mut list = Self {
            files: report.files_read.iter().cloned().collect(),
            trees: report.folders_listed.iter().cloned().chain(manifests.map(Path::to_owned)).collect(),
            outputs: report.files().map(|file| (file.path.clone(), file.hash.clone())).chain(index).collect(),
        };
        // The preview also shows the objects that no scene places.
        let sites =
            rebuild.manifests.iter().filter_map(|path| source::Site::open(path, source::Files::default()).value);
        sites.for_each(|site| list.files.extend(site.object_sources()));
        // A build that stopped early names too few files, so add every place where the user may put it right.
        if !report.complete {
            list.files.extend(report.problems.iter().filter_map(|problem| problem.file.clone()));
            list.files.extend(
                earlier.files.into_iter().chain(["manifest.json5", "manifest.json"].map(|name| site.join(name))),
            );
            list.trees.extend(earlier.trees.into_iter().chain([site.join("manifests")]));
        }
        list
    }

    /// Whether an output is gone or has other content, as after `git restore`.
    pub fn has_a_stale_output(&self) -> bool {
        self.outputs.iter().any(|(path, hash)| disk::read(path).is_none_or(|bytes| disk::hash(&bytes) != *hash))
    }

    /// The trees' folders and source files, through any links.
    pub fn walk(&self) -> impl Iterator<Item = DirEntry> {
        let entries = self.trees.iter().flat_map(|tree| WalkDir::new(tree).follow_links(true)).flatten();
        let is_source = |path: &Path| source::is_source_file(path) && !self.outputs.contains_key(path);
        entries.filter(move |entry| entry.file_type().is_dir() || is_source(entry.path()))
    }

    pub fn fingerprints(&self) -> Fingerprints {
        let listed = self.walk().filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path);
        let paths: BTreeSet<_> = listed.chain(self.files.iter().chain(&self.trees).cloned()).collect();
        let fingerprint = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            let content = metadata.modified().ok().filter(|_| metadata.is_file()).map(|time| (time, metadata.len()));
            Some((path, Fingerprint { permissions: metadata.permissions(), content }))
        };
        paths.into_iter().filter_map(fingerprint).collect()
    }

    /// The fingerprints that a build is sure to have seen, given those from just `before` it `started`. They differ from
    /// the present ones if a file changed while the build ran, which calls for another build.
    pub fn fingerprints_when_built(&self, mut before: Fingerprints, started: SystemTime) -> Fingerprints {
        let mut built = self.fingerprints();
        // A file that still exists, but that the build no longer depends on, does not count as removed.
        before.retain(|path, _| built.contains_key(path) || !path.exists());
        built.retain(|_, now| now.content.is_none_or(|(modified, _)| modified < started));
        built.extend(before);
        built
    }
}
