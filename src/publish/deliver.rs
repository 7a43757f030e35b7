//! Bringing the publish folders up to date, or finding out whether they are.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::guard::Guard;
use super::job::{Format, Job, SceneJob};
use super::ledger::{Ledger, Record};
use super::{Mark, Report, disk, measure};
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

/// An error for each file that a build would write, and each that it would remove or that no scene gives any more.
pub fn compare(jobs: &[Job], every_site: bool) -> Vec<Problem> {
    let guard = Guard::new(jobs);
    let mut problems = Vec::new();
    for job in jobs {
        for (_, target, artifact) in job.wanted_files() {
            let fault = match &target.present {
                Some(hash) if *hash == artifact.hash => continue,
                Some(_) => "is not what its sources give",
                None => "has not been published",
            };
            problems.push(
                Problem::error(format!("`{}` {fault}", target.name)).hint("run `pixpub build`").in_file(&target.path),
            );
        }
        let recorded = leftovers(job, &Ledger::open(&job.ledger)).into_iter();
        let recorded = recorded.filter(|(record, path)| holds(path, &record.hash) && !guard.is_source(path));
        // A fresh clone has no ledger, but the SVGs say who made them.
        let marked = (every_site && jobs.iter().all(is_fully_known)).then(|| marked_svgs(job, &guard));
        let strays = recorded.map(|(_, path)| path).filter(|path| guard.claimed_as(path).is_none());
        for path in strays.chain(marked.into_iter().flatten()) {
            let message = format!("no scene gives `{}` any more", path.file_name().unwrap_or_default().display());
            problems.push(Problem::error(message).hint("delete it").in_file(path));
        }
    }
    problems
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
fn leftovers(job: &Job, ledger: &Ledger) -> Vec<(Record, PathBuf)> {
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

fn holds(path: &Path, hash: &str) -> bool {
    disk::read(path).is_some_and(|bytes| measure::hash(&bytes) == hash)
}

fn is_fully_known(job: &Job) -> bool {
    job.sound && !job.partial && job.scenes.iter().all(|scene| scene.compiled.is_some())
}

/// The unclaimed files beside a site's outputs whose root element has pixpub's mark.
fn marked_svgs(job: &Job, guard: &Guard) -> Vec<PathBuf> {
    let folders = job.wanted_files().map(|(_, target, _)| disk::folder_of(&target.path));
    let folders = folders.chain([job.folder(Format::Svg)]).unique();
    let paths = folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")))
        .filter(|path| guard.claimed_as(path).is_none())
        .filter(|path| disk::read(path).is_some_and(|bytes| Mark::Scene.is_on(&bytes)))
        .sorted()
        .collect()
}
