//! A scene's problems, each with the entry that it is about, and its sizes from the last build.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ProblemView;
use crate::problem::{Place, Problem};
use crate::publish::{Gauge, Report, SceneName};
use crate::serve::response::Refusal;
use crate::serve::snapshot::{Snapshot, SortedEntry, Subject, SubjectType};
use crate::serve::state::State;
use crate::source::Manifest;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChecksRequest {
    subject: Subject,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checks {
    problems: Vec<Finding>,
    /// Each moving item's name, and how many copies of it the SVG holds.
    copies: Vec<(String, usize)>,
    output: Option<OutputView>,
    /// It is a scene whose file names nothing to publish.
    lacks_output: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Finding {
    #[serde(flatten)]
    problem: ProblemView,
    /// The path of the entry that the problem is about.
    item: Option<String>,
    /// Sorting the file fixes the problem.
    sortable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sizes {
    pub raw: u64,
    pub gzip: u64,
    pub budgets: Vec<Gauge>,
}

/// A scene's SVG in the last build.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutputView {
    name: String,
    #[serde(flatten)]
    sizes: Sizes,
}

impl OutputView {
    pub fn find(report: &Report, manifest: &Manifest, scene: &str) -> Option<Self> {
        let svg = report.outputs.iter().find(|svg| svg.file.site == manifest.name && svg.file.scene == scene)?;
        let sizes = Sizes { raw: svg.file.raw, gzip: svg.gzip, budgets: svg.file.budgets.clone() };
        Some(Self { name: svg.file.output.clone(), sizes })
    }
}

pub fn checks(state: &State, ChecksRequest { subject }: ChecksRequest) -> Result<Checks, Refusal> {
    let (loaded, report) = (state.snapshot(&subject, None)?, state.build().report);
    let Some(snapshot) = loaded.value else {
        let finding = |problem: &Problem| Finding { problem: problem.into(), item: None, sortable: false };
        return Ok(Checks {
            problems: loaded.problems.iter().map(finding).collect(),
            copies: Vec::new(),
            output: None,
            lacks_output: false,
        });
    };
    // After an error the snapshot is the last good one, whose entries are no longer at the lines that problems name.
    let is_current = !loaded.problems.iter().any(Problem::is_error);
    let reviews = is_current.then(|| snapshot.review()).into_iter().flatten().cloned();
    let is_scene = subject.kind == SubjectType::Scene;
    let built =
        (is_current && is_scene).then(|| about_outputs(&report, &snapshot, &subject.name)).into_iter().flatten();
    let all = loaded.problems.iter().cloned().chain(reviews).chain(built.cloned());
    let findings = all.unique().sorted_by_key(|problem| problem.severity).map(|problem| Finding {
        problem: (&problem).into(),
        item: entry_at(&problem, &snapshot).filter(|_| is_current).map(|entry| entry.path.to_string()),
        sortable: snapshot.order_warning == Some(problem),
    });
    Ok(Checks {
        problems: findings.collect(),
        copies: snapshot.stage.copies.clone(),
        output: OutputView::find(&report, &snapshot.manifest, &subject.name).filter(|_| is_scene),
        lacks_output: is_scene && is_current && snapshot.file.outputs.is_empty(),
    })
}

/// The last build's problems with the files that a scene publishes: clashes, budgets, and what lies where the scene
/// names a file. Its other problems come from the snapshot, which may be newer than the build.
fn about_outputs<'a>(report: &'a Report, Snapshot { file, manifest, .. }: &Snapshot, scene: &str) -> Vec<&'a Problem> {
    let name = SceneName { site: manifest.name.clone(), scene: scene.into() };
    let own = report.output_problems.iter().filter(|(scene, _)| *scene == name).map(|(_, problem)| problem);
    let is_at_an_output = |problem: &&Problem| {
        let offset = problem.offset_in(&file.place.source);
        offset.is_some_and(|offset| file.outputs.iter().any(|output| output.place.range.contains(&offset)))
    };
    own.chain(report.problems.iter().filter(is_at_an_output)).collect()
}

/// The innermost entry in whose text the problem lies.
fn entry_at<'a>(problem: &Problem, snapshot: &'a Snapshot) -> Option<&'a SortedEntry> {
    let offset = problem.offset_in(&snapshot.file.place.source)?;
    let (scene, holds) = (&snapshot.file.scene, |place: &Place| place.range.contains(&offset));
    let place = |path| match scene.expansion_of(path) {
        Some(expansion) => Some(&expansion.place),
        None => scene.item(path).map(|item| &item.origin).or_else(|| Some(&scene.group(path)?.origin))?.place(),
    };
    snapshot.sorted.iter().rfind(|entry| place(&entry.path).is_some_and(holds))
}
