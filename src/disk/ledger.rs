//! The hashes of the files that pixpub has written, which are its only proof that a file is its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Destination, checksummed, relative};

/// A ledger outlives the cache, so its key does not depend on the compiler.
const KEY: &str = "ledger 1";
/// How many earlier versions of a file stay on record. Git brings such versions back.
const EARLIER_VERSIONS: usize = 20;
/// How many hex digits of an earlier version's hash are stored.
const EARLIER_DIGITS: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// From the ledger's base folder.
    folder: String,
    pub name: String,
    /// What the file was made from: a scene's name, or an input of `convert`.
    #[serde(alias = "scene")]
    pub origin: String,
    hash: String,
    /// Newest first.
    #[serde(default)]
    earlier: Vec<String>,
}

/// Record a file, and save the ledger, before writing the file. Then a run that is killed leaves nothing unrecorded.
pub struct Ledger {
    path: PathBuf,
    base: PathBuf,
    /// By folder and name.
    records: BTreeMap<(String, String), Record>,
    /// The folders that this run writes to, which may not exist yet.
    in_use: BTreeSet<String>,
    changed: bool,
}

impl Ledger {
    /// Folders are stored relative to `base`, so that the ledger can move with a site.
    pub fn open(path: &Path, base: &Path) -> Self {
        let (records, in_use, changed) = Default::default();
        let mut ledger = Self { path: path.to_owned(), base: base.to_owned(), records, in_use, changed };
        let stored: Vec<Record> = checksummed::load(path, KEY).unwrap_or_default();
        stored.into_iter().for_each(|record| ledger.insert(record));
        Self { changed: false, ..ledger }
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }

    pub fn records_in<'a>(&'a self, folder: &Path) -> impl Iterator<Item = &'a Record> + use<'a> {
        let folder = relative(folder, &self.base);
        self.records().filter(move |record| record.folder == folder)
    }

    pub fn get(&self, file: &Destination) -> Option<&Record> {
        self.records.get(&(relative(&file.folder, &self.base), file.name.clone()))
    }

    /// Whether pixpub has ever written the bytes with this hash to `file`.
    pub fn wrote(&self, file: &Destination, hash: &str) -> bool {
        self.get(file).is_some_and(|record| record.has_held(hash))
    }

    pub fn record(&mut self, file: &Destination, origin: &str, hash: &str) {
        let (folder, name) = (relative(&file.folder, &self.base), file.name.clone());
        self.in_use.insert(folder.clone());
        self.insert(Record { folder, name, origin: origin.into(), hash: hash.into(), earlier: Vec::new() });
    }

    pub fn forget(&mut self, record: &Record) {
        self.changed |= self.records.remove(&record.key()).is_some();
    }

    /// Leaves out the folders that are gone.
    pub fn save(&self) {
        if self.changed {
            let is_live =
                |record: &&Record| self.in_use.contains(&record.folder) || self.base.join(&record.folder).exists();
            checksummed::store(&self.path, KEY, &self.records().filter(is_live).collect::<Vec<_>>());
        }
    }

    /// An older record of the same file becomes an earlier version of this one.
    fn insert(&mut self, mut record: Record) {
        let old = self.records.remove(&record.key());
        self.changed |= old.as_ref().is_none_or(|old| old.hash != record.hash || old.origin != record.origin);
        if let Some(old) = old {
            let versions = [format!("{:.EARLIER_DIGITS$}", old.hash)].into_iter().chain(old.earlier);
            record.earlier = versions.filter(|hash| !record.hash.starts_with(hash)).take(EARLIER_VERSIONS).collect();
        }
        self.records.insert(record.key(), record);
    }
}

impl Record {
    fn has_held(&self, hash: &str) -> bool {
        self.hash == hash || self.earlier.iter().any(|start| hash.starts_with(start))
    }

    /// Whether the file at `path` is one of the recorded versions.
    pub fn matches(&self, path: &Path) -> bool {
        super::read(path).is_some_and(|bytes| self.has_held(&super::hash(&bytes)))
    }

    fn key(&self) -> (String, String) {
        (self.folder.clone(), self.name.clone())
    }
}
