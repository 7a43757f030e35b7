//! Art from a PNG, GIF or Aseprite file or an atlas: cropped, cut into frames and mirrored.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::assets::Assets;
use super::definition::Definition;
use super::image_file::ImageFile;
use super::pixel_map::loop_length;
use super::states::StateSettings;
use crate::import::{Animation, Atlas, Cells, DEFAULT_FRAME_MS, Sheet, Tag};
use crate::model::{Frame, Layer};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::layer_filter;
use crate::source::syntax::Field;

/// An object's frames. Each is cut out only when it is asked for, since many objects may take one tile of a large sheet.
pub struct ImageFrames {
    path: PathBuf,
    file: Arc<Animation>,
    /// An animation has only one cell.
    cells: Cells,
    /// Replaces the times of the frames.
    ms: Option<u32>,
    flip: bool,
    /// Whether the frames are those of the tag that the object's name asks for.
    pub has_named_tag: bool,
    /// Where to report a loop that is too long.
    timing: Option<Place>,
}

impl ImageFrames {
    /// The frames of `object`, which has an `image` or is one. A tag that `settings` names replaces its own `tag`.
    pub fn read(assets: &Assets, object: &Definition, settings: &StateSettings, cx: &mut LoadContext) -> Option<Self> {
        let root = object.root();
        let (field, key) = (|name| root?.get(name), |name| root?.key(name));
        let source = ImageFile {
            assets,
            path: field("image").map_or(Some(object.path.clone()), Field::path)?,
            layers: root.map(layer_filter::read).unwrap_or_default(),
        };
        let named = settings.tag().filter(|name| source.plays(name));
        let tag = named.or(field("tag").and_then(Field::text));
        // A fault of the file is reported where the file is named, and only a fault of the tag where the tag is.
        let file = match tag {
            None => source.decode(None, settings.picks_frames(), field("image"), cx)?,
            Some(name) => {
                if !source.plays(name) {
                    source.decode(None, false, field("image"), cx)?;
                }
                source.decode(tag, false, field("tag"), cx)?
            }
        };
        let sheet = root.map_or(Some(Sheet::default()), |root| sheet(root, cx))?;
        let cells = match sheet.cells(&file) {
            Ok(cells) => cells,
            Err((name, problem)) => return cx.ok_at(field(name)?, Err(*problem)),
        };
        let is_timed = sheet.cell.is_some() || sheet.frames.is_some() || Atlas::may_be(&source.path);
        if let Some(key) = key("ms").filter(|_| !is_timed) {
            let problem = Problem::warning("`ms` has no effect without `frames` or `cell`");
            cx.report_at(&key.place(), problem.hint("the frames of an animation keep their own times"));
        }
        Some(Self {
            cells,
            ms: sheet.ms.filter(|_| is_timed),
            flip: field("flip").and_then(Field::flag).unwrap_or(false),
            has_named_tag: named.is_some(),
            timing: ["ms", "cell"].into_iter().find_map(field).map(Field::place),
            path: source.path,
            file,
        })
    }

    pub fn size(&self) -> (i32, i32) {
        (self.cells.rect(0).width(), self.cells.rect(0).height())
    }

    /// Counted in a frame. Mirroring keeps it on the same pixel of the art.
    pub fn pivot(&self) -> Option<Point> {
        let pivot = self.file.pivot? - self.cells.rect(0).corner();
        Some(if self.flip { Point::new(self.size().0 - 1 - pivot.x, pivot.y) } else { pivot })
    }

    pub fn count(&self) -> usize {
        self.file.frames.len() * self.cells.count
    }

    /// How long a frame shows, unless a state says otherwise.
    pub fn ms(&self, frame: usize) -> u32 {
        self.ms.unwrap_or_else(|| if self.file.frames.len() > 1 { self.file.frames[frame].1 } else { DEFAULT_FRAME_MS })
    }

    /// The file's tags, if its frames are these frames.
    pub fn tags(&self) -> &[Tag] {
        if self.cells.count == 1 { &self.file.tags } else { &[] }
    }

    /// All the frames in turn.
    pub fn whole_loop(&self, cx: &mut LoadContext) -> Option<Layer> {
        let count = self.count();
        let length =
            self.cells.check_loop().and_then(|()| loop_length((0..count).map(|frame| u64::from(self.ms(frame))).sum()));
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
        let (picture, _) = &self.file.frames[frame / self.cells.count];
        let art = self.cells.cut(picture, frame % self.cells.count);
        if self.flip { art.mirrored().moved(Point::new(self.size().0 - 1, 0)) } else { art }
    }
}

/// How the object at `root` cuts up its image.
fn sheet(root: Field, cx: &mut LoadContext) -> Option<Sheet> {
    if root.get("cell").is_none() {
        for key in ["margin", "spacing"].into_iter().filter_map(|key| root.key(key)) {
            cx.error(key, "the sheet has no `cell` to lay out", "add `cell: [width, height]`");
        }
    }
    let [margin, spacing] = ["margin", "spacing"].map(|key| root.get(key).and_then(Field::whole).unwrap_or(0));
    let sheet = Sheet {
        crop: root.get("crop").and_then(Field::wholes).map(|[x, y, width, height]| Rect::new(x, y, width, height)),
        cell: root.get("cell").and_then(Field::wholes),
        margin,
        spacing,
        frames: root.get("frames").and_then(Field::whole),
        ms: root.get("ms").and_then(Field::whole),
    };
    // Without a value that the grammar refused, the rest would only give further errors.
    let values = ["crop", "cell", "frames"].into_iter().filter_map(|key| root.get(key));
    values.flat_map(Field::descendants).all(|value| !value.is_blank()).then_some(sheet)
}
