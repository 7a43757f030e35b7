//! A scene, or one object as a scene, staged and ready for the page's calls.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde_json::json;

use crate::depth::{self, DepthBox, List, Written};
use crate::disk;
use crate::model::{At, Body, Facing, Item, ItemPath, Look, Object, Scene};
use crate::motion::{Trajectory, Windows};
use crate::picture::{png, render};
use crate::pixels::{Point, Region};
use crate::problem::{Place, Problem};
use crate::source::{Loaded, Manifest, SceneFile, Site};
use crate::stage::{Art, Stage, Tree};

/// The scene or object that a tab has open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Subject {
    pub site: String,
    pub kind: SubjectType,
    pub name: String,
    /// The default is the scene's own variant, or else the first of each run. An empty name shows all variants at once.
    pub variant: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SubjectType {
    Scene,
    Object,
}

pub struct Snapshot {
    pub manifest: Manifest,
    pub file: SceneFile,
    /// With the subject's variant.
    pub stage: Stage,
    /// The file's entries in rest order, each group before its members.
    pub sorted: Vec<SortedEntry>,
    /// The items and groups of its grids and included scenes.
    pub expanded: Vec<SortedEntry>,
    /// The warning that the file is not in depth order, if it is not.
    pub order_warning: Option<Problem>,
    /// Changes with any file that the subject is made from, and with its variant.
    pub version: String,
    review: OnceLock<Vec<Problem>>,
}

/// An entry, with what depth sorting worked out for it.
pub struct SortedEntry {
    pub path: ItemPath,
    pub depth_box: Option<DepthBox>,
    pub reach: Arc<Region>,
    /// An item's anchor at rest, from which its reach is counted.
    pub at: Point,
    /// The trajectory of its track, and the times at which it shows.
    pub track: Option<(Trajectory, Windows)>,
    /// Its own trajectory if that moves, or else that of the nearest group round it that moves.
    pub moved_by: Option<Arc<Trajectory>>,
}

/// A picture at time 0.
pub struct Thumbnail {
    pub png: Vec<u8>,
    pub hash: String,
    pub size: [i32; 2],
    /// For an object: the pixel of the picture that goes on its tile.
    pub anchor: [i32; 2],
    /// For a block: its levels.
    pub high: Option<i32>,
    /// For a sheet of tiles or props: the name of each, such as `tiles#22`.
    pub pieces: Vec<String>,
}

impl Snapshot {
    /// `edited` is the scene as an edit has just loaded it. It is used if it is this subject and its files are unchanged.
    pub fn load(site: &Site, subject: &Subject, edited: Option<Loaded<SceneFile>>) -> Loaded<Self> {
        let is_subject = |file: &SceneFile| site.scene_path(&subject.name) == Some(&file.place.source.path);
        let Loaded { value, mut problems, inputs } = match subject.kind {
            SubjectType::Scene => edited
                .filter(|edited| edited.value.as_ref().is_some_and(is_subject))
                .filter(|edited| edited.inputs.iter().all(|input| site.is_current(input)))
                .unwrap_or_else(|| site.scene(&subject.name)),
            SubjectType::Object => {
                let Loaded { value, problems, inputs } = site.object(&subject.name);
                Loaded { value: value.map(|object| scene_of_object(object, &site.manifest)), problems, inputs }
            }
        };
        let version = disk::hash(json!([inputs, subject.variant]).to_string().as_bytes());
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
        let stage = render::stage(&file, problems)?;
        let stage = if variant == Some("") { stage } else { stage.preview(variant) };
        let (list, mut sorted, mut expanded) = (List::of(&file.scene).ok()?, Vec::new(), Vec::new());
        add_sorted(&file.scene, &list, &ItemPath::default(), &mut sorted);
        add_expanded(&file.scene, &list.nodes, &mut expanded);
        let tracks = sorted.iter().chain(&expanded).filter_map(|entry| Some((&entry.path, &entry.track.as_ref()?.0)));
        let movers = tracks.filter(|(_, it)| it.moves()).map(|(path, it)| (path.0.clone(), Arc::new(it.clone())));
        let movers: BTreeMap<_, _> = movers.collect();
        for SortedEntry { path: ItemPath(path), moved_by, .. } in sorted.iter_mut().chain(&mut expanded) {
            *moved_by = (1..=path.len()).rev().find_map(|length| movers.get(&path[..length])).cloned();
        }
        let order_warning = depth::disorder(&file.scene, &list);
        let (version, review) = Default::default();
        Some(Self { manifest: manifest.clone(), file, stage, sorted, expanded, order_warning, version, review })
    }

