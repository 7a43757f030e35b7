//! How the published files of a report differ from those of an earlier one.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::words::{number, signed};
use crate::problem::{Problem, SourceText};
use crate::publish::{Published, Report};

/// The part of an earlier report that is compared.
#[derive(Default, Deserialize)]
pub struct Baseline {
    outputs: Vec<File>,
    #[serde(default)]
    images: Vec<File>,
}

#[derive(Deserialize)]
struct File {
    site: String,
    scene: String,
    output: String,
    hash: String,
    raw: u32,
    /// Only an SVG has compressed sizes.
    gzip: Option<u32>,
    brotli: Option<u32>,
}

/// The sizes are differences in bytes.
#[derive(Serialize)]
pub struct Change {
    pub site: String,
    pub scene: String,
    pub output: String,
    #[serde(skip)]
    pub label: String,
    pub change: ChangeKind,
    /// The old name of a renamed file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    pub raw: i64,
    /// Only for an SVG.
    pub gzip: Option<i64>,
    pub brotli: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    New,
    Changed,
    Renamed,
    Removed,
    Same,
}

impl Baseline {
    pub fn parse(source: &SourceText) -> Result<Self, Problem> {
        serde_json::from_str(source.text.trim_start_matches('\u{feff}')).map_err(|error| {
            let problem = Problem::error(format!("the baseline is not a JSON report: {error}")).in_file(&source.path);
            problem.hint("make one with `pixpub report --format json --out FILE`")
        })
    }

    /// Moves the baseline on to a later report, whose broken scenes keep their last good files.
    pub fn update(&mut self, report: &Report) {
        let later = Self::of(report);
        for (files, later) in [(&mut self.outputs, later.outputs), (&mut self.images, later.images)] {
            files.retain(|old| old.is_unknown(report) && !later.iter().any(|new| new.name() == old.name()));
            files.extend(later);
        }
    }

    /// One for each of [`Report::files`], in its order, and then one for each file that is gone.
    pub fn changes(&self, report: &Report) -> Vec<Change> {
        let later = Self::of(report);
        let mut unpaired: FxHashMap<_, _> = self.files().map(|old| (old.name(), old)).collect();
        let mut pairs = later.files().map(|new| (unpaired.remove(&new.name()), new)).collect_vec();
        let mut gone =
            self.files().filter(|old| unpaired.contains_key(&old.name()) && !old.is_unknown(report)).collect_vec();
        for is_renamed in [File::has_same_bytes, File::has_same_origin] {
            for (old, new) in pairs.iter_mut().filter(|(old, _)| old.is_none()) {
                *old = gone.iter().position(|old| is_renamed(old, new)).map(|position| gone.remove(position));
            }
        }
        let present = pairs.into_iter().map(|(old, new)| Change::between(old, Some(new), report));
        present.chain(gone.into_iter().map(|old| Change::between(Some(old), None, report))).collect()
    }

    fn of(report: &Report) -> Self {
        let outputs = report.outputs.iter().map(|svg| File::of(&svg.file, Some(svg.gzip), svg.brotli));
        let images = report.images.iter().map(|image| File::of(image, None, None));
        Self { outputs: outputs.collect(), images: images.collect() }
    }

    fn files(&self) -> impl Iterator<Item = &File> {
        self.outputs.iter().chain(&self.images)
    }
}

/// The raw, gzip and brotli differences over a site's SVGs.
pub fn sum_of_svgs(changes: &[Change], site: &str) -> [Option<i64>; 3] {
    let svgs = changes.iter().filter(|change| change.site == site && change.gzip.is_some());
    [0, 1, 2].map(|measure| svgs.clone().map(|change| change.sizes()[measure]).sum())
}

/// The raw difference over all of a site's files.
pub fn sum_of_files(changes: &[Change], site: &str) -> i64 {
    changes.iter().filter(|change| change.site == site).map(|change| change.raw).sum()
}

/// `Since the baseline: 1 new, 2 same; +1,234 bytes in all.`
pub fn summary(changes: &[Change]) -> String {
    let kinds = changes.iter().map(|change| change.change).sorted().dedup_with_count();
    let kinds = kinds.map(|(count, kind)| format!("{} {}", number(count as u64), kind.name())).join(", ");
    let kinds = if kinds.is_empty() { "no files" } else { &kinds };
    format!("Since the baseline: {kinds}; {} bytes in all.", signed(changes.iter().map(|change| change.raw).sum()))
}

impl File {
    fn of(file: &Published, gzip: Option<u64>, brotli: Option<u64>) -> Self {
        let [site, scene, output, hash] = [&file.site, &file.scene, &file.output, &file.hash].map(String::clone);
        let [gzip, brotli] = [gzip, brotli].map(|size| size.map(|size| size as u32));
        Self { site, scene, output, hash, raw: file.raw as u32, gzip, brotli }
    }

    fn name(&self) -> (&str, &str) {
        (&self.site, &self.output)
    }

    fn has_same_bytes(&self, other: &Self) -> bool {
        self.site == other.site && self.hash == other.hash
    }

    /// Whether one scene gives both files, in one format.
    fn has_same_origin(&self, other: &Self) -> bool {
        let extension = |file: &Self| Path::new(&file.output).extension().map(|text| text.to_ascii_lowercase());
        self.site == other.site && self.scene == other.scene && extension(self) == extension(other)
    }

    /// Whether an error kept the report from saying what became of this old file.
    fn is_unknown(&self, report: &Report) -> bool {
        !report.complete || report.broken.iter().any(|broken| broken.site == self.site && broken.scene == self.scene)
    }
}

impl Change {
    fn between(old: Option<&File>, new: Option<&File>, report: &Report) -> Self {
        let File { site, scene, output, .. } = new.or(old).expect("a change is of some file");
        let was = old.map(|old| &old.output).filter(|&name| name != output).cloned();
        let change = match (old, new) {
            (None, _) => ChangeKind::New,
            (_, None) => ChangeKind::Removed,
            _ if was.is_some() => ChangeKind::Renamed,
            (Some(old), Some(new)) if old.hash == new.hash => ChangeKind::Same,
            _ => ChangeKind::Changed,
        };
        let growth = |size: fn(&File) -> Option<u32>| {
            Some(i64::from(new.map_or(Some(0), size)?) - i64::from(old.map_or(Some(0), size)?))
        };
        Self {
            label: report.label(site, output),
            site: site.clone(),
            scene: scene.clone(),
            output: output.clone(),
            change,
            was,
            raw: growth(|file| Some(file.raw)).unwrap_or_default(),
            gzip: growth(|file| file.gzip),
            brotli: growth(|file| file.brotli),
        }
    }

    /// The raw, gzip and brotli differences.
    pub fn sizes(&self) -> [Option<i64>; 3] {
        [Some(self.raw), self.gzip, self.brotli]
    }

    /// The differences to show beside a file's sizes. Those of a new file would only repeat them.
    pub fn growth(change: Option<&Self>) -> [Option<i64>; 3] {
        change.filter(|change| change.change != ChangeKind::New).map(Self::sizes).unwrap_or_default()
    }

    /// What happened, then the raw, gzip and brotli differences.
    pub fn words(&self) -> [String; 4] {
        let was = self.was.as_ref().map(|name| format!(" from {name}")).unwrap_or_default();
        let [raw, gzip, brotli] = self.sizes().map(|size| size.map(signed).unwrap_or_default());
        [format!("{}{was}", self.change.name()), raw, gzip, brotli]
    }
}

impl ChangeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Changed => "changed",
            Self::Renamed => "renamed",
            Self::Removed => "removed",
            Self::Same => "same",
        }
    }
}
