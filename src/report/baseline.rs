//! How a report differs from an earlier one.

use serde::{Deserialize, Serialize};

use super::words::signed;
use crate::problem::{Problem, SourceText};
use crate::publish::{Output, Report};

/// The part of an earlier report that is compared.
#[derive(Default, Deserialize)]
pub struct Baseline {
    outputs: Vec<Sizes>,
}

#[derive(Deserialize)]
struct Sizes {
    site: String,
    scene: String,
    output: String,
    raw: u32,
    gzip: u32,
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
    pub raw: i64,
    pub gzip: i64,
    pub brotli: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    New,
    Changed,
    Same,
    Removed,
}

impl Baseline {
    pub fn parse(source: &SourceText) -> Result<Self, Problem> {
        serde_json::from_str(source.text.trim_start_matches('\u{feff}')).map_err(|error| {
            let problem = Problem::error(format!("the baseline is not a JSON report: {error}")).in_file(&source.path);
            problem.hint("make one with `pixpub report --format json --out FILE`")
        })
    }

    /// Moves the baseline on to a later report, whose broken scenes keep their last good sizes.
    pub fn update(&mut self, report: &Report) {
        self.outputs.retain(|old| is_unknown(old, report) && !report.outputs.iter().any(|output| old.is(output)));
        self.outputs.extend(report.outputs.iter().map(Sizes::of));
    }

    /// One for each of the report's outputs, in its order, and then one for each that is gone.
    pub fn changes(&self, report: &Report) -> Vec<Change> {
        let present = report.outputs.iter().map(|output| {
            let (new, old) = (Sizes::of(output), self.outputs.iter().find(|old| old.is(output)));
            let Some(old) = old else { return new.change(ChangeKind::New, 1, report) };
            let less = |new: u32, old: u32| i64::from(new) - i64::from(old);
            let (raw, gzip) = (less(new.raw, old.raw), less(new.gzip, old.gzip));
            let brotli = new.brotli.zip(old.brotli).map(|(new, old)| less(new, old));
            let kind =
                if (raw, gzip, brotli.unwrap_or(0)) == (0, 0, 0) { ChangeKind::Same } else { ChangeKind::Changed };
            Change { raw, gzip, brotli, ..new.change(kind, 0, report) }
        });
        let is_gone = |old: &&Sizes| !is_unknown(old, report) && !report.outputs.iter().any(|output| old.is(output));
        present
            .chain(self.outputs.iter().filter(is_gone).map(|old| old.change(ChangeKind::Removed, -1, report)))
            .collect()
    }
}

/// The raw, gzip and brotli differences over a whole site.
pub fn sum(changes: &[Change], site: &str) -> [Option<i64>; 3] {
    let sum = |size: fn(&Change) -> Option<i64>| changes.iter().filter(|change| change.site == site).map(size).sum();
    [sum(|change| Some(change.raw)), sum(|change| Some(change.gzip)), sum(|change| change.brotli)]
}

/// Whether an error kept the report from saying what became of an old output.
fn is_unknown(old: &Sizes, report: &Report) -> bool {
    !report.complete || report.broken.iter().any(|broken| broken.site == old.site && broken.scene == old.scene)
}

impl Sizes {
    fn of(output: &Output) -> Self {
        let file = &output.file;
        let (site, scene, name) = (file.site.clone(), file.scene.clone(), file.output.clone());
        let (raw, gzip, brotli) = (file.raw as u32, output.gzip as u32, output.brotli.map(|size| size as u32));
        Self { site, scene, output: name, raw, gzip, brotli }
    }

    fn is(&self, output: &Output) -> bool {
        self.site == output.file.site && self.scene == output.file.scene
    }

    fn change(&self, change: ChangeKind, sign: i64, report: &Report) -> Change {
        let (site, scene, output) = (self.site.clone(), self.scene.clone(), self.output.clone());
        let signed = |size: u32| sign * i64::from(size);
        Change {
            label: report.label(&site, &output),
            site,
            scene,
            output,
            change,
            raw: signed(self.raw),
            gzip: signed(self.gzip),
            brotli: self.brotli.map(signed),
        }
    }
}

impl Change {
    /// What happened, then the raw, gzip and brotli differences.
    pub fn words(&self) -> [String; 4] {
        let kind = match self.change {
            ChangeKind::New => "new",
            ChangeKind::Changed => "changed",
            ChangeKind::Same => "same",
            ChangeKind::Removed => "removed",
        };
        [kind.into(), signed(self.raw), signed(self.gzip), self.brotli.map(signed).unwrap_or_default()]
    }
}
