//! An artist's file that an object takes its art from, decoded once for all such objects.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assets::Assets;
use crate::import::{self, Animation, Atlas, LayerFilter, Selection};
use crate::problem::Problem;
use crate::source::context::{LoadContext, Loaded};
use crate::source::paths::tidy;
use crate::source::syntax::Field;

/// Some layers of a picture, an animation or an atlas.
pub struct ImageFile<'a> {
    pub assets: &'a Assets,
    pub path: PathBuf,
    pub layers: LayerFilter,
}

impl ImageFile<'_> {
    /// Whether it has this tag and can draw it.
    pub fn plays(&self, name: &str) -> bool {
        let quietly = |tag, numbered| self.decode(tag, numbered, None, &mut LoadContext::default());
        // A number is seldom a tag, and a sheet must not be decoded anew for the number of each tile.
        let may_be_tag = name.parse::<usize>().is_err()
            || quietly(None, true).is_none_or(|file| file.tags.iter().any(|tag| tag.name == name));
        may_be_tag && quietly(Some(name), false).is_some()
    }

    /// A picture has no lines to point at, so its problems are reported at `named_at`.
    pub fn decode(
        &self,
        tag: Option<&str>,
        numbered: bool,
        named_at: Option<Field>,
        cx: &mut LoadContext,
    ) -> Option<Arc<Animation>> {
        let selection = Selection { tag: tag.map(str::to_owned), layers: self.layers.clone(), numbered };
        let mut loaded = decoded(self.assets, &self.path, &selection);
        for problem in loaded.problems.iter_mut().filter(|problem| problem.line.is_none()) {
            *problem = problem.clone().near(named_at.map(Field::place).as_ref());
        }
        cx.include(&loaded)
    }
}

fn decoded(assets: &Assets, path: &Path, selection: &Selection) -> Loaded<Arc<Animation>> {
    let load = |cx: &mut LoadContext| {
        let bytes = assets.reader.bytes(path, None, cx)?;
        if !Atlas::may_be(path) {
            return cx.ok(import::animation(path, &bytes, selection));
        }
        let atlas = cx.ok(Atlas::parse(path, &bytes))?;
        let image = tidy(&atlas.image());
        let mut sheet = decoded(assets, &image, &Selection::default());
        let name = image.file_name().unwrap_or_default().display();
        for Problem { message, .. } in &mut sheet.problems {
            *message = format!("the atlas's image `{name}`: {message}");
        }
        let sheet = cx.include(&sheet)?;
        cx.ok(atlas.animation(&sheet, selection))
    };
    assets.animations.get(&(path.to_owned(), selection.clone()), || LoadContext::run(|cx| load(cx).map(Arc::new)))
}
