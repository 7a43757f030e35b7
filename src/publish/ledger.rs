//! The files that pixpub has published, so that it can remove an old one and never anybody else's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::sealed;

/// It outlives the cache, so its key does not depend on the compiler.
const KEY: &str = "ledger 1";

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Record {
    /// The publish folder, from the manifest's.
    pub folder: String,
    pub name: String,
    pub scene: String,
    pub hash: String,
}

/// A file is recorded before it is written, and its last content stays on record until it is seen to be gone. So
/// whenever a build is killed, the next one knows the file for its own.
pub struct Ledger {
    path: PathBuf,
    records: BTreeSet<Record>,
    changed: bool,
}

impl Ledger {
    pub fn open(path: &Path) -> Self {
        Self { records: sealed::load(path, KEY).unwrap_or_default(), path: path.to_owned(), changed: false }
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.iter()
    }

    /// What one file has held.
    pub fn versions(&self, folder: &str, name: &str) -> impl Iterator<Item = &Record> {
        let first = Record { folder: folder.into(), name: name.into(), ..Record::default() };
        self.records.range(first..).take_while(move |record| record.folder == folder && record.name == name)
    }

    /// Records a file, and forgets what else it has held, but for `present`.
    pub fn add(&mut self, record: Record, present: Option<&str>) {
        let is_past =
            |old: &&Record| **old != record && (old.hash == record.hash || Some(old.hash.as_str()) != present);
        for past in self.versions(&record.folder, &record.name).filter(is_past).cloned().collect::<Vec<_>>() {
            self.records.remove(&past);
        }
        self.changed |= self.records.insert(record);
    }

    pub fn remove(&mut self, record: &Record) {
        self.changed |= self.records.remove(record);
    }

    /// Leaves out the publish folders that are gone from `base`, other than the `current` ones.
    pub fn save(&mut self, base: &Path, current: &[&str]) {
        if self.changed {
            self.records
                .retain(|record| current.contains(&record.folder.as_str()) || base.join(&record.folder).exists());
            sealed::store(&self.path, KEY, &self.records);
        }
    }
}
