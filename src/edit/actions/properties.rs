//! Changing the properties of items and groups.

use super::prelude::*;
use crate::edit::outline::{is_group, run_around, split};
use crate::edit::params::{Address, Assignment, Depth, Facing, text_or_nothing};
use crate::edit::position;
use crate::edit::text::{Node, NodeId};

pub(super) const INTERACTION_KEYS: [&str; 4] = ["href", "title", "hover", "click"];

// What `place` and `set` can both say of an item.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Properties {
    /// A name for commands and tracks to call it by
    #[arg(long)]
    id: Option<String>,
    /// A class for the page's CSS
    #[arg(long)]
    class: Option<String>,
    /// The id of one of the scene's layers
    #[arg(long)]
    layer: Option<String>,
    /// Draw it before or after the rest of its list; `auto` sorts it by its box again
    #[arg(long)]
    depth: Option<Depth>,
    /// The way that a rig faces; `auto` follows its track, and `default` leaves it to the rig
    #[arg(long)]
    facing: Option<Facing>,
    /// The state that it begins in
    #[arg(long, value_name = "NAME")]
    state: Option<String>,
    /// The state to show while the pointer is over it, or it has the keyboard's focus
    #[arg(long, value_name = "STATE")]
    hover: Option<String>,
    /// The state to show from a click until the focus leaves
    #[arg(long, value_name = "STATE")]
    click: Option<String>,
    /// A link: relative, `#…`, `http`, `https` or `mailto`. It needs a `title`
    #[arg(long, value_name = "URL")]
    href: Option<String>,
    /// Its tooltip and accessible name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Attributes: `day=2` gives it `data-day="2"`, and `day=` takes that away; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    #[serde(default)]
    data: Vec<Assignment>,
    /// The path of the group to put it in
    #[arg(long, value_name = "PATH")]
    group: Option<Address>,
}

impl Properties {
    /// Each key that is given, with null for one to remove.
    fn values(&self) -> Vec<(&'static str, Json)> {
        let texts = [
            ("id", &self.id),
            ("class", &self.class),
            ("layer", &self.layer),
            ("state", &self.state),
            ("hover", &self.hover),
            ("click", &self.click),
            ("href", &self.href),
            ("title", &self.title),
        ];
        let texts = texts.map(|(key, text)| (key, text.as_deref().map(text_or_nothing)));
        let choices = [("depth", self.depth.map(Depth::data)), ("facing", self.facing.map(Facing::data))];
        texts.into_iter().chain(choices).filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// Adds an entry with these properties at the end of its list.
    pub fn add(&self, outline: &mut Outline, data: &Json) -> Outcome<NodeId> {
        let entry =
            outline.list_mut(&self.holder(outline)?.unwrap_or_default())?.push_data(data).expect("it is a list");
        self.values().into_iter().for_each(|(key, value)| entry.set(key, value, &key_order::ENTRY));
        self.write_data(entry);
        Ok(entry.id)
    }

    /// Writes `data` to an item or a group, and says what it wrote.
    fn write_data(&self, entry: &mut Node) -> Vec<String> {
        let write = |Assignment { name, value }: &Assignment| {
            let (attribute, value) = (format!("data-{name}"), text_or_nothing(value));
            let (holder, key) = if is_group(entry) { ("group", &attribute) } else { ("data", name) };
            if let Some(members) = entry.ensure(holder, json!({}), &key_order::ENTRY) {
                let order = members.children().iter().filter_map(Node::key).map(String::from).collect_vec();
                members.set(key, value.clone(), &order.iter().map(String::as_str).collect_vec());
            }
            entry.retain(|member| member.key() != Some("data") || !member.children().is_empty());
            property(&attribute, &value)
        };
        self.data.iter().map(write).collect()
    }

    /// The path of the group, which is empty for the scene itself.
    fn holder(&self, outline: &Outline) -> Outcome<Option<ItemPath>> {
        let find =
            |group: &Address| if group.0.is_empty() { Ok(ItemPath::default()) } else { outline.find_group(group) };
        self.group.as_ref().map(find).transpose()
    }
}

// How a text is drawn.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Lettering {
    /// The colour of a text's letters; black for a new text
    #[arg(long)]
    color: Option<String>,
    /// Draw each pixel of a text as a square of N
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
    /// The part of each line of a text that is at its place: `left`, `center` or `right`
    #[arg(long)]
    align: Option<String>,
}

