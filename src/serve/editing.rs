//! The registry's commands, saved to the files or only tried in a dry run.

use std::collections::BTreeSet;

use hyper::StatusCode;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::gestures::Step;
use super::response::Refusal;
use super::snapshot::{Snapshot, Subject};
use super::state::State;
use super::view::{self, Figure, Picture, SceneReply};
use crate::depth::List;
use crate::edit::{History, Reply};
use crate::report;

/// A command of the edit registry.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Command {
    command: String,
    #[serde(default)]
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    params: Map<String, Value>,
    /// For `scene_key_set`: how far from where the item is at that time. For `scene_move`: how far over the ground.
    step: Option<Step>,
    /// For `scene_place`: the path of the ground. The item joins the ground's group if that would be drawn over it.
    onto: Option<String>,
    /// More edits to the same scene, in the same undo step.
    also: Option<Vec<Command>>,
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
    let mut reply = command.run(state, &site, subject.as_ref(), time.unwrap_or(0))?;
    let open = subject.as_ref().and_then(|subject| state.shown(subject).ok());
    let summary = summary(&reply, open.map(|open| report::shown(&open.file.place.source.path)));
    let shown = subject.and_then(|subject| {
        let loaded = state.snapshot(&subject, reply.loaded.take()).ok()?;
        Some(SceneReply::new(loaded, &subject, known_version.as_deref()))
    });
    let history = state.with_session(&site, |session| session.history())?;
    Ok(EditReply { paths: edited_paths(&reply), summary, shown, history })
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
            self.onto = step.complete(&mut self.params, state.shown(open)?.as_ref(), time).or(self.onto);
        }
        if let Some((group, _)) = self.onto.clone().as_ref().and_then(|ground| ground.rsplit_once('.'))
            && self.would_be_behind(group, state, site)?
        {
            self.join(group);
        }
        self.run_as_it_is(state, site)
    }

    fn run_as_it_is(&self, state: &State, site: &str) -> Result<Reply, Refusal> {
        let all = std::iter::once(self).chain(self.also.iter().flatten());
        let calls = all.map(|call| (call.command.as_str(), call.params.clone().into())).collect();
        Ok(state.with_session(site, |session| session.run_batch(calls))??)
    }

    /// Whether the entry that is added or moved would be drawn before the outermost group round `group`.
    fn would_be_behind(&self, group: &str, state: &State, site: &str) -> Result<bool, Refusal> {
        let mut trial = self.clone();
        trial.params.insert("dry_run".into(), true.into());
        let reply = trial.run_as_it_is(state, site)?;
        let (tried, outermost) = (reply.json(), json!(group.split('.').next()));
        let moved = tried["moved"].as_array().into_iter().flatten().find(|change| change["from"] == outermost);
        let Some(file) = reply.loaded.and_then(|loaded| loaded.value) else { return Ok(false) };
        let list = List::of(&file.scene)?;
        let place = |path: &Value| {
            let index = path.as_str()?.parse().ok()?;
            list.entries().position(|node| node.path.0.first() == Some(&index))
        };
        Ok(place(&tried["path"]).is_some_and(|own| Some(own) < place(moved.map_or(&outermost, |change| &change["to"]))))
    }

    /// A new entry is made in the group, and one that is moved is put there afterwards.
    fn join(&mut self, group: &str) {
        let group = json!(format!("path:{group}"));
        let Some(item) = self.params.get("item") else {
            self.params.insert("group".into(), group);
            return;
        };
        let params = [("scene", json!(self.params.get("scene"))), ("item", item.clone()), ("group", group)];
        let params = params.into_iter().map(|(name, value)| (name.into(), value)).collect();
        self.also.get_or_insert_default().push(Self { command: "scene_set".into(), params, ..Self::default() });
    }
}
