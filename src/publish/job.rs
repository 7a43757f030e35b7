//! One site on its way through a run: each scene taken from the cache or compiled.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::budgets::{Budgets, Measure};
use super::cache::Cache;
use super::compile::{Artifact, Compiled, brotli_size, compile};
use super::{Options, Report, SceneName, Status, Task};
use crate::disk::{self, Destination, Ledger, Store};
use crate::model::Format;
use crate::problem::Problem;
use crate::source::{Files, Input, Manifest, Site};

pub struct Job {
    pub site: Site,
    /// The site as a whole has no error, so its list of scenes can be trusted.
    pub is_valid: bool,
    /// The run was asked for some scenes by name.
    pub partial: bool,
    pub budgets: Budgets,
    ledger: PathBuf,
    pub store: Store,
    pub cache: Option<Cache>,
    /// All of the site's scenes, by name.
    pub scenes: Vec<SceneJob>,
}

#[derive(Default)]
pub struct SceneJob {
    pub name: String,
    /// The run was asked for this scene. The others matter only for their files' names and the total.
    pub wanted: bool,
    /// The files that the scene names, as far as they are known.
    pub targets: Vec<Target>,
    /// Absent for a broken scene, and for an unwanted one that nothing needs.
    pub compiled: Option<Compiled>,
    pub problems: Vec<Problem>,
    /// The scene compiled, but its files may not or could not be written.
    pub refused: bool,
    /// What the scene was compiled from. Absent when it came from the cache, or was not loaded.
    pub inputs: Option<Vec<Input>>,
}

/// A file that a scene publishes.
pub struct Target {
    pub format: Format,
    pub file: Destination,
    /// The hash of the file that is there now, for a scene that the run was asked for.
    pub present: Option<String>,
    pub written: bool,
}

impl Job {
    pub fn open(manifest: &Path, options: &Options, files: &Files, report: &mut Report) -> Option<Self> {
        let opened = Site::open(manifest, files.clone());
        let mut is_valid = !opened.problems.iter().any(Problem::is_error);
        report.add(opened.problems);
        let Some(mut site) = opened.value else {
            let paths = opened.inputs.iter().filter_map(Input::file);
            report.files_read.extend(paths.map(|path| crate::source::tidy(&disk::folder_of(manifest).join(path))));
            return None;
        };
        site.manifest.flat |= options.flat;
        if let Some(out) = &options.out {
            (site.manifest.dir, site.manifest.images) = (out.clone(), out.clone());
        }
        let (budgets, problems) = Budgets::load(&site.manifest, options.budgets.as_deref(), files);
        report.add(problems);

        let (cache, ledger) = state_paths(&site.manifest, options);
        if is_valid && !site.has_scenes_folder() {
            is_valid = false;
            report.add([no_scenes_folder(&site, &Ledger::open(&ledger, &site.manifest.folder))]);
        }
        let cache = (options.task == Task::Build && !options.no_cache).then(|| Cache::open(&cache, &site));
        let scene = |name: &str| {
            let wanted = options.scenes.is_empty()
                || options.scenes.iter().any(|wanted| site.scene_path(wanted) == site.scene_path(name));
            SceneJob { name: name.to_owned(), wanted, ..SceneJob::default() }
        };
        let store = Store::of_site(&site.manifest, &options.cache_folder(manifest));
        let scenes = site.scene_names().into_iter().map(scene).collect();
        Some(Self { site, is_valid, partial: !options.scenes.is_empty(), budgets, ledger, store, cache, scenes })
    }

    pub fn folder(&self, format: Format) -> &Path {
        format.folder(&self.site.manifest)
    }

    pub fn name_of(&self, scene: &SceneJob) -> SceneName {
        SceneName { site: self.site.manifest.name.clone(), scene: scene.name.clone() }
    }

