//! A scene's file: its picture, and how that is to be published.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;

use super::document::{Field, composed};
use super::files::tidy;
use super::items;
use super::loaded::Trail;
use super::site::Site;
use crate::model::{Entry, Item, ItemPath, Origin, Projection, Scene};
use crate::pixels::Rect;
use crate::problem::{Place, Problem};
use crate::{import, limits};

#[derive(Clone, Debug)]
pub struct SceneFile {
    pub scene: Scene,
    /// Without one, the scene is not published.
    pub output: Option<Output>,
    pub title: Option<String>,
    pub scale: Option<u32>,
    pub image: Option<Image>,
    pub layers: Vec<SceneLayer>,
    /// The whole scene.
    pub place: Place,
}

/// A file to publish.
#[derive(Clone, Debug)]
pub struct Output {
    /// A path with `/` that stays inside the folder it is joined to, on any system.
    pub name: String,
    pub place: Place,
}

/// The picture at time 0, as a PNG.
#[derive(Clone, Debug)]
pub struct Image {
    pub output: Output,
    pub scale: u32,
}

/// A named set of items, for editing.
#[derive(Clone, Debug)]
pub struct SceneLayer {
    pub id: String,
    pub name: String,
    /// The id of another layer. Parents form no circle.
    pub parent: Option<String>,
}

pub(super) fn read(site: &Site, root: Field, trail: &mut Trail) -> Option<SceneFile> {
    let [output, png] = outputs(root, trail);
    let image_scale = root.get("image").and_then(|image| image.get("scale")?.whole()).unwrap_or(1);
    let image = png.map(|output| Image { output, scale: image_scale });
    let layers = layers(root, trail);
    let origin = root.get("origin").and_then(Field::point).unwrap_or_default();
    let projection = Projection { tile: site.manifest.tile, origin };
    let duration = root.get("motion").and_then(|motion| motion.get("duration")?.whole());
    let mut scene = Scene {
        projection,
        view_box: root.get("viewBox").and_then(|field| view_box(field, trail)),
        variant: None,
        backdrop: Vec::new(),
        entries: items::read(site, root, projection, duration, &layers, trail),
        duration: duration.unwrap_or(1),
    };
    scene.variant = root.get("variant").and_then(|field| variant(field, &scene, trail));
    if let Some(field) = root.get("map") {
        add_map(site, field, &mut scene, trail);
    }
    let title = root.get("title").and_then(Field::string).filter(|title| !title.trim().is_empty());
    let scale = root.get("scale").and_then(Field::whole);
    Some(SceneFile { scene, output, title, scale, image, layers, place: root.place() })
}

/// The SVG and the PNG.
pub(super) fn outputs(root: Field, trail: &mut Trail) -> [Option<Output>; 2] {
    let fields = [(root.get("output"), ".svg"), (root.get("image").and_then(|image| image.get("file")), ".png")];
    fields.map(|(field, extension)| output(field?, extension, trail))
}

fn output(field: Field, extension: &str, trail: &mut Trail) -> Option<Output> {
    let name = field.name()?.replace('\\', "/");
    let name = name.trim_start_matches("./");
    if name.contains(':') || name.split('/').any(|part| matches!(part, "" | "." | "..")) {
        let hint = format!("give a name such as `hero{extension}` or `icons/boat{extension}`");
        trail.error(field, format!("`{name}` is not a file name inside the publish folder"), hint);
    } else if !name.to_ascii_lowercase().ends_with(extension) {
        let hint = format!("try `{}`", Path::new(name).with_extension(&extension[1..]).display());
        trail.error(field, format!("`{name}` does not end in `{extension}`"), hint);
    }
    Some(Output { name: name.into(), place: field.place() })
}

fn view_box(field: Field, trail: &mut Trail) -> Option<Rect> {
    let [x, y, width, height] = field.wholes()?;
    trail.ok_at(field, limits::check_picture(width.into(), height.into()))?;
    Some(Rect::new(x, y, width, height))
}

