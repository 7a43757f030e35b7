//! GitHub Actions reads commands from a job's log.

use std::path::Path;

use itertools::Itertools;

use super::words::{printable, shown_from};
use crate::problem::Problem;

/// The command that puts a problem on its line in a pull request. `workspace` is the repository's folder.
pub fn annotation(problem: &Problem, workspace: &Path) -> String {
    let level = if problem.is_error() { "error" } else { "warning" };
    let data = |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let file = |file| data(&shown_from(file, workspace)).replace(':', "%3A").replace(',', "%2C");
    let properties = [
        problem.file.as_deref().map(|path| format!("file={}", file(path))),
        problem.line.map(|line| format!("line={line}")),
        problem.column.map(|column| format!("col={column}")),
        Some("title=pixpub".into()),
    ];
    let message = [&problem.message].into_iter().chain(&problem.hint).join("\n");
    format!("::{level} {}::{}\n", properties.into_iter().flatten().join(","), data(&message))
}

/// Breaks up anything that GitHub would read as a command: `::` at the start of a line, or the older `##[` anywhere.
pub fn defused(text: &str) -> String {
    text.replace("::", ":\u{200b}:").replace("##[", "##\u{200b}[")
}
