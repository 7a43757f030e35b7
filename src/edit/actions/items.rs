//! Placing, copying and removing items.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Subject;
use super::moves::Relocation;
use super::properties::Properties;
use crate::edit::action::{Action, Effect};
use crate::edit::draft::Draft;
use crate::edit::outline::{Outline, split};
use crate::edit::params::naming_errors;
use crate::edit::position::{self, Destination};
use crate::edit::{Outcome, Reply, key_order, refuse};
use crate::model::ItemPath;

/// Put an object in a scene, on a tile or on a pixel
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Place {
    /// The scene's name
    scene: String,
    /// The object's name
    object: String,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    destination: Destination,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    properties: Properties,
}

impl Action for Place {
    const NAME: &str = "scene_place";
    const EFFECT: Effect = Effect::EditsScene;

    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let Some(at) = self.destination.at(0)? else {
            return refuse("the item needs a place", "give `--tile COL,ROW,LEVEL` or `--px X,Y`");
        };
        draft.edit(&self.scene, |outline, _| {
            let list = outline.list_mut(&self.properties.holder(outline)?.unwrap_or_default())?;
            let data = json!({ "object": self.object, "at": position::data(at) });
            let item = list.insert_data(list.children().len(), None, &data).expect("it is a list");
            self.properties.values().into_iter().for_each(|(key, value)| item.set(key, value, &key_order::ENTRY));
            Ok(Reply::new(format!("placed `{}` at {}", self.object, position::words(at))).about(item.id))
        })
    }
}

/// Copy an item or a group, with its tracks, and perhaps move the copy
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Duplicate {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    relocation: Relocation,
}

impl Action for Duplicate {
    const NAME: &str = "scene_duplicate";
    const EFFECT: Effect = Effect::EditsScene;

    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        draft.edit(&self.relocation.subject.scene, |outline, site| {
            let original = outline.find(&self.relocation.subject.item)?;
            let (copy, (holder, _)) = (outline.entry(&original).copy(), split(&original));
            let (subject, list) = (Some(copy.id), outline.list_mut(&holder)?);
            let path = holder.child(list.children().len());
            list.push(copy);
            outline.items_in(&path).iter().for_each(|item| give_own_id_and_track(outline, item));
            let way = self.relocation.apply(outline, &path, site)?.unwrap_or("in place".into());
            Ok(Reply::new(format!("duplicated {} {way}", outline.name(&original))).about(subject))
        })
    }
}

fn give_own_id_and_track(outline: &mut Outline, copy: &ItemPath) {
    let Some(old) = outline.entry(copy).text("id").map(String::from) else { return };
    // A copy of `pine-2` is `pine-3`, if that was itself a copy of `pine`.
    let numbered =
        old.rsplit_once('-').filter(|(stem, number)| number.parse::<u32>().is_ok() && outline.free_id(stem) != *stem);
    let new = outline.free_id(numbered.map_or(&old, |(stem, _)| stem));
    outline.entry_mut(copy).set("id", new.as_str(), &key_order::ENTRY);
    if let Some(mut track) = outline.track_mut(&old).map(|track| track.copy()) {
        track.set("item", new, &[]);
        outline.tracks_mut().map(|tracks| tracks.push(track));
    }
}

/// Delete an item, or a group and its members, with their tracks. Comments stay in the file
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Remove {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
}

impl Action for Remove {
    const NAME: &str = "scene_remove";
    const EFFECT: Effect = Effect::EditsScene;

    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        draft.edit(&self.subject.scene, |outline, _| {
            let path = outline.find(&self.subject.item)?;
            let place = position::read(outline.entry(&path)).map(|at| format!(" from {}", position::words(at)));
            let summary = format!("removed {}{}", outline.name(&path), place.unwrap_or_default());
            outline.remove(&path)?;
            Ok(Reply::new(summary))
        })
    }
}
