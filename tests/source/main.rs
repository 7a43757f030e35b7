//! Reading a site's files, through the binary.

#[path = "../support/mod.rs"]
mod support;

mod broken;
mod manual;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
