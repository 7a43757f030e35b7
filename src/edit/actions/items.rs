//! Placing items and texts, and including scenes; copying and removing them.

use super::moves::Relocation;
use super::prelude::*;
use super::properties::{Lettering, Properties};
use crate::edit::params::Assignment;
use crate::edit::position::{self, Destination};
use crate::model::At;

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
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let at = required_place(&self.destination)?;
        draft.edit(&self.scene, |outline, _| {
            let item = self.properties.add(outline, &json!({ "object": self.object, "at": position::data(at) }))?;
            Ok(Reply::new(format!("placed `{}` at {}", self.object, position::words(at))).about(item))
        })
    }
}

fn required_place(destination: &Destination) -> Outcome<At> {
    destination.at(0)?.map_or_else(|| refuse("the item needs a place", "give `--tile COL,ROW,LEVEL` or `--px X,Y`"), Ok)
}

/// Write a text in the built-in font, on a tile or on a pixel
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Text {
    /// The scene's name
    scene: String,
    /// What to write
    text: String,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    lettering: Lettering,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    destination: Destination,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    properties: Properties,
}

impl Action for Text {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let (at, mut data) = (required_place(&self.destination)?, json!({ "text": self.text, "color": "#000" }));
        self.lettering.values().filter(|(_, value)| !value.is_null()).for_each(|(key, value)| data[key] = value);
        data["at"] = position::data(at);
        draft.edit(&self.scene, |outline, _| {
            let item = self.properties.add(outline, &data)?;
            Ok(Reply::new(format!("wrote a text at {}", position::words(at))).about(item))
        })
    }
}

/// Include another scene's entries. Its tile 0,0,0 goes on this scene's unless a place is given
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(group = clap::ArgGroup::new("target"))]
pub struct Include {
    /// The scene's name
    scene: String,
    /// The name of the scene to include
    other: String,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    destination: Destination,
    /// Objects to draw in place of others, each as `NAME=OTHER`
    #[arg(long, value_name = "NAME=OTHER")]
    #[serde(default)]
    swap: Vec<Assignment>,
    /// Colours to paint in place of others, each as `FROM=TO`
    #[arg(long, value_name = "FROM=TO")]
    #[serde(default)]
    recolor: Vec<Assignment>,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    properties: Properties,
}

impl Action for Include {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let at = self.destination.at(0)?.unwrap_or(At::Tile([0; 3]));
        let mut data = json!({ "scene": self.other, "at": position::data(at) });
        for (key, pairs) in [("swap", &self.swap), ("recolor", &self.recolor)] {
            pairs.iter().for_each(|Assignment { name, value }| data[key][name] = value.as_str().into());
        }
        draft.edit(&self.scene, |outline, _| {
            let entry = self.properties.add(outline, &data)?;
            Ok(Reply::new(format!("included `{}` at {}", self.other, position::words(at))).about(entry))
        })
    }
}

/// Copy an item or a group, with its tracks, and perhaps move the copy
///
/// The copy of a variant is a new variant of the same run.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Duplicate {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    relocation: Relocation,
}

impl Action for Duplicate {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        draft.edit(&self.relocation.subject.scene, |outline, site| {
            let original = outline.find(&self.relocation.subject.item)?;
            let path = outline.duplicate(&original)?;
            let subject = outline.entry(&path).id;
            outline.paths_in(&path).iter().for_each(|copy| give_own_id_and_track(outline, copy));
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
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, _| {
            let place = position::read(outline.entry(path)).map(|at| format!(" from {}", position::words(at)));
            let summary = format!("removed {}{}", outline.name(path), place.unwrap_or_default());
            outline.remove(path).map(|()| summary)
        })
    }
}
