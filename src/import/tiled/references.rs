//! The files that a map refers to, found without drawing it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Read;
use super::element::Element;

/// The map at `path` with its tilesets, templates and images, those of hidden layers too. No image is read, and a file
/// that cannot be parsed adds only itself.
pub fn map_files(path: &Path, read: Read) -> BTreeSet<PathBuf> {
    let mut search = Search { read, found: BTreeSet::new() };
    search.file(path.to_owned(), "map");
    search.found
}

struct Search<'a> {
    read: Read<'a>,
    found: BTreeSet<PathBuf>,
}

impl Search<'_> {
    fn file(&mut self, path: PathBuf, kind: &str) {
        if self.found.insert(path.clone())
            && kind != "image"
            && let Ok(root) = (self.read)(&path).and_then(|bytes| Element::parse(&path, &bytes, kind))
        {
            self.children(&root, kind);
        }
    }

    /// `within` is the kind of the file. Each kind may name only those after it, so the search cannot go in a circle.
    fn children(&mut self, parent: &Element, within: &str) {
        for element in &parent.children {
            let reference = match (within, element.name.as_str()) {
                ("map", "object") => element.path("template").zip(Some("template")),
                ("map" | "template", kind @ "tileset") | (_, kind @ "image") => element.path("source").zip(Some(kind)),
                _ => None,
            };
            reference.into_iter().for_each(|(path, kind)| self.file(path, kind));
            self.children(element, within);
        }
    }
}
