//! A scene's entries: its items and groups. The other `kinds` of entry are read as these.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::include::Placement;
use super::interaction::{self, is_data_attribute};
use super::kinds::EntryKind;
use super::layers::SceneLayer;
use super::objects::SceneObjects;
use super::route::Routes;
use super::survey::{self, Survey};
use super::{repeat, tracks};
use crate::limits;
use crate::model::{
    At, DepthBand, Entry, Expansion, Facing, Group, Item, ItemPath, Look, Object, Origin, Projection, Scene,
    resolve_variants,
};
use crate::pixels::Rect;
use crate::source::context::LoadContext;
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
        file: FileScope::new(root, Placement { at: At::Tile([0; 3]), origin: projection.origin }, layers, cx),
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
    pub placement: Placement,
    pub is_included: bool,
    pub duration: Option<u32>,
    pub layers: BTreeSet<String>,
    /// The tracks whose items have not been read yet.
    pub tracks: BTreeMap<Cow<'a, str>, Field<'a>>,
    pub ids: BTreeSet<Cow<'a, str>>,
}

impl<'a> FileScope<'a> {
    pub fn new(root: Field<'a>, placement: Placement, layers: &[SceneLayer], cx: &mut LoadContext) -> Self {
        Self {
            placement,
            is_included: false,
            duration: survey::duration(root),
            layers: layers.iter().map(|layer| layer.id.clone()).collect(),
            tracks: tracks::by_item(root, cx),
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

pub(super) struct EntryReader<'a> {
    pub assets: &'a Assets,
    pub survey: &'a Survey,
    pub projection: Projection,
    /// The file that is being read.
    pub file: FileScope<'a>,
    pub objects: SceneObjects<'a>,
    pub steps: StepCounter,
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
            (EntryKind::at(field).read)(self, field, &path, &mut entries);
        }
        entries
    }

    /// Reads what every entry that stands for many items has, and gives its place. `label` names it if it has no id.
    pub(super) fn expansion(&mut self, field: Field<'a>, path: &ItemPath, label: String) -> Option<At> {
        let (id, kind) = (self.id(field), EntryKind::at(field).name);
        if let Some(track) = id.as_ref().and_then(|id| self.file.tracks.remove(id)) {
            let message = format!("`{}` is a {kind}, which cannot have a track", id.as_ref()?);
            self.cx.error(track.get("item")?, message, "put it in a group, and give the group the `id`");
        }
        self.check_layer(field.get("layer"));
        let at = field.get("at").map_or(Some(self.file.placement.at), |at| self.at(at))?;
        if !self.file.is_included {
            let (path, place, id) = (path.clone(), field.place(), id.map(Cow::into_owned));
            self.read.expansions.push(Expansion { path, place, kind, label, id, band: band(field), at });
        }
        Some(at)
    }

    pub(super) fn group(&mut self, field: Field<'a>, path: &ItemPath) -> Option<Group> {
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
        let attributes = field.members_of("group").filter_map(attribute).collect();
        let id = self.id(field);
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
        let entries = self.entries(field, path);
        self.moving_groups -= moves;
        let interaction = interaction::of_group(field, &entries, self.cx);
        let (path, band) = (path.clone(), band(field));
        Some(Group { path, origin, attributes, band, entries, variant: None, id, track, interaction })
    }

    pub(super) fn item(&mut self, field: Field<'a>, path: &ItemPath) -> Option<Item> {
        let object = match field.get("object") {
            Some(object) => self.object(object),
            None => self.objects.text(field, self.cx),
        };
        let id = self.id(field);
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
        let track = track.and_then(|track| self.item_keys(track, object.clone(), facing)).unwrap_or_default();
        let state = interaction::state(field, object.as_deref(), self.cx);
        let (actions, data) = (self.steps.actions(field, self.cx), interaction::data(field, self.cx));
        let item = Item {
            path: path.clone(),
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

    fn id(&mut self, entry: Field<'a>) -> Option<Cow<'a, str>> {
        let field = entry.get("id")?;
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
    pub(super) fn facing(&mut self, holder: Field, object: Option<&Object>) -> Option<Facing> {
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
        self.check_distance(field, self.file.placement.place(at, self.projection))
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
}

pub(super) fn band(entry: Field) -> DepthBand {
    match entry.get("depth").and_then(Field::text) {
        Some("back") => DepthBand::Back,
        Some("front") => DepthBand::Front,
        _ => DepthBand::Auto,
    }
}
