//! The Publish button: a build, and then its report.

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::locked;
use super::reply::{self, Refusal};
use super::state::State;
use crate::publish::{self, Options, Report, Status, Task, disk};
use crate::report::{self, html};

pub fn publish(state: &State, _: IgnoredAny) -> Result<Value, Refusal> {
    let manifests = state.build().manifests;
    let built = publish::run(&manifests, &state.options);
    let report = (built.status != Status::Failed).then(|| {
        let measured = publish::run(&manifests, &Options { task: Task::Report, ..state.options.clone() });
        *locked(&state.published) = Some(html::report(&measured, None));
        format!("/report?{}", state.guard.token)
    });
    // The report has the problems in it.
    let problems = if report.is_some() { Vec::new() } else { reply::problems(&built.problems) };
    Ok(
        json!({ "fine": built.status == Status::Fine, "summary": summary(&built), "problems": problems, "report": report }),
    )
}

fn summary(built: &Report) -> String {
    let files = report::count(built.files().count(), "file");
    let folder = built.files().map(|file| disk::folder_of(&file.path)).min();
    let place = folder.map(|folder| format!(" to `{}`", report::shown(folder))).unwrap_or_default();
    match built.status {
        Status::Fine => format!("published {files}{place}"),
        Status::OverBudget => format!("published {files}{place}, but over budget"),
        Status::Failed => "the build failed; a scene with errors keeps the files that it had".into(),
    }
}
