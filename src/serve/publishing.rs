//! The Publish button: a build, and then its report.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::locked;
use super::response::Refusal;
use super::state::State;
use super::view::{self, ProblemView};
use crate::disk;
use crate::publish::{self, Options, Report, Status, Task};
use crate::report::{self, html};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublishRequest {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublishReply {
    /// The build had no error and kept its budgets.
    fine: bool,
    summary: String,
    /// Empty if there is a report, which lists the problems itself.
    problems: Vec<ProblemView>,
    /// The address of the HTML report, unless the build failed.
    report: Option<String>,
}

pub fn publish(state: &State, _: PublishRequest) -> Result<PublishReply, Refusal> {
    let manifests = state.build().manifests;
    let built = publish::run(&manifests, &state.options);
    let report = (built.status != Status::Failed).then(|| {
        let measured = publish::run(&manifests, &Options { task: Task::Report, ..state.options.clone() });
        *locked(&state.published) = Some(html::report(&measured, None));
        format!("/report?{}", state.secrets.token)
    });
    let problems = if report.is_some() { Vec::new() } else { view::problems(&built.problems) };
    Ok(PublishReply {
        fine: built.status == Status::Fine && !is_over_budget(&built),
        summary: summary(&built),
        problems,
        report,
    })
}

/// Also over a budget that only warns, which leaves the build's status fine.
fn is_over_budget(built: &Report) -> bool {
    built.files().any(|file| !file.over_budget.is_empty()) || built.totals.iter().any(|it| !it.over_budget.is_empty())
}

fn summary(built: &Report) -> String {
    let files = report::count(built.files().count(), "file");
    let folders = built.files().map(|file| disk::folder_of(&file.path)).sorted().dedup();
    let folders = folders.map(|folder| format!("`{}`", report::shown(folder))).join(" and ");
    let place = if folders.is_empty() { folders } else { format!(" to {folders}") };
    match built.status {
        Status::Failed => "the build failed; a scene with errors keeps the files that it had".into(),
        Status::Fine if !is_over_budget(built) => format!("published {files}{place}"),
        _ => format!("published {files}{place}, but over budget"),
    }
}
