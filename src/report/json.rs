//! Reports and problems for programs.

use std::path::PathBuf;

use serde::Serialize;

use super::baseline::Change;
use super::words::shown_from;
use crate::problem::Problem;
use crate::publish::Report;

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<&'a [Change]>,
}

/// With paths as the terminal shows them.
pub fn report<'a>(report: &Report, changes: Option<&'a [Change]>) -> Json<'a> {
    let mut report = Report { problems: problems(&report.problems), ..report.clone() };
    let files = report.outputs.iter_mut().map(|output| &mut output.file).chain(&mut report.images);
    shorten(files.map(|file| &mut file.path).chain(&mut report.removed));
    Json { report, changes }
}

/// With paths as the terminal shows them.
pub fn problems(problems: &[Problem]) -> Vec<Problem> {
    let mut problems = problems.to_vec();
    shorten(problems.iter_mut().filter_map(|problem| problem.file.as_mut()));
    problems
}

fn shorten<'a>(paths: impl Iterator<Item = &'a mut PathBuf>) {
    let here = std::env::current_dir().unwrap_or_default();
    paths.for_each(|path| *path = shown_from(path, &here).into());
}
