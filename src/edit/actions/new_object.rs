//! Making a sprite or a block.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::new_file;
use super::prelude::*;
use crate::disk;
use crate::edit::Frontend;
use crate::edit::params::{Assignment, Numbers, Params};
use crate::report::shown;
use crate::source::unknown;

/// What a new sprite shows until it is drawn.
const PLACEHOLDER: [&str; 8] =
    ["########", "#......#", "#.#..#.#", "#..##..#", "#..##..#", "#.#..#.#", "#......#", "########"];

/// Make a sprite or a block: of a picture or a sheet, or a placeholder to draw in
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct New {
    /// Its name, after any folders to put it in
    name: String,
    /// Make a block of this size in tiles and levels. Ground is `1,1,0`
    #[arg(long, value_name = "W,D,H", conflicts_with = "footprint")]
    block: Option<Numbers<3>>,
    /// The tiles that it stands on: wide and deep, each 1 to 16
    #[arg(long, value_name = "W,D")]
    footprint: Option<Numbers<2>>,
    /// The pixel of a frame that goes on the centre of its tile; for a sprite, `feet` is the middle of its lowest row
    #[arg(long, value_name = "X,Y|feet", allow_hyphen_values = true)]
    anchor: Option<Anchor>,
    /// A PNG, GIF or Aseprite file or an atlas, which the object refers to where it is
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(std::path::absolute))]
    image: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    sheet: SheetKeys,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase", expecting = "expected `[x, y]` or `\"feet\"`")]
enum Anchor {
    Feet,
    #[serde(untagged)]
    Pixel(Numbers<2>),
}

impl FromStr for Anchor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "feet" { Ok(Self::Feet) } else { text.parse().map(Self::Pixel).or(Err("expected `X,Y` or `feet`")) }
    }
}

// How a new object cuts up its image, and its states.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct SheetKeys {
    /// Take only this part of the image: x, y, width and height
    #[arg(long, value_name = "X,Y,W,H")]
    crop: Option<Numbers<4>>,
    /// Cut the image into frames of this width and height, row by row
    #[arg(long, value_name = "W,H")]
    cell: Option<Numbers<2>>,
    /// Pixels above and to the left of the first cell
    #[arg(long, value_name = "N")]
    margin: Option<u32>,
    /// Pixels between one cell and the next
    #[arg(long, value_name = "N")]
    spacing: Option<u32>,
    /// Take only the first N cells; without `cell`, divide the image's width into N frames
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Milliseconds for each frame
    #[arg(long, value_name = "MS")]
    ms: Option<u32>,
    /// The state that its items begin in. Without `states`, the image's tags become the states
    #[arg(long, value_name = "STATE")]
    start: Option<String>,
    /// States, each with the numbers of its frames from 0, such as `walk=0,1,2`; may be repeated
    #[arg(long = "state", value_name = "NAME=FRAMES")]
    #[serde(default)]
    states: Vec<Assignment>,
    /// A state that routes keep off, such as water; may be repeated
    #[arg(long, value_name = "STATE")]
    #[serde(default)]
    not_walkable: Vec<String>,
    /// A state that routes may pass through, such as a flower; may be repeated
    #[arg(long, value_name = "STATE")]
    #[serde(default)]
    not_solid: Vec<String>,
}

impl SheetKeys {
    /// Those that are given, as an object's file has them.
    fn keys(&self) -> Outcome<Params> {
        let Self { crop, cell, margin, spacing, frames, ms, start, .. } = self;
        let states = Some(self.states()?).filter(|states| !states.is_empty());
        let all = [
            ("crop", json!(crop)),
            ("cell", json!(cell)),
            ("margin", json!(margin)),
            ("spacing", json!(spacing)),
            ("frames", json!(frames)),
            ("ms", json!(ms)),
            ("start", json!(start)),
            ("states", json!(states)),
        ];
        Ok(all.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect())
    }

