//! A scene's problems, each with the item to blame, and its sizes from the last build.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::Entry;
use crate::problem::{Place, Problem};
use crate::publish::{Output, Report};
use crate::serve::reply::{self, Refusal};
use crate::serve::snapshot::{Row, Snapshot, Subject};
use crate::serve::state::State;
use crate::source::Manifest;
use crate::stage;

#[derive(Deserialize)]
pub struct Call {
    subject: Subject,
}

pub fn checks(state: &State, Call { subject }: Call) -> Result<Value, Refusal> {
    let (loaded, report) = (state.snapshot(&subject, None)?, state.build().report);
    let Some(snapshot) = loaded.value else {
        return Ok(json!({ "problems": reply::problems(&loaded.problems), "copies": [], "output": null }));
    };
    // Lines of a broken file say nothing about the items of the last good one.
    let sound = !loaded.problems.iter().any(Problem::is_error);
    let (scene, path) = (&snapshot.file.scene, &snapshot.file.place.source.path);
    let reviews = sound.then(|| stage::review(scene)).into_iter().flatten();
    // The build may lag behind the files, so it speaks only for other files, such as the budgets.
    let elsewhere = report.problems.iter().filter(|problem| problem.file.as_ref() != Some(path));
    let built = elsewhere.filter(|problem| problem.is_error() || !is_in_source(problem, &snapshot.manifest));
    let all = loaded.problems.iter().cloned().chain(reviews).chain(built.cloned());
    let described = all.unique().sorted_by_key(|problem| problem.severity).map(|problem| {
        let mut described = reply::problem(&problem);
        described["item"] = json!(culprit(&problem, &snapshot).filter(|_| sound).map(|row| row.path.to_string()));
        described["sortable"] = json!(snapshot.disorder == Some(problem));
        described
    });
    let output = output(&report, &snapshot.manifest, &subject.name);
    Ok(json!({ "problems": described.collect_vec(), "copies": snapshot.stage.copies, "output": output }))
}

fn is_in_source(problem: &Problem, manifest: &Manifest) -> bool {
    let folders = ["scenes", "objects"].map(|folder| manifest.source.join(folder));
    problem.file.as_ref().is_some_and(|file| folders.iter().any(|folder| file.starts_with(folder)))
}

pub fn output<'a>(report: &'a Report, manifest: &Manifest, scene: &str) -> Option<&'a Output> {
    report.outputs.iter().find(|output| output.file.site == manifest.name && output.file.scene == scene)
}

/// The innermost entry in whose text, or in one of whose keys, the problem lies.
fn culprit<'a>(problem: &Problem, snapshot: &'a Snapshot) -> Option<&'a Row> {
    let source = &snapshot.file.place.source;
    problem.file.as_ref().filter(|file| **file == source.path)?;
    let offset = offset_at(&source.text, problem.line?, problem.column?)?;
    let holds = |place: &Option<Place>| place.as_ref().is_some_and(|place| place.range.contains(&offset));
    snapshot.rows.iter().rfind(|row| match snapshot.entry(&row.path) {
        Some(Entry::Item(item)) => holds(&item.place) || item.track.iter().any(|key| holds(&key.place)),
        Some(Entry::Group(group)) => holds(&group.place),
        None => false,
    })
}

/// The inverse of how [`Problem::at`] counts.
fn offset_at(text: &str, line: usize, column: usize) -> Option<usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    let start = std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).nth(line - 1)?;
    let rest = text[start..].trim_start_matches('\u{feff}');
    Some(text.len() - rest.len() + rest.char_indices().nth(column - 1)?.0)
}
