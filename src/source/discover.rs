//! Finding a site's manifest, and the names of its scenes and objects, without reading them.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::document::composed;
use super::files::{Files, is_hidden, is_json, tidy, unreadable};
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
    Err(Problem::error(format!("there is no manifest in `{}`{place}", start.display()))
        .hint("name one with `--site PATH`, or start a site with `pixpub init`"))
}

fn manifests_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let named =
        |name: &'static str| move |path: &&PathBuf| path.file_name().is_some_and(|n| n.eq_ignore_ascii_case(name));
    let own = json_files(folder)?;
    let json5 = own.iter().find(named("manifest.json5"));
    match json5.or_else(|| own.iter().filter(named("manifest.json")).find(|path| may_be_ours(path))) {
        Some(manifest) => Ok(vec![manifest.clone()]),
        None => json_files(&folder.join("manifests")),
    }
}

fn json_files(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map_ok(|entry| entry.path()).try_collect::<_, Vec<_>, _>());
    match paths {
        Ok(paths) => Ok(paths.into_iter().filter(|path| is_json(path) && !is_hidden(path)).sorted().collect()),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Vec::new()),
        Err(error) => Err(unreadable(folder, &error)),
    }
}

/// Web apps have a `manifest.json` too. One that does not parse counts as ours, so that its error is shown.
fn may_be_ours(path: &Path) -> bool {
    let root = Files::default().text(path).and_then(|source| json::parse(&source));
    root.map_or(true, |root| root.get("format").or(root.get("source")).is_some())
}

/// The files of a folder by their stems.
#[derive(Default)]
pub struct Index(BTreeMap<String, Vec<PathBuf>>);

impl Index {
    pub fn of_scenes(files: &Files, folder: &Path) -> Result<Self, Problem> {
        Ok(Self::new(files.walk(folder)?.into_iter().filter(|path| is_json(path))))
    }

    /// A picture is an object by itself, unless a JSON5 file has its name.
    pub fn of_objects(files: &Files, folder: &Path) -> Result<Self, Problem> {
        let (texts, others): (Vec<_>, Vec<_>) = files.walk(folder)?.into_iter().partition(|path| is_json(path));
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
            [path] => return Some(path),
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
