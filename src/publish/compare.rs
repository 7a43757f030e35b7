//! Whether the publish folders hold what the sources give.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;

use super::Signature;
use super::deliver::{holds, leftovers};
use super::guard::Guard;
use super::job::{Format, Job};
use super::ledger::Ledger;
use crate::disk;
use crate::problem::Problem;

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

fn is_fully_known(job: &Job) -> bool {
    job.sound && !job.partial && job.scenes.iter().all(|scene| scene.compiled.is_some())
}

/// The unclaimed files beside a site's outputs whose root element has pixpub's signature.
fn marked_svgs(job: &Job, guard: &Guard) -> Vec<PathBuf> {
    let folders = job.wanted_files().map(|(_, target, _)| disk::folder_of(&target.path));
    let folders = folders.chain([job.folder(Format::Svg)]).unique();
    let paths = folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")))
        .filter(|path| guard.claimed_as(path).is_none())
        .filter(|path| disk::read(path).is_some_and(|bytes| Signature::Scene.is_on(&bytes)))
        .sorted()
        .collect()
}
