//! The PNGs and films that a scene publishes beside its SVG.

use super::prelude::*;
use super::scenes;
use crate::edit::outline::has_name;
use crate::edit::params::Numbers;
use crate::edit::text::Node;

/// Publish a PNG, a GIF or an APNG of a scene in every build, or replace the options of one that it has
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Set {
    /// The scene's name
    scene: String,
    /// The image's file name, such as `card.png`
    file: String,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    shot: ShotKeys,
}

// The keys of an entry of `image`, beside its `file`.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct ShotKeys {
    /// Draw each pixel as a square of N; by default 1, or the largest that fits `size`
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
    /// Centre the picture in an image of this width and height
    #[arg(long, value_name = "W,H")]
    size: Option<Numbers<2>>,
    /// A colour behind the picture
    #[arg(long, value_name = "COLOR")]
    background: Option<String>,
    /// One of the manifest's themes to draw
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// A state to draw; may be repeated
    #[arg(long, value_name = "NAME")]
    state: Option<Vec<String>>,
    /// The moment that a PNG shows
    #[arg(long, value_name = "MS")]
    time: Option<u32>,
    /// The moment at which a film begins
    #[arg(long, value_name = "MS")]
    from: Option<u32>,
    /// The moment at which a film ends; by default after one whole loop
    #[arg(long, value_name = "MS")]
    to: Option<u32>,
    /// A film's frames a second; by default it has one at each change
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
}

impl Action for Set {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        scenes::check_output_is_free(draft, &self.scene, &self.file)?;
        draft.edit(&self.scene, |outline, _| {
            let Some(image) = ensure_image(&mut outline.root, &self.file) else {
                return refuse("the scene's `image` is not as it should be", "`pixpub check` shows what is wrong");
            };
            for (key, value) in json!(self.shot).as_object().into_iter().flatten() {
                image.set(key, value.clone(), &key_order::IMAGE);
            }
            Ok(Reply::new(format!("set the image `{}`", self.file)))
        })
    }
}

/// A lone image that is written without a list gets one when a second comes.
fn ensure_image<'a>(root: &'a mut Node, file: &str) -> Option<&'a mut Node> {
    match root.get("image").filter(|image| image.is_object()) {
        Some(lone) if has_name(lone, "file", file) => return root.get_mut("image"),
        Some(lone) => root.set("image", json!([lone.data()]), &key_order::SCENE),
        None => {}
    }
    let images = root.ensure("image", json!([]), &key_order::SCENE).filter(|images| images.is_list())?;
    match images.children().iter().position(|image| has_name(image, "file", file)) {
        Some(index) => images.children_mut().get_mut(index),
        None => images.insert_data(images.children().len(), None, &json!({ "file": file })),
    }
}

/// Stop publishing one of a scene's images
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Remove {
    /// The scene's name
    scene: String,
    /// The image's file name
    file: String,
}

impl Action for Remove {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        draft.edit(&self.scene, |outline, _| {
            let is_it = |image: &Node| has_name(image, "file", &self.file);
            match outline.root.get_mut("image") {
                Some(images) if images.children().iter().any(is_it) && images.children().len() > 1 => {
                    images.retain(|image| !is_it(image));
                }
                Some(images) if is_it(images) || images.children().iter().any(is_it) => {
                    outline.root.set("image", Json::Null, &[]);
                }
                _ => return refuse(format!("the scene has no image `{}`", self.file), "`scene list` shows its images"),
            }
            Ok(Reply::new(format!("removed the image `{}`", self.file)))
        })
    }
}
