//! The problems of a site as a whole, which compiling its scenes does not find.

use itertools::Itertools;
use rayon::prelude::*;

use super::Report;
use super::job::Job;
use crate::problem::Problem;
use crate::source;

pub fn unknown_scenes(jobs: &[Job], wanted: &[String]) -> Vec<Problem> {
    let known = jobs.iter().flat_map(|job| job.site.scene_names()).collect_vec();
    let mut problems = Vec::new();
    for name in wanted.iter().filter(|name| jobs.iter().all(|job| job.site.scene_path(name).is_none())) {
        let hint = source::suggest(name, known.iter().copied());
        let hint = hint.unwrap_or_else(|| "a scene's name is its file's, without the folder and the extension".into());
        problems.push(Problem::error(format!("there is no scene `{name}`")).hint(hint));
    }
    for job in jobs.iter().filter(|job| job.is_valid && job.scenes.is_empty()) {
        let warning = Problem::warning("this site has no scenes").in_file(&job.site.manifest.path);
        problems.push(warning.hint("put them in `scenes/` in its source folder"));
    }
    problems
}

pub fn shared_names(jobs: &[Job]) -> Vec<Problem> {
    let repeated = jobs.iter().map(|job| &job.site.manifest).duplicates_by(|manifest| &manifest.name);
    let warn = |manifest: &source::Manifest| {
        Problem::warning(format!("another site is also called `{}`", manifest.name))
            .hint("give each its own `name`, or scenes that share a name get mixed up on a page and in reports")
            .in_file(&manifest.path)
    };
    repeated.map(warn).collect()
}

/// Pictures in `objects/` that share a name. That is an error only where a scene uses the name, and else a warning.
pub fn pictures_sharing_a_name(job: &Job, report: &Report) -> Vec<Problem> {
    let clashes = job.site.unread_clashes().into_iter().filter(|clash| !report.problems.contains(clash));
    clashes.map(Problem::into_warning).collect()
}

pub fn object_problems(job: &Job) -> Vec<Problem> {
    job.site.object_names().into_par_iter().flat_map_iter(|name| job.site.object(name).problems).collect()
}

pub fn unused_budgets(jobs: &[Job]) -> Vec<Problem> {
    let targets = jobs.iter().flat_map(|job| &job.scenes).flat_map(|scene| &scene.targets);
    let outputs = targets.map(|target| target.file.name.as_str()).collect_vec();
    jobs.iter().flat_map(|job| job.budgets.unused(&outputs)).collect()
}
