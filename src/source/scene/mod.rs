//! The reader of scenes: from a scene's file to its picture, and how that is to be published.

mod entries;
mod layers;
mod map;
mod output;

use std::collections::BTreeSet;

use itertools::Itertools;
use layers::SceneLayer;
pub use output::{Format, Output, outputs};

use crate::limits;
use crate::model::{Entry, Projection, Scene};
use crate::pixels::Rect;
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::names::composed;
use crate::source::object::{Assets, check_art_limit};
use crate::source::syntax::{Document, Field};

#[derive(Clone, Debug)]
pub struct SceneFile {
    pub scene: Scene,
    /// The files to publish, at most one of each format.
    pub outputs: Vec<Output>,
    pub title: Option<String>,
    pub scale: Option<u32>,
    pub layers: Vec<SceneLayer>,
    /// The whole scene.
    pub place: Place,
}

pub fn read(assets: &Assets, document: &Document, cx: &mut LoadContext) -> Option<SceneFile> {
    check_art_limit(assets, document, cx)?;
    let root = document.root();
    let outputs = outputs(root, cx);
    let layers = layers::read(root, cx);
    let origin = root.get("origin").and_then(Field::point).unwrap_or_default();
    let projection = Projection { tile: assets.tile, origin };
    let duration = root.get("motion").and_then(|motion| motion.get("duration")?.whole());
    let mut scene = Scene {
        projection,
        view_box: root.get("viewBox").and_then(|field| view_box(field, cx)),
        variant: None,
        backdrop: Vec::new(),
        entries: entries::read(assets, root, projection, duration, &layers, cx),
        duration: duration.unwrap_or(1),
        tick: root.get("tick").and_then(Field::whole),
    };
    scene.variant = root.get("variant").and_then(|field| variant(field, &scene, cx));
    if let Some(field) = root.get("map") {
        map::add(assets, field, &mut scene, cx);
    }
    let title = root.get("title").and_then(Field::string).filter(|title| !title.trim().is_empty());
    let scale = root.get("scale").and_then(Field::whole);
    Some(SceneFile { scene, outputs, title, scale, layers, place: root.place() })
}

fn view_box(field: Field, cx: &mut LoadContext) -> Option<Rect> {
    let [x, y, width, height] = field.wholes()?;
    cx.ok_at(field, limits::check_picture(width.into(), height.into()))?;
    Some(Rect::new(x, y, width, height))
}

/// The `data-class` that `field` names, as the groups spell it.
fn variant(field: Field, scene: &Scene, cx: &mut LoadContext) -> Option<String> {
    let name = field.name()?;
    let names: BTreeSet<&str> = scene.variants().collect();
    let Some(&wanted) = names.iter().find(|known| composed(known) == name) else {
        let hint = if names.is_empty() {
            "a variant is a group with a `data-class`".into()
        } else {
            format!("the scene has `{}`", names.iter().format("`, `"))
        };
        cx.unknown(Some(&field.place()), "variant", &name, names, hint);
        return None;
    };
    for entry in scene.all_entries() {
        if let Entry::Run(run) = entry
            && run.iter().all(|group| group.data_class() != Some(wanted))
        {
            let problem = Problem::warning(format!("this run has no variant `{wanted}`, so it shows its first"));
            cx.report_at(run[0].origin.place()?, problem.hint("add a group with that `data-class`"));
        }
    }
    Some(wanted.into())
}
