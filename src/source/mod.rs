//! From a site's files to resolved scenes. Each part uses only those above it:
//!
//! | Part | Job |
//! |---|---|
//! | `names`, `paths`, `memo`, `context` | Helpers, and the problems and [`Input`]s that come with every result |
//! | `syntax` | A JSON5 tree, checked against the grammar |
//! | `files` | Finds, lists and reads the files; the manifest and the palette |
//! | `keys`, `rows`, `layer_filter`, `object`, `scene` | The readers, which look names up and check what the grammar cannot |
//! | `site` | [`Site`], which puts them together |

mod context;
mod files;
mod keys;
mod layer_filter;
mod memo;
mod names;
mod object;
mod paths;
mod rows;
mod scene;
mod site;
mod syntax;
#[cfg(test)]
pub(crate) mod tests;

pub use context::{Input, Loaded};
pub use files::{Budget, Files, Manifest, find_manifests, hash, is_found_in};
pub use names::{composed, file_identity, suggest, suggest_or_list, unknown};
pub use paths::{is_json, is_source_file, tidy};
pub use rows::EMPTY;
pub use scene::{EntryKind, Framing, Output, SceneFile, Shot, Timing};
pub use site::Site;
pub use syntax::grammar::{object_keys, scene_keys};
pub use syntax::schemas;
