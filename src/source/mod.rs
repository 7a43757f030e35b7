//! From a site's files to resolved scenes.
//!
//! A file is parsed to a tree with positions ([`json`]), checked against the tables in `grammar`, and then read by the
//! module for its kind, which looks names up and checks what no table can. Each result comes with its problems and
//! with the [`Input`]s that decided it.

mod block;
mod check;
mod discover;
mod document;
mod files;
mod grammar;
mod items;
pub mod json;
mod loaded;
mod manifest;
mod memo;
mod object;
mod palette;
mod picture;
mod pixel_map;
mod reader;
mod rig;
mod scene;
mod schema;
mod shape;
mod site;
mod sprite;
mod suggest;
#[cfg(test)]
mod tests;
mod track;

pub use discover::{find_manifests, is_found_in};
pub use document::composed;
pub use files::{Files, is_json, is_source_file, tidy};
pub use grammar::{object_keys, scene_keys};
pub use loaded::{Input, Loaded};
pub use manifest::{Budget, Manifest};
pub use scene::{Output, SceneFile};
pub use schema::schemas;
pub use site::Site;
pub use suggest::suggest;
