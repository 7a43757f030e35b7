//! What the readers of objects and scenes need of a site, and what they have loaded from it so far.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::ArtCache;
use crate::import::{Animation, Selection};
use crate::limits;
use crate::model::{Object, Projection};
use crate::pixels::Point;
use crate::problem::Place;
use crate::source::context::{Input, LoadContext, Loaded};
use crate::source::files::palette::Palette;
use crate::source::files::themes::Themes;
use crate::source::files::{NameIndex, Reader};
use crate::source::memo::Memo;
use crate::source::syntax::Document;

/// Clones share all that is loaded.
#[derive(Clone)]
pub struct Assets {
    pub reader: Arc<Reader>,
    /// What blocks are drawn for. Its origin is (0, 0).
    pub projection: Projection,
    pub palette: Loaded<Arc<Palette>>,
    pub themes: Loaded<Themes>,
    pub object_files: Arc<NameIndex>,
    /// Objects' files, checked against the grammar. An atlas has no document.
    pub(super) documents: Arc<Memo<PathBuf, Loaded<Option<Arc<Document>>>>>,
    /// Decoded images by path, tag and layers. Many objects may be cut from one sheet.
    pub(super) animations: Arc<ArtCache<(PathBuf, Selection), Animation>>,
    pub(super) objects: Arc<ArtCache<(String, Projection), Object>>,
}

impl Assets {
    pub fn new(
        reader: Reader,
        projection: Projection,
        palette: Loaded<Arc<Palette>>,
        themes: Loaded<Themes>,
        object_files: NameIndex,
    ) -> Self {
        let animations = ArtCache::new(limits::ART_PIXELS, |it: &Animation| it.rect().area() * it.frames.len());
        let (documents, objects) = (Arc::default(), Arc::new(ArtCache::new(limits::PIXELS, Object::pixels)));
        let (reader, object_files, animations) = (reader.into(), object_files.into(), animations.into());
        Self { reader, projection, palette, themes, object_files, documents, animations, objects }
    }

    /// For a scene with its own `view` or `tile`.
    pub fn seen_in(&self, projection: Projection) -> Self {
        Self { projection: Projection { origin: Point::ZERO, ..projection }, ..self.clone() }
    }

    /// The file of the object `name`, and what follows a `#` in the name.
    pub(super) fn locate<'a>(
        &self,
        name: &'a str,
        named_at: Option<&Place>,
        cx: &mut LoadContext,
    ) -> Option<(&Path, Option<&'a str>)> {
        let tagged = name.split_once('#').filter(|_| self.object_files.paths(name).is_empty());
        let stem = tagged.map_or(name, |(stem, _)| stem);
        for name in [name, stem] {
            cx.depend_on(Input::Object {
                name: name.into(),
                paths: self.reader.relative_all(self.object_files.paths(name)),
            });
        }
        Some((self.object_files.find("object", stem, named_at, cx)?, tagged.map(|(_, tag)| tag)))
    }
}
