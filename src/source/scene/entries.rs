//! A scene's entries: its items and groups, with their tracks.
//!
//! A new kind of entry is read in [`EntryReader::entries`], to plain items and groups. Depth and drawing never see it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::include::Frame;
use super::interaction::{self, TrackState, is_data_attribute};
use super::layers::SceneLayer;
use super::objects::SceneObjects;
use super::repeat;
use super::route::Routes;
use super::survey::{self, Survey};
use crate::limits;
use crate::model::{
    At, DepthBand, Entry, Expansion, ExpansionKind, Facing, Group, GroupKey, Item, ItemPath, Look, Object, Origin,
    Projection, Scene, TrackKey, resolve_variants,
};
use crate::pixels::Rect;
use crate::source::context::{LoadContext, all};
use crate::source::keys::StepCounter;
use crate::source::names::suggest;
use crate::source::object::Assets;
use crate::source::syntax::Field;

/// A scene with the entries at `root`, its loop, and the backdrop of the scenes that it includes; and the routes that
/// are still to be planned. Entries with errors are left out.
pub fn read(
    assets: &Assets,
    root: Field,
    survey: &Survey,
    projection: Projection,
    view_box: Option<Rect>,
    layers: &[SceneLayer],
    cx: &mut LoadContext,
) -> (Scene, Routes) {
    let mut reader = EntryReader {
        assets,
        survey,
        projection,
        file: FileScope::new(root, Frame { at: At::Tile([0; 3]), origin: projection.origin }, layers, cx),
        objects: SceneObjects::new(assets),
        steps: StepCounter::default(),
        scenes_read: BTreeSet::new(),
        maps: BTreeMap::new(),
        map_tiles: 0,
        routes: Routes::default(),
        repeats: 0,
        moving_groups: 0,
        read: Scene { projection, view_box, duration: survey.period.unwrap_or(1), ..Scene::default() },
        cx,
    };
    let entries = reader.entries(root, &ItemPath::default());
    reader.file.finish(reader.cx);
    reader.routes.steps = reader.steps;
    (Scene { entries: resolve_variants(entries), ..reader.read }, reader.routes)
}

/// What holds in one file only: the scene's own, or one that it includes.
pub(super) struct FileScope<'a> {
    pub frame: Frame,
    pub is_included: bool,
    pub duration: Option<u32>,
    pub layers: BTreeSet<String>,
    /// The tracks whose items have not been read yet.
    pub tracks: BTreeMap<Cow<'a, str>, Field<'a>>,
    pub ids: BTreeSet<Cow<'a, str>>,
}

impl<'a> FileScope<'a> {
    pub fn new(root: Field<'a>, frame: Frame, layers: &[SceneLayer], cx: &mut LoadContext) -> Self {
        Self {
            frame,
            is_included: false,
            duration: survey::duration(root),
            layers: layers.iter().map(|layer| layer.id.clone()).collect(),
            tracks: tracks_by_item(root, cx),
            ids: BTreeSet::new(),
        }
    }

    /// Reports the tracks that found no item.
    pub fn finish(self, cx: &mut LoadContext) {
        for (id, track) in &self.tracks {
            let (known, hint) = (self.ids.iter().map(AsRef::as_ref), "give an item this `id`");
            cx.unknown(track.get("item").map(Field::place).as_ref(), "id", id, known, hint);
        }
    }

    fn origin(&self, entry: Field) -> Origin {
        if self.is_included { Origin::Included(entry.place()) } else { Origin::File(entry.place()) }
    }
}

fn tracks_by_item<'a>(root: Field<'a>, cx: &mut LoadContext) -> BTreeMap<Cow<'a, str>, Field<'a>> {
    let mut tracks = BTreeMap::new();
    for track in root.get("motion").into_iter().flat_map(|motion| motion.items_of("tracks")) {
        if let Some(field) = track.get("item")
            && let Some(id) = field.name()
            && tracks.insert(id.clone(), track).is_some()
        {
            cx.error(field, format!("`{id}` has a track already"), "put all its keys in one track");
        }
    }
    tracks
}

pub(super) struct EntryReader<'a> {
    pub assets: &'a Assets,
    pub survey: &'a Survey,
    pub projection: Projection,
    /// The file that is being read.
    pub file: FileScope<'a>,
    pub objects: SceneObjects<'a>,
    steps: StepCounter,
    /// The included scenes that have been read at least once.
    pub scenes_read: BTreeSet<Cow<'a, str>>,
    /// The map of each of those that has one, and the tiles that they have added so far.
    pub maps: BTreeMap<Cow<'a, str>, Scene>,
    pub map_tiles: usize,
    pub routes: Routes,
    /// The spots of all the items that repeat.
    repeats: usize,
    /// How many of the groups round the entry that is being read have a track or a route.
    moving_groups: usize,
    /// The scene so far, without its entries.
    pub read: Scene,
    pub cx: &'a mut LoadContext,
}

