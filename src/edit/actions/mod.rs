//! The commands of the registry, each a struct of its parameters.

pub mod clipboard;
pub mod footprints;
pub mod grids;
pub mod groups;
pub mod history;
pub mod images;
pub mod items;
pub mod keyframes;
pub mod listing;
pub mod moves;
mod new_file;
pub mod new_object;
pub mod objects;
pub mod order;
pub mod properties;
pub mod proposals;
pub mod routes;
pub mod scene_files;
pub mod scene_layers;
pub mod scenes;
pub mod settings;
pub mod timing;

/// What nearly every command needs.
mod prelude {
    pub use itertools::Itertools;
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};
    pub use serde_json::{Value as Json, json};

    pub(super) use super::Subject;
    pub(super) use crate::edit::action::Action;
    pub use crate::edit::draft::Draft;
    pub use crate::edit::outline::Outline;
    pub use crate::edit::params::naming_errors;
    pub use crate::edit::{Outcome, Reply};
    pub(super) use crate::edit::{key_order, refuse};
    pub use crate::model::ItemPath;
}

use self::prelude::*;
use super::params::Address;
use crate::source::Site;

// The parameters that most commands start with.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct Subject {
    /// The scene's name
    scene: String,
    /// The id or the path of an item or a group, such as `3` or `3.1`
    item: Address,
}

impl Subject {
    /// Runs `edit` on the entry's path. `edit` says what it did, and the reply tells where the entry is afterwards.
    fn edit(
        &self,
        draft: &mut Draft,
        edit: impl FnOnce(&mut Outline, &ItemPath, &Site) -> Outcome<String>,
    ) -> Outcome<Reply> {
        draft.edit(&self.scene, |outline, site| {
            let path = outline.find(&self.item)?;
            let entry = outline.entry(&path).id;
            Ok(Reply::new(edit(outline, &path, site)?).about(entry))
        })
    }
}