fn layers(root: Field, trail: &mut Trail) -> Vec<SceneLayer> {
    let mut parents = BTreeMap::new();
    let layer = |field: Field<'_>| {
        let id = field.get("id")?.name()?.into_owned();
        let parent = field.get("parent").and_then(Field::name).map(String::from);
        if parents.insert(id.clone(), parent.clone()).is_some() {
            trail.error(field.get("id")?, format!("another layer has the id `{id}`"), "ids are unique in a scene");
        }
        Some(SceneLayer { name: field.get("name").and_then(Field::string).unwrap_or_else(|| id.clone()), id, parent })
    };
    let layers = root.items_of("layers").filter_map(layer).collect();
    for field in root.items_of("layers").filter_map(|layer| layer.get("parent")) {
        let Some(parent) = field.name() else { continue };
        let mut line = std::iter::successors(Some(parent.as_ref()), |id| parents.get(*id)?.as_deref());
        if !parents.contains_key(parent.as_ref()) {
            let known = parents.keys().map(String::as_str);
            trail.unknown(Some(&field.place()), "layer", &parent, known, "add it to the scene's `layers`");
        } else if line.nth(limits::NESTING).is_some() {
            let message = format!("the parents of this layer go in a circle, or more than {} deep", limits::NESTING);
            trail.error(field, message, "remove a `parent`");
        }
    }
    layers
}

/// The `data-class` that `field` names, as the groups spell it.
fn variant(field: Field, scene: &Scene, trail: &mut Trail) -> Option<String> {
    let name = field.name()?;
    let names: BTreeSet<&str> = scene.variants().collect();
    let Some(&wanted) = names.iter().find(|known| composed(known) == name) else {
        let hint = if names.is_empty() {
            "a variant is a group with a `data-class`".into()
        } else {
            format!("the scene has `{}`", names.iter().format("`, `"))
        };
        trail.unknown(Some(&field.place()), "variant", &name, names, hint);
        return None;
    };
    for entry in scene.all_entries() {
        if let Entry::Run(run) = entry
            && run.iter().all(|group| group.data_class() != Some(wanted))
        {
            let problem = Problem::warning(format!("this run has no variant `{wanted}`, so it shows its first"));
            trail.report_at(run[0].origin.place()?, problem.hint("add a group with that `data-class`"));
        }
    }
    Some(wanted.into())
}

fn add_map(site: &Site, field: Field, scene: &mut Scene, trail: &mut Trail) -> Option<()> {
    let file = field.get("file")?;
    let path = file.path()?;
    let standing = field.items_of("standing").filter_map(Field::string).collect_vec();
    let inputs = RefCell::new(Vec::new());
    let read = |wanted: &Path| {
        let (bytes, input) = site.reader.read(&tidy(wanted));
        inputs.borrow_mut().push(input);
        bytes.map(Into::into).map_err(|problem| if wanted == path { problem.at(&file.place()) } else { problem })
    };
    let map = import::map(&path, &read, Some(&import::Grid { projection: scene.projection, standing: &standing }));
    inputs.into_inner().into_iter().for_each(|input| trail.depend_on(input));
    let problems = match map {
        Ok(map) => {
            trail.report_all(map.review(&path));
            scene.backdrop = map.backdrop;
            let first = scene.entries.iter().map(|entry| entry.groups().len().max(1)).sum();
            let listed = |(tile, index)| Entry::Item(Item { path: ItemPath(vec![index]), origin: Origin::Map, ..tile });
            scene.entries.extend(map.standing.into_iter().zip(first..).map(listed));
            return Some(());
        }
        Err(problems) => problems,
    };
    for problem in problems {
        match problem.file {
            Some(_) => trail.report(problem),
            None => trail.report_at(&field.get("standing").unwrap_or(field).place(), problem),
        }
    }
    None
}
