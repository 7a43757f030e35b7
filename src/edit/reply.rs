//! What a command gives back, for people and for programs.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::change::Change;
use super::sort::PathChange;
use super::text::NodeId;
use crate::problem::Problem;
use crate::publish::Status;
use crate::report::{self, count, printable, shown};
use crate::source::{Loaded, SceneFile};

#[derive(Debug, Default)]
pub struct Reply {
    /// What was done or found, in a line.
    pub summary: String,
    /// Warnings.
    pub problems: Vec<Problem>,
    /// The scene that was edited, as it is afterwards.
    pub loaded: Option<Loaded<SceneFile>>,
    /// For each edit to that scene, the path that its entry has now.
    pub paths: Vec<Option<String>>,
    pub is_undo_or_redo: bool,
    /// The entry whose path to tell once the scene is sorted.
    pub(super) subject: Option<NodeId>,
    /// The details, for people.
    pub(super) lines: Vec<String>,
    /// The details, for programs.
    pub(super) data: Map<String, Json>,
    /// What changed in the sources.
    pub(super) changes: Vec<Change>,
    pub(super) is_dry_run: bool,
}

impl Reply {
    pub(super) fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }

    pub(super) fn about(self, subject: impl Into<Option<NodeId>>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub(super) fn lines(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines);
        self
    }

    /// Adds lines with their cells in columns.
    pub(super) fn table<const N: usize>(self, rows: Vec<[String; N]>) -> Self {
        let widths: [_; N] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60));
        let line = |row: &[String; N]| row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).join("  ");
        self.lines(rows.iter().map(|row| line(row).trim_end().to_owned()))
    }

    /// Adds the members of a JSON object.
    pub(super) fn with(mut self, data: Json) -> Self {
        if let Json::Object(members) = data {
            self.data.extend(members);
        }
        self
    }

    /// A line on what a sort moved, if it moved anything.
    pub(super) fn moves(moved: &[PathChange]) -> Option<String> {
        const SHOWN: usize = 8;
        let first = moved.iter().take(SHOWN).map(|PathChange { from, to }| format!("{from} → {to}")).join(", ");
        let more = if moved.len() > SHOWN { ", …" } else { "" };
        (!moved.is_empty()).then(|| format!("the sort changed {}: {first}{more}", count(moved.len(), "path")))
    }

    /// What it changed in the sources, or in a dry run would change.
    pub fn diff(&self) -> String {
        self.changes.iter().map(Change::diff).collect()
    }

    /// The sources that it changed, as messages show them.
    pub fn changed(&self) -> Vec<String> {
        self.changes.iter().map(|change| shown(&change.path)).collect()
    }

    /// For a terminal.
    pub fn text(&self) -> String {
        let diff = if self.is_dry_run { self.diff() } else { String::new() };
        let note = self.is_dry_run.then_some("this was a dry run: nothing was written");
        let lines =
            diff.lines().chain([self.summary.as_str()]).chain(self.lines.iter().map(String::as_str)).chain(note);
        lines.map(|line| line.split('\t').map(printable).join("\t") + "\n").collect()
    }

    pub fn json(&self) -> Json {
        let mut json = json!({ "status": Status::Fine, "summary": self.summary });
        self.data.iter().for_each(|(key, value)| json[key] = value.clone());
        json["changed"] = self.changed().into();
        if self.is_dry_run {
            json["dry_run"] = true.into();
            json["diff"] = self.data.get("diff").cloned().unwrap_or_else(|| self.diff().into());
        }
        json["problems"] = json!(report::json::problems(&self.problems));
        json
    }
}
