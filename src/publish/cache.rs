//! Compiled scenes, kept for as long as their inputs and the compiler stay the same.
//!
//! A site's cache is one index, and one file for each output, named by its hash. Everything is checked against a hash
//! as it is read, and a failure to write is ignored, so a damaged cache costs only time.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::compile::Compiled;
use crate::disk::{self, checksummed};
use crate::problem::Problem;
use crate::source::{Input, Site, tidy};

pub struct Cache {
    folder: PathBuf,
    /// The compiler's identity and the options that change its output.
    key: String,
    index: Index,
    changed: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    /// Scenes share most of their inputs, so each is stored, and checked, once.
    inputs: Vec<Input>,
    scenes: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    inputs: Vec<usize>,
    compiled: Compiled,
    /// With paths from the manifest's folder.
    warnings: Vec<Problem>,
}

impl Cache {
    /// Holds only the scenes of `site` whose inputs are unchanged.
    pub fn open(folder: &Path, site: &Site) -> Self {
        let (flat, pixel_lab) = (site.manifest.flat, site.manifest.is_pixel_lab());
        let key = format!("{} flat={flat} pixellab={pixel_lab}", env!("PIXPUB_COMPILER"));
        let mut index: Index = checksummed::load(&folder.join("index"), &key).unwrap_or_default();
        let current: Vec<bool> = index.inputs.par_iter().map(|input| site.is_current(input)).collect();
        let before = index.scenes.len();
        index.scenes.retain(|name, entry| {
            site.scene_path(name).is_some() && entry.inputs.iter().all(|&input| current.get(input) == Some(&true))
        });
        let changed = index.scenes.len() < before;
        Self { folder: folder.to_owned(), key, index, changed }
    }

    /// A scene without its files' bytes, and its warnings.
    pub fn get(&self, name: &str, site: &Site) -> Option<(Compiled, Vec<Problem>)> {
        let entry = self.index.scenes.get(name)?;
        Some((entry.compiled.clone(), with_files(&entry.warnings, |file| tidy(&site.manifest.folder.join(file)))))
    }

    pub fn bytes(&self, hash: &str) -> Option<Vec<u8>> {
        disk::read(&self.folder.join(hash)).filter(|bytes| disk::hash(bytes) == hash)
    }

    pub fn insert(&mut self, name: &str, site: &Site, inputs: &[Input], compiled: &Compiled, warnings: &[Problem]) {
        let first = self.index.inputs.len();
        self.index.inputs.extend_from_slice(inputs);
        let inputs = (first..self.index.inputs.len()).collect();
        let warnings = with_files(warnings, |file| disk::relative(file, &site.manifest.folder).into());
        self.index.scenes.insert(name.to_owned(), Entry { inputs, compiled: compiled.clone(), warnings });
        self.changed = true;
    }

    pub fn save(mut self) {
        if !self.changed {
            return;
        }
        self.share_inputs();
        checksummed::store(&self.folder.join("index"), &self.key, &self.index);
        let compiled = self.index.scenes.values().map(|entry| &entry.compiled);
        let artifacts: Vec<_> = compiled.flat_map(|compiled| &compiled.files).collect();
        let used: FxHashSet<&str> = artifacts.iter().map(|artifact| artifact.hash.as_str()).collect();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let unused = |name: &str| blake3::Hash::from_hex(name).is_ok() && !used.contains(name);
            if entry.file_name().to_str().is_some_and(unused) {
                let _ = fs::remove_file(entry.path());
            }
        }
        artifacts.par_iter().for_each(|artifact| {
            if let Some(bytes) = &artifact.bytes {
                let _ = fs::write(self.folder.join(&artifact.hash), bytes);
            }
        });
    }

    /// Leaves each input that a scene has in the index once, and drops the rest.
    fn share_inputs(&mut self) {
        let (old, mut positions) = (std::mem::take(&mut self.index.inputs), FxHashMap::default());
        for input in self.index.scenes.values_mut().flat_map(|entry| &mut entry.inputs) {
            *input = *positions.entry(&old[*input]).or_insert_with_key(|&shared| {
                self.index.inputs.push(shared.clone());
                self.index.inputs.len() - 1
            });
        }
    }
}

fn with_files(problems: &[Problem], change: impl Fn(&Path) -> PathBuf) -> Vec<Problem> {
    problems.iter().map(|problem| Problem { file: problem.file.as_deref().map(&change), ..problem.clone() }).collect()
}
