//! Moving items and groups.

use super::prelude::*;
use crate::edit::outline::is_group;
use crate::edit::position::{self, Destination, Shift};
use crate::model::At;
use crate::source::Site;

// What `move` and `duplicate` both take: an entry, and a place or a distance.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(mut_arg("level", |level| level.conflicts_with_all(["by", "by_tile", "by_px"])))]
pub(super) struct Relocation {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    pub subject: Subject,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    destination: Destination,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    shift: Shift,
}

impl Relocation {
    /// Moves the entry at `path` and tells where to, if a destination or a distance is given.
    pub fn apply(&self, outline: &mut Outline, path: &ItemPath, site: &Site) -> Outcome<Option<String>> {
        let distance = self.shift.apply(outline, &outline.items_in(path), site)?;
        let entry = outline.entry_mut(path);
        match (self.destination.at(position::read(entry).map_or(0, At::level))?, distance) {
            (None, None) => return Ok(None),
            (Some(_), Some(_)) => return refuse("there is both a place and a distance", "give one of them"),
            (Some(_), None) if is_group(entry) => {
                return refuse(
                    "a group has no place of its own",
                    "move it by a distance, with `--by-tile` or `--by-px`",
                );
            }
            (None, Some(distance)) if is_group(entry) => return Ok(Some(format!("by {distance}"))),
            (Some(at), None) => position::write(entry, at),
            (None, Some(_)) => {}
        }
        // A place that cannot be read back is past the limits, which the loader will explain.
        Ok(Some(format!("to {}", position::read(entry).map(position::words).unwrap_or_default())))
    }
}

/// Move an item to a place, or an item or a group by a distance
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Move {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    relocation: Relocation,
}

impl Action for Move {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.relocation.subject.edit(draft, |outline, path, site| {
            let Some(way) = self.relocation.apply(outline, path, site)? else {
                return refuse("there is nowhere to move it to", "give `--tile`, `--px` or `--by`");
            };
            Ok(format!("moved {} {way}", outline.name(path)))
        })
    }
}

/// Put a pixel item, or each one in a group, on the nearest tile of its level
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Snap {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
}

impl Action for Snap {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, site| {
            let projection = position::projection(outline, site);
            for item in outline.items_in(path) {
                let at = At::Tile(projection.tile_of(position::read(outline.entry(&item))?));
                position::write(outline.entry_mut(&item), at);
            }
            let place = position::read(outline.entry(path)).map_or("tiles".into(), position::words);
            Ok(format!("snapped {} to {place}", outline.name(path)))
        })
    }
}
