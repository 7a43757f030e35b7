//! Where a path really leads, and how to show it.

use std::path::{Path, PathBuf};

/// The absolute path with every link followed, as far as it exists.
pub fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(_), Some(name)) => resolve(folder_of(path)).join(name),
        (Some(parent), None) if path.ends_with("..") => folder_of(&resolve(parent)).to_owned(),
        _ => path.to_owned(),
    })
}

/// The way from `folder` to `path`, with `/` on every system.
pub fn relative(path: &Path, folder: &Path) -> String {
    let way = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path as messages show it: from the current folder, if the path is inside that folder.
pub fn shown(path: &Path) -> String {
    shown_from(path, &std::env::current_dir().unwrap_or_default())
}

pub fn shown_from(path: &Path, folder: &Path) -> String {
    let path = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
    if path.is_empty() { ".".into() } else { path.replace(std::path::MAIN_SEPARATOR, "/") }
}