impl<'a> EntryReader<'a> {
    pub(super) fn entries(&mut self, holder: Field<'a>, path: &ItemPath) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (index, field) in holder.items_of("items").enumerate() {
            let path = path.child(index);
            self.note_route(field, &path);
            if let Some(attributes) = field.get("group") {
                entries.push(Entry::Group(self.group(field, attributes, path)));
            } else if field.get("grid").is_some() {
                self.grid(field, &path, &mut entries);
            } else if field.get("scene").is_some() {
                self.include(field, &path, &mut entries);
            } else {
                entries.extend(self.item(field, path).map(Entry::Item));
            }
        }
        entries
    }

    /// Reads what a grid and an included scene both have, and gives its place.
    pub(super) fn expansion(&mut self, field: Field<'a>, path: &ItemPath, kind: ExpansionKind) -> Option<At> {
        let id = field.get("id").and_then(|id| self.id(id));
        if let Some(track) = id.as_ref().and_then(|id| self.file.tracks.remove(id)) {
            let message = format!("`{}` is a {}, which cannot have a track", id.as_ref()?, kind.name());
            self.cx.error(track.get("item")?, message, "put it in a group, and give the group the `id`");
        }
        self.check_layer(field.get("layer"));
        let at = field.get("at").map_or(Some(self.file.frame.at), |at| self.at(at))?;
        if !self.file.is_included {
            let (path, id) = (path.clone(), id.map(Cow::into_owned));
            self.read.expansions.push(Expansion { path, place: field.place(), kind, id, band: band(field), at });
        }
        Some(at)
    }

    fn group(&mut self, field: Field<'a>, attributes: Field, path: ItemPath) -> Group {
        let attribute = |(name, key, value): (&str, Field, Field)| {
            if name != "class" && !is_data_attribute(name) {
                let hint = "it takes `class`, and `data-` followed by a to z, digits, `-`, `_` and `.`";
                self.cx.error(
                    key,
                    format!("a group cannot have the attribute `{name}`"),
                    suggest(name, ["class"]).unwrap_or(hint.into()),
                );
            }
            Some((name.to_owned(), value.string()?))
        };
        let attributes = attributes.members().filter_map(attribute).collect();
        let id = field.get("id").and_then(|id| self.id(id));
        let track = id.as_ref().and_then(|id| self.file.tracks.remove(id));
        let track = track.and_then(|track| self.group_keys(track)).unwrap_or_default();
        let (origin, id) = (self.file.origin(field), id.map(Cow::into_owned));
        let moves = usize::from(!track.is_empty() || field.get("route").is_some());
        // Each may be written several times inside each copy of the one round it.
        if self.moving_groups + moves > limits::MOVING_GROUPS {
            let hint = format!("the limit is {} inside each other", limits::MOVING_GROUPS);
            self.cx.error(field, "this group moves inside too many others that move", hint);
        }
        self.moving_groups += moves;
        let entries = self.entries(field, &path);
        self.moving_groups -= moves;
        let interaction = interaction::of_group(field, &entries, self.cx);
        Group { path, origin, attributes, band: band(field), entries, variant: None, id, track, interaction }
    }

    fn group_keys(&mut self, track: Field) -> Option<Vec<GroupKey>> {
        let keys = track.get("keys")?;
        let members = keys.items().flat_map(Field::members);
        for (name, key, _) in members.filter(|(name, ..)| !matches!(*name, "t" | "move" | "show")) {
            self.cx.error(key, format!("a group has no `{name}`"), "give a member a track of its own for that");
        }
        let moves = self.steps.moves(keys, self.file.duration?, self.cx)?;
        let starts = self.steps.repeat(keys, &moves, self.file.duration?, self.read.duration, self.cx)?;
        let mut show = true;
        let once = keys.items().zip(moves).map(|(key, (t, offset))| {
            show = key.get("show").and_then(Field::flag).unwrap_or(show);
            GroupKey { t, offset, show }
        });
        let once: Vec<_> = once.collect();
        Some(starts.flat_map(|start| once.iter().map(move |key| key.later(start))).collect())
    }

    fn item(&mut self, field: Field<'a>, path: ItemPath) -> Option<Item> {
        let object = match field.get("object") {
            Some(object) => self.object(object),
            None => self.objects.text(field, self.cx),
        };
        let id = field.get("id").and_then(|id| self.id(id));
        self.check_layer(field.get("layer"));
        let facing = self.facing(field, object.as_deref());
        let at = field.get("at").and_then(|at| self.at(at));
        let ambient = field.get("ambient").and_then(|ambient| self.steps.ambient(ambient, self.cx));
        let track = id.as_ref().and_then(|id| self.file.tracks.remove(id));
        if let Some(key) = field.key("ambient").filter(|_| track.is_some()) {
            self.cx.error(
                key,
                "an item cannot have both a track and an ambient",
                "move the ambient to a layer of its object",
            );
        }
        let track = track.and_then(|track| self.keys(track, object.clone(), facing)).unwrap_or_default();
        let state = interaction::state(field, object.as_deref(), self.cx);
        let (actions, data) = (self.steps.actions(field, self.cx), interaction::data(field, self.cx));
        let item = Item {
            path,
            origin: self.file.origin(field),
            object: object?,
            id: id.map(Cow::into_owned),
            class: field.get("class").and_then(Field::string),
            band: band(field),
            facing,
            at: at?,
            track,
            ambient,
            repeat: None,
            state,
            actions,
            data,
            interaction: Default::default(),
        };
        let (at, view_box) = (self.projection.point(item.at), self.read.view_box);
        let repeat = repeat::read(field, &item, at, view_box, &mut self.repeats, self.cx).map(Arc::new);
        Some(Item { interaction: interaction::of_item(field, &item, self.cx), repeat, ..item })
    }

    pub(super) fn object(&mut self, field: Field<'a>) -> Option<Arc<Object>> {
        self.objects.get(field, self.cx)
    }

    fn id(&mut self, field: Field<'a>) -> Option<Cow<'a, str>> {
        let id = field.name()?;
        if !self.file.ids.insert(id.clone()) {
            self.cx.error(field, format!("another item has the id `{id}`"), "ids are unique in a scene");
        }
        Some(id)
    }

    fn check_layer(&mut self, field: Option<Field>) {
        if let Some(id) = field.and_then(Field::name).filter(|id| !self.file.layers.contains(id.as_ref())) {
            let (place, known) = (field.map(Field::place), self.file.layers.iter().map(String::as_str));
            self.cx.unknown(place.as_ref(), "layer", &id, known, "add it to the scene's `layers`");
        }
    }

    /// The `facing` of an item or key that draws `object`.
    fn facing(&mut self, holder: Field, object: Option<&Object>) -> Option<Facing> {
        let key = holder.key("facing")?;
        if let Some(Object { name, look: Look::Layers(_), .. }) = object {
            self.cx.error(
                key,
                format!("`{name}` is not a rig, so it has no `facing`"),
                "remove `facing`, or use a rig",
            );
        }
        key.facing()
    }

    fn at(&mut self, field: Field) -> Option<At> {
        let at = match field.get("px") {
            Some(px) => At::Pixel { point: px.point()?, level: field.get("level").and_then(Field::whole).unwrap_or(0) },
            None => At::Tile(field.get("tile")?.wholes()?),
        };
        self.check_distance(field, self.file.frame.place(at, self.projection))
    }

    pub(super) fn check_distance(&mut self, field: Field, at: At) -> Option<At> {
        let (point, raised) = (self.projection.point(at), self.projection.offset([0, 0, at.level()]));
        let farthest = [point.x, point.y, raised.y].map(i32::abs).into_iter().max()?;
        if farthest > limits::COORDINATE {
            let hint = format!("the limit is {} pixels along each axis", limits::COORDINATE);
            self.cx.error(field, format!("this place is {farthest} pixels away"), hint);
            return None;
        }
        Some(at)
    }

    /// The keys of `track`, each filled in from the one before, and the first from the item's `pose` and `facing`.
    /// They repeat to fill the scene's loop.
    fn keys(
        &mut self,
        track: Field<'a>,
        mut pose: Option<Arc<Object>>,
        mut facing: Option<Facing>,
    ) -> Option<Vec<TrackKey>> {
        let keys = track.get("keys")?;
        let moves = self.steps.moves(keys, self.file.duration?, self.cx)?;
        let starts = self.steps.repeat(keys, &moves, self.file.duration?, self.read.duration, self.cx)?;
        let (mut show, mut state) = (true, TrackState::default());
        let once = all(keys.items().zip(moves).map(|(key, (t, offset))| {
            show = key.get("show").and_then(Field::flag).unwrap_or(show);
            if let Some(name) = key.get("pose") {
                pose = self.object(name);
            }
            facing = self.facing(key, pose.as_deref()).or(facing);
            let state = state.at(key, t, pose.as_deref()?, self.cx);
            Some(TrackKey { t, offset, show, pose: pose.clone()?, facing, state })
        }))?;
        Some(starts.flat_map(|start| once.iter().map(move |key| key.later(start))).collect())
    }
}

pub(super) fn band(entry: Field) -> DepthBand {
    match entry.get("depth").and_then(Field::text) {
        Some("back") => DepthBand::Back,
        Some("front") => DepthBand::Front,
        _ => DepthBand::Auto,
    }
}