impl Lettering {
    /// Each key that is given, with null for one to remove.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, Json)> + use<> {
        let [color, align] = [&self.color, &self.align].map(|text| text.as_deref().map(text_or_nothing));
        let all = [("color", color), ("scale", self.scale.map(Json::from)), ("align", align)];
        all.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

/// Change an item's or a group's properties. An empty text removes one
///
/// A group takes `id`, `depth`, `class`, `hover`, `click`, `href`, `title`, `data` and `group`, and passes `layer` on to its items.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Set {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
    /// The level that it stands on. A pixel item stays where it is drawn, and only its depth changes
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<i32>,
    /// Another object to draw
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
    /// Other words for a text
    #[arg(long)]
    text: Option<String>,
    /// Tile it across the viewBox along `x`, `y` or `both`
    #[arg(long, value_name = "AXES")]
    repeat: Option<String>,
    /// Scroll it for ever by so many pixels a second; 0,0 stops it
    #[arg(long, value_name = "DX,DY", value_delimiter = ',', allow_hyphen_values = true)]
    drift: Option<Vec<serde_json::Number>>,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    lettering: Lettering,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    properties: Properties,
}

impl Action for Set {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let mut values = self.properties.values();
        values.extend(self.level.map(|level| ("level", level.into())));
        values.extend(self.object.map(|object| ("object", object.into())));
        values.extend(self.text.map(|text| ("text", text.into())));
        values.extend(self.repeat.map(|axes| ("repeat", text_or_nothing(&axes))));
        let moves = |speeds: &[serde_json::Number]| speeds.iter().any(|speed| speed.as_f64() != Some(0.0));
        values.extend(self.drift.map(|speeds| ("drift", json!(moves(&speeds).then_some(speeds)))));
        values.extend(self.lettering.values());
        if values.is_empty() && self.properties.data.is_empty() && self.properties.group.is_none() {
            return refuse("there is nothing to set", "give a property, such as `--depth back`");
        }
        self.subject.edit(draft, |outline, path, _| {
            let name = outline.name(path);
            let set = if is_group(outline.entry(path)) { set_on_group } else { set_on_item };
            let mut said: Vec<_> = values.iter().map(|(key, value)| set(outline, path, key, value)).try_collect()?;
            said.extend(self.properties.write_data(outline.entry_mut(path)));
            if let Some(holder) = self.properties.holder(outline)? {
                said.push(if holder.0.is_empty() { "in no group".into() } else { format!("in group {holder}") });
                outline.put_in(path, &holder)?;
            }
            Ok(format!("set {name}: {}", said.join("; ")))
        })
    }
}

fn set_on_item(outline: &mut Outline, path: &ItemPath, key: &str, value: &Json) -> Outcome<String> {
    if let ("level", Some(level)) = (key, value.as_i64()) {
        let at = position::on_level(position::read(outline.entry(path))?, level as i32);
        position::write(outline.entry_mut(path), at);
        return Ok(position::words(at));
    }
    let old_id = outline.entry(path).text("id").filter(|_| key == "id").map(String::from);
    if let Some(track) = old_id.and_then(|id| outline.track_mut(&id)) {
        if value.is_null() {
            return refuse("the item has a track, which needs its id", "remove the track's keys first");
        }
        track.set("item", value.clone(), &[]);
    }
    outline.entry_mut(path).set(key, value.clone(), &key_order::ENTRY);
    Ok(property(key, value))
}

fn set_on_group(outline: &mut Outline, path: &ItemPath, key: &str, value: &Json) -> Outcome<String> {
    let (holder, index) = split(path);
    let entries = match key {
        "class" => {
            let attributes = outline.entry_mut(path).get_mut("group").into_iter();
            attributes.for_each(|attributes| attributes.set(key, value.clone(), &[]));
            Vec::new()
        }
        // A run sorts as one, so its groups share their `depth`.
        "depth" => run_around(outline.entry(&holder).list("items"), index).map(|index| holder.child(index)).collect(),
        "id" => return set_on_item(outline, path, key, value),
        _ if INTERACTION_KEYS.contains(&key) => vec![path.clone()],
        "layer" => outline.items_in(path),
        _ => return refuse(format!("a group has no `{key}`"), format!("set it on a member, such as `{path}.0`")),
    };
    entries.iter().for_each(|path| outline.entry_mut(path).set(key, value.clone(), &key_order::ENTRY));
    Ok(property(key, value))
}

fn property(key: &str, value: &Json) -> String {
    match value {
        Json::Null => format!("no {key}"),
        Json::String(text) => format!("{key} `{text}`"),
        other => format!("{key} {other}"),
    }
}
