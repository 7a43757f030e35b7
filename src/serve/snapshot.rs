//! A scene, or one object as a scene, staged and ready for the page's questions.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use crate::depth::{self, DepthBox, List};
use crate::model::{At, Entry, Facing, Group, Item, ItemPath, Look, Object, Scene};
use crate::motion::{Trajectory, Windows};
use crate::pixels::{Point, Region};
use crate::problem::{Place, Problem};
use crate::publish::{self, measure, png, render};
use crate::source::{Input, Loaded, Manifest, SceneFile, Site};
use crate::stage::Stage;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Subject {
    pub site: String,
    pub kind: Kind,
    pub name: String,
    /// Without one, the scene's own, or else the first of each run. An empty name shows them all, as the SVG does before a page chooses.
    pub variant: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Scene,
    Object,
}

pub struct Snapshot {
    pub manifest: Manifest,
    pub file: SceneFile,
    /// With the subject's variant.
    pub stage: Stage,
    /// In rest order, each group before its members.
    pub rows: Vec<Row>,
    /// The warning that sorting the file would end.
    pub disorder: Option<Problem>,
    /// Changes with any file that the subject is made from, and with its variant.
    pub version: String,
}

/// What sorting found out about an entry of the file.
pub struct Row {
    pub path: ItemPath,
    pub solid: Option<DepthBox>,
    pub reach: Arc<Region>,
    /// An item's anchor at rest, from which its reach is counted.
    pub at: Point,
    /// Its track's route, and when it shows.
    pub track: Option<(Trajectory, Windows)>,
}

/// A picture at time 0.
pub struct Thumbnail {
    pub png: Vec<u8>,
    pub hash: String,
    pub size: [i32; 2],
}

impl Snapshot {
    /// `edited` is the scene that an edit has just left, which need not be loaded again.
    pub fn load(site: &Site, subject: &Subject, edited: Option<Loaded<SceneFile>>) -> Loaded<Self> {
        let holds = |input: &Input| match input {
            Input::Scene { name, .. } if *name != subject.name => false,
            _ => site.is_current(input),
        };
        let Loaded { value, mut problems, inputs } = match subject.kind {
            Kind::Scene => {
                edited.filter(|edited| edited.inputs.iter().all(holds)).unwrap_or_else(|| site.scene(&subject.name))
            }
            Kind::Object => {
                let Loaded { value, problems, inputs } = site.object(&subject.name);
                Loaded { value: value.map(|object| showcase(object, &site.manifest)), problems, inputs }
            }
        };
        let version = measure::hash(json!([inputs, subject.variant]).to_string().as_bytes());
        let value = value.and_then(|file| Self::stage(&site.manifest, file, subject, &mut problems));
        Loaded { value: value.map(|snapshot| Self { version, ..snapshot }), problems, inputs }
    }

    pub fn stage(
        manifest: &Manifest,
        mut file: SceneFile,
        subject: &Subject,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let variant = subject.variant.as_deref();
        if let Some(chosen) = variant {
            render::choose_variant(&mut file.scene, chosen);
        }
        let stage = publish::stage(&file, problems)?;
        let stage = if variant == Some("") { stage } else { stage.preview(variant) };
        let (sorted, mut rows) = (List::of(&file.scene).ok()?, Vec::new());
        add_rows(&sorted, &mut rows);
        let disorder = depth::disorder(&sorted);
        Some(Self { manifest: manifest.clone(), file, stage, rows, disorder, version: String::new() })
    }

    pub fn thumbnail(&self) -> Option<Thumbnail> {
        let (png, view) = (png::encode(&self.stage.picture(0.0), 1).ok()?, self.stage.view);
        Some(Thumbnail { hash: measure::hash(&png), png, size: [view.width(), view.height()] })
    }

    pub fn entry(&self, path: &ItemPath) -> Option<&Entry> {
        let (first, rest) = path.0.split_first()?;
        rest.iter().try_fold(self.file.scene.entries.get(*first)?, |entry, index| match entry {
            Entry::Group(group) => group.entries.get(*index),
            Entry::Item(_) => None,
        })
    }

    pub fn item(&self, path: &ItemPath) -> Option<&Item> {
        match self.entry(path)? {
            Entry::Item(item) => Some(item),
            Entry::Group(_) => None,
        }
    }
}

/// A map's standing tiles are left out: the scene's file cannot edit them.
fn add_rows(list: &List, rows: &mut Vec<Row>) {
    for node in list.entries().filter(|node| node.place().is_some()) {
        let track = node.track().map(|track| (track.trajectory.clone(), track.shown.clone()));
        rows.push(Row {
            path: node.path.clone(),
            solid: node.depth_box,
            reach: node.reach.clone(),
            at: node.at,
            track,
        });
        if let depth::NodeKind::Group(_, members) = &node.kind {
            add_rows(members, rows);
        }
    }
}

/// The object alone on the first tile. A rig's facings are the variants of a run.
fn showcase(object: Arc<Object>, manifest: &Manifest) -> SceneFile {
    let place = Some(Place::default());
    let item =
        |facing| Entry::Item(Item { facing, place: place.clone(), ..Item::new(object.clone(), At::Tile([0; 3])) });
    let variant = |facing: Facing| {
        let attributes = vec![("data-class".to_owned(), facing.name().to_owned())];
        Entry::Group(Group { attributes, entries: vec![item(Some(facing))], place: place.clone(), ..Group::default() })
    };
    let entries = match object.look {
        Look::Rig(_) => [Facing::Forward, Facing::Left, Facing::Right].map(variant).into(),
        Look::Layers(_) => vec![item(None)],
    };
    let scene = Scene { tile: manifest.tile, entries, ..Scene::default() };
    SceneFile {
        scene,
        output: None,
        title: None,
        scale: None,
        image: None,
        layers: Vec::new(),
        place: Place::default(),
    }
}
