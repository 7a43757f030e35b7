//! Where a path really leads.

use std::path::{Path, PathBuf};

use crate::problem::Problem;
use crate::source::is_found_in;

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

/// Fails if writing to `path` would replace one of `sources`, or add to those in `folders` or in `manifests/`.
pub fn refuse_source(path: &Path, sources: &[PathBuf], folders: &[PathBuf]) -> Result<(), Problem> {
    let target = resolve(path);
    if sources.iter().any(|source| resolve(source) == target) {
        return Err(Problem::error("this is one of the site's sources").hint("write to another file").in_file(path));
    }
    let manifests = sources.iter().map(|source| folder_of(source)).find(|folder| folder.ends_with("manifests"));
    let takes_it = |folder: &&Path| is_found_in(folder, path) || is_found_in(&resolve(folder), &target);
    if let Some(folder) = folders.iter().map(PathBuf::as_path).chain(manifests).find(takes_it) {
        let hint = format!("write it outside `{}/`", folder.file_name().unwrap_or_default().display());
        return Err(Problem::error("this file would be read as one of the site's sources").hint(hint).in_file(path));
    }
    Ok(())
}