    fn states(&self) -> Outcome<Params> {
        let mut states = Params::new();
        for Assignment { name, value } in &self.states {
            let Ok(frames) = value.split(',').map(|number| number.trim().parse()).try_collect::<u32, Vec<_>, _>()
            else {
                return refuse(format!("`{value}` is not a list of frames"), format!("write it like `{name}=0,1,2`"));
            };
            if states.insert(name.clone(), self.state(name, &frames)).is_some() {
                return refuse(format!("the state `{name}` is given twice"), "keep one of them");
            }
        }
        match self.not_walkable.iter().chain(&self.not_solid).find(|name| !states.contains_key(*name)) {
            Some(name) => {
                Err(unknown("state", name, states.keys().map(String::as_str), "give it with `--state`").into())
            }
            None => Ok(states),
        }
    }

    /// In the shortest form that holds it.
    fn state(&self, name: &String, frames: &[u32]) -> Json {
        let lacks = [("walkable", &self.not_walkable), ("solid", &self.not_solid)];
        let lacks = lacks.into_iter().filter(|(_, names)| names.contains(name)).map(|(key, _)| (key, json!(false)));
        match (frames, lacks.collect_vec()) {
            (_, lacks) if !lacks.is_empty() => [("frames", json!(frames))].into_iter().chain(lacks).collect(),
            ([frame], _) => json!(frame),
            _ => json!(frames),
        }
    }
}

impl Action for New {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let name = new_file::checked_name(&self.name)?;
        let image = self.image.map(|image| permitted_image(draft, &image)).transpose()?;
        // A picture in `objects/` already has this name, but may be given a JSON5 file of the same name.
        let is_the_image = |path: &&Path| image.as_deref().map(disk::resolve) == Some(disk::resolve(path));
        if draft.site.object_path(name).is_some_and(|path| !is_the_image(&path)) {
            return refuse(format!("there is an object `{name}` already"), "choose another name");
        }
        let keys = self.sheet.keys()?;
        if let Some(key) = keys.keys().find(|_| image.is_none()) {
            return refuse(format!("`{key}` needs an `image`"), "name the sprite sheet with `--image FILE`");
        }
        let ([folder, _], kind) = (draft.site.folders(), if self.block.is_some() { "block" } else { "sprite" });
        let stem = folder.join(&self.name);
        let mut data = json!({ "kind": kind, "size": self.block, "anchor": self.anchor, "footprint": self.footprint });
        if let Some(image) = image {
            data["image"] = disk::relative(&image, &disk::resolve(disk::folder_of(&stem))).into();
            keys.into_iter().for_each(|(key, value)| data[key] = value);
        } else if self.block.is_some() {
            data["faces"] = json!({ "top": "#d0407a", "left": "#a03060", "right": "#782448" });
        } else {
            data["anchor"] = json!(self.anchor.unwrap_or(Anchor::Pixel(Numbers([4, 7]))));
            data["keys"] = json!({ "#": "#d0407a" });
            data["layers"] = json!([{ "map": PLACEHOLDER }]);
        }
        let path = new_file::create(draft, stem, data)?;
        draft.check_and_sort(std::slice::from_ref(&path))?;
        Ok(Reply::new(format!("made the {kind} `{name}` in {}", shown(&path))).with(json!({ "name": name })))
    }
}

/// `image`, from the site's folder. An agent may name only files of the site, wherever links lead.
fn permitted_image(draft: &Draft, image: &Path) -> Outcome<PathBuf> {
    let root = disk::site_root(&draft.workspace.manifest);
    // The loader reads either kind of slash, so the check must too.
    let named = root.join(image.to_string_lossy().replace('\\', "/"));
    let image = disk::resolve(disk::folder_of(&named)).join(named.file_name().unwrap_or_default());
    let (target, folders) = (disk::resolve(&image), [root, disk::resolve(&draft.site.manifest.source)]);
    if draft.workspace.frontend == Frontend::Agent && !folders.iter().any(|folder| target.starts_with(folder)) {
        return refuse("the image is outside the site", "name a file of the site, by its path from the site's folder");
    }
    Ok(image)
}
