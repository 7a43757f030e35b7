//! The files in `broken/` say in comments what `check` must report of them. Its `manifest.json5` explains how.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::in_repository;
use crate::support::Sandbox;

/// The problems that the comments of a file announce, each as `file:line:column severity: message (hint)`.
fn announced(file: &str, text: &str) -> Vec<String> {
    let (mut problems, mut line) = (Vec::<String>::new(), 0);
    for (number, content) in (1..).zip(text.lines()) {
        match content.strip_prefix("//").and_then(|comment| comment.trim_start().split_once(' ')) {
            Some(("<", problem)) => problems.push(format!("{file}:{line}:1 {problem}")),
            Some(("^", problem)) => {
                problems.push(format!("{file}:{line}:{} {problem}", content.find('^').unwrap() + 1))
            }
            Some(("hint:", hint)) => problems.last_mut().unwrap().push_str(&format!(" ({hint})")),
            _ => line = number,
        }
    }
    problems
}

fn reported(problem: &Value) -> String {
    let text = |key: &str| problem[key].as_str().unwrap_or_default();
    let place = format!("{}:{}:{}", text("file").replace('\\', "/"), problem["line"], problem["column"]);
    let hint = problem["hint"].as_str().map(|hint| format!(" ({hint})")).unwrap_or_default();
    format!("{place} {}: {}{hint}", text("severity"), text("message"))
}

#[test]
fn every_mistake_is_reported_once_in_its_place_and_nothing_else_is() {
    let site = Sandbox::new();
    site.copy(&in_repository("tests/source/broken"), ".");
    let names: Vec<_> = site.files(".").into_keys().filter(|name| name.ends_with(".json5")).collect();
    let expected: BTreeSet<_> = names.iter().flat_map(|name| announced(name, &site.text(name))).collect();

    let mut found = BTreeSet::new();
    for manifest in names.iter().filter(|name| name.starts_with("manifest")) {
        let report = site.run(&["check", "--json", "--site", manifest]).exits(1).json();
        for problem in report["problems"].as_array().unwrap() {
            assert!(found.insert(reported(problem)), "reported twice: {problem}");
        }
    }
    let (missing, unexpected): (Vec<_>, Vec<_>) =
        (expected.difference(&found).collect(), found.difference(&expected).collect());
    assert!(missing.is_empty() && unexpected.is_empty(), "missing: {missing:#?}\nunexpected: {unexpected:#?}");
}
