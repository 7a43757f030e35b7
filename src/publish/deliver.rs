//! Bringing the publish folders up to date.

use std::path::PathBuf;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Report;
use super::clashes::FilesInUse;
use super::job::{Job, SceneJob};
use crate::disk::{self, Kept, Ledger, Record};
use crate::model::Format;
use crate::problem::Problem;

/// Removes the outputs of scenes that are gone, and writes those that changed.
pub fn deliver(jobs: &mut [Job], report: &mut Report) {
    let mut ledgers = jobs.iter().map(Job::ledger).collect_vec();
    hand_over(jobs, &mut ledgers);
    remove_leftovers(jobs, &mut ledgers, report);
    let kept = jobs.iter_mut().zip(&mut ledgers).flat_map(|(job, ledger)| make_room(job, ledger, report)).collect_vec();
    report.add(Kept::warnings(kept));
    ledgers.iter().for_each(Ledger::save);
    for job in jobs {
        let scenes = job.scenes.par_iter_mut().enumerate().filter(|(_, scene)| scene.is_to_publish());
        let failures: Vec<_> = scenes.filter_map(|(position, scene)| Some((position, write(scene).err()?))).collect();
        failures.into_iter().for_each(|(position, problem)| job.refuse(position, problem, report));
    }
}

/// The recorded files that no scene of the site publishes now. A broken scene keeps the files that it had.
pub fn leftovers(job: &Job, ledger: &Ledger) -> Vec<(Record, PathBuf)> {
    let broken: FxHashSet<&str> =
        job.scenes.iter().filter(|scene| scene.finished().is_none()).map(|scene| scene.name.as_str()).collect();
    // A broken scene with no record may be an old scene under a new name.
    let is_new = |name: &&str| !ledger.records().any(|record| record.origin == *name);
    if !job.is_valid || job.partial || broken.iter().any(is_new) {
        return Vec::new();
    }
    let targets = job.scenes.iter().flat_map(|scene| &scene.targets);
    let targets: FxHashSet<&PathBuf> = targets.map(|target| &target.file.path).collect();
    let is_inside =
        |path| Format::published().any(|format| disk::resolve(path).starts_with(disk::resolve(job.folder(format))));
    let mut recorded = recorded_files(job, ledger).collect_vec();
    recorded.retain(|(record, path)| !targets.contains(path) && !broken.contains(record.origin.as_str()));
    recorded
        .iter()
        .filter(|(_, path)| is_inside(path))
        .map(|(record, path)| ((*record).clone(), path.clone()))
        .collect()
}

/// The ledger's files in the folders that this run publishes to.
fn recorded_files<'a>(job: &'a Job, ledger: &'a Ledger) -> impl Iterator<Item = (&'a Record, PathBuf)> {
    let folders = Format::published().map(|format| job.folder(format)).unique();
    folders.flat_map(|folder| ledger.records_in(folder).map(|record| (record, folder.join(&record.name))))
}

/// When an output passes from one site of the run to another, so does the proof that pixpub wrote the present file.
fn hand_over(jobs: &[Job], ledgers: &mut [Ledger]) {
    for (site, job) in jobs.iter().enumerate().filter(|_| jobs.len() > 1) {
        for (scene, target, _) in job.wanted_files() {
            let was_written = |hash: &&String| ledgers.iter().any(|ledger| ledger.wrote(&target.file, hash));
            if let Some(hash) = target.present.as_ref().filter(was_written) {
                ledgers[site].record(&target.file, &scene.name, hash);
            }
        }
    }
}

fn remove_leftovers(jobs: &[Job], ledgers: &mut [Ledger], report: &mut Report) {
    let in_use = std::cell::LazyCell::new(|| FilesInUse::new(jobs));
    for (job, ledger) in jobs.iter().zip(ledgers) {
        disk::sweep(&recorded_files(job, ledger).map(|(_, path)| path).collect_vec());
        for (record, path) in leftovers(job, ledger) {
            // After a change of case only, the new output is the old file on some systems and another on the rest.
            let is_output = in_use.output_at(&path).is_some_and(|output| disk::resolve(output) == disk::resolve(&path));
            match if is_output || in_use.is_source(&path) { Ok(false) } else { disk::remove_output(&record, &path) } {
                Ok(removed) => {
                    ledger.forget(&record);
                    report.removed.extend(removed.then_some(path));
                }
                Err(problem) => report.add([problem]),
            }
        }
    }
}

/// Keeps what the site's outputs would destroy, and records the outputs. A scene for which that fails is dropped.
fn make_room(job: &mut Job, ledger: &mut Ledger, report: &mut Report) -> Vec<Kept> {
    let mut kept = Vec::new();
    for position in job.scenes.iter().positions(SceneJob::is_to_publish).collect_vec() {
        let scene = &job.scenes[position];
        let outcome = scene.files().try_for_each(|(target, artifact)| {
            if !target.holds(artifact) {
                kept.extend(target.file.make_room(ledger, &job.store.kept)?);
            }
            ledger.record(&target.file, &scene.name, &artifact.hash);
            Ok(())
        });
        if let Err(problem) = outcome {
            job.refuse(position, problem, report);
        }
    }
    kept
}

fn write(scene: &mut SceneJob) -> Result<(), Problem> {
    let changed = scene.files().map(|(target, artifact)| artifact.bytes.clone().filter(|_| !target.holds(artifact)));
    for (bytes, target) in changed.collect_vec().into_iter().zip(&mut scene.targets) {
        let Some(bytes) = bytes else { continue };
        disk::write(&target.file.path, &bytes)?;
        target.written = true;
    }
    Ok(())
}
