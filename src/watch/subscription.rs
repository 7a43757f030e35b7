//! The system's file events, for just the folders that matter to a [`WatchList`].
//!
//! A watch is put on a folder and not on a file, because many editors save by renaming a new file over the old one.
//! Every folder on the way to a file is watched too, so that a replaced folder or a changed link is noticed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, EventKindMask, PathOp, RecommendedWatcher, Watcher};

use super::list::WatchList;
use crate::disk;

pub struct Subscription {
    /// `None` before the first [`Self::cover`], and after the system has refused, as when it is out of watches.
    watcher: Option<RecommendedWatcher>,
    /// The folders that were last asked for. A watch stays with a folder and not with its name, so this is emptied when
    /// one of them is replaced.
    folders: BTreeSet<PathBuf>,
    paths: RealPaths,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
}

/// What an event means. The stronger meaning compares as greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// The fingerprints will tell.
    Possible,
    /// A file that the build read was written. Its fingerprint may be the same, on a disk that keeps only whole seconds.
    Certain,
}

impl Subscription {
    pub fn new() -> Self {
        let (sender, events) = channel();
        Self { watcher: None, folders: BTreeSet::new(), paths: RealPaths::default(), sender, events }
    }

    pub fn is_active(&self) -> bool {
        self.watcher.is_some()
    }

    /// Subscribes again only if the list needs other folders than before.
    pub fn cover(&mut self, list: &WatchList) {
        // It looks once more after subscribing, since a folder that was made just before that has sent no event.
        loop {
            self.paths = RealPaths::of(list);
            let folders = self.paths.folders();
            if folders == self.folders {
                return;
            }
            self.folders = folders;
            self.watcher = self.subscribe();
        }
    }

    fn subscribe(&self) -> Option<RecommendedWatcher> {
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(self.sender.clone(), config).ok()?;
        watcher.update_paths(self.folders.iter().map(PathOp::watch_non_recursive).collect()).ok()?;
        Some(watcher)
    }

    /// Waits for an event that matters, and takes all that have come with it. `None` if there is none in time.
    pub fn wait(&mut self, timeout: Duration) -> Option<Change> {
        let started = Instant::now();
        loop {
            let first = self.events.recv_timeout(timeout.saturating_sub(started.elapsed())).ok()?;
            let events: Vec<_> = std::iter::once(first).chain(self.events.try_iter()).collect();
            if let Some(change) = events.into_iter().filter_map(|event| self.interpret(event)).max() {
                return Some(change);
            }
        }
    }

    fn interpret(&mut self, event: notify::Result<Event>) -> Option<Change> {
        let Some(Event { kind, paths, .. }) = event.ok().filter(|event| !event.need_rescan()) else {
            // Events were lost, and one of them may have replaced a folder.
            self.folders.clear();
            return Some(Change::Possible);
        };
        let replaces =
            matches!(kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        if replaces && paths.iter().any(|path| self.folders.contains(path)) {
            self.folders.clear();
        }
        paths.iter().filter_map(|path| self.paths.change_at(path)).max()
    }
}

/// A [`WatchList`] with its links resolved, as events name it.
#[derive(Default)]
struct RealPaths {
    files: BTreeSet<PathBuf>,
    /// The folders of the trees, in which any name may matter.
    listed: BTreeSet<PathBuf>,
    /// Each file, folder and link that is passed on the way to a watched path, and the first name that is missing.
    steps: BTreeSet<PathBuf>,
}

impl RealPaths {
    fn of(list: &WatchList) -> Self {
        let files = list.files.iter().filter(|file| file.is_file()).map(|file| disk::resolve(file)).collect();
        let mut paths = Self { files, ..Self::default() };
        let mut pending: Vec<_> = list.files.iter().chain(&list.trees).chain(list.outputs.keys()).cloned().collect();
        for entry in list.walk() {
            paths.listed.extend(entry.file_type().is_dir().then(|| disk::resolve(entry.path())));
            pending.extend(entry.path_is_symlink().then(|| entry.into_path()));
        }
        let mut seen = BTreeSet::new();
        while let Some(path) = pending.pop() {
            let Some(parent) = path.parent().filter(|_| seen.insert(path.clone())) else { continue };
            pending.push(parent.to_owned());
            if let Some(name) = path.file_name().filter(|_| parent.is_dir()) {
                let folder = disk::resolve(parent);
                paths.steps.insert(folder.join(name));
                pending.extend(path.read_link().map(|target| folder.join(target)));
            }
        }
        paths
    }

    fn folders(&self) -> BTreeSet<PathBuf> {
        self.steps.iter().map(|step| disk::folder_of(step).to_owned()).chain(self.listed.iter().cloned()).collect()
    }

    fn change_at(&self, path: &Path) -> Option<Change> {
        if self.files.contains(path) {
            return Some(Change::Certain);
        }
        (self.steps.contains(path) || self.listed.contains(disk::folder_of(path))).then_some(Change::Possible)
    }
}