    /// Drops the scene at `position`, because one of its files may not or could not be written.
    pub fn refuse(&mut self, position: usize, problem: Problem, report: &mut Report) {
        self.scenes[position].refused = true;
        report.add_for(self.name_of(&self.scenes[position]), Status::Failed, problem);
    }

    pub fn ledger(&self) -> Ledger {
        Ledger::open(&self.ledger, &self.site.manifest.folder)
    }

    /// The scenes that the run was asked for, with their files.
    pub fn wanted_files(&self) -> impl Iterator<Item = (&SceneJob, &Target, &Artifact)> {
        let wanted = self.scenes.iter().filter(|scene| scene.is_to_publish());
        wanted.flat_map(|scene| scene.files().map(move |(target, artifact)| (scene, target, artifact)))
    }

    /// Fills in the scenes that the cache can supply.
    pub fn reuse(&mut self, options: &Options) {
        let mut scenes = std::mem::take(&mut self.scenes);
        scenes.par_iter_mut().for_each(|scene| {
            if let Some(reused) = self.reused(scene, options) {
                *scene = reused;
            }
        });
        self.scenes = scenes;
    }

    fn reused(&self, scene: &SceneJob, options: &Options) -> Option<SceneJob> {
        let cache = self.cache.as_ref()?;
        let (mut compiled, problems) = cache.get(&scene.name, &self.site)?;
        if compiled.brotli.is_none() && self.needs_brotli(&compiled, options) {
            return None;
        }
        let mut targets = Vec::new();
        for artifact in &mut compiled.files {
            let target = self.target(artifact.format, &artifact.name, scene.wanted);
            if scene.wanted && !target.holds(artifact) {
                artifact.bytes = Some(cache.bytes(&artifact.hash)?.into());
            }
            targets.push(target);
        }
        let (name, wanted) = (scene.name.clone(), scene.wanted);
        Some(SceneJob { name, wanted, targets, compiled: Some(compiled), problems, ..SceneJob::default() })
    }

    fn compiled(&self, scene: &SceneJob, options: &Options) -> SceneJob {
        let mut done = SceneJob { name: scene.name.clone(), wanted: scene.wanted, ..SceneJob::default() };
        let outputs = if scene.wanted || !self.budgets.for_total().is_empty() {
            let loaded = self.site.scene(&scene.name);
            (done.problems, done.inputs) = (loaded.problems, Some(loaded.inputs));
            let Some(file) = loaded.value else { return done };
            done.compiled = compile(&self.site.manifest, &scene.name, &file, options.task, &mut done.problems);
            file.outputs
        } else {
            self.site.outputs(&scene.name)
        };
        let targets = outputs.iter().map(|output| self.target(output.format, &output.name, scene.wanted));
        SceneJob { targets: targets.collect(), ..done }
    }

    fn target(&self, format: Format, name: &str, look: bool) -> Target {
        let file = Destination::new(self.folder(format), name, format.marker());
        let present = look.then(|| disk::read(&file.path)).flatten().map(|bytes| disk::hash(&bytes));
        Target { format, file, present, written: false }
    }

    fn needs_brotli(&self, compiled: &Compiled, options: &Options) -> bool {
        compiled.svg().is_some_and(|svg| {
            let rules = || [self.budgets.for_svg(&svg.name), self.budgets.for_total()];
            options.task == Task::Report || rules().iter().any(|rule| rule.limits(Measure::Brotli))
        })
    }

    /// Brotli takes longer than compiling, so it waits until the files are published.
    pub fn measure_brotli(&mut self, options: &Options) {
        let mut scenes = std::mem::take(&mut self.scenes);
        let compiled = scenes.iter_mut().filter_map(|scene| scene.compiled.as_mut());
        let waiting = compiled.filter(|compiled| compiled.brotli.is_none() && self.needs_brotli(compiled, options));
        waiting.collect_vec().into_par_iter().with_max_len(1).for_each(|compiled| {
            compiled.brotli = compiled.svg().and_then(|svg| svg.bytes.as_deref()).map(brotli_size);
        });
        self.scenes = scenes;
    }

