//! Where an output may not land: on another output, outside its folder, on a source, or on somebody else's file.

use std::cell::{LazyCell, OnceCell};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::job::{Job, SceneJob, Target};
use super::neighbours::{self, NeighbourFile};
use super::{Report, Task};
use crate::disk::{self, Ledger, Sources};
use crate::model::Format;
use crate::problem::Problem;
use crate::source::file_identity;

/// Every file that the sites of a run, and their neighbours, publish or read.
pub struct FilesInUse<'a> {
    jobs: &'a [Job],
    /// Each target by its [`identity`], with the scenes that name it.
    targets: FxHashMap<String, Vec<(&'a Job, &'a SceneJob, &'a Target)>>,
    sources: OnceCell<Vec<Sources<'a>>>,
    neighbours: OnceCell<FxHashMap<String, NeighbourFile>>,
}

impl<'a> FilesInUse<'a> {
    pub fn new(jobs: &'a [Job]) -> Self {
        let mut targets: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut folders: FxHashMap<&Path, PathBuf> = FxHashMap::default();
        for job in jobs {
            for scene in &job.scenes {
                for target in &scene.targets {
                    let folder = disk::folder_of(&target.file.path);
                    let folder = folders.entry(folder).or_insert_with(|| disk::resolve(folder));
                    targets.entry(identity_in(folder, &target.file.path)).or_default().push((job, scene, target));
                }
            }
        }
        Self { jobs, targets, sources: OnceCell::new(), neighbours: OnceCell::new() }
    }

    /// The output, of any site, that is the same file as `path` on a system that ignores case.
    pub fn output_at(&self, path: &Path) -> Option<&Path> {
        let own = self.targets.get(&identity(path)).map(|targets| targets[0].2.file.path.as_path());
        own.or_else(|| Some(&self.neighbour_at(path)?.path))
    }

    /// Whether a scene or an object, used or not, is made from this file.
    pub fn is_source(&self, path: &Path) -> bool {
        let sources = self.sources.get_or_init(|| self.jobs.iter().map(|job| Sources::of(&job.site)).collect());
        sources.iter().any(|site| site.contains(path))
    }

    fn neighbour_at(&self, path: &Path) -> Option<&NeighbourFile> {
        let outputs = || neighbours::outputs(self.jobs).into_iter().map(|output| (identity(&output.path), output));
        self.neighbours.get_or_init(|| outputs().collect()).get(&identity(path))
    }

    /// The scenes that must not be published, by site and position, each with the file at fault.
    fn refusals(&self, task: Task) -> Vec<(usize, usize, PathBuf, Problem)> {
        let shared = self.targets.values().filter(|users| users.len() > 1);
        let rivals: FxHashMap<&Path, _> = shared
            .flat_map(|users| users.iter().map(move |(.., target)| (target.file.path.as_path(), users)))
            .collect();
        let mut refusals = Vec::new();
        for (site, job) in self.jobs.iter().enumerate() {
            let ledger = LazyCell::new(|| job.ledger());
            for (position, scene) in job.scenes.iter().enumerate().filter(|(_, scene)| scene.wanted) {
                for (target, artifact) in scene.files() {
                    let replaces = target.present.as_ref().is_some_and(|present| *present != artifact.hash);
                    let mut rivals = rivals.get(target.file.path.as_path()).into_iter().copied().flatten();
                    let rival = rivals.find(|(_, other, _)| !std::ptr::eq(*other, scene));
                    let problem = rival.map(|&rival| clash(job, target, rival));
                    let problem = problem.or_else(|| self.bad_place(job, target, replaces));
                    let problem = problem.map(|problem| job.locate(scene, target, problem)).or_else(|| {
                        (replaces && task != Task::Report).then(|| self.occupied(target, &ledger)).flatten()
                    });
                    refusals.extend(problem.map(|problem| (site, position, target.file.path.clone(), problem)));
                }
            }
        }
        refusals
    }

    fn bad_place(&self, job: &Job, target: &Target, replaces: bool) -> Option<Problem> {
        let refuse = |why: &str, hint: &str| Some(Problem::error(format!("`{}` {why}", target.file.name)).hint(hint));
        let lands_in =
            |folder: &Path| disk::resolve(disk::folder_of(&target.file.path)).starts_with(disk::resolve(folder));
        if target.file.name.contains('/') && !lands_in(job.folder(target.format)) {
            return refuse("leads through a link out of the publish folder", "remove the link, or choose another name");
        }
        // An SVG is never read as a source.
        if target.format != Format::Svg {
            if self.jobs.iter().any(|job| lands_in(&job.site.folders()[0])) {
                return refuse("would land among the objects", "publish to a folder outside `objects/`");
            }
            if replaces && self.is_source(&target.file.path) {
                return refuse("would overwrite a picture that the site is made from", "choose another name");
            }
        }
        None
    }

    /// Why the file that is at the target now may not be replaced.
    fn occupied(&self, target: &Target, ledger: &Ledger) -> Option<Problem> {
        let unproven = target.file.unproven_content(ledger).transpose()?;
        let Some(other) = self.neighbour_at(&target.file.path) else { return unproven.err() };
        let (name, manifest) = (&target.file.name, disk::shown(&other.manifest));
        let problem = Problem::error(format!("`{name}` is also published by scene `{}` of `{manifest}`", other.scene));
        let hint = "give each scene its own file name, or delete the file to let this site take the name";
        Some(problem.hint(hint).in_file(&target.file.path))
    }
}

/// Reports and drops each scene that has a file with nowhere safe to go.
pub fn refuse_unsafe(jobs: &mut [Job], task: Task, report: &mut Report) {
    for (site, position, path, problem) in FilesInUse::new(jobs).refusals(task) {
        jobs[site].refuse(position, problem, report);
        // So that `watch` builds again once the file is out of the way.
        report.files_read.push(path);
    }
}

fn clash(job: &Job, target: &Target, (other_job, scene, other): (&Job, &SceneJob, &Target)) -> Problem {
    let (name, other_name) = (&target.file.name, &other.file.name);
    let mut rival = format!("scene `{}`", scene.name);
    if !std::ptr::eq(job, other_job) {
        rival += &format!(" of `{}`", other_job.site.manifest.path.file_name().unwrap_or_default().display());
    }
    if other_name != name {
        rival += &format!(" (as `{other_name}`, which some systems take for the same file)");
    }
    Problem::error(format!("`{name}` is also published by {rival}")).hint("give each scene its own file name")
}

/// The [`file_identity`] of a path, with the links among its folders followed.
fn identity(path: &Path) -> String {
    identity_in(&disk::resolve(disk::folder_of(path)), path)
}

fn identity_in(resolved_folder: &Path, path: &Path) -> String {
    file_identity(resolved_folder.join(path.file_name().unwrap_or_default()))
}
