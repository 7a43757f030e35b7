//! A scene's entries: its items and groups, with their tracks.
//!
//! A new kind of entry is read in [`EntryReader::entries`], to plain items and groups. No later stage needs to know of it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::layers::SceneLayer;
use crate::limits;
use crate::model::{
    At, DepthBand, Entry, Facing, Group, Item, ItemPath, Look, Object, Origin, Projection, TrackKey, resolve_variants,
};
use crate::source::context::{LoadContext, all};
use crate::source::keys::StepCounter;
use crate::source::names::suggest;
use crate::source::object::{self, Assets};
use crate::source::syntax::Field;

/// The entries of the scene at `root`. Those with errors are left out.
pub fn read(
    assets: &Assets,
    root: Field,
    projection: Projection,
    duration: Option<u32>,
    layers: &[SceneLayer],
    cx: &mut LoadContext,
) -> Vec<Entry> {
    let mut reader = EntryReader {
        assets,
        projection,
        duration,
        layers: layers.iter().map(|layer| layer.id.as_str()).collect(),
        tracks: tracks_by_item(root, cx),
        ids: BTreeSet::new(),
        objects: BTreeMap::new(),
        steps: StepCounter::default(),
        cx,
    };
    let entries = reader.entries(root, &ItemPath::default());
    for (id, track) in &reader.tracks {
        let (known, hint) = (reader.ids.iter().map(AsRef::as_ref), "give an item this `id`");
        reader.cx.unknown(track.get("item").map(Field::place).as_ref(), "id", id, known, hint);
    }
    resolve_variants(entries)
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

struct EntryReader<'a> {
    assets: &'a Assets,
    projection: Projection,
    duration: Option<u32>,
    layers: BTreeSet<&'a str>,
    /// The tracks whose items have not been read yet.
    tracks: BTreeMap<Cow<'a, str>, Field<'a>>,
    ids: BTreeSet<Cow<'a, str>>,
    /// Each object's problems and inputs are added once, however many items use it.
    objects: BTreeMap<Cow<'a, str>, Option<Arc<Object>>>,
    steps: StepCounter,
    cx: &'a mut LoadContext,
}

impl<'a> EntryReader<'a> {
    fn entries(&mut self, holder: Field<'a>, path: &ItemPath) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (index, field) in holder.items_of("items").enumerate() {
            match field.get("group") {
                Some(attributes) => entries.push(Entry::Group(self.group(field, attributes, path.child(index)))),
                None => entries.extend(self.item(field, path.child(index)).map(Entry::Item)),
            }
        }
        entries
    }

    fn group(&mut self, field: Field<'a>, attributes: Field, path: ItemPath) -> Group {
        let attribute = |(name, key, value): (&str, Field, Field)| {
            if !is_hook(name) {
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
        let entries = self.entries(field, &path);
        Group { path, origin: Origin::File(field.place()), attributes, band: band(field), entries, variant: None }
    }

    fn item(&mut self, field: Field<'a>, path: ItemPath) -> Option<Item> {
        let object = field.get("object").and_then(|name| self.object(name));
        let id = field.get("id").and_then(|id| self.id(id));
        self.check_layer(field.get("layer"));
        let facing = self.facing(field, object.as_deref());
        let at = field.get("at").and_then(|at| self.at(at));
        let ambient = field.get("ambient").and_then(|ambient| self.steps.ambient(ambient, self.cx));
        let track = id.as_ref().and_then(|id| self.tracks.remove(id));
        if let Some(key) = field.key("ambient").filter(|_| track.is_some()) {
            self.cx.error(
                key,
                "an item cannot have both a track and an ambient",
                "move the ambient to a layer of its object",
            );
        }
        let track = track.and_then(|track| self.keys(track, object.clone(), facing)).unwrap_or_default();
        Some(Item {
            path,
            origin: Origin::File(field.place()),
            object: object?,
            id: id.map(Cow::into_owned),
            class: field.get("class").and_then(Field::string),
            band: band(field),
            facing,
            at: at?,
            track,
            ambient,
        })
    }

    fn object(&mut self, field: Field<'a>) -> Option<Arc<Object>> {
        let name = field.name()?;
        if let Some(known) = self.objects.get(&name) {
            return known.clone();
        }
        let object = object::named(self.assets, &name, Some(&field.place()), self.cx);
        // An unknown name is reported at each place where it is written.
        if object.is_some() || !self.assets.object_files.paths(&name).is_empty() {
            self.objects.insert(name, object.clone());
        }
        object
    }

    fn id(&mut self, field: Field<'a>) -> Option<Cow<'a, str>> {
        let id = field.name()?;
        if !self.ids.insert(id.clone()) {
            self.cx.error(field, format!("another item has the id `{id}`"), "ids are unique in a scene");
        }
        Some(id)
    }

    fn check_layer(&mut self, field: Option<Field>) {
        if let Some(id) = field.and_then(Field::name).filter(|id| !self.layers.contains(id.as_ref())) {
            let (place, known) = (field.map(Field::place), self.layers.iter().copied());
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
        let (point, raised) = (self.projection.point(at), self.projection.offset([0, 0, at.level()]));
        let farthest = [point.x, point.y, raised.y].map(i32::abs).into_iter().max()?;
        if farthest > limits::COORDINATE {
            let hint = format!("the limit is {} pixels along each axis", limits::COORDINATE);
            self.cx.error(field, format!("this place is {farthest} pixels away"), hint);
        }
        Some(at)
    }

    /// The keys of `track`, each filled in from the one before, and the first from the item's `pose` and `facing`.
    fn keys(
        &mut self,
        track: Field<'a>,
        mut pose: Option<Arc<Object>>,
        mut facing: Option<Facing>,
    ) -> Option<Vec<TrackKey>> {
        let keys = track.get("keys")?;
        let moves = self.steps.moves(keys, self.duration?, self.cx)?;
        let mut show = true;
        all(keys.items().zip(moves).map(|(key, (t, offset))| {
            show = key.get("show").and_then(Field::flag).unwrap_or(show);
            if let Some(name) = key.get("pose") {
                pose = self.object(name);
            }
            facing = self.facing(key, pose.as_deref()).or(facing);
            Some(TrackKey { t, offset, show, pose: pose.clone()?, facing })
        }))
    }
}

fn band(entry: Field) -> DepthBand {
    match entry.get("depth").and_then(Field::text) {
        Some("back") => DepthBand::Back,
        Some("front") => DepthBand::Front,
        _ => DepthBand::Auto,
    }
}

/// Whether a group may have this attribute: it runs no script, and has no capitals, which HTML would fold and XML not.
fn is_hook(name: &str) -> bool {
    let is_plain = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_' | '.');
    name == "class" || name.strip_prefix("data-").is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_plain))
}
