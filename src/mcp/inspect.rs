//! The tools that look at the site, with the edits in memory, and write nothing.

use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::edit::{Outcome, Session, read_params, schema_of};
use crate::picture::png;
use crate::picture::render::{self, RenderOptions};
use crate::problem::Problem;
use crate::publish::{self, Options, Status, Task};
use crate::report;

/// A picture is enlarged to about this many pixels a side, so that a model can make out single ones.
const USUAL_SIDE: i32 = 1024;
/// Clients refuse larger pictures.
const LONGEST_SIDE: i64 = 8000;

pub struct Inspection {
    pub name: &'static str,
    pub schema: fn() -> JsonObject,
    pub run: fn(&JsonObject, &Session) -> Outcome<CallToolResult>,
}

pub const INSPECTIONS: &[Inspection] = &[
    Inspection { name: "check", schema: schema_of::<Check>, run: check },
    Inspection { name: "report", schema: schema_of::<Report>, run: report },
    Inspection { name: "render", schema: schema_of::<Render>, run: draw },
];

/// Report every problem, and each output's size against its budget
#[derive(Deserialize, JsonSchema)]
struct Check {
    /// The scenes to check; by default all, and every object
    #[serde(default)]
    scenes: Vec<String>,
}

/// Show sizes against budgets, and what the bytes are spent on
#[derive(Deserialize, JsonSchema)]
struct Report {
    /// The scenes to measure; by default all
    #[serde(default)]
    scenes: Vec<String>,
}

/// Draw a scene or an object, and return the picture
#[derive(Deserialize, JsonSchema)]
struct Render {
    /// The scene to draw
    scene: Option<String>,
    /// An object to draw alone, in place of a scene
    object: Option<String>,
    /// The moment to draw, in milliseconds
    #[serde(default)]
    time: f64,
    /// Draw each pixel as a square of this many; by default up to 8, by the picture's size
    scale: Option<std::num::NonZeroU8>,
    /// The variant of each run to show, or `all`; by default the scene's `variant`, or else the first
    variant: Option<String>,
    /// One of the manifest's themes to draw in
    theme: Option<String>,
    /// Draw what a page shows `time` after it has put these states in `data-state`
    #[serde(default)]
    state: Vec<String>,
}

fn check(params: &JsonObject, session: &Session) -> Outcome<CallToolResult> {
    let Check { scenes } = read_params(params)?;
    Ok(compile(session, Task::Check { published: false }, scenes))
}

fn report(params: &JsonObject, session: &Session) -> Outcome<CallToolResult> {
    let Report { scenes } = read_params(params)?;
    Ok(compile(session, Task::Report, scenes))
}

fn compile(session: &Session, task: Task, scenes: Vec<String>) -> CallToolResult {
    let options = Options { task, scenes, ..Options::default() };
    let report = publish::run_with(&[session.manifest().into()], &options, &session.files(), &|_| {});
    CallToolResult::structured(json!(report::json::report(&report, None)))
}

fn draw(params: &JsonObject, session: &Session) -> Outcome<CallToolResult> {
    let Render { scene, object, time, scale, variant, theme, state } = read_params(params)?;
    let look = RenderOptions { theme, states: state, ..RenderOptions::default() };
    let site = crate::source::Site::open(session.manifest(), session.files()).into_result()?;
    let stage = match (scene, object) {
        (Some(scene), None) => render::scene_stage(&site, &scene, variant.as_deref(), &look)?,
        (None, Some(object)) => render::object_stage(&site, &object, None, &look)?,
        _ => return Err(Problem::error("it is not clear what to draw").hint("give either `scene` or `object`").into()),
    };
    let view = stage.view;
    let side = view.width().max(view.height());
    let scale = scale.map_or((USUAL_SIDE / side).clamp(1, 8) as u8, u8::from);
    if scale > 1 && i64::from(side) * i64::from(scale) > LONGEST_SIDE {
        let message = format!("at that scale the picture is more than {LONGEST_SIDE} pixels a side");
        return Err(Problem::error(message).hint("give a smaller `scale`").into());
    }
    let facts = json!({ "status": Status::Fine, "view_box": view.view_box(), "scale": scale });
    let image =
        ContentBlock::image(BASE64_STANDARD.encode(png::encode(&stage.picture(time), scale.into())?), "image/png");
    // Given structured content, some clients drop the rest, and the picture with it.
    Ok(CallToolResult::success(vec![ContentBlock::text(facts.to_string()), image]))
}
