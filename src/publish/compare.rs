//! Whether the publish folders hold what the sources give.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;

use super::clashes::FilesInUse;
use super::deliver::leftovers;
use super::formats::SVG_MARKER;
use super::job::Job;
use crate::disk;
use crate::model::Format;
use crate::problem::Problem;

/// An error for each file that a build would write, and each that it would remove or that no scene gives any more.
pub fn compare(jobs: &[Job], every_site: bool) -> Vec<Problem> {
    let in_use = FilesInUse::new(jobs);
    let mut problems = Vec::new();
    for job in jobs {
        for (_, target, artifact) in job.wanted_files() {
            let fault = match &target.present {
                Some(hash) if *hash == artifact.hash => continue,
                Some(_) => "is not what its sources give",
                None => "has not been published",
            };
            problems.push(
                Problem::error(format!("`{}` {fault}", target.file.name))
                    .hint("run `pixpub build`")
                    .in_file(&target.file.path),
            );
        }
        let recorded = leftovers(job, &job.ledger()).into_iter();
        let recorded = recorded.filter(|(record, path)| record.matches(path) && !in_use.is_source(path));
        // A fresh clone has no ledger, so go by the marker on the SVGs.
        let marked = (every_site && jobs.iter().all(is_fully_known)).then(|| marked_svgs(job, &in_use));
        let strays = recorded.map(|(_, path)| path).filter(|path| in_use.output_at(path).is_none());
        for path in strays.chain(marked.into_iter().flatten()) {
            let message = format!("no scene gives `{}` any more", path.file_name().unwrap_or_default().display());
            problems.push(Problem::error(message).hint("delete it").in_file(path));
        }
    }
    problems
}

fn is_fully_known(job: &Job) -> bool {
    job.is_valid && !job.partial && job.scenes.iter().all(|scene| scene.compiled.is_some())
}

/// The SVGs beside a site's outputs that look published by pixpub, though no scene names them.
fn marked_svgs(job: &Job, in_use: &FilesInUse) -> Vec<PathBuf> {
    let folders = job.wanted_files().map(|(_, target, _)| disk::folder_of(&target.file.path));
    let folders = folders.chain([job.folder(Format::Svg)]).unique();
    let paths = folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")))
        .filter(|path| in_use.output_at(path).is_none())
        .filter(|path| disk::read(path).is_some_and(|bytes| has_marker(&bytes)))
        .sorted()
        .collect()
}

fn has_marker(svg: &[u8]) -> bool {
    roxmltree::Document::parse(&String::from_utf8_lossy(svg))
        .is_ok_and(|svg| svg.root_element().has_attribute(SVG_MARKER))
}
