//! Bringing the publish folders up to date.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::guard::Guard;
use super::job::{Format, Job, SceneJob};
use super::ledger::{Ledger, Record};
use super::{Report, measure};
use crate::disk;
use crate::problem::Problem;

/// Removes the outputs of scenes that are gone, and writes those that changed.
pub fn deliver(jobs: &mut [Job], report: &mut Report) {
    let guard = std::cell::LazyCell::new(|| Guard::new(jobs));
    for job in jobs.iter() {
        let mut ledger = Ledger::open(&job.ledger);
        let folders = Folders::of(job);
        disk::sweep(&ledger.records().filter_map(|record| folders.path(record)).collect_vec());
        for (record, path) in leftovers(job, &ledger) {
            match remove_if_ours(&record, &path, &guard) {
                Ok(removed) => {
                    ledger.remove(&record);
                    report.removed.extend(removed.then_some(path));
                }
                Err(problem) => report.add([problem]),
            }
        }
        for (scene, target, artifact) in job.wanted_files() {
            let (folder, name) = (folders.key(target.format).to_owned(), target.name.clone());
            let record = Record { folder, name, scene: scene.name.clone(), hash: artifact.hash.clone() };
            ledger.add(record, target.present.as_deref());
        }
        ledger.save(&job.site.manifest.folder, &Format::ALL.map(|format| folders.key(format)));
    }
    drop(guard);
    let scenes = jobs.iter_mut().flat_map(|job| &mut job.scenes).filter(|scene| scene.wanted && !scene.refused);
    report.add(scenes.collect_vec().into_par_iter().filter_map(|scene| write(scene).err()).collect::<Vec<_>>());
}

/// A site's publish folders, with their names in the ledger.
struct Folders<'a>([(String, &'a Path); 2]);

impl<'a> Folders<'a> {
    fn of(job: &'a Job) -> Self {
        Self(Format::ALL.map(|format| (job.folder_key(format), job.folder(format))))
    }

    fn key(&self, format: Format) -> &str {
        &self.0[format as usize].0
    }

    /// Nothing for a file in a folder that this run does not publish to.
    fn path(&self, record: &Record) -> Option<PathBuf> {
        self.0.iter().find(|(key, _)| *key == record.folder).map(|(_, folder)| folder.join(&record.name))
    }
}

fn write(scene: &mut SceneJob) -> Result<(), Problem> {
    let changed = scene
        .files()
        .map(|(target, artifact)| artifact.bytes.clone().filter(|_| target.present.as_ref() != Some(&artifact.hash)));
    for (bytes, target) in changed.collect_vec().into_iter().zip(&mut scene.targets) {
        let Some(bytes) = bytes else { continue };
        disk::write(&target.path, &bytes).inspect_err(|_| scene.refused = true)?;
        target.written = true;
    }
    Ok(())
}

/// The recorded files that no scene of the site publishes now. A broken scene keeps what it had.
pub fn leftovers(job: &Job, ledger: &Ledger) -> Vec<(Record, PathBuf)> {
    let broken: FxHashSet<&str> =
        job.scenes.iter().filter(|scene| scene.finished().is_none()).map(|scene| scene.name.as_str()).collect();
    // A broken scene with no record may be an old one under a new name.
    let is_new = |name: &&str| !ledger.records().any(|record| record.scene == *name);
    if !job.sound || job.partial || broken.iter().any(is_new) {
        return Vec::new();
    }
    let folders = Folders::of(job);
    let targets = job.scenes.iter().flat_map(|scene| &scene.targets);
    let targets: FxHashSet<_> = targets.map(|target| (folders.key(target.format), target.name.as_str())).collect();
    ledger
        .records()
        .filter(|record| !targets.contains(&(&record.folder, &record.name)) && !broken.contains(record.scene.as_str()))
        .filter_map(|record| Some((record.clone(), folders.path(record)?)))
        .filter(|(_, path)| folders.0.iter().any(|(_, folder)| disk::resolve(path).starts_with(disk::resolve(folder))))
        .collect()
}

fn remove_if_ours(record: &Record, path: &Path, guard: &Guard) -> Result<bool, Problem> {
    // After a change of case only, the new output is the old file on some systems and another on the rest.
    let is_taken = || guard.claimed_as(path).is_some_and(|target| disk::resolve(target) == disk::resolve(path));
    if !holds(path, &record.hash) || is_taken() || guard.is_source(path) {
        return Ok(false);
    }
    fs::remove_file(path).map_err(|error| disk::failure("remove", path, &error))?;
    let subfolders = path.ancestors().skip(1).take(record.name.matches('/').count());
    let _ = subfolders.into_iter().try_for_each(fs::remove_dir);
    Ok(true)
}

pub fn holds(path: &Path, hash: &str) -> bool {
    disk::read(path).is_some_and(|bytes| measure::hash(&bytes) == hash)
}
