//! The keys of items' tracks.

use super::prelude::*;
use crate::edit::outline::{has_name, is_group};
use crate::edit::params::{Facing, Numbers, text_or_nothing};
use crate::edit::text::Node;

const USUAL_DURATION: u32 = 4000;

/// Add or change a key of an item's or a group's track. It makes the id, the track and the key at 0 if need be
///
/// What a key leaves out, it keeps from the key before.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Set {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
    /// The key's time, in milliseconds
    #[arg(value_name = "MS")]
    t: u32,
    /// Pixels from the item's place: x and y
    #[arg(long = "move", value_name = "X,Y", allow_hyphen_values = true)]
    #[serde(rename = "move")]
    offset: Option<Numbers<2>>,
    /// Whether it is drawn from then on
    #[arg(long)]
    show: Option<bool>,
    /// Another object to draw from then on
    #[arg(long, value_name = "OBJECT")]
    pose: Option<String>,
    /// The way that a rig faces from then on; `default` leaves it to the key before
    #[arg(long)]
    facing: Option<Facing>,
    /// A state to begin then, from its first frame
    #[arg(long, value_name = "NAME")]
    state: Option<String>,
    /// Milliseconds in the loop of all the scene's tracks; a new loop has 4000, or as many as its routes take
    #[arg(long, value_name = "MS")]
    duration: Option<u32>,
}

impl Action for Set {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, site| {
            let id = ensure_id(outline, path);
            // A new loop must be long enough for the scene's routes.
            let so_far = || Some(site.scene(&self.subject.scene).value?.scene.duration);
            outline.ensure_tracks(|| so_far().unwrap_or(0).max(USUAL_DURATION).into());
            let Some(key) = self.ensure_key(outline, &id) else {
                return refuse("the scene's `motion` is not as it should be", "`pixpub check` shows what is wrong");
            };
            let values = [
                ("move", self.offset.map(Json::from)),
                ("show", self.show.map(Json::from)),
                ("pose", self.pose.as_deref().map(text_or_nothing)),
                ("facing", self.facing.map(Facing::data)),
                ("state", self.state.as_deref().map(text_or_nothing)),
            ];
            for (name, value) in values.into_iter().filter_map(|(name, value)| Some((name, value?))) {
                key.set(name, value, &key_order::KEYFRAME);
            }
            Ok(format!("set the key of `{id}` at {} ms", self.t))
        })
    }
}

impl Set {
    fn ensure_key<'a>(&self, outline: &'a mut Outline, id: &str) -> Option<&'a mut Node> {
        if let Some(duration) = self.duration {
            outline.root.get_mut("motion")?.set("duration", duration, &[]);
        }
        if outline.track_mut(id).is_none() {
            outline.tracks_mut()?.push_data(&json!({ "item": id, "keys": [{ "t": 0, "move": [0, 0] }] }));
        }
        let keys = outline.track_mut(id)?.get_mut("keys")?;
        let index = keys.children().iter().take_while(|key| time(key) < Some(self.t.into())).count();
        if keys.children().get(index).and_then(time) == Some(self.t.into()) {
            return keys.children_mut().get_mut(index);
        }
        keys.insert_data(index, None, &json!({ "t": self.t }))
    }
}

fn ensure_id(outline: &mut Outline, path: &ItemPath) -> String {
    let item = outline.entry(path);
    let kind = if is_group(item) { "group" } else { "item" };
    let id = item.text("id").map_or_else(|| outline.free_id(item.text("object").unwrap_or(kind)), String::from);
    outline.entry_mut(path).set("id", id.as_str(), &key_order::ENTRY);
    id
}

/// Remove a key of an item's track. The track goes with its last key
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Remove {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
    /// The key's time, in milliseconds
    #[arg(value_name = "MS")]
    t: u32,
}

impl Action for Remove {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, _| {
            let track = Track::find(outline, path)?;
            let (index, Track { name, id, keys }) = (track.index_at(self.t)?, track);
            match index {
                0 if keys.children().len() == 1 => {
                    outline.tracks_mut().into_iter().for_each(|all| all.retain(|track| !has_name(track, "item", &id)))
                }
                0 => return refuse("a track needs its key at 0 ms", "change it, or remove the others first"),
                _ => keys.remove(index),
            }
            Ok(format!("removed the key of {name} at {} ms", self.t))
        })
    }
}

/// The track of an item or a group, which has this `name` in messages.
pub(super) struct Track<'a> {
    pub name: String,
    pub id: String,
    pub keys: &'a mut Node,
}

impl<'a> Track<'a> {
    pub fn find(outline: &'a mut Outline, owner: &ItemPath) -> Outcome<Self> {
        let (name, id) = (outline.name(owner), outline.entry(owner).text("id").unwrap_or_default().to_owned());
        match outline.track_mut(&id).and_then(|track| track.get_mut("keys")) {
            Some(keys) => Ok(Self { name, id, keys }),
            None => refuse(format!("{name} has no track"), "`scene key set` starts one"),
        }
    }

    pub fn index_at(&self, t: u32) -> Outcome<usize> {
        let times = || self.keys.children().iter().map(time);
        let Some(index) = times().position(|own| own == Some(t.into())) else {
            let times = itertools::join(times().flatten(), ", ");
            return refuse(format!("{} has no key at {t} ms", self.name), format!("its keys are at {times}"));
        };
        Ok(index)
    }
}

pub(super) fn time(key: &Node) -> Option<i64> {
    key.get("t")?.data().as_i64()
}
