//! Setting the tiles that an object stands on.

use std::path::Path;

use super::new_file;
use super::objects::find;
use super::prelude::*;
use crate::edit::params::Numbers;
use crate::edit::text::Node;
use crate::edit::version;
use crate::model::Body;
use crate::problem::Problem;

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
            let image = path.file_name().unwrap_or_default().to_string_lossy();
            let data = json!({ "kind": "sprite", "footprint": self.footprint, "image": image });
            new_file::create(draft, path.with_extension(""), data)?;
        }
        draft.reopen()?;
        find(&draft.site, &self.name).map(drop)
    }
}
