//! Art from a PNG, GIF or Aseprite file: cropped, cut into frames and mirrored.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::assets::Assets;
use super::definition::Definition;
use super::pixel_map::{DEFAULT_FRAME_MS, loop_length};
use super::sheet::Grid;
use super::states::Request;
use crate::import::{self, Animation, LayerFilter, Selection, Tag};
use crate::limits;
use crate::model::{Frame, Layer};
use crate::pixels::{Point, Raster};
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::layer_filter;
use crate::source::syntax::Field;

/// An object's frames. Each is cut out only when it is asked for, since many objects may take one tile of a large sheet.
pub struct ImageFrames {
    path: PathBuf,
    file: Arc<Animation>,
    /// An animation has only one cell.
    grid: Grid,
    /// The time of each frame of a still picture.
    ms: u32,
    flip: bool,
    /// Whether the frames are those of the tag that the object's name asks for.
    pub has_named_tag: bool,
    /// What to blame for a loop that is too long.
    timing: Option<Place>,
}

impl ImageFrames {
    /// The frames of `object`, which has an `image` or is one. A tag that `request` names replaces its own `tag`.
    pub fn read(assets: &Assets, object: &Definition, request: &Request, cx: &mut LoadContext) -> Option<Self> {
        let root = object.root();
        let (field, key) = (|name| root?.get(name), |name| root?.key(name));
        let source = ImageFile {
            assets,
            path: field("image").map_or(Some(object.path.clone()), Field::path)?,
            layers: root.map(layer_filter::read).unwrap_or_default(),
        };
        let named = request.tag().filter(|name| source.plays(name));
        let tag = named.or(field("tag").and_then(Field::text));
        // A fault of the file is reported where the file is named, and only a fault of the tag where the tag is.
        let file = match tag {
            None => source.decode(None, request.picks_frames(), field("image"), cx)?,
            Some(name) => {
                if !source.plays(name) {
                    source.decode(None, false, field("image"), cx)?;
                }
                source.decode(tag, false, field("tag"), cx)?
            }
        };
        match (key("cell").or(key("frames")), key("ms")) {
            (Some(key), _) if file.frames.len() > 1 => {
                cx.error(key, "the image is an animation already", "only a still sheet can be cut up; remove this key");
                return None;
            }
            (None, Some(key)) => {
                let problem = Problem::warning("`ms` has no effect without `frames` or `cell`");
                cx.report_at(&key.place(), problem.hint("the frames of an animation keep their own times"));
            }
            _ => {}
        }
        Some(Self {
            grid: root.map_or(Some(Grid::single(file.rect())), |root| Grid::read(file.rect(), root, cx))?,
            ms: field("ms").and_then(Field::whole).unwrap_or(DEFAULT_FRAME_MS),
            flip: field("flip").and_then(Field::flag).unwrap_or(false),
            has_named_tag: named.is_some(),
            timing: ["ms", "cell"].into_iter().find_map(field).map(Field::place),
            path: source.path,
            file,
        })
    }

    pub fn size(&self) -> (i32, i32) {
        (self.grid.cell(0).width(), self.grid.cell(0).height())
    }

    /// Counted in a frame. Mirroring keeps it on the same pixel of the art.
    pub fn pivot(&self) -> Option<Point> {
        let pivot = self.file.pivot? - self.grid.cell(0).corner();
        Some(if self.flip { Point::new(self.size().0 - 1 - pivot.x, pivot.y) } else { pivot })
    }

    pub fn count(&self) -> usize {
        self.file.frames.len() * self.grid.count
    }

    /// How long a frame shows, unless a state says otherwise.
    pub fn ms(&self, frame: usize) -> u32 {
        if self.file.frames.len() > 1 { self.file.frames[frame].1 } else { self.ms }
    }

    /// The file's tags, if its frames are these frames.
    pub fn tags(&self) -> &[Tag] {
        if self.grid.count == 1 { &self.file.tags } else { &[] }
    }

    /// All the frames in turn.
    pub fn whole_loop(&self, cx: &mut LoadContext) -> Option<Layer> {
        let count = self.count();
        let length = if self.grid.count > limits::FRAMES {
            let hint = format!("a loop has at most {} frames; choose some with `states`", limits::FRAMES);
            Err(Problem::error(format!("this sheet has {count} cells")).hint(hint))
        } else {
            loop_length((0..count).map(|frame| u64::from(self.ms(frame))).sum())
        };
        cx.ok(length.map_err(|problem| problem.near(self.timing.as_ref())))?;
        let frames = self.cut(&(0..count).collect_vec(), cx)?;
        Some(Layer::timed(frames.into_iter().map(|frame| (frame.art, frame.share))))
    }

    /// The frames with these numbers, each with its corner at (0, 0) and its milliseconds as its share.
    pub fn cut(&self, numbers: &[usize], cx: &mut LoadContext) -> Option<Vec<Frame>> {
        let frames = numbers.iter().map(|&frame| (self.art(frame), self.ms(frame))).collect();
        let cut = Animation { frames, pivot: None, tags: Vec::new() };
        cx.ok(cut.check_cost(&self.path))?;
        Some(cut.frames.into_iter().map(|(art, share)| Frame { art: Arc::new(art), share }).collect())
    }

    fn art(&self, frame: usize) -> Raster {
        let (picture, _) = &self.file.frames[frame / self.grid.count];
        let cell = self.grid.cell(frame % self.grid.count);
        let art = picture.cropped(cell).moved(-cell.corner());
        if self.flip { art.mirrored().moved(Point::new(cell.width() - 1, 0)) } else { art }
    }
}

/// Some layers of an artist's file.
struct ImageFile<'a> {
    assets: &'a Assets,
    path: PathBuf,
    layers: LayerFilter,
}

impl ImageFile<'_> {
    /// Whether it has this tag and can draw it.
    fn plays(&self, name: &str) -> bool {
        let quietly = |tag, numbered| self.decode(tag, numbered, None, &mut LoadContext::default());
        // A number is seldom a tag, and a sheet must not be decoded anew for the number of each tile.
        let may_be_tag = name.parse::<usize>().is_err()
            || quietly(None, true).is_none_or(|file| file.tags.iter().any(|tag| tag.name == name));
        may_be_tag && quietly(Some(name), false).is_some()
    }

    /// Problems are reported at `named_at`, since an image has no lines to point at.
    fn decode(
        &self,
        tag: Option<&str>,
        numbered: bool,
        named_at: Option<Field>,
        cx: &mut LoadContext,
    ) -> Option<Arc<Animation>> {
        let selection = Selection { tag: tag.map(str::to_owned), layers: self.layers.clone(), numbered };
        let mut loaded = self.assets.animations.get(&(self.path.clone(), selection.clone()), || {
            LoadContext::run(|cx| {
                let bytes = self.assets.reader.bytes(&self.path, None, cx)?;
                cx.ok(import::animation(&self.path, &bytes, &selection)).map(Arc::new)
            })
        });
        for problem in &mut loaded.problems {
            *problem = problem.clone().near(named_at.map(Field::place).as_ref());
        }
        cx.include(&loaded)
    }
}
