//! The registry's commands, saved to the files or only tried in a dry run.

use std::collections::BTreeSet;

use hyper::StatusCode;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::gestures::Step;
use super::response::Refusal;
use super::snapshot::{Snapshot, Subject};
use super::state::State;
use super::view::{self, Figure, Hidden, Picture, SceneReply};
use crate::edit::{History, Reply, Sight};
use crate::report;

/// A command of the edit registry.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Command {
    command: String,
    #[serde(default)]
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    params: Map<String, Value>,
    /// For `scene_key_set`: how far from where the item is at that time. For `scene_move`: how far over the ground.
    step: Option<Step>,
    /// For a command that puts entries somewhere.
    if_hidden: Option<IfHidden>,
    /// More edits to the same scene, in the same undo step.
    also: Option<Vec<Command>>,
}

/// What to do about an entry that cannot be seen where it is put.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum IfHidden {
    /// Say why in the reply.
    Tell,
    /// Move it to the group of the ground that covers it, and tell only if it is still hidden.
    Regroup,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct EditRequest {
    #[serde(flatten)]
    command: Command,
    site: String,
    /// What the tab has open, so that the new picture can come with the reply.
    subject: Option<Subject>,
    /// The version of the subject that the tab has.
    known_version: Option<String>,
    /// The moment that the tab shows.
    time: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct DryRunRequest {
    #[serde(flatten)]
    command: Command,
    subject: Subject,
    time: u32,
    /// The layer that is being moved.
    layer: Option<String>,
    #[serde(default)]
    boxes: bool,
    /// Also write the SVG, which is too slow to do while the pointer moves.
    #[serde(default)]
    svg: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditReply {
    summary: String,
    /// The paths that the edited entries have now.
    paths: Vec<String>,
    /// The first of them that cannot be seen, if the command has `if_hidden`.
    hidden: Option<Hidden>,
    shown: Option<SceneReply>,
    history: History,
}

/// The scene as it would be after an edit.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DryRun {
    summary: String,
    picture: Picture,
    svg: Option<String>,
    view: [i32; 4],
    figures: Vec<Figure>,
}

pub fn edit(state: &State, request: EditRequest) -> Result<EditReply, Refusal> {
    let EditRequest { command, site, subject, known_version, time } = request;
    let (time, tells) = (time.unwrap_or(0), command.if_hidden.is_some());
    let mut reply = command.run(state, &site, subject.as_ref(), time)?;
    let open = subject.as_ref().and_then(|subject| state.shown(subject).ok());
    let summary = summary(&reply, open.map(|open| report::shown(&open.file.place.source.path)));
    let paths = edited_paths(&reply);
    let loaded = subject.as_ref().and_then(|subject| state.snapshot(subject, reply.loaded.take()).ok());
    let snapshot = loaded.as_ref().and_then(|loaded| loaded.value.as_ref()).filter(|_| tells);
    let hidden = snapshot.and_then(|snapshot| paths.iter().find_map(|path| view::hidden(snapshot, path, time)));
    let shown =
        loaded.zip(subject).map(|(loaded, subject)| SceneReply::new(loaded, &subject, known_version.as_deref()));
    let history = state.with_session(&site, |session| session.history())?;
    Ok(EditReply { summary, paths, hidden, shown, history })
}

/// Says so if an edit changed nothing, and names the files if an undo changed any but the open one.
fn summary(reply: &Reply, open: Option<String>) -> String {
    let changed = reply.changed();
    if changed.is_empty() && reply.loaded.is_some() {
        "that leaves the scene as it was".into()
    } else if reply.is_undo_or_redo && changed.iter().any(|file| Some(file) != open.as_ref()) {
        format!("in `{}`, {}", changed.join("` and `"), reply.summary)
    } else {
        reply.summary.clone()
    }
}

pub fn dry_run(state: &State, request: DryRunRequest) -> Result<DryRun, Refusal> {
    let DryRunRequest { mut command, subject, time, layer, boxes, svg } = request;
    command.params.insert("dry_run".into(), true.into());
    let reply = command.run(state, &subject.site, Some(&subject), time)?;
    let paths = edited_paths(&reply);
    let file = reply
        .loaded
        .and_then(|loaded| loaded.value)
        .ok_or(Refusal::new(StatusCode::BAD_REQUEST, "this command edits no scene"))?;
    let mut problems = Vec::new();
    let snapshot = Snapshot::stage(&state.shown(&subject)?.manifest, file, &subject, &mut problems).ok_or(problems)?;
    let moved: BTreeSet<String> = match layer {
        Some(layer) => view::paths_on_layer(&snapshot, &layer),
        None => paths.into_iter().collect(),
    };
    Ok(DryRun {
        summary: reply.summary,
        picture: Picture::inline(&snapshot.stage.picture(time.into()))?,
        svg: svg.then(|| view::svg_of(&snapshot, &subject)),
        view: snapshot.stage.view.view_box(),
        figures: view::figures_of(&snapshot, &moved, boxes, Some(time.into())),
    })
}

fn edited_paths(reply: &Reply) -> Vec<String> {
    reply.paths.iter().flatten().unique().cloned().collect()
}

impl Command {
    fn run(mut self, state: &State, site: &str, open: Option<&Subject>, time: u32) -> Result<Reply, Refusal> {
        if let (Some(step), Some(open)) = (self.step, open) {
            step.complete(&mut self.params, state.shown(open)?.as_ref(), time);
        }
        let variant = open.and_then(|open| open.variant.as_deref());
        let sight = (self.if_hidden == Some(IfHidden::Regroup)).then_some(Sight { ms: time, variant });
        let all = std::iter::once(&self).chain(self.also.iter().flatten());
        let calls = all.map(|call| (call.command.as_str(), call.params.clone().into())).collect();
        Ok(state.with_session(site, |session| session.run_batch(calls, sight))??)
    }
}
