//! Finding a site's manifest, and the names of its scenes and objects, without reading them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::document::composed;
use super::files::{Files, is_json, is_named, tidy, unreadable};
use super::json;
use super::loaded::Trail;
use super::shape::fits_xml;
use crate::import;
use crate::problem::{Place, Problem};

/// The manifests that `site` names or holds. Without it, those of the current folder or the nearest above with any.
pub fn find_manifests(site: Option<&Path>) -> Result<Vec<PathBuf>, Problem> {
    let start = tidy(site.unwrap_or(Path::new(".")));
    if !fs::metadata(&start).map_err(|error| unreadable(&start, &error))?.is_dir() {
        return Ok(vec![start]);
    }
    let (levels, place) = if site.is_some() { (1, "") } else { (usize::MAX, " or above it") };
    for folder in start.ancestors().take(levels) {
        let found = manifests_in(folder)?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Err(Problem::error(format!("there is no manifest in `{}`{place}", start.display()))
        .hint("name one with `--site PATH`, or start a site with `pixpub init`"))
}

fn manifests_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let own = Files::default().list(folder, 1)?;
    let json5 = own.iter().find(|path| is_named(path, "manifest.json5"));
    if let Some(manifest) =
        json5.or_else(|| own.iter().find(|path| is_named(path, "manifest.json") && may_be_ours(path)))
    {
        return Ok(vec![manifest.clone()]);
    }
    Ok(Files::default().list(&folder.join("manifests"), 1)?.into_iter().filter(|path| is_json(path)).collect())
}

/// Web apps have a `manifest.json` too. One that does not parse is judged by its words, so that our errors are shown.
fn may_be_ours(path: &Path) -> bool {
    let source = Files::default().text(path).ok().filter(|source| !source.text.trim().is_empty());
    let Some(source) = source else { return true };
    let root = json::parse(&source);
    ["format", "source"]
        .iter()
        .any(|key| root.as_ref().map_or(source.text.contains(key), |root| root.get(key).is_some()))
}

/// The files of a folder by their stems.
#[derive(Default)]
pub struct Index(BTreeMap<String, Vec<PathBuf>>);

impl Index {
    pub fn of_scenes(files: &Files, folder: &Path) -> Result<Self, Problem> {
        Ok(Self::new(files.list(folder, usize::MAX)?.into_iter().filter(|path| is_json(path))))
    }

    /// A picture is an object by itself, unless a JSON5 file has its name.
    pub fn of_objects(files: &Files, folder: &Path) -> Result<Self, Problem> {
        let (texts, others): (Vec<_>, Vec<_>) =
            files.list(folder, usize::MAX)?.into_iter().partition(|path| is_json(path));
        let mut index = Self::new(others.into_iter().filter(|path| import::is_picture(path)));
        index.0.append(&mut Self::new(texts).0);
        Ok(index)
    }

    fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut index = Self::default();
        for path in paths {
            let name = composed(&path.file_stem().unwrap_or_default().to_string_lossy()).into_owned();
            index.0.entry(name).or_default().push(path);
        }
        index
    }

    /// Pictures that share a stem are left out: they are sheets and exports, which do no harm until that name is used.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, paths)| paths.len() == 1 || is_json(&paths[0])).map(|(name, _)| name.as_str())
    }

    pub fn paths(&self, name: &str) -> &[PathBuf] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The one file of the scene or object called `name`.
    pub fn find(&self, what: &str, name: &str, named_at: Option<&Place>, trail: &mut Trail) -> Option<&Path> {
        match self.paths(name) {
            [path] if path.to_str().is_some() && name.chars().all(fits_xml) => return Some(path),
            [path] => {
                let problem = Problem::error("the file's path is not UTF-8, or its name has a control character");
                trail.report(problem.hint("rename it").in_file(path));
            }
            [] => trail.unknown(
                named_at,
                what,
                name,
                self.names(),
                format!("add `{what}s/{name}.json5` to the source folder"),
            ),
            _ => trail.report_all(self.clash(name)),
        }
        None
    }

    /// The error for a name that several files have.
    pub fn clash(&self, name: &str) -> Option<Problem> {
        let [first, second, ..] = self.paths(name) else { return None };
        let other = pathdiff::diff_paths(first, second.parent()?)?;
        let hint = if is_json(first) {
            "rename or remove one of them".into()
        } else {
            format!("rename one of them, or add a `{name}.json5` with an `image` that says which to use")
        };
        let message = format!("the name `{name}` belongs to both this file and `{}`", other.display());
        Some(Problem::error(message).hint(hint).in_file(second))
    }
}