    /// The warnings of `check`. They stage the scene again, so they are worked out once, and only when asked for.
    pub fn review(&self) -> &[Problem] {
        self.review.get_or_init(|| crate::stage::review(&self.file.scene))
    }

    pub fn entry(&self, path: &str) -> Option<&SortedEntry> {
        self.sorted.iter().find(|entry| entry.path.to_string() == path)
    }

    /// The entry of the scene's file that an item comes from.
    pub fn entry_of<'a>(&'a self, item: &'a ItemPath) -> Option<&'a ItemPath> {
        match self.file.scene.expansion_of(item) {
            Some(expansion) => Some(&expansion.path),
            None => self.file.scene.item(item)?.origin.is_written().then_some(item),
        }
    }

    /// The stage with only the art that is wanted.
    pub fn only(&self, wanted: &dyn Fn(&Art) -> bool) -> Stage {
        fn filter(trees: &[Tree<Art>], wanted: &dyn Fn(&Art) -> bool) -> Vec<Tree<Art>> {
            let keep = |tree: &Tree<Art>| match tree {
                Tree::Leaf(art) => wanted(art).then(|| tree.clone()),
                Tree::Wrap(wrapper, children) => Some(Tree::Wrap(wrapper.clone(), filter(children, wanted))),
            };
            trees.iter().filter_map(keep).collect()
        }
        Stage { view: self.stage.view, trees: filter(&self.stage.trees, wanted), ..Stage::default() }
    }

    /// What things can stand on.
    pub fn blocks(&self, except: Option<&ItemPath>) -> Stage {
        self.only(&|art| matches!(art.object.body, Body::Block { .. }) && art.item.as_ref() != except)
    }

    /// The item that paints a pixel of this snapshot's stage, or of a part of it.
    pub fn drawn_at(&self, stage: &Stage, point: Point, time: u32) -> Option<&Item> {
        self.file.scene.item(&stage.view.contains(point).then(|| stage.item_at(point, time.into()))??)
    }

    pub fn thumbnail(&self) -> Option<Thumbnail> {
        let (png, view) = (png::encode(&self.stage.picture(0.0), 1).ok()?, self.stage.view);
        let Point { x, y } = self.file.scene.projection.point(At::Tile([0; 3])) - view.corner();
        let high = self.file.scene.items().next().and_then(|item| item.object.levels());
        let size = [view.width(), view.height()];
        Some(Thumbnail { hash: disk::hash(&png), png, size, anchor: [x, y], high, pieces: Vec::new() })
    }
}

impl From<&depth::Node<'_>> for SortedEntry {
    fn from(node: &depth::Node) -> Self {
        let track = node.track().map(|track| (track.trajectory.clone(), track.shown.clone()));
        Self {
            path: node.path.clone(),
            depth_box: node.depth_box,
            reach: node.reach.clone(),
            at: node.at,
            track,
            moved_by: None,
        }
    }
}

/// A map's standing tiles are left out: the scene's file cannot edit them.
fn add_sorted(scene: &Scene, list: &List, holder: &ItemPath, sorted: &mut Vec<SortedEntry>) {
    for entry in list.written(scene, holder) {
        match entry {
            Written::Node(node) => {
                sorted.push(node.into());
                if let depth::NodeKind::Group(_, members) = &node.kind {
                    add_sorted(scene, members, &node.path, sorted);
                }
            }
            Written::Expansion(expansion) => {
                let (path, at) = (expansion.path.clone(), scene.projection.point(expansion.at));
                sorted.push(SortedEntry {
                    path,
                    depth_box: None,
                    reach: Arc::default(),
                    at,
                    track: None,
                    moved_by: None,
                });
            }
        }
    }
}

fn add_expanded(scene: &Scene, nodes: &[depth::Node], expanded: &mut Vec<SortedEntry>) {
    for node in nodes {
        expanded.extend(scene.expansion_of(&node.path).map(|_| node.into()));
        add_expanded(scene, node.members(), expanded);
    }
}

/// A rig is shown in each of its facings.
fn scene_of_object(object: Arc<Object>, manifest: &Manifest) -> SceneFile {
    let is_rig = matches!(object.look, Look::Rig(_));
    let facings: &[_] = if is_rig { &[Facing::Forward, Facing::Left, Facing::Right] } else { &[] };
    let scene = render::object_scene(&object, facings, manifest.projection);
    SceneFile { scene, outputs: Vec::new(), title: None, scale: None, layers: Vec::new(), place: Place::default() }
}