    pub fn save_cache(&mut self) {
        let Some(mut cache) = self.cache.take() else { return };
        for scene in &self.scenes {
            if let (Some(inputs), Some(compiled)) = (&scene.inputs, &scene.compiled) {
                cache.insert(&scene.name, &self.site, inputs, compiled, &scene.problems);
            }
        }
        cache.save();
    }

    /// Puts a problem at the place where a scene names one of its files.
    pub fn locate(&self, scene: &SceneJob, target: &Target, problem: Problem) -> Problem {
        let outputs = self.site.outputs(&scene.name);
        problem.near(outputs.iter().find(|output| output.name == target.file.name).map(|output| &output.place))
    }
}

impl SceneJob {
    pub fn finished(&self) -> Option<&Compiled> {
        self.compiled.as_ref().filter(|_| !self.refused)
    }

    pub fn is_to_publish(&self) -> bool {
        self.wanted && !self.refused
    }

    /// The compiled files, each with its target.
    pub fn files(&self) -> impl Iterator<Item = (&Target, &Artifact)> {
        self.targets.iter().zip(self.compiled.iter().flat_map(|compiled| &compiled.files))
    }
}

impl Target {
    pub fn holds(&self, artifact: &Artifact) -> bool {
        self.present.as_ref() == Some(&artifact.hash)
    }
}

/// A warning, since a new site may have no scenes yet; but an error if this site seems to have mislaid some.
fn no_scenes_folder(site: &Site, ledger: &Ledger) -> Problem {
    let message = "the source folder has no `scenes/`";
    let problem = match site.misspelt_scenes_folder() {
        Some(folder) => Problem::error(message).hint(format!("rename `{folder}/` to `scenes/`")),
        None if ledger.records().next().is_some() => {
            Problem::error(message).hint("bring it back, or make an empty one to have the old outputs removed")
        }
        None => Problem::warning(message).hint("put the site's scenes there"),
    };
    problem.in_file(&site.manifest.path)
}

/// Where a site's cache and its ledger are, in a folder that other sites may share.
///
/// The cache is named after the site, so that any checkout finds it; a mix-up of caches costs only time. The ledger lets
/// pixpub delete files, so it is named after the manifest's path, which no other site has.
fn state_paths(manifest: &Manifest, options: &Options) -> (PathBuf, PathBuf) {
    let folder = options.cache_folder(&manifest.path);
    let site = options.cache_dir.as_ref().map_or("", |_| &manifest.name);
    let name = format!("{}/{site}", manifest.path.file_name().unwrap_or_default().display());
    let place = disk::relative(&disk::resolve(&manifest.path), &disk::resolve(&folder));
    let path = |identity: String, kind| folder.join(format!("{:.12}.{kind}", disk::hash(identity.as_bytes())));
    (path(name, "cache"), path(place, "ledger"))
}

/// Compiles every scene that the cache did not supply.
pub fn compile_missing(jobs: &mut [Job], options: &Options, progress: &(dyn Fn(usize) + Sync)) {
    let missing = jobs.iter().enumerate().flat_map(|(site, job)| {
        job.scenes.iter().positions(|scene| scene.compiled.is_none()).map(move |scene| (site, scene))
    });
    // The largest go first, so that no thread is left with one when the others are done.
    let missing = missing.sorted_by_cached_key(|&(site, scene)| {
        let path = jobs[site].site.scene_path(&jobs[site].scenes[scene].name);
        Reverse(path.and_then(|path| path.metadata().ok()).map(|file| file.len()))
    });
    let count = missing.len();
    let compile = |(site, scene): (usize, usize)| {
        let done = jobs[site].compiled(&jobs[site].scenes[scene], options);
        progress(count);
        (site, scene, done)
    };
    for (site, scene, done) in missing.par_bridge().map(compile).collect::<Vec<_>>() {
        jobs[site].scenes[scene] = done;
    }
}
