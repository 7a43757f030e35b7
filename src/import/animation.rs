use std::path::Path;
use std::sync::Arc;

use super::{Selection, aseprite, cost, gif, other_editor, png};
use crate::limits;
use crate::model::Layer;
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;

/// The time of a frame whose file gives none.
pub const DEFAULT_FRAME_MS: u32 = 200;

/// A picture, or a loop of them.
#[derive(Clone, Debug)]
pub struct Animation {
    /// At least one, each with its milliseconds, above 0. All have the same rectangle.
    pub frames: Vec<(Raster, u32)>,
    /// That of an Aseprite file's first slice with a pivot.
    pub pivot: Option<Point>,
    /// Empty unless the selection is `numbered`.
    pub tags: Vec<Tag>,
}

/// A named loop of some of a file's frames.
#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    /// At least one frame's number, in the order shown.
    pub frames: Vec<usize>,
}

/// Decodes a PNG, GIF or Aseprite file, whichever its bytes are.
pub fn animation(path: &Path, bytes: &[u8], selection: &Selection) -> Result<Animation, Problem> {
    let mut animation = as_stored(bytes, selection).map_err(|it| other_editor(path).unwrap_or(it).in_file(path))?;
    if let Some(orientation) = png::orientation(bytes) {
        animation.frames.iter_mut().for_each(|(art, _)| *art = orientation.apply(art));
    }
    Ok(animation)
}

/// Like [`animation`], without the turn that Exif data asks for. Tiled reads its images so.
pub(super) fn as_stored(bytes: &[u8], selection: &Selection) -> Result<Animation, Problem> {
    let plain = |frames| match selection.tag.as_deref().map(untagged).or_else(|| selection.layers.first_unknown(&[])) {
        None => Ok(Animation { frames, pivot: None, tags: Vec::new() }),
        Some(problem) => Err(problem),
    };
    let animation = match bytes {
        [0x89, b'P', b'N', b'G', ..] => plain(png::frames(bytes)?),
        [b'G', b'I', b'F', ..] => plain(gif::frames(bytes)?),
        [_, _, _, _, 0xe0, 0xa5, ..] => aseprite::decode(bytes, selection),
        _ => Err(not_a_picture(bytes)),
    }?;
    check_duration(animation.frames.iter().map(|(_, ms)| *ms))?;
    Ok(animation)
}

pub(super) fn untagged(tag: &str) -> Problem {
    Problem::error(format!("there is no tag `{tag}`")).hint("only Aseprite files and atlases have tags")
}

fn not_a_picture(bytes: &[u8]) -> Problem {
    let (what, hint) = match bytes {
        [] => ("is empty", "save it again from its editor"),
        [0xff, 0xd8, 0xff, ..] => ("is a JPEG, which pixpub does not read", "use the original, saved as a PNG"),
        [b'<' | b'{', ..] => ("is text, not a picture", "pictures are PNG, GIF or Aseprite; maps end in .tmx or .tmj"),
        [b'B', b'M', ..] => ("is a BMP, which pixpub does not read", "save it as a PNG"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', ..] => ("is a WebP, which pixpub does not read", "save it as a PNG"),
        _ if bytes.starts_with(b"version https://git-lfs") => ("is a Git LFS pointer", "run `git lfs pull`"),
        _ => ("is not a PNG, GIF or Aseprite file", "save it as one of those"),
    };
    Problem::error(format!("the file {what}")).hint(hint)
}

pub(super) fn check_duration(times: impl Iterator<Item = u32>) -> Result<(), Problem> {
    let total: u64 = times.map(u64::from).sum();
    if total > limits::DURATION.into() {
        return Err(Problem::error(format!("the loop lasts {total} ms, past the limit of {}", limits::DURATION)));
    }
    Ok(())
}

impl Animation {
    pub fn rect(&self) -> Rect {
        self.frames[0].0.rect()
    }

    /// Refuses art whose SVG would be huge.
    pub fn check_cost(&self, path: &Path) -> Result<(), Problem> {
        cost::check(self.frames.iter().map(|(art, _)| art)).map_err(|problem| problem.in_file(path))
    }

    pub fn into_layer(self) -> Layer {
        Layer::timed(self.frames.into_iter().map(|(art, ms)| (Arc::new(art), ms)))
    }
}
