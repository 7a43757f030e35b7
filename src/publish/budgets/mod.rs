//! Limits on outputs: which apply to what, and how close each output comes.

mod parse;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use globset::GlobMatcher;
use serde::{Deserialize, Serialize};

use crate::problem::{Place, Problem, Severity};
use crate::source::{self, Files, Manifest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    Raw,
    Gzip,
    Brotli,
    Copies,
    CopiesPerItem,
    Elements,
    Animations,
    Redraws,
}

/// An amount beside its limit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gauge {
    pub measure: Measure,
    pub actual: u64,
    pub limit: u64,
    /// 0 within the limit.
    pub excess: u64,
    pub severity: Severity,
    #[serde(skip)]
    place: Place,
}

/// One table of a budgets file, or several laid over each other.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    severity: Option<Severity>,
    limits: BTreeMap<Measure, (u64, Place)>,
}

#[derive(Debug)]
struct NamedRule {
    name: String,
    /// Absent for a name that is no glob.
    glob: Option<GlobMatcher>,
    place: Place,
    rule: Rule,
}

/// All the rules for one site.
#[derive(Debug, Default)]
pub struct Budgets {
    severity: Option<Severity>,
    default: Rule,
    /// From the weakest to the strongest.
    named: Vec<NamedRule>,
    total: Rule,
    /// The files that were looked for, of which the last may exist.
    pub tried: Vec<PathBuf>,
}

impl Budgets {
    /// Reads `file`, or else the nearest `budgets.toml`, and puts the manifest's own budgets beneath its rules.
    pub fn load(manifest: &Manifest, file: Option<&Path>, files: &Files) -> (Self, Vec<Problem>) {
        let mut tried = Vec::new();
        let mut candidates = manifest.folder.ancestors().map(|folder| folder.join("budgets.toml"));
        let found = file.map(Path::to_owned).or_else(|| {
            candidates.find(|path| {
                tried.push(path.clone());
                path.symlink_metadata().is_ok()
            })
        });
        let (mut budgets, problems) = match found.as_ref().map(|path| files.text(path)) {
            Some(Ok(source)) => parse::parse(&source),
            Some(Err(problem)) => (Self::default(), vec![problem]),
            None => Default::default(),
        };
        budgets.named.splice(0..0, manifest.budgets.iter().map(NamedRule::from_manifest));
        budgets.tried = tried.into_iter().chain(found).collect();
        (budgets, problems)
    }

    pub fn for_svg(&self, output: &str) -> Rule {
        self.merged([&self.default].into_iter().chain(self.matching(output)))
    }

    pub fn for_image(&self, output: &str) -> Rule {
        self.merged(self.matching(output))
    }

    pub fn for_total(&self) -> Rule {
        self.merged([&self.total])
    }

    /// A warning for each rule that matches none of `outputs`.
    pub fn unused(&self, outputs: &[&str]) -> Vec<Problem> {
        let unused = self.named.iter().filter(|named| !outputs.iter().any(|output| named.matches(output)));
        let warn = |named: &NamedRule| {
            let hint = source::suggest(&named.name, outputs.iter().copied());
            Problem::warning(format!("the budget for `{}` matches no output", named.name))
                .hint(hint.unwrap_or_else(|| "name a scene's `output`, or delete the rule".into()))
                .at(&named.place)
        };
        unused.map(warn).collect()
    }

    fn matching(&self, output: &str) -> impl Iterator<Item = &Rule> {
        self.named.iter().filter(move |named| named.matches(output)).map(|named| &named.rule)
    }

    fn merged<'a>(&self, rules: impl IntoIterator<Item = &'a Rule>) -> Rule {
        let mut merged = Rule { severity: self.severity, ..Rule::default() };
        for rule in rules {
            merged.severity = rule.severity.or(merged.severity);
            merged.limits.extend(rule.limits.clone());
        }
        merged
    }
}

impl NamedRule {
    fn from_manifest(budget: &source::Budget) -> Self {
        let limits = [(Measure::Raw, budget.raw), (Measure::Gzip, budget.gzip)]
            .into_iter()
            .filter_map(|(measure, limit)| Some((measure, (limit?, budget.place.clone()))));
        let rule = Rule { severity: None, limits: limits.collect() };
        Self { name: budget.output.clone(), glob: None, place: budget.place.clone(), rule }
    }

    fn matches(&self, output: &str) -> bool {
        self.name == output || self.glob.as_ref().is_some_and(|glob| glob.is_match(output))
    }
}

impl Rule {
    pub fn is_empty(&self) -> bool {
        self.limits.is_empty()
    }

    pub fn limits(&self, measure: Measure) -> bool {
        self.limits.contains_key(&measure)
    }

    /// A [`Gauge`] for each limit whose amount is known.
    pub fn gauges(&self, amount: impl Fn(Measure) -> Option<u64>) -> Vec<Gauge> {
        let severity = self.severity.unwrap_or(Severity::Error);
        let gauge = |(&measure, (limit, place)): (&Measure, &(u64, Place))| {
            let actual = amount(measure)?;
            let excess = actual.saturating_sub(*limit);
            Some(Gauge { measure, actual, limit: *limit, excess, severity, place: place.clone() })
        };
        self.limits.iter().filter_map(gauge).collect()
    }
}

impl Gauge {
    pub fn is_over(&self) -> bool {
        self.excess > 0
    }

    /// Rounded up, so that only what is within its limit shows 100 or less.
    pub fn percent(&self) -> u64 {
        if self.limit == 0 && self.is_over() { 999 } else { (self.actual * 100).div_ceil(self.limit.max(1)) }
    }

    /// Says that `subject` is over this limit.
    pub fn breach(&self, subject: &str) -> Problem {
        let Self { measure, actual, limit, excess, severity, .. } = *self;
        let (unit, hint) = match measure {
            Measure::Raw | Measure::Gzip | Measure::Brotli => {
                ("bytes", "`pixpub report` shows what the bytes are spent on")
            }
            Measure::Copies | Measure::CopiesPerItem => {
                ("copies", "a moving item inside a group, or marked `front` or `back`, needs fewer copies")
            }
            Measure::Elements => ("elements", "use fewer items, or art with fewer colours and frames"),
            Measure::Animations => ("animations", "use fewer things that move or loop, or give loops the same timing"),
            Measure::Redraws => ("redraws a second", "a scene with `tick: 100` redraws at most 10 times a second"),
        };
        let message =
            format!("{subject} is over its {measure} budget: {actual} {unit}, {excess} more than the limit of {limit}");
        Problem { severity, ..Problem::error(message).hint(hint).at(&self.place) }
    }
}

impl Measure {
    /// In the order of the variants.
    const ALL: [(Self, &str); 8] = [
        (Self::Raw, "raw"),
        (Self::Gzip, "gzip"),
        (Self::Brotli, "brotli"),
        (Self::Copies, "copies"),
        (Self::CopiesPerItem, "copies-per-item"),
        (Self::Elements, "elements"),
        (Self::Animations, "animations"),
        (Self::Redraws, "redraws"),
    ];

    pub fn is_size(self) -> bool {
        matches!(self, Self::Raw | Self::Gzip | Self::Brotli)
    }

    /// Its key in a budgets file.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
