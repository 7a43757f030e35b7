//! Sites to their published files: parallel builds, the cache and budgets.
//!
//! [`run`] opens each site as a `job`, takes what it can from the `cache` and has `compile` make the rest, in each of the
//! `formats`. `clashes` drops the scenes whose files have nowhere safe to go. Then `deliver` writes the files, or
//! `compare` checks them, and `summary` enters sizes and budgets in the [`Report`].

mod budgets;
mod cache;
mod clashes;
mod compare;
mod compile;
mod deliver;
mod formats;
mod index;
mod job;
mod memory;
mod neighbours;
mod report;
mod site_checks;
mod summary;
mod verify;

use std::path::{Path, PathBuf};

pub use budgets::{Gauge, Measure};
#[cfg(feature = "fuzzing")]
pub use compile::compile as compile_scene;
pub use compile::svg_options;
use itertools::Itertools;
use job::Job;
pub use memory::compile;
pub use report::{Cost, Output, Published, Report, SceneName, Status, Total, Unpublished};

use crate::disk::{self, Kept};
use crate::problem::Problem;
use crate::source::{self, Files};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Task {
    /// Publish. Only this task writes anything, or uses the cache.
    #[default]
    Build,
    /// Look for every problem and, with `published`, compare the publish folder with the sources.
    Check { published: bool },
    /// Measure brotli and what the bytes are spent on.
    Report,
}

/// What to do with a site.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub task: Task,
    /// The scenes to work on. Empty for all.
    pub scenes: Vec<String>,
    /// In place of the manifests' publish folders.
    pub out: Option<PathBuf>,
    pub flat: bool,
    /// In place of the nearest `budgets.toml`.
    pub budgets: Option<PathBuf>,
    pub no_cache: bool,
    /// In place of `.pixpub/`.
    pub cache_dir: Option<PathBuf>,
    /// Where a build also writes an index of its outputs.
    pub index: Option<PathBuf>,
}

impl Options {
    fn with_absolute_paths(&self) -> Self {
        let paths = [&self.out, &self.budgets, &self.cache_dir, &self.index];
        let [out, budgets, cache_dir, index] = paths.map(|path| path.as_deref().map(source::tidy));
        Self { out, budgets, cache_dir, index, ..self.clone() }
    }

    fn cache_folder(&self, manifest: &Path) -> PathBuf {
        self.cache_dir.clone().unwrap_or_else(|| disk::state_folder(manifest))
    }
}

/// Does the task for the sites of `manifests`, as they are on disk.
pub fn run(manifests: &[PathBuf], options: &Options) -> Report {
    run_with(manifests, options, &Files::default(), &|_| {})
}

/// Like [`run`], through `files`. After each scene that it compiles, it calls `progress` with how many there are in all.
pub fn run_with(manifests: &[PathBuf], options: &Options, files: &Files, progress: &(dyn Fn(usize) + Sync)) -> Report {
    let options = &options.with_absolute_paths();
    let mut report = Report { files_read: manifests.to_vec(), several_sites: manifests.len() > 1, ..Report::default() };
    let _locks = (options.task == Task::Build).then(|| lock(manifests, options, &mut report));
    let mut jobs = manifests.iter().filter_map(|path| Job::open(path, options, files, &mut report)).collect_vec();
    if jobs.len() == manifests.len() {
        report.add(site_checks::unknown_scenes(&jobs, &options.scenes));
        report.complete = jobs.iter().all(|job| job.site.has_scenes_folder());
    }
    report.add(site_checks::shared_names(&jobs));
    jobs.iter_mut().for_each(|job| job.reuse(options));
    job::compile_missing(&mut jobs, options, progress);
    for job in &jobs {
        report.add(job.scenes.iter().filter(|scene| scene.wanted).flat_map(|scene| scene.problems.clone()));
        if matches!(options.task, Task::Check { .. }) && !job.partial {
            report.add(site_checks::object_problems(job));
            report.add(site_checks::pictures_sharing_a_name(job, &report));
        }
    }
    clashes::refuse_unsafe(&mut jobs, options.task, &mut report);
    let every_site = report.complete && has_every_sibling(manifests);
    if every_site && report.status == Status::Fine {
        report.add(site_checks::unused_budgets(&jobs));
    }
    match options.task {
        Task::Build => {
            deliver::deliver(&mut jobs, &mut report);
            neighbours::register(&jobs);
        }
        Task::Check { published: true } => report.add(compare::compare(&jobs, every_site)),
        _ => {}
    }
    for job in &mut jobs {
        job.measure_brotli(options);
        job.save_cache();
        summary::summarise(job, &mut report);
        report.files_read.extend(job.site.paths_read().into_iter().chain(job.budgets.tried.clone()));
        report.folders_listed.extend(job.site.folders());
    }
    if let (Task::Build, Some(path), [first, ..]) = (options.task, &options.index, &jobs[..]) {
        let written = index::write(path, &jobs, &report, options, &first.store);
        report.index = written.is_ok().then(|| path.clone());
        report.add(written.map_or_else(Vec::from, Kept::warnings));
    }
    // An object's problem comes with every scene that uses it.
    report.problems = std::mem::take(&mut report.problems).into_iter().unique().collect();
    report
}

/// A site on a read-only disk can still be built, so a folder that cannot be locked is only a warning.
fn lock(manifests: &[PathBuf], options: &Options, report: &mut Report) -> Vec<std::fs::File> {
    let folders = manifests.iter().map(|manifest| options.cache_folder(manifest)).sorted().dedup();
    let (locks, failures): (_, Vec<Problem>) = folders.map(|folder| disk::lock(&folder)).partition_result();
    let hint = "the build goes on without keeping a cache; `--cache-dir` names another folder";
    let warn = |problem: Problem| problem.hint(hint).into_warning();
    report.add(failures.into_iter().filter(|_| !options.no_cache).map(warn));
    locks
}

/// Whether the run has every manifest of `manifests/`. Only then can it call a shared budget or published file unused.
fn has_every_sibling(manifests: &[PathBuf]) -> bool {
    let [only] = manifests else { return true };
    let siblings = || source::find_manifests(Some(&disk::site_root(only))).map_or(1, |all| all.len());
    !disk::folder_of(only).ends_with("manifests") || siblings() == 1
}
