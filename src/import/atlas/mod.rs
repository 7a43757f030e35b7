//! Atlases: a packed sprite sheet, and the JSON that says where its frames are.

mod file;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::animation::{DEFAULT_FRAME_MS, check_duration};
use super::selection::not_found;
use super::{Animation, Selection, Tag, aseprite, canvas, has_extension, text};
use crate::pixels::{Color, Point, Raster, Rect};
use crate::problem::Problem;
use crate::{json, limits};
use file::{Bounds, Direction, File, Frame, FrameTag};

const EXPORT_HINT: &str = "export the atlas and its image again, together";

pub struct Atlas {
    path: PathBuf,
    file: File,
}

impl Atlas {
    /// Whether the file is named like an atlas. Tiled's maps and pixpub's own files may be too.
    pub fn may_be(path: &Path) -> bool {
        has_extension(path, &["json"])
    }

    /// Whether a file is an atlas, sound or not, and no other JSON.
    pub fn is(path: &Path, bytes: &[u8]) -> bool {
        // Looking for the word first spares a large map from being parsed.
        let root = || json::parse(&text(path, bytes).ok().filter(|source| source.text.contains("frames"))?).ok();
        Self::may_be(path) && root().is_some_and(|root| root.get("frames").and(root.get("meta")).is_some())
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let atlas = Self { path: path.into(), file: file::parse(path, bytes)? };
        if Self::may_be(&atlas.image()) {
            let problem = Problem::error(format!("the atlas's image, `{}`, is not a picture", atlas.file.meta.image));
            return Err(problem.hint("`meta.image` names the sheet's PNG").in_file(path));
        }
        Ok(atlas)
    }

    /// The path of its sheet.
    pub fn image(&self) -> PathBuf {
        self.path.with_file_name(self.file.meta.image.replace('\\', "/"))
    }

    /// Its frames, cut from `sheet`. Frames of different sizes share the middle of their bottom rows.
    pub fn animation(&self, sheet: &Animation, selection: &Selection) -> Result<Animation, Problem> {
        self.cut(&sheet.frames[0].0, selection).map_err(|problem| problem.in_file(&self.path))
    }

    fn cut(&self, sheet: &Raster, selection: &Selection) -> Result<Animation, Problem> {
        selection.layers.first_unknown(&[]).map_or(Ok(()), Err)?;
        let (width, height) = (sheet.rect().width(), sheet.rect().height());
        if let Some(size) = self.file.meta.size.filter(|size| (size.w.into(), size.h.into()) != (width, height)) {
            let message =
                format!("the atlas is for a sheet of {} × {}, but its image is {width} × {height}", size.w, size.h);
            return Err(Problem::error(message).hint(EXPORT_HINT));
        }
        let all = &self.file.frames;
        let (order, tags) = match &selection.tag {
            _ if selection.numbered => ((0..all.len()).collect(), self.loops()?),
            Some(name) => (self.named(name)?, Vec::new()),
            None => (aseprite::order(&self.tags()?, all.len(), None)?, Vec::new()),
        };
        let frames = order.iter().map(|&number| &all[number]).collect_vec();
        check_duration(frames.iter().map(|frame| frame.ms()))?;
        let largest = Rect::around(frames.iter().map(|frame| frame.source()));
        let rect = canvas(largest.width() as u32, largest.height() as u32, frames.len())?;
        let frames = frames.into_iter().map(|frame| Ok((frame.draw(sheet, rect)?, frame.ms())));
        Ok(Animation { frames: frames.collect::<Result<_, Problem>>()?, pivot: self.pivot(), tags })
    }

    /// The frames of the tag or the animation called `name`, or else the one frame of that name.
    fn named(&self, name: &str) -> Result<Vec<usize>, Problem> {
        let (tags, frames) = (self.tags()?, &self.file.frames);
        if tags.iter().any(|tag| tag.name == name) {
            return aseprite::order(&tags, frames.len(), Some(name));
        }
        if let Some(listed) = self.file.animations.get(name) {
            return listed_frames(name, listed, &self.numbers());
        }
        let exact = frames.iter().position(|frame| frame.filename == name);
        let number = exact.or_else(|| frames.iter().position(|frame| frame.stem() == name));
        let known = tags.iter().map(|tag| &*tag.name).chain(self.file.animations.keys().map(String::as_str));
        number.map(|number| vec![number]).ok_or_else(|| not_found("tag", name, known))
    }

