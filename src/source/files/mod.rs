//! A site's files: finding, listing and reading them, and the two that hold its settings, the manifest and the palette.

mod discover;
mod filesystem;
mod index;
mod manifest;
pub mod palette;
mod reader;
pub mod themes;

pub use discover::{find_manifests, is_found_in};
pub use filesystem::Files;
pub use index::{NameIndex, name_of};
pub use manifest::{Budget, Manifest, css_color};
pub use reader::{Reader, hash};
