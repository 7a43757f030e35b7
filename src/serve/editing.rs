//! The registry's commands, saved to the files or only tried in a dry run.

use std::collections::BTreeSet;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::response::Refusal;
use super::snapshot::{Snapshot, Subject};
use super::state::State;
use super::view::{self, Figure, Picture, SceneReply};
use crate::edit::{History, Reply};
use crate::motion;
use crate::pixels::Point;

/// A command of the edit registry.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Command {
    command: String,
    #[serde(default)]
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    params: Map<String, Value>,
    /// For `scene_key_set`, in place of `move`: how far from where the item is at that time.
    step: Option<Step>,
}

/// A relative move. The numbers are 16-bit so that adding them to a position cannot overflow.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Step {
    ByTile([i16; 3]),
    ByPx([i16; 2]),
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
    /// The path that the edited entry has now.
    path: Option<String>,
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
    let EditRequest { command, site, subject, known_version } = request;
    let mut reply = command.run(state, &site, subject.as_ref())?;
    let shown = subject.and_then(|subject| {
        let loaded = state.snapshot(&subject, reply.loaded.take()).ok()?;
        Some(SceneReply::new(loaded, &subject, known_version.as_deref()))
    });
    let history = state.with_session(&site, |session| session.history())?;
    Ok(EditReply { path: edited_path(&reply), summary: reply.summary, shown, history })
}

pub fn dry_run(state: &State, request: DryRunRequest) -> Result<DryRun, Refusal> {
    let DryRunRequest { mut command, subject, time, layer, boxes, svg } = request;
    command.params.insert("dry_run".into(), true.into());
    let reply = command.run(state, &subject.site, Some(&subject))?;
    let path = edited_path(&reply);
    let file = reply
        .loaded
        .and_then(|loaded| loaded.value)
        .ok_or(Refusal::new(StatusCode::BAD_REQUEST, "this command edits no scene"))?;
    let mut problems = Vec::new();
    let snapshot = Snapshot::stage(&state.shown(&subject)?.manifest, file, &subject, &mut problems).ok_or(problems)?;
    let moved: BTreeSet<String> = match layer {
        Some(layer) => view::paths_on_layer(&snapshot, &layer),
        None => path.into_iter().collect(),
    };
    Ok(DryRun {
        summary: reply.summary,
        picture: Picture::inline(&snapshot.stage.picture(time.into()))?,
        svg: svg.then(|| view::svg_of(&snapshot, &subject)),
        view: snapshot.stage.view.view_box(),
        figures: view::figures_of(&snapshot, &moved, boxes, Some(time.into())),
    })
}

fn edited_path(reply: &Reply) -> Option<String> {
    reply.json()["path"].as_str().map(String::from)
}

impl Command {
    fn run(mut self, state: &State, site: &str, open: Option<&Subject>) -> Result<Reply, Refusal> {
        if let (Some(step), Some(open)) = (self.step, open) {
            let offset = self.offset_after(step, state.shown(open)?.as_ref());
            self.params.insert("move".into(), json!([offset.x, offset.y]));
        }
        Ok(state.with_session(site, |session| session.run(&self.command, self.params.into()))??)
    }

    /// The item's offset along its track at the key's time, plus the step.
    fn offset_after(&self, step: Step, snapshot: &Snapshot) -> Point {
        let item = self.params.get("item").and_then(|item| item.as_str()?.strip_prefix("path:"));
        let time = self.params.get("t").and_then(|time| u32::deserialize(time).ok()).unwrap_or(0);
        let entry = snapshot.sorted.iter().find(|entry| Some(entry.path.to_string().as_str()) == item);
        let route = entry.and_then(|entry| entry.track.as_ref());
        let now = route.map_or(Point::ZERO, |(route, _)| route.offset_at(motion::from_ms(time)));
        now + match step {
            Step::ByTile(cell) => snapshot.file.scene.projection.offset(cell.map(i32::from)),
            Step::ByPx([x, y]) => Point::new(x.into(), y.into()),
        }
    }
}