    fn loops(&self) -> Result<Vec<Tag>, Problem> {
        let (mut loops, numbers) = (aseprite::loops(&self.tags()?, self.file.frames.len())?, self.numbers());
        for (name, listed) in &self.file.animations {
            loops.push(Tag { name: name.clone(), frames: listed_frames(name, listed, &numbers)? });
        }
        Ok(loops)
    }

    /// An export of some of a sprite's frames may still list all its tags. Those that reach outside it are left out.
    fn tags(&self) -> Result<Vec<aseprite::Tag>, Problem> {
        let (tags, frames) = (&self.file.meta.frame_tags, self.file.frames.len() as i32);
        if tags.len() > limits::STATES {
            return Err(Problem::error(format!("{} tags are past the limit of {}", tags.len(), limits::STATES)));
        }
        Ok(tags.iter().filter(|tag| 0 <= tag.from && tag.from <= tag.to && tag.to < frames).map(timeline_tag).collect())
    }

    fn numbers(&self) -> FxHashMap<&str, usize> {
        self.file.frames.iter().map(|frame| frame.filename.as_str()).zip(0..).collect()
    }

    fn pivot(&self) -> Option<Point> {
        let mut keys = self.file.meta.slices.iter().filter_map(|slice| slice.keys.first());
        keys.find_map(|key| {
            key.pivot.map(|pivot| key.bounds.rect().corner() + Point::new(pivot.x.into(), pivot.y.into()))
        })
    }
}

fn timeline_tag(tag: &FrameTag) -> aseprite::Tag {
    let repeats = tag.repeat.as_str().map_or(tag.repeat.as_u64(), |text| text.parse().ok());
    aseprite::Tag {
        name: tag.name.clone(),
        first: tag.from as usize,
        last: tag.to as usize,
        reversed: matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse),
        ping_pong: matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse),
        repeats: repeats.map_or(0, |repeats| repeats.try_into().unwrap_or(u16::MAX)),
    }
}

fn listed_frames(animation: &str, names: &Value, numbers: &FxHashMap<&str, usize>) -> Result<Vec<usize>, Problem> {
    let names = names.as_array().filter(|names| !names.is_empty());
    let frames = names.and_then(|names| names.iter().map(|name| numbers.get(name.as_str()?).copied()).collect());
    let message = || format!("the animation `{animation}` is not a list of this atlas's frames");
    frames.ok_or_else(|| Problem::error(message()).hint("pack all its frames on one sheet"))
}

impl Frame {
    fn ms(&self) -> u32 {
        self.duration.filter(|&ms| ms > 0).unwrap_or(DEFAULT_FRAME_MS)
    }

    fn stem(&self) -> &str {
        self.filename.rsplit_once('.').map_or(&self.filename, |(stem, _)| stem)
    }

    /// The picture that it was trimmed from.
    fn source(&self) -> Rect {
        let (width, height) = self.source_size.map_or((self.frame.w, self.frame.h), |size| (size.w, size.h));
        Rect::new(0, 0, width.into(), height.into())
    }

    /// The frame upright and untrimmed, in the middle of the bottom edge of `canvas`.
    fn draw(&self, sheet: &Raster, canvas: Rect) -> Result<Raster, Problem> {
        let (upright, source) = (self.frame.rect(), self.source());
        let (width, height) = (upright.width(), upright.height());
        let packed = if self.rotated { Rect::new(upright.left, upright.top, height, width) } else { upright };
        let trimmed = self.sprite_source_size.map_or(upright.moved(-upright.corner()), Bounds::rect);
        for (part, whole, what) in [(packed, sheet.rect(), "the image"), (trimmed, source, "its `sourceSize`")] {
            if !part.is_empty() && whole.intersection(part) != part {
                let message = format!("the atlas's frame `{}` reaches outside {what}", self.filename);
                return Err(Problem::error(message).hint(EXPORT_HINT));
            }
        }
        // Aseprite's inner padding is in `frame`, but not in `spriteSourceSize`.
        let padding = Point::new((width - trimmed.width()).max(0) / 2, (height - trimmed.height()).max(0) / 2);
        let inset = Point::new(canvas.width() / 2 - source.width() / 2, canvas.height() - source.height());
        let shown = trimmed.moved(inset);
        let color_at = |pixel: Point| {
            let Point { x, y } = pixel - shown.corner() + padding;
            let on_sheet =
                packed.corner() + if self.rotated { Point::new(height - 1 - y, x) } else { Point::new(x, y) };
            if packed.contains(on_sheet) { sheet.get(on_sheet) } else { Color::CLEAR }
        };
        Ok(Raster::from_fn(shown, color_at).cropped(canvas).indexed())
    }
}

impl Bounds {
    fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.w.into(), self.h.into())
    }
}
