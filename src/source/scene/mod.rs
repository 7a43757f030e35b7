//! The reader of scenes: from a scene's file to its picture, and how that is to be published.

mod entries;
mod frame_limit;
mod grid;
mod include;
mod interaction;
mod kinds;
mod layers;
mod map;
mod objects;
mod output;
mod repeat;
mod route;
mod survey;
mod text;
mod themes;
mod tracks;

use std::collections::BTreeSet;

use itertools::Itertools;
pub use kinds::EntryKind;
use layers::SceneLayer;
pub use output::{Framing, Output, Shot, Timing, outputs};
use route::GivenLoop;
use survey::Survey;

use crate::limits;
use crate::model::{Entry, Scene};
use crate::pixels::Rect;
use crate::problem::{Place, Problem};
use crate::source::context::{Input, LoadContext};
use crate::source::files::{NameIndex, palette};
use crate::source::names::composed;
use crate::source::object::Assets;
use crate::source::syntax::{Document, Field, grammar};

#[derive(Clone, Debug)]
pub struct SceneFile {
    pub scene: Scene,
    /// The files to publish: the SVG, if there is one, and then the images.
    pub outputs: Vec<Output>,
    pub title: Option<String>,
    pub scale: Option<u32>,
    pub layers: Vec<SceneLayer>,
    /// The whole scene.
    pub place: Place,
}

/// The file of the scene called `name`. `named_at` is where the name is written, if it is.
pub fn document(
    assets: &Assets,
    scene_files: &NameIndex,
    name: &str,
    named_at: Option<&Place>,
    cx: &mut LoadContext,
) -> Option<Document> {
    cx.depend_on(Input::Scene { name: name.into(), paths: assets.reader.relative_all(scene_files.paths(name)) });
    assets.reader.document(scene_files.find("scene", name, named_at, cx)?, None, &grammar::SCENE, cx)
}

pub fn read(assets: &Assets, scene_files: &NameIndex, document: &Document, cx: &mut LoadContext) -> Option<SceneFile> {
    let root = document.root();
    let projection = root.projection(assets.projection);
    let assets = &assets.seen_in(projection);
    let survey = Survey::of(assets, scene_files, document, cx)?;
    let outputs = output::read(assets, root, cx);
    let layers = layers::read(root, cx);
    let view_box = root.get("viewBox").and_then(|field| view_box(field, cx));
    let (entries, routes) = entries::read(assets, root, &survey, projection, view_box, &layers, cx);
    let mut scene = Scene {
        background: root.get("background").and_then(|field| palette::color(&assets.palette, field, cx)),
        margin: root.get("margin").and_then(Field::whole).unwrap_or(0),
        themes: themes::listed(assets, root, cx),
        theme: themes::single(assets, root, cx),
        tick: root.get("tick").and_then(Field::whole),
        ..entries
    };
    scene.variant = root.get("variant").and_then(|field| variant(field, &scene, cx));
    if let Some(field) = root.get("map") {
        map::add(assets, field, root.items_of("items").count(), &mut scene, cx);
    }
    let given = match (survey::duration(root), survey.period) {
        (Some(_), _) => GivenLoop::Own,
        (None, Some(_)) => GivenLoop::Included,
        (None, None) => GivenLoop::None,
    };
    routes.resolve(&mut scene, given, cx);
    frame_limit::check(&scene, &root.place(), cx);
    themes::check_states(&scene, root, cx);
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
