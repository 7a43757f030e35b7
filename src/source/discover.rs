//! Finding a site's manifest, and the names of its scenes and objects, without reading them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::check::fits_xml;
use super::document::composed;
use super::files::{Files, is_hidden, is_json, is_named, tidy, unreadable};
use super::json;
use super::loaded::Trail;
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
    let hint = if start.join("manifest.json").is_file() {
        "`manifest.json` was taken for a web app's: if it is pixpub's, add `\"format\": 2` to it"
    } else {
        "name one with `--site PATH`, or start a site with `pixpub init`"
    };
    Err(Problem::error(format!("there is no manifest in `{}`{place}", start.display())).hint(hint))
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

/// Whether a file at `path` would be taken up from `folder`, which is a site's `objects/`, `scenes/` or `manifests/`.
pub fn is_found_in(folder: &Path, path: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(folder) else { return false };
    let is_too_deep = folder.ends_with("manifests") && inside.iter().count() > 1;
    let is_wanted = is_json(path) || (folder.ends_with("objects") && import::is_picture(path));
    is_wanted && !is_too_deep && !inside.ancestors().any(is_hidden)
}

/// The files of a folder by their stems.
#[derive(Default)]
pub struct Index {
    named: BTreeMap<String, Vec<PathBuf>>,
    /// Those of kinds that are not read.
    passed_over: Vec<PathBuf>,
}

impl Index {
    pub fn of_scenes(files: &Files, folder: &Path) -> Result<Self, Problem> {
        let (texts, passed_over) = files.list(folder, usize::MAX)?.into_iter().partition(|path| is_json(path));
        Ok(Self { named: by_name(texts), passed_over })
    }

    /// A picture is an object by itself, unless a JSON5 file has its name.
    pub fn of_objects(files: &Files, folder: &Path) -> Result<Self, Problem> {
        let mut texts = Self::of_scenes(files, folder)?;
        let (pictures, passed_over) = texts.passed_over.into_iter().partition(|path| import::is_picture(path));
        let mut named = by_name(pictures);
        named.append(&mut texts.named);
        Ok(Self { named, passed_over })
    }

    /// Pictures that share a stem are left out: they are sheets and exports, which do no harm until that name is used.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().filter(|(_, paths)| paths.len() == 1 || is_json(&paths[0])).map(|(name, _)| name.as_str())
    }

    /// Those left out too.
    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        self.named.keys().map(String::as_str)
    }

    pub fn all_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.named.values().flatten()
    }

    pub fn paths(&self, name: &str) -> &[PathBuf] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    /// The one file of the scene or object called `name`.
    pub fn find(&self, what: &str, name: &str, named_at: Option<&Place>, trail: &mut Trail) -> Option<&Path> {
        match self.paths(name) {
            [path] if path.to_str().is_some() && name.chars().all(fits_xml) => return Some(path),
            [path] => {
                let problem = Problem::error("the file's path is not UTF-8, or its name has a control character");
                trail.report(problem.hint("rename it").in_file(path));
            }
            [] => match self.passed_over.iter().find(|path| name_of(path) == name).and_then(|path| path.file_name()) {
                Some(file) => {
                    let kinds = if what == "object" { "JSON5, PNG, GIF and Aseprite" } else { "JSON5" };
                    let hint = format!("`{}` is not read: {what}s are {kinds} files", file.display());
                    trail.unknown(named_at, what, name, [], hint);
                }
                None => {
                    let hint = format!("add `{what}s/{name}.json5` to the source folder");
                    trail.unknown(named_at, what, name, self.names(), hint);
                }
            },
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

fn by_name(paths: Vec<PathBuf>) -> BTreeMap<String, Vec<PathBuf>> {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    paths.into_iter().for_each(|path| named.entry(name_of(&path)).or_default().push(path));
    named
}

pub fn name_of(path: &Path) -> String {
    composed(&path.file_stem().unwrap_or_default().to_string_lossy()).into_owned()
}
