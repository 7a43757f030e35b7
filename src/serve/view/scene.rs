//! A scene as the stage, the panels and the timeline show it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ProblemView;
use super::entries::{EntryView, entries};
use crate::model::{At, DepthOrder, TileShape, View};
use crate::motion::{self, MILLISECOND, Time};
use crate::publish;
use crate::report;
use crate::serve::response::Refusal;
use crate::serve::snapshot::{Snapshot, Subject};
use crate::serve::state::State;
use crate::source::Loaded;
use crate::stage::{Art, Tree, Wrapper};
use crate::{edit, svg};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct SceneRequest {
    subject: Subject,
    /// The version that the tab has already.
    known_version: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SceneReply {
    /// The last good scene. Absent if the tab has this version, or if there never was a good one.
    scene: Option<SceneView>,
    errors: Vec<ProblemView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SceneView {
    /// Changes with any file that the scene is made from.
    version: String,
    file: String,
    /// Changes only with the scene's own file. Edits pass it as `if_version`.
    file_version: String,
    svg: String,
    view: [i32; 4],
    /// The centre of tile `[0, 0, 0]`.
    first_tile: [i32; 2],
    /// Whether its tiles are diamonds, and not rectangles.
    has_diamonds: bool,
    /// Whether it is drawn in the file's order, and not sorted.
    in_file_order: bool,
    /// The views that a scene can have.
    view_names: Vec<&'static str>,
    /// A tile's width and height.
    tile: [i32; 2],
    /// The pixels that one column, one row and one level move a point by.
    basis: [[f64; 2]; 3],
    /// Milliseconds, or 0 for a still picture.
    duration: i64,
    variants: Vec<String>,
    /// The only variant that is published, if the scene names one.
    variant: Option<String>,
    layers: Vec<LayerView>,
    /// In rest order, each group before its members.
    entries: Vec<EntryView>,
    settings: Settings,
    /// The names of the manifest's themes.
    site_themes: Vec<String>,
    /// The names of the states that its items have.
    states: Vec<String>,
}

/// The scene's own keys, as they are in the file.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Settings {
    output: Option<String>,
    title: Option<String>,
    view: Option<String>,
    view_box: Option<[f64; 4]>,
    margin: Option<f64>,
    scale: Option<f64>,
    background: Option<String>,
    themes: Option<Vec<String>>,
    tick: Option<f64>,
    motion: Option<Loop>,
    #[cfg_attr(test, ts(type = "Record<string, any> | Array<Record<string, any>> | null"))]
    image: Option<serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Loop {
    duration: Option<f64>,
}

/// One of the scene's `layers`: a named set of items.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LayerView {
    id: String,
    name: String,
    parent: Option<String>,
}

pub fn scene(state: &State, SceneRequest { subject, known_version }: SceneRequest) -> Result<SceneReply, Refusal> {
    Ok(SceneReply::new(state.snapshot(&subject, None)?, &subject, known_version.as_deref()))
}

impl SceneReply {
    pub fn new(loaded: Loaded<Arc<Snapshot>>, subject: &Subject, known_version: Option<&str>) -> Self {
        let changed = loaded.value.filter(|snapshot| Some(snapshot.version.as_str()) != known_version);
        let errors = loaded.problems.iter().filter(|problem| problem.is_error()).map(ProblemView::from);
        Self { scene: changed.map(|snapshot| describe(&snapshot, subject)), errors: errors.collect() }
    }
}

pub fn svg_of(Snapshot { manifest, file, stage, .. }: &Snapshot, subject: &Subject) -> String {
    svg::write(stage, &svg::Options { scale: None, ..publish::svg_options(manifest, &subject.name, file) }).text
}

fn describe(snapshot: &Snapshot, subject: &Subject) -> SceneView {
    let Snapshot { file, stage, version, .. } = snapshot;
    let (scene, source) = (&file.scene, &file.place.source);
    let layers =
        file.layers.iter().cloned().map(|layer| LayerView { id: layer.id, name: layer.name, parent: layer.parent });
    let first_tile = scene.projection.point(At::Tile([0; 3]));
    let read = || {
        let written = edit::written(source);
        (Settings::deserialize(&written).unwrap_or_default(), entries(snapshot, &written))
    };
    let (svg, (settings, entries)) = rayon::join(|| svg_of(snapshot, subject), read);
    let has_loop = scene.has_tracks() || settings.motion.as_ref().is_some_and(|motion| motion.duration.is_some());
    let duration = if has_loop { motion::period(scene) } else { longest_loop(&stage.trees) };
    SceneView {
        version: version.clone(),
        file: report::shown(&source.path),
        file_version: edit::version(&source.text),
        svg,
        view: stage.view.view_box(),
        first_tile: [first_tile.x, first_tile.y],
        has_diamonds: scene.projection.view.shape == TileShape::Diamond,
        in_file_order: scene.projection.view.order == DepthOrder::File,
        view_names: View::NAMES.into(),
        tile: [scene.projection.tile.width, scene.projection.tile.height],
        basis: scene.projection.basis(),
        duration: duration / MILLISECOND,
        variants: scene.variants().map(String::from).collect(),
        variant: scene.variant.clone(),
        layers: layers.collect(),
        entries,
        settings,
        site_themes: snapshot.manifest.themes.keys().cloned().collect(),
        states: scene.state_names().into_iter().map(String::from).collect(),
    }
}

/// 0 for a still picture.
fn longest_loop(trees: &[Tree<Art>]) -> Time {
    let period = |tree: &Tree<Art>| match tree {
        Tree::Leaf(art) if art.layer().frames.len() > 1 => art.period(),
        Tree::Leaf(_) => 0,
        Tree::Wrap(Wrapper::Moved(route), children) => route.period.max(longest_loop(children)),
        Tree::Wrap(_, children) => longest_loop(children),
    };
    trees.iter().map(period).max().unwrap_or(0)
}
