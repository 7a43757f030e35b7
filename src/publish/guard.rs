//! Where an output may not land: on another, outside its folder, on a source, or on somebody else's file.

use std::cell::{LazyCell, OnceCell};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::compile::Artifact;
use super::job::{Format, Job, SceneJob, Target};
use super::ledger::Ledger;
use super::{Report, Signature};
use crate::disk;
use crate::problem::Problem;

/// Knows every file that the sites of a run publish or read.
pub struct Guard<'a> {
    jobs: &'a [Job],
    /// Each target by its [`identity`], with the scenes that name it.
    claims: FxHashMap<String, Vec<(&'a Job, &'a SceneJob, &'a Target)>>,
    sources: OnceCell<FxHashSet<PathBuf>>,
}

impl<'a> Guard<'a> {
    pub fn new(jobs: &'a [Job]) -> Self {
        let mut claims: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut folders: FxHashMap<&Path, PathBuf> = FxHashMap::default();
        for job in jobs {
            for scene in &job.scenes {
                for target in &scene.targets {
                    let folder = disk::folder_of(&target.path);
                    let folder = folders.entry(folder).or_insert_with(|| disk::resolve(folder));
                    claims.entry(identity(folder, &target.path)).or_default().push((job, scene, target));
                }
            }
        }
        Self { jobs, claims, sources: OnceCell::new() }
    }

    /// The target that `path` is on a file system that ignores case.
    pub fn claimed_as(&self, path: &Path) -> Option<&Path> {
        let claims = self.claims.get(&identity(&disk::resolve(disk::folder_of(path)), path))?;
        claims.first().map(|(.., target)| target.path.as_path())
    }

    /// Whether a scene or an object, used or not, is made from this file.
    pub fn is_source(&self, path: &Path) -> bool {
        let sources = self.sources.get_or_init(|| {
            let read = |job: &Job| job.site.source_paths().into_iter().chain(job.budgets.tried.clone());
            self.jobs.iter().flat_map(read).map(|path| disk::resolve(&path)).collect()
        });
        sources.contains(&disk::resolve(path))
    }

    /// The scenes, by site and position, that must not be published.
    fn refusals(&self) -> Vec<(usize, usize, Problem)> {
        let shared = self.claims.values().filter(|claims| claims.len() > 1);
        let rivals: FxHashMap<&Path, _> =
            shared.flat_map(|claims| claims.iter().map(move |(.., target)| (target.path.as_path(), claims))).collect();
        let mut refusals = Vec::new();
        for (site, job) in self.jobs.iter().enumerate() {
            for (position, scene) in job.scenes.iter().enumerate().filter(|(_, scene)| scene.wanted) {
                for (target, artifact) in scene.files() {
                    let mut rivals = rivals.get(target.path.as_path()).into_iter().copied().flatten();
                    let problem = match rivals.find(|(_, other, _)| !std::ptr::eq(*other, scene)) {
                        Some(&rival) => Some(clash(job, target, rival)),
                        None => self.bad_landing(job, target, artifact),
                    };
                    refusals.extend(problem.map(|problem| (site, position, job.blame(scene, target, problem))));
                }
            }
        }
        refusals
    }

    fn bad_landing(&self, job: &Job, target: &Target, artifact: &Artifact) -> Option<Problem> {
        let refuse = |why: &str, hint: &str| Some(Problem::error(format!("`{}` {why}", target.name)).hint(hint));
        let lands_in = |folder: &Path| disk::resolve(disk::folder_of(&target.path)).starts_with(disk::resolve(folder));
        if target.name.contains('/') && !lands_in(job.folder(target.format)) {
            return refuse("leads through a link out of the publish folder", "remove the link, or choose another name");
        }
        if target.format == Format::Png {
            if self.jobs.iter().any(|job| lands_in(&job.site.folders()[0])) {
                return refuse("would land among the objects", "publish to a folder outside `objects/`");
            }
            if target.present.as_ref() != Some(&artifact.hash) && target.path.exists() && self.is_source(&target.path) {
                return refuse("would overwrite a picture that the site is made from", "choose another name");
            }
        }
        None
    }
}

/// Reports and drops each scene that has a file with nowhere safe to go.
pub fn refuse_unsafe(jobs: &mut [Job], report: &mut Report) {
    for (site, position, problem) in Guard::new(jobs).refusals() {
        jobs[site].scenes[position].refused = true;
        report.add([problem]);
    }
}

/// Reports and drops each scene that would overwrite a file that has neither pixpub's signature nor its name in the ledger.
pub fn refuse_foreign(job: &mut Job, report: &mut Report) {
    let ledger = LazyCell::new(|| Ledger::open(&job.ledger));
    let mut refused = FxHashSet::default();
    for (scene, target, artifact) in job.wanted_files() {
        let signature = if target.format == Format::Svg { Signature::Scene } else { Signature::Png };
        if target.present.as_ref() != Some(&artifact.hash)
            && let Err(problem) =
                signature.refuse_foreign(&target.path, &format!("rename the output of `{}`", scene.name))
            && ledger.versions(&job.folder_key(target.format), &target.name).next().is_none()
        {
            report.add([problem]);
            report.files_read.push(target.path.clone());
            refused.insert(scene.name.clone());
        }
    }
    job.scenes.iter_mut().for_each(|scene| scene.refused |= refused.contains(&scene.name));
}

fn clash(job: &Job, target: &Target, (other_job, scene, other): (&Job, &SceneJob, &Target)) -> Problem {
    let mut rival = format!("scene `{}`", scene.name);
    if !std::ptr::eq(job, other_job) {
        rival += &format!(" of `{}`", other_job.site.manifest.path.file_name().unwrap_or_default().display());
    }
    if other.name != target.name {
        rival += &format!(" (as `{}`, which some systems take for the same file)", other.name);
    }
    Problem::error(format!("`{}` is also published by {rival}", target.name)).hint("give each scene its own file name")
}

/// macOS and Windows ignore case, and macOS also how an accent is encoded.
fn identity(resolved_folder: &Path, path: &Path) -> String {
    let lower = resolved_folder.join(path.file_name().unwrap_or_default()).to_string_lossy().to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfc().collect() }
}
