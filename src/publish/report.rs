//! The one value that a run gives. The terminal, JSON, Markdown and HTML are views of it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::budgets::Gauge;
use crate::problem::Problem;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub status: Status,
    /// The SVGs, by site and then by scene.
    pub outputs: Vec<Output>,
    /// The other files: pictures and films.
    pub images: Vec<Published>,
    /// The scenes that have no `output`.
    pub unpublished: Vec<Unpublished>,
    /// The scenes that an error kept from being published.
    pub broken: Vec<SceneName>,
    pub totals: Vec<Total>,
    /// Old outputs that this build deleted.
    pub removed: Vec<PathBuf>,
    pub problems: Vec<Problem>,
    /// Those of the `problems` that refuse a scene's files or find them over a budget, each with its scene.
    #[serde(skip)]
    pub output_problems: Vec<(SceneName, Problem)>,
    /// The index, if this build brought one up to date.
    #[serde(skip)]
    pub index: Option<PathBuf>,
    /// What could change the result: each file that was read or looked for.
    #[serde(skip)]
    pub files_read: Vec<PathBuf>,
    /// The folders in which a new file could change the result.
    #[serde(skip)]
    pub folders_listed: Vec<PathBuf>,
    /// Every manifest and scenes folder could be read, so no scene is unaccounted for.
    #[serde(skip)]
    pub complete: bool,
    #[serde(skip)]
    pub several_sites: bool,
}

/// How a command ended, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Fine,
    OverBudget,
    Failed,
}

#[derive(Clone, Debug, Serialize)]
pub struct Output {
    #[serde(flatten)]
    pub file: Published,
    pub gzip: u64,
    /// Slow to measure, so only in a report or under a brotli budget.
    pub brotli: Option<u64>,
    #[serde(serialize_with = "as_map")]
    pub copies: Vec<(String, usize)>,
    /// As a browser holds them, with a clone for each `<use>`.
    pub elements: usize,
    pub animations: usize,
    /// Frames a second in which the picture changes.
    pub redraws: usize,
    /// What a Content-Security-Policy must list for the SVG to move when it is inline. A still scene needs none.
    pub style_hash: Option<String>,
    /// Only in a report: largest first, adding up to the raw size.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub costs: Vec<Cost>,
    /// Only in a report: the SVG, with one variant of each run.
    #[serde(skip)]
    pub preview: Option<Arc<str>>,
}

/// What SVGs and images have in common.
#[derive(Clone, Debug, Serialize)]
pub struct Published {
    pub site: String,
    pub scene: String,
    /// Its name in the publish folder.
    pub output: String,
    /// The name that reports show: see [`Report::label`].
    #[serde(skip)]
    pub label: String,
    pub path: PathBuf,
    /// BLAKE3, in hex.
    pub hash: String,
    pub view_box: [i32; 4],
    /// In pixels: the viewBox's, times the scale.
    pub width: u32,
    pub height: u32,
    pub raw: u64,
    /// The scene was not compiled.
    pub cached: bool,
    /// This run changed the file.
    pub written: bool,
    /// Every limit that applies.
    pub budgets: Vec<Gauge>,
    /// The limits that the file is over.
    pub over_budget: Vec<Gauge>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SceneName {
    pub site: String,
    pub scene: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Unpublished {
    pub site: String,
    pub scene: String,
    #[serde(serialize_with = "as_map")]
    pub copies: Vec<(String, usize)>,
}

/// The sum over one site's SVGs, with the last good ones of its broken scenes.
#[derive(Clone, Debug, Serialize)]
pub struct Total {
    pub site: String,
    pub raw: u64,
    pub gzip: u64,
    pub brotli: Option<u64>,
    /// The raw bytes of the SVGs and the images together.
    pub all_files: u64,
    pub budgets: Vec<Gauge>,
    pub over_budget: Vec<Gauge>,
}

/// Raw bytes of an SVG, and what they are spent on.
#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    /// `object`, `motion`, `copies`, `groups` or `document`.
    pub kind: &'static str,
    /// The object's name, if `kind` is `object`.
    pub name: Option<String>,
    pub bytes: u64,
}

impl Report {
    pub fn failure(problems: Vec<Problem>) -> Self {
        Self { status: Status::Failed, problems, ..Self::default() }
    }

    /// The SVGs and then the images.
    pub fn files(&self) -> impl Iterator<Item = &Published> {
        self.outputs.iter().map(|output| &output.file).chain(&self.images)
    }

    /// The name of a scene or an output, after its site's if the run has several.
    pub fn label(&self, site: &str, name: &str) -> String {
        if self.several_sites { format!("{site}: {name}") } else { name.into() }
    }

    /// Adds problems of the sources or the disk, an error among which fails the run.
    pub fn add(&mut self, problems: impl IntoIterator<Item = Problem>) {
        self.add_as(Status::Failed, problems);
    }

    /// Adds a problem with one of a scene's files.
    pub(super) fn add_for(&mut self, scene: SceneName, status: Status, problem: Problem) {
        self.add_as(status, [problem.clone()]);
        self.output_problems.push((scene, problem));
    }

    pub(super) fn add_as(&mut self, status: Status, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            if problem.is_error() {
                self.status = self.status.max(status);
            }
            self.problems.push(problem);
        }
    }
}

impl Output {
    /// The copies of all the moving items together.
    pub fn copy_count(&self) -> usize {
        self.copies.iter().map(|(_, count)| count).sum()
    }
}

impl Status {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Fine => 0,
            Self::Failed => 1,
            Self::OverBudget => 3,
        }
    }
}

fn as_map<S: Serializer>(pairs: &[(String, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, count)| (name, count)))
}
