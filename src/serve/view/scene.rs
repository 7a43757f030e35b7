//! A scene as the stage, the panels and the timeline show it.

use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::entries::entries;
use crate::motion::{self, MILLISECOND, Time};
use crate::problem::Problem;
use crate::publish::{self, render};
use crate::report;
use crate::serve::reply::{self, Refusal};
use crate::serve::snapshot::{Snapshot, Subject};
use crate::serve::state::State;
use crate::source::Loaded;
use crate::stage::{Art, Tree, Wrapper};
use crate::{edit, svg};

#[derive(Deserialize)]
pub struct Call {
    subject: Subject,
    /// The version that the page has, and need not be sent again.
    have: Option<String>,
}

pub fn scene(state: &State, Call { subject, have }: Call) -> Result<Value, Refusal> {
    Ok(news(state.snapshot(&subject, None)?, &subject, have.as_deref()))
}

pub fn news(loaded: Loaded<Arc<Snapshot>>, subject: &Subject, have: Option<&str>) -> Value {
    let news = loaded.value.filter(|snapshot| Some(snapshot.version.as_str()) != have);
    let errors = loaded.problems.into_iter().filter(Problem::is_error).collect_vec();
    json!({ "scene": news.map(|snapshot| describe(&snapshot, subject)), "errors": reply::problems(&errors) })
}

pub fn svg_of(Snapshot { manifest, file, stage, .. }: &Snapshot, subject: &Subject) -> String {
    svg::write(stage, &svg::Options { scale: None, ..publish::svg_options(manifest, &subject.name, file) }).text
}

fn describe(snapshot: &Snapshot, subject: &Subject) -> Value {
    let Snapshot { file, stage, version, .. } = snapshot;
    let (scene, source) = (&file.scene, &file.place.source);
    let layers = file.layers.iter().map(|layer| json!({ "id": layer.id, "name": layer.name, "parent": layer.parent }));
    let has_tracks = scene.items().any(|item| !item.track.is_empty());
    let duration = if has_tracks { motion::from_ms(scene.duration) } else { longest_loop(&stage.trees) };
    json!({
        "version": version,
        "file": report::shown(&source.path),
        "revision": edit::version(&source.text),
        "svg": svg_of(snapshot, subject),
        "view": stage.view.view_box(),
        "origin": [scene.origin.x, scene.origin.y],
        "tile": [scene.tile.width(), scene.tile.height],
        "duration": duration / MILLISECOND,
        "variants": render::variants(&scene.entries).into_iter().unique().collect_vec(),
        "variant": scene.variant,
        "layers": layers.collect_vec(),
        "entries": entries(snapshot),
    })
}

/// 0 for a still picture.
fn longest_loop(trees: &[Tree<Art>]) -> Time {
    let period = |tree: &Tree<Art>| match tree {
        Tree::Leaf(art) if art.layer().frames.len() > 1 => motion::from_ms(art.layer().cycle),
        Tree::Leaf(_) => 0,
        Tree::Wrap(Wrapper::Moved(route), children) => route.period.max(longest_loop(children)),
        Tree::Wrap(_, children) => longest_loop(children),
    };
    trees.iter().map(period).max().unwrap_or(0)
}
