//! The files that a site is made from, which no output may replace or join.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{folder_of, is_stream, resolve};
use crate::import;
use crate::problem::{Problem, SourceText};
use crate::source::{Files, Site, is_found_in, is_json};

pub struct Sources<'a> {
    site: &'a Site,
    /// With links followed.
    files: FxHashSet<PathBuf>,
    /// The name and the text of each object that has a JSON5 file.
    objects: Vec<(&'a str, Arc<SourceText>)>,
}

impl<'a> Sources<'a> {
    pub fn of(site: &'a Site) -> Self {
        let text = |name| Files::default().text(site.object_path(name).filter(|path| is_json(path))?).ok();
        let objects = site.object_names().into_iter().filter_map(|name| Some((name, text(name)?))).collect();
        Self { site, files: site.source_paths().iter().map(|path| resolve(path)).collect(), objects }
    }

    /// An object with an error may not say where its picture is, so any picture that its text names counts too.
    pub fn contains(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut naming =
            self.objects.iter().filter(|(_, source)| import::is_picture(path) && source.text.contains(&*name));
        self.files.contains(&resolve(path)) || naming.any(|(object, _)| self.site.object(object).value.is_none())
    }
}

/// Fails if a file written to `path` would replace one of the site's sources, or would be read as a new one.
pub fn refuse_source(site: &Site, path: &Path) -> Result<(), Problem> {
    if is_stream(path) {
        return Ok(());
    }
    if path.exists() && Sources::of(site).contains(path) {
        return Err(Problem::error("this is one of the site's sources").hint("write to another file").in_file(path));
    }
    let refuse = |hint: &str| {
        Err(Problem::error("this file would be read as one of the site's sources").hint(hint).in_file(path))
    };
    let target = resolve(path);
    if site.paths_read().iter().any(|looked_for| resolve(looked_for) == target) {
        return refuse("write to another file");
    }
    let manifests = Some(folder_of(&site.manifest.path).to_owned()).filter(|folder| folder.ends_with("manifests"));
    let takes_it = |folder: &PathBuf| is_found_in(folder, path) || is_found_in(&resolve(folder), &target);
    let Some(folder) = site.folders().into_iter().chain(manifests).find(takes_it) else { return Ok(()) };
    refuse(&format!("write it outside `{}/`", folder.file_name().unwrap_or_default().display()))
}
