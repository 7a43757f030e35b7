//! A scene's problems, each with the item to blame, and its sizes from the last build.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::Entry;
use crate::problem::{Place, Problem};
use crate::publish::{Output, Report};
use crate::report;
use crate::serve::reply::Refusal;
use crate::serve::snapshot::{Row, Snapshot, Subject};
use crate::serve::state::State;
use crate::source::Manifest;
use crate::stage;

#[derive(Deserialize)]
pub struct Call {
    subject: Subject,
}

pub fn checks(state: &State, Call { subject }: Call) -> Result<Value, Refusal> {
    let (loaded, report) = (state.snapshot(&subject)?, state.build().report);
    let Some(snapshot) = loaded.value else {
        return Ok(json!({ "problems": problems(&loaded.problems), "copies": [], "output": null }));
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
        let mut described = describe(&problem);
        described["item"] = json!(culprit(&problem, &snapshot).filter(|_| sound).map(|row| row.path.to_string()));
        described["sortable"] = json!(problem.hint.is_some_and(|hint| hint.contains("scene sort")));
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

pub fn problems(problems: &[Problem]) -> Vec<Value> {
    problems.iter().map(describe).collect()
}

fn describe(problem: &Problem) -> Value {
    let Problem { severity, file, line, column, message, hint, snippet } = problem;
    let numbers = [line, column].into_iter().flatten().map(usize::to_string);
    let place = file.as_deref().map(report::shown).into_iter().chain(numbers).join(":");
    let snippet = snippet.as_ref().and_then(|snippet| {
        let (text, range) = (&snippet.text, &snippet.range);
        Some([text.get(..range.start)?, text.get(range.clone())?, text.get(range.end..)?])
    });
    json!({ "severity": severity, "place": place, "message": message, "hint": hint, "snippet": snippet })
}

/// The innermost entry in whose text, or in one of whose keys, the problem lies.
fn culprit<'a>(problem: &Problem, snapshot: &'a Snapshot) -> Option<&'a Row> {
    let source = &snapshot.file.place.source;
    problem.file.as_ref().filter(|file| **file == source.path)?;
    let line_start: usize = source.text.split_inclusive('\n').take(problem.line? - 1).map(str::len).sum();
    let line = &source.text[line_start..];
    let offset = line_start + line.find(|letter| letter != '\u{feff}')? + problem.snippet.as_ref()?.range.start;
    let holds = |place: &Option<Place>| place.as_ref().is_some_and(|place| place.range.contains(&offset));
    snapshot.rows.iter().rfind(|row| match snapshot.entry(&row.path) {
        Some(Entry::Item(item)) => holds(&item.place) || item.track.iter().any(|key| holds(&key.place)),
        Some(Entry::Group(group)) => holds(&group.place),
        None => false,
    })
}
