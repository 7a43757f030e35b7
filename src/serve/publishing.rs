//! The Publish button: a build, and then its report.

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
    Ok(PublishReply { fine: built.status == Status::Fine, summary: summary(&built), problems, report })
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
