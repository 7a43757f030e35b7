//! The registry's commands, run for real or as a trial.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::reply::Refusal;
use super::snapshot::{Snapshot, Subject};
use super::state::State;
use super::view;
use crate::edit::Reply;
use crate::motion;
use crate::pixels::Point;

#[derive(Deserialize)]
struct Command {
    command: String,
    #[serde(default)]
    params: Map<String, Value>,
    /// For `scene_key_set`, in place of `move`: how far from where the item is at that time.
    step: Option<Step>,
}

/// Narrow numbers, so that no sum of them overflows.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    ByTile([i16; 3]),
    ByPx([i16; 2]),
}

#[derive(Deserialize)]
pub struct Edit {
    #[serde(flatten)]
    command: Command,
    site: String,
    /// What is open, and its version, so that the new picture can come with the reply.
    subject: Option<Subject>,
    have: Option<String>,
}

#[derive(Deserialize)]
pub struct Trial {
    #[serde(flatten)]
    command: Command,
    subject: Subject,
    time: u32,
    /// The layer that is being moved.
    layer: Option<String>,
    #[serde(default)]
    boxes: bool,
    /// Writing the SVG too would take too long for a pointer that is on the move.
    #[serde(default)]
    svg: bool,
}

pub fn edit(state: &State, Edit { command, site, subject, have }: Edit) -> Result<Value, Refusal> {
    let mut reply = command.run(state, &site, subject.as_ref())?;
    let shown = subject.and_then(|subject| {
        Some(view::news(state.snapshot(&subject, reply.loaded.take()).ok()?, &subject, have.as_deref()))
    });
    Ok(
        json!({ "reply": reply.json(), "shown": shown, "history": state.with_session(&site, |session| session.history())? }),
    )
}

/// The picture that an edit would give.
pub fn trial(state: &State, Trial { mut command, subject, time, layer, boxes, svg }: Trial) -> Result<Value, Refusal> {
    command.params.insert("dry_run".into(), true.into());
    let reply = command.run(state, &subject.site, Some(&subject))?;
    let answer = reply.json();
    let file = reply.loaded.and_then(|loaded| loaded.value).ok_or(Refusal::new(400, "this command edits no scene"))?;
    let mut problems = Vec::new();
    let snapshot = Snapshot::stage(&state.shown(&subject)?.manifest, file, &subject, &mut problems).ok_or(problems)?;
    let moved: BTreeSet<String> = match layer {
        Some(layer) => view::paths_on_layer(&snapshot, &layer),
        None => answer["path"].as_str().map(String::from).into_iter().collect(),
    };
    Ok(json!({
        "picture": view::picture(&snapshot.stage.picture(time.into()))?,
        "svg": svg.then(|| view::svg_of(&snapshot, &subject)),
        "view": snapshot.stage.view.view_box(),
        "figures": view::figures_of(&snapshot, &moved, boxes, Some(time.into())),
        "summary": reply.summary,
    }))
}

impl Command {
    fn run(mut self, state: &State, site: &str, open: Option<&Subject>) -> Result<Reply, Refusal> {
        if let (Some(step), Some(open)) = (self.step, open) {
            let offset = self.offset_after(step, state.shown(open)?.as_ref());
            self.params.insert("move".into(), json!([offset.x, offset.y]));
        }
        Ok(state.with_session(site, |session| session.run(&self.command, self.params.into()))??)
    }

    /// Where the item's track has it at the key's time, and a step more.
    fn offset_after(&self, step: Step, snapshot: &Snapshot) -> Point {
        let item = self.params.get("item").and_then(|item| item.as_str()?.strip_prefix("path:"));
        let time = self.params.get("t").and_then(|time| u32::deserialize(time).ok()).unwrap_or(0);
        let row = snapshot.rows.iter().find(|row| Some(row.path.to_string().as_str()) == item);
        let route = row.and_then(|row| row.track.as_ref());
        let now = route.map_or(Point::ZERO, |(route, _)| route.offset_at(motion::from_ms(time)));
        now + match step {
            Step::ByTile(cell) => snapshot.file.scene.tile.centre(cell.map(i32::from)),
            Step::ByPx([x, y]) => Point::new(x.into(), y.into()),
        }
    }
}
