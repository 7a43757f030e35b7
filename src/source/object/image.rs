//! Art from a PNG, GIF or Aseprite file: cropped, cut into frames and mirrored.

use std::path::Path;
use std::sync::Arc;

use super::assets::Assets;
use super::definition::Definition;
use super::pixel_map::cycle;
use crate::import::{self, Animation, Selection};
use crate::model::Layer;
use crate::pixels::{Point, Raster, Rect};
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::layer_filter;
use crate::source::syntax::Field;

/// An object's frames, with their corner at (0, 0).
pub struct ImageFrames(Animation);

impl ImageFrames {
    /// The frames of `object`, which has an `image` or is one. The tag in the name of `tagged` replaces its own.
    pub fn read(
        assets: &Assets,
        object: &Definition,
        tagged: Option<&Definition>,
        cx: &mut LoadContext,
    ) -> Option<Self> {
        let root = object.root();
        let field = |key| root?.get(key);
        let path = field("image").map_or(Some(object.path.clone()), Field::path)?;
        let (tag, tagged_at) = match tagged {
            Some(tagged) => (tagged.tag.as_deref(), tagged.named_at.clone()),
            None => (field("tag").and_then(Field::text), field("tag").map(Field::place)),
        };
        let layers = root.map(layer_filter::read).unwrap_or_default();
        let load = |tag: Option<&str>, named_at, cx: &mut LoadContext| {
            decoded(assets, &path, &Selection { tag: tag.map(str::to_owned), layers: layers.clone() }, named_at, cx)
        };
        // A fault of the file is reported where the file is named, and only a fault of the tag where the tag is.
        if load(tag, None, &mut LoadContext::default()).is_none() {
            load(None, field("image").map(Field::place), cx)?;
        }
        let animation = load(tag, tagged_at, cx)?;
        let mut image = match root {
            Some(root) => Self::cut(&animation, root, cx)?,
            None => Self(Animation::clone(&animation)),
        };
        if field("flip").and_then(Field::flag) == Some(true) {
            image.flip();
        }
        cx.ok(image.0.check_cost(&path))?;
        Some(image)
    }

    pub fn size(&self) -> (i32, i32) {
        (self.0.rect().width(), self.0.rect().height())
    }

    pub fn pivot(&self) -> Option<Point> {
        self.0.pivot
    }

    pub fn into_layer(self, anchor: Point) -> Layer {
        let frames = self.0.frames.into_iter().map(|(art, ms)| (art.moved(-anchor), ms)).collect();
        Animation { frames, ..self.0 }.into_layer()
    }

    /// What the `crop`, `frames` and `ms` of `root` take from `whole`.
    fn cut(whole: &Animation, root: Field, cx: &mut LoadContext) -> Option<Self> {
        let count = root.get("frames").map_or(Some(1), Field::whole)?;
        let crop = first_crop(whole.rect(), root, count, cx)?;
        let take = |art: &Raster, index: i32| {
            let rect = crop.moved(Point::new(index * crop.width(), 0));
            art.cropped(rect).moved(-rect.corner())
        };
        let frames = match (root.key("frames"), whole.frames.as_slice()) {
            (Some(_), [(sheet, _)]) => {
                let ms = cycle(root, count as usize, cx)? / count as u32;
                (0..count).map(|index| (take(sheet, index), ms)).collect()
            }
            (Some(key), _) => {
                cx.error(key, "the image is an animation already", "`frames` cuts up a still sheet; remove it");
                return None;
            }
            (None, frames) => {
                if let Some(key) = root.key("ms") {
                    let problem = Problem::warning("`ms` has no effect without `frames`");
                    cx.report_at(&key.place(), problem.hint("GIF and Aseprite frames keep their own times"));
                }
                frames.iter().map(|(art, ms)| (take(art, 0), *ms)).collect()
            }
        };
        Some(Self(Animation { frames, pivot: whole.pivot.map(|pivot| pivot - crop.corner()) }))
    }

    /// Mirrors it in its own rectangle. The pivot stays on the same pixel of the art.
    fn flip(&mut self) {
        let last = Point::new(self.size().0 - 1, 0);
        self.0.frames.iter_mut().for_each(|(art, _)| *art = art.mirrored().moved(last));
        self.0.pivot = self.0.pivot.map(|pivot| Point::new(last.x - pivot.x, pivot.y));
    }
}

/// The first of `count` crops side by side. Without a `crop`, they share the whole width.
fn first_crop(whole: Rect, root: Field, count: i32, cx: &mut LoadContext) -> Option<Rect> {
    let (width, height) = (whole.width(), whole.height());
    let Some(field) = root.get("crop") else {
        if width % count != 0 {
            let message = format!("the image's width of {width} does not divide into {count} frames");
            cx.error(root.get("frames")?, message, "give the first frame as `crop: [x, y, width, height]`");
            return None;
        }
        return Some(Rect::new(0, 0, width / count, height));
    };
    let [x, y, crop_width, crop_height] = field.wholes()?;
    let (right, bottom) = (x + count * crop_width, y + crop_height);
    if right > width || bottom > height {
        let message = format!("cropping needs an image of {right} × {bottom}, but it is {width} × {height}");
        cx.error(field, message, "`crop` is `[x, y, width, height]`, and further `frames` lie to its right");
        return None;
    }
    Some(Rect::new(x, y, crop_width, crop_height))
}

/// A file's frames. Problems are reported at `named_at`, since an image has no lines to point at.
fn decoded(
    assets: &Assets,
    path: &Path,
    selection: &Selection,
    named_at: Option<Place>,
    cx: &mut LoadContext,
) -> Option<Arc<Animation>> {
    let mut loaded = assets.animations.get(&(path.to_owned(), selection.clone()), || {
        LoadContext::run(|cx| {
            let bytes = assets.reader.bytes(path, None, cx)?;
            cx.ok(import::animation(path, &bytes, selection)).map(Arc::new)
        })
    });
    for problem in &mut loaded.problems {
        match &named_at {
            Some(place) => *problem = problem.clone().at(place),
            // The file itself was fine, so the problem belongs where the tag is named.
            None if selection.tag.is_some() => problem.file = None,
            None => {}
        }
    }
    cx.include(&loaded)
}
