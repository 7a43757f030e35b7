//! The names of a site's scenes or objects, found without reading them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::filesystem::Files;
use crate::import;
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::names::{composed, fits_xml};
use crate::source::paths::is_json;

/// The files of a folder by their stems.
#[derive(Default)]
pub struct NameIndex {
    named: BTreeMap<String, Vec<PathBuf>>,
    /// The files of kinds that are not read.
    passed_over: Vec<PathBuf>,
}

impl NameIndex {
    pub fn of_scenes(files: &Files, folder: &Path) -> Result<Self, Problem> {
        let (texts, passed_over) = files.list(folder, usize::MAX)?.into_iter().partition(|path| is_json(path));
        Ok(Self { named: by_name(texts), passed_over })
    }

    /// A picture is an object by itself, unless an atlas or a JSON5 file has its name. So is an atlas, unless a JSON5 file has.
    pub fn of_objects(files: &Files, folder: &Path) -> Result<Self, Problem> {
        let mut texts = Self::of_scenes(files, folder)?;
        let (pictures, passed_over) = texts.passed_over.into_iter().partition(|path| import::is_picture(path));
        for paths in texts.named.values_mut().filter(|paths| paths.len() > 1) {
            let own: Vec<_> = paths.iter().filter(|path| !files.is_atlas(path)).cloned().collect();
            if !own.is_empty() {
                *paths = own;
            }
        }
        let mut named = by_name(pictures);
        named.append(&mut texts.named);
        Ok(Self { named, passed_over })
    }

    /// Leaves out a name that several pictures share, such as a sheet and its export. That is an error only if it is used.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().filter(|(_, paths)| paths.len() == 1 || is_json(&paths[0])).map(|(name, _)| name.as_str())
    }

    /// [`Self::names`], and the names that it leaves out.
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
    pub fn find(&self, what: &str, name: &str, named_at: Option<&Place>, cx: &mut LoadContext) -> Option<&Path> {
        match self.paths(name) {
            [path] if path.to_str().is_some() && name.chars().all(fits_xml) => return Some(path),
            [path] => {
                let problem = Problem::error("the file's path is not UTF-8, or its name has a control character");
                cx.report(problem.hint("rename it").in_file(path));
            }
            [] => match self.passed_over.iter().find(|path| name_of(path) == name) {
                Some(path) => {
                    let kinds = if what == "object" { "JSON5, PNG, GIF and Aseprite" } else { "JSON5" };
                    let export = import::other_editor(path).and_then(|problem| problem.hint);
                    let advice = export.unwrap_or_else(|| format!("{what}s are {kinds} files"));
                    let hint = format!("`{}` is not read: {advice}", path.file_name().unwrap_or_default().display());
                    cx.unknown(named_at, what, name, [], hint);
                }
                None => {
                    let hint = format!("add `{what}s/{name}.json5` to the source folder");
                    cx.unknown(named_at, what, name, self.names(), hint);
                }
            },
            _ => cx.report_all(self.clash(name)),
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
