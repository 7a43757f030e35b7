//! What the readers of objects and scenes need of a site, and what they have loaded from it so far.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::ArtCache;
use crate::import::{Animation, Selection};
use crate::limits;
use crate::model::{Object, TileSize};
use crate::problem::Place;
use crate::source::context::{Input, LoadContext, Loaded};
use crate::source::files::palette::Palette;
use crate::source::files::{NameIndex, Reader};
use crate::source::memo::Memo;
use crate::source::syntax::Document;

pub struct Assets {
    pub reader: Reader,
    pub tile: TileSize,
    pub palette: Loaded<Arc<Palette>>,
    pub object_files: NameIndex,
    /// Objects' files, checked against the grammar.
    pub(super) documents: Memo<PathBuf, Loaded<Arc<Document>>>,
    /// Decoded images by path, tag and layers. Many objects may be cut from one sheet.
    pub(super) animations: ArtCache<(PathBuf, Selection), Animation>,
    pub(super) objects: ArtCache<String, Object>,
}

impl Assets {
    pub fn new(reader: Reader, tile: TileSize, palette: Loaded<Arc<Palette>>, object_files: NameIndex) -> Self {
        let animations = ArtCache::new(limits::ART_PIXELS, |it: &Animation| it.rect().area() * it.frames.len());
        let (documents, objects) = (Memo::default(), ArtCache::new(limits::PIXELS, Object::pixels));
        Self { reader, tile, palette, object_files, documents, animations, objects }
    }

    /// The file of the object `name`, and the tag that the name picks in it.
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
