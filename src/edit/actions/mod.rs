//! The commands of the registry, each a struct of its parameters.

pub mod clipboard;
pub mod grids;
pub mod groups;
pub mod history;
pub mod items;
pub mod keyframes;
pub mod listing;
pub mod moves;
mod new_file;
pub mod objects;
pub mod properties;
pub mod proposals;
pub mod routes;
pub mod scene_files;
pub mod scene_layers;
pub mod scenes;
pub mod settings;
pub mod timing;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::params::Address;

// The parameters that most commands start with.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct Subject {
    /// The scene's name
    scene: String,
    /// The id or the path of an item or a group, such as `3` or `3.1`
    item: Address,
}
