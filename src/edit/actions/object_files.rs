//! The commands that write an object's file: making a sprite, and setting a footprint.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::new_file;
use super::objects::find;
use super::prelude::*;
use crate::disk;
use crate::edit::params::{Assignment, Numbers, Params};
use crate::edit::text::Node;
use crate::edit::{Frontend, version};
use crate::model::Body;
use crate::problem::Problem;
use crate::report::shown;

/// What a new sprite shows until it is drawn.
const PLACEHOLDER: [&str; 8] =
    ["########", "#......#", "#.#..#.#", "#..##..#", "#..##..#", "#.#..#.#", "#......#", "########"];

/// Make a sprite: of a picture or a sprite sheet, or a placeholder to draw in
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct New {
    /// Its name, after any folders to put it in
    name: String,
    /// The tiles that it stands on: wide and deep, each 1 to 16
    #[arg(long, value_name = "W,D")]
    footprint: Option<Numbers<2>>,
    /// A PNG, GIF or Aseprite file or an atlas, which the sprite refers to where it is
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(std::path::absolute))]
    image: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    sheet: SheetKeys,
}

// How a new sprite cuts up its image, and its states.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct SheetKeys {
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
}

impl SheetKeys {
    /// As an object's file has them, with null for those that are not given.
    fn keys(&self) -> Outcome<Params> {
        let mut states = Params::new();
        for Assignment { name, value } in &self.states {
            let Ok(frames) = value.split(',').map(|number| number.trim().parse()).try_collect::<u32, Vec<_>, _>()
            else {
                return refuse(format!("`{value}` is not a list of frames"), format!("write it like `{name}=0,1,2`"));
            };
            if states
                .insert(name.clone(), if let [frame] = frames[..] { frame.into() } else { frames.into() })
                .is_some()
            {
                return refuse(format!("the state `{name}` is given twice"), "keep one of them");
            }
        }
        let mut keys = std::mem::take(json!(self).as_object_mut().expect("it is a struct"));
        keys.insert("states".into(), Some(states).filter(|states| !states.is_empty()).into());
        Ok(keys)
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
        if let Some((key, _)) = keys.iter().find(|(_, value)| image.is_none() && !value.is_null()) {
            return refuse(format!("`{key}` needs an `image`"), "name the sprite sheet with `--image FILE`");
        }
        let [folder, _] = draft.site.folders();
        let path = create_sprite(draft, folder.join(&self.name), self.footprint, image.as_deref(), keys)?;
        draft.check_and_sort(std::slice::from_ref(&path))?;
        Ok(Reply::new(format!("made the sprite `{name}` in {}", shown(&path))).with(json!({ "name": name })))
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

fn create_sprite(
    draft: &mut Draft,
    stem: PathBuf,
    footprint: Option<Numbers<2>>,
    image: Option<&Path>,
    image_keys: Params,
) -> Outcome<PathBuf> {
    let data = match image {
        Some(image) => {
            let image = disk::relative(image, &disk::resolve(disk::folder_of(&stem)));
            let mut data = json!({ "kind": "sprite", "footprint": footprint, "image": image });
            image_keys.into_iter().for_each(|(key, value)| data[key] = value);
            data
        }
        None => json!({
            "kind": "sprite",
            "anchor": [4, 7],
            "footprint": footprint,
            "keys": { "#": "#d0407a" },
            "layers": [{ "map": PLACEHOLDER }],
        }),
    };
    new_file::create(draft, stem, data)
}

/// Set the tiles that a sprite or a rig stands on, and sort the scenes that use it
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Footprint {
    /// The object's name
    name: String,
    /// Wide and deep, each 1 to 16
    #[arg(value_name = "W,D")]
    footprint: Numbers<2>,
}

impl Action for Footprint {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let (object, path) = find(&draft.site, &self.name)?;
        let users = match object.body {
            Body::Block { .. } => {
                let message = format!("`{}` is a block, so it has no footprint", self.name);
                let hint = "its `size` says which tiles it covers";
                return Err(Problem::error(message).hint(hint).in_file(path).into());
            }
            Body::Sprite { footprint, .. } if footprint == self.footprint.0 => Vec::new(),
            Body::Sprite { .. } => {
                let users = draft.scenes_using(std::slice::from_ref(&path));
                self.write(draft, &path)?;
                users
            }
        };
        let [wide, deep] = self.footprint.0;
        let mut reply = Reply::new(format!("set the footprint of `{}` to {wide} × {deep}", self.name));
        let mut scenes = Vec::new();
        for edited in draft.sort(&users)? {
            let name = &edited.batch.scene;
            reply = reply.lines(Reply::moves(&edited.moved).map(|moves| format!("`{name}`: {moves}")));
            scenes.push(json!({ "scene": name, "version": version(&edited.sorted.text), "moved": edited.moved }));
        }
        Ok(reply.with(json!({ "name": self.name, "footprint": self.footprint, "scenes": scenes })))
    }
}

impl Footprint {
    fn write(&self, draft: &mut Draft, path: &Path) -> Outcome<()> {
        if draft.site.is_object_text(path) {
            let source = draft.source(path)?;
            let mut root = Node::parse(&source)?;
            root.set("footprint", self.footprint, &key_order::OBJECT);
            draft.write(path, Some(source.text.clone()), Some(root.to_string()));
        } else {
            let image = disk::resolve(disk::folder_of(path)).join(path.file_name().unwrap_or_default());
            create_sprite(draft, path.with_extension(""), Some(self.footprint), Some(&image), Params::new())?;
        }
        draft.reopen()?;
        find(&draft.site, &self.name).map(drop)
    }
}
