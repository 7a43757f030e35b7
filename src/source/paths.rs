//! What a path says about its file.

use std::path::{Component, Path, PathBuf};

use crate::import;

/// Whether a file of this name would be part of the site if it were in `objects/` or `scenes/`.
pub fn is_source_file(path: &Path) -> bool {
    !is_hidden(path) && (is_json(path) || import::is_picture(path))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether the file has this name, in either case.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// Whether the file is read as JSON5.
pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json5") || end.eq_ignore_ascii_case("json"))
}

/// One spelling for a path: absolute, and without `..` wherever leaving it out means the same.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir && tidy.file_name().is_some() && !tidy.is_symlink() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}
