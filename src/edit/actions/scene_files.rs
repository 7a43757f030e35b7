//! A scene's file as a whole: cloning, renaming and deleting it.

use std::path::PathBuf;

use super::prelude::*;
use super::{new_file, scenes};
use crate::edit::text::Node;
use crate::model::Format;
use crate::problem::SourceText;
use crate::source::file_identity;

#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct Names {
    /// The scene's name
    scene: String,
    /// The new name
    name: String,
}

impl Names {
    /// The new file goes beside the old one, so that the paths written in it still hold.
    fn new_path(&self, draft: &Draft, old: &SourceText) -> Outcome<PathBuf> {
        if new_file::checked_name(&self.name)? != self.name {
            return refuse("the scene stays in its folder", "give a name without `/`");
        }
        if let Some(taken) = draft.site.scene_names().iter().find(|it| file_identity(it) == file_identity(&self.name)) {
            return refuse(format!("there is a scene `{taken}` already"), "choose another name");
        }
        Ok(old.path.with_file_name(&self.name).with_added_extension(old.path.extension().unwrap_or_default()))
    }
}

/// Make a copy of a scene. The copy's `output` and images are named after it
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct CloneScene {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    names: Names,
}

impl Action for CloneScene {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let Names { scene, name } = &self.names;
        let old = draft.scene_source(scene)?;
        let (path, mut root) = (self.names.new_path(draft, &old)?, Outline::parse(&old)?.root);
        let mut files = Vec::new();
        let mut rename = |holder: &mut Node, key: &str| {
            let Some(format) = holder.text(key).and_then(Format::of) else { return };
            let stems = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
            let file = stems.map(|stem| format!("{stem}.{}", format.extension())).find(|file| !files.contains(file));
            holder.set(key, file.clone(), &[]);
            files.extend(file);
        };
        rename(&mut root, "output");
        match root.get_mut("image") {
            Some(list) if list.is_list() => list.children_mut().iter_mut().for_each(|image| rename(image, "file")),
            image => image.into_iter().for_each(|image| rename(image, "file")),
        }
        files.iter().try_for_each(|file| scenes::check_output_is_free(draft, name, file))?;
        draft.write(&path, None, Some(root.to_string()));
        Ok(Reply::new(format!("copied the scene `{scene}` to `{name}`")))
    }
}

/// Rename a scene. Its `output` stays, so pages that show it keep working
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Rename {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    names: Names,
}

impl Action for Rename {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let Names { scene, name } = &self.names;
        let old = draft.scene_source(scene)?;
        let path = self.names.new_path(draft, &old)?;
        delete(draft, scene, &old)?;
        draft.write(&path, None, Some(old.text.clone()));
        Ok(Reply::new(format!("renamed the scene `{scene}` to `{name}`")))
    }
}

/// Delete a scene's file
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Delete {
    /// The scene's name
    scene: String,
}

impl Action for Delete {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let source = draft.scene_source(&self.scene)?;
        delete(draft, &self.scene, &source)?;
        Ok(Reply::new(format!("deleted the scene `{}`", self.scene)))
    }
}

fn delete(draft: &mut Draft, scene: &str, SourceText { path, text }: &SourceText) -> Outcome<()> {
    let is_other = |name: &&str| draft.site.scene_path(name) != Some(path);
    let others = draft.scenes_reading(std::slice::from_ref(path)).map(|(name, _)| name).filter(is_other).join("`, `");
    if !others.is_empty() {
        return refuse(format!("`{scene}` is included in `{others}`"), "remove it there first");
    }
    draft.write(path, Some(text.clone()), None);
    Ok(())
}
